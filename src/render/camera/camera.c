// The camera: meters the exposure, anti-aliases over frames, and develops the picture.
#include <math.h>

#include "render/camera/adaptation.h"
#include "render/camera/exposure.h"
#include "render/pass.h"
#include "world/picture.h"

GPU_SHADER(camera_display_comp);
GPU_SHADER(camera_linear_comp);
GPU_SHADER(camera_sun_comp);

#define GROUP "camera"

typedef struct camera_state {
    gpu_pipeline *display, *linear, *sun;
    eye_adaptation eye;
} camera_state;

typedef struct camera_history {
    uint32_t frames; // that the history holds
    uint32_t newer;  // which of the two moving histories was written last
    float exposure;  // a still's: the mean over its passes, between which the light may change
} camera_history;

static void create(void *state, gpu_scope *scope) {
    camera_state *camera = state;
    camera->display = wlk_compute_pipeline(scope, &wlk_shader_camera_display_comp);
    camera->linear = wlk_compute_pipeline(scope, &wlk_shader_camera_linear_comp);
    camera->sun = wlk_compute_pipeline(scope, &wlk_shader_camera_sun_comp);
}

static void describe(void *state, render_frame *frame) {
    camera_state *camera = state;
    const wlk_picture_settings *settings = wlk_picture_settings_of(frame->world);
    frame->block.exposure =
        wlk_camera_adapt(&camera->eye, frame, wlk_camera_exposure(frame)) * (float)exp2(settings->exposure_ev);
    frame->block.night_vision = (float)settings->night_vision * wlk_camera_dark_adaptation(frame);
}

// Of the picture's size, or else of one texel.
static gpu_image *film(const render_view *view, const char *name, gpu_format format, bool whole) {
    return wlk_gpu_image(view->scope, &(gpu_image_desc){.name = name,
                                                        .format = format,
                                                        .width = whole ? view->largest_width : 1,
                                                        .height = whole ? view->largest_height : 1,
                                                        .usage = GPU_STORAGE});
}

static void measure_sun(const camera_state *camera, const render_view *view) {
    gpu_image *seen =
        wlk_gpu_image(view->scope, &(gpu_image_desc){"camera_sun_seen", GPU_RGBA32F, 2, 1, .usage = GPU_STORAGE});
    if (view->frame->omit & (WLK_OMIT_SKY | WLK_OMIT_TONE_MAP)) {
        return;
    }
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"sun glare", GROUP},
                                                  .pipeline = camera->sun,
                                                  .threads = {1, 1, 2}, // a group for the sun, and one for the moon
                                                  .bindings = {{.name = "result", .image = seen}}});
}

static void finish(void *state, void *view_state, const render_view *view) {
    const camera_state *camera = state;
    camera_history *history = view_state;
    bool still = view->block.still != 0;
    if (view->block.age == 0) {
        history->frames = 0;
    }
    bool display = view->output_format == GPU_RGBA8;
    if (display) {
        measure_sun(camera, view);
    }
    gpu_image *moving[2] = {film(view, "camera_history_0", GPU_RGBA16F, !still),
                            film(view, "camera_history_1", GPU_RGBA16F, !still)};
    film(view, "camera_average", GPU_RGBA32F, still);
    const float metered = view->frame->block.exposure;
    history->exposure = still && history->frames > 0
                            ? history->exposure * powf(metered / history->exposure, 1 / ((float)history->frames + 1))
                            : metered;
    const struct {
        uint32_t frames;
        float exposure, unused[2];
    } block = {history->frames, .exposure = history->exposure};
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"anti-alias and develop", GROUP},
                                                  .pipeline = display ? camera->display : camera->linear,
                                                  .threads = {view->width, view->height},
                                                  .bindings = {
                                                      {.name = "last_history", .image = moving[history->newer]},
                                                      {.name = "next_history", .image = moving[1 - history->newer]},
                                                      {.name = "history_block", .data = &block, .bytes = sizeof block},
                                                  }});
    history->newer = 1 - history->newer;
    history->frames += history->frames < UINT32_MAX ? 1 : 0;
}

const render_pass wlk_camera_pass = {
    .state_bytes = sizeof(camera_state),
    .view_state_bytes = sizeof(camera_history),
    .create = create,
    .describe = describe,
    .stages = {[STAGE_FINISH] = finish},
};
