// What trails_trace.comp has found under each pixel of the ground, for the shaders that colour and wet it.
#ifndef WLK_RENDER_TRAILS_TRAILS_GLSL
#define WLK_RENDER_TRAILS_TRAILS_GLSL

#include "render/trails/layout.h"
#include "welkin/trails.glsl"

#ifndef TRAIL_PIXELS_ACCESS
#define TRAIL_PIXELS_ACCESS readonly
#endif

// A bit for each texel about the eye that is trampled; a word for each pixel, which is 0 away from trails; and then
// TRAIL_WORDS more for each pixel. The ground's shader has room for nothing but this buffer.
layout(std430) TRAIL_PIXELS_ACCESS buffer trail_pixels {
    vec2 eye_texels; // among the bits
    float texels_per_m;
    uint row_pixels; // 0 while there are no trails
    uint pixels;
    uint words[];
}
traced;

const float MOST_TONE = 2.0;

uint trail_index(ivec2 pixel) {
    return uint(pixel.y) * traced.row_pixels + uint(pixel.x);
}

bool is_on_trail(ivec2 pixel) {
    return traced.row_pixels != 0u && traced.words[TRAMPLED_WORDS + trail_index(pixel)] != 0u;
}

// Its position is the level offset from the untouched surface, and its normal is the one it would have on level ground.
wlk_print print_under(ivec2 pixel) {
    uint at = TRAMPLED_WORDS + traced.pixels + TRAIL_WORDS * trail_index(pixel);
    vec4 light = unpackUnorm4x8(traced.words[TRAMPLED_WORDS + trail_index(pixel)]),
         floor_of = unpackUnorm4x8(traced.words[at]);
    vec4 rest = unpackUnorm4x8(traced.words[at + 1u]);
    vec2 rise = unpackHalf2x16(traced.words[at + 2u]), shift = unpackHalf2x16(traced.words[at + 3u]);
    return wlk_print(vec3(shift.x, 0.0, shift.y), normalize(vec3(-rise.x, 1.0, -rise.y)), 0.0, rest.x, rest.y,
                     floor_of.x, floor_of.y, floor_of.z, floor_of.w, MOST_TONE * light.w * (255.0 / 254.0), light.x,
                     light.y, rest.z, light.z);
}

#endif
