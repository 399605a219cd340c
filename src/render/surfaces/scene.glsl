// The half-size copy of the picture that water mirrors holds its colour, and how far ahead it lies.
#ifndef WLK_RENDER_SURFACES_SCENE_GLSL
#define WLK_RENDER_SURFACES_SCENE_GLSL

#include "render/surfaces/blocks.h"
#include "render/view.glsl"

float ahead_of(vec3 point) {
    vec4 w = transpose(view.clip_from_eye)[3];
    return view.orthographic != 0 ? dot(point, view.ray_corner) : dot(point, w.xyz);
}

#endif
