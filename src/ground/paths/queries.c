// What a game may ask about paths.
#include "base/sized.h"
#include "ground/paths/paths.h"
#include "ground/paths/section.h"

static const double FARTHEST_M = 1e9;

typedef struct finding {
    const route *path; // null if there is none
    leg stretch;
    double edge_m;
} finding;

static inline wlk_status find(const wlk_world *world, path_point place, finding *found) {
    found->path = NULL;
    found->edge_m = HUGE_VAL;
    if (!world) {
        return wlk_fail_null("world");
    }
    if (!(fabs(place.x) <= FARTHEST_M && fabs(place.z) <= FARTHEST_M)) {
        return wlk_fail(WLK_INVALID, "the place (%g, %g) must be finite, and within %g m", place.x, place.z,
                        FARTHEST_M);
    }
    const path_network *network = wlk_paths_of(world);
    if (network->routes.count > 0) {
        found->edge_m = wlk_path_index_find(&network->index, &network->routes, place, &found->stretch);
        found->path = &network->routes.all[found->stretch.route];
    }
    return WLK_OK;
}

// Ruts run straight out of a path's two ends.
static float in_rut(const finding *found, path_point place) {
    const route *path = found->path;
    const leg *stretch = &found->stretch;
    const path_point from = path_run(stretch->start, place);
    const double share = (from.x * stretch->run.x + from.z * stretch->run.z) * stretch->per_square_m;
    double out_m = found->edge_m + (double)path->half_width_m;
    if (((stretch->ends & LEG_FIRST) && share < 0) || ((stretch->ends & LEG_LAST) && share > 1)) {
        out_m = fabs(from.x * stretch->run.z - from.z * stretch->run.x) * sqrt(stretch->per_square_m);
    }
    return path->rut_depth_m > 0 ? path_in_rut(path_from_rut_m((float)out_m, path->lane_m, path->half_gauge_m)) : 0;
}

wlk_status wlk_path_surface_at(const wlk_world *world, double x, double z, wlk_path_surface *surface) {
    finding found;
    const wlk_status status = find(world, (path_point){x, z}, &found);
    wlk_path_surface answer = {0};
    const float coverage = found.edge_m < (double)PATH_VERGE_M ? path_coverage((float)found.edge_m) : 0;
    if (found.path && coverage > 0) {
        const route *path = found.path;
        answer = (wlk_path_surface){.kind = path->kind,
                                    .id = path->id,
                                    .coverage = coverage,
                                    .half_width_m = path->half_width_m,
                                    .rut_depth_m = path->rut_depth_m,
                                    .in_rut = coverage * in_rut(&found, (path_point){x, z})};
    }
    if (status == WLK_OK && surface && surface->size == sizeof answer) { // spares a copy of unknown length
        answer.size = sizeof answer;
        *surface = answer;
        return WLK_OK;
    }
    return status == WLK_OK ? WLK_WRITE_SIZED(wlk_path_surface, surface, &answer) : status;
}

wlk_status wlk_nearest_path_at(const wlk_world *world, double x, double z, wlk_nearest_path *nearest) {
    finding found;
    const wlk_status status = find(world, (path_point){x, z}, &found);
    wlk_nearest_path answer = {.edge_m = found.edge_m};
    if (found.path) {
        const double share = leg_share(&found.stretch, (path_point){x, z});
        answer.kind = found.path->kind;
        answer.id = found.path->id;
        answer.x = found.stretch.start.x + share * found.stretch.run.x;
        answer.z = found.stretch.start.z + share * found.stretch.run.z;
    }
    if (status == WLK_OK && nearest && nearest->size == sizeof answer) {
        answer.size = sizeof answer;
        *nearest = answer;
        return WLK_OK;
    }
    return status == WLK_OK ? WLK_WRITE_SIZED(wlk_nearest_path, nearest, &answer) : status;
}

wlk_status wlk_is_on_path(const wlk_world *world, double x, double z, bool *is_on) {
    if (!is_on) {
        return wlk_fail_null("is_on");
    }
    finding found;
    const wlk_status status = find(world, (path_point){x, z}, &found);
    if (status == WLK_OK) {
        *is_on = found.edge_m <= 0;
    }
    return status;
}
