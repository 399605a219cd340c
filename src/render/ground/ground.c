// Draws the land: a thin pass of triangles finds the pixels that show it, and a compute shader colours and lights them.
#include "render/ground/ground.h"

#include "base/maths.h"
#include "ground/makeup/kinds.h"
#include "ground/makeup/makeup.h"
#include "render/ground/cells.h"
#include "render/ground/horizons.h"
#include "render/ground/mesh.h"
#include "render/ground/snow.h"
#include "render/ground/survey.h"
#include "render/renderer.h"
#include "render/surfaces/surfaces.h"
#include "render/trails/trails.h"
#include "world/ground_look.h"
#include "world/plant_look.h"

GPU_SHADER(ground_beyond_comp);
GPU_SHADER(ground_detail_comp);
GPU_SHADER(ground_noise_comp);
GPU_SHADER(ground_shade_comp);
GPU_SHADER(ground_weathered_comp);

typedef struct ground_quality {
    quad_sizes quads;
    uint32_t cascade_texels; // a multiple of 8
    float plant_columns;
} ground_quality;

// Coarser horizons move the shadows, and a coarser mesh close by moves all that is drawn on it.
static const ground_quality QUALITIES[] = {
    [WLK_QUALITY_LOW] = {{7, 7}, 256, 4},         [WLK_QUALITY_MEDIUM] = {{2.5f, 5.5f}, 1024, 16},
    [WLK_QUALITY_HIGH] = {{2, 4}, 1024, 24},      [WLK_QUALITY_ULTRA] = {{2, 2.5f}, 1024, 24},
    [WLK_QUALITY_REFERENCE] = {{2, 2}, 1024, 24},
};

static const float LARGEST_MENDED = 0.25f; // share of the grid
static const float SNOW_SEEN = 0.85f;      // the share of snowy land that is white from above; round

typedef struct ground_pass {
    gpu_pipeline *noise, *detail, *shade, *weathered, *restore;
    mesh_kit mesh;
    cell_kit cells;
    snow_kit snow;
    land_model land; // the world's
    uint64_t revision;
    float auto_aridity, climate_aridity;
    land_climate climate;
    vec3 albedo;
    bool has_tiles; // of the detail
    horizon_maps horizons;
    struct ground_block block;
} ground_pass;

typedef struct ground_view {
    view_mesh mesh;
    bool is_drawn, beyond_is_drawn; // in this frame
} ground_view;

static void create(void *state, gpu_scope *scope) {
    ground_pass *pass = state;
    pass->noise = wlk_compute_pipeline(scope, &wlk_shader_ground_noise_comp);
    wlk_horizons_create(&pass->horizons, scope);
    pass->shade = wlk_compute_pipeline(scope, &wlk_shader_ground_shade_comp);
    pass->weathered = wlk_compute_pipeline(scope, &wlk_shader_ground_weathered_comp);
    pass->restore = wlk_compute_pipeline(scope, &wlk_shader_ground_beyond_comp);
    pass->detail = wlk_compute_pipeline(scope, &wlk_shader_ground_detail_comp);
    wlk_cells_create(&pass->cells, scope);
    wlk_mesh_create(&pass->mesh, scope);
    wlk_ground_snow_create(&pass->snow, scope);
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
    pass->horizons.stale = true;
    wlk_survey_upload(&maps, frame->scope);
    wlk_survey_destroy(frame->allocator, &maps);
}

static float setting_of(const render_frame *frame, const char *name) {
    double value = 0;
    (void)wlk_settings_get_number(wlk_world_settings(frame->world), name, &value);
    return (float)value;
}

// Where the setting is "auto", and the climate is not known, the first weather that is drawn stands for it.
static land_climate climate_of(ground_pass *pass, const render_frame *frame) {
    const float of_climate = wlk_climate_aridity(frame->world);
    if (of_climate != pass->climate_aridity) {
        pass->auto_aridity = pass->climate_aridity = of_climate;
    }
    if (pass->revision == 0 && !wlk_aridity_is_known(frame->world)) {
        const float dew_gap_c = frame->weather.temperature_c - frame->weather.dew_point_c;
        pass->auto_aridity = wlk_lerpf(0.28f, 0.85f, wlk_smoothstepf(11, 20, dew_gap_c));
    }
    wlk_place place = {.size = sizeof place};
    const float aridity = setting_of(frame, "terrain.aridity");
    (void)wlk_world_place(frame->world, &place);

    return (land_climate){roundf((float)place.latitude_deg), isnan(aridity) ? pass->auto_aridity : aridity,
                          isnan(aridity) ? of_climate : aridity};
}

static vec3 albedo_with_sand(vec3 grown, const wlk_world *world) {
    const vec3 sand = wlk_ground_look_of(world).sand;
    const float share = wlk_sandy_share(world);
    return (vec3){wlk_lerpf(grown.x, sand.x, share), wlk_lerpf(grown.y, sand.y, share),
                  wlk_lerpf(grown.z, sand.z, share)};
}

// Woods stand out of the snow. Water is left out, or the air's tables would be made again all through a shower.
static vec3 albedo_under_snow(vec3 bare, const render_frame *frame) {
    const mantle_overview lying = *wlk_surfaces_overview(frame);
    const float share = SNOW_SEEN * lying.snow_cover;
    return (vec3){wlk_lerpf(bare.x, lying.snow_albedo, share), wlk_lerpf(bare.y, lying.snow_albedo, share),
                  wlk_lerpf(bare.z, lying.snow_albedo, share)};
}

static void describe_land(ground_pass *pass, const wlk_world *world) {
    const height_grid *grid = &pass->land.grid;
    const detail_lattice *lattice = &pass->land.lattice;
    struct ground_block *block = &pass->block;
    pass->horizons.stale |= block->detail != lattice->strength;
    block->lowest_m = grid->lowest_m;
    block->relief_m = grid->highest_m - grid->lowest_m;
    block->cell_m = grid->heights_m ? wlk_minf(grid_cell_m(grid).x, grid_cell_m(grid).y) : 1;
    block->turf_line_m = block->relief_m > 0 ? wlk_turf_line_m(world) : grid->lowest_m - NO_BARRENS_M;
    block->units_per_m = lattice->units_per_m;
    block->origin_units = lattice->origin;
    block->cell_units = lattice->cell_units;
    block->unit_m = lattice->unit_m;
    block->detail_layers = DETAIL_LAYERS;
    block->detail = lattice->strength;
}

// After a larger one, woods and streams are surveyed again too.
static bool is_small_edit(const ground_pass *pass, const wlk_world *world, grid_region *region) {
    const height_grid *grid = &pass->land.grid;
    return pass->block.relief_m > 0 && grid->highest_m > grid->lowest_m &&
           wlk_terrain_edited(world, pass->revision, region) &&
           (float)((region->end_column - region->first_column) * (region->end_row - region->first_row)) <=
               LARGEST_MENDED * (float)grid_cells(grid);
}

static void describe(void *state, render_frame *frame) {
    ground_pass *pass = state;
    const land_climate climate = climate_of(pass, frame);
    pass->land = wlk_land_model(frame->world);
    const bool is_new = frame->lost || climate.latitude_deg != pass->climate.latitude_deg ||
                        climate.aridity != pass->climate.aridity ||
                        climate.lasting_aridity != pass->climate.lasting_aridity;
    grid_region edited = {0};
    const bool changed = pass->land.revision != pass->revision;
    const bool mends = !is_new && changed && is_small_edit(pass, frame->world, &edited);
    pass->revision = pass->land.revision;
    pass->climate = climate;
    if (is_new || (changed && !mends)) {
        upload_terrain(pass, frame);
    }
    describe_land(pass, frame->world);
    if (mends) {
        wlk_cells_mend(&pass->cells, frame, &pass->land, edited, &pass->block);
        pass->horizons.outdated = ~0U;
    }
    frame->block.floor_m = pass->land.grid.lowest_m;
    frame->block.summit_m = pass->land.grid.highest_m;
    frame->block.ground_albedo =
        albedo_under_snow(wlk_ground_graded(frame->world, albedo_with_sand(pass->albedo, frame->world)), frame);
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
    wlk_gpu_buffer(frame->scope, "ground_standing", sizeof(uint32_t)); // for views that draw no ground
    wlk_ground_snow_prepare(&pass->snow, frame);
    pass->block.farmland = setting_of(frame, "terrain.farmland");
    pass->block.focus_place = (vec2){(float)frame->focus.x, (float)frame->focus.z};
    pass->block.plant_columns = quality->plant_columns;
    wlk_horizons_refresh(&pass->horizons, frame, quality->cascade_texels, &pass->block);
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
    if (wlk_ground_is_external(view->frame->world)) {
        return;
    }
    wlk_ground_snow_map_eaves(&pass->snow, view);
    if (!wlk_mesh_draw(&pass->mesh, &own->mesh, view, &pass->land, QUALITIES[view->frame->quality].quads)) {
        return;
    }
    wlk_ground_snow_find_lying(&pass->snow, view);
    wlk_trails_trace(view);
    wlk_gpu_buffer(view->scope, "ground_standing", sizeof(uint32_t) * view->largest_width * view->largest_height);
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
    .stages = {[STAGE_BEGIN] = begin,
               [STAGE_GROUND] = draw,
               [STAGE_SURFACES] = lend_marks,
               [STAGE_WATER] = lend_marks,
               [STAGE_SKY] = restore_distance},
};

bool wlk_ground_is_drawn(const render_view *view) {
    return ((const ground_view *)wlk_pass_view_state(wlk_view_of(view), &wlk_ground_pass))->is_drawn;
}
