// Keeps the bodies' shapes and light fresh: a small share in each frame, and at once what cannot wait.
#include "render/volumes/cache.h"

enum {
    BODIES_FOR_EACH_TURN = 12 // a turn takes one more body for so many in the sky
};

static const float STALE_ANGLE = 5e-4f;     // at the focus: about a pixel at 1080p
static const float STALE_VOXEL = 0.008f;    // of the lattice's range: a tenth of a fine voxel
static const float STALE_TURN = 0.004f;     // of the sun, in radians
static const float NEIGHBOURS_SHARE = 0.3f; // of the most that any body has changed, since it may shade the others
static const float HURRIED = 0.3f;          // of its tolerance: a shape that moves so far in a frame takes no turns

static float tolerance_m(const drawn_body *body, const render_frame *frame) {
    return wlk_maxf(STALE_ANGLE * body_distance_m(body, frame), STALE_VOXEL * body->lattice.range_m);
}

// Takes the stalest body that is more so than `due` out of the list. Returns the count of bodies if none is.
static uint32_t take_stalest(float *staleness, uint32_t count, float due) {
    uint32_t stalest = count;
    for (uint32_t i = 0; i < count; i++) {
        if (staleness[i] > due) {
            due = staleness[i];
            stalest = i;
        }
    }
    staleness[stalest] = 0;
    return stalest;
}

static void bake_coarse(volume_cache *cache, const render_frame *frame, uint32_t body) {
    wlk_volumes_queue(cache, frame, body, FINE_BRICKS);
    slot_of_body(cache, body)->stale_m = 0;
}

static fine_slot *fine_of(volume_cache *cache, uint32_t body) {
    const uint32_t slot = fine_slot_of(cache, cache->bodies[body].id);
    return slot < cache->fine_count ? &cache->fine[slot] : NULL;
}

static void sweep_fine(volume_cache *cache, const render_frame *frame, uint32_t body) {
    fine_slot *fine = fine_of(cache, body);
    while (fine && fine->owed_parts >= 1) {
        wlk_volumes_queue(cache, frame, body, fine->next_part);
        fine->next_part = (fine->next_part + 1) % FINE_BRICKS;
        fine->owed_parts -= 1;
    }
}

// A fine volume is swept as fast as its shape changes, so neighbouring bricks never differ by more than the tolerance.
static void bake_if_overdue(volume_cache *cache, const render_frame *frame, uint32_t body, float moved_m) {
    const float allowed_m = frame->settle ? 0 : tolerance_m(&cache->block.list[body], frame);
    const float stale_m = slot_of_body(cache, body)->stale_m;
    const bool hurried = frame->settle || moved_m > HURRIED * allowed_m;
    if (stale_m > (hurried ? 1 : OVERDUE) * allowed_m) {
        bake_coarse(cache, frame, body);
    }
    fine_slot *fine = fine_of(cache, body);
    if (fine) {
        const float swept = frame->settle ? (float)(stale_m > 0) : moved_m / (2 * allowed_m);
        fine->owed_parts = wlk_minf(fine->owed_parts + FINE_BRICKS * swept, FINE_BRICKS);
        if (hurried || fine->owed_parts >= FINE_BRICKS) {
            sweep_fine(cache, frame, body);
        }
    }
}

static void bake_in_turn(volume_cache *cache, const render_frame *frame, uint32_t most) {
    float staleness[MOST_CLOUD_BODIES + 1] = {0};
    for (uint32_t i = 0; i < cache->count; i++) {
        staleness[i] = slot_of_body(cache, i)->stale_m / tolerance_m(&cache->block.list[i], frame);
        sweep_fine(cache, frame, i);
    }
    for (uint32_t taken = 0; taken < most; taken++) {
        const uint32_t body = take_stalest(staleness, cache->count, 1);
        if (body < cache->count) {
            bake_coarse(cache, frame, body);
        }
    }
    wlk_volumes_flush(cache, frame);
}

static void light(volume_cache *cache, const render_frame *frame, float due, uint32_t most) {
    float staleness[MOST_CLOUD_BODIES + 1] = {0};
    for (uint32_t i = 0; i < cache->count; i++) {
        staleness[i] = slot_of_body(cache, i)->stale_light;
    }
    struct body_lighting_block lighting = {0};
    uint32_t count = 0;
    for (; count < most; count++) {
        const uint32_t body = take_stalest(staleness, cache->count, due);
        if (body == cache->count) {
            break;
        }
        lighting.list[count].body = body;
        slot_of_body(cache, body)->stale_light = 0;
    }
    if (count > 0) {
        wlk_gpu_dispatch(frame->scope, &(gpu_dispatch){.label = {cache->label, "clouds"},
                                                       .pipeline = cache->light,
                                                       .threads = {LIGHT_SIDE, LIGHT_SIDE, LIGHT_SIDE * count},
                                                       .bindings = {{"body_lighting_block", .data = &lighting,
                                                                     .bytes = sizeof lighting}}});
    }
}

void wlk_volumes_refresh_overdue(volume_cache *cache, const render_frame *frame, const float *changes_m) {
    const vec3 sun = frame->block.light_direction;
    const float turn = fabsf(sun.x - cache->sun.x) + fabsf(sun.y - cache->sun.y) + fabsf(sun.z - cache->sun.z);
    cache->sun = sun;
    cache->label = "body cache";
    for (uint32_t i = 0; i < cache->count; i++) {
        bake_if_overdue(cache, frame, i, changes_m[i]);
        slot_of_body(cache, i)->stale_light += turn / STALE_TURN + NEIGHBOURS_SHARE * cache->stir;
    }
    wlk_volumes_flush(cache, frame);
    light(cache, frame, frame->settle ? 0 : OVERDUE, cache->count);
}

// The light reads the shapes, so the two take turns and neither waits for the other.
void wlk_volumes_refresh_share(volume_cache *cache, const render_frame *frame, const char *label) {
    const uint32_t most = 1 + cache->count / BODIES_FOR_EACH_TURN;
    cache->label = label;
    if (cache->turn++ % 2 == 0) {
        bake_in_turn(cache, frame, most);
    } else {
        light(cache, frame, 1, most);
    }
}
