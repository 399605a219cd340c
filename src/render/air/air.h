// The air's tables that other passes ask for.
#ifndef WLK_RENDER_AIR_AIR_H
#define WLK_RENDER_AIR_AIR_H

#include "render/pass.h"

// For an eye that is not one of the host's views. Gives the view's scope all that air.glsl reads but the table of
// shade. It needs only the view's frame, scope and block.
void wlk_air_paths(const render_view *view, gpu_label label);

// Whether a shader that defines MAY_BE_FOGGY as false will do.
bool wlk_air_is_clear(const render_frame *frame);

// Finds the air before each pixel's surface, in the sky's stage: see layers.glsl.
void wlk_air_layers(const render_view *view);

#endif
