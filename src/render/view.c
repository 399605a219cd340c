// A view's life, and the camera that begins each of its frames.
#include "base/sized.h"
#include "render/renderer.h"

void wlk_view_destroy(wlk_view *view) {
    if (!view) {
        return;
    }
    const wlk_allocator *allocator = view->renderer->frame.allocator;
    for (uint32_t i = 0; i < wlk_pass_count; i++) {
        wlk_release(allocator, view->states[i]);
    }
    wlk_gpu_scope_destroy(view->now.scope);
    view->renderer->view_count--;
    wlk_release(allocator, view);
}

wlk_status wlk_view_create(wlk_renderer *renderer, wlk_view **view) {
    if (!renderer || !view) {
        return wlk_fail_null(renderer ? "view" : "renderer");
    }
    if (renderer->view_count == MOST_VIEWS) {
        return wlk_fail(WLK_TOO_LARGE, "a renderer has at most %d views", MOST_VIEWS);
    }
    wlk_view *made = wlk_allocate(renderer->frame.allocator, 1, sizeof *made);
    if (!made) {
        return WLK_OUT_OF_MEMORY;
    }
    made->renderer = renderer;
    renderer->view_count++;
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

wlk_status wlk_view_run(wlk_view *view, render_stage stage, wlk_commands commands) {
    for (uint32_t i = 0; i < wlk_pass_count; i++) {
        if (wlk_passes[i]->stages[stage]) {
            wlk_passes[i]->stages[stage](view->renderer->states[i], view->states[i], &view->now);
        }
    }
    return wlk_renderer_flush(view->renderer, commands);
}

static uint32_t at_least(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static bool keeps_history(const wlk_view *view, const wlk_camera *camera, const lens *fresh, bool still) {
    const render_view *last = &view->now;
    const bool same_images = at_least(camera->width, camera->largest_px[0]) == last->largest_width &&
                             at_least(camera->height, camera->largest_px[1]) == last->largest_height;
    const bool same_still =
        (camera->flags & WLK_CAMERA_STILL) && camera->width == last->width && camera->height == last->height;
    return view->begun != 0 && !(camera->flags & WLK_CAMERA_CUT) && view->losses == view->renderer->losses &&
           same_images && fresh->orthographic == last->lens.orthographic && still == (last->block.still != 0) &&
           (!still || same_still);
}

static void aim(wlk_view *view, const wlk_camera *camera, const lens *fresh) {
    const render_frame *frame = view->now.frame;
    const bool still = (camera->flags & WLK_CAMERA_STILL) || frame->quality == WLK_QUALITY_REFERENCE;
    const bool history = keeps_history(view, camera, fresh, still);
    const float pre_exposure = camera->pre_exposure > 0 ? camera->pre_exposure : frame->block.exposure;
    struct view_block *block = &view->now.block;
    const vec2 last_size = block->size;
    wlk_lens_describe(fresh, history ? &view->now.lens : fresh, camera, block);
    block->last_size = history ? last_size : block->size;
    block->eye_from_focus = (vec3){(float)(fresh->eye.x - frame->focus.x), (float)(fresh->eye.y - frame->focus.y),
                                   (float)(fresh->eye.z - frame->focus.z)};
    block->history_gain = history ? pre_exposure / block->pre_exposure : 1;
    block->pre_exposure = pre_exposure;
    block->age = history ? block->age + (block->age < UINT32_MAX) : 0;
    block->still = still;
    view->now.eye = fresh->eye;
    view->now.width = camera->width;
    view->now.height = camera->height;
    view->now.largest_width = at_least(camera->width, camera->largest_px[0]);
    view->now.largest_height = at_least(camera->height, camera->largest_px[1]);
    view->now.camera = *camera;
    view->now.lens = *fresh;
    view->losses = view->renderer->losses;
}

static wlk_status check_size(const gpu_device *device, const wlk_camera *camera) {
    const uint32_t side =
        at_least(at_least(camera->corner_px[0] + camera->width, camera->corner_px[1] + camera->height),
                 at_least(camera->largest_px[0], camera->largest_px[1]));
    if (side > wlk_gpu_largest_image_side(device)) {
        return wlk_fail(WLK_TOO_LARGE,
                        "the camera's picture is %u pixels across, and this GPU allows %u: make it smaller",
                        (unsigned)side, (unsigned)wlk_gpu_largest_image_side(device));
    }
    return WLK_OK;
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
        status = wlk_lens_from_camera(&asked, &view->now.frame->space, view->now.frame->focus, &fresh);
    }
    status = status ? status : check_size(view->now.frame->device, &asked);
    if (status != WLK_OK) {
        return status;
    }
    aim(view, &asked, &fresh);
    wlk_gpu_block(view->now.scope, "view_block", &view->now.block, sizeof view->now.block);
    status = wlk_view_run(view, STAGE_BEGIN, commands);
    view->begun = status == WLK_OK ? view->renderer->number : 0;
    return status;
}

wlk_status wlk_view_has_begun(const wlk_view *view) {
    if (!view) {
        return wlk_fail_null("view");
    }
    if (!view->renderer->prepared || view->begun != view->renderer->number) {
        return wlk_fail(WLK_INVALID, "wlk_view_begin() has not been called for this view in this frame");
    }
    return WLK_OK;
}

wlk_status wlk_view_keeps_inputs(const wlk_view *view) {
    const wlk_status status = wlk_view_has_begun(view);
    if (status == WLK_OK && !(view->now.camera.flags & WLK_CAMERA_SHADER_INPUTS)) {
        return wlk_fail(WLK_INVALID,
                        "the view keeps no shader inputs: add WLK_CAMERA_SHADER_INPUTS to its camera's flags");
    }
    return status;
}
