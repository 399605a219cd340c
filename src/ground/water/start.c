// The water that a world starts with.
#include "ground/water/state.h"

#include <math.h>

wlk_status wlk_water_start(wlk_world *world) {
    const water_settings *settings = water_settings_of(world);
    const height_grid *land = &water_of(world)->basin.land;
    if (!settings->enabled || land->width == 0 || isnan(settings->level_m)) {
        return WLK_OK;
    }
    float *depths_m = wlk_allocate(&world->allocator, grid_cells(land), sizeof(float));
    const wlk_status status = depths_m ? wlk_water_wake(world) : WLK_OUT_OF_MEMORY;
    if (status == WLK_OK) {
        height_grid terrain;
        (void)wlk_terrain_grid(world, &terrain);
        for (uint32_t cell = 0; cell < grid_cells(land); cell++) {
            const float ground_m = wlk_water_ground_m(land, &terrain, cell % land->width, cell / land->width);
            depths_m[cell] = clamped((float)settings->level_m - ground_m, 0, DEEPEST_WATER_M);
        }
        wlk_water_lay(world, &(wlk_water_depths){.width = land->width, .height = land->height, .depths_m = depths_m});
    }
    wlk_release(&world->allocator, depths_m);
    return status;
}
