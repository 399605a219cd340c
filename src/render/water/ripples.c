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

void wlk_ripples_prepare(water_ripples *ripples, const render_frame *frame) {
    const uint32_t side = frame->has_water ? RIPPLE_TEXELS : 1;
    gpu_image *tiles = wlk_gpu_image(frame->scope, &(gpu_image_desc){"water_ripples", GPU_RGBA16F, side, side,
                                                                     .levels = frame->has_water ? RIPPLE_LEVELS : 1,
                                                                     .usage = GPU_STORAGE, .wrap = GPU_REPEAT});
    struct water_breeze_block block = {0};
    if (frame->has_water) {
        const float from = wlk_radiansf(frame->weather.wind_from_deg);
        block.downwind = (vec2){-sinf(from), cosf(from)};
        block.time = (uint32_t)(uint64_t)(0x1p32 * wlk_wrap(wlk_ripples_time_s(frame) / SLOW_PERIOD_S, 1));
    }
    if (frame->has_water && (frame->lost || !wlk_same_bytes(&block, &ripples->shown, sizeof block))) {
        gpu_dispatch dispatch = {
            .label = {"water ripples", WATER_GROUP},
            .pipeline = ripples->pipeline,
            .threads = {side, side, RIPPLE_LEVELS},
            .bindings = {[RIPPLE_LEVELS] = {"water_breeze_block", .data = &block, .bytes = sizeof block}}};
        wlk_bind_levels(&dispatch, tiles);
        wlk_gpu_dispatch(frame->scope, &dispatch);
    }
    ripples->shown = block;
}
