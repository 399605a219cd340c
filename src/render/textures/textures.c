// Keeps the layers' textures in one atlas. A new one is copied into the spare slot over some frames, and then shown.
#include "base/maths.h"
#include "base/sized.h"
#include "render/ground/ground_blocks.h"
#include "render/renderer.h"
#include "render/textures/texture.h"

GPU_SHADER(texture_copy_comp);

enum {
    TEXELS_A_FRAME = 1 << 17,
    SLOTS = ATLAS_COLUMNS * ATLAS_ROWS,
};

_Static_assert(SLOTS > TEXTURE_LAYERS, "a slot is spare");

static const float LATTICE_TILES = 0.5f; // between the middles of hexagons

typedef struct textures_pass {
    gpu_pipeline *copy;
    const wlk_ground_texture *wanted[TEXTURE_LAYERS];
    bool is_due[TEXTURE_LAYERS];
    struct layer_texture shown[TEXTURE_LAYERS];
    bool has_changed;                 // `shown`
    uint32_t layer, slot, level, row; // how far the copy has got
} textures_pass;

extern const render_pass wlk_textures_pass;

wlk_status wlk_renderer_set_ground_texture(wlk_renderer *renderer, wlk_ground_layer layer,
                                           const wlk_ground_texture *texture) {
    const uint32_t index = (uint32_t)layer - 1;
    if (!renderer) {
        return wlk_fail_null("renderer");
    }
    if (index >= TEXTURE_LAYERS) {
        return wlk_fail(WLK_INVALID, "the layer %d is not a wlk_ground_layer", (int)layer);
    }
    textures_pass *pass = wlk_pass_state(renderer, &wlk_textures_pass);
    pass->wanted[index] = texture;
    pass->is_due[index] = texture != NULL;
    if (index == pass->layer) {
        pass->level = pass->row = 0;
    }
    if (!texture) {
        pass->shown[index] = (struct layer_texture){0};
        pass->has_changed = true;
    }
    return WLK_OK;
}

static void create(void *state, gpu_scope *scope) {
    ((textures_pass *)state)->copy = wlk_compute_pipeline(scope, &wlk_shader_texture_copy_comp);
}

static uint32_t spare_slot(const textures_pass *pass) {
    uint32_t taken = 0;
    for (uint32_t layer = 0; layer < TEXTURE_LAYERS; layer++) {
        taken |= pass->shown[layer].per_m.x > 0 ? 1U << pass->shown[layer].slot : 0;
    }
    uint32_t slot = 0;
    while (taken >> slot & 1) {
        slot++;
    }
    return slot;
}

static void show(textures_pass *pass) {
    const wlk_ground_texture *texture = pass->wanted[pass->layer];
    const float spacing_m = LATTICE_TILES * wlk_minf(texture->tile_m.x, texture->tile_m.y);
    pass->shown[pass->layer] =
        (struct layer_texture){.mean_color = texture->mean_color,
                               .own_color = texture->own_color,
                               .per_m = {1 / texture->tile_m.x, 1 / texture->tile_m.y},
                               .slot = pass->slot,
                               .lattice_rows = 2 * (uint32_t)ceilf(0.5f * (float)NEAR_PERIOD_M / spacing_m)};
    pass->is_due[pass->layer] = false;
    pass->has_changed = true;
    pass->level = 0;
}

// Returns how many texels it has copied.
static uint32_t copy_rows(textures_pass *pass, gpu_scope *scope, gpu_image *atlas) {
    const uint32_t side = TEXTURE_SIDE >> pass->level;
    const uint32_t rows = 2 * side * side > TEXELS_A_FRAME ? TEXELS_A_FRAME / (2 * side) : side;
    pass->slot = pass->level + pass->row == 0 ? spare_slot(pass) : pass->slot;
    const struct texture_copy job = {
        {(int)(pass->slot % ATLAS_COLUMNS * 2 * side), (int)(pass->slot / ATLAS_COLUMNS * side + pass->row)},
        {(int)(2 * side), (int)rows}};
    wlk_gpu_upload_buffer(wlk_gpu_buffer(scope, "texture_rows", TEXELS_A_FRAME * sizeof(uint32_t)),
                          pass->wanted[pass->layer]->texels + texture_level_start(pass->level) +
                              (size_t)2 * side * pass->row,
                          sizeof(uint32_t) * 2 * side * rows);
    wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = {"ground textures", "terrain"},
                                            .pipeline = pass->copy,
                                            .threads = {2 * side, rows},
                                            .bindings = {{"copy_block", .data = &job, .bytes = sizeof job},
                                                         {"atlas", .image = atlas, .level = pass->level}}});
    pass->row = (pass->row + rows) % side;
    pass->level += pass->row == 0;
    if (pass->level == TEXTURE_LEVELS) {
        show(pass);
    }
    return 2 * side * rows;
}

// Stays with a layer until it is done.
static bool find_work(textures_pass *pass) {
    for (uint32_t turn = 0; turn < TEXTURE_LAYERS && !pass->is_due[pass->layer]; turn++) {
        pass->layer = (pass->layer + 1) % TEXTURE_LAYERS;
    }
    return pass->is_due[pass->layer];
}

static void start_again(textures_pass *pass) {
    for (uint32_t layer = 0; layer < TEXTURE_LAYERS; layer++) {
        pass->is_due[layer] = pass->wanted[layer] != NULL;
        pass->shown[layer] = (struct layer_texture){0};
    }
    pass->level = pass->row = 0;
    pass->has_changed = true;
}

static gpu_image *atlas_of(const textures_pass *pass, gpu_scope *scope) {
    gpu_image_desc desc = {"ground_atlas", GPU_RGBA8, 1, 1, .usage = GPU_STORAGE};
    for (uint32_t layer = 0; layer < TEXTURE_LAYERS; layer++) {
        if (pass->wanted[layer]) {
            desc.width = ATLAS_COLUMNS * 2 * TEXTURE_SIDE;
            desc.height = ATLAS_ROWS * TEXTURE_SIDE;
            desc.levels = TEXTURE_LEVELS;
        }
    }
    return wlk_gpu_image(scope, &desc);
}

static void prepare(void *state, const render_frame *frame) {
    textures_pass *pass = state;
    if (frame->lost) {
        start_again(pass);
    }
    gpu_image *atlas = atlas_of(pass, frame->scope);
    for (uint32_t copied = 0; (copied < TEXELS_A_FRAME || frame->settle) && find_work(pass);) {
        copied += copy_rows(pass, frame->scope, atlas);
    }
    if (pass->has_changed) {
        wlk_gpu_upload_buffer(wlk_gpu_buffer(frame->scope, "ground_textures", sizeof pass->shown), pass->shown,
                              sizeof pass->shown);
        pass->has_changed = false;
    }
}

const render_pass wlk_textures_pass = {.state_bytes = sizeof(textures_pass), .create = create, .prepare = prepare};
