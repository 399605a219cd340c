// Marches a ray through one body, as weather/clouds/march.h does through a layer. For GLSL, and for C beside the path
// tracer.
#ifndef WLK_RENDER_VOLUMES_MARCH_H
#define WLK_RENDER_VOLUMES_MARCH_H

#include "weather/clouds/march.h"

#define MOST_BODY_STEPS 96
#define THIN_STEP_DEPTH 1.0f

FN cloud_trace body_march(BODY body, cloud_ray ray) {
    cloud_trace trace = clear_trace();
    cloud_step next = {0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
    float last_per_m = 0.0f;
    for (int i = 0; i < MOST_BODY_STEPS; i++) {
        const float end_m = next.start_m + next.length_m;
        const float shortest_m = step_at(ray, end_m);
        const vec3 point = point_along(ray.start, ray.direction, 0.0f, end_m);
        const body_sample found = body_at(body, envelope_at(body, point), point, ray.footprint * shortest_m);
        next.from_fill = next.to_fill;
        next.to_fill = found.fill;
        if (most(next.from_fill, next.to_fill) > 0.0f) {
            next.from_depth = next.to_depth;
            next.to_depth += mean_fill(next.from_fill, next.to_fill) * next.length_m * ray.gain * 0.5f *
                             (last_per_m + found.extinction_per_m);
            trace = with_step(trace, ray, next);
        }
        if (next.to_depth >= OPAQUE_DEPTH || end_m >= ray.length_m) {
            break;
        }
        last_per_m = found.extinction_per_m;
        // Soft cloud needs fewer steps, and thin cloud fewer still.
        const float soft_m =
            clamped(THIN_STEP_DEPTH / (found.extinction_per_m + 1e-6f), 0.3f * found.edge_m, found.edge_m);
        next.start_m = end_m;
        next.length_m = least(step_after(ray, i, found.clear_m, shortest_m + soft_m), ray.length_m - end_m + 0.01f);
    }
    return trace;
}

#endif
