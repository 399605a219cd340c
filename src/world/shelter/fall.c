#include "world/shelter/fall.h"

#include "ground/shelter/blockers.h"
#include "weather/blend.h"
#include "world/air.h"

#include <welkin/terrain.h>

#define RAIN_MS 5.0f // the mean by water, at 10 mm/h
#define SNOW_MS 1.0f
#define HAIL_MS 14.0f     // of stones 1 cm across
#define WIND_HEIGHT_M 2.0 // the wind that carries the fall under a roof
#define TRACE_MM_H 0.1f   // below this the kind gives way to that which the temperature would bring
#define LIFT_M 0.002      // a point on a blocker's top is not under it
#define SPREAD 0.1        // how far the slants of single drops differ; round

vec3 wlk_fall_ms(const wlk_world *world, double x, double z) {
    double ground_m = 0;
    (void)wlk_ground_height_at(world, x, z, &ground_m);
    const wlk_air air = wlk_open_air_at(world, (wlk_point){x, ground_m + WIND_HEIGHT_M, z});
    const float lacking_mm_h = wlk_maxf(TRACE_MM_H - air.precipitation_mm_h, 0);
    const float lacking_ms = wlk_lerpf(RAIN_MS, SNOW_MS, snow_share(air.temperature_c));
    const float down_ms =
        (air.rain_mm_h * RAIN_MS + air.snow_mm_h * SNOW_MS + air.hail_mm_h * HAIL_MS + lacking_mm_h * lacking_ms) /
        (air.precipitation_mm_h + lacking_mm_h);
    const float wind_ms = sqrtf(air.wind_ms[0] * air.wind_ms[0] + air.wind_ms[2] * air.wind_ms[2]);
    const float kept = wind_ms > STEEPEST_SLANT * down_ms ? STEEPEST_SLANT * down_ms / wind_ms : 1;
    return (vec3){kept * air.wind_ms[0], -down_ms, kept * air.wind_ms[2]};
}

// From a point to the top of the highest blocker; 0 above that.
static double headroom_m(const wlk_world *world, wlk_point position) {
    const blocker_set *set = wlk_blockers_of(world);
    return set->count > 0 ? wlk_max(wlk_blockers_bounds(set)->high[1] - position.y, 0) : 0;
}

static wlk_point source_of(wlk_point position, vec3 fall_ms, double rise_m) {
    const double seconds = rise_m / (double)fall_ms.y;
    return (wlk_point){position.x + (double)fall_ms.x * seconds, position.y + rise_m,
                       position.z + (double)fall_ms.z * seconds};
}

// Back along the fall, and up: off a roof and off a windward wall alike.
static wlk_point lifted(wlk_point position, vec3 fall_ms) {
    return source_of(position, fall_ms, LIFT_M);
}

float wlk_roof_m(const wlk_world *world, wlk_point position, vec3 fall_ms) {
    if (wlk_blockers_bury(world, position)) {
        return 0;
    }
    const double rise_m = headroom_m(world, position);
    const wlk_point from = lifted(position, fall_ms);
    const float share = rise_m > 0 ? wlk_blockers_hit(world, from, source_of(from, fall_ms, rise_m)) : (float)NO_HIT;
    const float secant = sqrtf(fall_ms.x * fall_ms.x + fall_ms.y * fall_ms.y + fall_ms.z * fall_ms.z) / -fall_ms.y;
    return share <= 1 ? secant * (float)(LIFT_M + (double)share * rise_m) : INFINITY;
}

// The soft edge lies outside the mean line's shadow, so that nothing leaks. It widens with the distance to the roof.
static float exposure_at(const wlk_world *world, wlk_point position, bool slanted) {
    static const double ROUND[][2] = {{1, 0},     {-1, 0},     {0, 1},      {0, -1},
                                      {0.4, 0.4}, {0.4, -0.4}, {-0.4, 0.4}, {-0.4, -0.4}};
    if (wlk_blockers_bury(world, position)) {
        return 0;
    }
    const double rise_m = headroom_m(world, position);
    const double reach_m = rise_m * ((double)STEEPEST_SLANT + SPREAD) + 1;
    if (rise_m == 0 ||
        !wlk_blockers_near(world, (wlk_point){position.x - reach_m, position.y, position.z - reach_m},
                           (wlk_point){position.x + reach_m, position.y + rise_m, position.z + reach_m})) {
        return 1;
    }
    const vec3 fall_ms = slanted ? wlk_fall_ms(world, position.x, position.z) : (vec3){0, -1, 0};
    const wlk_point from = lifted(position, fall_ms);
    const wlk_point to = source_of(from, fall_ms, rise_m);
    if (wlk_blockers_bar(world, from, to)) {
        return 0;
    }
    const double aside_m = SPREAD * rise_m;
    float exposure = 1;
    for (size_t i = 0; i < WLK_COUNT_OF(ROUND) && exposure > 0; i++) {
        const wlk_point aside = {to.x + aside_m * ROUND[i][0], to.y, to.z + aside_m * ROUND[i][1]};
        exposure -= wlk_blockers_bar(world, from, aside) ? 0.25f : 0; // half of them, at a straight edge
    }
    return exposure;
}

float wlk_exposure_to_fall(const wlk_world *world, wlk_point position) {
    return exposure_at(world, position, true);
}

float wlk_exposure_overhead(const wlk_world *world, wlk_point position) {
    return exposure_at(world, position, false);
}
