// The core's lists of rocks, kept by tile for all views. A frame may spend only so much on listing.
#ifndef WLK_RENDER_ROCKS_CACHE_H
#define WLK_RENDER_ROCKS_CACHE_H

#include "ground/rocks/scatter.h"
#include "render/pass.h"

enum {
    CACHED_TILES = 8192,
    ROCK_BATCHES = 12288,
    BATCH_ROCKS = 8,
};

// Batches are numbered from 1, and 0 ends a list.
typedef struct rock_batch {
    uint32_t next, count;
    lying_rock rocks[BATCH_ROCKS];
} rock_batch;

typedef struct cached_tile {
    rock_tile tile;
    uint32_t used;    // in which frame; 0 for an empty slot
    uint32_t edition; // of the land that it was listed from
    uint32_t first;   // batch
    float low_m, high_m;
} cached_tile;

// Starts as zeros.
typedef struct rock_cache {
    const wlk_world *world;
    rock_rules rules;
    uint64_t terrain_revision, paths_revision;
    vec2 makeup; // the strength of the detail, and the turf line
    uint32_t frame, edition;
    bool settle, swept;
    uint32_t work, rework; // of this frame: on missing tiles, and on outdated ones
    uint32_t first_free, batches_begun;
    cached_tile tiles[CACHED_TILES];
    rock_batch batches[ROCK_BATCHES];
} rock_cache;

void wlk_rock_cache_begin(rock_cache *cache, const render_frame *frame, const rock_rules *rules);

// Null if it must wait for a later frame. After an edit it may be outdated for a few. One behind the eye
// leaves most of the work to those ahead.
const cached_tile *wlk_rock_cache_tile(rock_cache *cache, rock_tile tile, bool is_ahead);

#endif
