// Named weather: the built-in table, and the presets that a host adds to it.
#ifndef WLK_WEATHER_PRESETS_H
#define WLK_WEATHER_PRESETS_H

#include <welkin/weather.h>

typedef struct wlk_preset {
    char name[WLK_SETTING_TEXT_BYTES];
    wlk_weather weather; // what follows from the rest may be left out
} wlk_preset;

// Zero is the built-in table alone.
typedef struct wlk_presets {
    wlk_preset *defined; // these hide built-in ones of the same name
    uint32_t count, capacity;
} wlk_presets;

wlk_status wlk_presets_find(const wlk_presets *presets, const char *name, wlk_weather *weather);
wlk_status wlk_presets_put(wlk_presets *presets, const wlk_allocator *allocator, const char *name,
                           const wlk_weather *weather);

// The built-in names, and then the others in the order of their making. Null past the last.
const char *wlk_presets_name(const wlk_presets *presets, uint32_t index);

#endif
