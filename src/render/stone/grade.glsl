// An artist's grade for all that is neither snow nor water.
#ifndef WLK_RENDER_STONE_GRADE_GLSL
#define WLK_RENDER_STONE_GRADE_GLSL

#include "render/stone/blocks.h"
#include "render/view.glsl"

vec3 graded(vec3 albedo) {
    const float BRIGHTEST = 0.95;
    return clamp(mix(vec3(luminance(albedo)), albedo, stone.saturation) * stone.tint, 0.0, BRIGHTEST);
}

#endif
