#include "weather/aloft.h"

#include "base/maths.h"
#include "weather/blend.h"
#include "weather/saturation.h"

// The standard atmosphere's.
#define SEA_LEVEL_C 15.0f
#define TROPOPAUSE_M 11000.0f
#define DRY_AIR_J_KG_K 287.053f
#define GRAVITY_MS2 9.80665f
#define PRESSURE_EXPONENT (GRAVITY_MS2 / (DRY_AIR_J_KG_K * WLK_LAPSE_C_PER_M))

#define DEEPEST_M (-12000.0) // the air is the same below this, and above the next
#define HIGHEST_M 300000.0
#define LOWEST_DEW_POINT_C (-150.0f)

// With this roughness the logarithmic wind is 1.7 times that at 10 m where the clouds are, at 1,260 m.
#define ROUGHNESS_M 0.01f
#define ANEMOMETER_M 10.0f
#define VEER_TANGENT 0.268f  // of half of 30 degrees; round
#define HALF_VEERED_M 300.0f // round
#define TROPICS_DEG 15.0f    // the turn dies away toward the equator; round

#define THINNING_SHARE 0.25f // of a cloud's depth

// The logarithm of the pressure over that `rise_m` lower down, in the troposphere. The temperature is the lower one.
static float log_pressure(float temperature_c, float rise_m) {
    return PRESSURE_EXPONENT * logarithm(1.0f - WLK_LAPSE_C_PER_M * rise_m / (temperature_c + FREEZING_K));
}

// Altimeter settings and records are reduced through the standard atmosphere, so this gives back what was measured.
float wlk_pressure_at_place_hpa(const wlk_weather *weather, double elevation_m) {
    return weather->pressure_hpa * exponential(log_pressure(SEA_LEVEL_C, (float)elevation_m));
}

// With no cloud, pinned precipitation still falls: from the tropopause.
static wlk_cloud_layer highest_layer(const wlk_weather *weather) {
    wlk_cloud_layer highest = {0};
    for (const wlk_cloud_layer *layer = weather->layers; layer < weather->layers + WLK_CLOUD_LAYERS; layer++) {
        if (layer->cover > 0.0f && layer->base_m + layer->depth_m > highest.base_m + highest.depth_m) {
            highest = *layer;
        }
    }
    return highest.cover > 0.0f ? highest : (wlk_cloud_layer){.depth_m = TROPOPAUSE_M};
}

wlk_air_profile wlk_air_profile_of(const wlk_weather *weather, const wlk_place *place, bool snow_in_season) {
    const float from = wlk_radiansf(weather->wind_from_deg);
    const wlk_cloud_layer cloud = highest_layer(weather);
    const bool may_snow = snow_in_season || weather->snow_fraction > 0.0f; // out of season, only forced snow is left
    return (wlk_air_profile){
        .elevation_m = (float)place->elevation_m,
        .temperature_c = weather->temperature_c,
        .dew_point_c = weather->dew_point_c,
        .pressure_hpa = wlk_pressure_at_place_hpa(weather, place->elevation_m),
        .east_ms = -weather->wind_speed_ms * wlk_sinf(from),
        .south_ms = weather->wind_speed_ms * wlk_cosf(from),
        .veer = VEER_TANGENT * wlk_clampf((float)place->latitude_deg / TROPICS_DEG, -1.0f, 1.0f),
        .precipitation_mm_h = weather->precipitation_mm_h,
        .hail_share = weather->hail_fraction,
        .snow_offset = weather->snow_fraction - snow_share(weather->temperature_c),
        .most_snow = may_snow ? 1.0f - weather->hail_fraction : 0.0f,
        .cloud_top_m = (float)place->elevation_m + cloud.base_m + cloud.depth_m,
        .thinning_m = THINNING_SHARE * cloud.depth_m,
    };
}

// The dew point keeps its distance from the temperature, and falls on through the tropopause: the stratosphere is dry.
static void find_state(const wlk_air_profile *profile, float height_m, wlk_air *air) {
    const float lapsing_m = wlk_minf(height_m, TROPOPAUSE_M);
    air->temperature_c = profile->temperature_c - WLK_LAPSE_C_PER_M * (lapsing_m - profile->elevation_m);
    const float dew_point_c = profile->dew_point_c - WLK_LAPSE_C_PER_M * (height_m - profile->elevation_m);
    air->dew_point_c = wlk_minf(wlk_maxf(dew_point_c, LOWEST_DEW_POINT_C), air->temperature_c);
    const float at_dew_point_hpa = saturation_over_water(air->dew_point_c).hpa;
    air->humidity = wlk_minf(at_dew_point_hpa / saturation_over_water(air->temperature_c).hpa, 1.0f);

    const float gas_j_kg = DRY_AIR_J_KG_K * (air->temperature_c + FREEZING_K);
    const float scale_heights = (height_m - lapsing_m) * GRAVITY_MS2 / gas_j_kg;
    const float log_share = log_pressure(profile->temperature_c, lapsing_m - profile->elevation_m) - scale_heights;
    air->pressure_hpa = profile->pressure_hpa * exponential(log_share);
    const float vapour_hpa = wlk_minf(at_dew_point_hpa, air->pressure_hpa);
    air->density_kg_m3 = 100.0f * (air->pressure_hpa - (1.0f - VAPOUR_OVER_AIR) * vapour_hpa) / gas_j_kg;
}

static void find_wind(const wlk_air_profile *profile, float above_ground_m, wlk_air *air) {
    const float rising_m = wlk_minf(above_ground_m, TROPOPAUSE_M);
    const float gain = logarithm(1.0f + rising_m / ROUGHNESS_M) / logarithm(1.0f + ANEMOMETER_M / ROUGHNESS_M);
    const float turning_m = wlk_maxf(above_ground_m - ANEMOMETER_M, 0.0f);
    const float tangent = profile->veer * turning_m / (turning_m + HALF_VEERED_M);
    const float scale = gain / (1.0f + tangent * tangent);
    const float along = scale * (1.0f - tangent * tangent);
    const float across = scale * 2.0f * tangent;
    air->wind_ms[0] = along * profile->east_ms - across * profile->south_ms;
    air->wind_ms[2] = along * profile->south_ms + across * profile->east_ms;
}

vec2 wlk_wind_aloft(const wlk_air_profile *profile, float above_ground_m) {
    wlk_air air = {0};
    find_wind(profile, above_ground_m, &air);
    return (vec2){air.wind_ms[0], air.wind_ms[2]};
}

static void find_precipitation(const wlk_air_profile *profile, float height_m, wlk_air *air) {
    const float reaching = wlk_clampf((profile->cloud_top_m - height_m) / profile->thinning_m, 0.0f, 1.0f);
    const float snow = wlk_clampf(profile->snow_offset + snow_share(air->temperature_c), 0.0f, profile->most_snow);
    air->precipitation_mm_h = profile->precipitation_mm_h * reaching;
    air->hail_mm_h = air->precipitation_mm_h * profile->hail_share;
    air->snow_mm_h = air->precipitation_mm_h * snow;
    air->rain_mm_h = air->precipitation_mm_h * ((1.0f - profile->hail_share) - snow);
}

wlk_air wlk_air_aloft(const wlk_air_profile *profile, double height_m, double ground_m) {
    const float level_m = (float)wlk_clamp(wlk_max(height_m, ground_m), DEEPEST_M, HIGHEST_M);
    wlk_air air = {.size = sizeof air};
    find_state(profile, level_m, &air);
    find_wind(profile, (float)wlk_clamp(height_m - ground_m, 0.0, HIGHEST_M), &air);
    find_precipitation(profile, level_m, &air);
    return air;
}
