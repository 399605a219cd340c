// The terrain's state, for the files that make, edit and save it.
#ifndef WLK_GROUND_TERRAIN_STATE_H
#define WLK_GROUND_TERRAIN_STATE_H

#include "ground/shape/shape.h"
#include "ground/terrain.h"

#include <welkin/terrain.h>

enum {
    LARGEST_SIDE = 16384,
    REMEMBERED_EDITS = 256,
};

#define LARGEST_HEIGHT_M 1e5f

// All that the ground is made from.
typedef struct terrain_recipe {
    wlk_heightfield given; // the world's copy; with no heights if there is none
    terrain_kind kind;
    uint32_t resolution; // 0 for auto
    float elevation_m;
    land_form form;
} terrain_recipe;

typedef struct height_range {
    float lowest_m, highest_m;
} height_range;

typedef struct terrain_state {
    terrain_recipe recipe;
    height_grid grid; // shares its heights with the given grid, unless it was resampled
    float *loose_m;   // its allocation holds the next three as well
    height_range *tiles;
    uint8_t *sandy;
    height_grid overview; // with no cells if the grid is coarse enough as it is
    uint64_t overview_revision;
    bool is_sand, is_edited;
    uint64_t revision, made_revision;    // those after the one that made the grid are edits
    grid_region edits[REMEMBERED_EDITS]; // a ring, by revision
    uint64_t hash;                       // of the whole chunk, which is too long to go through for every checksum
} terrain_state;

extern const wlk_command wlk_terrain_edit_command;

static inline terrain_state *terrain_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_terrain_system);
}

static inline vec2 recipe_reach_m(const terrain_recipe *recipe) {
    const wlk_heightfield *given = &recipe->given;
    if (!given->heights_m) {
        return (vec2){0.5f * recipe->form.extent_m, 0.5f * recipe->form.extent_m};
    }
    return (vec2){(float)(0.5 * given->width * given->cell_x_m), (float)(0.5 * given->height * given->cell_z_m)};
}

// What the settings ask for, from `given` if that has heights.
terrain_recipe wlk_terrain_recipe(const wlk_world *world, const wlk_heightfield *given);

wlk_status wlk_heightfield_check(const wlk_heightfield *field);

void wlk_terrain_transfer(wlk_world *world, wlk_archive *archive);

// Of all that is saved but the cells of the grid in use.
uint64_t wlk_terrain_outline_hash(terrain_state *state);

// Whether the settings make a recipe's loose material sand.
bool wlk_terrain_is_sand(const wlk_world *world, const terrain_recipe *recipe);

void wlk_terrain_suggest_place(wlk_world *world);

// An edit, of values that are known to be good, in rows `row_step` apart. Either may be null, as in a wlk_terrain_edit.
void wlk_terrain_write_cells(terrain_state *state, grid_region region, const float *heights_m, const float *loose_m,
                             size_t row_step);

// For the state's grid, with no loose material yet.
wlk_status wlk_layers_allocate(const wlk_allocator *allocator, terrain_state *state);
void wlk_layers_set_sand(terrain_state *state, bool is_sand);

// Brings the grid's lowest and highest, and the overview, up to date with a region, as of the state's revision.
void wlk_layers_measure(terrain_state *state, grid_region region);

// A sum over cells, so that an edit can take its region out and put it back.
uint64_t wlk_layers_hash(const terrain_state *state, grid_region region);

// Measures and hashes a new grid.
void wlk_layers_summarise(terrain_state *state);

#endif
