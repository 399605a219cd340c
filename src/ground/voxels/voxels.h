// The tops of a host's voxels, and the snow that lies on them.
#ifndef WLK_GROUND_VOXELS_VOXELS_H
#define WLK_GROUND_VOXELS_VOXELS_H

#include "base/system.h"

extern const wlk_system wlk_voxels_system;

// Whether the terrain is the tops of a volume. Nothing may then wear it away or move it, for the host's mesh would not
// follow.
bool wlk_voxels_are_ground(const wlk_world *world);

#endif
