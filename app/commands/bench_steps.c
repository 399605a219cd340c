#include "commands/bench_steps.h"

#include <math.h>
#include <string.h>
#include <welkin/sand.h>
#include <welkin/water.h>

// The water has room for a step in the time that a wave of 64 m/s takes to cross a cell, and at this depth needs each.
#define LEAST_DEPTH_M 400.0f
#define STEP_S_PER_CELL_M (1.0 / 64)
#define STEPS_A_TICK 16.0
#define SWELL_M 1.0f

#define SAND_ROUND_S 2.0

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

static wlk_status start_flood(wlk_world *world, const wlk_heightfield *terrain) {
    const double step_s = fmin(terrain->cell_x_m, terrain->cell_z_m) * STEP_S_PER_CELL_M;
    const double scale = (STEPS_A_TICK - 0.5) * step_s * WLK_TICKS_PER_SECOND; // the steps are rounded up
    wlk_status status = wlk_world_set_number(world, "water.resolution", fmax(terrain->width, terrain->height));
    status = status ? status : wlk_world_set_number(world, "water.pace", scale);
    status = status ? status : wlk_world_set(world, "water.boundary", "closed");
    status = status ? status : wlk_world_set(world, "water.manning_n", "0");
    return status ? status : lay_water(world, terrain);
}

static bool is_flooded(const wlk_world *world, const wlk_heightfield *terrain) {
    wlk_water_budget budget = {.size = sizeof budget};
    return wlk_world_water_budget(world, &budget) == WLK_OK && budget.moving_cells >= terrain->width * terrain->height;
}

// At this pace the sand takes all the steps that it may. They start with its next round.
static wlk_status start_sandstorm(wlk_world *world, const wlk_heightfield *terrain) {
    (void)terrain;
    wlk_status status = wlk_world_set(world, "water.enabled", "false");
    status = status ? status : wlk_world_set(world, "weather.preset", "dust_storm");
    status = status ? status : wlk_world_set(world, "terrain.loose", "sand");
    status = status ? status : wlk_world_set(world, "sand.pace", "1e6");
    status = status ? status : wlk_world_set(world, "clock.scale", "100");
    return status ? status : wlk_world_advance(world, SAND_ROUND_S);
}

static bool is_blown(const wlk_world *world, const wlk_heightfield *terrain) {
    (void)terrain;
    wlk_sand_budget budget = {.size = sizeof budget};
    return wlk_world_sand_budget(world, &budget) == WLK_OK && budget.moving_cells > 0 && budget.dropped_m2 > 0;
}

// The snow takes a step for each hour of so fast a calendar.
static wlk_status start_snowfall(wlk_world *world, const wlk_heightfield *terrain) {
    wlk_status status = wlk_world_set(world, "water.enabled", "false");
    status = status ? status : wlk_world_set(world, "sand.enabled", "false");
    status = status ? status : wlk_world_set(world, "weather.preset", "snow");
    status = status ? status : wlk_world_set_number(world, "snow.resolution", fmax(terrain->width, terrain->height));
    status = status ? status : wlk_world_set(world, "snow.initial_depth_m", "0.5");
    return status ? status : wlk_world_set_number(world, "clock.scale", 3600.0 * WLK_TICKS_PER_SECOND);
}

static const step_bench BENCHES[] = {
    {OPTION_FLOOD, "water_step_ms", "the water, all wet,", STEPS_A_TICK, start_flood, is_flooded},
    {OPTION_SANDSTORM, "sand_step_ms", "the sand", 1, start_sandstorm, is_blown},
    {OPTION_SNOWFALL, "snow_step_ms", "snow and wetness", 1, start_snowfall, NULL},
};

const step_bench *step_bench_of(const arguments *args) {
    for (size_t i = 0; i < COUNT_OF(BENCHES); i++) {
        if (args->values[BENCHES[i].option]) {
            return &BENCHES[i];
        }
    }
    return NULL;
}

wlk_status step_bench_start(const step_bench *bench, const studio *set) {
    const char *name = option_at(bench->option)->name;
    wlk_heightfield terrain = {.size = sizeof terrain};
    wlk_status status = wlk_world_terrain(set->setup.world, &terrain);
    if (status == WLK_OK && (!set->device.simulates || terrain.width == 0)) {
        return wlk_fail(WLK_INVALID, "%s needs --sim gpu and a --terrain", name);
    }
    status = status ? status : bench->start(set->setup.world, &terrain);
    return status ? wlk_fail(status, "%s: %s", name, wlk_error_message()) : WLK_OK;
}

wlk_status step_bench_ms(const step_bench *bench, const wlk_world *world, const tally *gpu, double *step_ms) {
    wlk_heightfield terrain = {.size = sizeof terrain};
    const wlk_status status = wlk_world_terrain(world, &terrain);
    for (const tally_row *row = gpu->groups.rows; row < gpu->groups.rows + gpu->groups.count; row++) {
        if (strcmp(row->name, "simulation") == 0) {
            *step_ms = tally_summarise(row->frames_ms, gpu->frames).median_ms / bench->steps_a_tick;
        }
    }
    if (status == WLK_OK && (*step_ms == 0 || (bench->is_busy && !bench->is_busy(world, &terrain)))) {
        return wlk_fail(WLK_UNSUPPORTED, "%s: the GPU did not keep every cell moving: is it off, or too large?",
                        option_at(bench->option)->name);
    }
    return status;
}
