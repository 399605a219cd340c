// The half-size copy of the picture that water mirrors. Each frame's coat leaves it for the next, which spares a pass
// over the picture.
#ifndef WLK_RENDER_SURFACES_SCENE_H
#define WLK_RENDER_SURFACES_SCENE_H

#include "render/pass.h"
#include "render/surfaces/blocks.h"

typedef struct mirrored_scene {
    struct view_block view; // that the newer of the two images shows
    wlk_point eye;
    uint32_t turn;
} mirrored_scene;

// Names the newer image `surface_scene`, and describes it in the block. Names the other `next_scene`, to be filled from
// this view.
void wlk_mirrored_turn(mirrored_scene *scene, const render_view *view, struct surfaces_block *block);

// Leaves images of one texel.
void wlk_mirrored_shrink(const render_view *view);

#endif
