// What the tests of trails share: calm worlds of each ground, soles, and surveys of the texels.
#ifndef TESTS_TRAILS_FIELD_H
#define TESTS_TRAILS_FIELD_H

#include "core/saves.h"
#include "ground/trails/trails.h"

typedef enum field_kind {
    POWDER, // 30 cm of it, at 100 kg/m3
    SAND,
    SOIL,
    MUD,
    SOAKED_SAND,
} field_kind;

static inline void level_sand(void *user, double x, double z, double *height_m, bool *is_sand) {
    (void)user, (void)x, (void)z;
    *height_m = 0;
    *is_sand = true;
}

static inline void lay_snow(wlk_world *world, double depth_m, double density_kg_m3) {
    assert_ok(wlk_world_set_number(world, "snow.initial_density_kg_m3", density_kg_m3));
    assert_ok(wlk_world_set_number(world, "snow.initial_depth_m", depth_m));
}

static inline void pin_weather(wlk_world *world, double temperature_c, double wind_ms, double fall_mm_h) {
    assert_ok(wlk_world_set_number(world, "weather.temperature_c", temperature_c));
    assert_ok(wlk_world_set_number(world, "weather.snow_fraction", temperature_c < 0));
    assert_ok(wlk_world_set_number(world, "weather.wind_speed_ms", wind_ms));
    assert_ok(wlk_world_set_number(world, "weather.precipitation_mm_h", fall_mm_h));
}

static inline wlk_world *prepare(wlk_world *world, field_kind kind) {
    assert_ok(wlk_world_set(world, "clock.start", "2026-01-10T18:00"));
    assert_ok(wlk_world_set(world, "storms.enabled", "false"));
    assert_ok(wlk_world_set(world, "weather.preset", "overcast"));
    if (kind == MUD || kind == SOAKED_SAND) {
        pin_weather(world, 10, 1, 90);
        assert_ok(wlk_world_skip(world, 1800));
    }
    pin_weather(world, kind == POWDER ? -10 : 10, 1, 0);
    lay_snow(world, kind == POWDER ? 0.3 : 0, 100);
    const wlk_host_ground sand = {sizeof sand, .at = level_sand};
    assert_ok(wlk_world_set_host_ground(world, kind == SAND || kind == SOAKED_SAND ? &sand : NULL));
    return world;
}

static inline wlk_world *field_of(field_kind kind) {
    return prepare(default_world(), kind);
}

// 760 N on 10 by 26 cm.
static inline wlk_imprint sole_at(wlk_sole sole, double x, double z) {
    return (wlk_imprint){sizeof(wlk_imprint), sole, {0.05f, 0.13f}, {{x, (double)NAN, z}, 0, 760}};
}

static inline void step_at(wlk_world *world, double x, double z) {
    const wlk_imprint sole = sole_at(WLK_SOLE_FLAT, x, z);
    assert_ok(wlk_imprint_stamp(world, &sole));
}

static inline wlk_imprint_id place(wlk_world *world, wlk_imprint sole) {
    wlk_imprint_id id = 0;
    assert_ok(wlk_imprint_add(world, &sole, &id));
    return id;
}

static inline void move_to(wlk_world *world, wlk_imprint_id id, double x, double z, float heading_deg) {
    assert_ok(wlk_imprint_move(world, id, &(wlk_imprint_pose){{x, (double)NAN, z}, heading_deg, 760}));
}

static inline wlk_trail trail_at(const wlk_world *world, double x, double z) {
    wlk_trail trail = {.size = sizeof trail};
    assert_ok(wlk_trail_at(world, x, z, &trail));
    return trail;
}

static inline double depth_at(const wlk_world *world, double x, double z) {
    return (double)trail_at(world, x, z).depth_m;
}

typedef struct survey {
    double hollow_m3, rim_m3;
    double deepest_m;
} survey;

static inline survey survey_of(const wlk_world *world) {
    const double texel_m = wlk_trail_map(world).texel_m;
    survey found = {0};
    for (const trail_tile *tile = wlk_trail_tile_after(world, NULL); tile; tile = wlk_trail_tile_after(world, tile)) {
        for (int i = 0; i < TRAIL_TILE_TEXELS; i++) {
            const double depth_m = (double)(tile->texels.snow[i] + tile->texels.ground[i]) / TRAIL_UNITS_PER_M;
            *(depth_m > 0 ? &found.hollow_m3 : &found.rim_m3) += fabs(depth_m) * texel_m * texel_m;
            found.deepest_m = depth_m > found.deepest_m ? depth_m : found.deepest_m;
        }
    }
    return found;
}

#endif
