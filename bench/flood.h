// A world with every cell of a grid of 1024 by 1024 wet and moving. bench/figures/overland_flow.py lays the same bed.
#ifndef WLK_BENCH_FLOOD_H
#define WLK_BENCH_FLOOD_H

#include "measure.h"

#include <math.h>
#include <welkin/welkin.h>

enum {
    FLOOD_SIDE = 1024,
    FLOOD_CELL_M = 16,
    FLOOD_DEPTH_M = 120, // so deep that a round needs all its slots but one
    FLOOD_ROUND_S = 4,
};

static inline void flood(wlk_world *world) {
    static float bed_m[FLOOD_SIDE * FLOOD_SIDE];
    static float depths_m[FLOOD_SIDE * FLOOD_SIDE];
    for (int cell = 0; cell < FLOOD_SIDE * FLOOD_SIDE; cell++) {
        bed_m[cell] = 0.3f * sinf(0.11f * (float)(cell % FLOOD_SIDE)) * cosf(0.07f * floorf((float)cell / FLOOD_SIDE));
        depths_m[cell] = FLOOD_DEPTH_M;
    }
    check(wlk_world_set(world, "weather.preset", "clear"));
    check(wlk_world_set(world, "storms.enabled", "false"));
    check(wlk_world_set(world, "water.boundary", "closed"));
    check(wlk_world_set_terrain(world, &(wlk_heightfield){sizeof(wlk_heightfield), FLOOD_SIDE, FLOOD_SIDE, 0,
                                                          FLOOD_CELL_M, FLOOD_CELL_M, 45, 7, bed_m}));
    check(wlk_world_set_water(
        world, &(wlk_water_depths){sizeof(wlk_water_depths), FLOOD_SIDE, FLOOD_SIDE, .depths_m = depths_m}));
}

#endif
