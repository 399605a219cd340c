// A world that is only water on a given bed: no weather, no losses, no erosion, and walls all round.
#ifndef TESTS_WATER_TANK_H
#define TESTS_WATER_TANK_H

#include "check.h"

#include <stdlib.h>
#include <welkin/welkin.h>

typedef struct tank {
    wlk_world *world;
    uint32_t width, height, cells;
    double cell_m;
    float *bed_m, *depths_m; // for the test to fill
} tank;

static inline tank tank_of(uint32_t width, uint32_t height, double cell_m) {
    static const char *const STILL[][2] = {
        {"weather.preset", "clear"},      {"storms.enabled", "false"},    {"water.boundary", "closed"},
        {"water.infiltration_mm_h", "0"}, {"water.evaporation", "false"}, {"erosion.enabled", "false"},
    };
    tank made = {.width = width, .height = height, .cells = width * height, .cell_m = cell_m};
    wlk_settings *settings = NULL;
    assert_ok(wlk_settings_create(NULL, &settings));
    for (size_t i = 0; i < COUNT_OF(STILL); i++) {
        assert_ok(wlk_settings_set(settings, STILL[i][0], STILL[i][1]));
    }
    assert_ok(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), 1, .settings = settings}, &made.world));
    wlk_settings_destroy(settings);
    made.bed_m = wlk_allocate(NULL, made.cells, sizeof(float));
    made.depths_m = wlk_allocate(NULL, made.cells, sizeof(float));
    return made;
}

static inline void tank_free(tank *self) {
    wlk_world_destroy(self->world);
    wlk_release(NULL, self->bed_m);
    wlk_release(NULL, self->depths_m);
}

static inline void tank_lay_bed(const tank *self) {
    assert_ok(
        wlk_world_set_terrain(self->world, &(wlk_heightfield){sizeof(wlk_heightfield), self->width, self->height, 0,
                                                              self->cell_m, self->cell_m, NAN, NAN, self->bed_m}));
}

// Lays the bed, and the water on it.
static inline void tank_fill(const tank *self, const float *velocities_ms) {
    tank_lay_bed(self);
    assert_ok(wlk_world_set_water(self->world, &(wlk_water_depths){sizeof(wlk_water_depths), self->width, self->height,
                                                                   0, self->depths_m, velocities_ms}));
}

// Leaves the new depths in the tank, and returns their volume. None may be negative, or not a number.
static inline double tank_run(tank *self, double seconds) {
    assert_ok(wlk_world_advance(self->world, seconds));
    assert_ok(wlk_water_copy(self->world, WLK_WATER_DEPTH, self->depths_m, self->cells));
    double sum_m = 0;
    for (uint32_t cell = 0; cell < self->cells; cell++) {
        assert_between(self->depths_m[cell], 0, 1e5);
        sum_m += (double)self->depths_m[cell];
    }
    return sum_m * self->cell_m * self->cell_m;
}

static inline wlk_water_budget budget_of(const wlk_world *world) {
    wlk_water_budget budget = {.size = sizeof budget};
    assert_ok(wlk_world_water_budget(world, &budget));
    return budget;
}

static inline wlk_water water_at(const wlk_world *world, double x, double z) {
    wlk_water water = {.size = sizeof water};
    assert_ok(wlk_water_at(world, x, z, &water));
    return water;
}

// Warm, so that none of it is snow.
static inline void tank_rain(const tank *self, double mm_h) {
    assert_ok(wlk_world_set(self->world, "weather.temperature_c", "30"));
    assert_ok(wlk_world_set_number(self->world, "weather.precipitation_mm_h", mm_h));
}

#endif
