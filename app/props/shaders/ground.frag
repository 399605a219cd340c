#version 430 core
// Welkin has lit its ground by sun and sky. This multiplies it by the light that it has with the props' shadows and
// lamps, over the light that it had without them, and so needs no knowledge of the ground's colour.
#include "lights.glsl"
#include "occlusion.glsl"
#define WLK_MANTLE_BINDING 13
#include "welkin/surfaces.glsl"
#define WLK_TRAILS_BINDING 14
#include "welkin/trails.glsl"

layout(binding = 3) uniform sampler2D depth_map;

layout(location = 0) flat in mat4 camera_from_clip;
layout(location = 0) out vec4 factor;

// Homogeneous: w is 0 for the sky of a camera with no far plane.
vec4 seen_by(vec2 pixel) {
    vec2 inside = clamp(pixel, props.viewport.xy + 0.5, props.viewport.xy + props.viewport.zw - 0.5);
    float depth = texelFetch(depth_map, ivec2(inside), 0).x;
    return camera_from_clip * vec4(2.0 * (pixel - props.viewport.xy) / props.viewport.zw - 1.0, depth, 1.0);
}

// Along the surface to the next pixel, on the side that is nearer: the other may be across a silhouette.
vec3 tangent(vec3 seen, vec2 along) {
    vec2 from_middle = gl_FragCoord.xy - props.viewport.xy - 0.5 * props.viewport.zw;
    vec3 best = vec3(1e12);
    for (float side = -1.0; side <= 1.0; side += 2.0) {
        vec4 other = seen_by(gl_FragCoord.xy + side * along);
        vec3 way = other.xyz / max(other.w, 1e-9) - seen;
        bool is_inside = all(lessThan(abs(from_middle + side * along), 0.5 * props.viewport.zw));
        best = is_inside && length(way) < length(best) ? way : best;
    }
    return best;
}

void main() {
    const float DARKEST = 1e-7; // about the least half float
    const vec3 USUAL_ALBEDO = vec3(0.2);
    factor = vec4(1.0);
    if (texelFetch(depth_map, ivec2(gl_FragCoord.xy), 0).x == props.clear_depth) {
        return;
    }
    vec4 here = seen_by(gl_FragCoord.xy);
    vec3 seen = here.xyz / here.w, position = position_of(seen);
    vec3 right = tangent(seen, vec2(1.0, 0.0)), above = tangent(seen, vec2(0.0, 1.0)), across = cross(right, above);
    vec3 normal = abs(across.y) > 1e-15 ? normalize(across / across.y) : vec3(0.0, 1.0, 0.0);

    // A trail's walls lean to the light, and cast shadows of their own.
    float footprint = min(length(right), length(above));
    wlk_print print = wlk_print_at(seen, normal, toward_viewer(seen), wlk_sun_direction(), footprint);
    float shadow = props_shadow(position_of(print.position)), sky_kept = sky_left(position, normal, normal).x;
    vec3 beam = wlk_sunlight(seen) * wlk_drift_shadow(seen), sky = wlk_ambient(normal);
    vec3 on_print = beam * max(dot(print.normal, wlk_sun_direction()), 0.0),
         on_ground = beam * max(dot(normal, wlk_sun_direction()), 0.0);
    vec3 before = wlk_print_lux(print, USUAL_ALBEDO, on_print, on_ground, sky);
    vec3 change =
        wlk_print_lux(print, USUAL_ALBEDO, shadow * on_print, props_shadow(position) * on_ground, sky_kept * sky) -
        before;
    for (uint i = 0u; i < props.lamp_count; i++) {
        change +=
            print.open * lamp_color(props.lamps[i]) * max(dot(print.normal, lamp_beam(props.lamps[i], position)), 0.0);
    }
    factor.rgb = 1.0 + change / max(before, DARKEST);
    // A lamp can outshine starlight by more than a half float holds. It is then dimmed, and keeps its colour.
    factor.rgb /= max(max(factor.r, max(factor.g, factor.b)) / LARGEST_HALF, 1.0);
}
