// Draws lakes and rivers over the host's picture: a copy of it to mirror, a coarse outlook, and then each pixel.
#include "render/water/water.h"

#include <math.h>

#include "base/maths.h"
#include "ground/makeup/makeup.h"
#include "render/ground/ground.h"
#include "render/renderer.h"
#include "render/surfaces/surfaces.h"
#include "world/water_look.h"

GPU_SHADER(water_picture_comp);
GPU_SHADER(water_shade_comp);
GPU_SHADER(water_light_comp);
GPU_SHADER(water_outlook_comp);

static const double PATTERN_PERIOD_S = 64; // as in welkin/surfaces.glsl

// Steps come in fours. With none in the outlook, every pixel marches.
static const struct {
    uint32_t block_px, outlook_steps, mirror_steps;
} EFFORTS[] = {[WLK_QUALITY_LOW] = {8, 16, 4},
               [WLK_QUALITY_MEDIUM] = {4, 12, 4},
               [WLK_QUALITY_HIGH] = {4, 16, 8},
               [WLK_QUALITY_ULTRA] = {2, 24, 20},
               [WLK_QUALITY_REFERENCE] = {1, 0, 48}};

// What a group of water_picture.comp takes of the view.
static const uint32_t PICTURE_GROUP_PX[2] = {64, 32};

typedef struct water_pass {
    gpu_pipeline *picture, *light, *outlook, *shade;
    water_maps maps;
    water_ripples ripples;
} water_pass;

typedef struct water_view {
    bool has_images;
    bool is_drawn, was_kept; // in this frame, and in the last
    bool is_kept;
} water_view;

extern const render_pass wlk_water_pass;

static void create(void *state, gpu_scope *scope) {
    water_pass *pass = state;
    pass->light = wlk_compute_pipeline(scope, &wlk_shader_water_light_comp);
    pass->outlook = wlk_compute_pipeline(scope, &wlk_shader_water_outlook_comp);
    pass->picture = wlk_compute_pipeline(scope, &wlk_shader_water_picture_comp);
    pass->shade = wlk_compute_pipeline(scope, &wlk_shader_water_shade_comp);
    wlk_water_maps_create(&pass->maps, scope);
    wlk_ripples_create(&pass->ripples, scope);
}

static void describe(void *state, render_frame *frame) {
    (void)state;
    frame->has_water = wlk_water_basin(frame->world)->grid != NULL;
}

static void prepare(void *state, const render_frame *frame) {
    water_pass *pass = state;
    if (frame->has_water || pass->maps.has_water) {
        wlk_ripples_fit(&pass->ripples, frame);
    }
    wlk_water_maps_prepare(&pass->maps, frame);
}

static uint32_t blocks_in(uint32_t pixels, uint32_t block_px) {
    return (pixels + block_px - 1) / block_px;
}

static void fit_image(const render_view *view, const char *name, gpu_format format, uint32_t block_px, bool is_needed) {
    const uint32_t width = is_needed ? blocks_in(view->largest_width, block_px) : 1;
    const uint32_t height = is_needed ? blocks_in(view->largest_height, block_px) : 1;
    wlk_gpu_image(view->scope, &(gpu_image_desc){name, format, width, height, .usage = GPU_STORAGE});
}

static void fit_images(const render_view *view, bool is_needed) {
    fit_image(view, "water_distance", GPU_R32F, 1, is_needed);
    fit_image(view, "water_outlook", GPU_RGBA16F, EFFORTS[view->frame->quality].block_px, is_needed);
    fit_image(view, "water_light", GPU_RGBA16F, EFFORTS[view->frame->quality].block_px, is_needed);
}

// Half of the view's, in whole groups.
static uint32_t picture_side(uint32_t pixels, int axis) {
    return blocks_in(pixels, PICTURE_GROUP_PX[axis]) * PICTURE_GROUP_PX[axis] / 2;
}

static gpu_image *picture_image(const render_view *view, const char *name, bool is_needed) {
    const uint32_t width = is_needed ? picture_side(view->largest_width, 0) : 1;
    const uint32_t height = is_needed ? picture_side(view->largest_height, 1) : 1;
    return wlk_gpu_image(view->scope,
                         &(gpu_image_desc){name, GPU_RGBA16F, width, height, .levels = is_needed ? PICTURE_LEVELS : 1,
                                           .usage = GPU_STORAGE});
}

static void copy_picture(const water_pass *pass, const render_view *view, const char *name, bool has_sky) {
    const uint32_t block[4] = {has_sky};
    gpu_dispatch dispatch = {
        .label = {has_sky ? "water picture" : PREPARING, WATER_GROUP},
        .pipeline = pass->picture,
        .threads = {blocks_in(view->width, 4), blocks_in(view->height, 4)},
        .bindings = {[PICTURE_LEVELS] = {"water_picture_block", .data = block, .bytes = sizeof block}}};
    wlk_bind_levels(&dispatch, picture_image(view, name, true));
    wlk_gpu_dispatch(view->scope, &dispatch);
}

static void begin(void *state, void *view_state, const render_view *view) {
    (void)state;
    water_view *own = view_state;
    if (own->has_images && !(view->frame->has_water && own->is_drawn)) {
        fit_images(view, false);
        picture_image(view, "water_scene", false);
        picture_image(view, "water_last", false);
        own->has_images = false;
    }
    own->was_kept = own->is_kept && own->has_images && view->block.age > 0;
    own->is_drawn = own->is_kept = false;
}

static struct water_view_block block_of(const render_view *view, const water_view *own) {
    const render_frame *frame = view->frame;
    const height_grid *land = &wlk_water_basin(frame->world)->land;
    const struct weathering_block weathering = wlk_surfaces_weathering(view);
    const water_look look = wlk_water_look_of(frame->world);
    const double time_s = wlk_ripples_time_s(frame);
    const uint32_t block_px = EFFORTS[frame->quality].block_px;
    const vec2 outlook = {(float)blocks_in(view->largest_width, block_px), (float)blocks_in(view->largest_height, block_px)};
    return (struct water_view_block){
        .absorption_per_m = look.absorption_per_m,
        .silt_kg_m3 = look.silt_kg_m3,
        .eye_place = {(float)view->eye.x, (float)view->eye.z},
        .near_place = {weathering.pattern_place.x, weathering.pattern_place.z},
        .reach_m = land->reach_m,
        .cell_m = grid_cell_m(land),
        .uv_per_m = {0.5f / land->reach_m.x, 0.5f / land->reach_m.y},
        .cells = {(float)land->width, (float)land->height},
        .picture_per_px = {0.5f / (float)picture_side(view->largest_width, 0), 0.5f / (float)picture_side(view->largest_height, 1)},
        .outlook_per_px = {1 / (outlook.x * (float)block_px), 1 / (outlook.y * (float)block_px)},
        .outlook_size = outlook,
        .wind_ms = frame->weather.wind_speed_ms,
        .rain_mm_h = weathering.water.z,
        .time_s = (float)wlk_wrap(time_s, PATTERN_PERIOD_S),
        .slow_turns = (float)wlk_wrap(time_s / SLOW_PERIOD_S, 1),
        .is_endless = !wlk_ground_is_external(frame->world),
        .has_ground = wlk_ground_is_drawn(view),
        .has_last = own->was_kept,
        .mirror_steps = EFFORTS[frame->quality].mirror_steps,
        .outlook_steps = view->block.orthographic ? 0 : EFFORTS[frame->quality].outlook_steps,
        .block_px = (int32_t)block_px,
    };
}

static void run(const render_view *view, const char *name, gpu_pipeline *pipeline, uint32_t block_px) {
    wlk_gpu_dispatch(view->scope,
                     &(gpu_dispatch){{name, WATER_GROUP}, pipeline, .threads = {blocks_in(view->width, block_px), blocks_in(view->height, block_px)}});
}

static void draw(void *state, void *view_state, const render_view *view) {
    water_pass *pass = state;
    water_view *own = view_state;
    if (!view->frame->has_water) {
        return;
    }
    const struct water_view_block block = block_of(view, own);
    wlk_gpu_block(view->scope, "water_view_block", &block, sizeof block);
    fit_images(view, true);
    picture_image(view, "water_last", true);
    wlk_gpu_buffer(view->scope, "water_eye_words", 2 * sizeof(vec4));
    // These three do not wait for one another.
    run(view, PREPARING, pass->light, (uint32_t)block.block_px);
    wlk_ripples_update(&pass->ripples, view->frame);
    copy_picture(pass, view, "water_scene", false);
    if (block.outlook_steps > 0) {
        run(view, "water outlook", pass->outlook, (uint32_t)block.block_px);
    }
    run(view, "water shading", pass->shade, 1);
    own->has_images = own->is_drawn = true;
}

static void keep_picture(void *state, void *view_state, const render_view *view) {
    water_view *own = view_state;
    if (own->is_drawn && !view->block.orthographic) {
        copy_picture(state, view, "water_last", true);
        own->is_kept = true;
    }
}

void wlk_water_lend_images(const render_view *view) {
    const water_view *own = wlk_pass_view_state(wlk_view_of(view), &wlk_water_pass);
    fit_image(view, "water_distance", GPU_R32F, 1, own->is_drawn);
}

const render_pass wlk_water_pass = {
    .state_bytes = sizeof(water_pass),
    .view_state_bytes = sizeof(water_view),
    .create = create,
    .describe = describe,
    .prepare = prepare,
    .stages = {[STAGE_BEGIN] = begin, [STAGE_WATER] = draw, [STAGE_SKY] = keep_picture},
};
