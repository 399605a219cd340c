// What the weather and the season do to a vertex. `change` is as in geometry.h.
#include "uniforms.glsl"
#define WLK_MANTLE_BINDING 13
#include "welkin/surfaces.glsl"

const float EVERGREEN = -2.0;

float snow_depth_m(vec2 place) {
    return wlk_weathering_at(seen_at(vec3(place.x, 0.0, place.y))).snow_depth_m;
}

bool is_deciduous(vec4 change) {
    return change.w < 0.0 && change.w > EVERGREEN;
}

// A cap with too little snow, and a leaf that has fallen, shrink to a point.
vec3 changed(vec3 own, vec2 anchor, vec4 change) {
    const float THINNEST_M = 0.03; // less is left to the surfaces' pass
    if (change.w > 0.0) {
        float depth_m = snow_depth_m(anchor);
        return depth_m < THINNEST_M ? vec3(0.0) : own + change.w * tanh(min(depth_m / change.w, 9.0)) * change.xyz;
    }
    bool is_gone = change.w < EVERGREEN ? props.litter == 0.0 : is_deciduous(change) && props.leaf_fall > -change.w;
    return is_gone ? own + change.xyz : own;
}

// The leaves that will fall first turn first.
vec3 changed_color(vec3 color, vec4 change) {
    const vec3 GOLD = vec3(3.4, 1.75, 0.22), RUSSET = vec3(2.4, 0.85, 0.2);
    float turned = is_deciduous(change) ? smoothstep(-0.45, 0.45, props.autumn_color + change.w) : 0.0;
    return mix(color, color.g * mix(RUSSET, GOLD, clamp(color.g / (color.r + 1e-4) - 0.9, 0.0, 1.0)), turned);
}

// Leaves shed the rain, and hold the snow.
float changed_weathering(float weathering, vec3 own, vec4 change) {
    const float WETTED = 0.3;
    return change.w < 0.0 ? mix(WETTED, 1.0, smoothstep(0.0, 0.03, snow_depth_m(own.xz))) : weathering;
}
