// What changes slowly over the water is found once for a block of pixels, by water_light.comp and water_outlook.comp.
#ifndef WLK_RENDER_WATER_OUTLOOK_GLSL
#define WLK_RENDER_WATER_OUTLOOK_GLSL

#include "render/view.glsl"
#include "render/water/blocks.h"

// The distance of the block's surface; the climb and the range of the skyline from there; and the range at which a
// low ray meets land. A block that has not looked has the steepest of climbs, at no range.
uniform sampler2D water_outlook;
uniform sampler2D water_light; // the beam's lux times the world's exposure, and the share of the sky that is open

layout(std430) readonly buffer water_eye_words {
    water_eye eye;
};

// The steepest skyline in each region of blocks. Their rows have a border of one.
layout(std430) readonly buffer water_region_words {
    float steepest[];
};

// Above this climb a pixel's mirror has only sky, even if ripples turn it some way aside.
float open_above(ivec2 pixel) {
    ivec2 region = pixel >> water_view.block_bits + ivec2(REGION_BITS_X, REGION_BITS_Y);
    int at = region.y * water_view.regions_across + region.x;
    return water_view.outlook_steps > 0 ? max(max(steepest[at], steepest[at + 1]), steepest[at + 2])
                                        : PICTURE_FARTHEST_M;
}

float least_of(vec4 four) {
    return min(min(four.x, four.y), min(four.z, four.w));
}

float greatest_of(vec4 four) {
    return max(max(four.x, four.y), max(four.z, four.w));
}

vec2 outlook_uv(vec2 place_px) {
    return min(place_px, water_view.last_block_px) * water_view.outlook_per_px;
}

// Between the four blocks round a pixel, but for those that show something much nearer or farther.
vec4 light_at(ivec2 pixel, float distance_m) {
    const float ALIKE = 0.4, STRANGE = 1e-3;
    vec2 uv = outlook_uv(vec2(pixel) + 0.5);
    vec4 light = textureLod(water_light, uv, 0.0);
    float own_m = min(distance_m, PICTURE_FARTHEST_M), alike_m = ALIKE * abs(own_m) + 64.0 * view.pixel_m;
    vec4 apart_m = abs(textureGather(water_outlook, uv, 0) - own_m);
    if (greatest_of(apart_m) < 0.25 * alike_m) {
        return light;
    }
    vec2 at = uv * water_view.outlook_size - 0.5, first = floor(at), way = at - first;
    vec4 weights = max(1.0 - apart_m / alike_m, STRANGE) * vec4(1.0 - way.x, way.x, way.x, 1.0 - way.x) *
                   vec4(way.yy, 1.0 - way.yy);
    way = (weights.y + weights.zx) / (weights.x + weights.y + weights.z + weights.w);
    return textureLod(water_light, (first + 0.5 + way) / water_view.outlook_size, 0.0);
}

#endif
