// Aids for the first hour: they show a wrong convention at once.
#ifndef WELKIN_DEBUG_H
#define WELKIN_DEBUG_H

#include <welkin/render.h>

#ifdef __cplusplus
extern "C" {
#endif

// Looks for what is valid but implausible in the camera that the view began this frame with, such as an eye under the
// ground or a picture that is upside down. WLK_INVALID, with a message that names the likely mend, if it finds any.
WLK_API wlk_status wlk_view_check(const wlk_view *view);

// After the sky: draws over the colour a grid of metres rebuilt from the depth, the horizon, north and the sun. With
// the right conventions the grid clings to the host's geometry as the camera moves.
WLK_API wlk_status wlk_view_overlay(wlk_view *view, const wlk_image *color, wlk_commands commands);

#ifdef __cplusplus
}
#endif
#endif
