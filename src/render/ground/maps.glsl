// Reads the maps of the grid (see survey.h) at any place of the endless land.
#ifndef WLK_RENDER_GROUND_MAPS_GLSL
#define WLK_RENDER_GROUND_MAPS_GLSL

#include "ground/land.h"
#include "render/ground/ground_blocks.h"
#include "render/view.glsl"

uniform sampler2D ground_relief;
uniform sampler2D ground_form;
uniform sampler2D ground_cover;

// From 1 down to 0. smoothstep() is undefined with its edges swapped.
float fade_out(float from, float to, float x) {
    return 1.0 - smoothstep(from, to, x);
}

vec2 map_uv(vec2 place) {
    return 0.5 + 0.5 * land_source(place, ground.reach_m) / ground.reach_m;
}

// The mip level whose texels are of this size.
float map_level(float size_m) {
    return max(log2(size_m / ground.map_cell_m), 0.0);
}

// A cubic B-spline from four bilinear taps (Sigg and Hadwiger 2005): it shows no trace of the cells.
vec4 smooth_texel(sampler2D map, vec2 uv) {
    vec2 size = vec2(textureSize(map, 0));
    vec2 first = floor(uv * size - 0.5);
    vec2 t = uv * size - 0.5 - first;
    vec2 s = 1.0 - t;
    vec2 second = (4.0 + t * t * (3.0 * t - 6.0)) / 6.0;
    vec2 near = s * s * s / 6.0 + second;
    vec2 low = (first - 0.5 + second / near) / size;
    vec2 high = (first + 1.5 + t * t * t / (6.0 * (1.0 - near))) / size;
    return mix(mix(textureLod(map, high, 0.0), textureLod(map, vec2(low.x, high.y), 0.0), near.x),
               mix(textureLod(map, vec2(high.x, low.y), 0.0), textureLod(map, low, 0.0), near.x), near.y);
}

// Smooth where a cell covers many pixels, and sharp where it covers few.
vec4 map_texel(sampler2D map, vec2 uv, float footprint_m) {
    float sharp = smoothstep(0.08, 0.25, footprint_m / ground.map_cell_m);
    vec4 value = vec4(0.0);
    if (sharp > 0.0) {
        value += sharp * textureLod(map, uv, map_level(footprint_m));
    }
    if (sharp < 1.0) {
        value += (1.0 - sharp) * smooth_texel(map, uv);
    }
    return value;
}

#endif
