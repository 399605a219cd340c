// The layout of a view's table of shade: for each way through the picture, and each distance, the share of the sun's
// beam scattered by the haze so far that shadows leave. Its last slice is the whole ray.
#ifndef WLK_AIR_SHADE_GLSL
#define WLK_AIR_SHADE_GLSL

#include "render/air/air_blocks.h"
#include "render/view.glsl"

const float SHADE_DOUBLINGS = 9.0; // of the distance, from the first slice to the last

float shade_start_m() {
    return max(view.eye_height_m - world.deck_top_m - 3000.0, 0.0);
}

float shade_scale_m() {
    return 250.0 + 0.01 * shade_start_m();
}

float shade_distance_m(int slice) {
    float doublings = SHADE_DOUBLINGS * float(slice + 1) / float(AIR_SHADE_SLICES);
    return shade_start_m() + shade_scale_m() * (exp2(doublings) - 1.0);
}

vec3 shade_place(vec3 direction, float distance_m) {
    vec4 clip = view.clip_from_eye * vec4(direction, 0.0);
    float doublings = log2(1.0 + max(distance_m - shade_start_m(), 0.0) / shade_scale_m());
    return vec3(view.orthographic != 0 ? vec2(0.5) : 0.5 * clip.xy / clip.w + 0.5,
                doublings / SHADE_DOUBLINGS - 0.5 / float(AIR_SHADE_SLICES));
}

#endif
