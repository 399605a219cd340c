// Where a path lets grass stand. A blade that is seen over the path has its root beside it, nearer the eye.
#ifndef WLK_RENDER_PATHS_VERGE_GLSL
#define WLK_RENDER_PATHS_VERGE_GLSL

#include "render/ground/surface.glsl"

// The share of the pixel's ground that had turf before any path was laid.
float turf_before_paths(surface land) {
    return land.turf + land.trodden * (1.0 - land.icy);
}

// How well grass grows so far from the pixel, from 0 to 1. `vigour` is noise.
float spared_by_path(surface land, vec2 offset_m, float vigour) {
    const float FRINGE_M = 0.22;
    float out_m = abs(land.across.z + dot(land.across.xy, offset_m));
    float beyond_m = max(land.bare_m.x - out_m, out_m - land.bare_m.y);
    return beyond_m > 0.0 ? saturate((beyond_m + 0.05 * vigour) * (1.0 / FRINGE_M)) : 0.0;
}

// Whether nothing grows between the pixel and a place so far from it.
bool is_bare_path(surface land, vec2 offset_m) {
    vec2 ends_m = land.across.z + vec2(0.0, dot(land.across.xy, offset_m));
    float least_m = ends_m.x * ends_m.y > 0.0 ? min(abs(ends_m.x), abs(ends_m.y)) : 0.0;
    return least_m >= land.bare_m.x && max(abs(ends_m.x), abs(ends_m.y)) <= land.bare_m.y;
}

#endif
