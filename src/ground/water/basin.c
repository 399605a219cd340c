// The water's grid: its life, and the bed that it takes from the terrain.
#include "base/maths.h"
#include "ground/water/state.h"

static const float LEAST_OUTFALL = 0.001f; // the slope over an open edge

// In the order of water_fields.
static const wlk_shared_field FIELDS[] = {
    // clang-format off
    {0, false}, {0, false}, {0, false}, {0, false},                         // open to melt
    {0, true}, {0, true}, {0, true}, {0, true}, {0, true}, {0, true},       // bed to load
    {SUM_PLANES, true}, {0, false},                                         // budget, rest
    {0, false}, {0, false}, {0, false}, {0, false}, {0, false}, {0, false}, // those within a step
    {FALL_PLANES, false}, {TILE_PLANES, false}, {SUM_PLANES, false}, {SUM_PLANES, false},
    {0, false}, {0, false}, {0, false},                                     // erosion's
    // clang-format on
};

_Static_assert(WLK_COUNT_OF(FIELDS) * sizeof(int) == sizeof(water_fields), "each field is described");

height_grid wlk_water_land(const wlk_world *world) {
    return wlk_overlay_land(world, water_settings_of(world)->resolution);
}

void wlk_water_release(wlk_world *world) {
    water_state *state = water_of(world);
    wlk_shared_grid_destroy(state->basin.grid);
    wlk_release(&world->allocator, state->plane);
    state->basin.grid = NULL;
    state->plane = NULL;
    state->round = (water_round){0};
    state->has_springs = state->is_quiet = false;
    state->most_melt_ms = state->evaporation_ms = 0;
    state->soaked_m3 = 0;
    state->digest = 0;
    state->erosion = (erosion_state){
        .lifted_m3 = state->erosion.lifted_m3, .laid_m3 = state->erosion.laid_m3, .gone_m3 = state->erosion.gone_m3};
}

wlk_status wlk_water_allocate(wlk_world *world) {
    water_state *state = water_of(world);
    water_basin *basin = &state->basin;
    const wlk_shared_grid_desc desc = {"water", (int)basin->land.width + 2, (int)basin->land.height + 2,
                                       WLK_COUNT_OF(FIELDS), FIELDS};
    basin->grid = wlk_shared_grid_create(&world->executor, &desc, &basin->fields);
    const size_t tiles = basin->grid ? (size_t)tile_plane(basin->grid->shape, 0, 1) : 0;
    state->plane = basin->grid ? wlk_allocate(&world->allocator, tiles, sizeof(float) + sizeof(bool)) : NULL;
    if (!state->plane) {
        wlk_water_release(world);
        return WLK_OUT_OF_MEMORY;
    }
    state->roofs = (roof_watch){.is_roofed = memset(state->plane + tiles, true, tiles)};
    float *words = basin->grid->words;
    const size_t field_words = (size_t)basin->grid->shape.layer_step;
    state->cold[0] = (wlk_cold){words + basin->fields.open, field_words};
    state->cold[1] = (wlk_cold){words + basin->fields.held_height,
                                (size_t)(basin->fields.held_loose - basin->fields.held_height) + field_words};
    state->melt_revision = 0;
    state->has_clear_sky = false;
    return WLK_OK;
}

// Beyond an open edge the slope runs on down, but no lower than the sea.
static float ring_m(const water_settings *settings, const height_grid *land, const height_grid *terrain, int x, int z) {
    const int out_x = (x == (int)land->width) - (x < 0);
    const int out_z = (z == (int)land->height) - (z < 0);
    if (settings->boundary == BOUNDARY_CLOSED || x > (int)land->width || z > (int)land->height || out_x * out_z != 0) {
        return WALL_M;
    }
    const float edge_m = wlk_overlay_ground_m(land, terrain, (uint32_t)(x - out_x), (uint32_t)(z - out_z));
    const float inner_m = wlk_overlay_ground_m(land, terrain, (uint32_t)(x - 2 * out_x), (uint32_t)(z - 2 * out_z));
    const float cell_m = out_x != 0 ? grid_cell_m(land).x : grid_cell_m(land).y;
    const float beyond_m = edge_m - wlk_maxf(inner_m - edge_m, LEAST_OUTFALL * cell_m);
    return isnan(settings->level_m) ? beyond_m : wlk_maxf(beyond_m, (float)settings->level_m);
}

void wlk_water_stir(wlk_world *world, grid_region cells) {
    water_state *state = water_of(world);
    wlk_shared_grid *grid = state->basin.grid;
    const int first = (int)cells.first_column / TILE_COLUMNS;
    const int count = ((int)cells.end_column - 1) / TILE_COLUMNS + 1 - first;
    for (int i = 0; i < count; i++) {
        state->plane[i] = 1;
    }
    for (int band = (int)cells.first_row / TILE_ROWS; band <= ((int)cells.end_row - 1) / TILE_ROWS; band++) {
        wlk_shared_grid_put(grid, basin_plane(&state->basin, TILE_STIRRED) + tile_index(grid->shape, first, band),
                            state->plane, (size_t)count);
    }
}

// In place of any erosion.
static void put_bed(const water_state *state, int at, const float *heights_m, size_t count) {
    wlk_shared_grid_put(state->basin.grid, state->basin.fields.bed + at, heights_m, count);
    if (state->erosion.has_run) {
        wlk_shared_grid_put(state->basin.grid, state->basin.fields.moved + at, NULL, count);
    }
}

// Lays the ring and the walls among some cells of the grid itself.
static void lay_ring_among(wlk_world *world, grid_region cells) {
    const water_basin *basin = &water_of(world)->basin;
    const height_grid *land = &basin->land;
    height_grid terrain;
    (void)wlk_terrain_grid(world, &terrain);
    float row_m[LONGEST_OVERLAY_ROW];
    for (uint32_t z = cells.first_row; z < cells.end_row; z++) {
        const uint32_t beyond = z > 0 && z <= land->height ? land->width + 1 : 1;
        const uint32_t runs[2][2] = {{0, 1}, {beyond, LONGEST_OVERLAY_ROW}};
        for (size_t run = 0; run < 2; run++) {
            const int first = clamped_int((int)runs[run][0], (int)cells.first_column, (int)cells.end_column);
            const int end = clamped_int((int)runs[run][1], first, (int)cells.end_column);
            for (int x = first; x < end; x++) {
                row_m[x] = ring_m(water_settings_of(world), land, &terrain, x - 1, (int)z - 1);
            }
            if (first < end) {
                put_bed(water_of(world), column_index(basin->grid->shape, first, (int)z), row_m + first,
                        (size_t)(end - first));
            }
        }
    }
    wlk_water_stir(world, cells);
}

void wlk_water_lay_ring(wlk_world *world) {
    const grid_shape shape = water_of(world)->basin.grid->shape;
    lay_ring_among(world, (grid_region){0, 0, (uint32_t)shape.columns, (uint32_t)shape.rows});
}

bool wlk_water_has_own_cells(const wlk_world *world) {
    const height_grid *land = &water_of(world)->basin.land;
    height_grid terrain;
    (void)wlk_terrain_grid(world, &terrain);
    return land->width == terrain.width && land->height == terrain.height;
}

static void lay_row(const wlk_world *world, grid_region region, uint32_t row) {
    const water_basin *basin = &water_of(world)->basin;
    const int at = basin_index(basin, region.first_column, row);
    const uint32_t count = region.end_column - region.first_column;
    height_grid terrain;
    (void)wlk_terrain_grid(world, &terrain);
    float row_m[LONGEST_OVERLAY_ROW];
    for (uint32_t i = 0; i < count; i++) {
        row_m[i] = wlk_overlay_ground_m(&basin->land, &terrain, region.first_column + i, row);
    }
    put_bed(water_of(world), at, row_m, count);
    if (wlk_water_has_own_cells(world)) {
        const float *loose_m = wlk_terrain_layers(world).loose_m + (size_t)row * terrain.width + region.first_column;
        for (uint32_t i = 0; i < count; i++) {
            row_m[i] = flushed(-loose_m[i]);
        }
        wlk_shared_grid_put(basin->grid, basin->fields.rock + at, row_m, count);
    }
}

// The ring follows the two cells within it.
void wlk_water_lay_bed(wlk_world *world, grid_region region) {
    water_state *state = water_of(world);
    const height_grid *land = &state->basin.land;
    const grid_shape shape = state->basin.grid->shape;
    for (uint32_t row = region.first_row; row < region.end_row; row++) {
        lay_row(world, region, row);
    }
    lay_ring_among(world,
                   (grid_region){region.first_column < 2 ? 0 : region.first_column + 1,
                                 region.first_row < 2 ? 0 : region.first_row + 1,
                                 region.end_column + 2 > land->width ? (uint32_t)shape.columns : region.end_column + 1,
                                 region.end_row + 2 > land->height ? (uint32_t)shape.rows : region.end_row + 1});
    if (state->erosion.has_run) {
        wlk_fold_yield(&state->erosion.fold, region);
    }
    state->roofs.revision = 0;
}

wlk_status wlk_water_wake(wlk_world *world) {
    water_state *state = water_of(world);
    if (state->basin.grid) {
        return WLK_OK;
    }
    const wlk_status status = wlk_water_allocate(world);
    if (state->basin.grid) {
        const grid_region whole = {0, 0, state->basin.land.width, state->basin.land.height};
        wlk_water_lay_bed(world, whole);
        wlk_shared_grid_put(state->basin.grid, basin_plane(&state->basin, TILE_STIRRED), NULL,
                            (size_t)tile_plane(state->basin.grid->shape, 0, 1));
        if (state->source_count > 0) {
            wlk_water_spread_sources(world, whole);
        }
        wlk_water_take_melt(world);
    }
    return status;
}
