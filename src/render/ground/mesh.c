#include "render/ground/mesh.h"

GPU_SHADER(ground_beyond_frag);
GPU_SHADER(ground_mesh_frag);
GPU_SHADER(ground_mesh_vert);
GPU_SHADER(ground_vertices_comp);

enum {
    PATCH_INDICES = 6 * PATCH_QUADS * PATCH_QUADS,
};

void wlk_mesh_create(mesh_kit *kit, gpu_scope *scope) {
    const gpu_shader *fragments[SPANS] = {&wlk_shader_ground_mesh_frag, &wlk_shader_ground_beyond_frag};
    kit->vertices = wlk_compute_pipeline(scope, &wlk_shader_ground_vertices_comp);
    for (int span = 0; span < SPANS; span++) {
        for (int reversed = 0; reversed < 2; reversed++) {
            const gpu_pipeline_desc desc = {.vertex = &wlk_shader_ground_mesh_vert,
                                            .fragment = fragments[span],
                                            .color_format = GPU_R32F,
                                            .reversed_depth = reversed};
            kit->pipelines[span][reversed] = wlk_gpu_pipeline(scope, &desc);
        }
    }
}

void wlk_mesh_upload(mesh_kit *kit, gpu_scope *scope) {
    static const int CORNERS[6] = {0, PATCH_QUADS + 1, PATCH_QUADS + 2, 0, PATCH_QUADS + 2, 1};
    uint16_t indices[PATCH_INDICES];
    for (int index = 0; index < PATCH_INDICES; index++) {
        const int quad = index / 6;
        indices[index] = (uint16_t)(quad + quad / PATCH_QUADS + CORNERS[index % 6]);
    }
    kit->indices = wlk_gpu_buffer(scope, "ground_indices", sizeof indices);
    wlk_gpu_upload_buffer(kit->indices, indices, sizeof indices);
}

static void draw_spans(const mesh_kit *kit, view_mesh *own, const render_view *view) {
    own->marks = wlk_target_image(&own->marks_size, view, "ground_marks", GPU_ATTACHMENT | GPU_STORAGE);
    for (int span = 0; span < SPANS; span++) {
        const struct ground_draw_block *job = &own->list.draws[span];
        if (job->count > 0) {
            wlk_gpu_draw(view->scope,
                         &(gpu_draw){.label = {"ground mesh", "terrain"},
                                     .pipeline = kit->pipelines[span][view->block.reversed_depth != 0],
                                     .color = own->marks,
                                     .depth = view->host_depth,
                                     .viewport = {view->camera.corner_px[0], view->camera.corner_px[1], view->width,
                                                  view->height},
                                     .clear_color = job->first == 0,
                                     .indices = kit->indices,
                                     .count = PATCH_INDICES,
                                     .instances = job->count,
                                     .bindings = {{"ground_draw_block", .data = job, .bytes = sizeof *job}}});
        }
    }
}

bool wlk_mesh_draw(const mesh_kit *kit, view_mesh *own, const render_view *view, const land_model *land,
                   quad_sizes quads) {
    patch_list *list = &own->list;
    wlk_choose_patches(view, land, quads, list);
    if (list->count == 0) {
        return false;
    }
    list->block.patch_count = list->count;
    wlk_gpu_block(view->scope, "ground_view_block", &list->block, sizeof list->block);
    wlk_gpu_upload_buffer(wlk_gpu_buffer(view->scope, "ground_patches", sizeof list->patches), list->patches,
                          list->count * sizeof list->patches[0]);
    wlk_gpu_buffer(view->scope, "ground_rises", sizeof(float[MAX_PATCHES][PATCH_VERTICES]));
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"ground vertices", "terrain"},
                                                  .pipeline = kit->vertices,
                                                  .threads = {list->count * PATCH_VERTICES}});
    draw_spans(kit, own, view);
    return true;
}
