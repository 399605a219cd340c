// What water mirrors: the last frame's picture where a short march finds it, and otherwise the sky probe.
#ifndef WLK_RENDER_SURFACES_MIRROR_GLSL
#define WLK_RENDER_SURFACES_MIRROR_GLSL

#include "render/probe/probe_blocks.h"
#include "render/surfaces/blocks.h"
#include "render/view.glsl"

uniform sampler2D surface_scene;
uniform samplerCube sky_probe;

vec3 sky_along(vec3 direction, float roughness) {
    return view.pre_exposure / world.exposure * textureLod(sky_probe, direction, roughness * (PROBE_LEVELS - 1)).rgb;
}

struct mirrored {
    vec3 color;
    float share;      // 0 if the ray met nothing
    float distance_m; // along it
};

// A ray as the picture shows it, from a share of 0 to one of 1.
struct track {
    vec2 start, run; // in the copy, from 0 to 1
    vec2 ahead_m;    // how far ahead it is: at the start, and the gain, both over `w`
    vec2 w;
    float least, most; // the shares between which it is searched
    float length_m;
};

// What has just come into view mirrors the copy's edge.
track track_of(vec3 point, vec3 direction) {
    vec4 from = surfaces.scene_from_eye * vec4(point, 1.0), rate = surfaces.scene_from_eye * vec4(direction, 0.0);
    from.w = max(from.w, 1e-3);
    float length_m = view.orthographic != 0 ? 40.0 : min(100.0 + 10.0 * from.w, 0.5 * SCENE_FARTHEST_M);
    length_m = rate.w < 0.0 ? min(length_m, -0.9 * from.w / rate.w) : length_m;
    vec4 to = from + length_m * rate;
    vec2 start = from.xy / from.w, run = to.xy / to.w - start;
    vec2 middle = 0.5 * surfaces.scene_share, reach = middle - 0.25 / surfaces.scene_texels;
    start = clamp(start, middle - reach, middle + reach);
    vec2 to_edge = (reach + (middle - start) * sign(run)) / max(abs(run), 1e-6);
    vec2 ends_m = vec2(from.z * to.w, to.z * from.w);
    return track(start, run, vec2(ends_m.x, ends_m.y - ends_m.x), vec2(to.w, from.w - to.w),
                 1.0 / max(length(run * surfaces.scene_texels), 1e-3), min(min(to_edge.x, to_edge.y), 1.0), length_m);
}

vec4 scene_at(track ray, float share) {
    return texelFetch(surface_scene, ivec2((ray.start + share * ray.run) * surfaces.scene_texels), 0);
}

float share_at(track ray, float ahead_m) {
    return (ahead_m * ray.w.x - ray.ahead_m.x) / (ray.ahead_m.y - ahead_m * ray.w.y);
}

mirrored meeting(track ray, float share, vec3 color) {
    const float EDGE = 0.08;
    float from_middle = abs(2.0 * (ray.start.y + share * ray.run.y) / surfaces.scene_share.y - 1.0);
    return mirrored(surfaces.scene_gain * color, saturate((1.0 - from_middle) / EDGE),
                    ray.length_m * share * (ray.w.x + ray.w.y) / (ray.w.x + share * ray.w.y));
}

// Steps are taken in the picture, and are shortest at first, where things touch the water.
// Four are read at once, so that the reads wait together. `phase`, from 0 to 1, shifts them, so that frames average
// out.
//
// A step that ends behind a surface has met it. One that starts before a surface, and passes its depth, may have done
// so too: the picture is asked at that depth. So tall things keep their tops, however long the steps are.
mirrored march_scene(vec3 point, vec3 direction, float phase) {
    const float CLEARANCE = 0.004, THICKNESS = 0.026, THICKNESS_M = 0.4;
    const float SAME = 0.08, NEARER = 0.7, ROUNDING = 0.001;
    const float LONGEST = 1.35; // a step, over their mean
    track ray = track_of(point, direction);
    vec3 last = vec3(0.0, ray.ahead_m.x / ray.w.x, 0.0); // a share, the ray's depth, and the picture's
    vec2 met = vec2(0.0, SCENE_FARTHEST_M);              // by a share, and at a depth
    vec2 passed_m = vec2(SCENE_FARTHEST_M);              // a surface's depth, and the ray's when it was over that
    float per_step = 1.0 / float(surfaces.mirror_steps);
    for (uint i = 0; i < surfaces.mirror_steps && ray.least < ray.most && met.x == 0.0; i += 4) {
        vec4 turns = (float(i) + phase + vec4(0.0, 1.0, 2.0, 3.0)) * per_step;
        vec4 shares = ray.least + (ray.most - ray.least) * turns * turns * (2.0 - turns);
        vec4 seen_m = vec4(scene_at(ray, shares.x).a, scene_at(ray, shares.y).a, scene_at(ray, shares.z).a,
                           scene_at(ray, shares.w).a);
        vec4 ahead_m = (ray.ahead_m.x + shares * ray.ahead_m.y) / (ray.w.x + shares * ray.w.y);
        vec4 half_m = 0.5 * (ahead_m - vec4(last.y, ahead_m.xyz)), middle_m = ahead_m - half_m;
        vec4 half_thick_m = 0.5 * (THICKNESS * abs(seen_m) + THICKNESS_M), left_m = vec4(last.z, seen_m.xyz);
        bvec4 meets =
            lessThan(abs(seen_m + CLEARANCE * abs(seen_m) + half_thick_m - middle_m), abs(half_m) + half_thick_m);
        met = meets.x   ? vec2(shares.x, seen_m.x)
              : meets.y ? vec2(shares.y, seen_m.y)
              : meets.z ? vec2(shares.z, seen_m.z)
              : meets.w ? vec2(shares.w, seen_m.w)
                        : met;
        if (i > 0) { // the first steps start before the water itself
            bvec4 passes = lessThan(abs(left_m - middle_m), half_m);
            passed_m = passes.w   ? vec2(left_m.w, ahead_m.z)
                       : passes.z ? vec2(left_m.z, ahead_m.y)
                       : passes.y ? vec2(left_m.y, ahead_m.x)
                       : passes.x ? last.zy
                                  : passed_m;
        }
        last = vec3(shares.w, ahead_m.w, seen_m.w);
    }
    if (met.x == 0.0) { // the way from the last step to the end
        float end_m = (ray.ahead_m.x + ray.most * ray.ahead_m.y) / (ray.w.x + ray.most * ray.w.y);
        passed_m = last.y < last.z && last.z < end_m ? last.zy : passed_m;
    }
    float earliest = max(met.x - LONGEST * per_step * ray.most, 0.25 * met.x);
    vec2 shares = vec2(clamp(share_at(ray, passed_m.x), 0.0, ray.most), clamp(share_at(ray, met.y), earliest, met.x));
    vec4 passed = scene_at(ray, shares.x), found = scene_at(ray, shares.y);
    // The ray must have come nearer to it, which one that skims the ground has not.
    float same_m = min(SAME * abs(passed_m.x), NEARER * (passed_m.x - passed_m.y) + ROUNDING * abs(passed_m.x));
    if (passed_m.x < met.y && abs(passed.a - passed_m.x) < same_m) {
        return meeting(ray, shares.x, passed.rgb);
    }
    return met.x > 0.0 && found.a < SCENE_FARTHEST_M ? meeting(ray, shares.y, found.rgb)
                                                     : mirrored(vec3(0.0), 0.0, 0.0);
}

#endif
