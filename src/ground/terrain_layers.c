// What the terrain keeps beside its heights: the layers, and the summaries that an edit brings up to date cheaply.
#include "ground/terrain_state.h"

#include "base/dialect.h"
#include "base/sized.h"

enum {
    TILE_CELLS = 32
};

static uint32_t tiles_over(uint32_t cells) {
    return (cells + TILE_CELLS - 1) / TILE_CELLS;
}

wlk_status wlk_layers_allocate(const wlk_allocator *allocator, terrain_state *state) {
    const size_t cells = grid_cells(&state->grid);
    const size_t tiles = (size_t)tiles_over(state->grid.width) * tiles_over(state->grid.height);
    if (cells == 0) {
        return WLK_OK;
    }
    state->loose_m = wlk_allocate(allocator, 1, cells * (sizeof(float) + 1) + tiles * sizeof(height_range));
    if (!state->loose_m) {
        return WLK_OUT_OF_MEMORY;
    }
    state->tiles = (height_range *)(state->loose_m + cells);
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

void wlk_layers_measure(terrain_state *state, grid_region region) {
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
    if (state->grid.heights_m) {
        wlk_layers_measure(state, whole);
    }
}

terrain_layers wlk_terrain_layers(const wlk_world *world) {
    return (terrain_layers){terrain_of(world)->loose_m, terrain_of(world)->sandy};
}

wlk_status wlk_terrain_loose(const wlk_world *world, const float **loose_m) {
    if (!world || !loose_m) {
        return wlk_fail_null(world ? "loose_m" : "world");
    }
    *loose_m = terrain_of(world)->loose_m;
    return WLK_OK;
}
