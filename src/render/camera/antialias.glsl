// Anti-aliasing over jittered frames: an even average for a still, and a reprojected history for a moving picture.
#ifndef WLK_CAMERA_ANTIALIAS_GLSL
#define WLK_CAMERA_ANTIALIAS_GLSL

#include "render/history.glsl"
#include "render/precipitation/marks.glsl"

uniform sampler2D host_color;
uniform sampler2D view_apparent;
uniform sampler2D last_history;
layout(rgba16f) uniform writeonly image2D next_history;
layout(rgba32f) uniform image2D camera_average;
layout(std140) uniform history_block {
    uint history_frames;
    float history_exposure;
};

// The new frame's share of a pixel.
const float RESTING_SHARE = 0.08;
const float MOVING_SHARE = 0.25; // at a pixel a frame and more: every resampling blurs the history
const float SKY_SHARE = 0.5;     // clouds drift, and have a history of their own
// A pixel has been uncovered if it showed something much nearer. A far ridge only jitters, and must keep its history.
const float UNCOVERED = 1.5;
const float FAR_SURFACE_M = 500.0;
const float CLIP_DEVIATIONS = 1.25;
const float STRONG_PARTICLE_STOPS = 0.5;

ivec2 inside_picture(ivec2 pixel) {
    return clamp(pixel, ivec2(0), ivec2(view.size) - 1);
}

// A host's infinity or NaN would otherwise stay in the history for ever.
vec3 frame_color(ivec2 pixel) {
    vec3 color = texelFetch(host_color, view.corner + inside_picture(pixel), 0).rgb;
    return clamp(mix(color, vec3(0.0), isnan(color)), 0.0, LARGEST_HALF);
}

vec3 average_still(ivec2 pixel) {
    vec3 average = frame_color(pixel) / view.pre_exposure;
    if (history_frames > 0) {
        average = mix(imageLoad(camera_average, pixel).rgb, average, 1.0 / (float(history_frames) + 1.0));
    }
    imageStore(camera_average, pixel, vec4(average, 1.0));
    return average;
}

// Highlights weigh less in a blend, so that one bright sample cannot flicker (Karis 2014).
float flicker_weight(vec3 color) {
    return 1.0 / (view.pre_exposure / world.exposure + luminance(color));
}

// An edge moves with its nearer side. The distance is negative for cloud.
float nearest_distance_m(ivec2 pixel) {
    float nearest_m = texelFetch(view_apparent, pixel, 0).r;
    for (int i = 0; i < 4; i++) {
        float other_m = texelFetch(view_apparent, inside_picture(pixel + 2 * ivec2(i & 1, i >> 1) - 1), 0).r;
        nearest_m = abs(other_m) < abs(nearest_m) ? other_m : nearest_m;
    }
    return nearest_m;
}

// The history keeps in its alpha how near a surface was: 0 for sky and cloud.
float nearness(float distance_m) {
    return distance_m < 0.0 ? 0.0 : inversesqrt(distance_m + view.behind_m + 0.01);
}

// Brings the history within the spread of this frame's colours round the pixel (Salvi 2016).
vec3 clipped_to_neighbours(vec3 history, ivec2 pixel) {
    vec3 sum = vec3(0.0), squares = vec3(0.0), least = vec3(LARGEST_HALF), most = vec3(0.0);
    for (int i = 0; i < 9; i++) {
        vec3 color = frame_color(pixel + ivec2(i % 3, i / 3) - 1);
        sum += color;
        squares += color * color;
        least = min(least, color);
        most = max(most, color);
    }
    vec3 mean = sum / 9.0, reach = CLIP_DEVIATIONS * sqrt(max(squares / 9.0 - mean * mean, 0.0));
    return clamp(clamp(history, mean - reach, mean + reach), least, most);
}

// `gain` is what this frame's particles have made of the pixel.
vec3 blend_with_history(ivec2 pixel, vec3 color, float distance_m, float gain) {
    vec2 uv = (vec2(pixel) + 0.5) / view.size;
    vec2 last = last_uv(view_point(uv, abs(distance_m)));
    if (history_frames == 0 || last != clamp(last, 0.0, 1.0)) {
        return color;
    }
    vec4 kept = sharp_history(last_history, last);
    float moved_px = length((last - uv) * view.size);
    if (kept.a > UNCOVERED * nearness(distance_m) + inversesqrt(FAR_SURFACE_M)) {
        return color;
    }
    vec3 history = clipped_to_neighbours(kept.rgb * (view.history_gain * gain), pixel);
    float share = mix(RESTING_SHARE, MOVING_SHARE, saturate(moved_px));
    share =
        max(distance_m < 0.0 || distance_m >= SKY_DISTANCE_M ? SKY_SHARE : share, 1.0 / (float(history_frames) + 1.0));
    share = max(share, world.flash_unrest);
    vec2 weights = vec2(1.0 - share, share) * vec2(flicker_weight(history), flicker_weight(color));
    return (weights.x * history + weights.y * color) / (weights.x + weights.y);
}

// In cd/m2.
vec3 antialiased(ivec2 pixel) {
    if (view.still != 0) {
        return average_still(pixel);
    }
    float distance_m = nearest_distance_m(pixel);
    // The history holds what lies behind the particles. A strong or coloured one is shown as it is.
    particle_mark mark = particle_mark_at(pixel);
    float gain = exp2(mark.stops);
    vec3 fresh = frame_color(pixel);
    vec3 color = blend_with_history(pixel, fresh, distance_m, gain);
    imageStore(next_history, pixel, vec4(min(color / gain, LARGEST_HALF), nearness(distance_m)));
    return mix(color, fresh, mark.recolored ? 1.0 : saturate(abs(mark.stops) / STRONG_PARTICLE_STOPS)) /
           view.pre_exposure;
}

#endif
