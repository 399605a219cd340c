// Shelter from a depth image that the host has drawn.
#include <welkin/shelter_map.h>

#include "base/sized.h"
#include "render/renderer.h"
#include "render/shelter/shelter.h"

#define FARTHEST_M 1e9

static wlk_status check_prepared(const wlk_renderer *renderer, const char *call) {
    if (!renderer) {
        return wlk_fail_null("renderer");
    }
    return renderer->prepared ? WLK_OK : wlk_fail(WLK_INVALID, "%s() must follow wlk_renderer_prepare()", call);
}

wlk_status wlk_renderer_shelter_camera(const wlk_renderer *renderer, wlk_point center, double width, double reach,
                                       uint32_t texels, wlk_camera *camera) {
    wlk_camera made;
    wlk_status status = camera ? check_prepared(renderer, __func__) : wlk_fail_null("camera");
    if (status != WLK_OK) {
        return status;
    }
    const wlk_point fall = wlk_shelter_fall(wlk_pass_state(renderer, &wlk_shelter_pass));
    const double heading_deg = wlk_degrees(atan2(fall.x, 0 - fall.z));
    status = wlk_camera_look(&made, center, heading_deg, fmax(wlk_degrees(asin(fall.y)), -90), 90, texels, texels);
    status = status == WLK_OK ? wlk_camera_orthographic(&made, width, reach) : status;
    if (status != WLK_OK) {
        return status;
    }
    for (float *row = made.view; row < made.view + 3; row++) {
        const wlk_point axis = {(double)row[0], (double)row[4], (double)row[8]};
        const wlk_point turned = wlk_turn_to_host(&renderer->frame.space, axis, 1);
        row[0] = (float)turned.x;
        row[4] = (float)turned.y;
        row[8] = (float)turned.z;
    }
    *camera = made;
    return WLK_OK;
}

// Of all that the drawing can show. The columns of the inverse are cross products of the rows.
static aligned_box bounds_of(const drawn_shelter *drawn) {
    const double sizes[3] = {drawn->width, drawn->height, 1};
    const wlk_point origin = drawn->origin;
    aligned_box bounds = {{origin.x, origin.y, origin.z}, {origin.x, origin.y, origin.z}};
    for (int i = 0; i < 3; i++) {
        const double *row = drawn->rows[i];
        const double *a = drawn->rows[(i + 1) % 3];
        const double *b = drawn->rows[(i + 2) % 3];
        const double column[3] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
        const double volume = row[0] * column[0] + row[1] * column[1] + row[2] * column[2];
        for (int axis = 0; axis < 3; axis++) {
            const double at_start = wlk_clamp(column[axis] / volume * -row[3], -FARTHEST_M, FARTHEST_M);
            const double at_end = wlk_clamp(column[axis] / volume * (sizes[i] - row[3]), -FARTHEST_M, FARTHEST_M);
            bounds.low[axis] += fmin(at_start, at_end);
            bounds.high[axis] += fmax(at_start, at_end);
        }
    }
    return bounds;
}

static wlk_status describe(const render_frame *frame, const wlk_camera *camera, drawn_shelter *drawn) {
    lens seen;
    const wlk_status status = wlk_lens_from_camera(camera, &frame->space, frame->focus, &seen);
    if (status != WLK_OK) {
        return status;
    }
    *drawn = (drawn_shelter){camera->width, camera->height, .origin = seen.eye};
    const bool reversed = camera->depth_order == WLK_DEPTH_REVERSED;
    const double scales[3] = {0.5 * camera->width, 0.5 * camera->height, reversed ? -1 : 1};
    const double shifts[3] = {scales[0] + (double)camera->jitter_px[0], scales[1] + (double)camera->jitter_px[1],
                              reversed ? 1 : 0};
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 4; j++) {
            drawn->rows[i][j] = scales[i] * seen.clip[i][j] + (j == 3 ? shifts[i] : 0);
        }
    }
    if (!seen.orthographic || !(drawn->rows[2][1] < 0)) {
        return wlk_fail(WLK_INVALID, "shelter is drawn by an orthographic camera that looks down, and this one %s",
                        seen.orthographic ? "does not, by its depth_order" : "has perspective");
    }
    drawn->bounds = bounds_of(drawn);
    return WLK_OK;
}

static wlk_status read_depth(const wlk_image *given, const wlk_camera *camera, gpu_foreign_image *image) {
    wlk_image depth;
    const wlk_status status = WLK_READ_SIZED(wlk_image, &depth, given);
    if (status != WLK_OK) {
        return status;
    }
    if (depth.format != WLK_FORMAT_DEPTH32F || !depth.handle) {
        return wlk_fail(WLK_INVALID, "`depth` must have a handle, and the format DEPTH32F");
    }
    if (depth.width < camera->corner_px[0] + camera->width || depth.height < camera->corner_px[1] + camera->height) {
        return wlk_fail(WLK_INVALID, "`depth` is %u x %u, and does not hold the camera's viewport",
                        (unsigned)depth.width, (unsigned)depth.height);
    }
    *image = (gpu_foreign_image){GPU_DEPTH32F,        depth.width,        depth.height, depth.handle, depth.view,
                                 depth.layout_before, depth.layout_after, depth.usage,  GPU_SAMPLED};
    return WLK_OK;
}

static void replace(shelter_pass *pass, const drawn_shelter *drawn) {
    if (pass->drawn.width > 0) {
        wlk_tiles_spoil(&pass->tiles, &pass->drawn.bounds);
    }
    pass->drawn = *drawn;
    if (drawn->width > 0) {
        wlk_tiles_spoil(&pass->tiles, &drawn->bounds);
    }
}

static void copy(const shelter_pass *pass, const render_frame *frame, const wlk_camera *camera) {
    const struct shelter_copy_block block = {.corner = {(int32_t)camera->corner_px[0], (int32_t)camera->corner_px[1]},
                                             .reversed = camera->depth_order == WLK_DEPTH_REVERSED};
    wlk_shelter_drawn_image(pass, frame);
    wlk_gpu_dispatch(frame->scope,
                     &(gpu_dispatch){.label = {"drawn shelter", "precipitation"},
                                     .pipeline = pass->copy,
                                     .threads = {camera->width, camera->height},
                                     .bindings = {{"shelter_copy_block", .data = &block, .bytes = sizeof block}}});
}

wlk_status wlk_renderer_draw_shelter(wlk_renderer *renderer, const wlk_camera *camera, const wlk_image *depth,
                                     wlk_commands commands) {
    wlk_camera asked = {0};
    drawn_shelter drawn = {0};
    gpu_foreign_image image = {0};
    wlk_status status = check_prepared(renderer, __func__);
    status = status || !depth ? status : WLK_READ_SIZED(wlk_camera, &asked, camera);
    status = status || !depth ? status : describe(&renderer->frame, &asked, &drawn);
    status = status || !depth ? status : read_depth(depth, &asked, &image);
    if (status != WLK_OK) {
        return status;
    }
    const render_frame *frame = &renderer->frame;
    if (depth && !wlk_gpu_borrow(frame->scope, "shelter_host_depth", &image)) {
        return wlk_gpu_flush(frame->device, commands); // which reports why
    }
    shelter_pass *pass = wlk_pass_state(renderer, &wlk_shelter_pass);
    replace(pass, &drawn);
    if (depth) {
        copy(pass, frame, &asked);
    }
    wlk_gpu_share(frame->device);
    wlk_shelter_update(pass, frame);
    status = wlk_renderer_flush(renderer, commands);
    if (status != WLK_OK) {
        pass->drawn = (drawn_shelter){0};
    }
    return status;
}
