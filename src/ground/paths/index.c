#include "ground/paths/index.h"

void wlk_path_index_release(path_index *index, const wlk_allocator *allocator) {
    wlk_release(allocator, index->legs);
    wlk_release(allocator, index->nodes);
    wlk_release(allocator, index->lists);
    wlk_release(allocator, index->shortcuts);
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

// Gives the leaf's list.
static const uint32_t *descend(const path_index *index, uint32_t x, uint32_t z) {
    const uint32_t land_x = x - ((uint32_t)INDEX_LAND_LEAD << INDEX_LAND_BITS);
    const uint32_t land_z = z - ((uint32_t)INDEX_LAND_LEAD << INDEX_LAND_BITS);
    uint32_t node = index->nodes[0];
    int shift = INDEX_STEP_BITS;
    if ((land_x | land_z) >> INDEX_LAND_BITS == 0) {
        shift = INDEX_LAND_BITS - index->shortcut_bits;
        node = index->shortcuts[(land_z >> shift << index->shortcut_bits) + (land_x >> shift)];
    }
    while (node & INDEX_SPLIT) {
        shift -= INDEX_SIDE_BITS;
        node = index->nodes[node - INDEX_SPLIT + (z >> shift) % INDEX_SIDE * INDEX_SIDE + (x >> shift) % INDEX_SIDE];
    }
    return index->lists + node;
}

// The legs' numbers are first set side by side, so that the arithmetic and the roots take vectors.
static inline void measure_batch(const leg *legs, const uint32_t *batch, path_point place, double *edges_m) {
    double start_x[INDEX_BATCH];
    double start_z[INDEX_BATCH];
    double run_x[INDEX_BATCH];
    double run_z[INDEX_BATCH];
    double per_square_m[INDEX_BATCH];
    float half_width_m[INDEX_BATCH];
    for (int i = 0; i < INDEX_BATCH; i++) {
        const leg *each = &legs[batch[i]];
        start_x[i] = each->start.x;
        start_z[i] = each->start.z;
        run_x[i] = each->run.x;
        run_z[i] = each->run.z;
        per_square_m[i] = each->per_square_m;
        half_width_m[i] = each->half_width_m;
    }
#ifdef __GNUC__
#pragma GCC unroll 1 // unrolled, it would stay scalar
#endif
    for (int i = 0; i < INDEX_BATCH; i++) {
        const leg each = {
            {start_x[i], start_z[i]}, {run_x[i], run_z[i]}, per_square_m[i], .half_width_m = half_width_m[i]};
        edges_m[i] = leg_edge_m(&each, place);
    }
}

double wlk_path_index_find(const path_index *index, const route_list *routes, path_point place, leg *found) {
    const double x = (place.x - index->corner.x) * index->steps_per_m;
    const double z = (place.z - index->corner.z) * index->steps_per_m;
    if (!index->nodes || !(x >= 0 && z >= 0 && x < 1 << INDEX_STEP_BITS && z < 1 << INDEX_STEP_BITS)) {
        return search_routes(routes, place, found);
    }
    const uint32_t *list = descend(index, (uint32_t)x, (uint32_t)z);
    if (list[0] == 0) {
        return search_routes(routes, place, found);
    }
    uint32_t nearest = list[1];
    double least_m = HUGE_VAL;
    for (const uint32_t *batch = list + 1; batch <= list + list[0]; batch += INDEX_BATCH) {
        double edges_m[INDEX_BATCH];
        measure_batch(index->legs, batch, place, edges_m);
        for (int i = 0; i < INDEX_BATCH; i++) {
            nearest ^= (nearest ^ batch[i]) & (0U - (edges_m[i] < least_m)); // with no branch
            least_m = wlk_min(edges_m[i], least_m);
        }
    }
    *found = index->legs[nearest];
    return least_m;
}
