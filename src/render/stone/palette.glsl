// The colours of the land's rock.
#ifndef WLK_RENDER_STONE_PALETTE_GLSL
#define WLK_RENDER_STONE_PALETTE_GLSL

#include "render/stone/blocks.h"
#include "render/view.glsl"

// The albedo of one bed, for a number from 0 to 1. Each colour has an equal share.
vec3 rock_albedo(float bed) {
    float at = clamp(bed * (stone.last_color + 1.0) - 0.5, 0.0, stone.last_color);
    return mix(stone.palette[int(at)].rgb, stone.palette[int(ceil(at))].rgb, smoothstep(0.1, 0.9, fract(at)));
}

#endif
