#include "weather/regional.h"

#include "base/sized.h"
#include "weather/presets.h"
#include "weather/quantities.h"

#define FORCED_PRESET "custom"

typedef struct regional_settings {
    char preset[WLK_SETTING_TEXT_BYTES];
    wlk_pins pins;
} regional_settings;

typedef struct regional_state {
    wlk_presets presets;
    wlk_weather now;
} regional_state;

#define PIN_SETTING(name, unit_text, least, most, help)                                                                \
    {"weather." #name,                                                                                                 \
     offsetof(regional_settings, pins.name),                                                                           \
     WLK_SETTING_NUMBER,                                                                                               \
     WLK_AUTO,                                                                                                         \
     help,                                                                                                             \
     .unit = (unit_text),                                                                                              \
     .min = (least),                                                                                                   \
     .max = (most)},

static const wlk_setting SETTINGS[] = {
    {"weather.preset", offsetof(regional_settings, preset), WLK_SETTING_TEXT, "fair",
     .help = "The weather's name, such as clear, overcast, fog, rain, thunderstorm or snow"},
    WLK_QUANTITIES(PIN_SETTING)};

static regional_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_regional_system);
}

static const wlk_presets *presets_of(const wlk_world *world) {
    static const wlk_presets built_in_only = {0};
    return world ? &state_of(world)->presets : &built_in_only;
}

static wlk_status look_up(const wlk_world *world, const char *name, wlk_weather *weather) {
    const wlk_status status = wlk_presets_find(presets_of(world), name, weather);
    if (status == WLK_OK) {
        wlk_weather_complete(weather);
    }
    return status;
}

static wlk_status refresh(wlk_world *world) {
    const regional_settings *settings = wlk_system_settings(world, &wlk_regional_system);
    wlk_weather *now = &state_of(world)->now;
    const wlk_status status = look_up(world, settings->preset, now);
    if (status == WLK_OK) {
        wlk_weather_pin(now, &settings->pins);
    }
    return status;
}

static wlk_status change(wlk_world *world, const char *name) {
    return strncmp(name, "weather.", strlen("weather.")) == 0 ? refresh(world) : WLK_OK;
}

static void destroy(wlk_world *world) {
    wlk_release(&world->allocator, state_of(world)->presets.defined);
}

const wlk_system wlk_regional_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, regional_settings),
    .state_bytes = sizeof(regional_state),
    .create = refresh,
    .destroy = destroy,
    .change = change,
};

const wlk_weather *wlk_weather_of(const wlk_world *world) {
    return &state_of(world)->now;
}

wlk_status wlk_world_weather(const wlk_world *world, wlk_weather *weather) {
    return world ? WLK_WRITE_SIZED(wlk_weather, weather, wlk_weather_of(world)) : wlk_fail_null("world");
}

static wlk_status store_preset(wlk_world *world, const char *name, const wlk_weather *weather) {
    if (!world || !name) {
        return wlk_fail_null(world ? "name" : "world");
    }
    wlk_weather given;
    wlk_status status = WLK_READ_SIZED(wlk_weather, &given, weather);
    status = status == WLK_OK ? wlk_weather_check(&given) : status;
    return status == WLK_OK ? wlk_presets_put(&state_of(world)->presets, &world->allocator, name, &given) : status;
}

wlk_status wlk_preset_define(wlk_world *world, const char *name, const wlk_weather *weather) {
    const wlk_status status = store_preset(world, name, weather);
    if (status != WLK_OK) {
        return status;
    }
    const regional_settings *settings = wlk_system_settings(world, &wlk_regional_system);
    return strcmp(name, settings->preset) == 0 ? wlk_world_set(world, "weather.preset", name) : WLK_OK;
}

wlk_status wlk_world_force_weather(wlk_world *world, const wlk_weather *weather) {
    const wlk_status status = store_preset(world, FORCED_PRESET, weather);
    return status == WLK_OK ? wlk_world_set(world, "weather.preset", FORCED_PRESET) : status;
}

wlk_status wlk_preset_get(const wlk_world *world, const char *name, wlk_weather *weather) {
    wlk_weather found;
    const wlk_status status = name ? look_up(world, name, &found) : wlk_fail_null("name");
    return status == WLK_OK ? WLK_WRITE_SIZED(wlk_weather, weather, &found) : status;
}

const char *wlk_preset_name(const wlk_world *world, uint32_t index) {
    return wlk_presets_name(presets_of(world), index);
}
