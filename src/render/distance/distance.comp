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
    vec2 uv = pixel_uv(pixel);
    float depth = texelFetch(host_depth, view.corner + pixel, 0).x;
    float gained = depth - dot(view.depth_at_zero, vec3(uv, 1.0));
    float along =
        view.orthographic != 0 ? view.depth_scale * gained : abs(view.depth_scale / gained) * length(view_ray(uv));
    imageStore(view_distance, pixel, vec4(depth == view.clear_depth ? SKY_DISTANCE_M : min(along, SKY_DISTANCE_M)));
}
