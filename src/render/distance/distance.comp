#version 450
#extension GL_GOOGLE_include_directive : require
#include "render/distance/depth.glsl"
#include "render/tile.glsl"
#include "render/water/distance.glsl"

layout(r32f) uniform writeonly image2D view_distance;

void main() {
    vec4 distances_m;
    for (int i = 0; i < 4; i++) {
        ivec2 pixel = within_view(tile_pixel(i));
        float depth = texelFetch(host_depth, view.corner + pixel, 0).x;
        distances_m[i] = before_water_m(pixel, depth_distance_m(depth, pixel_uv(pixel)));
    }
    for (int i = 0; i < 4; i++) {
        imageStore(view_distance, within_view(tile_pixel(i)), vec4(distances_m[i]));
    }
}
