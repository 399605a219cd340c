#include "ground/exposure.h"

#include "base/maths.h"
#include "weather/aloft.h"

// The clear sky of Haurwitz (1945), dimmed by cloud as Kasten and Czeplak (1980) found.
#define CLEAR_SKY_W_M2 1098.0f
#define CLEAR_SKY_DEPTH 0.059f
#define OVERCAST_LOSS 0.75f
#define COVER_EXPONENT 3.4f

// The sky's emissivity, after Konzelmann and others (1994).
#define DRY_EMISSIVITY 0.23f
#define VAPOUR_EMISSIVITY 0.443f
#define CLOUD_EMISSIVITY 0.976f

#define SOLAR_CONSTANT_W_M2 1361.0f
#define LOWEST_BEAM 0.035f // the sine of 2 degrees

static float shortwave_w_m2(const wlk_weather *weather, float sun_rise) {
    if (sun_rise <= 0.0f) {
        return 0.0f;
    }
    const float clear_w_m2 = CLEAR_SKY_W_M2 * sun_rise * exponential(-CLEAR_SKY_DEPTH / sun_rise);
    const float dimming = exponential(COVER_EXPONENT * logarithm(most(weather->cloud_cover, 1e-6f)));
    return clear_w_m2 * (1.0f - OVERCAST_LOSS * dimming);
}

static float longwave_w_m2(const wlk_weather *weather, float vapour_hpa) {
    const float pa_per_k = 100.0f * vapour_hpa / (weather->temperature_c + FREEZING_K);
    const float clear = DRY_EMISSIVITY + VAPOUR_EMISSIVITY * sqrtf(sqrtf(sqrtf(pa_per_k)));
    const float emissivity = wlk_lerpf(clear, CLOUD_EMISSIVITY, weather->cloud_cover * weather->cloud_cover);
    return emissivity * black_body_w_m2(weather->temperature_c);
}

// Hail counts as rain: it is gone within the hour.
column_forcing wlk_exposure(const wlk_regional *regional, double elevation_m, float sun_rise) {
    const wlk_weather *weather = &regional->weather;
    const float vapour_hpa = saturation_over_water(weather->dew_point_c).hpa;
    return (column_forcing){
        .temperature_c = weather->temperature_c,
        .vapour_hpa = vapour_hpa,
        .pressure_hpa = wlk_pressure_at_place_hpa(weather, elevation_m),
        .wind_ms = weather->wind_speed_ms,
        .shortwave_w_m2 =
            isnan(regional->shortwave_w_m2) ? shortwave_w_m2(weather, sun_rise) : regional->shortwave_w_m2,
        .longwave_w_m2 = isnan(regional->longwave_w_m2) ? longwave_w_m2(weather, vapour_hpa) : regional->longwave_w_m2,
        .rain_mm_h = weather->precipitation_mm_h * (1.0f - weather->snow_fraction),
        .snow_mm_h = weather->precipitation_mm_h * weather->snow_fraction,
    };
}

// From the sky's clearness, by the fit of Erbs, Klein and Duffie (1982).
float wlk_diffuse_share(float shortwave_w_m2, float sun_rise) {
    if (sun_rise < LOWEST_BEAM) {
        return 1.0f;
    }
    const float k = least(shortwave_w_m2 / (SOLAR_CONSTANT_W_M2 * sun_rise), 0.8f);
    return k <= 0.22f ? 1.0f - 0.09f * k : 0.9511f + k * (-0.1604f + k * (4.388f + k * (-16.638f + k * 12.336f)));
}
