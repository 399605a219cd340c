// The waves round the focus, for the renderer and for tests.
#ifndef WLK_GROUND_WAVES_WAVES_H
#define WLK_GROUND_WAVES_WAVES_H

#include "base/cell_grid.h"
#include "base/system.h"
#include "ground/waves/fields.h"

#include <welkin/waves.h>

extern const wlk_system wlk_waves_system;

// The windows while they are awake.
typedef struct wave_windows {
    wlk_cell_grid *grid;
    waves_fields fields;
    double finest_m;                  // a cell's width
    int64_t corners[WAVE_WINDOWS][2]; // east and south of the origin, each in its own cells
    wlk_point focus;
    uint64_t ticks; // since they woke
} wave_windows;

static inline double wave_cell_m(const wave_windows *windows, int window) {
    return windows->finest_m / (double)fineness_of(window);
}

// Along x for axis 0, and z for 1.
static inline double wave_corner_m(const wave_windows *windows, int window, int axis) {
    return (double)windows->corners[window][axis] * wave_cell_m(windows, window);
}

// The heights are those of the step's end. This share of their rise is still to come, so far into the latest tick.
static inline float wave_rise_to_come(const wave_windows *windows, float tick_fraction) {
    return 1 - ((float)((windows->ticks + STEP_TICKS - 1) % STEP_TICKS) + tick_fraction) / STEP_TICKS;
}

// Null while they sleep.
WLK_API const wave_windows *wlk_wave_windows(const wlk_world *world);

#endif
