// Keeps the air and the clouds of a view for the host's transparent objects, in images that stay from frame to frame.
#include "render/shading/shading.h"

GPU_SHADER(veil_air_comp);
GPU_SHADER(veil_clouds_comp);

enum {
    AIR_COLUMNS = 48,
    AIR_ROWS = 64,   // haze changes fastest across the horizon
    AIR_SLICES = 32, // WLK_AIR_SLICES in welkin.glsl
};

typedef struct shading_pass {
    gpu_pipeline *air, *clouds;
    bool wanted; // by any view so far, so the host may be reading what the frame's scope holds
} shading_pass;

static void create(void *state, gpu_scope *scope) {
    shading_pass *pass = state;
    pass->air = wlk_compute_pipeline(scope, &wlk_shader_veil_air_comp);
    pass->clouds = wlk_compute_pipeline(scope, &wlk_shader_veil_clouds_comp);
}

static void prepare(void *state, const render_frame *frame) {
    const shading_pass *pass = state;
    if (pass->wanted) {
        wlk_gpu_share(frame->device);
    }
}

static void make_image(const render_view *view, const char *name, uint32_t width, uint32_t height, uint32_t depth) {
    wlk_gpu_image(view->scope, &(gpu_image_desc){name, GPU_RGBA16F, width, height, depth, .usage = GPU_STORAGE});
}

// The images are made before they are filled, so that the host can bind one set for all its objects.
static void begin(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    shading_pass *pass = state;
    if (view->camera.flags & WLK_CAMERA_SHADER_INPUTS) {
        pass->wanted = true;
        make_image(view, "veil_air", AIR_COLUMNS, AIR_ROWS, 2 * AIR_SLICES);
        make_image(view, "veil_clouds", view->largest_width, view->largest_height, 0);
        make_image(view, "veil_cloud_distances", view->largest_width, view->largest_height, 0);
        wlk_gpu_share(view->frame->device);
    }
}

static void fill(void *state, void *view_state, const render_view *view) {
    (void)view_state;
    const shading_pass *pass = state;
    if (!(view->camera.flags & WLK_CAMERA_SHADER_INPUTS)) {
        return;
    }
    const float scale_m[4] = {wlk_veil_scale_m(view)};
    wlk_gpu_share(view->frame->device);
    wlk_gpu_dispatch(view->scope,
                     &(gpu_dispatch){.label = {"veil of air", "view"},
                                     .pipeline = pass->air,
                                     .threads = {AIR_COLUMNS, AIR_ROWS, AIR_SLICES},
                                     .bindings = {{"veil_block", .data = scale_m, .bytes = sizeof scale_m}}});
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"veil of cloud", "view"},
                                                  .pipeline = pass->clouds,
                                                  .threads = {(view->width + 1) / 2, (view->height + 1) / 2}});
}

const render_pass wlk_shading_pass = {
    .state_bytes = sizeof(shading_pass),
    .create = create,
    .prepare = prepare,
    .stages = {[STAGE_BEGIN] = begin, [STAGE_SKY] = fill},
};
