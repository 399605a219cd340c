// The mantle's state, and what its files do for one another.
#ifndef WLK_GROUND_MANTLE_STATE_H
#define WLK_GROUND_MANTLE_STATE_H

#include "base/cold.h"
#include "ground/mantle/mantle.h"
#include "ground/sky_lattice.h"

enum {
    MOST_HOPS = 1024,
    MOST_HOP_CELLS = 1 << 25, // in a round
    LONGEST_MANTLE_ROUND_TICKS = 1024,
};

#define MOST_SEA_HPA 1e6f
#define LONGEST_WAIT_S 4800.0 // for a step: an hour of a skip, after the most that ticks can leave

typedef struct mantle_settings {
    double resolution, drift;
} mantle_settings;

enum {
    FALLEN_NOTHING,
    FALLEN_RAIN,
    FALLEN_SNOW,
};

// One step, spread over some ticks: the surveys of sun and wind, the hops of the drift, and then the column.
typedef struct mantle_round {
    uint32_t ticks; // 0 between rounds
    uint32_t elapsed;
    bool surveys_sun, surveys_wind, has_snow, has_roofs, admits_all;
    uint32_t falling, hops;
    uint32_t phase, band; // what comes next
    mantle_numbers numbers;
} mantle_round;

// The planes of what the CPU knows.
enum {
    KNOWN_DEPTH,
    KNOWN_WATER,
    KNOWN_FILM,
    KNOWN_SOIL,
    KNOWN_MELT,
    KNOWN_PLANES,
};

typedef struct mantle_state {
    mantle_grid mantle;
    mantle_round round;
    double waiting_s, waiting_motion_s; // since the latest round began
    double sun_age_s, wind_age_s;       // of the surveys

    double melting_s; // what `melted` is the sum over...
    double held_s;    // ...and `held_melted`; 0 once it has been recalled
    uint32_t fallen;  // the most, since that was held
    bool has_skipped; // since the latest checkpoint
    float *known;
    float mean_melt_ms, most_melt_ms;
    bool has_melt;
    uint64_t digest; // of `known`

    // None of these is saved.
    uint64_t terrain_revision, known_revision;
    roof_watch roofs;
    float *nodes, *plane; // room for the sky's lattice, and for a plane of tiles
    wlk_cold cold[5];     // what a checkpoint touches, and a round of rain does not
} mantle_state;

static inline mantle_state *mantle_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_mantle_system);
}

static inline const mantle_settings *mantle_settings_of(const wlk_world *world) {
    return wlk_system_settings(world, &wlk_mantle_system);
}

static inline int mantle_plane(const mantle_grid *mantle, int plane) {
    return tile_plane(mantle->grid->shape, mantle->fields.tiles, plane);
}

static inline float mantle_most_hops(const mantle_numbers *numbers) {
    return clamped((float)MOST_HOP_CELLS / (numbers->columns * numbers->rows), 1, MOST_HOPS);
}

static inline float *known_plane(const mantle_state *state, int plane) {
    return state->known + (size_t)plane * grid_cells(&state->mantle.land);
}

// grid.c: the grid's life, its ground and its roofs.

// Makes the grid, bare and dry.
wlk_status wlk_mantle_wake(wlk_world *world);
void wlk_mantle_release(wlk_world *world);

// Replaces all that lies with what level ground has at the place.
wlk_status wlk_mantle_restart(wlk_world *world);

void wlk_mantle_follow_terrain(wlk_world *world);
void wlk_mantle_find_roofs(wlk_world *world);

// Those that depend on the grid alone.
mantle_numbers wlk_mantle_numbers(const mantle_grid *mantle);

// round.c: the schedule.

void wlk_mantle_elapse(wlk_world *world, const wlk_span *span);
void wlk_mantle_work(wlk_world *world, int64_t ticks);

// checkpoint.c

// After each group of ticks.
void wlk_mantle_keep_checkpoints(wlk_world *world);

// Whether this tick holds one or recalls one, and so has enough to do.
bool wlk_mantle_is_at_checkpoint(const wlk_world *world);

// Holds a checkpoint and recalls it at once, which has the CPU do any work that a GPU has not sent back.
void wlk_mantle_learn(wlk_world *world);

// After a step of a skip, which runs on the CPU.
void wlk_mantle_look_at_skip(wlk_world *world, const wlk_span *span);

// chunk.c

void wlk_mantle_transfer(wlk_world *world, wlk_archive *archive);

#endif
