#include "ground/paths/route.h"

#include "ground/paths/section.h"

static const double FARTHEST_M = 1e7;
static const float NARROWEST_M = 0.1f, WIDEST_M = 50; // half widths
static const float DEEPEST_RUT_M = 0.5f;

static wlk_status check_points(const wlk_path *path) {
    if (path->point_count < 2 || path->point_count > WLK_MOST_PATH_POINTS) {
        return wlk_fail(path->point_count < 2 ? WLK_INVALID : WLK_TOO_LARGE,
                        "a path needs from 2 to %d points, and this has %u", WLK_MOST_PATH_POINTS,
                        (unsigned)path->point_count);
    }
    if (!path->points_m) {
        return wlk_fail(WLK_INVALID, "a path's points_m is null");
    }
    bool has_length = false;
    for (size_t i = 0; i < path->point_count; i++) {
        const double *point = path->points_m + 2 * i;
        if (!(fabs(point[0]) <= FARTHEST_M && fabs(point[1]) <= FARTHEST_M)) {
            return wlk_fail(WLK_INVALID, "point %u of a path is (%g, %g): it must be finite, and within %.0f km",
                            (unsigned)i, point[0], point[1], FARTHEST_M / 1000);
        }
        has_length |= point[0] != path->points_m[0] || point[1] != path->points_m[1];
    }
    return has_length ? WLK_OK : wlk_fail(WLK_INVALID, "a path needs 2 different points, and these are all the same");
}

wlk_status wlk_route_check(const wlk_path *path) {
    if (path->kind < WLK_PATH_EARTH || path->kind > WLK_PATH_SNOW_TRACK) {
        return wlk_fail(WLK_INVALID, "a path's kind, %d, is not a wlk_path_kind", (int)path->kind);
    }
    if (!(path->half_width_m >= NARROWEST_M && path->half_width_m <= WIDEST_M)) {
        return wlk_fail(WLK_INVALID, "a path's half_width_m is %g, outside %g to %g", (double)path->half_width_m,
                        (double)NARROWEST_M, (double)WIDEST_M);
    }
    if (!(path->rut_depth_m >= 0 && path->rut_depth_m <= DEEPEST_RUT_M)) {
        return wlk_fail(WLK_INVALID, "a path's rut_depth_m is %g, outside 0 to %g", (double)path->rut_depth_m,
                        (double)DEEPEST_RUT_M);
    }
    return check_points(path);
}

wlk_status wlk_route_copy(route *copy, const wlk_path *path, const wlk_allocator *allocator) {
    const path_point first = {path->points_m[0], path->points_m[1]};
    *copy = (route){.kind = path->kind,
                    .half_width_m = path->half_width_m,
                    .rut_depth_m = path->rut_depth_m,
                    .lane_m = path_lane_m(path->half_width_m),
                    .half_gauge_m = path_half_gauge_m(path->half_width_m),
                    .point_count = path->point_count,
                    .points = wlk_allocate(allocator, path->point_count, sizeof(path_point)),
                    .low = first,
                    .high = first};
    if (!copy->points) {
        return WLK_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < path->point_count; i++) {
        const path_point point = {path->points_m[2 * i], path->points_m[2 * i + 1]};
        copy->points[i] = point;
        copy->low = (path_point){wlk_min(copy->low.x, point.x), wlk_min(copy->low.z, point.z)};
        copy->high = (path_point){wlk_max(copy->high.x, point.x), wlk_max(copy->high.z, point.z)};
        copy->length_m += i > 0 ? path_length_m(path_run(copy->points[i - 1], point)) : 0;
    }
    return WLK_OK;
}
