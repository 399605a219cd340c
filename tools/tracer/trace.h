// The path tracer: delta tracking (Woodcock et al. 1965) from the eye, with no absorption and no limit on the order.
//
// One set of paths serves every light: several suns, each alone, a uniform sky and a uniform ground.
//
// It has no bias unless it is `hasty`. Then, after a few collisions, a path goes on in a thinner cloud with a broader
// phase function, in which light diffuses alike (van de Hulst 1980). That is many times quicker for the same noise.
#ifndef TRACER_TRACE_H
#define TRACER_TRACE_H

#include "medium.h"

enum {
    SUNS = 8,
    SKY_LIGHT = SUNS,
    GROUND_LIGHT,
    LIGHTS
};

// Two Henyey-Greenstein lobes.
typedef struct phase_lobes {
    float forward_g, backward_g, backward_share;
} phase_lobes;

typedef struct tracer {
    medium *air;
    phase_lobes lobes;
    vec3 suns[SUNS];
    int sun_count;
    bool hasty;
    wlk_random random;
    uint64_t drawn;
} tracer;

// A line of sight. It starts within the medium's bounds.
typedef struct sight {
    vec3 start, direction;
    float length_m;
} sight;

// The light scattered along a line of sight, for each lux: of a sun's beam, or on a level surface from sky or ground.
typedef struct traced {
    float opacity;
    float radiance[LIGHTS];
    float variance[LIGHTS]; // of that estimate
} traced;

traced trace_sight(tracer *paths, sight line, int count);

#endif
