// The boxes and meshes that stop rain, snow and wind.
#ifndef WLK_GROUND_SHELTER_BLOCKERS_H
#define WLK_GROUND_SHELTER_BLOCKERS_H

#include "base/system.h"
#include "ground/shelter/blocker.h"
#include "ground/shelter/bounds_tree.h"

extern const wlk_system wlk_blockers_system;

// Grows whenever a blocker comes, moves or goes, and at a load.
WLK_API uint64_t wlk_blockers_revision(const wlk_world *world);

// Whether a blocker that came, moved or went since that revision may have touched the box. True if it is not known.
WLK_API bool wlk_blockers_changed_in(const wlk_world *world, uint64_t since, wlk_point low, wlk_point high);

// The share of the way from `from` to `to` at which a blocker is first met: 0 inside a box, and over 1 if there is
// none.
WLK_API float wlk_blockers_hit(const wlk_world *world, wlk_point from, wlk_point to);

// Whether a blocker's bounds touch the box.
WLK_API bool wlk_blockers_near(const wlk_world *world, wlk_point low, wlk_point high);

// Whether there is any blocker between the two points.
bool wlk_blockers_bar(const wlk_world *world, wlk_point from, wlk_point to);

// Likewise, but for one of them.
bool wlk_other_blockers_bar(const wlk_world *world, wlk_point from, wlk_point to, const placed_blocker *spared);

// Whether a point lies under the tops of the voxels that are the ground, as in a tunnel. No search meets those.
bool wlk_blockers_bury(const wlk_world *world, wlk_point point);

// The bounds that were touched by the change that led on from a revision; null if that is no longer known.
WLK_API const aligned_box *wlk_blockers_change(const wlk_world *world, uint64_t revision);

// Lent until the world next changes.
typedef struct blocker_set {
    placed_blocker **all;         // in the order of their ids
    const placed_blocker *ground; // the relief that is the ground, if there is one
    uint32_t count;
    uint32_t mesh_rows, triangles; // of all the meshes together; rows also of the reliefs
    uint64_t mesh_revision;        // changes when a mesh or a relief comes or goes, and with a relief's spans
    bounds_tree tree;
} blocker_set;

WLK_API const blocker_set *wlk_blockers_of(const wlk_world *world);

// Of them all, with a margin. There must be one.
static inline const aligned_box *wlk_blockers_bounds(const blocker_set *set) {
    return &set->tree.nodes[set->tree.root].bounds;
}

#endif
