#include "context.h"

#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>

#include "run.h"

enum {
    MOST_DEVICES = 16,
    MOST_SOURCE_BYTES = 1 << 17,
};

static void APIENTRY print_debug_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                         const GLchar *text, const void *user) {
    (void)source, (void)id, (void)user;
    if (severity != GL_DEBUG_SEVERITY_NOTIFICATION && type != GL_DEBUG_TYPE_PERFORMANCE) {
        (void)fprintf(stderr, "OpenGL says: %.*s\n", (int)length, text);
    }
}

static bool open_on(EGLDeviceEXT device) {
    static const EGLint WISHES[] = {
        EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
        return false;
    }
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, WISHES);
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

void context_open(void) {
    const PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    bool is_open = false;
    for (EGLint i = 0; list && list(MOST_DEVICES, devices, &count) && i < count && !is_open; i++) {
        is_open = open_on(devices[i]);
    }
    require(is_open, "EGL finds no driver for OpenGL 4.3");
    glDebugMessageCallback(print_debug_message, NULL);
}

void context_attach(GLuint program, GLenum kind, const char *prelude, const char *const *paths) {
    static char text[MOST_SOURCE_BYTES];
    size_t length = 0;
    for (; *paths; paths++) {
        FILE *file = fopen(*paths, "rb");
        if (!file) {
            perror(*paths);
            exit(EXIT_FAILURE);
        }
        length += fread(text + length, 1, sizeof text - length, file);
        require(length < sizeof text, "a shader is too long");
        (void)fclose(file);
    }
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 2, (const char *const[]){prelude, text}, (const GLint[]){-1, (GLint)length});
    glCompileShader(shader);
    glAttachShader(program, shader);
}

GLuint context_texture(GLenum format, uint32_t width, uint32_t height) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, (GLsizei)width, (GLsizei)height);
    return texture;
}
