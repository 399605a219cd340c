// The cirrus's pass: the map of fibres, and each view's squares, from which the clouds' pass draws it.
#include "render/cirrus/cirrus.h"

#include "render/cirrus/describe.h"
#include "render/sights/causes.h"
#include "weather/clouds/clouds.h"

GPU_SHADER(cirrus_levels_comp);
GPU_SHADER(cirrus_squares_comp);
GPU_SHADER(cirrus_trails_comp);

#define MOST_SQUARES 240000U

typedef struct cirrus_pass {
    gpu_pipeline *trails, *levels;
    bool baked;
    float halo;
} cirrus_pass;

static void create(void *state, gpu_scope *scope) {
    cirrus_pass *pass = state;
    pass->trails = wlk_compute_pipeline(scope, &wlk_shader_cirrus_trails_comp);
    pass->levels = wlk_compute_pipeline(scope, &wlk_shader_cirrus_levels_comp);
    wlk_compute_pipeline(scope, &wlk_shader_cirrus_squares_comp);
}

static cirrus_sky sky_about(const render_frame *frame, wlk_point origin) {
    if (frame->omit & WLK_OMIT_CLOUDS) {
        return (cirrus_sky){0};
    }
    origin.y = (double)frame->block.place_m;
    return wlk_cirrus_sky(wlk_clouds_tables(frame->world), &frame->weather, wlk_clouds_drift(frame->world), origin);
}

static void describe(void *state, render_frame *frame) {
    cirrus_pass *pass = state;
    frame->cirrus = sky_about(frame, frame->focus);
    frame->block.cirrus_m = frame->cirrus.cover > 0 ? frame->cirrus.height_m : 0;
    pass->halo = frame->cirrus.cover > 0 ? wlk_frame_sight_causes(frame).ice : 0;
}

static gpu_image *fibres_image(gpu_scope *scope, uint32_t side, uint32_t levels) {
    return wlk_gpu_image(scope, &(gpu_image_desc){"cirrus_fibres", GPU_RGBA8, side, side, .levels = levels,
                                                  .usage = GPU_STORAGE, .wrap = GPU_REPEAT});
}

// Asking for a buffer at another size gives a new one of zeros, and frees the old.
static void size_sums(gpu_scope *scope, size_t texels) {
    wlk_gpu_buffer(scope, "cirrus_sums", texels * FIBRES_CHANNELS * sizeof(uint32_t));
}

static void bake(const cirrus_pass *pass, gpu_scope *scope) {
    gpu_image *fibres = fibres_image(scope, FIBRES_SIDE, FIBRES_LEVELS);
    size_sums(scope, (size_t)FIBRES_SIDE * FIBRES_SIDE * 4 / 3);
    wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = {"cirrus fibres", "clouds"},
                                            .pipeline = pass->trails,
                                            .threads = {STRANDS, TUFTS + SKEINS}});
    struct cirrus_level_block level = {.side = FIBRES_SIDE};
    for (uint32_t i = 0; i < FIBRES_LEVELS; i++) {
        wlk_gpu_dispatch(scope,
                         &(gpu_dispatch){.label = {"cirrus fibres", "clouds"},
                                         .pipeline = pass->levels,
                                         .threads = {level.side, level.side},
                                         .bindings = {{"cirrus_level_block", .data = &level, .bytes = sizeof level},
                                                      {"fibres_level", .image = fibres, .level = i}}});
        level = (struct cirrus_level_block){
            .side = level.side / 2, .first = level.first + level.side * level.side, .first_finer = level.first};
    }
}

static void prepare(void *state, const render_frame *frame) {
    cirrus_pass *pass = state;
    if (frame->lost) {
        pass->baked = false;
        fibres_image(frame->scope, 1, 1);
    }
    size_sums(frame->scope, 1);
    if (frame->cirrus.cover > 0 && !pass->baked) {
        bake(pass, frame->scope);
        pass->baked = true;
    }
    const struct cirrus_block block = wlk_cirrus_block(&frame->cirrus, 0); // the probe is too coarse for a halo
    wlk_gpu_block(frame->scope, "cirrus_block", &block, sizeof block);
}

static uint32_t squares_along(uint32_t pixels, int32_t bits) {
    return ((pixels - 1) >> bits) + 1;
}

static uint32_t square_count(const render_view *view, int32_t bits) {
    return squares_along(view->largest_width, bits) * squares_along(view->largest_height, bits);
}

static int32_t square_bits(const render_view *view) {
    int32_t bits = 1;
    while (square_count(view, bits) > MOST_SQUARES) {
        bits++;
    }
    return bits;
}

static void publish(void *state, void *view_state, const render_view *view) {
    const cirrus_pass *pass = state;
    bool *has_drawn = view_state; // its buffer is kept from then on, as cirrus comes and goes
    const cirrus_sky sky = sky_about(view->frame, view->eye);
    struct cirrus_block block = wlk_cirrus_block(&sky, view->block.orthographic ? 0 : pass->halo);
    block.square_bits = square_bits(view);
    block.squares = (ivec2){(int32_t)squares_along(view->width, block.square_bits),
                            (int32_t)squares_along(view->height, block.square_bits)};
    wlk_gpu_block(view->scope, "cirrus_block", &block, sizeof block);
    *has_drawn |= block.present;
    const size_t squares = *has_drawn ? square_count(view, block.square_bits) : 1;
    wlk_gpu_buffer(view->scope, "cirrus_squares", sizeof(vec4) * CIRRUS_SQUARE_PLANES * squares);
}

void wlk_cirrus_squares(const render_view *view, gpu_label label) {
    const int32_t bits = square_bits(view);
    if (view->frame->cirrus.cover > 0) {
        wlk_gpu_dispatch(
            view->scope,
            &(gpu_dispatch){.label = label,
                            .pipeline = wlk_compute_pipeline(view->frame->scope, &wlk_shader_cirrus_squares_comp),
                            .threads = {squares_along(view->width, bits), squares_along(view->height, bits)}});
    }
}

const render_pass wlk_cirrus_pass = {
    .state_bytes = sizeof(cirrus_pass),
    .view_state_bytes = sizeof(bool),
    .create = create,
    .describe = describe,
    .prepare = prepare,
    .stages = {[STAGE_SKY] = publish},
};
