// Shares the visibility out, and gives each share its layer.
#include "weather/fog/extinction.h"

#include "astro/place.h"
#include "base/maths.h"
#include "base/quick.h"
#include "weather/clouds/clouds.h"
#include "weather/fog/clear_air.h"
#include "weather/fog/shafts.h"
#include "weather/regional.h"

// All these are round figures.
#define THICKEST_HAZE_PER_M 2e-4f     // a visibility near 18 km; what is thicker lies in the ground layer
#define HAZE_OVER_FOG 0.35f           // of that: the inversion that holds fog down has clear air above it
#define THIN_MIST_M 8000.0f           // the visibility above which there is no such inversion, and no patches
#define FOG_DEPTH_PER_VISIBILITY 0.2f // dense fog is shallow, and thin mist fills the boundary layer
#define SHALLOWEST_FOG_M 300.0f
#define DEEPEST_FOG_M 1500.0f
#define DUST_DEPTH_M 1200.0f
#define RAISED_DUST_DEPTH_M 200.0f     // of that which comes from the ground here
#define STEADY_PRECIPITATION_MM_H 0.3f // from this rate on, the ground layer too reaches the clouds
#define SOLID_FOG_M 1000.0f            // the visibility above which fog is called mist...
#define PATCHY_MIST_M 2000.0f          // ...and that from which it has broken up
#define DAMP_HUMIDITY 0.8f             // in drier air there are no droplets to gather in patches
#define MISTY_HUMIDITY 0.93f
#define HAZE_BETWEEN_SHOWERS_PER_M 3.5e-5f // a visibility near 80 km
#define DUST_PATCHINESS 0.7f

// Over a layer's depth. The ramp and the billows leave the air at eye height alone.
#define CRISP_EDGE 0.1f
#define SOFT_EDGE 0.5f
#define RAMP 0.6f
#define BILLOW 0.25f
#define INTO_CLOUD 1.25f
#define TALLEST_FOG_BILLOW_M 60.0f

typedef struct fog_settings {
    double depth_m, patchiness;
} fog_settings;

static const wlk_setting SETTINGS[] = {
    {"fog.depth_m", offsetof(fog_settings, depth_m), WLK_SETTING_NUMBER, WLK_AUTO,
     "The height of the top of fog, mist or dust above the place; auto follows the visibility", .unit = "m", .min = 15,
     .max = 5000},
    {"fog.patchiness", offsetof(fog_settings, patchiness), WLK_SETTING_NUMBER, WLK_AUTO,
     "From 0, even, to 1, banks with clear air between; auto makes mist patchy and fog solid", .max = 1},
};

const wlk_system wlk_fog_system = {WLK_SYSTEM_SETTINGS(SETTINGS, fog_settings), .state_bytes = sizeof(wlk_dust_source)};

void wlk_dust_source_set(wlk_world *world, wlk_dust_source source) {
    *(wlk_dust_source *)wlk_system_state(world, &wlk_fog_system) = source;
}

static float raised_dust_per_m(const wlk_world *world, float wind_ms) {
    const wlk_dust_source *source = wlk_system_state(world, &wlk_fog_system);
    return source->strength * wind_ms * wind_ms * wlk_maxf(wind_ms - source->threshold_ms, 0);
}

void wlk_dust_lay(const wlk_world *world, wlk_weather *weather) {
    const float raised_per_m = raised_dust_per_m(world, weather->wind_speed_ms);
    const float all_per_m = KOSCHMIEDER / weather->visibility_m;
    const float added_per_m = raised_per_m - weather->dust * all_per_m;
    if (added_per_m > 1e-4f * all_per_m) {
        weather->visibility_m = wlk_maxf(KOSCHMIEDER / (all_per_m + added_per_m), 1);
        weather->dust = wlk_minf(raised_per_m / (all_per_m + added_per_m), 1);
    }
}

wlk_extinction_shares wlk_extinction_shares_of(const wlk_weather *weather, float place_m) {
    const float all = KOSCHMIEDER / weather->visibility_m;
    const float clean = wlk_minf(CLEAN_AIR_PER_M * exponential(-place_m / AIR_SCALE_HEIGHT_M), all);
    const float particles = all - clean;
    const float snow_mm_h = weather->precipitation_mm_h * weather->snow_fraction;
    const float rain_mm_h = weather->precipitation_mm_h - snow_mm_h; // hail counts as rain
    const float rain = rain_mm_h > 0 ? RAIN_PER_M * wlk_powf(rain_mm_h, RAIN_EXPONENT) : 0;
    const float snow = SNOW_PER_M * snow_mm_h;
    const float dust = particles * weather->dust;
    const float claimed = rain + snow + dust;
    const float scale = claimed > particles ? particles / claimed : 1;
    const float left = wlk_maxf(particles - claimed, 0);
    const float trapped = wlk_smoothstepf(KOSCHMIEDER / THIN_MIST_M, KOSCHMIEDER / SOLID_FOG_M, left);
    const float haze = wlk_minf(left, THICKEST_HAZE_PER_M * wlk_lerpf(1, HAZE_OVER_FOG, trapped));
    return (wlk_extinction_shares){clean, haze, left - haze, scale * dust, scale * rain, scale * snow};
}

static float or_auto(double setting, float automatic) {
    return isnan(setting) ? automatic : (float)setting;
}

static float share_of(float part, float whole) {
    return whole > 0 ? part / whole : 0;
}

static fog_model model_of(const fog_settings *settings, const wlk_weather *weather, wlk_extinction_shares shares,
                          float place_m, float raised_per_m) {
    const float ground_per_m = shares.fog + shares.dust;
    const float falling_per_m = shares.rain + shares.snow;
    const float dusty = share_of(shares.dust, ground_per_m);
    const float stirred = wlk_minf(weather->precipitation_mm_h / STEADY_PRECIPITATION_MM_H, 1);
    const float thin = wlk_smoothstepf(SOLID_FOG_M, PATCHY_MIST_M, weather->visibility_m);
    const float hazy = wlk_smoothstepf(THIN_MIST_M / 2, THIN_MIST_M, weather->visibility_m);
    const float misty =
        thin * (1 - hazy) * wlk_smoothstepf(DAMP_HUMIDITY, MISTY_HUMIDITY, weather->humidity) * (1 - stirred);

    const float fall_m = INTO_CLOUD * wlk_maxf(weather->cloud_base_m, SHALLOWEST_FOG_M);
    const float still_m = wlk_clampf(FOG_DEPTH_PER_VISIBILITY * weather->visibility_m, SHALLOWEST_FOG_M, DEEPEST_FOG_M);
    const float wet_m = wlk_lerpf(still_m, wlk_maxf(fall_m, still_m), stirred);
    const float raised = wlk_smoothstepf(0.5f, 1, share_of(raised_per_m, shares.dust));
    const float dust_m = wlk_lerpf(DUST_DEPTH_M, RAISED_DUST_DEPTH_M, raised);
    const float depth_m = or_auto(settings->depth_m, wlk_lerpf(wet_m, dust_m, dusty));
    const float edge = wlk_lerpf(CRISP_EDGE, SOFT_EDGE, wlk_maxf(thin, stirred));
    return (fog_model){
        .ground = {ground_per_m, place_m + depth_m, edge * depth_m, RAMP * depth_m},
        .falling = {falling_per_m, place_m + fall_m, (1 - 1 / INTO_CLOUD) * fall_m, SOFT_EDGE * fall_m},
        .billow_m = wlk_lerpf(wlk_minf(BILLOW * depth_m, TALLEST_FOG_BILLOW_M), BILLOW * depth_m, dusty),
        .patchiness = or_auto(settings->patchiness, wlk_lerpf(misty, DUST_PATCHINESS, dusty)),
        .dust = share_of(shares.dust, ground_per_m + falling_per_m),
        .haze_per_m = shares.haze,
    };
}

// Takes the storms' part out of the even veil. The air that it leaves is not quite clean.
static steady_rain hand_over(wlk_extinction_shares *shares, const wlk_weather *weather, float handed_mm_h) {
    steady_rain steady = {.rain_per_m = falling_per_m(RAIN_PER_M, 0, 1 - weather->snow_fraction),
                          .snow_per_m = SNOW_PER_M * weather->snow_fraction,
                          .even_mm_h = wlk_maxf(weather->precipitation_mm_h - handed_mm_h, 0)};
    const float whole_per_m = shares->rain + shares->snow;
    steady.even_per_m = falling_per_m(steady.rain_per_m, steady.snow_per_m, steady.even_mm_h);
    steady.even_scale =
        share_of(whole_per_m, falling_per_m(steady.rain_per_m, steady.snow_per_m, weather->precipitation_mm_h));
    if (handed_mm_h > 0) {
        const float kept = share_of(steady.even_mm_h, weather->precipitation_mm_h);
        shares->rain = falling_per_m(shares->rain, 0, kept);
        shares->snow *= kept;
        const float freed_per_m = whole_per_m - shares->rain - shares->snow;
        shares->haze = wlk_maxf(shares->haze, wlk_minf(shares->haze + freed_per_m, HAZE_BETWEEN_SHOWERS_PER_M));
    }
    return steady;
}

wlk_extinction wlk_extinction_of(const wlk_world *world, const wlk_weather *given) {
    wlk_weather dusty = *given;
    const wlk_weather *weather = &dusty;
    wlk_dust_lay(world, &dusty);
    const float place_m = (float)wlk_place_of(world).elevation_m;
    wlk_extinction_shares shares = wlk_extinction_shares_of(weather, place_m);
    const float handed_mm_h = wlk_storm_shares_of(world).precipitation * wlk_weather_of(world)->precipitation_mm_h;
    const steady_rain steady = hand_over(&shares, weather, handed_mm_h);
    const fog_model model = model_of(wlk_system_settings(world, &wlk_fog_system), weather, shares, place_m,
                                     raised_dust_per_m(world, weather->wind_speed_ms));
    return (wlk_extinction){shares, model, place_m, wlk_clouds_drift(world), wlk_showers_of(world, steady)};
}
