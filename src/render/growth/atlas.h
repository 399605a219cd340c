// The pictures of grass, soil and crowns that layout.h describes.
#ifndef WLK_RENDER_GROWTH_ATLAS_H
#define WLK_RENDER_GROWTH_ATLAS_H

#include "render/pass.h"

// Paints them, and makes the image growth_atlas.
void wlk_growth_atlas_upload(const render_frame *frame);

#endif
