// What the files of wet and snowy surfaces share, with one another and with the ground's pass.
#ifndef WLK_RENDER_SURFACES_SURFACES_H
#define WLK_RENDER_SURFACES_SURFACES_H

#include <welkin/air.h>

#include "render/pass.h"
#include "render/surfaces/mantle_maps.h"

// What lies on open ground at the focus.
wlk_surface wlk_surfaces_lying(const render_frame *frame);
float wlk_surfaces_hail_layers(const render_frame *frame);

struct weathering_block wlk_surfaces_weathering(const render_view *view);

// An image of the view, so many times smaller than it; of one texel, unless it is needed.
gpu_image *wlk_surfaces_image(const render_view *view, const char *name, gpu_format format, uint32_t shrink,
                              bool needed);

// The image `surface_state`: see state.glsl.
gpu_image *wlk_surfaces_state(const render_view *view);

// Lists the sun, the flash and the host's lamps.
void wlk_surfaces_list_lamps(const render_view *view, struct surfaces_block *block);

#endif
