// An artist's grade for all that is neither snow nor water.
#ifndef WLK_RENDER_STONE_GRADE_GLSL
#define WLK_RENDER_STONE_GRADE_GLSL

#include "render/view.glsl"

vec3 graded(vec3 albedo) {
    return albedo;
}

#endif
