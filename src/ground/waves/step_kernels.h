// One step of linear waves: d(height)/dt = L potential, and d(potential)/dt = -S height.
//
// L is a Laplacian with no links to dry land. S is a sum of Gaussian blurs, whose weights dispersion.c fits for each
// depth so that L S is Airy's relation. The root of a weight is applied before a blur and again after it. Both
// operators are then symmetric and positive over any bed, and no wave can grow.
#ifndef WLK_GROUND_WAVES_STEP_KERNELS_H
#define WLK_GROUND_WAVES_STEP_KERNELS_H

#include "ground/waves/fields.h"

#define SIDE_LINK 0.58f // with the next, makes L most nearly round for waves of three cells
#define CORNER_LINK 0.21f
#define STEEPEST 0.44f   // the slope of an amplitude of 7% of the wavelength
#define FOAM_KEPT 0.987f // in a step: it thins to 1/e in 2.4 s
#define FOAM_MADE 0.225f // in a step of full breaking

// Losses in a step, as shares of the window's pace.
#define SHORE_LOSS 100.0f   // at a window's edge, times its cells
#define GRID_LOSS 0.0064f   // of the waves that are too short for their window
#define STIRRING_LOSS 0.45f // of short breaking waves
#define SPILLING_LOSS 0.3f  // of long ones

#define MOST_STIRRED 0.16f // of the rise: more would overshoot
#define SHORES_IN_A_WINDOW 12.0f

// The taps are exp(-(n / width)^2), for widths of 1.77, 3.86 and 8.6 cells, less the first that is left out: a step
// there would send an echo ahead of every wave.
#define PAIR(n) (LOOK(field, cell.at - (n)*stride) + LOOK(field, cell.at + (n)*stride))

FN float near_blur(grid_cell cell, int field, int stride) {
    LET sum = 0.016382f * PAIR(3) + 0.088539f * PAIR(2) + 0.233832f * PAIR(1) + 0.322495f * LOOK(field, cell.at);
    return sum;
}

FN float middle_blur(grid_cell cell, int field, int stride) {
    LET sum = 0.001373f * PAIR(8) + 0.004877f * PAIR(7) + 0.012568f * PAIR(6) + 0.027001f * PAIR(5) +
              0.049933f * PAIR(4) + 0.080264f * PAIR(3) + 0.112526f * PAIR(2) + 0.137769f * PAIR(1) +
              0.147378f * LOOK(field, cell.at);
    return sum;
}

FN float far_blur(grid_cell cell, int field, int stride) {
    LET sum = 0.000330f * PAIR(18) + 0.000837f * PAIR(17) + 0.001594f * PAIR(16) + 0.002689f * PAIR(15) +
              0.004224f * PAIR(14) + 0.006310f * PAIR(13) + 0.009052f * PAIR(12) + 0.012539f * PAIR(11) +
              0.016823f * PAIR(10) + 0.021899f * PAIR(9) + 0.027690f * PAIR(8) + 0.034030f * PAIR(7) +
              0.040667f * PAIR(6) + 0.047270f * PAIR(5) + 0.053452f * PAIR(4) + 0.058809f * PAIR(3) +
              0.062958f * PAIR(2) + 0.065585f * PAIR(1) + 0.066485f * LOOK(field, cell.at);
    return sum;
}

GRID_KERNEL(waves_blur, waves, KERNEL_STENCIL | KERNEL_FLAT) {
    LET near_sum = near_blur(cell, fields.weighted_near, 1);
    LET middle_sum = middle_blur(cell, fields.weighted_middle, 1);
    LET far_sum = far_blur(cell, fields.weighted_far, 1);
    WRITE(fields.blurred_near, near_sum);
    WRITE(fields.blurred_middle, middle_sum);
    WRITE(fields.blurred_far, far_sum);
}

// Along one axis, the square of amplitude times wavenumber: for a sine, nearly the same at every phase. Dry land holds
// exactly 0, which is no slope.
FN float steepness_along(grid_cell cell, int height, int stride) {
    LET own = LOOK(height, cell.at);
    LET before = LOOK(height, cell.at - stride);
    LET after = LOOK(height, cell.at + stride);
    LET up = before == 0.0f ? 0.0f : own - before;
    LET on = after == 0.0f ? 0.0f : after - own;
    LET square = 0.5f * (up * up + on * on) + own * (up - on);
    return square;
}

// From 0 inside a window to 1 at its edge.
FN float shore_of(grid_cell cell, float per_side) {
    LET across = magnitude((TO_FLOAT(cell.x) + 0.5f) * per_side - 0.5f);
    LET down = magnitude((TO_FLOAT(row_in_window(cell)) + 0.5f) * per_side - 0.5f);
    LET shore = saturated(1.0f - (0.5f - most(across, down)) * SHORES_IN_A_WINDOW);
    return shore;
}

FN uint foam_after(uint foam, float breaking) {
    LET old = cover_of(foam) * FOAM_KEPT;
    LET made = FOAM_MADE * breaking;
    LET cover = old + (1.0f - old) * made;
    LET age = (age_of(foam) + TO_FLOAT(STEP_TICKS)) * old * (1.0f - made) * reciprocal(most(cover, 1e-6f));
    return foam_of(cover, age);
}

// Breaking takes from each field in proportion to the other's operator, which can only lower the energy.
GRID_KERNEL(waves_pull, waves, KERNEL_STENCIL | KERNEL_FLAT) {
    const int down = safe_row_step(cell);
    const uint medium = LOOK_BITS(fields.medium, cell.at);
    LET height = LOOK(fields.height, cell.at);
    LET head = root_weight(medium, 0) * root_weight(medium, 0) * height +
               root_weight(medium, 1) * near_blur(cell, fields.blurred_near, down) +
               root_weight(medium, 2) * middle_blur(cell, fields.blurred_middle, down) +
               root_weight(medium, 3) * far_blur(cell, fields.blurred_far, down);
    LET steepness = steepness_along(cell, fields.height, 1) + steepness_along(cell, fields.height, down);
    LET breaking = saturated(steepness * (1.0f / (STEEPEST * STEEPEST)) - 1.0f);

    LET pace = numbers.pace * by_window(window_of(cell), 1.0f, 0.5f, 0.25f);
    LET per_side = reciprocal(TO_FLOAT(cell.grid.columns));
    LET shore = shore_of(cell, per_side);
    LET wet_kept = numbers.kept - SHORE_LOSS * per_side * pace * shore * shore;
    LET left = medium != 0U ? wet_kept : 0.0f;

    LET rise = LOOK(fields.rise, cell.at);
    LET jagged = 4.0f * rise - (LOOK(fields.rise, cell.at - 1) + LOOK(fields.rise, cell.at + 1)) -
                 (LOOK(fields.rise, cell.at - down) + LOOK(fields.rise, cell.at + down));
    LET stirred = least(STIRRING_LOSS * pace, MOST_STIRRED) * breaking * rise;
    LET pulled = pace * (pace * head + GRID_LOSS * jagged) + stirred;
    LET potential = clamped(left * (READ(fields.potential, cell.at) - pulled), -1e5f, 1e5f);
    LET spilt = left * (height - SPILLING_LOSS * pace * breaking * head);
    const uint foam = foam_after(READ_BITS(fields.foam, cell.at), breaking);
    WRITE(fields.potential, potential);
    WRITE(fields.next_height, spilt);
    WRITE_BITS(fields.foam, medium != 0U ? foam : 0U);
}

FN float inflow_from(grid_cell cell, waves_fields fields, int offset) {
    LET gap = LOOK(fields.potential, cell.at) - LOOK(fields.potential, cell.at + offset);
    return LOOK_BITS(fields.medium, cell.at + offset) != 0U ? gap : 0.0f;
}

FN float inflow_along(grid_cell cell, waves_fields fields, int offset) {
    LET both = inflow_from(cell, fields, offset) + inflow_from(cell, fields, -offset);
    return both;
}

GRID_KERNEL(waves_rise, waves, KERNEL_STENCIL | KERNEL_FLAT) {
    const int down = cell.grid.row_step;
    const uint medium = LOOK_BITS(fields.medium, cell.at);
    LET inflow = SIDE_LINK * (inflow_along(cell, fields, 1) + inflow_along(cell, fields, down)) +
                 CORNER_LINK * (inflow_along(cell, fields, down + 1) + inflow_along(cell, fields, down - 1));
    LET risen = clamped(READ(fields.height, cell.at) + inflow, -TALLEST_CELLS, TALLEST_CELLS);
    LET wet = medium != 0U ? 1.0f : 0.0f;
    LET height = wet * risen;
    LET rise = wet * inflow;
    LET near_part = root_weight(medium, 1) * risen;
    LET middle_part = root_weight(medium, 2) * risen;
    LET far_part = root_weight(medium, 3) * risen;
    WRITE(fields.height, height);
    WRITE(fields.rise, rise);
    WRITE(fields.weighted_near, near_part);
    WRITE(fields.weighted_middle, middle_part);
    WRITE(fields.weighted_far, far_part);
}

#endif
