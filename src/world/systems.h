// The systems of which every world is made, in the order in which they are created and stepped.
#ifndef WLK_WORLD_SYSTEMS_H
#define WLK_WORLD_SYSTEMS_H

#include "base/system.h"

extern const wlk_system *const wlk_systems[];
extern const size_t wlk_system_count;

// These two have no state: they hold settings that only the other libraries read.
extern const wlk_system wlk_terrain_file_system;
extern const wlk_system wlk_picture_system;

#endif
