// How steeply loose material can lie.
#ifndef WLK_GROUND_SHAPE_REPOSE_H
#define WLK_GROUND_SHAPE_REPOSE_H

#include "base/dialect.h"
#include "ground/grid.h"

#include <math.h>

// The highest that a cell can stand over its neighbours, at a gradient of `step_m` a cell. This is Godunov's upwind
// scheme, which favours no direction.
static inline float grid_highest_stable_m(const height_grid *grid, int32_t column, int32_t row, float step_m) {
    const float across_m = least(grid_at(grid, column - 1, row), grid_at(grid, column + 1, row));
    const float down_m = least(grid_at(grid, column, row - 1), grid_at(grid, column, row + 1));
    const float gap_m = least(magnitude(across_m - down_m), step_m);
    return least(across_m, down_m) + 0.5f * (gap_m + sqrtf(2 * step_m * step_m - gap_m * gap_m));
}

#endif
