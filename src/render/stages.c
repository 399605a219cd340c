// A view's stages: each checks the images that the host gave, and then runs the passes that have work in it.
#include <welkin/debug.h>
#include <welkin/surfaces.h>

#include "base/sized.h"
#include "render/renderer.h"

// A part that one of the host's images plays.
typedef struct image_role {
    const char *argument, *name;
    wlk_format formats[2];
    const char *formats_text;
    uint32_t needs;
} image_role;

static const image_role COLOR = {
    "color", "host_color", {WLK_FORMAT_RGBA16F, WLK_FORMAT_RGBA16F}, "RGBA16F", GPU_STORAGE | GPU_SAMPLED};
static const image_role DEPTH = {
    "depth", "host_depth", {WLK_FORMAT_DEPTH32F, WLK_FORMAT_DEPTH32F}, "DEPTH32F", GPU_ATTACHMENT | GPU_SAMPLED};
static const image_role OUTPUT = {
    "output", "host_output", {WLK_FORMAT_RGBA8, WLK_FORMAT_RGBA32F}, "RGBA8 or RGBA32F", GPU_STORAGE};
static const image_role DATA = {
    "output", "host_output", {WLK_FORMAT_RGBA32F, WLK_FORMAT_RGBA32F}, "RGBA32F", GPU_STORAGE};
static const image_role MOTION = {
    "output", "host_output", {WLK_FORMAT_RGBA16F, WLK_FORMAT_RGBA16F}, "RGBA16F", GPU_STORAGE};
static const image_role NORMALS = {
    "normals", "host_normals", {WLK_FORMAT_RGBA8, WLK_FORMAT_RGBA16F}, "RGBA8 or RGBA16F", GPU_SAMPLED};
static const image_role ALBEDO = {
    "albedo", "host_albedo", {WLK_FORMAT_RGBA8, WLK_FORMAT_RGBA16F}, "RGBA8 or RGBA16F", GPU_SAMPLED};
static const image_role FINISH = {
    "finish", "host_finish", {WLK_FORMAT_RGBA8, WLK_FORMAT_RGBA16F}, "RGBA8 or RGBA16F", GPU_SAMPLED};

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
    const uint32_t right = view->now.camera.corner_px[0] + view->now.width;
    const uint32_t bottom = view->now.camera.corner_px[1] + view->now.height;
    if (asked.width < right || asked.height < bottom) {
        return wlk_fail(WLK_INVALID, "`%s` is %u x %u, and the camera's viewport needs %u x %u", role->argument,
                        (unsigned)asked.width, (unsigned)asked.height, (unsigned)right, (unsigned)bottom);
    }
    if (!asked.handle) {
        return wlk_fail(WLK_INVALID, "`%s` has no handle", role->argument);
    }
    *image = (gpu_foreign_image){FORMATS[asked.format], asked.width,        asked.height, asked.handle, asked.view,
                                 asked.layout_before,   asked.layout_after, asked.usage,  role->needs};
    return WLK_OK;
}

static wlk_status check_order(const wlk_view *view, render_stage stage) {
    const wlk_status status = view ? wlk_view_has_begun(view) : wlk_fail_null("view");
    if (status == WLK_OK && stage > STAGE_SKY && view->sky_drawn != view->begun) {
        return wlk_fail(WLK_INVALID, "wlk_view_sky() has not been called for this view in this frame");
    }
    if (status == WLK_OK && (stage == STAGE_SURFACES || stage == STAGE_WATER) && view->sky_drawn == view->begun) {
        return wlk_fail(WLK_INVALID, "wlk_view_%s() must come before wlk_view_sky()",
                        stage == STAGE_WATER ? "water" : "surfaces");
    }
    return status;
}

// The images of each stage: the host's colour or none, and one more or none.
static const image_role *const ROLES[STAGE_COUNT][2] = {
    [STAGE_GROUND] = {&COLOR, &DEPTH},      [STAGE_SKY] = {&COLOR, &DEPTH},   [STAGE_FINISH] = {&COLOR, &OUTPUT},
    [STAGE_LAYER] = {NULL, &DATA},          [STAGE_MOTION] = {NULL, &MOTION}, [STAGE_OVERLAY] = {&COLOR, NULL},
    [STAGE_PRECIPITATION] = {&COLOR, NULL}, [STAGE_LENS] = {&COLOR, NULL},    [STAGE_WATER] = {&COLOR, &DEPTH},
};

// If not, a stage with nothing to draw records nothing.
static bool changes_layouts(const gpu_foreign_image *images, int count) {
    bool changes = false;
    for (int i = 0; i < count; i++) {
        changes |= images[i].layout_before != images[i].layout_after;
    }
    return changes;
}

// An image that the back end has refused costs nothing: no pass has run, so none has lost its work.
static wlk_status run_with_images(wlk_view *view, render_stage stage, wlk_commands commands) {
    gpu_device *device = view->now.frame->device;
    return wlk_gpu_has_failed(device) ? wlk_gpu_flush(device, commands) : wlk_view_run(view, stage, commands);
}

static wlk_status draw(wlk_view *view, render_stage stage, const wlk_image *color, const wlk_image *other,
                       wlk_commands commands) {
    const image_role *const *roles = ROLES[stage];
    gpu_foreign_image images[2] = {0};
    wlk_status status = check_order(view, stage);
    for (int i = 0; i < 2 && status == WLK_OK; i++) {
        status = roles[i] ? check_image(view, i ? other : color, roles[i], &images[i]) : WLK_OK;
    }
    if (status != WLK_OK || (stage == STAGE_WATER && !view->now.frame->has_water && !changes_layouts(images, 2))) {
        return status;
    }
    render_view *now = &view->now;
    gpu_image *second = roles[1] ? wlk_gpu_borrow(now->scope, roles[1]->name, &images[1]) : NULL;
    now->host_color = roles[0] ? wlk_gpu_borrow(now->scope, roles[0]->name, &images[0]) : NULL;
    now->host_depth = roles[1] == &DEPTH ? second : NULL;
    now->host_output = roles[1] == &DEPTH ? NULL : second;
    now->output_format = images[1].format;
    return run_with_images(view, stage, commands);
}

wlk_status wlk_view_ground(wlk_view *view, const wlk_image *color, const wlk_image *depth, wlk_commands commands) {
    return draw(view, STAGE_GROUND, color, depth, commands);
}

wlk_status wlk_view_surfaces(wlk_view *view, const wlk_image *color, const wlk_image *depth,
                             const wlk_materials *materials, wlk_commands commands) {
    enum {
        REQUIRED = 2,
        IMAGES = 5
    };
    static const image_role *const roles[IMAGES] = {&COLOR, &DEPTH, &NORMALS, &ALBEDO, &FINISH};
    wlk_materials asked = {0};
    wlk_status status = check_order(view, STAGE_SURFACES);
    status = status || !materials ? status : WLK_READ_SIZED(wlk_materials, &asked, materials);
    const wlk_image *given[IMAGES] = {color, depth, asked.normals, asked.albedo, asked.finish};
    gpu_foreign_image images[IMAGES] = {0};
    for (int i = 0; i < IMAGES && status == WLK_OK; i++) {
        status = given[i] || i < REQUIRED ? check_image(view, given[i], roles[i], &images[i]) : WLK_OK;
    }
    if (status != WLK_OK || !(view->now.frame->weathered || changes_layouts(images, IMAGES))) {
        return status;
    }
    render_view *now = &view->now;
    gpu_image **kept[IMAGES] = {&now->host_color, &now->host_depth, &now->host_normals, &now->host_albedo,
                                &now->host_finish};
    for (int i = 0; i < IMAGES; i++) {
        *kept[i] = given[i] ? wlk_gpu_borrow(now->scope, roles[i]->name, &images[i]) : NULL;
    }
    now->normals_format = images[REQUIRED].format;
    return run_with_images(view, STAGE_SURFACES, commands);
}

bool wlk_renderer_is_weathered(const wlk_renderer *renderer) {
    return renderer && renderer->frame.weathered;
}

wlk_status wlk_view_water(wlk_view *view, const wlk_image *color, const wlk_image *depth, wlk_commands commands) {
    return draw(view, STAGE_WATER, color, depth, commands);
}

wlk_status wlk_view_sky(wlk_view *view, const wlk_image *color, const wlk_image *depth, wlk_commands commands) {
    const wlk_status status = draw(view, STAGE_SKY, color, depth, commands);
    if (status == WLK_OK) {
        view->sky_drawn = view->begun;
    }
    return status;
}

wlk_status wlk_view_precipitation(wlk_view *view, const wlk_image *color, wlk_commands commands) {
    return draw(view, STAGE_PRECIPITATION, color, NULL, commands);
}

wlk_status wlk_view_lens(wlk_view *view, const wlk_image *color, wlk_commands commands) {
    return draw(view, STAGE_LENS, color, NULL, commands);
}

wlk_status wlk_view_finish(wlk_view *view, const wlk_image *color, const wlk_image *output, wlk_commands commands) {
    return draw(view, STAGE_FINISH, color, output, commands);
}

wlk_status wlk_view_motion(wlk_view *view, const wlk_image *output, wlk_commands commands) {
    return draw(view, STAGE_MOTION, NULL, output, commands);
}

wlk_status wlk_view_overlay(wlk_view *view, const wlk_image *color, wlk_commands commands) {
    return draw(view, STAGE_OVERLAY, color, NULL, commands);
}

wlk_status wlk_view_layer(wlk_view *view, wlk_layer layer, const wlk_image *output, wlk_commands commands) {
    if (layer < WLK_LAYER_DEPTH || layer > WLK_LAYER_SNOW) {
        return wlk_fail(WLK_INVALID, "the layer %d is not a wlk_layer", (int)layer);
    }
    if (view) {
        view->now.layer = layer;
    }
    return draw(view, STAGE_LAYER, NULL, output, commands);
}
