// The colour and the fine relief of the bare ground: turf, scree, rock and snow.
#ifndef WLK_RENDER_GROUND_MATERIAL_GLSL
#define WLK_RENDER_GROUND_MATERIAL_GLSL

#include "render/ground/farmland.glsl"

const vec3 LUSH_GRASS = vec3(0.052, 0.088, 0.026);
const vec3 THIN_GRASS = vec3(0.1, 0.108, 0.05);
const vec3 DRY_GRASS = vec3(0.185, 0.156, 0.095);
const vec3 SOIL = vec3(0.205, 0.175, 0.135);
const vec3 GREY_ROCK = vec3(0.115, 0.116, 0.118);
const vec3 BROWN_ROCK = vec3(0.14, 0.118, 0.094);
const vec3 SCREE = vec3(0.19, 0.185, 0.174);
const vec3 OLD_SNOW = vec3(0.76, 0.78, 0.81);

const tiling CRAG_TILE = tiling(vec2(5, 3), 4096.0);
const tiling BLOCK_TILE = tiling(vec2(4, -5), 128.0);

struct surface {
    vec3 albedo;
    vec2 slope;
    float bump_m; // above the mapped ground
    float open;   // the share of the sky that the fine relief leaves
    float turf;   // the share that plants may root in
    float farmed;
    float lushness;
    float scrub;  // how thickly shrubs grow
    float trough; // 1 in the bed of a gully
};

// Rises from 0 to 1 as `value` crosses zero. Noise that distance has smoothed away is made up for by a softer edge.
float edge(float value, float softness, float footprint_m) {
    float width = softness + 0.04 * log2(1.0 + 0.25 * footprint_m);
    return smoothstep(-width, width, value);
}

vec3 turf_albedo(mottling noise, float lushness, vec4 gully) {
    vec3 grass =
        mix(mix(DRY_GRASS, THIN_GRASS, smoothstep(0.1, 0.55, lushness)), LUSH_GRASS, smoothstep(0.45, 1.0, lushness));
    float worn =
        0.35 * noise.field.y + 0.3 * noise.yard.y + 0.5 * noise.tuft.y + 0.25 * noise.country.y + 0.25 * gully.z;
    vec3 albedo = mix(grass, SOIL, 0.8 * smoothstep(-0.2, 1.0, worn - 1.6 * lushness + 0.1));
    return albedo * exp(0.05 * noise.country.x + 0.05 * noise.field.w + 0.12 * noise.yard.z + 0.2 * noise.tuft.z);
}

// Beds of rock, folded and tilted, crop out as bands across a face.
vec4 strata(site here, mottling noise) {
    const float TILE_M = 1500.0;
    float bed_m = here.height_m + dot(here.place, vec2(0.21, -0.13)) + 45.0 * noise.country.z + 3.0 * noise.field.z;
    vec2 uv = vec2(0.04 * (here.place.x + here.place.y), bed_m) / TILE_M;
    return textureLod(ground_mottle, uv, log2(here.footprint_m * float(NOISE_TEXELS) / TILE_M));
}

void add_stone(inout surface land, site here, mottling noise, vec4 gully) {
    float steepness = length(here.slope) + 0.3 * max(here.convexity, 0.0); // a crest is level, between steep faces
    float barren = here.alpine + smoothstep(0.45, 1.0, steepness) * (0.3 + 0.35 * ground.aridity);
    if (barren < 0.05) {
        return;
    }
    vec4 crag = -creases(CRAG_TILE, here.near_place, here.footprint_m);
    if (here.footprint_m < 2.5) {
        crag -= creases(BLOCK_TILE, here.near_place, here.footprint_m) * vec4(0.8, 0.8, 0.25, 0.25);
    }
    vec4 beds = strata(here, noise);
    float grain = 0.05 * noise.yard.x + 0.04 * noise.tuft.x;
    float scree =
        edge(barren - 0.6 + 0.1 * noise.field.x + 0.13 * gully.w + 0.2 * land.trough - 0.12 * here.convexity + grain,
             0.12, here.footprint_m);
    float exposure = steepness + 0.1 * min(here.convexity, 0.0) + 0.16 * here.alpine + 0.13 * gully.z + 0.14 * beds.x +
                     0.15 * crag.z;
    float rock = edge(exposure - 0.93 + grain, 0.04, here.footprint_m) * smoothstep(0.05, 0.3, barren);
    float rust = smoothstep(-1.2, 1.6, noise.country.w + 0.5 * beds.y);
    vec3 loose = mix(SCREE, 1.3 * BROWN_ROCK, 0.7 * rust) *
                 exp(0.09 * gully.w - 0.08 * gully.z + 0.08 * noise.yard.w + 0.25 * noise.tuft.w);
    vec3 solid = mix(GREY_ROCK, BROWN_ROCK, rust) *
                 exp(0.22 * beds.z + 0.16 * crag.z + 0.1 * noise.field.y + 0.12 * noise.yard.w + 0.1 * noise.tuft.w);
    land.albedo = mix(mix(land.albedo, loose, scree), solid, rock);
    land.slope += rock * (0.7 * crag.xy + 0.4 * beds.w * here.slope + 0.45 * gully.xy);
    land.bump_m += 4.0 * rock * crag.z;
    float cleft = rock * smoothstep(0.1, -1.3, crag.z + 0.7 * gully.z);
    land.open *= 1.0 - 0.5 * cleft;
    land.albedo *= 1.0 - 0.4 * cleft;
    land.turf = (1.0 - rock) * (1.0 - scree);
}

void add_snow(inout surface land, site here, mottling noise, vec4 gully) {
    float drift =
        0.05 * noise.field.w - 0.1 * gully.z + 0.02 * noise.yard.x - 0.22 * max(length(land.slope) - 0.9, 0.0);
    float snow = edge(here.cover.w - 0.5 + drift, 0.02, 0.3 * here.footprint_m) * smoothstep(0.0, 0.2, here.cover.w);
    land.albedo = mix(land.albedo, OLD_SNOW, snow);
    land.slope = mix(land.slope, here.slope, 0.75 * snow);
    land.open = mix(land.open, 1.0, snow);
    land.turf *= 1.0 - snow;
}

surface surface_at(site here, mottling noise) {
    float steepness = length(here.hill_slope);
    float sloping = smoothstep(0.004, 0.03, steepness);
    vec4 gully = vec4(0.0);
    float fan = 0.0;
    if (sloping > 0.0) {
        gully = sloping * gullies(here, here.place + 4.0 * noise.field.xy, 1100.0);
        fan = sloping * gullies(here, here.place + 60.0 * noise.country.xy, 5200.0).z;
    }
    float cut = mix(0.03, 0.3, smoothstep(0.1, 0.8, steepness));
    surface land;
    land.trough = smoothstep(-0.35, -1.1, gully.z);
    land.slope = here.slope + cut * gully.xy + 0.015 * noise.field.zw + 0.05 * noise.yard.zw + 0.15 * noise.tuft.xw;
    land.bump_m = 20.0 * cut * gully.z;
    land.open = 1.0 - cut * land.trough;
    land.turf = 1.0;
    // Plants meet along edges, ragged at every scale: thresholds of the noise give those, where sums give a blur.
    float ragged = 0.55 * noise.field.z + 0.2 * noise.yard.z;
    float sward =
        edge(0.7 * noise.country.x - 0.4 * fan + 0.4 * gully.w + 0.5 * noise.field.x + 0.25 * noise.yard.x - 0.3, 0.2,
             here.footprint_m);

    float wash = smoothstep(0.38, 0.6, here.stream + 0.03 * ragged);
    land.lushness =
        here.cover.z + 0.04 * noise.country.x + 0.03 * noise.field.x + 0.1 * (sward - 0.5) + 0.1 * land.trough;
    land.scrub = saturate(
        0.22 +
        0.5 * edge(0.9 * noise.country.z - 0.6 * gully.z + 0.5 * fan + 0.4 * noise.field.z, 0.15, here.footprint_m) +
        0.08 * noise.field.y + 0.35 * land.trough + 0.3 * wash - 0.15 * here.convexity);
    land.albedo = turf_albedo(noise, land.lushness + 0.05 * noise.yard.x + 0.07 * noise.tuft.x, gully);
    // Dry channels braid across the slope: pale gravel, between darker banks.
    float bed = line_cover(45.0 * (gully.w + 0.12 * ragged), max(1.5 + 5.0 * wash + 2.0 * noise.country.w, 0.0),
                           here.footprint_m) *
                step(1.0, sloping);
    bed *= smoothstep(0.55, 0.3, land.lushness);
    land.albedo = mix(land.albedo, 1.2 * SCREE, 0.45 * bed);
    land.scrub *= 1.0 - bed;
    vec4 field = farmland_at(here, noise);
    field.a *= smoothstep(0.6, 0.4, here.cover.y);
    land.albedo = mix(land.albedo, field.rgb, field.a);
    land.scrub *= 1.0 - field.a;
    land.farmed = field.a;
    add_stone(land, here, noise, gully);
    add_snow(land, here, noise, gully);
    return land;
}

#endif
