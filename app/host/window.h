// What a device needs to know of a window that it is to draw in.
#ifndef APP_HOST_WINDOW_H
#define APP_HOST_WINDOW_H

#include <welkin/base.h>

#define HOST_MOST_WINDOW_EXTENSIONS 8U

typedef void host_function(void);

typedef struct host_window {
    const char *const *vulkan_extensions; // of the instance
    uint32_t vulkan_extension_count;
    bool (*vulkan_can_present)(void *instance, void *physical_device, uint32_t queue_family);
    host_function *(*opengl_function)(const char *name); // of the window's own context, which stays current
} host_window;

#endif
