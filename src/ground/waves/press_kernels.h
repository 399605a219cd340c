// What the contacts push aside in a tick, shared out among the windows as in a Laplacian pyramid: each takes what it
// can carry, less what the next coarser one has taken. So the three add up to the whole.
#ifndef WLK_GROUND_WAVES_PRESS_KERNELS_H
#define WLK_GROUND_WAVES_PRESS_KERNELS_H

#include "ground/waves/fields.h"

#define FIRST_STAMP_WORD (2 * WAVE_WINDOWS * TILES_IN_A_SIDE * TILES_IN_A_SIDE)
#define STAMP_BLUR 0.36f // square cells: the variance that is added to every stamp

// A stamp is a paraboloid, which has the edge of a hull, plus its cube, which a few cells can hold.
FN float stamped(grid_cell cell, int stamps, int index) {
    const int at = FIRST_STAMP_WORD + index * STAMP_WORDS;
    LET x = TO_FLOAT(cell.x) + 0.5f - value_within(cell, stamps, at);
    LET z = TO_FLOAT(row_in_window(cell)) + 0.5f - value_within(cell, stamps, at + 1);
    LET inside =
        saturated(1.0f - x * (x * value_within(cell, stamps, at + 2) + z * value_within(cell, stamps, at + 3)) -
                  z * z * value_within(cell, stamps, at + 4));
    LET height = inside * (value_within(cell, stamps, at + 5) + inside * inside * value_within(cell, stamps, at + 6));
    return height;
}

// Tiles are a power of two wide, so a window may use fewer than it has.
FN int tile_bits(grid_shape grid) {
    return 3 + (grid.columns > 128 ? 1 : 0) + (grid.columns > 256 ? 1 : 0) + (grid.columns > 512 ? 1 : 0);
}

FN int tile_word(int window, int across, int down) {
    return 2 * ((window * TILES_IN_A_SIDE + down) * TILES_IN_A_SIDE + across);
}

GRID_KERNEL(waves_stamp, waves, KERNEL_FLAT) {
    const int bits = tile_bits(cell.grid);
    const int row = clamped_int(row_in_window(cell), 0, cell.grid.columns - 1);
    const int tile = tile_word(window_of(cell), cell.x >> bits, row >> bits);
    const int end = TO_INT(clamped(value_within(cell, fields.stamps, tile + 1), 0.0f, TO_FLOAT(MOST_STAMPS)));
    PRECISE float sum = 0.0f;
    for (int i = TO_INT(clamped(value_within(cell, fields.stamps, tile), 0.0f, TO_FLOAT(MOST_STAMPS))); i < end; i++) {
        sum += stamped(cell, fields.stamps, i);
    }
    WRITE(fields.pressed, sum);
}

// With the stamps' blur and the spline, this passes waves of eight cells whole, and a sixth of those of three.
FN float low_pass(float a, float b, float c, float d, float e) {
    LET passed = 0.85f * c + 0.25f * (b + d) - 0.175f * (a + e);
    return passed;
}

FN float row_passed(grid_cell cell, int field, int rows) {
    const int at = cell.at + rows * safe_row_step(cell);
    return low_pass(READ(field, at - 2), READ(field, at - 1), READ(field, at), READ(field, at + 1),
                    READ(field, at + 2));
}

GRID_KERNEL(waves_filter, waves, KERNEL_STENCIL | KERNEL_FLAT) {
    LET passed = low_pass(row_passed(cell, fields.pressed, -2), row_passed(cell, fields.pressed, -1),
                          row_passed(cell, fields.pressed, 0), row_passed(cell, fields.pressed, 1),
                          row_passed(cell, fields.pressed, 2));
    WRITE(fields.filtered, passed);
}

// `at` is the cell before the place, which is `t` cells on from it.
FN float spline_in_row(grid_cell cell, int field, int at, float t) {
    LET value = spline_weight(t + 1.0f) * value_within(cell, field, at - 1) +
                spline_weight(t) * value_within(cell, field, at) +
                spline_weight(t - 1.0f) * value_within(cell, field, at + 1) +
                spline_weight(t - 2.0f) * value_within(cell, field, at + 2);
    return value;
}

GRID_KERNEL(waves_press, waves, KERNEL_STENCIL | KERNEL_FLAT) {
    const int window = window_of(cell);
    const int next = window == 0 ? 1 : 2;
    const int down = cell.grid.row_step;
    LET x = cells_to(next, place_of(window, cell.x, numbers.finest_x, numbers.middle_x), numbers.finest_x,
                     numbers.middle_x) -
            0.5f;
    LET z = cells_to(next, place_of(window, row_in_window(cell), numbers.finest_z, numbers.middle_z), numbers.finest_z,
                     numbers.middle_z) -
            0.5f;
    const int at = column_index(cell.grid, floor_to_int(x), first_row_of(cell.grid, next) + floor_to_int(z));
    LET east = x - rounded_down(x);
    LET south = z - rounded_down(z);
    LET coarser = spline_weight(south + 1.0f) * spline_in_row(cell, fields.filtered, at - down, east) +
                  spline_weight(south) * spline_in_row(cell, fields.filtered, at, east) +
                  spline_weight(south - 1.0f) * spline_in_row(cell, fields.filtered, at + down, east) +
                  spline_weight(south - 2.0f) * spline_in_row(cell, fields.filtered, at + 2 * down, east);
    LET taken = by_window(window, TO_FLOAT(WINDOW_RATIO), TO_FLOAT(WINDOW_RATIO), 0.0f) * coarser;
    LET height = READ(fields.height, cell.at) + (READ(fields.filtered, cell.at) - taken);
    WRITE(fields.height, height);
}

#endif
