// Images and buffers. Each has memory of its own: a renderer holds a few dozen, and drivers allow thousands.
#include "gpu/vulkan/objects.h"

#include <string.h>

#define MAPPED (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

typedef struct memory_choice {
    VkMemoryPropertyFlags best, needed;
    VkBufferUsageFlags usage;
} memory_choice;

static const memory_choice MEMORY[] = {
    [GPU_MEMORY_DEVICE] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0,
                           VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                               VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                               VK_BUFFER_USAGE_TRANSFER_DST_BIT},
    [GPU_MEMORY_UNIFORM] = {MAPPED | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, MAPPED,
                            VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT},
    [GPU_MEMORY_UPLOAD] = {MAPPED, MAPPED, VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT},
    [GPU_MEMORY_READBACK] = {MAPPED | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, MAPPED, VK_BUFFER_USAGE_TRANSFER_DST_BIT},
};

VkFormat wlk_vulkan_format(gpu_format format) {
    static const VkFormat FORMATS[] = {
        [GPU_R8] = VK_FORMAT_R8_UNORM,
        [GPU_RG8] = VK_FORMAT_R8G8_UNORM,
        [GPU_R16F] = VK_FORMAT_R16_SFLOAT,
        [GPU_RGBA8] = VK_FORMAT_R8G8B8A8_UNORM,
        [GPU_RGBA16F] = VK_FORMAT_R16G16B16A16_SFLOAT,
        [GPU_R32F] = VK_FORMAT_R32_SFLOAT,
        [GPU_R32UI] = VK_FORMAT_R32_UINT,
        [GPU_RGBA32F] = VK_FORMAT_R32G32B32A32_SFLOAT,
        [GPU_DEPTH32F] = VK_FORMAT_D32_SFLOAT,
    };
    return FORMATS[format];
}

static VkResult allocate_with(vulkan_device *device, const VkMemoryRequirements *needs, VkMemoryPropertyFlags flags,
                              VkDeviceMemory *memory) {
    for (uint32_t type = 0; type < device->memory.memoryTypeCount; type++) {
        if (needs->memoryTypeBits >> type & 1 && (device->memory.memoryTypes[type].propertyFlags & flags) == flags) {
            const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs->size, type};
            return vulkan_made(device->vk.AllocateMemory(device->handle, &info, NULL, memory), (void *)memory);
        }
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

static VkResult allocate(gpu_resource *owner, const VkMemoryRequirements *needs, gpu_memory kind,
                         VkDeviceMemory *memory) {
    VkResult result = allocate_with(vulkan_of(owner), needs, MEMORY[kind].best, memory);
    if (result != VK_SUCCESS) {
        result = allocate_with(vulkan_of(owner), needs, MEMORY[kind].needed, memory);
    }
    owner->memory_bytes = result == VK_SUCCESS ? needs->size : 0;
    return result;
}

// For debuggers and the validation layer.
static void give_name(const gpu_resource *resource, VkObjectType type, uint64_t handle) {
    const vulkan_device *device = vulkan_of(resource);
    if (device->vk.SetDebugUtilsObjectNameEXT) {
        const VkDebugUtilsObjectNameInfoEXT info = {VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, NULL, type,
                                                    handle, resource->name};
        (void)device->vk.SetDebugUtilsObjectNameEXT(device->handle, &info);
    }
}

static VkResult create_handle(vulkan_image *image) {
    const gpu_image_desc *desc = &image->front.desc;
    vulkan_device *device = vulkan_of(&image->front.resource);
    const VkImageUsageFlags attachment = desc->format == GPU_DEPTH32F ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                                      : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = desc->cube ? (VkImageCreateFlags)VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = desc->depth ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = wlk_vulkan_format(desc->format),
        .extent = {desc->width, desc->height, gpu_level_size(desc->depth, 0)},
        .mipLevels = desc->levels,
        .arrayLayers = gpu_faces(desc),
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 (desc->usage & GPU_STORAGE ? (VkImageUsageFlags)VK_IMAGE_USAGE_STORAGE_BIT : 0) |
                 (desc->usage & GPU_ATTACHMENT ? attachment : 0),
    };
    VkResult result = VULKAN_CREATE(device, Image, &info, &image->handle);
    if (result != VK_SUCCESS) {
        return result;
    }
    give_name(&image->front.resource, VK_OBJECT_TYPE_IMAGE, (uint64_t)image->handle);
    VkMemoryRequirements needs;
    device->vk.GetImageMemoryRequirements(device->handle, image->handle, &needs);
    result = allocate(&image->front.resource, &needs, GPU_MEMORY_DEVICE, &image->memory);
    return result ? result : device->vk.BindImageMemory(device->handle, image->handle, image->memory, 0);
}

static VkResult create_views(vulkan_image *image) {
    const gpu_image_desc *desc = &image->front.desc;
    const vulkan_device *device = vulkan_of(&image->front.resource);
    const VkImageViewType flat = desc->cube ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_2D;
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = desc->depth ? VK_IMAGE_VIEW_TYPE_3D : flat,
        .format = wlk_vulkan_format(desc->format),
        .subresourceRange = vulkan_all_levels(&image->front),
    };
    VkResult result = VULKAN_CREATE(device, ImageView, &info, &image->whole);
    for (uint32_t level = 0; desc->usage && level < desc->levels && result == VK_SUCCESS; level++) {
        info.subresourceRange.baseMipLevel = level;
        info.subresourceRange.levelCount = 1;
        result = VULKAN_CREATE(device, ImageView, &info, &image->levels[level]);
    }
    return result;
}

static VkSampler sampler_for(const gpu_image *image) {
    const vulkan_device *device = vulkan_of(&image->resource);
    VkFormatProperties format;
    device->vk.GetPhysicalDeviceFormatProperties(device->physical, wlk_vulkan_format(image->desc.format), &format);
    const bool filters = format.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
    return device->samplers[filters && image->desc.format != GPU_R32UI][image->desc.wrap];
}

wlk_status wlk_vulkan_create_image(gpu_image *front) {
    vulkan_image *image = (vulkan_image *)front;
    image->sampler = sampler_for(front);
    const VkResult result = create_handle(image);
    return wlk_vulkan_status(front->resource.device, result ? result : create_views(image), front->resource.name);
}

static const char *missing_usage(const gpu_foreign_image *foreign) {
    static const struct {
        uint32_t need;
        VkImageUsageFlags usage;
        const char *name;
    } USAGES[] = {{GPU_STORAGE, VK_IMAGE_USAGE_STORAGE_BIT, "STORAGE"},
                  {GPU_SAMPLED, VK_IMAGE_USAGE_SAMPLED_BIT, "SAMPLED"},
                  {GPU_ATTACHMENT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, "DEPTH_STENCIL_ATTACHMENT"}};
    for (size_t i = 0; i < sizeof USAGES / sizeof USAGES[0]; i++) {
        if ((foreign->needs & USAGES[i].need) && !(foreign->usage & USAGES[i].usage)) {
            return USAGES[i].name;
        }
    }
    return NULL;
}

wlk_status wlk_vulkan_borrow(gpu_image *front) {
    const gpu_foreign_image *foreign = &front->foreign;
    if (!foreign->handle || !foreign->view) {
        return wlk_fail(WLK_INVALID, "image \"%s\" needs both its VkImage handle and a view", front->resource.name);
    }
    if (foreign->layout_after == VK_IMAGE_LAYOUT_UNDEFINED || foreign->layout_after == VK_IMAGE_LAYOUT_PREINITIALIZED) {
        return wlk_fail(WLK_INVALID, "image \"%s\" cannot be left in layout_after %u: name the layout of its next use",
                        front->resource.name, foreign->layout_after);
    }
    const char *missing = missing_usage(foreign);
    if (missing) {
        return wlk_fail(WLK_INVALID, "image \"%s\" needs VK_IMAGE_USAGE_%s_BIT, and its usage is 0x%x",
                        front->resource.name, missing, (unsigned)foreign->usage);
    }
    // These handles have 64 bits everywhere, as pointers or as integers.
    vulkan_image *image = (vulkan_image *)front;
    memcpy(&image->handle, &foreign->handle, sizeof foreign->handle);
    memcpy(&image->whole, &foreign->view, sizeof foreign->view);
    image->levels[0] = image->whole;
    image->sampler = sampler_for(front);
    return WLK_OK;
}

gpu_exported wlk_vulkan_export(const gpu_image *front) {
    const vulkan_image *image = (const vulkan_image *)front;
    return (gpu_exported){(uint64_t)image->handle, (uint64_t)image->whole, (uint64_t)image->sampler,
                          VK_IMAGE_LAYOUT_GENERAL};
}

wlk_status wlk_vulkan_create_buffer(gpu_buffer *front) {
    vulkan_buffer *buffer = (vulkan_buffer *)front;
    const vulkan_device *device = vulkan_of(&front->resource);
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = (front->bytes + 3) / 4 * 4, // it is filled in whole words
        .usage = MEMORY[front->memory].usage,
    };
    VkResult result = VULKAN_CREATE(device, Buffer, &info, &buffer->handle);
    if (result == VK_SUCCESS) {
        give_name(&front->resource, VK_OBJECT_TYPE_BUFFER, (uint64_t)buffer->handle);
        VkMemoryRequirements needs;
        device->vk.GetBufferMemoryRequirements(device->handle, buffer->handle, &needs);
        result = allocate(&front->resource, &needs, front->memory, &buffer->memory);
    }
    result = result ? result : device->vk.BindBufferMemory(device->handle, buffer->handle, buffer->memory, 0);
    if (result == VK_SUCCESS && front->memory != GPU_MEMORY_DEVICE) {
        void *mapped = NULL;
        result = device->vk.MapMemory(device->handle, buffer->memory, 0, VK_WHOLE_SIZE, 0, &mapped);
        front->mapped = mapped;
    }
    return wlk_vulkan_status(front->resource.device, result, front->resource.name);
}

static void destroy_image(const vulkan_device *device, const vulkan_image *image) {
    for (uint32_t level = 0; level < image->front.desc.levels; level++) {
        device->vk.DestroyImageView(device->handle, image->levels[level], NULL);
    }
    device->vk.DestroyImageView(device->handle, image->whole, NULL);
    device->vk.DestroyImage(device->handle, image->handle, NULL);
    device->vk.FreeMemory(device->handle, image->memory, NULL);
}

static void destroy_buffer(const vulkan_device *device, const vulkan_buffer *buffer) {
    device->vk.DestroyBuffer(device->handle, buffer->handle, NULL);
    device->vk.FreeMemory(device->handle, buffer->memory, NULL);
}

void wlk_vulkan_destroy(gpu_resource *resource) {
    switch (resource->kind) {
    case GPU_KIND_IMAGE:
        destroy_image(vulkan_of(resource), (vulkan_image *)resource);
        break;
    case GPU_KIND_BUFFER:
        destroy_buffer(vulkan_of(resource), (vulkan_buffer *)resource);
        break;
    case GPU_KIND_PIPELINE:
        wlk_vulkan_destroy_pipeline((vulkan_pipeline *)resource);
        break;
    }
}
