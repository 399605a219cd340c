#include <welkin/vulkan.h>

#include "base/sized.h"
#include "gpu/vulkan/vulkan.h"
#include "render/renderer.h"
#include "world/world.h"

wlk_status wlk_renderer_create_vulkan(wlk_world *world, const wlk_vulkan_desc *desc, wlk_renderer **renderer) {
    if (!world || !renderer) {
        return wlk_fail_null(world ? "renderer" : "world");
    }
    wlk_vulkan_desc asked;
    gpu_device *device = NULL;
    wlk_status status = WLK_READ_SIZED(wlk_vulkan_desc, &asked, desc);
    if (status == WLK_OK) {
        status = wlk_gpu_create_vulkan(&asked, &world->allocator, &device);
    }
    return status == WLK_OK ? wlk_renderer_adopt(world, device, renderer) : status;
}
