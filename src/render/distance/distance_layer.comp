#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/view.glsl"

layout(local_size_x = 32, local_size_y = 8) in;

uniform sampler2D view_distance;
layout(rgba32f) uniform writeonly image2D host_output;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (in_view(pixel)) {
        float distance_m = texelFetch(view_distance, pixel, 0).x;
        float to_start_m = view.behind_m + dot(ray_start(pixel_uv(pixel)), view.ray_corner);
        imageStore(host_output, view.corner + pixel,
                   vec4(vec3(distance_m < SKY_DISTANCE_M ? to_start_m + distance_m : 0.0), 1.0));
    }
}
