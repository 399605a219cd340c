// The height of the land, by the same spline as the core's queries.
#ifndef WLK_RENDER_GROUND_HEIGHTS_GLSL
#define WLK_RENDER_GROUND_HEIGHTS_GLSL

#include "ground/land.h"
#include "render/ground/ground_blocks.h"

uniform sampler2D ground_heights;

float spline_height_m(vec2 source) {
    vec2 size = vec2(textureSize(ground_heights, 0));
    vec2 at = source / (2.0 * ground.reach_m) * size + 0.5 * (size - 1.0);
    vec2 first = floor(at);
    vec2 t = at - first;
    vec4 rows;
    for (int pair = 0; pair < 2; pair++) {
        vec4 west = textureGather(ground_heights, (first + vec2(0, 2 * pair)) / size);
        vec4 east = textureGather(ground_heights, (first + vec2(2, 2 * pair)) / size);
        rows[2 * pair] = land_spline(west.w, west.z, east.w, east.z, t.x);
        rows[2 * pair + 1] = land_spline(west.x, west.y, east.x, east.y, t.x);
    }
    return land_spline(rows.x, rows.y, rows.z, rows.w, t.y);
}

float above_lowest_m(vec2 place) {
    if (ground.relief_m == 0.0 || land_beyond_m(place, ground.reach_m) >= LAND_FADE_END_M) {
        return 0.0;
    }
    return max(spline_height_m(land_source(place, ground.reach_m)) - ground.lowest_m, 0.0) *
           land_gain(place, ground.reach_m);
}

#endif
