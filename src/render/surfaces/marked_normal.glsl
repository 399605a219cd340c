// The normal of Welkin's ground, from the marks of the pixels about one.
#ifndef WLK_RENDER_SURFACES_MARKED_NORMAL_GLSL
#define WLK_RENDER_SURFACES_MARKED_NORMAL_GLSL

#include "render/ground/marks.glsl"

// To the next pixel, on the side where that is less: the other may be across a silhouette.
float mark_gain(sampler2D marks, ivec2 pixel, ivec2 along, float mark) {
    ivec2 before = max(pixel - along, 0), after = min(pixel + along, ivec2(view.size) - 1);
    float back = mark - texelFetch(marks, view.corner + before, 0).x;
    float ahead = texelFetch(marks, view.corner + after, 0).x - mark;
    return before == pixel || (after != pixel && abs(ahead) < abs(back)) ? ahead : back;
}

// It faces the eye. A step along the ground is one beside the ray, and the marks' gain along it.
vec3 marked_normal(sampler2D marks, ivec2 pixel, float mark) {
    vec3 ray = view_ray(pixel_uv(pixel));
    float per_length = inversesqrt(dot(ray, ray));
    vec3 direction = per_length * ray;
    vec3 u = (view.start_u + mark * per_length * view.ray_u) / view.size.x;
    vec3 v = (view.start_v + mark * per_length * view.ray_v) / view.size.y;
    vec3 across = cross(u + (mark_gain(marks, pixel, ivec2(1, 0), mark) - dot(u, direction)) * direction,
                        v + (mark_gain(marks, pixel, ivec2(0, 1), mark) - dot(v, direction)) * direction);
    float facing = dot(across, direction);
    return abs(facing) > 1e-18 ? normalize(across / -facing) : -direction;
}

#endif
