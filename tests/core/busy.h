// A small world in which every system has something to do and to save, and all that can be asked of one.
#ifndef TESTS_CORE_BUSY_H
#define TESTS_CORE_BUSY_H

#include "core/game.h"

static inline void set_all(wlk_world *world, const char *const *pairs) {
    for (; *pairs; pairs += 2) {
        assert_ok(wlk_world_set(world, pairs[0], pairs[1]));
    }
}

// From names and values in turn.
#define SET_ALL(world, ...) set_all(world, (const char *const[]){__VA_ARGS__, NULL})

static inline void give_own_weather(wlk_world *world) {
    static const float TEMPERATURES_C[] = {3, 9};
    const wlk_time times[] = {utc("2026-01-01T00:00"), utc("2026-01-02T00:00")};
    wlk_weather gale = preset("cloudy");
    wlk_climate home = {.size = sizeof home};
    gale.wind_speed_ms = 21;
    assert_ok(wlk_preset_define(world, "gale", &gale));
    assert_ok(wlk_climate_get(NULL, "alpine", &home));
    assert_ok(wlk_climate_define(world, "home", &home));
    assert_ok(wlk_biome_define(world, "cape", &(wlk_biome){sizeof(wlk_biome), 1, .choices = {{"gale", 1}}}));
    assert_ok(
        wlk_world_set_record(world, &(wlk_record){sizeof(wlk_record), 0, 2, .station = {47, 11, 600, 1}, .times = times,
                                                  .columns = {[WLK_RECORD_TEMPERATURE_C] = TEMPERATURES_C}}));
    SET_ALL(world, "weather.climate", "home", "weather.source", "climate");
    assert_ok(
        wlk_timeline_add(world, &(wlk_cue){sizeof(wlk_cue), WLK_CUE_KEYFRAME, "03:00", "fog.patchiness", "0", 0}));
    assert_ok(
        wlk_timeline_add(world, &(wlk_cue){sizeof(wlk_cue), WLK_CUE_KEYFRAME, "15:00", "fog.patchiness", "1", 0}));
    assert_ok(
        wlk_timeline_add_strike(world, "12:30", &(wlk_strike){sizeof(wlk_strike), WLK_STRIKE_CLOUD, {0, 900}, 1}));
}

static inline void give_own_sky(wlk_world *world, double ground_m) {
    static const wlk_cloud_blob BLOB = {{0, 200, 0}, {500, 400, 450}};
    static const float PAINT[] = {1, 1, 0.2f, 1};
    const wlk_cloud cloud = {sizeof cloud, WLK_CLOUD_BLOBS, {0, ground_m + 900, 0}, .blobs = &BLOB, .blob_count = 1};
    const wlk_zone zone = {sizeof zone, WLK_ZONE_ELLIPSE, "fog", {200, 0}, {60, 40}, 25, 40, 8};
    assert_ok(wlk_cloud_add(world, &cloud, NULL));
    assert_ok(wlk_zone_add(world, &zone, NULL));
    assert_ok(wlk_world_paint_clouds(world, &(wlk_map_area){sizeof(wlk_map_area), 2, 2, 0, {0, 0}, {4e4, 4e4}}, PAINT));
}

static inline float mound(void *user, float x, float y, float z) {
    (void)user;
    return y - 5 + 0.04f * ((x - 4) * (x - 4) + (z - 4) * (z - 4));
}

static inline void give_own_things(wlk_world *world, double ground_m) {
    static const float TENT_M[] = {-3, 0, -2, 3, 0, -2, 0, 2.5f, 0, -3, 0, 2, 3, 0, 2};
    static const uint32_t SIDES[] = {0, 1, 2, 1, 4, 2, 4, 3, 2, 3, 0, 2};
    static const double ROAD_M[] = {-90, 20, 0, 15, 80, 40};
    wlk_blocker blocker = {sizeof blocker,
                           WLK_BLOCKER_MESH,
                           {.position = {0, ground_m + 2, -9}},
                           TENT_M,
                           SIDES,
                           5,
                           4,
                           .half_extents_m = {3, 2, 2}};
    const wlk_voxels hill = {sizeof hill, {8, 9, 8}, .place = {{9, ground_m, 4}, 25, 0.5f}, .field.distance = mound};
    assert_ok(wlk_blocker_add(world, &blocker, NULL));
    blocker.shape = WLK_BLOCKER_BOX;
    blocker.pose.position.x = -12;
    assert_ok(wlk_blocker_add(world, &blocker, NULL));
    assert_ok(wlk_voxels_add(world, &hill, NULL));
    assert_ok(wlk_path_add(world, &(wlk_path){sizeof(wlk_path), WLK_PATH_GRAVEL, 2.5f, 0.1f, ROAD_M, 3, 0}, NULL));
    assert_ok(wlk_water_source_add(
        world, &(wlk_water_source){sizeof(wlk_water_source), WLK_WATER_SOURCE, 60, -70, 9, 4}, NULL));
}

// A wheel rolls for 3 m from the origin.
static inline void drive(wlk_world *world) {
    wlk_imprint wheel = {sizeof wheel, WLK_SOLE_TYRE, {0.1f, 0.15f}, {{0, (double)NAN, 0}, 90, 3000}};
    wlk_imprint_id id = 0;
    assert_ok(wlk_imprint_add(world, &wheel, &id));
    wheel.pose.position.x = 3;
    assert_ok(wlk_imprint_move(world, id, &wheel.pose));
    assert_ok(wlk_imprint_remove(world, id));
}

// Dunes of so many `cells` a side, after a sandstorm and then snow, with a thunderstorm coming on.
static inline void make_busy(wlk_world *world, const char *cells) {
    double ground_m = 0;
    SET_ALL(world, "seed", "12", "storms.resolution", cells, "terrain.resolution", cells, "terrain.extent_m", "600",
            "terrain.kind", "dunes", "wind.cells", "16", "wind.layers", "4", "waves.cells", "128");
    assert_ok(wlk_ground_height_at(world, 0, 0, &ground_m));
    give_own_weather(world);
    give_own_sky(world, ground_m);
    give_own_things(world, ground_m);
    assert_ok(wlk_world_force_preset(world, "dust_storm", 0));
    assert_ok(wlk_world_skip(world, 2 * HOUR_S));
    assert_ok(wlk_world_force_preset(world, "blizzard", 0));
    assert_ok(wlk_world_skip(world, 3 * HOUR_S));
    drive(world);
    assert_ok(wlk_world_force_preset(world, "thunderstorm", 0));
    assert_ok(
        wlk_front_add(world, &(wlk_front){sizeof(wlk_front), WLK_FRONT_COLD, {-9e3, 0}, 110, 14, 0.9, 5e3}, NULL));
    assert_ok(wlk_world_settle_shared(world));
    assert_ok(wlk_world_strike(world, &(wlk_strike){sizeof(wlk_strike), WLK_STRIKE_GROUND, {900, -400}, 2}));
    assert_ok(wlk_world_advance(world, 9.1));
}

// Wakes the wind field and the waves, which are local. Returns a float to move.
static inline wlk_contact_id give_focus(wlk_world *world) {
    const wlk_contact ball = {sizeof ball, {0.4f, 0.4f, 0.4f}, {.position = {1, 4000, 1}}};
    wlk_contact_id id = 0;
    wlk_point focus = {0};
    assert_ok(wlk_ground_height_at(world, 0, 0, &focus.y));
    assert_ok(wlk_world_set_focus(world, &focus));
    assert_ok(wlk_world_set_listener(world, &focus));
    SET_ALL(world, "waves.level_m", "4000");
    assert_ok(wlk_contact_add(world, &ball, &id));
    return id;
}

static inline void bob(wlk_world *world, wlk_contact_id ball, int frame) {
    assert_ok(wlk_contact_move(world, ball, &(wlk_pose){.position = {1, 4000 + 0.05 * (frame % 4), 1}}));
}

#endif
