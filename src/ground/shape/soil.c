// Soil creeps off steep and convex ground, and gathers in hollows.
#include "ground/shape/shape.h"

#include "base/dialect.h"

static const float LEVEL_SOIL_M = 1.5f;
static const float BARE_SLOPE = 1.0f;     // the tangent of 45 degrees
static const float TALUS_SLOPE = 0.8f;    // up to which a deposit lies whole
static const float CLIFF_SLOPE = 1.15f;   // from which none does
static const float SPAN_M = 40;           // over which curvature is taken, if the cells are finer
static const float DOUBLING_BEND = 0.08f; // the rise to either side, over the span, of a hollow with twice the soil
static const float THINNEST = 0.15f;
static const float THICKEST = 4;
enum {
    WIDEST_SPAN_CELLS = 16
};

typedef struct soil_job {
    const height_grid *grid;
    float *loose_m;
} soil_job;

typedef struct profile {
    float slope, bend;
} profile;

// Along one axis, where cells are `stride` apart in memory. The grid's edge shortens the span, and bends nothing.
FN profile profile_at(const float *at, size_t stride, uint32_t index, uint32_t count, float cell_m, uint32_t span) {
    const uint32_t before = index > 0;
    const uint32_t after = index + 1 < count;
    const uint32_t room = index < count - 1 - index ? index : count - 1 - index;
    const size_t reach = (room < span ? room : span) * stride;
    return (profile){(at[after * stride] - *(at - before * stride)) / ((float)(before + after) * cell_m),
                     ((at[reach] - *at) + (*(at - reach) - *at)) / (2 * (float)span * cell_m)};
}

static void add_rows(void *context, uint32_t first, uint32_t end) {
    const soil_job *job = context;
    const height_grid grid = *job->grid;
    const vec2 cell_m = grid_cell_m(&grid);
    const uint32_t span = (uint32_t)clamped(SPAN_M / most(cell_m.x, cell_m.y) + 0.5f, 1, WIDEST_SPAN_CELLS);
    for (uint32_t row = first; row < end; row++) {
        for (uint32_t column = 0; column < grid.width; column++) {
            const size_t cell = (size_t)row * grid.width + column;
            const profile east = profile_at(grid.heights_m + cell, 1, column, grid.width, cell_m.x, span);
            const profile south = profile_at(grid.heights_m + cell, grid.width, row, grid.height, cell_m.y, span);
            const float steepness = east.slope * east.slope + south.slope * south.slope;
            const float held = saturated(1 - steepness / (BARE_SLOPE * BARE_SLOPE));
            const float kept = saturated((CLIFF_SLOPE * CLIFF_SLOPE - steepness) /
                                         (CLIFF_SLOPE * CLIFF_SLOPE - TALUS_SLOPE * TALUS_SLOPE));
            const float gathered = clamped(1 + (east.bend + south.bend) * (1 / DOUBLING_BEND), THINNEST, THICKEST);
            job->loose_m[cell] = kept * job->loose_m[cell] + LEVEL_SOIL_M * held * gathered;
        }
    }
}

void wlk_add_soil(wlk_executor *executor, const height_grid *grid, float *loose_m) {
    soil_job job = {.grid = grid};
    job.loose_m = loose_m;
    wlk_parallel_for(executor, add_rows, &job, grid->height);
}
