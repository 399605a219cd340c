// All that the CPU learns of the water's grid. It has a copy held at each checkpoint, and reads that half way to the
// next, by when a GPU has long sent it back.
#include "astro/clock.h"
#include "ground/water/state.h"
#include "ground/water/trade_kernels.h"

static double summed(const water_basin *basin, const float *sums, int first_plane, int planes) {
    double total = 0;
    const grid_shape shape = basin->grid->shape;
    for (int word = tile_plane(shape, 0, first_plane); word < tile_plane(shape, 0, first_plane + planes); word++) {
        total += (double)sums[word];
    }
    return total;
}

double wlk_water_summed_m3(const water_basin *basin, const float *sums, int first_plane, int planes) {
    return basin_cell_m2(basin) * summed(basin, sums, first_plane, planes);
}

void wlk_water_add_sums(const water_basin *basin, const float *sums, wlk_water_budget *budget) {
    budget->in_m3 += wlk_water_summed_m3(basin, sums, SUM_GAINED, 2);
    budget->out_m3 += wlk_water_summed_m3(basin, sums, SUM_LOST, 2);
    budget->stored_m3 += wlk_water_summed_m3(basin, sums, SUM_STORED, 1);
    budget->moving_cells += (uint32_t)summed(basin, sums, SUM_MOVING, 1) * TILE_COLUMNS * TILE_ROWS;
}

static void hold(wlk_world *world) {
    water_state *state = water_of(world);
    const water_numbers numbers = wlk_water_numbers(world);
    water_fields fields = state->basin.fields;
    fields.budget = fields.held;
    wlk_shared_grid_run(state->basin.grid, &wlk_water_close, &fields, &numbers, (wlk_tile_gates){0},
                        wlk_all_bands(state->basin.grid));
    wlk_erosion_hold(world);
    wlk_shared_grid_mark(state->basin.grid);
    state->is_quiet = state->source_count == 0 && !state->has_springs;
    state->soaked_m3 = 0;
}

static const float *recall(const water_basin *basin) {
    return wlk_shared_grid_recall(basin->grid) + basin->fields.held;
}

static void retire(wlk_world *world) {
    water_state *state = water_of(world);
    const float *held = recall(&state->basin);
    wlk_water_budget budget = {0};
    wlk_water_add_sums(&state->basin, held, &budget);
    state->in_m3 += budget.in_m3 + state->soaked_m3;
    state->out_m3 += budget.out_m3 + budget.stored_m3 + state->soaked_m3;
    wlk_erosion_retire(world, held);
    wlk_water_release(world);
}

// A dry grid goes at once, unless the terrain has yet to follow its bed.
static void look_back(wlk_world *world) {
    water_state *state = water_of(world);
    const float *held = recall(&state->basin);
    for (int i = 0; i < tile_plane(state->basin.grid->shape, 0, SUM_PLANES); i++) {
        state->digest = wlk_mix64(state->digest + floatBitsToUint(held[i]));
    }
    const bool is_dry = state->is_quiet && summed(&state->basin, held, SUM_STORED, 1) == 0;
    wlk_erosion_look_back(world, is_dry);
    if (is_dry && state->erosion.folding == FOLDING_NOTHING) {
        retire(world);
    }
}

void wlk_water_keep_checkpoints(wlk_world *world) {
    const water_state *state = water_of(world);
    const int64_t phase = wlk_clocks_of(world).ticks % CHECKPOINT_TICKS;
    if (phase == 0 && state->is_quiet && state->erosion.folding == FOLDING_ALL && !state->erosion.fold.has_gaps) {
        retire(world);
    } else if (phase == 0) {
        hold(world);
    } else if (phase == CHECKPOINT_TICKS / 2) {
        look_back(world);
    }
}

void wlk_water_drain(wlk_world *world) {
    if (water_of(world)->basin.grid) {
        wlk_water_finish_round(world);
        wlk_erosion_settle(world);
        hold(world);
        wlk_erosion_fold_now(world);
        retire(world);
    }
}
