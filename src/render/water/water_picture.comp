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

vec3 color_at(vec2 place_px) {
    vec3 color = textureLod(host_color, (vec2(view.corner) + place_px) / vec2(textureSize(host_color, 0)), 0.0).rgb;
    return clamp(mix(color, vec3(0.0), isnan(color)), 0.0, LARGEST_HALF);
}

// The glitter stands for the disc of the sun or the moon.
vec3 without_disc(vec3 color, vec2 uv) {
    const float DISC = 0.008, BRIGHTEST = 4.0; // in radians; for the picture's exposure
    bool on_disc = distance(view_direction(uv), world.light_direction) < DISC + 2.0 * view.pixel_angle;
    return on_disc ? min(color, BRIGHTEST * view.pre_exposure / world.exposure) : color;
}

vec4 first_texel(ivec2 texel) {
    ivec2 pixel = min(2 * texel, ivec2(view.size) - 1);
    vec2 uv = pixel_uv(pixel);
    if (has_sky != 0) {
        return vec4(without_disc(color_at(min(vec2(pixel) + 1.0, view.size - 0.5)), uv), 0.0);
    }
    vec3 color = color_at(vec2(pixel) + 0.5);
    float distance_m = surface_distance_m(pixel, depth_texel(pixel) == view.clear_depth);
    float ahead_m = min(distance_m / length(view_ray(uv)), 0.99 * PICTURE_FARTHEST_M);
    return distance_m < SKY_DISTANCE_M ? vec4(color, ahead_m) : vec4(0.0, 0.0, 0.0, PICTURE_FARTHEST_M);
}

// The levels after the first hold in alpha the share that is not sky.
void main() {
    ivec2 texel = 2 * ivec2(gl_GlobalInvocationID.xy);
    mat4 four = mat4(first_texel(texel), first_texel(texel + ivec2(1, 0)), first_texel(texel + ivec2(0, 1)),
                     first_texel(texel + 1));
    vec4 is_land = vec4(lessThan(transpose(four)[3], vec4(PICTURE_FARTHEST_M)));
    store_levels(four, vec4((four * vec4(0.25)).rgb, dot(is_land, vec4(0.25))));
}
