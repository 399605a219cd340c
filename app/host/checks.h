// What the host's graphics APIs check alike.
#ifndef APP_HOST_CHECKS_H
#define APP_HOST_CHECKS_H

#include <stdlib.h>
#include <string.h>
#include <welkin/base.h>

enum {
    GRAPHICS_FRAMES_IN_FLIGHT = 3,
    GRAPHICS_COMPLAINT_BYTES = 960,
};

static inline bool host_validates(void) {
    const char *setting = getenv("WELKIN_VALIDATE");
    return setting && strcmp(setting, "1") == 0;
}

static inline wlk_status host_check_size(const char *device, uint32_t width, uint32_t height, uint32_t limit) {
    if (width == 0 || height == 0 || width > limit || height > limit) {
        return wlk_fail(width && height ? WLK_TOO_LARGE : WLK_INVALID,
                        "%s cannot draw a size of %ux%u: keep each side from 1 to %u", device, width, height, limit);
    }
    return WLK_OK;
}

#endif
