// Finds the leg whose edge is nearest to a place. A tree of squares lists, for each leaf, the few legs that are the
// nearest somewhere in it. Without the tree the answer is the same, and slower.
#ifndef WLK_GROUND_PATHS_INDEX_H
#define WLK_GROUND_PATHS_INDEX_H

#include "ground/paths/route.h"

enum {
    INDEX_SIDE_BITS = 2,
    INDEX_SIDE = 1 << INDEX_SIDE_BITS, // children along a node's side
    INDEX_CHILDREN = INDEX_SIDE * INDEX_SIDE,
    INDEX_BATCH = 4,      // a list is filled up to a multiple of this, which makes its length easier to predict
    INDEX_STEP_BITS = 30, // of a place within the root
    INDEX_LAND_BITS = INDEX_STEP_BITS - 3 * INDEX_SIDE_BITS, // within the land: the node that just holds the routes
    INDEX_LAND_LEAD = 26, // squares of that size before it, which puts it near the middle
};

#define INDEX_SPLIT 0x80000000U
#define INDEX_SLACK_M 1e-5 // well above any rounding

// Empty when all zeros.
typedef struct path_index {
    leg *legs;
    uint32_t *nodes;     // each is the start of its list, or INDEX_SPLIT and its first child
    uint32_t *lists;     // each is a count, and so many legs in rising order; none if there would be too many
    uint32_t *shortcuts; // a grid over the land, of the nodes at one depth or the leaves above them
    int shortcut_bits;   // of a place along the grid's side
    uint32_t leg_count, node_count;
    bool is_complete; // no square was left whole for want of room
    path_point corner;
    double steps_per_m;
} path_index;

// All that has happened to the routes since their index was built.
typedef struct route_change {
    uint32_t place; // in the list, of the one that was added, replaced or removed
    bool is_removal;
} route_change;

// Given a change, it keeps the squares which that leaves alone. Leaves the index empty if there is no memory for it.
void wlk_path_index_build(path_index *index, const route_list *routes, const route_change *change,
                          const wlk_allocator *allocator);
void wlk_path_index_release(path_index *index, const wlk_allocator *allocator);

// There must be a route. Of legs that are as near, it gives the first. Returns the distance to its edge.
WLK_API double wlk_path_index_find(const path_index *index, const route_list *routes, path_point place, leg *found);

#endif
