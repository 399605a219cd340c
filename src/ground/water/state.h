// The water's state, and what its files do for one another.
#ifndef WLK_GROUND_WATER_STATE_H
#define WLK_GROUND_WATER_STATE_H

#include "base/cold.h"
#include "ground/erosion/erosion.h"
#include "ground/overlay.h"
#include "ground/water/water.h"
#include "weather/source.h"

enum {
    LONGEST_ROUND_TICKS = 256, // divides half of CHECKPOINT_TICKS
    MOST_REPEATS = 64,
    MOST_SLOTS = 16,
};

#define DEEPEST_WATER_M 2e4f

enum {
    BOUNDARY_OPEN,
    BOUNDARY_CLOSED,
};

enum {
    START_DRY,
    START_LAKES,
    START_RIVERS,
};

typedef struct water_settings {
    bool enabled, evaporation;
    int boundary, start;
    double resolution, manning_n, infiltration_mm_h, pace, level_m, runoff_mm_h;
} water_settings;

// A stretch of ticks, over which the jobs of some steps, of erosion and of a trade are spread. A short one repeats
// them.
typedef struct water_round {
    int64_t start;
    uint32_t ticks; // 0 between rounds
    uint32_t repeats, slots;
    uint32_t done; // jobs
    float seconds; // of the water's time, in each repeat
} water_round;

typedef struct placed_source {
    wlk_water_source_id id;
    wlk_water_source source;
} placed_source;

// All but the first count the skips that the water has yet to follow.
typedef struct water_skip {
    float runoff_ms; // the region's rain and melt beyond infiltration, as the rivers lag it
    float seconds;
    float run_off_m; // its sum, in which earlier hours fade
    float lost_m;
} water_skip;

typedef struct water_state {
    water_basin basin;
    water_round round;
    float most_melt_ms, evaporation_ms; // as of the latest whole second
    bool has_springs;
    water_skip skip;

    placed_source *sources; // in the order of their ids
    uint32_t source_count;
    wlk_water_source_id last_source;

    double in_m3, out_m3; // beyond the grid's tallies
    bool is_quiet;        // nothing has been able to gather since the latest checkpoint
    double soaked_m3;     // what fell in that time
    uint64_t digest;      // of the latest checkpoint that was recalled

    erosion_state erosion;

    // None of these is saved.
    uint64_t terrain_revision;
    uint64_t melt_revision;
    roof_watch roofs;
    bool has_clear_sky; // the grid's `sky` is known to let nothing fall
    float *plane;       // room for one plane of tiles
    wlk_cold cold[2];   // the fields that are filled in one tick
} water_state;

static inline water_state *water_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_water_system);
}

static inline const water_settings *water_settings_of(const wlk_world *world) {
    return wlk_system_settings(world, &wlk_water_system);
}

// Where a cell of the land lies in a field.
static inline int basin_index(const water_basin *basin, uint32_t column, uint32_t row) {
    return column_index(basin->grid->shape, (int)column + 1, (int)row + 1);
}

static inline overlay basin_overlay(const water_basin *basin) {
    return (overlay){basin->grid, &basin->land, 1};
}

static inline int basin_plane(const water_basin *basin, int plane) {
    return tile_plane(basin->grid->shape, basin->fields.tiles, plane);
}

static inline double basin_cell_m2(const water_basin *basin) {
    return (double)grid_cell_m(&basin->land).x * (double)grid_cell_m(&basin->land).y;
}

// basin.c: the grid's life, and its bed.

height_grid wlk_water_land(const wlk_world *world);
wlk_status wlk_water_allocate(wlk_world *world);
void wlk_water_release(wlk_world *world);

// Makes the grid, dry, unless there is one.
wlk_status wlk_water_wake(wlk_world *world);

// Whether its cells are the terrain's, as erosion needs.
bool wlk_water_has_own_cells(const wlk_world *world);

// Takes the bed from the terrain in a region of the water's cells, in place of any erosion, and stirs the water there.
void wlk_water_lay_bed(wlk_world *world, grid_region region);

// Likewise for the ring alone, which the settings shape.
void wlk_water_lay_ring(wlk_world *world);

// Has the next step look at some cells of the grid itself, whose ring counts.
void wlk_water_stir(wlk_world *world, grid_region cells);

// round.c: the schedule.

water_numbers wlk_water_numbers(const wlk_world *world);

// Does the jobs that are due in the ticks after `from`, up to and including `to`.
void wlk_water_work(wlk_world *world, int64_t from, int64_t to);

// Does the rest of the round now, so that no step is half done.
void wlk_water_finish_round(wlk_world *world);

uint32_t wlk_water_jobs(const water_state *state);

// The bands in which the first half of a step, or of erosion, has left what the second still needs.
wlk_bands wlk_water_half_stepped(const water_state *state, bool *is_eroding);

// rain.c and roofs.c: once a second.

void wlk_water_read_sky(wlk_world *world);
void wlk_water_take_melt(wlk_world *world);
void wlk_water_find_roofs(wlk_world *world);
float wlk_water_evaporation_ms(const wlk_world *world, const wlk_regional *regional, wlk_time time);

// checkpoint.c

// At each whole second.
void wlk_water_keep_checkpoints(wlk_world *world);

// The volume in some neighbouring planes of a field of sums.
double wlk_water_summed_m3(const water_basin *basin, const float *sums, int first_plane, int planes);

// Adds the planes of a field of sums to a budget.
void wlk_water_add_sums(const water_basin *basin, const float *sums, wlk_water_budget *budget);

// Takes all the water off the land, and frees the grid.
void wlk_water_drain(wlk_world *world);

// depths.c and start.c

// Replaces the depths with those that were put in `had`, between rounds.
void wlk_water_swap_in(wlk_world *world);

// Replaces the water with what the settings ask for.
wlk_status wlk_water_start(wlk_world *world);

// Replaces it with what the skips have left.
wlk_status wlk_water_develop(wlk_world *world);

// skip.c

extern const wlk_command wlk_water_settle_command;
void wlk_water_elapse(wlk_world *world, const wlk_span *span);
void wlk_water_catch_up(wlk_world *world);
void wlk_water_forget_skip(wlk_world *world);
wlk_status wlk_water_settle(wlk_world *world);
void wlk_water_transfer_skip(wlk_world *world, wlk_archive *archive);

// sources.c and chunk.c

extern const wlk_command wlk_water_source_command;
void wlk_water_spread_sources(wlk_world *world, grid_region region);
void wlk_water_transfer_sources(wlk_world *world, wlk_archive *archive);
void wlk_water_transfer(wlk_world *world, wlk_archive *archive);

#endif
