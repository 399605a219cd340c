// What the pass that makes a view's veil shares with the call that hands it out.
#ifndef WLK_RENDER_SHADING_SHADING_H
#define WLK_RENDER_SHADING_SHADING_H

#include <welkin/shading.h>

#include "render/pass.h"

// The distance that sets the slices of the air's volume. They reach 46,000 times as far, so it grows with height.
static inline float wlk_veil_scale_m(const render_view *view) {
    return 6.0f + (view->block.eye_height_m > 0 ? 1e-4f * view->block.eye_height_m : 0);
}

// One of the view's or the frame's images, for the host.
wlk_texture wlk_texture_named(const render_view *view, const char *name);

#endif
