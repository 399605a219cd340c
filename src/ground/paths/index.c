#include "ground/paths/index.h"

void wlk_path_index_release(path_index *index, const wlk_allocator *allocator) {
    wlk_release(allocator, index->legs);
    wlk_release(allocator, index->nodes);
    wlk_release(allocator, index->lists);
    *index = (path_index){0};
}

// No edge of the route is nearer.
static double bound_m(const route *path, path_point place) {
    const path_point closest = {wlk_clamp(place.x, path->low.x, path->high.x),
                                wlk_clamp(place.z, path->low.z, path->high.z)};
    return path_length_m(path_run(closest, place)) - (double)path->half_width_m - INDEX_SLACK_M;
}

static double search_routes(const route_list *routes, path_point place, leg *found) {
    double ceiling_m = HUGE_VAL;
    for (uint32_t i = 0; i < routes->count; i++) {
        const route *path = &routes->all[i];
        ceiling_m = wlk_min(ceiling_m, path_length_m(path_run(path->points[path->point_count / 2], place)));
    }
    double least_m = HUGE_VAL;
    *found = leg_of(routes, 0, 0);
    for (uint32_t i = 0; i < routes->count; i++) {
        const bool may_win = bound_m(&routes->all[i], place) <= wlk_min(ceiling_m, least_m);
        for (uint32_t point = 0; may_win && point + 1 < routes->all[i].point_count; point++) {
            const leg stretch = leg_of(routes, i, point);
            const double edge_m = leg_edge_m(&stretch, place);
            if (edge_m < least_m) {
                least_m = edge_m;
                *found = stretch;
            }
        }
    }
    return least_m;
}

double wlk_path_index_find(const path_index *index, const route_list *routes, path_point place, leg *found) {
    const double x = (place.x - index->corner.x) * index->steps_per_m;
    const double z = (place.z - index->corner.z) * index->steps_per_m;
    if (!index->nodes || !(x >= 0 && z >= 0 && x < 1 << INDEX_STEP_BITS && z < 1 << INDEX_STEP_BITS)) {
        return search_routes(routes, place, found);
    }
    uint32_t node = index->nodes[0];
    for (int shift = INDEX_STEP_BITS - INDEX_SIDE_BITS; node & INDEX_SPLIT; shift -= INDEX_SIDE_BITS) {
        node = index->nodes[node - INDEX_SPLIT + ((uint32_t)z >> shift) % INDEX_SIDE * INDEX_SIDE +
                            ((uint32_t)x >> shift) % INDEX_SIDE];
    }
    const uint32_t *list = index->lists + node;
    if (list[0] == 0) {
        return search_routes(routes, place, found);
    }
    uint32_t nearest = list[1];
    double least_m = HUGE_VAL;
    for (const uint32_t *batch = list + 1; batch <= list + list[0]; batch += INDEX_BATCH) {
        double edges_m[INDEX_BATCH];
        for (int i = 0; i < INDEX_BATCH; i++) {
            edges_m[i] = leg_edge_m(&index->legs[batch[i]], place);
        }
        for (int i = 0; i < INDEX_BATCH; i++) {
            nearest ^= (nearest ^ batch[i]) & (0U - (edges_m[i] < least_m)); // with no branch
            least_m = wlk_min(edges_m[i], least_m);
        }
    }
    *found = index->legs[nearest];
    return least_m;
}
