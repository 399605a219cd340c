#version 450
#extension GL_GOOGLE_include_directive : require
// Sums the slopes of two tiles of ripples. Each mip level has only the waves that it can hold.
#include "render/water/blocks.h"

layout(local_size_x = 16, local_size_y = RIPPLE_WAVES / 8) in; // a thread for each wave

layout(rgba16f) uniform writeonly image2D level_0;
layout(rgba16f) uniform writeonly image2D level_1;
layout(rgba16f) uniform writeonly image2D level_2;
layout(rgba16f) uniform writeonly image2D level_3;

const float TURN = 6.2831853;

// Cycles across a tile, east and south; the phase in radians; and the steepness over the cycles.
shared vec4 waves[2 * RIPPLE_WAVES];

// The waves are the same for any wind, which only weighs them. Each has a whole number of periods in SLOW_PERIOD_S, so
// its phase is exact at any time. The index tells whether its cycles are odd or even.
vec4 wave_of(int index, float tile_m, float turned) {
    const float GRAVITY = 9.81, TENSION_M3_S2 = 7.3e-5; // the second over the density
    const float GOLDEN = 0.618034;
    const float AGAINST_WIND = 0.12;  // the steepness of a wave that does not run with the wind
    const float MEAN_SQUARE = 0.3053; // of all bearings' steepness: it gives a slope of deviation 1 along an axis
    float wanted = RIPPLE_LONGEST * pow(RIPPLE_SHORTEST / RIPPLE_LONGEST, (index + 0.5) / RIPPLE_WAVES);
    float bearing = TURN * fract(index * GOLDEN + turned);
    vec2 odd = vec2(index & 1, index >> 1 & 1);
    vec2 cycles = 2.0 * round(0.5 * (wanted * vec2(cos(bearing), sin(bearing)) - odd)) + odd;
    float count = length(cycles), per_m = TURN * count / tile_m;
    uint periods = uint(SLOW_PERIOD_S / TURN * sqrt(per_m * (GRAVITY + TENSION_M3_S2 * per_m * per_m)));
    float turns = float(periods * water_breeze.time) * exp2(-32.0) + index * index * (GOLDEN + turned) * (0.5 * TURN);
    float with_wind = 0.5 + 0.5 * dot(cycles, water_breeze.downwind) / count;
    float steepness = mix(AGAINST_WIND, 1.0, with_wind * with_wind) * inversesqrt(0.25 * RIPPLE_WAVES * MEAN_SQUARE);
    return vec4(cycles, TURN * fract(turns), steepness / count);
}

vec2 slope_of(vec4 wave, vec2 turns) {
    return wave.xy * (wave.w * sin(dot(wave.xy, turns) - wave.z));
}

void store(int level, ivec2 texel, vec4 slopes) {
    if (level == 0) {
        imageStore(level_0, texel, slopes);
    } else if (level == 1) {
        imageStore(level_1, texel, slopes);
    } else if (level == 2) {
        imageStore(level_2, texel, slopes);
    } else {
        imageStore(level_3, texel, slopes);
    }
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    int level = int(gl_GlobalInvocationID.z), side = RIPPLE_TEXELS >> level, half_side = side / 2;
    if (any(greaterThanEqual(gl_WorkGroupID.xy * gl_WorkGroupSize.xy, uvec2(half_side)))) {
        return;
    }
    int own = int(gl_LocalInvocationIndex);
    bool is_broad = own >= RIPPLE_WAVES;
    waves[own] = wave_of(own % RIPPLE_WAVES, is_broad ? BROAD_TILE_M : FINE_TILE_M, is_broad ? 0.29 : 0.0);
    barrier();
    vec2 turns = TURN * ((vec2(texel) + 0.5) / float(side) - 0.5);
    int held = int(RIPPLE_WAVES *
                   min(log2(RIPPLE_HELD * side / RIPPLE_LONGEST) / log2(RIPPLE_SHORTEST / RIPPLE_LONGEST), 1.0));
    mat4 sums = mat4(0.0);
    for (int i = 0; i < held; i += 4) {
        for (int j = 0; j < 4; j++) {
            sums[j] += vec4(slope_of(waves[i + j], turns), slope_of(waves[RIPPLE_WAVES + i + j], turns));
        }
    }
    // Half a tile on, the odd waves have changed their signs.
    store(level, texel, sums * vec4(1.0));
    store(level, texel + ivec2(half_side, 0), sums * vec4(1.0, -1.0, 1.0, -1.0));
    store(level, texel + ivec2(0, half_side), sums * vec4(1.0, 1.0, -1.0, -1.0));
    store(level, texel + half_side, sums * vec4(1.0, -1.0, -1.0, 1.0));
}
