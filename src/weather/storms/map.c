// Maps of the storms, for a debug view or a game's weather radar.
#include "base/maths.h"
#include "base/number.h"
#include "base/quick.h"
#include "base/sized.h"
#include "weather/regional.h"
#include "weather/storms/state.h"

#define FARTHEST_M 1e8
#define MOST_TEXELS 8192 // a side
#define NO_ECHO_DBZ (-30.0f)
#define CLOUD_KG_M2_PER_M 3e-4f // 0.3 g in a cubic metre, as in stratocumulus
#define LIFTED_CLOUD_KG_M2 0.6f // what lift adds at the most
#define USUAL_SOIL 0.3f

typedef struct map_spot {
    const wlk_world *world;
    double x_m, z_m;
} map_spot;

static wlk_weather weather_at(map_spot spot) {
    wlk_weather weather = *wlk_weather_of(spot.world);
    wlk_storms_lay(spot.world, WLK_BETWEEN_TICKS, spot.x_m, spot.z_m, &weather);
    return weather;
}

static wlk_storm_air air_at(map_spot spot) {
    return wlk_storm_air_at(spot.world, WLK_BETWEEN_TICKS, spot.x_m, spot.z_m);
}

static wlk_storm_fall fall_at(map_spot spot) {
    const wlk_weather *weather = wlk_weather_of(spot.world);
    const wlk_storm_air air = air_at(spot);
    return wlk_storm_fall_at(spot.world, &air, (wlk_storm_fall){weather->precipitation_mm_h, weather->hail_fraction},
                             spot.x_m, spot.z_m);
}

static float field_at(map_spot spot, storm_field field) {
    const storm_run *run = storms_of(spot.world)->run;
    return run ? grid_value(grid_spot_at(&run->grid, (float)spot.x_m, (float)spot.z_m), field) : 0.0f;
}

static float precipitation(map_spot spot) {
    return fall_at(spot).precipitation_mm_h;
}

// Marshall and Palmer's Z = 200 R^1.6. Pure hail echoes ten times as strongly, which is a round figure.
static float reflectivity(map_spot spot) {
    const wlk_storm_fall fall = fall_at(spot);
    const float decibels_per_neper = 4.342945f;
    const float echo = logarithm(200.0f * (1.0f + 9.0f * fall.hail_fraction)) +
                       1.6f * logarithm(wlk_maxf(fall.precipitation_mm_h, 1e-9f));
    return wlk_maxf(decibels_per_neper * echo, NO_ECHO_DBZ);
}

static float temperature(map_spot spot) {
    return wlk_weather_of(spot.world)->temperature_c + air_at(spot).warming_c;
}

static float humidity(map_spot spot) {
    return weather_at(spot).humidity;
}

static float uplift(map_spot spot) {
    return air_at(spot).uplift_ms;
}

static float wind_east(map_spot spot) {
    const wlk_weather *weather = wlk_weather_of(spot.world);
    return air_at(spot).wind_ms[0] - weather->wind_speed_ms * wlk_sinf(wlk_radiansf(weather->wind_from_deg));
}

static float wind_south(map_spot spot) {
    const wlk_weather *weather = wlk_weather_of(spot.world);
    return air_at(spot).wind_ms[1] + weather->wind_speed_ms * wlk_cosf(wlk_radiansf(weather->wind_from_deg));
}

static float cloud_water(map_spot spot) {
    const wlk_cloud_layer *layers = wlk_weather_of(spot.world)->layers;
    float regional_kg_m2 = 0.0f;
    for (const wlk_cloud_layer *layer = layers; layer < layers + WLK_CLOUD_LAYERS; layer++) {
        regional_kg_m2 += CLOUD_KG_M2_PER_M * layer->cover * layer->depth_m * saturated(WLK_CUMULUS - layer->kind);
    }
    const float cloudiness = field_at(spot, FIELD_CLOUD);
    return regional_kg_m2 + cloudiness * (cloudiness > 0.0f ? LIFTED_CLOUD_KG_M2 : regional_kg_m2);
}

static float anvil_ice(map_spot spot) {
    return field_at(spot, FIELD_ICE);
}

static float soil_moisture(map_spot spot) {
    return saturated(wlk_lerpf(USUAL_SOIL, 1.0f, field_at(spot, FIELD_SOIL)));
}

static float (*const READERS[])(map_spot spot) = {
    [WLK_STORM_PRECIPITATION] = precipitation,
    [WLK_STORM_REFLECTIVITY] = reflectivity,
    [WLK_STORM_TEMPERATURE] = temperature,
    [WLK_STORM_HUMIDITY] = humidity,
    [WLK_STORM_UPLIFT] = uplift,
    [WLK_STORM_WIND_EAST] = wind_east,
    [WLK_STORM_WIND_SOUTH] = wind_south,
    [WLK_STORM_CLOUD_WATER] = cloud_water,
    [WLK_STORM_ANVIL_ICE] = anvil_ice,
    [WLK_STORM_SOIL_MOISTURE] = soil_moisture,
};

static wlk_status check_area(const wlk_map_area *area) {
    if (area->columns < 1 || area->rows < 1 || area->columns > MOST_TEXELS || area->rows > MOST_TEXELS) {
        return wlk_fail(WLK_INVALID, "a map cannot have %u columns and %u rows: give 1 to %d", (unsigned)area->columns,
                        (unsigned)area->rows, MOST_TEXELS);
    }
    for (int axis = 0; axis < 2; axis++) {
        if (!(fabs(area->center_m[axis]) <= FARTHEST_M)) {
            return wlk_fail(WLK_INVALID, "a map's center_m[%d] cannot be %s: stay within %s", axis,
                            wlk_format_number(area->center_m[axis]).text, wlk_format_number(FARTHEST_M).text);
        }
        if (!(area->extent_m[axis] > 0 && area->extent_m[axis] <= FARTHEST_M)) {
            return wlk_fail(WLK_INVALID, "a map's extent_m[%d] cannot be %s: give over 0, up to %s", axis,
                            wlk_format_number(area->extent_m[axis]).text, wlk_format_number(FARTHEST_M).text);
        }
    }
    return WLK_OK;
}

wlk_status wlk_storm_map(const wlk_world *world, wlk_storm_field field, const wlk_map_area *area, float *values) {
    if (!world || !values) {
        return wlk_fail_null(world ? "values" : "world");
    }
    if ((size_t)field >= WLK_COUNT_OF(READERS) || !READERS[field]) {
        return wlk_fail(WLK_INVALID, "there is no map of field %d: give a wlk_storm_field", (int)field);
    }
    wlk_map_area own;
    wlk_status status = WLK_READ_SIZED(wlk_map_area, &own, area);
    status = status == WLK_OK ? check_area(&own) : status;
    for (uint32_t row = 0; status == WLK_OK && row < own.rows; row++) {
        const double z_m = own.center_m[1] + own.extent_m[1] * ((row + 0.5) / own.rows - 0.5);
        for (uint32_t column = 0; column < own.columns; column++) {
            const double x_m = own.center_m[0] + own.extent_m[0] * ((column + 0.5) / own.columns - 0.5);
            *values++ = READERS[field]((map_spot){world, x_m, z_m});
        }
    }
    return status;
}
