// What the shape of the land does to the sun and the wind in each cell.
#ifndef WLK_GROUND_MANTLE_SURVEY_KERNELS_H
#define WLK_GROUND_MANTLE_SURVEY_KERNELS_H

#include "base/quick.h"
#include "ground/mantle/fields.h"

#define MOST_SUNLIT 8.0f
#define SHADOW_SOFTNESS 12.0f // over the tangent of the sun's height above the skyline
#define LEE_SLOPE 0.17f       // 10 degrees; round
#define DEEPEST_LEE_M 6.0f
#define FLANK_SLOPE 0.55f // the steepest side of a drift
#define BANK_SHARE 0.3f   // of a wall's height, to which snow banks up before it...
#define BANK_SLOPE 0.15f  // ...and the slope of that bank
#define MOAT_SHARE 0.5f   // of its height, within which a wall scours
#define TAPER 0.16f       // of a blocker's lee, in radians
#define SPEED_UP 6.0f     // of the flux, by a crest's height over its half width
#define MOST_WINDSWEPT 3.0f

// A place some way off. Its offset is the same for a whole row, so that loads from it are vectorised.
DIALECT_STRUCT(far_place)
struct far_place {
    int north, south; // the indices of the cells to its west
    float across, down;
    bool is_on_land;
};

FN far_place place_off(grid_cell cell, mantle_numbers numbers, float east, float south) {
    const int x = floor_to_int(east);
    const int z = floor_to_int(south);
    const int last = clamped_int(TO_INT(numbers.rows), 1, cell.grid.rows) - 1;
    const int level = cell.at - cell.z * cell.grid.row_step + clamped_int(x, -cell.grid.columns, cell.grid.columns);
    LET across = east - TO_FLOAT(x);
    LET down = south - TO_FLOAT(z);
    LET within = least(TO_FLOAT(cell.x + x + 1), numbers.columns - TO_FLOAT(cell.x + x + 1));
    const far_place place = {level + clamped_int(cell.z + z, 0, last) * cell.grid.row_step,
                             level + clamped_int(cell.z + z + 1, 0, last) * cell.grid.row_step, across, down,
                             within > 0.0f};
    return place;
}

// Off the land it is `otherwise`.
FN float value_at(grid_cell cell, int field, far_place place, float otherwise) {
    LET north = blend(LOOK(field, place.north), LOOK(field, place.north + 1), place.across);
    LET south = blend(LOOK(field, place.south), LOOK(field, place.south + 1), place.across);
    LET between = blend(north, south, place.down);
    return place.is_on_land ? between : otherwise;
}

// How far what stands at a place is above what stands on the cell. `roofed` is a constant of each kernel, so that land
// with no blockers is spared these loads.
FN float roof_rise_m(grid_cell cell, mantle_fields fields, bool roofed, far_place place) {
    if (!roofed) {
        return 0.0f;
    }
    LET own_m = LOOK(fields.roof, cell.at);
    LET rise_m = value_at(cell, fields.roof, place, own_m) - own_m;
    return rise_m;
}

// How far the top of the land and what stands on it, at so many times a step away, is above that of the cell.
FN float rise_at(grid_cell cell, mantle_fields fields, mantle_numbers numbers, bool roofed, float east, float south,
                 float steps) {
    LET far_east = east * steps;
    LET far_south = south * steps;
    const far_place place = place_off(cell, numbers, far_east, far_south);
    LET ground_m = LOOK(fields.ground, cell.at);
    LET rise_m = (value_at(cell, fields.ground, place, ground_m) - ground_m) + roof_rise_m(cell, fields, roofed, place);
    return rise_m;
}

// Likewise to the nearest cell, which far away is as good.
FN float rough_rise_at(grid_cell cell, mantle_fields fields, mantle_numbers numbers, bool roofed, float east,
                       float south, float steps) {
    LET far_east = east * steps + 0.5f;
    LET far_south = south * steps + 0.5f;
    const far_place place = place_off(cell, numbers, far_east, far_south);
    LET ground_m = LOOK(fields.ground, place.north) - LOOK(fields.ground, cell.at);
    LET rise_m = roofed ? ground_m + (LOOK(fields.roof, place.north) - LOOK(fields.roof, cell.at)) : ground_m;
    return place.is_on_land ? rise_m : 0.0f;
}

// The steepest of three rises, for a step.
FN float steepest_m(float near_m, float middle_m, float far_m, float first) {
    LET rise_m = most(near_m, most(0.625f * middle_m, 0.4f * far_m)) * reciprocal(first);
    return rise_m;
}

FN float skyline_m(grid_cell cell, mantle_fields fields, mantle_numbers numbers, bool roofed, float east, float south,
                   float first) {
    return steepest_m(rise_at(cell, fields, numbers, roofed, east, south, first),
                      rise_at(cell, fields, numbers, roofed, east, south, 1.6f * first),
                      rise_at(cell, fields, numbers, roofed, east, south, 2.5f * first), first);
}

FN float far_skyline_m(grid_cell cell, mantle_fields fields, mantle_numbers numbers, bool roofed, float east,
                       float south, float first) {
    return steepest_m(rough_rise_at(cell, fields, numbers, roofed, east, south, first),
                      rough_rise_at(cell, fields, numbers, roofed, east, south, 1.6f * first),
                      rough_rise_at(cell, fields, numbers, roofed, east, south, 2.5f * first), first);
}

// The ground's rise for a cell along an axis, from the neighbours that are on the land.
FN float rise_between(float before_m, float own_m, float after_m, bool has_before, bool has_after) {
    LET rise_m = (has_after ? after_m : own_m) - (has_before ? before_m : own_m);
    LET share = (has_before ? 0.5f : 1.0f) * (has_after ? 1.0f : 2.0f);
    LET mean_m = rise_m * share;
    return mean_m;
}

FN void survey_sun(grid_cell cell, mantle_fields fields, mantle_numbers numbers, bool roofed) {
    const int at = cell.at;
    const int down = cell.grid.row_step;
    LET per_east_m = reciprocal(numbers.east_m);
    LET per_south_m = reciprocal(numbers.south_m);
    LET own_m = LOOK(fields.ground, at);
    LET east_slope = per_east_m * rise_between(LOOK(fields.ground, at - 1), own_m, LOOK(fields.ground, at + 1),
                                               cell.x > 0, TO_FLOAT(cell.x + 1) < numbers.columns);
    LET south_slope = per_south_m * rise_between(LOOK(fields.ground, at - down), own_m, LOOK(fields.ground, at + down),
                                                 cell.z > 0, TO_FLOAT(cell.z + 1) < numbers.rows);
    LET facing = (numbers.sun_up - east_slope * numbers.sun_east - south_slope * numbers.sun_south) *
                 inverse_square_root(1.0f + east_slope * east_slope + south_slope * south_slope);

    LET per_level =
        inverse_square_root(numbers.sun_east * numbers.sun_east + numbers.sun_south * numbers.sun_south + 1e-6f);
    LET step_m = least(numbers.east_m, numbers.south_m);
    LET east = numbers.sun_east * per_level * step_m * per_east_m;
    LET south = numbers.sun_south * per_level * step_m * per_south_m;
    LET highest_m = most(skyline_m(cell, fields, numbers, roofed, east, south, 2.5f),
                         most(far_skyline_m(cell, fields, numbers, roofed, east, south, 10.0f),
                              far_skyline_m(cell, fields, numbers, roofed, east, south, 40.0f)));
    LET clearance = numbers.sun_up * per_level - highest_m * reciprocal(step_m);
    LET lit = highest_m > 0.0f ? saturated(0.5f + SHADOW_SOFTNESS * clearance) : 1.0f;
    LET sunlit = lit * clamped(facing * reciprocal(most(numbers.sun_up, 0.01f)), 0.0f, MOST_SUNLIT);
    WRITE(fields.sunlit, is_mantled(numbers, cell.x, cell.z) ? sunlit : 0.0f);
}

GRID_KERNEL(mantle_sun, mantle, KERNEL_TILED | KERNEL_STENCIL) {
    survey_sun(cell, fields, numbers, false);
}

GRID_KERNEL(mantle_sun_roofed, mantle, KERNEL_TILED | KERNEL_STENCIL) {
    survey_sun(cell, fields, numbers, true);
}

// Upwind for negative steps.
FN float rise_along(grid_cell cell, mantle_fields fields, mantle_numbers numbers, bool roofed, float steps) {
    return rise_at(cell, fields, numbers, roofed, numbers.wind_east, numbers.wind_south, steps);
}

// How far what stands at so many steps downwind, and to the right, is above what stands on the cell.
FN float wall_m(grid_cell cell, mantle_fields fields, mantle_numbers numbers, bool roofed, float along, float right) {
    LET east = numbers.wind_east * along - numbers.wind_south * right;
    LET south = numbers.wind_south * along + numbers.wind_east * right;
    return roof_rise_m(cell, fields, roofed, place_off(cell, numbers, east, south));
}

// The wind closes in behind a blocker from both sides.
FN float shadow_m(grid_cell cell, mantle_fields fields, mantle_numbers numbers, bool roofed, float steps,
                  float step_m) {
    LET east = numbers.wind_east * -steps;
    LET south = numbers.wind_south * -steps;
    LET own_m = LOOK(fields.ground, cell.at);
    LET ground_m = value_at(cell, fields.ground, place_off(cell, numbers, east, south), own_m) - own_m;
    LET both_m = least(wall_m(cell, fields, numbers, roofed, -steps, TAPER * steps),
                       wall_m(cell, fields, numbers, roofed, -steps, -TAPER * steps));
    LET height_m = ground_m + both_m - LEE_SLOPE * steps * step_m;
    return height_m;
}

FN float bank_m(grid_cell cell, mantle_fields fields, mantle_numbers numbers, bool roofed, float steps, float step_m) {
    LET height_m = BANK_SHARE * wall_m(cell, fields, numbers, roofed, steps, 0.0f) - BANK_SLOPE * steps * step_m;
    return height_m;
}

// From 0 to 1: the wind that a wall turns down and aside digs a moat before it and along its sides.
FN float scour_of(grid_cell cell, mantle_fields fields, mantle_numbers numbers, bool roofed, float steps,
                  float step_m) {
    LET nearest_m = most(wall_m(cell, fields, numbers, roofed, steps, 0.0f),
                         most(wall_m(cell, fields, numbers, roofed, 0.3f * steps, steps),
                              wall_m(cell, fields, numbers, roofed, 0.3f * steps, -steps)));
    LET scour = saturated(nearest_m - steps * step_m * reciprocal(MOAT_SHARE));
    return scour;
}

// The depth that a neighbour's snow can prop up. The land's edge props up any.
FN float propped_m(grid_cell cell, mantle_fields fields, mantle_numbers numbers, int east, int south, float side_m) {
    LET beside_m = LOOK(fields.depth, cell.at + south * cell.grid.row_step + east) + FLANK_SLOPE * side_m;
    return is_mantled(numbers, cell.x + east, cell.z + south) ? beside_m : DEEPEST_LEE_M;
}

// How much more dry snow a neighbour has, unless one of the two is on a roof. Seen from there, it is the opposite.
FN float surplus_mm(grid_cell cell, mantle_fields fields, mantle_numbers numbers, int east, int south) {
    const int at = cell.at + south * cell.grid.row_step + east;
    LET step_m = magnitude(LOOK(fields.roof, at) - LOOK(fields.roof, cell.at));
    LET joined = saturated(1.0f - most(2.0f * step_m, most(LOOK(fields.heat, at), LOOK(fields.heat, cell.at))));
    LET more_mm = land_share(numbers, cell.x + east, cell.z + south) * joined *
                  (LOOK(fields.water, at) - LOOK(fields.water, cell.at));
    return more_mm;
}

FN void survey_lee(grid_cell cell, mantle_fields fields, mantle_numbers numbers, bool roofed) {
    LET east_m = numbers.wind_east * numbers.east_m;
    LET south_m = numbers.wind_south * numbers.south_m;
    LET step_m = square_root(east_m * east_m + south_m * south_m);
    LET near_m = most(most(shadow_m(cell, fields, numbers, roofed, 1.0f, step_m),
                           shadow_m(cell, fields, numbers, roofed, 3.0f, step_m)),
                      most(shadow_m(cell, fields, numbers, roofed, 7.0f, step_m),
                           shadow_m(cell, fields, numbers, roofed, 14.0f, step_m)));
    LET far_m = most(most(shadow_m(cell, fields, numbers, roofed, 23.0f, step_m),
                          shadow_m(cell, fields, numbers, roofed, 34.0f, step_m)),
                     most(shadow_m(cell, fields, numbers, roofed, 47.0f, step_m),
                          shadow_m(cell, fields, numbers, roofed, 62.0f, step_m)));
    LET before_m = most(
        most(bank_m(cell, fields, numbers, roofed, 3.0f, step_m), bank_m(cell, fields, numbers, roofed, 7.0f, step_m)),
        most(bank_m(cell, fields, numbers, roofed, 12.0f, step_m),
             bank_m(cell, fields, numbers, roofed, 19.0f, step_m)));
    LET propped = least(least(propped_m(cell, fields, numbers, -1, 0, numbers.east_m),
                              propped_m(cell, fields, numbers, 1, 0, numbers.east_m)),
                        least(propped_m(cell, fields, numbers, 0, -1, numbers.south_m),
                              propped_m(cell, fields, numbers, 0, 1, numbers.south_m)));
    const bool on_land = is_mantled(numbers, cell.x, cell.z);
    LET scour = 0.5f * (scour_of(cell, fields, numbers, roofed, 2.0f, step_m) +
                        scour_of(cell, fields, numbers, roofed, 4.0f, step_m));
    LET lee_m =
        most(least(most(most(near_m, far_m), before_m * saturated(1.0f - 2.0f * scour)), least(propped, DEEPEST_LEE_M)),
             0.0f);
    WRITE(fields.lee, on_land ? lee_m : 0.0f);

    // A crest is as high as the lesser of its two sides, so that a level shoulder and the land's edge are none.
    LET crest_m =
        -most(rise_along(cell, fields, numbers, roofed, -3.0f), rise_along(cell, fields, numbers, roofed, 3.0f));
    LET hill_m =
        -most(rise_along(cell, fields, numbers, roofed, -14.0f), rise_along(cell, fields, numbers, roofed, 14.0f));
    LET steepness = most(crest_m * 0.33333334f, hill_m * 0.071428575f) * reciprocal(most(step_m, 1e-3f));
    LET windswept = blend(clamped(1.0f + SPEED_UP * steepness, 1.0f, MOST_WINDSWEPT), MOST_WINDSWEPT, scour);
    WRITE(fields.windswept, on_land ? windswept : 0.0f);

    // The wind planes the snow smooth.
    LET spread_mm =
        numbers.spreading * ((surplus_mm(cell, fields, numbers, -1, 0) + surplus_mm(cell, fields, numbers, 1, 0)) +
                             (surplus_mm(cell, fields, numbers, 0, -1) + surplus_mm(cell, fields, numbers, 0, 1)));
    WRITE(fields.laid, on_land ? spread_mm : 0.0f);
}

GRID_KERNEL(mantle_lee, mantle, KERNEL_TILED | KERNEL_STENCIL) {
    survey_lee(cell, fields, numbers, false);
}

GRID_KERNEL(mantle_lee_roofed, mantle, KERNEL_TILED | KERNEL_STENCIL) {
    survey_lee(cell, fields, numbers, true);
}

#endif
