// What a KERNEL_GATHERING may ask of many words at once, in C and GLSL.
//
// On a GPU a whole group runs such a kernel for each tile, so that its threads share the reading. They must all come to
// the call, and all but one leave after it:
//
//     LET greatest = greatest_in_plane(cell, fields.tiles);
//     if (has_only_helped()) {
//         return;
//     }
#ifndef WLK_BASE_CELL_GATHERS_H
#define WLK_BASE_CELL_GATHERS_H

#include "base/cell.h"
#include "base/quick.h"

#define SUMS_OF_A_TILE 4
#define ANY_SIGN (-1e30f)

// Of three fields. The first one's positive and negative values are summed apart.
DIALECT_STRUCT(tile_sums)
struct tile_sums {
    float positive, negative; // neither is under zero
    float second, third;
};

FN float pair_sum(grid_cell cell, int field, int at, float factor, float lowest) {
    LET sum = most(factor * LOOK(field, at), lowest) + most(factor * LOOK(field, at + cell.grid.row_step), lowest);
    return sum;
}

// Down a column of the tile, for one of the members of a tile_sums.
FN float column_sum(grid_cell cell, int first, int second, int third, int member, int column) {
    const int field = member < 2 ? first : (member == 2 ? second : third);
    const int top = cell.column + column;
    const int down = cell.grid.row_step;
    LET factor = member == 1 ? -1.0f : 1.0f;
    LET lowest = member < 2 ? 0.0f : ANY_SIGN;
    LET sum =
        (pair_sum(cell, field, top, factor, lowest) + pair_sum(cell, field, top + 2 * down, factor, lowest)) +
        (pair_sum(cell, field, top + 4 * down, factor, lowest) + pair_sum(cell, field, top + 6 * down, factor, lowest));
    return sum;
}

#ifdef GL_core_profile

// A GPU waits for memory once in each turn of a loop, unless its bounds are constant.
#define BATCH_WORDS 36

shared float gathered[SUMS_OF_A_TILE * TILE_COLUMNS];
shared uint greatest_gathered;

bool has_only_helped() {
    return gl_LocalInvocationIndex != 0u;
}

float row_sum(int member) {
    precise float sum = 0.0;
    for (int i = 0; i < TILE_COLUMNS; i += 4) {
        int at = member * TILE_COLUMNS + i;
        sum += (gathered[at] + gathered[at + 1]) + (gathered[at + 2] + gathered[at + 3]);
    }
    return sum;
}

tile_sums sums_of_tile(grid_cell cell, int first, int second, int third) {
    ivec2 own = ivec2(gl_LocalInvocationID.xy);
    gathered[gl_LocalInvocationIndex] = column_sum(cell, first, second, third, own.y, own.x);
    barrier();
    if (has_only_helped()) {
        return tile_sums(0.0, 0.0, 0.0, 0.0);
    }
    return tile_sums(row_sum(0), row_sum(1), row_sum(2), row_sum(3));
}

float greatest_in_plane(grid_cell cell, int plane) {
    const int threads = SUMS_OF_A_TILE * TILE_COLUMNS;
    int last = tile_plane(cell.grid, plane, 1) - 1;
    int greatest = 0;
    if (!has_only_helped()) {
        greatest_gathered = 0u;
    }
    for (int batch = plane + int(gl_LocalInvocationIndex); batch <= last; batch += BATCH_WORDS * threads) {
        for (int i = 0; i < BATCH_WORDS; i++) {
            greatest = max(greatest, int(kept[min(batch + i * threads, last)]));
        }
    }
    barrier();
    atomicMax(greatest_gathered, uint(greatest));
    barrier();
    return uintBitsToFloat(greatest_gathered);
}

#else

FN bool has_only_helped(void) {
    return false;
}

FN float member_sum(grid_cell cell, int first, int second, int third, int member) {
    float columns[TILE_COLUMNS];
    for (int i = 0; i < TILE_COLUMNS; i++) {
        columns[i] = column_sum(cell, first, second, third, member, i);
    }
    float sum = 0.0f;
    for (int i = 0; i < TILE_COLUMNS; i += 4) {
        sum += (columns[i] + columns[i + 1]) + (columns[i + 2] + columns[i + 3]);
    }
    return sum;
}

FN tile_sums sums_of_tile(grid_cell cell, int first, int second, int third) {
    return (tile_sums){member_sum(cell, first, second, third, 0), member_sum(cell, first, second, third, 1),
                       member_sum(cell, first, second, third, 2), member_sum(cell, first, second, third, 3)};
}

// Of a plane of tiles, or 0 if that is more. Floats that are not negative are in the order of their bits.
FN float greatest_in_plane(grid_cell cell, int plane) {
    const int words = tile_plane(cell.grid, 0, 1);
    int greatest = 0;
    for (int i = 0; i < words; i++) {
        const int bits = TO_INT(READ_BITS(plane, i));
        greatest = bits > greatest ? bits : greatest;
    }
    return uintBitsToFloat(TO_UINT(greatest));
}

#endif
#endif
