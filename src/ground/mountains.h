// A mountain range, raised by uplift and carved by its rivers.
#ifndef WLK_GROUND_MOUNTAINS_H
#define WLK_GROUND_MOUNTAINS_H

#include "base/kernel.h"
#include "base/random.h"
#include "ground/grid.h"

// Fills a square grid, with the origin on the floor of the main valley, `floor_m` above sea level.
wlk_status wlk_carve_mountains(wlk_executor *executor, wlk_random random, float floor_m, height_grid *grid);

#endif
