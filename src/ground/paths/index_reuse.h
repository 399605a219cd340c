// Carries parts of an index over to the next. A square's tree stays true if the changed route was the nearest nowhere
// in it, and still is not. Only the numbers of the later legs move.
#ifndef WLK_GROUND_PATHS_INDEX_REUSE_H
#define WLK_GROUND_PATHS_INDEX_REUSE_H

#include "ground/paths/index.h"

// All that lies under a node.
typedef struct old_branch {
    uint32_t node_count, listed;
    bool is_stale; // it may list a leg that has gone
} old_branch;

typedef struct index_reuse {
    const path_index *old;
    old_branch *branches; // by old node; null if nothing can be kept
    uint32_t first;       // of the changed route's legs
    uint32_t old_count, new_count;
} index_reuse;

// The new index has its root and its count of legs. `change` may be null. The caller releases the branches.
index_reuse wlk_path_reuse_plan(const path_index *old, const path_index *index, const route_list *routes,
                                const route_change *change, const wlk_allocator *allocator);

// Copies an old node's list to `*listed`, or its children to the end of the nodes, and returns the new node. The
// children are then old nodes, which are copied in their turn.
uint32_t wlk_path_reuse_node(const index_reuse *reuse, uint32_t node, path_index *index, uint32_t *listed);

#endif
