// The three windows added up at a place: for queries on the CPU, and for the places that were asked of the GPU.
#ifndef WLK_GROUND_WAVES_SUM_KERNELS_H
#define WLK_GROUND_WAVES_SUM_KERNELS_H

#include "ground/waves/fields.h"

#define ASKED_PLACES 1024

// In the finest cells, and in steps.
struct wave_sum {
    PRECISE float height, east, south, rise;
    uint foam;
};

#ifndef GL_core_profile
typedef struct wave_sum wave_sum;
#endif

FN float fade_of(grid_shape grid, waves_numbers numbers, int window, float x, float z) {
    LET side = TO_FLOAT(grid.columns);
    LET away = most(magnitude(x - numbers.focus_x), magnitude(z - numbers.focus_z)) * fineness_of(window);
    LET share = (0.5f * side - FADE_MARGIN_CELLS - away) * FADES_IN_A_WINDOW * reciprocal(side);
    return eased(share);
}

// What cells add to a place, in their own window's units.
struct wave_part {
    PRECISE float height, east, south, rise, cover, aged;
};

#ifndef GL_core_profile
typedef struct wave_part wave_part;
#endif

// The place lies `east` and `south` of the cell.
FN wave_part with_cell(wave_part part, grid_cell cell, waves_fields fields, waves_numbers numbers, int at, float east,
                       float south) {
    LET weight = spline_weight(east) * spline_weight(south);
    LET rise = value_within(cell, fields.rise, at);
    LET height = value_within(cell, fields.height, at) - numbers.to_come * rise;
    const uint foam = bits_within(cell, fields.foam, at);
    part.height += weight * height;
    part.east += spline_slope(east) * spline_weight(south) * height;
    part.south += spline_weight(east) * spline_slope(south) * height;
    part.rise += weight * rise;
    part.cover += weight * cover_of(foam);
    part.aged += weight * cover_of(foam) * age_of(foam);
    return part;
}

// The foam is that of the window which has most. A row's cells are written out, so that a GPU loads them together.
FN wave_sum with_window(wave_sum sum, grid_cell cell, waves_fields fields, waves_numbers numbers, int window, float x,
                        float z) {
    LET fade = fade_of(cell.grid, numbers, window, x, z);
    LET width = by_window(window, 1.0f, 4.0f, 16.0f);
    LET across =
        clamped(cells_to(window, x, numbers.finest_x, numbers.middle_x) - 0.5f, 0.0f, TO_FLOAT(cell.grid.columns));
    LET down =
        clamped(cells_to(window, z, numbers.finest_z, numbers.middle_z) - 0.5f, 0.0f, TO_FLOAT(cell.grid.columns));
    LET east = across - TO_FLOAT(TO_INT(across));
    wave_part part = {0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
    for (int i = -1; i <= 2; i++) {
        const int at = column_index(cell.grid, TO_INT(across), first_row_of(cell.grid, window) + TO_INT(down) + i);
        LET south = down - TO_FLOAT(TO_INT(down) + i);
        part = with_cell(part, cell, fields, numbers, at - 1, east + 1.0f, south);
        part = with_cell(part, cell, fields, numbers, at, east, south);
        part = with_cell(part, cell, fields, numbers, at + 1, east - 1.0f, south);
        part = with_cell(part, cell, fields, numbers, at + 2, east - 2.0f, south);
    }
    sum.height += fade * width * part.height;
    sum.east += fade * part.east;
    sum.south += fade * part.south;
    sum.rise += fade * width * part.rise;
    LET cover = fade * part.cover;
    LET age = part.aged * reciprocal(most(part.cover, 1e-9f));
    sum.foam = cover > cover_of(sum.foam) ? foam_of(cover, age) : sum.foam;
    return sum;
}

FN wave_sum waves_summed(grid_cell cell, waves_fields fields, waves_numbers numbers, float x, float z) {
    wave_sum sum = {0.0f, 0.0f, 0.0f, 0.0f, 0U};
    for (int window = 0; window < WAVE_WINDOWS; window++) {
        sum = with_window(sum, cell, fields, numbers, window, x, z);
    }
    return sum;
}

// Its first cells each answer for a place, and look the fields up as tables. Only a GPU runs it.
GRID_KERNEL(waves_answer, waves, KERNEL_FLAT) {
    const int index = clamped_int(cell.z * cell.grid.columns + cell.x, 0, ASKED_PLACES - 1);
    LET x = value_within(cell, fields.asked, 2 * index);
    LET z = value_within(cell, fields.asked, 2 * index + 1);
    const wave_sum sum = waves_summed(cell, fields, numbers, x, z);
    WRITE(fields.found_x, x);
    WRITE(fields.found_z, z);
    WRITE(fields.found_height, sum.height);
    WRITE(fields.found_east, sum.east);
    WRITE(fields.found_south, sum.south);
    WRITE(fields.found_rise, sum.rise);
    WRITE_BITS(fields.found_foam, sum.foam);
}

#endif
