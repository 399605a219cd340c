// What shaders/welkin/trails.glsl reads, for the host to bind to the shaders of its own ground.
#ifndef WELKIN_TRAILS_SHADING_H
#define WELKIN_TRAILS_SHADING_H

#include <welkin/shading.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WLK_TRAILS_UNIFORM_BYTES 256

// The include declares the uniform block at WLK_TRAILS_BINDING, and the textures at the next two bindings.
typedef struct wlk_trails_inputs {
    uint32_t size;
    uint32_t reserved;
    uint8_t uniforms[WLK_TRAILS_UNIFORM_BYTES]; // copy these to a uniform buffer of your own in each frame
    wlk_texture relief, marks; // 2-D, the first with levels. They become others as the trails grow or go.
} wlk_trails_inputs;

// For this frame, from wlk_view_begin() on.
WLK_API wlk_status wlk_view_trails_inputs(const wlk_view *view, wlk_trails_inputs *inputs);

#ifdef __cplusplus
}
#endif
#endif
