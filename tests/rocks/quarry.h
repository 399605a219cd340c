// Made-up land, and the rocks on it.
#ifndef TESTS_ROCKS_QUARRY_H
#define TESTS_ROCKS_QUARRY_H

#include "check.h"

#include <welkin/welkin.h>

enum {
    MOST_LISTED = 1 << 15,
    LAND_CELLS = 128,
};

static const double PI = 3.14159265358979323846;

static wlk_rock listed[MOST_LISTED];

// The height depends on x alone.
static inline void lay_land(wlk_world *world, double cell_m, double (*height_m)(double x)) {
    static float heights[LAND_CELLS * LAND_CELLS];
    for (int cell = 0; cell < LAND_CELLS * LAND_CELLS; cell++) {
        heights[cell] = (float)height_m((cell % LAND_CELLS + 0.5 - 0.5 * LAND_CELLS) * cell_m);
    }
    const wlk_heightfield land = {sizeof land, LAND_CELLS, LAND_CELLS, 0, cell_m, cell_m, 0, 0, heights};
    assert_ok(wlk_world_set_terrain(world, &land));
}

static inline uint32_t list(const wlk_world *world, double smallest_m, double west, double north, double east,
                            double south) {
    const wlk_rock_search search = {sizeof search, (float)smallest_m, west, north, east, south};
    uint32_t count = 0;
    listed[0].size = sizeof listed[0];
    assert_ok(wlk_rocks_list(world, &search, listed, MOST_LISTED, &count));
    assert_true(count <= MOST_LISTED);
    return count;
}

static inline double diameter_m(const wlk_rock *rock) {
    return 2 * sqrt((double)rock->half_extents_m[0] * (double)rock->half_extents_m[2]);
}

static inline double ground_m(const wlk_world *world, double x, double z) {
    double height_m = 0;
    assert_ok(wlk_ground_height_at(world, x, z, &height_m));
    return height_m;
}

// A point of a rock's box, in the world.
static inline wlk_point point_of(const wlk_rock *rock, const float at[3]) {
    double q[4];
    double v[3];
    double turned[3];
    for (int i = 0; i < 4; i++) {
        q[i] = (double)rock->pose.rotation[i];
        v[i % 3] = (double)(at[i % 3] * rock->half_extents_m[i % 3]);
    }
    const double along = q[0] * v[0] + q[1] * v[1] + q[2] * v[2];
    for (int i = 0; i < 3; i++) {
        const double cross = q[(i + 1) % 3] * v[(i + 2) % 3] - q[(i + 2) % 3] * v[(i + 1) % 3];
        turned[i] = (2 * q[3] * q[3] - 1) * v[i] + 2 * along * q[i] + 2 * q[3] * cross;
    }
    const wlk_point middle = rock->pose.position;
    return (wlk_point){middle.x + turned[0], middle.y + turned[1], middle.z + turned[2]};
}

#endif
