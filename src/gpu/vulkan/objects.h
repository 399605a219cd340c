// The Vulkan back end's objects, and what its files share.
//
// Every image stays in the general layout while Welkin has it, so a barrier never names a resource.
#ifndef WLK_GPU_VULKAN_OBJECTS_H
#define WLK_GPU_VULKAN_OBJECTS_H

#include <string.h>

#include "gpu/device.h"
#include "gpu/vulkan/functions.h"
#include "gpu/vulkan/vulkan.h"

typedef struct vulkan_batch vulkan_batch;

enum {
    VULKAN_WRAPS = GPU_REPEAT_XY + 1,
    VULKAN_SLOT_KINDS = GPU_SLOT_IMAGE + 1,
};

typedef struct vulkan_device {
    gpu_device front;
    vulkan_functions vk;
    VkPhysicalDevice physical;
    VkDevice handle;
    VkPipelineCache cache;
    VkPhysicalDeviceMemoryProperties memory;
    VkSampler samplers[2][VULKAN_WRAPS]; // nearest, then linear
    double tick_ms;
    uint64_t tick_mask;
    vulkan_batch *batches;
} vulkan_device;

typedef struct vulkan_image {
    gpu_image front;
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView whole;                  // for sampling
    VkImageView levels[GPU_MAX_LEVELS]; // for storage and attachment
    VkSampler sampler;
} vulkan_image;

typedef struct vulkan_buffer {
    gpu_buffer front;
    VkBuffer handle;
    VkDeviceMemory memory;
} vulkan_buffer;

typedef struct vulkan_pipeline {
    gpu_pipeline front;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline handle;
    VkPipelineShaderStageCreateInfo stages[2]; // until it has a handle
    VkResult outcome;                          // of compiling it, for the thread that reports
    VkRenderPass passes[2];                    // that keep the colour, and that clear it
} vulkan_pipeline;

typedef struct vulkan_timer {
    gpu_timer front;
    VkQueryPool queries;
} vulkan_timer;

// What a command's `prepared` holds.
typedef struct vulkan_prepared {
    VkDescriptorSet set;
    VkFramebuffer framebuffer;
} vulkan_prepared;

static inline vulkan_device *vulkan_of(const gpu_resource *resource) {
    return (vulkan_device *)resource->device;
}

static inline gpu_slot_kind vulkan_bound_as(const gpu_slot *slot) {
    return slot->as_buffer ? GPU_SLOT_BUFFER : slot->kind;
}

static inline VkDescriptorType vulkan_descriptor_type(gpu_slot_kind kind) {
    static const VkDescriptorType TYPES[VULKAN_SLOT_KINDS] = {
        [GPU_SLOT_UNIFORMS] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        [GPU_SLOT_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        [GPU_SLOT_SAMPLER] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        [GPU_SLOT_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
    };
    return TYPES[kind];
}

static inline VkImageSubresourceRange vulkan_all_levels(const gpu_image *image) {
    const bool depth = image->desc.format == GPU_DEPTH32F;
    return (VkImageSubresourceRange){depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0,
                                     image->desc.levels, 0, gpu_faces(&image->desc)};
}

// A call that fails may leave anything in its result. These handles have 64 bits everywhere.
static inline VkResult vulkan_made(VkResult result, void *handle) {
    if (result != VK_SUCCESS) {
        memset(handle, 0, sizeof(uint64_t));
    }
    return result;
}

#define VULKAN_CREATE(device, kind, info, made)                                                                        \
    vulkan_made((device)->vk.Create##kind((device)->handle, info, NULL, made), (void *)(made))

// Turns a result into a status, and a failure into a message about making `name`. A loss of the device is kept.
wlk_status wlk_vulkan_status(gpu_device *device, VkResult result, const char *name);

VkFormat wlk_vulkan_format(gpu_format format);
VkResult wlk_vulkan_compile(vulkan_pipeline *pipeline); // if it has not been compiled
void wlk_vulkan_destroy_pipeline(vulkan_pipeline *pipeline);
void wlk_vulkan_destroy_batches(vulkan_device *device);

// The entries of gpu_backend.
wlk_status wlk_vulkan_create_image(gpu_image *front);
wlk_status wlk_vulkan_create_buffer(gpu_buffer *front);
wlk_status wlk_vulkan_create_pipeline(gpu_pipeline *front, const gpu_shader *stages);
wlk_status wlk_vulkan_compile_pipelines(gpu_pipeline *first, wlk_executor *executor);
void wlk_vulkan_destroy(gpu_resource *resource);
wlk_status wlk_vulkan_borrow(gpu_image *front);
gpu_exported wlk_vulkan_export(const gpu_image *front);
wlk_status wlk_vulkan_create_timer(gpu_device *front, gpu_timer *timer);
void wlk_vulkan_destroy_timer(gpu_device *front, gpu_timer *timer);
bool wlk_vulkan_read_timer(gpu_device *front, const gpu_timer *timer, double *ms);
wlk_status wlk_vulkan_prepare(gpu_command *command, uint64_t frame, uint64_t completed);
void wlk_vulkan_exchange(gpu_device *front, void *commands, gpu_image *const *images, uint32_t count, bool back);
void wlk_vulkan_fill_with_zeros(gpu_device *front, void *commands, gpu_resource *resource);
void wlk_vulkan_barrier(gpu_device *front, void *commands, uint32_t earlier, uint32_t later);
void wlk_vulkan_record(gpu_device *front, void *commands, const gpu_command *command);
void wlk_vulkan_stamp(gpu_device *front, void *commands, const gpu_timer *timer);

#endif
