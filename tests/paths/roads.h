// What the paths' tests share.
#ifndef TESTS_PATHS_ROADS_H
#define TESTS_PATHS_ROADS_H

#include "core/fixture.h"

#include <welkin/paths.h>

static inline wlk_path path_through(const double *points_m, uint32_t count, wlk_path_kind kind, float half_width_m) {
    return (wlk_path){sizeof(wlk_path), kind, half_width_m, 0.05f, points_m, .point_count = count};
}

static inline wlk_path_id add_path(wlk_world *world, wlk_path path) {
    wlk_path_id id = 0;
    assert_ok(wlk_path_add(world, &path, &id));
    return id;
}

static inline wlk_nearest_path nearest_to(const wlk_world *world, double x, double z) {
    wlk_nearest_path nearest = {.size = sizeof nearest};
    assert_ok(wlk_nearest_path_at(world, x, z, &nearest));
    return nearest;
}

static inline wlk_path_surface path_at(const wlk_world *world, double x, double z) {
    wlk_path_surface surface = {.size = sizeof surface};
    assert_ok(wlk_path_surface_at(world, x, z, &surface));
    return surface;
}

#endif
