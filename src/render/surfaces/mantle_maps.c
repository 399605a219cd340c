#include "render/surfaces/mantle_maps.h"

#include "base/maths.h"
#include "ground/mantle/mantle.h"
#include "ground/shelter/blockers.h"
#include "ground/snowpack.h"
#include "render/executor/shown.h"
#include "render/ground/cells.h"
#include "render/renderer.h"
#include "render/surfaces/surfaces.h"
#include "render/surfaces/windblown.h"

GPU_SHADER(ground_halve_relief_comp);
GPU_SHADER(mantle_cells_comp);

extern const render_pass wlk_mantle_pass;

enum {
    LATTICE_SIDE = 24
};

static const float COVER_STEP = 1.0f / 256; // the air's tables are made again whenever the land's albedo changes
static const float UNSEEN_DRIFT_M = 6;      // what the lattice may have missed

typedef struct mantle_pass {
    gpu_pipeline *cells, *halve;
    shown_reader reader, surveyed;
    mantle_overview land; // of the lattice alone
    mantle_overview overview;
} mantle_pass;

static void create(void *state, gpu_scope *scope) {
    mantle_pass *pass = state;
    pass->cells = wlk_compute_pipeline(scope, &wlk_shader_mantle_cells_comp);
    pass->halve = wlk_compute_pipeline(scope, &wlk_shader_ground_halve_relief_comp);
}

static float in_steps(float value) {
    return roundf(value / COVER_STEP) * COVER_STEP;
}

static mantle_overview survey_land(const mantle_grid *mantle) {
    const wlk_shared_grid *grid = mantle->grid;
    const mantle_fields *fields = &mantle->fields;
    mantle_overview land = {.outline.reach_m = mantle->land.reach_m, .outline.cell_m = grid_cell_m(&mantle->land).x};
    for (uint32_t i = 0; i < LATTICE_SIDE * LATTICE_SIDE; i++) {
        const int at =
            column_index(grid->shape, (int)((2 * (i % LATTICE_SIDE) + 1) * mantle->land.width / (2 * LATTICE_SIDE)),
                         (int)((2 * (i / LATTICE_SIDE) + 1) * mantle->land.height / (2 * LATTICE_SIDE)));
        const snowpack pack = {.depth_m = wlk_shared_grid_shown(grid, fields->depth)[at],
                               .dullness = wlk_shared_grid_shown(grid, fields->dullness)[at]};
        land.snow_cover += snow_cover(pack);
        land.snow_albedo += snow_cover(pack) * snow_albedo(pack);
        land.outline.deepest_m = wlk_maxf(land.outline.deepest_m, pack.depth_m);
        land.blowing = wlk_maxf(land.blowing, blowing_seen(wlk_shared_grid_shown(grid, fields->blowing)[at]));
        land.is_wet |= wlk_shared_grid_shown(grid, fields->film)[at] > 0;
    }
    land.snow_albedo = in_steps(land.snow_albedo / wlk_maxf(land.snow_cover, 1e-9f));
    land.snow_cover = in_steps(land.snow_cover / (LATTICE_SIDE * LATTICE_SIDE));
    return land;
}

static mantle_overview overview_of_land(mantle_pass *pass, const mantle_grid *mantle, wlk_surface at_focus) {
    const wlk_shared_grid *grid = mantle->grid;
    const shown_reader now = {grid->id, grid->revision + (uint64_t)grid->shown_tick};
    if (now.id != pass->surveyed.id || now.revision != pass->surveyed.revision) {
        pass->land = survey_land(mantle);
        pass->surveyed = now;
    }
    mantle_overview overview = pass->land;
    const float deepest_m = wlk_maxf(overview.outline.deepest_m, at_focus.snow_depth_m);
    overview.has_snow = mantle->has_snow;
    overview.is_wet |= at_focus.wetness > 0;
    overview.outline.deepest_m = mantle->has_snow ? 2 * deepest_m + UNSEEN_DRIFT_M : 0;
    return overview;
}

// Level ground has no drifts, and blows as the flat of a terrain would.
static mantle_overview overview_of_level(const render_frame *frame, wlk_surface lying) {
    const float excess_ms = wlk_maxf(frame->weather.wind_speed_ms - DRIFTING_MS, 0);
    const float loose = lying.snow_cover * wlk_smoothstepf(1, -2, frame->weather.temperature_c);
    const float blowing = blowing_seen(loose * DRIFT_LAW * excess_ms * excess_ms * excess_ms);
    const float dullness = (FRESH_ALBEDO - lying.snow_albedo) / (FRESH_ALBEDO - OLD_ALBEDO);
    const float density_kg_m3 = lying.snow_water_mm / wlk_maxf(lying.snow_depth_m, 1e-4f);
    return (mantle_overview){.outline = {.deepest_m = lying.snow_depth_m,
                                         .level_depth_m = lying.snow_depth_m,
                                         .level_carved = wind_carved(density_kg_m3, dullness, blowing),
                                         .level_blowing = blowing},
                             .snow_cover = lying.snow_cover,
                             .snow_albedo = lying.snow_albedo,
                             .blowing = blowing,
                             .has_snow = lying.snow_cover > 0,
                             .is_wet = lying.wetness > 0};
}

// In whole texels, so that the map holds still.
static float to_eaves_m(double focus_m) {
    return (float)-remainder(focus_m, (double)EAVES_TEXEL_M);
}

static void describe(void *state, render_frame *frame) {
    mantle_pass *pass = state;
    const mantle_grid *mantle = wlk_mantle_of(frame->world);
    const wlk_surface at_focus = wlk_surfaces_lying(frame);
    // Snow keeps the marks of the last wind that moved it.
    const bool keeps_marks = pass->overview.has_snow && !frame->settle && frame->weather.wind_speed_ms < DRIFTING_MS;
    const float wind_turns = keeps_marks ? pass->overview.outline.wind_turns : frame->weather.wind_from_deg / 360;
    pass->overview = mantle->grid ? overview_of_land(pass, mantle, at_focus) : overview_of_level(frame, at_focus);
    wlk_place place = {.size = sizeof place};
    (void)wlk_world_place(frame->world, &place);
    mantle_outline *outline = &pass->overview.outline;
    outline->focus_place = (vec2){(float)frame->focus.x, (float)frame->focus.z};
    outline->eaves_from_focus_m = (vec2){to_eaves_m(frame->focus.x), to_eaves_m(frame->focus.z)};
    outline->wind_turns = wind_turns;
    outline->noon_south = wlk_clampf((float)place.latitude_deg / 20, -1, 1);
    outline->has_eaves = pass->overview.has_snow && wlk_blockers_of(frame->world)->count > 0;
    frame->weathered = mantle->grid || pass->overview.has_snow || pass->overview.is_wet;
}

static struct mantle_job_block job_of(const mantle_grid *mantle, shown_fields shown) {
    const int first = shown.offset + column_index(mantle->grid->shape, 0, 0);
    const int rows = (int)mantle->land.height;
    const int margin = MANTLE_FILL_CELLS + 1;
    const mantle_fields *fields = &mantle->fields;
    return (struct mantle_job_block){.cells = {(int32_t)mantle->land.width, rows},
                                     .cell_m = grid_cell_m(&mantle->land),
                                     .depth = first + fields->depth,
                                     .water = first + fields->water,
                                     .film = first + fields->film,
                                     .dullness = first + fields->dullness,
                                     .blowing = first + fields->blowing,
                                     .roof = first + fields->roof,
                                     .row_step = mantle->grid->shape.row_step,
                                     .first_row = clamped_int(shown.changed.first * TILE_ROWS - margin, 0, rows),
                                     .end_row = clamped_int(shown.changed.end * TILE_ROWS + margin, 0, rows)};
}

static void prepare(void *state, const render_frame *frame) {
    mantle_pass *pass = state;
    const mantle_grid *mantle = wlk_mantle_of(frame->world);
    gpu_image_desc map = {"mantle_map", GPU_RGBA16F, mantle->grid ? mantle->land.width : 1,
                          mantle->grid ? mantle->land.height : 1, .usage = GPU_STORAGE};
    map.levels = gpu_full_levels(&map);
    gpu_image_desc relief = map;
    relief.name = "mantle_relief";
    wlk_gpu_image(frame->scope, &map);
    wlk_gpu_image(frame->scope, &relief);
    const shown_fields shown = mantle->grid ? wlk_shown_fields(frame, mantle->grid, &pass->reader) : (shown_fields){0};
    if (!mantle->grid || shown.changed.first >= shown.changed.end) {
        return;
    }
    const struct mantle_job_block job = job_of(mantle, shown);
    const grid_region region = {0, (uint32_t)job.first_row, map.width, (uint32_t)job.end_row};
    wlk_gpu_dispatch(frame->scope, &(gpu_dispatch){.label = {"mantle maps", "surfaces"},
                                                   .pipeline = pass->cells,
                                                   .threads = {map.width, region.end_row - region.first_row},
                                                   .bindings = {{"mantle_job_block", .data = &job, .bytes = sizeof job},
                                                                {"mantle_words", .buffer = shown.buffer}}});
    wlk_halve_levels(frame->scope, pass->halve, &map, region);
    wlk_halve_levels(frame->scope, pass->halve, &relief, region);
}

static void begin(void *state, void *view_state, const render_view *view) {
    (void)state;
    (void)view_state;
    const struct weathering_block block = wlk_surfaces_weathering(view);
    wlk_gpu_block(view->scope, "weathering_block", &block, sizeof block);
}

const render_pass wlk_mantle_pass = {
    .state_bytes = sizeof(mantle_pass),
    .create = create,
    .describe = describe,
    .prepare = prepare,
    .stages = {[STAGE_BEGIN] = begin},
};

const mantle_overview *wlk_surfaces_overview(const render_frame *frame) {
    const mantle_pass *pass = wlk_pass_state((const wlk_renderer *)frame, &wlk_mantle_pass);
    return &pass->overview;
}
