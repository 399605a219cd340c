// What the water mirrors.
//
// A rough surface spreads a ray up and down, and all those rays lie on nearly one line in the picture. So one march
// serves four of them: each ends at the nearest thing that rises above it. The colour comes from the last frame's
// finished picture, which has the clouds and the haze, and from the sky probe beyond its edges.
#ifndef WLK_RENDER_WATER_MIRROR_GLSL
#define WLK_RENDER_WATER_MIRROR_GLSL

#include "render/probe/probe_blocks.h"
#include "render/surfaces/scene.glsl"
#include "render/water/blocks.h"

uniform sampler2D water_scene;
uniform sampler2D water_last;
uniform samplerCube sky_probe;

const float FAR_M = 1e6;

vec3 sky_along(vec3 direction, float roughness) {
    return view.pre_exposure / world.exposure * textureLod(sky_probe, direction, roughness * (PROBE_LEVELS - 1)).rgb;
}

// Rays from one point, in one upright plane.
struct ray_fan {
    vec3 point;
    vec3 heading; // level, and of unit length
    vec4 climbs;  // tangents, from the lowest
    vec4 ranges_m;
    float gap;    // between two of them
    vec2 skyline; // the steepest tangent that has been met, and its range
    float nearest_m;
};

vec3 along(ray_fan fan, float climb, float range_m) {
    return fan.point + range_m * vec3(fan.heading.x, climb, fan.heading.z);
}

vec2 uv_of(vec3 point) {
    vec4 clip = view.clip_from_eye * vec4(point, 1.0);
    return 0.5 + 0.5 * clip.xy / max(clip.w, 1e-6);
}

void look_at(inout ray_fan fan, vec2 uv) {
    ivec2 texel = ivec2(clamp(0.5 * uv * view.size, vec2(0.0), 0.5 * view.size - 0.5));
    float ahead_m = texelFetch(water_scene, texel, 0).a;
    uv = pixel_uv(2 * texel);
    vec3 start = ray_start(uv);
    vec3 run = start + view_ray(uv) * (view.orthographic != 0 ? ahead_m - ahead_of(start) : ahead_m) - fan.point;
    float range_m = dot(run, fan.heading), climb = run.y / range_m;
    if (ahead_m < PICTURE_FARTHEST_M && range_m > fan.nearest_m) {
        fan.ranges_m = mix(fan.ranges_m, min(fan.ranges_m, range_m), greaterThanEqual(vec4(climb), fan.climbs));
        fan.skyline = climb > fan.skyline.x ? vec2(climb, range_m) : fan.skyline;
    }
}

// A crest may have stood between two steps. It is sought by halves, a little behind the highest land that they met.
void find_skyline(inout ray_fan fan) {
    const float BEHIND = 1.1;
    vec2 bounds = vec2(fan.climbs.x - fan.gap, fan.climbs.w + fan.gap);
    for (int i = 0; i < 3 && fan.skyline.x > -1.0 && fan.skyline.x < bounds.y; i++) {
        float before = fan.skyline.x, tried = mix(max(before, bounds.x), bounds.y, 0.55);
        look_at(fan, uv_of(along(fan, tried, BEHIND * fan.skyline.y)));
        bounds.y = fan.skyline.x > before ? bounds.y : tried;
    }
}

// Steps lengthen from the point to where its steepest ray leaves the picture.
void march(inout ray_fan fan, float phase) {
    const float ORTHOGRAPHIC_PX = 300.0;
    float length_m = view.orthographic != 0 ? ORTHOGRAPHIC_PX * view.pixel_m / length(vec2(1.0, fan.climbs.w)) : FAR_M;
    float closing = ahead_of(vec3(fan.heading.x, fan.climbs.w, fan.heading.z));
    length_m = view.orthographic == 0 && closing < 0.0 ? -0.9 * ahead_of(fan.point) / closing : length_m;
    vec2 start = uv_of(fan.point), run = uv_of(along(fan, fan.climbs.w, length_m)) - start;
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
    for (int i = 1; i < 3 && fan.ranges_m[i] < FAR_M; i++) {
        look_at(fan, uv_of(along(fan, fan.climbs[i], fan.ranges_m[i])));
    }
}

// 1 within the picture, and 0 some way beyond its edges. What is drawn at its sides is taken to go on.
float in_picture(vec2 uv) {
    vec2 off = abs(uv - 0.5);
    return (1.0 - smoothstep(0.5, 0.75, off.x)) * (1.0 - smoothstep(0.42, 0.52, off.y));
}

// A picture that the view fills only a corner of.
vec4 picture_at(sampler2D picture, vec2 uv, vec2 size, float level) {
    vec2 margin = vec2(exp2(ceil(level)));
    return textureLod(picture, clamp(uv * size, margin, size - margin) / (2.0 * vec2(textureSize(picture, 0))), level);
}

// For a blur of so many radians.
float level_of(float blur) {
    return clamp(log2(0.5 * blur / max(view.pixel_angle, 1e-6)), 0.0, float(PICTURE_LEVELS - 1));
}

vec3 last_at(vec2 uv, float level, vec3 sky) {
    return water_view.has_last != 0 ? view.history_gain * picture_at(water_last, uv, view.last_size, level).rgb : sky;
}

// The last picture has the haze from the eye to the land. Only that beyond the water belongs in the mirror, since the
// sky's stage will add the rest.
vec3 land_along(ray_fan fan, float climb, float range_m, vec3 sky) {
    vec3 end = along(fan, climb, range_m);
    float beyond = view.orthographic != 0 ? 0.0 : range_m / (range_m + length(fan.point));
    float level = level_of(fan.gap * beyond);
    float hazed = water_view.has_last != 0 ? beyond : 1.0 - exp(-3.0 * range_m / world.visibility_m);
    vec2 uv = uv_of(end);
    vec4 now = picture_at(water_scene, uv, view.size, max(level, 1.0));
    return mix(
        sky, mix(last_at(last_uv(end), level, sky), now.rgb / max(now.a, 1e-3), (1.0 - hazed) * saturate(4.0 * now.a)),
        in_picture(vec2(uv.x, 0.5)));
}

// Each ray stands for a band, of which a part may be under the skyline.
vec3 seen_along(ray_fan fan, float climb, float range_m, vec3 sky) {
    float land = saturate(0.5 + (fan.skyline.x - climb) / fan.gap);
    vec3 color = vec3(0.0);
    if (land > 0.0) {
        color = land *
                land_along(fan, climb - 0.5 * fan.gap * (1.0 - land), range_m < FAR_M ? range_m : fan.skyline.y, sky);
    }
    if (land < 1.0) {
        vec2 was = last_uv(along(fan, climb, FAR_M));
        color += (1.0 - land) * mix(sky, last_at(was, level_of(fan.gap), sky), in_picture(was));
    }
    return color;
}

// `spread` is the deviation of the rays' elevation, and `dice` shift the steps and the rays from frame to frame.
vec3 mirrored(vec3 point, vec3 direction, float spread, vec2 dice) {
    const float LOWEST = 0.002, STEEPEST = 0.98, WORTH_MARCHING = 0.8, APART = 0.85; // the last in deviations
    vec3 sky = sky_along(direction, min(sqrt(0.7 * spread), 1.0));
    if (direction.y > WORTH_MARCHING) {
        return sky;
    }
    float gap = APART * spread, unblurred = saturate(gap / (view.pixel_angle * exp2(PICTURE_LEVELS) + 1e-6) - 1.0);
    vec4 rises =
        clamp(direction.y + gap * (vec4(-1.5, -0.5, 0.5, 1.5) + 0.6 * unblurred * (dice.y - 0.5)), LOWEST, STEEPEST);
    ray_fan fan =
        ray_fan(point, normalize(vec3(direction.x, 0.0, direction.z)), rises * inversesqrt(1.0 - rises * rises),
                vec4(FAR_M), 1.2 * gap + 2.0 * view.pixel_angle + 1e-4, vec2(-1.0, 1.0),
                0.004 * abs(ahead_of(point)) + 2.0 * pixel_size_m(length(point)));
    march(fan, dice.x);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        sum += seen_along(fan, fan.climbs[i], fan.ranges_m[i], sky);
    }
    return mix(0.25 * sum, sky, smoothstep(WORTH_MARCHING - 0.15, WORTH_MARCHING, direction.y));
}

#endif
