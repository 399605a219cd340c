#include "commands/bench_flood.h"

#include <math.h>
#include <string.h>
#include <welkin/terrain.h>
#include <welkin/water.h>

// The water has room for a step in the time that a wave of 64 m/s takes to cross a cell, and at this depth needs each.
#define LEAST_DEPTH_M 400.0f
#define STEP_S_PER_CELL_M (1.0 / 64)
#define STEPS_A_TICK 16.0
#define SWELL_M 1.0f

static wlk_status lay_water(wlk_world *world, const wlk_heightfield *terrain) {
    const size_t cells = (size_t)terrain->width * terrain->height;
    float *depths_m = wlk_allocate(NULL, cells, sizeof *depths_m);
    if (!depths_m) {
        return WLK_OUT_OF_MEMORY;
    }
    float highest_m = terrain->heights_m[0];
    for (size_t cell = 0; cell < cells; cell++) {
        highest_m = fmaxf(highest_m, terrain->heights_m[cell]);
    }
    for (size_t cell = 0; cell < cells; cell++) {
        const float swell_m = SWELL_M * sinf(0.3f * (float)(cell % terrain->width));
        depths_m[cell] = highest_m - terrain->heights_m[cell] + LEAST_DEPTH_M + swell_m;
    }
    const wlk_water_depths depths = {sizeof depths, terrain->width, terrain->height, .depths_m = depths_m};
    const wlk_status status = wlk_world_set_water(world, &depths);
    wlk_release(NULL, depths_m);
    return status;
}

wlk_status flood_start(const studio *set) {
    wlk_world *world = set->setup.world;
    wlk_heightfield terrain = {.size = sizeof terrain};
    wlk_status status = wlk_world_terrain(world, &terrain);
    if (status == WLK_OK && (!set->device.simulates || terrain.width == 0)) {
        return wlk_fail(WLK_INVALID, "--flood needs --sim gpu and a --terrain");
    }
    const double step_s = fmin(terrain.cell_x_m, terrain.cell_z_m) * STEP_S_PER_CELL_M;
    const double scale = (STEPS_A_TICK - 0.5) * step_s * WLK_TICKS_PER_SECOND; // the steps are rounded up
    status = status ? status : wlk_world_set_number(world, "water.resolution", fmax(terrain.width, terrain.height));
    status = status ? status : wlk_world_set_number(world, "water.time_scale", scale);
    status = status ? status : wlk_world_set(world, "water.boundary", "closed");
    status = status ? status : wlk_world_set(world, "water.manning_n", "0");
    status = status ? status : lay_water(world, &terrain);
    return status ? wlk_fail(status, "--flood: %s", wlk_error_message()) : WLK_OK;
}

wlk_status flood_step_ms(const wlk_world *world, const tally *gpu, double *step_ms) {
    wlk_heightfield terrain = {.size = sizeof terrain};
    wlk_water_budget budget = {.size = sizeof budget};
    wlk_status status = wlk_world_terrain(world, &terrain);
    status = status ? status : wlk_water_budget_get(world, &budget);
    for (const tally_row *row = gpu->groups.rows; row < gpu->groups.rows + gpu->groups.count; row++) {
        if (strcmp(row->name, "simulation") == 0) {
            *step_ms = tally_summarise(row->frames_ms, gpu->frames).median_ms / STEPS_A_TICK;
        }
    }
    if (status == WLK_OK && (budget.moving_cells < terrain.width * terrain.height || *step_ms == 0)) {
        return wlk_fail(WLK_UNSUPPORTED,
                        "--flood: the GPU did not keep all the water moving: is it off, or too large?");
    }
    return status;
}
