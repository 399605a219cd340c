// What a pixel shows, from the host's depth and the ground's marks.
#ifndef WLK_RENDER_SURFACES_SEEN_GLSL
#define WLK_RENDER_SURFACES_SEEN_GLSL

#include "render/distance/depth.glsl"
#include "render/ground/marks.glsl"

uniform sampler2D surface_marks; // `ground_marks`, or one empty texel if no ground was drawn

float depth_texel(ivec2 pixel) {
    return texelFetch(host_depth, view.corner + pixel, 0).x;
}

float mark_texel(ivec2 pixel) {
    return texelFetch(surface_marks, min(view.corner + pixel, textureSize(surface_marks, 0) - 1), 0).x;
}

// The marks are finer than most depths, and reach past the far plane.
float surface_distance_m(ivec2 pixel, bool is_ground) {
    vec2 uv = pixel_uv(pixel);
    if (!is_ground) {
        return depth_distance_m(depth_texel(pixel), uv);
    }
    float mark = mark_texel(pixel);
    return mark == NO_GROUND ? SKY_DISTANCE_M : marked_distance_m(mark, uv);
}

struct seen_surface {
    float distance_m;
    bool is_ground;
};

// The host may have drawn over the ground, by as little as a paving stone.
seen_surface seen_in(float depth, float mark, vec2 uv) {
    const float DEPTH_ROUNDING = 3e-7, MARK_ROUNDING = 3e-4, LEAST_M = 0.002;
    float host_m = depth_distance_m(depth, uv), ground_m = marked_distance_m(mark, uv);
    float gained = depth - dot(view.depth_at_zero, vec3(uv, 1.0));
    float per_depth_m = abs(view.orthographic != 0 ? view.depth_scale : host_m / gained);
    bool is_ground =
        mark != NO_GROUND && ground_m <= host_m + DEPTH_ROUNDING * per_depth_m + MARK_ROUNDING * abs(host_m) + LEAST_M;
    return seen_surface(is_ground ? ground_m : host_m, is_ground);
}

// To the next pixel on the same surface. That is on the side where two steps keep to one line.
vec3 depth_tangent(ivec2 pixel, ivec2 along, vec3 point) {
    ivec2 last = ivec2(view.size) - 1, before = max(pixel - along, 0), after = min(pixel + along, last);
    vec2 next = vec2(depth_texel(before), depth_texel(after));
    vec2 beyond = vec2(depth_texel(max(before - along, 0)), depth_texel(min(after + along, last)));
    vec2 bends = abs(beyond - next - (next - depth_texel(pixel)));
    bool is_after = before == pixel || (after != pixel && bends.y < bends.x);
    vec2 uv = pixel_uv(is_after ? after : before);
    return view_point(uv, depth_distance_m(is_after ? next.y : next.x, uv)) - point;
}

vec3 normal_from_depth(ivec2 pixel, vec3 point, vec3 to_eye) {
    vec3 across = cross(depth_tangent(pixel, ivec2(1, 0), point), depth_tangent(pixel, ivec2(0, 1), point));
    float facing = dot(across, to_eye);
    return abs(facing) > 1e-18 ? normalize(across / facing) : to_eye;
}

#endif
