// The clouds that one ray sees through every layer, lit, with the air in front of them.
#ifndef WLK_RENDER_CLOUDS_SIGHT_GLSL
#define WLK_RENDER_CLOUDS_SIGHT_GLSL

#include "render/air/air.glsl"
#include "render/clouds/field.glsl"
#include "render/clouds/light.h"
#include "render/clouds/passage.glsl"
#include "render/clouds/relief.glsl"
#include "render/clouds/samples.glsl"
#include "render/clouds/shadow.glsl"
#include "render/ground/shadow.glsl"
#include "render/volumes/seen.glsl"

#ifndef HAS_BODIES // a shader that knows saves registers
#define HAS_BODIES (clouds.bodies > 0)
#endif

#ifndef MARCHED_AHEAD // fetches the trace of the ray's first passage, if another shader has found it
#define MARCHED_AHEAD(trace) false
#endif

const float STORM_SUNLIGHT = 0.06; // stands for the sunlight that diffuses through a body, and round it
const float STORM_SKYLIGHT = 0.6;  // the share of the sky that is left to cloud in a body's shadow

vec3 ray_origin;

// The file that marches the layers defines this. Asking again is cheaper than holding the answer through the march.
seen_bodies bodies_on_ray();

struct seen_clouds {
    vec4 far, near; // light, and transmittance
    float moment_m; // distance, summed by opacity
    float beyond_m; // where cloud starts beyond the nearest surface
    vec2 ends_m;    // where it starts and ends
    vec2 hiding;    // the shares of the bodies that it hides: far, and near
};

// What a cloud at this distance sends to the eye, with the air in front of it.
vec3 light_at(uint field, cloud_ray ray, float start_m, float along_m, float jitter, vec3 direction, float relief) {
    vec3 point = ray_origin + direction * (start_m + along_m);
    vec3 up = up_at(point);
    cloud_angles angles =
        cloud_angles(dot(up, world.light_direction), dot(up, direction), dot(direction, world.light_direction));
    vec3 sun = vec3(world.light_direction.x, angles.sun_rise, world.light_direction.z);
    cloud_probes probes = cloud_probes_at(field, point_along(ray.start, ray.direction, ray.curve, along_m),
                                          vec3(direction.x, angles.view_rise, direction.z), sun, jitter,
                                          ray.footprint * step_at(ray, along_m));
    cloud_glow glow = cloud_glow_of(field, probes, angles);
    glow.sun = in_relief(glow.sun, relief);

    vec4 passed = clouds.from_above[field];
    vec3 beam = air_sunlight(point) * land_shadow_aloft(point);

    if (HAS_BODIES) {
        float past_bodies = body_shadow(point);
        passed.z *= mix(STORM_SKYLIGHT, 1.0, past_bodies);
        beam *= mix(STORM_SUNLIGHT, 1.0, past_bodies);
    }
    vec3 level_beam = beam * max(angles.sun_rise, 0.0);
    vec3 from_above = passed.y * level_beam + passed.z * air_skylight(point);
    vec3 from_below = air_ground_glow(point) + passed.w * (from_above + passed.x * level_beam);
    if (HAS_BODIES) { // cloud with a body just behind it has that at its back, and not the sky
        seen_bodies others = bodies_on_ray();
        vec3 from_body = PI * others.far.rgb / (view.pre_exposure * max(1.0 - others.far.a, 1e-3));
        float backed = backed_by_body(others, start_m + along_m);
        from_above = mix(from_above, min(from_body, vec3(2.0 * luminance(from_above))), backed);
        from_below = mix(from_below, min(from_body, from_below), backed);
    }
    air_path air = air_between(direction, start_m + along_m);
    return air.light + air.transmittance * world.cloud_tint *
                           (glow.sun * passed.x * beam + glow.sky * from_above + glow.ground * from_below);
}

void add_layer(uint field, bool first, vec3 direction, vec2 stretch_m, float near_m, vec2 jitter,
               inout seen_clouds seen) {
    cloud_ray ray = ray_through(field, ray_origin, direction, stretch_m, near_m, jitter, seen.far.a);
    cloud_trace trace;
    if (!(first && MARCHED_AHEAD(trace))) {
        trace = cloud_march(field, ray);
    }
    if (trace.opacity < 1e-4) {
        return;
    }
    seen.moment_m += seen.far.a * (trace.moment_m + trace.opacity * stretch_m.x);
    seen.beyond_m = trace.beyond_m < 0.0 ? seen.beyond_m : min(seen.beyond_m, stretch_m.x + trace.beyond_m);
    vec2 ends_m = stretch_m.x + (trace.ends_m.x < 0.0 ? vec2(trace.moment_m / trace.opacity) : trace.ends_m);
    seen.ends_m = vec2(min(seen.ends_m.x, ends_m.x), ends_m.y);
    float relief = cloud_relief(field, ray, trace);
    trace.picks.x = trace.picks.x >= 0.0 ? trace.picks.x : trace.moment_m / trace.opacity;
    float share = 1.0 / float(clouds.picks);
    for (float from = 0.0; from < trace.opacity - 1e-5; from += share) {
        float along_m = trace.picks.x;
        vec3 light =
            view.pre_exposure * light_at(field, ray, stretch_m.x, along_m, fract(jitter.x + from), direction, relief);
        vec2 weights =
            vec2(seen.far.a, seen.near.a) * clamp(vec2(trace.opacity, trace.near_opacity) - from, 0.0, share);
        if (HAS_BODIES) {
            seen_bodies others = bodies_on_ray();
            float behind = share_behind(others.reach_m, stretch_m.x + along_m);
            seen.hiding += weights * behind;
            weights *= mix(vec2(others.far.a, others.near.a), vec2(1.0), behind);
        }
        seen.far.rgb += weights.x * light;
        seen.near.rgb += weights.y * light;
        trace.picks = vec3(trace.picks.y >= 0.0 ? trace.picks.y : along_m, trace.picks.z, -1.0);
    }
    seen.far.a *= 1.0 - trace.opacity;
    seen.near.a *= 1.0 - trace.near_opacity;
}

// `limits_m` are the distances of the nearest and the farthest surface. The layers' light is dimmed by the bodies,
// whose own is left to join_bodies().
seen_clouds clouds_along(vec3 origin, vec3 direction, vec2 limits_m, vec2 jitter) {
    ray_origin = origin;
    float end_m = layers_end_m(origin, direction, limits_m.y, bodies_on_ray());
    seen_clouds seen = seen_clouds(NO_CLOUD, NO_CLOUD, 0.0, limits_m.y, vec2(SKY_DISTANCE_M), vec2(0.0));
    bool first = true;
    for (uint passage = 0; passage < 2 * clouds.count && seen.far.a > 0.0; passage++) {
        vec2 stretch_m = stretch_of(passage, origin, direction, end_m);
        if (stretch_m.y > stretch_m.x) {
            add_layer(layer_of(passage), first, direction, stretch_m, limits_m.x, jitter, seen);
            first = false;
        }
    }
    return seen;
}

// Returns the part of the whole opacity that is the bodies'.
float join_bodies(inout seen_clouds seen, seen_bodies others) {
    if (others.far.a >= 1.0) {
        return 0.0;
    }
    float of_bodies = (1.0 - others.far.a) * saturate(1.0 - seen.hiding.x);
    float of_layers = max(1.0 - seen.far.a * others.far.a - of_bodies, 0.0);
    seen.moment_m = seen.moment_m * of_layers / max(1.0 - seen.far.a, 1e-4) + of_bodies * others.reach_m.y;
    if (of_bodies > FAINTEST_CLOUD) {
        seen.beyond_m = min(seen.beyond_m, others.beyond_m);
        seen.ends_m = vec2(min(seen.ends_m.x, others.reach_m.x),
                           seen.far.a < 1.0 ? max(seen.ends_m.y, others.reach_m.z) : others.reach_m.z);
    }
    seen.far = vec4(seen.far.rgb + saturate(1.0 - seen.hiding.x) * others.far.rgb, seen.far.a * others.far.a);
    seen.near = vec4(seen.near.rgb + saturate(1.0 - seen.hiding.y) * others.near.rgb, seen.near.a * others.near.a);
    return of_bodies;
}

#endif
