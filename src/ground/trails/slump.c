// Walls that are steeper than the ground can stand slide down, a tile at a time. No volume is made or lost.
#include "astro/clock.h"
#include "base/dialect.h"
#include "ground/trails/state.h"

#include <string.h>

enum {
    SIDE = TRAIL_TILE_SIDE,
    WIDE = SIDE + 8,       // a tile's row, a texel of each neighbour, and the rest of a vector
    STRIDE = WIDE + 8,     // with room to read past it
    SWEEPS = 4,            // in one look
    LOOKS_IN_A_TICK = 16,  // at most
    LOOKS_TO_FINISH = 512, // for each tile, at most
    SLACK = 32,            // a wall may be steeper by one part in this many
};

// Some rows of a tile, with a border. Texel (0, 0) is at [1][1].
typedef struct window {
    int16_t depths[SIDE + 2][STRIDE];
    int16_t free[SIDE + 2][STRIDE]; // all ones where there is a tile and no sole
    kept_tile *tiles[3][3];
    int first, last; // of the window's rows
} window;

typedef struct limit {
    int16_t stands, rests; // a step over the first slides to the second
} limit;

static int band_of(int row) {
    return (row > 0) + (row > SIDE);
}

static int16_t free_at(const kept_tile *tile, int row, int column) {
    return (int16_t)(tile && !(tile->held[row] >> column & 1) ? -1 : 0);
}

static void gather_row(window *view, int at) {
    kept_tile *const *band = view->tiles[band_of(at)];
    const int row = (at - 1 + SIDE) % SIDE;
    int16_t *depths = view->depths[at];
    int16_t *free = view->free[at];
    memset(depths, 0, sizeof view->depths[at]);
    memset(free, 0, sizeof view->free[at]);
    if (band[1]) {
        memcpy(depths + 1, band[1]->shown.texels.ground + row * SIDE, SIDE * sizeof *depths);
        memset(free + 1, 0xff, SIDE * sizeof *free);
        int column = 0;
        for (uint32_t bits = band[1]->held[row]; bits; bits >>= 1, column++) {
            free[column + 1] = (int16_t)((int)(bits & 1) - 1);
        }
    }
    for (int side = 0; side < 2; side++) {
        const kept_tile *tile = band[2 * side];
        const int column = side ? 0 : SIDE - 1;
        depths[side * (SIDE + 1)] = (int16_t)(tile ? tile->shown.texels.ground[row * SIDE + column] : 0);
        free[side * (SIDE + 1)] = free_at(tile, row, column);
    }
}

static inline int16_t within(int16_t step, int16_t limit_step) {
    const int16_t lowest = (int16_t)-limit_step;
    const int16_t raised = (int16_t)(step < lowest ? lowest : step);
    return (int16_t)(raised > limit_step ? limit_step : raised);
}

// What the first of two texels must gain in depth, and the second lose, for the step between them to stand.
static inline int16_t slide(int16_t first, int16_t second, limit most_step) {
    const int16_t step = (int16_t)(second - first);
    const int16_t half = (int16_t)((int16_t)(step - within(step, most_step.rests)) >> 1);
    return (int16_t)(step == within(step, most_step.stands) ? 0 : half);
}

static int16_t level_rows(int16_t *restrict upper, int16_t *restrict lower, const int16_t *restrict upper_free,
                          const int16_t *restrict lower_free, limit most_step) {
    int16_t moved = 0;
    for (int i = 0; i < WIDE; i++) {
        const int16_t share = (int16_t)(slide(upper[i], lower[i], most_step) & upper_free[i] & lower_free[i]);
        upper[i] = (int16_t)(upper[i] + share);
        lower[i] = (int16_t)(lower[i] - share);
        moved = (int16_t)(moved | share);
    }
    return moved;
}

// All the pairs go at once. A texel then stays between its neighbours, since each takes under half of their difference.
static int16_t level_row(int16_t *restrict depths, const int16_t *restrict free, limit most_step) {
    int16_t shares[WIDE + 1];
    int16_t moved = 0;
    shares[0] = 0;
    for (int i = 0; i < WIDE; i++) {
        shares[i + 1] = (int16_t)(slide(depths[i], depths[i + 1], most_step) & free[i] & free[i + 1]);
        moved = (int16_t)(moved | shares[i + 1]);
    }
    if (moved) {
        for (int i = 0; i < WIDE; i++) {
            depths[i] = (int16_t)(depths[i] + shares[i + 1] - shares[i]);
        }
    }
    return moved;
}

// Levels the window's rows that are `loose`, with those beside them. Returns the ones that changed.
static uint64_t sweep(window *view, uint64_t loose, limit straight, limit diagonal) {
    uint64_t changed = 0;
    for (int at = view->first; at <= view->last; at++) {
        int16_t *depths = view->depths[at];
        const int16_t *free = view->free[at];
        if (loose >> at & 1) {
            changed |= (uint64_t)(level_row(depths, free, straight) != 0) << at;
        }
        if (at < view->last && (loose >> at & 3)) {
            int16_t *below = view->depths[at + 1];
            const int16_t *free_below = view->free[at + 1];
            int moved = level_rows(depths, below, free, free_below, straight);
            moved |= level_rows(depths + 1, below, free + 1, free_below, diagonal);
            moved |= level_rows(depths, below + 1, free, free_below + 1, diagonal);
            changed |= (uint64_t)(moved ? 3 : 0) << at;
        }
    }
    return changed;
}

static void put(tile_store *store, kept_tile *tile, int first, const int16_t *depths, size_t count, int64_t next_tick) {
    if (tile && memcmp(tile->shown.texels.ground + first, depths, count * sizeof *depths) != 0) {
        memcpy(tile->shown.texels.ground + first, depths, count * sizeof *depths);
        tile_changed(store, tile);
        wlk_tile_loosen(store, tile, next_tick > 0 ? 1U << (first / SIDE) : 0, next_tick);
    }
}

// A row of the tile itself stays loose only if the last sweep moved it.
static void scatter_row(tile_store *store, const window *view, int at, bool is_moving, int64_t next_tick) {
    kept_tile *const *band = view->tiles[band_of(at)];
    const int first = (at - 1 + SIDE) % SIDE * SIDE;
    put(store, band[0], first + SIDE - 1, view->depths[at], 1, next_tick);
    put(store, band[1], first, view->depths[at] + 1, SIDE, is_moving || band_of(at) != 1 ? next_tick : 0);
    put(store, band[2], first, view->depths[at] + SIDE + 1, 1, next_tick);
}

static limit limit_of(float step) {
    const float kept = least(step, 1.9f * TRAIL_DEEPEST);
    return (limit){(int16_t)(kept + kept / SLACK + 1), (int16_t)(kept - kept / SLACK - 1)};
}

static void look(wlk_world *world, kept_tile *tile, int64_t next_tick) {
    trails_state *state = trails_of(world);
    uint64_t loose = (uint64_t)wlk_tile_firm(&state->tiles, tile) << 1;
    const float step = wlk_repose(tile->shown.is_sand, tile->shown.soak) * (float)trail_settings_of(world)->texel_m *
                       TRAIL_UNITS_PER_M;
    if (step == 0) {
        return;
    }
    window view;
    for (view.first = 0; !(loose >> view.first & 7); view.first++) {
    }
    for (view.last = SIDE + 1; !(loose << 2 >> view.last & 7); view.last--) {
    }
    for (int band = band_of(view.first); band <= band_of(view.last); band++) {
        for (int side = 0; side < 3; side++) {
            view.tiles[band][side] =
                wlk_tile_find(&state->tiles, tile->shown.column + side - 1, tile->shown.row + band - 1);
        }
    }
    for (int at = view.first; at <= view.last; at++) {
        gather_row(&view, at);
    }
    const uint64_t ends = (uint64_t)1 << view.first | (uint64_t)1 << view.last;
    uint64_t changed = 0;
    for (int i = 0; i < SWEEPS && loose; i++) {
        loose = sweep(&view, loose, limit_of(step), limit_of(1.41421356f * step));
        changed |= loose;
    }
    for (int at = view.first; at <= view.last; at++) {
        if (changed >> at & 1) {
            scatter_row(&state->tiles, &view, at, (loose | ends) >> at & 1, next_tick);
        }
    }
    trail_note(state, changed);
}

void wlk_tile_disturb(wlk_world *world, kept_tile *tile, uint32_t rows) {
    if (tile->loose_rows) {
        tile->loose_rows |= rows;
    } else if (rows && wlk_repose(tile->shown.is_sand, tile->shown.soak) > 0) {
        wlk_tile_loosen(&trails_of(world)->tiles, tile, rows, wlk_clocks_of(world).ticks + SLUMP_TICKS);
    }
}

void wlk_trails_slump(wlk_world *world, int64_t tick) {
    const tile_store *store = &trails_of(world)->tiles;
    for (int i = 0; i < LOOKS_IN_A_TICK && store->front[BY_SLUMP] && store->front[BY_SLUMP]->slump_tick <= tick; i++) {
        look(world, store->front[BY_SLUMP], tick + SLUMP_TICKS);
    }
}

void wlk_trails_finish_slumping(wlk_world *world) {
    const tile_store *store = &trails_of(world)->tiles;
    const int64_t next_tick = wlk_clocks_of(world).ticks + SLUMP_TICKS;
    for (uint64_t left = (uint64_t)LOOKS_TO_FINISH * store->count; left > 0 && store->front[BY_SLUMP]; left--) {
        look(world, store->front[BY_SLUMP], next_tick);
    }
}
