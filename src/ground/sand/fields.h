// What the sand's grid holds, and the law of its flux, in C and GLSL. Its cells are the terrain's.
#ifndef WLK_GROUND_SAND_FIELDS_H
#define WLK_GROUND_SAND_FIELDS_H

#include "ground/sky_planes.h"

// Sand is counted in whole grains of depth, so that none is made or lost by rounding.
#define GRAINS_PER_M 1048576.0f
#define GRAIN_M (1.0f / GRAINS_PER_M)
#define UNMOVED_LEVEL 0x40000000U // every level is then a plain float's bits too

#define THRESHOLD_MS 8.0f     // of the wind at 10 m
#define SAND_KG_M3 1600.0f    // with its pores
#define FLUX_KG_S2_M4 4.3e-5f // Lettau and Lettau's constant, with the friction velocity over a roughness of 1 mm

struct sand_fields {
    int base;  // the height at the unmoved level
    int floor; // the level at which the rock is bare
    int grip;  // from 0 on dry sand to 1 where water or snow holds it
    int level; // in grains

    // The air remembers these along the wind. Each step takes them a cell further.
    int shade;  // the height of the ground, or of the lee shadow over it
    int upwind; // its mean
    int flux;   // in m2/s

    int slide_east, slide_south; // grains in a step, over the cell's faces
    int crossed;                 // grains that have come in over the map's edge since the checkpoint, less those gone
    int held_level, held_crossed;

    // Within a step.
    int next_shade, next_upwind, next_flux;
    int to_east, to_west, to_south, to_north; // the grains that the wind takes

    int wind; // SAND_WIND_PLANES, at the tiles' north-west corners
};

#define WIND_DAMP WIND_PLANES // a grip, where water stands nearby
#define SAND_WIND_PLANES (WIND_PLANES + 1)

struct sand_numbers {
    float columns, rows;
    float per_east_m, per_south_m;
    float per_reach_m; // of the upwind mean
    float seconds, per_second;
    float dither; // from 0 to 1, and another in each step, so that a flux of less than a grain still counts
};

GRID_FAMILY(sand)

// The volume that a saturated wind carries over each metre of its width.
FN float capacity_m2_s(float wind_ms) {
    LET capacity = (FLUX_KG_S2_M4 / SAND_KG_M3) * wind_ms * wind_ms * most(wind_ms - THRESHOLD_MS, 0.0f);
    return capacity;
}

#endif
