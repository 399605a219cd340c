#version 450
#extension GL_GOOGLE_include_directive : require
// Copies the host's picture at half its size and less, for the water to mirror. Alpha is how far ahead a texel lies.
#include "render/surfaces/seen.glsl"
#include "render/water/blocks.h"
#include "render/water/levels.glsl"

layout(std140) uniform water_picture_block {
    uint has_sky;
};

uniform sampler2D host_color;

vec3 finite(vec3 color) {
    return clamp(mix(color, vec3(0.0), isnan(color)), 0.0, LARGEST_HALF);
}

// The mean of four pixels. The glitter stands for the disc of the sun or the moon.
vec4 with_sky(ivec2 pixel) {
    const float DISC = 0.008, BRIGHTEST = 4.0; // in radians; for the picture's exposure
    vec2 place_px = vec2(view.corner) + min(vec2(pixel) + 1.0, view.size - 0.5);
    vec3 color = finite(textureLod(host_color, place_px / vec2(textureSize(host_color, 0)), 0.0).rgb);
    vec3 off = view_direction(pixel_uv(pixel)) - world.light_direction;
    float disc = DISC + 2.0 * view.pixel_angle;
    return vec4(min(color, dot(off, off) < disc * disc ? BRIGHTEST * view.pre_exposure / world.exposure : LARGEST_HALF),
                0.0);
}

// All is fetched before anything is chosen, so that a thread waits for memory only once.
vec4 without_sky(ivec2 pixel) {
    vec3 color = finite(texelFetch(host_color, view.corner + pixel, 0).rgb);
    vec2 uv = pixel_uv(pixel);
    float distance_m = seen_in(depth_texel(pixel), mark_texel(pixel), uv).distance_m;
    float ahead_m = min(distance_m * inversesqrt(dot(view_ray(uv), view_ray(uv))), 0.99 * PICTURE_FARTHEST_M);
    bool is_land = distance_m < SKY_DISTANCE_M;
    return vec4(float(is_land) * color, is_land ? ahead_m : PICTURE_FARTHEST_M);
}

// The levels after the first hold in alpha the share that is not sky.
void main() {
    ivec2 last = ivec2(view.size) - 1, first = 2 * first_texel();
    int x = min(first.x, last.x);
    ivec4 y = min(first.y + ivec4(0, 2, 4, 6), last.y);
    mat4 four = has_sky != 0 ? mat4(with_sky(ivec2(x, y[0])), with_sky(ivec2(x, y[1])), with_sky(ivec2(x, y[2])),
                                    with_sky(ivec2(x, y[3])))
                             : mat4(without_sky(ivec2(x, y[0])), without_sky(ivec2(x, y[1])),
                                    without_sky(ivec2(x, y[2])), without_sky(ivec2(x, y[3])));
    mat4 averaged = four;
    for (int i = 0; i < 4; i++) {
        averaged[i].a = float(four[i].a < PICTURE_FARTHEST_M);
    }
    store_levels(four, averaged);
}
