// The water on the terrain, for the systems and the passes that read it.
#ifndef WLK_GROUND_WATER_WATER_H
#define WLK_GROUND_WATER_WATER_H

#include "base/shared_grid.h"
#include "base/system.h"
#include "ground/grid.h"
#include "ground/water/fields.h"

#include <welkin/water.h>

extern const wlk_system wlk_water_system;

// The water's cells. Column 1 and row 1 of its grid are the north-west cell of `land`.
typedef struct water_basin {
    wlk_shared_grid *grid; // null while the land is dry
    water_fields fields;
    height_grid land; // with no heights: the terrain's extent, in the water's cells; none on level ground
} water_basin;

WLK_API const water_basin *wlk_water_basin(const wlk_world *world);

// wlk_water_at(), for a finite place. Under the GPU executor only what is local may follow from it.
WLK_API wlk_water wlk_shown_water_at(const wlk_world *world, double x, double z);

#endif
