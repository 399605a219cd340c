// The program as a host of the renderer: a graphics device, and the images that a game would own.
#ifndef APP_HOST_H
#define APP_HOST_H

#include "host/window.h"
#include <welkin/surfaces.h>

typedef struct host host;

// Opens the best device, and makes a renderer of `world` on it. With WELKIN_VALIDATE=1 in the environment the driver's
// validation is on, synchronisation included, and any message from it fails the call that caused it.
wlk_status host_create(wlk_world *world, const char *backend, host **result);

// The same in two steps, for a device that outlasts its worlds. `window` may be null.
wlk_status host_open(const char *backend, const host_window *window, host **result);
wlk_status host_attach(host *self, wlk_world *world);

// Waits for the GPU, and destroys the renderer. Destroy the views before it.
void host_detach(host *self);

// Waits for the GPU first. Destroy the views before it.
void host_destroy(host *self);

const char *host_device_name(const host *self);
wlk_renderer *host_renderer(host *self);

// How long the CPU spent in making the renderer, and in recording the latest frame.
typedef struct host_costs {
    double creation_s, recording_s;
} host_costs;

host_costs host_costs_of(const host *self);

// On a clock that only runs forward, where the system has one.
double host_seconds(void);

// Where the host draws things of its own, within one view's frame.
typedef struct host_pass {
    host *host;
    wlk_commands commands;
    wlk_view *view;
    const wlk_camera *camera; // with its pre-exposure resolved
    const wlk_image *color, *depth;
    wlk_materials materials; // images to fill before the sky; null in a dry world, or unless the shot asks
} host_pass;

// One frame of one view.
typedef struct host_shot {
    wlk_view *view;
    wlk_camera camera;
    wlk_point focus;
    wlk_quality quality;
    uint32_t frame_flags;
    uint32_t omit;
    uint32_t lamp_count;
    const wlk_key_light *key_light;
    const wlk_lamp *lamps;
    uint32_t image_px[2]; // of the host's images, which hold the viewport; 0 for the camera's size
    wlk_layer layer;      // 0 for colour
    wlk_format output;    // RGBA8 or RGBA32F; the latter for a layer. RGBA16F for wlk_view_motion()
    // Optional: called before the ground, between the ground and the sky, and after the sky.
    wlk_status (*draw_opaque)(void *user, const host_pass *pass);
    wlk_status (*draw_on_ground)(void *user, const host_pass *pass);
    wlk_status (*draw_transparent)(void *user, const host_pass *pass);
    void *user;
    // Optional: an upright, grey pole, as a game's own geometry, over columns [0] to [1] - 1 of the picture.
    uint32_t pole_columns[2];
    float pole_depth; // as a depth texel
    bool draws_materials;
    bool narrow_materials; // RGBA8 in place of RGBA16F
    bool overlay;          // draws wlk_view_overlay()
} host_shot;

// Records and submits a frame. Up to three are in flight.
wlk_status host_draw(host *self, const host_shot *shot);

// Likewise for several views, in viewports of the same images. The first shot speaks for the frame and the images.
wlk_status host_draw_views(host *self, const host_shot *shots, uint32_t count);

// Records and submits a frame that draws nothing, and only runs the kernels that the GPU executor has waiting.
wlk_status host_simulate(host *self);

// Waits for every frame that was submitted.
wlk_status host_wait(host *self);

// The latest frame's output. Its handle is 0 before the first.
const wlk_image *host_output(const host *self);

// Waits for the latest frame, and copies its output: rows of RGBA bytes or floats, in the image's order.
wlk_status host_read(host *self, void *pixels);

#endif
