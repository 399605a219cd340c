// A convex hull that grows inside a shape, by one corner at a time: always the one that it lacks most.
#ifndef WLK_GROUND_ROCKS_HULL_H
#define WLK_GROUND_ROCKS_HULL_H

#include "ground/rocks/shapes.h"

enum {
    MOST_HULL_CORNERS = 128,
    MOST_HULL_FACES = 2 * MOST_HULL_CORNERS - 4,
};

typedef struct hull_face {
    uint16_t corners[3]; // among the shape's samples; anticlockwise from outside
    uint16_t farthest;   // the sample that stands most above it
    vec3 normal;
    float distance; // from the origin
    float gap;      // to the farthest sample
} hull_face;

// Starts as zeros.
typedef struct rock_hull {
    uint32_t corner_count, face_count;
    uint16_t corners[MOST_HULL_CORNERS];
    hull_face faces[MOST_HULL_FACES];
} rock_hull;

// To so many corners, or fewer if those already give the shape.
WLK_API void wlk_hull_grow(rock_hull *hull, const rock_shape *shape, uint32_t corners);

#endif
