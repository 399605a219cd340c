#include "weather/presets.h"

#include "base/maths.h"
#include "base/names.h"

#include <string.h>

// Typical of mid-latitude lowlands. Wind is in m/s, precipitation in mm/h and lengths in metres. A cumulus base lies
// near 125 m for each degree between the temperature and the dew point.
// clang-format off
#define PRESET(name, temperature, dew_point, pressure, wind, from, gusts, falling, snow, hail, visibility, storm, dusty, \
               ...)                                                                                                    \
    {name, {.temperature_c = (temperature), .dew_point_c = (dew_point), .pressure_hpa = (pressure),                    \
            .wind_speed_ms = (wind), .wind_from_deg = (from), .gustiness = (gusts), .precipitation_mm_h = (falling),   \
            .snow_fraction = (snow), .hail_fraction = (hail), .visibility_m = (visibility), .storminess = (storm),     \
            .dust = (dusty), .layers = {{__VA_ARGS__}}}}

static const wlk_preset BUILT_IN[] = {
    //                     temp.   dew   hPa  wind  from  gusts  prec. snow hail  visib. storm  dust  cover  base depth  kind
    PRESET("clear",          22,     8, 1024,  2.0f, 270, 0.25f,     0, 0,    0, 70000,     0,     0,     0,    0,    0,    0),
    PRESET("fair",           21, 11.4f, 1018,  4.0f, 270, 0.35f,     0, 0,    0, 50000,     0,     0,  0.3f, 1200, 1200, 2.0f),
    PRESET("cloudy",         17,     9, 1014,  5.0f, 260, 0.35f,     0, 0,    0, 35000,     0,     0,  0.7f, 1000,  900, 1.6f),
    PRESET("overcast",       14,     9, 1011,  4.0f, 250, 0.30f,     0, 0,    0, 20000,     0,     0,     1,  700,  600, 0.7f),
    PRESET("mist",           10,  9.3f, 1019,  1.5f, 200, 0.15f,     0, 0,    0,  2500,     0,     0,  0.6f,  300,  200, 0.3f),
    PRESET("fog",             8,     8, 1022,  0.8f, 180, 0.10f,     0, 0,    0,   250,     0,     0,     1,  120,  150,    0),
    PRESET("drizzle",        11, 10.3f, 1010,  3.5f, 230, 0.30f,  0.5f, 0,    0,  6000,     0,     0,     1,  300, 1500, 0.2f),
    PRESET("rain",           12,    11, 1004,  6.0f, 220, 0.40f,     5, 0,    0,  4500,  0.1f,     0,     1,  450, 2200, 0.5f),
    PRESET("heavy_rain",     14, 13.5f,  997,  9.0f, 210, 0.50f,    20, 0,    0,  1800,  0.3f,     0,     1,  350, 3000, 0.7f),
    PRESET("convective",     27,    17, 1010,  5.0f, 230, 0.60f,     1, 0,    0, 30000,  0.6f,     0, 0.45f, 1250, 3500, 2.8f),
    PRESET("thunderstorm",   21,    18, 1002, 13.0f, 240, 0.80f,    30, 0,    0,  1500,     1,     0, 0.95f,  700, 6000, 3.0f),
    PRESET("hail",           18,    13, 1001, 14.0f, 250, 0.80f,    35, 0, 0.4f,  1400,     1,     0,  0.9f,  900, 6500, 3.0f),
    PRESET("light_snow",     -3,    -5, 1012,  2.5f,  20, 0.30f,  0.4f, 1,    0,  3000,     0,     0,     1,  600, 1000, 0.6f),
    PRESET("snow",           -5,    -6, 1004,  5.0f,  30, 0.35f,  1.5f, 1,    0,   800,     0,     0,     1,  400, 2000, 0.4f),
    PRESET("blizzard",      -12,   -13,  985, 18.0f, 350, 0.50f,     4, 1,    0,   200,  0.2f,     0,     1,  250, 2800, 0.4f),
    PRESET("dust_storm",     34,     2, 1000, 18.0f, 300, 0.55f,     0, 0,    0,   500,     0, 0.99f,  0.1f, 4000,  600, 1.8f),
};
// clang-format on

enum {
    BUILT_IN_COUNT = WLK_COUNT_OF(BUILT_IN),
    FIRST_CAPACITY = 4,
    MOST_DEFINED = 4096,
};

// `count` if there is none.
static uint32_t index_of(const wlk_preset *table, uint32_t count, const char *name) {
    uint32_t index = 0;
    while (index < count && strcmp(table[index].name, name) != 0) {
        index++;
    }
    return index;
}

const char *wlk_presets_name(const wlk_presets *presets, uint32_t index) {
    if (index < BUILT_IN_COUNT) {
        return BUILT_IN[index].name;
    }
    uint32_t next = BUILT_IN_COUNT;
    for (uint32_t i = 0; i < presets->count; i++) {
        const char *name = presets->defined[i].name;
        if (index_of(BUILT_IN, BUILT_IN_COUNT, name) == BUILT_IN_COUNT && next++ == index) {
            return name;
        }
    }
    return NULL;
}

static wlk_status refuse_unknown(const wlk_presets *presets, const char *name) {
    wlk_nearest nearest = {.given = name};
    for (uint32_t i = 0; i < BUILT_IN_COUNT + presets->count; i++) {
        wlk_nearest_offer(&nearest, i < BUILT_IN_COUNT ? BUILT_IN[i].name : presets->defined[i - BUILT_IN_COUNT].name);
    }
    return wlk_fail(WLK_NOT_FOUND, "no weather preset is named \"%.100s\": did you mean \"%s\"?", name, nearest.name);
}

wlk_status wlk_presets_find(const wlk_presets *presets, const char *name, wlk_weather *weather) {
    const uint32_t defined = index_of(presets->defined, presets->count, name);
    const uint32_t built_in = index_of(BUILT_IN, BUILT_IN_COUNT, name);
    if (defined == presets->count && built_in == BUILT_IN_COUNT) {
        return refuse_unknown(presets, name);
    }
    *weather = defined < presets->count ? presets->defined[defined].weather : BUILT_IN[built_in].weather;
    return WLK_OK;
}

// A name must fit the setting weather.preset, and need no quoting in a table or on a command line.
static bool is_fit_name(const char *name) {
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    return length > 0 && length < WLK_SETTING_TEXT_BYTES && name[length] == '\0';
}

static wlk_status grow(wlk_presets *presets, const wlk_allocator *allocator) {
    if (presets->capacity >= MOST_DEFINED) {
        return wlk_fail(WLK_TOO_LARGE, "a world holds at most %d presets of its own: reuse a name", MOST_DEFINED);
    }
    const uint32_t capacity = presets->capacity > 0 ? 2 * presets->capacity : FIRST_CAPACITY;
    wlk_preset *larger = wlk_allocate(allocator, capacity, sizeof *larger);
    if (!larger) {
        return WLK_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < presets->count; i++) {
        larger[i] = presets->defined[i];
    }
    wlk_release(allocator, presets->defined);
    presets->defined = larger;
    presets->capacity = capacity;
    return WLK_OK;
}

wlk_status wlk_presets_put(wlk_presets *presets, const wlk_allocator *allocator, const char *name,
                           const wlk_weather *weather) {
    if (!is_fit_name(name)) {
        return wlk_fail(WLK_INVALID, "a preset cannot be named \"%.100s\": use 1 to %d letters, digits, _ and -", name,
                        WLK_SETTING_TEXT_BYTES - 1);
    }
    wlk_preset preset = {.weather = *weather};
    memcpy(preset.name, name, strlen(name) + 1);
    const uint32_t index = index_of(presets->defined, presets->count, name);
    const wlk_status status = index < presets->capacity ? WLK_OK : grow(presets, allocator);
    if (status == WLK_OK) {
        presets->defined[index] = preset;
        presets->count += index == presets->count ? 1 : 0;
    }
    return status;
}
