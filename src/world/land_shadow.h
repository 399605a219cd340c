// The shadow of the land.
#ifndef WLK_WORLD_LAND_SHADOW_H
#define WLK_WORLD_LAND_SHADOW_H

#include "astro/luminaries.h"
#include "ground/grid.h"

// The share of a disc that shows over the hills, from a point within 1e9 m of the origin, or from the ground if that is
// higher. Level ground hides nothing here: a low beam's path through the air sees to the horizon.
WLK_API float wlk_land_shadow(const height_grid *grid, wlk_point position, const wlk_luminary *light);

#endif
