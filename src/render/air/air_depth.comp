#version 450
#extension GL_GOOGLE_include_directive : require

// The optical depth from each altitude to space, along each ray that clears the horizon.
#include "render/air/medium.glsl"
#include "render/air/rays.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba16f) uniform writeonly image2D result;

const int STEPS = 40;

void main() {
    vec2 share = vec2(gl_GlobalInvocationID.xy) / vec2(AIR_DEPTH_RISES - 1, AIR_DEPTH_HEIGHTS - 1);
    float altitude_m = share.y * share.y * air_top_altitude_m();
    air_ray ray = ray_through_air(altitude_m, mix(horizon_rise(altitude_m), 1.0, share.x * share.x), false);
    vec4 depth = vec4(0.0);
    for (int i = 0; i < STEPS; i++) {
        float from_m = distance_at(ray, float(i) / STEPS), to_m = distance_at(ray, float(i + 1) / STEPS);
        depth += medium_at(altitude_at(ray, 0.5 * (from_m + to_m))).extinction * (to_m - from_m);
    }
    imageStore(result, ivec2(gl_GlobalInvocationID.xy), depth);
}
