// Where water runs on a grid of heights.
#ifndef WLK_GROUND_DRAINAGE_H
#define WLK_GROUND_DRAINAGE_H

#include "ground/grid.h"

// Room for the drainage of a grid of up to some number of cells.
typedef struct drainage {
    uint32_t *order;    // every cell, each after all that it drains to
    uint32_t *receiver; // the neighbour that takes most of a cell's water; an outlet is its own
    float *area_m2;     // the ground that drains through a cell, its own included
    uint8_t *outlet;    // set by the caller where water leaves the grid
    uint8_t *marks;
    uint64_t *shore;
} drainage;

WLK_API wlk_status wlk_drainage_create(const wlk_allocator *allocator, uint32_t cells, drainage *flow);
WLK_API void wlk_drainage_destroy(const wlk_allocator *allocator, drainage *flow);

// Raises the grid until every cell drains to an outlet, of which there must be one. Any water traced before is lost.
void wlk_fill_hollows(height_grid *grid, drainage *flow);

// Does that, and traces the water.
WLK_API void wlk_drain(height_grid *grid, drainage *flow);

#endif
