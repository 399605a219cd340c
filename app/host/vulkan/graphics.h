// A Vulkan device: one queue, numbered frames, and images to draw into.
#ifndef APP_HOST_VULKAN_GRAPHICS_H
#define APP_HOST_VULKAN_GRAPHICS_H

#include <welkin/vulkan.h>

#include "host/checks.h"
#include "host/vulkan/functions.h"
#include "host/window.h"

// Must not move while it is open.
typedef struct graphics {
    graphics_functions vk;
    wlk_vulkan_desc desc; // the handles, as a renderer takes them
    char name[VK_MAX_PHYSICAL_DEVICE_NAME_SIZE];
    VkDebugUtilsMessengerEXT messenger;
    char complaint[GRAPHICS_COMPLAINT_BYTES]; // the validation layer's first, since the last was reported
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer buffers[GRAPHICS_FRAMES_IN_FLIGHT];
    VkFence fences[GRAPHICS_FRAMES_IN_FLIGHT];
    VkCommandBuffer commands; // between graphics_begin() and graphics_submit()
    uint64_t frame;           // the latest that was begun
    uint64_t completed;
} graphics;

// A host's device; null if it runs on another API. Whoever draws with it orders that after earlier use of the images.
struct host;
graphics *host_vulkan(struct host *self);

// Opens the best device. WELKIN_VALIDATE=1 in the environment turns on validation, synchronisation included.
// With a window, which may be null, it can make swapchains. Close it even if this fails.
wlk_status graphics_open(graphics *self, const host_window *window);

// Fails only if validation finds something left behind.
wlk_status graphics_close(graphics *self);

// Fails if the result is a failure, or if validation has complained since the last check.
wlk_status graphics_check(graphics *self, VkResult result, const char *action);

// Starts the next frame, once the third before it has completed. `completed` does not depend on the GPU's speed.
wlk_status graphics_begin(graphics *self);
wlk_status graphics_submit(graphics *self);

// Waits for every frame that was submitted.
wlk_status graphics_wait(graphics *self);

// Always in the general layout.
typedef struct graphics_image {
    wlk_image lent; // as the renderer takes it
    VkImage handle;
    VkImageView view;
    VkDeviceMemory memory;
} graphics_image;

// Makes the image anew, unless it has this format and size already. It starts as zeros. Not inside a frame.
wlk_status graphics_fit_image(graphics *self, graphics_image *image, wlk_format format, uint32_t width,
                              uint32_t height);

// Waits for the GPU first.
void graphics_free_image(graphics *self, graphics_image *image);

// Records a fill with one depth, or one opaque grey.
void graphics_clear(graphics *self, const graphics_image *image, float value);

// Records a copy of a whole image into the top of another, from a column on.
void graphics_paste(graphics *self, const graphics_image *source, const graphics_image *target, uint32_t column);

// Waits for the GPU, and copies an image's texels. Not inside a frame.
wlk_status graphics_read(graphics *self, const graphics_image *image, void *texels);

#endif
