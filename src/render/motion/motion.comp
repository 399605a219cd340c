// Where each pixel was in the last frame: see wlk_view_motion().
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/clouds/drift.glsl"
#include "render/clouds/seen.glsl"
#include "render/ground/marks.glsl"
#include "render/ground/standing.glsl"
#include "render/precipitation/marks.glsl"
#include "render/water/distance.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler2D view_apparent;
uniform sampler2D ground_marks;
layout(rgba16f) uniform writeonly image2D host_output;

// Cloud has a history of its own, and where it is thin no one vector moves both it and what shows through.
const float MASKED_OPACITY = 0.1;
const float MASKED_STOPS = 0.05; // by which a particle has changed a pixel
const float SAME_SURFACE = 0.01; // a share of the distance, which a depth texel rounds

// The host may have drawn over the ground.
bool shows_ground(ivec2 pixel, float distance_m) {
    if (any(greaterThanEqual(view.corner + pixel, textureSize(ground_marks, 0)))) {
        return false;
    }
    float mark = texelFetch(ground_marks, view.corner + pixel, 0).x;
    float apart_m = abs(marked_distance_m(mark, pixel_uv(pixel)) - distance_m);
    return mark != NO_GROUND && apart_m <= SAME_SURFACE * abs(distance_m) + view.pixel_m;
}

// Where what a pixel mostly shows was in the last frame, relative to this frame's eye.
vec3 last_point(ivec2 pixel, float distance_m, bool cloud) {
    vec2 uv = pixel_uv(pixel);
    if (cloud) {
        float cloud_m = rays.block == 1 ? unpack_distances(texelFetch(cloud_distances, pixel, 0)).cloud_m
                                        : abs(texelFetch(view_apparent, pixel, 0).x);
        return before_drift(uv, cloud_m);
    }
    // An orthographic view's sky has no distance at which it would stand still.
    return view_point(
        uv, view.orthographic != 0 && distance_m >= SKY_DISTANCE_M ? 0.0 : standing_distance_m(pixel, distance_m));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_view(pixel)) {
        return;
    }
    float distance_m = texelFetch(view_distance, pixel, 0).x;
    float opacity = 1.0 - cloud_seen(pixel).a;
    bool sky = distance_m >= SKY_DISTANCE_M;
    bool cloud = opacity > 0.5;
    vec2 was = view.age > 0 ? last_uv(last_point(pixel, distance_m, cloud)) : pixel_uv(pixel);
    bool masked = view.age == 0 || opacity > MASKED_OPACITY || any(greaterThan(abs(was - 0.5), 0.5 + 0.5 / view.size));
    particle_mark mark = particle_mark_at(pixel);
    masked = masked || mark.recolored || abs(mark.stops) > MASKED_STOPS;
    bool welkins = sky || cloud || shows_water(pixel) || shows_ground(pixel, distance_m);
    imageStore(host_output, view.corner + pixel, vec4(clamp(was - pixel_uv(pixel), -2.0, 2.0), masked, welkins));
}
