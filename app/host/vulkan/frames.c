// A ring of command buffers, each with the fence of its frame.
#include "host/vulkan/steps.h"

wlk_status graphics_open_frames(graphics *self) {
    VkDevice device = self->desc.device;
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                          VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, self->desc.queue_family};
    VkResult result = self->vk.CreateCommandPool(device, &pool, NULL, &self->pool);
    const VkCommandBufferAllocateInfo buffers = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, self->pool,
                                                 VK_COMMAND_BUFFER_LEVEL_PRIMARY, GRAPHICS_FRAMES_IN_FLIGHT};
    result = result ? result : self->vk.AllocateCommandBuffers(device, &buffers, self->buffers);
    const VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL, 0};
    for (int i = 0; i < GRAPHICS_FRAMES_IN_FLIGHT && result == VK_SUCCESS; i++) {
        result = self->vk.CreateFence(device, &fence, NULL, &self->fences[i]);
    }
    return graphics_check(self, result, "make command buffers");
}

void graphics_close_frames(graphics *self) {
    (void)self->vk.QueueWaitIdle(self->queue);
    for (int i = 0; i < GRAPHICS_FRAMES_IN_FLIGHT; i++) {
        self->vk.DestroyFence(self->desc.device, self->fences[i], NULL);
    }
    self->vk.DestroyCommandPool(self->desc.device, self->pool, NULL);
}

static VkResult begin_commands(graphics *self, uint64_t frame) {
    const VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
                                           VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, NULL};
    self->commands = self->buffers[frame % GRAPHICS_FRAMES_IN_FLIGHT];
    return self->vk.BeginCommandBuffer(self->commands, &info);
}

static VkResult submit_commands(graphics *self, VkFence fence) {
    const VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &self->commands};
    const VkResult result = self->vk.EndCommandBuffer(self->commands);
    return result ? result : self->vk.QueueSubmit(self->queue, 1, &info, fence);
}

wlk_status graphics_begin(graphics *self) {
    const uint64_t frame = self->frame + 1;
    const VkFence *fence = &self->fences[frame % GRAPHICS_FRAMES_IN_FLIGHT];
    VkResult result = VK_SUCCESS;
    if (frame > self->completed + GRAPHICS_FRAMES_IN_FLIGHT) {
        result = self->vk.WaitForFences(self->desc.device, 1, fence, VK_TRUE, UINT64_MAX);
        self->completed = frame - GRAPHICS_FRAMES_IN_FLIGHT;
    }
    result = result ? result : self->vk.ResetFences(self->desc.device, 1, fence);
    result = result ? result : begin_commands(self, frame);
    const wlk_status status = graphics_check(self, result, "start a frame");
    self->frame = status == WLK_OK ? frame : self->frame;
    return status;
}

wlk_status graphics_submit(graphics *self) {
    const VkResult result = submit_commands(self, self->fences[self->frame % GRAPHICS_FRAMES_IN_FLIGHT]);
    if (result != VK_SUCCESS) {
        (void)graphics_wait(self); // the frame's fence will never be signalled
    }
    return graphics_check(self, result, "run a frame");
}

wlk_status graphics_wait(graphics *self) {
    const VkResult result = self->vk.QueueWaitIdle(self->queue);
    self->completed = self->frame;
    return graphics_check(self, result, "finish a frame");
}

wlk_status graphics_begin_aside(graphics *self) {
    const wlk_status status = graphics_wait(self);
    return status ? status : graphics_check(self, begin_commands(self, 0), "start a copy");
}

wlk_status graphics_run_aside(graphics *self) {
    const wlk_status status = graphics_check(self, submit_commands(self, VK_NULL_HANDLE), "run a copy");
    return status ? status : graphics_wait(self);
}
