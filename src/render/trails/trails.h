// The trails' pass, for the ground's.
#ifndef WLK_RENDER_TRAILS_TRAILS_H
#define WLK_RENDER_TRAILS_TRAILS_H

#include "render/pass.h"

// Fills `trail_pixels` from the marks of the ground's mesh. With no trails near, it records nothing.
void wlk_trails_trace(const render_view *view);

// How many tiles a renderer has ever uploaded.
uint64_t wlk_trails_uploaded(const wlk_renderer *renderer);

#endif
