// The game's world, as distances in metres: x east of the tunnel's mouth, y above its floor, and z south of it.
#ifndef EXAMPLES_VOXELS_LAND_H
#define EXAMPLES_VOXELS_LAND_H

#include "noise.h"

#define FLOOR_M 900.0 // above sea level
#define HILL_REACH_M 25.6f
#define BORE_M 1.7f   // the radius of the tunnel's arch,
#define SPRING_M 1.9f // and the height from which it springs

typedef struct body body;

// Something that is a volume of its own. Its field takes metres from its corner, along its own axes.
struct body {
    float (*distance)(const body *self, xyz at, float *tint);
    xyz corner, size;
    float heading_deg, voxel_m;
    int key;      // of its stones
    float tall_m; // of a wall
};

enum {
    BODIES = 6 // the first is the hill
};

extern const body SCENE_BODIES[BODIES];

// With no tunnel. It runs on to the horizon.
float land_height(float x, float z);

// To the tunnel's outline, across it. Negative inside.
static inline float bore_distance(float x, float y) {
    return length_of((xyz){x, greater(y - SPRING_M, 0), 0}) - BORE_M;
}

// The share of the sky's light that reaches a surface, roughly.
float land_openness(xyz at, xyz normal);

// A direction of a body's own, in the world.
xyz body_turned(const body *self, xyz way);

#endif
