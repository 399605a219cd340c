// One hop of the drifting snow, from each cell to its two neighbours downwind.
#ifndef WLK_GROUND_MANTLE_DRIFT_KERNELS_H
#define WLK_GROUND_MANTLE_DRIFT_KERNELS_H

#include "ground/mantle/fields.h"
#include "ground/snowpack.h"

#define DEEPEST_DRIFT_M 8.0f

// Wet snow sticks, an old surface has a crust, and grass holds the last few centimetres.
FN float looseness(grid_cell cell, mantle_fields fields, float depth_m) {
    LET fresh = saturated(1.5f - 3.0f * LOOK(fields.dullness, cell.at));
    LET dry = saturated(1.0f - LOOK(fields.heat, cell.at)); // 0 from a joule of liquid on
    LET loose = fresh * dry * saturated(depth_m * reciprocal(HIDING_DEPTH_M) - 0.5f);
    return loose;
}

GRID_KERNEL(mantle_drift, mantle, KERNEL_TILED | KERNEL_STENCIL) {
    const int at = cell.at;
    const int west = TO_INT(floatBitsToUint(numbers.wind_east) >> 31) * 2 - 1; // upwind
    const int north = TO_INT(floatBitsToUint(numbers.wind_south) >> 31) * 2 - 1;
    LET laid_mm = READ(fields.laid, at);
    LET depth_m = LOOK(fields.depth, at) + laid_mm * PACKED_M_PER_MM;
    LET lee_m = most(LOOK(fields.lee, at), 0.0f);
    LET open = saturated(1.0f - (lee_m - depth_m) * reciprocal(0.08f + 0.1f * lee_m));
    LET excess_ms = most(sky_over(cell, fields.sky, SKY_WIND) - DRIFTING_MS, 0.0f);
    LET capacity_mm = numbers.carry * (excess_ms * excess_ms * excess_ms) * LOOK(fields.windswept, at) * open;
    LET loose_mm = capacity_mm * looseness(cell, fields, depth_m);

    // Beyond the edge the land is taken to run on, and to send what this cell does.
    LET beyond_mm = least(LOOK(fields.moving, at), loose_mm);
    LET across_mm = LOOK(fields.moving, at + west);
    LET down_mm = LOOK(fields.moving, at + north * cell.grid.row_step);
    LET across = magnitude(numbers.wind_east);
    LET share = across * reciprocal(most(across + magnitude(numbers.wind_south), 1e-6f));
    LET arriving_mm = blend(blend(beyond_mm, down_mm, land_share(numbers, cell.x, cell.z + north)),
                            blend(beyond_mm, across_mm, land_share(numbers, cell.x + west, cell.z)), saturated(share));

    LET lying_mm = most(LOOK(fields.water, at) + laid_mm, 0.0f);
    LET lifted_mm = least(numbers.lifting * most(loose_mm - arriving_mm, 0.0f), 0.5f * lying_mm);
    LET room = saturated(2.0f - 2.0f * depth_m * reciprocal(DEEPEST_DRIFT_M));
    LET dropped_mm = numbers.dropping * room * most(arriving_mm - capacity_mm, 0.0f);
    LET on_land = land_share(numbers, cell.x, cell.z);
    LET moving_mm = on_land * most(arriving_mm + (lifted_mm - dropped_mm), 0.0f);
    LET gained_mm = on_land * (laid_mm + (dropped_mm - lifted_mm));
    WRITE(fields.next_moving, moving_mm);
    WRITE(fields.laid, gained_mm);
}

#endif
