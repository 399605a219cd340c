// The density as the tracer reads it.
//
// cloud_at() is slow, so its values are kept on lattices, in bricks that are filled when light first reaches them: a
// fine lattice round the place in view, and a coarse one for the neighbours that shade and light it.
#ifndef TRACER_MEDIUM_H
#define TRACER_MEDIUM_H

#include "sky.h"

typedef struct lattice {
    float voxel_m;
    vec3 corner;
    int32_t *cells;
    struct brick *bricks;
    int32_t brick_count;
} lattice;

typedef struct medium {
    const sky *clouds;
    float extinction_per_m; // where it is densest
    vec2 bounds_m;          // its lowest and highest points
    lattice fine, coarse;   // empty for a slab
} medium;

typedef struct medium_sample {
    float fill;    // 0 to 1
    float clear_m; // no cloud is nearer
} medium_sample;

// Detail finer than a voxel is left out. A slab becomes a homogeneous one.
medium medium_make(const sky *clouds, vec3 middle, float voxel_m);
void medium_free(medium *air);

medium_sample medium_at(medium *air, vec3 point);

#endif
