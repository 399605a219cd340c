// What the queries say at a point, as one list of numbers. Nothing here asserts, so any thread may ask.
#ifndef TESTS_CORE_ANSWERS_H
#define TESTS_CORE_ANSWERS_H

#include <math.h>
#include <string.h>
#include <welkin/welkin.h>

typedef struct answers {
    float values[256]; // a query that fails gives a NaN
    size_t count;
} answers;

static inline void note_floats(answers *list, wlk_status status, const void *first, const void *end) {
    const size_t bytes = (size_t)((const char *)end - (const char *)first);
    memcpy(&list->values[list->count], first, bytes);
    list->values[list->count] = status == WLK_OK ? list->values[list->count] : NAN;
    list->count += bytes / sizeof(float);
}

static inline void note_number(answers *list, wlk_status status, double number) {
    list->values[list->count++] = status == WLK_OK ? (float)number : NAN;
}

// Notes a query's floats, from the field `first` to the field `last`.
#define NOTE(type, first, last, query, ...)                                                                            \
    do {                                                                                                               \
        type got = {.size = sizeof got};                                                                               \
        const wlk_status status = query(__VA_ARGS__, &got);                                                            \
        note_floats(list, status, &got.first, &got.last + 1);                                                          \
    } while (0)

static inline void ask_of_the_sky(answers *list, const wlk_world *world, wlk_point at) {
    const wlk_point aloft = {at.x, at.y + 1100, at.z};
    NOTE(wlk_weather, temperature_c, cirrus_height_m, wlk_weather_at, world, at.x, at.z);
    NOTE(wlk_air, temperature_c, visibility_m, wlk_air_at, world, at);
    NOTE(wlk_air, temperature_c, visibility_m, wlk_air_at, world, aloft);
    NOTE(wlk_wind, velocity_ms, gust, wlk_wind_at, world, at);
    NOTE(wlk_cloud_sample, extinction_per_m, sun_depth, wlk_cloud_at, world, aloft);
    NOTE(wlk_illumination, lux, direction, wlk_illumination_at, world, at);
    NOTE(wlk_flash, lux, color, wlk_flash_at, world, at);
    NOTE(wlk_sound, rain, muffled, wlk_sound_at, world, at);
    NOTE(wlk_rare_sights, rainbow, aurora_toward_deg, wlk_rare_sights_at, world, at.x, at.z);
    NOTE(wlk_period, hours, snowfall_mm, wlk_world_period, world, 5);
    NOTE(wlk_season, progress, leaf_fall, wlk_world_season, world);
    float value = 0;
    wlk_status status = wlk_transmittance(world, (wlk_segment){at, aloft}, &value);
    note_number(list, status, (double)value);
    status = wlk_storm_map(world, WLK_STORM_UPLIFT,
                           &(wlk_map_area){sizeof(wlk_map_area), 1, 1, 0, {at.x, at.z}, {9, 9}}, &value);
    note_number(list, status, (double)value);
    note_number(list, WLK_OK, wlk_storm_cell_count(world));
}

static inline void ask_of_the_ground(answers *list, const wlk_world *world, wlk_point at) {
    NOTE(wlk_ground, normal, loose_m, wlk_ground_at, world, at.x, at.z);
    NOTE(wlk_surface, wetness, soil_water_mm, wlk_surface_at, world, at.x, at.z);
    NOTE(wlk_water, depth_m, depth_m, wlk_water_at, world, at.x, at.z);
    NOTE(wlk_water, velocity_ms, silt_kg_m3, wlk_water_at, world, at.x, at.z);
    NOTE(wlk_waves, height_m, foam_age_s, wlk_waves_at, world, at.x, at.z);
    NOTE(wlk_trail, depth_m, snow_m, wlk_trail_at, world, at.x, at.z);
    NOTE(wlk_shelter, exposure, exposure, wlk_shelter_at, world, at);
    NOTE(wlk_shelter, enclosure, fall_ms, wlk_shelter_at, world, at);
    NOTE(wlk_voxel_column, top, wetness, wlk_voxels_column, world, 1, 4, 4);
    bool is_on_path = false;
    wlk_status status = wlk_is_on_path(world, at.x, at.z, &is_on_path);
    note_number(list, status, is_on_path);
    double distance_m = 0;
    status = wlk_ground_ray(world, (wlk_point){at.x, at.y + 99, at.z}, (wlk_point){0.3, -1, 0}, 1e4, &distance_m);
    note_number(list, status, distance_m);
    const wlk_rock_search search = {sizeof search, 0.2f, at.x - 5, at.z - 5, at.x + 5, at.z + 5};
    wlk_rock rocks[4] = {{.size = sizeof rocks[0]}};
    uint32_t count = 0;
    status = wlk_rocks_list(world, &search, rocks, 4, &count);
    note_number(list, status, count);
}

// Of a world from make_busy(), a metre above the ground.
static inline answers answers_at(const wlk_world *world, double x, double z) {
    answers list = {0};
    wlk_point at = {x, 0, z};
    const wlk_status status = wlk_ground_height_at(world, x, z, &at.y);
    note_number(&list, status, at.y);
    at.y += 1;
    ask_of_the_sky(&list, world, at);
    ask_of_the_ground(&list, world, at);
    return list;
}

#endif
