// The tracks and roads of a world.
#ifndef WLK_GROUND_PATHS_PATHS_H
#define WLK_GROUND_PATHS_PATHS_H

#include "base/system.h"
#include "ground/paths/index.h"

extern const wlk_system wlk_paths_system;

// Grows whenever a path changes, and at a load.
WLK_API uint64_t wlk_paths_revision(const wlk_world *world);

// Lent until the world next changes.
typedef struct path_network {
    route_list routes;
    path_index index;
} path_network;

WLK_API const path_network *wlk_paths_of(const wlk_world *world);

#endif
