// The images that a game would own.
#include "host/vulkan/steps.h"

#include <string.h>

#define COLOR_USAGE (VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)
#define MAPPED (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

static const struct {
    VkFormat format;
    VkImageAspectFlags aspect;
    VkImageUsageFlags usage;
    size_t texel_bytes;
} FORMATS[] = {
    [WLK_FORMAT_RGBA8] = {VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_ASPECT_COLOR_BIT, COLOR_USAGE, 4},
    [WLK_FORMAT_RGBA16F] = {VK_FORMAT_R16G16B16A16_SFLOAT, VK_IMAGE_ASPECT_COLOR_BIT, COLOR_USAGE, 8},
    [WLK_FORMAT_RGBA32F] = {VK_FORMAT_R32G32B32A32_SFLOAT, VK_IMAGE_ASPECT_COLOR_BIT, COLOR_USAGE, 16},
    [WLK_FORMAT_DEPTH32F] = {VK_FORMAT_D32_SFLOAT, VK_IMAGE_ASPECT_DEPTH_BIT,
                             VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, 4},
};

static VkImageSubresourceRange range_of(const graphics_image *image) {
    return (VkImageSubresourceRange){FORMATS[image->lent.format].aspect, 0, 1, 0, 1};
}

static VkImageSubresourceLayers layers_of(const graphics_image *image) {
    return (VkImageSubresourceLayers){FORMATS[image->lent.format].aspect, 0, 0, 1};
}

static VkExtent3D extent_of(const graphics_image *image) {
    return (VkExtent3D){image->lent.width, image->lent.height, 1};
}

VkResult graphics_allocate(graphics *self, const VkMemoryRequirements *needs, VkMemoryPropertyFlags flags,
                           VkDeviceMemory *memory) {
    VkPhysicalDeviceMemoryProperties kinds;
    self->vk.GetPhysicalDeviceMemoryProperties(self->desc.physical_device, &kinds);
    for (uint32_t type = 0; type < kinds.memoryTypeCount; type++) {
        const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs->size, type};
        if (needs->memoryTypeBits >> type & 1 && (kinds.memoryTypes[type].propertyFlags & flags) == flags &&
            self->vk.AllocateMemory(self->desc.device, &info, NULL, memory) == VK_SUCCESS) {
            return VK_SUCCESS;
        }
    }
    *memory = VK_NULL_HANDLE;
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

VkResult graphics_create_image(graphics *self, const VkImageCreateInfo *info, VkImageViewType type,
                               VkImageSubresourceRange range, graphics_image *image) {
    VkDevice device = self->desc.device;
    VkResult result = self->vk.CreateImage(device, info, NULL, &image->handle);
    if (result != VK_SUCCESS) {
        return result;
    }
    VkMemoryRequirements needs;
    self->vk.GetImageMemoryRequirements(device, image->handle, &needs);
    const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = image->handle,
                                        .viewType = type,
                                        .format = info->format,
                                        .subresourceRange = range};
    result = graphics_allocate(self, &needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &image->memory);
    result = result ? result : self->vk.BindImageMemory(device, image->handle, image->memory, 0);
    return result ? result : self->vk.CreateImageView(device, &view, NULL, &image->view);
}

static VkResult create_image(graphics *self, graphics_image *image) {
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = FORMATS[image->lent.format].format,
        .extent = extent_of(image),
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = image->lent.usage,
    };
    return graphics_create_image(self, &info, VK_IMAGE_VIEW_TYPE_2D, range_of(image), image);
}

// Makes the next copy or clear wait for all that has touched the image.
static void before_transfer(graphics *self, const graphics_image *image, VkImageLayout layout) {
    const VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT,
        .oldLayout = layout,
        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image->handle,
        .subresourceRange = range_of(image),
    };
    self->vk.CmdPipelineBarrier(self->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0,
                                0, NULL, 0, NULL, 1, &barrier);
}

void graphics_clear(graphics *self, const graphics_image *image, float value) {
    const VkImageSubresourceRange range = range_of(image);
    before_transfer(self, image, VK_IMAGE_LAYOUT_UNDEFINED);
    if (image->lent.format == WLK_FORMAT_DEPTH32F) {
        self->vk.CmdClearDepthStencilImage(self->commands, image->handle, VK_IMAGE_LAYOUT_GENERAL,
                                           &(VkClearDepthStencilValue){value, 0}, 1, &range);
    } else {
        self->vk.CmdClearColorImage(self->commands, image->handle, VK_IMAGE_LAYOUT_GENERAL,
                                    &(VkClearColorValue){{value, value, value, 1.0f}}, 1, &range);
    }
}

void graphics_paste(graphics *self, const graphics_image *source, const graphics_image *target, uint32_t column) {
    const VkImageCopy region = {.srcSubresource = layers_of(source),
                                .dstSubresource = layers_of(target),
                                .dstOffset.x = (int32_t)column,
                                .extent = extent_of(source)};
    before_transfer(self, source, VK_IMAGE_LAYOUT_GENERAL);
    before_transfer(self, target, VK_IMAGE_LAYOUT_GENERAL);
    self->vk.CmdCopyImage(self->commands, source->handle, VK_IMAGE_LAYOUT_GENERAL, target->handle,
                          VK_IMAGE_LAYOUT_GENERAL, 1, &region);
}

static wlk_status check_size(graphics *self, uint32_t width, uint32_t height) {
    VkPhysicalDeviceProperties properties;
    self->vk.GetPhysicalDeviceProperties(self->desc.physical_device, &properties);
    return host_check_size(self->name, width, height, properties.limits.maxImageDimension2D);
}

wlk_status graphics_fit_image(graphics *self, graphics_image *image, wlk_format format, uint32_t width,
                              uint32_t height) {
    if (image->handle && image->lent.format == format && image->lent.width == width && image->lent.height == height) {
        return WLK_OK;
    }
    graphics_free_image(self, image);
    image->lent = (wlk_image){sizeof image->lent,
                              format,
                              width,
                              height,
                              .layout_before = VK_IMAGE_LAYOUT_GENERAL,
                              .layout_after = VK_IMAGE_LAYOUT_GENERAL,
                              .usage = FORMATS[format].usage | VK_IMAGE_USAGE_SAMPLED_BIT |
                                       VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    wlk_status status = check_size(self, width, height);
    status = status ? status : graphics_check(self, create_image(self, image), "make the picture");
    status = status ? status : graphics_begin_aside(self);
    if (status != WLK_OK) {
        graphics_free_image(self, image);
        return status;
    }
    image->lent.handle = (uint64_t)image->handle;
    image->lent.view = (uint64_t)image->view;
    graphics_clear(self, image, 0.0f);
    return graphics_run_aside(self);
}

void graphics_free_image(graphics *self, graphics_image *image) {
    if (image->handle) {
        (void)self->vk.QueueWaitIdle(self->queue);
        self->vk.DestroyImageView(self->desc.device, image->view, NULL);
        self->vk.DestroyImage(self->desc.device, image->handle, NULL);
        self->vk.FreeMemory(self->desc.device, image->memory, NULL);
    }
    *image = (graphics_image){0};
}

VkResult graphics_create_mapped(graphics *self, size_t bytes, VkBufferUsageFlags usage, graphics_mapped *made) {
    *made = (graphics_mapped){.bytes = bytes};
    VkDevice device = self->desc.device;
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = usage};
    VkResult result = self->vk.CreateBuffer(device, &info, NULL, &made->buffer);
    if (result != VK_SUCCESS) {
        return result;
    }
    VkMemoryRequirements needs;
    self->vk.GetBufferMemoryRequirements(device, made->buffer, &needs);
    if (graphics_allocate(self, &needs, MAPPED | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, &made->memory) != VK_SUCCESS) {
        result = graphics_allocate(self, &needs, MAPPED, &made->memory);
    }
    result = result ? result : self->vk.BindBufferMemory(device, made->buffer, made->memory, 0);
    return result ? result : self->vk.MapMemory(device, made->memory, 0, bytes, 0, &made->mapped);
}

void graphics_free_mapped(graphics *self, graphics_mapped *buffer) {
    self->vk.DestroyBuffer(self->desc.device, buffer->buffer, NULL);
    self->vk.FreeMemory(self->desc.device, buffer->memory, NULL);
    *buffer = (graphics_mapped){0};
}

static wlk_status copy_out(graphics *self, const graphics_image *image, VkBuffer buffer) {
    const wlk_status status = graphics_begin_aside(self);
    if (status != WLK_OK) {
        return status;
    }
    const VkBufferImageCopy region = {.imageSubresource = layers_of(image), .imageExtent = extent_of(image)};
    const VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                                     VK_ACCESS_HOST_READ_BIT};
    before_transfer(self, image, VK_IMAGE_LAYOUT_GENERAL);
    self->vk.CmdCopyImageToBuffer(self->commands, image->handle, VK_IMAGE_LAYOUT_GENERAL, buffer, 1, &region);
    self->vk.CmdPipelineBarrier(self->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                                &to_host, 0, NULL, 0, NULL);
    return graphics_run_aside(self);
}

wlk_status graphics_read(graphics *self, const graphics_image *image, void *texels) {
    const size_t bytes = FORMATS[image->lent.format].texel_bytes * image->lent.width * image->lent.height;
    graphics_mapped target = {0};
    wlk_status status = graphics_check(
        self, graphics_create_mapped(self, bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT, &target), "read the picture");
    status = status ? status : copy_out(self, image, target.buffer);
    if (status == WLK_OK && target.mapped) {
        memcpy(texels, target.mapped, bytes);
    }
    graphics_free_mapped(self, &target);
    return status;
}
