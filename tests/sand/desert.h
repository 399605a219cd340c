// A tank of dry sand under a steady wind. Its `depths_m` are the sand's.
#ifndef TESTS_SAND_DESERT_H
#define TESTS_SAND_DESERT_H

#include "core/fixture.h"
#include "water/tank.h"

#define RADIANS(degrees) ((degrees)*3.14159265358979 / 180)

typedef struct ground_at {
    double rock_m, sand_m;
} ground_at;

// Of a place, in metres downwind of the middle and to the side.
typedef ground_at land_shape(double along_m, double aside_m);

static inline void blow(wlk_world *world, double speed_ms, double from_deg) {
    assert_ok(wlk_world_set_number(world, "weather.wind_speed_ms", speed_ms));
    assert_ok(wlk_world_set_number(world, "weather.wind_from_deg", from_deg));
}

static inline double east_of(const tank *desert, uint32_t cell) {
    return (cell % desert->width + 0.5 - 0.5 * desert->width) * desert->cell_m;
}

static inline double south_of(const tank *desert, uint32_t cell) {
    const uint32_t row = cell / desert->width;
    return (row + 0.5 - 0.5 * desert->height) * desert->cell_m;
}

static inline tank desert_of(uint32_t width, uint32_t height, double cell_m, land_shape *shape, double from_deg) {
    tank desert = tank_of(width, height, cell_m);
    const double east = -sin(RADIANS(from_deg));
    const double south = cos(RADIANS(from_deg));
    for (uint32_t cell = 0; cell < desert.cells; cell++) {
        const double x = east_of(&desert, cell);
        const double z = south_of(&desert, cell);
        const ground_at ground = shape(x * east + z * south, z * east - x * south);
        desert.bed_m[cell] = (float)(ground.rock_m + ground.sand_m);
        desert.depths_m[cell] = (float)ground.sand_m;
    }
    assert_ok(wlk_world_set(desert.world, "terrain.loose", "sand"));
    tank_lay_bed(&desert);
    assert_ok(wlk_world_edit_terrain(
        desert.world, &(wlk_terrain_edit){sizeof(wlk_terrain_edit), 0, 0, width, height, .loose_m = desert.depths_m}));
    blow(desert.world, 18, from_deg);
    return desert;
}

static inline ground_at sheet(double along_m, double aside_m) {
    (void)along_m;
    (void)aside_m;
    return (ground_at){0, 2};
}

// Heaps of many sizes on rough rock, which shows between them.
static inline ground_at heaps(double along_m, double aside_m) {
    return (ground_at){sin(0.11 * along_m) * cos(0.07 * aside_m),
                       fmax(5 * sin(0.09 * along_m + 2 * sin(0.05 * aside_m)) + 2 * cos(0.21 * aside_m), 0)};
}

// Nowhere so steep that it slides.
static inline ground_at swells(double along_m, double aside_m) {
    return (ground_at){0, 1 + 0.3 * heaps(along_m, aside_m).sand_m};
}

static inline wlk_sand_budget sand_budget(const wlk_world *world) {
    wlk_sand_budget budget = {.size = sizeof budget};
    assert_ok(wlk_world_sand_budget(world, &budget));
    return budget;
}

static inline const float *terrain_heights_m(const wlk_world *world) {
    wlk_heightfield terrain = {.size = sizeof terrain};
    assert_ok(wlk_world_terrain(world, &terrain));
    return terrain.heights_m;
}

static inline double risen_m(const tank *desert, uint32_t cell) {
    return (double)terrain_heights_m(desert->world)[cell] - (double)desert->bed_m[cell];
}

// The sum of the sizes of the changes that the terrain shows.
static inline double reshaped_m(const tank *desert) {
    double sum_m = 0;
    for (uint32_t cell = 0; cell < desert->cells; cell++) {
        sum_m += fabs(risen_m(desert, cell));
    }
    return sum_m;
}

// Its wind is from the north, and it reaches 1 km each way from its middle.
static inline void add_zone(wlk_world *world, const char *name, float wind_ms, double east_m) {
    wlk_weather weather = preset(name);
    weather.wind_speed_ms = wind_ms;
    weather.wind_from_deg = 0;
    assert_ok(wlk_preset_define(world, name, &weather));
    wlk_zone zone = {sizeof zone, WLK_ZONE_RECTANGLE, "", {east_m, 0}, {1000, 1000}, .edge_m = 1};
    strncat(zone.preset, name, sizeof zone.preset - 1);
    assert_ok(wlk_zone_add(world, &zone, NULL));
}

// Lettau and Lettau's flux over level sand, under a logarithmic wind with a roughness of 1 mm.
static inline double lettau_m2_s(double wind_ms) {
    const double drag = 0.4 / log(10 / 0.001);
    const double friction_ms = drag * wind_ms;
    return 4.2 * 1.225 / 9.81 * friction_ms * friction_ms * fmax(friction_ms - drag * 8, 0) / 1600;
}

#endif
