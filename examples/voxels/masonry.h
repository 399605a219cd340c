// Walls of coursed stones, as fields. Each runs along its body's x, near the end of its z.
#ifndef EXAMPLES_VOXELS_MASONRY_H
#define EXAMPLES_VOXELS_MASONRY_H

#include "land.h"

#define WALL_MIDDLE_M 0.55f // from the end of a body's z

// One that has fallen in at both ends.
float wall_distance(const body *self, xyz at, float *tint);

// The same with a window.
float ruin_distance(const body *self, xyz at, float *tint);

// The tunnel's face, its arch and its lining.
float portal_distance(const body *self, xyz at, float *tint);

#endif
