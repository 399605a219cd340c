// What the water mirrors.
//
// A rough surface spreads a ray up and down, and all those rays lie on nearly one line in the picture. So one march
// along it serves them all: it finds the skyline, which splits them between land and sky, and how far off the land is.
// Clouds and haze come from the last frame's finished picture, and from the sky probe beyond its edges.
#ifndef WLK_RENDER_WATER_MIRROR_GLSL
#define WLK_RENDER_WATER_MIRROR_GLSL

#include "render/probe/probe_blocks.h"
#include "render/view.glsl"
#include "render/water/blocks.h"

uniform sampler2D water_scene;
uniform sampler2D water_last;
uniform samplerCube sky_probe;

const float FAR_M = 1e6;

vec3 sky_along(vec3 direction, float roughness) {
    return view.pre_exposure / world.exposure * textureLod(sky_probe, direction, roughness * (PROBE_LEVELS - 1)).rgb;
}

// Rays from one point, in one upright plane. A place in it is a range along the level, and a climb: a tangent.
struct ray_fan {
    vec3 point, heading;
    vec3 clip_point, clip_heading; // x, y and w
    float climb, reach;            // of the middle ray, and from that to the outermost
    float range_m;                 // at which the middle ray meets something
    vec2 skyline;                  // the steepest climb that has been met, and its range
    float nearest_m;
};

vec2 uv_of(vec3 clip) {
    return 0.5 + clip.xy * (0.5 / max(clip.z, 1e-6));
}

vec3 clip_at(ray_fan fan, float climb, float range_m) {
    return fan.clip_point + range_m * (fan.clip_heading + climb * view.clip_from_eye[1].xyw);
}

// Gives the range of what is there, or FAR_M.
float look_at(inout ray_fan fan, vec2 uv) {
    uv = clamp(uv, 0.0, 0.9999);
    float ahead_m = texelFetch(water_scene, ivec2(0.5 * view.size * uv), 0).a;
    vec3 run = view.orthographic != 0 ? ray_start(uv) + view.ray_corner * ahead_m - fan.point
                                      : view_ray(uv) * ahead_m - fan.point;
    float range_m = dot(run.xz, fan.heading.xz), climb = run.y / range_m;
    bool counts = ahead_m < PICTURE_FARTHEST_M && range_m > fan.nearest_m;
    fan.range_m = counts && climb >= fan.climb ? min(fan.range_m, range_m) : fan.range_m;
    fan.skyline = counts && climb > fan.skyline.x ? vec2(climb, range_m) : fan.skyline;
    return ahead_m < PICTURE_FARTHEST_M ? range_m : FAR_M;
}

// A crest may have stood between two steps. It is sought by halves, a little behind the highest land that they met.
void find_skyline(inout ray_fan fan) {
    const float BEHIND = 1.1;
    vec2 bounds = fan.climb + vec2(-fan.reach, fan.reach);
    for (int i = 0; i < 3 && fan.skyline.x > 0.3 * bounds.x && fan.skyline.x < bounds.y; i++) {
        float before = fan.skyline.x, tried = mix(max(before, bounds.x), bounds.y, 0.55);
        look_at(fan, uv_of(clip_at(fan, tried, BEHIND * fan.skyline.y)));
        bounds.y = fan.skyline.x > before ? bounds.y : tried;
    }
}

// Brings the middle ray's end nearer to the truth. If nothing is there, it has passed under a bridge or a bough.
void confirm(inout ray_fan fan) {
    const float PASSED = 1.3;
    float range_m = fan.range_m;
    if (look_at(fan, uv_of(clip_at(fan, fan.climb, range_m))) > PASSED * range_m + 1.0 &&
        fan.skyline.x > fan.climb + fan.reach) {
        fan.range_m = FAR_M;
        fan.skyline.x = -1.0;
        fan.nearest_m = PASSED * range_m;
        look_at(fan, uv_of(clip_at(fan, fan.climb + fan.reach, 3.0 * range_m)));
    }
}

// Steps lengthen from the point to where its steepest ray leaves the picture.
void march(inout ray_fan fan, float phase) {
    const float ORTHOGRAPHIC_PX = 300.0;
    float top = fan.climb + fan.reach, closing = fan.clip_heading.z + top * view.clip_from_eye[1].w;
    float length_m = view.orthographic != 0 ? ORTHOGRAPHIC_PX * view.pixel_m / (1.0 + top)
                                            : (closing < 0.0 ? -0.9 * fan.clip_point.z / closing : FAR_M);
    vec2 start = uv_of(fan.clip_point), run = uv_of(clip_at(fan, top, length_m)) - start;
    vec2 to_edge = (0.5 - (start - 0.5) * sign(run)) / max(abs(run), 1e-6);
    run *= min(abs(run.y) > abs(run.x) ? to_edge.y : to_edge.x, 1.0);
    float per_step = 1.0 / float(water_view.mirror_steps);
    for (uint i = 0; i < water_view.mirror_steps; i += 4) {
        vec4 turns = (float(i) + phase + vec4(0.0, 1.0, 2.0, 3.0)) * per_step, shares = turns * (0.45 + 0.55 * turns);
        look_at(fan, start + shares.x * run);
        look_at(fan, start + shares.y * run);
        look_at(fan, start + shares.z * run);
        look_at(fan, start + shares.w * run);
    }
    find_skyline(fan);
    for (int i = 0; i < 2 && fan.range_m < FAR_M; i++) {
        confirm(fan);
    }
}

// 1 within the picture, and 0 some way beyond its edges. What is drawn at its sides is taken to go on.
float in_picture(vec2 uv) {
    vec2 off = abs(uv - 0.5);
    return saturate(3.0 - 4.0 * off.x) * (1.0 - smoothstep(0.4, 0.53, off.y));
}

// The rays between two climbs, where they reach a range: a line in the picture.
struct streak {
    vec2 uv, last_uv; // of its middle, in this frame and the last
    vec2 stride;      // a third of it
    float level;
};

streak streak_of(ray_fan fan, vec2 climbs, float range_m, float dice) {
    float third = (climbs.y - climbs.x) / 3.0, climb = 0.5 * (climbs.x + climbs.y);
    vec3 clip = clip_at(fan, climb, range_m), up = view.clip_from_eye[1].xyw;
    vec2 uv = uv_of(clip), stride = (0.5 * up.xy - (uv - 0.5) * up.z) * (third * range_m / max(clip.z, 1e-6));
    float level = log2(0.4 * length(stride * view.size) + 1e-3), unblurred = saturate(level - (PICTURE_LEVELS - 1.5));
    vec2 shift = stride * (unblurred * (dice - 0.5));
    return streak(uv + shift, last_uv(fan.point + range_m * vec3(fan.heading.x, climb, fan.heading.z)) + shift, stride,
                  level);
}

// Of a picture that the view fills only a corner of.
vec4 mean_along(sampler2D picture, vec2 size, vec2 uv, vec2 stride, float level) {
    level = clamp(level, 0.0, float(PICTURE_LEVELS - 1));
    vec2 filled = 0.5 * size / vec2(textureSize(picture, 0)), most = filled * (1.0 - exp2(level + 1.0) / size);
    uv *= filled;
    stride *= filled;
    return (textureLod(picture, min(uv - stride, most), level) + textureLod(picture, min(uv, most), level) +
            textureLod(picture, min(uv + stride, most), level)) /
           3.0;
}

vec3 last_along(streak line, vec3 sky) {
    return water_view.has_last == 0
               ? sky
               : view.history_gain * mean_along(water_last, view.last_size, line.last_uv, line.stride, line.level).rgb;
}

// The last picture has the haze from the eye to the land. Only that beyond the water belongs in the mirror, since the
// sky's stage will add the rest.
vec3 land_along(ray_fan fan, vec2 climbs, float dice, vec3 sky) {
    float range_m = fan.range_m < FAR_M ? fan.range_m : fan.skyline.y;
    streak line = streak_of(fan, climbs, range_m, dice);
    float hazed = water_view.has_last != 0 ? range_m / (range_m + length(fan.point))
                                           : 1.0 - exp(-3.0 * range_m / world.visibility_m);
    vec4 now = mean_along(water_scene, view.size, line.uv, line.stride, max(line.level, 1.0));
    vec3 land = mix(last_along(line, sky), now.rgb / max(now.a, 1e-3), (1.0 - hazed) * saturate(4.0 * now.a));
    return mix(sky, land, in_picture(vec2(line.uv.x, 0.5)));
}

// `spread` is the deviation of the rays' elevation, and `dice` shift the steps and the rays from frame to frame.
// `skyline` becomes the steepest climb of the land that they met.
vec3 mirrored(vec3 point, vec3 direction, float spread, vec2 dice, inout float skyline) {
    const float LOWEST = 0.002, STEEPEST = 0.75, REACH = 1.9; // the last in deviations
    vec3 sky = sky_along(direction, min(sqrt(0.7 * spread), 1.0));
    if (direction.y > STEEPEST) {
        return sky;
    }
    float secant = inversesqrt(dot(direction.xz, direction.xz) + 1e-9);
    vec3 heading = vec3(direction.x, 0.0, direction.z) * secant, clip = (view.clip_from_eye * vec4(point, 1.0)).xyw;
    float climb = max(direction.y * secant, LOWEST), reach = REACH * spread * secant * secant + view.pixel_angle + 1e-4;
    ray_fan fan = ray_fan(point, heading, clip, (view.clip_from_eye * vec4(heading, 0.0)).xyw, climb, reach, FAR_M,
                          vec2(-1.0, 1.0), 0.004 * clip.z + 2.0 * pixel_size_m(clip.z));
    march(fan, dice.x);
    skyline = fan.skyline.x;
    vec2 climbs = vec2(max(climb - reach, 0.0), climb + reach);
    float land = smoothstep(climbs.x, climbs.y, fan.skyline.x), split = clamp(fan.skyline.x, climbs.x, climbs.y);
    vec3 color = land > 0.0 ? land * land_along(fan, vec2(mix(climbs.x, split, 0.1), split), dice.y, sky) : vec3(0.0);
    if (land < 1.0) {
        streak line = streak_of(fan, vec2(split, mix(climbs.y, split, 0.1)), FAR_M, dice.y);
        float seen = in_picture(line.last_uv);
        color += (1.0 - land) * (seen > 0.0 ? mix(sky, last_along(line, sky), seen) : sky);
    }
    return mix(color, sky, smoothstep(STEEPEST - 0.15, STEEPEST, direction.y));
}

#endif
