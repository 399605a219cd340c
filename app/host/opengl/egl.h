// The window system's part of a context.
#ifndef APP_HOST_OPENGL_EGL_H
#define APP_HOST_OPENGL_EGL_H

#include "host/opengl/context.h"

// Sets `desc`, `display` and `handle`, and makes the context current.
wlk_status egl_open(gl_context *self, bool debug);
void egl_make_current(const gl_context *self);
void egl_close(gl_context *self);

#endif
