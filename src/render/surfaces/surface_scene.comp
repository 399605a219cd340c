#version 450
#extension GL_GOOGLE_include_directive : require
// Copies one pixel in four of the lit picture, with how far off it is, for mirror.glsl.
#include "render/distance/depth.glsl"
#include "render/surfaces/scene.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform sampler2D host_color;
layout(rgba16f) uniform writeonly image2D surface_scene;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), pixel = 2 * texel;
    if (in_view(pixel)) {
        vec2 uv = pixel_uv(pixel);
        float distance_m = depth_distance_m(texelFetch(host_depth, view.corner + pixel, 0).x, uv);
        vec3 color = texelFetch(host_color, view.corner + pixel, 0).rgb;
        color = clamp(mix(color, vec3(0.0), isnan(color)), 0.0, LARGEST_HALF);
        imageStore(surface_scene, texel, vec4(color, min(ahead_of(view_point(uv, distance_m)), SCENE_FARTHEST_M)));
    }
}
