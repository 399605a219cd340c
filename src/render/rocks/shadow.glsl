// What the rocks take from the light on the ground.
#ifndef WLK_RENDER_ROCKS_SHADOW_GLSL
#define WLK_RENDER_ROCKS_SHADOW_GLSL

#include "render/view.glsl"

// The shares of the sun and of the sky that they leave a point, relative to the eye.
vec2 past_rocks(vec3 point, float footprint_m) {
    return vec2(1.0);
}

#endif
