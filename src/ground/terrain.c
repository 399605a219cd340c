#include "ground/terrain.h"

#include <welkin/terrain.h>

#include "astro/place.h"
#include "base/maths.h"
#include "base/sized.h"
#include "ground/mountains.h"
#include "ground/terrain_state.h"

enum {
    FLAT_CELLS = 256,
    MOUNTAIN_CELLS = 1024,
};

static const double VALLEY_FLOOR_M = 1300; // of mountains, unless the place has an elevation
static const double SMALLEST_CELL_M = 0.001;
static const double LARGEST_CELL_M = 1e5;

typedef struct terrain_settings {
    int kind;
    double resolution, aridity, farmland;
} terrain_settings;

static const wlk_setting SETTINGS[] = {
    {"terrain.kind", offsetof(terrain_settings, kind), WLK_SETTING_CHOICE, "none",
     "The generated ground; none is level and has no grid. Setting it drops a grid that was given",
     .choices = "none|flat|mountains"},
    {"terrain.resolution", offsetof(terrain_settings, resolution), WLK_SETTING_INTEGER, WLK_AUTO,
     "Cells along the grid's longer side; auto is a given grid's own, 1024 for mountains and 256 for flat", .min = 16,
     .max = 8192},
    {"terrain.aridity", offsetof(terrain_settings, aridity), WLK_SETTING_NUMBER, WLK_AUTO,
     "From lush forest to dry steppe; auto follows the first weather that is drawn, and then holds", .min = 0,
     .max = 1},
    {"terrain.farmland", offsetof(terrain_settings, farmland), WLK_SETTING_NUMBER, "0.8",
     "The share of level lowland that is drawn as fields", .min = 0, .max = 1},
};

static terrain_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_terrain_system);
}

// What the ground does not depend on is left zero, so that changing it makes nothing anew.
terrain_recipe wlk_terrain_recipe(const wlk_world *world, const wlk_heightfield *given) {
    const terrain_settings *set = wlk_system_settings(world, &wlk_terrain_system);
    terrain_recipe recipe = {.resolution = isnan(set->resolution) ? 0 : (uint32_t)set->resolution};
    if (given && given->heights_m) {
        recipe.given = *given;
        return recipe;
    }
    const bool mountains = set->kind == KIND_MOUNTAINS;
    double elevation_m = 0;
    (void)wlk_settings_get_number(world->settings, "place.elevation_m", &elevation_m);
    recipe.kind = set->kind;
    recipe.elevation_m =
        (float)(!mountains ? wlk_level_elevation_m(world) : (isnan(elevation_m) ? VALLEY_FLOOR_M : elevation_m));
    recipe.random = mountains ? wlk_world_random(world, "terrain") : recipe.random;
    return recipe;
}

static bool same_recipe(const terrain_recipe *a, const terrain_recipe *b) {
    return a->given.heights_m == b->given.heights_m && a->kind == b->kind && a->resolution == b->resolution &&
           a->elevation_m == b->elevation_m && a->random.key == b->random.key;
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

static wlk_status generate(wlk_world *world, const terrain_recipe *recipe, height_grid *grid) {
    *grid = (height_grid){
        .reach_m = recipe_reach_m(recipe), .lowest_m = recipe->elevation_m, .highest_m = recipe->elevation_m};
    if (recipe->kind == KIND_NONE) {
        return WLK_OK;
    }
    const uint32_t usual = recipe->kind == KIND_FLAT ? FLAT_CELLS : MOUNTAIN_CELLS;
    grid->width = grid->height = recipe->resolution ? recipe->resolution : usual;
    wlk_status status = allocate_heights(world, grid);
    if (status == WLK_OK && recipe->kind == KIND_FLAT) {
        for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
            grid->heights_m[cell] = recipe->elevation_m;
        }
    } else if (status == WLK_OK) {
        status = wlk_carve_mountains(&world->executor, recipe->random, recipe->elevation_m, grid);
    }
    if (status != WLK_OK) {
        wlk_release(&world->allocator, grid->heights_m);
    }
    return status;
}

// Releases the state's heights, but for the given ones at `kept`.
static void release_heights(const wlk_world *world, const float *kept) {
    const terrain_state *state = state_of(world);
    const float *given = state->recipe.given.heights_m;
    wlk_release(&world->allocator, state->grid.heights_m == given ? NULL : state->grid.heights_m);
    wlk_release(&world->allocator, given == kept ? NULL : (float *)given);
}

// Makes the ground that the settings ask for, from `given` if that has heights. After a failure the old one stands.
static wlk_status rebuild(wlk_world *world, const wlk_heightfield *given) {
    terrain_state *state = state_of(world);
    const terrain_recipe recipe = wlk_terrain_recipe(world, given);
    if (state->revision > 0 && same_recipe(&recipe, &state->recipe)) {
        return WLK_OK;
    }
    const bool is_given = recipe.given.heights_m != NULL;
    height_grid grid;
    const wlk_status status = is_given ? adopt_given(world, &recipe, &grid) : generate(world, &recipe, &grid);
    if (status != WLK_OK) {
        return status;
    }
    release_heights(world, recipe.given.heights_m);
    *state = (terrain_state){recipe, grid, state->revision + 1, 0};
    wlk_terrain_hash(state);
    wlk_place_suggest(
        world, is_given ? recipe.given.latitude_deg : (double)NAN, is_given ? recipe.given.longitude_deg : (double)NAN,
        is_given || recipe.kind == KIND_MOUNTAINS ? (double)wlk_land_height(&grid, (vec2){0, 0}) : (double)NAN);
    return WLK_OK;
}

static wlk_status create(wlk_world *world) {
    return rebuild(world, NULL);
}

static void destroy(wlk_world *world) {
    release_heights(world, NULL);
}

static wlk_status change(wlk_world *world, const char *name) {
    return rebuild(world, strcmp(name, "terrain.kind") == 0 ? NULL : &state_of(world)->recipe.given);
}

static void succeed(wlk_world *world, wlk_world *old) {
    state_of(world)->revision = state_of(old)->revision + 1;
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

const wlk_system wlk_terrain_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, terrain_settings),
    .state_bytes = sizeof(terrain_state),
    .create = create,
    .destroy = destroy,
    .change = change,
    .tag = "TERR",
    .version = 1,
    .transfer = wlk_terrain_transfer,
    .succeed = succeed,
};

uint64_t wlk_terrain_grid(const wlk_world *world, height_grid *grid) {
    *grid = state_of(world)->grid;
    return state_of(world)->revision;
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
    const terrain_state *state = state_of(world);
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
