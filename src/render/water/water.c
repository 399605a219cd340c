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
    ivec2 block_bits;
    uint32_t outlook_steps, mirror_steps;
} EFFORTS[] = {[WLK_QUALITY_LOW] = {{3, 3}, 12, 4},
               [WLK_QUALITY_MEDIUM] = {{2, 3}, 12, 8},
               [WLK_QUALITY_HIGH] = {{2, 3}, 16, 12},
               [WLK_QUALITY_ULTRA] = {{2, 2}, 24, 20},
               [WLK_QUALITY_REFERENCE] = {{0, 0}, 0, 48}};

// What a group of water_picture.comp takes of the view.
static const ivec2 PICTURE_GROUP_BITS = {6, 5};
static const ivec2 PIXELS = {0, 0};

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

// How many blocks cover so many pixels. A block's sides are powers of two.
static ivec2 blocks_in(uint32_t width, uint32_t height, ivec2 bits) {
    return (ivec2){(int32_t)((width - 1) >> bits.x) + 1, (int32_t)((height - 1) >> bits.y) + 1};
}

static ivec2 most_blocks(const render_view *view, ivec2 bits) {
    return blocks_in(view->largest_width, view->largest_height, bits);
}

static ivec2 regions_of(const render_view *view) {
    const ivec2 bits = EFFORTS[view->frame->quality].block_bits;
    const ivec2 inside = most_blocks(view, (ivec2){bits.x + REGION_BITS_X, bits.y + REGION_BITS_Y});
    return (ivec2){inside.x + 2, inside.y};
}

// Half as large as the view, in whole groups.
static ivec2 picture_size(const render_view *view) {
    const ivec2 groups = most_blocks(view, PICTURE_GROUP_BITS);
    return (ivec2){groups.x << (PICTURE_GROUP_BITS.x - 1), groups.y << (PICTURE_GROUP_BITS.y - 1)};
}

static gpu_image *fit_image(const render_view *view, gpu_image_desc desc, ivec2 size, bool is_needed) {
    desc.width = is_needed ? (uint32_t)size.x : 1;
    desc.height = is_needed ? (uint32_t)size.y : 1;
    desc.levels = is_needed ? desc.levels : 1;
    desc.usage = GPU_STORAGE;
    return wlk_gpu_image(view->scope, &desc);
}

static void fit_distances(const render_view *view, bool is_needed) {
    fit_image(view, (gpu_image_desc){"water_distance", .format = GPU_R32F}, most_blocks(view, PIXELS), is_needed);
}

static gpu_image *picture_image(const render_view *view, const char *name, bool is_needed) {
    return fit_image(view, (gpu_image_desc){name, GPU_RGBA16F, .levels = PICTURE_LEVELS}, picture_size(view),
                     is_needed);
}

static void fit_images(const render_view *view, bool is_needed) {
    const ivec2 blocks = most_blocks(view, EFFORTS[view->frame->quality].block_bits);
    fit_distances(view, is_needed);
    fit_image(view, (gpu_image_desc){"water_outlook", .format = GPU_RGBA16F}, blocks, is_needed);
    fit_image(view, (gpu_image_desc){"water_light", .format = GPU_RGBA16F}, blocks, is_needed);
    picture_image(view, "water_scene", is_needed);
    picture_image(view, "water_last", is_needed);
}

static void copy_picture(const water_pass *pass, const render_view *view, const char *name, bool has_sky) {
    const uint32_t block[4] = {has_sky};
    gpu_dispatch dispatch = {
        .label = {has_sky ? "water picture" : PREPARING, WATER_GROUP},
        .pipeline = pass->picture,
        .threads = {(view->width + 1) / 2, (view->height + 7) / 8},
        .bindings = {[PICTURE_LEVELS] = {"water_picture_block", .data = block, .bytes = sizeof block}}};
    wlk_bind_levels(&dispatch, picture_image(view, name, true));
    wlk_gpu_dispatch(view->scope, &dispatch);
}

static void begin(void *state, void *view_state, const render_view *view) {
    (void)state;
    water_view *own = view_state;
    if (own->has_images && !(view->frame->has_water && own->is_drawn)) {
        fit_images(view, false);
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
    const ivec2 bits = EFFORTS[frame->quality].block_bits;
    const vec2 block_px = {(float)(1 << bits.x), (float)(1 << bits.y)};
    const vec2 outlook = {(float)most_blocks(view, bits).x, (float)most_blocks(view, bits).y};
    return (struct water_view_block){
        .absorption_per_m = look.absorption_per_m,
        .silt_kg_m3 = look.silt_kg_m3,
        .eye_place = {(float)view->eye.x, (float)view->eye.z},
        .near_place = {weathering.pattern_place.x, weathering.pattern_place.z},
        .reach_m = land->reach_m,
        .cell_m = grid_cell_m(land),
        .uv_per_m = {0.5f / land->reach_m.x, 0.5f / land->reach_m.y},
        .cells = {(float)land->width, (float)land->height},
        .picture_per_px = {0.5f / (float)picture_size(view).x, 0.5f / (float)picture_size(view).y},
        .outlook_per_px = {1 / (outlook.x * block_px.x), 1 / (outlook.y * block_px.y)},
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
        .regions_across = regions_of(view).x,
        .block_bits = bits,
        .last_block_px = {(float)view->width - block_px.x, (float)view->height - block_px.y},
    };
}

static void run(const render_view *view, const char *name, gpu_pipeline *pipeline, ivec2 bits) {
    const ivec2 blocks = blocks_in(view->width, view->height, bits);
    wlk_gpu_dispatch(
        view->scope,
        &(gpu_dispatch){{name, WATER_GROUP}, pipeline, .threads = {(uint32_t)blocks.x, (uint32_t)blocks.y}});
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
    wlk_gpu_buffer(view->scope, "water_region_words",
                   (size_t)block.regions_across * (size_t)regions_of(view).y * sizeof(float));
    wlk_gpu_buffer(view->scope, "water_eye_words", 2 * sizeof(vec4));
    // These three do not wait for one another.
    run(view, PREPARING, pass->light, block.block_bits);
    wlk_ripples_update(&pass->ripples, view->frame);
    copy_picture(pass, view, "water_scene", false);
    if (block.outlook_steps > 0) {
        run(view, "water outlook", pass->outlook, block.block_bits);
    }
    run(view, "water shading", pass->shade, PIXELS);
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
    fit_distances(view, own->is_drawn);
}

const render_pass wlk_water_pass = {
    .state_bytes = sizeof(water_pass),
    .view_state_bytes = sizeof(water_view),
    .create = create,
    .describe = describe,
    .prepare = prepare,
    .stages = {[STAGE_BEGIN] = begin, [STAGE_WATER] = draw, [STAGE_SKY] = keep_picture},
};
