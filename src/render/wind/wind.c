// Keeps the wind field's texture, and gives each view the wind about its eye: for passes, and for a host's shaders.
#include <welkin/air.h>
#include <welkin/shading.h>
#include <welkin/terrain.h>

#include "base/maths.h"
#include "base/sized.h"
#include "ground/breeze/breeze.h"
#include "ground/breeze/flow.h"
#include "render/host_space.h"
#include "render/renderer.h"
#include "world/air.h"
#include "world/wind.h"

#define LOW_M 10.0
#define LEAST_HIGH_M 100.0

// Mirrors wlk_wind_block in shaders/welkin/wind.glsl.
typedef struct wind_block {
    wind_sway sway;
    host_space space;
    vec3 low_ms;
    float ground_m;
    vec3 high_ms;
    float high_m;
    vec2 map_corner_m;
    float map_per_m, map_per_height_m;
    float mean_gust, unused[3];
} wind_block;

_Static_assert(sizeof(wind_block) <= WLK_WIND_UNIFORM_BYTES, "raise WLK_WIND_UNIFORM_BYTES");
_Static_assert(GUST_BANDS == 16 && EDDY_WAVES == 8, "wind.glsl reads so many");

typedef struct map_block {
    grid_shape grid;
    int padding[3];
    int ground, result;
    float cell_m, unused;
} map_block;

typedef struct wind_pass {
    gpu_pipeline *unpack;
    wlk_stamp shown; // in the texture; zeros for no field
    double width_m, depth_m;
} wind_pass;

GPU_SHADER(wind_map_comp);

extern const render_pass wlk_wind_pass;

static void create(void *state, gpu_scope *scope) {
    ((wind_pass *)state)->unpack = wlk_compute_pipeline(scope, &wlk_shader_wind_map_comp);
}

// The host may be reading the last contents.
static void fit_map(const render_frame *frame, grid_shape shape) {
    wlk_gpu_image(frame->scope, &(gpu_image_desc){"wlk_wind_map", GPU_RGBA16F, (uint32_t)shape.columns,
                                                  (uint32_t)shape.rows, (uint32_t)shape.layers, .usage = GPU_STORAGE});
    wlk_gpu_share(frame->device);
}

// This device's own grid is newer than any snapshot that has come back from it.
static bool runs_here(const render_frame *frame, const wlk_cell_grid *grid) {
    return grid->recorder == frame->device && !grid->lost;
}

static gpu_buffer *snapshot_buffer(const render_frame *frame, const wlk_cell_grid *grid) {
    if (runs_here(frame, grid)) {
        return grid->shown_on_gpu;
    }
    gpu_buffer *buffer = wlk_gpu_buffer(frame->scope, "wind_snapshot", wlk_snapshot_bytes(grid));
    wlk_gpu_upload_buffer(buffer, grid->snapshot, wlk_snapshot_bytes(grid));
    return buffer;
}

static void unpack(wind_pass *pass, const render_frame *frame, const breeze_flow *flow) {
    const grid_shape shape = flow->grid->shape;
    const int first = (int)(sizeof(wlk_snapshot) / sizeof(float)) - (int)flow->grid->first_shown;
    const map_block block = {.grid = shape,
                             .ground = first + flow->fields.ground,
                             .result = first + flow->fields.result,
                             .cell_m = (float)flow->solids.cell_m};
    pass->width_m = shape.columns * flow->solids.cell_m;
    pass->depth_m = shape.layers * flow->solids.cell_m;
    fit_map(frame, shape);
    wlk_gpu_dispatch(frame->scope,
                     &(gpu_dispatch){.label = {"wind map", "wind"},
                                     .pipeline = pass->unpack,
                                     .threads = {(uint32_t)shape.columns, (uint32_t)shape.rows, (uint32_t)shape.layers},
                                     .bindings = {{"wind_map_block", .data = &block, .bytes = sizeof block},
                                                  {"wind_snapshot", .buffer = snapshot_buffer(frame, flow->grid)}}});
}

static void prepare(void *state, const render_frame *frame) {
    wind_pass *pass = state;
    const breeze_flow *flow = wlk_breeze_flow(frame->world);
    wlk_stamp stamp = {0};
    if (flow) {
        stamp = runs_here(frame, flow->grid) ? flow->grid->published : flow->grid->snapshot->stamp;
    }
    if (stamp.serial == pass->shown.serial && !frame->lost) {
        return;
    }
    pass->shown = stamp;
    if (flow && stamp.serial > 0) {
        unpack(pass, frame, flow);
    } else {
        fit_map(frame, (grid_shape){.columns = 1, .rows = 1, .layers = 1});
        wlk_gpu_buffer(frame->scope, "wind_snapshot", sizeof(wlk_snapshot));
    }
}

// Beyond the map the ground is taken to stay as at its edge, which will not do for an eye that is far outside.
static void describe_map(const wind_pass *pass, wlk_point eye, wind_block *block) {
    const wlk_point corner = pass->shown.corner;
    const double half_m = pass->width_m / 2;
    if (pass->shown.serial > 0 && fabs(corner.x + half_m - eye.x) < pass->width_m &&
        fabs(corner.z + half_m - eye.z) < pass->width_m) {
        block->ground_m = (float)(corner.y - eye.y);
        block->map_corner_m = (vec2){(float)(corner.x - eye.x), (float)(corner.z - eye.z)};
        block->map_per_m = (float)(1 / pass->width_m);
        block->map_per_height_m = (float)(1 / pass->depth_m);
    }
}

static vec3 mean_wind_at(const wlk_world *world, wlk_point eye, double height_m) {
    const wlk_air air = wlk_open_air_at(world, (wlk_point){eye.x, height_m, eye.z});
    return (vec3){air.wind_ms[0], air.wind_ms[1], air.wind_ms[2]};
}

static void begin(void *state, void *view_state, const render_view *view) {
    const wlk_world *world = view->frame->world;
    double ground_m = 0;
    (void)wlk_ground_height_at(world, view->eye.x, view->eye.z, &ground_m);
    const double high_m = wlk_max(view->eye.y - ground_m, LEAST_HIGH_M);
    wind_block *block = view_state;
    *block = (wind_block){
        .sway = wlk_sway_at(world, view->eye),
        .space = wlk_host_space_of(view),
        .low_ms = mean_wind_at(world, view->eye, ground_m + LOW_M),
        .ground_m = (float)(ground_m - view->eye.y),
        .high_ms = mean_wind_at(world, view->eye, ground_m + high_m),
        .high_m = (float)high_m,
        .mean_gust = MEAN_GUST,
    };
    describe_map(state, view->eye, block);
    wlk_gpu_block(view->scope, "wlk_wind_block", block, sizeof *block);
}

wlk_status wlk_view_wind_inputs(const wlk_view *view, wlk_wind_inputs *inputs) {
    const wlk_status status = wlk_view_has_begun(view);
    if (status != WLK_OK) {
        return status;
    }
    const gpu_exported map = wlk_gpu_export(view->now.scope, "wlk_wind_map");
    wlk_wind_inputs result = {.size = sizeof result, .texture = {map.handle, map.view, map.sampler, map.layout, 0}};
    memcpy(result.uniforms, wlk_pass_view_state(view, &wlk_wind_pass), sizeof(wind_block));
    return WLK_WRITE_SIZED(wlk_wind_inputs, inputs, &result);
}

const render_pass wlk_wind_pass = {
    .state_bytes = sizeof(wind_pass),
    .view_state_bytes = sizeof(wind_block),
    .create = create,
    .prepare = prepare,
    .stages = {[STAGE_BEGIN] = begin},
};
