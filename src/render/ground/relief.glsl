// The slope and the height of the ground's detail under a pixel, from tiles of its patterns.
#ifndef WLK_RENDER_GROUND_RELIEF_GLSL
#define WLK_RENDER_GROUND_RELIEF_GLSL

#include "render/ground/lattice.glsl"

uniform sampler2D ground_detail;

const float FILTERING = 1.8; // pixels: a feature of fewer would only speckle the picture

vec3 pattern_texel(vec2 at, float level, float side) {
    const float SHARE = float(DETAIL_TEXELS) / float(DETAIL_TILE_TEXELS);
    vec2 uv = at / float(DETAIL_PERIOD);
    uv.x = 0.5 * (side + 0.5 * (1.0 - SHARE) + SHARE * fract(uv.x));
    return textureLod(ground_detail, uv, level).xyz;
}

// The layers' slope on the grid, and their height.
vec3 layered_relief(vec2 units, ground_traits traits, vec2 slope, float footprint_m) {
    const float UNIT_TEXELS = float(DETAIL_TEXELS / DETAIL_PERIOD);
    detail_mix mixed = detail_mix_of(ground_lattice(), traits, slope);
    vec2 wrapped = within_period(units);
    float footprint = footprint_m / ground.unit_m;
    float first_level = log2(footprint * UNIT_TEXELS);
    vec3 sum = vec3(0.0);
    for (int index = 0; index < ground.detail_layers; index++) {
        float kept = resolved(layer_size(index), FILTERING * footprint);
        if (kept == 0.0) {
            break;
        }
        detail_layer layer = detail_layer_of(index, ground_lattice(), mixed);
        float level = first_level - log2(layer_size(index));
        vec2 at = turned_units(layer.turn, wrapped);
        vec3 texel = vec3(0.0);
        if (layer.crag_m > 0.0) {
            texel += layer.crag_m * pattern_texel(at, level, 0.0);
        }
        if (layer.swell_m > 0.0) {
            texel += layer.swell_m * pattern_texel(at, level, 1.0);
        }
        sum += kept * vec3(texel.x * layer.turn.xy + texel.y * layer.turn.zw, texel.z);
    }
    return vec3(sum.xy * ground.units_per_m, sum.z);
}

// What the detail adds to the slope of the grid, and to its height. `height_m` is as drawn, less the land's gain.
vec3 detail_relief(vec2 source, float height_m, ground_traits traits, vec2 slope, float footprint_m) {
    if (ground.detail == 0.0 || resolved(ground.unit_m, FILTERING * footprint_m) == 0.0) {
        return vec3(0.0);
    }
    vec2 units = lattice_units(ground_lattice(), source);
    vec3 relief = layered_relief(units, traits, slope, footprint_m);
    float ledged = ledged_share(ground_lattice(), traits, 2.0 * FILTERING * footprint_m);
    if (ledged > 0.0) {
        rock_bed bed = bed_at(ground_lattice(), units, height_m, ledged);
        relief.xy = (slope + relief.xy) * ledge_steepness(bed) - slope;
        relief.z -= ledge_shift_m(bed, 1.0 / bed.steepening);
    }
    return relief;
}

#endif
