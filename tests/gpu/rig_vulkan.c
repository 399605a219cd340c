// The rig on Vulkan.
#include "rig.h"

#include "gpu/vulkan/vulkan.h"

static PFN_vkVoidFunction real(const char *name) {
    return rig.gpu.desc.get_instance_proc_addr(rig.gpu.desc.instance, name);
}

static VKAPI_ATTR void VKAPI_CALL counted_barrier(VkCommandBuffer commands, VkPipelineStageFlags from,
                                                  VkPipelineStageFlags to, VkDependencyFlags flags,
                                                  uint32_t memory_count, const VkMemoryBarrier *memory,
                                                  uint32_t buffer_count, const VkBufferMemoryBarrier *buffers,
                                                  uint32_t image_count, const VkImageMemoryBarrier *images) {
    rig.barriers++;
    if (!rig.drop_barriers) {
        rig.gpu.vk.CmdPipelineBarrier(commands, from, to, flags, memory_count, memory, buffer_count, buffers,
                                      image_count, images);
    }
}

static VKAPI_ATTR void VKAPI_CALL counted_dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
    rig.dispatches++;
    ((PFN_vkCmdDispatch)real("vkCmdDispatch"))(commands, x, y, z);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_function(VkDevice device, const char *name) {
    if (strcmp(name, "vkCmdPipelineBarrier") == 0) {
        return (PFN_vkVoidFunction)counted_barrier;
    }
    if (strcmp(name, "vkCmdDispatch") == 0) {
        return (PFN_vkVoidFunction)counted_dispatch;
    }
    if (strcmp(name, "vkCreateComputePipelines") == 0 && rig.create_compute) {
        return (PFN_vkVoidFunction)rig.create_compute;
    }
    return ((PFN_vkGetDeviceProcAddr)real("vkGetDeviceProcAddr"))(device, name);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instance_function(VkInstance instance, const char *name) {
    (void)instance;
    return strcmp(name, "vkGetDeviceProcAddr") == 0 ? (PFN_vkVoidFunction)device_function : real(name);
}

static wlk_status open_device(void) {
    return graphics_open(&rig.gpu, NULL);
}

static wlk_status create(const wlk_allocator *allocator, gpu_device **device) {
    wlk_vulkan_desc desc = rig.gpu.desc;
    desc.get_instance_proc_addr = instance_function;
    return wlk_gpu_create_vulkan(&desc, allocator, device);
}

static wlk_status begin(void) {
    const wlk_status status = graphics_begin(&rig.gpu);
    rig.frame = (host_frame){rig.gpu.frame, rig.gpu.completed, rig.gpu.commands};
    return status;
}

static wlk_status submit(void) {
    return graphics_submit(&rig.gpu);
}

static wlk_status wait_for_frames(void) {
    return graphics_wait(&rig.gpu);
}

static wlk_status close_device(void) {
    return graphics_close(&rig.gpu);
}

const rig_api RIG_VULKAN = {open_device, create, begin, submit, wait_for_frames, close_device};
