// Finds the leg whose edge is nearest to a place. A tree of squares lists, for each leaf, the few legs that are the
// nearest somewhere in it. Without the tree the answer is the same, and slower.
#ifndef WLK_GROUND_PATHS_INDEX_H
#define WLK_GROUND_PATHS_INDEX_H

#include "ground/paths/route.h"

// Empty when all zeros.
typedef struct path_index {
    leg *legs;
    uint32_t *nodes; // each is the start of its list, or a flag and its first child
    uint32_t *lists; // each is a count, and so many legs in rising order
    path_point corner;
    double side_m, steps_per_m;
} path_index;

// Leaves the index empty if there is no memory for it.
void wlk_path_index_build(path_index *index, const route_list *routes, const wlk_allocator *allocator);
void wlk_path_index_release(path_index *index, const wlk_allocator *allocator);

// There must be a route. Of legs that are as near, it gives the first. Returns the distance to its edge.
double wlk_path_index_find(const path_index *index, const route_list *routes, path_point place, leg *found);

#endif
