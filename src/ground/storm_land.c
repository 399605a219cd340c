// The terrain as the storms see it. They survey it anew whenever it changes, so they are shown only its overview.
#include "ground/terrain.h"
#include "weather/storms/land.h"

storm_land wlk_storm_land_of(const wlk_world *world) {
    height_grid grid;
    const uint64_t revision = wlk_terrain_overview(world, &grid);
    return (storm_land){revision, grid.heights_m ? grid.highest_m - grid.lowest_m : 0.0f};
}

void wlk_storm_land_row(const wlk_world *world, float west_m, float south_m, float spacing_m, uint32_t count,
                        float *heights_m) {
    height_grid grid;
    (void)wlk_terrain_overview(world, &grid);
    for (uint32_t i = 0; i < count; i++) {
        heights_m[i] = wlk_land_height(&grid, (vec2){west_m + (float)i * spacing_m, south_m});
    }
}
