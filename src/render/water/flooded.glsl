// What the ground's shader knows of the water. It has no sampler to spare.
#ifndef WLK_RENDER_WATER_FLOODED_GLSL
#define WLK_RENDER_WATER_FLOODED_GLSL

#include "render/water/shore.glsl"

layout(r32f) uniform readonly image2D wlk_water_level_map;

const float FAR_ABOVE_WATER_M = 100.0;

// Negative under a pool. `uv` is in the ground's maps.
float above_water_m(vec2 uv, float height_m) {
    ivec2 size = imageSize(wlk_water_level_map);
    return size.x > 1 ? height_m - imageLoad(wlk_water_level_map, min(ivec2(uv * vec2(size)), size - 1)).x
                      : FAR_ABOVE_WATER_M;
}

#endif
