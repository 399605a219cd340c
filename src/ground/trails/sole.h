// The outlines of soles: how far within one a point lies, which is `u` to the right of its middle and `v` toward its
// toe. `a` and `b` are its half extents. None branches, so that rows of texels take vectors.
#ifndef WLK_GROUND_TRAILS_SOLE_H
#define WLK_GROUND_TRAILS_SOLE_H

#include "base/dialect.h"

#include <math.h>

// Exact on the outline, and to the first order beside it.
static inline float within_ellipse(float u, float v, float a, float b) {
    const float off_middle = 1e-3f;
    const float x = (fabsf(u) + off_middle) * (1 / a);
    const float y = v * (1 / b);
    const float radius = sqrtf(x * x + y * y);
    return radius * (1 - radius) / sqrtf(x * x * (1 / (a * a)) + y * y * (1 / (b * b)));
}

static inline float within_rounded_box(float u, float v, float a, float b, float rounding) {
    const float x = fabsf(u) - a + rounding;
    const float y = fabsf(v) - b + rounding;
    const float out_x = most(x, 0);
    const float out_y = most(y, 0);
    return rounding - sqrtf(out_x * out_x + out_y * out_y) - least(most(x, y), 0);
}

// A forefoot, a narrower heel, and a waist between them.
static inline float within_boot(float u, float v, float a, float b) {
    const float forefoot = within_ellipse(u, v - 0.32f * b, a, 0.68f * b);
    const float heel = within_rounded_box(u, v + 0.68f * b, 0.82f * a, 0.32f * b, least(0.7f * a, 0.3f * b));
    const float waist = least(0.72f * a - fabsf(u), 0.6f * b - fabsf(v + 0.15f * b));
    return most(most(forefoot, heel), waist);
}

#endif
