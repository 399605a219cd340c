// One hop of the drifting snow, from each cell to its two neighbours downwind.
#ifndef WLK_GROUND_MANTLE_DRIFT_KERNELS_H
#define WLK_GROUND_MANTLE_DRIFT_KERNELS_H

#include "ground/mantle/fields.h"
#include "ground/snowpack.h"

#define DEEPEST_DRIFT_M 8.0f

// Wet snow sticks, an old surface has a crust, and grass holds the last few centimetres.
FN float looseness(grid_cell cell, mantle_fields fields, float depth_m) {
    LET fresh = saturated(1.5f - 3.0f * READ(fields.dullness, cell.at));
    LET loose = fresh * saturated(depth_m * reciprocal(HIDING_DEPTH_M) - 0.5f);
    return READ(fields.heat, cell.at) > 0.0f ? 0.0f : loose;
}

GRID_KERNEL(mantle_drift, mantle, KERNEL_TILED | KERNEL_STENCIL) {
    const int at = cell.at;
    const int west = numbers.wind_east > 0.0f ? -1 : 1;
    const int north = numbers.wind_south > 0.0f ? -1 : 1;
    LET laid_mm = READ(fields.laid, at);
    LET depth_m = READ(fields.depth, at) + laid_mm * PACKED_M_PER_MM;
    LET lee_m = most(READ(fields.lee, at), 0.0f);
    LET open = saturated(1.0f - (lee_m - depth_m) * reciprocal(0.1f + 0.5f * lee_m));
    LET excess_ms = most(sky_over(cell, fields.sky, SKY_WIND) - DRIFTING_MS, 0.0f);
    LET capacity_mm = numbers.carry * (excess_ms * excess_ms * excess_ms) * READ(fields.windswept, at) * open;
    LET loose_mm = capacity_mm * looseness(cell, fields, depth_m);

    // Beyond the edge the land is taken to run on, and to send what this cell does.
    LET beyond_mm = least(READ(fields.moving, at), loose_mm);
    LET across_mm = READ(fields.moving, at + west);
    LET down_mm = READ(fields.moving, at + north * cell.grid.row_step);
    LET across = magnitude(numbers.wind_east);
    LET share = across * reciprocal(most(across + magnitude(numbers.wind_south), 1e-6f));
    LET arriving_mm = blend(is_mantled(numbers, cell.x, cell.z + north) ? down_mm : beyond_mm,
                            is_mantled(numbers, cell.x + west, cell.z) ? across_mm : beyond_mm, saturated(share));

    LET lying_mm = most(READ(fields.water, at) + laid_mm, 0.0f);
    LET lifted_mm = least(numbers.lifting * most(loose_mm - arriving_mm, 0.0f), 0.5f * lying_mm);
    LET room = saturated(2.0f - 2.0f * depth_m * reciprocal(DEEPEST_DRIFT_M));
    LET dropped_mm = numbers.dropping * room * most(arriving_mm - capacity_mm, 0.0f);
    LET moving_mm = most(arriving_mm + (lifted_mm - dropped_mm), 0.0f);
    LET gained_mm = laid_mm + (dropped_mm - lifted_mm);
    const bool on_land = is_mantled(numbers, cell.x, cell.z);
    WRITE(fields.next_moving, on_land ? moving_mm : 0.0f);
    WRITE(fields.laid, on_land ? gained_mm : 0.0f);
}

#endif
