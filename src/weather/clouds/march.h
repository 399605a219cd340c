// Marches a ray through one layer. For C and GLSL.
//
// The loop finds density only. It notes the places at which the ray's opacity passes a few thresholds, and light is
// found at those alone, after the loop, where neighbouring rays work in step.
#ifndef WLK_WEATHER_CLOUDS_MARCH_H
#define WLK_WEATHER_CLOUDS_MARCH_H

#include "weather/clouds/density.h"
#include "weather/clouds/elementary.h"

#define OPAQUE_DEPTH 4.2f     // the optical depth at which a ray ends
#define FAINTEST_CLOUD 0.004f // an opacity
#define NO_THRESHOLD 1e9f
#define MOST_STEPS 200

// A step may end within cloud, since the ramp between two samples finds the surface. So a level ray goes beyond the air
// that is surely clear. A steep one is short anyway, and would pass through a thin layer.
#define OVERSTRIDE 0.28f // of that distance
#define OVERSTEP 0.75f   // and of the shortest step

// A straight ray over the curved Earth is a parabola in height.
struct cloud_ray {
    vec3 start;
    vec3 direction; // y is the rise at the start
    float curve;
    float length_m;
    float step_m, step_growth; // the shortest step at the start, and what it gains with each metre
    float longest_step_m;      // at which it stops growing
    float patience;            // steps, after which they have doubled: see step_after()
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
    vec2 ends_m;    // where the cloud that shows starts and ends; negative if there is none
    vec3 picks;     // the distances at which the thresholds were passed; negative if they were not
};
TYPE_NAME(cloud_trace)

FN cloud_trace clear_trace(void) {
    const cloud_trace trace = {0.0f, 0.0f, 0.0f, -1.0f, {-1.0f, -1.0f}, {-1.0f, -1.0f, -1.0f}};
    return trace;
}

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
    return -from * rise + (sum < 0.5f * rise ? ROOT(2.0f * sum * rise) : sum + 0.5f * rise);
}

// The height at which a march enters the layer from below. Only a deck's rolls hang as far down as cloud may.
FN float underside_m(FIELD field) {
    return LAYER.base_m - blend(HEAP_SAG_M, CLOUD_SAG_M, has_local_cover(field) ? 1.0f : LAYER.sheet);
}

// Distances in a squashed layer are safe for a vertical ray. A shallow one may go farther by this much.
FN float stride_of(FIELD field, cloud_ray ray) {
    const float climb = (magnitude(ray.direction.y) + 0.03f) * LAYER.heap_squash;
    return LAYER.tower_squash > 0.0f ? 1.0f : most(1.0f / (LAYER.heap_gain * ROOT(1.0f + climb * climb)), 1.0f);
}

// The stretch between two samples.
struct cloud_step {
    float start_m, length_m;
    float from_fill, to_fill;
    float from_depth, to_depth;
};
TYPE_NAME(cloud_step)

// Where in a step the optical depth passes a threshold.
FN float pick_in(cloud_step last, float threshold) {
    const float share = (threshold - last.from_depth) / (last.to_depth - last.from_depth);
    return last.start_m + last.length_m * place_of_share(last.from_fill, last.to_fill, share);
}

// Of the thresholds, the first that has not been passed.
FN float next_threshold(cloud_trace trace, cloud_ray ray) {
    return trace.picks.x < 0.0f   ? ray.thresholds.x
           : trace.picks.y < 0.0f ? ray.thresholds.y
           : trace.picks.z < 0.0f ? ray.thresholds.z
                                  : NO_THRESHOLD;
}

FN cloud_trace with_step(cloud_trace trace, cloud_ray ray, cloud_step last) {
    const float opacity = least((1.0f - EXP(-last.to_depth)) / (1.0f - EXP(-OPAQUE_DEPTH)), 1.0f);
    const float added = opacity - trace.opacity;
    trace.opacity = opacity;
    trace.moment_m += added * (last.start_m + 0.5f * last.length_m);
    trace.near_opacity += added * saturated((ray.near_m - last.start_m) / most(last.length_m, 1e-3f));
    if (trace.beyond_m < 0.0f && opacity - trace.near_opacity > FAINTEST_CLOUD) {
        trace.beyond_m = most(last.start_m, ray.near_m);
    }
    if (opacity > FAINTEST_CLOUD && added > 0.0f) {
        const float clear = last.from_fill > 0.0f ? 0.0f : last.from_fill / (last.from_fill - last.to_fill);
        trace.ends_m.x = trace.ends_m.x < 0.0f ? last.start_m + last.length_m * clear : trace.ends_m.x;
        trace.ends_m.y = last.start_m + last.length_m;
    }
    for (int i = 0; i < 3 && next_threshold(trace, ray) <= last.to_depth; i++) {
        const float pick_m = most(pick_in(last, next_threshold(trace, ray)), 0.0f);
        trace.picks.z = trace.picks.y < 0.0f ? trace.picks.z : pick_m;
        trace.picks.y = trace.picks.x < 0.0f || trace.picks.y >= 0.0f ? trace.picks.y : pick_m;
        trace.picks.x = trace.picks.x < 0.0f ? pick_m : trace.picks.x;
    }
    return trace;
}

// The step that follows so many others. Those of a ray that has taken many grow ever faster, since the longest ray sets
// a march's time. Jitter survives the approach to a surface because it stretches every step.
FN float step_after(cloud_ray ray, int steps, float clear_m, float least_m) {
    const float level = 1.0f - ray.direction.y * ray.direction.y;
    const float step_m = most(clear_m + level * (OVERSTRIDE * clear_m + OVERSTEP * least_m), least_m);
    const float spent = TO_FLOAT(steps) / ray.patience;
    return step_m * (1.0f + (spent * spent) * (spent * spent)) * (steps == 0 ? ray.jitter : 0.75f + 0.5f * ray.jitter);
}

FN cloud_trace cloud_march(FIELD field, cloud_ray ray) {
    const float stride = stride_of(field, ray);
    cloud_trace trace = clear_trace();
    cloud_step next = {0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
    for (int i = 0; i < MOST_STEPS; i++) {
        const float end_m = next.start_m + next.length_m;
        const float shortest_m = step_at(ray, end_m);
        const cloud_sample found =
            cloud_at(field, point_along(ray.start, ray.direction, ray.curve, end_m), ray.footprint * shortest_m);
        next.from_fill = next.to_fill;
        next.to_fill = found.fill;
        if (most(next.from_fill, next.to_fill) > 0.0f) {
            next.from_depth = next.to_depth;
            next.to_depth +=
                mean_fill(next.from_fill, next.to_fill) * next.length_m * LAYER.extinction_per_m * ray.gain;
            trace = with_step(trace, ray, next);
        }
        if (next.to_depth >= OPAQUE_DEPTH || end_m >= ray.length_m) {
            break;
        }
        const float soft_m = 0.12f * found.edge_m; // soft cloud needs fewer steps
        next.start_m = end_m;
        next.length_m =
            least(step_after(ray, i, stride * found.clear_m, shortest_m + soft_m), ray.length_m - end_m + 0.01f);
    }
    return trace;
}

#endif
