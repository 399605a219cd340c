// Reads a report as a forecaster would, to get the numbers that it only implies.
#include "io/arguments.h"
#include "io/metar/sky.h"

#include <math.h>
#include <string.h>

// For what a report leaves out.
static const float USUAL_TEMPERATURE_C = 15;
static const float SNOWY_TEMPERATURE_C = -2;
static const float DRY_SPREAD_C = 7; // from the temperature down to the dew point
static const float WET_SPREAD_C = 1;
static const float USUAL_PRESSURE_HPA = 1013.25F;
static const float USUAL_WIND_MS = 3;
static const float USUAL_WIND_FROM_DEG = 270;
static const float USUAL_GUSTINESS = 0.3F;
static const float RAIN_VISIBILITY_M = 12000; // at 1 mm/h; it falls as the rate's square root
static const float SNOW_VISIBILITY_M = 1200;

static const float LEAST_VISIBILITY_M = 25; // 0000 means under 50 m
static const float MOST_GUSTINESS = 1.5F;

typedef enum intensity {
    LIGHT,
    MODERATE,
    HEAVY,
} intensity;

// Typical rates, as water, within each intensity's range.
static const struct {
    char code[3];
    float mm_h[3];
    float snow, hail; // as shares
} FALLS[] = {
    {"DZ", {0.1F, 0.3F, 0.8F}, 0, 0}, {"RA", {1.2F, 5, 20}, 0, 0},       {"UP", {0.3F, 1, 4}, 0, 0},
    {"SN", {0.4F, 1.5F, 4}, 1, 0},    {"SG", {0.05F, 0.2F, 0.5F}, 1, 0}, {"IC", {0.01F, 0.02F, 0.05F}, 1, 0},
    {"PL", {0.8F, 3, 8}, 0, 1},       {"PE", {0.8F, 3, 8}, 0, 1},        {"GS", {1, 4, 12}, 0, 1},
    {"GR", {3, 10, 30}, 0, 1},
};

// What a code does to the air. Its visibility serves only where the report gives none.
static const struct {
    char code[3];
    float visibility_m, dust, storminess;
} EFFECTS[] = {
    {"FG", 400, 0, 0},      {"BR", 3000, 0, 0},         {"HZ", 4000, 0, 0},        {"FU", 4000, 0.5F, 0},
    {"VA", 3000, 1, 0},     {"DU", 3000, 1, 0},         {"SA", 3000, 1, 0},        {"DS", 500, 1, 0.2F},
    {"SS", 500, 1, 0.2F},   {"SH", INFINITY, 0, 0.25F}, {"SQ", INFINITY, 0, 0.6F}, {"TS", INFINITY, 0, 0.8F},
    {"FC", INFINITY, 0, 1},
};

// Codes are pairs of letters: the "SS" inside "GSSN" is none.
static bool has_code(const char group[WLK_METAR_CODE_BYTES], const char *code) {
    const size_t first = group[0] == '+' || group[0] == '-';
    for (size_t i = first; i + 1 < WLK_METAR_CODE_BYTES && group[i]; i += 2) {
        if (group[i] == code[0] && group[i + 1] == code[1]) {
            return true;
        }
    }
    return false;
}

// Nothing falls at the station from what is in the vicinity, or is only lifted by the wind.
static bool is_falling(const char *group) {
    return !has_code(group, "VC") && !has_code(group, "BL") && !has_code(group, "DR");
}

static intensity intensity_of(const char *group) {
    if (group[0] == '+') {
        return HEAVY;
    }
    return group[0] == '-' ? LIGHT : MODERATE;
}

// A mixture has one intensity, which its kinds share. The fractions hold rates until read_codes() divides them.
static void add_precipitation(const char *group, wlk_weather *weather) {
    float kinds = 0;
    for (size_t i = 0; i < COUNT_OF(FALLS); i++) {
        kinds += has_code(group, FALLS[i].code) ? 1.0F : 0.0F;
    }
    for (size_t i = 0; i < COUNT_OF(FALLS); i++) {
        if (has_code(group, FALLS[i].code)) {
            const float mm_h = FALLS[i].mm_h[intensity_of(group)] / kinds;
            weather->precipitation_mm_h += mm_h;
            weather->snow_fraction += mm_h * FALLS[i].snow;
            weather->hail_fraction += mm_h * FALLS[i].hail;
        }
    }
}

static void add_effects(const char *group, wlk_weather *weather) {
    const bool is_partial =
        has_code(group, "VC") || has_code(group, "MI") || has_code(group, "BC") || has_code(group, "PR");
    for (size_t i = 0; i < COUNT_OF(EFFECTS); i++) {
        if (has_code(group, EFFECTS[i].code)) {
            weather->storminess = fmaxf(weather->storminess, EFFECTS[i].storminess * (is_partial ? 0.6F : 1));
            weather->dust = fmaxf(weather->dust, is_partial ? 0 : EFFECTS[i].dust);
            weather->visibility_m = fminf(weather->visibility_m, is_partial ? INFINITY : EFFECTS[i].visibility_m);
        }
    }
}

static sky_hints read_codes(const wlk_metar *report, wlk_weather *weather) {
    sky_hints hints = {0};
    weather->visibility_m = INFINITY;
    for (uint32_t i = 0; i < report->weather_count; i++) {
        const char *group = report->weather[i];
        if (is_falling(group)) {
            add_precipitation(group, weather);
        }
        add_effects(group, weather);
        hints.showers |= has_code(group, "SH") && is_falling(group);
        hints.thunder |= has_code(group, "TS") && is_falling(group);
    }
    if (weather->precipitation_mm_h > 0) {
        weather->snow_fraction /= weather->precipitation_mm_h;
        weather->hail_fraction =
            fminf(weather->hail_fraction / weather->precipitation_mm_h, 1 - weather->snow_fraction);
    }
    return hints;
}

static float or_else(double reported, float usual) {
    return isnan(reported) ? usual : (float)reported;
}

// A report that a host has zeroed gives none.
static double pressure_of(const wlk_metar *report) {
    return report->pressure_hpa == 0 ? (double)NAN : report->pressure_hpa;
}

static void set_air(const wlk_metar *report, wlk_weather *weather) {
    const bool is_wet = weather->precipitation_mm_h > 0 || (isfinite(weather->visibility_m) && weather->dust == 0);
    const float spread_c = is_wet ? WET_SPREAD_C : DRY_SPREAD_C;
    const float usual_c = weather->snow_fraction > 0 ? SNOWY_TEMPERATURE_C : USUAL_TEMPERATURE_C;
    weather->temperature_c = or_else(report->temperature_c, or_else(report->dew_point_c + (double)spread_c, usual_c));
    weather->dew_point_c =
        fminf(or_else(report->dew_point_c, weather->temperature_c - spread_c), weather->temperature_c);
    weather->humidity = wlk_humidity(weather->temperature_c, weather->dew_point_c);
    weather->pressure_hpa = or_else(pressure_of(report), USUAL_PRESSURE_HPA);
}

static void set_wind(const wlk_metar *report, wlk_weather *weather) {
    weather->wind_speed_ms = or_else(report->wind_speed_ms, USUAL_WIND_MS);
    weather->wind_from_deg = or_else(report->wind_from_deg, USUAL_WIND_FROM_DEG);
    weather->gustiness = USUAL_GUSTINESS;
    if (report->gust_ms > report->wind_speed_ms && report->wind_speed_ms > 0) {
        weather->gustiness = fminf((float)(report->gust_ms / report->wind_speed_ms) - 1, MOST_GUSTINESS);
    }
}

static void set_visibility(const wlk_metar *report, wlk_weather *weather) {
    const float haze_m = wlk_haze_visibility_m(weather->humidity);
    const float reported_m = fmaxf((float)report->visibility_m, LEAST_VISIBILITY_M);
    if (isnan(report->visibility_m)) {
        const float unit_m = weather->snow_fraction > 0.5F ? SNOW_VISIBILITY_M : RAIN_VISIBILITY_M;
        const float falling_m = weather->precipitation_mm_h > 0 ? unit_m / sqrtf(weather->precipitation_mm_h) : haze_m;
        weather->visibility_m = fminf(weather->visibility_m, fminf(haze_m, falling_m));
    } else {
        weather->visibility_m = report->flags & WLK_METAR_VISIBILITY_AT_LEAST ? fmaxf(reported_m, haze_m) : reported_m;
    }
}

static wlk_status check_field(const char *name, double value, double least, double most) {
    if (value < least || value > most) {
        return wlk_fail(WLK_INVALID, "the report's %s cannot be %g: give %.0f to %.0f, or NaN", name, value, least,
                        most);
    }
    return WLK_OK;
}

// A host may have filled the report itself.
static wlk_status check_report(const wlk_metar *report) {
    if (report->weather_count > WLK_MOST_METAR_CODES || report->cloud_count > WLK_MOST_METAR_CLOUDS) {
        return wlk_fail(WLK_INVALID, "the report's weather_count or cloud_count is past its array");
    }
    TRY(check_field("wind_from_deg", report->wind_from_deg, 0, 360));
    TRY(check_field("wind_speed_ms", report->wind_speed_ms, 0, 150));
    TRY(check_field("gust_ms", report->gust_ms, 0, 150));
    TRY(check_field("visibility_m", report->visibility_m, 0, 1e6));
    TRY(check_field("temperature_c", report->temperature_c, -100, 70));
    TRY(check_field("dew_point_c", report->dew_point_c, -100, 63)); // so that a temperature can follow from it
    TRY(check_field("pressure_hpa", pressure_of(report), 800, 1100));
    for (uint32_t i = 0; i < report->cloud_count; i++) {
        TRY(check_field("base_m", report->clouds[i].base_m, 0, 32000));
    }
    return WLK_OK;
}

wlk_status wlk_metar_weather(const wlk_metar *report, wlk_weather *weather) {
    if (!IS_SIZED(report) || !IS_SIZED(weather)) {
        return fail_arguments(__func__);
    }
    TRY(check_report(report));
    *weather = (wlk_weather){.size = weather->size};
    const sky_hints hints = read_codes(report, weather);
    set_air(report, weather);
    set_wind(report, weather);
    set_visibility(report, weather);
    wlk_io_metar_sky(report, hints, weather);
    return WLK_OK;
}
