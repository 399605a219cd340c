// The shape of the snow over one upright line of a volume's corners. Lengths are in voxels.
#ifndef WLK_GROUND_VOXELS_SLAB_H
#define WLK_GROUND_VOXELS_SLAB_H

#include "ground/voxels/volume.h"

enum {
    SLAB_SIDE = 4,   // of the square of columns round the line that shapes it
    MOST_SHEETS = 5, // one from each of the nearest four columns, and one from the highest
};

// The snow is nowhere higher than the highest of those columns' tops by more than so many of their greatest depth.
#define SLAB_RISE 1.5f

// The snow on tops that run into one another.
typedef struct snow_sheet {
    float bed, surface, depth;
    float edge; // how far outside it the line is, from -2 to 2
} snow_sheet;

typedef struct snow_slab {
    snow_sheet sheets[MOST_SHEETS];
    uint32_t count;
    float roof; // the lowest of the nearest four tops, beneath which no snow falls
} snow_slab;

snow_slab wlk_slab_at(const voxel_volume *volume, int32_t x, int32_t z);

// From the host's distance at a corner, and at the one beneath it.
wlk_voxel_sample wlk_slab_sample(const snow_slab *slab, float y, float host, float host_beneath);

#endif
