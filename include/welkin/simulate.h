// The GPU executor: runs the world's grid kernels on the renderer's device, to the same bits as the CPU.
#ifndef WELKIN_SIMULATE_H
#define WELKIN_SIMULATE_H

#include <welkin/render.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wlk_executor_kind {
    WLK_EXECUTOR_CPU = 1, // as at first: queries are current
    WLK_EXECUTOR_GPU = 2, // ticks queue their work, and queries read a copy that is a few frames old
} wlk_executor_kind;

// Under the GPU executor wlk_renderer_prepare() records what the ticks have queued, and a host need do nothing more.
// Saves and checksums are then WLK_PENDING for some frames: see wlk_world_fetch(). A change loses no water, and starts
// the wind field afresh, when the world next advances or settles. One renderer of a world may have the
// GPU executor, and gives the work back to the CPU when it is destroyed. Under OpenGL the context must be current.
WLK_API wlk_status wlk_renderer_set_executor(wlk_renderer *renderer, wlk_executor_kind kind);

// In place of wlk_renderer_prepare(), for a frame that draws nothing: records the queued kernels alone.
WLK_API wlk_status wlk_renderer_simulate(wlk_renderer *renderer, const wlk_frame *frame, wlk_commands commands);

#ifdef __cplusplus
}
#endif
#endif
