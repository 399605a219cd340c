// What shaders/welkin/waves.glsl reads, for the host to bind to the shaders of its own water.
#ifndef WELKIN_WAVES_SHADING_H
#define WELKIN_WAVES_SHADING_H

#include <welkin/shading.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WLK_WAVES_UNIFORM_BYTES 256

// The include declares the uniform block at WLK_WAVES_BINDING, and the texture at the next binding.
typedef struct wlk_waves_inputs {
    uint32_t size;
    uint32_t reserved;
    uint8_t uniforms[WLK_WAVES_UNIFORM_BYTES]; // copy these to a uniform buffer of your own in each frame
    wlk_texture texture;                       // 2-D, with levels. It becomes another when the waves wake or sleep.
} wlk_waves_inputs;

// For this frame, from wlk_view_begin() on.
WLK_API wlk_status wlk_view_waves_inputs(const wlk_view *view, wlk_waves_inputs *inputs);

#ifdef __cplusplus
}
#endif
#endif
