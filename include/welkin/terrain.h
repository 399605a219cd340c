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
WLK_API wlk_status wlk_ground_height_at(const wlk_world *world, double x, double z, double *height_m);

typedef enum wlk_ground_kind {
    WLK_GROUND_ROCK = 1,
    WLK_GROUND_SCREE = 2,
    WLK_GROUND_SOIL = 3, // with whatever grows on it
    WLK_GROUND_SAND = 4,
} wlk_ground_kind;

// What the picture draws of it.
typedef enum wlk_ground_layer {
    WLK_GROUND_LAYER_ROCK = 1,
    WLK_GROUND_LAYER_SCREE = 2,
    WLK_GROUND_LAYER_SOIL = 3,
    WLK_GROUND_LAYER_SAND = 4,
    WLK_GROUND_LAYER_TURF = 5,
} wlk_ground_layer;

typedef struct wlk_ground {
    uint32_t size;
    wlk_ground_kind kind;
    double height_m;
    float normal[3]; // east, up and south
    float loose_m;   // the depth of soil, scree or sand over the bedrock
} wlk_ground;

// The ground without its rocks and paths, which have queries of their own.
WLK_API wlk_status wlk_ground_at(const wlk_world *world, double x, double z, wlk_ground *ground);

// How far along a ray the ground first is: 0 from beneath it, and infinity if not within `reach_m`. The direction need
// not be of unit length. The Earth is taken as flat.
WLK_API wlk_status wlk_ground_ray(const wlk_world *world, wlk_point from, wlk_point direction, double reach_m,
                                  double *distance_m);

// New values for a rectangle of the world's own grid.
typedef struct wlk_terrain_edit {
    uint32_t size;
    uint32_t column, row; // of its north-west cell
    uint32_t width, height;
    uint32_t reserved;      // 0
    const float *heights_m; // row by row; null keeps them
    const float *loose_m;   // likewise. With null, what is raised is loose, and digging takes loose material first.
} wlk_terrain_edit;

// All that stands on the ground or depends on its shape follows. The rectangle must lie within the grid.
WLK_API wlk_status wlk_world_edit_terrain(wlk_world *world, const wlk_terrain_edit *edit);

// The depth of loose material in each cell of wlk_world_terrain(), valid for as long. Bedrock is a height less this.
WLK_API wlk_status wlk_world_terrain_loose(const wlk_world *world, const float **loose_m);

typedef enum wlk_terrain_field {
    WLK_TERRAIN_HEIGHT = 1,
    WLK_TERRAIN_LOOSE = 2,
} wlk_terrain_field;

// Writes a value for each of the `count` cells of wlk_world_terrain(), with what that grid does not show yet: the
// latest moves of the sand and, in the heights, the latest erosion. Under the GPU executor it may answer WLK_PENDING.
WLK_API wlk_status wlk_terrain_copy(const wlk_world *world, wlk_terrain_field field, float *values, size_t count);

#ifdef __cplusplus
}
#endif
#endif
