#include "ground/paths/index.h"

enum {
    SIDE_BITS = 2,
    SIDE = 1 << SIDE_BITS, // children along a node's side
    CHILDREN = SIDE * SIDE,
    STEP_BITS = 30, // of a place within the root
    FEW_LEGS = 6,   // a node with no more is a leaf
    NODES_A_LEG = 24,
    LISTED_A_LEG = 160,
    SPARE_LEGS = 32,
};

static const uint32_t SPLIT = 1U << 31;
static const double ROOT_SIDES = 64; // of the square round the routes
static const double ROOT_LEAD = 26;  // of those before it, which makes it a node near the middle
static const double FINEST_M = 1;    // no smaller square is split
static const double SLACK_M = 1e-5;  // well above any rounding

typedef struct square {
    path_point middle;
    double half_m;
} square;

// A leg's distance is convex, so it lies above this plane everywhere.
typedef struct tangent {
    double edge_m;
    path_point slope;
} tangent;

typedef struct builder {
    path_index *index;
    square *squares;   // by node
    tangent *tangents; // by place in the list that is being sifted
    uint32_t node_count, node_room, listed, list_room;
} builder;

// Returns the place in the list of the leg that is nearest.
static uint32_t take_tangents(builder *build, const uint32_t *list, path_point place) {
    uint32_t nearest = 0;
    double least_m = HUGE_VAL;
    for (uint32_t i = 0; i < list[0]; i++) {
        const leg *stretch = &build->index->legs[list[1 + i]];
        const path_point offset = leg_offset(stretch, place);
        const double out_m = path_length_m(offset);
        const double per_m = out_m > SLACK_M ? 1 / out_m : 0;
        const double edge_m = (out_m > SLACK_M ? out_m : 0) - (double)stretch->half_width_m;
        build->tangents[i] = (tangent){edge_m, {offset.x * per_m, offset.z * per_m}};
        nearest = edge_m < least_m ? i : nearest;
        least_m = wlk_min(edge_m, least_m);
    }
    return nearest;
}

// Makes a leaf. A leg whose plane is above the middle's nearest leg at all four corners is above it throughout.
static void add_leaf(builder *build, const uint32_t *list, square area) {
    const leg *nearest = &build->index->legs[list[1 + take_tangents(build, list, area.middle)]];
    double corners_m[4];
    for (int i = 0; i < 4; i++) {
        const path_point corner = {area.middle.x + (i & 1 ? area.half_m : -area.half_m),
                                   area.middle.z + (i & 2 ? area.half_m : -area.half_m)};
        corners_m[i] = leg_edge_m(nearest, corner) + SLACK_M;
    }
    uint32_t *kept = build->index->lists + build->listed;
    uint32_t count = 0;
    for (uint32_t i = 0; i < list[0]; i++) {
        const tangent plane = build->tangents[i];
        const double falling_m = area.half_m * (plane.slope.x + plane.slope.z);
        const double rising_m = area.half_m * (plane.slope.x - plane.slope.z);
        kept[1 + count] = list[1 + i];
        count += plane.edge_m <= wlk_max(wlk_max(corners_m[0] + falling_m, corners_m[3] - falling_m),
                                         wlk_max(corners_m[1] - rising_m, corners_m[2] + rising_m));
    }
    kept[0] = count;
    build->squares[build->node_count] = area;
    build->index->nodes[build->node_count++] = build->listed;
    build->listed += 1 + count;
}

static void split_if_crowded(builder *build, uint32_t node) {
    const uint32_t *list = build->index->lists + build->index->nodes[node];
    const square area = build->squares[node];
    if (list[0] <= FEW_LEGS || 2 * area.half_m < FINEST_M || build->node_count + CHILDREN > build->node_room ||
        build->listed + CHILDREN * (1 + list[0]) > build->list_room) {
        return;
    }
    build->index->nodes[node] = SPLIT | build->node_count;
    const double half_m = area.half_m / SIDE;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const path_point middle = {area.middle.x + half_m * (2 * column + 1 - SIDE),
                                       area.middle.z + half_m * (2 * row + 1 - SIDE)};
            add_leaf(build, list, (square){middle, half_m});
        }
    }
}

static void add_root(builder *build, const route_list *routes) {
    path_index *index = build->index;
    path_point low = routes->all[0].low;
    path_point high = routes->all[0].high;
    uint32_t count = 0;
    for (uint32_t i = 0; i < routes->count; i++) {
        const route *path = &routes->all[i];
        low = (path_point){wlk_min(low.x, path->low.x), wlk_min(low.z, path->low.z)};
        high = (path_point){wlk_max(high.x, path->high.x), wlk_max(high.z, path->high.z)};
        for (uint32_t point = 0; point + 1 < path->point_count; point++, count++) {
            index->legs[count] = leg_of(routes, i, point);
            index->lists[1 + count] = count;
        }
    }
    const double inner_m = wlk_max(high.x - low.x, high.z - low.z) + FINEST_M;
    const double half_m = 0.5 * ROOT_SIDES * inner_m;
    index->lists[0] = count;
    index->corner = (path_point){low.x - ROOT_LEAD * inner_m, low.z - ROOT_LEAD * inner_m};
    index->side_m = 2 * half_m;
    index->steps_per_m = (1 << STEP_BITS) / index->side_m;
    build->squares[0] = (square){{index->corner.x + half_m, index->corner.z + half_m}, half_m};
    build->node_count = 1;
    build->listed = 1 + count;
}

void wlk_path_index_build(path_index *index, const route_list *routes, const wlk_allocator *allocator) {
    wlk_path_index_release(index, allocator);
    if (routes->count == 0) {
        return;
    }
    const uint32_t legs = routes->point_count - routes->count;
    builder build = {.index = index,
                     .node_room = NODES_A_LEG * (legs + SPARE_LEGS),
                     .list_room = LISTED_A_LEG * (legs + SPARE_LEGS)};
    index->legs = wlk_allocate(allocator, legs, sizeof *index->legs);
    index->nodes = wlk_allocate(allocator, build.node_room, sizeof *index->nodes);
    index->lists = wlk_allocate(allocator, build.list_room, sizeof *index->lists);
    build.squares = wlk_allocate(allocator, build.node_room, sizeof *build.squares);
    build.tangents = wlk_allocate(allocator, legs, sizeof *build.tangents);
    if (index->legs && index->nodes && index->lists && build.squares && build.tangents) {
        add_root(&build, routes);
        const double step_m = 1 / index->steps_per_m;
        // Breadth first, so that if the room runs out it is the finest squares that are lost.
        for (uint32_t node = 0; node < build.node_count && build.squares[node].half_m > step_m; node++) {
            split_if_crowded(&build, node);
        }
    } else {
        wlk_path_index_release(index, allocator);
    }
    wlk_release(allocator, build.squares);
    wlk_release(allocator, build.tangents);
}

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
    return path_length_m(path_run(closest, place)) - (double)path->half_width_m - SLACK_M;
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
    if (!index->nodes || !(x >= 0 && z >= 0 && x < 1 << STEP_BITS && z < 1 << STEP_BITS)) {
        return search_routes(routes, place, found);
    }
    uint32_t node = index->nodes[0];
    for (int shift = STEP_BITS - SIDE_BITS; node & SPLIT; shift -= SIDE_BITS) {
        node = index->nodes[node - SPLIT + ((uint32_t)z >> shift) % SIDE * SIDE + ((uint32_t)x >> shift) % SIDE];
    }
    const uint32_t *list = index->lists + node;
    uint32_t nearest = list[1];
    double least_m = HUGE_VAL;
    for (uint32_t i = 1; i <= list[0]; i++) {
        const uint32_t each = list[i];
        const double edge_m = leg_edge_m(&index->legs[each], place);
        nearest = edge_m < least_m ? each : nearest;
        least_m = wlk_min(edge_m, least_m);
    }
    *found = index->legs[nearest];
    return least_m;
}
