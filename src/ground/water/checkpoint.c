// All that the CPU learns of the water's grid. It has a copy held at each checkpoint, and reads that half way to the
// next, by when a GPU has long sent it back.
#include "astro/clock.h"
#include "ground/water/state.h"
#include "ground/water/trade_kernels.h"

void wlk_water_add_sums(const water_basin *basin, const float *sums, wlk_water_budget *budget) {
    const int words = tile_plane(basin->grid->shape, 0, 1);
    double totals[SUM_PLANES] = {0};
    for (int tile = 0; tile < words; tile++) {
        for (int plane = 0; plane < SUM_PLANES; plane++) {
            totals[plane] += (double)sums[plane * words + tile];
        }
    }
    budget->in_m3 += basin_cell_m2(basin) * (totals[SUM_GAINED] + totals[SUM_GAINED_REST]);
    budget->out_m3 += basin_cell_m2(basin) * (totals[SUM_LOST] + totals[SUM_LOST_REST]);
    budget->stored_m3 += basin_cell_m2(basin) * totals[SUM_STORED];
    budget->moving_cells += (uint32_t)totals[SUM_MOVING] * TILE_COLUMNS * TILE_ROWS;
}

static void hold(wlk_world *world) {
    water_state *state = water_of(world);
    const water_numbers numbers = wlk_water_numbers(world);
    water_fields fields = state->basin.fields;
    fields.budget = fields.held;
    wlk_shared_grid_run(state->basin.grid, &wlk_water_close, &fields, &numbers, (wlk_tile_gates){0},
                        wlk_all_bands(state->basin.grid));
    wlk_shared_grid_mark(state->basin.grid);
    state->is_quiet = state->source_count == 0 && !state->has_springs;
    state->soaked_m3 = 0;
}

static const float *recall(const water_basin *basin, wlk_water_budget *budget) {
    const float *held = wlk_shared_grid_recall(basin->grid) + basin->fields.held;
    wlk_water_add_sums(basin, held, budget);
    return held;
}

static void retire(wlk_world *world, const wlk_water_budget *held) {
    water_state *state = water_of(world);
    state->in_m3 += held->in_m3 + state->soaked_m3;
    state->out_m3 += held->out_m3 + held->stored_m3 + state->soaked_m3;
    wlk_water_release(world);
}

static void look_back(wlk_world *world) {
    water_state *state = water_of(world);
    wlk_water_budget budget = {0};
    const float *held = recall(&state->basin, &budget);
    for (int i = 0; i < tile_plane(state->basin.grid->shape, 0, SUM_PLANES); i++) {
        state->digest = wlk_mix64(state->digest + floatBitsToUint(held[i]));
    }
    if (state->is_quiet && budget.stored_m3 == 0) {
        retire(world, &budget);
    }
}

void wlk_water_keep_checkpoints(wlk_world *world) {
    const int64_t phase = wlk_clocks_of(world).ticks % CHECKPOINT_TICKS;
    if (phase == 0) {
        hold(world);
    } else if (phase == CHECKPOINT_TICKS / 2) {
        look_back(world);
    }
}

void wlk_water_drain(wlk_world *world) {
    const water_basin *basin = &water_of(world)->basin;
    if (basin->grid) {
        wlk_water_budget budget = {0};
        wlk_water_finish_round(world);
        hold(world);
        (void)recall(basin, &budget);
        retire(world, &budget);
    }
}
