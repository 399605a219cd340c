// Caps of snow on the props' upward faces. They are made once, with no depth: shaders/change.glsl raises them.
#ifndef APP_PROPS_CAPS_H
#define APP_PROPS_CAPS_H

#include "props/geometry.h"

// Adds the caps of a box whose middle is at `center`. Past a count of triangles, boxes get none.
wlk_status caps_add(geometry *caps, const wlk_placed_box *box, const double center[3]);

// Takes away what lies straight under any of the triangles of `solids`.
wlk_status caps_shelter(geometry *caps, const geometry *solids);

#endif
