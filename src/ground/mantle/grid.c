// The mantle's grid: its life, and what it takes from the terrain and the blockers.
#include "astro/clock.h"
#include "base/maths.h"
#include "base/shortage.h"
#include "ground/mantle/column_kernels.h"
#include "ground/mantle/state.h"
#include "ground/shelter/blockers.h"
#include "ground/surface.h"

static const double HIGHEST_ROOF_M = 1000;

// In the order of mantle_fields.
static const wlk_shared_field FIELDS[] = {
    // clang-format off
    {0, false},                                                                  // ground
    {0, true}, {0, true}, {0, true}, {0, true}, {0, true}, {0, true}, {0, true}, // roof to blowing
    {0, true},                                                                   // soil
    {0, false}, {0, false}, {0, false},                                          // owed, heat, melted
    {0, false}, {0, false}, {0, false},                                          // the surveys
    {0, false}, {0, false}, {0, false},                                          // the drift
    {0, false}, {0, false}, {0, false}, {0, false},                              // slides
    {0, false}, {0, false}, {0, false}, {0, false}, {0, false},                  // held
    {SKY_PLANES, false}, {MANTLE_PLANES, false},
    // clang-format on
};

_Static_assert(WLK_COUNT_OF(FIELDS) * sizeof(int) == sizeof(mantle_fields), "each field is described");

mantle_numbers wlk_mantle_numbers(const mantle_grid *mantle) {
    const vec2 cell_m = grid_cell_m(&mantle->land);
    return (mantle_numbers){.columns = (float)mantle->land.width,
                            .rows = (float)mantle->land.height,
                            .east_m = cell_m.x,
                            .south_m = cell_m.y};
}

void wlk_mantle_release(wlk_world *world) {
    mantle_state *state = mantle_of(world);
    wlk_shared_grid_destroy(state->mantle.grid);
    wlk_release(&world->allocator, state->known);
    wlk_release(&world->allocator, state->nodes);
    *state = (mantle_state){.mantle.land = state->mantle.land,
                            .waiting_s = state->waiting_s,
                            .waiting_motion_s = state->waiting_motion_s,
                            .terrain_revision = state->terrain_revision,
                            .known_revision = state->known_revision + 1};
}

static void lay_ground(wlk_world *world, grid_region region) {
    mantle_state *state = mantle_of(world);
    const mantle_grid *mantle = &state->mantle;
    height_grid terrain;
    (void)wlk_terrain_grid(world, &terrain);
    float row_m[LONGEST_OVERLAY_ROW];
    for (uint32_t row = region.first_row; row < region.end_row; row++) {
        for (uint32_t column = region.first_column; column < region.end_column; column++) {
            row_m[column] = wlk_overlay_ground_m(&mantle->land, &terrain, column, row);
        }
        const int at = column_index(mantle->grid->shape, (int)region.first_column, (int)row);
        wlk_shared_grid_put(mantle->grid, mantle->fields.ground + at, row_m + region.first_column,
                            region.end_column - region.first_column);
    }
    state->roofs.revision = 0;
}

static void note_cold(mantle_state *state) {
    const mantle_fields *fields = &state->mantle.fields;
    float *words = state->mantle.grid->words;
    const size_t field_words = (size_t)state->mantle.grid->shape.layer_step;
    state->cold[0] = (wlk_cold){words + fields->held_depth, (size_t)(fields->sky - fields->held_depth)};
    state->cold[1] = (wlk_cold){words + fields->depth, field_words};
    state->cold[2] = (wlk_cold){words + fields->water, field_words};
    state->cold[3] = (wlk_cold){words + fields->melted, field_words};
    state->cold[4] = (wlk_cold){state->known, (size_t)KNOWN_PLANES * grid_cells(&state->mantle.land)};
}

wlk_status wlk_mantle_wake(wlk_world *world) {
    mantle_state *state = mantle_of(world);
    mantle_grid *mantle = &state->mantle;
    const wlk_shared_grid_desc desc = {"mantle", (int)mantle->land.width, (int)mantle->land.height,
                                       WLK_COUNT_OF(FIELDS), FIELDS};
    const size_t nodes = (size_t)SKY_PLANES * MOST_SKY_NODES;
    mantle->grid = wlk_shared_grid_create(&world->executor, &desc, &mantle->fields);
    const size_t tiles = mantle->grid ? (size_t)tile_plane(mantle->grid->shape, 0, 1) : 0;
    state->known =
        mantle->grid ? wlk_allocate(&world->allocator, grid_cells(&mantle->land), KNOWN_PLANES * sizeof(float)) : NULL;
    state->nodes = state->known ? wlk_allocate(&world->allocator, nodes + 2 * tiles, sizeof(float)) : NULL;
    if (!state->nodes) {
        wlk_mantle_release(world);
        return WLK_OUT_OF_MEMORY;
    }
    state->plane = state->nodes + nodes;
    note_cold(state);
    state->roofs = (roof_watch){.is_roofed = (bool *)(state->plane + tiles)};
    state->sun_age_s = state->wind_age_s = LONGEST_WAIT_S;
    state->known_revision++;
    lay_ground(world, (grid_region){0, 0, mantle->land.width, mantle->land.height});
    return WLK_OK;
}

// The lowest of four points, so that a roof counts only where it covers a whole cell.
static float roof_m(const wlk_world *world, wlk_point ground, vec2 cell_m) {
    float lowest = 0;
    for (int corner = 0; corner < 4 && lowest <= 1; corner++) {
        const wlk_point low = roof_probe(ground, cell_m, corner);
        lowest = most(lowest, wlk_blockers_hit(world, (wlk_point){low.x, low.y + HIGHEST_ROOF_M, low.z}, low));
    }
    return most(1 - lowest, 0) * (float)HIGHEST_ROOF_M;
}

void wlk_mantle_find_roofs(wlk_world *world) {
    mantle_state *state = mantle_of(world);
    const mantle_grid *mantle = &state->mantle;
    wlk_overlay_follow_roofs(world, (overlay){mantle->grid, &mantle->land, 0},
                             &(roof_field){mantle->fields.roof, 0, roof_m}, &state->roofs);
}

static void lay_evenly(wlk_world *world, ground_column column) {
    mantle_state *state = mantle_of(world);
    mantle_grid *mantle = &state->mantle;
    const mantle_fields *fields = &mantle->fields;
    wlk_overlay_fill(mantle->grid, fields->film, column.film_mm);
    wlk_overlay_fill(mantle->grid, fields->soil, column.soil_mm);
    wlk_overlay_fill(mantle->grid, fields->water, column.snow.water_mm);
    wlk_overlay_fill(mantle->grid, fields->heat, column.snow.heat_j_m2);
    wlk_overlay_fill(mantle->grid, fields->depth, column.snow.depth_m);
    wlk_overlay_fill(mantle->grid, fields->dullness, column.snow.dullness);
    wlk_overlay_fill(mantle->grid, fields->surface, column.snow.surface_c);
    const mantle_numbers numbers = wlk_mantle_numbers(mantle);
    wlk_shared_grid_run(mantle->grid, &wlk_mantle_shed, fields, &numbers,
                        (wlk_tile_gates){.notes = mantle_plane(mantle, MANTLE_HOLDS)}, wlk_all_bands(mantle->grid));
    mantle->has_snow = column.snow.water_mm > 0;
    wlk_mantle_find_roofs(world);
    wlk_mantle_learn(world);
}

wlk_status wlk_mantle_restart(wlk_world *world) {
    mantle_state *state = mantle_of(world);
    height_grid terrain;
    wlk_mantle_release(world);
    state->terrain_revision = wlk_terrain_grid(world, &terrain);
    state->mantle.land = wlk_overlay_land(world, mantle_settings_of(world)->resolution);
    state->waiting_s = state->waiting_motion_s = 0;
    const ground_column column = wlk_column_of_place(world);
    if (state->mantle.land.width == 0 || column.film_mm + column.soil_mm + column.snow.water_mm == 0) {
        return WLK_OK;
    }
    const wlk_status status = wlk_mantle_wake(world);
    if (state->mantle.grid) {
        lay_evenly(world, column);
    }
    return status;
}

void wlk_mantle_follow_terrain(wlk_world *world) {
    mantle_state *state = mantle_of(world);
    grid_region edit;
    const terrain_news news = wlk_terrain_news(world, &state->terrain_revision, &edit);
    if (news == TERRAIN_REPLACED) {
        wlk_go_without(world, wlk_mantle_restart(world)); // with no memory, it starts bare
    } else if (news == TERRAIN_EDITED && state->mantle.grid) {
        lay_ground(world, wlk_overlay_touched(world, edit, &state->mantle.land));
    }
}
