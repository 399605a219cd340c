// The screen's Vulkan objects. It waits for each of its frames, so there is one of everything.
#ifndef APP_VIEWER_SCREEN_VULKAN_H
#define APP_VIEWER_SCREEN_VULKAN_H

#include "host/vulkan/steps.h"
#include "viewer/screen/screen.h"

// Those beyond the host's own.
#define SCREEN_FUNCTIONS(X)                                                                                            \
    X(AcquireNextImageKHR)                                                                                             \
    X(CmdBindIndexBuffer)                                                                                              \
    X(CmdDrawIndexed)                                                                                                  \
    X(CmdPushConstants)                                                                                                \
    X(CreateSwapchainKHR)                                                                                              \
    X(DestroySurfaceKHR)                                                                                               \
    X(DestroySwapchainKHR)                                                                                             \
    X(GetPhysicalDeviceSurfaceCapabilitiesKHR)                                                                         \
    X(GetPhysicalDeviceSurfaceFormatsKHR)                                                                              \
    X(GetSwapchainImagesKHR)                                                                                           \
    X(QueuePresentKHR)

enum {
    MOST_CHAIN_IMAGES = 16
};

typedef struct swapchain {
    VkSwapchainKHR handle;
    VkExtent2D extent;
    uint32_t asked_px[2];
    uint32_t count;
    VkImageView views[MOST_CHAIN_IMAGES];
    VkFramebuffer framebuffers[MOST_CHAIN_IMAGES];
} swapchain;

typedef struct vulkan_screen {
    graphics *gpu;
    VkDevice device;
    struct {
        GRAPHICS_RASTER_FUNCTIONS(GRAPHICS_MEMBER)
        SCREEN_FUNCTIONS(GRAPHICS_MEMBER)
    } vk;
    VkSurfaceKHR surface;
    VkSurfaceFormatKHR format;
    swapchain chain;
    bool is_chain_stale;
    VkFence acquired;
    VkRenderPass pass;
    VkSampler smooth, sharp;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet sets[2]; // the atlas's and the picture's
    VkPipelineLayout pipeline_layout;
    VkPipeline pipeline;
    graphics_image atlas;
    graphics_mapped triangles;
} vulkan_screen;

wlk_status screen_choose_format(vulkan_screen *self);

// Sets `index` to an image that is ready to draw in, or to UINT32_MAX if the window has changed and has none.
VkResult screen_acquire(vulkan_screen *self, const uint32_t size_px[2], uint32_t *index);
VkResult screen_present(vulkan_screen *self, uint32_t index);
void screen_destroy_chain(vulkan_screen *self, swapchain *chain);

// With its render pass, its samplers and its descriptor sets.
VkResult screen_create_pipeline(vulkan_screen *self);
void screen_destroy_pipeline(vulkan_screen *self);

#endif
