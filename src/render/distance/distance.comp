#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/view.glsl"

layout(local_size_x = 32, local_size_y = 8) in;

uniform sampler2D host_depth;
layout(r32f) uniform writeonly image2D view_distance;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_view(pixel)) {
        return;
    }
    float depth = texelFetch(host_depth, pixel, 0).x;
    vec4 map = view.depth_to_forward;
    float along = abs((map.x * depth + map.y) / (map.z * depth + map.w)) * length(view_ray(pixel_uv(pixel)));
    imageStore(view_distance, pixel, vec4(depth == view.clear_depth ? SKY_DISTANCE_M : min(along, SKY_DISTANCE_M)));
}
