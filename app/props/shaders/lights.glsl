// The props' shadow, and their lamps' light.
#include "uniforms.glsl"

layout(binding = 2) uniform sampler2DShadow shadow_map;

// As wlk_lamp_kind.
const uint SPOT = 2u, RECTANGLE = 3u, DISTANT = 4u;

// The share of the sun that the props leave. Four filtered comparisons make a tent over three texels by three.
float props_shadow(vec3 position) {
    vec3 at = 0.5 * (props.shadow_from_position * vec4(position, 1.0)).xyz + 0.5;
    if (any(notEqual(at.xy, clamp(at.xy, 0.0, 1.0)))) {
        return 1.0;
    }
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float lit = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 uv = at.xy + (vec2(i & 1, i >> 1) - 0.5) * texel;
        lit += 0.25 * textureLod(shadow_map, vec3(uv, clamp(at.z, 0.0, 1.0)), 0.0);
    }
    return lit;
}

// Lambert's formula for a polygon of unit luminance: half the sum of its edges' angles, each along its plane's normal.
vec3 rectangle_beam(lamp source, vec3 to_lamp) {
    if (dot(to_lamp, source.direction) >= 0.0) {
        return vec3(0.0);
    }
    vec3 level = cross(vec3(0.0, 1.0, 0.0), source.direction);
    level = dot(level, level) > 1e-8 ? normalize(level) : vec3(1.0, 0.0, 0.0);
    vec3 u = source.shape.x * level, v = source.shape.y * cross(source.direction, level);
    vec3 corners[4] = vec3[4](to_lamp - u - v, to_lamp - u + v, to_lamp + u + v, to_lamp + u - v);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 next = corners[(i + 1) % 4];
        vec3 normal = cross(corners[i], next - corners[i]);
        float size = max(length(normal), 1e-12);
        sum += atan(size, dot(corners[i], next)) * normal / size;
    }
    return 0.5 * sum;
}

// Points toward a lamp. Its length times lamp_color() is the illuminance normal to it.
vec3 lamp_beam(lamp source, vec3 position) {
    const float BULB_M = 0.05; // nearer than this, a point is no brighter
    vec3 to_lamp = source.position - position;
    if (source.kind == DISTANT) {
        return -source.direction;
    }
    if (source.kind == RECTANGLE) {
        return rectangle_beam(source, to_lamp);
    }
    float distance_m = max(length(to_lamp), BULB_M);
    vec3 toward = to_lamp / distance_m;
    float fade = 1.0;
    if (source.kind == SPOT) {
        fade = clamp((dot(-toward, source.direction) - source.shape.y) / (source.shape.x - source.shape.y), 0.0, 1.0);
    }
    return toward * (fade * fade / (distance_m * distance_m));
}

vec3 lamp_color(lamp source) {
    return props.pre_exposure * source.strength.rgb;
}
