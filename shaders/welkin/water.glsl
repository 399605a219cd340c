// Lakes and rivers, for a host's own shaders: Vulkan GLSL, or OpenGL GLSL from 4.30, in any stage.
#ifndef WLK_WATER_GLSL
#define WLK_WATER_GLSL

// Between four texels of a map of heights, which a sampler need not filter.
float wlk_water_level(sampler2D map, vec2 uv) {
    vec2 size = vec2(textureSize(map, 0)), at = uv * size - 0.5, first = floor(at), way = at - first;
    vec4 heights = textureGather(map, (first + 1.0) / size);
    vec2 rows = heights.wx + way.x * (heights.zy - heights.wx);
    return rows.x + way.y * (rows.y - rows.x);
}

#endif
