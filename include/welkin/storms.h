// Storms: convective cells that grow on a grid of the lowest air round the place, and fronts that cross it.
#ifndef WELKIN_STORMS_H
#define WELKIN_STORMS_H

#include <welkin/weather.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WLK_MOST_STORM_CELLS 64
#define WLK_MOST_FRONTS 8

// Heights are above sea level.
typedef struct wlk_storm_cell {
    uint32_t size;
    float age_s;          // of nature's time, which runs at storms.pace times the sky clock
    uint64_t id;          // never 0, and never used again
    double center_m[2];   // of its base: east and south
    float velocity_ms[2]; // by the sky clock
    float radius_m;
    float base_m, top_m;
    float updraught_ms;
    float water;       // how full its tower is: 0 at its birth and its death, 1 in its prime
    float anvil_m;     // how far its anvil has spread
    float shear_ms[2]; // the wind at its top, less its own velocity: it leans that way, and its anvil blows there
    float precipitation_mm_h; // under its middle, as water; 0 while the precipitation is pinned
    float hail_fraction;
} wlk_storm_cell;

// The cells, oldest first. They move smoothly between the grid's steps.
WLK_API uint32_t wlk_storm_cell_count(const wlk_world *world);
WLK_API wlk_status wlk_storm_cell_get(const wlk_world *world, uint32_t index, wlk_storm_cell *cell);

typedef enum wlk_front_kind {
    WLK_FRONT_COLD = 1, // a line of storms, with cooler air behind it
    WLK_FRONT_WARM = 2, // a wide sheet of cloud and steady rain ahead of it
} wlk_front_kind;

typedef struct wlk_front {
    uint32_t size;
    wlk_front_kind kind;
    double through_m[2]; // a point on its line now: east and south
    double heading_deg;  // toward which it moves, clockwise from north
    double speed_ms;     // by the sky clock
    double strength;     // 0 to 1
    double width_m;
} wlk_front;

// Never 0.
typedef uint64_t wlk_front_id;

// A front ends by itself once it has left the grid behind. `id` may be null.
WLK_API wlk_status wlk_front_add(wlk_world *world, const wlk_front *front, wlk_front_id *id);
WLK_API wlk_status wlk_front_remove(wlk_world *world, wlk_front_id id);

typedef enum wlk_storm_field {
    WLK_STORM_PRECIPITATION = 1, // mm/h at the ground
    WLK_STORM_REFLECTIVITY = 2,  // dBZ, as a weather radar shows it
    WLK_STORM_TEMPERATURE = 3,   // degrees Celsius at the place's elevation
    WLK_STORM_HUMIDITY = 4,      // 0 to 1
    WLK_STORM_UPLIFT = 5,        // m/s at the cloud base
    WLK_STORM_WIND_EAST = 6,     // m/s
    WLK_STORM_WIND_SOUTH = 7,
    WLK_STORM_CLOUD_WATER = 8,    // stratiform, in kg/m2
    WLK_STORM_ANVIL_ICE = 9,      // kg/m2
    WLK_STORM_SOIL_MOISTURE = 10, // 0 to 1
} wlk_storm_field;

// A rectangle of the land, as texels in rows from the north, each from the west.
typedef struct wlk_map_area {
    uint32_t size;
    uint32_t columns, rows;
    uint32_t reserved; // 0
    double center_m[2];
    double extent_m[2];
} wlk_map_area;

// Writes columns x rows values. Beyond the grid, and while it rests, they are the regional weather's.
WLK_API wlk_status wlk_storm_map(const wlk_world *world, wlk_storm_field field, const wlk_map_area *area,
                                 float *values);

#ifdef __cplusplus
}
#endif
#endif
