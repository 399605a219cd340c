#include <welkin/terrain.h>

#include "base/maths.h"
#include "base/sized.h"
#include "ground/terrain.h"

static const double FARTHEST_M = 1e12; // the land is level long before

wlk_status wlk_ground_height(const wlk_world *world, double x, double z, double *height_m) {
    if (!world || !height_m) {
        return wlk_fail_null(world ? "height_m" : "world");
    }
    if (!isfinite(x) || !isfinite(z)) {
        return wlk_fail(WLK_INVALID, "the ground has no height at (%g, %g): give a finite place", x, z);
    }
    const vec2 place = {(float)wlk_clamp(x, -FARTHEST_M, FARTHEST_M), (float)wlk_clamp(z, -FARTHEST_M, FARTHEST_M)};
    height_grid grid;
    wlk_terrain_grid(world, &grid);
    *height_m = (double)wlk_land_height(&grid, place);
    return WLK_OK;
}
