// The half-size copy of the picture that water mirrors holds its colour, and how far ahead it lies.
#ifndef WLK_RENDER_SURFACES_SCENE_GLSL
#define WLK_RENDER_SURFACES_SCENE_GLSL

#include "render/surfaces/blocks.h"
#include "render/view.glsl"

layout(rgba16f) uniform writeonly image2D next_scene;

// For one pixel in four.
void copy_to_scene(ivec2 pixel, vec3 color, vec3 point) {
    vec3 forward = view.orthographic != 0 ? view.ray_corner : transpose(view.clip_from_eye)[3].xyz;
    color = clamp(mix(color, vec3(0.0), isnan(color)), 0.0, LARGEST_HALF);
    imageStore(next_scene, pixel / 2, vec4(color, min(dot(point, forward), SCENE_FARTHEST_M)));
}

#endif
