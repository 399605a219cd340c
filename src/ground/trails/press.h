// One straight stroke of a sole through the texels.
#ifndef WLK_GROUND_TRAILS_PRESS_H
#define WLK_GROUND_TRAILS_PRESS_H

#include "base/vector.h"
#include "ground/trails/state.h"

// Lengths are in texels.
typedef struct stroke {
    wlk_sole kind;
    double x, z; // where it starts
    vec2 run;    // east and south
    vec2 toe;    // likewise, of unit length
    float a, b;  // the half extents
    uint32_t heading;
    float rolled; // at the start
} stroke;

// The texels that it may change. Its walls may slump up to `slumping` texels farther.
lattice_box wlk_stroke_box(const stroke *path, float slumping);

// Of the tiles that it needs.
#define FARTHEST_SLUMP_TEXELS 24.0f

// The tiles have been reserved.
void wlk_stroke_press(wlk_world *world, const stroke *path, const trail_site *site, sinkage sunk);

// Keeps the ground under a stroke's start from slumping, or lets it go.
void wlk_stroke_hold(wlk_world *world, const stroke *path, bool holds);

#endif
