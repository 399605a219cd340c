// Barriers, and the changes of layout with which an image comes and goes.
#include "gpu/vulkan/objects.h"

#define ANY_ACCESS (VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT)

typedef struct use_scope {
    VkPipelineStageFlags stages;
    VkAccessFlags reads, writes;
} use_scope;

static const use_scope USES[GPU_USE_COUNT] = {
    [GPU_USE_COMPUTE_READ] = {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT, 0},
    [GPU_USE_COMPUTE_WRITE] = {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, VK_ACCESS_SHADER_WRITE_BIT},
    [GPU_USE_DRAW_READ] = {VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                           VK_ACCESS_SHADER_READ_BIT, 0},
    [GPU_USE_ATTACHMENT] = {VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT |
                                VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                            VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT,
                            VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT},
    [GPU_USE_INDICES] = {VK_PIPELINE_STAGE_VERTEX_INPUT_BIT, VK_ACCESS_INDEX_READ_BIT, 0},
    [GPU_USE_INDIRECT] = {VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT, VK_ACCESS_INDIRECT_COMMAND_READ_BIT, 0},
    [GPU_USE_COPY_READ] = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT, 0},
    [GPU_USE_COPY_WRITE] = {VK_PIPELINE_STAGE_TRANSFER_BIT, 0, VK_ACCESS_TRANSFER_WRITE_BIT},
    [GPU_USE_HOST_READ] = {VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT, 0},
};

static use_scope scope_of(uint32_t uses) {
    use_scope sum = {0};
    for (uint32_t use = 0; use < GPU_USE_COUNT; use++) {
        if (uses & GPU_BIT(use)) {
            sum.stages |= USES[use].stages;
            sum.reads |= USES[use].reads;
            sum.writes |= USES[use].writes;
        }
    }
    return sum;
}

void wlk_vulkan_barrier(gpu_device *front, void *commands, uint32_t earlier, uint32_t later) {
    const use_scope from = scope_of(earlier);
    const use_scope to = scope_of(later);
    const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, from.writes, to.reads | to.writes};
    ((vulkan_device *)front)->vk.CmdPipelineBarrier(commands, from.stages, to.stages, 0, 1, &memory, 0, NULL, 0, NULL);
}

static VkImageMemoryBarrier transition(const gpu_image *image, VkImageLayout from, VkImageLayout to) {
    return (VkImageMemoryBarrier){
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = ANY_ACCESS,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = ((const vulkan_image *)image)->handle,
        .subresourceRange = vulkan_all_levels(image),
    };
}

static void full_barrier(const vulkan_device *device, VkCommandBuffer commands, const VkImageMemoryBarrier *images,
                         uint32_t count) {
    const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT, ANY_ACCESS};
    device->vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                                  1, &memory, 0, NULL, count, images);
}

void wlk_vulkan_exchange(gpu_device *front, void *commands, gpu_image *const *images, uint32_t count, bool back) {
    VkImageMemoryBarrier changes[GPU_MAX_BORROWED];
    uint32_t change_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const VkImageLayout from = back ? VK_IMAGE_LAYOUT_GENERAL : (VkImageLayout)images[i]->foreign.layout_before;
        const VkImageLayout to = back ? (VkImageLayout)images[i]->foreign.layout_after : VK_IMAGE_LAYOUT_GENERAL;
        if (from != to) {
            changes[change_count++] = transition(images[i], from, to);
        }
    }
    full_barrier((vulkan_device *)front, commands, change_count ? changes : NULL, change_count);
}

void wlk_vulkan_fill_with_zeros(gpu_device *front, void *commands, gpu_resource *resource) {
    const vulkan_device *device = (vulkan_device *)front;
    if (resource->kind == GPU_KIND_BUFFER) {
        device->vk.CmdFillBuffer(commands, ((vulkan_buffer *)resource)->handle, 0, VK_WHOLE_SIZE, 0);
        return;
    }
    const gpu_image *image = (gpu_image *)resource;
    const VkImageMemoryBarrier first = transition(image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    full_barrier(device, commands, &first, 1);
    if (image->desc.format == GPU_DEPTH32F) {
        device->vk.CmdClearDepthStencilImage(commands, first.image, first.newLayout, &(VkClearDepthStencilValue){0}, 1,
                                             &first.subresourceRange);
    } else {
        device->vk.CmdClearColorImage(commands, first.image, first.newLayout, &(VkClearColorValue){{0}}, 1,
                                      &first.subresourceRange);
    }
}
