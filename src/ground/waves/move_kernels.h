// The windows follow the focus, take their water from the survey, and drift with its flow.
#ifndef WLK_GROUND_WAVES_MOVE_KERNELS_H
#define WLK_GROUND_WAVES_MOVE_KERNELS_H

#include "ground/waves/fields.h"

#define SHALLOWEST_M 0.005f
#define DRIFT_STEPS 16384.0f // to a cell a tick
#define RAPIDS_KEPT 0.9f     // in a tick, where the flow outruns a cell a tick

GRID_KERNEL(waves_scroll, waves, KERNEL_STENCIL | KERNEL_FLAT) {
    const int window = window_of(cell);
    const int east = whole_by_window(window, numbers.finest_east, numbers.middle_east, numbers.coarsest_east);
    const int south = whole_by_window(window, numbers.finest_south, numbers.middle_south, numbers.coarsest_south);
    const int row = row_in_window(cell);
    const bool row_stays = is_in_window(cell.grid, 0, row) && is_in_window(cell.grid, 0, row + south);
    const int from = cell.x + column_index(cell.grid, clamped_int(east, -cell.grid.columns, cell.grid.columns),
                                           clamped_int(cell.z + south, 0, cell.grid.rows - 1));
    const uint mask = TO_UINT(cell.x + east) < TO_UINT(row_stays ? cell.grid.columns : 0) ? 0xffffffffU : 0U;
    WRITE_BITS(fields.next_height, mask & LOOK_BITS(fields.height, from));
    WRITE_BITS(fields.next_potential, mask & LOOK_BITS(fields.potential, from));
    WRITE_BITS(fields.next_foam, mask & LOOK_BITS(fields.foam, from));
}

FN int survey_side(grid_shape grid) {
    return grid.columns / SURVEY_CELLS + 1;
}

FN bool is_surveyed(grid_shape grid, waves_numbers numbers, int window, float x, float z) {
    LET across = cells_to(window, x, numbers.finest_x, numbers.middle_x);
    LET down = cells_to(window, z, numbers.finest_z, numbers.middle_z);
    return least(across, down) >= 0.0f && most(across, down) < TO_FLOAT(grid.columns);
}

FN float surveyed(grid_cell cell, int survey, int at, float east, float south) {
    const int below = at + survey_side(cell.grid);
    return blend(blend(value_within(cell, survey, at), value_within(cell, survey, at + 1), east),
                 blend(value_within(cell, survey, below), value_within(cell, survey, below + 1), east), south);
}

FN uint weight_byte(grid_cell cell, int weights, int knot, float share, int blur) {
    const int at = knot * BLURS + blur;
    LET steps = blend(value_within(cell, weights, at), value_within(cell, weights, at + BLURS), share) + 0.5f;
    return TO_UINT(TO_INT(clamped(steps, 0.0f, 255.0f))) << (8 * blur);
}

// The knots are spaced by the root, in which the weights of shallow water are straight.
FN uint medium_of(grid_cell cell, int weights, float depth) {
    LET knots = square_root(depth * reciprocal(depth + HALFWAY_DEPTH)) * TO_FLOAT(DEPTH_KNOTS - 1);
    const int below = clamped_int(TO_INT(knots), 0, DEPTH_KNOTS - 2);
    const int knot = window_of(cell) * DEPTH_KNOTS + below;
    LET share = knots - TO_FLOAT(below);
    return weight_byte(cell, weights, knot, share, 0) | weight_byte(cell, weights, knot, share, 1) |
           weight_byte(cell, weights, knot, share, 2) | weight_byte(cell, weights, knot, share, 3);
}

FN uint drift_half(float cells) {
    LET steps = clamped(cells, -1.9f, 1.9f) * DRIFT_STEPS;
    return TO_UINT(TO_INT(steps)) & 0xffffU;
}

// Every window takes the finest survey that there is of a place, so that all meet the same banks.
GRID_KERNEL(waves_lay, waves, KERNEL_FLAT) {
    const int window = window_of(cell);
    const int side = survey_side(cell.grid);
    LET x = place_of(window, cell.x, numbers.finest_x, numbers.middle_x);
    LET z = place_of(window, row_in_window(cell), numbers.finest_z, numbers.middle_z);
    const int coarser = is_surveyed(cell.grid, numbers, 1, x, z) ? 1 : 2;
    const int source = is_surveyed(cell.grid, numbers, 0, x, z) ? 0 : coarser;
    LET across = cells_to(source, x, numbers.finest_x, numbers.middle_x) * (1.0f / TO_FLOAT(SURVEY_CELLS));
    LET down = cells_to(source, z, numbers.finest_z, numbers.middle_z) * (1.0f / TO_FLOAT(SURVEY_CELLS));
    const int column = clamped_int(TO_INT(across), 0, side - 2);
    const int row = clamped_int(TO_INT(down), 0, side - 2);
    const int at = (3 * source * side + row) * side + column;
    LET east = across - TO_FLOAT(column);
    LET south = down - TO_FLOAT(row);
    LET depth_m = surveyed(cell, fields.survey, at, east, south);

    // The drift dies away before its stencil meets the bank.
    LET fall_m = magnitude(surveyed(cell, fields.survey, at, east + 1.0f, south) - depth_m) +
                 magnitude(surveyed(cell, fields.survey, at, east, south + 1.0f) - depth_m);
    LET to_bank = depth_m * reciprocal(most(fall_m, 1e-6f)) * TO_FLOAT(SURVEY_CELLS) * fineness_of(window) *
                  by_window(source, 1.0f, 4.0f, 16.0f);
    LET per_m = numbers.per_finest_m * fineness_of(window);
    LET per_ms = per_m * (1.0f / 64.0f) * saturated(0.5f * to_bank - 1.0f);
    LET east_cells = per_ms * surveyed(cell, fields.survey, at + side * side, east, south);
    LET south_cells = per_ms * surveyed(cell, fields.survey, at + 2 * side * side, east, south);

    LET depth = most(depth_m * per_m, 0.0f);
    const uint medium = medium_of(cell, fields.weights, depth);
    const bool is_wet = depth_m > SHALLOWEST_M && is_in_window(cell.grid, cell.x, row_in_window(cell));
    WRITE_BITS(fields.medium, is_wet ? medium : 0U);
    WRITE_BITS(fields.drift, is_wet ? drift_half(east_cells) | drift_half(south_cells) << 16 : 0U);
}

FN float drift_of(uint half_word) {
    LET cells = TO_FLOAT(TO_INT((half_word & 0xffffU) ^ 0x8000U) - 0x8000) * (1.0f / DRIFT_STEPS);
    return cells;
}

// Lagrange's polynomial through five values, `t` cells past the middle one.
FN float quartic(float a, float b, float c, float d, float e, float t) {
    LET inner = t * t - 1.0f;
    LET outer = t * t - 4.0f;
    LET value = t * inner * (t - 2.0f) * (1.0f / 24.0f) * a + t * inner * (t + 2.0f) * (1.0f / 24.0f) * e -
                t * outer * (t - 1.0f) * (1.0f / 6.0f) * b - t * outer * (t + 1.0f) * (1.0f / 6.0f) * d +
                0.25f * inner * outer * c;
    return value;
}

FN float along_row(grid_cell cell, int field, int rows, float t) {
    const int at = cell.at + rows * safe_row_step(cell);
    return quartic(LOOK(field, at - 2), LOOK(field, at - 1), LOOK(field, at), LOOK(field, at + 1), LOOK(field, at + 2),
                   t);
}

FN float value_from(grid_cell cell, int field, float east, float south) {
    return quartic(along_row(cell, field, -2, east), along_row(cell, field, -1, east), along_row(cell, field, 0, east),
                   along_row(cell, field, 1, east), along_row(cell, field, 2, east), south);
}

FN uint mixed_foam(uint own, uint before, uint after, float t) {
    const uint other = t < 0.0f ? before : after;
    LET taken = magnitude(t) * cover_of(other);
    LET cover = (1.0f - magnitude(t)) * cover_of(own) + taken;
    LET share = taken * reciprocal(most(cover, 1e-9f));
    LET rounded = cover + 0.5f / 65536.0f;
    return foam_of(rounded, blend(age_of(own), age_of(other), share));
}

GRID_KERNEL(waves_carry, waves, KERNEL_STENCIL | KERNEL_FLAT) {
    const uint drift = LOOK_BITS(fields.drift, cell.at);
    const int down = cell.grid.row_step;
    LET east = clamped(-drift_of(drift), -1.0f, 1.0f);
    LET south = clamped(-drift_of(drift >> 16), -1.0f, 1.0f);
    LET left = most(magnitude(east), magnitude(south)) < 1.0f ? 1.0f : RAPIDS_KEPT;
    LET height = left * value_from(cell, fields.height, east, south);
    LET potential = left * value_from(cell, fields.potential, east, south);
    const uint level = mixed_foam(LOOK_BITS(fields.foam, cell.at), LOOK_BITS(fields.foam, cell.at - 1),
                                  LOOK_BITS(fields.foam, cell.at + 1), east);
    WRITE(fields.next_height, height);
    WRITE(fields.next_potential, potential);
    WRITE_BITS(fields.next_foam, mixed_foam(level, LOOK_BITS(fields.foam, cell.at - down),
                                            LOOK_BITS(fields.foam, cell.at + down), south));
}

#endif
