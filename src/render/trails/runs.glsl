// What the two shaders that fill `trail_pixels` share: the list of the runs of pixels that are near trails.
#ifndef WLK_RENDER_TRAILS_RUNS_GLSL
#define WLK_RENDER_TRAILS_RUNS_GLSL

#define TRAIL_PIXELS_ACCESS restrict
#include "render/ground/marks.glsl"
#include "render/trails/trails.glsl"

// The counts take turns, so that one frame can clear the next one's.
layout(std430) restrict buffer trail_runs {
    uint run_counts[2];
    uint runs[]; // the first pixel of each, in two halves
};

uniform sampler2D ground_marks;

float mark_at(ivec2 pixel) {
    return texelFetch(ground_marks, view.corner + min(pixel, ivec2(view.size) - 1), 0).x;
}

vec3 marked_point(ivec2 pixel, float mark) {
    return view_point(pixel_uv(pixel), marked_distance_m(mark, pixel_uv(pixel)));
}

#endif
