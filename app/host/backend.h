// What the host asks of a graphics API, and how to tell which one it runs on.
#ifndef APP_HOST_BACKEND_H
#define APP_HOST_BACKEND_H

#include "host/host.h"

typedef enum host_api {
    HOST_VULKAN, // host_vulkan() in host/vulkan/graphics.h gives the device
    HOST_OPENGL, // host_opengl() in host/opengl/context.h
} host_api;

host_api host_backend(const host *self);

typedef enum host_image {
    HOST_COLOR,
    HOST_DEPTH,
    HOST_OUTPUT,
    HOST_POLE_COLOR,
    HOST_POLE_DEPTH,
    HOST_NORMALS,
    HOST_ALBEDO,
    HOST_FINISH,
    HOST_IMAGE_COUNT,
} host_image;

typedef struct host_frame {
    uint64_t number, completed;
    wlk_commands commands;
} host_frame;

// `device` is `device_bytes` of memory that starts as zeros. Each function does as its namesake in vulkan/graphics.h.
typedef struct host_driver {
    host_api api;
    size_t device_bytes;
    wlk_status (*open)(void *device, const host_window *window);
    wlk_status (*create_renderer)(void *device, wlk_world *world, wlk_renderer **renderer);
    wlk_status (*close)(void *device, wlk_renderer *renderer);
    const char *(*name)(const void *device);
    wlk_status (*begin)(void *device, host_frame *frame);
    wlk_status (*submit)(void *device);
    wlk_status (*wait)(void *device);
    const wlk_image *(*lend)(const void *device, host_image image);
    wlk_status (*fit_image)(void *device, host_image image, wlk_format format, uint32_t width, uint32_t height);
    void (*clear)(void *device, host_image image, float value);
    void (*paste)(void *device, host_image source, host_image target, uint32_t column);
    wlk_status (*read)(void *device, host_image image, void *texels);
} host_driver;

extern const host_driver HOST_VULKAN_DRIVER;
extern const host_driver HOST_OPENGL_DRIVER;

// The driver's device; null if the host runs on another API.
void *host_device(host *self, host_api api);

#endif
