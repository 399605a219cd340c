// Scree, rock and old snow: what shows where the ground is too steep or too cold for turf.
#ifndef WLK_RENDER_STONE_STONE_GLSL
#define WLK_RENDER_STONE_STONE_GLSL

#include "render/ground/surface.glsl"

const vec3 GREY_ROCK = vec3(0.115, 0.116, 0.118);
const vec3 BROWN_ROCK = vec3(0.14, 0.118, 0.094);
const vec3 SCREE = vec3(0.19, 0.185, 0.174);
const vec3 OLD_SNOW = vec3(0.76, 0.78, 0.81);

const tiling CRAG_TILE = tiling(vec2(5, 3), 4096.0);
const tiling BLOCK_TILE = tiling(vec2(6, 1), 1024.0);
const tiling CRACK_TILE = tiling(vec2(5, -2), 64.0);

// Beds of rock, folded and tilted, crop out as bands across a face.
vec4 strata(site here, mottling noise) {
    const float TILE_M = 1500.0;
    float bed_m = here.height_m + dot(here.place, vec2(0.21, -0.13)) + 45.0 * noise.country.z + 3.0 * noise.field.z;
    vec2 uv = vec2(0.04 * (here.place.x + here.place.y), bed_m) / TILE_M;
    float bedded = saturate(0.6 + 0.3 * noise.country.x); // some rock is massive
    return bedded * textureLod(ground_mottle, uv, log2(here.footprint_m * float(NOISE_TEXELS) / TILE_M));
}

// Blocks and cracks, as creases. They are laid on from the side that a face turns to, since from above they smear.
vec4 joints(site here, tiling layout_of) {
    float footprint_m = 0.7 * here.footprint_m; // a face is seldom as slanted as the ground
    if (is_smoothed_away(layout_of, footprint_m)) {
        return vec4(0.0);
    }
    float eastward =
        smoothstep(0.35, 0.65, abs(here.hill_slope.x) / (abs(here.hill_slope.x) + abs(here.hill_slope.y) + 1e-6));
    vec2 weights = normalize(vec2(1.0 - eastward, eastward));
    vec2 uphill = normalize(here.hill_slope + 1e-6);
    vec4 sum = vec4(0.0);
    for (int side = 0; side < 2; side++) {
        if (weights[side] > 0.0) {
            vec2 on_face =
                vec2(here.near_place[side], here.height_m + 0.5 * here.near_place[1 - side] * sign(uphill[1 - side]));
            vec4 texel = creases(layout_of, on_face, footprint_m);
            sum += weights[side] * vec4(texel.x * vec2(1 - side, side) + texel.y * uphill, texel.zw);
        }
    }
    return sum;
}

void add_scree(inout surface land, site here, mottling noise, vec4 gully, float barren) {
    float streaks = 0.1 * noise.field.x + 0.13 * gully.w + 0.2 * land.trough - 0.12 * here.convexity;
    float scree = edge(barren - 0.6 + streaks + 0.1 * noise.yard.x + 0.06 * noise.tuft.x, 0.06, here.footprint_m);
    vec3 loose = mix(SCREE, 1.3 * BROWN_ROCK, 0.7 * smoothstep(-1.2, 1.6, noise.country.w));
    loose *= exp(0.09 * gully.w - 0.08 * gully.z + 0.14 * noise.yard.w + 0.25 * noise.tuft.w);
    land.albedo = mix(land.albedo, loose, scree);
    land.turf *= 1.0 - scree;
    land.stony = smoothstep(0.3, 0.8, barren);
}

void add_rock(inout surface land, site here, mottling noise, vec4 gully, float steepness) {
    vec4 crag = -creases(CRAG_TILE, here.near_place, here.footprint_m);
    vec4 block = joints(here, BLOCK_TILE) * saturate(0.7 + 0.3 * noise.field.x) + 0.8 * joints(here, CRACK_TILE);
    vec4 beds = strata(here, noise);
    float exposure = steepness + 0.1 * min(here.convexity, 0.0) + 0.16 * here.alpine + 0.13 * gully.z + 0.14 * beds.x +
                     0.15 * crag.z + 0.08 * block.z;
    float overgrown = 0.35 * max(0.8 - ground.aridity, 0.0) * (1.0 - here.alpine);
    float rock = edge(exposure - 0.93 - overgrown, 0.015, here.footprint_m) *
                 smoothstep(0.3, 0.45, steepness + 0.3 * here.alpine);
    float cleft = max(fade_out(-1.3, 0.1, crag.z + 0.45 * gully.z), fade_out(-1.2, -0.4, block.z));
    vec3 solid = mix(GREY_ROCK, BROWN_ROCK, smoothstep(-1.2, 1.6, noise.country.w + 0.5 * beds.y));
    solid *= exp(0.22 * beds.z + 0.14 * crag.z + 0.08 * noise.field.y + 0.1 * block.z + 0.1 * noise.tuft.w) *
             (1.0 - 0.4 * cleft);
    land.albedo = mix(land.albedo, solid, rock);
    land.slope += rock * (0.6 * crag.xy + 0.8 * block.xy + 0.35 * beds.w * here.slope + 0.3 * gully.xy);
    land.bump_m += 4.0 * rock * crag.z;
    land.open *= 1.0 - 0.5 * rock * cleft;
    land.turf *= 1.0 - rock;
    land.stony *= 1.0 - rock;
}

void add_stone(inout surface land, site here, mottling noise, vec4 gully) {
    float steepness = length(here.slope) + 0.2 * max(here.convexity, 0.0); // a crest is level, between steep faces
    float barren = here.alpine + smoothstep(0.45, 1.0, steepness) * (0.3 + 0.35 * ground.aridity);
    if (barren > 0.0) {
        add_scree(land, here, noise, gully, barren);
    }
    if (steepness + 0.3 * here.alpine > 0.3) {
        add_rock(land, here, noise, gully, steepness);
    }
}

void add_snow(inout surface land, site here, mottling noise, vec4 gully) {
    float drift =
        0.05 * noise.field.w - 0.1 * gully.z + 0.02 * noise.yard.x - 0.22 * max(length(land.slope) - 0.9, 0.0);
    float dirt = saturate(0.15 + 0.07 * noise.yard.y + 0.05 * noise.tuft.y + 0.05 * noise.field.y) *
                 fade_out(0.5, 1.1, here.cover.w);
    float snow = edge(here.cover.w - 0.5 + drift, 0.02, 0.3 * here.footprint_m) * smoothstep(0.0, 0.2, here.cover.w);
    land.albedo = mix(land.albedo, mix(OLD_SNOW, 2.0 * SCREE, dirt), snow);
    land.slope =
        mix(land.slope, here.slope + 0.05 * gully.xy + 0.06 * noise.yard.zw + 0.1 * noise.tuft.xw, 0.85 * snow);
    land.open = mix(land.open, 1.0, snow);
    land.turf *= 1.0 - snow;
    land.icy = snow;
    land.stony *= fade_out(0.3, 0.5, here.cover.w);
}

#endif
