// The terrain's chunk: the grid that the host gave, and the one in use if that is another. Generated heights are saved
// too, so that a save loads quickly and keeps its land when the generator changes. Version 2 adds the loose
// material, unless it is only an estimate from the heights.
#include "ground/terrain_state.h"

#include <math.h>

#define LARGEST_RESAMPLED_M (2 * LARGEST_HEIGHT_M) // a spline overshoots

// `allocator` is for reading only.
static void transfer_heights(const wlk_allocator *allocator, wlk_archive *archive, height_grid *grid) {
    wlk_archive_u32(archive, &grid->width, LARGEST_SIDE);
    wlk_archive_u32(archive, &grid->height, LARGEST_SIDE);
    const uint32_t cells = grid_cells(grid);
    if (wlk_reading(archive) && cells > 0 && wlk_archive_holds(archive, cells, sizeof(float))) {
        grid->heights_m = wlk_allocate(allocator, cells, sizeof(float));
        wlk_archive_keep(archive, grid->heights_m ? WLK_OK : WLK_OUT_OF_MEMORY);
    }
    if (grid->heights_m) {
        wlk_archive_floats(archive, grid->heights_m, cells);
    }
}

static void transfer_given(const wlk_allocator *allocator, wlk_archive *archive, wlk_heightfield *given) {
    height_grid grid = {.heights_m = (float *)given->heights_m, .width = given->width, .height = given->height};
    transfer_heights(allocator, archive, &grid);
    if (!grid.heights_m) {
        return;
    }
    if (wlk_reading(archive)) {
        *given = (wlk_heightfield){sizeof *given, grid.width, grid.height, .heights_m = grid.heights_m};
    }
    wlk_archive_u32(archive, &given->voids, UINT32_MAX);
    wlk_archive_doubles(archive, &given->cell_x_m, 1);
    wlk_archive_doubles(archive, &given->cell_z_m, 1);
    wlk_archive_doubles(archive, &given->latitude_deg, 1);
    wlk_archive_doubles(archive, &given->longitude_deg, 1);
}

static bool saves_loose(const terrain_state *state) {
    return state->is_edited || kind_is_shaped(state->recipe.kind);
}

static void write_chunk(terrain_state *state, wlk_archive *archive) {
    height_grid none = {0};
    bool has_loose = saves_loose(state);
    transfer_given(NULL, archive, &state->recipe.given);
    transfer_heights(NULL, archive, state->grid.heights_m == state->recipe.given.heights_m ? &none : &state->grid);
    wlk_archive_bool(archive, &state->is_edited);
    wlk_archive_bool(archive, &has_loose);
    wlk_archive_floats(archive, state->loose_m, has_loose ? grid_cells(&state->grid) : 0);
}

uint64_t wlk_terrain_outline_hash(terrain_state *state) {
    wlk_archive hasher = {.mode = WLK_ARCHIVE_HASH};
    wlk_heightfield given = state->recipe.given;
    if (given.heights_m == state->grid.heights_m) {
        given.width = given.height = 0;
    }
    transfer_given(NULL, &hasher, &given);
    wlk_archive_u32(&hasher, &state->grid.width, LARGEST_SIDE);
    wlk_archive_u32(&hasher, &state->grid.height, LARGEST_SIDE);
    return hasher.hash;
}

static wlk_status check_grid(const terrain_recipe *recipe, const height_grid *grid) {
    const bool wanted = recipe->given.heights_m || recipe->kind != KIND_NONE;
    if (wanted ? grid->width < 2 || grid->height < 2 : grid->width > 0 || grid->height > 0) {
        return wlk_fail(WLK_BAD_FORMAT, "a grid of %u by %u cells does not go with the terrain's settings",
                        (unsigned)grid->width, (unsigned)grid->height);
    }
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        if (!(fabsf(grid->heights_m[cell]) <= LARGEST_RESAMPLED_M)) {
            return wlk_fail(WLK_BAD_FORMAT, "the ground cannot be %g m high", (double)grid->heights_m[cell]);
        }
    }
    return WLK_OK;
}

// Works out what follows from the heights that were read, and from the settings.
static wlk_status complete(const wlk_world *world, terrain_state *state) {
    const wlk_heightfield given = state->recipe.given;
    height_grid *grid = &state->grid;
    wlk_status status = given.heights_m ? wlk_heightfield_check(&given) : WLK_OK;
    if (given.heights_m && !grid->heights_m) {
        *grid = (height_grid){.heights_m = (float *)given.heights_m, .width = given.width, .height = given.height};
    }
    state->recipe = wlk_terrain_recipe(world, &given);
    status = status == WLK_OK ? check_grid(&state->recipe, grid) : status;
    if (status != WLK_OK) {
        return status;
    }
    grid->reach_m = recipe_reach_m(&state->recipe);
    return wlk_layers_allocate(&world->allocator, state);
}

static void read_loose(wlk_world *world, wlk_archive *archive, terrain_state *state) {
    bool has_loose = false;
    if (archive->version >= 2) {
        wlk_archive_bool(archive, &state->is_edited);
        wlk_archive_bool(archive, &has_loose);
        if (archive->status == WLK_OK && has_loose != saves_loose(state)) {
            archive->status = wlk_fail(WLK_BAD_FORMAT, "its loose material does not go with the terrain's settings");
        }
    }
    if (!has_loose) {
        wlk_add_soil(&world->executor, &state->grid, state->loose_m);
    }
    for (uint32_t cell = 0; has_loose && cell < grid_cells(&state->grid) && archive->status == WLK_OK; cell++) {
        wlk_archive_float(archive, &state->loose_m[cell], 0, LARGEST_RESAMPLED_M);
    }
}

static void read_chunk(wlk_world *world, wlk_archive *archive, terrain_state *state) {
    transfer_given(&world->allocator, archive, &state->recipe.given);
    transfer_heights(&world->allocator, archive, &state->grid);
    if (archive->status == WLK_OK && wlk_archive_keep(archive, complete(world, state))) {
        read_loose(world, archive, state);
        wlk_layers_set_sand(state, wlk_terrain_is_sand(world, &state->recipe));
        state->revision = state->made_revision = 1;
        wlk_layers_summarise(state);
    }
}

void wlk_terrain_transfer(wlk_world *world, wlk_archive *archive) {
    terrain_state *state = terrain_of(world);
    if (archive->mode == WLK_ARCHIVE_HASH) {
        wlk_archive_u64(archive, &state->hash);
    } else if (archive->mode == WLK_ARCHIVE_WRITE) {
        write_chunk(state, archive);
    } else {
        read_chunk(world, archive, state);
    }
}
