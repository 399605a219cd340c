// The relief that the wind gives to snow: dunes, sastrugi and ripples, and the snow that streams over them.
#ifndef WLK_RENDER_GROUND_SASTRUGI_GLSL
#define WLK_RENDER_GROUND_SASTRUGI_GLSL

#include "render/ground/ground_blocks.h"
#include "render/surfaces/mantle.glsl"

uniform sampler2D ground_sastrugi;

// A pattern cannot turn with the wind without sliding, so there are a few fixed ones.
const float WIND_BEARINGS = 16.0;

struct wind_relief {
    vec2 slope;
    float height_m;
    float sunlit;
    float streaming; // of deviation 1
};

// The tile, so many times as large, laid along the wind. Whole numbers of it fit in the places' period.
struct wind_tile {
    vec2 along, across; // tiles a metre
    float scale, level;
};

wind_tile wind_tile_of(vec2 downwind, float scale, float footprint_m) {
    const float PERIOD_M = float(NEAR_PERIOD_M);
    return wind_tile(round(downwind * (PERIOD_M / (scale * SASTRUGI_ALONG_M))) / PERIOD_M,
                     round(vec2(-downwind.y, downwind.x) * (PERIOD_M / (scale * SASTRUGI_ACROSS_M))) / PERIOD_M, scale,
                     log2(footprint_m * float(NOISE_TEXELS) / (scale * SASTRUGI_ALONG_M)));
}

vec4 wind_texel(wind_tile tile, vec2 place, vec2 shift) {
    return textureLod(ground_sastrugi, vec2(dot(place, tile.along), dot(place, tile.across)) + shift, tile.level);
}

// What the ridges toward the sun leave of it. `tangent` is the sun's, over the smooth snow.
float past_ridges(wind_tile tile, vec2 place, float gain, float own_m, float tangent) {
    const float STEEPEST = 0.45, SOFTNESS = 0.05;
    float horizon = -1.0;
    vec2 sunward = normalize(world.light_direction.xz + 1e-6);
    for (float run_m = 0.07; run_m < 1.0 && tangent < gain * STEEPEST && tile.level < 4.0; run_m *= 2.2) {
        horizon = max(horizon, gain * (wind_texel(tile, place + run_m * sunward, vec2(0.0)).z - own_m) / run_m);
    }
    return mix(smoothstep(-SOFTNESS, SOFTNESS, tangent - horizon), 1.0, smoothstep(2.5, 4.0, tile.level));
}

// Ripples lie across the wind, and fork.
float ripple_slope(wind_tile tile, vec2 place, vec4 ribs, float footprint_m) {
    const float TO_A_TILE = 96.0;
    float wavelength_m = SASTRUGI_ALONG_M / TO_A_TILE;
    float phase = 2.0 * PI * (TO_A_TILE * fract(dot(place, tile.along)) + 1.1 * ribs.w + 22.0 * ribs.z);
    return (1.0 - smoothstep(0.1, 0.35, footprint_m / wavelength_m)) * (sin(phase) + 0.3 * sin(2.0 * phase));
}

wind_relief relief_along(vec2 downwind, vec2 place, float footprint_m, float carved, float blowing, float tangent) {
    const float SWELLS = 43.0, DUNES = 6.1, FLUTES = 0.19, STREAMS = 1.7;
    const float STREAM_TILES_S = 20.0 / WLK_PATTERN_PERIOD_S;
    vec4 swells = wind_texel(wind_tile_of(downwind, SWELLS, footprint_m), place, vec2(0.0));
    vec4 dunes = wind_texel(wind_tile_of(downwind, DUNES, footprint_m), place + 3.0 * swells.w, vec2(0.0));
    wind_tile tile = wind_tile_of(downwind, 1.0, footprint_m);
    place += 0.35 * dunes.w + 1.3 * swells.w;
    vec4 ribs = wind_texel(tile, place, vec2(0.0));
    // The backs of the dunes are scoured, and ripples run in the soft snow between them.
    float scoured = smoothstep(-0.9, 1.1, 30.0 * dunes.z + 0.5 * dunes.w + 0.4 * swells.w);
    float gain = 0.07 + carved * mix(0.17, 1.7, scoured * scoured);
    vec2 slope = gain * ribs.xy + mix(0.12, 0.3, carved) * dunes.xy + 0.08 * swells.xy;
    if (tile.level < 3.0) {
        vec4 fine = wind_texel(wind_tile_of(downwind, FLUTES, footprint_m), place, 0.1 * ribs.ww);
        slope += (0.04 + 0.3 * gain) * saturate(3.0 - tile.level) * fine.xy;
    }
    slope.x += 0.07 * carved * (1.0 - scoured) * saturate(0.4 + ribs.w) * ripple_slope(tile, place, ribs, footprint_m);
    wind_relief relief =
        wind_relief(slope.x * downwind + slope.y * vec2(-downwind.y, downwind.x), gain * ribs.z + 0.4 * dunes.z,
                    past_ridges(tile, place, gain, ribs.z, tangent), 0.0);
    if (blowing > 0.0) {
        vec2 gone = vec2(-STREAM_TILES_S * weathering.water.w, 0.04 * dunes.w);
        vec4 gusts = wind_texel(wind_tile_of(downwind, 5.0 * STREAMS, footprint_m), place, 0.25 * gone);
        vec4 strands = wind_texel(wind_tile_of(downwind, STREAMS, 3.0 * footprint_m), place, gone);
        relief.streaming = 0.7 * gusts.w + 30.0 * strands.z;
    }
    return relief;
}

// `place` is within NEAR_PERIOD_M.
wind_relief wind_relief_at(vec2 place, float footprint_m, float carved, float blowing, float tangent) {
    float bearing = weathering.land.wind_turns * WIND_BEARINGS, share = smoothstep(0.4, 0.6, fract(bearing));
    wind_relief sum = wind_relief(vec2(0.0), 0.0, 0.0, 0.0);
    for (int side = share < 1.0 ? 0 : 1; side < (share > 0.0 ? 2 : 1); side++) {
        float angle = 2.0 * PI / WIND_BEARINGS * (floor(bearing) + float(side));
        float weight = side == 0 ? 1.0 - share : share;
        wind_relief one = relief_along(vec2(-sin(angle), cos(angle)), place, footprint_m, carved, blowing, tangent);
        sum.slope += sqrt(weight) * one.slope;
        sum.height_m += sqrt(weight) * one.height_m;
        sum.sunlit += weight * one.sunlit;
        sum.streaming += sqrt(weight) * one.streaming;
    }
    return sum;
}

#endif
