// The store of tiles: a hash table to find them, and queues for their age and their slumping.
#ifndef WLK_GROUND_TRAILS_TILES_H
#define WLK_GROUND_TRAILS_TILES_H

#include "ground/trails/trails.h"

enum {
    TRAIL_DEEPEST = 16000, // and the highest rim, so that the difference of two fits an int16_t
    TILE_BYTES = 10560,    // what a tile counts for in the budget, whatever the size of a pointer
};

typedef enum tile_order {
    BY_AGE,   // all of them, the one last pressed at the back
    BY_SLUMP, // those with loose rows, the next to slump at the front
    TILE_ORDERS,
} tile_order;

typedef struct kept_tile kept_tile;

struct kept_tile {
    trail_tile shown;
    uint32_t held[TRAIL_TILE_SIDE]; // a bit for each texel that a sole stands on
    uint32_t loose_rows;            // a bit for each that may be too steep
    int64_t slump_tick;             // when they are next looked at
    float height_m;                 // of the ground, where it was last pressed
    bool is_hosted;                 // that ground was the host's

    // As of its last weathering.
    double seen_s;
    float snow_depth_m, snow_water_mm;
    float snow_wear, ground_wear; // too little as yet to apply

    kept_tile *before[TILE_ORDERS], *after[TILE_ORDERS];
    kept_tile *chained; // the next in its bucket, or among the spares
};

_Static_assert(sizeof(kept_tile) + 2 * sizeof(kept_tile *) <= TILE_BYTES, "raise TILE_BYTES");

typedef struct tile_store {
    kept_tile **buckets;
    uint32_t bucket_count; // a power of two
    uint32_t count, spare_count;
    kept_tile *spares;
    kept_tile *front[TILE_ORDERS], *back[TILE_ORDERS];
    kept_tile *cursor; // the next to be weathered. It goes from the newest to the oldest; null starts again.
    uint64_t revision; // neither saved nor hashed
} tile_store;

// Tiles, with both ends included.
typedef struct lattice_box {
    int64_t west, north, east, south;
} lattice_box;

static inline int64_t tile_of_texel(int64_t texel) {
    return (texel - (int64_t)((uint64_t)texel % TRAIL_TILE_SIDE)) / TRAIL_TILE_SIDE;
}

// A bit for each, both included.
static inline uint32_t rows_between(int first, int last) {
    return (UINT32_MAX << first) & (UINT32_MAX >> (TRAIL_TILE_SIDE - 1 - last));
}

static inline void tile_changed(tile_store *store, kept_tile *tile) {
    tile->shown.revision = ++store->revision;
}

kept_tile *wlk_tile_find(const tile_store *store, int64_t column, int64_t row);

// Makes sure that so many more can be made.
wlk_status wlk_tiles_reserve(tile_store *store, const wlk_allocator *allocator, uint32_t count);

// A blank tile, as the newest. It has been reserved.
kept_tile *wlk_tile_make(tile_store *store, int64_t column, int64_t row);

// Makes it the newest.
void wlk_tile_renew(tile_store *store, kept_tile *tile);

// Makes it a spare.
void wlk_tile_drop(tile_store *store, kept_tile *tile);

// Adds to its loose rows. If it had none, it joins the queue for that tick.
void wlk_tile_loosen(tile_store *store, kept_tile *tile, uint32_t rows, int64_t tick);

// Takes it out of that queue, and returns its loose rows.
uint32_t wlk_tile_firm(tile_store *store, kept_tile *tile);

// Releases the spares beyond so many.
void wlk_tiles_trim(tile_store *store, const wlk_allocator *allocator, uint32_t count);
void wlk_tiles_release(tile_store *store, const wlk_allocator *allocator);

#endif
