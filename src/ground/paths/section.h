// A path's cross-section, for the queries and the picture alike. `out_m` is the distance from its centre line.
#ifndef WLK_GROUND_PATHS_SECTION_H
#define WLK_GROUND_PATHS_SECTION_H

#include "base/dialect.h"

#define PATH_VERGE_M 0.3f    // beyond the edge
#define PATH_ONE_LANE_M 0.9f // the half width from which wheels use a path, and not only feet
#define PATH_TWO_LANES_M 2.5f

// As eased(), with no branch: a processor would guess it wrongly half the time.
FN float path_eased(float x) {
#ifdef GL_core_profile
    return smoothstep(0.0, 1.0, x);
#else
    LET t = 0.5f * (magnitude(x) - magnitude(x - 1.0f) + 1.0f);
    return t * t * (3.0f - 2.0f * t);
#endif
}

FN float path_coverage(float edge_m) {
    LET coverage = 1.0f - path_eased(edge_m * (1.0f / PATH_VERGE_M));
    return coverage;
}

// From the centre line to the middle of a lane.
FN float path_lane_m(float half_width_m) {
    LET lane_m = half_width_m < PATH_TWO_LANES_M ? 0.0f : 0.46f * half_width_m;
    return lane_m;
}

// From there to its ruts. Feet wear one, down the middle.
FN float path_half_gauge_m(float half_width_m) {
    LET half_gauge_m = half_width_m < PATH_ONE_LANE_M ? 0.0f : least(0.62f * half_width_m, 0.78f);
    return half_gauge_m;
}

// From the middle of the nearest rut; negative toward the middle of its lane.
FN float path_from_rut_m(float out_m, float lane_m, float half_gauge_m) {
    LET from_rut_m = magnitude(out_m - lane_m) - half_gauge_m;
    return from_rut_m;
}

// 1 on a rut's floor, and 0 from the top of its wall.
FN float path_in_rut(float from_rut_m) {
    LET floor_m = 0.1f;
    LET per_wall_m = 1.0f / 0.22f;
    LET walled = 1.0f - path_eased((magnitude(from_rut_m) - floor_m) * per_wall_m);
    return walled;
}

// How far the path has sunk below the ground beside it, without its ruts.
FN float path_dish_m(float out_m, float half_width_m) {
    LET per_bank_m = 1.0f / 0.65f;
    LET deepest_m = 0.025f + 0.025f * least(half_width_m, 1.5f);
    LET dish_m = deepest_m * path_eased((half_width_m + PATH_VERGE_M - out_m) * per_bank_m);
    return dish_m;
}

#endif
