// Records the screen's frames in Vulkan.
#include "viewer/screen/vulkan.h"

#define LOAD(name) self->vk.name = (PFN_vk##name)desc->get_instance_proc_addr(desc->instance, "vk" #name);

enum {
    ATLAS_SET,
    PICTURE_SET,
    LEAST_BYTES = 1 << 16,
};

static VkResult fit_triangles(vulkan_screen *self, size_t bytes) {
    if (self->triangles.mapped && bytes <= self->triangles.bytes) {
        return VK_SUCCESS;
    }
    graphics_free_mapped(self->gpu, &self->triangles);
    return graphics_create_mapped(self->gpu, 2 * bytes + LEAST_BYTES,
                                  VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                      VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                                  &self->triangles);
}

static void point_set(vulkan_screen *self, uint32_t set, const wlk_image *image) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Welkin holds Vulkan's handles as integers
    VkImageView view = (VkImageView)image->view;
    const bool can_blend = image->format == WLK_FORMAT_RGBA8; // not every device filters floats
    const VkDescriptorImageInfo info = {can_blend ? self->smooth : self->sharp, view, VK_IMAGE_LAYOUT_GENERAL};
    const VkWriteDescriptorSet write = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = self->sets[set], .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, .pImageInfo = &info};
    self->vk.UpdateDescriptorSets(self->device, 1, &write, 0, NULL);
}

static wlk_status upload_atlas(vulkan_screen *self, const screen_atlas *atlas) {
    const size_t bytes = (size_t)4 * atlas->width * atlas->height;
    wlk_status status = graphics_fit_image(self->gpu, &self->atlas, WLK_FORMAT_RGBA8, atlas->width, atlas->height);
    status = status ? status : graphics_check(self->gpu, fit_triangles(self, bytes), "hold the font");
    status = status ? status : graphics_begin_aside(self->gpu);
    if (status != WLK_OK) {
        return status;
    }
    memcpy(self->triangles.mapped, atlas->texels, bytes);
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = {atlas->width, atlas->height, 1}};
    self->vk.CmdCopyBufferToImage(self->gpu->commands, self->triangles.buffer, self->atlas.handle,
                                  VK_IMAGE_LAYOUT_GENERAL, 1, &region);
    point_set(self, ATLAS_SET, &self->atlas.lent);
    return graphics_run_aside(self->gpu);
}

static wlk_status open_screen(host *owner, window *shown_in, const screen_atlas *atlas, void **device) {
    vulkan_screen *self = *device = wlk_allocate(NULL, 1, sizeof *self);
    if (!self) {
        return WLK_OUT_OF_MEMORY;
    }
    self->gpu = host_vulkan(owner);
    const wlk_vulkan_desc *desc = &self->gpu->desc;
    self->device = desc->device;
    GRAPHICS_RASTER_FUNCTIONS(LOAD)
    SCREEN_FUNCTIONS(LOAD)
    const VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL, 0};
    VkResult result = (VkResult)window_create_surface(shown_in, desc->instance, &self->surface);
    result = result ? result : self->gpu->vk.CreateFence(self->device, &fence, NULL, &self->acquired);
    wlk_status status = graphics_check(self->gpu, result, "take the window");
    status = status ? status : screen_choose_format(self);
    status = status ? status : graphics_check(self->gpu, screen_create_pipeline(self), "prepare the window");
    return status ? status : upload_atlas(self, atlas);
}

static void close_screen(void *device) {
    vulkan_screen *self = device;
    (void)self->gpu->vk.QueueWaitIdle(self->gpu->queue);
    graphics_free_mapped(self->gpu, &self->triangles);
    graphics_free_image(self->gpu, &self->atlas);
    screen_destroy_chain(self, &self->chain);
    screen_destroy_pipeline(self);
    self->gpu->vk.DestroyFence(self->device, self->acquired, NULL);
    self->vk.DestroySurfaceKHR(self->gpu->desc.instance, self->surface, NULL);
    wlk_release(NULL, self);
}

static void bind(vulkan_screen *self, uint32_t set, screen_content content) {
    const float mapping[] = {2 / (float)self->chain.extent.width, 2 / (float)self->chain.extent.height, -1,
                             (float)content};
    self->vk.CmdBindDescriptorSets(self->gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->pipeline_layout, 0, 1,
                                   &self->sets[set], 0, NULL);
    self->vk.CmdPushConstants(self->gpu->commands, self->pipeline_layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof mapping,
                              mapping);
}

static void record_panel(vulkan_screen *self, const screen_drawing *drawing) {
    const size_t vertex_bytes = drawing->vertex_count * sizeof(screen_vertex);
    memcpy(self->triangles.mapped, drawing->vertices, vertex_bytes);
    memcpy((char *)self->triangles.mapped + vertex_bytes, drawing->indices, drawing->index_count * sizeof(uint16_t));
    self->vk.CmdBindIndexBuffer(self->gpu->commands, self->triangles.buffer, vertex_bytes, VK_INDEX_TYPE_UINT16);
    bind(self, ATLAS_SET, SCREEN_ATLAS);
    for (uint32_t i = 0; i < drawing->batch_count; i++) {
        const screen_batch *batch = &drawing->batches[i];
        const VkRect2D clip = {{(int32_t)batch->corner_px[0], (int32_t)batch->corner_px[1]},
                               {batch->size_px[0], batch->size_px[1]}};
        self->vk.CmdSetScissor(self->gpu->commands, 0, 1, &clip);
        self->vk.CmdDrawIndexed(self->gpu->commands, batch->index_count, 1, batch->first_index,
                                (int32_t)batch->first_vertex, 0);
    }
}

static void record(vulkan_screen *self, const screen_frame *frame, uint32_t index) {
    VkCommandBuffer commands = self->gpu->commands;
    const VkRect2D whole = {.extent = self->chain.extent};
    const VkViewport viewport = {0, 0, (float)whole.extent.width, (float)whole.extent.height, 0, 1};
    const VkRenderPassBeginInfo begin = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL,  self->pass,
                                         self->chain.framebuffers[index],          whole, 1,
                                         &(VkClearValue){{{0, 0, 0, 1}}}};
    self->vk.CmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    self->vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->pipeline);
    self->vk.CmdBindVertexBuffers(commands, 0, 1, &self->triangles.buffer, &(VkDeviceSize){0});
    self->vk.CmdSetViewport(commands, 0, 1, &viewport);
    self->vk.CmdSetScissor(commands, 0, 1, &whole);
    if (frame->picture) {
        point_set(self, PICTURE_SET, frame->picture);
        bind(self, PICTURE_SET, frame->content);
        self->vk.CmdDraw(commands, 3, 1, 0, 0);
    }
    if (frame->drawing.batch_count > 0) {
        record_panel(self, &frame->drawing);
    }
    self->vk.CmdEndRenderPass(commands);
}

static wlk_status show(void *device, const screen_frame *frame) {
    vulkan_screen *self = device;
    const size_t bytes =
        frame->drawing.vertex_count * sizeof(screen_vertex) + frame->drawing.index_count * sizeof(uint16_t);
    uint32_t index = UINT32_MAX;
    VkResult result = fit_triangles(self, bytes);
    result = result ? result : screen_acquire(self, frame->size_px, &index);
    if (result != VK_SUCCESS && !self->chain.handle) {
        return wlk_fail(WLK_UNSUPPORTED,
                        "%s cannot show a window on this display through Vulkan (VkResult %d): try --backend opengl",
                        self->gpu->name, (int)result);
    }
    wlk_status status = graphics_check(self->gpu, result, "start on the window");
    if (status != WLK_OK || index == UINT32_MAX) {
        return status;
    }
    status = graphics_begin_aside(self->gpu);
    if (status == WLK_OK) {
        record(self, frame, index);
        status = graphics_run_aside(self->gpu);
    }
    return status ? status : graphics_check(self->gpu, screen_present(self, index), "show the picture");
}

const screen_backend SCREEN_VULKAN = {open_screen, close_screen, show};
