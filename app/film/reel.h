// Where finished frames go: into numbered pictures or a video, on other threads, while the next frames are drawn.
#ifndef APP_REEL_H
#define APP_REEL_H

#include "film/video.h"
#include <welkin/picture.h>

typedef struct reel reel;

// The name must outlive the reel. No file is touched before the first frame is added.
wlk_status reel_create(const pattern *name, wlk_pixels pixels, const video_shape *shape, reel **result);

// Where to draw the next frame.
void *reel_canvas(reel *self);

// Has the canvas written as this frame. A failure may be that of an earlier one.
wlk_status reel_add(reel *self, uint32_t frame);

// Waits until all that was added is in its files. Call it after a failure too, which it then passes on.
wlk_status reel_finish(reel *self, wlk_status status);

void reel_destroy(reel *self);

#endif
