// A particle in the picture: a line with round ends, or a wisp within one.
#ifndef WLK_RENDER_PRECIPITATION_SPRITE_GLSL
#define WLK_RENDER_PRECIPITATION_SPRITE_GLSL

#include "render/precipitation/blocks.h"
#include "render/view.glsl"

struct sprite {
    vec2 middle_px, half_px; // from the middle to one end
    float radius_px;
    float edge_px;    // the width of its blur, about the radius; 0 for a wisp
    float distance_m; // of its farthest part
    float soft_m;     // it fades over this distance before a surface
    vec3 light;       // exposed
    float opacity;
    float outline; // toward 1 it is ragged, and toward -1 pointed
    float streaky; // at 1 it tapers and glints along its length; a wisp's skew
    float phase;   // of those rags and glints, in turns
};

struct packed_sprite {
    uvec4 place, looks;
};

const float SOFTNESS_STOPS = 10.0;

packed_sprite pack_sprite(sprite it) {
    vec4 shape = vec4(it.outline, it.streaky, it.phase, log2(it.soft_m) / SOFTNESS_STOPS);
    return packed_sprite(
        uvec4(floatBitsToUint(it.middle_px), packHalf2x16(it.half_px), packHalf2x16(vec2(it.radius_px, it.edge_px))),
        uvec4(floatBitsToUint(it.distance_m), packHalf2x16(it.light.rg), packHalf2x16(vec2(it.light.b, it.opacity)),
              packSnorm4x8(shape)));
}

sprite unpack_sprite(packed_sprite it) {
    vec2 widths_px = unpackHalf2x16(it.place.w);
    vec4 color = vec4(unpackHalf2x16(it.looks.y), unpackHalf2x16(it.looks.z));
    vec4 shape = unpackSnorm4x8(it.looks.w);
    return sprite(uintBitsToFloat(it.place.xy), unpackHalf2x16(it.place.z), widths_px.x, widths_px.y,
                  uintBitsToFloat(it.looks.x), exp2(SOFTNESS_STOPS * shape.w), color.rgb, color.a, shape.x, shape.y,
                  shape.z);
}

const float RAGGEDNESS = 0.3; // of the radius

// From its line to where nothing is drawn.
float sprite_reach_px(sprite it) {
    return it.radius_px * (1.0 + RAGGEDNESS * max(it.outline, 0.0)) + 0.5 * it.edge_px;
}

#endif
