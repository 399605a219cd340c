// Brings a world's calendar to one time after another.
#ifndef APP_ROWS_PACE_H
#define APP_ROWS_PACE_H

#include "host/host.h"
#include "setup/traffic.h"
#include <welkin/world.h>

typedef struct pace {
    wlk_world *world;
    host *gpu;           // that has the grid kernels, or null
    traffic *tracks;     // which move while it steps; or null
    wlk_time start, end; // of the whole run, for the progress bar
    bool skips;
    bool has_timeline; // which may change clock.scale
    bool shows_progress;
    int percent; // that the bar shows
} pace;

// Fails if the calendar stands still or the run takes too many ticks, and warns if a tick is longer than `every`.
wlk_status pace_check(const pace *self, wlk_time every);

// Skips to the time, or steps to the tick nearest to it.
wlk_status pace_reach(pace *self, wlk_time time);

#endif
