// Live erosion, once in each of the water's rounds. The flow itself carries the load.
//
// At a pace of n the bed changes by n times what the water takes up or drops, so the water is no muddier.
//
// Between the kernels, `flux_east` and `flux_south` hold what slides over a cell's faces, `had` what the water lays on
// it (less than 0 if it lifts) or at first the ring's new `moved`, and `carried` what has left the land there.
#ifndef WLK_GROUND_EROSION_KERNELS_H
#define WLK_GROUND_EROSION_KERNELS_H

#include "ground/erosion/slump.h"
#include "ground/water/tallies.h"

#define CAPACITY_S_M 0.05f   // the share of solid that water can hold, for each m/s of speed times slope...
#define LEAST_POWER_MS 2e-3f // ...beyond this
#define MOST_SOLID 0.02f
#define SETTLING_MS 2e-3f // of coarse silt. The water lifts as fast as its capacity would settle.
#define ROCK_YIELD 1e-3f  // as a share of loose material's

#define RUNNING_MS 2e-3f     // under water that is faster, a slope that has stood too steep gives way...
#define LOOSE_CREEP_MS 5e-7f // ...at these rates
#define ROCK_CREEP_MS 2e-8f
#define SETTLED_M 2e-6f  // a slide of less keeps no tile awake
#define STIRRING_M 1e-3f // a change of the bed that wakes the water

GRID_KERNEL(erosion_admit, water, KERNEL_TILES) {
    const int wear = TILE_WORD(fields.tallies, SUM_WEAR);
    const int down = tile_row_step(cell.grid);
    LET beside = most(most(READ(wear, cell.tile - 1), READ(wear, cell.tile + 1)),
                      most(READ(wear, cell.tile - down), READ(wear, cell.tile + down)));
    const bool is_near = READ_BITS(TILE_WORD(fields.tiles, TILE_NEAR), cell.tile) != 0U;
    WRITE(TILE_WORD(fields.tiles, TILE_ERODING),
          is_near || most(beside, READ(wear, cell.tile)) >= WEAR_GOES_ON ? 1.0f : 0.0f);
}

// From this cell's ground to another's. A wall counts as level.
FN float rise_to(grid_cell cell, water_fields fields, int at) {
    LET rise_m =
        (LOOK(fields.bed, at) - LOOK(fields.bed, cell.at)) + (LOOK(fields.moved, at) - LOOK(fields.moved, cell.at));
    return magnitude(rise_m) < 0.5f * WALL_M ? rise_m : 0.0f;
}

// Toward the cell `ahead`. What erosion has steepened slides at once. What was as steep before only creeps, and only
// under running water: a real cliff stands, and nothing depends on which tiles are awake.
FN float slid_across(grid_cell cell, water_fields fields, water_numbers numbers, int ahead, int aside, float per_m,
                     float per_side_m, float speed_ms, bool here_is_land, bool there_is_land) {
    const int at = cell.at;
    LET rise_m = rise_to(cell, fields, at + ahead);
    LET across_m = (rise_to(cell, fields, at + aside) - rise_to(cell, fields, at - aside)) +
                   (rise_to(cell, fields, at + ahead + aside) - rise_to(cell, fields, at + ahead - aside));
    LET side_slope = 0.25f * across_m * per_side_m;
    LET here_m = LOOK(fields.moved, at);
    LET there_m = LOOK(fields.moved, at + ahead);
    LET here_loose_m = here_m - LOOK(fields.rock, at);
    LET there_loose_m = there_m - LOOK(fields.rock, at + ahead);
    LET steepened_m = SLIDING_SHARE * most(rise_m < 0.0f ? here_m - there_m : there_m - here_m, 0.0f);
    LET wet_s = speed_ms > RUNNING_MS ? numbers.erosion_pace * numbers.round_s : 0.0f;
    LET most_loose_m = steepened_m + LOOSE_CREEP_MS * wet_s;
    LET most_rock_m = steepened_m + ROCK_CREEP_MS * wet_s;
    LET depth_m = slid_m(slide_down(magnitude(rise_m), per_m, side_slope), rise_m < 0.0f ? here_loose_m : there_loose_m,
                         most_loose_m, most_rock_m);
    LET forth_m = here_is_land ? depth_m : 0.0f;
    LET back_m = there_is_land ? -depth_m : 0.0f;
    return rise_m < 0.0f ? forth_m : back_m;
}

// How far the water's surface falls to a neighbour that it flows to; else 0.
FN float fall_to(grid_cell cell, water_fields fields, int at, float outward_ms) {
    LET fall_m = (LOOK(fields.depth, cell.at) - LOOK(fields.depth, at)) - rise_to(cell, fields, at);
    return outward_ms > 0.0f ? most(fall_m, 0.0f) : 0.0f;
}

// The capacity follows speed times slope (Mei, Decaudin and Hu 2007). It is taken for each metre of water, and with the
// slope of the surface, so that a film carries little and a pit is dug no deeper.
FN float laid_down_m(grid_cell cell, water_fields fields, water_numbers numbers) {
    const int at = cell.at;
    const int down = cell.grid.row_step;
    LET east_ms = LOOK(fields.east, at);
    LET west_ms = -LOOK(fields.east, at - 1);
    LET south_ms = LOOK(fields.south, at);
    LET north_ms = -LOOK(fields.south, at - down);
    LET east_m = fall_to(cell, fields, at + 1, east_ms);
    LET west_m = fall_to(cell, fields, at - 1, west_ms);
    LET south_m = fall_to(cell, fields, at + down, south_ms);
    LET north_m = fall_to(cell, fields, at - down, north_ms);
    LET power_ms = (east_ms * east_m + west_ms * west_m) * numbers.per_east_m +
                   (south_ms * south_m + north_ms * north_m) * numbers.per_south_m;
    LET depth_m = LOOK(fields.depth, at);
    LET capacity_m = depth_m * clamped(CAPACITY_S_M * (power_ms - LEAST_POWER_MS), 0.0f, MOST_SOLID);
    LET excess_m = numbers.erosion_pace * (LOOK(fields.load, at) - capacity_m);
    LET settled_m = SETTLING_MS * magnitude(numbers.round_s);
    LET share = settled_m * reciprocal(most(depth_m + settled_m, 1e-9f));
    LET moved_m = LOOK(fields.moved, at);

    // The last of a load goes at once, in a step that `moved` has the digits for.
    LET dregs_m = least(excess_m, 2.4e-7f * magnitude(moved_m) + 1e-9f);
    LET dropped_m = least(most(share * excess_m, dregs_m), most(0.25f * depth_m, 1e-3f));

    LET wanted_m = least(-share * excess_m, 0.1f * most(most(east_m, west_m), most(south_m, north_m)));
    LET loose_m = least(wanted_m, most(moved_m - LOOK(fields.rock, at), 0.0f));
    LET lifted_m = loose_m + ROCK_YIELD * (wanted_m - loose_m);
    return excess_m > 0.0f ? dropped_m : -lifted_m;
}

FN float sunk_beside_m(grid_cell cell, water_fields fields, water_numbers numbers, int east, int south) {
    LET moved_m = LOOK(fields.moved, cell.at + east + south * cell.grid.row_step);
    return is_land(numbers, cell.x + east, cell.z + south) ? moved_m : 0.0f;
}

// The ring sinks with the edge beside it, which would else be left standing as a rim.
FN float ring_moved_m(grid_cell cell, water_fields fields, water_numbers numbers) {
    LET edge_m = (sunk_beside_m(cell, fields, numbers, 1, 0) + sunk_beside_m(cell, fields, numbers, -1, 0)) +
                 (sunk_beside_m(cell, fields, numbers, 0, 1) + sunk_beside_m(cell, fields, numbers, 0, -1));
    LET to_sea_m = numbers.sea_m - LOOK(fields.bed, cell.at);
    return least(most(edge_m, to_sea_m), 0.0f);
}

GRID_KERNEL(erosion_weigh, water, KERNEL_TILED | KERNEL_STENCIL) {
    const int down = cell.grid.row_step;
    const bool on_land = is_land(numbers, cell.x, cell.z);
    LET east_m = slid_across(cell, fields, numbers, 1, down, numbers.per_east_m, numbers.per_south_m,
                             magnitude(LOOK(fields.east, cell.at)), on_land, is_land(numbers, cell.x + 1, cell.z));
    LET south_m = slid_across(cell, fields, numbers, down, 1, numbers.per_south_m, numbers.per_east_m,
                              magnitude(LOOK(fields.south, cell.at)), on_land, is_land(numbers, cell.x, cell.z + 1));
    LET laid_m = laid_down_m(cell, fields, numbers);
    LET ring_m = ring_moved_m(cell, fields, numbers);
    WRITE(fields.flux_east, east_m);
    WRITE(fields.flux_south, south_m);
    WRITE(fields.had, on_land ? laid_m : ring_m);
}

// What slides over a face, unless the cell beyond it lies in a tile that is left out.
FN float slid_if_open(grid_cell cell, water_fields fields, float slid, int cells_to_edge, int tile_step) {
    LET beyond = LOOK(TILE_WORD(fields.tiles, TILE_ERODING), cell.tile + tile_step);
    LET open = most(beyond, least(TO_FLOAT(cells_to_edge), 1.0f));
    LET passed = open * slid;
    return passed;
}

// The load pays for the change that the bed really took, after rounding. The ring takes all that reaches it.
GRID_KERNEL(erosion_apply, water, KERNEL_TILED | KERNEL_STENCIL) {
    const int at = cell.at;
    const int x = cell.x & (TILE_COLUMNS - 1);
    const int z = cell.z & (TILE_ROWS - 1);
    const int tiles = tile_row_step(cell.grid);
    const bool on_land = is_land(numbers, cell.x, cell.z);
    LET east_m = slid_if_open(cell, fields, LOOK(fields.flux_east, at), TILE_COLUMNS - 1 - x, 1);
    LET west_m = slid_if_open(cell, fields, LOOK(fields.flux_east, at - 1), x, -1);
    LET south_m = slid_if_open(cell, fields, LOOK(fields.flux_south, at), TILE_ROWS - 1 - z, tiles);
    LET north_m = slid_if_open(cell, fields, LOOK(fields.flux_south, at - cell.grid.row_step), z, -tiles);
    LET came_m = (most(west_m, 0.0f) - least(east_m, 0.0f)) + (most(north_m, 0.0f) - least(south_m, 0.0f));
    LET gained_m = (west_m - east_m) + (north_m - south_m);
    LET slumped_m = READ(fields.moved, at) + gained_m;
    LET load_m = READ(fields.load, at);
    LET weighed_m = READ(fields.had, at);
    LET tried_m = slumped_m + weighed_m;
    LET left_m = load_m - (tried_m - slumped_m) * numbers.per_erosion_pace;
    const bool is_paid = left_m >= -1e-6f * load_m;
    LET moved_m = is_paid ? tried_m : slumped_m;
    LET kept_m = is_paid ? most(left_m, 0.0f) : load_m;
    LET laid_m = moved_m - slumped_m;
    LET rock_m = least(READ(fields.rock, at), on_land ? moved_m - came_m : 0.0f);
    LET gone_m = load_m * numbers.erosion_pace + gained_m;
    LET slid_any_m = magnitude(gained_m) > SETTLED_M ? magnitude(gained_m) : 0.0f;
    LET changed_m = most(magnitude(laid_m), slid_any_m);
    WRITE(fields.moved, on_land ? moved_m : weighed_m);
    WRITE(fields.rock, rock_m);
    WRITE(fields.load, on_land ? kept_m : 0.0f);
    WRITE(fields.had, on_land ? laid_m : -gained_m);
    WRITE(fields.carried, on_land ? 0.0f : gone_m);
    NOTE(on_land ? changed_m : 0.0f);
}

// The water drops all that it carries. What the bed has no digits for counts as gone.
GRID_KERNEL(erosion_settle_load, water, KERNEL_TILED) {
    LET load_m = READ(fields.load, cell.at) * numbers.erosion_pace;
    LET before_m = READ(fields.moved, cell.at);
    LET moved_m = before_m + (is_land(numbers, cell.x, cell.z) ? load_m : 0.0f);
    LET laid_m = moved_m - before_m;
    LET gone_m = load_m - laid_m;
    WRITE(fields.moved, moved_m);
    WRITE(fields.load, 0.0f);
    WRITE(fields.had, laid_m);
    WRITE(fields.carried, gone_m);
    NOTE(magnitude(laid_m));
}

GRID_KERNEL(erosion_audit, water, KERNEL_GATHERING) {
    const tile_sums sums = sums_of_tile(cell, fields.had, fields.carried, fields.load);
    if (has_only_helped()) {
        return;
    }
    const int wear = TILE_WORD(fields.tallies, SUM_WEAR);
    LET changed_m = READ(TILE_WORD(fields.tiles, TILE_CHANGED), cell.tile);
    LET suspended_m = sums.third * numbers.erosion_pace;
    LET worn = least(READ(wear, cell.tile), WEAR_HAS_BEEN);
    const bool is_wet = READ(TILE_WORD(fields.tiles, TILE_PACE), cell.tile) > 0.0f;
    const fine_sum lifted = tally_with(cell, fields, SUM_LIFTED, sums.negative);
    const fine_sum laid = tally_with(cell, fields, SUM_LAID, sums.positive);
    const fine_sum gone = tally_with(cell, fields, SUM_GONE, sums.second);
    keep_tally(cell, fields, SUM_LIFTED, lifted);
    keep_tally(cell, fields, SUM_LAID, laid);
    keep_tally(cell, fields, SUM_GONE, gone);
    WRITE(TILE_WORD(fields.tallies, SUM_SUSPENDED), suspended_m);
    WRITE(wear, changed_m > 0.0f ? WEAR_GOES_ON : worn);
    if (changed_m > STIRRING_M && is_wet) {
        WRITE(TILE_WORD(fields.tiles, TILE_STIRRED), 1.0f);
    }
}

GRID_KERNEL(erosion_hold_ground, water, KERNEL_TILED) {
    LET moved_m = LOOK(fields.moved, cell.at);
    LET height_m = LOOK(fields.bed, cell.at) + moved_m;
    LET loose_m = most(moved_m - LOOK(fields.rock, cell.at), 0.0f);
    WRITE(fields.held_height, height_m);
    WRITE(fields.held_loose, loose_m);
}

#endif
