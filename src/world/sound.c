#include <welkin/sound.h>

#include "base/maths.h"
#include "base/sized.h"
#include "ground/shelter/blockers.h"
#include "world/air.h"

#include <welkin/shelter.h>
#include <welkin/terrain.h>
#include <welkin/wind.h>
#include <welkin/zone.h>

// Round figures. At each of the first three a level is 0.71.
static const float LOUD_RAIN_MM_H = 20, LOUD_HAIL_MM_H = 8, LOUD_WIND_MS = 18;
static const float THROUGH_WALLS = 0.15f;
static const float HALF_HEARD_ROOF_M = 6, HALF_HEARD_GROUND_M = 60;
static const double HIGHEST_ROOF_M = 100, EAR_M = 2;

// The sound's pressure goes as a power of its cause, and is then compressed.
static float level_of(float share_of_loud, double power) {
    const double pressure = share_of_loud > 0 ? wlk_pow((double)share_of_loud, power) : 0;
    return (float)(pressure / sqrt(1 + pressure * pressure));
}

// The drops' energy grows a little faster than the rate, and pressure is its root.
static float patter_of(float share_of_loud) {
    return level_of(share_of_loud, 0.6);
}

// Rain that slants in under a roof still drums on it, so the roof is looked for straight up.
static float roof_nearness(const wlk_world *world, wlk_point listener) {
    const float share =
        wlk_blockers_hit(world, listener, (wlk_point){listener.x, listener.y + HIGHEST_ROOF_M, listener.z});
    return share <= 1 ? HALF_HEARD_ROOF_M / (HALF_HEARD_ROOF_M + share * (float)HIGHEST_ROOF_M) : 0;
}

wlk_status wlk_sound_at(const wlk_world *world, wlk_point listener, wlk_sound *sound) {
    wlk_shelter shelter = {.size = sizeof shelter};
    wlk_wind wind = {.size = sizeof wind};
    wlk_weather weather = {.size = sizeof weather};
    double ground_m = 0;
    wlk_status status = wlk_shelter_at(world, listener, &shelter);
    status = status ? status : wlk_wind_at(world, listener, &wind);
    status = status ? status : wlk_weather_at(world, listener.x, listener.z, &weather);
    status = status ? status : wlk_ground_height_at(world, listener.x, listener.z, &ground_m);
    if (status != WLK_OK) {
        return status;
    }
    const wlk_air air = wlk_open_air_at(world, (wlk_point){listener.x, fmax(listener.y, ground_m + EAR_M), listener.z});
    const float muffled = wlk_smoothstepf(0.5f, 1, shelter.enclosure);
    const float outside = wlk_lerpf(1, THROUGH_WALLS, muffled);
    const float above_m = (float)wlk_clamp(listener.y - ground_m - EAR_M, 0, 1e6);
    const float ground = outside * HALF_HEARD_GROUND_M / (HALF_HEARD_GROUND_M + above_m);
    const float roof = roof_nearness(world, listener);
    const float rain = patter_of(air.rain_mm_h / LOUD_RAIN_MM_H);
    const float speed_ms = sqrtf(air.wind_ms[0] * air.wind_ms[0] + air.wind_ms[2] * air.wind_ms[2]);
    const float gust_ms = speed_ms * (1 + weather.gustiness * wind.gust);
    const float rush = outside * level_of(speed_ms / LOUD_WIND_MS, 1.5);
    const wlk_sound found = {
        .rain = ground * rain,
        .roof_rain = roof * rain,
        .hail = wlk_maxf(ground, roof) * patter_of(air.hail_mm_h / LOUD_HAIL_MM_H),
        .wind = rush,
        .gust = outside * level_of(gust_ms / LOUD_WIND_MS, 1.5) - rush,
        .muffled = muffled,
    };
    return WLK_WRITE_SIZED(wlk_sound, sound, &found);
}
