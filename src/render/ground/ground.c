// Draws the land: a thin pass of triangles finds the pixels that show it, and a compute shader colours and lights them.
#include "render/ground/ground.h"

#include "base/maths.h"
#include "ground/makeup/kinds.h"
#include "ground/makeup/makeup.h"
#include "render/ground/cells.h"
#include "render/ground/mesh.h"
#include "render/ground/survey.h"
#include "render/renderer.h"
#include "render/surfaces/surfaces.h"
#include "world/ground_look.h"

GPU_SHADER(ground_beyond_comp);
GPU_SHADER(ground_detail_comp);
GPU_SHADER(ground_horizons_comp);
GPU_SHADER(ground_noise_comp);
GPU_SHADER(ground_shade_comp);
GPU_SHADER(ground_weathered_comp);

typedef struct ground_quality {
    float quad_px;
    uint32_t cascade_texels; // a multiple of 8
    float plant_columns;
} ground_quality;

static const ground_quality QUALITIES[] = {
    [WLK_QUALITY_LOW] = {7, 256, 4},        [WLK_QUALITY_MEDIUM] = {5.5f, 384, 7},   [WLK_QUALITY_HIGH] = {4, 512, 10},
    [WLK_QUALITY_ULTRA] = {2.5f, 1024, 16}, [WLK_QUALITY_REFERENCE] = {2, 1024, 24},
};

static const float CASCADE_GROWTH = 3;
static const float FINEST_CASCADE_M = 16000; // at most, across; a finer grid has a smaller one
static const float SUN_STRAY = 4e-4f;        // radians that the sun may move before a cascade is made again
static const float FOCUS_STRAY = 0.04f;      // and the focus, in the cascade's widths
static const float SNOW_SEEN = 0.85f;        // the share of snowy land that is white from above; round

typedef struct ground_pass {
    gpu_pipeline *noise, *detail, *horizons, *shade, *weathered, *restore;
    mesh_kit mesh;
    cell_kit cells;
    land_model land; // the world's
    uint64_t revision;
    float first_aridity;
    land_climate climate;
    vec3 albedo;
    bool has_tiles; // of the detail
    bool stale;     // no cascade is of use
    uint32_t next_cascade;
    vec3 cascade_suns[CASCADES];
    struct ground_block block;
} ground_pass;

typedef struct ground_view {
    view_mesh mesh;
    bool is_drawn, beyond_is_drawn; // in this frame
} ground_view;

static void create(void *state, gpu_scope *scope) {
    ground_pass *pass = state;
    pass->noise = wlk_compute_pipeline(scope, &wlk_shader_ground_noise_comp);
    pass->horizons = wlk_compute_pipeline(scope, &wlk_shader_ground_horizons_comp);
    pass->shade = wlk_compute_pipeline(scope, &wlk_shader_ground_shade_comp);
    pass->weathered = wlk_compute_pipeline(scope, &wlk_shader_ground_weathered_comp);
    pass->restore = wlk_compute_pipeline(scope, &wlk_shader_ground_beyond_comp);
    pass->detail = wlk_compute_pipeline(scope, &wlk_shader_ground_detail_comp);
    wlk_cells_create(&pass->cells, scope);
    wlk_mesh_create(&pass->mesh, scope);
}

static void make_noise(const ground_pass *pass, gpu_scope *scope) {
    gpu_image_desc desc = {.name = "ground_mottle",
                           .format = GPU_RGBA16F,
                           .width = NOISE_TEXELS,
                           .height = NOISE_TEXELS,
                           .levels = NOISE_LEVELS,
                           .usage = GPU_STORAGE,
                           .wrap = GPU_REPEAT};
    gpu_image *mottle = wlk_gpu_image(scope, &desc);
    desc.name = "ground_creases";
    gpu_image *creases = wlk_gpu_image(scope, &desc);
    for (uint32_t level = 0; level < NOISE_LEVELS; level++) {
        wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = {"ground noise", "terrain"},
                                                .pipeline = pass->noise,
                                                .threads = {desc.width >> level, desc.height >> level},
                                                .bindings = {{"ground_mottle", .image = mottle, .level = level},
                                                             {"ground_creases", .image = creases, .level = level}}});
    }
}

// Ground with no detail gets images of one texel, which are never read.
static void make_detail_tiles(ground_pass *pass, gpu_scope *scope) {
    pass->has_tiles = pass->land.lattice.strength > 0;
    gpu_image_desc pins = {"ground_pins", GPU_R32F, .width = DETAIL_PERIOD, .height = DETAIL_PERIOD};
    wlk_gpu_upload_image(wlk_gpu_image(scope, &pins), 0, pass->land.pins);
    const gpu_image_desc desc = {.name = "ground_detail",
                                 .format = GPU_RGBA16F,
                                 .width = pass->has_tiles ? 2 * DETAIL_TILE_TEXELS : 1,
                                 .height = pass->has_tiles ? DETAIL_TEXELS : 1,
                                 .levels = pass->has_tiles ? DETAIL_LEVELS : 1,
                                 .usage = GPU_STORAGE,
                                 .wrap = GPU_REPEAT};
    gpu_image *tiles = wlk_gpu_image(scope, &desc);
    for (uint32_t level = 0; level < desc.levels && pass->has_tiles; level++) {
        wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = {"ground noise", "terrain"},
                                                .pipeline = pass->detail,
                                                .threads = {desc.width >> level, desc.height >> level},
                                                .bindings = {{"ground_detail", .image = tiles, .level = level}}});
    }
}

static void upload_terrain(ground_pass *pass, const render_frame *frame) {
    const height_grid *grid = &pass->land.grid;
    survey maps;
    const wlk_status status = wlk_survey_create(frame->allocator, frame->executor, grid, &maps);
    if (status != WLK_OK) {
        wlk_gpu_abandon(frame->device, status);
        return;
    }
    wlk_cells_upload(&pass->cells, frame, &pass->land);
    pass->albedo = wlk_survey_cover(&maps, pass->climate);
    pass->block = (struct ground_block){.reach_m = grid->reach_m,
                                        .map_floor_m = grid->lowest_m,
                                        .map_cell_m = wlk_minf(grid_cell_m(&maps.grid).x, grid_cell_m(&maps.grid).y),
                                        .aridity = pass->climate.aridity};
    pass->stale = true;
    wlk_survey_upload(&maps, frame->scope);
    wlk_survey_destroy(frame->allocator, &maps);
}

static float setting_of(const render_frame *frame, const char *name) {
    double value = 0;
    (void)wlk_settings_get_number(wlk_world_settings(frame->world), name, &value);
    return (float)value;
}

// Where the setting is "auto", the first weather that the renderer sees stands for the climate.
static land_climate climate_of(ground_pass *pass, const render_frame *frame) {
    if (pass->revision == 0) {
        const float dew_gap_c = frame->weather.temperature_c - frame->weather.dew_point_c;
        pass->first_aridity = wlk_lerpf(0.28f, 0.85f, wlk_smoothstepf(11, 20, dew_gap_c));
    }
    wlk_place place = {.size = sizeof place};
    const float aridity = setting_of(frame, "terrain.aridity");
    (void)wlk_world_place(frame->world, &place);

    return (land_climate){roundf((float)place.latitude_deg), isnan(aridity) ? pass->first_aridity : aridity};
}

// Woods stand out of the snow. Water is left out, or the air's tables would be made again all through a shower.
static vec3 albedo_under_snow(vec3 bare, const render_frame *frame) {
    const wlk_surface lying = wlk_surfaces_lying(frame);
    const float share = SNOW_SEEN * lying.snow_cover;
    return (vec3){wlk_lerpf(bare.x, lying.snow_albedo, share), wlk_lerpf(bare.y, lying.snow_albedo, share),
                  wlk_lerpf(bare.z, lying.snow_albedo, share)};
}

static void describe_land(ground_pass *pass, const wlk_world *world) {
    const height_grid *grid = &pass->land.grid;
    const detail_lattice *lattice = &pass->land.lattice;
    struct ground_block *block = &pass->block;
    pass->stale |= block->detail != lattice->strength;
    block->lowest_m = grid->lowest_m;
    block->relief_m = grid->highest_m - grid->lowest_m;
    block->cell_m = grid->heights_m ? wlk_minf(grid_cell_m(grid).x, grid_cell_m(grid).y) : 1;
    block->turf_line_m = block->relief_m > 0 ? wlk_turf_line_m(world) : grid->lowest_m - NO_BARRENS_M;
    block->units_per_m = lattice->units_per_m;
    block->origin_units = lattice->origin;
    block->cell_units = lattice->cell_units;
    block->unit_m = lattice->unit_m;
    block->detail = lattice->strength;
    block->detail_reach_m = detail_reach_m(&pass->land);
}

static void describe(void *state, render_frame *frame) {
    ground_pass *pass = state;
    const land_climate climate = climate_of(pass, frame);
    pass->land = wlk_land_model(frame->world);
    const uint64_t revision = pass->land.revision;
    if (frame->lost || revision != pass->revision || climate.latitude_deg != pass->climate.latitude_deg ||
        climate.aridity != pass->climate.aridity) {
        pass->revision = revision;
        pass->climate = climate;
        upload_terrain(pass, frame);
    }
    describe_land(pass, frame->world);
    frame->block.floor_m = pass->land.grid.lowest_m;
    frame->block.summit_m = pass->land.grid.highest_m;
    frame->block.ground_albedo = albedo_under_snow(wlk_ground_graded(frame->world, pass->albedo), frame);
}

static bool has_strayed(const ground_pass *pass, const render_frame *frame, uint32_t index) {
    const vec4 cascade = pass->block.cascades[index];
    const vec3 then = pass->cascade_suns[index];
    const vec3 now = frame->block.light_direction;
    const double moved_m = fmax(fabs(frame->focus.x - (double)cascade.x), fabs(frame->focus.z - (double)cascade.y));
    return fabsf(now.x - then.x) + fabsf(now.y - then.y) + fabsf(now.z - then.z) > SUN_STRAY ||
           (float)moved_m > FOCUS_STRAY * cascade.z * pass->block.cascade_texels;
}

// Centres a cascade on the focus, in whole texels so that its shadows hold still, and fills it.
static void refresh_cascade(ground_pass *pass, const render_frame *frame, uint32_t index) {
    const uint32_t texels = (uint32_t)pass->block.cascade_texels;
    const float finest_m = wlk_minf(512 * wlk_maxf(pass->block.map_cell_m, 4), FINEST_CASCADE_M);
    const double texel_m = (double)(finest_m / (float)texels * powf(CASCADE_GROWTH, (float)index));
    pass->block.cascades[index] = (vec4){(float)(round(frame->focus.x / texel_m) * texel_m),
                                         (float)(round(frame->focus.z / texel_m) * texel_m), (float)texel_m, 0};
    pass->cascade_suns[index] = frame->block.light_direction;
    pass->next_cascade = (index + 1) % CASCADES;
    const uint32_t quarter[4] = {index % 2, index / 2};
    wlk_gpu_dispatch(
        frame->scope,
        &(gpu_dispatch){.label = {"ground horizons", "terrain"},
                        .pipeline = pass->horizons,
                        .threads = {texels, texels},
                        .bindings = {{"horizon_job", .data = quarter, .bytes = sizeof quarter},
                                     {"ground_block", .data = &pass->block, .bytes = sizeof pass->block}}});
}

// A frame that need not settle refreshes one cascade at most.
static void refresh_cascades(ground_pass *pass, const render_frame *frame) {
    const uint32_t first = pass->next_cascade;
    for (uint32_t turn = 0; turn < CASCADES; turn++) {
        const uint32_t index = (first + turn) % CASCADES;
        if (pass->stale || has_strayed(pass, frame, index)) {
            refresh_cascade(pass, frame, index);
            if (!pass->stale && !frame->settle) {
                return;
            }
        }
    }
    pass->stale = false;
}

static void prepare(void *state, const render_frame *frame) {
    ground_pass *pass = state;
    const ground_quality *quality = &QUALITIES[frame->quality];
    if (frame->lost) {
        wlk_mesh_upload(&pass->mesh, frame->scope);
        make_noise(pass, frame->scope);
    }
    if (frame->lost || (pass->block.detail > 0 && !pass->has_tiles)) {
        make_detail_tiles(pass, frame->scope);
    }
    const uint32_t texels = pass->block.relief_m > 0 ? quality->cascade_texels : 1;
    pass->stale |= pass->block.cascade_texels != (float)texels;
    pass->block.cascade_texels = (float)texels;
    pass->block.farmland = setting_of(frame, "terrain.farmland");
    pass->block.focus_place = (vec2){(float)frame->focus.x, (float)frame->focus.z};
    pass->block.plant_columns = quality->plant_columns;
    wlk_gpu_image(frame->scope, &(gpu_image_desc){.name = "ground_horizons",
                                                  .format = GPU_RGBA16F,
                                                  .width = 2 * texels,
                                                  .height = 2 * texels,
                                                  .usage = GPU_STORAGE});
    if (pass->block.relief_m > 0) {
        refresh_cascades(pass, frame);
    }
    wlk_gpu_block(frame->scope, "ground_block", &pass->block, sizeof pass->block);
}

static void begin(void *state, void *view_state, const render_view *view) {
    (void)state;
    (void)view;
    ground_view *own = view_state;
    own->is_drawn = own->beyond_is_drawn = false;
}

static void draw(void *state, void *view_state, const render_view *view) {
    const ground_pass *pass = state;
    ground_view *own = view_state;
    if (wlk_ground_is_external(view->frame->world) ||
        !wlk_mesh_draw(&pass->mesh, &own->mesh, view, &pass->land, QUALITIES[view->frame->quality].quad_px)) {
        return;
    }
    if (view->frame->weathered) {
        wlk_surfaces_state(view);
    }
    own->is_drawn = true;
    own->beyond_is_drawn = own->mesh.list.draws[SPAN_BEYOND].count > 0;
    wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"ground shading", "terrain"},
                                                  .pipeline = view->frame->weathered ? pass->weathered : pass->shade,
                                                  .threads = {view->width, view->height}});
}

static void lend_marks(void *state, void *view_state, const render_view *view) {
    (void)state;
    const ground_view *own = view_state;
    const gpu_image_desc none = {.name = "no_ground_marks", .format = GPU_R32F, .width = 1, .height = 1};
    wlk_gpu_alias(view->scope, "surface_marks", own->is_drawn ? own->mesh.marks : wlk_gpu_image(view->scope, &none));
}

const struct ground_block *wlk_ground_block_of(const void *state) {
    const ground_pass *pass = state;
    return &pass->block;
}

// Follows the distance pass, which takes the land beyond the host's far plane for sky.
static void restore_distance(void *state, void *view_state, const render_view *view) {
    const ground_pass *pass = state;
    if (((const ground_view *)view_state)->beyond_is_drawn) {
        wlk_gpu_dispatch(view->scope, &(gpu_dispatch){.label = {"ground beyond", "terrain"},
                                                      .pipeline = pass->restore,
                                                      .threads = {view->width, view->height}});
    }
}

const render_pass wlk_ground_pass = {
    .state_bytes = sizeof(ground_pass),
    .view_state_bytes = sizeof(ground_view),
    .create = create,
    .describe = describe,
    .prepare = prepare,
    .stages =
        {[STAGE_BEGIN] = begin, [STAGE_GROUND] = draw, [STAGE_SURFACES] = lend_marks, [STAGE_SKY] = restore_distance},
};

bool wlk_ground_is_drawn(const render_view *view) {
    const wlk_view *whole = (const void *)((const char *)view - offsetof(wlk_view, now));
    return ((const ground_view *)wlk_pass_view_state(whole, &wlk_ground_pass))->is_drawn;
}
