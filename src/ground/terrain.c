#include "ground/terrain.h"

#include <welkin/terrain.h>

#include "astro/place.h"
#include "base/maths.h"
#include "base/sized.h"
#include "ground/terrain_state.h"

enum {
    FLAT_CELLS = 256,
    SHAPED_CELLS = 1024,
};

enum {
    LOOSE_AUTO,
    LOOSE_SOIL,
    LOOSE_SAND,
};

static const double SMALLEST_CELL_M = 0.001;
static const double LARGEST_CELL_M = 1e5;

typedef struct terrain_settings {
    int kind, loose;
    double resolution, extent_m, relief_m, feature_m, octaves, ridges, aridity, farmland;
} terrain_settings;

static const wlk_setting SETTINGS[] = {
    {"terrain.kind", offsetof(terrain_settings, kind), WLK_SETTING_CHOICE, "none",
     "The generated ground; none is level and has no grid. Setting it drops a grid that was given",
     .choices = "none|flat|mountains|plains|hills|dunes", .takes_long = true},
    {"terrain.resolution", offsetof(terrain_settings, resolution), WLK_SETTING_INTEGER, WLK_AUTO,
     "Cells along the grid's longer side; auto is a given grid's own, 256 for flat and 1024 for the other kinds",
     .min = 16, .max = 8192, .takes_long = true},
    {"terrain.extent_m", offsetof(terrain_settings, extent_m), WLK_SETTING_NUMBER, WLK_AUTO,
     "The side of a generated grid; auto follows the kind", .unit = "m", .min = 50, .max = 1e6, .takes_long = true},
    {"terrain.relief_m", offsetof(terrain_settings, relief_m), WLK_SETTING_NUMBER, WLK_AUTO,
     "From the lowest generated ground to the highest; auto follows the kind and the feature size", .unit = "m",
     .min = 0.1, .max = 2e4, .takes_long = true},
    {"terrain.feature_m", offsetof(terrain_settings, feature_m), WLK_SETTING_NUMBER, WLK_AUTO,
     "The width of a range of hills, or the spacing of dunes; auto follows the kind, and shrinks to fit the extent",
     .unit = "m", .min = 10, .max = 3e4, .takes_long = true},
    {"terrain.octaves", offsetof(terrain_settings, octaves), WLK_SETTING_INTEGER, WLK_AUTO,
     "How many sizes of valley or dune there are; auto is as many as the grid holds", .min = 1, .max = 8,
     .takes_long = true},
    {"terrain.ridges", offsetof(terrain_settings, ridges), WLK_SETTING_NUMBER, WLK_AUTO,
     "From rounded crests to sharp ones, or from lone barchans to a sea of ridges; auto follows the kind", .min = 0,
     .max = 1, .takes_long = true},
    {"terrain.loose", offsetof(terrain_settings, loose), WLK_SETTING_CHOICE, "auto",
     "What lies on the bedrock: soil and scree, or sand; auto is sand for dunes", .choices = "auto|soil|sand",
     .takes_long = true},
    {"terrain.aridity", offsetof(terrain_settings, aridity), WLK_SETTING_NUMBER, WLK_AUTO,
     "From lush forest to dry steppe; auto follows the climate, or else the first weather that is drawn", .min = 0,
     .max = 1},
    {"terrain.farmland", offsetof(terrain_settings, farmland), WLK_SETTING_NUMBER, "0.8",
     "The share of level lowland that is drawn as fields", .min = 0, .max = 1},
};

// What the ground does not depend on is left zero, so that changing it makes nothing anew.
terrain_recipe wlk_terrain_recipe(const wlk_world *world, const wlk_heightfield *given) {
    const terrain_settings *set = wlk_system_settings(world, &wlk_terrain_system);
    terrain_recipe recipe = {.resolution = isnan(set->resolution) ? 0 : (uint32_t)set->resolution};
    if (given && given->heights_m) {
        recipe.given = *given;
        return recipe;
    }
    recipe.kind = (terrain_kind)set->kind;
    recipe.form = wlk_form_of(recipe.kind, (land_form){.extent_m = (float)set->extent_m,
                                                       .relief_m = (float)set->relief_m,
                                                       .feature_m = (float)set->feature_m,
                                                       .ridges = (float)set->ridges,
                                                       .octaves = isnan(set->octaves) ? 0 : (uint32_t)set->octaves,
                                                       .key = wlk_random_u32(wlk_world_random(world, "terrain"), 0)});
    double elevation_m = wlk_level_elevation_m(world);
    if (kind_is_shaped(recipe.kind)) {
        (void)wlk_settings_get_number(world->settings, "place.elevation_m", &elevation_m);
    }
    recipe.elevation_m = isnan(elevation_m) ? wlk_usual_elevation_m(recipe.kind) : (float)elevation_m;
    return recipe;
}

bool wlk_terrain_is_sand(const wlk_world *world, const terrain_recipe *recipe) {
    const terrain_settings *set = wlk_system_settings(world, &wlk_terrain_system);
    return set->loose == LOOSE_AUTO ? recipe->kind == KIND_DUNES : set->loose == LOOSE_SAND;
}

static bool same_form(const land_form *a, const land_form *b) {
    return a->extent_m == b->extent_m && a->relief_m == b->relief_m && a->feature_m == b->feature_m &&
           a->ridges == b->ridges && a->octaves == b->octaves && a->key == b->key;
}

// Whether they differ in their elevation at most.
static bool same_shape(const terrain_recipe *a, const terrain_recipe *b) {
    return a->given.heights_m == b->given.heights_m && a->kind == b->kind && a->resolution == b->resolution &&
           same_form(&a->form, &b->form);
}

static wlk_status allocate_heights(const wlk_world *world, height_grid *grid) {
    grid->heights_m = wlk_allocate(&world->allocator, grid_cells(grid), sizeof(float));
    return grid->heights_m ? WLK_OK : WLK_OUT_OF_MEMORY;
}

static wlk_status adopt_given(const wlk_world *world, const terrain_recipe *recipe, height_grid *grid) {
    const wlk_heightfield *given = &recipe->given;
    height_grid own = {.heights_m = (float *)given->heights_m,
                       .width = given->width,
                       .height = given->height,
                       .reach_m = recipe_reach_m(recipe)};
    wlk_grid_measure(&own);
    *grid = own;
    const double scale = recipe->resolution / wlk_max(own.width, own.height);
    if (recipe->resolution == 0 || scale == 1) {
        return WLK_OK;
    }
    grid->width = (uint32_t)wlk_max(round(own.width * scale), 2);
    grid->height = (uint32_t)wlk_max(round(own.height * scale), 2);
    const wlk_status status = allocate_heights(world, grid);
    if (status == WLK_OK) {
        wlk_grid_resample(&own, grid);
    }
    return status;
}

static wlk_status allocate_generated(const wlk_world *world, const terrain_recipe *recipe, height_grid *grid) {
    *grid = (height_grid){.reach_m = recipe_reach_m(recipe)};
    if (recipe->kind == KIND_NONE) {
        return WLK_OK;
    }
    const uint32_t usual = recipe->kind == KIND_FLAT ? FLAT_CELLS : SHAPED_CELLS;
    grid->width = grid->height = recipe->resolution ? recipe->resolution : usual;
    return allocate_heights(world, grid);
}

static void lift(height_grid *grid, float by_m) {
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        grid->heights_m[cell] = wlk_clampf(grid->heights_m[cell] + by_m, -LARGEST_HEIGHT_M, LARGEST_HEIGHT_M);
    }
}

// Gives a state that has only a recipe its heights and its loose material.
static wlk_status make(wlk_world *world, terrain_state *made) {
    const terrain_recipe *recipe = &made->recipe;
    wlk_status status = recipe->given.heights_m ? adopt_given(world, recipe, &made->grid)
                                                : allocate_generated(world, recipe, &made->grid);
    status = status == WLK_OK ? wlk_layers_allocate(&world->allocator, made) : status;
    if (status != WLK_OK) {
        return status;
    }
    if (kind_is_shaped(recipe->kind)) {
        const shaping job = {&world->executor, recipe->kind, recipe->form, &made->grid, made->loose_m};
        return wlk_shape_land(&job, recipe->elevation_m);
    }
    if (recipe->kind == KIND_FLAT) {
        lift(&made->grid, recipe->elevation_m);
    }
    wlk_add_soil(&world->executor, &made->grid, made->loose_m);
    return WLK_OK;
}

// Releases what a state holds, but for the given heights at `kept`.
static void release(const wlk_world *world, const terrain_state *state, const float *kept) {
    const float *given = state->recipe.given.heights_m;
    wlk_release(&world->allocator, state->grid.heights_m == given ? NULL : state->grid.heights_m);
    wlk_release(&world->allocator, given == kept ? NULL : (float *)given);
    wlk_release(&world->allocator, state->loose_m);
}

void wlk_terrain_suggest_place(wlk_world *world) {
    const terrain_state *state = terrain_of(world);
    const wlk_heightfield *given = &state->recipe.given;
    const double origin_m = (double)wlk_land_height(&state->grid, (vec2){0, 0});
    if (given->heights_m) {
        wlk_place_suggest(world, given->latitude_deg, given->longitude_deg, origin_m);
    } else {
        wlk_place_suggest(world, (double)NAN, (double)NAN, kind_is_shaped(state->recipe.kind) ? origin_m : (double)NAN);
    }
}

static wlk_status replace(wlk_world *world, const terrain_recipe *recipe) {
    terrain_state *state = terrain_of(world);
    terrain_state made = {.recipe = *recipe, .revision = state->revision};
    const wlk_status status = make(world, &made);
    release(world, status == WLK_OK ? state : &made, recipe->given.heights_m);
    if (status == WLK_OK) {
        *state = made;
    }
    return status;
}

// Makes the ground that the settings ask for, from `given` if that has heights. After a failure the old one stands.
static wlk_status rebuild(wlk_world *world, const wlk_heightfield *given) {
    terrain_state *state = terrain_of(world);
    const terrain_recipe recipe = wlk_terrain_recipe(world, given);
    const bool is_sand = wlk_terrain_is_sand(world, &recipe);
    const bool keeps_shape = state->revision > 0 && same_shape(&recipe, &state->recipe);
    const bool keeps_elevation = recipe.elevation_m == state->recipe.elevation_m;
    if (keeps_shape && keeps_elevation && is_sand == state->is_sand) {
        return WLK_OK;
    }
    if (keeps_shape && (keeps_elevation || state->is_edited)) {
        lift(&state->grid, recipe.elevation_m - state->recipe.elevation_m);
        state->recipe = recipe;
    } else {
        const wlk_status status = replace(world, &recipe);
        if (status != WLK_OK) {
            return status;
        }
    }
    state->made_revision = ++state->revision;
    wlk_layers_set_sand(state, is_sand);
    wlk_layers_summarise(state);
    wlk_terrain_suggest_place(world);
    return WLK_OK;
}

static wlk_status create(wlk_world *world) {
    return rebuild(world, NULL);
}

static void destroy(wlk_world *world) {
    release(world, terrain_of(world), NULL);
}

static wlk_status change(wlk_world *world, const char *name) {
    return rebuild(world, strcmp(name, "terrain.kind") == 0 ? NULL : &terrain_of(world)->recipe.given);
}

static void succeed(wlk_world *world, wlk_world *old) {
    terrain_state *state = terrain_of(world);
    state->revision = state->made_revision = state->overview_revision = terrain_of(old)->revision + 1;
}

static wlk_status apply_given(wlk_world *world, const void *arguments) {
    wlk_heightfield given = *(const wlk_heightfield *)arguments;
    height_grid copy = {.width = given.width, .height = given.height};
    wlk_status status = wlk_heightfield_check(&given);
    status = status == WLK_OK ? allocate_heights(world, &copy) : status;
    if (status != WLK_OK) {
        return status;
    }
    given.heights_m = memcpy(copy.heights_m, given.heights_m, grid_cells(&copy) * sizeof(float));
    status = rebuild(world, &given);
    if (status != WLK_OK) {
        wlk_release(&world->allocator, copy.heights_m);
    }
    return status;
}

static const wlk_command SET_TERRAIN = {"set_terrain", sizeof(wlk_heightfield), .apply = apply_given};
static const wlk_command *const COMMANDS[] = {&wlk_terrain_edit_command, NULL};

const wlk_system wlk_terrain_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, terrain_settings),
    .state_bytes = sizeof(terrain_state),
    .create = create,
    .destroy = destroy,
    .change = change,
    .tag = "TERR",
    .version = 2,
    .transfer = wlk_terrain_transfer,
    .succeed = succeed,
    .commands = COMMANDS,
};

uint64_t wlk_terrain_grid(const wlk_world *world, height_grid *grid) {
    *grid = terrain_of(world)->grid;
    return terrain_of(world)->revision;
}

wlk_status wlk_heightfield_check(const wlk_heightfield *field) {
    if (field->width < 2 || field->height < 2 || field->width > LARGEST_SIDE || field->height > LARGEST_SIDE) {
        return wlk_fail(field->width < 2 || field->height < 2 ? WLK_INVALID : WLK_TOO_LARGE,
                        "a terrain cannot be %u by %u cells: give 2 to %d a side", (unsigned)field->width,
                        (unsigned)field->height, LARGEST_SIDE);
    }
    if (!(field->cell_x_m >= SMALLEST_CELL_M && field->cell_x_m <= LARGEST_CELL_M &&
          field->cell_z_m >= SMALLEST_CELL_M && field->cell_z_m <= LARGEST_CELL_M)) {
        return wlk_fail(WLK_INVALID, "a terrain's cells cannot be %g by %g m: give %g to %g", field->cell_x_m,
                        field->cell_z_m, SMALLEST_CELL_M, LARGEST_CELL_M);
    }
    if (fabs(field->latitude_deg) > 90 || isinf(field->longitude_deg)) {
        return wlk_fail(WLK_INVALID, "a terrain cannot lie at latitude %g, longitude %g: give degrees, or NaN",
                        field->latitude_deg, field->longitude_deg);
    }
    if (!field->heights_m) {
        return wlk_fail_null("terrain->heights_m");
    }
    for (uint32_t cell = 0; cell < field->width * field->height; cell++) {
        if (!(fabsf(field->heights_m[cell]) <= LARGEST_HEIGHT_M)) {
            return wlk_fail(WLK_INVALID, "the terrain is %g m high at column %u, row %u: fill its voids first",
                            (double)field->heights_m[cell], (unsigned)(cell % field->width),
                            (unsigned)(cell / field->width));
        }
    }
    return WLK_OK;
}

wlk_status wlk_world_set_terrain(wlk_world *world, const wlk_heightfield *terrain) {
    wlk_heightfield given = {0};
    const wlk_status status = world ? WLK_READ_SIZED(wlk_heightfield, &given, terrain) : wlk_fail_null("world");
    return status == WLK_OK ? wlk_command_run(world, &SET_TERRAIN, &given) : status;
}

wlk_status wlk_world_terrain(const wlk_world *world, wlk_heightfield *terrain) {
    if (!world) {
        return wlk_fail_null("world");
    }
    const terrain_state *state = terrain_of(world);
    const height_grid *grid = &state->grid;
    wlk_heightfield field = state->recipe.given;
    if (!field.heights_m) {
        field.latitude_deg = field.longitude_deg = (double)NAN;
    }
    if (grid->heights_m != field.heights_m) {
        field.width = grid->width;
        field.height = grid->height;
        field.cell_x_m = 2 * (double)grid->reach_m.x / grid->width;
        field.cell_z_m = 2 * (double)grid->reach_m.y / grid->height;
        field.heights_m = grid->heights_m;
    }
    return WLK_WRITE_SIZED(wlk_heightfield, terrain, &field);
}
