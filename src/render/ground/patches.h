// Chooses the square patches of mesh that cover the ground in one view.
#ifndef WLK_RENDER_GROUND_PATCHES_H
#define WLK_RENDER_GROUND_PATCHES_H

#include "ground/makeup/land_model.h"
#include "render/ground/ground_blocks.h"
#include "render/ground/sight.h"

enum {
    MAX_PATCHES = 12288
};

typedef struct patch_list {
    struct ground_view_block block;
    struct ground_draw_block draws[SPANS];
    uint32_t count;
    struct ground_patch patches[MAX_PATCHES]; // span by span, and nearest first in each
} patch_list;

// `quad_px` is the smallest that a quad of one cell of the grid should appear.
void wlk_choose_patches(const render_view *view, const land_model *land, float quad_px, patch_list *list);

#endif
