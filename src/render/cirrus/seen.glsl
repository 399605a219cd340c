// Draws the cirrus before a pixel's surface, anew in every frame: it has no history to smear.
#ifndef WLK_RENDER_CIRRUS_SEEN_GLSL
#define WLK_RENDER_CIRRUS_SEEN_GLSL

#include "render/cirrus/order.glsl"
#include "render/cirrus/sight.glsl"
#include "render/cirrus/squares.glsl"

layout(std430) readonly buffer cirrus_squares {
    vec4 values[];
};

vec4 cirrus_value(ivec2 pixel, int plane) {
    return values[square_value(pixel >> cirrus.square_bits, plane)];
}

bool has_cirrus(ivec2 pixel) {
    return world.cirrus_m > 0.0 && cirrus_value(pixel, PATHS_PLANE).yw != vec2(0.0);
}

// The optical depth, and the shading weighted by it.
vec2 ice_in_sheet(int index, ivec2 pixel, vec2 path, vec2 levels, float end_m) {
    float path_m = min(end_m - path.x, path.y);
    if (path_m <= 0.0) {
        return vec2(0.0);
    }
    vec2 offset = vec2(pixel & ((1 << cirrus.square_bits) - 1)) - square_half_px();
    int plane = SHEET_PLANES + 3 * index;
    vec4 places = cirrus_value(pixel, plane) +
                  vec4(mat2(cirrus_value(pixel, plane + 1)) * offset, mat2(cirrus_value(pixel, plane + 2)) * offset);
    vec2 depths = fibrous_depth(index, places.xy, places.zw, fibre_lens(levels.x, levels.y));
    return depths.x * path_m / SHEET_THICKNESS_M * vec2(1.0, depths.y);
}

// For a pixel that has some.
vec4 with_cirrus_seen(vec4 cloud, float cloud_m, ivec2 pixel, float distance_m) {
    vec2 uv = pixel_uv(pixel);
    float in_front = cloud.a < 1.0 ? cirrus_in_front(ray_start(uv), view_point(uv, cloud_m)) : 0.0;
    if (cloud.a + in_front <= 0.0) {
        return cloud;
    }
    vec4 paths = cirrus_value(pixel, PATHS_PLANE), levels = cirrus_value(pixel, LEVELS_PLANE);
    vec2 ice = ice_in_sheet(0, pixel, paths.xy, levels.xy, distance_m) +
               ice_in_sheet(1, pixel, paths.zw, levels.zw, distance_m);
    ice_light light = ice_light(cirrus_value(pixel, DIFFUSE_PLANE).rgb, cirrus_value(pixel, BEAM_PLANE).rgb);
    vec4 seen = lit_ice(light, ice_phases_toward(view_direction(uv)), ice.x, ice.y / max(ice.x, FAINTEST_ICE));
    return with_cirrus(cloud, min(seen, LARGEST_HALF), in_front);
}

#endif
