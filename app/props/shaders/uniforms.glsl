// What every shader of the props reads, laid out as in uniforms.h.
#define WLK_FIRST_BINDING 5
#include "welkin/welkin.glsl"

const float PI = 3.14159265;
const float LARGEST_HALF = 60000.0; // the colour image holds half floats

struct lamp {
    vec3 position;
    uint kind;
    vec3 direction;
    vec4 strength;
    vec4 shape;
};

const int SKY_COLUMNS = 8, SKY_ROWS = 6, SKY_MAPS = SKY_COLUMNS * SKY_ROWS;

struct sky_map {
    mat4 from_position;
    vec3 direction;
    float texel_m;
};

layout(std140, binding = 0) uniform props_block {
    mat4 clip_from_camera;
    mat4 shadow_from_position;
    vec4 viewer;
    vec4 viewport;
    vec3 origin;
    float pre_exposure;
    float shadow_texel_m;
    float clear_depth;
    uint lamp_count;
    float leaf_fall, autumn_color, litter;
    sky_map sky[SKY_MAPS];
    lamp lamps[128];
    mat4 movers[32];
}
props;

#ifdef VULKAN
const bool clips_from_minus_one = false;
#else
layout(location = 0) uniform bool clips_from_minus_one; // where there is no glClipControl()
#endif

vec4 device_clip(vec4 clip) {
    return clips_from_minus_one ? vec4(clip.xy, 2.0 * clip.z - clip.w, clip.w) : clip;
}

// A position, or with a `w` of 0 a direction.
vec3 moved(vec3 own, float w, float mover) {
    return mover > 0.0 ? (props.movers[int(mover) - 1] * vec4(own, w)).xyz : own;
}

// How far Welkin's round Earth has fallen away, under a position of the camera's.
vec3 sag(vec3 seen) {
    vec2 from_eye = wlk_from_eye_m(seen).xz;
    return vec3(0.0, 0.5 * dot(from_eye, from_eye) / WLK_EARTH_RADIUS_M, 0.0);
}

// Between the props' own positions and the camera's.
vec3 seen_at(vec3 position) {
    return position + props.origin - sag(position + props.origin);
}

vec3 position_of(vec3 seen) {
    return seen + sag(seen) - props.origin;
}

vec3 toward_viewer(vec3 seen) {
    return normalize(props.viewer.xyz - props.viewer.w * seen);
}
