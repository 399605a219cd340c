// What the rocks take from the light on the ground.
#ifndef WLK_RENDER_ROCKS_SHADOW_GLSL
#define WLK_RENDER_ROCKS_SHADOW_GLSL

#include "render/rocks/blocks.h"
#include "render/view.glsl"

// On the ground: the shade, whose edge is at a half; the share of the sky that is hidden; how far toward the sun the
// middle of the farthest rock that shades it lies; and how dark the shade is.
uniform sampler2D rock_shadows;

// From the finest cascade that holds the place, or none.
vec4 rock_shadows_at(vec2 at, out float texel_m) {
    float limit = 0.5 - 1.0 / rocks.texels;
    texel_m = 1.0;
    for (int index = 0; index < ROCK_CASCADES; index++) {
        vec4 cascade = rocks.cascades[index];
        vec2 within = (at - cascade.xy) * cascade.z;
        float out_by = max(abs(within.x), abs(within.y));
        if (out_by < limit) {
            texel_m = 1.0 / (cascade.z * rocks.texels);
            return textureLod(rock_shadows, 0.5 * (within + 0.5 + vec2(index & 1, index >> 1)), 0.0) *
                   (index + 1 < ROCK_CASCADES ? 1.0 : saturate(10.0 * (limit - out_by)));
        }
    }
    return vec4(0.0);
}

// The shares of the sun and of the sky that they leave a point, relative to the eye.
vec2 past_rocks(vec3 point, float footprint_m) {
    if (rocks.texels == 0.0) {
        return vec2(1.0);
    }
    float texel_m;
    vec4 map = rock_shadows_at(point.xz, texel_m);
    float width = min(0.15 + 0.2 * footprint_m / texel_m, 0.5);
    float crevice = 1.0 - 0.8 * map.y * map.y; // the map is too soft for the dark line at a rock's foot
    return vec2(crevice * (1.0 - map.w * smoothstep(0.5 - width, 0.5 + width, map.x)), 1.0 - map.y);
}

#endif
