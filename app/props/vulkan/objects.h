// The props' Vulkan objects.
#ifndef APP_PROPS_VULKAN_OBJECTS_H
#define APP_PROPS_VULKAN_OBJECTS_H

#include "host/vulkan/steps.h"
#include "props/device.h"

enum {
    BINDING_COUNT = BINDING_TRAILS + 3,
    MOST_VIEWS = 16, // in one frame
};

typedef struct bound_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
} bound_buffer;

// What a frame uses until it has completed.
typedef struct frame_objects {
    uint64_t frame;
    VkDescriptorPool pool;
    VkFramebuffer framebuffers[MOST_VIEWS * STEP_COUNT];
    uint32_t framebuffer_count, view_count;
} frame_objects;

typedef struct vulkan_props {
    graphics *gpu;
    VkDevice device;
    struct {
        GRAPHICS_RASTER_FUNCTIONS(GRAPHICS_MEMBER)
    } vk;
    bound_buffer vertices, own_uniforms, welkin_uniforms, trails_uniforms;
    graphics_image base_colors, shadow_map, sky_maps;
    VkSampler color_sampler, shadow_sampler, depth_sampler;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    VkRenderPass passes[STEP_COUNT];
    VkPipeline pipelines[STEP_COUNT][2]; // by `is_reversed`, each made when first drawn with
    frame_objects frames[GRAPHICS_FRAMES_IN_FLIGHT];
    VkDescriptorSet set; // of the present view
} vulkan_props;

static inline VkDescriptorType descriptor_type(uint32_t binding) {
    return binding == BINDING_UNIFORMS || binding == BINDING_WELKIN || binding == BINDING_TRAILS
               ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
               : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

// Records a wait for all that came before. A view has only a few steps, so nothing finer would pay.
void vulkan_props_barrier(const vulkan_props *self);

wlk_status vulkan_props_create_resources(vulkan_props *self, const layout *scene);
void vulkan_props_destroy_resources(vulkan_props *self);

// The layouts and the render passes.
VkResult vulkan_props_create_passes(vulkan_props *self);
VkResult vulkan_props_create_pipeline(vulkan_props *self, step_id id, bool is_reversed);
void vulkan_props_destroy_passes(vulkan_props *self);

#endif
