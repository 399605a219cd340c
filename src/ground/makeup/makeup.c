#include "ground/makeup/makeup.h"

#include "base/dialect.h"
#include "ground/terrain.h"

#include <math.h>

const wlk_system wlk_makeup_system = {0};

ground_makeup wlk_makeup_at(const wlk_world *world, double x, double z) {
    height_grid grid;
    wlk_terrain_grid(world, &grid);
    const vec2 place = {(float)x, (float)z};
    const float height_m = wlk_land_height(&grid, place);
    const vec2 slope = {wlk_land_height(&grid, (vec2){place.x + 1, place.y}) - height_m,
                        wlk_land_height(&grid, (vec2){place.x, place.y + 1}) - height_m};
    const float steepness = sqrtf(slope.x * slope.x + slope.y * slope.y);
    const float scree = saturated(0.5f + 3 * (steepness - 0.6f));
    return (ground_makeup){height_m, slope, saturated(0.5f + 3 * (steepness - 0.84f)), scree, 0, scree, 1};
}
