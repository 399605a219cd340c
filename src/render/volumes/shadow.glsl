// The bodies' part in the map of the clouds' shadows.
#ifndef WLK_RENDER_VOLUMES_SHADOW_GLSL
#define WLK_RENDER_VOLUMES_SHADOW_GLSL

#include "render/volumes/field.glsl"
#include "render/volumes/march.h"
#include "weather/clouds/phase.h"

// The share of the beam that is stopped on its way to a point, and that times the height above it at which it is.
vec2 stopped_by_bodies(vec3 foot, vec3 sun, float texel_m) {
    vec2 stopped = vec2(0.0);
    for (uint body = 0; body < bodies.count && stopped.x < 0.999; body++) {
        vec3 start = foot - bodies.list[body].position_m;
        vec2 stretch_m = stretch_in_box(LATTICE, start, sun, 1e7);
        if (stretch_m.y > stretch_m.x) {
            float step_m = 0.2 * LATTICE.range_m + 0.2 * texel_m;
            cloud_ray ray = cloud_ray(start + stretch_m.x * sun, sun, 0.0, stretch_m.y - stretch_m.x, step_m, 0.0,
                                      step_m, 30.0, 0.7, 0.5, STOPPED_SHARE, 0.0, vec3(NO_THRESHOLD));
            cloud_trace trace = body_march(body, ray);
            stopped += (1.0 - stopped.x) * vec2(trace.opacity, (trace.opacity * stretch_m.x + trace.moment_m) * sun.y);
        }
    }
    return stopped;
}

#endif
