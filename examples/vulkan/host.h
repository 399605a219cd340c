// A small Vulkan engine with no window: a device, three images, and frames in flight. It knows nothing of Welkin.
#ifndef EXAMPLES_VULKAN_HOST_H
#define EXAMPLES_VULKAN_HOST_H

#include <vulkan/vulkan.h>

#include "run.h"
#include "scene.h"

#define FRAMES_IN_FLIGHT 3

#define COLOR_FORMAT VK_FORMAT_R16G16B16A16_SFLOAT
#define DEPTH_FORMAT VK_FORMAT_D32_SFLOAT

// host_draw_faces() leaves its images in the first two, and host_save_output() expects the third.
#define COLOR_LAYOUT VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
#define DEPTH_LAYOUT VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
#define OUTPUT_LAYOUT VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL

#define MUST(call) require((call) >= VK_SUCCESS, "Vulkan failed in " #call)

typedef struct host_image {
    VkImage handle;
    VkImageView view;
    VkDeviceMemory memory;
    VkImageUsageFlags usage;
} host_image;

typedef struct vulkan_host {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue;
    uint32_t queue_family;
    uint32_t width, height;
    host_image color, depth, output;

    uint64_t frame, completed; // the latest that was begun, from 1, and the latest that the GPU is known to have done
    VkCommandPool pool;
    VkCommandBuffer commands[FRAMES_IN_FLIGHT];
    VkFence fences[FRAMES_IN_FLIGHT];

    VkRenderPass pass;
    VkFramebuffer framebuffer;
    VkPipelineLayout layout;
    VkPipeline pipeline;
} vulkan_host;

vulkan_host host_create(uint32_t width, uint32_t height);
void host_destroy(vulkan_host *host);

// Waits for the oldest frame in flight, and starts to record the next.
VkCommandBuffer host_begin_frame(vulkan_host *host);
void host_submit(const vulkan_host *host);
void host_save_output(vulkan_host *host, const char *path);

// In faces.c.
void host_create_pass(vulkan_host *host);
void host_projection(const vulkan_host *host, float projection[16]);

// Clears the colour and the depth, and draws.
void host_draw_faces(const vulkan_host *host, const float projection[16], const float view[16],
                     const float jitter_px[2], const scene_face *faces, int count);

#endif
