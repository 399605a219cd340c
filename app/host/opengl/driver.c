// The host on OpenGL.
#include "host/backend.h"
#include "host/opengl/egl.h"

typedef struct opengl_host {
    gl_context context;
    wlk_image images[HOST_IMAGE_COUNT];
} opengl_host;

gl_context *host_opengl(host *self) {
    return host_device(self, HOST_OPENGL);
}

static wlk_status open_context(void *device, const host_window *window) {
    return context_open(device, window);
}

static wlk_status create_renderer(void *device, wlk_world *world, wlk_renderer **renderer) {
    gl_context *context = device;
    const wlk_status status = wlk_renderer_create_opengl(world, &context->desc, renderer);
    return status ? status : context_check(context, "make the renderer");
}

// The textures go with the context.
static wlk_status close_context(void *device, wlk_renderer *renderer) {
    if (renderer) {
        egl_make_current(device);
        wlk_renderer_destroy(renderer);
    }
    return context_close(device);
}

static const char *name_of(const void *device) {
    return ((const gl_context *)device)->name;
}

static wlk_status begin(void *device, host_frame *frame) {
    gl_context *context = device;
    const wlk_status status = context_begin(context);
    *frame = (host_frame){context->frame, context->completed, NULL};
    return status;
}

static wlk_status submit(void *device) {
    return context_submit(device);
}

static wlk_status wait_for_frames(void *device) {
    return context_wait(device);
}

static const wlk_image *lend(const void *device, host_image image) {
    return &((const opengl_host *)device)->images[image];
}

static wlk_status fit_image(void *device, host_image image, wlk_format format, uint32_t width, uint32_t height) {
    return context_fit_image(device, &((opengl_host *)device)->images[image], format, width, height);
}

static void clear(void *device, host_image image, float value) {
    context_clear(device, lend(device, image), value);
}

static void paste(void *device, host_image source, host_image target, uint32_t column) {
    context_paste(device, lend(device, source), lend(device, target), column);
}

static wlk_status read_image(void *device, host_image image, void *texels) {
    return context_read(device, lend(device, image), texels);
}

const host_driver HOST_OPENGL_DRIVER = {
    HOST_OPENGL, sizeof(opengl_host), open_context, create_renderer, close_context, name_of, begin,
    submit,      wait_for_frames,     lend,         fit_image,       clear,         paste,   read_image,
};
