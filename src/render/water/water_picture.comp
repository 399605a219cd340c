#version 450
#extension GL_GOOGLE_include_directive : require
// Copies the host's picture at half its size and less, for the water to mirror. Alpha is how far ahead a texel lies.
#include "render/surfaces/seen.glsl"
#include "render/water/blocks.h"

const int SIDE = 1 << (PICTURE_LEVELS - 1);

layout(local_size_x = SIDE, local_size_y = SIDE) in;

layout(std140) uniform water_picture_block {
    uint has_sky;
};

uniform sampler2D host_color;
layout(rgba16f) uniform writeonly image2D level_0;
layout(rgba16f) uniform writeonly image2D level_1;
layout(rgba16f) uniform writeonly image2D level_2;
layout(rgba16f) uniform writeonly image2D level_3;

shared vec4 texels[SIDE][SIDE];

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
    float distance_m = surface_distance_m(pixel, depth_texel(pixel) == view.clear_depth);
    if (distance_m >= SKY_DISTANCE_M) {
        return vec4(0.0, 0.0, 0.0, PICTURE_FARTHEST_M);
    }
    float ahead_m = distance_m / length(view_ray(uv));
    return vec4(color_at(vec2(pixel) + 0.5), min(ahead_m, 0.99 * PICTURE_FARTHEST_M));
}

// The levels after the first hold in alpha the share that is not sky.
void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), own = ivec2(gl_LocalInvocationID.xy);
    vec4 value = first_texel(texel);
    imageStore(level_0, texel, value);
    texels[own.y][own.x] = vec4(value.rgb, value.a < PICTURE_FARTHEST_M);
    for (int level = 1; level < PICTURE_LEVELS; level++) {
        barrier();
        int gap = 1 << (level - 1);
        if (((own.x | own.y) & (2 * gap - 1)) == 0) {
            value = 0.25 * (texels[own.y][own.x] + texels[own.y][own.x + gap] + texels[own.y + gap][own.x] +
                            texels[own.y + gap][own.x + gap]);
            texels[own.y][own.x] = value;
            if (level == 1) {
                imageStore(level_1, texel >> 1, value);
            } else if (level == 2) {
                imageStore(level_2, texel >> 2, value);
            } else {
                imageStore(level_3, texel >> 3, value);
            }
        }
    }
}
