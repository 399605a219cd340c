// A step of the sand, after Paris et al. 2019: the wind's half, which weighs what is to move, and the ground's.
#ifndef WLK_GROUND_SAND_STEP_KERNELS_H
#define WLK_GROUND_SAND_STEP_KERNELS_H

#include "base/quick.h"
#include "ground/sand/fields.h"
#include "ground/sky_planes.h"

#define SATURATION_M 10.0f
#define SHADOW_SLOPE 0.26794919f // the tangent of 15 degrees
#define SHADOW_EDGE 0.6f         // in cells: so far under the shadow's top nothing moves
#define TRAPPING 0.05f           // ground that is less loose than this also keeps what lands on it
#define SAND_REPOSE 0.67450852f  // the tangent of 34 degrees

// The wind gains by the height over the mean of the land upwind, and by the slope, so it is fastest just before a
// crest.
#define CREST_GAIN 1.55f
#define SLOPE_GAIN 0.35f
#define SLOWEST_WIND 0.5f // as shares of that over level ground
#define FASTEST_WIND 2.2f

#define SPREAD 0.12f // of the air to each side, along the grid's axes: across them the stencil spreads it anyway
#define CREEP 0.1f   // the share of the flux that runs down a slope of 1

// A brink or a foot that was sharper than a cell would be drawn as a saw.
#define BRINK_CREEP 2.5f // times as much into a lee
#define RUN_OUT 0.25f    // of a slide goes a cell further

#define SLIDING_GAIN 0.2f      // of the excess height, in a step
#define SLIDING_MEMORY 0.9f    // a slide keeps going, or a face that is being fed would stand far too steep
#define REMEMBERED_DROP 0.06f  // but by at most this share of its drop, or a collapse would run out too far
#define SLIDING_DEPTH 0.12f    // of a cell's sand, over each face. The wind may have half.
#define MOST_GRAINS 1048576.0f // over a face in a step

DIALECT_STRUCT(sides)
struct sides {
    float east, west, south, north;
};

// 1 or 0, by arithmetic: a select that is the same all along a row keeps GCC from vectorising.
FN int is_less(int a, int b) {
    return TO_INT(TO_UINT(a - b) >> 31);
}

// 1 for each neighbour that is on the map.
FN sides sides_within(grid_cell cell, sand_numbers numbers) {
    const sides within = {TO_FLOAT(is_less(cell.x + 1, TO_INT(numbers.columns))), TO_FLOAT(is_less(0, cell.x)),
                          TO_FLOAT(is_less(cell.z + 1, TO_INT(numbers.rows))), TO_FLOAT(is_less(0, cell.z))};
    return within;
}

FN int on_map(grid_cell cell, sand_numbers numbers) {
    return is_less(cell.x, TO_INT(numbers.columns)) & is_less(cell.z, TO_INT(numbers.rows));
}

FN float sand_height_m(grid_cell cell, sand_fields fields, int at) {
    LET height_m = LOOK(fields.base, at) + GRAIN_M * TO_FLOAT(TO_INT(LOOK_BITS(fields.level, at) - UNMOVED_LEVEL));
    return height_m;
}

FN int grains_at(grid_cell cell, sand_fields fields, int at) {
    const int grains = TO_INT(LOOK_BITS(fields.level, at) - LOOK_BITS(fields.floor, at));
    return grains > 0 ? grains : 0;
}

// How the air of the last step passes through a cell.
DIALECT_STRUCT(passage)
struct passage {
    sides from; // weights
    float run_m, per_run_m;
    float east_per_m, south_per_m; // the wind's direction, over the cell's sides
};

FN passage passage_of(grid_cell cell, sand_numbers numbers, float east, float south) {
    const sides within = sides_within(cell, numbers);
    LET east_per_m = east * numbers.per_east_m;
    LET south_per_m = south * numbers.per_south_m;
    LET run_m = reciprocal(most(magnitude(east_per_m) + magnitude(south_per_m), 1e-6f));
    LET lean = (magnitude(east_per_m) - magnitude(south_per_m)) * run_m;
    LET aside_x = SPREAD * most(-lean, 0.0f);
    LET aside_z = SPREAD * most(lean, 0.0f);
    LET ahead_m = run_m * (1.0f - 2.0f * (aside_x + aside_z));
    LET eastward = most(east_per_m, 0.0f) * ahead_m + aside_x;
    LET westward = most(-east_per_m, 0.0f) * ahead_m + aside_x;
    LET southward = most(south_per_m, 0.0f) * ahead_m + aside_z;
    LET northward = most(-south_per_m, 0.0f) * ahead_m + aside_z;
    const passage through = {
        {westward * within.east, eastward * within.west, northward * within.south, southward * within.north},
        ahead_m,
        reciprocal(ahead_m),
        east_per_m,
        south_per_m};
    return through;
}

// Beyond the map's edge a field is as in the cell itself.
FN float gathered(grid_cell cell, int field, sides weights) {
    LET own = LOOK(field, cell.at);
    LET across = weights.east * (LOOK(field, cell.at + 1) - own) + weights.west * (LOOK(field, cell.at - 1) - own);
    LET down = weights.south * (LOOK(field, cell.at + cell.grid.row_step) - own) +
               weights.north * (LOOK(field, cell.at - cell.grid.row_step) - own);
    LET sum = own + (across + down);
    return sum;
}

// The grains that slide to the cell `ahead`. The slope along the face counts too, or a heap would become a pyramid.
FN float sliding(grid_cell cell, sand_fields fields, int ahead, float drop_m, float per_m, float side_slope,
                 float before) {
    LET slope = drop_m * per_m;
    LET per_slope = inverse_square_root(clamped(slope * slope + side_slope * side_slope, 1e-6f, 1e20f));
    LET excess_m = magnitude(drop_m) * (1.0f - SAND_REPOSE * per_slope);
    LET going = least(drop_m > 0.0f ? before : -before, (REMEMBERED_DROP * GRAINS_PER_M) * magnitude(drop_m));
    LET wanted = SLIDING_MEMORY * going + (SLIDING_GAIN * GRAINS_PER_M) * excess_m;
    LET here = TO_FLOAT(grains_at(cell, fields, cell.at)) * SLIDING_DEPTH;
    LET there = TO_FLOAT(grains_at(cell, fields, cell.at + ahead)) * SLIDING_DEPTH;
    LET here_grip = LOOK(fields.grip, cell.at);
    LET there_grip = LOOK(fields.grip, cell.at + ahead);
    LET loose = saturated(1.0f - (drop_m > 0.0f ? here_grip : there_grip));
    LET grains = loose * clamped(wanted, 0.0f, least(drop_m > 0.0f ? here : there, MOST_GRAINS));
    return drop_m > 0.0f ? grains : -grains;
}

FN void weigh_slides(grid_cell cell, sand_fields fields, sand_numbers numbers, float height_m, float dry) {
    const int down = cell.grid.row_step;
    const sides within = sides_within(cell, numbers);
    LET east_m = sand_height_m(cell, fields, cell.at + 1);
    LET south_m = sand_height_m(cell, fields, cell.at + down);
    LET corner_m = sand_height_m(cell, fields, cell.at + down + 1);
    LET northern_m = (height_m - sand_height_m(cell, fields, cell.at - down)) +
                     (east_m - sand_height_m(cell, fields, cell.at - down + 1));
    LET western_m = (height_m - sand_height_m(cell, fields, cell.at - 1)) +
                    (south_m - sand_height_m(cell, fields, cell.at + down - 1));
    LET southward_m = within.north * northern_m + within.south * ((south_m - height_m) + (corner_m - east_m));
    LET eastward_m = within.west * western_m + within.east * ((east_m - height_m) + (corner_m - south_m));
    LET east = sliding(cell, fields, 1, height_m - east_m, numbers.per_east_m,
                       0.25f * southward_m * numbers.per_south_m, READ(fields.slide_east, cell.at));
    LET south = sliding(cell, fields, down, height_m - south_m, numbers.per_south_m,
                        0.25f * eastward_m * numbers.per_east_m, READ(fields.slide_south, cell.at));
    LET kept_east = east * within.east * dry;
    LET kept_south = south * within.south * dry;
    WRITE(fields.slide_east, kept_east);
    WRITE(fields.slide_south, kept_south);
}

// The grains that go to one neighbour, with the wind and down the slope, if so many are left.
FN int blown(grid_cell cell, sand_fields fields, sand_numbers numbers, int step, float along_per_m, float creep_per_m2,
             float carried, int left) {
    LET there_m = LOOK(fields.shade, cell.at + step);
    LET lee_m = most(there_m - sand_height_m(cell, fields, cell.at + step), 0.0f);
    LET drop_m = most(LOOK(fields.shade, cell.at) - there_m, 0.0f) + BRINK_CREEP * lee_m;
    LET wanted = carried * (most(along_per_m, 0.0f) + drop_m * creep_per_m2) + numbers.dither;
    const int grains = TO_INT(clamped(wanted, 0.0f, MOST_GRAINS));
    return grains < left ? grains : left;
}

FN void share_out(grid_cell cell, sand_fields fields, sand_numbers numbers, passage through, float flux_m2_s) {
    const int down = cell.grid.row_step;
    const sides within = sides_within(cell, numbers);
    const int half_of_all = grains_at(cell, fields, cell.at) >> 1;
    LET carried = flux_m2_s * numbers.seconds * GRAINS_PER_M;
    LET across = CREEP * numbers.per_east_m * numbers.per_east_m;
    LET along = CREEP * numbers.per_south_m * numbers.per_south_m;
    const int east = blown(cell, fields, numbers, 1, through.east_per_m, across * within.east, carried, half_of_all);
    const int west =
        blown(cell, fields, numbers, -1, -through.east_per_m, across * within.west, carried, half_of_all - east);
    const int left = half_of_all - east - west;
    const int south = blown(cell, fields, numbers, down, through.south_per_m, along * within.south, carried, left);
    const int north =
        blown(cell, fields, numbers, -down, -through.south_per_m, along * within.north, carried, left - south);
    WRITE(fields.to_east, TO_FLOAT(east));
    WRITE(fields.to_west, TO_FLOAT(west));
    WRITE(fields.to_south, TO_FLOAT(south));
    WRITE(fields.to_north, TO_FLOAT(north));
}

GRID_KERNEL(sand_blow, sand, KERNEL_TILED | KERNEL_STENCIL) {
    LET east_ms = sky_over(cell, fields.wind, WIND_EAST);
    LET south_ms = sky_over(cell, fields.wind, WIND_SOUTH);
    LET square = east_ms * east_ms + south_ms * south_ms;
    LET per_speed = inverse_square_root(most(square, 1e-6f));
    LET speed_ms = square * per_speed;
    const passage through = passage_of(cell, numbers, east_ms * per_speed, south_ms * per_speed);

    LET height_m = sand_height_m(cell, fields, cell.at);
    LET behind_m = gathered(cell, fields.shade, through.from);
    LET shade_m = most(behind_m - SHADOW_SLOPE * through.run_m, height_m);
    LET renewal = least(through.run_m * numbers.per_reach_m, 1.0f);
    LET upwind_m = blend(gathered(cell, fields.upwind, through.from), shade_m, renewal);
    LET gain =
        CREST_GAIN * (shade_m - upwind_m) * numbers.per_reach_m + SLOPE_GAIN * (shade_m - behind_m) * through.per_run_m;
    LET felt_ms = speed_ms > THRESHOLD_MS ? speed_ms * clamped(1.0f + gain, SLOWEST_WIND, FASTEST_WIND) : 0.0f;

    LET dry = TO_FLOAT(on_map(cell, numbers)) * saturated(1.0f - sky_over(cell, fields.wind, WIND_DAMP));
    LET loose = dry * saturated(1.0f - LOOK(fields.grip, cell.at));
    LET open = saturated(1.0f - (shade_m - height_m) * through.per_run_m * (1.0f / SHADOW_EDGE));
    LET saturated_m2_s = blend(loose * capacity_m2_s(felt_ms), gathered(cell, fields.flux, through.from),
                               exponential(through.run_m * (-1.0f / SATURATION_M)));
    LET supply_m2 = (0.5f * GRAIN_M) * TO_FLOAT(grains_at(cell, fields, cell.at)) * through.run_m;
    LET supply_m2_s = supply_m2 * numbers.per_second;
    LET flux_m2_s = open * least(loose * (1.0f / TRAPPING), 1.0f) * clamped(saturated_m2_s, 0.0f, supply_m2_s);

    WRITE(fields.next_shade, shade_m);
    WRITE(fields.next_upwind, upwind_m);
    WRITE(fields.next_flux, flux_m2_s);
    share_out(cell, fields, numbers, through, flux_m2_s);
    weigh_slides(cell, fields, numbers, height_m, dry);
}

FN int grains_in(grid_cell cell, int field, int step) {
    return TO_INT(clamped(LOOK(field, cell.at + step), -MOST_GRAINS, MOST_GRAINS));
}

// Over one face, forward. A cell passes on only a share of what it gets, so it cannot run short.
FN int slid(grid_cell cell, int field, int face, int step) {
    LET own = LOOK(field, cell.at + face);
    LET forth = most(own, RUN_OUT * LOOK(field, cell.at + face - step));
    LET back = least(own, RUN_OUT * LOOK(field, cell.at + face + step));
    LET grains = most(forth, 0.0f) + least(back, 0.0f);
    return TO_INT(clamped(grains, -MOST_GRAINS, MOST_GRAINS));
}

// Along one axis, what comes in over the map's edge, less what leaves. The land beyond sends what the cell passes on.
FN int crossing(int forth, int back, float within_behind, float within_ahead) {
    const int passed = forth - back;
    const int behind = TO_INT(1.0f - within_behind);
    const int ahead = TO_INT(1.0f - within_ahead);
    return (behind - ahead) * passed;
}

GRID_KERNEL(sand_settle, sand, KERNEL_TILED | KERNEL_STENCIL) {
    const int down = cell.grid.row_step;
    const sides within = sides_within(cell, numbers);
    const int east = grains_in(cell, fields.to_east, 0);
    const int west = grains_in(cell, fields.to_west, 0);
    const int south = grains_in(cell, fields.to_south, 0);
    const int north = grains_in(cell, fields.to_north, 0);
    const int over_east = east - grains_in(cell, fields.to_west, 1) + slid(cell, fields.slide_east, 0, 1);
    const int over_west = grains_in(cell, fields.to_east, -1) - west + slid(cell, fields.slide_east, -1, 1);
    const int over_south = south - grains_in(cell, fields.to_north, down) + slid(cell, fields.slide_south, 0, down);
    const int over_north =
        grains_in(cell, fields.to_south, -down) - north + slid(cell, fields.slide_south, -down, down);
    const int counted = on_map(cell, numbers);
    const int crossed =
        counted * (crossing(east, west, within.west, within.east) + crossing(south, north, within.north, within.south));
    const int gained = counted * (TO_INT(within.west) * over_west - TO_INT(within.east) * over_east +
                                  TO_INT(within.north) * over_north - TO_INT(within.south) * over_south);

    WRITE_BITS(fields.level, READ_BITS(fields.level, cell.at) + TO_UINT(gained + crossed));
    WRITE_BITS(fields.crossed, READ_BITS(fields.crossed, cell.at) + TO_UINT(crossed));
    WRITE(fields.shade, LOOK(fields.next_shade, cell.at));
    WRITE(fields.upwind, LOOK(fields.next_upwind, cell.at));
    WRITE(fields.flux, LOOK(fields.next_flux, cell.at));
}

// Of a new grid: nothing has moved, and the air has met no hill.
GRID_KERNEL(sand_start, sand, KERNEL_TILED) {
    LET height_m = LOOK(fields.base, cell.at);
    WRITE_BITS(fields.level, UNMOVED_LEVEL);
    WRITE(fields.shade, height_m);
    WRITE(fields.upwind, height_m);
}

GRID_KERNEL(sand_hold, sand, KERNEL_TILED) {
    WRITE_BITS(fields.held_level, READ_BITS(fields.level, cell.at));
    WRITE_BITS(fields.held_crossed, READ_BITS(fields.crossed, cell.at));
    WRITE_BITS(fields.crossed, 0U);
}

#endif
