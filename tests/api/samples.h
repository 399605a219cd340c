// Sound arguments of each kind, near the middle of the stage, in a form that can be spoiled.
#ifndef TESTS_API_SAMPLES_H
#define TESTS_API_SAMPLES_H

#include "api/stage.h"

#define WEATHER_LAYOUT "sf29"
#define BIOME_LAYOUT "sn tf tf tf tf tf tf tf tf tf tf tf tf tf tf tf tf f4"
#define ACROSS between(-20, 20)
#define COORDINATE number(ACROSS)
#define LATITUDE number(between(-90, 90))
#define LONGITUDE number(between(-180, 180))
#define TIME instant((wlk_time)between(-2e15, 4e15))
#define TRANSITION number(below(2) ? 0 : between(0, 3))
#define NAME_OF(list) any_name(stage.world, sound_dice(), list)
#define CHOICE(...) ONE_OF(sound_dice(), __VA_ARGS__)

static inline wlk_heightfield stage_land(void) {
    wlk_heightfield land = {.size = sizeof land};
    assert_ok(wlk_world_terrain(stage.world, &land));
    return land;
}

static inline size_t stage_cells(void) {
    return (size_t)stage_land().width * stage_land().height;
}

static inline wlk_point over_ground(double up_m) {
    wlk_point point = {ACROSS, 0, ACROSS};
    assert_ok(wlk_ground_height_at(stage.world, point.x, point.z, &point.y));
    point.y += up_m;
    return point;
}

static inline wlk_point a_point(void) {
    const wlk_point sound = over_ground(below(2) ? 2 : between(0, 3000));
    return *(wlk_point *)given_items(&sound, 1, sizeof sound, "d3");
}

static inline wlk_pose some_pose(void) {
    const wlk_point position = over_ground(between(0, 3));
    return wlk_pose_turned(position, between(0, 360), 10, 0);
}

// Afloat, if there is water.
static inline wlk_pose some_float(void) {
    wlk_water water = {.size = sizeof water};
    assert_ok(wlk_water_at(stage.world, 0, 0, &water));
    return (wlk_pose){.position = {between(-1, 1), water.surface_m, between(-1, 1)}};
}

static inline float *some_floats(size_t count, double low, double high) {
    float *sound = calloc(count + 1, sizeof *sound);
    for (size_t i = 0; sound && i < count; i++) {
        sound[i] = betweenf(low, high);
    }
    float *values = given_items(sound, count, sizeof *sound, "f");
    free(sound);
    return values;
}

static inline wlk_weather *some_weather(void) {
    return IN(wlk_weather, WEATHER_LAYOUT, preset(any_name(NULL, sound_dice(), wlk_preset_name)));
}

static inline wlk_biome *some_biome(void) {
    return IN(wlk_biome, BIOME_LAYOUT, {0, 2, {{"rain", 1}, {"snow", 2}}, -20, 30, 1, 2});
}

// The months are alike, so that the spoiling of one is that of each.
static inline wlk_climate *some_climate(void) {
    wlk_climate climate = {.size = sizeof climate};
    assert_ok(wlk_climate_get(NULL, any_name(NULL, sound_dice(), wlk_climate_name), &climate));
    const wlk_climate_month *month = given_items(&climate.months[below(WLK_MONTHS)], 1, sizeof *month, "f12");
    for (size_t i = below(2) * 5; i < WLK_MONTHS; i++) {
        climate.months[i] = *month;
    }
    return IN(wlk_climate, "sf d4 x72", climate);
}

// Twice a day for a year, so that a climate can be fitted to it, or a few rows about now.
static inline wlk_record *some_record(uint32_t count) {
    wlk_time times[730];
    for (uint32_t i = 0; i < count; i++) {
        times[i] = 1782000000 * WLK_SECOND + i * 43200 * WLK_SECOND;
    }
    const wlk_time *given_times = given_items(times, count, sizeof *times, "q");
    wlk_record record = {0, below(16) & ~WLK_RECORD_TYPICAL_YEAR, count, 0, {50, 10, 400, 1}, given_times, {NULL}};
    record.columns[WLK_RECORD_TEMPERATURE_C] = some_floats(count, -5, 20);
    for (int i = 0; i < 3; i++) {
        const wlk_record_column column = (wlk_record_column)below(WLK_RECORD_COLUMN_COUNT);
        float least = 0;
        float most = 0;
        assert_ok(wlk_record_column_range(column, &least, &most));
        record.columns[column] = some_floats(count, (double)least, (double)most);
    }
    return IN(wlk_record, "sunu d4 p p48", record);
}

static inline wlk_zone *some_zone(void) {
    wlk_zone zone = {0, 1 + below(2), "", {ACROSS, ACROSS}, {30, 90}, between(0, 360), 20, below(2)};
    (void)snprintf(zone.preset, sizeof zone.preset, "%s", NAME_OF(wlk_preset_name));
    return IN(wlk_zone, "sut d7", zone);
}

static inline wlk_cloud *some_cloud(wlk_cloud_shape shape) {
    const wlk_cloud_blob *blob = given_items(&(wlk_cloud_blob){{0, 100, 0}, {300, 200, 250}}, 1, sizeof *blob, "f6");
    const float *densities = some_floats(4, 0, 1);
    return IN(wlk_cloud, "su d4 uf pp n4 f8",
              {0,
               shape,
               over_ground(900),
               below(2),
               below(2),
               0,
               blob,
               densities,
               1,
               {2, 1, 2},
               {900, 300, 900},
               2000,
               8000,
               3000,
               {5, 0}});
}

static inline wlk_map_area *some_area(void) {
    return IN(wlk_map_area, "sn2u d4", {0, 3, 2, 0, {ACROSS, ACROSS}, {9000, 6000}});
}

static inline wlk_cue *some_cue(void) {
    static const wlk_cue CUES[] = {
        {0, WLK_CUE_FORCE, "15:00:04", "snow", "", 900},
        {0, WLK_CUE_RELEASE, "2026-06-21T15:30", "", "", 40},
        {0, WLK_CUE_KEYFRAME, "15:00:04", "weather.wind_speed_ms", "2", 0},
        {0, WLK_CUE_KEYFRAME, "2026-06-21T15:20", "weather.climate", "tundra", 0},
        {0, WLK_CUE_KEYFRAME, "2026-06-21T15:10", "history.days", "90", 0},
    };
    return IN(wlk_cue, "sut3d", CUES[below(COUNT_OF(CUES))]);
}

static inline wlk_strike *some_strike(void) {
    return IN(wlk_strike, "sud3", {0, 1 + below(2), {ACROSS, ACROSS}, between(0, 3)});
}

static inline wlk_path *some_path(void) {
    const double *points_m = given_items((double[]){ACROSS, ACROSS, ACROSS, ACROSS, ACROSS, ACROSS}, 3, 16, "d2");
    return IN(wlk_path, "suf2 pnu", {0, 1 + below(4), 1.5f, 0.05f, points_m, 3, 0});
}

static inline wlk_blocker *some_blocker(void) {
    const float *vertices_m = some_floats(12, -9, 9);
    const uint32_t *indices = given_items((uint32_t[]){0, 1, 2, 1, 2, 3}, 6, sizeof *indices, "u");
    return IN(wlk_blocker, "su d3f4 pp n2 f3u",
              {0, 1 + below(2), some_pose(), vertices_m, indices, 4, 2, {5, 1, 7}, 0});
}

static inline wlk_heightfield *some_terrain(void) {
    const float *heights_m = some_floats((size_t)18 * 11, 300, 303);
    return IN(wlk_heightfield, "sn2u d4 p", {0, 18, 11, 0, 4, 5, 47, 11, heights_m});
}

static inline wlk_terrain_edit *some_edit(void) {
    const double level_m = over_ground(0).y;
    const float *heights_m = some_floats(6, level_m - 2, level_m + 2);
    const float *loose_m = some_floats(6, 0, 1);
    return IN(wlk_terrain_edit, "su2n2u pp", {0, below(5), below(4), 3, 2, 0, heights_m, loose_m});
}

static inline wlk_water_source *some_source(void) {
    return IN(wlk_water_source, "su d2 f2", {0, 1 + (below(4) == 0), ACROSS, ACROSS, 8, betweenf(0, 5)});
}

static inline wlk_water_depths *some_depths(void) {
    const float *depths_m = some_floats(stage_cells(), 0, 1);
    const float *velocities_ms = some_floats(2 * stage_cells(), -1, 1);
    return IN(wlk_water_depths, "sn2u pp", {0, stage_land().width, stage_land().height, 0, depths_m, velocities_ms});
}

static inline wlk_imprint_pose some_step(void) {
    return (wlk_imprint_pose){{between(-1, 1), (double)NAN, between(-1, 1)}, betweenf(0, 360), 900};
}

static inline wlk_imprint *some_imprint(void) {
    return IN(wlk_imprint, "suf2 d3f2", {0, 1 + below(4), {0.06f, 0.14f}, some_step()});
}

// A host's callbacks answer with these, which may be spoiled too.
static struct {
    double ground_m;
    float distance;
} host;

static inline void host_ground_at(void *user, double x, double z, double *height_m, bool *is_sand) {
    (void)user;
    *height_m = x > z ? host.ground_m : 0;
    *is_sand = true;
}

static inline float host_distance(void *user, float x, float y, float z) {
    return x > 2 && x < 4 && y > 5 ? host.distance : mound_distance(user, x, y, z);
}

static inline bool host_is_solid(void *user, int32_t x, int32_t y, int32_t z) {
    return mound_distance(user, (float)x, (float)y, (float)z) < 0;
}

static inline wlk_host_ground *some_ground(void) {
    host.ground_m = number(0.02);
    return IN(wlk_host_ground, "su pp", {0, 0, host_ground_at, NULL});
}

static inline wlk_voxel_field some_field(void) {
    host.distance = numberf(1);
    return below(3) ? (wlk_voxel_field){.distance = host_distance} : (wlk_voxel_field){.is_solid = host_is_solid};
}

static inline wlk_voxels *some_volume(void) {
    const wlk_voxel_field field = some_field();
    const wlk_voxel_place place = {{-16, over_ground(0).y, -12}, 0, 4};
    return IN(wlk_voxels, "su5 d3f2 p3", {0, {8, 12, 6}, 8, 0, place, field});
}

static inline wlk_voxel_box *some_box(void) {
    return IN(wlk_voxel_box, "i6", {{1, 4, 1}, {4, 9, 3}});
}

static inline wlk_space *some_space(void) {
    return IN(wlk_space, "sud", {0, 1 + below(4), 0.01});
}

// With a value in the place of its default.
static inline wlk_setting_info some_text_setting(void) {
    static const char *const PAIRS[][2] = {{"clock.start", "2026-01-10T23:59"},
                                           {"weather.snow_season_start", "06-01"},
                                           {"weather.climate", "tundra"},
                                           {"weather.biome", "desert"},
                                           {"weather.preset", "auto"},
                                           {"weather.snow_season_end", "07-01"},
                                           {"sky.tint", "1,0.5,1"},
                                           {"ground.rock_colors", "auto"}};
    const char *const *pair = PAIRS[below(COUNT_OF(PAIRS))];
    return (wlk_setting_info){.name = pair[0], .default_value = pair[1]};
}

// Their largest values take seconds, so only a long run comes to them, one at a time.
static inline bool is_costly(const char *name) {
    return strstr(name, "resolution") || strstr(name, "cells") || strstr(name, "pace") ||
           strcmp(name, "clock.scale") == 0;
}

// A setting and its value are drawn together. Spoiled, it is each setting at either end of its range, or just over 0.
static inline wlk_setting_info some_setting(double *value) {
    const uint32_t count = wlk_setting_count();
    const int way = spoiled(3 * (int)count);
    wlk_setting_info info = {.size = sizeof info};
    assert_ok(wlk_setting_info_get(way < 0 ? below(count) : (uint32_t)way % count, &info));
    const double inside = info.min + (info.max - info.min) * pow(between(0, 1), info.max > 100 ? 12 : 1);
    const double values[] = {info.min, info.max, info.min <= 0 && info.max > 0 ? 1e-300 : info.min, inside};
    *value = values[way < 0 ? below(COUNT_OF(values)) : (uint32_t)way / count];
    if (is_costly(info.name) && (way < 0 || arguments_are_by_chance() || thinning() > 1)) {
        *value = fmin(*value, info.min + between(0, 20));
    }
    *value = info.type == WLK_SETTING_NUMBER ? *value : round(*value);
    char story[2 * WLK_SETTING_TEXT_BYTES];
    (void)snprintf(story, sizeof story, "%s is %g", info.name, *value);
    arguments_tell(story);
    return info;
}

#endif
