// Anti-aliasing over jittered frames: an even average for a still, and a reprojected history for a moving picture.
#ifndef WLK_CAMERA_ANTIALIAS_GLSL
#define WLK_CAMERA_ANTIALIAS_GLSL

#include "render/camera/neighbours.glsl"
#include "render/camera/quarters.glsl"
#include "render/ground/standing.glsl"
#include "render/history.glsl"
#include "render/water/distance.glsl"

uniform sampler2D view_apparent; // negative for cloud
uniform sampler2D last_color;    // YCoCg, and how near the surface was: 0 for sky and cloud
layout(rgba16f) uniform writeonly image2D next_color;
layout(rgba16f) uniform writeonly image2D next_luma;
layout(rgba32f) uniform image2D camera_average;

// The new frame's share of a pixel, and how many deviations of its colours the history may lie from their mean (Salvi
// 2016). A moving history is soon replaced, and so is left freer.
const float RESTING_SHARE = 0.08, RESTING_CLIP = 1.25;
const float MOVING_SHARE = 0.26, MOVING_CLIP = 2.8; // at a pixel a frame and more
const float SKY_SHARE = 0.5;                        // clouds drift, and have a history of their own

// What the last frame left where a pixel's surface was.
struct history {
    bool holds;
    bool is_sky;
    float nearness; // in this frame
    float moving;   // from 0 to 1
    float slide_px; // of blades, stones or ripples, over what is behind them
    vec3 color;
    vec4 quarters;
};

vec3 average_still(ivec2 pixel) {
    vec3 average = frame_color(pixel) / view.pre_exposure;
    if (film.frames > 0) {
        average = mix(imageLoad(camera_average, pixel).rgb, average, 1.0 / (float(film.frames) + 1.0));
    }
    imageStore(camera_average, pixel, vec4(average, 1.0));
    return average;
}

// Of the pixel's own distance and its four diagonal neighbours'.
float nearest_distance_m(ivec2 pixel, float own_m) {
    ivec2 before = max(pixel - 1, 0), after = min(pixel + 1, ivec2(view.size) - 1);
    float nearest_m = own_m;
    for (int i = 0; i < 4; i++) {
        float other_m =
            texelFetch(view_apparent, ivec2(i % 2 == 0 ? before.x : after.x, i < 2 ? before.y : after.y), 0).x;
        nearest_m = abs(other_m) < abs(nearest_m) ? other_m : nearest_m;
    }
    return nearest_m;
}

history recall(ivec2 pixel) {
    const float EDGE = 0.9; // of a pixel's distance. An edge moves with its nearer side.
    // A pixel has been uncovered if it showed something much nearer. A far ridge only jitters, and keeps its history.
    const float UNCOVERED = 1.5, FAR_SURFACE_M = 500.0;
    float own_m = texelFetch(view_apparent, pixel, 0).x, nearest_m = nearest_distance_m(pixel, own_m);
    float seen_m = abs(standing_distance_m(pixel, own_m));
    bool is_edge = abs(nearest_m) < EDGE * abs(own_m);
    vec2 uv = (vec2(pixel) + 0.5) / view.size;
    vec2 last = last_uv(view_point(uv, is_edge ? abs(nearest_m) : seen_m));
    vec2 behind = last_uv(view_point(uv, abs(is_edge ? nearest_m : own_m)));
    vec2 within = clamp(last, 0.0, 1.0);

    history past;
    past.is_sky = nearest_m < 0.0 || nearest_m >= SKY_DISTANCE_M;
    past.nearness = past.is_sky ? 0.0 : inversesqrt(nearest_m + view.behind_m + 0.01);
    past.moving = saturate(length((last - uv) * view.size));
    const float RIPPLES_PX = 0.55; // for all of their speeds
    past.slide_px = shows_water(pixel) ? RIPPLES_PX : length((last - behind) * view.size);
    vec4 kept;
    if (past.is_sky) {
        kept = sharp_history(last_color, within);
        past.quarters = vec4(0.0);
    } else {
        kept = textureLod(last_color, min(within * view.last_size, view.last_size - 0.5) * film.texel, 0.0);
        past.quarters = view.history_gain * last_quarters(within);
    }
    past.color = view.history_gain * kept.xyz;
    past.holds = film.frames > 0 && last == within && kept.w <= UNCOVERED * past.nearness + inversesqrt(FAR_SURFACE_M);
    return past;
}

// Highlights weigh less in a blend, so that one bright sample cannot flicker (Karis 2014).
float steadied(float share, float kept_luma, float fresh_luma) {
    share = max(share, film.least_share);
    float fresh = share * (film.highlight + abs(kept_luma));
    return fresh / (fresh + (1.0 - share) * (film.highlight + fresh_luma));
}

// What it shows is smooth, and takes no jitter.
vec3 blend_sky(history past, neighbourhood around) {
    vec3 reach = RESTING_CLIP * around.deviation, kept = clamp(past.color, around.mean - reach, around.mean + reach);
    return past.holds ? mix(kept, around.own, steadied(SKY_SHARE, kept.x, around.own.x)) : around.own;
}

// Each quarter takes the samples that fell near it. Where layers slide over one another no history fits them all, and
// this frame has to do alone.
void blend_surface(inout history past, neighbourhood around) {
    const float SHARPENING = 0.54;         // of the quarters' differences, which the samples' weights would smooth away
    const float CHROMA_HASTE = 1.5;        // its history is coarser
    const float FOR_SLIDING = 0.18;        // on top of the moving share
    const vec2 ALONE_PX = vec2(0.11, 1.1); // the slides at which the history begins to go, and is gone
    vec3 reach = mix(RESTING_CLIP, MOVING_CLIP, past.moving) * around.deviation;
    float luma = mean_of(past.quarters);
    vec4 detail = clamp(past.quarters - luma, -2.0 * reach.x, 2.0 * reach.x);
    luma = clamp(luma, around.mean.x - reach.x, around.mean.x + reach.x);
    float moving_share = MOVING_SHARE + FOR_SLIDING * saturate(past.slide_px / ALONE_PX.x);
    float share = steadied(mix(RESTING_SHARE, moving_share, past.moving), luma, around.own.x);
    float alone = max(saturate((past.slide_px - ALONE_PX.x) / (ALONE_PX.y - ALONE_PX.x)), world.flash_unrest);
    vec4 quarters = mix(luma + detail, around.quarters + SHARPENING * detail, min(share * film.quarter_totals, 1.0));
    past.quarters = mix(quarters, around.centre.xxxx, alone);
    past.color = mix(clamp(past.color, around.mean - reach, around.mean + reach), around.centre,
                     min(CHROMA_HASTE * share + alone, 1.0));
}

// In cd/m2. Every thread of the group must call this, and those outside the view get nothing of use.
vec3 antialiased(ivec2 pixel) {
    const float STRONG_PARTICLE_STOPS = 0.5, MOST_RELIT = 4.0, EXCESS_SHARE = 0.1;
    if (view.still != 0) {
        return in_view(pixel) ? average_still(pixel) : vec3(0.0);
    }
    read_neighbours();
    history past = recall(min(pixel, ivec2(view.size) - 1));
    barrier();
    if (!in_view(pixel)) {
        return vec3(0.0);
    }
    neighbourhood around = survey_neighbours();
    if (past.is_sky || !past.holds) {
        past.color = past.is_sky ? blend_sky(past, around) : around.centre;
        past.quarters = past.color.xxxx;
    } else {
        blend_surface(past, around);
    }
    imageStore(next_luma, pixel, clamp(past.quarters, 0.0, LARGEST_HALF));
    imageStore(next_color, pixel, vec4(clamp(past.color, -LARGEST_HALF, LARGEST_HALF), past.nearness));
    // The history takes more of each frame than the picture should, to keep up.
    float luma = mix(mean_of(past.quarters), around.centre.x, past.is_sky ? 0.0 : -EXCESS_SHARE * past.moving);
    // The history holds what lies behind the particles. A strong or coloured one is shown as it is, as is a first
    // frame.
    particle_mark mark = particle_mark_at(pixel);
    vec3 color =
        exp2(mark.stops) * rgb_of(vec3(luma, past.color.yz * clamp(luma / max(past.color.x, 1e-12), 0.0, MOST_RELIT)));
    float as_it_is = mark.recolored || film.frames == 0 ? 1.0 : saturate(abs(mark.stops) / STRONG_PARTICLE_STOPS);
    if (as_it_is > 0.0) {
        color = (1.0 - as_it_is) * color + as_it_is * frame_color(pixel);
    }
    return color / view.pre_exposure;
}

#endif
