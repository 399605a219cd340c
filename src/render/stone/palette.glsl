// The colours of the land's rock.
#ifndef WLK_RENDER_STONE_PALETTE_GLSL
#define WLK_RENDER_STONE_PALETTE_GLSL

#include "render/view.glsl"

// The albedo of one bed, for a number from 0 to 1.
vec3 rock_albedo(float bed) {
    return mix(vec3(0.17), vec3(0.22, 0.18, 0.14), bed);
}

#endif
