// A rock's surface: its facets, their chipped edges, the grain, and lichen.
#ifndef WLK_RENDER_ROCKS_SKIN_GLSL
#define WLK_RENDER_ROCKS_SKIN_GLSL

#include "base/dialect.h"
#include "render/ground/patterns.glsl"
#include "render/rocks/blocks.h"
#include "render/stone/palette.glsl"

layout(std430) readonly buffer rock_shapes {
    shape_planes shapes[];
};

// A point of a rock.
struct rock_spot {
    vec3 in_box;
    vec3 half_m; // of the whole rock, however it has shrunk
    mat3 turn;   // from its own axes to the world's
    float diameter_m, footprint_m;
    uint shape, bits;
};

struct facets {
    vec3 normal; // along the rock's own axes
    float bed;   // from 0 to 1, and of its own for each facet
    float edge;  // 0 on a facet, and about a half where two meet
};

struct skin {
    vec3 albedo, normal;
    float open;
};

facets facets_at(rock_spot spot, vec3 in_box, float sharpness) {
    vec4 sum = vec4(0.0);
    vec2 weights = vec2(1e-30, 0.0);
    float first = unit_of_bits(spot.bits);
    for (int facet = 0; facet < SHAPE_FACETS; facet++) {
        vec4 plane = shapes[spot.shape].facets[facet];
        float weight = exp2(clamp(sharpness * (dot(plane.xyz, in_box) + plane.w - 1.0), -40.0, 40.0));
        sum += weight * vec4(plane.xyz, fract(first + 0.618 * float(facet)));
        weights += vec2(weight, weight * weight);
    }
    sum /= weights.x;
    return facets(normalize(sum.xyz / spot.half_m), sum.w, 1.0 - weights.y / (weights.x * weights.x));
}

float rock_tile_level(rock_spot spot, float tile_m) {
    return log2(0.55 * spot.footprint_m * float(NOISE_TEXELS) / tile_m); // the finest octave spans four texels
}

vec3 rock_tile_place(rock_spot spot, float tile_m) {
    return spot.in_box * spot.half_m / tile_m + vec3(uvec3(spot.bits, spot.bits >> 8, spot.bits >> 16) & 255U) / 256.0;
}

// Laid on along the three axes, by weights whose squares sum to 1.
vec4 mottle_on(rock_spot spot, vec3 weights, float tile_m) {
    float level = rock_tile_level(spot, tile_m);
    if (level >= float(NOISE_LEVELS - 1)) {
        return vec4(0.0);
    }
    vec3 at = rock_tile_place(spot, tile_m);
    return weights.x * textureLod(ground_mottle, at.yz, level) + weights.y * textureLod(ground_mottle, at.zx, level) +
           weights.z * textureLod(ground_mottle, at.xy, level);
}

// The slope along the rock's axes, and the height.
vec4 creases_on(rock_spot spot, vec3 weights, float tile_m) {
    float level = rock_tile_level(spot, tile_m);
    vec3 at = rock_tile_place(spot, tile_m);
    at.y *= 1.6; // along the bedding
    vec3 x = weights.x * textureLod(ground_creases, at.yz, level).xyz;
    vec3 y = weights.y * textureLod(ground_creases, at.zx, level).xyz;
    vec3 z = weights.z * textureLod(ground_creases, at.xy, level).xyz;
    return vec4(y.y + z.x, x.x + z.y, x.y + y.x, x.z + y.z + z.z);
}

// Crusts of pale grey and of yellow-green, and dark stains. Stones that have lain long carry most.
vec3 with_lichen(vec3 albedo, float age, vec4 broad, vec4 patchy, vec4 grain) {
    const vec3 PALE = vec3(0.3, 0.315, 0.27), YELLOW = vec3(0.23, 0.22, 0.07), STAIN = vec3(0.5, 0.5, 0.48);
    float bare = mix(2.6, 0.9, age);
    albedo *= mix(vec3(1.0), STAIN, age * smoothstep(-0.2, 1.2, 0.7 * broad.w + 0.5 * patchy.w + 0.35 * grain.w));
    albedo = mix(albedo, PALE, 0.75 * smoothstep(bare, bare + 0.3, patchy.x + 0.5 * broad.x + 0.3 * grain.y));
    return mix(albedo, YELLOW, 0.6 * smoothstep(bare + 0.5, bare + 0.9, patchy.y + 0.7 * broad.y + 0.4 * grain.z));
}

// How much of the pixel a crack takes. It follows a plane, and peters out.
float crack_at(rock_spot spot, vec4 broad, vec4 patchy) {
    vec4 plane = unpackUnorm4x8(hash_bits(~spot.bits)) - 0.5;
    float off_m = dot(normalize(plane.xyz + 1e-3), spot.in_box * spot.half_m) +
                  spot.diameter_m * (0.4 * plane.w + 0.012 * broad.x) + 0.002 * patchy.z;
    float width_m = 0.004 * spot.diameter_m * saturate(0.5 * broad.y + 3.0 * plane.x + 0.5);
    float blurred_m = width_m + 0.7 * spot.footprint_m;
    return saturate(2.0 - 2.0 * abs(off_m) / blurred_m) * width_m / blurred_m;
}

skin skin_at(rock_spot spot) {
    const vec3 PATINA = vec3(0.72, 0.7, 0.62);
    const float PATCH_TILE_M = 1.3, GRAIN_TILE_M = 0.17;
    vec2 form = shapes[spot.shape].form.xy;
    float angular = 1.0 - form.y, own = unit_of_bits(hash_bits(spot.bits));
    vec3 weights = spot.in_box * spot.in_box;
    weights = normalize(weights * weights + 1e-6);
    vec4 broad = mottle_on(spot, weights, 6.0 * spot.diameter_m);
    vec4 patchy = mottle_on(spot, weights, PATCH_TILE_M), grain = mottle_on(spot, weights, GRAIN_TILE_M);
    vec4 folds = creases_on(spot, weights, 5.0 * spot.diameter_m);

    // The longest octave alone, whose contours are simple.
    rock_spot blurred = spot;
    blurred.footprint_m = max(spot.footprint_m, 0.2 * spot.diameter_m);
    vec4 flakes = mottle_on(blurred, weights, 4.0 * spot.diameter_m);

    float sharpness = min(1.7 * form.x, 0.25 * spot.diameter_m / spot.footprint_m + 8.0);
    facets face = facets_at(spot, spot.in_box + 0.03 * broad.xyz, sharpness);
    // Flakes have come off, and left scars that are flat, each at its own tilt.
    float crispness = min(0.04 * spot.diameter_m / spot.footprint_m, 12.0);
    vec3 scars = clamp((flakes.xyz + 0.12 * broad.yzw) * 2.0 * crispness, -1.0, 1.0);
    vec3 tilt = 0.13 * folds.xyz + mix(0.04, 0.13, angular) * scars + 0.05 * patchy.zwx + 0.08 * grain.xyz;
    vec3 normal = normalize(face.normal + tilt - face.normal * dot(face.normal, tilt));

    skin stone;
    stone.normal = spot.turn * normal;
    stone.albedo = rock_albedo(mix(own, face.bed, 0.25 + 0.3 * angular));
    stone.albedo = mix(stone.albedo, PATINA * luminance(stone.albedo), 0.55 * form.y + 0.15);
    stone.albedo *=
        exp(0.4 * (fract(7.0 * own) - 0.5) + 0.3 * (face.bed - 0.5) + 0.11 * broad.z + 0.12 * patchy.z +
            0.05 * angular * scars.x + 0.13 * grain.x + 0.4 * angular * angular * face.edge - 0.05 * folds.w);
    float age = mix(0.4, 1.0, sqrt(form.y)) * (0.4 + 0.6 * fract(13.0 * own)) * (1.0 - 0.6 * ground.aridity) *
                smoothstep(-0.6, 0.5, stone.normal.y) * smoothstep(0.0, 0.3, spot.diameter_m);
    stone.albedo = with_lichen(stone.albedo, saturate(1.5 * age), broad, patchy, grain);
    stone.open = 1.0 - 0.25 * smoothstep(0.5, 1.8, folds.w);
    stone.albedo *= 1.0 - 0.8 * crack_at(spot, broad, patchy);
    return stone;
}

#endif
