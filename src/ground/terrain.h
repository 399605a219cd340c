// The world's ground: level, generated, or given by the host.
#ifndef WLK_GROUND_TERRAIN_H
#define WLK_GROUND_TERRAIN_H

#include "base/system.h"
#include "ground/grid.h"

extern const wlk_system wlk_terrain_system;

// Lends the grid, and returns a number from 1 that grows whenever it changes. Ground with no grid has no cells.
WLK_API uint64_t wlk_terrain_grid(const wlk_world *world, height_grid *grid);

// Likewise for a coarse likeness of the grid, rounded to some metres, which a small edit seldom changes. It depends on
// the heights alone, and not on the edits that led to them.
WLK_API uint64_t wlk_terrain_overview(const wlk_world *world, height_grid *grid);

// The layers under the grid's heights, cell by cell. Each may be null where there is no grid.
typedef struct terrain_layers {
    const float *loose_m;
    const uint8_t *sandy; // from 0 where the loose material is soil or scree to 255 where it is sand
} terrain_layers;

WLK_API terrain_layers wlk_terrain_layers(const wlk_world *world);

// Cells from the first to before the end.
typedef struct grid_region {
    uint32_t first_column, first_row, end_column, end_row;
} grid_region;

static inline grid_region region_round(grid_region a, grid_region b) {
    return (grid_region){a.first_column < b.first_column ? a.first_column : b.first_column,
                         a.first_row < b.first_row ? a.first_row : b.first_row,
                         a.end_column > b.end_column ? a.end_column : b.end_column,
                         a.end_row > b.end_row ? a.end_row : b.end_row};
}

// Bounds the cells that have been edited since a revision. False if the whole grid is new, or that is too long ago.
// An edit may also change the grid's lowest height, on which all the land beyond the grid depends.
WLK_API bool wlk_terrain_edited(const wlk_world *world, uint64_t since, grid_region *region);

typedef enum terrain_news {
    TERRAIN_AS_IT_WAS,
    TERRAIN_EDITED,
    TERRAIN_REPLACED,
} terrain_news;

// For a system that follows the terrain: what has happened since a revision, which is brought up to date. The region of
// edits that are too long ago is the whole grid.
terrain_news wlk_terrain_news(const wlk_world *world, uint64_t *revision, grid_region *edited);

#endif
