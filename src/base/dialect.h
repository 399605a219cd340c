// The scalar subset of C and GLSL in which a kernel gives the same bits on every CPU and GPU.
//
// Declare functions with FN, and name every float result with LET. Use + - *, comparisons, integer operations and the
// functions below, and no division of floats. docs/kernels.md has the rules and their reasons.
#ifndef WLK_BASE_DIALECT_H
#define WLK_BASE_DIALECT_H

#ifdef GL_core_profile

#define FN
#ifdef PICTURE_ONLY // no simulation reads the result, so speed comes before the last bit
#define LET const float
#else
#define LET precise float // neither fused nor reordered
#endif
#define PRECISE precise // for a float that is assigned again
#define TO_INT(x) int(x)
#define TO_UINT(x) uint(x)
#define TO_FLOAT(x) float(x)

#else

#include "base/inline.h"
#include "base/vector.h"

#include <stdbool.h>
#include <string.h>

#define FN WLK_ALWAYS_INLINE
#define LET const float
#define PRECISE
#define TO_INT(x) ((int)(x))
#define TO_UINT(x) ((uint)(x))
#define TO_FLOAT(x) ((float)(x))

FN uint floatBitsToUint(float value) {
    uint bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

FN float uintBitsToFloat(uint bits) {
    float value = 0.0f;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif

#if defined(GL_core_profile) && defined(PICTURE_ONLY)

#define least min
#define most max
#define rounded_down floor

#else

// Devices disagree on the built-in min() and max() of zeros with opposite signs.
FN float least(float a, float b) {
    return a < b ? a : b;
}

FN float most(float a, float b) {
    return a > b ? a : b;
}

// For |x| < 2^31. SSE2 has no instruction for it.
FN float rounded_down(float x) {
    LET truncated = TO_FLOAT(TO_INT(x));
    return truncated > x ? truncated - 1.0f : truncated;
}

#endif

FN float clamped(float x, float low, float high) {
    return least(most(x, low), high);
}

FN float saturated(float x) {
    return clamped(x, 0.0f, 1.0f);
}

FN float magnitude(float x) {
#ifdef GL_core_profile
    return abs(x);
#else
    return uintBitsToFloat(floatBitsToUint(x) & 0x7fffffffU);
#endif
}

// Pass a decaying value through this before storing it: a GPU may flush subnormals, and a CPU keeps them.
FN float flushed(float x) {
    return magnitude(x) < 1e-12f ? 0.0f : x;
}

FN float blend(float from, float to, float share) {
    LET blended = from + (to - from) * share;
    return blended;
}

// The cubic that rises from 0 to 1 as `x` does, with level ends.
FN float eased(float x) {
    LET t = saturated(x);
    LET rise = t * t * (3.0f - 2.0f * t);
    return rise;
}

// Rounds down, for |x| < 2^31. SSE2 has no instruction for it.
FN int floor_to_int(float x) {
    const int truncated = TO_INT(x);
    return truncated - (TO_FLOAT(truncated) > x ? 1 : 0);
}

// A GPU's division and roots are not correctly rounded. These take a first guess from the exponent's bits and refine it
// by Newton's method, to a few units in the last place. They hold for x from 1e-30 to 1e30.

FN float reciprocal(float x) {
    LET guess = uintBitsToFloat(0x7ef311c7U - floatBitsToUint(x));
    LET rough = guess * (2.0f - x * guess);
    LET close = rough * (2.0f - x * rough);
    LET exact = close + close * (1.0f - x * close);
    return exact;
}

FN float inverse_square_root(float x) {
    LET guess = uintBitsToFloat(0x5f375a86U - (floatBitsToUint(x) >> 1));
    LET rough = guess * (1.5f - 0.5f * (x * guess) * guess);
    LET close = rough * (1.5f - 0.5f * (x * rough) * rough);
    LET exact = close + close * (0.5f - 0.5f * (x * close) * close);
    return exact;
}

// Also right at 0.
FN float square_root(float x) {
    LET root = x * inverse_square_root(most(x, 1e-30f));
    return root;
}

// Every bit of the input stirs every bit of the output ("lowbias32", by Chris Wellons).
FN uint hash_bits(uint x) {
    const uint once = (x ^ (x >> 16)) * 0x7feb352dU;
    const uint twice = (once ^ (once >> 15)) * 0x846ca68bU;
    return twice ^ (twice >> 16);
}

// Random bits for a point of a lattice. The key comes from wlk_random_u32().
FN uint hash_cell(uint key, int x, int y) {
    return hash_bits(hash_bits(key + TO_UINT(y)) + TO_UINT(x));
}

// Random bits as a number from 0 to 1, the latter excluded.
FN float unit_of_bits(uint bits) {
    LET unit = TO_FLOAT(TO_INT(bits >> 8)) * 5.9604644775390625e-8f; // 2^-24
    return unit;
}

#endif
