// A host's own axes and unit of length. A renderer that is told them speaks them in all its calls and includes; the
// world's queries take Welkin's frame, to which these functions convert.
#ifndef WELKIN_SPACE_H
#define WELKIN_SPACE_H

#include <welkin/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// Zero is an error, so that none is assumed.
typedef enum wlk_axes {
    WLK_AXES_Y_UP_RIGHT_HANDED = 1, // x east, y up, z south: Welkin's own, glTF's and Godot's
    WLK_AXES_Y_UP_LEFT_HANDED = 2,  // x east, y up, z north: Unity's
    WLK_AXES_Z_UP_RIGHT_HANDED = 3, // x east, y north, z up: Blender's
    WLK_AXES_Z_UP_LEFT_HANDED = 4,  // x north, y east, z up: Unreal's
} wlk_axes;

// The host's zero is the world's origin, at sea level.
typedef struct wlk_space {
    uint32_t size;
    wlk_axes axes;
    double metres_per_unit; // 0.01 for centimetres, 0.3048 for feet
} wlk_space;

WLK_API wlk_status wlk_space_to_world(const wlk_space *space, wlk_point host, wlk_point *world);
WLK_API wlk_status wlk_space_from_world(const wlk_space *space, wlk_point world, wlk_point *host);

#ifdef __cplusplus
}
#endif
#endif
