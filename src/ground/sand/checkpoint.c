// All that the CPU learns of the sand's grid. It has a copy held at each checkpoint, reads that half way to the next,
// and adds the change to the terrain block by block.
#include "astro/clock.h"
#include "base/maths.h"
#include "ground/sand/state.h"
#include "ground/sand/step_kernels.h"
#include "ground/terrain_fold.h"
#include "ground/terrain_state.h"
#include "ground/water/water.h"

enum {
    FOLDING_TICKS = CHECKPOINT_TICKS / 2,
    FOLDED_GRAINS = 10486, // a centimetre: the least change that the terrain follows while the wind blows
};

static void hold(sand_state *state) {
    wlk_sand_run_on_all(state, &wlk_sand_hold);
    wlk_shared_grid_mark(state->grid);
    state->stage = SAND_HELD;
    state->is_quiet = true;
}

static void look_back(sand_state *state) {
    const float *words = wlk_shared_grid_recall(state->grid);
    const height_grid *land = &state->land;
    const double grain_m3 = (double)GRAIN_M * (double)grid_cell_m(land).x * (double)grid_cell_m(land).y;
    int64_t gained = 0;
    for (uint32_t row = 0; row < land->height; row++) {
        const float *cells = words + column_index(state->grid->shape, 0, (int)row);
        uint32_t mixed = 0;
        for (uint32_t column = 0; column < land->width; column++) {
            const uint32_t level = floatBitsToUint((cells + state->fields.held_level)[column]);
            gained += grains_between(UNMOVED_LEVEL, level);
            mixed += level * (2 * column + 1);
        }
        state->digest = wlk_mix64(state->digest + mixed);
        for (uint32_t column = 0; column < land->width; column += edge_step(land, row)) {
            const int32_t crossed = grains_between(0, floatBitsToUint((cells + state->fields.held_crossed)[column]));
            *(crossed > 0 ? &state->in_m3 : &state->out_m3) += grain_m3 * fabs((double)crossed);
        }
    }
    state->gained_m3 = grain_m3 * (double)gained;
    state->stage = state->is_quiet ? SAND_FOLDING_ALL : SAND_FOLDING_CHANGES;
}

static int32_t unfolded_grains(const sand_state *state, const float *levels, uint32_t column, uint32_t row) {
    return grains_between(state->folded[(size_t)row * state->land.width + column],
                          floatBitsToUint(levels[column_index(state->grid->shape, (int)column, (int)row)]));
}

// The bounds of the cells that are more than so many grains out of date, in some rows of a block.
static grid_region changed_in(const sand_state *state, const float *levels, ivec2 corner, int rows,
                              int32_t least_grains) {
    const uint32_t end_column = grid_clamp(corner.x + FOLD_CELLS, state->land.width + 1);
    const uint32_t end_row = grid_clamp(corner.y + rows, state->land.height + 1);
    grid_region changed = {end_column, end_row, 0, 0};
    for (uint32_t row = (uint32_t)corner.y; row < end_row; row++) {
        for (uint32_t column = (uint32_t)corner.x; column < end_column; column++) {
            const int32_t grains = unfolded_grains(state, levels, column, row);
            if (grains > least_grains || grains < -least_grains) {
                changed = region_round(changed, (grid_region){column, row, column + 1, row + 1});
            }
        }
    }
    return changed;
}

// A change, and not a height, is handed over, so that what erosion or a game has done meanwhile stands. What a height
// has no digits for is kept for the next time.
static void fold_region(wlk_world *world, const float *levels, grid_region region) {
    sand_state *state = sand_of(world);
    terrain_state *terrain = terrain_of(world);
    float heights_m[FOLD_CELLS * FOLD_CELLS];
    float loose_m[FOLD_CELLS * FOLD_CELLS];
    for (uint32_t row = region.first_row; row < region.end_row; row++) {
        for (uint32_t column = region.first_column; column < region.end_column; column++) {
            const size_t cell = (size_t)row * state->land.width + column;
            const size_t to = (size_t)(row - region.first_row) * FOLD_CELLS + (column - region.first_column);
            const float wanted_m =
                most(GRAIN_M * (float)unfolded_grains(state, levels, column, row), -terrain->loose_m[cell]);
            heights_m[to] = clamped(terrain->grid.heights_m[cell] + wanted_m, -LARGEST_HEIGHT_M, LARGEST_HEIGHT_M);
            const float taken_m = heights_m[to] - terrain->grid.heights_m[cell];
            loose_m[to] = clamped(terrain->loose_m[cell] + taken_m, 0, LARGEST_HEIGHT_M);
            state->folded[cell] += (uint32_t)(int64_t)round((double)(taken_m * GRAINS_PER_M));
        }
    }
    wlk_terrain_write_cells(terrain, region, heights_m, loose_m, FOLD_CELLS);
    WLK_SYSTEMS_CALL(world, reshaped, world)
}

// An edit wipes out the erosion that the terrain does not show yet, so beside water the edits are kept small.
static void fold(wlk_world *world, uint32_t share, uint32_t shares) {
    sand_state *state = sand_of(world);
    const grid_shape shape = state->grid->shape;
    const float *levels = wlk_shared_grid_recall(state->grid) + state->fields.held_level;
    const fold_blocks blocks = wlk_fold_blocks(shape, share, shares);
    const int32_t least_grains = state->stage == SAND_FOLDING_ALL ? 0 : FOLDED_GRAINS;
    const int rows = wlk_water_basin(world)->grid ? TILE_ROWS : FOLD_CELLS;
    for (uint32_t block = blocks.first; block < blocks.end; block++) {
        const ivec2 place = wlk_fold_place(shape, block);
        for (int row = place.y * FOLD_CELLS; row < (place.y + 1) * FOLD_CELLS; row += rows) {
            const grid_region changed =
                changed_in(state, levels, (ivec2){place.x * FOLD_CELLS, row}, rows, least_grains);
            if (changed.end_row > 0) {
                fold_region(world, levels, changed);
            }
        }
    }
    wlk_sand_survey(world); // its own edits are no news
}

uint32_t wlk_sand_fold_stride(const sand_state *state) {
    return wlk_fold_stride(state->grid->shape, FOLDING_TICKS);
}

void wlk_sand_keep_checkpoints(wlk_world *world) {
    sand_state *state = sand_of(world);
    const int64_t now = wlk_clocks_of(world).ticks;
    const uint32_t every = wlk_sand_fold_stride(state);
    if (state->stage >= SAND_FOLDING_CHANGES && now % every == 0) {
        fold(world, (uint32_t)((now - 1) % FOLDING_TICKS) / every, FOLDING_TICKS / every);
    }
    if (now % CHECKPOINT_TICKS == 0 && state->stage == SAND_FOLDING_ALL && state->is_quiet) {
        wlk_sand_release(world);
    } else if (now % CHECKPOINT_TICKS == 0) {
        hold(state);
    } else if (now % CHECKPOINT_TICKS == FOLDING_TICKS && state->stage == SAND_HELD) {
        look_back(state);
    }
}

void wlk_sand_put_to_rest(wlk_world *world) {
    sand_state *state = sand_of(world);
    if (state->stage == SAND_HELD) {
        look_back(state);
    }
    hold(state);
    look_back(state);
    fold(world, 0, 1);
    wlk_sand_release(world);
}
