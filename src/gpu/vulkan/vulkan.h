// The Vulkan back end of the GPU interface.
#ifndef WLK_GPU_VULKAN_H
#define WLK_GPU_VULKAN_H

#include <welkin/vulkan.h>

#include "gpu/gpu.h"

// The caller has checked desc->size. The allocator is copied, and may be null.
wlk_status wlk_gpu_create_vulkan(const wlk_vulkan_desc *desc, const wlk_allocator *allocator, gpu_device **device);

#endif
