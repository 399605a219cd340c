// The height of the land, from the same source as the core's queries.
#ifndef WLK_RENDER_GROUND_HEIGHTS_GLSL
#define WLK_RENDER_GROUND_HEIGHTS_GLSL

#include "render/ground/lattice.glsl"

uniform sampler2D ground_heights;

land_samples samples_round(vec2 first, vec2 way, vec2 size) {
    vec4 north_west = textureGather(ground_heights, first / size);
    vec4 north_east = textureGather(ground_heights, (first + vec2(2, 0)) / size);
    vec4 south_west = textureGather(ground_heights, (first + vec2(0, 2)) / size);
    vec4 south_east = textureGather(ground_heights, (first + vec2(2, 2)) / size);
    return land_samples(vec4(north_west.wz, north_east.wz), vec4(north_west.xy, north_east.xy),
                        vec4(south_west.wz, south_east.wz), vec4(south_west.xy, south_east.xy), way);
}

// A sampler's own weights are too coarse.
ground_traits exact_traits(vec2 uv, vec2 way) {
    return ground_traits(between_four(textureGather(ground_traits_map, uv, 0).wzxy, way),
                         between_four(textureGather(ground_traits_map, uv, 1).wzxy, way), 0.0, 0.0);
}

// With the detail that points so far apart can hold.
float above_lowest_m(vec2 place, float spacing_m) {
    if (ground.relief_m == 0.0 || land_beyond_m(place, ground.reach_m) >= LAND_FADE_END_M) {
        return 0.0;
    }
    vec2 source = land_source(place, ground.reach_m);
    vec2 size = vec2(textureSize(ground_heights, 0));
    vec2 at = source / (2.0 * ground.reach_m) * size + 0.5 * (size - 1.0);
    vec2 first = floor(at);
    land_samples near = samples_round(first, at - first, size);
    float rise_m = samples_height_m(near) - ground.lowest_m;
    if (ground.detail > 0.0 && resolved(ground.unit_m, spacing_m) > 0.0) {
        rise_m += detail_m(0, ground_lattice(), near, exact_traits((first + 1.0) / size, near.way), source, spacing_m);
    }
    return max(rise_m, 0.0) * land_gain(place, ground.reach_m);
}

#endif
