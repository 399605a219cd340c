// The sand's state, and what its files do for one another.
#ifndef WLK_GROUND_SAND_STATE_H
#define WLK_GROUND_SAND_STATE_H

#include "ground/overlay.h"
#include "ground/sand/fields.h"
#include "ground/sand/sand.h"
#include "ground/voxels/voxels.h"
#include "weather/source.h"

#include <welkin/sand.h>

enum {
    SAND_ROUND_TICKS = 128, // it starts on a multiple of this, and has at most one step a tick
    ROSE_SECTORS = 12,
    LARGEST_SAND_SIDE = 2048,
};

#define LONGEST_SAND_STEP_S 1e12f

typedef struct sand_settings {
    bool enabled;
    double pace;
} sand_settings;

typedef struct sand_round {
    uint32_t steps;
    uint32_t done; // slices of them
    float seconds; // of the sand's time, in each
} sand_round;

// From one checkpoint to the next.
typedef enum sand_stage {
    SAND_FRESH, // nothing is held yet
    SAND_HELD,
    SAND_FOLDING_CHANGES, // those that matter
    SAND_FOLDING_ALL,     // and then the grid may retire
} sand_stage;

// The winds of a skip from one side, each weighted by its drift.
typedef struct rose_sector {
    double drift_m2, east, south, speed_ms;
} rose_sector;

typedef struct sand_state {
    wlk_shared_grid *grid; // null while the sand rests
    sand_fields fields;
    uint32_t *folded; // for each of the terrain's cells, the level that it shows
    sand_round round;
    uint32_t stage;  // a sand_stage
    bool is_quiet;   // no step has been asked for since the latest checkpoint
    bool is_gripped; // some of the field `grip` may not be zero
    uint64_t digest; // of the latest checkpoint that was recalled

    uint64_t steps;
    double in_m3, out_m3, dropped_m2;
    double gained_m3, retired_m3; // by this grid, and by earlier ones
    float dry_share;              // of the land, smoothed; negative until a round has seen it
    sand_ripples ripples;

    // None of these is saved.
    float *plane;     // room for one plane of tiles
    height_grid land; // the terrain's extent, with no heights
    uint64_t terrain_revision;
    bool has_sand;
    bool has_skipped; // in the command that is under way, of which the rose has the winds
    rose_sector rose[ROSE_SECTORS];
    int last_sector;
} sand_state;

static inline sand_state *sand_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_sand_system);
}

static inline const sand_settings *sand_settings_of(const wlk_world *world) {
    return wlk_system_settings(world, &wlk_sand_system);
}

static inline bool sand_may_move(const wlk_world *world) {
    return sand_of(world)->has_sand && sand_settings_of(world)->enabled && !wlk_voxels_are_ground(world);
}

static inline bool sand_fits(const height_grid *land) {
    return land->width <= LARGEST_SAND_SIDE && land->height <= LARGEST_SAND_SIDE;
}

static inline float sand_cell_m(const sand_state *state) {
    return least(grid_cell_m(&state->land).x, grid_cell_m(&state->land).y);
}

// From one of a row's cells on the map's edge to the next.
static inline uint32_t edge_step(const height_grid *land, uint32_t row) {
    return row == 0 || row == land->height - 1 ? 1 : land->width - 1;
}

// From one level to another.
static inline int32_t grains_between(uint32_t from, uint32_t to) {
    return (int32_t)(to - from);
}

// bed.c: the grid's life, and what it takes from the ground.

// Notes the terrain's extent and revision, and whether it has sand.
void wlk_sand_survey(wlk_world *world);

// Takes the ground from the terrain. What has moved, and is not yet folded in, stays on top of it.
void wlk_sand_lay_bed(wlk_world *world, grid_region region);

bool wlk_sand_allocate(wlk_world *world);
void wlk_sand_release(wlk_world *world);

// Makes the grid unless there is one. With no memory for it the sand stays put, and this is false.
bool wlk_sand_wake(wlk_world *world);

float wlk_sand_grip(float film_mm, float snow_depth_m);
float wlk_sand_known_grip(const wlk_world *world, vec2 place);
void wlk_sand_lay_grip(wlk_world *world, wlk_bands bands);
void wlk_sand_clear_grip(wlk_world *world);

// From the water's sums as of its checkpoint, which must be back; or as they are now, which may cost a replay.
void wlk_sand_lay_damp(wlk_world *world, bool is_now);

// round.c: the schedule.

// The most that one step may carry over each metre of level ground.
double wlk_sand_step_m2(const sand_state *state);

uint32_t wlk_sand_jobs(const sand_state *state);
void wlk_sand_work_until(wlk_world *world, uint32_t jobs);
void wlk_sand_run_on_all(const sand_state *state, const wlk_grid_kernel *kernel);

// The bands in which the first half of a step has left what the second still needs.
wlk_bands wlk_sand_half_stepped(const sand_state *state);

// wind.c

void wlk_sand_begin_round(wlk_world *world);
void wlk_sand_send_even_wind(sand_state *state, vec2 wind_ms);
void wlk_sand_turn_ripples(sand_state *state, vec2 wind_ms, double drift_m2);
void wlk_sand_offer_dust(wlk_world *world);

// checkpoint.c

uint32_t wlk_sand_fold_stride(const sand_state *state);

// At the end of each group of ticks.
void wlk_sand_keep_checkpoints(wlk_world *world);

// Brings the terrain up to date at once, between steps, and frees the grid.
void wlk_sand_put_to_rest(wlk_world *world);

// skip.c and chunk.c

void wlk_sand_elapse(wlk_world *world, const wlk_span *span);
void wlk_sand_follow_skip(wlk_world *world);
void wlk_sand_transfer(wlk_world *world, wlk_archive *archive);

#endif
