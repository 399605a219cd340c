// A convex outline, as its reach along evenly spread directions.
#ifndef WLK_RENDER_ROCKS_OUTLINE_GLSL
#define WLK_RENDER_ROCKS_OUTLINE_GLSL

#include "render/rocks/blocks.h"

// Four directions an eighth of a turn apart. With their opposites they make eight.
vec4 along_even(vec2 at) {
    return at.x * vec4(1.0, 0.70711, 0.0, -0.70711) + at.y * vec4(0.0, 0.70711, 1.0, 0.70711);
}

// Those between them.
vec4 along_odd(vec2 at) {
    return at.x * vec4(0.92388, 0.38268, -0.38268, -0.92388) + at.y * vec4(0.38268, 0.92388, 0.92388, 0.38268);
}

// Negative inside.
float outside(vec4 along, vec4 forward, vec4 backward) {
    vec4 beyond = max(along - forward, -along - backward);
    return max(max(beyond.x, beyond.y), max(beyond.z, beyond.w));
}

// The way to the sun, raised where need be so that no shadow on this slope is too long. Its climb over the slope is w.
vec4 beam_over(vec2 slope, vec3 sun) {
    float climb = sun.y - dot(slope, sun.xz);
    float raised = max(climb, 1.0 / LONGEST_SHADOW);
    return vec4(sun.x, sun.y + raised - climb, sun.z, raised);
}

#endif
