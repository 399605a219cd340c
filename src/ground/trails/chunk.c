// The trails in a save, and in the checksum.
#include "astro/clock.h"
#include "ground/trails/state.h"

#include <float.h>

static const int64_t FARTHEST_TILE = (int64_t)(TRAIL_FARTHEST_M / (TRAIL_FINEST_TEXEL_M * TRAIL_TILE_SIDE)) + 1024;
static const double LONGEST_S = 1e15;

void wlk_sole_transfer(wlk_archive *archive, sole_shape *shape) {
    int64_t kind = shape->kind;
    wlk_archive_i64(archive, &kind, WLK_SOLE_FLAT, WLK_SOLE_TYRE);
    wlk_archive_float(archive, &shape->half_extents_m[0], TRAIL_SMALLEST_SOLE_M, TRAIL_LARGEST_SOLE_M);
    wlk_archive_float(archive, &shape->half_extents_m[1], TRAIL_SMALLEST_SOLE_M, TRAIL_LARGEST_SOLE_M);
    if (wlk_reading(archive)) {
        shape->kind = (wlk_sole)kind;
    }
}

void wlk_stance_transfer(wlk_archive *archive, stance *at, int64_t farthest) {
    uint32_t manner = at->load_n > 0 ? 1 + (uint32_t)at->on : 0;
    wlk_archive_i64(archive, &at->x, -farthest, farthest);
    wlk_archive_i64(archive, &at->z, -farthest, farthest);
    wlk_archive_u32(archive, &at->heading, STEPS_PER_TURN - 1);
    wlk_archive_u32(archive, &manner, 1 + ON_HOST_SAND);
    if (manner == 0) {
        return;
    }
    wlk_archive_float(archive, &at->load_n, FLT_TRUE_MIN, TRAIL_HEAVIEST_N);
    if (wlk_reading(archive)) {
        at->on = (footing)(manner - 1);
    }
    if (at->on != ON_TERRAIN) {
        wlk_archive_float(archive, &at->height_m, -TRAIL_HIGHEST_M, TRAIL_HIGHEST_M);
    }
}

static void transfer_imprints(wlk_world *world, wlk_archive *archive) {
    trails_state *state = trails_of(world);
    uint32_t count = state->imprint_count;
    wlk_archive_u64(archive, &state->last_id);
    wlk_archive_u32(archive, &count, WLK_MOST_IMPRINTS);
    if (wlk_reading(archive) && wlk_archive_keep(archive, wlk_imprints_reserve(world, count))) {
        state->imprint_count = count;
    }
    for (uint32_t i = 0; i < state->imprint_count && archive->status == WLK_OK; i++) {
        kept_imprint *imprint = &state->imprints[i];
        wlk_archive_u64(archive, &imprint->id);
        wlk_sole_transfer(archive, &imprint->shape);
        wlk_stance_transfer(archive, &imprint->at, (int64_t)TRAIL_FARTHEST_M * STEPS_PER_M);
        wlk_archive_float(archive, &imprint->rolled, 0, 256);
        if (archive->status == WLK_OK &&
            (imprint->id <= (i > 0 ? imprint[-1].id : 0) || imprint->id > state->last_id)) {
            wlk_archive_keep(archive,
                             wlk_fail(WLK_BAD_FORMAT, "an imprint has another's id, or one that was never given out"));
        }
    }
}

// A plane travels as pairs: how many texels equal the one before them, and the step to the next. Reading fills it.
static void transfer_plane(wlk_archive *archive, int32_t *values, int32_t lowest, int32_t highest) {
    int32_t last = 0;
    for (uint32_t at = 0; at < TRAIL_TILE_TEXELS && archive->status == WLK_OK; at++) {
        uint32_t run = 0;
        while (!wlk_reading(archive) && at + run < TRAIL_TILE_TEXELS && values[at + run] == last) {
            run++;
        }
        wlk_archive_u32(archive, &run, TRAIL_TILE_TEXELS - at);
        for (; run > 0; run--) {
            values[at++] = last;
        }
        if (at < TRAIL_TILE_TEXELS) {
            int64_t step = values[at] - last;
            wlk_archive_i64(archive, &step, lowest - last, highest - last);
            values[at] = last += (int32_t)step;
        }
    }
}

static void transfer_depths(wlk_archive *archive, int16_t *depths) {
    int32_t values[TRAIL_TILE_TEXELS];
    for (int i = 0; i < TRAIL_TILE_TEXELS; i++) {
        values[i] = depths[i];
    }
    transfer_plane(archive, values, -TRAIL_DEEPEST, TRAIL_DEEPEST);
    for (int i = 0; i < TRAIL_TILE_TEXELS && wlk_reading(archive); i++) {
        depths[i] = (int16_t)values[i];
    }
}

static void transfer_bytes(wlk_archive *archive, uint8_t *bytes) {
    int32_t values[TRAIL_TILE_TEXELS];
    for (int i = 0; i < TRAIL_TILE_TEXELS; i++) {
        values[i] = bytes[i];
    }
    transfer_plane(archive, values, 0, UINT8_MAX);
    for (int i = 0; i < TRAIL_TILE_TEXELS && wlk_reading(archive); i++) {
        bytes[i] = (uint8_t)values[i];
    }
}

static void transfer_marks(wlk_archive *archive, uint32_t *marks) {
    for (int shift = 0; shift < 32; shift += 8) {
        uint8_t bytes[TRAIL_TILE_TEXELS];
        for (int i = 0; i < TRAIL_TILE_TEXELS; i++) {
            bytes[i] = (uint8_t)(marks[i] >> shift);
        }
        transfer_bytes(archive, bytes);
        for (int i = 0; i < TRAIL_TILE_TEXELS && wlk_reading(archive); i++) {
            marks[i] |= (uint32_t)bytes[i] << shift;
        }
    }
}

// All but its place and its slumping.
static void transfer_tile(wlk_archive *archive, kept_tile *tile, double stepped_s) {
    trail_texels *texels = &tile->shown.texels;
    transfer_depths(archive, texels->snow);
    transfer_depths(archive, texels->ground);
    transfer_bytes(archive, texels->edge);
    transfer_bytes(archive, texels->cover);
    transfer_marks(archive, texels->marks);
    uint32_t held_rows = 0;
    for (int row = 0; row < TRAIL_TILE_SIDE; row++) {
        held_rows |= (uint32_t)(tile->held[row] != 0) << row;
    }
    wlk_archive_u32(archive, &held_rows, UINT32_MAX);
    for (int row = 0; row < TRAIL_TILE_SIDE; row++) {
        if (held_rows >> row & 1) {
            wlk_archive_u32(archive, &tile->held[row], UINT32_MAX);
        }
    }
    wlk_archive_bool(archive, &tile->shown.is_sand);
    wlk_archive_bool(archive, &tile->is_hosted);
    wlk_archive_float(archive, &tile->shown.soak, 0, 1);
    wlk_archive_float(archive, &tile->height_m, -TRAIL_HIGHEST_M, TRAIL_HIGHEST_M);
    wlk_archive_double(archive, &tile->seen_s, 0, stepped_s < LONGEST_S ? stepped_s : LONGEST_S);
    wlk_archive_float(archive, &tile->snow_depth_m, 0, 1e9f);
    wlk_archive_float(archive, &tile->snow_water_mm, 0, 1e9f);
    wlk_archive_float(archive, &tile->snow_wear, 0, 1);
    wlk_archive_float(archive, &tile->ground_wear, 0, 1);
}

// Writes which tile it is; or reads that, and returns the tile of that place if there is one.
static kept_tile *transfer_place(wlk_archive *archive, const tile_store *store, kept_tile *tile, int64_t place[2]) {
    place[0] = tile ? tile->shown.column : 0;
    place[1] = tile ? tile->shown.row : 0;
    wlk_archive_i64(archive, &place[0], -FARTHEST_TILE, FARTHEST_TILE);
    wlk_archive_i64(archive, &place[1], -FARTHEST_TILE, FARTHEST_TILE);
    return wlk_reading(archive) ? wlk_tile_find(store, place[0], place[1]) : tile;
}

static void transfer_tiles(wlk_world *world, wlk_archive *archive, uint32_t count) {
    trails_state *state = trails_of(world);
    tile_store *store = &state->tiles;
    kept_tile *tile = store->front[BY_AGE];
    for (uint32_t i = 0; i < count && archive->status == WLK_OK; i++) {
        int64_t place[2];
        tile = transfer_place(archive, store, tile, place);
        if (wlk_reading(archive) && archive->status == WLK_OK) {
            const wlk_status status = tile ? wlk_fail(WLK_BAD_FORMAT, "it holds a tile of trails twice")
                                           : wlk_tiles_reserve(store, &world->allocator, 1);
            tile = wlk_archive_keep(archive, status) ? wlk_tile_make(store, place[0], place[1]) : NULL;
        }
        if (tile) {
            bool is_cursor = store->cursor == tile;
            transfer_tile(archive, tile, state->stepped_s);
            wlk_archive_bool(archive, &is_cursor);
            if (is_cursor && wlk_reading(archive)) {
                store->cursor = tile;
            }
            tile = tile->after[BY_AGE];
        }
    }
}

// Each is its loose rows, and a 0 follows the last.
static void transfer_slumping(wlk_world *world, wlk_archive *archive) {
    tile_store *store = &trails_of(world)->tiles;
    for (kept_tile *tile = store->front[BY_SLUMP]; archive->status == WLK_OK; tile = tile->after[BY_SLUMP]) {
        uint32_t rows = tile ? tile->loose_rows : 0;
        int64_t tick = tile ? tile->slump_tick : 0;
        int64_t place[2];
        wlk_archive_u32(archive, &rows, UINT32_MAX);
        if (rows == 0) {
            return;
        }
        wlk_archive_i64(archive, &tick, 0, wlk_clocks_of(world).ticks + SLUMP_TICKS);
        tile = transfer_place(archive, store, tile, place);
        if (archive->status != WLK_OK) {
            return;
        }
        if (!tile || (wlk_reading(archive) && tile->loose_rows)) {
            wlk_archive_keep(archive, wlk_fail(WLK_BAD_FORMAT, "a tile of trails that slumps is missing or repeated"));
            return;
        }
        if (wlk_reading(archive)) {
            wlk_tile_loosen(store, tile, rows, tick);
        }
    }
}

// A brief hash has the digest of all that was done, and two tiles: the newest, and each of the others in its turn.
void wlk_trails_transfer(wlk_world *world, wlk_archive *archive) {
    trails_state *state = trails_of(world);
    uint32_t count = state->tiles.count;
    transfer_imprints(world, archive);
    wlk_archive_u64(archive, &state->digest);
    wlk_archive_double(archive, &state->stepped_s, 0, LONGEST_S);
    wlk_archive_u32(archive, &count, trail_budget(world));
    if (!archive->is_brief) {
        transfer_tiles(world, archive, count);
        transfer_slumping(world, archive);
        return;
    }
    kept_tile *const samples[] = {state->tiles.back[BY_AGE], state->tiles.cursor};
    for (int i = 0; i < 2; i++) {
        if (samples[i]) {
            transfer_tile(archive, samples[i], state->stepped_s);
        }
    }
}
