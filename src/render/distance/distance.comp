#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/distance/depth.glsl"
#include "render/water/distance.glsl"

layout(local_size_x = 32, local_size_y = 8) in;

layout(r32f) uniform writeonly image2D view_distance;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (in_view(pixel)) {
        float depth = texelFetch(host_depth, view.corner + pixel, 0).x;
        imageStore(view_distance, pixel, vec4(before_water_m(pixel, depth_distance_m(depth, pixel_uv(pixel)))));
    }
}
