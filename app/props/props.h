// A scene's meshes, boxes, lights and contacts, drawn as a game would draw its own: from Welkin's public outputs alone.
#ifndef APP_PROPS_H
#define APP_PROPS_H

#include "host/host.h"
#include <welkin/scene.h>

typedef struct props props;

// Reads the meshes' files, and stands everything on the world's ground, where it keeps the rain off. It needs no GPU.
// The world must last for as long as they are drawn.
// The result is null for a scene that places nothing, or a null scene; the other calls do nothing with null.
wlk_status props_load(const wlk_scene *scene, wlk_world *world, props **result);

// Copies the props to a host's device, once.
wlk_status props_upload(props *self, host *owner);

// Whether the scene has contacts. The next two calls need some.
bool props_can_move(const props *self);

// When the first of them sets off: 0, the time of the first picture, or earlier.
double props_start_s(const props *self);

// Sends the contacts to where they are at a time, which the world's next advance reaches, and draws them there.
wlk_status props_move(props *self, wlk_world *world, double time_s);

// Has a shot draw them. Its camera is in Welkin's own axes, and in metres.
void props_join(props *self, host_shot *shot);

// Waits for the GPU first. Call it before the host is destroyed.
void props_destroy(props *self);

#endif
