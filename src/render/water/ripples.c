// Keeps the two tiles of ripples up to date.
#include <math.h>

#include "astro/clock.h"
#include "base/maths.h"
#include "render/water/water.h"

GPU_SHADER(water_ripples_comp);

double wlk_ripples_time_s(const render_frame *frame) {
    const wlk_clocks clocks = wlk_clocks_of(frame->world);
    return ((double)clocks.ticks + (double)clocks.tick_fraction) / WLK_TICKS_PER_SECOND;
}

void wlk_ripples_create(water_ripples *ripples, gpu_scope *scope) {
    ripples->pipeline = wlk_compute_pipeline(scope, &wlk_shader_water_ripples_comp);
}

void wlk_ripples_fit(water_ripples *ripples, const render_frame *frame) {
    const uint32_t side = frame->has_water ? RIPPLE_TEXELS : 1;
    ripples->tiles = wlk_gpu_image(frame->scope, &(gpu_image_desc){"water_ripples", GPU_RGBA16F, side, side,
                                                                   .levels = frame->has_water ? RIPPLE_LEVELS : 1,
                                                                   .usage = GPU_STORAGE, .wrap = GPU_REPEAT});
    if (frame->lost || !frame->has_water) {
        ripples->shown = (struct water_breeze_block){0};
    }
}

void wlk_ripples_update(water_ripples *ripples, const render_frame *frame) {
    const float from = wlk_radiansf(frame->weather.wind_from_deg);
    const struct water_breeze_block block = {
        .downwind = {-sinf(from), cosf(from)},
        .time = (uint32_t)(uint64_t)(0x1p32 * wlk_wrap(wlk_ripples_time_s(frame) / SLOW_PERIOD_S, 1))};
    if (!wlk_same_bytes(&block, &ripples->shown, sizeof block)) {
        gpu_dispatch dispatch = {
            .label = {PREPARING, WATER_GROUP},
            .pipeline = ripples->pipeline,
            .threads = {RIPPLE_TEXELS / 2, RIPPLE_TEXELS / 2, RIPPLE_LEVELS},
            .bindings = {[RIPPLE_LEVELS] = {"water_breeze_block", .data = &block, .bytes = sizeof block}}};
        wlk_bind_levels(&dispatch, ripples->tiles);
        wlk_gpu_dispatch(frame->scope, &dispatch);
    }
    ripples->shown = block;
}
