#include "world/wind.h"

#include "astro/clock.h"
#include "base/ranges.h"
#include "base/sized.h"
#include "ground/breeze/breeze.h"
#include "ground/makeup/makeup.h"
#include "world/air.h"

#include <math.h>
#include <welkin/air.h>
#include <welkin/terrain.h>
#include <welkin/zone.h>

static const double STANDARD_HEIGHT_M = 10;
static const float SMOOTHED_M = 10; // below this the ground flattens the eddies

static float level_speed(const wlk_air *air) {
    return sqrtf(air->wind_ms[0] * air->wind_ms[0] + air->wind_ms[2] * air->wind_ms[2]);
}

// The position must be finite.
static wind_sway sway_over(const wlk_world *world, wlk_point origin, double *ground_m, wlk_air *standard) {
    wlk_weather weather = {.size = sizeof weather};
    (void)wlk_ground_height_at(world, origin.x, origin.z, ground_m);
    const double smooth_m = wlk_smooth_ground_m(world, origin.x, origin.z); // which the air knows
    *standard = wlk_open_air_at(world, (wlk_point){origin.x, smooth_m + STANDARD_HEIGHT_M, origin.z});
    (void)wlk_weather_at(world, origin.x, origin.z, &weather);
    return wlk_sway_about(world, origin, (vec2){standard->wind_ms[0], standard->wind_ms[2]}, weather.gustiness,
                          wlk_clocks_of(world).tick_fraction);
}

wind_sway wlk_sway_at(const wlk_world *world, wlk_point origin) {
    double ground_m = 0;
    wlk_air standard;
    return sway_over(world, origin, &ground_m, &standard);
}

wlk_status wlk_wind_at(const wlk_world *world, wlk_point position, wlk_wind *wind) {
    const wlk_status status = wlk_check_position(world, position, "wind");
    if (status != WLK_OK) {
        return status;
    }
    const wlk_air air = wlk_open_air_at(world, position);
    double ground_m = 0;
    wlk_air standard;
    const wind_sway sway = sway_over(world, position, &ground_m, &standard);
    const float above_m = (float)fmin(fmax(position.y - ground_m, 0), (double)GUSTY_DEPTH_M);
    const float share = sway_share(above_m, level_speed(&air) / fmaxf(level_speed(&standard), 1e-6f));
    const float gust = gust_at(&sway, 0, 0);
    const float gust_ms = share * gust_speed_ms(&sway, gust);
    const vec3 coarse_ms = {air.wind_ms[0] + gust_ms * sway.heading.x, air.wind_ms[1],
                            air.wind_ms[2] + gust_ms * sway.heading.y};
    const wlk_breeze breeze = wlk_breeze_at(world, position, coarse_ms);
    const vec3 eddies_ms = eddies_at(&sway, 0, 0, 0);
    const float stirred = share * breeze.stirred;
    const wlk_wind found = {
        .size = sizeof found,
        .velocity_ms = {breeze.velocity_ms.x + stirred * eddies_ms.x,
                        breeze.velocity_ms.y + stirred * eddies_ms.y * saturated(above_m / SMOOTHED_M),
                        breeze.velocity_ms.z + stirred * eddies_ms.z},
        .mean_ms = {air.wind_ms[0], air.wind_ms[1], air.wind_ms[2]},
        .gust = gust * sway_share(above_m, 1),
    };
    return WLK_WRITE_SIZED(wlk_wind, wind, &found);
}
