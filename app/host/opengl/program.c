#include "host/opengl/program.h"

#define CALL(type, name) ((type)self->desc.get_proc_address(#name))
#define LOG_BYTES 512

static void attach(const gl_context *self, GLuint program, GLenum kind, const char *text) {
    const GLuint shader = CALL(PFNGLCREATESHADERPROC, glCreateShader)(kind);
    CALL(PFNGLSHADERSOURCEPROC, glShaderSource)(shader, 1, &text, NULL);
    CALL(PFNGLCOMPILESHADERPROC, glCompileShader)(shader);
    CALL(PFNGLATTACHSHADERPROC, glAttachShader)(program, shader);
    CALL(PFNGLDELETESHADERPROC, glDeleteShader)(shader);
}

wlk_status context_link(const gl_context *self, const char *vertex, const char *fragment, const char *name,
                        GLuint *program) {
    const GLuint made = CALL(PFNGLCREATEPROGRAMPROC, glCreateProgram)();
    attach(self, made, GL_VERTEX_SHADER, vertex);
    if (fragment) {
        attach(self, made, GL_FRAGMENT_SHADER, fragment);
    }
    CALL(PFNGLLINKPROGRAMPROC, glLinkProgram)(made);
    GLint is_linked = GL_FALSE;
    CALL(PFNGLGETPROGRAMIVPROC, glGetProgramiv)(made, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[LOG_BYTES] = "";
        CALL(PFNGLGETPROGRAMINFOLOGPROC, glGetProgramInfoLog)(made, sizeof log, NULL, log);
        CALL(PFNGLDELETEPROGRAMPROC, glDeleteProgram)(made);
        return wlk_fail(WLK_DEVICE_ERROR, "the OpenGL driver refused %s (%.*s): try a newer driver, or vulkan", name,
                        (int)strcspn(log, "\n"), log);
    }
    *program = made;
    return WLK_OK;
}
