// What the tests of the land's shape share.
#ifndef TESTS_SHAPE_LAND_H
#define TESTS_SHAPE_LAND_H

#include "core/saves.h"
#include "ground/terrain.h"

static inline wlk_heightfield field_of(const wlk_world *world) {
    wlk_heightfield field = {.size = sizeof field};
    assert_ok(wlk_world_terrain(world, &field));
    return field;
}

static inline height_grid grid_of(const wlk_world *world) {
    height_grid grid;
    (void)wlk_terrain_grid(world, &grid);
    return grid;
}

static inline const float *loose_of(const wlk_world *world) {
    const float *loose_m = NULL;
    assert_ok(wlk_world_terrain_loose(world, &loose_m));
    return loose_m;
}

// `settings` are names and values in turn, up to a null.
static inline void set_all(wlk_world *world, const char *const *settings) {
    for (; *settings; settings += 2) {
        assert_ok(wlk_world_set(world, settings[0], settings[1]));
    }
}

static inline wlk_world *generated(const char *kind, int cells, const char *const *settings) {
    wlk_world *world = default_world();
    set_all(world, settings);
    assert_ok(wlk_world_set_number(world, "terrain.resolution", cells));
    assert_ok(wlk_world_set(world, "terrain.kind", kind));
    return world;
}

#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define USUAL ((const char *const[]){NULL})

static inline void assert_same_land(const wlk_world *one, const wlk_world *other) {
    const height_grid a = grid_of(one);
    const height_grid b = grid_of(other);
    assert_int_equal(grid_cells(&a), grid_cells(&b));
    assert_memory_equal(a.heights_m, b.heights_m, grid_cells(&a) * sizeof(float));
    assert_memory_equal(loose_of(one), loose_of(other), grid_cells(&a) * sizeof(float));
    assert_near(a.lowest_m, b.lowest_m, 0);
    assert_near(a.highest_m, b.highest_m, 0);
}

#endif
