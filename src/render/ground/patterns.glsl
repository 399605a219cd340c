// Noise laid over the ground, from the tiles of ground_noise.comp.
#ifndef WLK_RENDER_GROUND_PATTERNS_GLSL
#define WLK_RENDER_GROUND_PATTERNS_GLSL

#include "render/ground/site.glsl"

uniform sampler2D ground_mottle;
uniform sampler2D ground_creases;

// A tile of noise, turned and scaled by a complex number: `turn` tiles fit in `period_m`. With whole numbers in `turn`
// it repeats after that period, but along no axis sooner.
struct tiling {
    vec2 turn;
    float period_m;
};

float tile_level(tiling layout_of, float footprint_m) {
    return log2(footprint_m * length(layout_of.turn) * (float(NOISE_TEXELS) / layout_of.period_m));
}

bool is_smoothed_away(tiling layout_of, float footprint_m) {
    return tile_level(layout_of, footprint_m) >= float(NOISE_LEVELS - 1);
}

vec4 tile_texel(sampler2D tile, tiling layout_of, vec2 place, float footprint_m) {
    if (is_smoothed_away(layout_of, footprint_m)) {
        return vec4(0.0);
    }
    vec2 turn = layout_of.turn / layout_of.period_m;
    vec2 uv = vec2(dot(place, turn), dot(place, vec2(-turn.y, turn.x)));
    return textureLod(tile, uv, tile_level(layout_of, footprint_m));
}

// Each tile holds five octaves, and they follow on from one another.
const tiling REGION_TILE = tiling(vec2(3, 1), 5e6);           // 200 km to 12 km
const tiling DISTRICT_TILE = tiling(vec2(3, -2), 8e5);        // 28 km to 2 km
const tiling COUNTRY_TILE = tiling(vec2(4, 1), FAR_PERIOD_M); // 4 km to 250 m
const tiling FIELD_TILE = tiling(vec2(2, -1), 4096.0);        // 230 m to 14 m
const tiling YARD_TILE = tiling(vec2(3, 2), 256.0);           // 9 m to 55 cm
const tiling TUFT_TILE = tiling(vec2(3, -1), 8.0);            // 32 cm to 2 cm

// Whole regions are greener or more wooded than others. That is only for distant views, where no tree stands alone.
void vary_regions(inout site here) {
    float remote = smoothstep(15e3, 80e3, length(here.place)) * smoothstep(20.0, 120.0, here.footprint_m);
    if (remote > 0.0) {
        vec4 region = tile_texel(ground_mottle, REGION_TILE, here.place, here.footprint_m) +
                      0.5 * tile_texel(ground_mottle, DISTRICT_TILE, here.place, here.footprint_m);
        here.cover.xz += remote * vec2(0.13, 0.16) * region.xy;
    }
}

// Four unrelated fields at each scale, of deviation 1 until distance smooths them away.
struct mottling {
    vec4 country, field, yard, tuft;
    vec2 field_place; // where `field` was read
};

// Each scale is pushed about by the one above it, so that its tile does not repeat.
mottling mottling_at(site here) {
    mottling noise;
    noise.country = tile_texel(ground_mottle, COUNTRY_TILE, here.far_place, here.footprint_m);
    noise.field_place = here.near_place + 30.0 * noise.country.zw;
    noise.field = tile_texel(ground_mottle, FIELD_TILE, noise.field_place, here.footprint_m);
    noise.yard = tile_texel(ground_mottle, YARD_TILE, noise.field_place + 1.5 * noise.field.zw, here.footprint_m);
    noise.tuft = tile_texel(ground_mottle, TUFT_TILE, here.near_place + 0.05 * noise.yard.zw, here.footprint_m);
    return noise;
}

// Creased ground with no grain: its slope, its height, and a smooth field.
vec4 creases(tiling layout_of, vec2 place, float footprint_m) {
    vec4 texel = tile_texel(ground_creases, layout_of, place, footprint_m);
    vec2 axis = normalize(layout_of.turn);
    return vec4(texel.x * axis + texel.y * vec2(-axis.y, axis.x), texel.zw);
}

// Creases drawn out along the fall line. A pattern cannot turn with the slope without smearing, so this blends the
// nearest two of a few fixed ones.
vec4 gullies(site here, vec2 place, float tile_m) {
    const float BEARINGS = 8.0;
    const float STRETCH = 3.6;
    float bearing = atan(here.hill_slope.y, here.hill_slope.x + 1e-9) * (BEARINGS / PI);
    float level = log2(here.footprint_m * float(NOISE_TEXELS) / tile_m);
    float share = smoothstep(0.15, 0.85, fract(bearing));
    vec2 weights = normalize(vec2(1.0 - share, share));
    vec4 sum = vec4(0.0);
    for (int side = 0; side < 2; side++) {
        float index = mod(floor(bearing) + float(side), BEARINGS);
        vec2 along = vec2(cos(index * PI / BEARINGS), sin(index * PI / BEARINGS)) / STRETCH;
        vec2 across = vec2(-along.y, along.x) * STRETCH;
        vec4 texel =
            textureLod(ground_creases, vec2(dot(place, along), dot(place, across)) / tile_m + 0.37 * index, level);
        sum += weights[side] * vec4(texel.x * along + texel.y * across, texel.zw);
    }
    return sum;
}

#endif
