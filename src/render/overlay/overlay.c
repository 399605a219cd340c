// The debug overlay.
#include "render/overlay/overlay.h"

#include "base/maths.h"

GPU_SHADER(overlay_comp);

// The eye's place is given twice, each time within a whole number of the grid's squares, so that floats hold it.
static const double PERIODS_M[2] = {1e2, 1e6};

typedef struct overlay_pass {
    gpu_pipeline *pipeline;
} overlay_pass;

static void create(void *state, gpu_scope *scope) {
    overlay_pass *pass = state;
    pass->pipeline = wlk_compute_pipeline(scope, &wlk_shader_overlay_comp);
}

static void follow_eye(void *state, void *view_state, const render_view *view) {
    (void)state;
    overlay_view *last = view_state;
    const wlk_point step = {view->eye.x - last->eye.x, view->eye.y - last->eye.y, view->eye.z - last->eye.z};
    last->moved_m = view->block.age > 0 ? sqrt(step.x * step.x + step.y * step.y + step.z * step.z) : 0;
    last->eye = view->eye;
}

static void draw(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    const overlay_pass *pass = state;
    vec4 eye_within[2];
    for (int i = 0; i < 2; i++) {
        eye_within[i] = (vec4){(float)remainder(view->eye.x, PERIODS_M[i]), (float)remainder(view->eye.y, PERIODS_M[i]),
                               (float)remainder(view->eye.z, PERIODS_M[i]), (float)PERIODS_M[i]};
    }
    wlk_gpu_dispatch(view->scope,
                     &(gpu_dispatch){.label = {"overlay", "view"},
                                     .pipeline = pass->pipeline,
                                     .threads = {view->width, view->height},
                                     .bindings = {{"overlay_block", .data = eye_within, .bytes = sizeof eye_within}}});
}

const render_pass wlk_overlay_pass = {
    .state_bytes = sizeof(overlay_pass),
    .view_state_bytes = sizeof(overlay_view),
    .create = create,
    .stages = {[STAGE_BEGIN] = follow_eye, [STAGE_OVERLAY] = draw},
};
