// All that the ground's exact shape follows from, lent by a world until its terrain or settings change.
#ifndef WLK_GROUND_MAKEUP_LAND_MODEL_H
#define WLK_GROUND_MAKEUP_LAND_MODEL_H

#include "ground/makeup/detail.h"
#include "ground/terrain.h"

typedef struct land_model {
    height_grid grid;
    terrain_layers layers;
    detail_lattice lattice;
    pin_table pins; // DETAIL_PERIOD by DETAIL_PERIOD
    uint64_t revision;
} land_model;

WLK_API land_model wlk_land_model(const wlk_world *world);

// The height with its detail.
WLK_API float wlk_model_height(const land_model *land, vec2 place);

// The height at which half of a slope is too cold for turf.
WLK_API float wlk_turf_line_m(const wlk_world *world);

// No detail is higher or deeper.
static inline float detail_reach_m(const land_model *land) {
    return DETAIL_REACH_UNITS * land->lattice.unit_m * land->lattice.strength;
}

// Any finite place, as one that floats can hold. The land is level long before.
static inline vec2 place_on_land(double x, double z) {
    const double farthest_m = 1e12;
    return (vec2){(float)fmax(fmin(x, farthest_m), -farthest_m), (float)fmax(fmin(z, farthest_m), -farthest_m)};
}

#endif
