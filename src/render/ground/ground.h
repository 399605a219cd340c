// What other passes may know of the ground's.
#ifndef WLK_RENDER_GROUND_GROUND_H
#define WLK_RENDER_GROUND_GROUND_H

#include "render/ground/ground_blocks.h"
#include "render/pass.h"

// For the prepared frame, from the pass's state.
const struct ground_block *wlk_ground_block_of(const void *state);

// Whether the ground's stage has drawn any land in this view and frame.
bool wlk_ground_is_drawn(const render_view *view);

#endif
