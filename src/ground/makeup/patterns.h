// The two patterns from which the ground's detail is built, in C and GLSL. Places and heights are in units, and both
// repeat after DETAIL_PERIOD.
#ifndef WLK_GROUND_MAKEUP_PATTERNS_H
#define WLK_GROUND_MAKEUP_PATTERNS_H

#include "ground/land.h"

#define DETAIL_PERIOD 32 // a power of two

#ifdef __STDC__
#define LAND_VEC2(x, y) ((vec2){x, y})
#define LAND_VEC4(x, y, z, w) ((vec4){x, y, z, w})
#define LAND_STRUCT(name)                                                                                              \
    typedef struct name name;                                                                                          \
    struct name
typedef const float *pin_table;
FN float pin_at(pin_table pins, int x, int y) {
    return pins[(y & (DETAIL_PERIOD - 1)) * DETAIL_PERIOD + (x & (DETAIL_PERIOD - 1))];
}
#else
#define LAND_VEC2 vec2
#define LAND_VEC4 vec4
#define LAND_STRUCT(name) struct name
#define pin_table int
uniform sampler2D ground_pins;
float pin_at(pin_table pins, int x, int y) {
    return texelFetch(ground_pins, ivec2(x, y) & (DETAIL_PERIOD - 1), 0).x;
}
#endif

#define BLOCK_ROUNDING 0.07f // of every edge, so that a mesh can follow it
#define BLOCK_REACH 1.2f     // no block that is left out of the nearest nine is closer

FN uint node_bits(uint key, int x, int y) {
    return hash_bits(key + TO_UINT((y & (DETAIL_PERIOD - 1)) * DETAIL_PERIOD + (x & (DETAIL_PERIOD - 1))));
}

// Five of the bits, as a number from -1 to 1.
FN float signed_part(uint bits, int part) {
    return TO_FLOAT(TO_INT((bits >> (5 * part)) & 31U)) * (2.0f / 31.0f) - 1.0f;
}

FN float rounded_most(float a, float b) {
    float overlap = most(BLOCK_ROUNDING - magnitude(a - b), 0.0f);
    return most(a, b) + overlap * overlap * (0.25f / BLOCK_ROUNDING);
}

// A block between two sets of joints, with a tilted top. It lies under zero well within BLOCK_REACH.
FN float block_height(uint bits, float east, float south) {
    float turn = 0.45f + 0.4f * signed_part(bits, 2);
    float stretch = 0.25f * signed_part(bits, 3);
    float along = (east + turn * south) * (1.0f + stretch);
    float across = (south - (turn - 0.3f * signed_part(bits, 4)) * east) * (1.0f - stretch);
    float size = signed_part(bits, 5);
    float sides = 1.9f * (0.62f + 0.14f * size - rounded_most(magnitude(along), magnitude(across)));
    float top = 0.3f + 0.22f * size + 0.42f * (signed_part(bits >> 2, 0) * along + signed_part(bits >> 2, 1) * across);
    float rim = 1.5f * (BLOCK_REACH * BLOCK_REACH - east * east - south * south) - 2.0f * BLOCK_ROUNDING;
    return least(-rounded_most(-sides, -top), rim);
}

// Blocks that overlap, on a level floor. Their lattice is askew, so that their edges favour no row of samples. A period
// along each axis moves it by (25, -12) and (12, 25), which leave a block's number as it is.
FN float blocks_height(vec2 units) {
    const int BLOCKS = 25 * 25 + 12 * 12;
    vec2 at = LAND_VEC2((25.0f * units.x + 12.0f * units.y) / DETAIL_PERIOD,
                        (25.0f * units.y - 12.0f * units.x) / DETAIL_PERIOD);
    int column = floor_to_int(at.x);
    int row = floor_to_int(at.y);
    float height = 0.0f;
    for (int node = 0; node < 9; node++) {
        int x = column + node % 3 - 1;
        int y = row + node / 3 - 1;
        uint bits = hash_bits(0x51ed0000U + TO_UINT(25 * x - 12 * y + 64 * BLOCKS) % TO_UINT(BLOCKS));
        float east = (at.x - TO_FLOAT(x)) - 0.5f - 0.3f * signed_part(bits, 0);
        float south = (at.y - TO_FLOAT(y)) - 0.5f - 0.3f * signed_part(bits, 1);
        if (east * east + south * south < BLOCK_REACH * BLOCK_REACH) {
            height = rounded_most(height, block_height(hash_bits(bits), east, south));
        }
    }
    return height;
}

// A pin is the blocks' height at a whole number of units.
FN float pins_along(pin_table pins, int x, int y, float t) {
    return land_spline(pin_at(pins, x - 1, y), pin_at(pins, x, y), pin_at(pins, x + 1, y), pin_at(pins, x + 2, y), t);
}

// The blocks, less the spline through their pins: so it is zero at whole numbers, and shows no sign of that.
FN float crag_pattern(pin_table pins, vec2 at) {
    int x = floor_to_int(at.x);
    int y = floor_to_int(at.y);
    float t = at.x - TO_FLOAT(x);
    return blocks_height(at) - land_spline(pins_along(pins, x, y - 1, t), pins_along(pins, x, y, t),
                                           pins_along(pins, x, y + 1, t), pins_along(pins, x, y + 2, t),
                                           at.y - TO_FLOAT(y));
}

// Gradient noise, which is zero at whole numbers too.
FN float swell_pattern(vec2 at) {
    int column = floor_to_int(at.x);
    int row = floor_to_int(at.y);
    float height = 0.0f;
    for (int node = 0; node < 4; node++) {
        int x = column + node % 2;
        int y = row + node / 2;
        uint bits = node_bits(0x2b7e0000U, x, y);
        float east = at.x - TO_FLOAT(x);
        float south = at.y - TO_FLOAT(y);
        float near = most(1.0f - east * east - south * south, 0.0f);
        height += near * near * (signed_part(bits, 0) * east + signed_part(bits, 1) * south);
    }
    return height;
}

#endif
