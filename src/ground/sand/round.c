// When the sand's kernels run. The schedule depends on the ticks and the weather alone, so a GPU can follow it.
#include "base/maths.h"
#include "ground/sand/state.h"
#include "ground/sand/step_kernels.h"

enum {
    SLICE_CELLS = 1 << 14,
};

// The depth that a step may take from level ground. A crest gives many times more, which must still slide away in time.
static const double STEP_M_PER_CELL_M = 0.008;
static const double DEEPEST_STEP_M = 0.05;

static const float REACH_M = 18; // of the upwind mean
static const float LEAST_REACH_CELLS = 3;

double wlk_sand_step_m2(const sand_state *state) {
    const double cell_m = (double)sand_cell_m(state);
    return cell_m * wlk_min(STEP_M_PER_CELL_M * cell_m, DEEPEST_STEP_M);
}

static sand_numbers numbers_of(const sand_state *state) {
    const vec2 cell_m = grid_cell_m(&state->land);
    return (sand_numbers){
        .columns = (float)state->land.width,
        .rows = (float)state->land.height,
        .per_east_m = 1 / cell_m.x,
        .per_south_m = 1 / cell_m.y,
        .per_reach_m = 1 / most(REACH_M, LEAST_REACH_CELLS * most(cell_m.x, cell_m.y)),
        .seconds = state->round.seconds,
        .per_second = 1 / most(state->round.seconds, 1e-6f),
        .dither = unit_of_bits((uint32_t)state->steps * 0x9e3779b9U), // the golden ratio's multiples
    };
}

void wlk_sand_run_on_all(const sand_state *state, const wlk_grid_kernel *kernel) {
    const sand_numbers numbers = numbers_of(state);
    wlk_shared_grid_run(state->grid, kernel, &state->fields, &numbers, (wlk_tile_gates){0}, wlk_all_bands(state->grid));
}

static uint32_t slices_of(const sand_state *state) {
    const int most_slices = SAND_ROUND_TICKS / clamped_int((int)state->round.steps, 1, SAND_ROUND_TICKS);
    return overlay_slices(state->grid->shape, SLICE_CELLS, most_slices);
}

uint32_t wlk_sand_jobs(const sand_state *state) {
    return state->round.steps * slices_of(state);
}

static wlk_bands next_slice(const sand_state *state) {
    const int slices = (int)slices_of(state);
    const int slice = (int)state->round.done % slices;
    const int bands = tiles_down(state->grid->shape);
    return (wlk_bands){bands * slice / slices, bands * (slice + 1) / slices};
}

wlk_bands wlk_sand_half_stepped(const sand_state *state) {
    const int next = next_slice(state).first;
    return next > 0 ? (wlk_bands){next - 1, next + 1} : (wlk_bands){0, 0};
}

// The first half of a step keeps a band ahead of the second.
void wlk_sand_work_until(wlk_world *world, uint32_t jobs) {
    sand_state *state = sand_of(world);
    for (; state->round.done < jobs; state->round.done++) {
        const wlk_bands bands = next_slice(state);
        const sand_numbers numbers = numbers_of(state);
        wlk_shared_grid_run(state->grid, &wlk_sand_blow, &state->fields, &numbers, (wlk_tile_gates){0},
                            (wlk_bands){bands.first > 0 ? bands.first + 1 : 0, bands.end + 1});
        wlk_shared_grid_run(state->grid, &wlk_sand_settle, &state->fields, &numbers, (wlk_tile_gates){0}, bands);
        state->steps += bands.end == tiles_down(state->grid->shape);
    }
}
