#include "weather/presets.h"

#include "base/catalogue.h"
#include "base/maths.h"
#include "base/sized.h"
#include "weather/quantities.h"

typedef struct wlk_preset {
    char name[WLK_SETTING_TEXT_BYTES];
    wlk_weather weather; // what follows from the rest may be left out
} wlk_preset;

// Typical of mid-latitude lowlands. Wind is in m/s, precipitation in mm/h and lengths in metres. A cumulus base lies
// near 125 m for each degree between the temperature and the dew point.
// clang-format off
#define PRESET(name, temperature, dew_point, pressure, wind, from, gusts, falling, snow, hail, visibility, storm, dusty, \
               cirrus, ...)                                                                                            \
    {name, {.temperature_c = (temperature), .dew_point_c = (dew_point), .pressure_hpa = (pressure),                    \
            .wind_speed_ms = (wind), .wind_from_deg = (from), .gustiness = (gusts), .precipitation_mm_h = (falling),   \
            .snow_fraction = (snow), .hail_fraction = (hail), .visibility_m = (visibility), .storminess = (storm),     \
            .dust = (dusty), .cirrus_cover = (cirrus), .layers = {{__VA_ARGS__}}}}

static const wlk_preset BUILT_IN[] = {
    //                     temp.   dew   hPa  wind  from  gusts  prec. snow hail  visib. storm  dust cirrus  cover  base depth  kind
    PRESET("clear",          22,     8, 1024,  2.0f, 270, 0.25f,     0, 0,    0, 70000,     0,     0,     0,     0,    0,    0,    0),
    PRESET("fair",           21, 11.4f, 1018,  4.0f, 270, 0.35f,     0, 0,    0, 50000,     0,     0, 0.15f,  0.3f, 1200, 1200, 2.0f),
    PRESET("cloudy",         17,     9, 1014,  5.0f, 260, 0.35f,     0, 0,    0, 35000,     0,     0, 0.35f,  0.7f, 1000,  900, 1.6f),
    PRESET("overcast",       14,     9, 1011,  4.0f, 250, 0.30f,     0, 0,    0, 20000,     0,     0,     0,     1,  700,  600, 0.7f),
    PRESET("mist",           10,  9.3f, 1019,  1.5f, 200, 0.15f,     0, 0,    0,  2500,     0,     0,     0,  0.6f,  300,  200, 0.3f),
    PRESET("fog",             8,     8, 1022,  0.8f, 180, 0.10f,     0, 0,    0,   250,     0,     0,     0,     1,  120,  150,    0),
    PRESET("drizzle",        11, 10.3f, 1010,  3.5f, 230, 0.30f,  0.5f, 0,    0,  6000,     0,     0,     0,     1,  300, 1500, 0.2f),
    PRESET("rain",           12,    11, 1004,  6.0f, 220, 0.40f,     5, 0,    0,  4500,  0.1f,     0,     0,     1,  450, 2200, 0.5f),
    PRESET("heavy_rain",     14, 13.5f,  997,  9.0f, 210, 0.50f,    20, 0,    0,  1800,  0.3f,     0,     0,     1,  350, 3000, 0.7f),
    PRESET("convective",     27,    17, 1010,  5.0f, 230, 0.60f,     1, 0,    0, 30000,  0.6f,     0,  0.4f, 0.45f, 1250, 3500, 2.8f),
    PRESET("thunderstorm",   21,    18, 1002, 13.0f, 240, 0.80f,    30, 0,    0,  1500,     1,     0,  0.5f, 0.95f,  700, 6000, 3.0f),
    PRESET("hail",           18,    13, 1001, 14.0f, 250, 0.80f,    35, 0, 0.4f,  1400,     1,     0,  0.5f,  0.9f,  900, 6500, 3.0f),
    PRESET("light_snow",     -3,    -5, 1012,  2.5f,  20, 0.30f,  0.4f, 1,    0,  3000,     0,     0,     0,     1,  600, 1000, 0.6f),
    PRESET("snow",           -5,    -6, 1004,  5.0f,  30, 0.35f,  1.5f, 1,    0,   800,     0,     0,     0,     1,  400, 2000, 0.4f),
    PRESET("blizzard",      -12,   -13,  985, 18.0f, 350, 0.50f,     4, 1,    0,   200,  0.2f,     0,     0,     1,  250, 2800, 0.4f),
    PRESET("dust_storm",     34,     2, 1000, 18.0f, 300, 0.55f,     0, 0,    0,   500,     0, 0.99f,     0,  0.1f, 4000,  600, 1.8f),
};
// clang-format on

static void transfer_entry(wlk_archive *archive, void *entry) {
    wlk_weather_transfer(archive, &((wlk_preset *)entry)->weather);
}

static const wlk_catalogue_kind PRESETS = {"weather preset", sizeof(wlk_preset), BUILT_IN, WLK_COUNT_OF(BUILT_IN),
                                           transfer_entry};

static wlk_catalogue *catalogue_of(const wlk_world *world) {
    return world ? wlk_system_state(world, &wlk_presets_system) : NULL;
}

static wlk_status define(wlk_world *world, const void *arguments) {
    wlk_preset preset = *(const wlk_preset *)arguments;
    wlk_status status = wlk_weather_check(&preset.weather);
    if (status == WLK_OK) {
        wlk_weather_complete(&preset.weather);
        status = wlk_catalogue_put(&PRESETS, catalogue_of(world), &world->allocator, &preset);
    }
    if (status == WLK_OK) {
        wlk_systems_announce(world, "presets");
    }
    return status;
}

static void transfer_definition(wlk_archive *archive, void *preset) {
    wlk_archive_text(archive, ((wlk_preset *)preset)->name, WLK_SETTING_TEXT_BYTES);
    transfer_entry(archive, preset);
}

static const wlk_command DEFINE = {"preset", sizeof(wlk_preset), transfer_definition, .apply = define};
static const wlk_command *const COMMANDS[] = {&DEFINE, NULL};

static void transfer(wlk_world *world, wlk_archive *archive) {
    wlk_catalogue_transfer(&PRESETS, catalogue_of(world), &world->allocator, archive);
}

static void destroy(wlk_world *world) {
    wlk_release(&world->allocator, catalogue_of(world)->defined);
}

const wlk_system wlk_presets_system = {
    .state_bytes = sizeof(wlk_catalogue),
    .destroy = destroy,
    .tag = "PRES",
    .version = 2,
    .transfer = transfer,
    .commands = COMMANDS,
};

wlk_status wlk_preset_define(wlk_world *world, const char *name, const wlk_weather *weather) {
    wlk_preset preset = {0};
    wlk_status status = world ? wlk_catalogue_take_name(&PRESETS, name, preset.name) : wlk_fail_null("world");
    status = status == WLK_OK ? WLK_READ_SIZED(wlk_weather, &preset.weather, weather) : status;
    return status == WLK_OK ? wlk_command_run(world, &DEFINE, &preset) : status;
}

wlk_status wlk_preset_get(const wlk_world *world, const char *name, wlk_weather *weather) {
    if (!name) {
        return wlk_fail_null("name");
    }
    const wlk_preset *preset = wlk_catalogue_find(&PRESETS, catalogue_of(world), name);
    if (!preset) {
        return WLK_NOT_FOUND;
    }
    wlk_weather found = preset->weather;
    wlk_weather_complete(&found);
    return WLK_WRITE_SIZED(wlk_weather, weather, &found);
}

const char *wlk_preset_name(const wlk_world *world, uint32_t index) {
    return wlk_catalogue_name(&PRESETS, catalogue_of(world), index);
}
