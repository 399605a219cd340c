// The GPU executor: records what the world's grids have queued, and brings their snapshots back.
#ifndef WLK_RENDER_EXECUTOR_EXECUTOR_H
#define WLK_RENDER_EXECUTOR_EXECUTOR_H

#include "render/executor/courier.h"

enum {
    MOST_MIRRORS = 16
};

// A grid's buffers.
typedef struct grid_mirror {
    uint64_t id; // of the grid; 0 for none
    gpu_scope *scope;
    bool is_standing;
    grid_courier courier; // of a shared grid
} grid_mirror;

// The shown fields of a shared grid that the CPU runs.
typedef struct shown_copy {
    uint64_t id, revision; // of the grid
    gpu_scope *scope;
} shown_copy;

// Starts as zeros.
typedef struct gpu_executor {
    gpu_scope *standing; // the pipelines of the grids that prefer the GPU, which run under either executor
    gpu_scope *scope;    // the other pipelines'; null while it is off
    grid_mirror mirrors[MOST_MIRRORS];
    shown_copy shown[MOST_MIRRORS];
} gpu_executor;

// With the renderer. The first of a world's renderers takes the grids that prefer the GPU.
void wlk_gpu_executor_create(gpu_executor *self, const render_frame *frame);
void wlk_gpu_executor_destroy(gpu_executor *self, const render_frame *frame);

// Either may be called again.
wlk_status wlk_gpu_executor_start(gpu_executor *self, const render_frame *frame);
void wlk_gpu_executor_stop(gpu_executor *self, const render_frame *frame);

// At the start of a frame.
void wlk_gpu_executor_run(gpu_executor *self, const render_frame *frame);

// All of a shared grid's words, if this executor runs it.
gpu_buffer *wlk_gpu_executor_words(gpu_executor *self, const wlk_shared_grid *grid);

// What a frame queued has been dropped.
void wlk_gpu_executor_lose(const render_frame *frame);

#endif
