#include "render/ground/snow.h"

#include "render/ground/cells.h"
#include "render/surfaces/surfaces.h"

GPU_SHADER(ground_eaves_comp);
GPU_SHADER(ground_halve_relief_comp);
GPU_SHADER(ground_lying_comp);
GPU_SHADER(ground_sastrugi_comp);

void wlk_ground_snow_create(snow_kit *kit, gpu_scope *scope) {
    kit->eaves = wlk_compute_pipeline(scope, &wlk_shader_ground_eaves_comp);
    kit->sastrugi = wlk_compute_pipeline(scope, &wlk_shader_ground_sastrugi_comp);
    kit->halve = wlk_compute_pipeline(scope, &wlk_shader_ground_halve_relief_comp);
    kit->lying = wlk_compute_pipeline(scope, &wlk_shader_ground_lying_comp);
}

void wlk_ground_snow_prepare(snow_kit *kit, const render_frame *frame) {
    const bool is_wanted = wlk_surfaces_overview(frame)->has_snow;
    const uint32_t side = is_wanted ? NOISE_TEXELS : 1;
    gpu_image_desc desc = {"ground_sastrugi", GPU_RGBA16F, side, side, .usage = GPU_STORAGE, .wrap = GPU_REPEAT};
    desc.levels = gpu_full_levels(&desc);
    wlk_gpu_image(frame->scope, &desc);
    if (is_wanted && (frame->lost || !kit->has_tile)) {
        wlk_gpu_dispatch(
            frame->scope,
            &(gpu_dispatch){.label = {"ground noise", "terrain"}, .pipeline = kit->sastrugi, .threads = {side, side}});
        wlk_halve_levels(frame->scope, kit->halve, &desc, (grid_region){0, 0, side, side});
    }
    kit->has_tile = is_wanted;
}

void wlk_ground_snow_map_eaves(const snow_kit *kit, const render_view *view) {
    const bool is_wanted = wlk_surfaces_overview(view->frame)->outline.has_eaves;
    const uint32_t side = is_wanted ? EAVES_TEXELS : 1;
    wlk_gpu_image(view->scope, &(gpu_image_desc){"ground_eaves", GPU_RGBA16F, side, side, .usage = GPU_STORAGE});
    if (is_wanted) {
        wlk_gpu_dispatch(
            view->scope,
            &(gpu_dispatch){.label = {"ground eaves", "terrain"}, .pipeline = kit->eaves, .threads = {side, side}});
    }
}

void wlk_ground_snow_find_lying(const snow_kit *kit, const render_view *view) {
    wlk_surfaces_image(view, "ground_lying", GPU_RGBA16F, 1, view->frame->weathered);
    if (view->frame->weathered) {
        wlk_surfaces_state(view);
        wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"ground lying", "terrain"},
                                                      .pipeline = kit->lying,
                                                      .threads = {view->width, view->height}});
    }
}
