// Reads the pictures that layout.h describes.
#ifndef WLK_RENDER_GROWTH_ATLAS_GLSL
#define WLK_RENDER_GROWTH_ATLAS_GLSL

#include "render/growth/layout.h"

uniform sampler2D growth_atlas;

vec4 atlas_texel(vec2 texel, float level) {
    return textureLod(growth_atlas, texel / vec2(GROWTH_WIDTH, GROWTH_HEIGHT), level);
}

// Keeps clear of the neighbours of a square picture.
vec4 picture_texel(vec2 corner, float side, vec2 uv, float level) {
    float margin = 0.5 * exp2(ceil(max(level, 0.0)));
    return atlas_texel(corner + clamp(uv * side, margin, side - margin), level);
}

#endif
