// An OpenGL 4.3 core context, a window's or its own: numbered frames, and images to draw into.
#ifndef APP_HOST_OPENGL_CONTEXT_H
#define APP_HOST_OPENGL_CONTEXT_H

#include <welkin/opengl.h>

#include "host/checks.h"
#include "host/opengl/functions.h"
#include "host/window.h"

enum {
    CONTEXT_NAME_BYTES = 256
};

// Must not move while it is open. It is current from context_open() or context_begin() until another is.
typedef struct gl_context {
    context_functions gl;
    wlk_opengl_desc desc;   // with get_proc_address, for any other function
    void *display, *handle; // EGL's; null for a window's context
    char name[CONTEXT_NAME_BYTES];
    char complaint[GRAPHICS_COMPLAINT_BYTES]; // the driver's first, since the last was reported
    GLuint framebuffer;
    GLsync fences[GRAPHICS_FRAMES_IN_FLIGHT];
    uint64_t frame; // the latest that was begun
    uint64_t completed;
} gl_context;

// A host's context; null if it runs on another API. Whoever draws with it may leave any state but a pixel pack's.
struct host;
gl_context *host_opengl(struct host *self);

// Takes the window's context, or with a null window opens the best device. WELKIN_VALIDATE=1 in the environment turns
// on debug output. Close it even if this fails.
wlk_status context_open(gl_context *self, const host_window *window);
wlk_status context_close(gl_context *self);

// Fails if OpenGL has had an error, or debug output has complained, since the last check.
wlk_status context_check(gl_context *self, const char *action);

// Starts the next frame, once the third before it has completed. `completed` does not depend on the GPU's speed.
wlk_status context_begin(gl_context *self);
wlk_status context_submit(gl_context *self);

// Waits for every frame that was submitted.
wlk_status context_wait(gl_context *self);

// Makes the image anew, unless it has this format and size already. It starts as zeros.
wlk_status context_fit_image(gl_context *self, wlk_image *image, wlk_format format, uint32_t width, uint32_t height);
void context_free_image(gl_context *self, wlk_image *image);

// Fills an image with one depth, or one opaque grey.
void context_clear(gl_context *self, const wlk_image *image, float value);

// Copies a whole image into the first rows of another, from a column on.
void context_paste(gl_context *self, const wlk_image *source, const wlk_image *target, uint32_t column);

// Waits for the GPU, and copies an image's texels.
wlk_status context_read(gl_context *self, const wlk_image *image, void *texels);

#endif
