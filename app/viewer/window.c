#include "viewer/window.h"

#include "host/checks.h"
#include <stdio.h>
#include <vulkan/vulkan_core.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

enum {
    MOST_EVENTS = 1024,
    SMALLEST_SIDE_PX = 64,
};

struct window {
    GLFWwindow *handle;
    host_window for_host;
    event queue[MOST_EVENTS];
    uint32_t first, count;
    event taken;
};

static wlk_status fail_glfw(const char *action, const char *mend) {
    const char *cause = NULL;
    (void)glfwGetError(&cause);
    return wlk_fail(WLK_UNSUPPORTED, "%s (%s): %s", action, cause ? cause : "no cause is given", mend);
}

static void release_path(event *done) {
    wlk_release(NULL, (void *)done->path);
    done->path = NULL;
}

// Of moves in a row only the last matters.
static void push(GLFWwindow *handle, event made) {
    window *self = glfwGetWindowUserPointer(handle);
    const event *last = &self->queue[(self->first + self->count + MOST_EVENTS - 1) % MOST_EVENTS];
    if (self->count > 0 && made.kind == EVENT_POINTER && last->kind == EVENT_POINTER) {
        self->count--;
    }
    if (self->count == MOST_EVENTS) {
        release_path(&made);
        return;
    }
    self->queue[(self->first + self->count++) % MOST_EVENTS] = made;
}

static void hear_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    if (action != GLFW_REPEAT && key != GLFW_KEY_UNKNOWN) {
        push(handle, (event){EVENT_KEY, key, modifiers, .is_down = action == GLFW_PRESS});
    }
}

static void hear_letter(GLFWwindow *handle, unsigned letter) {
    push(handle, (event){EVENT_LETTER, .code = (int)letter});
}

static void hear_button(GLFWwindow *handle, int button, int action, int modifiers) {
    push(handle, (event){EVENT_BUTTON, button, modifiers, .is_down = action == GLFW_PRESS});
}

static void hear_pointer(GLFWwindow *handle, double x, double y) {
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(handle, &units, NULL);
    glfwGetFramebufferSize(handle, &pixels, NULL);
    const double scale = units > 0 ? (double)pixels / units : 1;
    push(handle, (event){EVENT_POINTER, .x = x * scale, .y = y * scale});
}

static void hear_wheel(GLFWwindow *handle, double x, double y) {
    push(handle, (event){EVENT_WHEEL, .x = x, .y = y});
}

static void hear_drop(GLFWwindow *handle, int count, const char **paths) {
    for (int i = 0; i < count; i++) {
        const size_t bytes = strlen(paths[i]) + 1;
        char *path = wlk_allocate(NULL, bytes, 1);
        if (path) {
            push(handle, (event){EVENT_DROP, .path = memcpy(path, paths[i], bytes)});
        }
    }
}

static bool can_present(void *instance, void *physical_device, uint32_t queue_family) {
    return glfwGetPhysicalDevicePresentationSupport(instance, physical_device, queue_family);
}

static wlk_status ask_for_vulkan(window *self) {
    host_window *needs = &self->for_host;
    needs->vulkan_extensions = glfwGetRequiredInstanceExtensions(&needs->vulkan_extension_count);
    needs->vulkan_can_present = can_present;
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    return needs->vulkan_extensions
               ? WLK_OK
               : fail_glfw("Vulkan cannot draw in a window here", "install your GPU's driver, or try --backend opengl");
}

static wlk_status ask_for_opengl(window *self) {
    self->for_host.opengl_function = glfwGetProcAddress;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, host_validates());
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    return WLK_OK;
}

static void listen_to(window *self) {
    glfwSetWindowUserPointer(self->handle, self);
    glfwSetKeyCallback(self->handle, hear_key);
    glfwSetCharCallback(self->handle, hear_letter);
    glfwSetMouseButtonCallback(self->handle, hear_button);
    glfwSetCursorPosCallback(self->handle, hear_pointer);
    glfwSetScrollCallback(self->handle, hear_wheel);
    glfwSetDropCallback(self->handle, hear_drop);
    double x = 0;
    double y = 0;
    glfwGetCursorPos(self->handle, &x, &y);
    hear_pointer(self->handle, x, y);
}

wlk_status window_open(const char *backend, uint32_t width, uint32_t height, window **result) {
    window *self = *result = wlk_allocate(NULL, 1, sizeof *self);
    if (!self) {
        return WLK_OUT_OF_MEMORY;
    }
    if (!glfwInit()) {
        return fail_glfw("there is no display to open a window on", "'welkin render' draws without one");
    }
    const bool is_opengl = strcmp(backend, "opengl") == 0;
    const wlk_status status = is_opengl ? ask_for_opengl(self) : ask_for_vulkan(self);
    if (status != WLK_OK) {
        return status;
    }
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Welkin");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "welkin");
    self->handle = glfwCreateWindow((int)width, (int)height, "Welkin", NULL, NULL);
    if (!self->handle) {
        return fail_glfw("the window could not be opened", "try the other --backend");
    }
    glfwSetWindowSizeLimits(self->handle, SMALLEST_SIDE_PX, SMALLEST_SIDE_PX, GLFW_DONT_CARE, GLFW_DONT_CARE);
    if (is_opengl) {
        glfwMakeContextCurrent(self->handle);
        glfwSwapInterval(1);
    }
    listen_to(self);
    return WLK_OK;
}

void window_close(window *self) {
    if (self) {
        while (window_take(self)) {
        }
        glfwTerminate();
        wlk_release(NULL, self);
    }
}

const host_window *window_for_host(const window *self) {
    return &self->for_host;
}

int window_create_surface(window *self, void *instance, void *surface) {
    return glfwCreateWindowSurface(instance, self->handle, NULL, surface);
}

void window_swap(window *self) {
    glfwSwapBuffers(self->handle);
}

void window_poll(double wait_s) {
    if (wait_s > 0) {
        glfwWaitEventsTimeout(wait_s);
    } else {
        glfwPollEvents();
    }
}

const event *window_peek(const window *self) {
    return self->count > 0 ? &self->queue[self->first] : NULL;
}

const event *window_take(window *self) {
    release_path(&self->taken);
    if (self->count == 0) {
        return NULL;
    }
    self->taken = self->queue[self->first];
    self->first = (self->first + 1) % MOST_EVENTS;
    self->count--;
    return &self->taken;
}

void window_ask_to_close(window *self) {
    glfwSetWindowShouldClose(self->handle, GLFW_TRUE);
}

bool window_is_closing(const window *self) {
    return glfwWindowShouldClose(self->handle);
}

void window_size(const window *self, uint32_t size_px[2]) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(self->handle, &width, &height);
    const bool is_seen = width > 0 && height > 0 && !glfwGetWindowAttrib(self->handle, GLFW_ICONIFIED);
    size_px[0] = is_seen ? (uint32_t)width : 0;
    size_px[1] = is_seen ? (uint32_t)height : 0;
}

float window_text_scale(const window *self) {
    float scale = 1;
    glfwGetWindowContentScale(self->handle, &scale, NULL);
    return scale > 1 ? scale : 1;
}

void window_set_title(window *self, const char *title) {
    glfwSetWindowTitle(self->handle, title);
}

void window_hold_pointer(window *self, bool is_held) {
    glfwSetInputMode(self->handle, GLFW_CURSOR, is_held ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
}

const char *window_clipboard(window *self) {
    const char *text = glfwGetClipboardString(self->handle);
    return text ? text : "";
}

void window_set_clipboard(window *self, const char *text) {
    glfwSetClipboardString(self->handle, text);
}
