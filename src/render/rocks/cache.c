#include "render/rocks/cache.h"

#include "base/maths.h"
#include "ground/makeup/land_model.h"
#include "ground/paths/paths.h"
#include "ground/terrain.h"

enum {
    WAYS = 8,         // slots that a tile may take
    FRAME_WORK = 200, // in soundings of the ground
    TILE_WORK = 2,    // what a tile costs besides
    TURNS = 16,       // outdated tiles take turns, so that an edit in every frame starves none
};

static void release(rock_cache *cache, cached_tile *slot) {
    while (slot->first) {
        rock_batch *batch = &cache->batches[slot->first];
        const uint32_t next = batch->next;
        batch->next = cache->first_free;
        cache->first_free = slot->first;
        slot->first = next;
    }
    slot->used = 0;
}

static void release_before(rock_cache *cache, uint32_t frame) {
    for (cached_tile *slot = cache->tiles; slot < cache->tiles + CACHED_TILES; slot++) {
        if (slot->used < frame) {
            release(cache, slot);
        }
    }
}

void wlk_rock_cache_begin(rock_cache *cache, const render_frame *frame, const rock_rules *rules) {
    grid_region edited;
    const land_model land = wlk_land_model(frame->world);
    const vec2 makeup = {land.lattice.strength, wlk_turf_line_m(frame->world)};
    const uint64_t terrain = land.revision;
    const uint64_t paths = wlk_paths_revision(frame->world);
    const bool reshaped = terrain != cache->terrain_revision;
    const bool is_new = rules->random.key != cache->rules.random.key ||
                        (reshaped && !wlk_terrain_edited(frame->world, cache->terrain_revision, &edited));
    cache->edition += is_new || reshaped || paths != cache->paths_revision ||
                      !wlk_same_bytes(rules, &cache->rules, sizeof *rules) ||
                      !wlk_same_bytes(&makeup, &cache->makeup, sizeof makeup);
    cache->makeup = makeup;
    cache->world = frame->world;
    cache->rules = *rules;
    cache->terrain_revision = terrain;
    cache->paths_revision = paths;
    cache->frame++;
    cache->settle = frame->settle || is_new;
    cache->swept = false;
    cache->work = cache->rework = 0;
}

// 0 if those that are in use fill the cache.
static uint32_t take_batch(rock_cache *cache) {
    if (!cache->first_free && cache->batches_begun + 1 < ROCK_BATCHES) {
        return ++cache->batches_begun;
    }
    if (!cache->first_free && !cache->swept) {
        cache->swept = true;
        release_before(cache, cache->settle ? cache->frame : cache->frame - 1);
    }
    const uint32_t index = cache->first_free;
    cache->first_free = cache->batches[index].next;
    return index;
}

static void fill(rock_cache *cache, cached_tile *slot, rock_tile tile, uint32_t *work) {
    lying_rock rocks[ROCKS_PER_TILE];
    const uint32_t count = wlk_scatter_rocks(cache->world, &cache->rules, tile, ALL_ROCK_CELLS, rocks, work);
    *work += TILE_WORK;
    release(cache, slot);
    *slot = (cached_tile){tile, cache->frame, cache->edition, 0, INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        if (i % BATCH_ROCKS == 0) {
            const uint32_t index = take_batch(cache);
            if (!index) {
                slot->edition--; // to be tried again
                return;
            }
            cache->batches[index].next = slot->first;
            cache->batches[index].count = 0;
            slot->first = index;
        }
        rock_batch *batch = &cache->batches[slot->first];
        batch->rocks[batch->count++] = rocks[i];
        slot->low_m = wlk_minf(slot->low_m, rocks[i].ground_m);
        slot->high_m = wlk_maxf(slot->high_m, rocks[i].ground_m);
    }
}

const cached_tile *wlk_rock_cache_tile(rock_cache *cache, rock_tile tile, bool is_ahead) {
    const uint64_t hash = wlk_mix64(rock_id(tile, 0));
    cached_tile *ways = &cache->tiles[hash % (CACHED_TILES / WAYS) * WAYS];
    cached_tile *oldest = ways;
    const uint32_t allowed = is_ahead ? FRAME_WORK : FRAME_WORK / 4;
    for (cached_tile *slot = ways; slot < ways + WAYS; slot++) {
        if (slot->used && wlk_same_bytes(&slot->tile, &tile, sizeof tile)) {
            const bool has_turn = ((hash >> 32) + cache->frame) % TURNS == 0 && cache->rework < allowed;
            slot->used = cache->frame;
            if (slot->edition != cache->edition && (cache->settle || has_turn)) {
                fill(cache, slot, tile, &cache->rework);
            }
            return slot;
        }
        oldest = slot->used < oldest->used ? slot : oldest;
    }
    if (oldest->used == cache->frame || (!cache->settle && cache->work >= allowed)) {
        return NULL;
    }
    fill(cache, oldest, tile, &cache->work);
    return oldest;
}
