// The clouds' pass: its tables, and its description of the sky.
#include "render/clouds/clouds.h"

#include "base/maths.h"
#include "weather/clouds/clouds.h"
#include "weather/clouds/cover.h"

GPU_SHADER(cloud_bounds_comp);
GPU_SHADER(cloud_layer_comp);
GPU_SHADER(cloud_march_comp);
GPU_SHADER(cloud_march_clear_comp);
GPU_SHADER(cloud_march_joined_comp);
GPU_SHADER(cloud_march_joined_clear_comp);
GPU_SHADER(cloud_resolve_comp);
GPU_SHADER(cloud_shadow_comp);
GPU_SHADER(cloud_trace_comp);

// From medium up the shadows have the same texels, so those near the focus do not change with the quality.
static const cloud_quality QUALITIES[] = {
    [WLK_QUALITY_LOW] = {4, 1, 30, 0.008f, 26, 128, 7000},
    [WLK_QUALITY_MEDIUM] = {4, 2, 20, 0.005f, 30, 256, 3500},
    [WLK_QUALITY_HIGH] = {3, 2, 14, 0.0035f, 38, 256, 3500},
    [WLK_QUALITY_ULTRA] = {2, 3, 10, 0.0025f, 52, 512, 7000},
    [WLK_QUALITY_REFERENCE] = {1, 3, 6, 0.002f, 80, 512, 7000},
};

static void create(void *state, gpu_scope *scope) {
    cloud_pass *pass = state;
    pass->trace = wlk_compute_pipeline(scope, &wlk_shader_cloud_trace_comp);
    pass->march = wlk_compute_pipeline(scope, &wlk_shader_cloud_march_comp);
    pass->clear_march = wlk_compute_pipeline(scope, &wlk_shader_cloud_march_clear_comp);
    pass->joined_clear_march = wlk_compute_pipeline(scope, &wlk_shader_cloud_march_joined_clear_comp);
    pass->joined_march = wlk_compute_pipeline(scope, &wlk_shader_cloud_march_joined_comp);
    pass->bounds = wlk_compute_pipeline(scope, &wlk_shader_cloud_bounds_comp);
    pass->resolve = wlk_compute_pipeline(scope, &wlk_shader_cloud_resolve_comp);
    pass->layer = wlk_compute_pipeline(scope, &wlk_shader_cloud_layer_comp);
    pass->shadows.pipeline = wlk_compute_pipeline(scope, &wlk_shader_cloud_shadow_comp);
    wlk_volumes_create(&pass->volumes, scope);
}

static cloud_sky sky_about(const cloud_pass *pass, const render_frame *frame, wlk_point origin) {
    if (frame->omit & WLK_OMIT_CLOUDS) {
        return (cloud_sky){0};
    }
    origin.y = (double)frame->block.place_m;
    return wlk_local_sky(frame->world, &frame->weather, pass->drift, origin);
}

static void describe(void *state, render_frame *frame) {
    cloud_pass *pass = state;
    pass->tables = wlk_clouds_tables(frame->world);
    pass->drift = wlk_clouds_drift(frame->world);
    pass->quality = &QUALITIES[frame->quality];
    pass->sky = sky_about(pass, frame, frame->focus);
    wlk_volumes_describe(&pass->volumes, frame);
    wlk_clouds_average(pass, frame);
}

static void upload(const render_frame *frame, gpu_image_desc desc, const void *data) {
    wlk_gpu_upload_image(wlk_gpu_image(frame->scope, &desc), 0, data);
}

static void upload_tables(const cloud_tables *tables, const render_frame *frame) {
    upload(frame, (gpu_image_desc){"cloud_table", GPU_R8, TABLE_SIDE, TABLE_SIDE, TABLE_LAYERS, .wrap = GPU_REPEAT_XY},
           tables->distance);
    upload(frame, (gpu_image_desc){"cloud_tops", GPU_R8, TABLE_SIDE, TABLE_SIDE, .wrap = GPU_REPEAT}, tables->tops);
    upload(frame, (gpu_image_desc){"cloud_vigour", GPU_RG8, VIGOUR_SIDE, VIGOUR_SIDE, .wrap = GPU_REPEAT},
           tables->vigour);
}

static void upload_noise(const cloud_tables *tables, const render_frame *frame) {
    upload(frame, (gpu_image_desc){"cloud_noise", GPU_RG8, NOISE_SIDE, NOISE_SIDE, NOISE_SIDE, .wrap = GPU_REPEAT},
           tables->noise.voxels);
}

static void prepare(void *state, const render_frame *frame) {
    cloud_pass *pass = state;
    const bool renewed = frame->lost || pass->tables_key != pass->tables->key;
    if (frame->lost) {
        upload_noise(pass->tables, frame);
    }
    if (renewed) {
        upload_tables(pass->tables, frame);
        pass->tables_key = pass->tables->key;
    }
    wlk_clouds_publish(pass, frame, frame->scope, frame->focus, 0);
    wlk_volumes_prepare(&pass->volumes, frame);
    if (pass->owes_bodies) { // no view took the last frame's share
        wlk_volumes_refresh_share(&pass->volumes, frame, "body cache");
    }
    const bool shaded = wlk_clouds_shade(pass, frame, renewed);
    if (pass->owes_shadows && !shaded) {
        wlk_clouds_shade_share(pass, frame, "cloud shadows");
    }
    pass->owes_shadows = !shaded;
    pass->owes_bodies = !frame->settle;
}

void wlk_clouds_publish(const cloud_pass *pass, const render_frame *frame, gpu_scope *scope, wlk_point origin,
                        float pixel_angle) {
    const cloud_sky sky = sky_about(pass, frame, origin);
    const cloud_quality *quality = pass->quality;
    struct clouds_block block = {
        .count = sky.count,
        .bodies = pass->volumes.count,
        .picks = quality->picks,
        .step_m = quality->step_m,
        .step_growth = quality->step_growth,
        .patience = quality->patience,
        // Detail goes once it is finer than a pixel, or much finer than a step.
        .footprint = wlk_clampf(pixel_angle / quality->step_growth, 0.2f, 0.35f),
    };
    for (uint32_t i = 0; i < sky.count; i++) {
        block.layers[i] = sky.layers[i];
        block.from_above[i] = pass->from_above[i];
        block.through[i] = pass->through[i];
    }
    wlk_gpu_block(scope, "clouds_block", &block, sizeof block);
}

uint32_t wlk_clouds_ray_block(const render_view *view) {
    return view->block.still ? 1 : QUALITIES[view->frame->quality].block;
}

float wlk_clouds_change(const cloud_sky *a, const cloud_sky *b) {
    const float misplaced_m = 60.0f;
    float change = a->count == b->count && a->paint_hash == b->paint_hash ? 0.0f : 1.0f;
    for (uint32_t i = 0; i < a->count; i++) {
        const cloud_layer *x = &a->layers[i];
        const cloud_layer *y = &b->layers[i];
        change += (fabsf(x->base_m - y->base_m) + fabsf(x->ceiling_m - y->ceiling_m) +
                   fabsf(x->heap_level_m - y->heap_level_m) + fabsf(x->tower_level_m - y->tower_level_m)) /
                  misplaced_m;
    }
    return change;
}

const render_pass wlk_clouds_pass = {
    .state_bytes = sizeof(cloud_pass),
    .view_state_bytes = sizeof(cloud_view),
    .create = create,
    .describe = describe,
    .prepare = prepare,
    .stages = {[STAGE_SKY] = wlk_clouds_draw, [STAGE_LAYER] = wlk_clouds_write_layer},
};
