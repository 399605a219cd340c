// Rasterises the land into the host's depth and the view's `ground_marks`.
#ifndef WLK_RENDER_GROUND_MESH_H
#define WLK_RENDER_GROUND_MESH_H

#include "render/ground/patches.h"
#include "render/ground/target.h"

// What all views share.
typedef struct mesh_kit {
    gpu_pipeline *pipelines[SPANS][2]; // the second is for reversed depth
    gpu_pipeline *vertices;
    gpu_buffer *indices;
} mesh_kit;

typedef struct view_mesh {
    patch_list list;
    target_size marks_size;
    gpu_image *marks;
} view_mesh;

void wlk_mesh_create(mesh_kit *kit, gpu_scope *scope);
void wlk_mesh_upload(mesh_kit *kit, gpu_scope *scope);

// Also sets the view's `ground_view_block`. False, with nothing done, if no land is in sight.
bool wlk_mesh_draw(const mesh_kit *kit, view_mesh *own, const render_view *view, const land_model *land,
                   quad_sizes quads);

#endif
