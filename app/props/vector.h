// The little arithmetic, and the dice, that the props' shapes are made with.
#ifndef APP_PROPS_VECTOR_H
#define APP_PROPS_VECTOR_H

#include <math.h>
#include <stdint.h>

typedef struct vector {
    float x, y, z;
} vector;

#define UPWARD ((vector){0, 1, 0})

static inline vector vector_of(const float v[3]) {
    return (vector){v[0], v[1], v[2]};
}

static inline void vector_store(vector v, float to[3]) {
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
}

static inline vector vector_step(vector from, vector way, float steps) {
    return (vector){from.x + steps * way.x, from.y + steps * way.y, from.z + steps * way.z};
}

static inline vector vector_times(vector v, float factor) {
    return vector_step((vector){0}, v, factor);
}

static inline vector vector_between(vector from, vector to) {
    return vector_step(to, from, -1);
}

static inline vector vector_mix(vector from, vector to, float share) {
    return vector_step(from, vector_between(from, to), share);
}

static inline vector vector_cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vector_length(vector v) {
    return hypotf(hypotf(v.x, v.y), v.z);
}

// Zero stays zero.
static inline vector vector_unit(vector v) {
    return vector_times(v, 1 / fmaxf(vector_length(v), 1e-20f));
}

// Smooth, from about -1 to 1, with swells some 6 apart.
static inline float vector_swell(vector at) {
    return 0.5f * sinf(at.x + 0.6f * at.y + 1.7f * sinf(0.7f * at.z)) +
           0.5f * sinf(1.3f * at.z - 0.8f * at.y + 1.4f * sinf(0.9f * at.x + 1));
}

static inline float dice_between(uint32_t *state, float lowest, float highest) {
    *state = *state * 747796405U + 2891336453U;
    const uint32_t bits = (*state ^ *state >> 15) * 0x2c1b3c6dU;
    return lowest + (highest - lowest) * (float)(bits >> 8) * 0x1p-24f;
}

// Within a cube, from -1 to 1.
static inline vector dice_vector(uint32_t *state) {
    const float x = dice_between(state, -1, 1);
    const float y = dice_between(state, -1, 1);
    return (vector){x, y, dice_between(state, -1, 1)};
}

#endif
