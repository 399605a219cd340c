// The GPU's copy of the grid: its heights, and its cells' traits.
#ifndef WLK_RENDER_GROUND_CELLS_H
#define WLK_RENDER_GROUND_CELLS_H

#include "ground/makeup/land_model.h"
#include "render/ground/ground_blocks.h"
#include "render/pass.h"

typedef struct cell_kit {
    gpu_pipeline *halve_traits, *halve_relief, *mend_relief;
} cell_kit;

void wlk_cells_create(cell_kit *kit, gpu_scope *scope);

// Makes an image's coarser levels over a region of the finest, with a pipeline of halve.glsl.
void wlk_halve_levels(gpu_scope *scope, gpu_pipeline *pipeline, const gpu_image_desc *desc, grid_region region);

// Makes the images ground_heights and ground_traits_map.
void wlk_cells_upload(const cell_kit *kit, const render_frame *frame, const land_model *land);

// Follows an edit in those and in ground_relief. The land must have had relief before it, and still have.
void wlk_cells_mend(const cell_kit *kit, const render_frame *frame, const land_model *land, grid_region edited,
                    const struct ground_block *block);

#endif
