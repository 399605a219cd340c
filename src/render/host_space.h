// The part of a public include's block that turns a host's positions into metres from the eye.
#ifndef WLK_RENDER_HOST_SPACE_H
#define WLK_RENDER_HOST_SPACE_H

#include "render/pass.h"

typedef struct host_space {
    vec4 axes[3]; // east, up and south, in the host's axes
    vec3 eye;     // as a position of the host's
    float metres_per_unit;
} host_space;

static inline host_space wlk_host_space_of(const render_view *view) {
    const space_map *space = &view->frame->space;
    const wlk_point origin = view->lens.origin;
    const wlk_point eye =
        wlk_turn_to_host(space, (wlk_point){view->eye.x - origin.x, view->eye.y - origin.y, view->eye.z - origin.z},
                         1 / space->metres_per_unit);
    host_space made = {.eye = {(float)eye.x, (float)eye.y, (float)eye.z},
                       .metres_per_unit = (float)space->metres_per_unit};
    for (int i = 0; i < 3; i++) {
        made.axes[i] = (vec4){(float)space->axes[i][0], (float)space->axes[i][1], (float)space->axes[i][2], 0};
    }
    return made;
}

#endif
