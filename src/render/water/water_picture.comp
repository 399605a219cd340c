#version 450
#extension GL_GOOGLE_include_directive : require
// Copies the host's picture at half its size and less, for the water to mirror. Alpha is how far ahead a texel lies.
#include "render/surfaces/seen.glsl"
#include "render/water/blocks.h"

layout(local_size_x = 16, local_size_y = 8) in;

layout(std140) uniform water_picture_block {
    uint has_sky;
};

uniform sampler2D host_color;
layout(rgba16f) uniform writeonly image2D level_0;
layout(rgba16f) uniform writeonly image2D level_1;
layout(rgba16f) uniform writeonly image2D level_2;
layout(rgba16f) uniform writeonly image2D level_3;

shared vec4 texels[8][16];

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

vec4 mean_of_four(ivec2 at) {
    return 0.25 * (texels[at.y][at.x] + texels[at.y][at.x + 1] + texels[at.y + 1][at.x] + texels[at.y + 1][at.x + 1]);
}

// A thread makes a texel of level 1. From that level on, alpha is the share that is not sky.
void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), own = ivec2(gl_LocalInvocationID.xy);
    vec4 a = first_texel(2 * texel), b = first_texel(2 * texel + ivec2(1, 0));
    vec4 c = first_texel(2 * texel + ivec2(0, 1)), d = first_texel(2 * texel + 1);
    vec4 is_land = vec4(lessThan(vec4(a.a, b.a, c.a, d.a), vec4(PICTURE_FARTHEST_M)));
    vec4 mean = 0.25 * vec4(a.rgb + b.rgb + c.rgb + d.rgb, dot(is_land, vec4(1.0)));
    imageStore(level_0, 2 * texel, a);
    imageStore(level_0, 2 * texel + ivec2(1, 0), b);
    imageStore(level_0, 2 * texel + ivec2(0, 1), c);
    imageStore(level_0, 2 * texel + 1, d);
    imageStore(level_1, texel, mean);
    texels[own.y][own.x] = mean;
    barrier();
    ivec2 group = ivec2(gl_WorkGroupID.xy);
    if (own.y < 2) {
        ivec2 at = ivec2(own.x & 7, 2 * own.y + (own.x >> 3));
        imageStore(level_2, group * ivec2(8, 4) + at, mean_of_four(2 * at));
    } else if (own.y == 2 && own.x < 8) {
        ivec2 at = ivec2(own.x & 3, own.x >> 2);
        imageStore(level_3, group * ivec2(4, 2) + at,
                   0.25 * (mean_of_four(4 * at) + mean_of_four(4 * at + ivec2(2, 0)) +
                           mean_of_four(4 * at + ivec2(0, 2)) + mean_of_four(4 * at + 2)));
    }
}
