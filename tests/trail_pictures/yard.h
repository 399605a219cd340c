// Level ground with no terrain, on which the tests lay snow or mud and leave prints, and a device to look at it.
#ifndef TESTS_TRAIL_PICTURES_YARD_H
#define TESTS_TRAIL_PICTURES_YARD_H

#include "core/fixture.h"
#include "host/host.h"

#include <welkin/save.h>
#include <welkin/trails.h>

static struct {
    wlk_world *world;
    wlk_bytes bare; // a save of the dry ground
    host *host;
    wlk_view *view;
} yard;

static inline void set(const char *name, const char *value) {
    assert_ok(wlk_world_set(yard.world, name, value));
}

static inline void release_save(wlk_bytes save) {
    const wlk_allocator allocator = wlk_world_allocator(yard.world);
    wlk_release(&allocator, save.data);
}

static inline int open_yard(__attribute__((unused)) void **state) {
    static const char *const STILL[][2] = {{"weather.preset", "clear"},    {"weather.cloud_cover", "0"},
                                           {"weather.wind_speed_ms", "0"}, {"storms.enabled", "false"},
                                           {"wind.field", "false"},        {"place.elevation_m", "0"},
                                           {"terrain.farmland", "0"},      {"terrain.aridity", "0.2"},
                                           {"plants.shrubs", "0"},         {"plants.forest", "0"}};
    yard.world = default_world();
    for (size_t i = 0; i < COUNT_OF(STILL); i++) {
        set(STILL[i][0], STILL[i][1]);
    }
    assert_ok(wlk_world_save(yard.world, &yard.bare));
    assert_ok(host_create(yard.world, getenv("RIG_API"), &yard.host));
    assert_ok(wlk_view_create(host_renderer(yard.host), &yard.view));
    return 0;
}

static inline int close_yard(__attribute__((unused)) void **state) {
    wlk_view_destroy(yard.view);
    host_destroy(yard.host);
    release_save(yard.bare);
    wlk_world_destroy(yard.world);
    return 0;
}

static inline void lay_turf(void) {
    assert_ok(wlk_world_load(yard.world, yard.bare.data, yard.bare.count));
}

// Of powder.
static inline void lay_snow(const char *depth_m) {
    lay_turf();
    set("weather.temperature_c", "-10");
    set("snow.initial_density_kg_m3", "100");
    set("snow.initial_depth_m", depth_m);
}

static inline void lay_mud(const char *mud) {
    lay_turf();
    set("trails.mud", mud);
    set("weather.precipitation_mm_h", "15");
    assert_ok(wlk_world_skip(yard.world, 4 * 3600));
    set("weather.precipitation_mm_h", "0");
}

static inline void stamp(wlk_sole sole, double x, double z, float half_across_m, float half_along_m,
                         float heading_deg) {
    const float PRESSURE_PA = 40e3f;
    const float load_n = PRESSURE_PA * 3.14159f * half_across_m * half_along_m;
    const wlk_imprint imprint = {
        sizeof imprint, sole, {half_across_m, half_along_m}, {{x, (double)NAN, z}, heading_deg, load_n}};
    assert_ok(wlk_imprint_stamp(yard.world, &imprint));
}

// A metre square.
static inline void stamp_crate(double x, double z) {
    stamp(WLK_SOLE_FLAT, x, z, 0.5f, 0.5f, 0);
}

static inline wlk_trail trail_at(double x, double z) {
    wlk_trail trail = {.size = sizeof trail};
    assert_ok(wlk_trail_at(yard.world, x, z, &trail));
    return trail;
}

#endif
