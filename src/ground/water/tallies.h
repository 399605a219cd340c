// The sums that the water and erosion keep for each tile, in C and GLSL.
#ifndef WLK_GROUND_WATER_TALLIES_H
#define WLK_GROUND_WATER_TALLIES_H

#include "ground/water/fields.h"

#define ANY_SIGN (-1e30f)

// Chosen by arithmetic, since a select keeps GCC from vectorising.
FN int field_of_row(int row, int first, int second, int third) {
    return first + clamped_int(row, 0, 1) * (second - first) + clamped_int(row - 1, 0, 1) * (third - second);
}

FN float pair_sum(grid_cell cell, int field, int at, float factor, float lowest) {
    LET sum = most(factor * READ(field, at), lowest) + most(factor * READ(field, at + cell.grid.row_step), lowest);
    return sum;
}

// A tile is summed in two goes, since one GPU thread would be slow to walk all of it. First each of its rows takes
// one field, and leaves in `pushed_east` the sums of its columns: of `factor` times each value, or `lowest` if more.
// The lower rows do so in vain, which costs less than a branch.
FN void sum_column(grid_cell cell, water_fields fields, int field, float factor, float lowest) {
    const int top = cell.at - (cell.z & (TILE_ROWS - 1)) * cell.grid.row_step;
    const int down = cell.grid.row_step;
    LET sum =
        (pair_sum(cell, field, top, factor, lowest) + pair_sum(cell, field, top + 2 * down, factor, lowest)) +
        (pair_sum(cell, field, top + 4 * down, factor, lowest) + pair_sum(cell, field, top + 6 * down, factor, lowest));
    WRITE(fields.pushed_east, sum);
}

// Then a kernel of tiles adds up such a row.
FN float tile_sum(grid_cell cell, water_fields fields, int row) {
    const int first = cell.column + row * cell.grid.row_step;
    PRECISE float sum = 0.0f;
    for (int x = 0; x < TILE_COLUMNS; x += 4) {
        sum += (READ(fields.pushed_east, first + x) + READ(fields.pushed_east, first + x + 1)) +
               (READ(fields.pushed_east, first + x + 2) + READ(fields.pushed_east, first + x + 3));
    }
    return sum;
}

FN void add_to_tally(grid_cell cell, water_fields fields, int plane, float more) {
    const int sum = TILE_WORD(fields.tallies, plane);
    const int rest = TILE_WORD(fields.tallies, plane + 1);
    const fine_sum added = finely_added(READ(sum, cell.tile), READ(rest, cell.tile), more);
    WRITE(sum, added.sum);
    WRITE(rest, added.rest);
}

#endif
