// Fields whose tops are known, and worlds to put them in.
#ifndef TESTS_VOXELS_SHAPES_H
#define TESTS_VOXELS_SHAPES_H

#include "core/game.h"

enum {
    SIDE = 32, // of every volume here
    PITS = 8,
};

#define GROUND_M 500.0 // the floor of the ground's volume

// A plain 6 voxels high, with a ridge along x that a tunnel crosses, 6 voxels wide and high, at x = 16.
typedef struct hill {
    float pits[PITS][4];        // balls that are dug out: x, y, z and radius
    int calls, low[2], high[2]; // counted only if `is_watched`, on one thread
    bool is_watched;
} hill;

static inline float ridge_top(float z) {
    return 6 + 12 * fmaxf(1 - (z - 16) * (z - 16) / 100, 0);
}

static inline float length_of(float x, float y, float z) {
    return sqrtf(x * x + y * y + z * z);
}

static inline float box_distance(float x, float y, float z) {
    return length_of(fmaxf(x, 0), fmaxf(y, 0), fmaxf(z, 0)) + fminf(fmaxf(x, fmaxf(y, z)), 0);
}

static inline float hill_distance(void *user, float x, float y, float z) {
    hill *own = user;
    float distance = fmaxf(y - ridge_top(z), -box_distance(fabsf(x - 16) - 3, fabsf(y - 9) - 3, -9));
    for (int i = 0; own && i < PITS; i++) {
        const float *pit = own->pits[i];
        distance = pit[3] > 0 ? fmaxf(distance, pit[3] - length_of(x - pit[0], y - pit[1], z - pit[2])) : distance;
    }
    for (int i = 0; own && own->is_watched && i < 2; i++) {
        own->calls += i;
        own->low[i] = (int)fminf((float)own->low[i], i ? z : x);
        own->high[i] = (int)fmaxf((float)own->high[i], i ? z : x);
    }
    return distance;
}

static inline bool hill_is_solid(void *user, int32_t x, int32_t y, int32_t z) {
    assert_true(x >= 0 && y >= 0 && z >= 0 && x < SIDE && y < SIDE && z < SIDE);
    return hill_distance(user, (float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f) <= 0;
}

// A wall 6 voxels thick along x from 2 to 30 and 20 high, with a gate 14 high from x = 10 to 22.
static inline float gate_distance(void *user, float x, float y, float z) {
    (void)user;
    return fmaxf(box_distance(fabsf(x - 16) - 14, y - 20, fabsf(z - 16) - 3), -fmaxf(fabsf(x - 16) - 6, y - 14));
}

static inline wlk_voxels volume_of(wlk_voxel_field field, wlk_voxel_place place) {
    return (wlk_voxels){sizeof(wlk_voxels), {SIDE, SIDE, SIDE}, 8, 0, place, field};
}

static inline wlk_voxels ground_of(wlk_voxel_field field, float voxel_m) {
    const double corner_m = -0.5 * SIDE * (double)voxel_m;
    wlk_voxels ground = volume_of(field, (wlk_voxel_place){{corner_m, GROUND_M, corner_m}, 0, voxel_m});
    ground.is_ground = 1;
    return ground;
}

static inline wlk_voxels_id add_volume(wlk_world *world, wlk_voxels volume) {
    wlk_voxels_id id = 0;
    assert_ok(wlk_voxels_add(world, &volume, &id));
    return id;
}

static inline wlk_voxel_column column_of(const wlk_world *world, wlk_voxels_id id, int32_t x, int32_t z) {
    wlk_voxel_column column = {.size = sizeof column};
    assert_ok(wlk_voxels_column(world, id, x, z, &column));
    return column;
}

static inline wlk_voxel_sample sample_at(const wlk_world *world, wlk_voxels_id id, int32_t x, int32_t y, int32_t z) {
    wlk_voxel_sample found = {0};
    assert_ok(wlk_voxels_sample(world, id, &(wlk_voxel_box){{x, y, z}, {x, y, z}}, &found, 1));
    return found;
}

static inline float exposure_at(const wlk_world *world, wlk_point point) {
    wlk_shelter shelter = {.size = sizeof shelter};
    assert_ok(wlk_shelter_at(world, point, &shelter));
    return shelter.exposure;
}

// Calm, and on one thread.
static inline wlk_world *still_world(const char *preset_name, const char *temperature_c) {
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1}, &world));
    assert_ok(wlk_world_set(world, "storms.enabled", "false"));
    assert_ok(wlk_world_set(world, "clock.start", "2026-01-10T00:00Z"));
    assert_ok(wlk_world_set(world, "weather.preset", preset_name));
    assert_ok(wlk_world_set(world, "weather.temperature_c", temperature_c));
    assert_ok(wlk_world_set(world, "weather.wind_speed_ms", "0"));
    return world;
}

static inline void lay_snow(wlk_world *world, double depth_m) {
    assert_ok(wlk_world_set_number(world, "snow.initial_depth_m", depth_m));
}

static inline void dig(wlk_world *world, wlk_voxels_id id, hill *land, int pit, const float ball[4]) {
    wlk_voxel_box box;
    for (int i = 0; i < 3; i++) {
        box.first[i] = (int32_t)floorf(ball[i] - ball[3]);
        box.end[i] = (int32_t)ceilf(ball[i] + ball[3]);
    }
    memcpy(land->pits[pit], ball, sizeof land->pits[pit]);
    assert_ok(wlk_voxels_edited(world, id, &box));
}

#endif
