// The OpenGL back end of the GPU interface.
#ifndef WLK_GPU_OPENGL_H
#define WLK_GPU_OPENGL_H

#include <welkin/opengl.h>

#include "gpu/gpu.h"

// The caller has checked desc->size. The allocator is copied, and may be null.
wlk_status wlk_gpu_create_opengl(const wlk_opengl_desc *desc, const wlk_allocator *allocator, gpu_device **device);

#endif
