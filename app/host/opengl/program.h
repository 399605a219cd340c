// Programs from GLSL text.
#ifndef APP_HOST_OPENGL_PROGRAM_H
#define APP_HOST_OPENGL_PROGRAM_H

#include "host/opengl/context.h"

// `fragment` may be null. A failure's message has `name`.
wlk_status context_link(const gl_context *self, const char *vertex, const char *fragment, const char *name,
                        GLuint *program);

#endif
