#version 450
#extension GL_GOOGLE_include_directive : require
// Finds the land that each block of level water can mirror: see outlook.glsl.
#include "render/water/fan.glsl"

layout(local_size_x = 1 << REGION_BITS_X, local_size_y = 1 << REGION_BITS_Y) in;

layout(rgba16f) uniform image2D water_outlook;
layout(std430) writeonly buffer water_region_words {
    float steepest[];
};

shared uint steepest_bits;

const float STEEPEST_CLIMB = 1.2;
const float LOW_RAY = 0.6; // of the climb in level water: ripples send rays that low

// Four neighbouring blocks take their steps in turn, so that one of them meets what is thin.
float phase_of(ivec2 block) {
    return 0.25 * (float(2 * (block.x & 1) + (block.y & 1)) + fract(0.618034 * float(view.age & 255U)));
}

vec4 outlook_of(ivec2 block, float distance_m) {
    vec2 uv = pixel_uv(pixel_of_block(block, view.size));
    vec3 direction = view_direction(uv);
    ray_fan fan = fan_of(distance_m * direction, vec3(direction.x, -LOW_RAY * direction.y, direction.z), 0.0);
    fan.reach = max(STEEPEST_CLIMB - fan.climb, 0.0);
    vec2 run = run_of(fan);
    march(fan, uv, run, water_view.outlook_steps, phase_of(block));
    // The crest lies within a step of the highest land that they met.
    run *= 1.6 / float(water_view.outlook_steps);
    for (int i = 0; i < 2 && fan.skyline.x > 0.0; i++, run *= 0.36) {
        march(fan, uv_of(clip_at(fan, fan.skyline.x, fan.skyline.y)), run, 4, 0.75);
    }
    vec2 skyline = fan.skyline.x > 0.0 ? fan.skyline : vec2(0.0, FAR_M);
    return min(vec4(distance_m, skyline, fan.range_m), PICTURE_FARTHEST_M);
}

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (gl_LocalInvocationIndex == 0u) {
        steepest_bits = 0u;
    }
    barrier();
    if (in_view(block << water_view.block_bits)) {
        vec4 outlook = imageLoad(water_outlook, block);
        if (outlook.y == 0.0) {
            outlook = outlook_of(block, outlook.x);
            imageStore(water_outlook, block, outlook);
        }
        atomicMax(steepest_bits, floatBitsToUint(outlook.y));
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        steepest[gl_WorkGroupID.y * water_view.regions_across + gl_WorkGroupID.x + 1] = uintBitsToFloat(steepest_bits);
    }
}
