#include "render/shelter/shelter.h"

#include <welkin/shelter_map.h>
#include <welkin/terrain.h>

#include "base/sized.h"
#include "render/renderer.h"
#include "world/shelter/fall.h"

GPU_SHADER(shelter_copy_comp);
GPU_SHADER(shelter_trace_comp);

#define SLANT_STEP 0.01  // moves the shadow of a roof 3 m up by a quarter of a texel
#define DATUM_STEP_M 4.0 // the texels turn about the datum as the slant changes, so it stays near the ground
#define PERIOD_M (SHELTER_TEXELS * SHELTER_TEXEL_M * (1 << (SHELTER_LEVELS - 1)))

// Mirrors wlk_shelter_block in shaders/welkin/shelter.glsl.
typedef struct inputs_block {
    vec4 axes[3];
    vec3 eye;
    float metres_per_unit;
    vec3 fall;
    float top_m;
    vec2 slant, eye_from_middle_m, middle_m;
    float datum_m;
    float unused;
} inputs_block;

_Static_assert(sizeof(inputs_block) <= WLK_SHELTER_UNIFORM_BYTES, "raise WLK_SHELTER_UNIFORM_BYTES");

static void create(void *state, gpu_scope *scope) {
    shelter_pass *pass = state;
    pass->trace = wlk_compute_pipeline(scope, &wlk_shader_shelter_trace_comp);
    pass->copy = wlk_compute_pipeline(scope, &wlk_shader_shelter_copy_comp);
}

static void destroy(void *state, const wlk_allocator *allocator) {
    wlk_release(allocator, ((shelter_pass *)state)->work.rows);
}

static bool is_needed(const shelter_pass *pass, const render_frame *frame) {
    return wlk_blockers_of(frame->world)->count > 0 || pass->drawn.width > 0;
}

wlk_point wlk_shelter_fall(const shelter_pass *pass) {
    const double *slant = pass->tiles.slant;
    const double down = 1 / sqrt(1 + slant[0] * slant[0] + slant[1] * slant[1]);
    return (wlk_point){slant[0] * down, -down, slant[1] * down};
}

static void follow_slant(shelter_pass *pass, const render_frame *frame) {
    shelter_tiles *tiles = &pass->tiles;
    const vec3 fall_ms = wlk_fall_ms(frame->world, frame->focus.x, frame->focus.z);
    const double slant[2] = {(double)(fall_ms.x / -fall_ms.y), (double)(fall_ms.z / -fall_ms.y)};
    double ground_m = 0;
    (void)wlk_ground_height_at(frame->world, frame->focus.x, frame->focus.z, &ground_m); // the focus is finite
    const double datum_m = DATUM_STEP_M * round(ground_m / DATUM_STEP_M);
    const double change = hypot(slant[0] - tiles->slant[0], slant[1] - tiles->slant[1]);
    const bool is_exact = frame->settle || frame->quality == WLK_QUALITY_REFERENCE;
    if (frame->lost || change > SLANT_STEP || (is_exact && (change > 0 || datum_m != tiles->datum_m))) {
        memcpy(tiles->slant, slant, sizeof slant);
        tiles->datum_m = datum_m;
        wlk_tiles_spoil(tiles, NULL);
    }
}

static void follow_blockers(shelter_pass *pass, const wlk_world *world) {
    for (const uint64_t now = wlk_blockers_revision(world); pass->revision != now;) {
        const aligned_box *changed = wlk_blockers_change(world, pass->revision);
        wlk_tiles_spoil(&pass->tiles, changed);
        pass->revision = changed ? pass->revision + 1 : now;
    }
}

static void upload_meshes(shelter_pass *pass, const render_frame *frame) {
    const blocker_set *set = wlk_blockers_of(frame->world);
    if (pass->has_meshes && pass->mesh_revision == set->mesh_revision) {
        return;
    }
    const size_t bytes = (set->mesh_rows + 1) * sizeof(vec4);
    vec4 *rows = wlk_allocate(frame->allocator, bytes, 1);
    if (!rows) {
        wlk_gpu_abandon(frame->device, WLK_OUT_OF_MEMORY);
        return;
    }
    for (uint32_t i = 0; i < set->count; i++) {
        const placed_blocker *blocker = set->all[i];
        const void *own = blocker->relief.spans ? (const void *)blocker->relief.spans : blocker->mesh.rows;
        if (own) {
            memcpy(rows + blocker->first_row, own, blocker_rows(blocker) * sizeof *rows);
        }
    }
    wlk_gpu_upload_buffer(wlk_gpu_buffer(frame->scope, "shelter_meshes", bytes), rows, bytes);
    wlk_release(frame->allocator, rows);
    pass->has_meshes = true;
    pass->mesh_revision = set->mesh_revision;
}

gpu_image *wlk_shelter_drawn_image(const shelter_pass *pass, const render_frame *frame) {
    const drawn_shelter *drawn = &pass->drawn;
    return wlk_gpu_image(frame->scope, &(gpu_image_desc){"shelter_drawn", GPU_R32F, drawn->width ? drawn->width : 1,
                                                         drawn->height ? drawn->height : 1, .usage = GPU_STORAGE});
}

static struct shelter_trace_block describe_trace(const shelter_pass *pass, fall_foot middle) {
    const drawn_shelter *drawn = &pass->drawn;
    const double *slant = pass->tiles.slant;
    struct shelter_trace_block block = {.drawn_size = {(float)drawn->width, (float)drawn->height},
                                        .slant = {(float)slant[0], (float)slant[1]}};
    for (int i = 0; i < 3; i++) {
        const double *row = drawn->rows[i];
        const double at_middle = row[0] * (middle.m[0] - drawn->origin.x) +
                                 row[1] * (pass->tiles.datum_m - drawn->origin.y) +
                                 row[2] * (middle.m[1] - drawn->origin.z) + row[3];
        block.drawn_from_foot[i] = (vec4){(float)row[0], (float)(row[1] - row[0] * slant[0] - row[2] * slant[1]),
                                          (float)row[2], (float)at_middle};
    }
    return block;
}

static void trace(shelter_pass *pass, const render_frame *frame) {
    const fall_foot middle = wlk_foot_of(&pass->tiles, frame->focus);
    const wlk_status status = wlk_tiles_list_work(&pass->tiles, wlk_blockers_of(frame->world), middle, frame->allocator,
                                                  &pass->work, &pass->tiles_traced);
    wlk_gpu_abandon(frame->device, status);
    if (status != WLK_OK || pass->tiles_traced == 0) {
        return;
    }
    gpu_buffer *work = wlk_gpu_buffer(frame->scope, "shelter_work", pass->work.room * sizeof(vec4));
    wlk_gpu_upload_buffer(work, pass->work.rows, pass->work.count * sizeof(vec4));
    const struct shelter_trace_block block = describe_trace(pass, middle);
    wlk_gpu_dispatch(frame->scope,
                     &(gpu_dispatch){.label = {"shelter map", "precipitation"},
                                     .pipeline = pass->trace,
                                     .threads = {SHELTER_TILE_TEXELS, SHELTER_TILE_TEXELS, pass->tiles_traced},
                                     .bindings = {{"shelter_trace_block", .data = &block, .bytes = sizeof block}}});
}

void wlk_shelter_update(shelter_pass *pass, const render_frame *frame) {
    const bool needed = is_needed(pass, frame);
    wlk_gpu_image(frame->scope, &(gpu_image_desc){"wlk_shelter_map", GPU_R32F, needed ? SHELTER_TEXELS : 1,
                                                  needed ? SHELTER_LEVELS * (SHELTER_TEXELS + 1) : 1,
                                                  .usage = GPU_STORAGE, .wrap = GPU_REPEAT});
    pass->tiles_traced = 0;
    if (needed) {
        follow_blockers(pass, frame->world);
        wlk_shelter_drawn_image(pass, frame);
        upload_meshes(pass, frame);
        trace(pass, frame);
    } else if (pass->work.rows) {
        wlk_tiles_spoil(&pass->tiles, NULL);
        wlk_release(frame->allocator, pass->work.rows);
        pass->work = (row_list){0};
        pass->has_meshes = false;
        wlk_shelter_drawn_image(pass, frame);
        wlk_gpu_buffer(frame->scope, "shelter_work", sizeof(vec4));
        wlk_gpu_buffer(frame->scope, "shelter_meshes", sizeof(vec4));
    }
}

static void prepare(void *state, const render_frame *frame) {
    shelter_pass *pass = state;
    pass->has_meshes &= !frame->lost;
    follow_slant(pass, frame);
    wlk_shelter_update(pass, frame);
}

static float top_m_of(const shelter_pass *pass, const render_view *view) {
    const blocker_set *set = wlk_blockers_of(view->frame->world);
    const double blockers_m = set->count > 0 ? wlk_blockers_bounds(set)->high[1] : -HUGE_VAL;
    const double drawn_m = pass->drawn.width > 0 ? pass->drawn.bounds.high[1] : -HUGE_VAL;
    return (float)fmax(fmax(blockers_m, drawn_m) - view->eye.y, (double)NO_SHELTER_M);
}

static void begin(void *state, void *view_state, const render_view *view) {
    const shelter_pass *pass = state;
    const space_map *space = &view->frame->space;
    const wlk_point origin = view->lens.origin;
    const wlk_point eye =
        wlk_turn_to_host(space, (wlk_point){view->eye.x - origin.x, view->eye.y - origin.y, view->eye.z - origin.z},
                         1 / space->metres_per_unit);
    const wlk_point fall = wlk_shelter_fall(pass);
    const fall_foot middle = wlk_foot_of(&pass->tiles, view->frame->focus);
    const fall_foot foot = wlk_foot_of(&pass->tiles, view->eye);
    inputs_block *block = view_state;
    *block = (inputs_block){
        .eye = {(float)eye.x, (float)eye.y, (float)eye.z},
        .metres_per_unit = (float)space->metres_per_unit,
        .fall = {(float)fall.x, (float)fall.y, (float)fall.z},
        .top_m = top_m_of(pass, view),
        .slant = {(float)pass->tiles.slant[0], (float)pass->tiles.slant[1]},
        .eye_from_middle_m = {(float)(foot.m[0] - middle.m[0]), (float)(foot.m[1] - middle.m[1])},
        .middle_m = {(float)wlk_wrap(middle.m[0], PERIOD_M), (float)wlk_wrap(middle.m[1], PERIOD_M)},
        .datum_m = (float)(pass->tiles.datum_m - view->eye.y),
    };
    for (int i = 0; i < 3; i++) {
        block->axes[i] = (vec4){(float)space->axes[i][0], (float)space->axes[i][1], (float)space->axes[i][2], 0};
    }
    wlk_gpu_block(view->scope, "wlk_shelter_block", block, sizeof *block);
}

const render_pass wlk_shelter_pass = {
    .state_bytes = sizeof(shelter_pass),
    .view_state_bytes = sizeof(inputs_block),
    .create = create,
    .destroy = destroy,
    .prepare = prepare,
    .stages = {[STAGE_BEGIN] = begin},
};

wlk_status wlk_view_shelter_inputs(const wlk_view *view, wlk_shelter_inputs *inputs) {
    const wlk_status status = wlk_view_has_begun(view);
    if (status != WLK_OK) {
        return status;
    }
    if (!(view->now.camera.flags & WLK_CAMERA_SHADER_INPUTS)) {
        return wlk_fail(WLK_INVALID,
                        "the view keeps no shader inputs: add WLK_CAMERA_SHADER_INPUTS to its camera's flags");
    }
    const gpu_exported map = wlk_gpu_export(view->now.scope, "wlk_shelter_map");
    wlk_shelter_inputs result = {.texture = {map.handle, map.view, map.sampler, map.layout, 0}};
    memcpy(result.uniforms, wlk_pass_view_state(view, &wlk_shelter_pass), sizeof(inputs_block));
    return WLK_WRITE_SIZED(wlk_shelter_inputs, inputs, &result);
}
