// The shafts under the raining cells, and the extinction of all local precipitation.
#ifndef WLK_WEATHER_FOG_SHOWERS_H
#define WLK_WEATHER_FOG_SHOWERS_H

#include "weather/clouds/local.h"
#include "weather/fog/layers.h"
#include "weather/fog/shaft_types.h"

// Per metre, at 1 mm/h of water.
#define RAIN_PER_M 2.12e-4f
#define SNOW_PER_M 4.917e-3f

// Round figures.
#define RAIN_FALL_MS 7.0f
#define HAIL_FALL_MS 16.0f
#define SNOW_FALL_MS 1.5f
#define FAINTEST_MM_H 0.002f

typedef struct wlk_shaft_list {
    uint32_t count;
    float top_m; // of the highest
    rain_shaft shafts[MOST_SHAFTS];
} wlk_shaft_list;

// It points into the world, and holds until that changes.
typedef struct wlk_showers {
    const wlk_shaft_list *list;     // at the latest tick; null if no cell rains
    const wlk_storm_fields *fields; // null if the grid adds and takes no rain
    const cloud_clearing *clearing; // null if no steady rain is painted out
    steady_rain steady;
} wlk_showers;

// Its state is a wlk_shaft_list, which world/shafts.c fills, since shafts stand on the ground.
extern const wlk_system wlk_showers_system;

wlk_showers wlk_showers_of(const wlk_world *world, steady_rain steady);

// The mean extinction that they add along a piece whose height changes evenly, or at a point if its ends are the same.
// The grid's rain lies as `falling` does.
WLK_API float wlk_showers_mean_per_m(const wlk_showers *showers, fog_layer falling, wlk_point from, wlk_point to);

#endif
