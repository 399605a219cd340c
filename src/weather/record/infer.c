// The figures here are round ones, chosen to agree with the presets and with the reading of METAR reports.
#include "weather/record/infer.h"

#include "astro/calendar.h"
#include "base/maths.h"
#include "weather/blend.h"
#include "weather/humidity.h"
#include "weather/quantities.h"
#include "weather/record/timing.h"

#define USUAL_TEMPERATURE_C 15.0f
#define SNOWY_TEMPERATURE_C (-3.0f)
#define DRY_HUMIDITY 0.55f // under a clear sky
#define GREY_HUMIDITY 0.75f
#define WET_HUMIDITY 0.93f
#define USUAL_WIND_MS 3.0f
#define USUAL_WIND_FROM_DEG 270.0f
#define USUAL_GUSTINESS 0.3f
#define USUAL_COVER 0.3f

// The standard atmosphere.
#define SEA_LEVEL_HPA 1013.25
#define SEA_LEVEL_K 288.15
#define PRESSURE_EXPONENT 5.25588
#define WIDEST_ANOMALY_HPA 50.0

#define ZERO_C_K 273.15f
#define STEFAN_BOLTZMANN 5.670374e-8f // W/m2/K^4
#define CLEAR_SUN_W_M2 1000.0f        // on level ground, from the zenith
#define DEW_LAPSE_C_PER_M 0.0018f
#define CONDENSATION_M_PER_C 125.0f // of the dew-point spread: Espy's rule
#define LOWEST_LIKELY_BASE_M 200.0f
#define HIGHEST_LIKELY_BASE_M 4000.0f
#define LOWEST_BASE_M 30.0f
#define NIMBUS_DEPTH_M 1200.0f // what 1 mm/h adds to a cloud; it grows as the rate's fourth root
#define CUMULONIMBUS_DEPTH_M 5000.0f
#define RAIN_VISIBILITY_M 12000.0f // at 1 mm/h; it falls as the rate's square root
#define SNOW_VISIBILITY_M 1200.0f

typedef struct reading {
    const wlk_rows *rows;
    uint32_t row;
    const wlk_place *place;
    float wet; // 0 in dry weather, and 1 from a drizzle on
} reading;

static float given(const reading *in, wlk_record_column column) {
    return wlk_rows_value(in->rows, column, in->row);
}

static float given_or(const reading *in, wlk_record_column column, float otherwise) {
    return isnan(given(in, column)) ? otherwise : given(in, column);
}

static void infer_air(const reading *in, wlk_weather *weather) {
    const float dry = wlk_lerpf(DRY_HUMIDITY, GREY_HUMIDITY, given_or(in, WLK_RECORD_CLOUD_COVER, USUAL_COVER));
    const float humidity = given_or(in, WLK_RECORD_HUMIDITY, wlk_lerpf(dry, WET_HUMIDITY, in->wet));
    const float dew_point_c = given(in, WLK_RECORD_DEW_POINT_C);
    float temperature_c = given(in, WLK_RECORD_TEMPERATURE_C);
    if (isnan(temperature_c)) {
        const float snow = given_or(in, WLK_RECORD_SNOW_FRACTION, 0);
        temperature_c = isnan(dew_point_c) ? wlk_lerpf(USUAL_TEMPERATURE_C, SNOWY_TEMPERATURE_C, sqrtf(snow))
                                           : wlk_temperature_c(dew_point_c, wlk_maxf(humidity, 0.01f));
    }
    weather->temperature_c = temperature_c;
    weather->dew_point_c =
        isnan(dew_point_c) ? wlk_dew_point_c(temperature_c, humidity) : wlk_minf(dew_point_c, temperature_c);
    weather->humidity = isnan(dew_point_c) ? humidity : wlk_humidity(temperature_c, dew_point_c);
    weather->snow_fraction = given_or(in, WLK_RECORD_SNOW_FRACTION, snow_share(temperature_c));
}

// Cloud closes the gap between a clear sky's emissivity, which grows with the vapour, and a black body's.
static float cover_from_longwave(float longwave_w_m2, const wlk_weather *weather) {
    const float squared_k2 = (weather->temperature_c + ZERO_C_K) * (weather->temperature_c + ZERO_C_K);
    const float emissivity = longwave_w_m2 / (STEFAN_BOLTZMANN * squared_k2 * squared_k2);
    const float clear = wlk_clampf(0.74f + 0.006f * weather->dew_point_c, 0.6f, 0.9f);
    return wlk_clampf((emissivity - clear) / (0.97f - clear), 0, 1);
}

// A closed deck lets a quarter of the light through. A low sun tells little, so `otherwise` then takes over.
static float cover_from_shortwave(const reading *in, float otherwise) {
    const wlk_rows *rows = in->rows;
    const wlk_time early = rows->flags & WLK_RECORD_STEP_MEANS ? rows->step / 2 : 0;
    wlk_sun sun = {.size = sizeof sun};
    const wlk_time time = rows->times[in->row] - early - wlk_rows_offset(rows, in->place);
    if (time < WLK_FIRST_TIME || time > WLK_LAST_TIME ||
        wlk_sun_at(time, in->place->latitude_deg, in->place->longitude_deg, &sun) != WLK_OK) {
        return otherwise;
    }
    const float height = wlk_maxf(sun.direction[1], 0.05f);
    const float clearness = given(in, WLK_RECORD_SHORTWAVE_W_M2) / (CLEAR_SUN_W_M2 * height * sqrtf(sqrtf(height)));
    const float cover = sqrtf(wlk_clampf((1 - clearness) / 0.75f, 0, 1));
    return wlk_lerpf(otherwise, cover, wlk_smoothstepf(0.05f, 0.25f, height));
}

static float infer_cover(const reading *in, const wlk_weather *weather) {
    if (!isnan(given(in, WLK_RECORD_CLOUD_COVER))) {
        return given(in, WLK_RECORD_CLOUD_COVER);
    }
    float cover = wlk_smoothstepf(0.35f, 1, weather->humidity);
    if (!isnan(given(in, WLK_RECORD_LONGWAVE_W_M2))) {
        cover = cover_from_longwave(given(in, WLK_RECORD_LONGWAVE_W_M2), weather);
    } else if (!isnan(given(in, WLK_RECORD_SHORTWAVE_W_M2))) {
        cover = cover_from_shortwave(in, cover);
    }
    return wlk_lerpf(cover, 1, in->wet);
}

// Broken cloud is heaped and closed cloud is flat; both are thin when high, and deep when they rain or thunder.
static wlk_cloud_layer infer_cloud(const reading *in, const wlk_weather *weather) {
    const float cover = infer_cover(in, weather);
    const float likely_m = CONDENSATION_M_PER_C * (weather->temperature_c - weather->dew_point_c);
    const float base_m =
        given_or(in, WLK_RECORD_CLOUD_BASE_M, wlk_clampf(likely_m, LOWEST_LIKELY_BASE_M, HIGHEST_LIKELY_BASE_M));
    const float closed = wlk_smoothstepf(0.5f, 1, cover);
    const float heaped = wlk_smoothstepf(100, 700, base_m);
    const float high = wlk_smoothstepf(3500, 7000, base_m) * (1 - in->wet);
    const float kind = wlk_lerpf(heaped * wlk_lerpf(WLK_CUMULUS, 0.7f, closed), 0.3f, high);
    const float dry_depth_m = wlk_lerpf(wlk_lerpf(250, wlk_lerpf(1200, 600, closed), heaped), 150, high);
    const float depth_m = dry_depth_m + NIMBUS_DEPTH_M * sqrtf(sqrtf(weather->precipitation_mm_h)) * in->wet;
    const float thunder = wlk_smoothstepf(0.2f, 0.8f, weather->storminess);
    return (wlk_cloud_layer){
        cover, base_m,
        given_or(in, WLK_RECORD_CLOUD_DEPTH_M, wlk_lerpf(depth_m, wlk_maxf(depth_m, CUMULONIMBUS_DEPTH_M), thunder)),
        given_or(in, WLK_RECORD_CLOUD_KIND, wlk_lerpf(kind, WLK_TOWERING_CUMULUS, thunder))};
}

// The extinctions of haze, rain and snow add up.
static float infer_visibility_m(const reading *in, const wlk_weather *weather) {
    if (!isnan(given(in, WLK_RECORD_VISIBILITY_M))) {
        return given(in, WLK_RECORD_VISIBILITY_M);
    }
    const float falling = sqrtf(weather->precipitation_mm_h) *
                          wlk_lerpf(1 / RAIN_VISIBILITY_M, 1 / SNOW_VISIBILITY_M, weather->snow_fraction);
    return 1 / (1 / wlk_haze_visibility_m(weather->humidity) + falling);
}

// If the elevation at hand gives a mean that no weather has, it is not the barometer's, and the mean tells the height.
static float sea_level_pressure_hpa(const reading *in) {
    const wlk_rows *rows = in->rows;
    const float pressure_hpa = given(in, WLK_RECORD_PRESSURE_HPA);
    if (isnan(pressure_hpa) || !(rows->flags & WLK_RECORD_STATION_PRESSURE)) {
        return given_or(in, WLK_RECORD_PRESSURE_HPA, (float)SEA_LEVEL_HPA);
    }
    const double elevation_m = isnan(rows->station.elevation_m) ? in->place->elevation_m : rows->station.elevation_m;
    const double gain = wlk_pow(1 - (double)WLK_LAPSE_C_PER_M * elevation_m / SEA_LEVEL_K, -PRESSURE_EXPONENT);
    const bool fits = fabs(rows->mean_pressure_hpa * gain - SEA_LEVEL_HPA) <= WIDEST_ANOMALY_HPA;
    return (float)((double)pressure_hpa * (fits ? gain : SEA_LEVEL_HPA / rows->mean_pressure_hpa));
}

// The clouds stay at their height, and the phase changes as the temperature does.
static void climb(wlk_weather *weather, float rise_m) {
    const float snow_below = snow_share(weather->temperature_c);
    weather->temperature_c -= WLK_LAPSE_C_PER_M * rise_m;
    weather->dew_point_c = wlk_minf(weather->dew_point_c - DEW_LAPSE_C_PER_M * rise_m, weather->temperature_c);
    weather->snow_fraction += snow_share(weather->temperature_c) - snow_below;
    wlk_cloud_layer *layer = &weather->layers[0];
    layer->base_m = wlk_maxf(layer->base_m - rise_m, wlk_minf(layer->base_m, LOWEST_BASE_M));
}

void wlk_rows_weather(const wlk_rows *rows, uint32_t row, const wlk_place *place, wlk_weather *weather) {
    const wlk_spot spot = {.time = rows->times[row], .index = (int32_t)row};
    const float precipitation_mm_h = wlk_rows_flux(rows, WLK_RECORD_PRECIPITATION_MM_H, spot);
    const reading in = {rows, row, place, wlk_smoothstepf(0, 0.2f, precipitation_mm_h)};
    *weather = (wlk_weather){
        .pressure_hpa = sea_level_pressure_hpa(&in),
        .wind_speed_ms = given_or(&in, WLK_RECORD_WIND_SPEED_MS, USUAL_WIND_MS),
        .wind_from_deg = given_or(&in, WLK_RECORD_WIND_FROM_DEG, USUAL_WIND_FROM_DEG),
        .gustiness = given_or(&in, WLK_RECORD_GUSTINESS, USUAL_GUSTINESS),
        .precipitation_mm_h = precipitation_mm_h,
        .hail_fraction = given_or(&in, WLK_RECORD_HAIL_FRACTION, 0),
        .storminess = given_or(&in, WLK_RECORD_STORMINESS, 0),
        .dust = given_or(&in, WLK_RECORD_DUST, 0),
        .cirrus_cover = given_or(&in, WLK_RECORD_CIRRUS_COVER, 0),
    };
    infer_air(&in, weather);
    weather->layers[0] = infer_cloud(&in, weather);
    weather->visibility_m = infer_visibility_m(&in, weather);
    if (!isnan(rows->station.elevation_m) && place->elevation_m != rows->station.elevation_m) {
        climb(weather, (float)(place->elevation_m - rows->station.elevation_m));
    }
    wlk_weather_limit(weather);
}
