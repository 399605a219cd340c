// Wets and snows the host's lit picture.
#include "render/surfaces/surfaces.h"

#include "render/surfaces/roofs.h"

#include "render/surfaces/scene.h"

GPU_SHADER(surface_coat_comp);
GPU_SHADER(surface_hail_comp);
GPU_SHADER(surface_layer_comp);
GPU_SHADER(surface_scene_comp);

#define GROUP "surfaces"

// In fours.
static const uint32_t MIRROR_STEPS[] = {[WLK_QUALITY_LOW] = 8,
                                        [WLK_QUALITY_MEDIUM] = 8,
                                        [WLK_QUALITY_HIGH] = 8,
                                        [WLK_QUALITY_ULTRA] = 24,
                                        [WLK_QUALITY_REFERENCE] = 64};

typedef struct surfaces_pass {
    gpu_pipeline *scene, *coat, *hail, *layer;
    surface_roofs roofs;
} surfaces_pass;

typedef struct surfaces_view {
    mirrored_scene scene;
    bool has_scene; // from the last frame
    bool has_images;
    bool is_coated; // in this frame
    bool is_wet;
} surfaces_view;

static void create(void *state, gpu_scope *scope) {
    surfaces_pass *pass = state;
    pass->scene = wlk_compute_pipeline(scope, &wlk_shader_surface_scene_comp);
    pass->coat = wlk_compute_pipeline(scope, &wlk_shader_surface_coat_comp);
    pass->hail = wlk_compute_pipeline(scope, &wlk_shader_surface_hail_comp);
    pass->layer = wlk_compute_pipeline(scope, &wlk_shader_surface_layer_comp);
}

static void destroy(void *state, const wlk_allocator *allocator) {
    wlk_roofs_release(&((surfaces_pass *)state)->roofs, allocator);
}

static void prepare(void *state, const render_frame *frame) {
    // For a view that has drawn no ground.
    wlk_gpu_image(frame->scope,
                  &(gpu_image_desc){.name = "ground_lying", .format = GPU_RGBA16F, .width = 1, .height = 1});
    wlk_roofs_prepare(&((surfaces_pass *)state)->roofs, frame, wlk_surfaces_overview(frame)->has_snow);
}

gpu_image *wlk_surfaces_image(const render_view *view, const char *name, gpu_format format, uint32_t shrink,
                              bool needed) {
    const uint32_t width = needed ? (view->largest_width + shrink - 1) / shrink : 1;
    const uint32_t height = needed ? (view->largest_height + shrink - 1) / shrink : 1;
    return wlk_gpu_image(view->scope, &(gpu_image_desc){name, format, width, height, .usage = GPU_STORAGE});
}

gpu_image *wlk_surfaces_state(const render_view *view) {
    return wlk_surfaces_image(view, "surface_state", GPU_RGBA8, 1, view->frame->weathered);
}

static void begin(void *state, void *view_state, const render_view *view) {
    surfaces_pass *pass = state;
    surfaces_view *own = view_state;
    own->has_scene = own->is_coated && own->is_wet && view->block.age > 0 && !view->frame->lost;
    own->is_coated = false;
    if (view->frame->weathered) {
        wlk_roofs_publish(&pass->roofs, view);
        own->is_wet = wlk_surfaces_overview(view->frame)->is_wet;
    } else if (own->has_images) {
        wlk_surfaces_state(view);
        wlk_mirrored_shrink(view);
    }
    own->has_images = view->frame->weathered;
}

static void describe_materials(const render_view *view, struct surfaces_block *block) {
    for (int i = 0; i < 3; i++) {
        const double *axis = view->frame->space.axes[i];
        block->axes[i] = (vec4){(float)axis[0], (float)axis[1], (float)axis[2], 0};
    }
    if (view->host_normals) {
        block->normal_decode = view->normals_format == GPU_RGBA8 ? (vec2){2, -1} : (vec2){1, 0};
    }
    block->has_albedo = view->host_albedo != NULL;
    block->has_finish = view->host_finish != NULL;
}

static void find_scene(const surfaces_pass *pass, surfaces_view *own, const render_view *view,
                       struct surfaces_block *block) {
    if (!own->is_wet) {
        wlk_mirrored_shrink(view);
        return;
    }
    if (!own->has_scene) {
        wlk_mirrored_turn(&own->scene, view, block);
        wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"surface scene", GROUP},
                                                      .pipeline = pass->scene,
                                                      .threads = {(view->width + 1) / 2, (view->height + 1) / 2}});
    }
    wlk_mirrored_turn(&own->scene, view, block);
    block->mirror_steps = MIRROR_STEPS[view->frame->quality];
}

static void coat(void *state, void *view_state, const render_view *view) {
    const surfaces_pass *pass = state;
    surfaces_view *own = view_state;
    if (!view->frame->weathered) {
        return;
    }
    struct surfaces_block block = {.hail_layers = wlk_surfaces_hail_layers(view->frame)};
    describe_materials(view, &block);
    find_scene(pass, own, view, &block);
    wlk_surfaces_list_lamps(view, &block);
    wlk_surfaces_state(view);
    // An image that the host lacks is not read, and any will stand for it.
    gpu_image *none = wlk_surfaces_image(view, "no_material", GPU_RGBA8, 1, false);
    wlk_gpu_dispatch(
        view->scope,
        &(gpu_dispatch){.label = {"surface coat", GROUP},
                        .pipeline = pass->coat,
                        .threads = {view->width, view->height},
                        .bindings = {{"surfaces_block", .data = &block, .bytes = sizeof block},
                                     {"host_normals", .image = view->host_normals ? view->host_normals : none},
                                     {"host_albedo", .image = view->host_albedo ? view->host_albedo : none},
                                     {"host_finish", .image = view->host_finish ? view->host_finish : none}}});
    if (block.hail_layers > 0) {
        wlk_gpu_dispatch(view->scope,
                         &(gpu_dispatch){.label = {"surface hail", GROUP},
                                         .pipeline = pass->hail,
                                         .threads = {view->width, view->height},
                                         .bindings = {{"surfaces_block", .data = &block, .bytes = sizeof block}}});
    }
    own->is_coated = true;
}

static void write_layer(void *state, void *view_state, const render_view *view) {
    const surfaces_pass *pass = state;
    const surfaces_view *own = view_state;
    if (view->layer != WLK_LAYER_WETNESS && view->layer != WLK_LAYER_SNOW) {
        return;
    }
    float chosen[4] = {0};
    chosen[view->layer == WLK_LAYER_WETNESS] = own->is_coated ? 1 : 0;
    wlk_surfaces_state(view);
    wlk_gpu_dispatch(view->scope,
                     &(gpu_dispatch){.label = {"layer", "view"},
                                     .pipeline = pass->layer,
                                     .threads = {view->width, view->height},
                                     .bindings = {{"layer_block", .data = chosen, .bytes = sizeof chosen}}});
}

const render_pass wlk_surfaces_pass = {
    .state_bytes = sizeof(surfaces_pass),
    .view_state_bytes = sizeof(surfaces_view),
    .create = create,
    .destroy = destroy,
    .prepare = prepare,
    .stages = {[STAGE_BEGIN] = begin, [STAGE_SURFACES] = coat, [STAGE_LAYER] = write_layer},
};
