// The sums that the water and erosion keep for each tile, in C and GLSL.
#ifndef WLK_GROUND_WATER_TALLIES_H
#define WLK_GROUND_WATER_TALLIES_H

#include "base/cell_gathers.h"
#include "ground/water/fields.h"

// These are apart so that a kernel can read all its tallies before it writes one, and so wait for memory once.

FN fine_sum tally_with(grid_cell cell, water_fields fields, int plane, float more) {
    return finely_added(READ(TILE_WORD(fields.tallies, plane), cell.tile),
                        READ(TILE_WORD(fields.tallies, plane + 1), cell.tile), more);
}

FN void keep_tally(grid_cell cell, water_fields fields, int plane, fine_sum tally) {
    WRITE(TILE_WORD(fields.tallies, plane), tally.sum);
    WRITE(TILE_WORD(fields.tallies, plane + 1), tally.rest);
}

#endif
