// What changes slowly over the water is found once for a block of pixels, by water_outlook.comp.
#ifndef WLK_RENDER_WATER_OUTLOOK_GLSL
#define WLK_RENDER_WATER_OUTLOOK_GLSL

#include "render/view.glsl"
#include "render/water/blocks.h"

// The distance of the block's surface; the steepest climb at which its mirror may meet land; and the range at which
// that of level water does.
uniform sampler2D water_outlook;
uniform sampler2D water_light; // the beam's lux times the world's exposure, and the share of the sky that is open

layout(std430) readonly buffer water_eye_words {
    water_eye eye;
};

vec2 outlook_uv(vec2 place_px) {
    return min(place_px, view.size - float(water_view.block_px)) * water_view.outlook_per_px;
}

// Between the four blocks round a pixel, but for those that show something much nearer or farther.
vec4 light_at(ivec2 pixel, float distance_m) {
    const float ALIKE = 0.4, STRANGE = 1e-3;
    vec2 at = outlook_uv(vec2(pixel) + 0.5) * water_view.outlook_size - 0.5, first = floor(at), way = at - first;
    vec2 per_texel = water_view.outlook_per_px * float(water_view.block_px);
    float own_m = min(distance_m, PICTURE_FARTHEST_M);
    vec4 apart_m = abs(textureGather(water_outlook, (first + 1.0) * per_texel, 0) - own_m);
    vec4 weights = max(1.0 - apart_m / (ALIKE * abs(own_m) + 64.0 * view.pixel_m), STRANGE) *
                   vec4(1.0 - way.x, way.x, way.x, 1.0 - way.x) * vec4(way.yy, 1.0 - way.yy);
    way = (weights.y + weights.zx) / (weights.x + weights.y + weights.z + weights.w);
    return textureLod(water_light, (first + 0.5 + way) * per_texel, 0.0);
}

float steepest_land_at(vec2 uv) {
    vec4 climbs = textureGather(water_outlook, outlook_uv(uv * view.size), 1);
    return max(max(climbs.x, climbs.y), max(climbs.z, climbs.w));
}

float nearest_mirrored_m(vec2 uv) {
    vec4 ranges_m = textureGather(water_outlook, outlook_uv(uv * view.size), 2);
    return min(min(ranges_m.x, ranges_m.y), min(ranges_m.z, ranges_m.w));
}

#endif
