// Reads the pictures that layout.h describes.
#ifndef WLK_RENDER_GROWTH_ATLAS_GLSL
#define WLK_RENDER_GROWTH_ATLAS_GLSL

#include "render/growth/layout.h"

uniform sampler2D growth_atlas;

// From 0 to 1, by the bits from `highest` down. It is cheaper than a conversion.
float unit_below(uint bits, int highest) {
    uint moved = highest > 22 ? bits >> (highest - 22) : bits << (22 - highest);
    return uintBitsToFloat((moved & 0x7fffffu) | 0x3f800000u) - 1.0;
}

uint stirred(uint key) {
    uint once = key * 0x7feb352du;
    uint twice = (once ^ (once >> 15)) * 0x846ca68bu;
    return twice ^ (twice >> 16);
}

vec4 atlas_texel(vec2 texel, float level) {
    return textureLod(growth_atlas, texel / vec2(GROWTH_WIDTH, GROWTH_HEIGHT), level);
}

// Keeps clear of the neighbours of a square picture.
vec4 picture_texel(vec2 corner, float side, vec2 uv, float level) {
    float margin = 0.5 * exp2(ceil(max(level, 0.0)));
    return atlas_texel(corner + clamp(uv * side, margin, side - margin), level);
}

#endif
