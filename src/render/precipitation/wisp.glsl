// A wisp of blown dust or snow: a long, flat ellipsoid of haze, combed into fibres along the wind.
#ifndef WLK_RENDER_PRECIPITATION_WISP_GLSL
#define WLK_RENDER_PRECIPITATION_WISP_GLSL

#include "render/precipitation/sprite.glsl"

// Of a short step from a point that is at `clip`.
vec2 step_px(vec4 clip, vec3 step_m) {
    vec4 moved = view.clip_from_eye * vec4(step_m, 0.0);
    return 0.5 * view.size * (moved.xy - clip.xy * (moved.w / clip.w)) / clip.w;
}

// The ellipse that an ellipsoid shows, from its half axes. Returns its area in pixels.
float outline_wisp(vec4 clip, mat3 axes_m, inout sprite made) {
    const float MOST_SKEW = 0.95;
    mat3x2 axes_px = mat3x2(step_px(clip, axes_m[0]), step_px(clip, axes_m[1]), step_px(clip, axes_m[2]));
    vec2 way = normalize(axes_px[0] + vec2(1e-3, 0.0));
    vec3 along_px = way * axes_px, across_px = vec2(-way.y, way.x) * axes_px;
    float half_px = length(vec4(along_px, 1.0));
    made.middle_px = (0.5 * clip.xy / clip.w + 0.5) * view.size;
    made.half_px = half_px * way;
    made.radius_px = length(vec4(across_px, 1.0));
    made.edge_px = 0.0;
    made.outline = 0.0;
    made.streaky = clamp(dot(along_px, across_px) / (half_px * made.radius_px), -MOST_SKEW, MOST_SKEW);
    return PI * half_px * made.radius_px * sqrt(1.0 - made.streaky * made.streaky);
}

// Of four pixels, so far along and across it in half lengths and radii.
vec4 wisp_cover(sprite it, vec4 along, vec4 across) {
    const float COARSE = 6.0, FINE = 17.0; // radians of fibre in a radius
    const float SWAY = 0.13;               // of a radius
    float turn = 2.0 * PI * it.phase;
    vec4 skewed = along - it.streaky * across;
    vec4 inside = max(1.0 - skewed * skewed / (1.0 - it.streaky * it.streaky) - across * across, 0.0);
    vec4 strand = across + SWAY * sin(3.5 * along + 2.0 * across + turn);
    // A fibre that the pixels cannot hold fades to its mean.
    vec2 held = clamp(it.radius_px / vec2(COARSE, FINE) - 0.4, 0.0, 1.0);
    vec4 fibres = (1.0 + 0.7 * held.x * sin(COARSE * strand + 2.0 * turn)) *
                  (1.0 + 0.6 * held.y * sin(FINE * strand + 2.0 * along - 3.0 * turn));
    return inside * inside * fibres;
}

#endif
