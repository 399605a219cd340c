// What a render pass is, and what it may see of the renderer and of a view.
#ifndef WLK_RENDER_PASS_H
#define WLK_RENDER_PASS_H

#include <string.h>
#include <welkin/render.h>
#include <welkin/weather.h>

#include "astro/luminaries.h"
#include "base/kernel.h"
#include "gpu/gpu.h"
#include "render/fog/lamps.h"
#include "render/lens.h"
#include "weather/clouds/cirrus.h"
#include "weather/fog/extinction.h"

// The frame that is being drawn.
typedef struct render_frame {
    const wlk_world *world;
    const wlk_allocator *allocator;
    wlk_executor *executor;
    gpu_device *device;
    gpu_scope *scope;           // what all views share
    struct gpu_executor *grids; // for executor/shown.h
    struct probe_pass *probe;   // for wlk_probe_trace_beside()
    space_map space;
    wlk_point focus;     // in Welkin's frame, as all here is
    cirrus_sky cirrus;   // about the focus
    double bodies_trace; // changes when a body of cloud comes, goes or moves
    wlk_extinction extinction;
    fog_lamp_list lamps;
    wlk_quality quality;
    uint32_t omit;           // WLK_OMIT_*
    wlk_key_light key_light; // with a unit direction
    wlk_weather weather;
    wlk_shaft_list shafts; // between ticks
    wlk_luminaries luminaries;
    bool weathered; // some ground is wet or under snow
    bool has_water; // the water has a grid
    bool has_key_light;
    bool settle; // leave no work for later frames
    bool lost;   // the first frame, or commands were dropped: trust nothing that was uploaded or computed before
    struct world_block block;
} render_frame;

// The view that is being drawn.
typedef struct render_view {
    const render_frame *frame;
    gpu_scope *scope; // the view's own; its parent is the frame's
    wlk_point eye;
    wlk_camera camera; // as the host gave it
    lens lens;
    uint32_t width, height;
    uint32_t largest_width, largest_height; // make images this large, so that they last while the size changes
    struct view_block block;
    // The host's images, during a stage that takes them. Shaders know them by these names too.
    gpu_image *host_color, *host_depth, *host_output;
    gpu_image *host_normals, *host_albedo, *host_finish; // of STAGE_SURFACES; each may be null
    gpu_format output_format, normals_format;
    wlk_layer layer;
} render_view;

// Whether this is a later pass of a still, in which nothing has moved. One that settles again has its shutter open.
static inline bool wlk_view_repeats(const render_view *view) {
    return view->block.still && view->block.age > 0 && !view->frame->settle;
}

typedef enum render_stage {
    STAGE_BEGIN,
    STAGE_GROUND,
    STAGE_SURFACES,
    STAGE_WATER,
    STAGE_SKY,
    STAGE_PRECIPITATION,
    STAGE_LENS,
    STAGE_FINISH,
    STAGE_LAYER,
    STAGE_MOTION,
    STAGE_OVERLAY,
    STAGE_COUNT,
} render_stage;

// `state` is the pass's own for the renderer, and `view_state` its own for a view; both start as zeros.
// Every function is optional. A failure is kept by the device: see gpu.h.
typedef struct render_pass {
    size_t state_bytes, view_state_bytes;
    // Makes every pipeline that the pass will need, so that no frame compiles one.
    void (*create)(void *state, gpu_scope *scope);
    // Releases host memory. The scopes own the rest.
    void (*destroy)(void *state, const wlk_allocator *allocator);
    // Fills the pass's part of frame->block, before any pass prepares.
    void (*describe)(void *state, render_frame *frame);
    void (*prepare)(void *state, const render_frame *frame);
    void (*stages[STAGE_COUNT])(void *state, void *view_state, const render_view *view);
} render_pass;

// For blocks, which have no padding. The worst that an unequal zero can cause is needless work.
static inline bool wlk_same_bytes(const void *a, const void *b, size_t bytes) {
    return memcmp(a, b, bytes) == 0;
}

static inline gpu_pipeline *wlk_compute_pipeline(gpu_scope *scope, const gpu_shader *shader) {
    return wlk_gpu_pipeline(scope, &(gpu_pipeline_desc){.compute = shader});
}

#endif
