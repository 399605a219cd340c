// Buffers, images and samplers.
#include "props/vulkan/objects.h"

#include <string.h>

#define BASE_COLOR_FORMAT VK_FORMAT_R8G8B8A8_SRGB

void vulkan_props_barrier(const vulkan_props *self) {
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                                     VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    self->gpu->vk.CmdPipelineBarrier(self->gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                     VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
}

// A source of copies is for the CPU to fill; any other buffer is filled by copies.
static VkResult create_buffer(vulkan_props *self, size_t bytes, VkBufferUsageFlags usage, bound_buffer *made) {
    const graphics_functions *vk = &self->gpu->vk;
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = bytes > 0 ? bytes : 1,
                                     .usage = usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    const VkMemoryPropertyFlags kind = usage == VK_BUFFER_USAGE_TRANSFER_SRC_BIT
                                           ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
                                           : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    VkResult result = vk->CreateBuffer(self->device, &info, NULL, &made->handle);
    if (result != VK_SUCCESS) {
        return result;
    }
    VkMemoryRequirements needs;
    vk->GetBufferMemoryRequirements(self->device, made->handle, &needs);
    result = graphics_allocate(self->gpu, &needs, kind, &made->memory);
    return result ? result : vk->BindBufferMemory(self->device, made->handle, made->memory, 0);
}

static void destroy_buffer(vulkan_props *self, const bound_buffer *buffer) {
    self->gpu->vk.DestroyBuffer(self->device, buffer->handle, NULL);
    self->gpu->vk.FreeMemory(self->device, buffer->memory, NULL);
}

static VkImageSubresourceRange whole_of(const textures *colors) {
    return (VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, colors->levels, 0, colors->layers};
}

static VkResult create_base_colors(vulkan_props *self, const textures *colors) {
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = BASE_COLOR_FORMAT,
                                    .extent = {colors->side, colors->side, 1},
                                    .mipLevels = colors->levels,
                                    .arrayLayers = colors->layers,
                                    .samples = VK_SAMPLE_COUNT_1_BIT,
                                    .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    return graphics_create_image(self->gpu, &info, VK_IMAGE_VIEW_TYPE_2D_ARRAY, whole_of(colors), &self->base_colors);
}

static VkResult create_samplers(vulkan_props *self) {
    const VkSamplerCreateInfo depth = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
    const VkSamplerCreateInfo color = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                       .magFilter = VK_FILTER_LINEAR,
                                       .minFilter = VK_FILTER_LINEAR,
                                       .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                       .maxLod = VK_LOD_CLAMP_NONE};
    const VkSamplerCreateInfo shadow = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                        .magFilter = VK_FILTER_LINEAR,
                                        .minFilter = VK_FILTER_LINEAR,
                                        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                        .compareEnable = VK_TRUE,
                                        .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    VkResult result = self->vk.CreateSampler(self->device, &depth, NULL, &self->depth_sampler);
    result = result ? result : self->vk.CreateSampler(self->device, &color, NULL, &self->color_sampler);
    return result ? result : self->vk.CreateSampler(self->device, &shadow, NULL, &self->shadow_sampler);
}

static void copy_base_colors(vulkan_props *self, const textures *colors, VkBuffer source) {
    const VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                          .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .image = self->base_colors.handle,
                                          .subresourceRange = whole_of(colors)};
    self->gpu->vk.CmdPipelineBarrier(self->gpu->commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                                     VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    for (uint32_t level = 0; level < colors->levels; level++) {
        const VkBufferImageCopy region = {.bufferOffset = textures_level_offset(colors, level),
                                          .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, colors->layers},
                                          .imageExtent = {colors->side >> level, colors->side >> level, 1}};
        self->vk.CmdCopyBufferToImage(self->gpu->commands, source, self->base_colors.handle, VK_IMAGE_LAYOUT_GENERAL, 1,
                                      &region);
    }
}

// The texels, and then the vertices, pass through `staging`.
static wlk_status upload(vulkan_props *self, const layout *scene, bound_buffer *staging) {
    const textures *colors = &scene->base_colors;
    const VkBufferCopy vertices = {textures_level_offset(colors, colors->levels), 0,
                                   scene->shapes.count * sizeof(vertex)};
    const size_t bytes = vertices.srcOffset + vertices.size;
    void *mapped = NULL;
    VkResult result = create_buffer(self, bytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, staging);
    result = result ? result : self->gpu->vk.MapMemory(self->device, staging->memory, 0, bytes, 0, &mapped);
    wlk_status status = graphics_check(self->gpu, result, "upload the props");
    status = status ? status : graphics_begin_aside(self->gpu);
    if (status != WLK_OK || !mapped) {
        return status;
    }
    memcpy(mapped, colors->texels, vertices.srcOffset);
    copy_base_colors(self, colors, staging->handle);
    if (vertices.size > 0) {
        memcpy((char *)mapped + vertices.srcOffset, scene->shapes.vertices, vertices.size);
        self->vk.CmdCopyBuffer(self->gpu->commands, staging->handle, self->vertices.handle, 1, &vertices);
    }
    return graphics_run_aside(self->gpu);
}

wlk_status vulkan_props_create_resources(vulkan_props *self, const layout *scene) {
    const VkBufferUsageFlags uniform = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    VkResult result =
        create_buffer(self, scene->shapes.count * sizeof(vertex), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, &self->vertices);
    result = result ? result : create_buffer(self, sizeof(uniforms), uniform, &self->own_uniforms);
    result = result ? result : create_buffer(self, WLK_SHADER_UNIFORM_BYTES, uniform, &self->welkin_uniforms);
    result = result ? result : create_buffer(self, WLK_TRAILS_UNIFORM_BYTES, uniform, &self->trails_uniforms);
    result = result ? result : create_base_colors(self, &scene->base_colors);
    result = result ? result : create_samplers(self);
    bound_buffer staging = {0};
    wlk_status status = graphics_check(self->gpu, result, "hold the props");
    status = status ? status : upload(self, scene, &staging);
    destroy_buffer(self, &staging);
    status =
        status ? status
               : graphics_fit_image(self->gpu, &self->shadow_map, WLK_FORMAT_DEPTH32F, SHADOW_SIDE_PX, SHADOW_SIDE_PX);
    return status ? status
                  : graphics_fit_image(self->gpu, &self->sky_maps, WLK_FORMAT_DEPTH32F, SKY_COLUMNS * SKY_SIDE_PX,
                                       SKY_ROWS * SKY_SIDE_PX);
}

void vulkan_props_destroy_resources(vulkan_props *self) {
    graphics_free_image(self->gpu, &self->sky_maps);
    graphics_free_image(self->gpu, &self->shadow_map);
    graphics_free_image(self->gpu, &self->base_colors);
    destroy_buffer(self, &self->vertices);
    destroy_buffer(self, &self->own_uniforms);
    destroy_buffer(self, &self->welkin_uniforms);
    destroy_buffer(self, &self->trails_uniforms);
    self->vk.DestroySampler(self->device, self->color_sampler, NULL);
    self->vk.DestroySampler(self->device, self->shadow_sampler, NULL);
    self->vk.DestroySampler(self->device, self->depth_sampler, NULL);
}
