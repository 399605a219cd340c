// How the camera and the sun see the props.
#ifndef APP_PROPS_FRAMING_H
#define APP_PROPS_FRAMING_H

#include "props/layout.h"
#include <welkin/render.h>

void frame_camera(uniforms *values, const layout *scene, const wlk_camera *camera);

// Fits the shadow map to the props, or to those about `focus` if they spread too wide. `sun` points toward the sun.
void frame_shadow(uniforms *values, const layout *scene, const float sun[3], wlk_point focus);

// Likewise the sky's maps.
void frame_sky(uniforms *values, const layout *scene, wlk_point focus);

#endif
