// Motion vectors and a mask, for the host's TAA or upscaler.
#include "render/pass.h"

GPU_SHADER(motion_comp);

typedef struct motion_pass {
    gpu_pipeline *pipeline;
} motion_pass;

static void create(void *state, gpu_scope *scope) {
    motion_pass *pass = state;
    pass->pipeline = wlk_compute_pipeline(scope, &wlk_shader_motion_comp);
}

// A view that has drawn no ground lacks this image, and finds the frame's.
static void prepare(void *state, const render_frame *frame) {
    (void)state;
    wlk_gpu_image(frame->scope, &(gpu_image_desc){.name = "ground_marks", .format = GPU_R32F, .width = 1, .height = 1});
}

static void write_motion(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    const motion_pass *pass = state;
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"motion", "view"},
                                                  .pipeline = pass->pipeline,
                                                  .threads = {view->width, view->height}});
}

const render_pass wlk_motion_pass = {
    .state_bytes = sizeof(motion_pass),
    .create = create,
    .prepare = prepare,
    .stages = {[STAGE_MOTION] = write_motion},
};
