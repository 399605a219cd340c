// The ray that is marched in each square of pixels.
#ifndef WLK_RENDER_CLOUDS_RAYS_GLSL
#define WLK_RENDER_CLOUDS_RAYS_GLSL

#include "render/clouds/samples.glsl"

layout(local_size_x = RAY_GROUP_SIDE, local_size_y = RAY_GROUP_SIDE) in;

uniform sampler2D view_distance;

const int LIMITS_SIDE = RAY_GROUP_SIDE + 2;
shared vec2 square_limits_m[LIMITS_SIDE * LIMITS_SIDE];

// The group's first square. Level rays are the longest, so rows are taken from the horizon outward, and the short ones
// fill the time that those need.
ivec2 group_corner() {
    int rows = int(gl_NumWorkGroups.y);
    int turn = int(gl_WorkGroupID.y);
    float level_v = -view_ray(vec2(0.5, 0.0)).y / (abs(view.ray_v.y) > 1e-6 ? view.ray_v.y : 1e-6);
    int first = min(int(saturate(level_v) * float(rows)), rows - 1);
    int paired = min(first, rows - 1 - first); // rows on each side
    int row = turn <= 2 * paired ? first + (turn + 1) / 2 * (turn % 2 == 0 ? 1 : -1)
              : first == paired  ? turn
                                 : rows - 1 - turn;
    return RAY_GROUP_SIDE * ivec2(gl_WorkGroupID.x, row);
}

ivec2 own_square() {
    return group_corner() + ivec2(gl_LocalInvocationID.xy);
}

// The nearest and the farthest surface in a square of 2 to 4 pixels a side, from the quads in its corners.
vec2 limits_in(ivec2 square) {
    vec2 per_pixel = 1.0 / vec2(textureSize(view_distance, 0));
    vec4 near_m = vec4(SKY_DISTANCE_M);
    vec4 far_m = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 middle = vec2(max(square, 0) * rays.block + 1 + (rays.block - 2) * ivec2(i & 1, i >> 1));
        vec4 distances_m = textureGather(view_distance, min(middle, view.size - 1.0) * per_pixel);
        near_m = min(near_m, distances_m);
        far_m = max(far_m, distances_m);
    }
    return vec2(min(min(near_m.x, near_m.y), min(near_m.z, near_m.w)),
                max(max(far_m.x, far_m.y), max(far_m.z, far_m.w)));
}

// Likewise where each pixel has a ray.
vec2 pixel_limits() {
    return texelFetch(view_distance, min(own_square(), ivec2(view.size) - 1), 0).xx;
}

// Likewise among the pixels that will read this invocation's ray. The whole group must ask.
vec2 limits_around() {
    if (rays.block == 1) {
        return pixel_limits();
    }
    ivec2 corner = group_corner() - 1;
    for (int i = int(gl_LocalInvocationIndex); i < square_limits_m.length(); i += RAY_GROUP_SIDE * RAY_GROUP_SIDE) {
        square_limits_m[i] = limits_in(corner + ivec2(i % LIMITS_SIDE, i / LIMITS_SIDE));
    }
    barrier();
    int first = int(gl_LocalInvocationID.y) * LIMITS_SIDE + int(gl_LocalInvocationID.x);
    vec2 limits_m = vec2(SKY_DISTANCE_M, 0.0);
    for (int i = 0; i < 9; i++) {
        vec2 other_m = square_limits_m[first + i / 3 * LIMITS_SIDE + i % 3];
        limits_m = vec2(min(limits_m.x, other_m.x), max(limits_m.y, other_m.y));
    }
    return limits_m;
}

// Two numbers that differ most between neighbouring squares (Jimenez 2014; Roberts 2018), and move on with each visit.
vec2 jitter_of(ivec2 pixel) {
    vec2 at = vec2(pixel / rays.block + rays.chosen * 23);
    float gradient = fract(52.9829189 * fract(dot(at, vec2(0.06711056, 0.00583715))));
    return fract(vec2(gradient, dot(at, vec2(0.7548777, 0.5698403))) + rays.turn);
}

#endif
