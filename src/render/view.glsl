// Rays and positions of the view that is being drawn.
#ifndef WLK_RENDER_VIEW_GLSL
#define WLK_RENDER_VIEW_GLSL

#include "render/blocks.h"

const float PI = 3.14159265;

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

bool in_view(ivec2 pixel) {
    return all(lessThan(vec2(pixel), view.size));
}

// Where a pixel looks in this frame, jitter included.
vec2 pixel_uv(ivec2 pixel) {
    return (vec2(pixel) + 0.5 - view.jitter_px) / view.size;
}

// Not of unit length: its forward part is 1.
vec3 view_ray(vec2 uv) {
    return view.ray_corner + uv.x * view.ray_u + uv.y * view.ray_v;
}

vec3 view_direction(vec2 uv) {
    return normalize(view_ray(uv));
}

vec3 ray_start(vec2 uv) {
    return view.start_corner + uv.x * view.start_u + uv.y * view.start_v;
}

vec3 view_point(vec2 uv, float distance_m) {
    return ray_start(uv) + view_direction(uv) * distance_m;
}

// Metres across a pixel, so far along its ray.
float pixel_size_m(float distance_m) {
    return view.pixel_m + view.pixel_angle * distance_m;
}

// Where a point, relative to this frame's eye, was in the last frame's picture. Far outside it, if it was behind.
vec2 last_uv(vec3 point) {
    vec4 last = view.last_from_eye * vec4(point, 1.0);
    return last.w > 0.0 ? last.xy / last.w : vec2(-9.0);
}

// A point's height above sea level, on the curved Earth. No two large numbers are subtracted.
float height_of(vec3 point) {
    float eye_radius = EARTH_RADIUS_M + view.eye_height_m;
    float gain = dot(point, point) + 2.0 * eye_radius * point.y;
    return view.eye_height_m + gain / (sqrt(max(eye_radius * eye_radius + gain, 0.0)) + eye_radius);
}

// The vertical at a point.
vec3 up_at(vec3 point) {
    return normalize(point + vec3(0.0, EARTH_RADIUS_M + view.eye_height_m, 0.0));
}

// The two distances, nearer first, at which a ray from one height crosses another. Either may be negative; both are if
// it never does. `rise` is the y of the ray's direction.
vec2 crossings_from(float start_m, float rise, float height_m) {
    float half_b = (EARTH_RADIUS_M + start_m) * rise;
    float c = (start_m - height_m) * (2.0 * EARTH_RADIUS_M + start_m + height_m);
    float discriminant = half_b * half_b - c;
    if (discriminant <= 0.0) {
        return vec2(-1.0);
    }
    float large = half_b > 0.0 ? -half_b - sqrt(discriminant) : -half_b + sqrt(discriminant);
    return vec2(min(large, c / large), max(large, c / large));
}

vec2 crossings(float rise, float height_m) {
    return crossings_from(view.eye_height_m, rise, height_m);
}

#endif
