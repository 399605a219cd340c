// Records the props' drawings in Vulkan.
#include "props/vulkan/objects.h"

#define LOAD(name) self->vk.name = (PFN_vk##name)desc->get_instance_proc_addr(desc->instance, "vk" #name);

static VkResult create_pools(vulkan_props *self) {
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, MOST_VIEWS * BINDING_COUNT},
                                          {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, MOST_VIEWS * BINDING_COUNT}};
    const VkDescriptorPoolCreateInfo info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, MOST_VIEWS, 2, sizes};
    VkResult result = VK_SUCCESS;
    for (int i = 0; i < GRAPHICS_FRAMES_IN_FLIGHT && result == VK_SUCCESS; i++) {
        result = self->vk.CreateDescriptorPool(self->device, &info, NULL, &self->frames[i].pool);
    }
    return result;
}

static wlk_status open_device(host *owner, const layout *scene, void **device) {
    vulkan_props *self = wlk_allocate(NULL, 1, sizeof *self);
    *device = self;
    if (!self) {
        return WLK_OUT_OF_MEMORY;
    }
    self->gpu = host_vulkan(owner);
    const wlk_vulkan_desc *desc = &self->gpu->desc;
    self->device = desc->device;
    GRAPHICS_RASTER_FUNCTIONS(LOAD)
    VkResult result = create_pools(self);
    result = result ? result : vulkan_props_create_passes(self);
    const wlk_status status = graphics_check(self->gpu, result, "prepare to draw the props");
    return status ? status : vulkan_props_create_resources(self, scene);
}

static void destroy_framebuffers(vulkan_props *self, frame_objects *objects) {
    while (objects->framebuffer_count > 0) {
        self->vk.DestroyFramebuffer(self->device, objects->framebuffers[--objects->framebuffer_count], NULL);
    }
}

static void close_device(void *device) {
    vulkan_props *self = device;
    (void)self->gpu->vk.QueueWaitIdle(self->gpu->queue);
    for (int i = 0; i < GRAPHICS_FRAMES_IN_FLIGHT; i++) {
        destroy_framebuffers(self, &self->frames[i]);
        self->vk.DestroyDescriptorPool(self->device, self->frames[i].pool, NULL);
    }
    vulkan_props_destroy_passes(self);
    vulkan_props_destroy_resources(self);
    wlk_release(NULL, self);
}

// The frame that last used them has completed.
static frame_objects *objects_of_frame(vulkan_props *self) {
    frame_objects *objects = &self->frames[self->gpu->frame % GRAPHICS_FRAMES_IN_FLIGHT];
    if (objects->frame != self->gpu->frame) {
        destroy_framebuffers(self, objects);
        (void)self->vk.ResetDescriptorPool(self->device, objects->pool, 0);
        objects->frame = self->gpu->frame;
        objects->view_count = 0;
    }
    return objects;
}

// NOLINTBEGIN(performance-no-int-to-ptr): Welkin hands out Vulkan's handles as integers
static VkImageView view_of(const wlk_image *image) {
    return (VkImageView)image->view;
}

static VkDescriptorImageInfo descriptor_of(const wlk_texture *texture) {
    return (VkDescriptorImageInfo){(VkSampler)texture->sampler, (VkImageView)texture->view,
                                   (VkImageLayout)texture->layout};
}
// NOLINTEND(performance-no-int-to-ptr)

static void write_set(vulkan_props *self, const host_pass *pass, const wlk_shader_inputs *inputs,
                      const wlk_trails_inputs *trails) {
    const VkDescriptorBufferInfo buffers[BINDING_COUNT] = {
        [BINDING_UNIFORMS] = {self->own_uniforms.handle, 0, VK_WHOLE_SIZE},
        [BINDING_WELKIN] = {self->welkin_uniforms.handle, 0, VK_WHOLE_SIZE},
        [BINDING_TRAILS] = {self->trails_uniforms.handle, 0, VK_WHOLE_SIZE},
    };
    VkDescriptorImageInfo images[BINDING_COUNT] = {
        [BINDING_BASE_COLORS] = {self->color_sampler, self->base_colors.view, VK_IMAGE_LAYOUT_GENERAL},
        [BINDING_SHADOW_MAP] = {self->shadow_sampler, self->shadow_map.view, VK_IMAGE_LAYOUT_GENERAL},
        [BINDING_SKY_MAPS] = {self->shadow_sampler, self->sky_maps.view, VK_IMAGE_LAYOUT_GENERAL},
        [BINDING_DEPTH] = {self->depth_sampler, view_of(pass->depth), VK_IMAGE_LAYOUT_GENERAL},
    };
    for (int i = 0; i < WLK_TEXTURE_COUNT; i++) {
        images[BINDING_WELKIN + 1 + i] = descriptor_of(&inputs->textures[i]);
    }
    images[BINDING_MANTLE] = descriptor_of(&inputs->mantle);
    images[BINDING_TRAILS + 1] = descriptor_of(&trails->relief);
    images[BINDING_TRAILS + 2] = descriptor_of(&trails->marks);
    VkWriteDescriptorSet writes[BINDING_COUNT];
    for (uint32_t i = 0; i < BINDING_COUNT; i++) {
        writes[i] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                           .dstSet = self->set,
                                           .dstBinding = i,
                                           .descriptorCount = 1,
                                           .descriptorType = descriptor_type(i),
                                           .pImageInfo = &images[i],
                                           .pBufferInfo = &buffers[i]};
    }
    self->vk.UpdateDescriptorSets(self->device, BINDING_COUNT, writes, 0, NULL);
}

static wlk_status begin_view(void *device, const host_pass *pass, const uniforms *values,
                             const wlk_shader_inputs *inputs, const wlk_trails_inputs *trails) {
    vulkan_props *self = device;
    frame_objects *objects = objects_of_frame(self);
    if (objects->view_count++ >= MOST_VIEWS) {
        return wlk_fail(WLK_TOO_LARGE, "props are drawn in at most %d views of one frame", MOST_VIEWS);
    }
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, objects->pool, 1,
                                              &self->set_layout};
    const VkResult result = self->vk.AllocateDescriptorSets(self->device, &info, &self->set);
    if (result == VK_SUCCESS) {
        write_set(self, pass, inputs, trails);
        vulkan_props_barrier(self);
        self->vk.CmdUpdateBuffer(pass->commands, self->own_uniforms.handle, 0, sizeof *values, values);
        self->vk.CmdUpdateBuffer(pass->commands, self->welkin_uniforms.handle, 0, sizeof inputs->uniforms,
                                 inputs->uniforms);
        self->vk.CmdUpdateBuffer(pass->commands, self->trails_uniforms.handle, 0, sizeof trails->uniforms,
                                 trails->uniforms);
    }
    return graphics_check(self->gpu, result, "bind the props");
}

// Null for a step that draws in the view.
static graphics_image *map_of(vulkan_props *self, step_id id) {
    graphics_image *maps[STEP_COUNT] = {[STEP_SHADOW] = &self->shadow_map, [STEP_SKY] = &self->sky_maps};
    return maps[id];
}

static VkResult create_framebuffer(vulkan_props *self, const host_pass *pass, step_id id, VkFramebuffer *made) {
    const wlk_image *depth = map_of(self, id) ? &map_of(self, id)->lent : pass->depth;
    const VkImageView views[] = {view_of(step_target(id, pass)), view_of(depth)};
    const uint32_t colors = STEPS[id].fragment_shader ? 1 : 0;
    const VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = self->passes[id],
                                          .attachmentCount = colors + !STEPS[id].fills_screen,
                                          .pAttachments = &views[1 - colors],
                                          .width = depth->width,
                                          .height = depth->height,
                                          .layers = 1};
    const VkResult result = self->vk.CreateFramebuffer(self->device, &info, NULL, made);
    if (result == VK_SUCCESS) {
        frame_objects *objects = objects_of_frame(self);
        objects->framebuffers[objects->framebuffer_count++] = *made;
    }
    return result;
}

static VkRect2D area_of(const drawing *job) {
    return (VkRect2D){{(int32_t)job->corner_px[0], (int32_t)job->corner_px[1]}, {job->size_px[0], job->size_px[1]}};
}

// The shader learns the part from its instance.
static void record_part(vulkan_props *self, VkCommandBuffer commands, const drawing *job, uint32_t index) {
    const drawing part = drawing_part(job, index);
    const VkRect2D area = area_of(&part);
    const VkViewport viewport = {
        (float)area.offset.x, (float)area.offset.y, (float)area.extent.width, (float)area.extent.height, 0, 1};
    self->vk.CmdSetViewport(commands, 0, 1, &viewport);
    self->vk.CmdSetScissor(commands, 0, 1, &area);
    for (uint32_t i = 0; i < job->run_count; i++) {
        self->vk.CmdDraw(commands, job->runs[i].count, 1, job->runs[i].first, index);
    }
}

static void record(vulkan_props *self, VkCommandBuffer commands, const drawing *job, VkFramebuffer framebuffer) {
    const VkRenderPassBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                         .renderPass = self->passes[job->step],
                                         .framebuffer = framebuffer,
                                         .renderArea = area_of(job)};
    self->vk.CmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    self->vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->pipelines[job->step][job->is_reversed]);
    self->vk.CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->pipeline_layout, 0, 1, &self->set,
                                   0, NULL);
    self->vk.CmdBindVertexBuffers(commands, 0, 1, &self->vertices.handle, &(VkDeviceSize){0});
    for (uint32_t i = 0; i < drawing_part_count(job); i++) {
        record_part(self, commands, job, i);
    }
    self->vk.CmdEndRenderPass(commands);
}

static wlk_status draw(void *device, const host_pass *pass, const drawing *job) {
    vulkan_props *self = device;
    VkFramebuffer framebuffer = VK_NULL_HANDLE;
    VkResult result = create_framebuffer(self, pass, job->step, &framebuffer);
    if (result == VK_SUCCESS && !self->pipelines[job->step][job->is_reversed]) {
        result = vulkan_props_create_pipeline(self, job->step, job->is_reversed);
    }
    if (result == VK_SUCCESS) {
        if (map_of(self, job->step)) {
            graphics_clear(self->gpu, map_of(self, job->step), 0);
        }
        vulkan_props_barrier(self);
        record(self, pass->commands, job, framebuffer);
        vulkan_props_barrier(self);
    }
    return graphics_check(self->gpu, result, "draw the props");
}

const props_backend PROPS_VULKAN = {open_device, close_device, begin_view, draw};
