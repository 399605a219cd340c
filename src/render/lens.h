// A host's camera, whatever its conventions, in the one form that the passes use.
#ifndef WLK_RENDER_LENS_H
#define WLK_RENDER_LENS_H

#include <welkin/render.h>

#include "base/space.h"
#include "render/blocks.h"

typedef struct lens {
    // Where rays start. For an orthographic camera that is the point of its axis beside the focus, however far back the
    // host has put it.
    wlk_point eye;
    wlk_point origin; // the camera's, in Welkin's frame
    bool orthographic;
    double behind_m; // from the eye back to an orthographic camera
    // Rows x, y, z and w of the map from points relative to the eye to clip space, without jitter.
    // z runs from 0 to 1, and w is metres forward, or 1 if orthographic.
    double clip[4][4];
} lens;

// Refuses a point that is not finite or is absurdly far, under this name.
wlk_status wlk_check_position(wlk_point point, const char *name);

// Checks a camera, and names what is wrong with it. The frame's `focus` is in Welkin's frame.
wlk_status wlk_lens_from_camera(const wlk_camera *camera, const space_map *space, wlk_point focus, lens *result);

// Fills the geometry of a view's block. `last` is the previous frame's lens.
void wlk_lens_describe(const lens *now, const lens *last, const wlk_camera *camera, struct view_block *block);

#endif
