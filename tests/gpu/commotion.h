// Seeded worlds in which everything happens. A setting or a thing that the world refuses is simply left out.
#ifndef TESTS_GPU_COMMOTION_H
#define TESTS_GPU_COMMOTION_H

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <welkin/render.h>
#include <welkin/welkin.h>

#include "base/random.h"

enum {
    COMMOTION_LAMPS = 80 // more than are drawn
};

typedef struct luck {
    wlk_random random;
    uint64_t drawn;
} luck;

static inline double between(luck *l, double low, double high) {
    return low + (high - low) * (double)wlk_random_unit(l->random, l->drawn++);
}

static inline uint32_t below(luck *l, size_t count) {
    return (uint32_t)between(l, 0, (double)count);
}

static inline bool one_in(luck *l, uint32_t count) {
    return below(l, count) == 0;
}

// Evenly over the powers of ten.
static inline double decades(luck *l, double low, double high) {
    return low * pow(high / low, between(l, 0, 1));
}

#define ANY(l, type, ...) ((type[]){__VA_ARGS__})[below(l, sizeof((type[]){__VA_ARGS__}) / sizeof(type))]
#define SET_ANY(world, l, name, ...) (void)wlk_world_set(world, name, ANY(l, const char *, __VA_ARGS__))

static inline wlk_point on_ground(const wlk_world *world, double x, double above_m, double z) {
    double height_m = 0;
    (void)wlk_ground_height_at(world, x, z, &height_m);
    return (wlk_point){x, height_m + above_m, z};
}

static inline const char *any_preset(const wlk_world *world, luck *l) {
    uint32_t count = 0;
    while (wlk_preset_name(world, count)) {
        count++;
    }
    return wlk_preset_name(world, below(l, count));
}

// Any setting that the picture shows and that sizes no grid, and as often at an end of its range as within it.
static inline void set_any_look(wlk_world *world, luck *l) {
    static const char *const FAMILIES[] = {"weather.",  "sky.",    "precipitation.", "ground.",   "plants.",
                                           "camera.",   "fog.",    "clouds.",        "rocks.",    "lightning.",
                                           "water.red", "water.s", "terrain.detail", "terrain.ar"};
    const char *family = FAMILIES[below(l, sizeof FAMILIES / sizeof FAMILIES[0])];
    wlk_setting_info info = {.size = sizeof info};
    do {
        (void)wlk_setting_info_get(below(l, wlk_setting_count()), &info);
    } while (strncmp(info.name, family, strlen(family)) != 0 || info.type == WLK_SETTING_TEXT);
    const double within = between(l, info.min, info.max);
    const double value = ANY(l, double, info.min, info.max, within, within);
    (void)wlk_world_set_number(world, info.name, info.type == WLK_SETTING_NUMBER ? value : round(value));
}

static inline void choose_place_and_time(wlk_world *world, luck *l) {
    const double anywhere = between(l, -90, 90);
    (void)wlk_world_set_number(world, "place.latitude_deg", ANY(l, double, 90, -90, 0, 68, 45, anywhere, anywhere));
    (void)wlk_world_set_number(world, "place.longitude_deg", round(between(l, -180, 180)));
    const unsigned month = 1 + below(l, 12);
    const unsigned day = 1 + below(l, 28);
    const unsigned minute = below(l, 1440);
    char start[32];
    (void)snprintf(start, sizeof start, "2026-%02u-%02uT%02u:%02u", month, day, minute / 60, minute % 60);
    (void)wlk_world_set(world, "clock.start", start);
    SET_ANY(world, l, "clock.scale", "1", "1", "0", "600");
}

static inline void choose_land(wlk_world *world, luck *l) {
    SET_ANY(world, l, "terrain.extent_m", "50", "400", "400", "4000", "4000", "60000");
    if (one_in(l, 5)) {
        SET_ANY(world, l, "terrain.relief_m", "0.1", "30", "20000");
    }
    SET_ANY(world, l, "snow.initial_depth_m", "0", "0", "0", "0.05", "0.6", "100");
    SET_ANY(world, l, "trails.mud", "0.2", "1");
    SET_ANY(world, l, "erosion.enabled", "true", "false");
    SET_ANY(world, l, "terrain.kind", "none", "flat", "plains", "hills", "hills", "mountains", "mountains", "dunes");
    SET_ANY(world, l, "water.start", "dry", "lakes", "rivers");
    if (one_in(l, 3)) {
        (void)wlk_world_set_number(world, "water.level_m", round(on_ground(world, 0, between(l, -1, 6), 0).y));
    }
}

// Near the origin, where most cameras are.
static inline void add_things(wlk_world *world, luck *l) {
    const double bend_m = between(l, -9, 9);
    const double points_m[] = {-20, 15, bend_m, 0, 20, -18};
    const wlk_path path = {sizeof path, (wlk_path_kind)(1 + below(l, 4)), 1.5f, 0.05f, points_m, .point_count = 3};
    (void)wlk_path_add(world, &path, NULL);
    const wlk_blocker roof = {sizeof roof,
                              WLK_BLOCKER_BOX,
                              {on_ground(world, between(l, -6, 6), 3, -4), {0}},
                              .half_extents_m = {3, 0.2f, 3}};
    (void)wlk_blocker_add(world, &roof, NULL);
    if (one_in(l, 2)) {
        const wlk_water_source spring = {sizeof spring, WLK_WATER_SOURCE, 3, -8, 5, (float)decades(l, 0.1, 3000)};
        (void)wlk_water_source_add(world, &spring, NULL);
    }
    if (one_in(l, 4)) {
        wlk_zone zone = {sizeof zone, WLK_ZONE_ELLIPSE, .half_extents_m = {300, 90}, .edge_m = between(l, 0, 200)};
        (void)snprintf(zone.preset, sizeof zone.preset, "%s", any_preset(world, l));
        (void)wlk_zone_add(world, &zone, NULL);
    }
    if (one_in(l, 4)) {
        const wlk_cloud_blob blob = {{0, 150, 0}, {300, 200, 250}};
        const wlk_cloud cloud = {sizeof cloud,    one_in(l, 4) ? WLK_CLOUD_BLOBS : WLK_CLOUD_CUMULONIMBUS,
                                 {0, 900, -500},  .blobs = &blob,
                                 .blob_count = 1, .radius_m = 2500,
                                 .height_m = 9000};
        (void)wlk_cloud_add(world, &cloud, NULL);
    }
    if (one_in(l, 4)) {
        const wlk_front front = {sizeof front, (wlk_front_kind)(1 + below(l, 2)), {0, 0}, 80, 15, 1, 4000};
        (void)wlk_front_add(world, &front, NULL);
    }
}

// What a game does in a frame: a footstep, a splash, and now and then a bolt.
static inline void stir(wlk_world *world, luck *l, wlk_contact_id contact) {
    const double x = between(l, -3, 3);
    const double z = between(l, -6, 1);
    const wlk_imprint boot = {sizeof boot, (wlk_sole)(1 + below(l, 4)), {0.06f, 0.14f}, {{x, (double)NAN, z}, 20, 800}};
    (void)wlk_imprint_stamp(world, &boot);
    wlk_water water = {.size = sizeof water};
    (void)wlk_water_at(world, x, z, &water);
    (void)wlk_contact_move(world, contact, &(wlk_pose){{x / 8, water.surface_m, z / 8 - 2}, {0}});
    if (one_in(l, 25)) {
        const double reach_m = ANY(l, double, 0, 30, 3000);
        const wlk_strike bolt = {sizeof bolt, (wlk_strike_kind)(1 + below(l, 2)), {x * reach_m, z * reach_m}, 1};
        (void)wlk_world_strike(world, &bolt);
    }
}

static inline wlk_lamp any_lamp(luck *l, wlk_point eye) {
    const float candela = (float)decades(l, 1e-3, 1e7);
    const double reach_m = ANY(l, double, 0, 0.01, 10, 10, 10, 3000);
    wlk_lamp lamp = {sizeof lamp, {candela, candela / 2, 0}, eye, {0, -1, 0}, .half_side = {0.5f, 0, 0}};
    lamp.position.x += reach_m * between(l, -1, 1);
    lamp.position.z += reach_m * between(l, -1, 1);
    lamp.direction[2] = ANY(l, float, 0, -1, 5);
    lamp.outer_cone_deg = ANY(l, float, 1, 30, 90);
    lamp.inner_cone_deg = lamp.outer_cone_deg * ANY(l, float, 0, 0.5f, 1);
    lamp.radius = ANY(l, float, 0, 0.05f, 3);
    lamp.kind = (wlk_lamp_kind)(1 + below(l, 4));
    lamp.falloff = ANY(l, float, 0, 0, 0.5f, 4);
    lamp.range = ANY(l, float, 0, 0, 0.1f, 50);
    lamp.other_half_side = 0.3f;
    return lamp;
}

// Every system is on, with small grids.
static inline wlk_status create_small_world(const wlk_allocator *allocator, const char *cells, uint32_t threads,
                                            wlk_world **world) {
    const char *const pairs[][2] = {
        {"terrain.resolution", cells}, {"snow.resolution", cells}, {"water.resolution", cells},
        {"storms.resolution", "32"},   {"wind.cells", "16"},       {"wind.layers", "4"},
        {"waves.cells", "128"},        {"trails.memory_mb", "1"},  {"wind.field", "true"},
        {"sand.enabled", "true"},      {"waves.enabled", "true"},  {"water.enabled", "true"},
    };
    const wlk_world_desc desc = {sizeof desc, threads, .allocator = *allocator};
    wlk_status status = wlk_world_create(&desc, world);
    for (size_t i = 0; i < sizeof pairs / sizeof pairs[0] && status == WLK_OK; i++) {
        status = wlk_world_set(*world, pairs[i][0], pairs[i][1]);
    }
    return status;
}

#endif
