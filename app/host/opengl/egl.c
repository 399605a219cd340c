// Makes a context with no window through EGL, which is found at run time.
//
// Neither the library nor a display is ever closed: other contexts share them, and drivers leave threads behind.
#include "host/opengl/egl.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#define EGL_CALL(self, type, name) ((type)(self)->desc.get_proc_address(#name))

enum {
    MAX_DEVICES = 32
};

static bool try_display(gl_context *self, EGLenum platform, void *native, bool debug) {
    const EGLint wishes[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, 4},
        {EGL_CONTEXT_MINOR_VERSION, 3},
        {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
        {EGL_CONTEXT_FLAGS_KHR, debug ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0},
        {EGL_NONE, EGL_NONE},
    };
    const EGLint needs[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    self->display = EGL_CALL(self, PFNEGLGETPLATFORMDISPLAYEXTPROC, eglGetPlatformDisplayEXT)(platform, native, NULL);
    if (self->display && EGL_CALL(self, PFNEGLINITIALIZEPROC, eglInitialize)(self->display, NULL, NULL) &&
        EGL_CALL(self, PFNEGLBINDAPIPROC, eglBindAPI)(EGL_OPENGL_API) &&
        EGL_CALL(self, PFNEGLCHOOSECONFIGPROC, eglChooseConfig)(self->display, needs, &config, 1, &count) && count) {
        self->handle = EGL_CALL(self, PFNEGLCREATECONTEXTPROC, eglCreateContext)(self->display, config, NULL,
                                                                                 (const EGLint *)wishes);
    }
    return self->handle != NULL;
}

static bool try_hardware(gl_context *self, bool debug) {
    const PFNEGLQUERYDEVICESEXTPROC list = EGL_CALL(self, PFNEGLQUERYDEVICESEXTPROC, eglQueryDevicesEXT);
    const PFNEGLQUERYDEVICESTRINGEXTPROC ask = EGL_CALL(self, PFNEGLQUERYDEVICESTRINGEXTPROC, eglQueryDeviceStringEXT);
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!list || !ask || !list(MAX_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = ask(devices[i], EGL_EXTENSIONS);
        const bool software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (!software && try_display(self, EGL_PLATFORM_DEVICE_EXT, devices[i], debug)) {
            return true;
        }
    }
    return false;
}

wlk_status egl_open(gl_context *self, bool debug) {
    (void)setenv("EGL_LOG_LEVEL", "fatal", 0); // Mesa warns on stderr of each device that it cannot drive
    void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, "eglGetProcAddress") : NULL;
    memcpy((void *)&self->desc.get_proc_address, (const void *)&symbol, sizeof symbol);
    if (!symbol || !self->desc.get_proc_address("eglGetPlatformDisplayEXT") ||
        !(try_hardware(self, debug) || try_display(self, EGL_PLATFORM_SURFACELESS_MESA, NULL, debug))) {
        return wlk_fail(WLK_UNSUPPORTED, "EGL finds no driver for OpenGL 4.3: use vulkan, or install one "
                                         "(libegl1, libegl-mesa0 and libgl1-mesa-dri on Debian and Ubuntu)");
    }
    egl_make_current(self);
    return WLK_OK;
}

void egl_make_current(const gl_context *self) {
    if (self->handle && EGL_CALL(self, PFNEGLGETCURRENTCONTEXTPROC, eglGetCurrentContext)() != self->handle) {
        (void)EGL_CALL(self, PFNEGLMAKECURRENTPROC, eglMakeCurrent)(self->display, NULL, NULL, self->handle);
    }
}

void egl_close(gl_context *self) {
    (void)EGL_CALL(self, PFNEGLMAKECURRENTPROC, eglMakeCurrent)(self->display, NULL, NULL, NULL);
    (void)EGL_CALL(self, PFNEGLDESTROYCONTEXTPROC, eglDestroyContext)(self->display, self->handle);
    self->handle = NULL;
}
