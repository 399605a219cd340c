// What the tests of the water's comings and goings share.
#ifndef TESTS_WATER_POOLS_H
#define TESTS_WATER_POOLS_H

#include "core/saves.h"
#include "ground/water/water.h"
#include "water/tank.h"

#define SET(world, name, value) assert_ok(wlk_world_set(world, name, value))

// Level, and so deep.
static inline tank pool_of(uint32_t width, uint32_t height, double cell_m, float depth_m) {
    tank pool = tank_of(width, height, cell_m);
    for (uint32_t cell = 0; cell < pool.cells; cell++) {
        pool.depths_m[cell] = depth_m;
    }
    if (depth_m > 0) {
        tank_fill(&pool, NULL);
    } else {
        tank_lay_bed(&pool);
    }
    return pool;
}

static inline wlk_water_source source_at(double x, double z, float radius_m, float rate_m3_s) {
    return (wlk_water_source){sizeof(wlk_water_source), WLK_WATER_SOURCE, x, z, radius_m, rate_m3_s};
}

static inline wlk_water_source_id add_source(wlk_world *world, wlk_water_source source) {
    wlk_water_source_id id = 0;
    assert_ok(wlk_water_source_add(world, &source, &id));
    return id;
}

static inline bool has_grid(const wlk_world *world) {
    return wlk_water_basin(world)->grid != NULL;
}

static inline void assert_balanced(const wlk_world *world) {
    const wlk_water_budget budget = budget_of(world);
    assert_near(budget.in_m3 - budget.out_m3, budget.stored_m3, 1e-5 * budget.in_m3);
}

// What leaves the land in the next so many seconds, in each of them.
static inline double outflow_m3_s(wlk_world *world, double seconds) {
    const double before_m3 = budget_of(world).out_m3;
    assert_ok(wlk_world_advance(world, seconds));
    return (budget_of(world).out_m3 - before_m3) / seconds;
}

// Generated, in a tank's weather, with open edges. It has no heights of its own.
static inline tank land_of(const char *kind, uint32_t side, double extent_m) {
    tank land = tank_of(side, side, extent_m / side);
    SET(land.world, "water.boundary", "open");
    assert_ok(wlk_world_set_number(land.world, "terrain.resolution", side));
    assert_ok(wlk_world_set_number(land.world, "terrain.extent_m", extent_m));
    SET(land.world, "terrain.kind", kind);
    return land;
}

#endif
