// Two tiles of ripples, each a sum of waves that run at their own speeds. Phases are found here, in doubles.
#include <math.h>

#include "astro/clock.h"
#include "base/maths.h"
#include "render/water/water.h"

GPU_SHADER(water_ripples_comp);

static const double TENSION_M3_S2 = 7.3e-5; // over the density
static const double GOLDEN = 0.6180339887498949;
static const float AGAINST_WIND = 0.12f; // the steepness of a wave that does not run with the wind

double wlk_ripples_time_s(const render_frame *frame) {
    const wlk_clocks clocks = wlk_clocks_of(frame->world);
    return ((double)clocks.ticks + (double)clocks.tick_fraction) / WLK_TICKS_PER_SECOND;
}

void wlk_ripples_create(water_ripples *ripples, gpu_scope *scope) {
    ripples->pipeline = wlk_compute_pipeline(scope, &wlk_shader_water_ripples_comp);
}

// The waves are the same for any wind, which only weighs them. The slope's deviation along an axis is 1.
static void list_waves(vec4 *waves, double tile_m, double turned, vec2 downwind, double time_s) {
    float variance = 0;
    for (int i = 0; i < RIPPLE_WAVES; i++) {
        const double wanted =
            (double)RIPPLE_LONGEST * pow((double)(RIPPLE_SHORTEST / RIPPLE_LONGEST), (i + 0.5) / RIPPLE_WAVES);
        const double bearing = 2 * WLK_PI * (i * GOLDEN + turned);
        const vec2 cycles = {(float)round(wanted * cos(bearing)), (float)round(wanted * sin(bearing))};
        const float count = hypotf(cycles.x, cycles.y);
        const double per_m = 2 * WLK_PI * (double)count / tile_m;
        const double hertz = sqrt(per_m * ((double)GRAVITY + TENSION_M3_S2 * per_m * per_m)) / (2 * WLK_PI);
        const float with_wind = 0.5f + 0.5f * (cycles.x * downwind.x + cycles.y * downwind.y) / count;
        const float steepness = wlk_lerpf(AGAINST_WIND, 1, with_wind * with_wind);
        waves[i] = (vec4){cycles.x, cycles.y,
                          2 * WLK_PI_F * (float)wlk_wrap(hertz * time_s + i * i * (GOLDEN + turned) * WLK_PI, 1),
                          steepness / count};
        variance += 0.25f * steepness * steepness;
    }
    for (int i = 0; i < RIPPLE_WAVES; i++) {
        waves[i].w /= sqrtf(variance);
    }
}

void wlk_ripples_prepare(water_ripples *ripples, const render_frame *frame) {
    const uint32_t side = frame->has_water ? RIPPLE_TEXELS : 1;
    gpu_image *tiles = wlk_gpu_image(frame->scope, &(gpu_image_desc){"water_ripples", GPU_RGBA16F, side, side,
                                                                     .levels = frame->has_water ? RIPPLE_LEVELS : 1,
                                                                     .usage = GPU_STORAGE, .wrap = GPU_REPEAT});
    struct water_spectrum_block block = {0};
    if (frame->has_water) {
        const double time_s = wlk_ripples_time_s(frame);
        const float from = wlk_radiansf(frame->weather.wind_from_deg);
        const vec2 downwind = {-sinf(from), cosf(from)};
        list_waves(block.waves, (double)FINE_TILE_M, 0, downwind, time_s);
        list_waves(block.waves + RIPPLE_WAVES, (double)BROAD_TILE_M, 0.29, downwind, time_s);
    }
    if (frame->has_water && (frame->lost || !wlk_same_bytes(&block, &ripples->shown, sizeof block))) {
        gpu_dispatch dispatch = {
            .label = {"water ripples", WATER_GROUP},
            .pipeline = ripples->pipeline,
            .threads = {side, side, RIPPLE_LEVELS},
            .bindings = {[RIPPLE_LEVELS] = {"water_spectrum_block", .data = &block, .bytes = sizeof block}}};
        wlk_bind_levels(&dispatch, tiles);
        wlk_gpu_dispatch(frame->scope, &dispatch);
    }
    ripples->shown = block;
}
