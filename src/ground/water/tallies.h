// The sums that the water and erosion keep for each tile, in C and GLSL.
#ifndef WLK_GROUND_WATER_TALLIES_H
#define WLK_GROUND_WATER_TALLIES_H

#include "base/cell_gathers.h"
#include "ground/water/fields.h"

FN void add_to_tally(grid_cell cell, water_fields fields, int plane, float more) {
    const int sum = TILE_WORD(fields.tallies, plane);
    const int rest = TILE_WORD(fields.tallies, plane + 1);
    const fine_sum added = finely_added(READ(sum, cell.tile), READ(rest, cell.tile), more);
    WRITE(sum, added.sum);
    WRITE(rest, added.rest);
}

#endif
