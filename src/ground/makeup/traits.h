// What each cell of the grid says of the ground's makeup. It is worked out when asked for, so the core keeps no map
// and has nothing to mend after an edit.
#ifndef WLK_GROUND_MAKEUP_TRAITS_H
#define WLK_GROUND_MAKEUP_TRAITS_H

#include "ground/terrain.h"

enum {
    TALUS_REACH_M = 170 // a cell's traits depend on those within this and two cells more
};

// As in ground_traits, from 0 to 255.
typedef struct cell_traits {
    uint8_t craggy, sandy, talus, thin;
} cell_traits;

// All but the talus, which takes longer, and which the shape does not need.
cell_traits wlk_shape_traits(const height_grid *grid, terrain_layers layers, int32_t column, int32_t row);

WLK_API cell_traits wlk_cell_traits(const height_grid *grid, terrain_layers layers, int32_t column, int32_t row);

#endif
