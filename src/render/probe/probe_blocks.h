// The sky probe's sizes and block, in C and GLSL.
#ifndef WLK_RENDER_PROBE_BLOCKS_H
#define WLK_RENDER_PROBE_BLOCKS_H

#include "render/block.h"

#define PROBE_SIDE 64
#define PROBE_LEVELS 5        // level i is filtered for a roughness of i / (PROBE_LEVELS - 1)
#define PROBE_TRACED_LEVELS 4 // plain means of the rays, which the filter samples
#define PROBE_FACES 6
#define PROBE_HARMONICS 9

// The texels of all levels in one row, where each level has a quarter of the last one's. The harmonics follow them.
#define PROBE_LAST_SIDE (PROBE_SIDE >> (PROBE_LEVELS - 1))
#define PROBE_TEXELS (PROBE_FACES * (4 * PROBE_SIDE * PROBE_SIDE - PROBE_LAST_SIDE * PROBE_LAST_SIDE) / 3)
#define PROBE_VALUES (PROBE_TEXELS + PROBE_HARMONICS)

BLOCK(probe) {
    uint first_face; // of those that are traced
    float gain;      // the traced cube holds cd/m2 times this
    float fade;      // how far what is shown has come from the older picture to the newer
    float epoch;     // counts the jumps, and comes back in the w of the harmonics
}
AS(probe);

#endif
