// Sets the back end up on the host's device.
#include "gpu/vulkan/objects.h"

enum {
    MAX_QUEUE_FAMILIES = 32
};

wlk_status wlk_vulkan_status(gpu_device *device, VkResult result, const char *name) {
    switch (result) {
    case VK_SUCCESS:
        return WLK_OK;
    case VK_ERROR_DEVICE_LOST:
        device->is_lost = true;
        return wlk_gpu_presence(device);
    case VK_ERROR_TOO_MANY_OBJECTS:
    case VK_ERROR_MEMORY_MAP_FAILED:
    case VK_ERROR_OUT_OF_POOL_MEMORY:
    case VK_ERROR_FRAGMENTED_POOL:
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return wlk_fail(WLK_OUT_OF_MEMORY, "the GPU has no memory for \"%s\": lower the size or the quality", name);
    default:
        return wlk_fail(WLK_DEVICE_ERROR, "the Vulkan driver could not make \"%s\" (VkResult %d)", name, (int)result);
    }
}

static PFN_vkVoidFunction required(PFN_vkVoidFunction function, const char *name, const char **missing) {
    *missing = function ? *missing : name;
    return function;
}

static wlk_status load_functions(vulkan_functions *vk, const wlk_vulkan_desc *desc) {
    const PFN_vkGetInstanceProcAddr get = desc->get_instance_proc_addr;
    const char *missing = NULL;
#define FROM_INSTANCE(name) vk->name = (PFN_vk##name)required(get(desc->instance, "vk" #name), #name, &missing);
#define FROM_DEVICE(name)                                                                                              \
    vk->name = (PFN_vk##name)required(vk->GetDeviceProcAddr(desc->device, "vk" #name), #name, &missing);
    VULKAN_INSTANCE_FUNCTIONS(FROM_INSTANCE)
    if (!missing) {
        VULKAN_DEVICE_FUNCTIONS(FROM_DEVICE)
    }
    if (get(desc->instance, "vkCreateDebugUtilsMessengerEXT")) {
        VULKAN_DEBUG_FUNCTIONS(FROM_INSTANCE)
    }
    return missing ? wlk_fail(WLK_UNSUPPORTED, "get_instance_proc_addr does not lead to vk%s", missing) : WLK_OK;
}

static wlk_status study_device(vulkan_device *device, uint32_t queue_family) {
    VkPhysicalDeviceProperties properties;
    device->vk.GetPhysicalDeviceProperties(device->physical, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_1) {
        return wlk_fail(WLK_UNSUPPORTED, "%s lacks Vulkan 1.1: update its driver", properties.deviceName);
    }
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t family_count = MAX_QUEUE_FAMILIES;
    device->vk.GetPhysicalDeviceQueueFamilyProperties(device->physical, &family_count, families);
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    if (queue_family >= family_count || (families[queue_family].queueFlags & needed) != needed) {
        return wlk_fail(WLK_INVALID, "queue_family %u does not do both graphics and compute", queue_family);
    }
    const uint32_t tick_bits = families[queue_family].timestampValidBits;
    device->tick_mask = tick_bits >= 64 ? UINT64_MAX : ((uint64_t)1 << tick_bits) - 1;
    device->tick_ms = (double)properties.limits.timestampPeriod * 1e-6;
    const VkDeviceSize as_uniforms = properties.limits.minUniformBufferOffsetAlignment;
    const VkDeviceSize as_buffer = properties.limits.minStorageBufferOffsetAlignment;
    device->front.limits = (gpu_limits){
        .image_size = properties.limits.maxImageDimension2D,
        .volume_size = properties.limits.maxImageDimension3D,
        .buffer_bytes = properties.limits.maxStorageBufferRange,
        .uniform_alignment = (uint32_t)(as_uniforms > as_buffer ? as_uniforms : as_buffer),
        .software = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
        .timestamps = tick_bits > 0,
    };
    device->vk.GetPhysicalDeviceMemoryProperties(device->physical, &device->memory);
    return WLK_OK;
}

static VkResult create_sampler(vulkan_device *device, bool linear, gpu_wrap wrap) {
    const VkSamplerAddressMode repeat = VK_SAMPLER_ADDRESS_MODE_REPEAT;
    const VkSamplerAddressMode clamp = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    const VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .minFilter = linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .mipmapMode = linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wrap == GPU_CLAMP ? clamp : repeat,
        .addressModeV = wrap == GPU_CLAMP ? clamp : repeat,
        .addressModeW = wrap == GPU_REPEAT ? repeat : clamp,
        .maxLod = VK_LOD_CLAMP_NONE,
    };
    return VULKAN_CREATE(device, Sampler, &info, &device->samplers[linear][wrap]);
}

static wlk_status create_samplers(vulkan_device *device) {
    VkResult result = VK_SUCCESS;
    for (int i = 0; i < 2 * VULKAN_WRAPS && result == VK_SUCCESS; i++) {
        result = create_sampler(device, i / VULKAN_WRAPS, (gpu_wrap)(i % VULKAN_WRAPS));
    }
    return wlk_vulkan_status(&device->front, result, "samplers");
}

static void destroy_device(gpu_device *front) {
    vulkan_device *device = (vulkan_device *)front;
    wlk_vulkan_destroy_batches(device);
    for (int i = 0; i < 2 * VULKAN_WRAPS; i++) {
        VkSampler sampler = device->samplers[i / VULKAN_WRAPS][i % VULKAN_WRAPS];
        if (sampler) {
            device->vk.DestroySampler(device->handle, sampler, NULL);
        }
    }
}

static const gpu_backend BACKEND = {
    .device_bytes = sizeof(vulkan_device),
    .image_bytes = sizeof(vulkan_image),
    .buffer_bytes = sizeof(vulkan_buffer),
    .pipeline_bytes = sizeof(vulkan_pipeline),
    .timer_bytes = sizeof(vulkan_timer),
    .destroy_device = destroy_device,
    .create_image = wlk_vulkan_create_image,
    .create_buffer = wlk_vulkan_create_buffer,
    .create_pipeline = wlk_vulkan_create_pipeline,
    .compile_pipelines = wlk_vulkan_compile_pipelines,
    .destroy = wlk_vulkan_destroy,
    .borrow = wlk_vulkan_borrow,
    .export_image = wlk_vulkan_export,
    .create_timer = wlk_vulkan_create_timer,
    .destroy_timer = wlk_vulkan_destroy_timer,
    .read_timer = wlk_vulkan_read_timer,
    .prepare = wlk_vulkan_prepare,
    .exchange = wlk_vulkan_exchange,
    .fill_with_zeros = wlk_vulkan_fill_with_zeros,
    .barrier = wlk_vulkan_barrier,
    .record = wlk_vulkan_record,
    .stamp = wlk_vulkan_stamp,
};

wlk_status wlk_gpu_create_vulkan(const wlk_vulkan_desc *desc, const wlk_allocator *allocator, gpu_device **device) {
    if (!desc->get_instance_proc_addr || !desc->instance || !desc->physical_device || !desc->device) {
        return wlk_fail(WLK_INVALID,
                        "wlk_vulkan_desc needs get_instance_proc_addr, instance, physical_device and device");
    }
    vulkan_device *made = (vulkan_device *)wlk_gpu_allocate_device(&BACKEND, allocator);
    if (!made) {
        return WLK_OUT_OF_MEMORY;
    }
    made->physical = desc->physical_device;
    made->handle = desc->device;
    made->cache = desc->pipeline_cache;
    wlk_status status = load_functions(&made->vk, desc);
    status = status ? status : study_device(made, desc->queue_family);
    status = status ? status : create_samplers(made);
    if (status != WLK_OK) {
        wlk_gpu_destroy(&made->front);
        return status;
    }
    *device = &made->front;
    return WLK_OK;
}
