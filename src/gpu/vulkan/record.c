// Turns queued commands into Vulkan's.
#include "gpu/vulkan/objects.h"

#include <string.h>

static VkBuffer handle_of(const void *buffer) {
    return ((const vulkan_buffer *)buffer)->handle;
}

static vulkan_prepared bind_pipeline(const vulkan_functions *vk, VkCommandBuffer commands, const gpu_command *command,
                                     VkPipelineBindPoint point) {
    const vulkan_pipeline *pipeline = (const vulkan_pipeline *)command->pipeline;
    vulkan_prepared prepared;
    memcpy(&prepared, command->prepared, sizeof prepared);
    vk->CmdBindPipeline(commands, point, pipeline->handle);
    vk->CmdBindDescriptorSets(commands, point, pipeline->layout, 0, 1, &prepared.set, 0, NULL);
    return prepared;
}

static void dispatch(const vulkan_functions *vk, VkCommandBuffer commands, const gpu_command *command) {
    bind_pipeline(vk, commands, command, VK_PIPELINE_BIND_POINT_COMPUTE);
    if (command->indirect) {
        vk->CmdDispatchIndirect(commands, handle_of(command->indirect), 0);
    } else {
        vk->CmdDispatch(commands, command->groups[0], command->groups[1], command->groups[2]);
    }
}

static void draw(const vulkan_functions *vk, VkCommandBuffer commands, const gpu_command *command) {
    const uint32_t *area = command->viewport;
    const vulkan_prepared prepared = bind_pipeline(vk, commands, command, VK_PIPELINE_BIND_POINT_GRAPHICS);
    const VkRenderPassBeginInfo pass = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = ((const vulkan_pipeline *)command->pipeline)->passes[command->clear_color],
        .framebuffer = prepared.framebuffer,
        .renderArea = {{(int32_t)area[0], (int32_t)area[1]}, {area[2], area[3]}},
        .clearValueCount = command->clear_color,
        .pClearValues = &(VkClearValue){{{0}}},
    };
    vk->CmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    vk->CmdSetViewport(commands, 0, 1,
                       &(VkViewport){(float)area[0], (float)area[1], (float)area[2], (float)area[3], 0.0f, 1.0f});
    vk->CmdSetScissor(commands, 0, 1, &pass.renderArea);
    if (command->indices) {
        vk->CmdBindIndexBuffer(commands, handle_of(command->indices), 0, VK_INDEX_TYPE_UINT16);
        vk->CmdDrawIndexed(commands, command->count, command->instances, 0, 0, 0);
    } else {
        vk->CmdDraw(commands, command->count, command->instances, 0, 0);
    }
    vk->CmdEndRenderPass(commands);
}

static void copy(const vulkan_functions *vk, VkCommandBuffer commands, const gpu_command *command) {
    const gpu_argument *source = &command->arguments[0];
    const gpu_argument *target = &command->arguments[1];
    if (target->resource->kind == GPU_KIND_BUFFER) {
        const VkBufferCopy region = {source->offset, target->offset, source->bytes};
        vk->CmdCopyBuffer(commands, handle_of(source->resource), handle_of(target->resource), 1, &region);
        return;
    }
    const vulkan_image *image = (const vulkan_image *)target->resource;
    const gpu_image_desc *desc = &image->front.desc;
    const VkBufferImageCopy region = {
        .bufferOffset = source->offset,
        .imageSubresource = {vulkan_all_levels(&image->front).aspectMask, target->level, 0, gpu_faces(desc)},
        .imageOffset = {(int32_t)command->area.x, (int32_t)command->area.y, 0},
        .imageExtent = {command->area.width, command->area.height, gpu_level_size(desc->depth, target->level)},
    };
    vk->CmdCopyBufferToImage(commands, handle_of(source->resource), image->handle, VK_IMAGE_LAYOUT_GENERAL, 1, &region);
}

void wlk_vulkan_record(gpu_device *front, void *commands, const gpu_command *command) {
    static void (*const RECORDERS[])(const vulkan_functions *, VkCommandBuffer, const gpu_command *) = {
        [GPU_COMMAND_DISPATCH] = dispatch,
        [GPU_COMMAND_DRAW] = draw,
        [GPU_COMMAND_UPLOAD] = copy,
        [GPU_COMMAND_READ_BACK] = copy,
    };
    const vulkan_functions *vk = &((vulkan_device *)front)->vk;
    if (vk->CmdBeginDebugUtilsLabelEXT) {
        const VkDebugUtilsLabelEXT label = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                            .pLabelName = command->label.name};
        vk->CmdBeginDebugUtilsLabelEXT(commands, &label);
    }
    RECORDERS[command->kind](vk, commands, command);
    if (vk->CmdEndDebugUtilsLabelEXT) {
        vk->CmdEndDebugUtilsLabelEXT(commands);
    }
}
