// The host on Vulkan.
#include "host/backend.h"
#include "host/vulkan/graphics.h"

typedef struct vulkan_host {
    graphics gpu;
    graphics_image images[HOST_IMAGE_COUNT];
} vulkan_host;

graphics *host_vulkan(host *self) {
    return host_device(self, HOST_VULKAN);
}

static wlk_status open_device(void *device, const host_window *window) {
    return graphics_open(device, window);
}

static wlk_status create_renderer(void *device, wlk_world *world, wlk_renderer **renderer) {
    graphics *gpu = device;
    const wlk_status status = wlk_renderer_create_vulkan(world, &gpu->desc, renderer);
    return status ? status : graphics_check(gpu, VK_SUCCESS, "make the renderer");
}

static wlk_status close_device(void *device, wlk_renderer *renderer) {
    vulkan_host *self = device;
    if (renderer) {
        (void)self->gpu.vk.QueueWaitIdle(self->gpu.queue);
    }
    for (int i = 0; i < HOST_IMAGE_COUNT; i++) {
        graphics_free_image(&self->gpu, &self->images[i]);
    }
    wlk_renderer_destroy(renderer);
    return graphics_close(&self->gpu);
}

static const char *name_of(const void *device) {
    return ((const graphics *)device)->name;
}

static wlk_status begin(void *device, host_frame *frame) {
    graphics *gpu = device;
    const wlk_status status = graphics_begin(gpu);
    *frame = (host_frame){gpu->frame, gpu->completed, gpu->commands};
    return status;
}

static wlk_status submit(void *device) {
    return graphics_submit(device);
}

static wlk_status wait_for_frames(void *device) {
    return graphics_wait(device);
}

static graphics_image *image_of(void *device, host_image image) {
    return &((vulkan_host *)device)->images[image];
}

static const wlk_image *lend(const void *device, host_image image) {
    return &((const vulkan_host *)device)->images[image].lent;
}

static wlk_status fit_image(void *device, host_image image, wlk_format format, uint32_t width, uint32_t height) {
    return graphics_fit_image(device, image_of(device, image), format, width, height);
}

static void clear(void *device, host_image image, float value) {
    graphics_clear(device, image_of(device, image), value);
}

static void paste(void *device, host_image source, host_image target, uint32_t column) {
    graphics_paste(device, image_of(device, source), image_of(device, target), column);
}

static wlk_status read_image(void *device, host_image image, void *texels) {
    return graphics_read(device, image_of(device, image), texels);
}

const host_driver HOST_VULKAN_DRIVER = {
    HOST_VULKAN, sizeof(vulkan_host), open_device, create_renderer, close_device, name_of, begin,
    submit,      wait_for_frames,     lend,        fit_image,       clear,        paste,   read_image,
};
