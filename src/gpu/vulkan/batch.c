// The descriptor sets and framebuffers of commands, which last for one frame.
//
// Neither is kept for longer: a host may destroy a view once its frame has completed, and the driver may then give the
// same handle to another.
#include "gpu/vulkan/objects.h"

#include <string.h>

enum {
    BATCH_SETS = 128,
    BATCH_DESCRIPTORS = 1024, // of all kinds together, though the pool has room for as many of each
    BATCH_FRAMEBUFFERS = 16,
};

_Static_assert(sizeof(vulkan_prepared) <= sizeof((gpu_command *)0)->prepared, "a command must hold both handles");

struct vulkan_batch {
    vulkan_batch *next;
    uint64_t frame;
    VkDescriptorPool pool;
    uint32_t sets, descriptors, framebuffer_count;
    VkFramebuffer framebuffers[BATCH_FRAMEBUFFERS];
};

static void empty(const vulkan_device *device, vulkan_batch *batch) {
    for (uint32_t i = 0; i < batch->framebuffer_count; i++) {
        device->vk.DestroyFramebuffer(device->handle, batch->framebuffers[i], NULL);
    }
    (void)device->vk.ResetDescriptorPool(device->handle, batch->pool, 0);
    batch->sets = batch->descriptors = batch->framebuffer_count = 0;
}

static VkResult add_batch(vulkan_device *device) {
    vulkan_batch *batch = wlk_allocate(&device->front.allocator, 1, sizeof *batch);
    if (!batch) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    VkDescriptorPoolSize sizes[VULKAN_SLOT_KINDS];
    for (int kind = 0; kind < VULKAN_SLOT_KINDS; kind++) {
        sizes[kind] = (VkDescriptorPoolSize){vulkan_descriptor_type((gpu_slot_kind)kind), BATCH_DESCRIPTORS};
    }
    const VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = BATCH_SETS,
                                             .poolSizeCount = VULKAN_SLOT_KINDS,
                                             .pPoolSizes = sizes};
    const VkResult result = VULKAN_CREATE(device, DescriptorPool, &info, &batch->pool);
    if (result != VK_SUCCESS) {
        wlk_release(&device->front.allocator, batch);
        return result;
    }
    batch->next = device->batches;
    device->batches = batch;
    return VK_SUCCESS;
}

static bool has_room(const vulkan_batch *batch) {
    return batch->sets < BATCH_SETS && batch->descriptors + GPU_MAX_SLOTS <= BATCH_DESCRIPTORS &&
           batch->framebuffer_count < BATCH_FRAMEBUFFERS;
}

// One of this frame's batches with room for a command, or else one that the GPU has done with, emptied.
static vulkan_batch *reuse_batch(const vulkan_device *device, uint64_t frame, uint64_t completed) {
    vulkan_batch *idle = NULL;
    for (vulkan_batch *batch = device->batches; batch; batch = batch->next) {
        if (batch->frame == frame && has_room(batch)) {
            return batch;
        }
        idle = batch->frame != frame && batch->frame <= completed ? batch : idle;
    }
    if (idle) {
        empty(device, idle);
    }
    return idle;
}

static void write_set(const vulkan_device *device, const gpu_command *command, VkDescriptorSet set) {
    VkWriteDescriptorSet writes[GPU_MAX_SLOTS];
    VkDescriptorImageInfo images[GPU_MAX_SLOTS];
    VkDescriptorBufferInfo buffers[GPU_MAX_SLOTS];
    const gpu_pipeline *pipeline = command->pipeline;
    for (uint32_t i = 0; i < pipeline->slot_count; i++) {
        const gpu_argument *argument = &command->arguments[i];
        const gpu_slot_kind kind = vulkan_bound_as(&pipeline->slots[i]);
        writes[i] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                           .dstSet = set,
                                           .dstBinding = i,
                                           .descriptorCount = 1,
                                           .descriptorType = vulkan_descriptor_type(kind)};
        if (argument->resource->kind == GPU_KIND_IMAGE) {
            const vulkan_image *image = (const vulkan_image *)argument->resource;
            VkImageView view = kind == GPU_SLOT_SAMPLER ? image->whole : image->levels[argument->level];
            images[i] = (VkDescriptorImageInfo){image->sampler, view, VK_IMAGE_LAYOUT_GENERAL};
            writes[i].pImageInfo = &images[i];
        } else {
            const vulkan_buffer *buffer = (const vulkan_buffer *)argument->resource;
            buffers[i] = (VkDescriptorBufferInfo){buffer->handle, argument->offset, argument->bytes};
            writes[i].pBufferInfo = &buffers[i];
        }
    }
    device->vk.UpdateDescriptorSets(device->handle, pipeline->slot_count, writes, 0, NULL);
}

static VkResult make_set(const vulkan_device *device, vulkan_batch *batch, const gpu_command *command,
                         VkDescriptorSet *set) {
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, batch->pool, 1,
                                              &((const vulkan_pipeline *)command->pipeline)->set_layout};
    const VkResult result = device->vk.AllocateDescriptorSets(device->handle, &info, set);
    if (result == VK_SUCCESS) {
        batch->sets++;
        batch->descriptors += command->pipeline->slot_count;
        write_set(device, command, *set);
    }
    return result;
}

static VkResult make_framebuffer(const vulkan_device *device, vulkan_batch *batch, const gpu_command *command,
                                 VkFramebuffer *framebuffer) {
    const VkImageView views[] = {((const vulkan_image *)command->color)->levels[0],
                                 ((const vulkan_image *)command->depth)->levels[0]};
    const VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = ((const vulkan_pipeline *)command->pipeline)->passes[command->clear_color],
        .attachmentCount = 2,
        .pAttachments = views,
        .width = command->viewport[0] + command->viewport[2],
        .height = command->viewport[1] + command->viewport[3],
        .layers = 1,
    };
    const VkResult result = VULKAN_CREATE(device, Framebuffer, &info, framebuffer);
    if (result == VK_SUCCESS) {
        batch->framebuffers[batch->framebuffer_count++] = *framebuffer;
    }
    return result;
}

wlk_status wlk_vulkan_prepare(gpu_command *command, uint64_t frame, uint64_t completed) {
    vulkan_device *device = vulkan_of(&command->pipeline->resource);
    vulkan_batch *batch = reuse_batch(device, frame, completed);
    if (!batch) {
        const VkResult added = add_batch(device);
        if (added != VK_SUCCESS) {
            return wlk_vulkan_status(&device->front, added, "descriptors");
        }
        batch = device->batches;
    }
    batch->frame = frame;
    vulkan_prepared prepared = {0};
    VkResult result = wlk_vulkan_compile((vulkan_pipeline *)command->pipeline);
    result = result ? result : make_set(device, batch, command, &prepared.set);
    if (result == VK_SUCCESS && command->kind == GPU_COMMAND_DRAW) {
        result = make_framebuffer(device, batch, command, &prepared.framebuffer);
    }
    memcpy(command->prepared, &prepared, sizeof prepared);
    return wlk_vulkan_status(&device->front, result, command->label.name);
}

void wlk_vulkan_destroy_batches(vulkan_device *device) {
    while (device->batches) {
        vulkan_batch *batch = device->batches;
        device->batches = batch->next;
        empty(device, batch);
        device->vk.DestroyDescriptorPool(device->handle, batch->pool, NULL);
        wlk_release(&device->front.allocator, batch);
    }
}
