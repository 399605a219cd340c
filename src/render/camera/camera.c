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
#define HIGHLIGHT 4.0f // at the tone map's input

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

// Along one axis, the shares of three samples in the mean over the middle pixel: a parabola through them, smoothed.
static void weigh_for_centre(float jitter_px, float shares[3]) {
    const float smoothing = 0.095f, lean = 0.52f;
    const float side = smoothing + 0.5f * jitter_px * jitter_px;
    shares[0] = side - lean * jitter_px;
    shares[1] = 1 - 2 * side;
    shares[2] = side + lean * jitter_px;
}

// Likewise in the half of that pixel whose middle is at `half_px`, by a Gaussian. Returns its total before scaling.
static float weigh_for_half(float jitter_px, float half_px, float shares[3]) {
    const float narrowness = 10.5f; // per square pixel
    float total = 0;
    for (int i = 0; i < 3; i++) {
        const float apart_px = (float)(i - 1) - jitter_px - half_px;
        shares[i] = expf(-narrowness * apart_px * apart_px);
        total += shares[i];
    }
    for (int i = 0; i < 3; i++) {
        shares[i] /= total;
    }
    return total * sqrtf(narrowness / WLK_PI_F);
}

static void weigh_samples(vec2 jitter_px, struct film_block *block) {
    float across[3], down[3], left[3], right[3], upper[3], lower[3];
    weigh_for_centre(jitter_px.x, across);
    weigh_for_centre(jitter_px.y, down);
    const vec2 wide = {weigh_for_half(jitter_px.x, -0.25f, left), weigh_for_half(jitter_px.x, 0.25f, right)};
    const vec2 high = {weigh_for_half(jitter_px.y, -0.25f, upper), weigh_for_half(jitter_px.y, 0.25f, lower)};
    block->quarter_totals = (vec4){high.x * wide.x, high.x * wide.y, high.y * wide.x, high.y * wide.y};
    for (int y = 0; y < 3; y++) {
        block->centre_weights[y] = (vec4){down[y] * across[0], down[y] * across[1], down[y] * across[2], 0};
        for (int x = 0; x < 3; x++) {
            block->quarter_weights[3 * y + x] =
                (vec4){upper[y] * left[x], upper[y] * right[x], lower[y] * left[x], lower[y] * right[x]};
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
