// Every cloud at a point: the layers, the storms and a game's own.
#include "astro/luminaries.h"
#include "astro/place.h"
#include "base/ranges.h"
#include "base/sized.h"
#include "ground/makeup/makeup.h"
#include "weather/clouds/cirrus.h"
#include "weather/clouds/cover.h"
#include "weather/clouds/depth.h"
#include "weather/clouds/shadow.h"
#include "weather/volumes/survey.h"
#include "world/air.h"
#include "world/sight_point.h"

#include <welkin/air.h>
#include <welkin/zone.h>

static const float INSIDE_PER_M = KOSCHMIEDER / 1000; // a visibility of a kilometre
static const float DEEPEST = 100.0f;                  // of the optical depth toward the sun
static const double HIGHEST_LAYER_M = 40000;
static const double LIFTED_M = 2000; // above the cloud base, over which the lift from below dies away; round

// Relative to the point that is asked about, but for heights.
typedef struct layered_sky {
    cloud_sky clouds;
    cirrus_sky cirrus;
} layered_sky;

static float layers_depth(const wlk_world *world, const cloud_sky *sky, wlk_point from, wlk_point to) {
    float depth = 0;
    for (uint32_t i = 0; i < sky->count && depth < DEEPEST; i++) {
        depth += wlk_cloud_depth(wlk_clouds_tables(world), sky, i, from, to, DEEPEST - depth);
    }
    return depth;
}

// Along the line on which the picture's shadows are found.
static float sun_depth(const wlk_world *world, const layered_sky *sky, wlk_point position) {
    const wlk_luminaries luminaries = wlk_luminaries_at_tick(world);
    const vec3 toward =
        wlk_cloud_shadow_direction(luminaries.by_moon ? luminaries.moon.direction : luminaries.sun.direction);
    const double rise_m = wlk_max(HIGHEST_LAYER_M - position.y, 0);
    const double length_m = rise_m / (double)toward.y;
    const wlk_point top = {length_m * (double)toward.x, position.y + rise_m, length_m * (double)toward.z};
    const wlk_point foot = {0, position.y, 0};
    const float depth = wlk_cirrus_depth(&sky->cirrus, foot, top) + layers_depth(world, &sky->clouds, foot, top);
    return wlk_minf(depth + wlk_bodies_depth_toward(world, position, toward, DEEPEST - depth), DEEPEST);
}

// The storm grid's lift is that at the cloud base. It starts from nothing at the ground.
static float uplift_ms(const wlk_world *world, wlk_point position, double base_m) {
    const double ground_m = wlk_smooth_ground_m(world, position.x, position.z);
    const double from_ground = (position.y - ground_m) / wlk_max(base_m - ground_m, 1);
    const double share = wlk_clamp(wlk_min(from_ground, 1 - (position.y - base_m) / LIFTED_M), 0, 1);
    return (float)share * wlk_storm_air_at(world, WLK_AT_TICK, position.x, position.z).uplift_ms +
           wlk_bodies_uplift_ms(world, position);
}

static wlk_cloud_sample sample_clouds(const wlk_world *world, wlk_point position, const wlk_air *air) {
    wlk_weather weather = {.size = sizeof weather};
    (void)wlk_weather_at(world, position.x, position.z, &weather); // it takes any finite point
    const wlk_point origin = {position.x, wlk_place_of(world).elevation_m, position.z};
    const cloud_drift drift = wlk_clouds_drift_at_tick(world);
    const layered_sky sky = {wlk_local_sky(world, &weather, drift, origin),
                             wlk_cirrus_sky(wlk_clouds_tables(world), &weather, drift, origin)};
    const float per_m =
        layers_depth(world, &sky.clouds, (wlk_point){-0.5, position.y, 0}, (wlk_point){0.5, position.y, 0}) +
        wlk_bodies_extinction_per_m(world, position);
    return (wlk_cloud_sample){.size = sizeof(wlk_cloud_sample),
                              .inside = per_m > INSIDE_PER_M,
                              .extinction_per_m = per_m,
                              .uplift_ms = uplift_ms(world, position, origin.y + (double)weather.cloud_base_m),
                              .humidity = per_m > INSIDE_PER_M ? 1 : wlk_lerpf(air->humidity, 1, per_m / INSIDE_PER_M),
                              .temperature_c = air->temperature_c,
                              .sun_depth = sun_depth(world, &sky, position)};
}

wlk_status wlk_cloud_at(const wlk_world *world, wlk_point position, wlk_cloud_sample *sample) {
    const wlk_status status = wlk_check_position(world, position, "cloud");
    if (status != WLK_OK) {
        return status;
    }
    const wlk_air air = wlk_open_air_at(world, position);
    const wlk_cloud_sample found = sample_clouds(world, point_in_sight(position), &air);
    return WLK_WRITE_SIZED(wlk_cloud_sample, sample, &found);
}
