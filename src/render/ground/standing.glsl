// Grass, stones and trees are drawn on the mesh, but stand before it, and so move across the picture faster than it.
// For each pixel, `ground_standing` holds the mesh's distance and the share of that by which they are nearer. It is a
// buffer because the ground's shading has no image to spare.
#ifndef WLK_RENDER_GROUND_STANDING_GLSL
#define WLK_RENDER_GROUND_STANDING_GLSL

#include "render/view.glsl"

uint standing_index(ivec2 pixel) {
    return uint(pixel.y) * uint(view.size.x) + uint(pixel.x);
}

// One empty word in a view that has drawn no ground.
#ifdef WRITES_STANDING
layout(std430) buffer ground_standing {
    uint standings[];
};
#else
layout(std430) readonly buffer ground_standing {
    uint standings[];
};
#endif

// For a mesh at `distance_m` that shows something at `seen_m`.
uint standing_of(float distance_m, float seen_m) {
    float share = clamp(1.0 - seen_m / max(distance_m, 1e-3), -1.0, 0.5);
    return view.orthographic != 0 ? 0u : packHalf2x16(vec2(min(distance_m, LARGEST_HALF), share));
}

// How far away what a pixel shows is, given its depth's distance. Something else may have been drawn over the ground.
float standing_distance_m(ivec2 pixel, float distance_m) {
    const float SAME_SURFACE = 0.003;
    vec2 standing = unpackHalf2x16(standings[min(standing_index(pixel), uint(standings.length()) - 1u)]);
    return abs(standing.x - distance_m) < SAME_SURFACE * distance_m ? distance_m * (1.0 - standing.y) : distance_m;
}

#endif
