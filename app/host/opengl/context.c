// A context's life, its debug output, and a fence for each frame in flight.
#include "host/opengl/egl.h"

#include <stdio.h>

// Drivers also tell of where they keep buffers and when they recompile, which is no fault.
static void APIENTRY hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length, const GLchar *message,
                          const void *user) {
    (void)source;
    (void)id;
    (void)length;
    gl_context *self = (gl_context *)user;
    const bool remark = type == GL_DEBUG_TYPE_OTHER || type == GL_DEBUG_TYPE_PERFORMANCE;
    if (!remark && severity != GL_DEBUG_SEVERITY_NOTIFICATION && !self->complaint[0]) {
        (void)snprintf(self->complaint, sizeof self->complaint, "%.*s", (int)strcspn(message, "\n"), message);
    }
}

wlk_status context_check(gl_context *self, const char *action) {
    const GLenum error = self->gl.GetError();
    if (self->complaint[0]) {
        const wlk_status status = wlk_fail(WLK_DEVICE_ERROR, "OpenGL debug output: %s", self->complaint);
        self->complaint[0] = '\0';
        return status;
    }
    if (error == GL_OUT_OF_MEMORY) {
        return wlk_fail(WLK_OUT_OF_MEMORY, "the GPU has no memory to %s: lower the size or the quality", action);
    }
    if (error == GL_CONTEXT_LOST) {
        return wlk_fail(WLK_DEVICE_ERROR, "the GPU was lost in trying to %s: try a lower size or quality", action);
    }
    if (error != GL_NO_ERROR) {
        return wlk_fail(WLK_DEVICE_ERROR, "OpenGL failed to %s (error 0x%x): WELKIN_VALIDATE=1 tells why", action,
                        error);
    }
    return WLK_OK;
}

wlk_status context_open(gl_context *self, const host_window *window) {
    *self =
        (gl_context){.desc.size = sizeof self->desc, .desc.get_proc_address = window ? window->opengl_function : NULL};
    const wlk_status status = window ? WLK_OK : egl_open(self, host_validates());
    if (status != WLK_OK) {
        return status;
    }
#define LOAD(type, function) self->gl.function = (type)self->desc.get_proc_address("gl" #function);
    CONTEXT_FUNCTIONS(LOAD)
    if (host_validates()) {
        self->gl.Enable(GL_DEBUG_OUTPUT);
        self->gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        self->gl.DebugMessageCallback(hear, self);
    }
    (void)snprintf(self->name, sizeof self->name, "%s", (const char *)self->gl.GetString(GL_RENDERER));
    self->gl.GenFramebuffers(1, &self->framebuffer);
    return context_check(self, "open the device");
}

wlk_status context_close(gl_context *self) {
    if (!self->framebuffer) {
        return WLK_OK;
    }
    const wlk_status status = context_wait(self);
    for (int i = 0; i < GRAPHICS_FRAMES_IN_FLIGHT; i++) {
        self->gl.DeleteSync(self->fences[i]);
    }
    self->gl.DeleteFramebuffers(1, &self->framebuffer);
    self->framebuffer = 0;
    if (self->handle) {
        egl_close(self);
    } else {
        self->gl.DebugMessageCallback(NULL, NULL);
    }
    return status;
}

wlk_status context_begin(gl_context *self) {
    egl_make_current(self);
    const uint64_t frame = self->frame + 1;
    GLsync *fence = &self->fences[frame % GRAPHICS_FRAMES_IN_FLIGHT];
    if (frame > self->completed + GRAPHICS_FRAMES_IN_FLIGHT) {
        (void)self->gl.ClientWaitSync(*fence, 0, INT64_MAX);
        self->completed = frame - GRAPHICS_FRAMES_IN_FLIGHT;
    }
    self->gl.DeleteSync(*fence);
    *fence = NULL;
    const wlk_status status = context_check(self, "start a frame");
    self->frame = status == WLK_OK ? frame : self->frame;
    return status;
}

wlk_status context_submit(gl_context *self) {
    self->fences[self->frame % GRAPHICS_FRAMES_IN_FLIGHT] = self->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    self->gl.Flush();
    return context_check(self, "run a frame");
}

wlk_status context_wait(gl_context *self) {
    egl_make_current(self);
    self->gl.Finish();
    self->completed = self->frame;
    return context_check(self, "finish a frame");
}
