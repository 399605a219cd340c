// Fields on level lowland: a patchwork where it rains, and the circles of pivot irrigation where it does not.
#ifndef WLK_RENDER_GROUND_FARMLAND_GLSL
#define WLK_RENDER_GROUND_FARMLAND_GLSL

#include "render/ground/patterns.glsl"

const float FARM_M = 512.0; // a power of two
const int CROP_COUNT = 8;
const vec3 CROPS[CROP_COUNT] = {
    vec3(0.045, 0.075, 0.028), vec3(0.058, 0.087, 0.032), vec3(0.072, 0.098, 0.038), // in leaf
    vec3(0.09, 0.108, 0.046),  vec3(0.112, 0.118, 0.056),                            // grazed, and mown
    vec3(0.155, 0.14, 0.075),  vec3(0.195, 0.17, 0.105),  vec3(0.125, 0.105, 0.072), // ripe, stubble, and ploughed
};
const vec3 HEDGE = vec3(0.03, 0.046, 0.02);
const vec3 HEADLAND = vec3(0.2, 0.175, 0.125);

const tiling SWATHE_TILE = tiling(vec2(1, 0), 180.0);

struct parcel {
    vec2 middle, half_m; // within its farm
    uint bits;
};

// Cuts a farm across its longer side, again and again, and keeps the piece that holds a place.
parcel parcel_at(vec2 within_m, uint bits, int cuts) {
    vec2 low = vec2(0.0);
    vec2 high = vec2(FARM_M);
    for (int cut = 0; cut < cuts; cut++) {
        vec4 dice = unpackUnorm4x8(bits);
        vec2 size = (high - low) * (0.6 + dice.xy);
        vec2 axis = size.x > size.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
        vec2 line = mix(low, high, 0.3 + 0.4 * dice.z);
        bool past = dot(within_m - line, axis) > 0.0;
        if (dice.w > 0.12 * float(cut)) {
            low = past ? mix(low, line, axis) : low;
            high = past ? high : mix(high, line, axis);
            bits += uint(past);
        }
        bits = hash_bits(bits);
    }
    return parcel(0.5 * (low + high), 0.5 * (high - low), bits);
}

// The share of a pixel that a line covers.
float line_cover(float from_middle_m, float width_m, float footprint_m) {
    return saturate((0.5 * (width_m + footprint_m) - abs(from_middle_m)) / footprint_m) *
           min(width_m / footprint_m, 1.0);
}

// The albedo of the field at a site, and its share of the pixel.
vec4 farmland_at(site here, mottling noise) {
    float resolved = smoothstep(0.8 * FARM_M, 0.2 * FARM_M, here.footprint_m);
    if (ground.farmland * here.lowland * resolved < 0.01) {
        return vec4(0.0);
    }
    bool irrigated = ground.aridity > 0.6;
    vec2 bent = here.far_place;
    if (!irrigated) {
        vec2 uv = here.far_place / 65536.0;
        bent += 520.0 * vec2(textureLod(ground_creases, uv, 2.0).w, textureLod(ground_creases, uv.yx + 0.4, 2.0).w);
    }
    // Each row of farms is shifted along, so that few boundaries run straight on.
    const int WRAP = int(FAR_PERIOD_M / FARM_M) - 1;
    int row = int(floor(bent.y / FARM_M));
    bent.x += FARM_M * unit_of_bits(hash_bits(uint(row & WRAP)));
    vec2 within_m = bent - FARM_M * floor(bent / FARM_M);
    uint farm = hash_cell(5u, int(floor(bent.x / FARM_M)) & WRAP, row & WRAP);
    bool pivot = irrigated && (farm & 3u) != 0u;
    parcel field = parcel_at(within_m, farm, pivot ? 0 : (irrigated ? 3 : 4));
    vec4 dice = unpackUnorm4x8(field.bits);

    vec2 offset_m = within_m - field.middle;
    float level = ground.relief_m > 0.0 ? textureLod(ground_form, here.uv - here.uv_per_m * offset_m, 2.0).z : 1.0;
    vec4 district = tile_texel(ground_mottle, COUNTRY_TILE, here.far_place - offset_m, 600.0);
    if (dice.y >= ground.farmland * smoothstep(0.25, 0.6, level) * (1.0 - here.alpine) * (1.0 - 0.3 * district.y)) {
        return vec4(0.0);
    }
    vec2 margin_m = field.half_m - abs(offset_m);
    float inside_m = pivot ? field.half_m.x - length(offset_m) - 6.0 : min(margin_m.x, margin_m.y);
    float across_m = pivot ? length(offset_m) : (field.half_m.x > field.half_m.y ? offset_m.y : offset_m.x);
    float swathes = tile_texel(ground_mottle, SWATHE_TILE, vec2(across_m, 500.0 * dice.x), here.footprint_m).x;
    float season = saturate((irrigated ? 0.75 * dice.z * dice.z : 0.85 * dice.z) + 0.14 * district.w + 0.05);
    if (pivot && dice.w > 0.4 && dot(offset_m, dice.xy - 0.5) > 0.0) {
        season = fract(season + 0.3); // half of the circle is cut
    }
    vec3 crop = CROPS[int(season * 7.99)] * (0.85 + 0.3 * dice.w);
    // The soil shows through where a crop is thin, and it is thinnest at the edge.
    float thin = noise.field.y + 0.5 * noise.country.x + 0.3 * noise.yard.y + 0.25 * swathes +
                 1.5 * exp(-0.12 * max(inside_m, 0.0));
    crop = mix(crop, HEADLAND, 0.3 * smoothstep(-0.3, 2.2, thin));
    crop = mix(crop, CROPS[1], 0.4 * smoothstep(0.25, 0.55, here.stream) + 0.3 * smoothstep(0.3, -1.6, thin));
    crop *= exp(0.04 * swathes + 0.04 * noise.field.w + 0.03 * noise.yard.z + 0.15 * noise.tuft.z);
    inside_m += 0.8 * noise.yard.x + 1.2 * noise.field.z;
    float border = line_cover(inside_m, max((irrigated ? 1.0 : 4.0) + 4.0 * noise.field.x + 3.0 * noise.yard.z, 0.01),
                              here.footprint_m);
    return vec4(mix(crop, HEDGE, border),
                resolved * smoothstep(0.01, 0.15, here.lowland) * saturate(1.0 + inside_m / here.footprint_m));
}

#endif
