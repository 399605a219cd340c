// The generated kinds of land.
#ifndef WLK_GROUND_SHAPE_SHAPE_H
#define WLK_GROUND_SHAPE_SHAPE_H

#include "base/kernel.h"
#include "base/random.h"
#include "ground/grid.h"

// The choices of terrain.kind.
// The wind that generated dunes were built by, from 250 degrees.
#define DUNES_DOWNWIND ((vec2){0.9397f, -0.3420f})

typedef enum terrain_kind {
    KIND_NONE,
    KIND_FLAT,
    KIND_MOUNTAINS,
    KIND_PLAINS,
    KIND_HILLS,
    KIND_DUNES,
} terrain_kind;

typedef struct land_form {
    float extent_m;
    float relief_m; // 0 to leave it as it comes
    float feature_m;
    float ridges;
    uint32_t octaves; // 0 for as many as the grid holds
    uint32_t key;
} land_form;

// What a generator fills: a square grid, and the depth of loose material in each of its cells, which starts at 0.
typedef struct shaping {
    wlk_executor *executor;
    terrain_kind kind;
    land_form form;
    height_grid *grid;
    float *loose_m;
} shaping;

static inline bool kind_is_shaped(terrain_kind kind) {
    return kind != KIND_NONE && kind != KIND_FLAT;
}

// Gives each member that is NaN the kind's own value.
land_form wlk_form_of(terrain_kind kind, land_form asked);

// The height of the origin above sea level, unless the place has an elevation.
float wlk_usual_elevation_m(terrain_kind kind);

wlk_status wlk_shape_land(const shaping *job, float elevation_m);

// Stretches the heights to a relief, unless that is 0, and measures them. Returns the factor.
float wlk_stretch_relief(height_grid *grid, float relief_m);

wlk_status wlk_carve_land(const shaping *job);
wlk_status wlk_heap_dunes(const shaping *job);

// Adds to `loose_m` the soil that each cell's slope and curvature would hold, and takes it off cliffs.
void wlk_add_soil(wlk_executor *executor, const height_grid *grid, float *loose_m);

#endif
