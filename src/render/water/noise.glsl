// The ground's tile of noise and the tiles of ripples, laid over the water.
#ifndef WLK_RENDER_WATER_NOISE_GLSL
#define WLK_RENDER_WATER_NOISE_GLSL

#include "render/ground/ground_blocks.h"
#include "render/view.glsl"
#include "render/water/blocks.h"

uniform sampler2D ground_mottle;
uniform sampler2D water_ripples;

// `turn` is a complex number: so many tiles fit in NEAR_PERIOD_M. It must be whole.
vec2 tiled(vec2 place, vec2 turn) {
    turn /= NEAR_PERIOD_M;
    return vec2(dot(place, turn), dot(place, vec2(-turn.y, turn.x)));
}

// The mip level of a tile. Written as a sum, one logarithm serves all the tiles of a pixel.
float level_of(vec2 turn, float texels, float footprint_m) {
    return log2(footprint_m) + log2(length(turn) * texels / NEAR_PERIOD_M);
}

// Four fields of deviation 1, with five octaves from an eighth of a tile down.
vec4 mottle_at(vec2 place, vec2 turn, float footprint_m, vec2 shift) {
    return textureLod(ground_mottle, tiled(place, turn) + shift, level_of(turn, NOISE_TEXELS, footprint_m));
}

vec4 mottle_at(vec2 place, vec2 turn, float footprint_m) {
    return mottle_at(place, turn, footprint_m, vec2(0.0));
}

// The same, drawn out along a flow by taking it at three places. `stride_m` is the way from one to the next.
vec4 streaks_at(vec2 place, vec2 turn, float footprint_m, vec2 stride_m) {
    float alike = exp(-40.0 * length(stride_m) * length(turn) / NEAR_PERIOD_M);
    return inversesqrt(3.0 + 6.0 * alike) *
           (mottle_at(place - stride_m, turn, footprint_m) + mottle_at(place, turn, footprint_m) +
            mottle_at(place + stride_m, turn, footprint_m));
}

#endif
