// What the files behind graphics.h share.
#ifndef APP_HOST_VULKAN_STEPS_H
#define APP_HOST_VULKAN_STEPS_H

#include "host/vulkan/graphics.h"

// Null if the system has no loader.
PFN_vkGetInstanceProcAddr graphics_open_loader(void);

wlk_status graphics_open_instance(graphics *self, const host_window *window);
wlk_status graphics_open_frames(graphics *self);
void graphics_close_frames(graphics *self);

// Records and runs commands outside the numbered frames, after waiting for those.
wlk_status graphics_begin_aside(graphics *self);
wlk_status graphics_run_aside(graphics *self);

VkResult graphics_allocate(graphics *self, const VkMemoryRequirements *needs, VkMemoryPropertyFlags flags,
                           VkDeviceMemory *memory);

typedef struct graphics_mapped {
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *mapped;
    size_t bytes;
} graphics_mapped;

// Makes a buffer that the CPU reads and writes. Free it after a failure too.
VkResult graphics_create_mapped(graphics *self, size_t bytes, VkBufferUsageFlags usage, graphics_mapped *made);
void graphics_free_mapped(graphics *self, graphics_mapped *buffer);

// Makes an image with its memory and one view. Free it after a failure too.
VkResult graphics_create_image(graphics *self, const VkImageCreateInfo *info, VkImageViewType type,
                               VkImageSubresourceRange range, graphics_image *image);

enum {
    GRAPHICS_MAX_EXTENSIONS = 512
};

bool graphics_has_extension(const VkExtensionProperties *extensions, uint32_t count, const char *name);

// The failure for a machine on which Vulkan finds nothing to draw with.
wlk_status graphics_no_driver(void);

#endif
