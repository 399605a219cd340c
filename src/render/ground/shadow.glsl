// The land's shadow, from the maps of its horizon toward the sun.
#ifndef WLK_RENDER_GROUND_SHADOW_GLSL
#define WLK_RENDER_GROUND_SHADOW_GLSL

#include "render/ground/maps.glsl"

uniform sampler2D ground_horizons;

// The tangent of the horizon toward the sun and its inverse distance, and how far above the lowest land the air is
// in shadow; from the finest cascades that hold the place.
vec3 horizon_at(vec2 place) {
    vec3 horizon = vec3(0.0);
    float left = 1.0;
    for (int index = 0; index < CASCADES && left > 0.0 && ground.relief_m > 0.0; index++) {
        vec4 cascade = ground.cascades[index];
        vec2 at = (place - cascade.xy) / (0.5 * cascade.z * ground.cascade_texels);
        float weight = left * fade_out(0.8, 0.98, max(abs(at.x), abs(at.y)));
        if (weight > 0.0) {
            horizon +=
                weight * textureLod(ground_horizons, 0.25 * (at + 1.0) + 0.5 * vec2(index & 1, index >> 1), 0.0).xyz;
            left -= weight;
        }
    }
    return horizon - vec3(0.2 * left, 0.0, 0.0);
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
