// A scene's tracks: its prints, walkers and vehicles, which press on the world as a game's would.
#ifndef APP_SETUP_TRAFFIC_H
#define APP_SETUP_TRAFFIC_H

#include <welkin/scene.h>

typedef struct traffic traffic;

// Lays all that they have done by time 0. It is null for a scene with no tracks. Destroy it after a failure too.
wlk_status traffic_start(const wlk_scene *scene, wlk_world *world, traffic **result);
void traffic_destroy(traffic *self);

// How long until any of them next presses: 0 while one is under way, and infinity when all have ended.
double traffic_rest_s(const traffic *self);

// Moves them on by so much motion time. It does not advance the world.
wlk_status traffic_advance(traffic *self, wlk_world *world, double seconds);

#endif
