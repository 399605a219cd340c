#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/distance/depth.glsl"
#include "render/quad.glsl"
#include "render/water/distance.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(r32f) uniform writeonly image2D view_distance;

void main() {
    ivec2 corner = 2 * ivec2(gl_GlobalInvocationID.xy);
    if (!in_view(corner)) {
        return;
    }
    vec4 distances_m;
    for (int i = 0; i < 4; i++) {
        ivec2 pixel = quad_pixel(corner, i);
        float depth = texelFetch(host_depth, view.corner + pixel, 0).x;
        distances_m[i] = before_water_m(pixel, depth_distance_m(depth, pixel_uv(pixel)));
    }
    for (int i = 0; i < 4; i++) {
        imageStore(view_distance, quad_pixel(corner, i), vec4(distances_m[i]));
    }
}
