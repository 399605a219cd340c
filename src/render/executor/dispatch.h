// The grid kernels' compute shaders.
#ifndef WLK_RENDER_EXECUTOR_DISPATCH_H
#define WLK_RENDER_EXECUTOR_DISPATCH_H

#include "base/shared_grid_journal.h"
#include "render/pass.h"

// Of the kernels whose names start so.
void wlk_create_kernel_pipelines(gpu_scope *scope, const char *prefix);

typedef struct grid_on_gpu {
    gpu_buffer *words; // its scope's "grid_words"
    grid_shape shape;
    bool is_backwards; // each tiled kernel starts where the last one ended, since that end is still in the cache
} grid_on_gpu;

// A label with no name takes the kernel's.
void wlk_dispatch_kernel(gpu_scope *scope, gpu_label label, grid_on_gpu *grid, const wlk_cell_call *call);

// Likewise. The words are read in place from the host's memory; null gives zeros.
void wlk_dispatch_put(gpu_scope *scope, gpu_label label, wlk_grid_put put, const float *words);

// For a shader whose threads take several words each, since the groups along an axis are limited.
static inline uint32_t wlk_copying_threads(size_t words) {
    const size_t most = 1 << 20;
    return (uint32_t)(words < most ? words : most);
}

#endif
