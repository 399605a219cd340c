// The sand's grid: its life, the bed that it takes from the terrain, and the water and snow that hold it.
#include "base/maths.h"
#include "base/shortage.h"
#include "ground/mantle/mantle.h"
#include "ground/sand/state.h"
#include "ground/sand/step_kernels.h"
#include "ground/water/water.h"

static const float DEEPEST_SAND_M = 400;   // that can move
static const float HOLDING_FILM_MM = 0.1f; // all three are round
static const float HOLDING_SNOW_M = 0.01f;
static const float STANDING_WATER_M = 0.05f; // summed over the cells of one of the water's tiles

void wlk_sand_survey(wlk_world *world) {
    sand_state *state = sand_of(world);
    state->terrain_revision = wlk_terrain_grid(world, &state->land);
    state->land =
        (height_grid){.width = state->land.width, .height = state->land.height, .reach_m = state->land.reach_m};
    const terrain_layers layers = wlk_terrain_layers(world);
    const bool may_have = layers.sandy && layers.sandy[0] > 0 && sand_fits(&state->land);
    state->has_sand = false;
    for (uint32_t cell = 0; may_have && !state->has_sand && cell < grid_cells(&state->land); cell++) {
        state->has_sand = layers.loose_m[cell] > 0;
    }
}

void wlk_sand_release(wlk_world *world) {
    sand_state *state = sand_of(world);
    wlk_shared_grid_destroy(state->grid);
    wlk_release(&world->allocator, state->folded);
    wlk_release(&world->allocator, state->plane);
    state->grid = NULL;
    state->folded = NULL;
    state->plane = NULL;
    state->round = (sand_round){0};
    state->stage = SAND_FRESH;
    state->is_quiet = state->is_gripped = false;
    state->digest = 0;
    state->retired_m3 += state->gained_m3;
    state->gained_m3 = 0;
}

bool wlk_sand_allocate(wlk_world *world) {
    sand_state *state = sand_of(world);
    wlk_shared_field fields[sizeof(sand_fields) / sizeof(int)] = {{0}};
    fields[offsetof(sand_fields, wind) / sizeof(int)] =
        (wlk_shared_field){SAND_WIND_PLANES, true}; // a grid must show one
    const wlk_shared_grid_desc desc = {"sand", (int)state->land.width, (int)state->land.height, WLK_COUNT_OF(fields),
                                       fields};
    state->grid = wlk_shared_grid_create(&world->executor, &desc, &state->fields);
    if (state->grid) {
        state->folded = wlk_allocate(&world->allocator, grid_cells(&state->land), sizeof *state->folded);
        state->plane = wlk_allocate(&world->allocator, (size_t)tile_plane(state->grid->shape, 0, 1), sizeof(float));
    }
    if (!state->folded || !state->plane) {
        wlk_sand_release(world);
    }
    return state->grid != NULL;
}

void wlk_sand_lay_bed(wlk_world *world, grid_region region) {
    const sand_state *state = sand_of(world);
    height_grid terrain;
    (void)wlk_terrain_grid(world, &terrain);
    const float *loose_m = wlk_terrain_layers(world).loose_m;
    const uint32_t count = region.end_column - region.first_column;
    float base_m[LARGEST_SAND_SIDE];
    float floors[LARGEST_SAND_SIDE];
    for (uint32_t row = region.first_row; row < region.end_row; row++) {
        const size_t first = (size_t)row * terrain.width + region.first_column;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t level = state->folded[first + i];
            const uint32_t grains = (uint32_t)(least(loose_m[first + i], DEEPEST_SAND_M) * GRAINS_PER_M);
            base_m[i] = flushed(terrain.heights_m[first + i] - GRAIN_M * (float)grains_between(UNMOVED_LEVEL, level));
            floors[i] = uintBitsToFloat(level - grains);
        }
        const int at = column_index(state->grid->shape, (int)region.first_column, (int)row);
        wlk_shared_grid_put(state->grid, state->fields.base + at, base_m, count);
        wlk_shared_grid_put(state->grid, state->fields.floor + at, floors, count);
    }
}

bool wlk_sand_wake(wlk_world *world) {
    sand_state *state = sand_of(world);
    if (!state->grid && wlk_sand_allocate(world)) {
        for (uint32_t cell = 0; cell < grid_cells(&state->land); cell++) {
            state->folded[cell] = UNMOVED_LEVEL;
        }
        wlk_sand_lay_bed(world, (grid_region){0, 0, state->land.width, state->land.height});
        wlk_sand_run_on_all(state, &wlk_sand_start);
    }
    wlk_go_without(world, state->grid ? WLK_OK : WLK_OUT_OF_MEMORY);
    return state->grid != NULL;
}

float wlk_sand_grip(float film_mm, float snow_depth_m) {
    return flushed(saturated(most(film_mm / HOLDING_FILM_MM, snow_depth_m / HOLDING_SNOW_M)));
}

float wlk_sand_known_grip(const wlk_world *world, vec2 place) {
    const ground_cover cover = wlk_known_cover_at(world, (double)place.x, (double)place.y);
    return wlk_sand_grip(cover.film_mm, cover.snow_depth_m);
}

void wlk_sand_clear_grip(wlk_world *world) {
    sand_state *state = sand_of(world);
    if (state->is_gripped) {
        wlk_shared_grid_put(state->grid, state->fields.grip, NULL, (size_t)state->grid->shape.layer_step);
    }
    state->is_gripped = false;
}

void wlk_sand_lay_grip(wlk_world *world, wlk_bands bands) {
    sand_state *state = sand_of(world);
    const height_grid *land = &state->land;
    const known_cover known = wlk_known_cover(world);
    if (!known.film_mm) {
        wlk_sand_clear_grip(world);
        return;
    }
    const bool is_alike = grid_cells(&wlk_mantle_of(world)->land) == grid_cells(land);
    float grips[LARGEST_SAND_SIDE];
    state->is_gripped = true;
    for (uint32_t row = (uint32_t)bands.first * TILE_ROWS; row < grid_clamp(bands.end * TILE_ROWS, land->height + 1);
         row++) {
        const size_t first = (size_t)row * land->width;
        for (uint32_t column = 0; column < land->width; column++) {
            grips[column] = is_alike ? wlk_sand_grip(known.film_mm[first + column], known.snow_depth_m[first + column])
                                     : wlk_sand_known_grip(world, grid_place(land, column, row));
        }
        wlk_shared_grid_put(state->grid, state->fields.grip + column_index(state->grid->shape, 0, (int)row), grips,
                            land->width);
    }
}

// Whether water stands in the tile of its own that holds one of the terrain's cells.
static bool is_flooded(const water_basin *basin, const float *stored_m, const height_grid *land, int column, int row) {
    const uint32_t x = grid_nearest(grid_clamp(column, land->width), land->width, basin->land.width) + 1;
    const uint32_t z = grid_nearest(grid_clamp(row, land->height), land->height, basin->land.height) + 1;
    return stored_m[tile_index(basin->grid->shape, (int)x / TILE_COLUMNS, (int)z / TILE_ROWS)] > STANDING_WATER_M;
}

static const float *stored_water_m(const water_basin *basin, bool is_now) {
    if (is_now) {
        wlk_shared_grid_mark(basin->grid);
    }
    const int sums = is_now ? basin->fields.budget : basin->fields.held;
    return wlk_shared_grid_recall(basin->grid) + tile_plane(basin->grid->shape, sums, SUM_STORED);
}

static bool is_all_zero(const float *values, int count) {
    uint32_t bits = 0;
    for (int i = 0; i < count; i++) {
        bits |= floatBitsToUint(values[i]);
    }
    return bits == 0;
}

void wlk_sand_lay_damp(wlk_world *world, bool is_now) {
    sand_state *state = sand_of(world);
    const grid_shape shape = state->grid->shape;
    const size_t words = (size_t)tile_plane(shape, 0, 1);
    const water_basin *basin = wlk_water_basin(world);
    const float *stored_m = basin->grid ? stored_water_m(basin, is_now) : NULL;
    if (stored_m && !is_now && is_all_zero(stored_m, tile_plane(basin->grid->shape, 0, 1))) {
        return; // the water is too new to have had a checkpoint
    }
    memset(state->plane, 0, words * sizeof *state->plane);
    for (int z = 0; stored_m && z <= tiles_down(shape); z++) {
        for (int x = 0; x <= tiles_across(shape); x++) {
            bool is_damp = false;
            for (int near = 0; near < 4; near++) {
                is_damp |= is_flooded(basin, stored_m, &state->land, x * TILE_COLUMNS + (near % 2 ? 1 : -2),
                                      z * TILE_ROWS + (near / 2 ? 1 : -2));
            }
            state->plane[tile_index(shape, x, z)] = is_damp;
        }
    }
    wlk_shared_grid_put(state->grid, tile_plane(shape, state->fields.wind, WIND_DAMP), state->plane, words);
}
