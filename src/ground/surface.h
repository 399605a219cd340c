// Wetness and snow on open, level ground.
#ifndef WLK_GROUND_SURFACE_H
#define WLK_GROUND_SURFACE_H

#include "base/system.h"

#include <welkin/air.h>

extern const wlk_system wlk_surface_system;

// The surface at a finite place that gets this share of the fall: 1 for that in the open, whatever stands above it.
WLK_API wlk_surface wlk_exposed_surface_at(const wlk_world *world, double x, double z, float exposure);

// What the snow at the place gave off in the last whole minute. Hooks may read it.
float wlk_melt_mm_h(const wlk_world *world);

#endif
