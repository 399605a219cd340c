// The nearest and the farthest surface in each square of pixels.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/clouds/blocks.h"
#include "render/view.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler2D view_distance;
layout(rgba32f) uniform writeonly image2D cloud_limits;

void main() {
    ivec2 square = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(square, rays.count))) {
        return;
    }
    float near_m = SKY_DISTANCE_M;
    float far_m = 0.0;
    for (int y = 0; y < rays.block; y++) {
        for (int x = 0; x < rays.block; x++) {
            ivec2 pixel = min(square * rays.block + ivec2(x, y), ivec2(view.size) - 1);
            float distance_m = texelFetch(view_distance, pixel, 0).x;
            near_m = min(near_m, distance_m);
            far_m = max(far_m, distance_m);
        }
    }
    imageStore(cloud_limits, square, vec4(near_m, far_m, 0.0, 0.0));
}
