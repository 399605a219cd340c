// The renderer and its views, as the files that run the passes see them.
#ifndef WLK_RENDER_RENDERER_H
#define WLK_RENDER_RENDERER_H

#include "render/lens.h"
#include "render/pass.h"

enum {
    MAX_PASSES = 16
};

// Every pass, in the order in which they run within a stage.
extern const render_pass *const wlk_passes[];
extern const uint32_t wlk_pass_count;

struct wlk_renderer {
    render_frame frame;
    uint64_t number; // of the latest frame
    bool prepared;   // that frame's shared work was recorded
    uint32_t losses; // how often commands were dropped, each of which voids the views' history
    void *states[MAX_PASSES];
};

// Makes a renderer that owns `device`, and destroys the device if it fails.
wlk_status wlk_renderer_adopt(wlk_world *world, gpu_device *device, wlk_renderer **renderer);

// Records what the passes have queued. If that fails, nothing that they believe to be on the GPU is trusted again.
wlk_status wlk_renderer_flush(wlk_renderer *renderer, wlk_commands commands);

#endif
