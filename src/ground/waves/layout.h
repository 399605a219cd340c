// How the three windows lie in one flat grid, in C and GLSL.
//
// The finest comes first, and there are dry rows before, between and after them. A window counts lengths in its own
// cells, and time in steps. A place is counted in the finest cells, from the corner of the coarsest window.
#ifndef WLK_GROUND_WAVES_LAYOUT_H
#define WLK_GROUND_WAVES_LAYOUT_H

#include "base/cell.h"

#define WAVE_WINDOWS 3
#define STEP_TICKS 2
#define WINDOW_RATIO 4 // from one window's cells to the next one's
#define DRY_ROWS 18    // as far as any kernel reads
#define SURVEY_CELLS 8 // between the places at which the water is sounded. A window moves by as many.

// What a window adds fades out toward its sides, about the focus itself, so that none of its moves shows.
#define FADE_MARGIN_CELLS 12.0f
#define FADES_IN_A_WINDOW 10.0f

FN int first_row_of(grid_shape grid, int window) {
    return DRY_ROWS + window * (grid.columns + DRY_ROWS);
}

// A word holds the foam's cover in its low half, and its age in ticks in its high half.
FN float cover_of(uint foam) {
    LET cover = TO_FLOAT(TO_INT(foam & 0xffffU)) * (1.0f / 65536.0f);
    return cover;
}

FN float age_of(uint foam) {
    return TO_FLOAT(TO_INT(foam >> 16));
}

// The cover is rounded down, so that it ends.
FN uint foam_of(float cover, float age) {
    LET steps = clamped(cover * 65536.0f, 0.0f, 65535.0f);
    LET ticks = clamped(age + 0.5f, 0.0f, 65535.0f);
    return TO_UINT(TO_INT(steps)) | TO_UINT(TO_INT(steps < 1.0f ? 0.0f : ticks)) << 16;
}

#endif
