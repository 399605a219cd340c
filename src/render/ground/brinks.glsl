// A dune's brink is a crease, which the map of slopes blurs over three cells. This gives each side its own slope back.
#ifndef WLK_RENDER_GROUND_BRINKS_GLSL
#define WLK_RENDER_GROUND_BRINKS_GLSL

#include "render/ground/maps.glsl"

vec2 slope_beside(vec2 uv, vec2 cells) {
    return textureLod(ground_relief, uv + cells / vec2(textureSize(ground_relief, 0)), 0.0).xy;
}

vec2 with_brinks(vec2 uv, vec2 slope, float footprint_m) {
    const float SIDE_CELLS = 1.5, SHARPEST = 14.0;
    const vec2 BENDS = vec2(0.13, 0.32); // changes of slope over two cells, from a round crest's to a brink's
    float sharpness = min(ground.map_cell_m / footprint_m, SHARPEST);
    if (sharpness <= 1.0) {
        return slope;
    }
    vec2 eastward = slope_beside(uv, vec2(1, 0)) - slope_beside(uv, vec2(-1, 0));
    vec2 southward = slope_beside(uv, vec2(0, 1)) - slope_beside(uv, vec2(0, -1));
    float creased = smoothstep(BENDS.x, BENDS.y, -eastward.x - southward.y);
    if (creased == 0.0) {
        return slope;
    }
    vec2 across = SIDE_CELLS * normalize(eastward + southward * (dot(eastward, southward) < 0.0 ? -1.0 : 1.0));
    vec2 one = slope_beside(uv, across), other = slope_beside(uv, -across);
    vec2 gap = one - other;
    float way = dot(slope - 0.5 * (one + other), gap) / (dot(gap, gap) + 1e-4);
    return slope + creased * gap * (clamp(way * sharpness, -0.5, 0.5) - way);
}

#endif
