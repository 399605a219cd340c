// A blocker made of upright columns on a square grid: what a volume of voxels is to rain and wind.
#ifndef WLK_GROUND_SHELTER_RELIEF_H
#define WLK_GROUND_SHELTER_RELIEF_H

#include "ground/shelter/line.h"

// What is solid in a column, in voxels over the relief's corner. There is nothing if `high` is below `low`.
typedef struct column_span {
    float low, high;
} column_span;

typedef struct blocker_relief {
    column_span *spans; // x fastest; the GPU reads two to a row
    uint32_t width, height, depth;
    float voxel_m;
    bool is_ground; // the terrain stands for it in every search, and it only buries what is within it
} blocker_relief;

static inline uint32_t relief_rows(const blocker_relief *relief) {
    return (relief->width * relief->depth + 1) / 2;
}

aligned_box wlk_relief_bounds(const blocker_relief *relief);

// The share of a line, in metres in the relief's frame, at which it first meets a column: 0 inside one; or NO_HIT.
double wlk_relief_hit(const blocker_relief *relief, shelter_line line);

#endif
