// The land's shadow, from the maps of its horizon toward the sun.
#ifndef WLK_RENDER_GROUND_SHADOW_GLSL
#define WLK_RENDER_GROUND_SHADOW_GLSL

#include "render/ground/maps.glsl"
#include "render/public.glsl"

uniform sampler2D ground_horizons;

vec4 horizon_at(vec2 place) {
    return ground.relief_m > 0.0 ? wlk_horizon_at(ground_horizons, ground.cascades, ground.cascade_texels, place)
                                 : WLK_OPEN_HORIZON;
}

// The share of the sun that the land leaves to a point in the air, relative to the eye.
float land_shadow_aloft(vec3 point) {
    float above_lowest_m = height_of(point) - ground.lowest_m;
    if (above_lowest_m >= ground.relief_m || ground.relief_m == 0.0) {
        return 1.0;
    }
    float shaded_m = horizon_at(ground.focus_place + view.eye_from_focus.xz + point.xz).z;
    return smoothstep(-60.0, 60.0, above_lowest_m - shaded_m);
}

#endif
