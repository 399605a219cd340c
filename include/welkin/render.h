// Draws a world inside a host's frame. The renderer records commands; it never submits, waits or presents.
//
// A frame is wlk_renderer_prepare() once, then for each view: wlk_view_begin(), wlk_view_ground(), wlk_view_water(),
// wlk_view_sky() and wlk_view_finish(). A call that fails records nothing. A renderer and its views belong to one
// thread at a time, and the world must not change between wlk_renderer_prepare() and the frame's last call. vulkan.h
// and opengl.h create a renderer; light.h, shading.h and surfaces.h serve the host's own materials.
#ifndef WELKIN_RENDER_H
#define WELKIN_RENDER_H

#include <welkin/lamp.h>
#include <welkin/space.h>
#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wlk_renderer wlk_renderer;

// One camera's picture, and its history.
typedef struct wlk_view wlk_view;

// Where commands go: a VkCommandBuffer that is recording, outside any render pass. Null under OpenGL.
typedef void *wlk_commands;

typedef enum wlk_quality {
    WLK_QUALITY_LOW = 1,
    WLK_QUALITY_MEDIUM = 2,
    WLK_QUALITY_HIGH = 3,
    WLK_QUALITY_ULTRA = 4,
    WLK_QUALITY_REFERENCE = 5, // finer than real time allows, and reuses nothing between frames
} wlk_quality;

// Destroy its views first, and only once the GPU has finished every frame that it recorded.
WLK_API void wlk_renderer_destroy(wlk_renderer *renderer);

// From the next frame on, positions, directions and matrices are in the host's axes and unit, and not Welkin's.
WLK_API wlk_status wlk_renderer_set_space(wlk_renderer *renderer, const wlk_space *space);

// The host's own light in place of the sun's and the sky's, for a stylised game. Clouds, haze and ground are lit by it.
typedef struct wlk_key_light {
    uint32_t size;
    float direction[3];   // toward the light
    float lux[3];         // red, green and blue, normal to the beam
    float ambient_lux[3]; // on a level surface
} wlk_key_light;

typedef struct wlk_frame {
    uint32_t size;
    wlk_quality quality;            // 0 for high
    uint64_t number;                // from 1, and larger with each frame
    uint64_t completed;             // the latest frame that the GPU has finished; 0 for none
    wlk_point focus;                // where shadows and ground are finest: usually the main camera's position
    uint32_t flags;                 // WLK_FRAME_*
    uint32_t omit;                  // WLK_OMIT_*: the parts that the host does not want
    const wlk_key_light *key_light; // null for the sun and the sky
    const wlk_lamp *lamps;          // an array, whose stride is the first one's size; the 64 that glow most are drawn
    uint32_t lamp_count;
    uint32_t reserved; // 0
} wlk_frame;

#define WLK_FRAME_SETTLE 1u // do now all the work that is normally spread over frames
#define WLK_FRAME_TIMED 2u  // measure each pass, for wlk_renderer_timing()

#define WLK_OMIT_SKY 1U       // where the depth is clear, the host's colour stays behind the clouds
#define WLK_OMIT_CLOUDS 2U    // and their shadows
#define WLK_OMIT_FOG 4U       // haze and fog, over surfaces and clouds
#define WLK_OMIT_EXPOSURE 8U  // wlk_view_finish() takes the camera's pre_exposure as the whole exposure
#define WLK_OMIT_TONE_MAP 16U // an RGBA8 output is only clipped and encoded

// Starts a frame, and records the work that all views share.
WLK_API wlk_status wlk_renderer_prepare(wlk_renderer *renderer, const wlk_frame *frame, wlk_commands commands);

// The factor from cd/m2 to the tone map's input, for the prepared frame. It follows the illuminance and not the
// picture's content, and is the natural pre-exposure.
WLK_API float wlk_renderer_exposure(const wlk_renderer *renderer);

// The GPU memory that the renderer and its views hold.
WLK_API uint64_t wlk_renderer_memory_bytes(const wlk_renderer *renderer);

typedef struct wlk_timing {
    uint32_t size;
    uint32_t raster;   // 1 if the pass uses the rasteriser
    uint64_t frame;    // the frame that was measured
    const char *name;  // such as "cloud march"
    const char *group; // such as "clouds"
    double gpu_ms;
    uint32_t commands; // its dispatches, draws and copies
    uint32_t reserved;
} wlk_timing;

// Pass `index` of the latest timed frame that has completed. WLK_NOT_FOUND past the last pass.
WLK_API wlk_status wlk_renderer_timing(const wlk_renderer *renderer, uint32_t index, wlk_timing *timing);

WLK_API wlk_status wlk_view_create(wlk_renderer *renderer, wlk_view **view);

// May be called while its frames are in flight.
WLK_API void wlk_view_destroy(wlk_view *view);

// In these conventions zero is an error, so that none is assumed.
typedef enum wlk_depth_range {
    WLK_DEPTH_ZERO_TO_ONE = 1,      // clip-space z, as in Vulkan
    WLK_DEPTH_MINUS_ONE_TO_ONE = 2, // as in OpenGL by default
} wlk_depth_range;

typedef enum wlk_depth_order {
    WLK_DEPTH_NEAR_IS_LESS = 1,
    WLK_DEPTH_REVERSED = 2,
} wlk_depth_order;

// Which edge of the picture an image's first row shows. Clip-space y is -1 there.
typedef enum wlk_image_origin {
    WLK_ORIGIN_TOP = 1,
    WLK_ORIGIN_BOTTOM = 2,
} wlk_image_origin;

typedef struct wlk_camera {
    uint32_t size;
    uint32_t flags; // WLK_CAMERA_*
    wlk_depth_range depth_range;
    wlk_depth_order depth_order;
    wlk_image_origin image_origin;
    uint32_t width, height; // of the picture, in pixels
    float pre_exposure;     // the colour image holds cd/m2 times this; 0 for wlk_renderer_exposure()
    wlk_point origin;       // the world position that `view` takes as zero
    float view[16];         // column-major, from positions relative to `origin`
    float projection[16];   // column-major, without jitter: perspective, off-axis or orthographic
    float jitter_px[2];     // how far this frame's picture is shifted, along a row and toward later rows
    uint32_t corner_px[2];  // of the viewport in the host's images: its first column and its first row
    uint32_t largest_px[2]; // a size within this one may change freely, and keeps the history; 0 for the present size
    // An orthographic camera may stand any distance back: air and cloud are measured from here. With
    // WLK_CAMERA_OWN_FOCUS unset, from the frame's focus.
    wlk_point focus;
} wlk_camera;

#define WLK_CAMERA_CUT 1u // forget the history: nothing of the last frame is in this one
// The world and the camera have stood still since the latest cut. Every pixel is then traced in every frame, and
// wlk_view_finish() averages the frames evenly. They may move before a frame with WLK_FRAME_SETTLE, which blurs them.
#define WLK_CAMERA_STILL 2u

#define WLK_CAMERA_OWN_FOCUS 4U
#define WLK_CAMERA_SHADER_INPUTS 8U // keep what wlk_view_shader_inputs() hands out

// Draws the moon at its true luminance, as far as half floats hold it. Without this it is dimmed at night, so that its
// markings show in the exposed picture.
#define WLK_CAMERA_TRUE_MOON 16U

// Fills a whole camera: perspective, level, with reversed depth from 0 to 1, no far plane and the first row on top.
// Heading is clockwise from north, pitch is above the horizon, and the field of view is vertical.
WLK_API wlk_status wlk_camera_look(wlk_camera *camera, wlk_point eye, double heading_deg, double pitch_deg,
                                   double fov_deg, uint32_t width, uint32_t height);

// Makes a camera from wlk_camera_look() orthographic, showing `height` units from top to bottom. Its depth runs from
// `reach` units behind the eye to as far before it.
WLK_API wlk_status wlk_camera_orthographic(wlk_camera *camera, double height, double reach);

// Sets jitter_px to step `index` of a sequence that covers the pixel evenly, for wlk_view_finish()'s anti-aliasing.
WLK_API void wlk_camera_jitter(wlk_camera *camera, uint32_t index);

// Gives the view its camera for this frame, and records the tables that depend on it.
WLK_API wlk_status wlk_view_begin(wlk_view *view, const wlk_camera *camera, wlk_commands commands);

typedef enum wlk_format {
    WLK_FORMAT_RGBA8 = 1, // unsigned and normalised
    WLK_FORMAT_RGBA16F = 2,
    WLK_FORMAT_RGBA32F = 3,
    WLK_FORMAT_DEPTH32F = 4,
} wlk_format;

// One of the host's images, which holds the camera's viewport. Colour needs storage and sampled usage; depth needs
// attachment and sampled usage.
typedef struct wlk_image {
    uint32_t size;
    wlk_format format;
    uint32_t width, height;
    uint64_t handle;        // the VkImage, or the OpenGL texture, which needs none of the rest
    uint64_t view;          // a VkImageView of it
    uint32_t layout_before; // the VkImageLayout that it is in when the call's commands start
    uint32_t layout_after;  // and the one in which they leave it
    uint32_t usage;         // the VkImageUsageFlags that it was created with
    uint32_t reserved;      // 0
} wlk_image;

// Draws the ground, lit and without haze, into RGBA16F colour and depth. The host has cleared the depth.
WLK_API wlk_status wlk_view_ground(wlk_view *view, const wlk_image *color, const wlk_image *depth,
                                   wlk_commands commands);

// Draws lakes and rivers over all that is opaque, after wlk_view_surfaces() and before the sky. It leaves the depth as
// it is, but the later stages see the water's distance. With no water it records nothing.
WLK_API wlk_status wlk_view_water(wlk_view *view, const wlk_image *color, const wlk_image *depth,
                                  wlk_commands commands);

// Draws the sky where the depth is still clear, and air and clouds over everything else.
WLK_API wlk_status wlk_view_sky(wlk_view *view, const wlk_image *color, const wlk_image *depth, wlk_commands commands);

// After the sky and the host's transparent objects: draws falling rain, snow, hail and dust.
WLK_API wlk_status wlk_view_precipitation(wlk_view *view, const wlk_image *color, wlk_commands commands);

// Optional, after that: drops and frost on the lens, as the settings camera.lens_* ask.
WLK_API wlk_status wlk_view_lens(wlk_view *view, const wlk_image *color, wlk_commands commands);

// Optional, after the sky: anti-aliases the colour over jittered frames, and writes `output`. An RGBA8 output is
// exposed, tone-mapped, dithered sRGB; an RGBA32F output is linear Rec. 709 in cd/m2.
WLK_API wlk_status wlk_view_finish(wlk_view *view, const wlk_image *color, const wlk_image *output,
                                   wlk_commands commands);

// Optional, after the sky: for the host's TAA or upscaler, writes to an RGBA16F image. x and y are where each pixel was
// in the last frame less where it is, as a share of the viewport and without jitter. z is 1 where the pixel should not
// be accumulated, and w is 1 where it shows sky, cloud, water or Welkin's ground; elsewhere x and y follow from the
// camera alone.
WLK_API wlk_status wlk_view_motion(wlk_view *view, const wlk_image *output, wlk_commands commands);

typedef enum wlk_layer {
    WLK_LAYER_DEPTH = 1,         // metres along the ray to a surface; 0 for sky and cloud
    WLK_LAYER_CLOUD_OPACITY = 2, // 0 to 1, before haze
    WLK_LAYER_CLOUD_SHADOW = 3,  // the sunlight that the clouds let through to the surface, 0 to 1
    WLK_LAYER_WETNESS = 4,       // 0 to 1, as wlk_view_surfaces() found it; without that call, 0
    WLK_LAYER_SNOW = 5,          // likewise, the share of the surface that snow hides
} wlk_layer;

// Optional, after the sky: writes data in place of colour, to all three channels of an RGBA32F image.
WLK_API wlk_status wlk_view_layer(wlk_view *view, wlk_layer layer, const wlk_image *output, wlk_commands commands);

#ifdef __cplusplus
}
#endif
#endif
