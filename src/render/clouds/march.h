// Marches a ray through one layer. For GLSL, and for C beside the path tracer.
//
// The loop finds density only. It notes the places at which the ray's opacity passes a few thresholds, and light is
// found at those alone, after the loop, where neighbouring rays work in step.
#ifndef WLK_RENDER_CLOUDS_MARCH_H
#define WLK_RENDER_CLOUDS_MARCH_H

#include "render/clouds/density.h"

#define OPAQUE_DEPTH 4.2f // the optical depth at which a ray ends
#define MOST_STEPS 200

// A straight ray over the curved Earth is a parabola in height.
struct cloud_ray {
    vec3 start;
    vec3 direction; // y is the rise at the start
    float curve;
    float length_m;
    float step_m, step_growth; // the shortest step at the start, and what it gains with each metre
    float longest_step_m;      // at which it stops growing
    float footprint;           // as a share of that step
    float jitter;              // 0 to 1
    float gain;                // on the extinction
    float near_m;              // the opacity is also noted at this distance
    vec3 thresholds;           // optical depths, rising
};
TYPE_NAME(cloud_ray)

struct cloud_trace {
    float opacity, near_opacity;
    float moment_m; // distance, summed by opacity
    float beyond_m; // where cloud starts beyond the near distance; negative if none does
    vec3 picks;     // the distances at which the thresholds were passed; negative if they were not
};
TYPE_NAME(cloud_trace)

FN vec3 point_along(vec3 start, vec3 direction, float curve, float distance_m) {
    vec3 point;
    point.x = start.x + direction.x * distance_m;
    point.y = start.y + (direction.y + curve * distance_m) * distance_m;
    point.z = start.z + direction.z * distance_m;
    return point;
}

FN float step_at(cloud_ray ray, float distance_m) {
    return least(ray.step_m + ray.step_growth * distance_m, ray.longest_step_m);
}

// The mean of a fill that runs straight from one value to another, clamped to 0 to 1. An edge then lands between two
// samples where it belongs, and steps leave no bands.
FN float mean_fill(float from, float to) {
    const float low = saturated(least(from, to));
    const float high = saturated(most(from, to));
    const float span = magnitude(to - from);
    const float full = most(most(from, to) - most(least(from, to), 1.0f), 0.0f);
    return span < 1e-3f ? low : (0.5f * (high * high - low * low) + full) / span;
}

// How far into a step, as a share of it, the fill has summed to `share` of the step's whole.
FN float place_of_share(float from, float to, float share) {
    if (from > 0.0f) {
        return share * (to < 0.0f ? from / (from - to) : 1.0f);
    }
    const float rise = 1.0f / (to - from); // the share of the step over which the fill gains 1
    const float sum = share * mean_fill(from, to);
    return -from * rise + (sum < 0.5f * rise ? sqrt(2.0f * sum * rise) : sum + 0.5f * rise);
}

// Distances in a squashed layer are safe for a vertical ray. A shallow one may go farther by this much.
FN float stride_of(FIELD field, cloud_ray ray) {
    const float climb = (magnitude(ray.direction.y) + 0.03f) * LAYER.heap_squash;
    return LAYER.tower_squash > 0.0f ? 1.0f : most(1.0f / (LAYER.heap_gain * sqrt(1.0f + climb * climb)), 1.0f);
}

FN cloud_trace cloud_march(FIELD field, cloud_ray ray) {
    const float stride = stride_of(field, ray);
    cloud_trace trace;
    trace.opacity = trace.near_opacity = trace.moment_m = 0.0f;
    trace.beyond_m = trace.picks.x = trace.picks.y = trace.picks.z = -1.0f;
    float distance_m = 0.0f;
    float step_m = 0.0f;
    float last_fill = 0.0f;
    float depth = 0.0f;
    for (int i = 0; i < MOST_STEPS; i++) {
        const float shortest_m = step_at(ray, distance_m + step_m);
        const cloud_sample found = cloud_at(
            field, point_along(ray.start, ray.direction, ray.curve, distance_m + step_m), ray.footprint * shortest_m);
        if (most(last_fill, found.fill) > 0.0f) {
            const float added =
                most(mean_fill(last_fill, found.fill) * step_m * LAYER.extinction_per_m * ray.gain, 1e-9f);
            const float next = depth < ray.thresholds.x
                                   ? ray.thresholds.x
                                   : (depth < ray.thresholds.y ? ray.thresholds.y : ray.thresholds.z);
            const float opacity = least((1.0f - exp(-depth - added)) / (1.0f - exp(-OPAQUE_DEPTH)), 1.0f);
            const float middle_m = distance_m + 0.5f * step_m;
            if (depth < next && depth + added >= next) {
                const float x = place_of_share(last_fill, found.fill, saturated((ray.thresholds.x - depth) / added));
                const float y = place_of_share(last_fill, found.fill, saturated((ray.thresholds.y - depth) / added));
                const float z = place_of_share(last_fill, found.fill, saturated((ray.thresholds.z - depth) / added));
                trace.picks.x =
                    trace.picks.x < 0.0f && depth + added >= ray.thresholds.x ? distance_m + x * step_m : trace.picks.x;
                trace.picks.y =
                    trace.picks.y < 0.0f && depth + added >= ray.thresholds.y ? distance_m + y * step_m : trace.picks.y;
                trace.picks.z =
                    trace.picks.z < 0.0f && depth + added >= ray.thresholds.z ? distance_m + z * step_m : trace.picks.z;
            }
            const float near = (opacity - trace.opacity) * saturated((ray.near_m - distance_m) / most(step_m, 1e-3f));
            trace.near_opacity += near;
            if (trace.beyond_m < 0.0f && opacity - trace.near_opacity > 0.004f) {
                trace.beyond_m = most(distance_m, ray.near_m);
            }
            trace.moment_m += (opacity - trace.opacity) * middle_m;
            trace.opacity = opacity;
            depth += added;
        }
        distance_m += step_m;
        if (depth >= OPAQUE_DEPTH || distance_m >= ray.length_m) {
            break;
        }
        // Soft cloud needs fewer steps, and a ray that has taken many hurries on. Jitter survives the approach to a
        // surface because it stretches every step.
        const float haste = 1.0f + TO_FLOAT(i * i) * (1.0f / 1600.0f);
        step_m =
            most(stride * found.clear_m, haste * (shortest_m + 0.12f * found.edge_m)) * (0.75f + 0.5f * ray.jitter);
        step_m = least(i == 0 ? step_m * ray.jitter : step_m, ray.length_m - distance_m + 0.01f);
        last_fill = found.fill;
    }
    return trace;
}

#endif
