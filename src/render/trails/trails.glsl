// What trails_trace.comp has found under each pixel of the ground, for the shaders that colour and wet it.
#ifndef WLK_RENDER_TRAILS_TRAILS_GLSL
#define WLK_RENDER_TRAILS_TRAILS_GLSL

#include "render/trails/layout.h"
#include "welkin/trails.glsl"

#ifndef TRAIL_PIXELS_ACCESS
#define TRAIL_PIXELS_ACCESS readonly
#endif

// A bit for each texel about the eye that is trampled. Then a word for each run of pixels: 0 away from trails, or where
// the TRAIL_WORDS of each of its pixels start. The ground's shader has room for nothing but this buffer.
layout(std430) TRAIL_PIXELS_ACCESS buffer trail_pixels {
    vec2 eye_texels; // among the bits
    float texels_per_m;
    uint row_runs; // 0 while there are no trails
    uint runs;
    uint words[];
}
traced;

const float MOST_TONE = 255.0 / 128.0; // so that 1 is exact

uint first_word_of(uint listed, uint runs) {
    return TRAMPLED_WORDS + runs + RUN_PIXELS * TRAIL_WORDS * listed;
}

// 0 for a pixel that the trails leave as it is.
uint trail_word_of(ivec2 pixel) {
    uvec2 at = uvec2(pixel);
    uint first = traced.row_runs != 0u ? traced.words[TRAMPLED_WORDS + at.y * traced.row_runs + at.x / RUN_PIXELS] : 0u;
    uint own = first + TRAIL_WORDS * (at.x % RUN_PIXELS);
    return first != 0u && traced.words[own] != 0u ? own : 0u;
}

bool is_on_trail(ivec2 pixel) {
    return trail_word_of(pixel) != 0u;
}

// Its position is the level offset from the untouched surface, and its normal is the one it would have on level ground.
wlk_print print_from(uint at) {
    vec4 light = unpackUnorm4x8(traced.words[at]), floor_of = unpackUnorm4x8(traced.words[at + 1u]);
    vec4 rest = unpackUnorm4x8(traced.words[at + 2u]);
    vec2 rise = unpackHalf2x16(traced.words[at + 3u]), shift = unpackHalf2x16(traced.words[at + 4u]);
    return wlk_print(vec3(shift.x, 0.0, shift.y), normalize(vec3(-rise.x, 1.0, -rise.y)), 0.0, rest.x, rest.y,
                     floor_of.x, floor_of.y, floor_of.z, rest.w, floor_of.w, MOST_TONE * light.w, light.x, light.y,
                     rest.z, light.z);
}

wlk_print print_under(ivec2 pixel) {
    return print_from(trail_word_of(pixel));
}

#endif
