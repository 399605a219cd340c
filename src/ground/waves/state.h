// The waves' state, and what their files do for one another.
#ifndef WLK_GROUND_WAVES_STATE_H
#define WLK_GROUND_WAVES_STATE_H

#include "base/thread.h"
#include "ground/waves/waves.h"

#define WAVE_TICK_S (1.0 / WLK_TICKS_PER_SECOND)
#define WAVE_STEP_S (STEP_TICKS * WAVE_TICK_S)
#define WAVE_GRAVITY_MS2 9.80665

enum {
    CONTACT_DENTS = 4, // in a tick
    MOST_DENTS = STEP_TICKS * CONTACT_DENTS * WLK_MOST_CONTACTS,
    WEIGHT_WORDS = WAVE_WINDOWS * DEPTH_KNOTS * BLURS,
};

typedef struct waves_settings {
    bool enabled;
    double cells, cell_m, decay_s, level_m, depth_m;
} waves_settings;

// The points p for which (p - middle) . inverse(shape) (p - middle) is under 1.
typedef struct ellipsoid {
    double middle[3];
    double shape[3][3];
} ellipsoid;

typedef struct placed_contact {
    wlk_contact_id id;
    float radii_m[3];
    ellipsoid stepped; // at the latest tick that was stepped
    ellipsoid from;    // when the latest advance ended
    ellipsoid to;      // when the next will
} placed_contact;

// A round heap of water that a tick adds, or with a negative volume takes away.
typedef struct wave_dent {
    double x, z;
    double xx, xz, zz; // its covariance
    double volume_m3;
} wave_dent;

typedef struct sounding {
    float depth_m, surface_m; // the second is the ground where it is dry
    float flow_ms[2];
} sounding;

// One window's.
typedef struct wave_survey {
    sounding *soundings; // by row and column of the whole world, modulo its side
    int64_t first[2];    // the column and the row of its corner
    bool is_made;
    bool has_changed; // since the window took it
    bool flows;
} wave_survey;

// Where a game has asked for waves lately. Queries write here, and so take the lock.
typedef struct wave_questions {
    wlk_monitor lock;
    double places[WLK_MOST_WAVE_PLACES][2];
    uint64_t count;      // ever asked
    uint64_t seen;       // by the windows
    uint64_t until_tick; // up to which they are answered
} wave_questions;

// All that exists only while there are waves.
typedef struct wave_sea {
    wave_windows windows;
    waves_numbers numbers;
    wave_survey surveys[WAVE_WINDOWS];
    wave_questions questions;
    uint64_t calm_tick;
    float *table;      // room for the largest of the grid's
    bool *was_reached; // each tile, by the latest stamps
    wave_dent dents[MOST_DENTS];
    uint32_t dent_count;
} wave_sea;

typedef struct waves_state {
    wave_sea *sea;            // null while they sleep
    placed_contact *contacts; // in the order of their ids
    uint32_t contact_count;
    wlk_contact_id last_contact;
    double seen_ticks; // the clock, with its fraction, when the latest call ended
} waves_state;

static inline waves_state *waves_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_waves_system);
}

static inline const waves_settings *waves_settings_of(const wlk_world *world) {
    return wlk_system_settings(world, &wlk_waves_system);
}

// dispersion.c

// The root of gravity, in a window's cells and in steps.
double wlk_wave_pace(double cell_m);
void wlk_waves_fit(double finest_m, float weights[WEIGHT_WORDS]);

// survey.c

// The terrain's water, or the host's own.
sounding wlk_waves_sound(const wlk_world *world, double x, double z);

// Follows a window's corner, and sounds one more row again. True if the window should take it anew.
bool wlk_waves_survey(wave_sea *sea, const wlk_world *world, int window);

// Puts a window's survey into the grid.
void wlk_waves_put_survey(wave_sea *sea, int window);

// dents.c

// What a contact does to the water in one tick. Returns how many dents that makes.
uint32_t wlk_waves_dent(const wlk_world *world, const ellipsoid *before, const ellipsoid *after,
                        wave_dent dents[CONTACT_DENTS]);

// stamps.c

// At its middle, as the finest window would hold it.
double wlk_dent_height_m(const wave_dent *dent, double finest_m);

// Adds the sea's dents to its windows.
void wlk_sea_press(wave_sea *sea);

// windows.c

// Null if memory runs out.
wave_sea *wlk_sea_create(wlk_world *world, int cells, double finest_m, wlk_point focus);
void wlk_sea_destroy(wave_sea *sea, const wlk_allocator *allocator);

// Half a step. In the first the windows follow the focus, and the dents are added.
void wlk_sea_tick(wave_sea *sea, const wlk_world *world, wlk_point focus);

// On rows of the grid, from the first to before the end.
void wlk_sea_run(wave_sea *sea, const wlk_grid_kernel *kernel, int first_row, int end_row);

// queries.c

static inline int answering_rows(int cells) {
    return (WLK_MOST_WAVE_PLACES + cells - 1) / cells;
}

// Has the GPU answer for the places that were asked lately.
void wlk_waves_answer_questions(wave_sea *sea, int64_t tick);

#endif
