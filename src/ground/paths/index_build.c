// Builds the index from the root down. A square sifts its parent's list, in which a bundle of legs is one entry until
// the square is small enough, or the list short enough, for its legs to be told apart.
#include "ground/paths/index_reuse.h"

#include <string.h>

enum {
    FEW_LEGS = 10,    // a node with no more is a leaf
    FEW_BUNDLES = 24, // a list with no more is taken apart
    MOST_LEGS = 128,  // in a leaf's list
    NODES_A_LEG = 32,
    LISTED_A_NODE = 10,
    SPARE_NODES = 1024,
    SHORTCUTS_A_NODE = 4, // at most
};

static const uint32_t NO_NODE = UINT32_MAX;
static const double ROOT_SIDES = 1 << (INDEX_STEP_BITS - INDEX_LAND_BITS); // in the land's
static const double FINEST_M = 1;                                          // no smaller square is split

typedef struct square {
    path_point middle;
    double half_m;
} square;

// Legs that follow one another. Their distance from any place is within `bulge_m` of their chord's.
typedef struct bundle {
    leg chord;
    double bulge_m;
    uint32_t first, count;
} bundle;

// A chord's distance is convex, so it lies above this plane everywhere.
typedef struct tangent {
    double edge_m;
    path_point slope;
} tangent;

typedef struct builder {
    bundle *bundles; // each is followed by its first half's tree, and then by its second's
    square *squares; // by node
    uint32_t *nodes, *lists;
    uint32_t *twins;   // by node: the old index's node for the same square, if it has one
    uint32_t *sifted;  // the list that is being made
    tangent *tangents; // by place in that
    uint32_t node_count, node_room, listed, list_room;
    bool lacked_room;
    index_reuse reuse;
} builder;

static uint32_t second_half(const builder *build, uint32_t whole) {
    return whole + 2 * (build->bundles[whole].count / 2);
}

// The first bundle is the whole route, and has its `first` set.
static void bundle_route(builder *build, uint32_t whole, const route_list *routes, uint32_t index, leg *legs) {
    const route *path = &routes->all[index];
    const uint32_t first_leg = build->bundles[whole].first;
    build->bundles[whole].count = path->point_count - 1;
    for (uint32_t i = whole; i < whole + 2 * path->point_count - 3; i++) {
        bundle *each = &build->bundles[i];
        const path_point *points = path->points + (each->first - first_leg);
        each->chord = leg_between(points[0], points[each->count]);
        each->chord.half_width_m = path->half_width_m;
        for (uint32_t point = 1; point < each->count; point++) {
            each->bulge_m = wlk_max(each->bulge_m, path_length_m(leg_offset(&each->chord, points[point])));
        }
        const uint32_t half = each->count / 2;
        if (half > 0) {
            each[1] = (bundle){.first = each->first, .count = half};
            build->bundles[second_half(build, i)] = (bundle){.first = each->first + half, .count = each->count - half};
        } else {
            legs[each->first] = leg_of(routes, index, each->first - first_leg);
        }
    }
}

// Returns the bundle that is surest to be near.
static const bundle *take_tangents(builder *build, uint32_t count, path_point place) {
    uint32_t nearest = 0;
    double least_m = HUGE_VAL;
    for (uint32_t i = 0; i < count; i++) {
        const bundle *each = &build->bundles[build->sifted[i]];
        const path_point offset = leg_offset(&each->chord, place);
        const double out_m = path_length_m(offset);
        const double per_m = out_m > 0.5 * INDEX_SLACK_M ? 1 / out_m : 0;
        const double edge_m = out_m - (double)each->chord.half_width_m;
        build->tangents[i] = (tangent){edge_m - each->bulge_m, {offset.x * per_m, offset.z * per_m}};
        nearest = edge_m + each->bulge_m < least_m ? i : nearest;
        least_m = wlk_min(edge_m + each->bulge_m, least_m);
    }
    return &build->bundles[build->sifted[nearest]];
}

static path_point corner_of(square area, int corner) {
    return (path_point){area.middle.x + (corner & 1 ? area.half_m : -area.half_m),
                        area.middle.z + (corner & 2 ? area.half_m : -area.half_m)};
}

// The places that are nearer, by some lead, to one point than to a chord make a convex set. So the corners tell.
static uint32_t sift_by_point(builder *build, uint32_t count, square area, const bundle *nearest) {
    const path_point point = path_run(leg_offset(&nearest->chord, area.middle), area.middle);
    double corners_m[4];
    for (int i = 0; i < 4; i++) {
        corners_m[i] = path_length_m(path_run(point, corner_of(area, i))) + INDEX_SLACK_M;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bundle *each = &build->bundles[build->sifted[i]];
        const double wider_m = (double)each->chord.half_width_m - (double)nearest->chord.half_width_m;
        const double lead_m = wlk_max(wider_m + each->bulge_m + nearest->bulge_m, 0);
        bool may_win = false;
        for (int corner = 0; corner < 4; corner++) {
            const path_point offset = leg_offset(&each->chord, corner_of(area, corner));
            const double reach_m = corners_m[corner] + lead_m;
            may_win |= offset.x * offset.x + offset.z * offset.z <= reach_m * reach_m;
        }
        build->sifted[kept] = build->sifted[i];
        kept += may_win;
    }
    return kept;
}

// A plane that is above one bundle's distance at all four corners is above it throughout. That is a weak test far from
// every path, where the other is strong. Returns how many are left.
static uint32_t sift(builder *build, uint32_t count, square area) {
    const bundle *nearest = take_tangents(build, count, area.middle);
    double corners_m[4];
    for (int i = 0; i < 4; i++) {
        corners_m[i] = leg_edge_m(&nearest->chord, corner_of(area, i)) + nearest->bulge_m + INDEX_SLACK_M;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const tangent plane = build->tangents[i];
        const double falling_m = area.half_m * (plane.slope.x + plane.slope.z);
        const double rising_m = area.half_m * (plane.slope.x - plane.slope.z);
        build->sifted[kept] = build->sifted[i];
        kept += plane.edge_m <= wlk_max(wlk_max(corners_m[0] + falling_m, corners_m[3] - falling_m),
                                        wlk_max(corners_m[1] - rising_m, corners_m[2] + rising_m));
    }
    return kept > INDEX_BATCH ? sift_by_point(build, kept, area, nearest) : kept;
}

// Halves the bundles that bulge by more than so much. Returns how many entries there then are.
static uint32_t halve(builder *build, uint32_t count, double bulge_m) {
    uint32_t total = count;
    for (uint32_t i = 0; i < count; i++) {
        const bundle *each = &build->bundles[build->sifted[i]];
        total += each->count > 1 && each->bulge_m > bulge_m;
    }
    for (uint32_t from = count, to = total; to > from;) {
        const uint32_t whole = build->sifted[--from];
        const bool is_halved = build->bundles[whole].count > 1 && build->bundles[whole].bulge_m > bulge_m;
        if (is_halved) {
            build->sifted[--to] = second_half(build, whole);
        }
        build->sifted[--to] = whole + is_halved;
    }
    return total;
}

// Takes the list of its parent where there is no room for its own.
static void add_leaf(builder *build, uint32_t parents_list, square area) {
    uint32_t count = build->lists[parents_list];
    memcpy(build->sifted, build->lists + parents_list + 1, count * sizeof *build->sifted);
    for (uint32_t kept = 0; kept != count;) {
        kept = sift(build, count, area);
        count = halve(build, kept, kept <= FEW_BUNDLES ? -1 : 0.5 * area.half_m);
    }
    const bool fits = build->listed + 1 + count <= build->list_room;
    build->lacked_room |= !fits;
    build->squares[build->node_count] = area;
    build->nodes[build->node_count++] = fits ? build->listed : parents_list;
    if (fits) {
        build->lists[build->listed] = count;
        memcpy(build->lists + build->listed + 1, build->sifted, count * sizeof *build->sifted);
        build->listed += 1 + count;
    }
}

// Forgets the node's twin unless that can stand in for it, and returns what it was.
static uint32_t review_twin(builder *build, uint32_t node) {
    const uint32_t twin = build->twins[node];
    const uint32_t *list = build->lists + build->nodes[node];
    bool is_stale = !build->reuse.branches || twin == NO_NODE || build->reuse.branches[twin].is_stale;
    for (uint32_t i = 1; i <= list[0] && !is_stale; i++) {
        is_stale = build->bundles[list[i]].first - build->reuse.first < build->reuse.new_count;
    }
    build->twins[node] = is_stale ? NO_NODE : twin;
    return twin;
}

static void split_if_crowded(builder *build, uint32_t node, double finest_m) {
    const uint32_t list = build->nodes[node];
    const square area = build->squares[node];
    const uint32_t twin = review_twin(build, node);
    if (build->twins[node] != NO_NODE || build->lists[list] <= FEW_LEGS || 2 * area.half_m < finest_m) {
        return;
    }
    if (build->node_count + INDEX_CHILDREN > build->node_room ||
        build->listed + build->lists[list] >= build->list_room) {
        build->lacked_room = true;
        return;
    }
    const uint32_t old = twin == NO_NODE ? 0 : build->reuse.old->nodes[twin];
    for (uint32_t i = 0; i < INDEX_CHILDREN; i++) {
        build->twins[build->node_count + i] = old & INDEX_SPLIT ? old - INDEX_SPLIT + i : NO_NODE;
    }
    build->nodes[node] = INDEX_SPLIT | build->node_count;
    const double half_m = area.half_m / INDEX_SIDE;
    for (int row = 0; row < INDEX_SIDE; row++) {
        for (int column = 0; column < INDEX_SIDE; column++) {
            const path_point middle = {area.middle.x + half_m * (2 * column + 1 - INDEX_SIDE),
                                       area.middle.z + half_m * (2 * row + 1 - INDEX_SIDE)};
            add_leaf(build, list, (square){middle, half_m});
        }
    }
}

static void add_root(builder *build, path_index *index, const route_list *routes) {
    path_point low = routes->all[0].low;
    path_point high = routes->all[0].high;
    for (uint32_t i = 0, legs = 0; i < routes->count; i++) {
        const route *path = &routes->all[i];
        const uint32_t whole = 2 * legs - i;
        low = (path_point){wlk_min(low.x, path->low.x), wlk_min(low.z, path->low.z)};
        high = (path_point){wlk_max(high.x, path->high.x), wlk_max(high.z, path->high.z)};
        build->lists[1 + i] = whole;
        build->bundles[whole].first = legs;
        bundle_route(build, whole, routes, i, index->legs);
        legs += path->point_count - 1;
    }
    const double inner_m = wlk_max(high.x - low.x, high.z - low.z) + FINEST_M;
    const double half_m = 0.5 * ROOT_SIDES * inner_m;
    index->corner = (path_point){low.x - INDEX_LAND_LEAD * inner_m, low.z - INDEX_LAND_LEAD * inner_m};
    index->steps_per_m = (1 << INDEX_STEP_BITS) / (2 * half_m);
    build->lists[0] = routes->count;
    build->listed = 1 + routes->count;
    add_leaf(build, 0, (square){{index->corner.x + half_m, index->corner.z + half_m}, half_m});
}

// Of legs in a leaf, in whole batches; 0 if they are too many.
static uint32_t count_of(const builder *build, uint32_t node) {
    const uint32_t *list = build->lists + build->nodes[node];
    uint32_t count = 0;
    for (uint32_t i = 1; i <= list[0] && count <= MOST_LEGS; i++) {
        count += build->bundles[list[i]].count;
    }
    return count <= MOST_LEGS ? (count + INDEX_BATCH - 1) / INDEX_BATCH * INDEX_BATCH : 0;
}

static void write_legs(const builder *build, const uint32_t *list, uint32_t *next, const uint32_t *end) {
    for (uint32_t entry = 1; entry <= list[0] && next < end; entry++) {
        for (uint32_t i = 0; i < build->bundles[list[entry]].count; i++) {
            *next++ = build->bundles[list[entry]].first + i;
        }
    }
    for (; next < end; next++) {
        next[0] = next[-1];
    }
}

static uint32_t publish_node(const builder *build, uint32_t node, path_index *index, uint32_t *listed) {
    if (build->twins[node] != NO_NODE) {
        return wlk_path_reuse_node(&build->reuse, build->reuse.old->nodes[build->twins[node]], index, listed);
    }
    if (build->nodes[node] & INDEX_SPLIT) {
        return build->nodes[node];
    }
    const uint32_t start = *listed;
    index->lists[start] = count_of(build, node);
    *listed += 1 + index->lists[start];
    write_legs(build, build->lists + build->nodes[node], index->lists + start + 1, index->lists + *listed);
    return start;
}

// Gives the index the nodes, and the leaves' lists as legs. Returns whether there was memory.
static bool publish(const builder *build, path_index *index, const wlk_allocator *allocator) {
    size_t node_total = build->node_count;
    size_t list_total = 0;
    for (uint32_t node = 0; node < build->node_count; node++) {
        if (build->twins[node] != NO_NODE) {
            node_total += build->reuse.branches[build->twins[node]].node_count;
            list_total += build->reuse.branches[build->twins[node]].listed;
        } else if (!(build->nodes[node] & INDEX_SPLIT)) {
            list_total += 1 + count_of(build, node);
        }
    }
    index->nodes = wlk_allocate(allocator, node_total, sizeof *index->nodes);
    index->lists = wlk_allocate(allocator, list_total, sizeof *index->lists);
    if (!index->nodes || !index->lists) {
        return false;
    }
    index->is_complete = !build->lacked_room && node_total <= build->node_room;
    index->node_count = build->node_count;
    for (uint32_t node = 0, listed = 0; node < index->node_count; node++) {
        index->nodes[node] = node < build->node_count
                                 ? publish_node(build, node, index, &listed)
                                 : wlk_path_reuse_node(&build->reuse, index->nodes[node], index, &listed);
    }
    return true;
}

static uint32_t child_of(const path_index *index, uint32_t node, uint32_t row, uint32_t column) {
    return node & INDEX_SPLIT ? index->nodes[node - INDEX_SPLIT + row * INDEX_SIDE + column] : node;
}

// Takes the grid a level down, in place and so from its end.
static void refine_shortcuts(path_index *index, size_t side) {
    for (size_t cell = side * side; cell-- > 0;) {
        const uint32_t node = index->shortcuts[cell];
        uint32_t *block = index->shortcuts + (cell / side * side * INDEX_SIDE + cell % side) * INDEX_SIDE;
        for (uint32_t row = 0; row < INDEX_SIDE; row++) {
            for (uint32_t column = 0; column < INDEX_SIDE; column++) {
                block[row * side * INDEX_SIDE + column] = child_of(index, node, row, column);
            }
        }
    }
}

// They spare a query a chain of loads, and a guess at its length. Returns whether there was memory.
static bool add_shortcuts(path_index *index, const wlk_allocator *allocator) {
    size_t cells = 1;
    for (; cells * INDEX_CHILDREN <= (size_t)SHORTCUTS_A_NODE * index->node_count; cells *= INDEX_CHILDREN) {
        index->shortcut_bits += INDEX_SIDE_BITS;
    }
    index->shortcuts = wlk_allocate(allocator, cells, sizeof *index->shortcuts);
    if (!index->shortcuts) {
        return false;
    }
    index->shortcuts[0] = index->nodes[0];
    for (int shift = INDEX_STEP_BITS - INDEX_LAND_BITS - INDEX_SIDE_BITS; shift >= 0; shift -= INDEX_SIDE_BITS) {
        const uint32_t place = ((uint32_t)INDEX_LAND_LEAD >> shift) % INDEX_SIDE;
        index->shortcuts[0] = child_of(index, index->shortcuts[0], place, place);
    }
    for (size_t side = 1; side * side < cells; side *= INDEX_SIDE) {
        refine_shortcuts(index, side);
    }
    return true;
}

static void build_from(const path_index *old, path_index *index, const route_list *routes, const route_change *change,
                       const wlk_allocator *allocator) {
    const uint32_t legs = routes->point_count - routes->count;
    builder build = {.node_room = NODES_A_LEG * legs + SPARE_NODES};
    build.list_room = LISTED_A_NODE * build.node_room;
    void *const scratch[] = {
        build.bundles = wlk_allocate(allocator, legs, 2 * sizeof *build.bundles),
        build.squares = wlk_allocate(allocator, build.node_room, sizeof *build.squares),
        build.nodes = wlk_allocate(allocator, build.node_room, sizeof *build.nodes),
        build.lists = wlk_allocate(allocator, build.list_room, sizeof *build.lists),
        build.twins = wlk_allocate(allocator, build.node_room, sizeof *build.twins),
        build.sifted = wlk_allocate(allocator, legs, sizeof *build.sifted),
        build.tangents = wlk_allocate(allocator, legs, sizeof *build.tangents),
    };
    index->legs = wlk_allocate(allocator, legs, sizeof *index->legs);
    index->leg_count = legs;
    const bool has_memory = index->legs && build.bundles && build.squares && build.nodes && build.lists &&
                            build.twins && build.sifted && build.tangents;
    if (has_memory) {
        add_root(&build, index, routes);
        build.reuse = wlk_path_reuse_plan(old, index, routes, change, allocator);
        build.twins[0] = build.reuse.branches ? 0 : NO_NODE;
        // Breadth first, so that if the room runs out it is the finest squares that are lost.
        for (uint32_t node = 0; node < build.node_count; node++) {
            split_if_crowded(&build, node, wlk_max(FINEST_M, 2 / index->steps_per_m));
        }
    }
    if (!has_memory || !publish(&build, index, allocator) || !add_shortcuts(index, allocator)) {
        wlk_path_index_release(index, allocator);
    }
    for (size_t i = 0; i < sizeof scratch / sizeof scratch[0]; i++) {
        wlk_release(allocator, scratch[i]);
    }
    wlk_release(allocator, build.reuse.branches);
}

void wlk_path_index_build(path_index *index, const route_list *routes, const route_change *change,
                          const wlk_allocator *allocator) {
    path_index old = *index;
    *index = (path_index){0};
    if (routes->count > 0) {
        build_from(&old, index, routes, change, allocator);
    }
    wlk_path_index_release(&old, allocator);
}
