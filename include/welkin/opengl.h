// Creates a renderer on the host's OpenGL context: 4.3 core or later, current on the calling thread for every call.
// Welkin links no loader, assumes no state, and restores all that it touches. Pass null for every wlk_commands.
#ifndef WELKIN_OPENGL_H
#define WELKIN_OPENGL_H

#include <welkin/render.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void (*wlk_opengl_function)(void);

typedef struct wlk_opengl_desc {
    uint32_t size;
    uint32_t reserved;                                         // 0
    wlk_opengl_function (*get_proc_address)(const char *name); // such as glfwGetProcAddress or eglGetProcAddress
} wlk_opengl_desc;

// The world must outlive the renderer, which takes host memory from the world's allocator.
WLK_API wlk_status wlk_renderer_create_opengl(wlk_world *world, const wlk_opengl_desc *desc, wlk_renderer **renderer);

#ifdef __cplusplus
}
#endif
#endif
