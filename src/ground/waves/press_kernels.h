// What the contacts push aside in a tick, shared out among the windows as in a Laplacian pyramid: each takes what it
// can carry, less what the next coarser one has taken. So the three add up to the whole.
#ifndef WLK_GROUND_WAVES_PRESS_KERNELS_H
#define WLK_GROUND_WAVES_PRESS_KERNELS_H

#include "ground/waves/fields.h"

#define STAMP_BLUR 0.36f // square cells: the variance that is added to every stamp

// A tile's word is this times the first stamp that may reach it, plus the end of those, plus a half that opens it.
#define STAMPS_RADIX 4096

FN int first_stamp_word(grid_shape grid) {
    return tile_plane(grid, 0, 1);
}

// A stamp is a paraboloid, which has the edge of a hull, plus its cube, which a few cells can hold.
FN float stamped(grid_cell cell, int stamps, int index) {
    const int at = first_stamp_word(cell.grid) + (index * WAVE_WINDOWS + window_of(cell)) * STAMP_WORDS;
    LET x = TO_FLOAT(cell.x) + 0.5f - value_within(cell, stamps, at);
    LET z = TO_FLOAT(row_in_window(cell)) + 0.5f - value_within(cell, stamps, at + 1);
    LET inside =
        saturated(1.0f - x * (x * value_within(cell, stamps, at + 2) + z * value_within(cell, stamps, at + 3)) -
                  z * z * value_within(cell, stamps, at + 4));
    LET height = inside * (value_within(cell, stamps, at + 5) + inside * inside * value_within(cell, stamps, at + 6));
    return height;
}

GRID_KERNEL(waves_stamp, waves, KERNEL_TILED) {
    const int word = TO_INT(most(LOOK(fields.stamps, cell.tile), 0.0f));
    PRECISE float sum = 0.0f;
    for (int i = word / STAMPS_RADIX; i < word % STAMPS_RADIX; i++) {
        sum += stamped(cell, fields.stamps, i);
    }
    WRITE(fields.pressed, is_in_window(cell.grid, cell.x, row_in_window(cell)) ? sum : 0.0f);
}

// With the stamps' blur and the spline, this passes waves of eight cells whole, and a sixth of those of three.
FN float low_pass(float a, float b, float c, float d, float e) {
    LET passed = 0.85f * c + 0.25f * (b + d) - 0.175f * (a + e);
    return passed;
}

FN float row_passed(grid_cell cell, int field, int rows) {
    const int at = cell.at + rows * safe_row_step(cell);
    return low_pass(LOOK(field, at - 2), LOOK(field, at - 1), LOOK(field, at), LOOK(field, at + 1),
                    LOOK(field, at + 2));
}

GRID_KERNEL(waves_filter, waves, KERNEL_STENCIL | KERNEL_TILED) {
    LET passed = low_pass(row_passed(cell, fields.pressed, -2), row_passed(cell, fields.pressed, -1),
                          row_passed(cell, fields.pressed, 0), row_passed(cell, fields.pressed, 1),
                          row_passed(cell, fields.pressed, 2));
    WRITE(fields.filtered, passed);
}

// The share of four cells of a column in a place that is `south` on from the second, and `away` to one side.
FN float from_column(grid_cell cell, int field, int at, float south, float away) {
    const int down = cell.grid.row_step;
    LET value = spline_weight(south + 1.0f) * LOOK(field, at - down) + spline_weight(south) * LOOK(field, at) +
                spline_weight(south - 1.0f) * LOOK(field, at + down) +
                spline_weight(south - 2.0f) * LOOK(field, at + 2 * down);
    LET share = spline_weight(away) * value;
    return share;
}

FN float from_columns(grid_cell cell, int field, int at, float south, float east) {
    LET sum = from_column(cell, field, at, south, east) + from_column(cell, field, at + 1, south, east - 1.0f) +
              from_column(cell, field, at + 2, south, east - 2.0f) +
              from_column(cell, field, at + 3, south, east - 3.0f);
    return sum;
}

// From the next window's corner to this one's, in this one's cells.
FN int inset_of(int window, float finest, float middle) {
    return whole_by_window(window, finest - middle, 0.25f * middle, 0.0f);
}

// All of a tile's row reads the same twelve columns of the next window, so that a CPU has nothing to gather.
GRID_KERNEL(waves_press, waves, KERNEL_STENCIL | KERNEL_TILED) {
    const int window = window_of(cell);
    const int inset = inset_of(window, numbers.finest_x, numbers.middle_x);
    const int first_x = inset + (cell.tile - tile_index(cell.grid, 0, cell.z / TILE_ROWS)) * TILE_COLUMNS;
    const int column = clamped_int((first_x >> 2) - 2, 0, cell.grid.columns - 12);
    const int z = inset_of(window, numbers.finest_z, numbers.middle_z) + row_in_window(cell) - 2;
    const int row = clamped_int(first_row_of(cell.grid, window + 1) + (z >> 2), 0, cell.grid.rows - 2);
    const int at = column_index(cell.grid, column, row);
    LET east = 0.25f * TO_FLOAT(inset + cell.x - 4 * column) - 0.375f;
    LET south = 0.25f * TO_FLOAT(z & 3) + 0.125f;
    LET coarser = from_columns(cell, fields.filtered, at, south, east) +
                  from_columns(cell, fields.filtered, at + 4, south, east - 4.0f) +
                  from_columns(cell, fields.filtered, at + 8, south, east - 8.0f);
    LET taken = by_window(window, TO_FLOAT(WINDOW_RATIO), TO_FLOAT(WINDOW_RATIO), 0.0f) * coarser;
    LET height = READ(fields.height, cell.at) + (LOOK(fields.filtered, cell.at) - taken);
    WRITE(fields.height, height);
}

#endif
