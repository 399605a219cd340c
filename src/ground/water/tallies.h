// The sums that the water and erosion keep for each tile, in C and GLSL.
#ifndef WLK_GROUND_WATER_TALLIES_H
#define WLK_GROUND_WATER_TALLIES_H

#include "ground/water/fields.h"

// Over a tile's cells, of `factor` times each value, or of `lowest` if that is more. Columns are summed side by side,
// which a processor does at once.
FN float floored_tile_sum(grid_cell cell, int field, float factor, float lowest) {
    PRECISE float sum = 0.0f;
    PRECISE float columns[TILE_COLUMNS];
    for (int x = 0; x < TILE_COLUMNS; x++) {
        columns[x] = 0.0f;
        for (int z = 0; z < TILE_ROWS; z++) {
            columns[x] += most(factor * READ(field, cell.column + z * cell.grid.row_step + x), lowest);
        }
    }
    for (int x = 0; x < TILE_COLUMNS; x++) {
        sum += columns[x];
    }
    return sum;
}

FN float tile_sum(grid_cell cell, int field) {
    return floored_tile_sum(cell, field, 1.0f, -1e30f);
}

FN void add_to_tally(grid_cell cell, water_fields fields, int plane, float more) {
    const int sum = TILE_WORD(fields.tallies, plane);
    const int rest = TILE_WORD(fields.tallies, plane + 1);
    const fine_sum added = finely_added(READ(sum, cell.tile), READ(rest, cell.tile), more);
    WRITE(sum, added.sum);
    WRITE(rest, added.rest);
}

#endif
