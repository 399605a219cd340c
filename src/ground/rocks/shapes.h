// The rocks' shapes. Each is a block cut by planes, whose edges are more or less worn, and fills a box from -1 to 1.
#ifndef WLK_GROUND_ROCKS_SHAPES_H
#define WLK_GROUND_ROCKS_SHAPES_H

#include <welkin/rocks.h>

#include "base/vector.h"

enum {
    ROCK_SHAPES = WLK_ROCK_SHAPES,
    ANGULAR_SHAPES = ROCK_SHAPES / 2, // they come first
    ROCK_FACETS = 12,
    ROCK_SAMPLES = 640,
};

// With t = dot(facet, vec4(point, 1)) for each facet, the surface is where the positive t, raised to `sharpness`, sum
// to 1.
typedef struct rock_shape {
    vec4 facets[ROCK_FACETS];
    float sharpness;
    vec3 samples[ROCK_SAMPLES]; // all over the surface, and at each corner
} rock_shape;

WLK_API void wlk_rock_shape(uint32_t index, rock_shape *shape);

static inline float rock_roundness(uint32_t index) {
    static const float ROUNDNESS[] = {0, 0, 0.5f, 1};
    return ROUNDNESS[index * 4 / ROCK_SHAPES];
}

static inline vec3 vec3_less(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec3_times(vec3 a, float factor) {
    return (vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline float vec3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
