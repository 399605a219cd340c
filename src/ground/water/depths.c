// Water that a host lays on the land.
#include "astro/clock.h"
#include "base/maths.h"
#include "base/sized.h"
#include "ground/terrain_state.h"
#include "ground/water/flow_kernels.h"
#include "ground/water/state.h"
#include "ground/water/trade_kernels.h"

// The given water, and the ground that it lies on.
typedef struct given_water {
    const wlk_water_depths *water;
    const float *ground_m;
} given_water;

// The given cell that holds the middle of one of the water's.
static size_t given_cell(const height_grid *land, const wlk_water_depths *given, uint32_t column, uint32_t row) {
    return (size_t)((2 * row + 1) * given->height / (2 * land->height)) * given->width +
           (2 * column + 1) * given->width / (2 * land->width);
}

// On other cells the surface is kept, and not the depth, or a lake would not be level. It is taken from the given cells
// that one of the water's touches.
static float resampled_depth_m(const height_grid *land, given_water given, uint32_t column, uint32_t row, float bed_m) {
    const uint32_t width = given.water->width;
    const uint32_t height = given.water->height;
    const uint32_t end_x = grid_clamp((int32_t)((column + 1) * width / land->width + 2), width + 1);
    const uint32_t end_z = grid_clamp((int32_t)((row + 1) * height / land->height + 2), height + 1);
    double wet = 0;
    double over_m = 0;
    float deepest_m = 0;
    for (uint32_t z = grid_clamp((int32_t)(row * height / land->height) - 1, height); z < end_z; z++) {
        for (uint32_t x = grid_clamp((int32_t)(column * width / land->width) - 1, width); x < end_x; x++) {
            const float depth_m = given.water->depths_m[(size_t)z * width + x];
            wet += (double)depth_m;
            over_m += (double)depth_m * ((double)(given.ground_m[(size_t)z * width + x] - bed_m) + (double)depth_m);
            deepest_m = most(deepest_m, depth_m);
        }
    }
    return wet > 0 ? clamped((float)(over_m / wet), 0, 1.5f * deepest_m) : 0; // a spline may overshoot
}

// On the face to the east of a cell, for axis 0, or to its south.
static float face_velocity_ms(const height_grid *land, const wlk_water_depths *given, uint32_t column, uint32_t row,
                              uint32_t axis) {
    const size_t own = given_cell(land, given, column, row);
    const size_t next = given_cell(land, given, grid_clamp((int32_t)(column + 1 - axis), land->width),
                                   grid_clamp((int32_t)(row + axis), land->height));
    const float both_m = given->depths_m[own] + given->depths_m[next];
    const float momentum = given->depths_m[own] * given->velocities_ms[2 * own + axis] +
                           given->depths_m[next] * given->velocities_ms[2 * next + axis];
    return both_m > DRY_M ? flushed(momentum / both_m) : 0;
}

static void send_row(const water_basin *basin, const height_grid *terrain, given_water given, uint32_t row) {
    const height_grid *land = &basin->land;
    const bool is_alike = land->width == given.water->width && land->height == given.water->height;
    const int at = basin_index(basin, 0, row);
    float values[LONGEST_OVERLAY_ROW];
    for (uint32_t column = 0; column < land->width; column++) {
        values[column] = flushed(
            is_alike ? given.water->depths_m[(size_t)row * land->width + column]
                     : resampled_depth_m(land, given, column, row, wlk_overlay_ground_m(land, terrain, column, row)));
    }
    wlk_shared_grid_put(basin->grid, basin->fields.had + at, values, land->width);
    for (uint32_t axis = 0; axis < 2 && given.water->velocities_ms; axis++) {
        for (uint32_t column = 0; column < land->width; column++) {
            values[column] = face_velocity_ms(land, given.water, column, row, axis);
        }
        wlk_shared_grid_put(basin->grid, (axis == 0 ? basin->fields.east : basin->fields.south) + at, values,
                            land->width);
    }
}

static void lay(wlk_world *world, given_water given) {
    const water_basin *basin = &water_of(world)->basin;
    height_grid terrain;
    (void)wlk_terrain_grid(world, &terrain);
    wlk_water_finish_round(world);
    wlk_erosion_settle(world);
    const int cleared[] = {basin->fields.had, basin->fields.east, basin->fields.south};
    for (size_t i = 0; i < WLK_COUNT_OF(cleared); i++) {
        wlk_shared_grid_put(basin->grid, cleared[i], NULL, (size_t)basin->grid->shape.layer_step);
    }
    for (uint32_t row = 0; row < basin->land.height; row++) {
        send_row(basin, &terrain, given, row);
    }
    wlk_water_swap_in(world);
}

void wlk_water_swap_in(wlk_world *world) {
    water_state *state = water_of(world);
    const water_basin *basin = &state->basin;
    const water_fields *fields = &basin->fields;
    wlk_shared_grid *grid = basin->grid;
    const water_numbers numbers = wlk_water_numbers(world);
    wlk_shared_grid_run(grid, &wlk_water_swap, fields, &numbers,
                        (wlk_tile_gates){.notes = basin_plane(basin, TILE_PACE)}, wlk_all_bands(grid));
    wlk_shared_grid_run(grid, &wlk_water_audit, fields, &numbers, (wlk_tile_gates){0}, wlk_all_bands(grid));
    wlk_shared_grid_run(grid, &wlk_water_close, fields, &numbers, (wlk_tile_gates){0}, wlk_all_bands(grid));
    wlk_water_stir(world, (grid_region){0, 0, (uint32_t)grid->shape.columns, (uint32_t)grid->shape.rows});
    wlk_shared_grid_publish(grid, wlk_clocks_of(world).ticks);
    state->is_quiet = false;
    wlk_water_forget_skip(world);
}

static wlk_status check_values(const wlk_water_depths *given) {
    for (uint32_t cell = 0; cell < given->width * given->height; cell++) {
        const unsigned column = cell % given->width;
        const unsigned row = cell / given->width;
        if (!(given->depths_m[cell] >= 0 && given->depths_m[cell] <= DEEPEST_WATER_M)) {
            return wlk_fail(WLK_INVALID, "the water cannot be %g m deep at column %u, row %u: give 0 to %g",
                            (double)given->depths_m[cell], column, row, (double)DEEPEST_WATER_M);
        }
        const float *velocity_ms = given->velocities_ms ? given->velocities_ms + 2 * (size_t)cell : NULL;
        if (velocity_ms && !(fabsf(velocity_ms[0]) <= FASTEST_FLOW_MS && fabsf(velocity_ms[1]) <= FASTEST_FLOW_MS)) {
            return wlk_fail(WLK_INVALID, "the water cannot move at (%g, %g) m/s at column %u, row %u: give at most %g",
                            (double)velocity_ms[0], (double)velocity_ms[1], column, row, (double)FASTEST_FLOW_MS);
        }
    }
    return WLK_OK;
}

// The terrain's heights, or those that it was resampled from, whichever have the water's cells; or null.
static const float *ground_under(const wlk_world *world, const wlk_water_depths *given) {
    const height_grid *own = &terrain_of(world)->grid;
    const wlk_heightfield *first = &terrain_of(world)->recipe.given;
    if (given->width == own->width && given->height == own->height) {
        return own->heights_m;
    }
    return given->width == first->width && given->height == first->height ? first->heights_m : NULL;
}

static wlk_status check(const wlk_world *world, const wlk_water_depths *given) {
    height_grid terrain;
    (void)wlk_terrain_grid(world, &terrain);
    if (!terrain.heights_m) {
        return wlk_fail(WLK_INVALID,
                        "level ground has no grid to hold water: set terrain.kind to flat, or give a terrain");
    }
    if (!ground_under(world, given)) {
        return wlk_fail(
            WLK_INVALID, "the water's depths are %u by %u cells, and the terrain is %u by %u: give the same",
            (unsigned)given->width, (unsigned)given->height, (unsigned)terrain.width, (unsigned)terrain.height);
    }
    if (given->reserved != 0) {
        return wlk_fail(WLK_INVALID, "the depths' member \"reserved\" is %u: leave it 0", (unsigned)given->reserved);
    }
    return given->depths_m ? check_values(given) : wlk_fail_null("depths->depths_m");
}

static wlk_status apply(wlk_world *world, const void *arguments) {
    const given_water given = {arguments, ground_under(world, arguments)};
    wlk_status status = check(world, arguments);
    if (status != WLK_OK || !given.ground_m || !water_settings_of(world)->enabled) {
        return status;
    }
    status = wlk_water_wake(world);
    if (status == WLK_OK) {
        lay(world, given);
    }
    return status;
}

static const wlk_command SET_WATER = {"set_water", sizeof(wlk_water_depths), .apply = apply};

wlk_status wlk_world_set_water(wlk_world *world, const wlk_water_depths *depths) {
    wlk_water_depths given = {0};
    const wlk_status status = world ? WLK_READ_SIZED(wlk_water_depths, &given, depths) : wlk_fail_null("world");
    return status == WLK_OK ? wlk_command_run(world, &SET_WATER, &given) : status;
}
