// The little mathematics that the scene is made with.
#ifndef EXAMPLES_VOXELS_NOISE_H
#define EXAMPLES_VOXELS_NOISE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct xyz {
    float x, y, z;
} xyz;

static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

static inline int whole_part(float x) {
    return (int)x - (x < (float)(int)x);
}

static inline float ease(float from, float to, float x) {
    const float t = lesser(greater((x - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

// The lesser, with a fillet so wide.
static inline float blended(float a, float b, float width) {
    const float overlap = greater(width - fabsf(a - b), 0);
    return lesser(a, b) - 0.25f * overlap * overlap / width;
}

static inline xyz along(xyz from, xyz way, float distance) {
    return (xyz){from.x + distance * way.x, from.y + distance * way.y, from.z + distance * way.z};
}

static inline float length_of(xyz v) {
    return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
}

static inline xyz unit(xyz v) {
    return along((xyz){0, 0, 0}, v, 1 / greater(length_of(v), 1e-9f));
}

static inline xyz crossed(xyz a, xyz b) {
    return (xyz){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// To a box, from how far a point is beyond each pair of its faces.
static inline float box_distance(float x, float y, float z) {
    return length_of((xyz){greater(x, 0), greater(y, 0), greater(z, 0)}) + lesser(greater(x, greater(y, z)), 0);
}

// From 0 to 1.
static inline float dice(int a, int b, int c) {
    uint32_t bits = (uint32_t)a * 0x9e3779b1U + (uint32_t)b * 0x85ebca77U + (uint32_t)c * 0xc2b2ae3dU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return (float)(bits >> 8) / 16777216.0f;
}

// From -1 to 1.
static inline float noise(float x, float y, int key) {
    const int i = whole_part(x);
    const int j = whole_part(y);
    const float u = ease(0, 1, x - (float)i);
    const float v = ease(0, 1, y - (float)j);
    return 2 * ((1 - v) * ((1 - u) * dice(i, j, key) + u * dice(i + 1, j, key)) +
                v * ((1 - u) * dice(i, j + 1, key) + u * dice(i + 1, j + 1, key))) -
           1;
}

#endif
