// Gives each body its bricks, and chooses those that get a fine volume.
#include "render/volumes/cache.h"
#include "astro/clock.h"
#include "base/maths.h"
#include "render/volumes/place.h"

static const uint32_t FINE_VOLUMES[] = {
    [WLK_QUALITY_MEDIUM] = 1, [WLK_QUALITY_HIGH] = 2, [WLK_QUALITY_ULTRA] = 4, [WLK_QUALITY_REFERENCE] = 4};

static const float CROSS_FADE_S = 4.0f;
static const float INCUMBENCY = 1.25f; // a body keeps its fine volume until another matters so much more
static const float THERMAL_MS = 7.0f;  // how fast turrets move within a tower
static const float STALE_LIGHT_M = 60.0f;

_Static_assert(MOST_DRAWN_BODIES == MOST_CLOUD_BODIES && MOST_DRAWN_BODIES % SHEET_BRICKS == 0,
               "every body has a brick");

static uint32_t index_of(const volume_cache *cache, uint64_t id) {
    uint32_t index = 0;
    while (index < cache->count && cache->bodies[index].id != id) {
        index++;
    }
    return index;
}

static uint32_t slot_of(const volume_cache *cache, uint64_t id) {
    uint32_t slot = 0;
    while (slot < MOST_CLOUD_BODIES && cache->slots[slot].id != id) {
        slot++;
    }
    return slot;
}

// Another world, or a loaded one, may use the same id for another cloud. So its whole state is compared.
static float change_m(const cloud_body *last, const cloud_body *now) {
    const wlk_storm_cell *a = &last->cell;
    const wlk_storm_cell *b = &now->cell;
    if (last->voxels || now->voxels) {
        return last->voxels == now->voxels ? 0 : INFINITY;
    }
    return THERMAL_MS * fabsf(a->age_s - b->age_s) + 2 * b->radius_m * fabsf(a->water - b->water) +
           0.3f * (fabsf(a->top_m - a->base_m - b->top_m + b->base_m) + fabsf(a->radius_m - b->radius_m) +
                   fabsf(a->anvil_m - b->anvil_m)) +
           50 * (fabsf(a->shear_ms[0] - b->shear_ms[0]) + fabsf(a->shear_ms[1] - b->shear_ms[1]));
}

static vec3 corner_of(uint32_t brick) {
    const uint32_t row = brick / SHEET_SIDE % SHEET_SIDE;
    const uint32_t sheet = brick / SHEET_BRICKS;
    return (vec3){(float)(brick % SHEET_SIDE), (float)row, (float)sheet};
}

// Returns how many sheets the bricks take.
static uint32_t assign_bricks(volume_cache *cache, const render_frame *frame, float changes_m[MOST_CLOUD_BODIES]) {
    for (uint32_t slot = 0; slot < MOST_CLOUD_BODIES; slot++) {
        cache->slots[slot].id = index_of(cache, cache->slots[slot].id) < cache->count ? cache->slots[slot].id : 0;
    }
    uint32_t sheets = 0;
    cache->stir = cache->count < cache->block.count ? OVERDUE : 0;
    for (uint32_t i = 0; i < cache->count; i++) {
        const cloud_body *body = &cache->bodies[i];
        const bool known = slot_of(cache, body->id) < MOST_CLOUD_BODIES;
        const uint32_t brick = slot_of(cache, known ? body->id : 0);
        body_slot *slot = &cache->slots[brick];
        changes_m[i] = known ? change_m(&slot->last, body) : INFINITY;
        const wlk_point was = known ? slot->last.position : body->position;
        cache->block.list[i] =
            (drawn_body){.lattice = lattice_of(body),
                         .look = wlk_body_look(body),
                         .position_m = {(float)(body->position.x - frame->focus.x), (float)body->position.y,
                                        (float)(body->position.z - frame->focus.z)},
                         .drift_m = {(float)(body->position.x - was.x), (float)(body->position.z - was.z)},
                         .brick = brick,
                         .corner = corner_of(brick)};
        const vec2 drift_m = cache->block.list[i].drift_m;
        slot->stale_m += changes_m[i];
        const float stir = (changes_m[i] + 0.1f * (fabsf(drift_m.x) + fabsf(drift_m.y))) / STALE_LIGHT_M +
                           10 * fabsf(body->presence - slot->last.presence);
        slot->stale_light += stir;
        cache->stir = wlk_maxf(cache->stir, wlk_minf(stir, OVERDUE));
        slot->id = body->id;
        slot->last = *body;
        sheets = brick / SHEET_BRICKS >= sheets ? brick / SHEET_BRICKS + 1 : sheets;
    }
    return sheets;
}

// They only grow, until the last body has gone. True if they were made anew.
static bool make_atlases(volume_cache *cache, const render_frame *frame, uint32_t sheets) {
    const uint32_t fine_count = sheets > 0 ? FINE_VOLUMES[frame->quality] : 0;
    sheets = sheets > 0 && sheets < cache->sheets ? cache->sheets : sheets;
    const bool anew = frame->lost || sheets != cache->sheets || fine_count != cache->fine_count;
    if (fine_count != cache->fine_count) {
        memset(cache->fine, 0, sizeof cache->fine);
    }
    cache->sheets = sheets;
    cache->fine_count = fine_count;
    cache->block.first_sheet = fine_count * FINE_SHEETS;
    const uint32_t across = sheets > 0 ? SHEET_SIDE : 1;
    const uint32_t deep = sheets > 0 ? sheets : 1;
    cache->block.per_sheet = 1 / (float)(cache->block.first_sheet + deep);
    cache->block.per_light_sheet = 1 / (float)deep;
    const uint32_t shape_side = sheets > 0 ? BRICK_SIDE : 2;
    const uint32_t light_side = sheets > 0 ? LIGHT_SIDE : 2;
    wlk_gpu_image(frame->scope,
                  &(gpu_image_desc){"body_shapes", GPU_RGBA8, across * shape_side, across * shape_side,
                                    (cache->block.first_sheet + deep) * shape_side, .usage = GPU_STORAGE});
    wlk_gpu_image(frame->scope, &(gpu_image_desc){"body_lights", GPU_RGBA16F, across * light_side, across * light_side,
                                                  deep * light_side, .usage = GPU_STORAGE});
    return anew;
}

// Those whose coarse voxels look largest from the focus: the deepest and the nearest.
static void choose_fine(const volume_cache *cache, const render_frame *frame, bool chosen[MOST_CLOUD_BODIES]) {
    for (uint32_t round = 0; round < cache->fine_count && round < cache->count; round++) {
        uint32_t best = 0;
        float best_worth = -1;
        for (uint32_t i = 0; i < cache->count; i++) {
            const drawn_body *body = &cache->block.list[i];
            const float height_m = body->lattice.most_m.y;
            const bool holds = fine_slot_of(cache, cache->bodies[i].id) < cache->fine_count && !frame->settle;
            const float worth = (holds ? INCUMBENCY : 1) * height_m / (body_distance_m(body, frame) + height_m);
            if (!chosen[i] && worth > best_worth) {
                best = i;
                best_worth = worth;
            }
        }
        chosen[best] = true;
    }
}

// A body fades to its coarse form before another takes its volume.
static void hand_over(volume_cache *cache, const render_frame *frame, float fade) {
    bool chosen[MOST_CLOUD_BODIES + 1] = {0};
    choose_fine(cache, frame, chosen);
    for (uint32_t slot = 0; slot < cache->fine_count; slot++) {
        fine_slot *fine = &cache->fine[slot];
        const uint32_t index = index_of(cache, fine->id);
        fine->weight = wlk_clampf(fine->weight + (chosen[index] ? fade : -fade), 0, 1);
        if (index == cache->count || (!chosen[index] && fine->weight == 0)) {
            *fine = (fine_slot){0};
        }
    }
    for (uint32_t i = 0; i < cache->count; i++) {
        const uint32_t free_slot = fine_slot_of(cache, 0);
        if (chosen[i] && fine_slot_of(cache, cache->bodies[i].id) == cache->fine_count &&
            free_slot < cache->fine_count) {
            cache->fine[free_slot] =
                (fine_slot){cache->bodies[i].id, .weight = fade >= 1 ? 1 : 0, .owed_parts = FINE_BRICKS};
        }
        const uint32_t slot = fine_slot_of(cache, cache->bodies[i].id);
        if (slot < cache->fine_count) {
            cache->block.list[i].fine = wlk_smoothstepf(0, 1, cache->fine[slot].weight);
            cache->block.list[i].fine_sheet = slot * FINE_SHEETS;
        }
    }
}

void wlk_volumes_prepare(volume_cache *cache, const render_frame *frame) {
    float changes_m[MOST_CLOUD_BODIES] = {0};
    const bool was_empty = cache->sheets == 0;
    const bool anew = make_atlases(cache, frame, assign_bricks(cache, frame, changes_m));
    const wlk_clocks clocks = wlk_clocks_of(frame->world);
    const double time_s = ((double)clocks.ticks + (double)clocks.tick_fraction) / WLK_TICKS_PER_SECOND;
    hand_over(cache, frame,
              frame->settle || was_empty ? 1 : wlk_minf((float)fabs(time_s - cache->time_s) / CROSS_FADE_S, 1));
    cache->time_s = time_s;
    cache->block.count = cache->count;
    wlk_gpu_block(frame->scope, "bodies_block", &cache->block, sizeof cache->block);
    for (uint32_t i = 0; i < cache->count && anew; i++) {
        body_slot *slot = slot_of_body(cache, i);
        slot->stale_m = slot->stale_light = changes_m[i] = INFINITY;
    }
    wlk_volumes_refresh_overdue(cache, frame, changes_m);
}
