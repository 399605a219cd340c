// A rough surface spreads a ray up and down, and all those rays lie on nearly one line in the picture. So one march
// along it serves them all: it finds the skyline, which splits them between land and sky, and how far off the land is.
#ifndef WLK_RENDER_WATER_FAN_GLSL
#define WLK_RENDER_WATER_FAN_GLSL

#include "render/view.glsl"
#include "render/water/blocks.h"

uniform sampler2D water_scene;

const float FAR_M = 1e6;

// Rays from one point, in one upright plane. A place in it is a range along the level, and a climb: a tangent.
struct ray_fan {
    vec3 point, heading;
    vec3 clip_point, clip_heading; // x, y and w
    float climb, reach;            // of the middle ray, and from that to the outermost
    float range_m;                 // at which the middle ray meets something
    vec2 skyline;                  // the steepest climb that has been met, and its range
    float nearest_m;
};

// `spread` is the deviation of the rays' elevation.
ray_fan fan_of(vec3 point, vec3 direction, float spread) {
    const float LOWEST = 0.002, REACH = 1.9; // the second in deviations
    float secant = inversesqrt(dot(direction.xz, direction.xz) + 1e-9);
    vec3 heading = vec3(direction.x, 0.0, direction.z) * secant, clip = (view.clip_from_eye * vec4(point, 1.0)).xyw;
    return ray_fan(point, heading, clip, heading.x * view.clip_from_eye[0].xyw + heading.z * view.clip_from_eye[2].xyw,
                   max(direction.y * secant, LOWEST), REACH * spread * secant * secant + view.pixel_angle + 1e-4, FAR_M,
                   vec2(-1.0, 1.0), 0.004 * clip.z + 2.0 * pixel_size_m(clip.z));
}

vec2 uv_of(vec3 clip) {
    return 0.5 + clip.xy * (0.5 / max(clip.z, 1e-6));
}

vec3 clip_at(ray_fan fan, float climb, float range_m) {
    return fan.clip_point + range_m * (fan.clip_heading + climb * view.clip_from_eye[1].xyw);
}

// Gives the range of what is there, or FAR_M.
float look_at(inout ray_fan fan, vec2 uv) {
    uv = clamp(uv, 0.0, 0.9999);
    float ahead_m = texelFetch(water_scene, ivec2(0.5 * view.size * uv), 0).a;
    vec3 run = ray_start(uv) - fan.point + view_ray(uv) * ahead_m;
    float range_m = dot(run.xz, fan.heading.xz), climb = run.y / range_m;
    bool counts = ahead_m < PICTURE_FARTHEST_M && range_m > fan.nearest_m;
    fan.range_m = counts && climb >= fan.climb ? min(fan.range_m, range_m) : fan.range_m;
    fan.skyline = counts && climb > fan.skyline.x ? vec2(climb, range_m) : fan.skyline;
    return ahead_m < PICTURE_FARTHEST_M ? range_m : FAR_M;
}

// From the point to where its steepest ray leaves the picture.
vec2 run_of(ray_fan fan) {
    const float ORTHOGRAPHIC_PX = 300.0;
    float top = fan.climb + fan.reach, closing = fan.clip_heading.z + top * view.clip_from_eye[1].w;
    float length_m = view.orthographic != 0 ? ORTHOGRAPHIC_PX * view.pixel_m / (1.0 + top)
                                            : (closing < 0.0 ? -0.9 * fan.clip_point.z / closing : FAR_M);
    vec2 start = uv_of(fan.clip_point), run = uv_of(clip_at(fan, top, length_m)) - start;
    vec2 to_edge = (0.5 - (start - 0.5) * sign(run)) / max(abs(run), 1e-6);
    return run * min(abs(run.y) > abs(run.x) ? to_edge.y : to_edge.x, 1.0);
}

// The steps lengthen.
void march(inout ray_fan fan, vec2 start, vec2 run, uint steps, float phase) {
    float per_step = 1.0 / float(steps);
    for (uint i = 0; i < steps; i += 4) {
        vec4 turns = (float(i) + phase + vec4(0.0, 1.0, 2.0, 3.0)) * per_step, shares = turns * (0.45 + 0.55 * turns);
        look_at(fan, start + shares.x * run);
        look_at(fan, start + shares.y * run);
        look_at(fan, start + shares.z * run);
        look_at(fan, start + shares.w * run);
    }
}

#endif
