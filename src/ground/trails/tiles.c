#include "ground/trails/tiles.h"

#include <string.h>

enum {
    LEAST_BUCKETS = 64,
};

// The table's address is a salt, so that a save cannot choose places that share a bucket. Nothing follows their order.
static kept_tile **bucket_of(const tile_store *store, int64_t column, int64_t row) {
    const uint64_t salt = (uintptr_t)store->buckets;
    const uint64_t hash = wlk_mix64((uint64_t)column * (0x9e3779b97f4a7c15U ^ salt) + (uint64_t)row + salt);
    return &store->buckets[hash & (store->bucket_count - 1)];
}

static void chain(kept_tile **first, kept_tile *tile) {
    tile->chained = *first;
    *first = tile;
}

static void join(tile_store *store, tile_order order, kept_tile *tile) {
    tile->before[order] = store->back[order];
    tile->after[order] = NULL;
    *(store->back[order] ? &store->back[order]->after[order] : &store->front[order]) = tile;
    store->back[order] = tile;
}

static void leave(tile_store *store, tile_order order, kept_tile *tile) {
    if (order == BY_AGE && store->cursor == tile) {
        store->cursor = tile->before[order];
    }
    *(tile->before[order] ? &tile->before[order]->after[order] : &store->front[order]) = tile->after[order];
    *(tile->after[order] ? &tile->after[order]->before[order] : &store->back[order]) = tile->before[order];
}

kept_tile *wlk_tile_find(const tile_store *store, int64_t column, int64_t row) {
    kept_tile *tile = store->count > 0 ? *bucket_of(store, column, row) : NULL;
    while (tile && (tile->shown.column != column || tile->shown.row != row)) {
        tile = tile->chained;
    }
    return tile;
}

static wlk_status widen_table(tile_store *store, const wlk_allocator *allocator, uint32_t tiles) {
    uint32_t count = LEAST_BUCKETS;
    while (count < tiles) {
        count *= 2;
    }
    kept_tile **buckets = wlk_allocate(allocator, count, sizeof(kept_tile *));
    if (!buckets) {
        return WLK_OUT_OF_MEMORY;
    }
    wlk_release(allocator, store->buckets);
    store->buckets = buckets;
    store->bucket_count = count;
    for (kept_tile *tile = store->front[BY_AGE]; tile; tile = tile->after[BY_AGE]) {
        chain(bucket_of(store, tile->shown.column, tile->shown.row), tile);
    }
    return WLK_OK;
}

wlk_status wlk_tiles_reserve(tile_store *store, const wlk_allocator *allocator, uint32_t count) {
    for (; store->spare_count < count; store->spare_count++) {
        kept_tile *tile = wlk_allocate(allocator, 1, sizeof *tile);
        if (!tile) {
            return WLK_OUT_OF_MEMORY;
        }
        chain(&store->spares, tile);
    }
    return store->count + count > store->bucket_count ? widen_table(store, allocator, store->count + count) : WLK_OK;
}

kept_tile *wlk_tile_make(tile_store *store, int64_t column, int64_t row) {
    kept_tile *tile = store->spares;
    store->spares = tile->chained;
    store->spare_count--;
    store->count++;
    memset(tile, 0, sizeof *tile);
    tile->shown.column = column;
    tile->shown.row = row;
    chain(bucket_of(store, column, row), tile);
    join(store, BY_AGE, tile);
    tile_changed(store, tile);
    return tile;
}

void wlk_tile_renew(tile_store *store, kept_tile *tile) {
    leave(store, BY_AGE, tile);
    join(store, BY_AGE, tile);
}

void wlk_tile_drop(tile_store *store, kept_tile *tile) {
    kept_tile **link = bucket_of(store, tile->shown.column, tile->shown.row);
    while (*link != tile) {
        link = &(*link)->chained;
    }
    *link = tile->chained;
    (void)wlk_tile_firm(store, tile);
    leave(store, BY_AGE, tile);
    chain(&store->spares, tile);
    store->spare_count++;
    store->count--;
    store->revision++;
}

void wlk_tile_loosen(tile_store *store, kept_tile *tile, uint32_t rows, int64_t tick) {
    if (rows && !tile->loose_rows) {
        tile->slump_tick = tick;
        join(store, BY_SLUMP, tile);
    }
    tile->loose_rows |= rows;
}

uint32_t wlk_tile_firm(tile_store *store, kept_tile *tile) {
    const uint32_t rows = tile->loose_rows;
    if (rows) {
        leave(store, BY_SLUMP, tile);
    }
    tile->loose_rows = 0;
    return rows;
}

void wlk_tiles_trim(tile_store *store, const wlk_allocator *allocator, uint32_t count) {
    for (; store->spare_count > count; store->spare_count--) {
        kept_tile *tile = store->spares;
        store->spares = tile->chained;
        wlk_release(allocator, tile);
    }
}

void wlk_tiles_release(tile_store *store, const wlk_allocator *allocator) {
    while (store->front[BY_AGE]) {
        wlk_tile_drop(store, store->front[BY_AGE]);
    }
    wlk_tiles_trim(store, allocator, 0);
    wlk_release(allocator, store->buckets);
    *store = (tile_store){.revision = store->revision + 1};
}
