#include "ground/shelter/reliefs.h"

#include "ground/shelter/blockers_state.h"

wlk_status wlk_relief_add(wlk_world *world, const blocker_relief *shape, const wlk_pose *pose, placed_blocker **added) {
    placed_blocker *blocker = wlk_allocate(&world->allocator, 1, sizeof *blocker);
    if (!blocker) {
        return WLK_OUT_OF_MEMORY;
    }
    blocker->pose = *pose;
    blocker->relief = *shape;
    blocker->relief.spans = wlk_allocate(&world->allocator, relief_rows(shape), sizeof(vec4));
    const wlk_status status = wlk_blocker_enlist(world, blocker, blocker->relief.spans ? WLK_OK : WLK_OUT_OF_MEMORY);
    *added = status == WLK_OK ? blocker : NULL;
    return status;
}

void wlk_relief_move(wlk_world *world, placed_blocker *blocker, const wlk_pose *pose, float voxel_m) {
    blockers_state *state = blockers_of(world);
    note_change(state, &blocker->bounds);
    blocker->relief.voxel_m = voxel_m;
    wlk_blocker_place(blocker, pose);
    wlk_tree_move(&state->set.tree, blocker->leaf, &blocker->bounds);
    note_change(state, &blocker->bounds);
}

void wlk_relief_changed(wlk_world *world, const placed_blocker *blocker, const aligned_box *within) {
    blockers_state *state = blockers_of(world);
    const aligned_box bounds = wlk_blocker_bounds_of(blocker, within);
    note_change(state, &bounds);
    state->set.mesh_revision++;
    if (state->set.ground == blocker && !blocker->relief.is_ground) {
        state->set.ground = NULL;
    }
}

void wlk_relief_remove(wlk_world *world, const placed_blocker *blocker) {
    placed_blocker **found = blockers_of(world)->set.all;
    while (*found != blocker) {
        found++;
    }
    wlk_blocker_delist(world, found);
}
