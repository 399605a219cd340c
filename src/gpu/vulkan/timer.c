// Timestamps.
#include "gpu/vulkan/objects.h"

wlk_status wlk_vulkan_create_timer(gpu_device *front, gpu_timer *timer) {
    const vulkan_device *device = (vulkan_device *)front;
    const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = GPU_MAX_STAMPS};
    const VkResult result = VULKAN_CREATE(device, QueryPool, &info, &((vulkan_timer *)timer)->queries);
    return wlk_vulkan_status(front, result, "timestamps");
}

void wlk_vulkan_destroy_timer(gpu_device *front, gpu_timer *timer) {
    const vulkan_device *device = (vulkan_device *)front;
    device->vk.DestroyQueryPool(device->handle, ((vulkan_timer *)timer)->queries, NULL);
}

void wlk_vulkan_stamp(gpu_device *front, void *commands, const gpu_timer *timer) {
    const vulkan_device *device = (vulkan_device *)front;
    VkQueryPool queries = ((const vulkan_timer *)timer)->queries;
    if (timer->count == 0) {
        device->vk.CmdResetQueryPool(commands, queries, 0, GPU_MAX_STAMPS);
    }
    device->vk.CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries, timer->count);
}

bool wlk_vulkan_read_timer(gpu_device *front, const gpu_timer *timer, double *ms) {
    const vulkan_device *device = (vulkan_device *)front;
    uint64_t ticks[GPU_MAX_STAMPS];
    const VkResult result =
        device->vk.GetQueryPoolResults(device->handle, ((const vulkan_timer *)timer)->queries, 0, timer->count,
                                       sizeof ticks, ticks, sizeof ticks[0], VK_QUERY_RESULT_64_BIT);
    front->is_lost |= result == VK_ERROR_DEVICE_LOST;
    if (result != VK_SUCCESS) {
        return false;
    }
    for (uint32_t i = 1; i < timer->count; i++) {
        ms[i] = (double)((ticks[i] - ticks[i - 1]) & device->tick_mask) * device->tick_ms;
    }
    return true;
}
