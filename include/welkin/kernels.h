// Trials of the grid kernels on seeded fields: to time them, and to tell whether an executor gives the right bits.
#ifndef WELKIN_KERNELS_H
#define WELKIN_KERNELS_H

#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wlk_kernel_info {
    uint32_t size;
    uint32_t stencil; // 1 if a cell reads its neighbours
    const char *name;
} wlk_kernel_info;

// WLK_NOT_FOUND past the last kernel.
WLK_API wlk_status wlk_kernel_info_get(uint32_t index, wlk_kernel_info *info);

// The variants that this processor runs, slowest first: "scalar", "sse2", "avx2", "avx512" or "neon". Null past the
// last.
WLK_API const char *wlk_kernel_variant(uint32_t index);

typedef struct wlk_trial wlk_trial;

// A kernel that runs in tiles gets the layers as further rows, filled up to whole tiles, and one tile in four is shut.
typedef struct wlk_trial_desc {
    uint32_t size;
    uint32_t kernel;
    const char *variant;            // for the CPU executor; null for the fastest
    uint32_t columns, rows, layers; // from 1, and with a border of one cell at most 2^22 in all
    uint32_t reserved;              // 0
} wlk_trial_desc;

// A trial runs on the world's executor and threads, and changes nothing in it. Destroy it before the world.
WLK_API wlk_status wlk_trial_create(wlk_world *world, const wlk_trial_desc *desc, wlk_trial **trial);
WLK_API void wlk_trial_destroy(wlk_trial *trial);

// Runs the kernel once more, or under the GPU executor queues that.
WLK_API wlk_status wlk_trial_run(wlk_trial *trial);

typedef struct wlk_trial_result {
    uint32_t size;
    uint32_t pending;    // 1 while the GPU has not sent the fields back: record another frame, and ask again
    uint64_t checksum;   // of all the fields; 0 while pending
    uint64_t cell_steps; // done or queued so far; a tile counts as its cells
    uint32_t threads;    // of the built-in pool; 0 under a host's job system or the GPU executor
    uint32_t reserved;
} wlk_trial_result;

// Fails if the executor has changed since the trial was made, or over 2,000 runs have waited for one frame.
WLK_API wlk_status wlk_trial_get(wlk_trial *trial, wlk_trial_result *result);

#ifdef __cplusplus
}
#endif
#endif
