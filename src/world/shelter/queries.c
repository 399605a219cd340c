// The queries that take shelter into account, but for that of the air.
#include "astro/clock.h"
#include "astro/low_sun.h"
#include "astro/place.h"
#include "base/ranges.h"
#include "base/sized.h"
#include "ground/column.h"
#include "ground/exposure.h"
#include "ground/mantle/mantle.h"
#include "ground/shelter/blockers.h"
#include "world/air.h"
#include "world/shelter/fall.h"

#include <welkin/terrain.h>
#include <welkin/zone.h>

#define SKY_REACH_M 1000.0
#define SKY_LIFT_M 0.002
#define GOLDEN_COSINE (-0.7373688780783197) // of the golden angle
#define GOLDEN_SINE 0.6754902942615238

enum {
    SKY_RAYS = 32
};

// The rays lie on a Fibonacci spiral, and stand for equal solid angles.
static float enclosure_at(const wlk_world *world, wlk_point position) {
    if (wlk_blockers_bury(world, position)) {
        return 1;
    }
    position.y += SKY_LIFT_M;
    double east = 1;
    double south = 0;
    uint32_t barred = 0;
    for (uint32_t i = 0; i < SKY_RAYS; i++) {
        const double rise = (i + 0.5) / SKY_RAYS;
        const double level_m = SKY_REACH_M * sqrt(1 - rise * rise);
        const wlk_point to = {position.x + level_m * east, position.y + SKY_REACH_M * rise,
                              position.z + level_m * south};
        barred += wlk_blockers_bar(world, position, to);
        const double turned = GOLDEN_COSINE * east - GOLDEN_SINE * south;
        south = GOLDEN_SINE * east + GOLDEN_COSINE * south;
        east = turned;
    }
    return (float)barred / SKY_RAYS;
}

wlk_status wlk_shelter_at(const wlk_world *world, wlk_point position, wlk_shelter *shelter) {
    const wlk_status status = wlk_check_position(world, position, "shelter");
    if (status != WLK_OK) {
        return status;
    }
    const vec3 fall_ms = wlk_fall_ms(world, position.x, position.z);
    const wlk_shelter found = {
        .exposure = wlk_exposure_to_fall(world, position),
        .roof_m = wlk_roof_m(world, position, fall_ms),
        .enclosure = wlk_blockers_of(world)->count > 0 ? enclosure_at(world, position) : 0,
        .fall_ms = {fall_ms.x, fall_ms.y, fall_ms.z},
    };
    return WLK_WRITE_SIZED(wlk_shelter, shelter, &found);
}

wlk_status wlk_surface_at(const wlk_world *world, double x, double z, wlk_surface *surface) {
    const wlk_status status = wlk_check_place(world, x, z, "surface");
    if (status != WLK_OK) {
        return status;
    }
    float exposure = 1;
    if (wlk_blockers_of(world)->count > 0) {
        double ground_m = 0;
        (void)wlk_ground_height_at(world, x, z, &ground_m);
        const wlk_point ground = {x, ground_m, z};
        const bool snow_lies = wlk_exposed_surface_at(world, x, z, 1).snow_depth_m > 0; // it drifts into any lee
        exposure = snow_lies ? wlk_exposure_overhead(world, ground) : wlk_exposure_to_fall(world, ground);
    }
    const wlk_surface found = wlk_exposed_surface_at(world, x, z, exposure);
    return WLK_WRITE_SIZED(wlk_surface, surface, &found);
}

// What keeps the fall off is taken to keep the sun off too.
static column_forcing forcing_at(const wlk_world *world, wlk_point position, const wlk_air *air, float exposure) {
    wlk_regional local = {.weather.size = sizeof local.weather, .shortwave_w_m2 = NAN, .longwave_w_m2 = NAN};
    (void)wlk_weather_at(world, position.x, position.z, &local.weather);
    local.weather.temperature_c = air->temperature_c;
    local.weather.dew_point_c = air->dew_point_c;
    const wlk_place place = wlk_place_of(world);
    const double sun_rise = wlk_sun_rise(wlk_clocks_of(world).calendar, place.latitude_deg, place.longitude_deg);
    column_forcing forcing = wlk_exposure(&local, place.elevation_m, (float)sun_rise);
    forcing.shortwave_w_m2 *= exposure;
    return forcing;
}

// The film is linear in time between its limits, so a step of any length is exact.
wlk_status wlk_wetness_follow(const wlk_world *world, wlk_point position, double seconds, float *wetness) {
    const wlk_status status = wetness ? wlk_check_position(world, position, "shelter") : wlk_fail_null("wetness");
    if (status != WLK_OK) {
        return status;
    }
    if (!(seconds >= 0) || isinf(seconds)) {
        return wlk_fail(WLK_INVALID, "wetness cannot follow %g seconds: give 0 or more", seconds);
    }
    if (!(*wetness >= 0 && *wetness <= 1)) {
        return wlk_fail(WLK_INVALID, "a wetness of %g is not from 0 to 1", (double)*wetness);
    }
    const wlk_air air = wlk_open_air_at(world, position);
    const float exposure = wlk_exposure_to_fall(world, position);
    const float liquid_mm_h = air.precipitation_mm_h - (air.temperature_c > 0 ? 0 : air.snow_mm_h);
    const float gain_mm_s =
        exposure * liquid_mm_h * HOURS_PER_SECOND - drying_mm_s(forcing_at(world, position, &air, exposure));
    *wetness = (float)wlk_clamp((double)*wetness + seconds * (double)(gain_mm_s / SOAKED_FILM_MM), 0, 1);
    return WLK_OK;
}
