// What the terrain keeps beside its heights: the layers, and the summaries that an edit brings up to date cheaply.
#include "ground/terrain_state.h"

#include "base/dialect.h"
#include "base/sized.h"

#include <math.h>

enum {
    TILE_CELLS = 32
};

static const float OVERVIEW_CELL_M = 450;
static const double OVERVIEW_STEP_M = 4;

static uint32_t tiles_over(uint32_t cells) {
    return (cells + TILE_CELLS - 1) / TILE_CELLS;
}

static uint32_t overview_side(uint32_t cells, float cell_m) {
    const uint32_t side = cells / (uint32_t)clamped(OVERVIEW_CELL_M / cell_m, 1, TILE_CELLS);
    return side > 2 ? side : 2;
}

wlk_status wlk_layers_allocate(const wlk_allocator *allocator, terrain_state *state) {
    const height_grid *grid = &state->grid;
    const size_t cells = grid_cells(grid);
    if (cells == 0) {
        return WLK_OK;
    }
    const size_t tiles = (size_t)tiles_over(grid->width) * tiles_over(grid->height);
    height_grid overview = {.width = overview_side(grid->width, grid_cell_m(grid).x),
                            .height = overview_side(grid->height, grid_cell_m(grid).y),
                            .reach_m = grid->reach_m};
    overview = grid_cells(&overview) < cells ? overview : (height_grid){0};
    state->loose_m = wlk_allocate(
        allocator, 1, (cells + grid_cells(&overview)) * sizeof(float) + tiles * sizeof(height_range) + cells);
    if (!state->loose_m) {
        return WLK_OUT_OF_MEMORY;
    }
    overview.heights_m = state->loose_m + cells;
    state->overview = overview;
    state->tiles = (height_range *)(overview.heights_m + grid_cells(&overview));
    state->sandy = (uint8_t *)(state->tiles + tiles);
    return WLK_OK;
}

void wlk_layers_set_sand(terrain_state *state, bool is_sand) {
    state->is_sand = is_sand;
    if (state->sandy) {
        memset(state->sandy, is_sand ? UINT8_MAX : 0, grid_cells(&state->grid));
    }
}

static height_range range_of_tile(const height_grid *grid, uint32_t first_column, uint32_t first_row) {
    const uint32_t columns = grid->width - first_column < TILE_CELLS ? grid->width - first_column : TILE_CELLS;
    const float first_m = grid_at(grid, (int32_t)first_column, (int32_t)first_row);
    height_range range = {first_m, first_m};
    for (uint32_t row = first_row; row < first_row + TILE_CELLS && row < grid->height; row++) {
        const float *heights_m = grid->heights_m + (size_t)row * grid->width + first_column;
        for (uint32_t column = 0; column < columns; column++) {
            range = (height_range){least(range.lowest_m, heights_m[column]), most(range.highest_m, heights_m[column])};
        }
    }
    return range;
}

// The first of `cells` that belongs to one of `blocks`.
static uint32_t block_start(uint32_t block, uint32_t blocks, uint32_t cells) {
    return (block * cells + blocks - 1) / blocks;
}

static float rounded_mean_m(const height_grid *grid, grid_region block) {
    double sum_m = 0;
    for (size_t row = block.first_row; row < block.end_row; row++) {
        for (size_t column = block.first_column; column < block.end_column; column++) {
            sum_m += (double)grid->heights_m[row * grid->width + column];
        }
    }
    const uint32_t cells = (block.end_row - block.first_row) * (block.end_column - block.first_column);
    return (float)(OVERVIEW_STEP_M * floor(sum_m / cells / OVERVIEW_STEP_M + 0.5));
}

// Returns whether it has changed.
static bool update_overview(const height_grid *grid, grid_region region, height_grid *overview) {
    const uint32_t across = overview->width;
    const uint32_t down = overview->height;
    bool has_changed = false;
    for (uint32_t y = region.first_row * down / grid->height; block_start(y, down, grid->height) < region.end_row;
         y++) {
        for (uint32_t x = region.first_column * across / grid->width;
             block_start(x, across, grid->width) < region.end_column; x++) {
            const float mean_m = rounded_mean_m(
                grid, (grid_region){block_start(x, across, grid->width), block_start(y, down, grid->height),
                                    block_start(x + 1, across, grid->width), block_start(y + 1, down, grid->height)});
            has_changed |= mean_m != overview->heights_m[y * across + x];
            overview->heights_m[y * across + x] = mean_m;
        }
    }
    if (has_changed) {
        wlk_grid_measure(overview);
    }
    return has_changed;
}

void wlk_layers_measure(terrain_state *state, grid_region region) {
    if (state->overview.width == 0 || update_overview(&state->grid, region, &state->overview)) {
        state->overview_revision = state->revision;
    }
    height_grid *grid = &state->grid;
    const uint32_t across = tiles_over(grid->width);
    for (uint32_t row = region.first_row / TILE_CELLS; row < tiles_over(region.end_row); row++) {
        for (uint32_t column = region.first_column / TILE_CELLS; column < tiles_over(region.end_column); column++) {
            state->tiles[row * across + column] = range_of_tile(grid, column * TILE_CELLS, row * TILE_CELLS);
        }
    }
    height_range all = state->tiles[0];
    for (uint32_t tile = 1; tile < across * tiles_over(grid->height); tile++) {
        all.lowest_m = least(all.lowest_m, state->tiles[tile].lowest_m);
        all.highest_m = most(all.highest_m, state->tiles[tile].highest_m);
    }
    grid->lowest_m = all.lowest_m;
    grid->highest_m = all.highest_m;
}

uint64_t wlk_layers_hash(const terrain_state *state, grid_region region) {
    uint64_t sum = 0;
    for (uint32_t row = region.first_row; row < region.end_row; row++) {
        for (uint32_t column = region.first_column; column < region.end_column; column++) {
            const size_t cell = (size_t)row * state->grid.width + column;
            const uint64_t bits =
                (uint64_t)floatBitsToUint(state->grid.heights_m[cell]) << 32 | floatBitsToUint(state->loose_m[cell]);
            sum += wlk_random_u64((wlk_random){wlk_mix64(bits)}, cell);
        }
    }
    return sum;
}

void wlk_layers_summarise(terrain_state *state) {
    const grid_region whole = {0, 0, state->grid.width, state->grid.height};
    state->hash = wlk_terrain_outline_hash(state) + wlk_layers_hash(state, whole);
    state->grid.lowest_m = state->grid.highest_m = state->recipe.elevation_m;
    state->overview_revision = state->revision;
    if (state->grid.heights_m) {
        wlk_layers_measure(state, whole);
    }
}

uint64_t wlk_terrain_overview(const wlk_world *world, height_grid *grid) {
    const terrain_state *state = terrain_of(world);
    *grid = state->overview.width > 0 ? state->overview : state->grid;
    return state->overview_revision;
}

terrain_layers wlk_terrain_layers(const wlk_world *world) {
    return (terrain_layers){terrain_of(world)->loose_m, terrain_of(world)->sandy};
}

wlk_status wlk_world_terrain_loose(const wlk_world *world, const float **loose_m) {
    if (!world || !loose_m) {
        return wlk_fail_null(world ? "loose_m" : "world");
    }
    *loose_m = terrain_of(world)->loose_m;
    return WLK_OK;
}
