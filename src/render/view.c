// A view's life, and its stages: each checks what the host gave, and then runs the passes that have work in it.
#include "base/sized.h"
#include "render/renderer.h"

struct wlk_view {
    wlk_renderer *renderer;
    render_view now;
    lens lens;
    uint64_t begun, sky_drawn; // the frames in which those stages last ran
    uint32_t losses;           // the renderer's, when the view last began
    void *states[MAX_PASSES];
};

void wlk_view_destroy(wlk_view *view) {
    if (!view) {
        return;
    }
    const wlk_allocator *allocator = view->renderer->frame.allocator;
    for (uint32_t i = 0; i < wlk_pass_count; i++) {
        wlk_release(allocator, view->states[i]);
    }
    wlk_gpu_scope_destroy(view->now.scope);
    wlk_release(allocator, view);
}

wlk_status wlk_view_create(wlk_renderer *renderer, wlk_view **view) {
    if (!renderer || !view) {
        return wlk_fail_null(renderer ? "view" : "renderer");
    }
    wlk_view *made = wlk_allocate(renderer->frame.allocator, 1, sizeof *made);
    if (!made) {
        return WLK_OUT_OF_MEMORY;
    }
    made->renderer = renderer;
    made->now.frame = &renderer->frame;
    made->now.scope = wlk_gpu_scope(renderer->frame.device, renderer->frame.scope);
    wlk_status status = wlk_gpu_flush(renderer->frame.device, NULL);
    for (uint32_t i = 0; i < wlk_pass_count && status == WLK_OK; i++) {
        made->states[i] = wlk_allocate(renderer->frame.allocator, 1, wlk_passes[i]->view_state_bytes);
        status = made->states[i] ? WLK_OK : WLK_OUT_OF_MEMORY;
    }
    if (status != WLK_OK) {
        wlk_view_destroy(made);
        return status;
    }
    *view = made;
    return WLK_OK;
}

static wlk_status run_stage(wlk_view *view, render_stage stage, wlk_commands commands) {
    for (uint32_t i = 0; i < wlk_pass_count; i++) {
        if (wlk_passes[i]->stages[stage]) {
            wlk_passes[i]->stages[stage](view->renderer->states[i], view->states[i], &view->now);
        }
    }
    return wlk_renderer_flush(view->renderer, commands);
}

static bool keeps_history(const wlk_view *view, const wlk_camera *camera, bool still) {
    return view->begun != 0 && !(camera->flags & WLK_CAMERA_CUT) && view->losses == view->renderer->losses &&
           camera->width == view->now.width && camera->height == view->now.height &&
           still == (view->now.block.still != 0) && (!still || (camera->flags & WLK_CAMERA_STILL));
}

static void aim(wlk_view *view, const wlk_camera *camera, const lens *fresh) {
    const render_frame *frame = view->now.frame;
    const bool still = (camera->flags & WLK_CAMERA_STILL) || frame->quality == WLK_QUALITY_REFERENCE;
    const bool history = keeps_history(view, camera, still);
    const float pre_exposure = camera->pre_exposure > 0 ? camera->pre_exposure : frame->block.exposure;
    struct view_block *block = &view->now.block;
    wlk_lens_describe(fresh, history ? &view->lens : fresh, camera, block);
    block->eye_from_focus = (vec3){(float)(fresh->eye.x - frame->focus.x), (float)(fresh->eye.y - frame->focus.y),
                                   (float)(fresh->eye.z - frame->focus.z)};
    block->history_gain = history ? pre_exposure / block->pre_exposure : 1;
    block->pre_exposure = pre_exposure;
    block->age = history ? block->age + (block->age < UINT32_MAX) : 0;
    block->still = still;
    view->now.eye = fresh->eye;
    view->now.width = camera->width;
    view->now.height = camera->height;
    view->lens = *fresh;
    view->losses = view->renderer->losses;
}

wlk_status wlk_view_begin(wlk_view *view, const wlk_camera *camera, wlk_commands commands) {
    if (!view) {
        return wlk_fail_null("view");
    }
    if (!view->renderer->prepared) {
        return wlk_fail(WLK_INVALID, "wlk_view_begin() must follow wlk_renderer_prepare()");
    }
    wlk_camera asked;
    lens fresh;
    wlk_status status = WLK_READ_SIZED(wlk_camera, &asked, camera);
    if (status == WLK_OK) {
        status = wlk_lens_from_camera(&asked, &fresh);
    }
    if (status != WLK_OK) {
        return status;
    }
    aim(view, &asked, &fresh);
    wlk_gpu_block(view->now.scope, "view_block", &view->now.block, sizeof view->now.block);
    status = run_stage(view, STAGE_BEGIN, commands);
    view->begun = status == WLK_OK ? view->renderer->number : 0;
    return status;
}

// A part that one of the host's images plays.
typedef struct image_role {
    const char *argument, *name;
    wlk_format formats[2];
    const char *formats_text;
} image_role;

static const image_role COLOR = {"color", "host_color", {WLK_FORMAT_RGBA16F, WLK_FORMAT_RGBA16F}, "RGBA16F"};
static const image_role DEPTH = {"depth", "host_depth", {WLK_FORMAT_DEPTH32F, WLK_FORMAT_DEPTH32F}, "DEPTH32F"};
static const image_role OUTPUT = {"output", "host_output", {WLK_FORMAT_RGBA8, WLK_FORMAT_RGBA32F}, "RGBA8 or RGBA32F"};
static const image_role DATA = {"output", "host_output", {WLK_FORMAT_RGBA32F, WLK_FORMAT_RGBA32F}, "RGBA32F"};

static wlk_status check_image(const wlk_view *view, const wlk_image *given, const image_role *role,
                              gpu_foreign_image *image) {
    static const gpu_format FORMATS[] = {[WLK_FORMAT_RGBA8] = GPU_RGBA8,
                                         [WLK_FORMAT_RGBA16F] = GPU_RGBA16F,
                                         [WLK_FORMAT_RGBA32F] = GPU_RGBA32F,
                                         [WLK_FORMAT_DEPTH32F] = GPU_DEPTH32F};
    wlk_image asked;
    const wlk_status status = WLK_READ_SIZED(wlk_image, &asked, given);
    if (status != WLK_OK) {
        return wlk_fail(status, "`%s`: %s", role->argument, wlk_error_message());
    }
    if (asked.format != role->formats[0] && asked.format != role->formats[1]) {
        return wlk_fail(WLK_INVALID, "the format of `%s` must be %s", role->argument, role->formats_text);
    }
    if (asked.width != view->now.width || asked.height != view->now.height) {
        return wlk_fail(WLK_INVALID, "`%s` is %u x %u, and the camera %u x %u", role->argument, (unsigned)asked.width,
                        (unsigned)asked.height, (unsigned)view->now.width, (unsigned)view->now.height);
    }
    if (!asked.handle) {
        return wlk_fail(WLK_INVALID, "`%s` has no handle", role->argument);
    }
    *image = (gpu_foreign_image){FORMATS[asked.format], asked.width,       asked.height, asked.handle, asked.view,
                                 asked.layout_before,   asked.layout_after};
    return WLK_OK;
}

static wlk_status check_order(const wlk_view *view, render_stage stage) {
    if (!view) {
        return wlk_fail_null("view");
    }
    if (!view->renderer->prepared || view->begun != view->renderer->number) {
        return wlk_fail(WLK_INVALID, "wlk_view_begin() has not been called for this view in this frame");
    }
    if (stage > STAGE_SKY && view->sky_drawn != view->begun) {
        return wlk_fail(WLK_INVALID, "wlk_view_sky() has not been called for this view in this frame");
    }
    return WLK_OK;
}

// Runs a stage on the host's colour, unless `color` plays no part, and on one more of its images.
static wlk_status draw(wlk_view *view, render_stage stage, const wlk_image *color, const wlk_image *other,
                       const image_role *role, wlk_commands commands) {
    gpu_foreign_image images[2] = {0};
    wlk_status status = check_order(view, stage);
    if (status == WLK_OK && stage != STAGE_LAYER) {
        status = check_image(view, color, &COLOR, &images[0]);
    }
    if (status == WLK_OK) {
        status = check_image(view, other, role, &images[1]);
    }
    if (status != WLK_OK) {
        return status;
    }
    render_view *now = &view->now;
    gpu_image *second = wlk_gpu_borrow(now->scope, role->name, &images[1]);
    now->host_color = stage != STAGE_LAYER ? wlk_gpu_borrow(now->scope, COLOR.name, &images[0]) : NULL;
    now->host_depth = role == &DEPTH ? second : NULL;
    now->host_output = role == &DEPTH ? NULL : second;
    now->output_format = images[1].format;
    return run_stage(view, stage, commands);
}

wlk_status wlk_view_ground(wlk_view *view, const wlk_image *color, const wlk_image *depth, wlk_commands commands) {
    return draw(view, STAGE_GROUND, color, depth, &DEPTH, commands);
}

wlk_status wlk_view_sky(wlk_view *view, const wlk_image *color, const wlk_image *depth, wlk_commands commands) {
    const wlk_status status = draw(view, STAGE_SKY, color, depth, &DEPTH, commands);
    if (status == WLK_OK) {
        view->sky_drawn = view->begun;
    }
    return status;
}

wlk_status wlk_view_finish(wlk_view *view, const wlk_image *color, const wlk_image *output, wlk_commands commands) {
    return draw(view, STAGE_FINISH, color, output, &OUTPUT, commands);
}

wlk_status wlk_view_layer(wlk_view *view, wlk_layer layer, const wlk_image *output, wlk_commands commands) {
    if (layer < WLK_LAYER_DEPTH || layer > WLK_LAYER_CLOUD_SHADOW) {
        return wlk_fail(WLK_INVALID, "the layer %d is not a wlk_layer", (int)layer);
    }
    if (view) {
        view->now.layer = layer;
    }
    return draw(view, STAGE_LAYER, NULL, output, &DATA, commands);
}
