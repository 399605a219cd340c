#ifndef WLK_GROUND_PATHS_PATHS_H
#define WLK_GROUND_PATHS_PATHS_H

#include "base/system.h"

extern const wlk_system wlk_paths_system;

// Grows whenever a path changes.
WLK_API uint64_t wlk_paths_revision(const wlk_world *world);

#endif
