// A camera's way through a world: a smooth curve through keyframes.
#ifndef APP_PATH_H
#define APP_PATH_H

#include "picture/painter.h"
#include <welkin/scene.h>

typedef struct camera_path camera_path;

// There is at least one keyframe, none holds a NaN, and their times rise. Heights above the ground are resolved here,
// so that the path does not follow every bump between them. The world must outlive the path.
wlk_status camera_path_create(const wlk_world *world, const wlk_keyframe *keyframes, uint32_t count,
                              camera_path **result);
void camera_path_destroy(camera_path *path);

// Before the first keyframe and after the last the camera stands still.
wlk_status camera_path_pose(const camera_path *path, double time_s, picture_pose *pose);

// Lifts an eye that has come too near the ground: nearer than 2 m, or than the path's lowest keyframe if that is less.
wlk_status camera_path_clear_ground(const camera_path *path, wlk_point *eye);

#endif
