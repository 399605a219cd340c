// Makes a sprite of a body.
#ifndef WLK_RENDER_PRECIPITATION_PROJECT_GLSL
#define WLK_RENDER_PRECIPITATION_PROJECT_GLSL

#include "render/precipitation/body.glsl"
#include "render/precipitation/wisp.glsl"

const float NEAREST_M = 0.15, CLEAR_OF_LENS_M = 0.35;
const float APERTURE_M = 0.012, IN_FOCUS_M = 2.0;
const float WIDEST = 0.025, LONGEST = 0.15; // a sprite's radius and half length, in heights of the picture
const float FAINTEST = 0.002;

bool shows(sprite made) {
    vec2 beyond_px = abs(made.middle_px - 0.5 * view.size) - 0.5 * view.size - abs(made.half_px);
    return made.opacity > FAINTEST && max(beyond_px.x, beyond_px.y) < sprite_reach_px(made);
}

// Spreads a body's cover over its streak, its blur and at least a pixel.
bool project(body seen, particle it, bool landed, out sprite made) {
    vec3 middle = in_picture(seen.point);
    bool perspective = view.orthographic == 0;
    if (perspective && middle.z < NEAREST_M) {
        return false;
    }
    float pixel_m = pixel_size_m(middle.z);
    float distance_m = distance_to(seen.point);
    float drawn = perspective ? min(0.5 * middle.z / (length(seen.half_m) + 1e-6), 1.0) : 1.0;
    vec3 head = seen.point + drawn * seen.half_m, tail = seen.point - drawn * seen.half_m;
    vec2 head_px = in_picture(head).xy, tail_px = in_picture(tail).xy;
    float half_px = 0.5 * distance(head_px, tail_px);
    float own_px = 0.5 * seen.diameter_m / pixel_m;
    float true_px = max(own_px, 0.5 * fall.smallest_px);
    float defocus_px = perspective ? 0.5 * APERTURE_M * saturate(1.0 - distance_m / IN_FOCUS_M) / pixel_m : 0.0;
    float radius_px = max(length(vec2(true_px, defocus_px)), 0.5);
    float blurred = 1.0 - true_px / radius_px;
    float edge_px = max(2.0 * radius_px * mix(it.softness, 0.6, blurred), 1.0);
    // What the look enlarges keeps its opacity.
    float streak_px = 4.0 * half_px / drawn;
    float own_opacity = (PI * own_px + 4.0 * min(seen.extent_m / pixel_m, half_px)) / (PI * own_px + streak_px + 1e-9);
    float covered = own_opacity * true_px * (PI * true_px + streak_px);
    float spread = PI * (radius_px * radius_px + edge_px * edge_px / 12.0) + radius_px * streak_px;
    float shrunk = min(WIDEST * view.size.y / radius_px, 1.0);
    shrunk = max(shrunk, 1.0 / max(radius_px, 1.0));

    made.middle_px = 0.5 * (head_px + tail_px);
    made.half_px = 0.5 * (head_px - tail_px) * min(LONGEST * view.size.y / (half_px + 1e-6), 1.0);
    made.radius_px = shrunk * radius_px;
    made.edge_px = shrunk * edge_px;
    made.distance_m = max(distance_to(head), distance_to(tail)) + seen.behind_m + 2.0 * sign(seen.behind_m) * pixel_m;
    made.soft_m = landed ? seen.diameter_m + pixel_m : 0.05 + 3.0 * (seen.diameter_m + pixel_m);
    made.opacity = min(fall.opacity * it.denser * covered / spread, 1.0) * seen.opacity * shrunk;
    made.opacity *=
        perspective ? smoothstep(NEAREST_M, CLEAR_OF_LENS_M, middle.z) * exp(-fall.per_m * distance_m) : 1.0;
    made.outline = it.outline * (1.0 - blurred) * saturate(radius_px - 1.0);
    made.streaky = it.streaky * half_px / (half_px + 2.0 * radius_px);
    return shows(made);
}

// Seen end-on it is denser, but never more than a veil. It fades before the eye is so near that perspective bends it.
bool project_wisp(body seen, particle it, vec3 axes, out sprite made) {
    const float DEPTH = 0.22, THICKEST = 0.3; // optical, from above and from any side
    vec3 way = normalize(vec3(seen.way.x + 1e-3, 0.0, seen.way.z)), beside = vec3(-way.z, 0.0, way.x);
    mat3 axes_m = seen.diameter_m * mat3(axes.x * way, axes.y * beside, vec3(0.0, axes.z, 0.0));
    vec4 clip = view.clip_from_eye * vec4(seen.point, 1.0);
    bool perspective = view.orthographic == 0;
    float clear = perspective ? smoothstep(1.0, 2.0, clip.w / (axes.x * seen.diameter_m)) : 1.0;
    if (clear <= 0.0) {
        return false;
    }
    float area_px = outline_wisp(clip, axes_m, made);
    float depth_px = seen.diameter_m / pixel_size_m(clip.w);
    float depth = DEPTH * PI * axes.x * axes.y * depth_px * depth_px / area_px;
    float distance_m = distance_to(seen.point);
    float deep_m = length(view_direction(made.middle_px / view.size) * axes_m);
    made.distance_m = distance_m - deep_m;
    made.soft_m = 2.0 * deep_m;
    made.opacity = min(fall.opacity * it.denser * depth * THICKEST / (depth + THICKEST), 1.0) * seen.opacity * clear;
    made.opacity *= perspective ? exp(-fall.per_m * distance_m) : 1.0;
    return shows(made);
}

#endif
