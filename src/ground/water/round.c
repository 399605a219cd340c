// When the water's kernels run. The schedule depends on the ticks and the settings alone, so a GPU can follow it.
//
// A round has a slot for each step that the fastest water could need, and the kernels choose which slots to use. Then
// come erosion and the trade. Each of these is cut into slices of the grid, and the slices are spread evenly over the
// round's ticks.
#include "base/maths.h"
#include "ground/water/flow_kernels.h"
#include "ground/water/state.h"
#include "ground/water/trade_kernels.h"

enum {
    SLICE_CELLS = 1 << 15,
    WAKING_SLOTS = TILE_ROWS - 2, // water moves a cell in a step at most, and a tile flows all round a stirred one
    PUBLISHING_TICKS = 16,        // at least
};

static const double FASTEST_MS = 64; // a cell in each slot

water_numbers wlk_water_numbers(const wlk_world *world) {
    const water_state *state = water_of(world);
    const water_settings *settings = water_settings_of(world);
    const height_grid *land = &state->basin.land;
    const vec2 per_m = {1 / grid_cell_m(land).x, 1 / grid_cell_m(land).y};
    return (water_numbers){
        .columns = (float)land->width,
        .rows = (float)land->height,
        .per_east_m = per_m.x,
        .per_south_m = per_m.y,
        .per_diagonal_m = sqrtf(per_m.x * per_m.x + per_m.y * per_m.y),
        .roughness = GRAVITY * (float)(settings->manning_n * settings->manning_n),
        .round_s = state->round.seconds,
        .slots = (float)state->round.slots,
        .most_melt_ms = state->most_melt_ms,
        .loss_ms =
            (float)settings->infiltration_mm_h * MS_PER_MM_H + (settings->evaporation ? state->evaporation_ms : 0),
        .has_springs = state->has_springs,
        .erosion_pace = state->erosion.pace,
        .per_erosion_pace = 1 / wlk_maxf(state->erosion.pace, SLOWEST_EROSION_PACE),
        .sea_m = isnan(settings->level_m) ? -WALL_M : (float)settings->level_m,
    };
}

// A round of 2^n ticks starts on a multiple of that, so that rounds end on whole seconds.
static water_round round_from(const wlk_world *world, int64_t start) {
    const vec2 cell_m = grid_cell_m(&water_of(world)->basin.land);
    const double slot_s = (double)wlk_minf(cell_m.x, cell_m.y) / FASTEST_MS;
    const double tick_s = water_settings_of(world)->pace / WLK_TICKS_PER_SECOND;
    water_round round = {start, .ticks = LONGEST_ROUND_TICKS};
    while (round.ticks > 1 && (round.ticks * tick_s > MOST_SLOTS * slot_s || start % round.ticks != 0)) {
        round.ticks /= 2;
    }
    round.repeats = (uint32_t)wlk_min(ceil(round.ticks * tick_s / (MOST_SLOTS * slot_s)), MOST_REPEATS);
    round.seconds = (float)wlk_min(round.ticks * tick_s / wlk_max(round.repeats, 1), MOST_SLOTS * slot_s);
    round.slots = (uint32_t)wlk_clamp(ceil((double)round.seconds / slot_s), 1, MOST_SLOTS);
    return round;
}

static uint32_t phases_of(const water_state *state) {
    return state->round.slots + (state->erosion.pace > 0) + 1;
}

static uint32_t slices_of(const water_state *state) {
    const int most = (int)(state->round.ticks / phases_of(state)); // more would share a tick
    return overlay_slices(state->basin.grid->shape, SLICE_CELLS, most);
}

uint32_t wlk_water_jobs(const water_state *state) {
    return state->round.ticks > 0 ? state->round.repeats * phases_of(state) * slices_of(state) : 0;
}

typedef struct water_job {
    uint32_t slot; // after the last come erosion and the trade
    wlk_bands bands;
    bool is_first, is_last; // of the slices
} water_job;

static water_job next_job(const water_state *state) {
    const int slices = (int)slices_of(state);
    const int slice = (int)state->round.done % slices;
    const int bands = tiles_down(state->basin.grid->shape);
    return (water_job){state->round.done / (uint32_t)slices % phases_of(state),
                       {bands * slice / slices, bands * (slice + 1) / slices},
                       slice == 0,
                       slice == slices - 1};
}

wlk_bands wlk_water_half_stepped(const water_state *state, bool *is_eroding) {
    const water_job job = next_job(state);
    *is_eroding = job.slot == state->round.slots;
    return job.is_first || job.slot == phases_of(state) - 1 ? (wlk_bands){0, 0}
                                                            : (wlk_bands){job.bands.first - 1, job.bands.first + 1};
}

// The first half of the step keeps a band ahead of the second.
static void step(const water_basin *basin, water_numbers numbers, water_job job) {
    wlk_shared_grid *grid = basin->grid;
    const water_fields *fields = &basin->fields;
    const int stepping = basin_plane(basin, TILE_STEP) + tile_index(grid->shape, 0, 0);
    numbers.slots_left = numbers.slots - (float)job.slot;
    if (job.is_first && job.slot % WAKING_SLOTS == 0) {
        wlk_shared_grid_run(grid, &wlk_water_wake_tiles, fields, &numbers, (wlk_tile_gates){0}, wlk_all_bands(grid));
    }
    if (job.is_first) {
        wlk_shared_grid_run(grid, &wlk_water_pace, fields, &numbers, (wlk_tile_gates){0}, (wlk_bands){0, 1});
    }
    wlk_shared_grid_run(grid, &wlk_water_push, fields, &numbers,
                        (wlk_tile_gates){stepping, basin_plane(basin, TILE_NEAR), basin_plane(basin, TILE_STIRRED)},
                        (wlk_bands){job.is_first ? 0 : job.bands.first + 1, job.bands.end + 1});
    wlk_shared_grid_run(grid, &wlk_water_carry, fields, &numbers,
                        (wlk_tile_gates){stepping, basin_plane(basin, TILE_FLOWING), basin_plane(basin, TILE_PACE)},
                        job.bands);
}

static void trade(const water_basin *basin, water_numbers numbers, water_job job) {
    wlk_shared_grid *grid = basin->grid;
    const water_fields *fields = &basin->fields;
    const int trading = basin_plane(basin, TILE_TRADING);
    wlk_shared_grid_run(grid, &wlk_water_admit, fields, &numbers, (wlk_tile_gates){0}, job.bands);
    wlk_shared_grid_run(grid, &wlk_water_trade, fields, &numbers,
                        (wlk_tile_gates){.tiles = trading, .notes = basin_plane(basin, TILE_PACE)}, job.bands);
    wlk_shared_grid_run(grid, &wlk_water_audit, fields, &numbers, (wlk_tile_gates){.tiles = trading}, job.bands);
    if (job.is_last) {
        wlk_shared_grid_run(grid, &wlk_water_close, fields, &numbers, (wlk_tile_gates){0}, wlk_all_bands(grid));
    }
}

static void work_until(wlk_world *world, uint32_t jobs) {
    water_state *state = water_of(world);
    const water_numbers numbers = wlk_water_numbers(world);
    for (; state->round.done < jobs; state->round.done++) {
        const water_job job = next_job(state);
        if (job.slot < state->round.slots) {
            step(&state->basin, numbers, job);
        } else if (job.slot < phases_of(state) - 1) {
            wlk_erosion_work(world, job.bands);
        } else {
            trade(&state->basin, numbers, job);
        }
    }
}

void wlk_water_finish_round(wlk_world *world) {
    work_until(world, wlk_water_jobs(water_of(world)));
}

void wlk_water_work(wlk_world *world, int64_t from, int64_t to) {
    water_state *state = water_of(world);
    water_round *round = &state->round;
    while (from < to) {
        if (round->ticks == 0) {
            wlk_erosion_begin_round(world);
            *round = round_from(world, from);
        }
        const int64_t end = round->start + round->ticks;
        from = end < to ? end : to;
        work_until(world, (uint32_t)(wlk_water_jobs(state) * (from - round->start) / round->ticks));
        if (from == end) {
            *round = (water_round){0};
        }
        if (from == end && end % PUBLISHING_TICKS == 0) {
            wlk_shared_grid_publish(state->basin.grid, end);
        }
    }
}
