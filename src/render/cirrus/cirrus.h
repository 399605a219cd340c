// What the clouds' pass asks of the cirrus's.
#ifndef WLK_RENDER_CIRRUS_CIRRUS_H
#define WLK_RENDER_CIRRUS_CIRRUS_H

#include "render/pass.h"

// Fills what cirrus/seen.glsl reads, in the sky's stage.
void wlk_cirrus_squares(const render_view *view, gpu_label label);

#endif
