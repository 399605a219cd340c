// The ground's shape. The setting terrain.kind chooses a generated one; a host may give its own.
#ifndef WELKIN_TERRAIN_H
#define WELKIN_TERRAIN_H

#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

// Heights above sea level at the centres of a grid's cells. The grid's middle is at the origin.
typedef struct wlk_heightfield {
    uint32_t size;
    uint32_t width, height;             // cells from west to east, and from north to south; 2 to 16,384
    uint32_t voids;                     // how many cells had no data, and were filled from their surroundings
    double cell_x_m, cell_z_m;          // a cell's sides
    double latitude_deg, longitude_deg; // of the middle; NaN if unknown
    const float *heights_m;             // row by row, from the north-west corner
} wlk_heightfield;

// Copies a grid, and makes it the world's ground. Where the place's settings are "auto", it follows the grid.
WLK_API wlk_status wlk_world_set_terrain(wlk_world *world, const wlk_heightfield *terrain);

// The world's own grid, valid until the terrain changes. Its width is 0 where the ground is level and has none.
WLK_API wlk_status wlk_world_terrain(const wlk_world *world, wlk_heightfield *terrain);

// The ground's height above sea level, anywhere: beyond its grid the land runs on.
WLK_API wlk_status wlk_ground_height(const wlk_world *world, double x, double z, double *height_m);

#ifdef __cplusplus
}
#endif
#endif
