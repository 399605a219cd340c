// Tells the ground's materials about their rock, and bakes the tile of scree.
#include "base/maths.h"
#include "ground/sand/sand.h"
#include "render/pass.h"
#include "render/stone/blocks.h"
#include "world/ground_look.h"

GPU_SHADER(stone_heap_comp);
GPU_SHADER(stone_heap_level_comp);

_Static_assert(PALETTE_COLORS == MOST_ROCK_COLORS, "the block holds a whole palette");

static const float WIDEST_PARTING_M = 56;
static const float PARTING_RATIO = 0.63f;
static const float JOINT_TURNS[] = {0.5f, 1.85f}; // radians from the dip
static const float JOINT_LEANS[] = {0.16f, -0.22f};

typedef struct stone_pass {
    gpu_pipeline *heap, *heap_level;
    bool is_baked;
} stone_pass;

static void create(void *state, gpu_scope *scope) {
    stone_pass *pass = state;
    pass->heap = wlk_compute_pipeline(scope, &wlk_shader_stone_heap_comp);
    pass->heap_level = wlk_compute_pipeline(scope, &wlk_shader_stone_heap_level_comp);
}

static void bake_heap(const stone_pass *pass, gpu_scope *scope, gpu_image *heap) {
    const gpu_label label = {"ground noise", "terrain"};
    wlk_gpu_dispatch(scope,
                     &(gpu_dispatch){.label = label, .pipeline = pass->heap, .threads = {HEAP_TEXELS, HEAP_TEXELS}});
    for (uint32_t level = 1; level < HEAP_LEVELS; level++) {
        wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = label,
                                                .pipeline = pass->heap_level,
                                                .threads = {HEAP_TEXELS >> level, HEAP_TEXELS >> level},
                                                .bindings = {{"finer", .image = heap, .level = level - 1},
                                                             {"coarser", .image = heap, .level = level}}});
    }
}

// A direction so far from the beds' normal, and turned so far about it from the way that they dip.
static vec3 among_beds(const ground_look *look, float tilt, float turn) {
    const float dip = (float)wlk_radians((double)look->rock.dip_deg);
    const float bearing = (float)wlk_radians((double)look->dip_toward_deg);
    const float down_dip = sinf(tilt) * cosf(turn);
    const float along = sinf(tilt) * sinf(turn);
    const float forward = cosf(tilt) * sinf(dip) + down_dip * cosf(dip);
    return (vec3){forward * sinf(bearing) + along * cosf(bearing), cosf(tilt) * cosf(dip) - down_dip * sinf(dip),
                  along * sinf(bearing) - forward * cosf(bearing)};
}

static void lay_partings(const ground_look *look, struct stone_block *block) {
    block->bedding = among_beds(look, 0, 0);
    float apart_m = WIDEST_PARTING_M;
    for (int i = 0; i < PARTINGS; i++) {
        const int set = i % 3;
        const vec3 normal = set == 2 ? block->bedding : among_beds(look, acosf(JOINT_LEANS[set]), JOINT_TURNS[set]);
        block->partings[i] = (vec4){normal.x, normal.y, normal.z,
                                    set == 2 ? apart_m * look->rock.upright : apart_m / look->rock.upright};
        apart_m *= PARTING_RATIO;
    }
}

static struct stone_block block_of(const ground_look *look) {
    const rock_kind *rock = &look->rock;
    struct stone_block block = {.tint = look->tint,
                                .saturation = look->saturation,
                                .last_color = (float)(rock->color_count - 1),
                                .sand = look->sand,
                                .grain = rock->grain,
                                .bedded = rock->bedded};
    for (uint32_t i = 0; i < rock->color_count; i++) {
        const vec3 color = rock->colors[i];
        block.palette[i] = (vec4){color.x, color.y, color.z, 0};
        block.mean_color.x += color.x / (float)rock->color_count;
        block.mean_color.y += color.y / (float)rock->color_count;
        block.mean_color.z += color.z / (float)rock->color_count;
    }
    lay_partings(look, &block);
    return block;
}

static void prepare(void *state, const render_frame *frame) {
    stone_pass *pass = state;
    const ground_look look = wlk_ground_look_of(frame->world);
    const sand_ripples ripples = wlk_sand_ripples(frame->world);
    struct stone_block block = block_of(&look);
    block.downwind = ripples.downwind;
    block.rippled = ripples.height;
    wlk_gpu_block(frame->scope, "stone_block", &block, sizeof block);

    // Level land has no scree.
    const bool is_wanted = (pass->is_baked && !frame->lost) || frame->block.summit_m > frame->block.floor_m;
    gpu_image *heap = wlk_gpu_image(frame->scope, &(gpu_image_desc){.name = "stone_heap",
                                                                    .format = GPU_RGBA8,
                                                                    .width = is_wanted ? HEAP_TEXELS : 1,
                                                                    .height = is_wanted ? HEAP_TEXELS : 1,
                                                                    .levels = is_wanted ? HEAP_LEVELS : 1,
                                                                    .usage = GPU_STORAGE,
                                                                    .wrap = GPU_REPEAT});
    if (is_wanted && (frame->lost || !pass->is_baked)) {
        bake_heap(pass, frame->scope, heap);
    }
    pass->is_baked = is_wanted;
}

const render_pass wlk_stone_pass = {.state_bytes = sizeof(stone_pass), .create = create, .prepare = prepare};
