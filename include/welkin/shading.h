// What the GLSL includes in shaders/welkin read, for the host to bind to its own shaders.
#ifndef WELKIN_SHADING_H
#define WELKIN_SHADING_H

#include <welkin/render.h>

#ifdef __cplusplus
extern "C" {
#endif

// One of Welkin's images, to be sampled. It changes only when the view's size or the quality does, unless it says so.
typedef struct wlk_texture {
    uint64_t handle;  // the VkImage, or the OpenGL texture
    uint64_t view;    // the VkImageView, or the OpenGL target, such as GL_TEXTURE_3D
    uint64_t sampler; // the VkSampler, or the OpenGL sampler
    uint32_t layout;  // the VkImageLayout that it is in between Welkin's calls
    uint32_t reserved;
} wlk_texture;

// The includes declare the uniform block at WLK_FIRST_BINDING, and texture i at WLK_FIRST_BINDING + 1 + i.
enum {
    WLK_TEXTURE_SKY = 0,          // the prefiltered cube: clouds above, lit ground below
    WLK_TEXTURE_CLOUD_SHADOW = 1, // the cascades of the clouds' shadow
    WLK_TEXTURE_LAND_SHADOW = 2,
    WLK_TEXTURE_NOISE = 3,
    // These are for transparent objects, and hold this frame's picture once wlk_view_sky() has been called.
    WLK_TEXTURE_AIR = 4,
    WLK_TEXTURE_CLOUDS = 5,
    WLK_TEXTURE_CLOUD_DISTANCES = 6,
    WLK_TEXTURE_COUNT = 7,
};

#define WLK_SHADER_UNIFORM_BYTES 1024

typedef struct wlk_shader_inputs {
    uint32_t size;
    uint32_t reserved;
    uint8_t uniforms[WLK_SHADER_UNIFORM_BYTES]; // copy these to a uniform buffer of your own in each frame
    wlk_texture textures[WLK_TEXTURE_COUNT];
    // The snow and the water on a terrain, for WLK_MANTLE_BINDING of welkin/surfaces.glsl. It becomes another texture
    // when they come or go, and when the terrain's grid is resized.
    wlk_texture mantle;
} wlk_shader_inputs;

// For this frame, from wlk_view_begin() on. The camera must have WLK_CAMERA_SHADER_INPUTS.
WLK_API wlk_status wlk_view_shader_inputs(const wlk_view *view, wlk_shader_inputs *inputs);

#define WLK_WATER_UNIFORM_BYTES 128

// What welkin/water.glsl reads. The textures become others when water comes or goes, and when its grid is resized.
typedef struct wlk_water_inputs {
    uint32_t size;
    uint32_t reserved;
    uint8_t uniforms[WLK_WATER_UNIFORM_BYTES]; // copy these to a uniform buffer of your own in each frame
    wlk_texture level, flow;                   // bound in this order, after the block
} wlk_water_inputs;

// On the same terms as wlk_view_shader_inputs().
WLK_API wlk_status wlk_view_water_inputs(const wlk_view *view, wlk_water_inputs *inputs);

#define WLK_WIND_UNIFORM_BYTES 768

// welkin/wind.glsl declares the uniform block at WLK_WIND_BINDING, and the texture at the next binding.
typedef struct wlk_wind_inputs {
    uint32_t size;
    uint32_t reserved;
    uint8_t uniforms[WLK_WIND_UNIFORM_BYTES]; // copy these to a uniform buffer of your own in each frame
    wlk_texture texture;                      // 3-D. It becomes another when the wind field wakes or sleeps.
} wlk_wind_inputs;

// For this frame, from wlk_view_begin() on.
WLK_API wlk_status wlk_view_wind_inputs(const wlk_view *view, wlk_wind_inputs *inputs);

#define WLK_WAVES_UNIFORM_BYTES 256

// welkin/waves.glsl declares the uniform block at WLK_WAVES_BINDING, and the texture at the next binding.
typedef struct wlk_waves_inputs {
    uint32_t size;
    uint32_t reserved;
    uint8_t uniforms[WLK_WAVES_UNIFORM_BYTES]; // copy these to a uniform buffer of your own in each frame
    wlk_texture texture;                       // 2-D, with levels. It becomes another when the waves wake or sleep.
} wlk_waves_inputs;

// For this frame, from wlk_view_begin() on.
WLK_API wlk_status wlk_view_waves_inputs(const wlk_view *view, wlk_waves_inputs *inputs);

#define WLK_TRAILS_UNIFORM_BYTES 256

// welkin/trails.glsl declares the uniform block at WLK_TRAILS_BINDING, and the textures at the next two bindings.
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
