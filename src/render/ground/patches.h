// Chooses the square patches of mesh that cover the ground in one view.
#ifndef WLK_RENDER_GROUND_PATCHES_H
#define WLK_RENDER_GROUND_PATCHES_H

#include "ground/makeup/land_model.h"
#include "render/ground/ground_blocks.h"
#include "render/ground/sight.h"

enum {
    MAX_PATCHES = 20480
};

// The pixels across a quad of the mesh as large as a cell of the grid: where quads are of a few metres, and farther
// off.
typedef struct quad_sizes {
    float near_px, far_px;
} quad_sizes;

typedef struct patch_list {
    struct ground_view_block block;
    struct ground_draw_block draws[SPANS];
    uint32_t count;
    struct ground_patch patches[MAX_PATCHES]; // span by span, and nearest first in each
} patch_list;

void wlk_choose_patches(const render_view *view, const land_model *land, quad_sizes quads, patch_list *list);

#endif
