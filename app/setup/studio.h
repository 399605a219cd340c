// Sets up all that a command needs for drawing: a world, a camera's path and a device.
#ifndef APP_SETUP_STUDIO_H
#define APP_SETUP_STUDIO_H

#include "picture/path.h"
#include "setup/device.h"
#include "setup/ground_maps.h"
#include "setup/world.h"

typedef struct studio {
    picture_options picture;
    device_choice device;
    world_setup setup;
    camera_path *path;
    props *props;
    ground_textures textures;
    painter *painter;
    double time_s; // of the scene's contacts
} studio;

// `defaults` holds what the options do not say. The device is opened last, once all input has proved good.
// Close the studio after a failure too.
wlk_status studio_open(const arguments *args, const picture_options *defaults, studio *self);

// The same in two steps. The first needs no device, and takes over a scene on which the world's options are laid
// already. The second draws on a device that outlasts the studio, or with a null one opens its own.
wlk_status studio_load(const arguments *args, const picture_options *defaults, wlk_scene *scene, studio *self);
wlk_status studio_light(studio *self, host *lent);
void studio_close(studio *self);

// Moves the world's focus to that of a picture from this pose. It starts at the path's first.
wlk_status studio_focus(const studio *self, const picture_pose *pose);

// Advances the world, and moves the scene's contacts through its water and its tracks over its ground.
wlk_status studio_advance(studio *self, double seconds);

// Under the GPU executor or with contacts, runs what is queued and lets queries see it, so that a still equals that of
// the CPU.
wlk_status studio_await_kernels(const studio *self);

// Under the GPU executor, waits until the whole state is back, as a save needs it.
wlk_status studio_await_world(const studio *self);

#endif
