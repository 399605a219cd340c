// Wetness and snow on open, level ground. On a terrain the mantle takes its place.
#ifndef WLK_GROUND_SURFACE_H
#define WLK_GROUND_SURFACE_H

#include "base/system.h"
#include "ground/column.h"

#define INITIAL_SNOW "snow.initial_" // starts the names of the settings that replace the snow

extern const wlk_system wlk_surface_system;

// Without the zones. Hooks may read it.
ground_column wlk_column_of_place(const wlk_world *world);

// At a finite place. A hook gets the columns as of their last step, up to a minute ago.
ground_column wlk_level_column_at(const wlk_world *world, double x, double z, bool is_for_query);

#endif
