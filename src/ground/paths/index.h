// Finds the leg whose edge is nearest to a place. A tree of squares lists, for each leaf, the few legs that are the
// nearest somewhere in it. Without the tree the answer is the same, and slower.
#ifndef WLK_GROUND_PATHS_INDEX_H
#define WLK_GROUND_PATHS_INDEX_H

#include "ground/paths/route.h"

enum {
    INDEX_SIDE_BITS = 2,
    INDEX_SIDE = 1 << INDEX_SIDE_BITS, // children along a node's side
    INDEX_BATCH = 4,      // a list is filled up to a multiple of this, which makes its length easier to predict
    INDEX_STEP_BITS = 30, // of a place within the root
};

#define INDEX_SPLIT 0x80000000U
#define INDEX_SLACK_M 1e-5 // well above any rounding

// Empty when all zeros.
typedef struct path_index {
    leg *legs;
    uint32_t *nodes; // each is the start of its list, or INDEX_SPLIT and its first child
    uint32_t *lists; // each is a count, and so many legs in rising order; none if there would be too many
    path_point corner;
    double steps_per_m;
} path_index;

// Leaves the index empty if there is no memory for it.
void wlk_path_index_build(path_index *index, const route_list *routes, const wlk_allocator *allocator);
void wlk_path_index_release(path_index *index, const wlk_allocator *allocator);

// There must be a route. Of legs that are as near, it gives the first. Returns the distance to its edge.
double wlk_path_index_find(const path_index *index, const route_list *routes, path_point place, leg *found);

#endif
