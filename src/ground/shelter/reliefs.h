// The blockers that another system keeps up. They have no id, and their owner saves them.
#ifndef WLK_GROUND_SHELTER_RELIEFS_H
#define WLK_GROUND_SHELTER_RELIEFS_H

#include "ground/shelter/blockers.h"

// The spans of `shape` are not read: the new blocker has its own, for the caller to fill.
wlk_status wlk_relief_add(wlk_world *world, const blocker_relief *shape, const wlk_pose *pose, placed_blocker **added);

// The pose has been checked.
void wlk_relief_move(wlk_world *world, placed_blocker *blocker, const wlk_pose *pose, float voxel_m);

// Its owner has changed the spans within a box of its own frame, or `is_ground`.
void wlk_relief_changed(wlk_world *world, const placed_blocker *blocker, const aligned_box *within);

void wlk_relief_remove(wlk_world *world, const placed_blocker *blocker);

#endif
