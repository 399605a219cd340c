// Draws pictures of a world: the frames that a still, a real-time frame or a panorama takes.
#ifndef APP_PAINTER_H
#define APP_PAINTER_H

#include "props/props.h"
#include <welkin/picture.h>

typedef struct picture_pose {
    wlk_point eye;                          // y is above sea level
    double heading_deg, pitch_deg, fov_deg; // as for wlk_camera_look(); a panorama ignores them
} picture_pose;

#define PICTURE_MOST_VIEWS 6u

typedef struct picture_options {
    uint32_t width, height;
    wlk_pixels pixels;    // 0 for floats
    wlk_quality quality;  // 0 for high
    wlk_layer layer;      // 0 for colour
    uint32_t passes;      // of a still; 0 for the quality's own number
    double ortho_m;       // the height of an orthographic view; 0 for a perspective one
    uint32_t extra_views; // drawn in each frame of a plain picture, for a benchmark; the last one shows
    bool overlay;         // draws wlk_view_overlay()
    bool panorama;        // the whole sphere, equirectangular, with north in the middle
    bool shader_inputs;   // keeps what a host's shaders read, even with no props
    bool timed;           // measures each pass, for wlk_renderer_timing()
} picture_options;

// The size of a picture's pixels: rows of RGBA from the top.
size_t picture_bytes(const picture_options *options);

// How many passes settle a still.
uint32_t picture_passes(const picture_options *options);

typedef struct painter painter;

// Opens a device for `world`, which must outlive the painter. `backend` is "vulkan" or "opengl".
wlk_status painter_create(wlk_world *world, const char *backend, painter **result);

// Likewise on a device that is open already, and that outlasts the painter.
wlk_status painter_create_on(wlk_world *world, host *lent, painter **result);
void painter_destroy(painter *self);

host *painter_host(painter *self);

// Has these props, which may be null, drawn in every picture. Destroy them before the painter.
wlk_status painter_show(painter *self, props *shown);

// Has `report` called after each frame of a still, with the share of the still that has been submitted.
void painter_watch(painter *self, void (*report)(void *user, double share), void *user);

// Draws the world as it now is, settled from empty history, into picture_bytes() of `pixels`.
wlk_status painter_still(painter *self, const picture_pose *pose, const picture_options *options, void *pixels);

// A still through an open shutter: call it for each of `count` instants in turn, and move the world and the pose in
// between. They share picture_passes(), which must not be fewer, and the last fills `pixels`. Not for a layer or a
// panorama.
wlk_status painter_instant(painter *self, const picture_pose *pose, const picture_options *options, uint32_t instant,
                           uint32_t count, void *pixels);

// Draws one frame with the history of the last, as a game would. The first, or the first after a still or
// painter_cut(), has none. With null `pixels` it does not wait for the GPU.
wlk_status painter_frame(painter *self, const picture_pose *pose, const picture_options *options, void *pixels);

// Forgets the history.
void painter_cut(painter *self);

#endif
