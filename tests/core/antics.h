// Seeded random calls of every public function that changes a world. A new command gets a function and a row here.
#ifndef TESTS_CORE_ANTICS_H
#define TESTS_CORE_ANTICS_H

#include "core/saves.h"

#include <welkin/clouds.h>
#include <welkin/paths.h>

typedef struct dice {
    wlk_random random;
    uint64_t thrown;
} dice;

// Makes one call, which may be refused. The same dice make the same call.
typedef wlk_status antic(wlk_world *world, dice *d);

static inline double roll(dice *d, double low, double high) {
    return low + (high - low) * (double)wlk_random_unit(d->random, d->thrown++);
}

static inline uint32_t pick(dice *d, size_t count) {
    return (uint32_t)roll(d, 0, (double)count);
}

#define ONE_OF(d, ...) ((const char *const[]){__VA_ARGS__})[pick(d, COUNT_OF(((const char *const[]){__VA_ARGS__})))]

static inline const char *any_name(const wlk_world *world, dice *d,
                                   const char *(*name_at)(const wlk_world *, uint32_t)) {
    uint32_t count = 0;
    while (name_at(world, count)) {
        count++;
    }
    return name_at(world, pick(d, count));
}

static inline double any_transition_s(dice *d) {
    return pick(d, 3) == 0 ? 0 : roll(d, 0, 20);
}

static inline wlk_status set_any_number(wlk_world *world, dice *d) {
    wlk_setting_info info = {.size = sizeof info};
    assert_ok(wlk_setting_info_get(pick(d, wlk_setting_count()), &info));
    const bool costly = strstr(info.name, ".resolution") || strcmp(info.name, "clock.scale") == 0;
    if (costly || info.type == WLK_SETTING_TEXT || pick(d, 4) == 0) {
        return wlk_world_set(world, info.name, costly ? "16" : info.default_value);
    }
    const double value = roll(d, info.min, info.max);
    return wlk_world_set_number(world, info.name, info.type == WLK_SETTING_NUMBER ? value : round(value));
}

static inline wlk_status set_scale(wlk_world *world, dice *d) {
    return wlk_world_set(world, "clock.scale", ONE_OF(d, "0", "0.3", "1", "47.5", "600", "3600", "20000"));
}

static inline wlk_status set_start(wlk_world *world, dice *d) {
    return wlk_world_set(world, "clock.start", ONE_OF(d, "2026-01-10T23:59", "2028-02-29T06:00Z", "2026-06-21T03:00"));
}

static inline wlk_status set_time(wlk_world *world, dice *d) {
    return wlk_world_set_time(world, clocks_of(world).calendar + (wlk_time)roll(d, -2e11, 2e11));
}

static inline wlk_status skip_ahead(wlk_world *world, dice *d) {
    return wlk_world_skip(world, pow(10, roll(d, -1, 5.5)));
}

static inline wlk_status set_preset(wlk_world *world, dice *d) {
    return wlk_world_set(world, "weather.preset", any_name(world, d, wlk_preset_name));
}

static inline wlk_status force_preset(wlk_world *world, dice *d) {
    const char *name = any_name(world, d, wlk_preset_name);
    return wlk_world_force_preset(world, name, any_transition_s(d));
}

static inline wlk_weather any_weather(const wlk_world *world, dice *d) {
    wlk_weather weather = {.size = sizeof weather};
    assert_ok(wlk_preset_get(world, any_name(world, d, wlk_preset_name), &weather));
    weather.wind_from_deg = (float)roll(d, 0, 360);
    weather.wind_speed_ms = (float)roll(d, -2, 30);
    return weather;
}

static inline wlk_status force_weather(wlk_world *world, dice *d) {
    const wlk_weather weather = any_weather(world, d);
    return wlk_world_force_weather(world, &weather, any_transition_s(d));
}

static inline wlk_status release_weather(wlk_world *world, dice *d) {
    return wlk_world_release_weather(world, any_transition_s(d));
}

static inline wlk_status define_preset(wlk_world *world, dice *d) {
    const wlk_weather weather = any_weather(world, d);
    return wlk_preset_define(world, ONE_OF(d, "gale", "rain", "clear"), &weather);
}

static inline wlk_status set_terrain(wlk_world *world, dice *d) {
    return give_hill(world, (float)roll(d, 0, 3000));
}

// Some are refused only once earlier systems have followed the change.
static inline wlk_status set_unknown_name(wlk_world *world, dice *d) {
    return wlk_world_set(world, ONE_OF(d, "weather.preset", "weather.climate", "weather.biome"), "nowhere");
}

static inline wlk_status set_source(wlk_world *world, dice *d) {
    return wlk_world_set(world, "weather.source", ONE_OF(d, "auto", "climate", "biome", "record"));
}

static inline wlk_status set_climate(wlk_world *world, dice *d) {
    return wlk_world_set(world, "weather.climate", any_name(world, d, wlk_climate_name));
}

static inline wlk_status set_snow_season(wlk_world *world, dice *d) {
    const char *name = ONE_OF(d, "weather.snow_season_start", "weather.snow_season_end");
    return wlk_world_set(world, name, ONE_OF(d, "11-15", "01-11", "06-22"));
}

static inline wlk_status define_climate(wlk_world *world, dice *d) {
    wlk_climate climate = {.size = sizeof climate};
    assert_ok(wlk_climate_get(world, any_name(world, d, wlk_climate_name), &climate));
    climate.spell_h = (float)roll(d, 0, 30);
    climate.station = pick(d, 2) ? climate.station : (wlk_station){roll(d, -80, 80), 100, 700, 7};
    return wlk_climate_define(world, ONE_OF(d, "home", "temperate"), &climate);
}

static inline wlk_status set_biome(wlk_world *world, dice *d) {
    return wlk_world_set(world, "weather.biome", any_name(world, d, wlk_biome_name));
}

static inline wlk_status define_biome(wlk_world *world, dice *d) {
    wlk_biome biome = {.size = sizeof biome};
    assert_ok(wlk_biome_get(world, any_name(world, d, wlk_biome_name), &biome));
    biome.choices[0].weight = (float)roll(d, -1, 9);
    return wlk_biome_define(world, ONE_OF(d, "swamp", "desert"), &biome);
}

static inline wlk_status set_record(wlk_world *world, dice *d) {
    enum {
        ROWS = 12
    };
    wlk_time times[ROWS];
    float values[WLK_RECORD_COLUMN_COUNT][ROWS];
    wlk_record record = {sizeof record, pick(d, 4), ROWS, .station = {-20, 30, 400, 2}, .times = times};
    for (int row = 0; row < ROWS; row++) {
        times[row] = (row ? times[row - 1] : clocks_of(world).calendar) + (wlk_time)roll(d, 1e7, 1e10);
        for (int column = 0; column < WLK_RECORD_COLUMN_COUNT; column++) {
            values[column][row] = pick(d, 8) ? (float)roll(d, 0, 1) : NAN;
        }
    }
    static const int COLUMNS[] = {WLK_RECORD_TEMPERATURE_C, WLK_RECORD_HUMIDITY, WLK_RECORD_WIND_SPEED_MS,
                                  WLK_RECORD_CLOUD_COVER, WLK_RECORD_PRECIPITATION_MM_H};
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++) {
        record.columns[COLUMNS[i]] = pick(d, 4) ? values[COLUMNS[i]] : NULL;
    }
    return wlk_world_set_record(world, pick(d, 5) ? &record : NULL);
}

// Adds one, and may change or remove it at once.
static inline wlk_status play_with_zone(wlk_world *world, dice *d) {
    wlk_zone zone = {sizeof zone, pick(d, 2) ? WLK_ZONE_ELLIPSE : WLK_ZONE_RECTANGLE, .half_extents_m = {300, 90}};
    (void)snprintf(zone.preset, sizeof zone.preset, "%s", any_name(world, d, wlk_preset_name));
    zone.heading_deg = roll(d, 0, 360);
    zone.edge_m = roll(d, 0, 500);
    zone.transition_s = any_transition_s(d);
    wlk_zone_id id = 0;
    const wlk_status status = wlk_zone_add(world, &zone, &id);
    zone.center_m[0] = roll(d, -500, 500);
    const uint32_t sequel = status == WLK_OK ? pick(d, 3) : 0;
    return sequel == 0 ? status : (sequel == 1 ? wlk_zone_change(world, id, &zone) : wlk_zone_remove(world, id));
}

// Adds one, and may move or remove it at once. Most are towers, which need no bake.
static inline wlk_status play_with_cloud(wlk_world *world, dice *d) {
    static const float CELLS[] = {0, 1, 0.5f, 0.2f};
    static const wlk_cloud_shape SHAPES[] = {WLK_CLOUD_BLOBS, WLK_CLOUD_GRID};
    const wlk_cloud_blob blob = {{0, (float)roll(d, -250, 300), 0}, {300, 200, 250}};
    wlk_cloud cloud = {sizeof cloud,       WLK_CLOUD_CUMULONIMBUS, {0, 900, 0},         .blobs = &blob,
                       .densities = CELLS, .blob_count = 1,        .voxels = {2, 1, 2}, .extent_m = {900, 300, 900}};
    cloud.shape = pick(d, 8) ? cloud.shape : SHAPES[pick(d, 2)];
    cloud.transition_s = any_transition_s(d);
    cloud.drifts = pick(d, 2);
    cloud.radius_m = (float)roll(d, 0, 4000);
    cloud.height_m = (float)roll(d, 0, 12000);
    wlk_cloud_id id = 0;
    const wlk_status status = wlk_cloud_add(world, &cloud, &id);
    const wlk_point elsewhere = {roll(d, -500, 500), 1200, 0};
    const uint32_t sequel = status == WLK_OK ? pick(d, 3) : 0;
    return sequel == 0 ? status : (sequel == 1 ? wlk_cloud_move(world, id, elsewhere) : wlk_cloud_remove(world, id));
}

static inline wlk_status add_cue(wlk_world *world, dice *d) {
    static const wlk_cue CUES[] = {
        {sizeof(wlk_cue), WLK_CUE_FORCE, "", "snow", "", 900},
        {sizeof(wlk_cue), WLK_CUE_FORCE, "", "fog", "", 0},
        {sizeof(wlk_cue), WLK_CUE_RELEASE, "", "", "", 4000},
        {sizeof(wlk_cue), WLK_CUE_KEYFRAME, "", "weather.wind_speed_ms", "2", 0},
        {sizeof(wlk_cue), WLK_CUE_KEYFRAME, "", "weather.wind_speed_ms", "19", 0},
        {sizeof(wlk_cue), WLK_CUE_KEYFRAME, "", "weather.climate", "tundra", 0},
        {sizeof(wlk_cue), WLK_CUE_KEYFRAME, "", "clock.scale", "900", 0},
        {sizeof(wlk_cue), WLK_CUE_KEYFRAME, "", "clock.scale", "5000", 0},
        {sizeof(wlk_cue), WLK_CUE_KEYFRAME, "", "camera.exposure_ev", "1", 0},
    };
    wlk_cue cue = CUES[pick(d, COUNT_OF(CUES))];
    const uint32_t minute = pick(d, 24 * 60);
    (void)snprintf(cue.at, sizeof cue.at, "%s%02u:%02u", pick(d, 3) ? "" : "2026-06-21T", (unsigned)minute / 60,
                   (unsigned)minute % 60);
    return pick(d, 10) ? wlk_timeline_add(world, &cue) : wlk_timeline_clear(world);
}

static inline wlk_status call_strike(wlk_world *world, dice *d) {
    wlk_strike strike = {.size = sizeof strike, .kind = pick(d, 2) ? WLK_STRIKE_GROUND : WLK_STRIKE_CLOUD};
    strike.at_m[0] = roll(d, -3000, 3000);
    strike.strength = roll(d, -0.2, 3);
    return pick(d, 3) ? wlk_world_strike(world, &strike)
                      : wlk_timeline_add_strike(world, ONE_OF(d, "15:00:02", "03:00", "2026-06-21T18:00"), &strike);
}

// Adds one, and may remove it at once.
static inline wlk_status play_with_front(wlk_world *world, dice *d) {
    wlk_front front = {sizeof front, pick(d, 2) ? WLK_FRONT_COLD : WLK_FRONT_WARM, .width_m = 4000};
    front.through_m[0] = roll(d, -4e4, 4e4);
    front.heading_deg = roll(d, 0, 360);
    front.speed_ms = roll(d, -5, 100);
    front.strength = roll(d, 0, 1);
    wlk_front_id id = 0;
    const wlk_status status = wlk_front_add(world, &front, &id);
    return status == WLK_OK && pick(d, 3) == 0 ? wlk_front_remove(world, id) : status;
}

static inline wlk_status settle_storms(wlk_world *world, dice *d) {
    (void)d;
    return wlk_world_settle_shared(world);
}

static inline wlk_status play_with_path(wlk_world *world, dice *d) {
    double points_m[8];
    for (size_t i = 0; i < COUNT_OF(points_m); i++) {
        points_m[i] = roll(d, -300, 300);
    }
    wlk_path path = {sizeof path, (wlk_path_kind)(1 + pick(d, 4)), 1.5f, 0.05f, points_m, .point_count = 4};
    wlk_path_id id = 0;
    const wlk_status status = wlk_path_add(world, &path, &id);
    path.point_count = 2 + pick(d, 2);
    const uint32_t sequel = status == WLK_OK ? pick(d, 3) : 0;
    return sequel == 0 ? status : (sequel == 1 ? wlk_path_change(world, id, &path) : wlk_path_remove(world, id));
}

// Adds one, and may change or remove it at once.
static inline wlk_status play_with_water_source(wlk_world *world, dice *d) {
    wlk_water_source source = {sizeof source, pick(d, 3) ? WLK_WATER_SOURCE : WLK_WATER_SINK, .radius_m = 40};
    source.x = roll(d, -70, 70);
    source.rate_m3_s = (float)roll(d, -1, 20);
    wlk_water_source_id id = 0;
    const wlk_status status = wlk_water_source_add(world, &source, &id);
    source.z = roll(d, -50, 50);
    const uint32_t sequel = status == WLK_OK ? pick(d, 3) : 0;
    return sequel == 0
               ? status
               : (sequel == 1 ? wlk_water_source_change(world, id, &source) : wlk_water_source_remove(world, id));
}

// The depths are for give_hill()'s cells.
static inline wlk_status lay_water(wlk_world *world, dice *d) {
    const float depths_m[12] = {(float)roll(d, -1, 9), 0, 2, 0, 0.5f};
    return pick(d, 2)
               ? wlk_world_set_water(world, &(wlk_water_depths){sizeof(wlk_water_depths), 4, 3, .depths_m = depths_m})
               : wlk_world_set(world, "water.start", ONE_OF(d, "dry", "lakes", "rivers"));
}

// Stamps one; or adds one and moves it, and may remove it or clear the ground.
static inline wlk_status play_with_imprint(wlk_world *world, dice *d) {
    wlk_imprint imprint = {sizeof imprint, (wlk_sole)(1 + pick(d, 4)), {0.06f, 0.14f}, {{0, (double)NAN, 0}, 0, 0}};
    imprint.pose.position.x = roll(d, -2, 2);
    imprint.pose.load_n = (float)roll(d, -300, 5000);
    const uint32_t sequel = pick(d, 4);
    wlk_imprint_id id = 0;
    wlk_status status = sequel == 0 ? wlk_imprint_stamp(world, &imprint) : wlk_imprint_add(world, &imprint, &id);
    imprint.pose.position.z = roll(d, -1, 1);
    imprint.pose.heading_deg = (float)roll(d, -40, 40);
    status = id ? wlk_imprint_move(world, id, &imprint.pose) : status;
    if (status != WLK_OK || sequel < 2) {
        return status;
    }
    return sequel == 2 ? wlk_imprint_remove(world, id) : wlk_trails_clear(world, 0, 0, roll(d, 0, 3));
}

static inline float mound_distance(void *user, float x, float y, float z) {
    (void)user;
    return y - 9 + 0.1f * ((x - 4) * (x - 4) + (z - 3) * (z - 3));
}

// Adds one, and may move or remove it at once.
static inline wlk_status play_with_voxels(wlk_world *world, dice *d) {
    wlk_voxels volume = {
        sizeof volume, {8, 12, 6}, 8, pick(d, 4) == 0, {{-80, 700, -60}, 0, 20}, {.distance = mound_distance}};
    wlk_voxels_id id = 0;
    const wlk_status status = wlk_voxels_add(world, &volume, &id);
    volume.place.heading_deg = (float)roll(d, 0, 360);
    const uint32_t sequel = status == WLK_OK ? pick(d, 3) : 0;
    if (sequel == 1 && !volume.is_ground) {
        return wlk_voxels_move(world, id, &volume.place);
    }
    return sequel == 2 ? wlk_voxels_remove(world, id) : status;
}

static antic *const ANTICS[] = {
    set_any_number,    set_any_number,   set_any_number,   set_scale,
    set_start,         set_time,         skip_ahead,       set_preset,
    force_preset,      force_weather,    release_weather,  release_weather,
    define_preset,     set_terrain,      set_unknown_name, set_source,
    set_climate,       set_snow_season,  define_climate,   set_biome,
    define_biome,      set_record,       play_with_zone,   play_with_cloud,
    call_strike,       add_cue,          add_cue,          play_with_front,
    settle_storms,     play_with_path,   lay_water,        play_with_water_source,
    play_with_imprint, play_with_voxels,
};

// Call `index` of the script of that seed.
static inline antic *antic_at(uint64_t seed, uint64_t index) {
    return ANTICS[wlk_random_u32(wlk_random_for(seed, "antic"), index) % COUNT_OF(ANTICS)];
}

static inline wlk_status play_antic(wlk_world *world, uint64_t seed, uint64_t index) {
    dice d = {wlk_random_branch(wlk_random_for(seed, "arguments"), index), 0};
    return antic_at(seed, index)(world, &d);
}

// Keeps generated mountains and the storms' grid small.
static inline wlk_world *stage_for_antics(void) {
    wlk_world *world = default_world();
    assert_ok(wlk_world_set(world, "terrain.resolution", "16"));
    assert_ok(wlk_world_set(world, "storms.resolution", "16"));
    return world;
}

#endif
