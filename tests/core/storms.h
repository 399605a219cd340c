// What the tests of the storms share.
#ifndef TESTS_CORE_STORMS_H
#define TESTS_CORE_STORMS_H

#include "core/saves.h"

#define PACE 6.0

static inline void shape_storms(wlk_world *world, const char *weather, int resolution) {
    assert_ok(wlk_world_set_number(world, "storms.resolution", resolution));
    assert_ok(wlk_world_set(world, "weather.preset", weather));
}

static inline wlk_world *stormy_world(const char *weather, int resolution) {
    wlk_world *world = default_world();
    shape_storms(world, weather, resolution);
    return world;
}

static inline wlk_world *settled_world(const char *weather, int resolution) {
    wlk_world *world = stormy_world(weather, resolution);
    assert_ok(wlk_world_settle_shared(world));
    return world;
}

static inline wlk_storm_cell cell_of(const wlk_world *world, uint32_t index) {
    wlk_storm_cell cell = {.size = sizeof cell};
    assert_ok(wlk_storm_cell_get(world, index, &cell));
    return cell;
}

static inline wlk_storm_cell wettest_cell(const wlk_world *world) {
    wlk_storm_cell wettest = cell_of(world, 0);
    for (uint32_t i = 1; i < wlk_storm_cell_count(world); i++) {
        wettest = cell_of(world, i).precipitation_mm_h > wettest.precipitation_mm_h ? cell_of(world, i) : wettest;
    }
    return wettest;
}

static inline wlk_air air_of(const wlk_world *world, double x, double y, double z) {
    wlk_air air = {.size = sizeof air};
    assert_ok(wlk_air_at(world, (wlk_point){x, y, z}, &air));
    return air;
}

static inline float map_at(const wlk_world *world, wlk_storm_field field, double x, double z) {
    float value = NAN;
    assert_ok(wlk_storm_map(world, field, &(wlk_map_area){sizeof(wlk_map_area), 1, 1, 0, {x, z}, {1, 1}}, &value));
    return value;
}

// It runs from north to south, and heads east.
static inline wlk_front_id add_front(wlk_world *world, wlk_front_kind kind, double x_m, double speed_ms) {
    wlk_front_id id = 0;
    assert_ok(wlk_front_add(world, &(wlk_front){sizeof(wlk_front), kind, {x_m, 0}, 90, speed_ms, 1, 5000}, &id));
    return id;
}

#endif
