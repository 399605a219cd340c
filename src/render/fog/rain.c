// Shafts and the storm grid's steady rain, as a volume that air.glsl reads.
#include "render/fog/rain.h"

#include "world/shafts.h"

#include "base/maths.h"

GPU_SHADER(rain_round_comp);
GPU_SHADER(rain_volume_comp);

static const float GRID_REACH_M = 50000.0f; // from the place
static const float FARTHEST_FOCUS_M = 400000.0f;

enum {
    MARGIN_TEXELS = 8, // so that a tiny picture still has some
    ALL_ROUND_COLUMNS = 96,
    ALL_ROUND_ROWS = 33
};

void wlk_rain_create(gpu_scope *scope) {
    wlk_compute_pipeline(scope, &wlk_shader_rain_round_comp);
    wlk_compute_pipeline(scope, &wlk_shader_rain_volume_comp);
}

void wlk_rain_describe(render_frame *frame) {
    wlk_find_shafts(frame->world, WLK_BETWEEN_TICKS, &frame->shafts);
    const bool steady = frame->extinction.showers.fields && wlk_local_weather_of(frame->world)->most_mm_h > 0;
    const float away_m = (float)hypot(frame->focus.x, frame->focus.z);
    const bool shown = (frame->shafts.count > 0 || steady) && !frame->block.omit_fog && away_m < FARTHEST_FOCUS_M;
    frame->block.rain_range_m = shown ? GRID_REACH_M + away_m : 0;
}

static float fallen(const render_frame *frame, float fall_ms) {
    return (float)wlk_wrap(frame->extinction.drift.age_s * (double)(fall_ms / CURTAIN_HEIGHT_M), 1);
}

// A texel is taller than it is wide, as curtains are.
static gpu_image_desc volume_of(const render_view *view) {
    gpu_image_desc volume = {"rain_volume", GPU_RGBA16F, 1, 1, RAIN_SLICES, .usage = GPU_STORAGE};
    if (view->frame->block.rain_range_m > 0) {
        const wlk_quality quality = view->frame->quality;
        const uint32_t texel_px = quality >= WLK_QUALITY_ULTRA ? 4 : quality == WLK_QUALITY_HIGH ? 8 : 12;
        const bool all_round = view->block.pixel_angle == 0;
        volume.width = all_round ? ALL_ROUND_COLUMNS : view->largest_width / texel_px + MARGIN_TEXELS;
        volume.height = all_round ? ALL_ROUND_ROWS : view->largest_height / (2 * texel_px) + MARGIN_TEXELS;
    }
    return volume;
}

void wlk_rain_publish(const render_view *view) {
    const render_frame *frame = view->frame;
    const wlk_showers *showers = &frame->extinction.showers;
    struct showers_block block = {
        .grid_place = showers->fields ? wlk_grid_place(showers->fields, view->eye.x, view->eye.z) : (vec4){0},
        .clearing_place = wlk_clearing_place(showers->clearing, view->eye.x, view->eye.z),
        .steady = showers->steady,
        .fallen = {fallen(frame, RAIN_FALL_MS), fallen(frame, SNOW_FALL_MS)},
        .grid_next = showers->fields ? showers->fields->next : 0,
        .steady_frozen = frame->weather.snow_fraction,
        .texel_angle = view->block.pixel_angle > 0
                           ? view->block.pixel_angle * (float)view->width / (float)volume_of(view).width
                           : 2 * WLK_PI_F / ALL_ROUND_COLUMNS,
        .count = frame->shafts.count,
    };
    for (uint32_t i = 0; i < block.count; i++) {
        block.shafts[i] = frame->shafts.shafts[i];
        block.shafts[i].foot_m.x -= (float)view->eye.x;
        block.shafts[i].foot_m.y -= (float)view->eye.z;
    }
    wlk_gpu_block(view->scope, "showers_block", &block, sizeof block);
}

void wlk_rain_fill(const render_view *view, gpu_label label) {
    const gpu_image_desc desc = volume_of(view);
    gpu_image *volume = wlk_gpu_image(view->scope, &desc);
    if (view->frame->block.rain_range_m > 0) {
        const gpu_shader *shader = view->width > 0 ? &wlk_shader_rain_volume_comp : &wlk_shader_rain_round_comp;
        wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = label,
                                                      .pipeline = wlk_compute_pipeline(view->frame->scope, shader),
                                                      .threads = {desc.width, RAIN_SLICES, desc.height},
                                                      .bindings = {{.name = "result", .image = volume}}});
    }
}
