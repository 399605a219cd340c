#include "world/air.h"

#include "astro/clock.h"
#include "astro/place.h"
#include "base/maths.h"
#include "base/ranges.h"
#include "base/sized.h"
#include "ground/makeup/makeup.h"
#include "weather/aloft.h"
#include "weather/climate/climate.h"
#include "weather/clouds/clouds.h"
#include "weather/fog/extinction.h"
#include "weather/regional.h"
#include "weather/storms/storms.h"
#include "weather/volumes/survey.h"
#include "weather/zones.h"
#include "world/shelter/fall.h"

#include <math.h>

#define FARTHEST_SIGHT_M 300000.0f // through molecules alone
#define POOL_DEPTH_M 1200.0f       // above the ground, where a storm's cold air and gusts end; round
#define LIFT_ENDS_M 4000.0f        // and where the lift from below does

typedef struct air_column {
    wlk_air_profile profile;
    wlk_extinction extinction;
} air_column;

// Only what queries share: none of it is saved.
typedef struct air_state {
    wlk_place place;
    wlk_zones zones;
    int64_t lived_us;
    bool snow_in_season;
    air_column regional;
    air_column in_zone[WLK_MOST_ZONES]; // in the order of `zones`
} air_state;

static air_column column_of(const wlk_world *world, const air_state *state, const wlk_weather *weather) {
    return (air_column){wlk_air_profile_of(weather, &state->place, state->snow_in_season),
                        wlk_extinction_of(world, weather)};
}

static void refresh(wlk_world *world) {
    air_state *state = wlk_system_state(world, &wlk_air_system);
    const wlk_moment now = wlk_moment_of(world);
    state->place = wlk_place_of(world);
    state->zones = wlk_zones_of(world);
    state->lived_us = now.lived_us;
    state->snow_in_season = wlk_snow_is_in_season(world, now.calendar);
    state->regional = column_of(world, state, wlk_weather_of(world));
    for (uint32_t i = 0; i < state->zones.count; i++) {
        wlk_weather weather;
        wlk_zone_weather(&state->zones.live[i], now.lived_us, &weather);
        state->in_zone[i] = column_of(world, state, &weather);
    }
}

const wlk_system wlk_air_system = {.state_bytes = sizeof(air_state), .refresh = refresh};

// The topmost zone that reaches the point decides. Only in its soft edge is there anything to blend.
static air_column column_at(const wlk_world *world, wlk_point position) {
    const air_state *state = wlk_system_state(world, &wlk_air_system);
    for (uint32_t count = state->zones.count; count > 0; count--) {
        const float weight = wlk_zone_weight(&state->zones.live[count - 1], position.x, position.z, state->lived_us);
        if (weight == 1.0f) {
            return state->in_zone[count - 1];
        }
        if (weight > 0.0f) {
            wlk_weather weather = *wlk_weather_of(world);
            wlk_zones_lay((wlk_zones){state->zones.live, count}, position.x, position.z, state->lived_us, &weather);
            return column_of(world, state, &weather);
        }
    }
    return state->regional;
}

// How much of the weather at a point is the region's, and no zone's.
static float share_outside_zones(const wlk_world *world, wlk_point position) {
    const air_state *state = wlk_system_state(world, &wlk_air_system);
    float outside = 1.0f;
    for (uint32_t i = 0; i < state->zones.count; i++) {
        outside *= 1.0f - wlk_zone_weight(&state->zones.live[i], position.x, position.z, state->lived_us);
    }
    return outside;
}

// Lays the storms over a profile, for one height in it. Returns the uplift there.
static float feel_storms(const wlk_world *world, wlk_point position, double ground_m, wlk_air_profile *profile) {
    const wlk_weather *weather = wlk_weather_of(world);
    const wlk_storm_air air = wlk_storm_air_at(world, WLK_BETWEEN_TICKS, position.x, position.z);
    const wlk_storm_fall regional = {weather->precipitation_mm_h, weather->hail_fraction};
    const wlk_storm_fall fall = wlk_storm_fall_at(world, &air, regional, position.x, position.z);
    const float share = share_outside_zones(world, position);
    const float above_m = (float)wlk_clamp(position.y - ground_m, 0.0, (double)LIFT_ENDS_M);
    const float low = share * wlk_smoothstepf(POOL_DEPTH_M, 0.0f, above_m);
    profile->temperature_c += low * air.warming_c;
    profile->dew_point_c += low * air.moistening_c;
    profile->east_ms += low * air.wind_ms[0];
    profile->south_ms += low * air.wind_ms[1];
    profile->precipitation_mm_h = wlk_maxf(profile->precipitation_mm_h - share * regional.precipitation_mm_h, 0.0f) +
                                  share * fall.precipitation_mm_h;
    profile->hail_share = wlk_clampf(profile->hail_share + share * (fall.hail_fraction - regional.hail_fraction), 0, 1);
    profile->most_snow = wlk_minf(profile->most_snow, 1.0f - profile->hail_share);
    const float lifted = wlk_minf(above_m / POOL_DEPTH_M, wlk_smoothstepf(LIFT_ENDS_M, POOL_DEPTH_M, above_m));
    return share * (lifted * air.uplift_ms + (above_m > 0.0f ? wlk_storm_updraught_ms(world, position) : 0.0f));
}

wlk_air wlk_open_air_at(const wlk_world *world, wlk_point position) {
    const double ground_m = wlk_smooth_ground_m(world, position.x, position.z);
    air_column column = column_at(world, position);
    const float uplift_ms = wlk_storms_are_felt(world) ? feel_storms(world, position, ground_m, &column.profile) : 0.0f;
    wlk_air found = wlk_air_aloft(&column.profile, position.y, ground_m);
    found.wind_ms[1] = uplift_ms;
    if (column.extinction.model.ground.per_m > 0) {
        column.extinction.drift = wlk_clouds_drift(world); // its wisps move on between ticks
    }
    position.y = fmax(position.y, ground_m);
    found.visibility_m = KOSCHMIEDER / fmaxf(wlk_extinction_at(&column.extinction, position) +
                                                 wlk_bodies_extinction_per_m(world, position),
                                             KOSCHMIEDER / FARTHEST_SIGHT_M);
    return found;
}

wlk_status wlk_air_at(const wlk_world *world, wlk_point position, wlk_air *air) {
    const wlk_status status = wlk_check_position(world, position, "air");
    if (status != WLK_OK) {
        return status;
    }
    wlk_air found = wlk_open_air_at(world, position);
    if (found.precipitation_mm_h > 0.0f) {
        const float exposure = wlk_exposure_to_fall(world, position);
        found.precipitation_mm_h *= exposure;
        found.rain_mm_h *= exposure;
        found.snow_mm_h *= exposure;
        found.hail_mm_h *= exposure;
    }
    return WLK_WRITE_SIZED(wlk_air, air, &found);
}
