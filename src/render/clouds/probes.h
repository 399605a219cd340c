// What the light at a point needs to know of the cloud round it. For GLSL, and for C beside the path tracer.
//
// A probe keeps a distance to the cloud's surface rather than a density. That says where a ray crosses the surface
// between two probes, and how narrowly it misses, so a few probes give both sharp shadows and soft ones.
#ifndef WLK_RENDER_CLOUDS_PROBES_H
#define WLK_RENDER_CLOUDS_PROBES_H

#include "render/clouds/surround.h"

// The first probes lie toward the sun, each farther by one ratio. It grows as the sun sinks and shadows lengthen.
#define SUN_PROBES 5
#define NEAREST_PROBE_M 40.0f
#define HIGH_SUN_RATIO 2.05f
#define LOW_SUN_RATIO 2.8f

// Droplets scatter forward, so most of the light that leaves a point came from farther along the line of sight. One
// probe lies there. Two more lie on its sunny and its shady side, and farther still if it found the cloud thin.
#define AHEAD_PROBE SUN_PROBES
#define SUNNY_PROBE (SUN_PROBES + 1)
#define SHADY_PROBE (SUN_PROBES + 2)
#define PROBES (SUN_PROBES + 3)
#define AHEAD_M 130.0f
#define SUNNY_M 240.0f
#define SHADY_M 70.0f
#define DEEP_M 180.0f    // a probe so far inside has found the cloud's body
#define FARTHER_M 300.0f // the most that the last two move on to find it

#define MEAN_SINKING_M 37.0f // of the heaps, along the seams between bands

#define PROBE_FOOTPRINT 0.25f // as a share of the probe's distance
#define PROBE_JITTER 0.5f     // likewise
#define SURFACE_FILL 0.2f     // about cloud_at()'s fill on the surface

// For the same reason the eye sees deeper than the opacity says. Points are picked as in a cloud this much thinner.
#define PICK_THINNING 0.3f

struct cloud_probes {
    float outside_m[PROBES]; // negative in cloud
    float nearest_m, ratio;  // place the sunward probes
    float farthest_m;
    float edge_m;          // the softness of the surface at the first
    float height_m, top_m; // above the base: of the point, and of the column a little ahead
    float swell_m;         // by how much the layer is thicker round here than its mean
    float closed;          // how far that column is part of a front's sheet
    cloud_surround surround;
};
TYPE_NAME(cloud_probes)

// The optical depth along a ray at which to find the light for this part, 0 to 1, of its opacity.
FN float pick_depth(float opacity) {
    return -log(1.0f - opacity * (1.0f - exp(-PICK_THINNING * OPAQUE_DEPTH))) * (1.0f / PICK_THINNING);
}

FN cloud_probes cloud_probes_at(FIELD field, vec3 point, vec3 view, vec3 sun, float jitter, float footprint_m) {
    const float stretch = 1.0f + PROBE_JITTER * (jitter - 0.5f);
    cloud_probes probes;
    probes.nearest_m = NEAREST_PROBE_M * stretch;
    probes.ratio = blend(LOW_SUN_RATIO, HIGH_SUN_RATIO, saturated(1.6f * sun.y));
    probes.farthest_m = probes.edge_m = 0.0f;
    probes.height_m = point.y - LAYER.base_m;
    const vec3 inward = point_along(point, view, 0.0f, 0.5f * AHEAD_M);
    const cloud_column column = cloud_column_at(field, inward.x, inward.z);
    probes.top_m = cloud_top(field, column);
    probes.swell_m = (most(column.lift_m, column.next_lift_m) + MEAN_SINKING_M) * LAYER.heap_stretch;
    probes.closed = column.closed;
    probes.surround = cloud_surround_at(field, point, view, sun);

    for (int slot = 0; slot < PROBES; slot++) {
        probes.outside_m[slot] = 0.0f;
    }
    float ahead_m = AHEAD_M * stretch;
    float reach_m = probes.nearest_m;
    for (int i = 0; i < PROBES; i++) {
        const bool sunward = i < SUN_PROBES;
        const float aside_m = i == AHEAD_PROBE ? 0.0f : (i == SUNNY_PROBE ? SUNNY_M : -SHADY_M);
        const vec3 from = point_along(point, view, 0.0f, sunward ? 0.0f : ahead_m);
        const float blur_m = least(most(footprint_m, PROBE_FOOTPRINT * reach_m), MEDIUM_FOOTPRINT_M);
        const cloud_sample found = cloud_at(field, point_along(from, sun, 0.0f, sunward ? reach_m : aside_m), blur_m);
        const float outside_m = (SURFACE_FILL - found.fill) * found.edge_m;
        for (int slot = 0; slot < PROBES; slot++) { // unrolled, this keeps the array in a GPU's registers
            probes.outside_m[slot] = slot == i ? outside_m : probes.outside_m[slot];
        }
        probes.edge_m = i == 0 ? found.edge_m : probes.edge_m;
        probes.farthest_m = sunward ? reach_m : probes.farthest_m;
        ahead_m += i == AHEAD_PROBE ? clamped(outside_m + DEEP_M, 0.0f, FARTHER_M) : 0.0f;
        reach_m *= probes.ratio;
    }
    return probes;
}

#endif
