// The renderer and its views, as the files that run the passes see them.
#ifndef WLK_RENDER_RENDERER_H
#define WLK_RENDER_RENDERER_H

#include <float.h>

#include "render/executor/executor.h"
#include "render/pass.h"

enum {
    MAX_PASSES = 40,
    MOST_VIEWS = 256,
    MOST_FRAMES_IN_FLIGHT = 256, // each holds memory until the host says that it has completed
};

// Every pass, in the order in which they run within a stage.
extern const render_pass *const wlk_passes[];
extern const uint32_t wlk_pass_count;

struct wlk_renderer {
    render_frame frame;
    space_map space;                                // for the next frame
    uint64_t number;                                // of the latest frame
    uint64_t recent_numbers[MOST_FRAMES_IN_FLIGHT]; // a ring...
    uint32_t oldest_recent;                         // ...and its next place
    uint32_t view_count;
    bool prepared;   // that frame's shared work was recorded
    uint32_t losses; // how often commands were dropped, each of which voids the views' history
    gpu_executor executor;
    void *states[MAX_PASSES];
};

struct wlk_view {
    wlk_renderer *renderer;
    render_view now;
    uint64_t begun, sky_drawn; // the frames in which those stages last ran
    uint32_t losses;           // the renderer's, when the view last began
    void *states[MAX_PASSES];
};

// A listed pass's state for the renderer, or for a view: for public calls that the pass answers.
void *wlk_pass_state(const wlk_renderer *renderer, const render_pass *pass);
void *wlk_pass_view_state(const wlk_view *view, const render_pass *pass);

// For an answer that has no status: 0 for a NaN, and never infinite.
static inline float wlk_finite_light(float value) {
    return value > 0 ? (value < FLT_MAX ? value : FLT_MAX) : 0;
}

static inline const wlk_view *wlk_view_of(const render_view *now) {
    return (const void *)((const char *)now - offsetof(wlk_view, now));
}

// Fails unless the view exists, and has begun in the frame that is prepared.
wlk_status wlk_view_has_begun(const wlk_view *view);

// Likewise, and unless its camera has WLK_CAMERA_SHADER_INPUTS.
wlk_status wlk_view_keeps_inputs(const wlk_view *view);

// Runs the passes that have work in a stage, and records it.
wlk_status wlk_view_run(wlk_view *view, render_stage stage, wlk_commands commands);

// Makes a renderer that owns `device`, and destroys the device if it fails.
wlk_status wlk_renderer_adopt(wlk_world *world, gpu_device *device, wlk_renderer **renderer);

// Records what the passes have queued. If that fails, nothing that they believe to be on the GPU is trusted again.
wlk_status wlk_renderer_flush(wlk_renderer *renderer, wlk_commands commands);

#endif
