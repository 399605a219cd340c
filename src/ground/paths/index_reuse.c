#include "ground/paths/index_reuse.h"

#include <string.h>

static old_branch survey_leaf(const index_reuse *reuse, const uint32_t *list) {
    old_branch branch = {.listed = 1 + list[0], .is_stale = list[0] == 0};
    for (uint32_t i = 1; i <= list[0]; i++) {
        branch.is_stale |= list[i] - reuse->first < reuse->old_count;
    }
    return branch;
}

static old_branch survey_children(const old_branch *children) {
    old_branch branch = {.node_count = INDEX_CHILDREN};
    for (int i = 0; i < INDEX_CHILDREN; i++) {
        branch.node_count += children[i].node_count;
        branch.listed += children[i].listed;
        branch.is_stale |= children[i].is_stale;
    }
    return branch;
}

static bool same_root(const path_index *a, const path_index *b) {
    return a->corner.x == b->corner.x && a->corner.z == b->corner.z && a->steps_per_m == b->steps_per_m;
}

index_reuse wlk_path_reuse_plan(const path_index *old, const path_index *index, const route_list *routes,
                                const route_change *change, const wlk_allocator *allocator) {
    index_reuse reuse = {.old = old};
    if (!change || !old->is_complete || !same_root(old, index)) {
        return reuse;
    }
    for (uint32_t i = 0; i < change->place; i++) {
        reuse.first += routes->all[i].point_count - 1;
    }
    reuse.new_count = change->is_removal ? 0 : routes->all[change->place].point_count - 1;
    reuse.old_count = old->leg_count + reuse.new_count - index->leg_count;
    reuse.branches = wlk_allocate(allocator, old->node_count, sizeof *reuse.branches);
    // Children come after their parents.
    for (uint32_t i = old->node_count; i > 0 && reuse.branches; i--) {
        const uint32_t node = old->nodes[i - 1];
        reuse.branches[i - 1] = node & INDEX_SPLIT ? survey_children(reuse.branches + (node - INDEX_SPLIT))
                                                   : survey_leaf(&reuse, old->lists + node);
    }
    return reuse;
}

uint32_t wlk_path_reuse_node(const index_reuse *reuse, uint32_t node, path_index *index, uint32_t *listed) {
    if (node & INDEX_SPLIT) {
        const uint32_t children = index->node_count;
        memcpy(index->nodes + children, reuse->old->nodes + (node - INDEX_SPLIT), INDEX_CHILDREN * sizeof node);
        index->node_count += INDEX_CHILDREN;
        return INDEX_SPLIT | children;
    }
    const uint32_t *old = reuse->old->lists + node;
    const uint32_t start = *listed;
    uint32_t *list = index->lists + start;
    list[0] = old[0];
    for (uint32_t i = 1; i <= old[0]; i++) {
        list[i] = old[i] < reuse->first ? old[i] : old[i] - reuse->old_count + reuse->new_count;
    }
    *listed += 1 + old[0];
    return start;
}
