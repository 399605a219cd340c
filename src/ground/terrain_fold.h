// Brings the terrain up to date with ground that a shared grid has changed, and that the GPU may own.
//
// The grid's owner has a kernel copy heights and loose depths to held fields, and marks the grid. From the recall on it
// folds them in, block by block, as small edits. Nothing flows back, and no command runs.
#ifndef WLK_GROUND_TERRAIN_FOLD_H
#define WLK_GROUND_TERRAIN_FOLD_H

#include "base/cell.h"
#include "ground/terrain.h"

enum {
    FOLD_CELLS = TILE_COLUMNS, // a block's side
    MOST_FOLD_BLOCKS = 129,    // along the grid's
};

// Zero it when the copy is made.
typedef struct terrain_fold {
    uint64_t edited[(MOST_FOLD_BLOCKS * MOST_FOLD_BLOCKS + 63) / 64]; // a bit for each block whose copy is stale
    bool has_gaps;                                                    // one of those has been passed over
} terrain_fold;

// Fields of a grid that is the terrain's with a ring of one cell.
typedef struct held_ground {
    grid_shape shape;
    const float *heights_m, *loose_m;
    const float *tiles; // a plane, which is not zero where those two were written
    float least_m;      // a smaller change is left for later
} held_ground;

// Something else has edited these cells of the terrain since the copy, and that must stand.
void wlk_fold_yield(terrain_fold *fold, grid_region region);

// The ticks from one share to the next, if `ticks`, a power of two, are there for all. It divides a second.
uint32_t wlk_fold_stride(grid_shape shape, uint32_t ticks);

typedef struct fold_blocks {
    uint32_t first, end;
} fold_blocks;

// Those of one of so many shares, and where one of them lies, in blocks.
fold_blocks wlk_fold_blocks(grid_shape shape, uint32_t share, uint32_t shares);
ivec2 wlk_fold_place(grid_shape shape, uint32_t block);

// Folds one of so many shares, each of which lies beside the last. Call it only where a group of ticks always ends.
void wlk_fold_share(wlk_world *world, terrain_fold *fold, const held_ground *held, uint32_t share, uint32_t shares);

void wlk_fold_transfer(wlk_archive *archive, terrain_fold *fold);

#endif
