// Draws lakes and rivers over the host's picture: one pass finds the surface in each pixel, and another lights it.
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
GPU_SHADER(water_surface_comp);

static const double PATTERN_PERIOD_S = 64; // as in welkin/surfaces.glsl
static const double SLOW_PERIOD_S = 4096;

// In fours.
static const uint32_t MIRROR_STEPS[] = {[WLK_QUALITY_LOW] = 4,
                                        [WLK_QUALITY_MEDIUM] = 8,
                                        [WLK_QUALITY_HIGH] = 8,
                                        [WLK_QUALITY_ULTRA] = 20,
                                        [WLK_QUALITY_REFERENCE] = 48};

typedef struct water_pass {
    gpu_pipeline *surface, *picture, *shade;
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
    pass->surface = wlk_compute_pipeline(scope, &wlk_shader_water_surface_comp);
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
        wlk_ripples_prepare(&pass->ripples, frame);
    }
    wlk_water_maps_prepare(&pass->maps, frame);
}

static void fit_images(const render_view *view, bool is_needed) {
    const uint32_t width = is_needed ? view->largest_width : 1;
    const uint32_t height = is_needed ? view->largest_height : 1;
    wlk_gpu_image(view->scope, &(gpu_image_desc){"water_distance", GPU_R32F, width, height, .usage = GPU_STORAGE});
    wlk_gpu_image(view->scope, &(gpu_image_desc){"water_bodies", GPU_RGBA16F, width, height, .usage = GPU_STORAGE});
    wlk_gpu_image(view->scope, &(gpu_image_desc){"water_facets", GPU_RGBA16F, width, height, .usage = GPU_STORAGE});
}

// Half as large as the view, in whole texels of its last level.
static gpu_image *picture_image(const render_view *view, const char *name, bool is_needed) {
    const uint32_t texel_px = 1U << PICTURE_LEVELS;
    const uint32_t width = is_needed ? (view->largest_width + texel_px - 1) / texel_px * texel_px / 2 : 1;
    const uint32_t height = is_needed ? (view->largest_height + texel_px - 1) / texel_px * texel_px / 2 : 1;
    return wlk_gpu_image(view->scope,
                         &(gpu_image_desc){name, GPU_RGBA16F, width, height, .levels = is_needed ? PICTURE_LEVELS : 1,
                                           .usage = GPU_STORAGE});
}

static void copy_picture(const water_pass *pass, const render_view *view, const char *name, bool has_sky) {
    const uint32_t block[4] = {has_sky};
    gpu_dispatch dispatch = {
        .label = {"water pictures", WATER_GROUP},
        .pipeline = pass->picture,
        .threads = {(view->width + 1) / 2, (view->height + 1) / 2},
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
    return (struct water_view_block){
        .absorption_per_m = look.absorption_per_m,
        .silt_kg_m3 = look.silt_kg_m3,
        .eye_place = {(float)view->eye.x, (float)view->eye.z},
        .near_place = {weathering.pattern_place.x, weathering.pattern_place.z},
        .reach_m = land->reach_m,
        .cell_m = grid_cell_m(land),
        .wind_ms = frame->weather.wind_speed_ms,
        .rain_mm_h = weathering.water.z,
        .time_s = (float)wlk_wrap(time_s, PATTERN_PERIOD_S),
        .slow_turns = (float)wlk_wrap(time_s / SLOW_PERIOD_S, 1),
        .is_endless = !wlk_ground_is_external(frame->world),
        .has_ground = wlk_ground_is_drawn(view),
        .has_last = own->was_kept,
        .mirror_steps = MIRROR_STEPS[frame->quality],
    };
}

static void run(const render_view *view, const char *name, gpu_pipeline *pipeline) {
    wlk_gpu_dispatch(view->scope,
                     &(gpu_dispatch){{name, WATER_GROUP}, pipeline, .threads = {view->width, view->height}});
}

static void draw(void *state, void *view_state, const render_view *view) {
    const water_pass *pass = state;
    water_view *own = view_state;
    if (!view->frame->has_water) {
        return;
    }
    const struct water_view_block block = block_of(view, own);
    wlk_gpu_block(view->scope, "water_view_block", &block, sizeof block);
    fit_images(view, true);
    picture_image(view, "water_last", true);
    run(view, "water surface", pass->surface);
    copy_picture(pass, view, "water_scene", false);
    run(view, "water shading", pass->shade);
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
    fit_images(view, own->is_drawn);
}

const render_pass wlk_water_pass = {
    .state_bytes = sizeof(water_pass),
    .view_state_bytes = sizeof(water_view),
    .create = create,
    .describe = describe,
    .prepare = prepare,
    .stages = {[STAGE_BEGIN] = begin, [STAGE_WATER] = draw, [STAGE_SKY] = keep_picture},
};
