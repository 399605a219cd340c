// What water mirrors: the picture itself where a short march finds it, and otherwise the sky probe.
#ifndef WLK_RENDER_SURFACES_MIRROR_GLSL
#define WLK_RENDER_SURFACES_MIRROR_GLSL

#include "render/probe/probe_blocks.h"
#include "render/surfaces/scene.glsl"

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
    vec2 start, run; // in texels of the copy
    vec2 ahead_m;    // how far ahead it is: at the start, and the gain, both over `w`
    vec2 w;
    float least, most; // the shares between which it is searched
    float length_m;
};

track track_of(vec3 point, vec3 direction) {
    const float FIRST_TEXELS = 1.0;
    float ahead_m = ahead_of(point);
    vec4 from = view.clip_from_eye * vec4(point, 1.0), rate = view.clip_from_eye * vec4(direction, 0.0);
    float length_m = view.orthographic != 0 ? 40.0 : min(100.0 + 10.0 * ahead_m, 0.5 * SCENE_FARTHEST_M);
    length_m = rate.w < 0.0 ? min(length_m, -0.9 * from.w / rate.w) : length_m;
    vec4 to = from + length_m * rate;
    vec2 start = from.xy / from.w, run = to.xy / to.w - start, texels = 0.25 * view.size;
    vec2 to_edge = (1.0 - 1.0 / view.size - start * sign(run)) / max(abs(run), 1e-6);
    vec2 ends_m = vec2(ahead_m * to.w, ahead_of(point + length_m * direction) * from.w);
    return track((start + 1.0) * texels, run * texels, vec2(ends_m.x, ends_m.y - ends_m.x), vec2(to.w, from.w - to.w),
                 FIRST_TEXELS / max(length(run * texels), 1e-3), min(min(to_edge.x, to_edge.y), 1.0), length_m);
}

vec4 scene_at(track ray, float share) {
    return texelFetch(surface_scene, ivec2(ray.start + share * ray.run), 0);
}

// The ray passes `met_m` between two shares.
mirrored meeting(track ray, vec2 shares, vec2 ahead_m, float met_m) {
    const float EDGE = 0.08;
    float exact = (met_m * ray.w.x - ray.ahead_m.x) / (ray.ahead_m.y - met_m * ray.w.y);
    float share = ahead_m.y > ahead_m.x ? clamp(exact, shares.x, shares.y) : shares.y;
    vec4 found = scene_at(ray, share);
    found = found.a < SCENE_FARTHEST_M ? found : scene_at(ray, shares.y);
    float from_middle = abs(4.0 * (ray.start.y + share * ray.run.y) / view.size.y - 1.0);
    return mirrored(found.rgb, saturate((1.0 - from_middle) / EDGE),
                    ray.length_m * share * (ray.w.x + ray.w.y) / (ray.w.x + share * ray.w.y));
}

// Steps are taken in the picture, and lengthen. Four are read at once, so that the reads wait together. `phase`, from 0
// to 1, shifts them, so that frames average out.
mirrored march_scene(vec3 point, vec3 direction, float phase) {
    const float CLEARANCE = 0.004, THICKNESS = 0.03, THICKNESS_M = 0.4;
    track ray = track_of(point, direction);
    vec2 last = vec2(0.0, ahead_of(point));
    float per_step = 1.0 / float(max(surfaces.mirror_steps, 1u));
    for (uint i = 0; i < surfaces.mirror_steps && ray.least < ray.most; i += 4) {
        vec4 turns = (float(i) + phase + vec4(0.0, 1.0, 2.0, 3.0)) * per_step;
        vec4 shares = ray.least + (ray.most - ray.least) * turns * (0.3 + 0.7 * turns);
        vec4 met_m = vec4(scene_at(ray, shares.x).a, scene_at(ray, shares.y).a, scene_at(ray, shares.z).a,
                          scene_at(ray, shares.w).a);
        vec4 ahead_m = (ray.ahead_m.x + shares * ray.ahead_m.y) / (ray.w.x + shares * ray.w.y);
        vec4 before_m = vec4(last.y, ahead_m.xyz);
        vec4 within_m = min(max(ahead_m, before_m) - met_m - CLEARANCE * abs(met_m),
                            met_m + THICKNESS * abs(met_m) + THICKNESS_M - min(ahead_m, before_m));
        if (any(greaterThan(within_m, vec4(0.0)))) {
            vec4 first = within_m.x > 0.0   ? vec4(1.0, 0.0, 0.0, 0.0)
                         : within_m.y > 0.0 ? vec4(0.0, 1.0, 0.0, 0.0)
                         : within_m.z > 0.0 ? vec4(0.0, 0.0, 1.0, 0.0)
                                            : vec4(0.0, 0.0, 0.0, 1.0);
            return meeting(ray, first * mat2x4(vec4(last.x, shares.xyz), shares), first * mat2x4(before_m, ahead_m),
                           dot(first, met_m));
        }
        last = vec2(shares.w, ahead_m.w);
    }
    return mirrored(vec3(0.0), 0.0, 0.0);
}

#endif
