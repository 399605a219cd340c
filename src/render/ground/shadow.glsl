// The land's shadow, from the maps of its horizon toward the sun.
#ifndef WLK_RENDER_GROUND_SHADOW_GLSL
#define WLK_RENDER_GROUND_SHADOW_GLSL

#include "render/ground/maps.glsl"

uniform sampler2D ground_horizons;

// The tangent of the horizon toward the sun and its inverse distance, from the finest cascades that hold the place.
vec2 horizon_at(vec2 place) {
    vec2 horizon = vec2(0.0);
    float left = 1.0;
    for (int index = 0; index < CASCADES && left > 0.0 && ground.relief_m > 0.0; index++) {
        vec4 cascade = ground.cascades[index];
        vec2 at = (place - cascade.xy) / (0.5 * cascade.z * ground.cascade_texels);
        float weight = left * fade_out(0.8, 0.98, max(abs(at.x), abs(at.y)));
        if (weight > 0.0) {
            horizon +=
                weight * textureLod(ground_horizons, 0.25 * (at + 1.0) + 0.5 * vec2(index & 1, index >> 1), 0.0).xy;
            left -= weight;
        }
    }
    return horizon - vec2(0.2 * left, 0.0);
}

// The share of the sun that the land leaves to a point in the air, relative to the eye.
float land_shadow_aloft(vec3 point) {
    float above_lowest_m = height_of(point) - ground.lowest_m;
    if (above_lowest_m >= ground.relief_m || ground.relief_m == 0.0) {
        return 1.0;
    }
    vec2 place = ground.focus_place + view.eye_from_focus.xz + point.xz;
    float land_m = textureLod(ground_relief, map_uv(place), 1.0).z * land_gain(place, ground.reach_m);
    float rise = dot(world.sun_direction, up_at(point));
    vec2 horizon = horizon_at(place);
    float clearance =
        rise * inversesqrt(1.001 - rise * rise) - horizon.x + max(above_lowest_m - land_m, 0.0) * horizon.y;
    return smoothstep(-0.015, 0.015, clearance);
}

#endif
