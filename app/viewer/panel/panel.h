// All that is drawn over the picture, with Dear ImGui.
#ifndef APP_VIEWER_PANEL_H
#define APP_VIEWER_PANEL_H

#include "viewer/controls.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "viewer/screen/drawing.h"
#include "viewer/window.h"

typedef struct panel panel;

// Null if there is no memory. The atlas lasts as long as the panel. There is one panel at a time.
panel *panel_create(window *shown_in, screen_atlas *atlas);
void panel_destroy(panel *self);

// Returns whether the event was meant for it, and not for the world behind.
bool panel_take(panel *self, const event *taken);

// The drawing lasts until the next call.
screen_drawing panel_frame(panel *self, viewer *owner, const uint32_t size_px[2], double seconds);

#ifdef __cplusplus
}
#endif
#endif
