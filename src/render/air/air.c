// The atmosphere's tables (Hillaire 2020). Shaders read them through air.glsl.
#include "render/air/air.h"

#include <math.h>

#include "render/air/haze.h"
#include "render/fog/blocks.h"

GPU_SHADER(air_depth_comp);
GPU_SHADER(air_diffuse_comp);
GPU_SHADER(air_layers_comp);
GPU_SHADER(air_layers_clear_comp);
GPU_SHADER(air_layers_over_fog_comp);
GPU_SHADER(air_paths_comp);
GPU_SHADER(air_shade_comp);

#define GROUP "atmosphere"
// At night the exposure is greater than this, but sunlit air far above must still fit a half float.
#define GREATEST_TABLE_EXPOSURE 2.0f
#define CLOSED_DECK_DIRECT 1e-3f
#define STEADY_ULPS 2048U // about 0.02% of a float

typedef struct air_state {
    gpu_pipeline *depth, *diffuse, *shade;
    struct haze_block haze; // what the shared tables were made from
    uint32_t keyed;         // under a key light the diffuse table is neither right nor read
} air_state;

// All that a view's table depends on.
typedef struct path_inputs {
    struct world_block world;
    struct air_eye_block eye;
} path_inputs;

static gpu_image *table(gpu_scope *scope, const char *name, uint32_t width, uint32_t height, uint32_t depth) {
    return wlk_gpu_image(scope, &(gpu_image_desc){.name = name,
                                                  .format = GPU_RGBA16F,
                                                  .width = width,
                                                  .height = height,
                                                  .depth = depth,
                                                  .usage = GPU_STORAGE});
}

static void create(void *state, gpu_scope *scope) {
    air_state *air = state;
    air->depth = wlk_compute_pipeline(scope, &wlk_shader_air_depth_comp);
    air->diffuse = wlk_compute_pipeline(scope, &wlk_shader_air_diffuse_comp);
    wlk_compute_pipeline(scope, &wlk_shader_air_paths_comp);
    wlk_compute_pipeline(scope, &wlk_shader_air_layers_comp);
    wlk_compute_pipeline(scope, &wlk_shader_air_layers_clear_comp);
    wlk_compute_pipeline(scope, &wlk_shader_air_layers_over_fog_comp);
    air->shade = wlk_compute_pipeline(scope, &wlk_shader_air_shade_comp);
}

static void make_depth_table(const air_state *air, gpu_scope *scope) {
    gpu_image *depth = table(scope, "air_depth", AIR_DEPTH_RISES, AIR_DEPTH_HEIGHTS, 0);
    wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = {"air optical depth", GROUP},
                                            .pipeline = air->depth,
                                            .threads = {AIR_DEPTH_RISES, AIR_DEPTH_HEIGHTS},
                                            .bindings = {{.name = "result", .image = depth}}});
}

// The first round estimates the light that is scattered many times, and the second is lit by that estimate.
static void make_diffuse_table(const air_state *air, gpu_scope *scope) {
    const uint32_t rows = AIR_DIFFUSE_HEIGHTS * AIR_DIFFUSE_BANDS;
    gpu_image *images[2] = {table(scope, "air_diffuse_estimate", AIR_DIFFUSE_RISES, rows, 0),
                            table(scope, "air_diffuse", AIR_DIFFUSE_RISES, rows, 0)};
    for (uint32_t round = 0; round < 2; round++) {
        const uint32_t block[4] = {round};
        wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = {"air diffuse light", GROUP},
                                                .pipeline = air->diffuse,
                                                .threads = {AIR_DIFFUSE_RISES * AIR_DIFFUSE_RAYS, AIR_DIFFUSE_HEIGHTS},
                                                .bindings = {
                                                    {.name = "result", .image = images[round]},
                                                    {.name = "air_diffuse", .image = images[1 - round]},
                                                    {.name = "round_block", .data = block, .bytes = sizeof block},
                                                }});
    }
}

static void prepare(void *state, const render_frame *frame) {
    air_state *air = state;
    struct haze_block haze = wlk_air_haze(&frame->block);
    wlk_gpu_block(frame->scope, "haze_block", &haze, sizeof haze);
    if (frame->lost || air->keyed != frame->block.keyed || !wlk_same_bytes(&haze, &air->haze, sizeof haze)) {
        air->keyed = frame->block.keyed;
        air->haze = haze;
        make_depth_table(air, frame->scope);
        make_diffuse_table(air, frame->scope);
    }
}

// How far below level a sphere's edge lies, from `altitude_m` above it.
static double dip(double radius_m, double altitude_m) {
    return atan2(sqrt(altitude_m * (2.0 * radius_m + altitude_m)), radius_m);
}

static vec2 level_direction(vec3 toward) {
    const float level = hypotf(toward.x, toward.z);
    return level > 0.0f ? (vec2){toward.x / level, toward.z / level} : (vec2){1.0f, 0.0f};
}

static struct air_eye_block describe_eye(const render_view *view) {
    const double zenith = 1.5707963267948966;
    const struct world_block *world = &view->frame->block;
    float altitude_m = fmaxf(view->block.eye_height_m - world->floor_m, AIR_LOWEST_EYE_M);
    double horizon = -dip((double)(EARTH_RADIUS_M + world->floor_m), (double)altitude_m);
    float above_air_m = view->block.eye_height_m - AIR_TOP_M;
    double highest = above_air_m > 0.0f ? -dip((double)(EARTH_RADIUS_M + AIR_TOP_M), (double)above_air_m) : zenith;
    return (struct air_eye_block){
        .horizon = {(float)cos(horizon), (float)sin(horizon)},
        .sunward = level_direction(world->light_direction),
        .otherward = level_direction(world->other_direction),
        .altitude_m = altitude_m,
        .sky_span = (float)tan((highest - horizon) / 2.0),
        .ground_span = (float)tan((horizon + zenith) / 2.0),
        .gain = SUN_LUX * fminf(world->exposure, GREATEST_TABLE_EXPOSURE),
    };
}

// Whether a view shows any air. If not, its tables are bound and never read.
static bool shows_air(const render_frame *frame) {
    return !frame->block.omit_sky || !frame->block.omit_fog;
}

static void make_path_table(const render_view *view, gpu_label label, bool filled) {
    gpu_scope *scope = view->scope;
    gpu_pipeline *pipeline = wlk_compute_pipeline(view->frame->scope, &wlk_shader_air_paths_comp);
    gpu_image *paths = table(scope, "air_paths", AIR_PATH_COLUMNS, AIR_PATH_ROWS, AIR_PATH_SLICES);
    if (!filled) {
        return;
    }
    const uint32_t columns = (view->frame->block.two_lights ? 2 : 1) * AIR_PATH_AZIMUTHS;
    wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = label,
                                            .pipeline = pipeline,
                                            .threads = {columns, AIR_PATH_SLICES, AIR_PATH_ROWS},
                                            .bindings = {{.name = "result", .image = paths}}});
}

void wlk_air_paths(const render_view *view, gpu_label label) {
    const struct air_eye_block eye = describe_eye(view);
    wlk_gpu_block(view->scope, "air_eye_block", &eye, sizeof eye);
    make_path_table(view, label, true);
}

bool wlk_air_is_clear(const render_frame *frame) {
    return frame->block.fog.ground.per_m + frame->block.fog.falling.per_m + frame->block.rain_range_m == 0;
}

static const gpu_shader *layers_shader(const render_view *view) {
    const fog_layer *fog = &view->frame->block.fog.ground;
    if (wlk_air_is_clear(view->frame)) {
        return &wlk_shader_air_layers_clear_comp;
    }
    const bool over_fog = fog->per_m * fog->edge_m > FOG_SURFACE_DEPTH && view->block.eye_height_m > fog->top_m;
    return over_fog ? &wlk_shader_air_layers_over_fog_comp : &wlk_shader_air_layers_comp;
}

void wlk_air_layers(const render_view *view) {
    const gpu_shader *shader = layers_shader(view);
    table(view->scope, "air_layers", (view->largest_width + 1) / 2, (view->largest_height + 1) / 2, AIR_LAYER_SLICES);
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"air layers", GROUP},
                                                  .pipeline = wlk_compute_pipeline(view->frame->scope, shader),
                                                  .threads = {(view->width + 1) / 2, (view->height + 1) / 2}});
}

// Beneath a closed deck all the haze is in shade, and there are no shafts to resolve.
static uint32_t shade_texel_px(const render_view *view) {
    const struct world_block *world = &view->frame->block;
    if (view->frame->quality >= WLK_QUALITY_ULTRA) {
        return 8;
    }
    const bool closed = world->deck_direct < CLOSED_DECK_DIRECT && view->block.eye_height_m < world->deck_base_m;
    return closed && !view->block.still ? 48 : 16;
}

static void make_shade_table(const air_state *air, const render_view *view) {
    const uint32_t texel_px = shade_texel_px(view);
    const uint32_t width = view->largest_width / texel_px + 8;
    const uint32_t height = view->largest_height / texel_px + 8;
    gpu_image *shade = table(view->scope, "air_shade", width, height, AIR_SHADE_SLICES);
    const struct world_block *world = &view->frame->block;
    const bool shaded = world->deck_cover > 0.0f || world->summit_m > world->floor_m;
    if (shaded && shows_air(view->frame) && !wlk_view_repeats(view)) {
        wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"air shade", GROUP},
                                                      .pipeline = air->shade,
                                                      .threads = {width, AIR_SHADE_SLICES, height},
                                                      .bindings = {{.name = "result", .image = shade}}});
    }
}

// Whether no input has changed enough to show. A word without a float's exponent is a flag or a zero, and must be
// equal.
static bool nearly_same(const path_inputs *a, const path_inputs *b) {
    const uint32_t exponent = 0x7f800000U;
    uint32_t words[2][sizeof *a / sizeof(uint32_t)];
    memcpy(words[0], a, sizeof *a);
    memcpy(words[1], b, sizeof *b);
    for (size_t i = 0; i < sizeof *a / sizeof(uint32_t); i++) {
        const uint32_t slack = words[0][i] & exponent ? STEADY_ULPS : 0;
        if (words[0][i] - words[1][i] + slack > 2 * slack) {
            return false;
        }
    }
    return true;
}

static void begin(void *state, void *view_state, const render_view *view) {
    path_inputs *last = view_state;
    path_inputs inputs = {view->frame->block, describe_eye(view)};
    wlk_gpu_block(view->scope, "air_eye_block", &inputs.eye, sizeof inputs.eye);
    const bool holds = view->block.still ? wlk_same_bytes(&inputs, last, sizeof inputs) : nearly_same(&inputs, last);
    if (view->frame->lost || view->block.age == 0 || !holds) {
        *last = inputs;
        make_path_table(view, (gpu_label){"air paths", GROUP}, shows_air(view->frame));
    }
    make_shade_table(state, view);
}

const render_pass wlk_air_pass = {
    .state_bytes = sizeof(air_state),
    .view_state_bytes = sizeof(path_inputs),
    .create = create,
    .prepare = prepare,
    .stages = {[STAGE_BEGIN] = begin},
};
