// The camera: meters the exposure, anti-aliases over frames, and develops the picture.
#include <math.h>

#include "base/maths.h"
#include "render/camera/adaptation.h"
#include "render/camera/blocks.h"
#include "render/camera/exposure.h"
#include "render/pass.h"
#include "world/picture.h"

GPU_SHADER(camera_display_comp);
GPU_SHADER(camera_linear_comp);
GPU_SHADER(camera_sun_comp);

#define GROUP "camera"
#define HIGHLIGHT 6.0f // at the tone map's input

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

// Along one axis, the shares of the samples of a pixel and of its two neighbours.
typedef struct sample_shares {
    float whole[3];     // in the mean over that pixel: a parabola through them, smoothed
    float halves[2][3]; // in each of its halves, by a Gaussian
    float totals[2];    // how much of a sample each half gets
} sample_shares;

static sample_shares shares_along(float jitter_px) {
    const float smoothing = 0.085f;
    const float lean = 0.54f;
    const float narrowness = 10.2f; // of the Gaussian, per square pixel
    const float side = smoothing + 0.5f * jitter_px * jitter_px;
    sample_shares shares = {.whole = {side - lean * jitter_px, 1 - 2 * side, side + lean * jitter_px}};
    for (int half = 0; half < 2; half++) {
        for (int i = 0; i < 3; i++) {
            const float apart_px = (float)(i - 1) - jitter_px - (half ? 0.25f : -0.25f);
            shares.halves[half][i] = expf(-narrowness * apart_px * apart_px) * sqrtf(narrowness / WLK_PI_F);
            shares.totals[half] += shares.halves[half][i];
        }
        for (int i = 0; i < 3; i++) {
            shares.halves[half][i] /= shares.totals[half];
        }
    }
    return shares;
}

static vec4 by_quarters(float left, float right, float upper, float lower) {
    return (vec4){upper * left, upper * right, lower * left, lower * right};
}

static void weigh_samples(vec2 jitter_px, struct film_block *block) {
    const sample_shares across = shares_along(jitter_px.x);
    const sample_shares down = shares_along(jitter_px.y);
    block->quarter_totals = by_quarters(across.totals[0], across.totals[1], down.totals[0], down.totals[1]);
    for (int y = 0; y < 3; y++) {
        const float row = down.whole[y];
        block->centre_weights[y] = (vec4){row * across.whole[0], row * across.whole[1], row * across.whole[2], 0};
        for (int x = 0; x < 3; x++) {
            block->quarter_weights[3 * y + x] =
                by_quarters(across.halves[0][x], across.halves[1][x], down.halves[0][y], down.halves[1][y]);
        }
    }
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
    gpu_image *luma[2] = {film(view, "camera_luma_0", GPU_RGBA16F, !still),
                          film(view, "camera_luma_1", GPU_RGBA16F, !still)};
    gpu_image *color[2] = {film(view, "camera_color_0", GPU_RGBA16F, !still),
                           film(view, "camera_color_1", GPU_RGBA16F, !still)};
    film(view, "camera_average", GPU_RGBA32F, still);
    const float metered = view->frame->block.exposure;
    history->exposure = still && history->frames > 0
                            ? history->exposure * powf(metered / history->exposure, 1 / ((float)history->frames + 1))
                            : metered;
    struct film_block block = {.texel = {1 / (float)view->largest_width, 1 / (float)view->largest_height},
                               .frames = history->frames,
                               .least_share = fmaxf(1 / ((float)history->frames + 1), view->frame->block.flash_unrest),
                               .highlight = HIGHLIGHT * view->block.pre_exposure / metered,
                               .exposure = history->exposure};
    weigh_samples(view->block.jitter_px, &block);
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"anti-alias and develop", GROUP},
                                                  .pipeline = display ? camera->display : camera->linear,
                                                  .threads = {view->width, view->height},
                                                  .bindings = {
                                                      {.name = "last_luma", .image = luma[history->newer]},
                                                      {.name = "last_color", .image = color[history->newer]},
                                                      {.name = "next_luma", .image = luma[1 - history->newer]},
                                                      {.name = "next_color", .image = color[1 - history->newer]},
                                                      {.name = "film_block", .data = &block, .bytes = sizeof block},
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
