#version 450
#extension GL_GOOGLE_include_directive : require
// Makes the copy for mirror.glsl, where the last frame has left none.
#include "render/distance/depth.glsl"
#include "render/surfaces/scene.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler2D host_color;

void main() {
    ivec2 pixel = 2 * ivec2(gl_GlobalInvocationID.xy);
    if (in_view(pixel)) {
        vec2 uv = pixel_uv(pixel);
        float distance_m = depth_distance_m(texelFetch(host_depth, view.corner + pixel, 0).x, uv);
        copy_to_scene(pixel, texelFetch(host_color, view.corner + pixel, 0).rgb, view_point(uv, distance_m));
    }
}
