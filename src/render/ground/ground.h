// What other passes may know of the ground's.
#ifndef WLK_RENDER_GROUND_GROUND_H
#define WLK_RENDER_GROUND_GROUND_H

#include "render/ground/ground_blocks.h"

// For the prepared frame, from the pass's state.
const struct ground_block *wlk_ground_block_of(const void *state);

#endif
