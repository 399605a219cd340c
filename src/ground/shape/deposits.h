// What settles on carved land. Areas are those of the model that was carved.
#ifndef WLK_GROUND_SHAPE_DEPOSITS_H
#define WLK_GROUND_SHAPE_DEPOSITS_H

#include "ground/drainage.h"

// Wears the feet of steep slopes back into aprons of talus, `aprons_m` high, and gives their depth. `room` holds a
// number a cell. `scale` is 1 for full-sized mountains.
void wlk_lay_aprons(height_grid *grid, const drainage *flow, const float *aprons_m, float scale, float *room,
                    float *loose_m);

// Heaps cones of talus under gullies, and spreads fans where steep streams come out.
void wlk_heap_fans(const height_grid *ground, const drainage *flow, uint32_t key, float scale, float *heights_m);

// Rounds the tips of those cones, and the seams between them.
void wlk_merge_fans(const height_grid *ground, float scale, float *room, float *heights_m);

typedef struct alluvium {
    float depth_m; // under a river that drains `basin_m` squared or more; a stream of an eighth of that area has none
    float basin_m;
    float side_slope; // of a valley's floor, toward its river
} alluvium;

// Gives the valleys level floors. `levels_m` is room for a number a cell.
void wlk_fill_valleys(height_grid *grid, drainage *flow, alluvium fill, float *levels_m);

#endif
