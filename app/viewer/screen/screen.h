// Shows a host's latest picture in its window, stretched to fit, under the panel.
#ifndef APP_VIEWER_SCREEN_H
#define APP_VIEWER_SCREEN_H

#include "host/host.h"
#include "props/shader.h"
#include "viewer/screen/drawing.h"
#include "viewer/window.h"

// What a texture holds, as window.frag numbers it.
typedef enum screen_content {
    SCREEN_ATLAS,
    SCREEN_COLOR,
    SCREEN_SHARE,
    SCREEN_DISTANCE,
} screen_content;

typedef struct screen_frame {
    uint32_t size_px[2];
    const wlk_image *picture; // null for none
    screen_content content;
    screen_drawing drawing;
} screen_frame;

typedef struct screen_backend {
    // Sets `device` after a failure too, if there is anything to close.
    wlk_status (*open)(host *owner, window *shown_in, const screen_atlas *atlas, void **device);
    void (*close)(void *device);
    wlk_status (*show)(void *device, const screen_frame *frame);
} screen_backend;

extern const screen_backend SCREEN_VULKAN, SCREEN_OPENGL;
extern const props_shader props_window_vert, props_window_frag;

#endif
