// What the mesh leaves in `ground_marks`, at the same texels as the host's depth.
#ifndef WLK_RENDER_GROUND_MARKS_GLSL
#define WLK_RENDER_GROUND_MARKS_GLSL

#include "render/view.glsl"

const float NO_GROUND = 0.0;

// How far a point lies from the eye, or ahead of it in an orthographic view, where that may be zero or less.
float mark_of(vec3 point) {
    float mark = view.orthographic != 0 ? dot(point, view.ray_corner) : length(point);
    return mark == NO_GROUND ? 1e-9 : mark;
}

// Along the pixel's ray, from its start.
float marked_distance_m(float mark, vec2 uv) {
    return mark - dot(ray_start(uv), view.ray_corner);
}

#endif
