// Tiny worlds that between them fill every chunk of a save, and calls that make every command. The includer defines
// REQUIRE(condition).
#ifndef TESTS_CORE_SPECIMENS_H
#define TESTS_CORE_SPECIMENS_H

#include <math.h>
#include <string.h>
#include <welkin/welkin.h>

#define DO(call) REQUIRE((call) == WLK_OK)
#define SET(world, ...) set_pairs(world, (const char *const[]){__VA_ARGS__, NULL})

enum {
    SKY,
    RIVER,
    DRIFTS,
    BLOCKS,
    CRAFTED,
    SPECIMENS
};

static inline void set_pairs(wlk_world *world, const char *const *pairs) {
    for (; *pairs; pairs += 2) {
        DO(wlk_world_set(world, pairs[0], pairs[1]));
    }
}

static inline float hump_distance(void *user, float x, float y, float z) {
    (void)user;
    return y - 6 + 0.2f * ((x - 2) * (x - 2) + (z - 1) * (z - 1));
}

static inline void define_things(wlk_world *world) {
    wlk_weather weather = {.size = sizeof weather};
    wlk_climate climate = {.size = sizeof climate};
    wlk_biome biome = {.size = sizeof biome};
    DO(wlk_preset_get(world, "hail", &weather));
    DO(wlk_preset_define(world, "gale", &weather));
    DO(wlk_climate_get(world, "alpine", &climate));
    climate.station = (wlk_station){47, 11, 600, 1};
    DO(wlk_climate_define(world, "home", &climate));
    DO(wlk_biome_get(world, "desert", &biome));
    DO(wlk_biome_define(world, "waste", &biome));
}

static inline void write_timeline(wlk_world *world) {
    static const wlk_cue CUES[] = {
        {sizeof(wlk_cue), WLK_CUE_KEYFRAME, "03:00", "weather.wind_speed_ms", "2", 0},
        {sizeof(wlk_cue), WLK_CUE_KEYFRAME, "16:00", "weather.wind_speed_ms", "19", 0},
        {sizeof(wlk_cue), WLK_CUE_FORCE, "2026-06-24T15:30", "fog", "", 900},
    };
    for (size_t i = 0; i < sizeof CUES / sizeof *CUES; i++) {
        DO(wlk_timeline_add(world, &CUES[i]));
    }
    DO(wlk_timeline_add_strike(world, "18:00", &(wlk_strike){sizeof(wlk_strike), WLK_STRIKE_CLOUD, {90, 40}, 1}));
}

// Of each kind of thing, one stays and one is removed.
static inline void furnish_sky(wlk_world *world) {
    wlk_zone zone = {sizeof zone, WLK_ZONE_ELLIPSE, "rain", {0, 0}, {300, 150}, 25, 400, 80};
    const wlk_front front = {sizeof front, WLK_FRONT_COLD, {-9000, 0}, 110, 1, 0.9, 5000};
    const wlk_cloud tower = {sizeof tower,     WLK_CLOUD_CUMULONIMBUS, {0, 900, 0}, 2, 1,
                             .radius_m = 1500, .height_m = 6000};
    for (int i = 0; i < 2; i++) {
        uint64_t ids[3];
        DO(wlk_zone_add(world, &zone, &ids[0]));
        DO(wlk_front_add(world, &front, &ids[1]));
        DO(wlk_cloud_add(world, &tower, &ids[2]));
        memcpy(zone.preset, i ? "rain" : "snow", sizeof "rain");
        DO(i ? wlk_zone_remove(world, ids[0]) : wlk_zone_change(world, ids[0], &zone));
        DO(i ? wlk_front_remove(world, ids[1]) : WLK_OK);
        DO(i ? wlk_cloud_remove(world, ids[2]) : wlk_cloud_move(world, ids[2], (wlk_point){90, 1000, 0}));
    }
}

static inline void furnish_ground(wlk_world *world) {
    static const double POINTS_M[] = {-9, -3, 0, 0.7, 7, 3};
    const wlk_path path = {sizeof path, WLK_PATH_EARTH, 1.5f, 0.1f, POINTS_M, 3, 0};
    const wlk_blocker box = {sizeof box, WLK_BLOCKER_BOX, .half_extents_m = {3, 0.1f, 2}};
    wlk_imprint foot = {sizeof foot, WLK_SOLE_TYRE, {0.1f, 0.15f}, {{0.7, (double)NAN, 0.7}, 70, 3000}};
    for (int i = 0; i < 2; i++) {
        uint64_t ids[3];
        DO(wlk_path_add(world, &path, &ids[0]));
        DO(wlk_blocker_add(world, &box, &ids[1]));
        DO(wlk_imprint_add(world, &foot, &ids[2]));
        foot.pose.position.x += 0.1;
        DO(i ? wlk_path_remove(world, ids[0]) : wlk_path_change(world, ids[0], &path));
        DO(i ? wlk_blocker_remove(world, ids[1])
             : wlk_blocker_move(world, ids[1], &(wlk_pose){{9, 915, 4}, {0, 0, 0, 1}}));
        DO(i ? wlk_imprint_remove(world, ids[2]) : wlk_imprint_move(world, ids[2], &foot.pose));
    }
    DO(wlk_imprint_stamp(world, &foot));
}

static inline void lay_valley(wlk_world *world) {
    float heights_m[6 * 5];
    for (int i = 0; i < 6 * 5; i++) {
        const int row = i / 6;
        heights_m[i] = 900 + 0.9f * (float)(i % 6) + 0.7f * fabsf((float)row - 2);
    }
    DO(wlk_world_set_terrain(world, &(wlk_heightfield){sizeof(wlk_heightfield), 6, 5, 0, 4, 5, 46, 8, heights_m}));
}

static inline void make_sky(wlk_world *world) {

    static const float VALUES[] = {0.2f, NAN, 0.9f};
    const wlk_time noon = 1782043200 * WLK_SECOND;
    const wlk_time times[] = {noon, noon + 90000 * WLK_SECOND, noon + 290000 * WLK_SECOND};
    wlk_record record = {sizeof record, 0, 3, .station = {20, 30, 400, 2}, .times = times};
    record.columns[WLK_RECORD_TEMPERATURE_C] = record.columns[WLK_RECORD_CLOUD_COVER] = VALUES;
    record.columns[WLK_RECORD_PRECIPITATION_MM_H] = VALUES;
    SET(world, "storms.pace", "100", "clock.sky_scale", "8", "snow.initial_depth_m", "9", "history.days", "2");
    DO(wlk_world_skip(world, 100000));
    DO(wlk_world_set_record(world, &record));

    write_timeline(world);
    DO(wlk_world_force_preset(world, "convective", 0));
    furnish_sky(world);
    DO(wlk_world_advance(world, 1.5));
    DO(wlk_world_force_preset(world, "thunderstorm", 90));
    DO(wlk_world_release_weather(world, 900));
    DO(wlk_world_strike(world, &(wlk_strike){sizeof(wlk_strike), WLK_STRIKE_GROUND, {900, -400}, 2}));
    DO(wlk_world_advance(world, 0.4));
}

// This one and the next end a few ticks short of a checkpoint, or of its recall, and in the middle of rounds.
static inline void make_river(wlk_world *world) {
    SET(world, "weather.preset", "heavy_rain", "erosion.pace", "900", "clock.scale", "20", "storms.enabled", "false");
    lay_valley(world);
    DO(wlk_world_skip(world, 4010));
    DO(wlk_water_source_add(world, &(wlk_water_source){sizeof(wlk_water_source), WLK_WATER_SOURCE, 9, 0, 2, 3}, NULL));
    DO(wlk_world_advance(world, 23.9));
    furnish_ground(world);
}

static inline void make_drifts(wlk_world *world) {
    SET(world, "weather.preset", "dust_storm", "terrain.loose", "sand", "clock.scale", "20", "storms.enabled", "false");
    lay_valley(world);
    DO(wlk_world_advance(world, 20));
    SET(world, "weather.preset", "blizzard", "snow.initial_depth_m", "0.3");
    DO(wlk_world_advance(world, 11.9));
    furnish_ground(world);
}

static inline void make_blocks(wlk_world *world) {
    static const float CORNERS_M[] = {-3, 0, -2, 3, 0, -2, 0, 2.5f, 0, -3, 0, 2};
    static const uint32_t SIDES[] = {0, 1, 2, 1, 3, 2};
    const wlk_blocker tent = {sizeof tent, WLK_BLOCKER_MESH,  {{9, 915, 4}, {0, 0, 0, 1}}, CORNERS_M,
                              SIDES,       .vertex_count = 4, .triangle_count = 2};
    wlk_voxels volume = {sizeof volume, {4, 8, 3}, 8, 1, {{-4, 900, -3}, 0, 2}, {.distance = hump_distance}};
    define_things(world);
    SET(world, "weather.climate", "home", "weather.biome", "waste");
    DO(wlk_world_advance(world, 0.9));
    SET(world, "biome.blend_rate", "0.2");
    DO(wlk_voxels_add(world, &volume, NULL));
    volume.is_ground = 0;
    volume.place.corner = (wlk_point){5, 920, 0};
    DO(wlk_voxels_add(world, &volume, NULL));
    DO(wlk_blocker_add(world, &tent, NULL));
}

// What is slow to load is kept apart: a painted map, and clouds that must be baked.
static inline void make_crafted(wlk_world *world) {
    static const float CELLS[] = {1, 0, 0.3f, 0.3f, 0.3f, 0.3f};
    static const wlk_cloud_blob BLOB = {{0, 200, 0}, {500, 400, 450}};
    wlk_cloud cloud = {sizeof cloud,        WLK_CLOUD_GRID,      {0, 800, 0},
                       .transition_s = 600, .blobs = &BLOB,      .densities = CELLS,
                       .blob_count = 1,     .voxels = {3, 1, 2}, .extent_m = {1500, 400, 900}};
    DO(wlk_world_paint_clouds(world, &(wlk_map_area){sizeof(wlk_map_area), 3, 2, 0, {0, 0}, {9e4, 9e4}}, CELLS));
    SET(world, "terrain.resolution", "16", "terrain.kind", "hills");
    DO(wlk_cloud_add(world, &cloud, NULL));
    cloud.shape = WLK_CLOUD_BLOBS;
    DO(wlk_cloud_add(world, &cloud, NULL));
}

static inline wlk_world *make_specimen(int specimen, wlk_allocator allocator) {
    static void (*const MAKERS[SPECIMENS])(wlk_world *) = {make_sky, make_river, make_drifts, make_blocks,
                                                           make_crafted};
    wlk_world *world = NULL;
    DO(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), 1, .allocator = allocator}, &world));
    SET(world, "storms.resolution", "16");
    MAKERS[specimen](world);
    return world;
}

static inline void direct_weather(wlk_world *world) {
    wlk_weather weather = {.size = sizeof weather};
    DO(wlk_preset_get(world, "fog", &weather));
    DO(wlk_world_strike(world, &(wlk_strike){sizeof(wlk_strike), WLK_STRIKE_CLOUD, {90, 0}, 1}));
    DO(wlk_world_force_weather(world, &weather, 3));
    DO(wlk_world_advance(world, 0.1));
    DO(wlk_timeline_clear(world));
    DO(wlk_world_set_time(world, 1782043200 * WLK_SECOND));
}

static inline void change_settings(wlk_world *world) {
    SET(world, "seed", "7", "water.level_m", "902", "clock.scale", "60", "clock.start", "2027-02-10T00:00");
}

static inline void edit_voxels(wlk_world *world) {
    DO(wlk_voxels_move(world, 2, &(wlk_voxel_place){{3, 930, 1}, 25, 0.5f}));
    DO(wlk_voxels_attach(world, 1, &(wlk_voxel_field){.distance = hump_distance}));
    DO(wlk_voxels_edited(world, 1, &(wlk_voxel_box){{0, 0, 0}, {2, 8, 2}}));
    DO(wlk_voxels_remove(world, 2));
}

static inline void dig(wlk_world *world) {
    static const float VALUES_M[] = {903, 901};
    DO(wlk_world_edit_terrain(world, &(wlk_terrain_edit){sizeof(wlk_terrain_edit), 2, 2, 2, 1, 0, VALUES_M, VALUES_M}));
    DO(wlk_water_source_add(world, &(wlk_water_source){sizeof(wlk_water_source), WLK_WATER_SINK, -3, 2, 4, 1}, NULL));
    DO(wlk_trails_clear(world, 0.5, 0.5, 0.3));
}

static inline void skip_and_settle(wlk_world *world) {
    DO(wlk_world_skip(world, 700));
    DO(wlk_world_settle_shared(world));
}

static inline void tread_and_settle(wlk_world *world) {
    furnish_ground(world);
    DO(wlk_world_settle_shared(world));
}

// Between them, every command that a packet can hold.
static const struct errand {
    const char *name;
    int specimen;
    void (*run)(wlk_world *world);
} ERRANDS[] = {
    {"packet/definitions", BLOCKS, define_things},
    {"packet/timeline", BLOCKS, write_timeline},
    {"packet/zones", BLOCKS, furnish_sky},
    {"packet/weather", SKY, direct_weather},
    {"packet/storms", SKY, skip_and_settle},
    {"packet/settings", RIVER, change_settings},
    {"packet/voxels", BLOCKS, edit_voxels},
    {"packet/water", RIVER, dig},
    {"packet/dunes", DRIFTS, dig},
    {"packet/skip", RIVER, skip_and_settle},
    {"packet/trails", DRIFTS, tread_and_settle},
    {"packet/mud", RIVER, furnish_ground},
};

#endif
