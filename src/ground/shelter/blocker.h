// One box, mesh or relief, and where it stands.
#ifndef WLK_GROUND_SHELTER_BLOCKER_H
#define WLK_GROUND_SHELTER_BLOCKER_H

#include "ground/shelter/mesh.h"
#include "ground/shelter/relief.h"

typedef struct placed_blocker {
    wlk_blocker_id id; // 0 for a relief
    wlk_pose pose;     // as it was given
    float half_extents_m[3];
    blocker_mesh mesh;     // a box has no rows
    blocker_relief relief; // only a relief has spans

    // The rest follows from those.
    double rotation[4]; // of unit length
    double axes[3][3];  // its own x, y and z, in the world
    aligned_box bounds;
    uint32_t leaf;
    uint32_t first_row; // of its mesh or its spans, if all of those are laid end to end
} placed_blocker;

// Those that the GPU reads: none for a box.
static inline uint32_t blocker_rows(const placed_blocker *blocker) {
    return blocker->mesh.row_count + relief_rows(&blocker->relief);
}

// A pose's rotation at unit length, and its own x, y and z in the world.
void wlk_pose_axes(const wlk_pose *pose, double rotation[4], double axes[3][3]);

// The message names a blocker, or another thing.
wlk_status wlk_pose_check(const wlk_pose *pose);
wlk_status wlk_pose_check_of(const wlk_pose *pose, const char *thing);
void wlk_pose_transfer(wlk_archive *archive, wlk_pose *pose);
wlk_status wlk_half_extents_check(const float half_extents_m[3]);

// The pose has been checked, and the shape is complete.
void wlk_blocker_place(placed_blocker *blocker, const wlk_pose *pose);

// In the world, of a box in the frame of a blocker that has been placed.
aligned_box wlk_blocker_bounds_of(const placed_blocker *blocker, const aligned_box *own);

// The share of the line at which it first meets the blocker: 0 inside a box; or NO_HIT.
double wlk_blocker_hit(const placed_blocker *blocker, const shelter_line *line);

#endif
