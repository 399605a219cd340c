// How the snow on the ground thins out under roofs: see ground_eaves.comp.
#ifndef WLK_RENDER_GROUND_EAVES_GLSL
#define WLK_RENDER_GROUND_EAVES_GLSL

#include "render/surfaces/mantle.glsl"

uniform sampler2D ground_eaves;

// The share of the snow's thickness that is left at a point, that share's slope, and how far the map reaches there.
vec4 under_eaves(vec3 point) {
    const vec4 OPEN = vec4(1.0, 0.0, 0.0, 0.0);
    if (weathering.land.has_eaves == 0) {
        return OPEN;
    }
    vec2 at = (view.eye_from_focus.xz + point.xz - weathering.land.eaves_from_focus_m) / (EAVES_TEXELS * EAVES_TEXEL_M);
    float within = 1.0 - smoothstep(0.42, 0.49, max(abs(at.x), abs(at.y)));
    return within > 0.0 ? mix(OPEN, vec4(textureLod(ground_eaves, at + 0.5, 0.0).xyz, 1.0), within) : OPEN;
}

#endif
