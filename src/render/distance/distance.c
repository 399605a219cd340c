// Turns the host's depth into `view_distance`, which the later passes read whatever the host's conventions.
#include "render/water/water.h"

GPU_SHADER(distance_comp);
GPU_SHADER(distance_layer_comp);

typedef struct distance_pass {
    gpu_pipeline *convert, *layer;
} distance_pass;

static void create(void *state, gpu_scope *scope) {
    distance_pass *pass = state;
    pass->convert = wlk_compute_pipeline(scope, &wlk_shader_distance_comp);
    pass->layer = wlk_compute_pipeline(scope, &wlk_shader_distance_layer_comp);
}

static void convert(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    const distance_pass *pass = state;
    const gpu_image_desc image = {.name = "view_distance",
                                  .format = GPU_R32F,
                                  .width = view->largest_width,
                                  .height = view->largest_height,
                                  .usage = GPU_STORAGE};
    wlk_gpu_image(view->scope, &image);
    wlk_water_lend_images(view);
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"distance", "view"},
                                                  .pipeline = pass->convert,
                                                  .threads = {(view->width + 1) / 2, (view->height + 1) / 2}});
}

static void write_layer(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    const distance_pass *pass = state;
    if (view->layer == WLK_LAYER_DEPTH) {
        wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"layer", "view"},
                                                      .pipeline = pass->layer,
                                                      .threads = {view->width, view->height}});
    }
}

const render_pass wlk_distance_pass = {
    .state_bytes = sizeof(distance_pass),
    .create = create,
    .stages = {[STAGE_SKY] = convert, [STAGE_LAYER] = write_layer},
};
