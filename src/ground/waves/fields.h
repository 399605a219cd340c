// The waves' fields and numbers, and what all their kernels share.
#ifndef WLK_GROUND_WAVES_FIELDS_H
#define WLK_GROUND_WAVES_FIELDS_H

#include "ground/waves/layout.h"

#define DEPTH_KNOTS 48      // at which the weights are fitted: even in the root of depth / (depth + HALFWAY_DEPTH)
#define HALFWAY_DEPTH 3.0f  // in cells
#define BLURS 4             // the first of which is none
#define MOST_STAMPS 2048    // of a window
#define STAMP_WORDS 7       // its middle, the three terms of its ellipse, and two heights
#define TALLEST_CELLS 64.0f // whatever is done to the water

struct waves_fields {
    int medium; // a byte for each blur: the root of its weight. 0 on dry land.
    int weighted_near, weighted_middle, weighted_far;
    int blurred_near, blurred_middle, blurred_far; // along the rows
    int height, potential, foam;
    int rise;              // of the height, in the latest step
    int drift;             // the flow: two signed halves
    int pressed, filtered; // what the latest stamps have added

    // Tables.
    int weights; // by window, knot and blur
    int survey;  // by window: planes of the depth in metres, which is negative on a bank, and of the flow in m/s
    int stamps;  // a plane of tiles, and then the stamps of the three windows in turn
    int asked;   // two words a place
    int found_x, found_z, found_height, found_east, found_south, found_rise, found_foam;

    // Other names for fields that hold nothing from the blurs until the next rise.
    int next_height, next_potential, next_foam;
};

struct waves_numbers {
    float pace; // the root of gravity, in the finest window
    float kept; // of the amplitude, in a step
    float per_finest_m;
    float to_come;                                // the share of the rise that the heights hold too soon
    float finest_x, finest_z, middle_x, middle_z; // the places of those windows' corners
    float focus_x, focus_z;
    float finest_east, finest_south, middle_east, middle_south, coarsest_east, coarsest_south; // their moves
};

GRID_FAMILY(waves)

FN int window_of(grid_cell cell) {
    return (cell.z >= first_row_of(cell.grid, 1) ? 1 : 0) + (cell.z >= first_row_of(cell.grid, 2) ? 1 : 0);
}

// It is not one of the window's in the dry rows.
FN int row_in_window(grid_cell cell) {
    return cell.z - first_row_of(cell.grid, window_of(cell));
}

FN bool is_in_window(grid_shape grid, int x, int row) {
    return clamped_int(x, 0, grid.columns - 1) == x && clamped_int(row, 0, grid.columns - 1) == row;
}

FN float by_window(int window, float finest, float middle, float coarsest) {
    LET coarser = window == 1 ? middle : coarsest;
    return window == 0 ? finest : coarser;
}

// For an index. GCC leaves a choice among floats in a row's loop, and then gathers what it could load in one piece.
FN int whole_by_window(int window, float finest, float middle, float coarsest) {
    return (window == 0 ? 1 : 0) * TO_INT(finest) + (window == 1 ? 1 : 0) * TO_INT(middle) +
           (window == 2 ? 1 : 0) * TO_INT(coarsest);
}

// The inverse of a cell's width, which is counted in the finest.
FN float fineness_of(int window) {
    return by_window(window, 1.0f, 0.25f, 0.0625f);
}

// From the middle of a cell to its place, and from a place to so many cells from a window's corner.
FN float place_of(int window, int index, float finest, float middle) {
    LET place =
        by_window(window, finest, middle, 0.0f) + (TO_FLOAT(index) + 0.5f) * by_window(window, 1.0f, 4.0f, 16.0f);
    return place;
}

FN float cells_to(int window, float place, float finest, float middle) {
    LET cells = (place - by_window(window, finest, middle, 0.0f)) * fineness_of(window);
    return cells;
}

// The step to the next row; 0 in the outermost rows, which are dry and must not read beyond their field.
FN int safe_row_step(grid_cell cell) {
    const int to_edge = clamped_int(cell.z, 0, cell.grid.rows - 1 - cell.z);
    return clamped_int(to_edge + 1 - DRY_ROWS, 0, 1) * cell.grid.row_step;
}

// For an index that follows from what the fields hold. No table is larger than a field.
FN uint bits_within(grid_cell cell, int field, int index) {
    return LOOK_BITS(field, clamped_int(index, 0, cell.grid.layer_step - 1));
}

FN float value_within(grid_cell cell, int field, int index) {
    return uintBitsToFloat(bits_within(cell, field, index));
}

// A window's values are the coefficients of a cubic B-spline. This is the weight of one, and its slope.
FN float spline_weight(float away) {
    LET outer = most(2.0f - magnitude(away), 0.0f);
    LET inner = most(1.0f - magnitude(away), 0.0f);
    LET weight = (outer * outer * outer - 4.0f * inner * inner * inner) * (1.0f / 6.0f);
    return weight;
}

FN float spline_slope(float away) {
    LET outer = most(2.0f - magnitude(away), 0.0f);
    LET inner = most(1.0f - magnitude(away), 0.0f);
    LET fall = 0.5f * outer * outer - 2.0f * inner * inner;
    return away > 0.0f ? -fall : fall;
}

// The roots of the weights are stored in these steps.
FN float weight_step(int blur) {
    LET fine = blur == 0 ? 1.0f / 270.0f : 1.0f / 220.0f;
    LET coarse = blur == 2 ? 1.0f / 170.0f : 1.0f / 105.0f;
    return blur < 2 ? fine : coarse;
}

FN float root_weight(uint medium, int blur) {
    LET root = TO_FLOAT(TO_INT(medium >> (8 * blur) & 0xffU)) * weight_step(blur);
    return root;
}

#endif
