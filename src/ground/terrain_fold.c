#include "ground/terrain_fold.h"

#include "ground/terrain_state.h"

enum {
    BLOCK_BANDS = FOLD_CELLS / TILE_ROWS,
    BLOCKS_AT_ONCE = 2,
};

static uint32_t blocks_of(grid_shape shape) {
    return (uint32_t)(tiles_across(shape) * ((tiles_down(shape) + BLOCK_BANDS - 1) / BLOCK_BANDS));
}

void wlk_fold_yield(terrain_fold *fold, grid_region region) {
    for (uint32_t z = (region.first_row + 1) / FOLD_CELLS; z <= region.end_row / FOLD_CELLS; z++) {
        for (uint32_t x = (region.first_column + 1) / FOLD_CELLS; x <= region.end_column / FOLD_CELLS; x++) {
            const uint32_t bit = z * MOST_FOLD_BLOCKS + x;
            fold->edited[bit / 64] |= (uint64_t)1 << bit % 64;
        }
    }
}

uint32_t wlk_fold_stride(grid_shape shape, uint32_t ticks) {
    uint32_t stride = WLK_TICKS_PER_SECOND;
    while (stride > 1 && blocks_of(shape) * stride > BLOCKS_AT_ONCE * ticks) {
        stride /= 2;
    }
    return stride;
}

// A block as it should be, and the bounds of the cells where that matters. All count the terrain's cells.
typedef struct fold_block {
    grid_region cells, changed;
    float heights_m[FOLD_CELLS][FOLD_CELLS], loose_m[FOLD_CELLS][FOLD_CELLS];
} fold_block;

static void gather_row(const terrain_state *terrain, const held_ground *held, uint32_t row, fold_block *block) {
    const uint32_t first = block->cells.first_column;
    const size_t own = (size_t)row * terrain->grid.width + first;
    const int at = column_index(held->shape, (int)first + 1, (int)row + 1);
    const bool is_held =
        held->tiles[tile_index(held->shape, ((int)first + 1) / TILE_COLUMNS, ((int)row + 1) / TILE_ROWS)] != 0;
    const float *from_m = is_held ? held->heights_m + at : terrain->grid.heights_m + own;
    const float *loose_m = is_held ? held->loose_m + at : terrain->loose_m + own;
    for (uint32_t i = 0; i < block->cells.end_column - first; i++) {
        const float height_m = clamped(from_m[i], -LARGEST_HEIGHT_M, LARGEST_HEIGHT_M);
        const float depth_m = clamped(loose_m[i], 0, LARGEST_HEIGHT_M);
        block->heights_m[row - block->cells.first_row][i] = height_m;
        block->loose_m[row - block->cells.first_row][i] = depth_m;
        if (most(magnitude(height_m - terrain->grid.heights_m[own + i]),
                 magnitude(depth_m - terrain->loose_m[own + i])) > held->least_m) {
            const grid_region cell = {first + i, row, first + i + 1, row + 1};
            block->changed = block->changed.end_row > 0 ? region_round(block->changed, cell) : cell;
        }
    }
}

static bool holds_any(const held_ground *held, int x, int z) {
    bool is_held = false;
    for (int band = z * BLOCK_BANDS; band < (z + 1) * BLOCK_BANDS && band < tiles_down(held->shape); band++) {
        is_held |= held->tiles[tile_index(held->shape, x, band)] != 0;
    }
    return is_held;
}

static void fold_block_at(terrain_state *terrain, const held_ground *held, int x, int z) {
    const height_grid *grid = &terrain->grid;
    fold_block block;
    block.cells = (grid_region){
        grid_clamp(x * FOLD_CELLS - 1, grid->width + 1), grid_clamp(z * FOLD_CELLS - 1, grid->height + 1),
        grid_clamp((x + 1) * FOLD_CELLS - 1, grid->width + 1), grid_clamp((z + 1) * FOLD_CELLS - 1, grid->height + 1)};
    block.changed = (grid_region){0};
    for (uint32_t row = block.cells.first_row; row < block.cells.end_row; row++) {
        gather_row(terrain, held, row, &block);
    }
    if (block.changed.end_row > 0) {
        const uint32_t row = block.changed.first_row - block.cells.first_row;
        const uint32_t column = block.changed.first_column - block.cells.first_column;
        wlk_terrain_write_cells(terrain, block.changed, &block.heights_m[0][0] + (size_t)row * FOLD_CELLS + column,
                                &block.loose_m[0][0] + (size_t)row * FOLD_CELLS + column, FOLD_CELLS);
    }
}

fold_blocks wlk_fold_blocks(grid_shape shape, uint32_t share, uint32_t shares) {
    return (fold_blocks){blocks_of(shape) * share / shares, blocks_of(shape) * (share + 1) / shares};
}

// Rows of blocks run to and fro, so that the bounds of one frame's edits stay small.
ivec2 wlk_fold_place(grid_shape shape, uint32_t block) {
    const int across = tiles_across(shape);
    const int z = (int)block / across;
    return (ivec2){z % 2 ? across - 1 - (int)block % across : (int)block % across, z};
}

void wlk_fold_share(wlk_world *world, terrain_fold *fold, const held_ground *held, uint32_t share, uint32_t shares) {
    const fold_blocks blocks = wlk_fold_blocks(held->shape, share, shares);
    for (uint32_t block = blocks.first; block < blocks.end; block++) {
        const ivec2 place = wlk_fold_place(held->shape, block);
        const int bit = place.y * MOST_FOLD_BLOCKS + place.x;
        if (!holds_any(held, place.x, place.y)) {
            continue;
        }
        if (fold->edited[bit / 64] >> bit % 64 & 1) {
            fold->has_gaps = true;
        } else {
            fold_block_at(terrain_of(world), held, place.x, place.y);
        }
    }
}

void wlk_fold_transfer(wlk_archive *archive, terrain_fold *fold) {
    for (size_t i = 0; i < sizeof fold->edited / sizeof *fold->edited; i++) {
        wlk_archive_u64(archive, &fold->edited[i]);
    }
    wlk_archive_bool(archive, &fold->has_gaps);
}
