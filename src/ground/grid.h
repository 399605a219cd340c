// A grid of heights whose middle is at the origin, and the land that it stands for.
#ifndef WLK_GROUND_GRID_H
#define WLK_GROUND_GRID_H

#include <welkin/base.h>

#include "base/vector.h"

typedef struct height_grid {
    float *heights_m; // at the cells' centres, row by row from the north-west corner
    uint32_t width, height;
    vec2 reach_m;              // from the origin to the east and south edges
    float lowest_m, highest_m; // as of the last wlk_grid_measure()
} height_grid;

static inline uint32_t grid_cells(const height_grid *grid) {
    return grid->width * grid->height;
}

static inline vec2 grid_cell_m(const height_grid *grid) {
    return (vec2){2 * grid->reach_m.x / (float)grid->width, 2 * grid->reach_m.y / (float)grid->height};
}

static inline uint32_t grid_clamp(int32_t index, uint32_t count) {
    return index < 0 ? 0 : ((uint32_t)index < count ? (uint32_t)index : count - 1);
}

// A cell's height, or that of the nearest one on the grid.
static inline float grid_at(const height_grid *grid, int32_t column, int32_t row) {
    return grid->heights_m[(size_t)grid_clamp(row, grid->height) * grid->width + grid_clamp(column, grid->width)];
}

// The centre of a cell.
static inline vec2 grid_place(const height_grid *grid, uint32_t column, uint32_t row) {
    const vec2 cell_m = grid_cell_m(grid);
    return (vec2){((float)column + 0.5f) * cell_m.x - grid->reach_m.x,
                  ((float)row + 0.5f) * cell_m.y - grid->reach_m.y};
}

// Along one axis: which of `others` cells holds the centre of one of `count` that cover the same ground.
static inline uint32_t grid_nearest(uint32_t index, uint32_t count, uint32_t others) {
    return (2 * index + 1) * others / (2 * count);
}

// Finds the lowest and the highest cell.
void wlk_grid_measure(height_grid *grid);

// Moves each cell toward its neighbours, by `share` of the way to each along a row and then a column: at most a
// quarter.
void wlk_grid_soften(height_grid *grid, float share);

// Fills `to` with the land of `from`, which covers the same ground: by splines, averaged where `to` is coarser.
WLK_API void wlk_grid_resample(const height_grid *from, height_grid *to);

// The same for some rows of `to`, which is not measured.
void wlk_grid_resample_rows(const height_grid *from, const height_grid *to, uint32_t first, uint32_t end);

// The height of the land anywhere. A grid with no cells is level, at its `lowest_m`.
float wlk_land_height(const height_grid *grid, vec2 place);

#endif
