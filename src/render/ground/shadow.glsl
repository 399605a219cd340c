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

// The shares of the sun and of the sky that the crags round a place leave to it.
vec2 past_crags(vec2 place, vec3 sun) {
    const float DOUBT = 0.3; // in a horizon one texel away
    float tangent = sun.y / max(length(sun.xz), 1e-3);
    vec2 shares = vec2(0.0);
    float left = 1.0;
    for (int index = 0; index < NEAR_CASCADES && ground.detail > 0.0 && left > 0.0; index++) {
        vec4 cascade = ground.near_cascades[index];
        vec2 at = (place - cascade.xy) / (0.5 * cascade.z * ground.cascade_texels);
        float weight = left * fade_out(0.6, 0.9, length(at));
        if (weight > 0.0) {
            vec3 horizon = textureLod(ground_horizons, (0.5 * at + 0.5 + vec2(index, 2)) / vec2(2, 3), 0.0).xyz;
            float softness = (0.01 + DOUBT * horizon.y) * (1.0 + abs(tangent));
            shares += weight * vec2(smoothstep(-1.5 * softness, 0.5 * softness, tangent - horizon.x), horizon.z);
            left -= weight;
        }
    }
    return shares + left;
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
