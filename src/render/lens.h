// A host's camera, whatever its conventions, in the one form that the passes use.
#ifndef WLK_RENDER_LENS_H
#define WLK_RENDER_LENS_H

#include <welkin/render.h>

#include "render/blocks.h"

typedef struct lens {
    wlk_point eye;
    // Rows x, y, z and w of the map from points relative to the eye to clip space, without jitter.
    // z runs from 0 to 1, and w is metres forward.
    double clip[4][4];
} lens;

// Refuses a point that is not finite or is absurdly far, under this name.
wlk_status wlk_check_position(wlk_point point, const char *name);

// Checks a camera, and names what is wrong with it.
wlk_status wlk_lens_from_camera(const wlk_camera *camera, lens *result);

// Fills the geometry of a view's block. `last` is the previous frame's lens.
void wlk_lens_describe(const lens *now, const lens *last, const wlk_camera *camera, struct view_block *block);

#endif
