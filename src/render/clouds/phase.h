// How a cloud's droplets scatter light. For GLSL, and for C in the path tracer.
#ifndef WLK_RENDER_CLOUDS_PHASE_H
#define WLK_RENDER_CLOUDS_PHASE_H

#include "base/dialect.h"

#define PER_SPHERE 0.0795775f // 1 / (4 pi)

// Two lobes, with a mean cosine of ASYMMETRY.
#define ASYMMETRY 0.85f
#define FORWARD_G 0.88f
#define BACKWARD_G (-0.32f)
#define BACKWARD_SHARE 0.025f

FN float henyey_greenstein(float g, float cosine) {
    const float base = 1.0f + g * g - 2.0f * g * cosine;
    return PER_SPHERE * (1.0f - g * g) / (base * sqrt(base));
}

FN float cloud_phase(float cosine) {
    return blend(henyey_greenstein(FORWARD_G, cosine), henyey_greenstein(BACKWARD_G, cosine), BACKWARD_SHARE);
}

#endif
