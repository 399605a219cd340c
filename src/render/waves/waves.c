// Keeps the waves' texture, and tells each view where its windows lie: for passes, and for a host's shaders.
#include <welkin/shading.h>

#include "astro/clock.h"
#include "base/sized.h"
#include "ground/waves/waves.h"
#include "render/host_space.h"
#include "render/renderer.h"
#include "render/water/water.h"

enum {
    MAP_LEVELS = 4
};

// Mirrors wlk_waves_block in shaders/welkin/waves.glsl.
typedef struct waves_block {
    vec4 windows[WAVE_WINDOWS];
    vec2 focus;
    float cells, reach_cells;
    host_space space;
    float fade_per_cell, unused[3];
} waves_block;

_Static_assert(sizeof(waves_block) <= WLK_WAVES_UNIFORM_BYTES, "raise WLK_WAVES_UNIFORM_BYTES");

typedef struct map_block {
    grid_shape grid;
    int padding[3];
    int height, rise, foam;
    float finest_m, to_come, unused[3];
} map_block;

typedef struct waves_pass {
    gpu_pipeline *unpack;
    wave_windows shown; // in the texture; its grid may have gone since
    uint64_t grid_id;   // 0 for no waves
    map_block block;
} waves_pass;

GPU_SHADER(waves_map_comp);

extern const render_pass wlk_waves_pass;

static void create(void *state, gpu_scope *scope) {
    ((waves_pass *)state)->unpack = wlk_compute_pipeline(scope, &wlk_shader_waves_map_comp);
}

// The host may be reading the last contents.
static gpu_image *fit_map(const render_frame *frame, uint32_t cells) {
    gpu_image *map =
        wlk_gpu_image(frame->scope, &(gpu_image_desc){"wlk_waves_map", GPU_RGBA16F, cells, WAVE_WINDOWS * cells,
                                                      .levels = cells > 1 ? MAP_LEVELS : 1, .usage = GPU_STORAGE});
    wlk_gpu_share(frame->device);
    return map;
}

static void unpack(const waves_pass *pass, const render_frame *frame, gpu_buffer *words) {
    const uint32_t cells = (uint32_t)pass->block.grid.columns;
    gpu_dispatch dispatch = {
        .label = {"waves map", "waves"},
        .pipeline = pass->unpack,
        .threads = {cells, WAVE_WINDOWS * cells / 4},
        .bindings = {[MAP_LEVELS] = {"waves_map_block", .data = &pass->block, .bytes = sizeof pass->block},
                     {"wave_words", .buffer = words}}};
    wlk_bind_levels(&dispatch, fit_map(frame, cells));
    wlk_gpu_dispatch(frame->scope, &dispatch);
}

static void prepare(void *state, const render_frame *frame) {
    waves_pass *pass = state;
    const wave_windows *windows = wlk_wave_windows(frame->world);
    if (!windows || windows->grid->recorder != frame->device) {
        if (pass->grid_id != 0 || frame->lost) {
            fit_map(frame, 1);
        }
        pass->grid_id = 0;
        return;
    }
    const map_block block = {.grid = windows->grid->shape,
                             .height = windows->fields.height,
                             .rise = windows->fields.rise,
                             .foam = windows->fields.foam,
                             .finest_m = (float)windows->finest_m,
                             .to_come = wave_rise_to_come(windows, wlk_clocks_of(frame->world).tick_fraction)};
    if (frame->lost || windows->grid->id != pass->grid_id || windows->ticks != pass->shown.ticks ||
        !wlk_same_bytes(&block, &pass->block, sizeof block)) {
        *pass = (waves_pass){pass->unpack, *windows, windows->grid->id, block};
        unpack(pass, frame, windows->grid->words_on_gpu);
    }
}

static void begin(void *state, void *view_state, const render_view *view) {
    const waves_pass *pass = state;
    const wave_windows *windows = &pass->shown;
    waves_block *block = view_state;
    *block = (waves_block){.space = wlk_host_space_of(view)};
    if (pass->grid_id != 0) {
        for (int i = 0; i < WAVE_WINDOWS; i++) {
            block->windows[i] =
                (vec4){(float)(wave_corner_m(windows, i, 0) - view->eye.x),
                       (float)(wave_corner_m(windows, i, 1) - view->eye.z), (float)(1 / wave_cell_m(windows, i)), 0};
        }
        block->focus = (vec2){(float)(windows->focus.x - view->eye.x), (float)(windows->focus.z - view->eye.z)};
        block->cells = (float)pass->block.grid.columns;
        block->reach_cells = 0.5f * block->cells - FADE_MARGIN_CELLS;
        block->fade_per_cell = FADES_IN_A_WINDOW / block->cells;
    }
    wlk_gpu_block(view->scope, "wlk_waves_block", block, sizeof *block);
}

wlk_status wlk_view_waves_inputs(const wlk_view *view, wlk_waves_inputs *inputs) {
    wlk_waves_inputs result = {.size = sizeof result};
    const wlk_status status = wlk_view_has_begun(view);
    if (status == WLK_OK) {
        const gpu_exported map = wlk_gpu_export(view->now.scope, "wlk_waves_map");
        result.texture = (wlk_texture){map.handle, map.view, map.sampler, map.layout, 0};
        memcpy(result.uniforms, wlk_pass_view_state(view, &wlk_waves_pass), sizeof(waves_block));
    }
    return status ? status : WLK_WRITE_SIZED(wlk_waves_inputs, inputs, &result);
}

const render_pass wlk_waves_pass = {
    .state_bytes = sizeof(waves_pass),
    .view_state_bytes = sizeof(waves_block),
    .create = create,
    .prepare = prepare,
    .stages = {[STAGE_BEGIN] = begin},
};
