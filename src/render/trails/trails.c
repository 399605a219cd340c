// Keeps the trails near the focus and the views' eyes on the GPU, and tells each view where they lie.
#include "render/trails/trails.h"

#include "base/sized.h"
#include "render/host_space.h"
#include "render/renderer.h"
#include "render/trails/atlas.h"
#include "render/trails/layout.h"

#include <math.h>
#include <welkin/shading.h>

GPU_SHADER(trails_find_comp);
GPU_SHADER(trails_trace_comp);

enum {
    SLACK_TILES = 2,  // how far an eye may be from the centre that serves it, along each axis
    UNSURE_RINGS = 4, // what that takes from the reach
    HEAD_BYTES = 32,  // of trail_pixels
    RUN_BYTES = 4 * (1 + RUN_PIXELS * TRAIL_WORDS),
    COUNT_BYTES = 8, // of trail_runs
    MOST_TRACING_THREADS = 1 << 19,
};

// Mirrors wlk_trails_block in shaders/welkin/trails.glsl.
typedef struct trails_block {
    vec2 eye_texels;
    int32_t eye_lap[2];
    vec2 focus;
    float texels_per_m, reach_m;
    host_space space;
    vec2 relief_texel, marks_texel;
} trails_block;

_Static_assert(sizeof(trails_block) <= WLK_TRAILS_UNIFORM_BYTES, "raise WLK_TRAILS_UNIFORM_BYTES");

typedef struct trails_pass {
    gpu_pipeline *find, *trace;
    trail_atlas atlas;
    trail_map map;
    centre_list centres; // of the atlas
    centre_list served;  // those of them that this frame has used, and the next will keep
    wlk_quality quality;
    bool has_mud;
} trails_pass;

typedef struct trails_view {
    trails_block block;
    bool has_pixels;
    uint32_t turn;
} trails_view;

extern const render_pass wlk_trails_pass;

static void create(void *state, gpu_scope *scope) {
    trails_pass *pass = state;
    pass->find = wlk_compute_pipeline(scope, &wlk_shader_trails_find_comp);
    pass->trace = wlk_compute_pipeline(scope, &wlk_shader_trails_trace_comp);
    wlk_trail_atlas_create(&pass->atlas, scope);
}

static void destroy(void *state, const wlk_allocator *allocator) {
    wlk_release(allocator, ((trails_pass *)state)->atlas.room);
}

static int64_t whole_part(double value) {
    const double FARTHEST = 1e15;
    return fabs(value) < FARTHEST ? (int64_t)floor(value) : 0;
}

static const tile_place *centre_near(const centre_list *list, tile_place place) {
    for (uint32_t i = 0; i < list->count; i++) {
        const int64_t east = list->places[i].column - place.column;
        const int64_t south = list->places[i].row - place.row;
        if (east >= -SLACK_TILES && east <= SLACK_TILES && south >= -SLACK_TILES && south <= SLACK_TILES) {
            return &list->places[i];
        }
    }
    return NULL;
}

// A full list gives up its last.
static void add_centre(centre_list *list, tile_place place) {
    list->count += list->count < MOST_CENTRES;
    list->places[list->count - 1] = place;
}

// True if the point needs a new centre.
static bool serve(trails_pass *pass, wlk_point point) {
    const double tile_m = TRAIL_TILE_SIDE * pass->map.texel_m;
    const tile_place place = {whole_part(point.x / tile_m), whole_part(point.z / tile_m)};
    const tile_place *centre = centre_near(&pass->centres, place);
    if (!centre) {
        add_centre(&pass->centres, place);
    }
    if (!centre_near(&pass->served, place)) {
        add_centre(&pass->served, centre ? *centre : place);
    }
    return !centre;
}

// Mud is wet, whatever lies round it.
static void describe(void *state, render_frame *frame) {
    const float LEAST_SOAK = 0.2f;
    trails_pass *pass = state;
    if (wlk_trail_map(frame->world).revision != pass->map.revision) {
        const trail_tile *tile = wlk_trail_tile_after(frame->world, NULL);
        while (tile && (tile->is_sand || tile->soak <= LEAST_SOAK)) {
            tile = wlk_trail_tile_after(frame->world, tile);
        }
        pass->has_mud = tile != NULL;
    }
    frame->weathered |= pass->has_mud;
}

static void prepare(void *state, const render_frame *frame) {
    trails_pass *pass = state;
    const trail_map map = wlk_trail_map(frame->world);
    if (frame->lost || (pass->atlas.room && (map.tile_count == 0 || map.texel_m != pass->map.texel_m))) {
        wlk_trail_atlas_empty(&pass->atlas, frame);
    }
    const bool changed = frame->lost || map.revision != pass->map.revision || frame->quality != pass->quality;
    pass->map = map;
    pass->quality = frame->quality;
    pass->atlas.texel_m = map.texel_m;
    pass->centres = pass->served;
    pass->served.count = 0;
    if (map.tile_count > 0 && (serve(pass, frame->focus) || changed)) {
        wlk_trail_atlas_fill(&pass->atlas, frame, &pass->centres);
    }
}

static void locate(trails_block *block, const trail_atlas *atlas, const render_view *view) {
    const double lap_texels = TABLE_TILES * TRAIL_TILE_SIDE;
    const double texels[2] = {view->eye.x / atlas->texel_m, view->eye.z / atlas->texel_m};
    const int64_t laps[2] = {whole_part(texels[0] / lap_texels), whole_part(texels[1] / lap_texels)};
    const uint32_t rings = atlas->rings > UNSURE_RINGS ? atlas->rings - UNSURE_RINGS : 1;
    block->eye_texels =
        (vec2){(float)(texels[0] - (double)laps[0] * lap_texels), (float)(texels[1] - (double)laps[1] * lap_texels)};
    block->eye_lap[0] = (int32_t)((uint64_t)laps[0] % 256);
    block->eye_lap[1] = (int32_t)((uint64_t)laps[1] % 256);
    block->focus = (vec2){(float)(view->frame->focus.x - view->eye.x), (float)(view->frame->focus.z - view->eye.z)};
    block->texels_per_m = (float)(1 / atlas->texel_m);
    block->reach_m = (float)(rings * TRAIL_TILE_SIDE * atlas->texel_m);
    block->relief_texel = atlas->relief_texel;
    block->marks_texel = atlas->marks_texel;
}

static void begin(void *state, void *view_state, const render_view *view) {
    trails_pass *pass = state;
    trails_view *own = view_state;
    if (pass->map.tile_count > 0 && serve(pass, view->eye)) {
        wlk_trail_atlas_fill(&pass->atlas, view->frame, &pass->centres);
    }
    own->block = (trails_block){.space = wlk_host_space_of(view)};
    if (pass->atlas.room) {
        locate(&own->block, &pass->atlas, view);
    }
    own->has_pixels = own->has_pixels && pass->atlas.room;
    if (!own->has_pixels) {
        wlk_gpu_buffer(view->scope, "trail_pixels", HEAD_BYTES);
        wlk_gpu_buffer(view->scope, "trail_runs", COUNT_BYTES);
    }
}

// Another view may have made the textures larger since this one began.
static trails_block block_of(const wlk_view *view) {
    const trail_atlas *atlas = &((const trails_pass *)wlk_pass_state(view->renderer, &wlk_trails_pass))->atlas;
    trails_block block = ((const trails_view *)wlk_pass_view_state(view, &wlk_trails_pass))->block;
    block.relief_texel = atlas->relief_texel;
    block.marks_texel = atlas->marks_texel;
    return block;
}

static uint32_t runs_across(uint32_t pixels) {
    return (pixels + RUN_PIXELS - 1) / RUN_PIXELS;
}

static void make_pixels(const render_view *view) {
    static const uint32_t NO_RUNS[COUNT_BYTES / sizeof(uint32_t)] = {0};
    const size_t runs = (size_t)runs_across(view->largest_width) * view->largest_height;
    gpu_buffer *list = wlk_gpu_buffer(view->scope, "trail_runs", COUNT_BYTES + sizeof(uint32_t) * runs);
    wlk_gpu_buffer(view->scope, "trail_pixels", HEAD_BYTES + sizeof(uint32_t) * TRAMPLED_WORDS + RUN_BYTES * runs);
    if (view->frame->lost) {
        wlk_gpu_upload_buffer(list, NO_RUNS, sizeof NO_RUNS);
    }
}

void wlk_trails_trace(const render_view *view) {
    const wlk_view *whole = wlk_view_of(view);
    const trails_pass *pass = wlk_pass_state(whole->renderer, &wlk_trails_pass);
    trails_view *own = wlk_pass_view_state(whole, &wlk_trails_pass);
    const trails_block block = block_of(whole);
    if (own->block.texels_per_m == 0) {
        return;
    }
    own->has_pixels = true;
    own->turn = 1 - own->turn;
    make_pixels(view);
    const uint32_t across = runs_across(view->width);
    const uint32_t pixels = RUN_PIXELS * across * view->height;
    const struct trail_view_block runs = {{(int)across, (int)view->height}, own->turn, 0};
    wlk_gpu_block(view->scope, "wlk_trails_block", &block, sizeof block);
    wlk_gpu_block(view->scope, "trail_view_block", &runs, sizeof runs);
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"trail finding", "trails"},
                                                  .pipeline = pass->find,
                                                  .threads = {across, view->height}});
    wlk_gpu_dispatch(view->scope,
                     &(gpu_dispatch){.label = {"trail relief", "trails"},
                                     .pipeline = pass->trace,
                                     .threads = {pixels < MOST_TRACING_THREADS ? pixels : MOST_TRACING_THREADS}});
}

uint64_t wlk_trails_uploaded(const wlk_renderer *renderer) {
    return ((const trails_pass *)wlk_pass_state(renderer, &wlk_trails_pass))->atlas.uploads;
}

static wlk_texture texture_of(const wlk_view *view, const char *name) {
    const gpu_exported image = wlk_gpu_export(view->now.scope, name);
    return (wlk_texture){image.handle, image.view, image.sampler, image.layout, 0};
}

wlk_status wlk_view_trails_inputs(const wlk_view *view, wlk_trails_inputs *inputs) {
    const wlk_status status = wlk_view_has_begun(view);
    if (status != WLK_OK) {
        return status;
    }
    const trails_block block = block_of(view);
    wlk_trails_inputs result = {.size = sizeof result,
                                .relief = texture_of(view, "wlk_trail_relief"),
                                .marks = texture_of(view, "wlk_trail_marks")};
    memcpy(result.uniforms, &block, sizeof block);
    return WLK_WRITE_SIZED(wlk_trails_inputs, inputs, &result);
}

const render_pass wlk_trails_pass = {
    .state_bytes = sizeof(trails_pass),
    .view_state_bytes = sizeof(trails_view),
    .create = create,
    .destroy = destroy,
    .describe = describe,
    .prepare = prepare,
    .stages = {[STAGE_BEGIN] = begin},
};
