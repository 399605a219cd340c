// Finds the shafts of rain between the storm cells and the ground.
#ifndef WLK_WORLD_SHAFTS_H
#define WLK_WORLD_SHAFTS_H

#include "weather/fog/showers.h"

extern const wlk_system wlk_shafts_system;

WLK_API void wlk_find_shafts(const wlk_world *world, wlk_instant instant, wlk_shaft_list *list);

#endif
