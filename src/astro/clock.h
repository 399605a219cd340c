// The three clocks: motion, calendar and sky.
#ifndef WLK_ASTRO_CLOCK_H
#define WLK_ASTRO_CLOCK_H

#include "base/system.h"

#include <welkin/world.h>

#define WLK_TICK_US ((int64_t)15625)
_Static_assert(WLK_SECOND == WLK_TICKS_PER_SECOND * WLK_TICK_US, "a tick is a whole number of microseconds");

extern const wlk_system wlk_clock_system;

typedef struct wlk_clock_settings {
    char start[WLK_SETTING_TEXT_BYTES];
    double scale, sky_scale;
} wlk_clock_settings;

WLK_API const wlk_clock_settings *wlk_clock_settings_of(const wlk_world *world);
WLK_API wlk_clocks wlk_clocks_of(const wlk_world *world);

// Adds `seconds` to the time waiting to be stepped, and takes out the whole ticks, which the caller must then run.
wlk_status wlk_clock_take_ticks(wlk_world *world, double seconds, int64_t *ticks);

#endif
