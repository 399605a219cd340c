// What the light at a point needs to know of the cloud round it. For GLSL, and for C beside the path tracer.
//
// A probe keeps a distance to the cloud's surface rather than a density. That says where a ray crosses the surface
// between two probes, and how narrowly it misses, so a few probes give both sharp shadows and soft ones.
#ifndef WLK_RENDER_CLOUDS_PROBES_H
#define WLK_RENDER_CLOUDS_PROBES_H

#include "render/clouds/march.h"

// The first probes lie toward the sun, each farther by one ratio. It grows as the sun sinks and shadows lengthen.
#define SUN_PROBES 5
#define NEAREST_PROBE_M 32.0f
#define HIGH_SUN_RATIO 2.15f
#define LOW_SUN_RATIO 2.9f

// Droplets scatter forward, so most of the light that leaves a point came from farther along the line of sight. One
// probe lies there, one sunward of that, and one on the side away from the sun.
#define AHEAD_PROBE SUN_PROBES
#define SUNNY_PROBE (SUN_PROBES + 1)
#define SHADY_PROBE (SUN_PROBES + 2)
#define PROBES (SUN_PROBES + 3)
#define AHEAD_M 120.0f
#define ASIDE_M 230.0f

#define PROBE_FOOTPRINT 0.25f // as a share of the probe's distance
#define PROBE_JITTER 0.15f    // likewise
#define SURFACE_FILL 0.2f     // cloud_at()'s fill on the surface

// For the same reason the eye sees deeper than the opacity says: points are picked as if the extinction were this
// share.
#define PICK_THINNING 0.5f

struct cloud_probes {
    float outside_m[PROBES]; // negative in cloud
    float nearest_m, ratio;  // place the sunward probes
    float farthest_m;
    float edge_m;          // the softness of the surface at the first
    float height_m, top_m; // of the point and of its column, above the base
};
TYPE_NAME(cloud_probes)

// The optical depth along a ray at which to find the light for this part, 0 to 1, of its opacity.
FN float pick_depth(float opacity) {
    return -log(1.0f - opacity * (1.0f - exp(-PICK_THINNING * OPAQUE_DEPTH))) * (1.0f / PICK_THINNING);
}

FN cloud_probes cloud_probes_at(FIELD field, vec3 point, vec3 view, vec3 sun, float jitter, float footprint_m) {
    cloud_probes probes;
    probes.nearest_m = NEAREST_PROBE_M * (1.0f + PROBE_JITTER * (jitter - 0.5f));
    probes.ratio = blend(LOW_SUN_RATIO, HIGH_SUN_RATIO, saturated(1.6f * sun.y));
    probes.farthest_m = probes.edge_m = 0.0f;
    probes.height_m = point.y - LAYER.base_m;
    probes.top_m = cloud_top(field, cloud_column_at(field, point.x, point.z));

    const vec3 ahead = point_along(point, view, 0.0f, AHEAD_M);
    float reach_m = probes.nearest_m;
    for (int i = 0; i < PROBES; i++) {
        const bool sunward = i < SUN_PROBES;
        const float aside_m = i == AHEAD_PROBE ? 0.0f : (i == SUNNY_PROBE ? ASIDE_M : -ASIDE_M);
        const vec3 at = point_along(sunward ? point : ahead, sun, 0.0f, sunward ? reach_m : aside_m);
        const cloud_sample found =
            cloud_at(field, at, least(most(footprint_m, PROBE_FOOTPRINT * reach_m), MEDIUM_FOOTPRINT_M));
        probes.outside_m[i] = (SURFACE_FILL - found.fill) * found.edge_m;
        probes.edge_m = i == 0 ? found.edge_m : probes.edge_m;
        probes.farthest_m = sunward ? reach_m : probes.farthest_m;
        reach_m *= probes.ratio;
    }
    return probes;
}

#endif
