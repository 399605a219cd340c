// What the overlay's pass remembers for the checker.
#ifndef WLK_RENDER_OVERLAY_OVERLAY_H
#define WLK_RENDER_OVERLAY_OVERLAY_H

#include "render/pass.h"

typedef struct overlay_view {
    wlk_point eye;
    double moved_m; // since the last frame; 0 after a cut
} overlay_view;

extern const render_pass wlk_overlay_pass;

#endif
