// What a world must stand, whatever it has loaded or been sent. The includer defines REQUIRE(condition).
#ifndef TESTS_CORE_ORDEAL_H
#define TESTS_CORE_ORDEAL_H

#include <math.h>
#include <string.h>
#include <welkin/welkin.h>

// A layout has a letter for each member after `size`: f a float, d a double, i and l four and eight bytes that may be
// anything. Its last letter goes on to the end.
static inline bool is_finite(const void *answer, size_t bytes, const char *layout) {
    bool finite = true;
    for (size_t at = sizeof(uint32_t); at < bytes; layout += layout[1] != '\0') {
        float single = 0;
        double twice = 0;
        if (*layout == 'f') {
            memcpy(&single, (const char *)answer + at, sizeof single);
        } else if (*layout == 'd') {
            memcpy(&twice, (const char *)answer + at, sizeof twice);
        }
        finite = finite && isfinite(single) && isfinite(twice);
        at += *layout == 'd' || *layout == 'l' ? 8 : 4;
    }
    return finite;
}

// A query, whose last argument is a `type *`, must succeed with a finite answer.
#define ASK(type, layout, query, ...)                                                                                  \
    do {                                                                                                               \
        type type##_answer = {.size = sizeof(type)};                                                                   \
        REQUIRE(query(__VA_ARGS__, &type##_answer) == WLK_OK && is_finite(&type##_answer, sizeof(type), layout));      \
    } while (0)

static inline void ask_of_the_world(wlk_world *world) {
    ASK(wlk_weather, "f", wlk_world_weather, world);
    ASK(wlk_sun, "fffd", wlk_world_sun, world);
    ASK(wlk_season, "if", wlk_world_season, world);
    ASK(wlk_period, "fiiiiffi", wlk_world_period, world, 2);
    ASK(wlk_gust, "fdddf", wlk_gust_get, world, 0);
    ASK(wlk_water_budget, "id", wlk_world_water_budget, world);
    ASK(wlk_erosion_budget, "id", wlk_world_erosion_budget, world);
    ASK(wlk_sand_budget, "ild", wlk_world_sand_budget, world);
    for (uint32_t i = 0; i < wlk_storm_cell_count(world); i++) {
        ASK(wlk_storm_cell, "flddf", wlk_storm_cell_get, world, i);
    }
    for (wlk_event event = {.size = sizeof event}; wlk_world_poll(world, &event) == WLK_OK;) {
        REQUIRE(isfinite(event.position.x + event.position.y + event.position.z) && isfinite(event.strength));
        REQUIRE(isfinite(event.distance_m) && isfinite(event.loudness_db) && isfinite(event.rumble_s));
    }
}

static inline void ask_of_the_ground(const wlk_world *world, double x, double z) {
    ASK(wlk_weather, "f", wlk_weather_at, world, x, z);
    ASK(wlk_ground, "idf", wlk_ground_at, world, x, z);
    ASK(wlk_surface, "f", wlk_surface_at, world, x, z);
    ASK(wlk_water, "fdf", wlk_water_at, world, x, z);
    ASK(wlk_trail, "if", wlk_trail_at, world, x, z);
    ASK(wlk_path_surface, "ilf", wlk_path_surface_at, world, x, z);
}

static inline void ask_of_the_air(const wlk_world *world, wlk_point at) {
    float transmittance = 0;
    ASK(wlk_air, "f", wlk_air_at, world, at);
    ASK(wlk_wind, "f", wlk_wind_at, world, at);
    ASK(wlk_shelter, "fif", wlk_shelter_at, world, at);
    ASK(wlk_sound, "f", wlk_sound_at, world, at);
    ASK(wlk_flash, "f", wlk_flash_at, world, at);
    ASK(wlk_cloud_sample, "if", wlk_cloud_at, world, at);
    ASK(wlk_illumination, "if", wlk_illumination_at, world, at);
    ASK(wlk_rare_sights, "f", wlk_rare_sights_at, world, at.x, at.z);
    REQUIRE(wlk_transmittance(world, (wlk_segment){at, {-300, at.y + 200, 400}}, &transmittance) == WLK_OK);
    REQUIRE(isfinite(transmittance));
}

static inline void ask_for_grids(const wlk_world *world) {
    enum {
        MOST_CELLS = 256
    };
    float values[1 + MOST_CELLS] = {0};
    wlk_heightfield terrain = {.size = sizeof terrain};
    REQUIRE(wlk_world_terrain(world, &terrain) == WLK_OK);
    const size_t cells = (size_t)terrain.width * terrain.height;
    for (int field = 0; field < 6 && cells > 0 && cells <= MOST_CELLS; field++) {
        if (field < 3) {
            REQUIRE(wlk_surface_copy(world, (wlk_surface_field)(field + 1), values + 1, cells) == WLK_OK);
        } else if (field < 5) {
            REQUIRE(wlk_water_copy(world, (wlk_water_field)(field - 2), values + 1, cells) == WLK_OK);
        } else {
            REQUIRE(wlk_terrain_copy(world, WLK_TERRAIN_HEIGHT, values + 1, cells) == WLK_OK);
        }
        REQUIRE(is_finite(values, (1 + cells) * sizeof(float), "f"));
    }
    const wlk_map_area area = {sizeof area, 2, 2, 0, {0, 0}, {30000, 30000}};
    for (int field = WLK_STORM_PRECIPITATION; field <= WLK_STORM_SOIL_MOISTURE; field++) {
        REQUIRE(wlk_storm_map(world, (wlk_storm_field)field, &area, values + 1) == WLK_OK);
        REQUIRE(is_finite(values, 5 * sizeof(float), "f"));
    }
}

static inline void ask_everything(wlk_world *world) {
    ask_of_the_world(world);
    ask_of_the_ground(world, 0.7, 0.7);
    ask_of_the_ground(world, 9, 4);
    ask_of_the_air(world, (wlk_point){9, 912, 4});
    ask_for_grids(world);
}

static inline uint64_t hash_of(const wlk_world *world) {
    uint64_t checksum = 0;
    REQUIRE(wlk_world_checksum(world, &checksum) == WLK_OK);
    return checksum;
}

static inline bool saves_as(const wlk_world *world, wlk_bytes wanted) {
    const wlk_allocator allocator = wlk_world_allocator(world);
    wlk_bytes save = {0};
    const bool same = wlk_world_save(world, &save) == WLK_OUT_OF_MEMORY ||
                      (save.data && save.count == wanted.count && memcmp(save.data, wanted.data, save.count) == 0);
    wlk_release(&allocator, save.data);
    return same;
}

// Its own save loads, with its checksum, which is returned. Steps may have taken a forged value past its limits, and
// then only the saves agree.
static inline uint64_t require_a_true_copy(const wlk_world *world, wlk_world *copy, bool has_stepped) {
    const wlk_allocator allocator = wlk_world_allocator(world);
    const uint64_t checksum = hash_of(world);
    wlk_bytes save = {0};
    wlk_status status = wlk_world_save(world, &save);
    status = status == WLK_OK ? wlk_world_load(copy, save.data, save.count) : status;
    REQUIRE(status == WLK_OK || status == WLK_OUT_OF_MEMORY);
    REQUIRE(status != WLK_OK || hash_of(copy) == checksum || (has_stepped && save.data && saves_as(copy, save)));
    wlk_release(&allocator, save.data);
    return checksum;
}

// Of a world that is no client. A clock that is at its end refuses to go on. Returns the last checksum.
static inline uint64_t put_through_ordeal(wlk_world *world, wlk_world *copy) {
    const wlk_imprint foot = {sizeof foot, WLK_SOLE_FLAT, {0.06f, 0.14f}, {{0.7, (double)NAN, 0.7}, 0, 800}};
    ask_everything(world);
    (void)wlk_world_advance(world, 0.2);
    (void)wlk_imprint_stamp(world, &foot);
    ask_everything(world);
    (void)require_a_true_copy(world, copy, true);
    (void)wlk_world_skip(world, 700);
    (void)wlk_world_advance(world, 0.04);
    ask_everything(world);
    return require_a_true_copy(world, copy, true);
}

#endif
