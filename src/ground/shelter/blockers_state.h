// The blockers' state, for the files that change it.
#ifndef WLK_GROUND_SHELTER_BLOCKERS_STATE_H
#define WLK_GROUND_SHELTER_BLOCKERS_STATE_H

#include "ground/shelter/blockers.h"

enum {
    CHANGES_KEPT = 1024 // a move makes two
};

typedef struct blockers_state {
    blocker_set set;
    uint32_t room;
    wlk_blocker_id last_id;

    // Neither saved nor hashed.
    uint64_t revision;
    uint64_t loaded_revision; // nothing is known of those before it
    aligned_box *changes;     // a ring
} blockers_state;

static inline blockers_state *blockers_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_blockers_system);
}

static inline void note_change(blockers_state *state, const aligned_box *bounds) {
    state->changes[state->revision++ % CHANGES_KEPT] = *bounds;
}

// Takes over a blocker that has its id, its shape and its pose, or releases it after a failure, `status` included.
wlk_status wlk_blocker_enlist(wlk_world *world, placed_blocker *blocker, wlk_status status);

// Releases the blocker at this place of the list.
void wlk_blocker_delist(wlk_world *world, placed_blocker **found);

#endif
