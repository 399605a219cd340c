// The bodies that one ray sees, lit, with the air in front of them.
#ifndef WLK_RENDER_VOLUMES_SIGHT_GLSL
#define WLK_RENDER_VOLUMES_SIGHT_GLSL

#include "render/clouds/sight.glsl"
#include "render/volumes/field.glsl"
#include "render/volumes/gather.h"
#include "render/volumes/march.h"

uniform sampler3D body_lights;

const float BODY_PATIENCE = 0.8;  // of a layer's: a ray may cross several bodies
const float HORIZON_SHARE = 0.25; // a wall sees less of the zenith than level ground does

body_surround surround_at(BODY body, vec3 point) {
    const float VOXEL = 1.0 / LIGHT_SIDE;
    vec3 bricks = bodies.list[body].corner + 0.5 * VOXEL + (1.0 - VOXEL) * lattice_place(LATTICE, point);
    vec4 found = textureLod(body_lights, bricks * vec3(vec2(1.0 / SHEET_SIDE), bodies.per_light_sheet), 0.0);
    return body_surround(found.x, found.y, found.z, found.w);
}

#include "render/volumes/light.h"

// The ground under a storm lies in its shadow, and behind its rain.
float ground_lit_share(BODY body, vec3 local) {
    float width_m = 0.5 * (LATTICE.core_most_m.x - LATTICE.core_least_m.x);
    float beneath = exp2(-1.5 * dot(local.xz, local.xz) / (width_m * width_m) - 2.0 * max(local.y, 0.0) / width_m);
    float wide = saturating(width_m / max(bodies.list[body].position_m.y - world.place_m, 1.0));
    return 1.0 - wide * beneath;
}

// From the eye's frame to a body's, which is level where the body stands.
vec3 levelled(vec3 offset, vec2 middle_m) {
    return vec3(offset.x, offset.y + dot(offset.xz, middle_m) / EARTH_RADIUS_M, offset.z);
}

// Radiance for each lux of the sun, the sky and the ground: the mean of a few points along a ray.
vec3 mean_glow(BODY body, cloud_ray ray, cloud_trace trace, vec3 sun, float view_sun) {
    vec3 sum = vec3(0.0);
    float share = 1.0 / float(clouds.picks);
    for (float from = 0.0; from < trace.opacity - 1e-5; from += share) {
        float along_m = trace.picks.x >= 0.0 ? trace.picks.x : trace.moment_m / trace.opacity;
        body_probes probes = body_probes_at(body, ray.start + along_m * ray.direction, ray.direction, sun,
                                            fract(ray.jitter + from), ray.footprint * step_at(ray, along_m));
        cloud_glow glow = body_glow_of(probes, view_sun, ray.direction.y);
        sum += min(trace.opacity - from, share) * vec3(glow.sun, glow.sky, glow.ground);
        trace.picks = vec3(trace.picks.y >= 0.0 ? trace.picks.y : along_m, trace.picks.z, -1.0);
    }
    return sum / trace.opacity;
}

// With the sun behind the eye, the face that shows is lit by the bright half of the sky. That softens a sunset's red.
vec3 skylight_on_face(vec3 point, vec3 direction) {
    float sunward = saturate(-2.0 * dot(direction.xz, air_eye.sunward));
    vec3 normal = normalize(mix(vec3(0.0, 1.0, 0.0), vec3(-direction.x, 0.3, -direction.z), sunward));
    return photometric(clear_sky_on(air_place_of(point), normal)) / (0.5 + 0.5 * normal.y);
}

// The layers count by their mean: they shade what is under them, and light what is over them.
vec3 body_light_at(BODY body, vec3 glow, vec3 local, vec3 point, vec3 direction, float distance_m) {
    float sun_rise = dot(up_at(point), world.light_direction);
    float height_m = bodies.list[body].position_m.y + local.y;
    vec3 passed = vec3(1.0, 0.0, 1.0); // as clouds.from_above
    float returned = 0.0;
    for (uint field = clouds.count; field-- > 0;) {
        float under = saturate(1.0 - (height_m - LAYER.base_m) / (1.5 * LAYER.thickness_m));
        vec3 through = mix(vec3(1.0, 0.0, 1.0), clouds.through[field].xyz, under);
        passed = vec3(passed.x * through.x, passed.x * through.y + passed.y * through.z, passed.z * through.z);
        returned = mix(returned, 1.0, (1.0 - under) * (1.0 - clouds.through[field].z));
    }
    vec3 beam = air_sunlight(point) * land_shadow_aloft(point);
    vec3 level_beam = beam * max(sun_rise, 0.0);
    vec3 from_above = passed.y * level_beam + passed.z * skylight_on_face(point, direction);
    vec3 from_below =
        (air_ground_glow(point) + returned * (from_above + passed.x * level_beam)) * ground_lit_share(body, local);
    from_above = mix(from_above, from_below, HORIZON_SHARE);
    air_path air = air_between(direction, distance_m);
    return air.light + air.transmittance * world.cloud_tint *
                           (glow.x * passed.x * beam + glow.y * from_above + glow.z * from_below);
}

void add_body(BODY body, cloud_ray ray, vec3 start, vec3 direction, float start_m, inout seen_bodies seen) {
    cloud_trace trace = body_march(body, ray);
    float along_m = trace.moment_m / max(trace.opacity, 1e-6);
    float mean_m = start_m + along_m;
    float behind = share_behind(seen.reach_m, mean_m);
    vec2 opacities = vec2(trace.opacity, trace.near_opacity);
    vec2 weights = opacities * mix(vec2(seen.far.a, seen.near.a), vec2(1.0), behind);
    if (weights.x < 1e-3) {
        return;
    }
    vec3 sun = levelled(world.light_direction, (start + along_m * direction).xz);
    vec3 glow = mean_glow(body, ray, trace, sun, dot(direction, world.light_direction));
    vec3 light = view.pre_exposure * body_light_at(body, glow, ray.start + along_m * ray.direction,
                                                   start + along_m * direction, direction, mean_m);
    vec2 ends_m = trace.ends_m.x < 0.0 ? vec2(mean_m) : start_m + trace.ends_m;
    float own = weights.x / (1.0 - seen.far.a * (1.0 - trace.opacity));
    float end_m =
        trace.opacity >= 1.0 || seen.far.a >= 1.0 ? ends_m.y : max(seen.reach_m.z, ends_m.y); // nothing shows beyond it
    seen.reach_m = seen.far.a >= 1.0 ? vec3(ends_m.x, mean_m, end_m)
                                     : vec3(min(seen.reach_m.x, ends_m.x), mix(seen.reach_m.y, mean_m, own), end_m);
    seen.beyond_m = trace.beyond_m < 0.0 ? seen.beyond_m : min(seen.beyond_m, start_m + trace.beyond_m);
    seen.drift_m = mix(seen.drift_m, bodies.list[body].drift_m, own);
    seen.far =
        vec4(weights.x * light + (1.0 - behind * opacities.x) * seen.far.rgb, seen.far.a * (1.0 - trace.opacity));
    seen.near = vec4(weights.y * light + (1.0 - behind * opacities.y) * seen.near.rgb,
                     seen.near.a * (1.0 - trace.near_opacity));
}

// `limits_m` are the distances of the nearest and the farthest surface.
seen_bodies bodies_along(vec3 origin, vec3 direction, vec2 limits_m, vec2 jitter) {
    seen_bodies seen = no_bodies();
    float end_m = sight_end_m(origin, direction, limits_m.y);
    for (uint body = 0; body < bodies.count; body++) {
        vec3 position_m = bodies.list[body].position_m;
        vec2 middle_m = position_m.xz - view.eye_from_focus.xz;
        float floor_m = position_m.y - view.eye_height_m - dot(middle_m, middle_m) * (0.5 / EARTH_RADIUS_M);
        vec3 start = levelled(origin - vec3(middle_m.x, floor_m, middle_m.y), middle_m);
        cloud_ray ray;
        ray.direction = levelled(direction, middle_m);
        vec2 stretch_m = stretch_in_box(LATTICE, start, ray.direction, seen.far.a > 0.0 ? end_m : seen.reach_m.z);
        if (stretch_m.y > stretch_m.x) {
            ray.start = start + stretch_m.x * ray.direction;
            ray.curve = 0.0;
            ray.length_m = stretch_m.y - stretch_m.x;
            ray.step_growth = CLOUD_STEP_SCALE * clouds.step_growth;
            ray.step_m = CLOUD_STEP_SCALE * clouds.step_m + ray.step_growth * stretch_m.x;
            ray.longest_step_m = 0.4 * LATTICE.range_m;
            ray.patience = BODY_PATIENCE * clouds.patience;
            ray.footprint = clouds.footprint;
            ray.jitter = jitter.x;
            ray.gain = 1.0;
            ray.near_m = limits_m.x - stretch_m.x;
            ray.thresholds = thresholds_for(jitter.y);
            add_body(body, ray, origin + stretch_m.x * direction, direction, stretch_m.x, seen);
        }
    }
    return seen;
}

#endif
