// Every shape's meshes, from coarse to fine, as lists of triangles.
#ifndef WLK_RENDER_ROCKS_MESHES_H
#define WLK_RENDER_ROCKS_MESHES_H

#include "render/pass.h"
#include "render/rocks/blocks.h"

enum {
    ROCK_LEVELS = 4
};

// Where a level's vertices lie in `rock_vertices`, and how many each shape has.
struct rock_draw_block wlk_rock_level(uint32_t level);

// Fills `rock_vertices` and `rock_shapes`.
wlk_status wlk_rock_meshes_upload(const render_frame *frame);

#endif
