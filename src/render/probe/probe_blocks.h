// The sky probe's sizes and blocks, in C and GLSL.
#ifndef WLK_RENDER_PROBE_BLOCKS_H
#define WLK_RENDER_PROBE_BLOCKS_H

#include "render/block.h"

#define PROBE_SIDE 64
#define PROBE_LEVELS 5        // level i is filtered for a roughness of i / (PROBE_LEVELS - 1)
#define PROBE_TRACED_LEVELS 4 // plain means of the rays, which the filter samples
#define PROBE_FACES 6
#define PROBE_HARMONICS 9

// The texels of all levels, in one row: each level has a quarter of the last one's.
#define PROBE_TEXELS                                                                                                   \
    (PROBE_FACES * (4 * PROBE_SIDE * PROBE_SIDE - (PROBE_SIDE * PROBE_SIDE >> 2 * (PROBE_LEVELS - 1))) / 3)

BLOCK(probe) {
    uint first_face; // of those that are traced
    float gain;      // the traced cube holds cd/m2 times this
    float fade;      // how far what is shown has come from the older picture to the newer
    uint epoch;      // counts the jumps, and comes back with the harmonics
}
AS(probe);

#endif
