// Where on Earth the origin lies.
#ifndef WLK_ASTRO_PLACE_H
#define WLK_ASTRO_PLACE_H

#include "base/system.h"

#include <welkin/world.h>

extern const wlk_system wlk_place_system;

WLK_API wlk_place wlk_place_of(const wlk_world *world);

// For the terrain, whenever it changes: what the place's "auto" settings follow. NaN for what it does not know.
void wlk_place_suggest(wlk_world *world, double latitude_deg, double longitude_deg, double elevation_m);

#endif
