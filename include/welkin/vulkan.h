// Creates a renderer on the host's Vulkan device: version 1.1, with no optional feature or extension.
// Welkin links no loader, and calls only what it gets from `get_instance_proc_addr`.
#ifndef WELKIN_VULKAN_H
#define WELKIN_VULKAN_H

#include <vulkan/vulkan_core.h>
#include <welkin/render.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wlk_vulkan_desc {
    uint32_t size;
    uint32_t queue_family; // of the command buffers that will be passed; it does graphics and compute
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkPipelineCache pipeline_cache; // optional
} wlk_vulkan_desc;

// The world must outlive the renderer, which takes host memory from the world's allocator.
// Pipelines are compiled on the world's threads or jobs, here and in wlk_renderer_set_executor(). With more than one,
// `pipeline_cache` must not be externally synchronised, and the device's allocation and debug callbacks must be safe
// from several threads. A host's jobs need a thread's full stack, since the driver's compiler runs in them.
WLK_API wlk_status wlk_renderer_create_vulkan(wlk_world *world, const wlk_vulkan_desc *desc, wlk_renderer **renderer);

#ifdef __cplusplus
}
#endif
#endif
