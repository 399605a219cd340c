// Water that a host lays on the land.
#include "astro/clock.h"
#include "base/maths.h"
#include "base/sized.h"
#include "ground/water/flow_kernels.h"
#include "ground/water/state.h"
#include "ground/water/trade_kernels.h"

// The given cell that holds the middle of one of the water's.
static size_t given_cell(const height_grid *land, const wlk_water_depths *given, uint32_t column, uint32_t row) {
    return (size_t)((2 * row + 1) * given->height / (2 * land->height)) * given->width +
           (2 * column + 1) * given->width / (2 * land->width);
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

static void send_row(const water_basin *basin, const wlk_water_depths *given, uint32_t row) {
    const height_grid *land = &basin->land;
    const int at = basin_index(basin, 0, row);
    float values[LONGEST_WATER_ROW];
    for (uint32_t column = 0; column < land->width; column++) {
        values[column] = flushed(given->depths_m[given_cell(land, given, column, row)]);
    }
    wlk_shared_grid_put(basin->grid, basin->fields.had + at, values, land->width);
    for (uint32_t axis = 0; axis < 2 && given->velocities_ms; axis++) {
        for (uint32_t column = 0; column < land->width; column++) {
            values[column] = face_velocity_ms(land, given, column, row, axis);
        }
        wlk_shared_grid_put(basin->grid, (axis == 0 ? basin->fields.east : basin->fields.south) + at, values,
                            land->width);
    }
}

void wlk_water_lay(wlk_world *world, const wlk_water_depths *depths) {
    water_state *state = water_of(world);
    const water_basin *basin = &state->basin;
    const water_fields *fields = &basin->fields;
    wlk_shared_grid *grid = basin->grid;
    wlk_water_finish_round(world);
    const int cleared[] = {fields->had, fields->east, fields->south};
    for (size_t i = 0; i < WLK_COUNT_OF(cleared); i++) {
        wlk_shared_grid_put(grid, cleared[i], NULL, (size_t)grid->shape.layer_step);
    }
    for (uint32_t row = 0; row < basin->land.height; row++) {
        send_row(basin, depths, row);
    }
    const water_numbers numbers = wlk_water_numbers(world);
    wlk_shared_grid_run(grid, &wlk_water_swap, fields, &numbers,
                        (wlk_tile_gates){.notes = basin_plane(basin, TILE_PACE)}, wlk_all_bands(grid));
    wlk_shared_grid_run(grid, &wlk_water_audit, fields, &numbers, (wlk_tile_gates){0}, wlk_all_bands(grid));
    wlk_shared_grid_run(grid, &wlk_water_close, fields, &numbers, (wlk_tile_gates){0}, wlk_all_bands(grid));
    wlk_water_stir(world, (grid_region){0, 0, (uint32_t)grid->shape.columns, (uint32_t)grid->shape.rows});
    wlk_shared_grid_publish(grid, wlk_clocks_of(world).ticks);
    state->is_quiet = false;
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

static wlk_status check(const wlk_world *world, const wlk_water_depths *given) {
    height_grid terrain;
    (void)wlk_terrain_grid(world, &terrain);
    if (!terrain.heights_m) {
        return wlk_fail(WLK_INVALID,
                        "level ground has no grid to hold water: set terrain.kind to flat, or give a terrain");
    }
    if (given->width != terrain.width || given->height != terrain.height) {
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
    wlk_status status = check(world, arguments);
    if (status != WLK_OK || !water_settings_of(world)->enabled) {
        return status;
    }
    status = wlk_water_wake(world);
    if (status == WLK_OK) {
        wlk_water_lay(world, arguments);
    }
    return status;
}

static const wlk_command SET_WATER = {"set_water", sizeof(wlk_water_depths), .apply = apply};

wlk_status wlk_world_set_water(wlk_world *world, const wlk_water_depths *depths) {
    wlk_water_depths given = {0};
    const wlk_status status = world ? WLK_READ_SIZED(wlk_water_depths, &given, depths) : wlk_fail_null("world");
    return status == WLK_OK ? wlk_command_run(world, &SET_WATER, &given) : status;
}
