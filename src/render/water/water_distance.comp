#version 450
#extension GL_GOOGLE_include_directive : require
// Gives the later passes the water's distance in place of its bed's.
#include "render/view.glsl"

layout(local_size_x = 32, local_size_y = 8) in;

uniform sampler2D water_distance;
layout(r32f) uniform writeonly image2D view_distance;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    float distance_m = in_view(pixel) ? texelFetch(water_distance, pixel, 0).x : SKY_DISTANCE_M;
    if (distance_m < SKY_DISTANCE_M) {
        imageStore(view_distance, pixel, vec4(distance_m));
    }
}
