// Grass as it lies on the ground, and the soil that shows through it.
#ifndef WLK_RENDER_GROWTH_TURF_GLSL
#define WLK_RENDER_GROWTH_TURF_GLSL

#include "render/ground/surface.glsl"
#include "render/growth/atlas.glsl"

const vec3 SOIL = vec3(0.205, 0.168, 0.113);
const vec3 LOAM = vec3(0.125, 0.098, 0.06);
const vec3 STRAW = vec3(0.27, 0.225, 0.125);

const tiling CLUMP_TILE = tiling(vec2(7, 3), 256.0);    // 4 m to 26 cm
const tiling THICKET_TILE = tiling(vec2(5, 2), 2048.0); // 48 m to 3 m

// Shrubs seed and shelter one another, so they stand in thickets, where the first of these is high.
vec4 thickets_at(vec2 near_place, float footprint_m) {
    return tile_texel(ground_mottle, THICKET_TILE, near_place, footprint_m);
}

// The turf's vigour, wear, thirst and flowers. Nothing pushes it about, so a blade can find it at its root.
vec4 clumps_at(vec2 near_place, float footprint_m) {
    return tile_texel(ground_mottle, CLUMP_TILE, near_place, footprint_m);
}

float bare_share(float worn, vec4 clumps) {
    return smoothstep(-0.1, 0.9, worn + 0.5 * clumps.y - 0.2 * clumps.x);
}

// Linear in all that distance averages, so that the mean holds.
vec3 blade_albedo(vec3 grass, vec4 clumps, float dead) {
    const float MEAN_DEAD = 0.17;
    const vec3 THIRST = vec3(0.075, 0.05, 0.04), VIGOUR = vec3(0.08, 0.06, 0.07);
    return max(grass * (1.0 + THIRST * clumps.z - VIGOUR * clumps.x) + 0.5 * (dead - MEAN_DEAD) * (STRAW - grass),
               0.005);
}

// A tile about a metre across, laid in one of two ways by patches, so that it is not seen to repeat.
vec4 floor_texel(float left, site here, mottling noise, out vec2 axis) {
    vec2 turn = noise.yard.w + 0.4 * noise.tuft.w > 0.0 ? vec2(0.75, 0.5) : vec2(-0.375, 0.625);
    vec2 place = mod(here.near_place, 8.0) + 0.03 * noise.yard.xz;
    axis = normalize(turn);
    return picture_texel(vec2(left, FLOOR_TOP), float(FLOOR_TEXELS),
                         fract(vec2(dot(place, turn), dot(place, vec2(-turn.y, turn.x)))),
                         log2(0.65 * float(FLOOR_TEXELS) * here.footprint_m));
}

// Mixes grass and soil. Close by, the highest blades are the last to give way to it.
void lay_floor(inout surface land, site here, mottling noise, vec4 clumps, vec3 soil) {
    float distinct = fade_out(0.015, 0.06, here.footprint_m);
    vec3 grass = blade_albedo(land.grass, clumps, 0.17);
    float between = fade_out(0.25, 0.65, land.lushness) * (1.0 - land.farmed) * (-0.45 * clumps.x);
    land.soil = bare_share(land.worn + 0.25 * noise.tuft.y + between, clumps);
    vec2 axis;
    if (distinct > 0.0 && land.soil < 1.0) {
        vec4 thatch = floor_texel(0.0, here, noise, axis);
        vec3 blades = thatch.xyz / max(thatch.w, 0.01);
        float light = mix(0.2, blades.x / MEAN_LIGHT, thatch.w) * 1.17;
        grass = mix(grass, blade_albedo(land.grass, clumps, blades.y) * light, distinct);
        float sharp = fade_out(0.003, 0.02, here.footprint_m);
        land.soil = mix(land.soil, smoothstep(-0.1, 0.1, 1.2 * land.soil - 0.1 - thatch.z), sharp);
    }
    if (distinct > 0.0 && land.soil > 0.0) {
        vec4 dirt = floor_texel(float(FLOOR_TEXELS), here, noise, axis);
        float parched = fade_out(0.3, 0.7, land.lushness) * smoothstep(-0.3, 0.8, noise.yard.x);
        vec2 slope = 4.0 * (dirt.xy - 0.5);
        soil *= mix(1.0, dirt.z / MEAN_LIGHT * (1.0 - 0.85 * parched * dirt.w), distinct);
        land.slope += distinct * land.soil * (slope.x * axis + slope.y * vec2(-axis.y, axis.x));
    }
    land.albedo =
        mix(grass * (1.0 + 0.13 * noise.tuft.z), soil * (1.0 + 0.05 * noise.tuft.z + 0.06 * noise.yard.z), land.soil);
}

vec3 soil_albedo(surface land, mottling noise) {
    return mix(SOIL, LOAM, smoothstep(0.3, 0.8, land.lushness)) * (1.0 + 0.05 * noise.field.w + 0.04 * noise.country.x);
}

// Ungrazed turf is a mosaic: dark heath and bracken round the thickets, and tawny grass that has been left to seed.
void add_rough_growth(inout surface land, site here, mottling noise, vec4 patches, float ribbed) {
    const vec3 HEATH = vec3(0.68, 0.66, 0.66);
    float fringe = 0.45 * noise.yard.w + 0.1 * noise.tuft.x, hillside = smoothstep(0.05, 0.3, length(here.hill_slope));
    float heath = edge(0.7 * patches.x + 0.5 * noise.field.z - 0.5 * ribbed + fringe - 0.55, 0.45, here.footprint_m);
    float rank = edge(0.7 * noise.field.w + 0.6 * patches.y + 0.4 * noise.country.w + 0.4 * ribbed + fringe, 0.7,
                      here.footprint_m) *
                 (1.0 - here.alpine);
    float moist = smoothstep(0.35, 0.7, land.lushness);
    land.grass = mix(land.grass, 0.55 * STRAW, rank * (0.13 + moist * mix(0.14, 0.3, hillside) + growth.ripeness));
    land.grass *= mix(vec3(1.0), HEATH * (1.0 + 0.14 * noise.yard.y), heath * moist * mix(0.5, 1.0, hillside));
    land.stature =
        mix(0.7, 1.1, max(rank, heath)) * (1.0 - 0.45 * here.alpine) * mix(0.8, 1.0, saturate(land.lushness));
}

// Plants meet along edges that are ragged at every scale. Thresholds of the noise give those, where sums give a blur.
void plan_turf(inout surface land, site here, mottling noise, vec4 gully, float fan) {
    float sward = 0.6 * noise.country.x - 0.4 * fan + 0.4 * gully.w + 0.6 * noise.field.x + 0.25 * noise.yard.x - 0.3;
    float thin = traits_at(here.uv, here.footprint_m).thin; // shallow soil dries out
    float wash = smoothstep(0.38, 0.6, here.stream + 0.02 * noise.field.z);
    float thicket = 0.9 * noise.country.z + 0.5 * fan - 0.6 * gully.z + 0.3 * noise.field.z;
    land.lushness = min(here.cover.z, 0.8 + 0.15 * here.cover.z) + 0.04 * noise.country.x + 0.06 * noise.field.x +
                    0.14 * (edge(sward, 0.3, here.footprint_m) - 0.5) + 0.1 * land.trough - 0.12 * thin;
    land.scrub = saturate(0.22 + 0.55 * edge(thicket, 0.35, here.footprint_m) + 0.35 * land.trough + 0.3 * wash -
                          0.15 * here.convexity);
    land.worn = 0.45 * noise.field.y + 0.15 * noise.yard.y + 0.22 * noise.country.y + 0.25 * gully.z + 0.25 -
                1.75 * land.lushness + 0.35 * thin + 0.4 * here.scree * here.scree;
    float green = land.lushness + 0.04 * noise.yard.x - growth.ripeness * (1.0 - 0.7 * wash) -
                  0.07 * max(land.worn + 1.5, 0.0) * land.lushness - 0.25 * saturate(3.0 * here.rock) * land.lushness;
    land.grass = mix(mix(growth.dry_grass, growth.thin_grass, smoothstep(0.1, 0.55, green)), growth.lush_grass,
                     smoothstep(0.45, 1.0, green)) *
                 exp(0.04 * noise.country.x + 0.06 * noise.field.w + 0.05 * noise.yard.z);
    vec4 patches = thickets_at(here.near_place, here.footprint_m);
    land.thicket = patches.x;
    add_rough_growth(land, here, noise, patches, gully.z);
    land.bloom =
        vec2(growth.flowers * saturate(land.lushness) * saturate(0.33 + 0.3 * noise.field.y + 0.25 * noise.yard.x),
             0.2 + 0.2 * noise.field.z);
}

#endif
