// Draws the rocks. Their shadows are mapped before the ground is shaded; afterwards a thin pass of triangles finds the
// pixels that show them, and a compute shader makes those the ground's own.
#include "ground/rocks/rocks.h"

#include "base/maths.h"
#include "ground/makeup/makeup.h"
#include "render/ground/ground.h"
#include "render/ground/target.h"
#include "render/rocks/choice.h"

GPU_SHADER(rock_cast_comp);
GPU_SHADER(rock_mesh_frag);
GPU_SHADER(rock_mesh_vert);
GPU_SHADER(rock_place_comp);
GPU_SHADER(rock_shade_comp);
GPU_SHADER(rock_shadows_comp);
GPU_SHADER(rock_weathered_comp);

#define GROUP "rocks"

// Along a cascade's side, for each pixel of the picture's diagonal.
static const float SHADOW_TEXELS[] = {[WLK_QUALITY_LOW] = 0.15f,
                                      [WLK_QUALITY_MEDIUM] = 0.29f,
                                      [WLK_QUALITY_HIGH] = 0.6f,
                                      [WLK_QUALITY_ULTRA] = 0.6f,
                                      [WLK_QUALITY_REFERENCE] = 0.6f};
static const float FEWEST_TEXELS = 96, MOST_TEXELS = 1536;
static const float FINEST_CASCADE_M = 12, COARSEST_CASCADE_M = 480;

static const float CASCADE_LEAD = 0.38f; // of its side: how far ahead of a level eye its middle lies

typedef struct rock_store {
    rock_cache cache;
    rock_choice choice;
} rock_store;

typedef struct rocks_pass {
    gpu_pipeline *cast, *place, *shadows, *mesh[2], *shade, *weathered;
    rock_store *store; // null while there are no rocks
    bool has_meshes;
} rocks_pass;

typedef struct rocks_view {
    uint32_t counts[ROCK_LEVELS]; // in this frame
    target_size ids_size;
} rocks_view;

static void create(void *state, gpu_scope *scope) {
    rocks_pass *pass = state;
    pass->cast = wlk_compute_pipeline(scope, &wlk_shader_rock_cast_comp);
    pass->place = wlk_compute_pipeline(scope, &wlk_shader_rock_place_comp);
    pass->shadows = wlk_compute_pipeline(scope, &wlk_shader_rock_shadows_comp);
    pass->shade = wlk_compute_pipeline(scope, &wlk_shader_rock_shade_comp);
    pass->weathered = wlk_compute_pipeline(scope, &wlk_shader_rock_weathered_comp);
    for (int reversed = 0; reversed < 2; reversed++) {
        pass->mesh[reversed] = wlk_gpu_pipeline(scope, &(gpu_pipeline_desc){.vertex = &wlk_shader_rock_mesh_vert,
                                                                            .fragment = &wlk_shader_rock_mesh_frag,
                                                                            .color_format = GPU_R32F,
                                                                            .reversed_depth = reversed});
    }
}

static void destroy(void *state, const wlk_allocator *allocator) {
    rocks_pass *pass = state;
    wlk_release(allocator, pass->store);
    pass->store = NULL;
}

static void prepare(void *state, const render_frame *frame) {
    rocks_pass *pass = state;
    const rock_rules rules = wlk_rock_rules(frame->world);
    wlk_gpu_image(frame->scope,
                  &(gpu_image_desc){.name = "rock_shadows", .format = GPU_RGBA16F, .width = 1, .height = 1});
    pass->has_meshes &= !frame->lost;
    if (rules.cover == 0 || wlk_ground_is_external(frame->world)) {
        destroy(pass, frame->allocator);
        return;
    }
    pass->store = pass->store ? pass->store : wlk_allocate(frame->allocator, 1, sizeof *pass->store);
    if (!pass->store || (!pass->has_meshes && wlk_rock_meshes_upload(frame) != WLK_OK)) {
        wlk_gpu_abandon(frame->device, WLK_OUT_OF_MEMORY);
        return;
    }
    pass->has_meshes = true;
    wlk_rock_cache_begin(&pass->store->cache, frame, &rules);
}

// The cascades widen evenly up to one that holds every rock. They move by whole texels, and the finest by doublings.
static struct rocks_block lay_cascades(const render_view *view, const rock_viewpoint *from) {
    const struct view_block *own = &view->block;
    const float diagonal_px = hypotf((float)view->largest_width, (float)view->largest_height);
    const float asked = wlk_clampf(SHADOW_TEXELS[view->frame->quality] * diagonal_px, FEWEST_TEXELS, MOST_TEXELS);
    struct rocks_block block = {.texels = SHADOW_TILE * ceilf(asked / SHADOW_TILE)};
    const float finest_m =
        FINEST_CASCADE_M *
        exp2f(roundf(log2f(wlk_maxf((own->orthographic ? 2.5f : 4) * from->above_m, 3) / FINEST_CASCADE_M)));
    const float growth = own->orthographic ? 1.7f : wlk_maxf(cbrtf(COARSEST_CASCADE_M / finest_m), 1.3f);
    float side_m = own->orthographic ? finest_m : wlk_maxf(finest_m, FINEST_CASCADE_M);
    for (int index = 0; index < ROCK_CASCADES; index++) {
        const double texel_m = (double)(side_m / block.texels);
        const float lead_m = CASCADE_LEAD * side_m;
        const double x = round((view->eye.x + (double)(from->at.x + lead_m * from->ahead.x)) / texel_m) * texel_m;
        const double z = round((view->eye.z + (double)(from->at.z + lead_m * from->ahead.y)) / texel_m) * texel_m;
        block.cascades[index] = (vec4){(float)(x - view->eye.x), (float)(z - view->eye.z), 1 / side_m, 0};
        side_m *= growth;
    }
    return block;
}

static void map_shadows(const rocks_pass *pass, const render_view *view, const struct rocks_block *block) {
    const rock_choice *choice = &pass->store->choice;
    const uint32_t side = 2 * (uint32_t)block->texels;
    gpu_scope *scope = view->scope;
    gpu_buffer *chosen = wlk_gpu_buffer(scope, "rocks_chosen", sizeof choice->sorted);
    wlk_gpu_buffer(scope, "rocks_placed", MOST_CHOSEN * sizeof(struct placed_rock));
    wlk_gpu_buffer(scope, "rock_casters", MOST_CHOSEN * sizeof(struct rock_caster));
    wlk_gpu_buffer(scope, "rock_bounds", MOST_CHOSEN * sizeof(vec4));
    wlk_gpu_image(scope, &(gpu_image_desc){"rock_shadows", GPU_RGBA16F, side, side, .usage = GPU_STORAGE});
    if (choice->count > 0) {
        wlk_gpu_upload_buffer(chosen, choice->sorted, choice->count * sizeof choice->sorted[0]);
        wlk_gpu_block(scope, "rocks_block", block, sizeof *block);
        wlk_gpu_dispatch(
            scope,
            &(gpu_dispatch){.label = {"rock shadows", GROUP}, .pipeline = pass->cast, .threads = {choice->count}});
        wlk_gpu_dispatch(
            scope,
            &(gpu_dispatch){.label = {"rock shadows", GROUP}, .pipeline = pass->shadows, .threads = {side, side}});
    }
}

static void choose(void *state, void *view_state, const render_view *view) {
    const rocks_pass *pass = state;
    rocks_view *own = view_state;
    memset(own->counts, 0, sizeof own->counts);
    wlk_gpu_block(view->scope, "rocks_block", &(struct rocks_block){0}, sizeof(struct rocks_block));
    if (!pass->store) {
        return;
    }
    const rock_viewpoint from = wlk_rock_viewpoint(view);
    struct rocks_block block = lay_cascades(view, &from);
    wlk_choose_rocks(&pass->store->cache, view, &from, &pass->store->choice);
    memcpy(own->counts, pass->store->choice.counts, sizeof own->counts);
    block.count = pass->store->choice.count;
    map_shadows(pass, view, &block);
}

static void draw_meshes(const rocks_pass *pass, const rocks_view *own, const render_view *view, gpu_image *ids) {
    uint32_t first = 0;
    for (uint32_t level = 0; level < ROCK_LEVELS; first += own->counts[level++]) {
        struct rock_draw_block job = wlk_rock_level(level);
        job.first_rock = first;
        if (own->counts[level] > 0) {
            wlk_gpu_draw(view->scope,
                         &(gpu_draw){.label = {"rock meshes", GROUP},
                                     .pipeline = pass->mesh[view->block.reversed_depth != 0],
                                     .color = ids,
                                     .depth = view->host_depth,
                                     .viewport = {view->camera.corner_px[0], view->camera.corner_px[1], view->width,
                                                  view->height},
                                     .clear_color = first == 0,
                                     .count = job.vertices,
                                     .instances = own->counts[level],
                                     .bindings = {{"rock_draw_block", .data = &job, .bytes = sizeof job}}});
        }
    }
}

static void draw(void *state, void *view_state, const render_view *view) {
    const rocks_pass *pass = state;
    rocks_view *own = view_state;
    gpu_image *ids = pass->store ? wlk_target_image(&own->ids_size, view, "rock_ids", GPU_ATTACHMENT) : NULL;
    uint32_t count = 0;
    for (int level = 0; level < ROCK_LEVELS; level++) {
        count += own->counts[level];
    }
    if (count == 0 || !wlk_ground_is_drawn(view)) {
        return;
    }
    wlk_gpu_dispatch(view->scope,
                     &(gpu_dispatch){.label = {"rock placing", GROUP}, .pipeline = pass->place, .threads = {count}});
    draw_meshes(pass, own, view, ids);
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"rock shading", GROUP},
                                                  .pipeline = view->frame->weathered ? pass->weathered : pass->shade,
                                                  .threads = {view->width, view->height}});
}

const render_pass wlk_rocks_pass = {
    .state_bytes = sizeof(rocks_pass),
    .view_state_bytes = sizeof(rocks_view),
    .create = create,
    .destroy = destroy,
    .prepare = prepare,
    .stages = {[STAGE_BEGIN] = choose, [STAGE_GROUND] = draw},
};
