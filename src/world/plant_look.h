// How plants are drawn. None of it changes the world.
#ifndef WLK_WORLD_PLANT_LOOK_H
#define WLK_WORLD_PLANT_LOOK_H

#include "base/system.h"

#include <welkin/world.h>

// Each is the setting plants.* of its name.
typedef struct wlk_plant_look {
    double forest, tree_distance_m, shrubs, grass_height, flowers;
} wlk_plant_look;

extern const wlk_system wlk_plant_look_system;

WLK_API const wlk_plant_look *wlk_plant_look_of(const wlk_world *world);

// Of the terrain, from a few of its cells.
WLK_API float wlk_sandy_share(const wlk_world *world);

// That of the world's climate, or 1 on sand.
WLK_API float wlk_climate_aridity(const wlk_world *world);

// Every world has the default climate, so that one tells of the land only while it makes the weather.
WLK_API bool wlk_aridity_is_known(const wlk_world *world);

#endif
