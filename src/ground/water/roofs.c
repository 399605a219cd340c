// The share of each of the water's cells that no blocker stands over.
#include "ground/shelter/blockers.h"
#include "ground/water/state.h"

static const double SKY_M = 1e6;
static const double LIFT_M = 0.01; // a floor is no roof

// From four points, straight up.
static float open_share(const wlk_world *world, const height_grid *terrain, uint32_t column, uint32_t row) {
    const height_grid *land = &water_of(world)->basin.land;
    const vec2 middle = grid_place(land, column, row);
    const vec2 cell_m = grid_cell_m(land);
    const double ground_m = (double)wlk_water_ground_m(land, terrain, column, row);
    float open = 1;
    for (int corner = 0; corner < 4; corner++) {
        const double x = (double)(middle.x + (corner & 1 ? 0.25f : -0.25f) * cell_m.x);
        const double z = (double)(middle.y + (corner & 2 ? 0.25f : -0.25f) * cell_m.y);
        open -= wlk_blockers_bar(world, (wlk_point){x, ground_m + LIFT_M, z}, (wlk_point){x, SKY_M, z}) ? 0.25f : 0;
    }
    return open;
}

static void send_tile(const wlk_world *world, int across, int band, bool is_roofed) {
    const water_basin *basin = &water_of(world)->basin;
    height_grid terrain;
    (void)wlk_terrain_grid(world, &terrain);
    for (int z = band * TILE_ROWS; z < (band + 1) * TILE_ROWS; z++) {
        float open[TILE_COLUMNS];
        for (int i = 0; i < TILE_COLUMNS; i++) {
            const uint32_t column = (uint32_t)(across * TILE_COLUMNS + i - 1);
            const bool on_land = column < basin->land.width && (uint32_t)(z - 1) < basin->land.height;
            open[i] = is_roofed && on_land ? open_share(world, &terrain, column, (uint32_t)(z - 1)) : 1;
        }
        wlk_shared_grid_put(basin->grid,
                            basin->fields.open + column_index(basin->grid->shape, across * TILE_COLUMNS, z), open,
                            TILE_COLUMNS);
    }
}

// Whole rows go to a GPU more cheaply than tiles.
static void open_all(water_state *state) {
    const water_basin *basin = &state->basin;
    const grid_shape shape = basin->grid->shape;
    float open[LONGEST_WATER_ROW];
    for (int x = 0; x < shape.columns; x++) {
        open[x] = 1;
    }
    for (int z = 0; z < shape.rows; z++) {
        wlk_shared_grid_put(basin->grid, basin->fields.open + column_index(shape, 0, z), open, (size_t)shape.columns);
    }
    memset(state->is_roofed, false, (size_t)tile_plane(shape, 0, 1));
}

void wlk_water_find_roofs(wlk_world *world) {
    water_state *state = water_of(world);
    const uint64_t since = state->roofs_revision;
    state->roofs_revision = wlk_blockers_revision(world) + 1;
    if (since == state->roofs_revision) {
        return;
    }
    if (state->is_roofed[0]) { // no tile's: a new grid has it set
        open_all(state);
    }
    const grid_shape shape = state->basin.grid->shape;
    const vec2 cell_m = grid_cell_m(&state->basin.land);
    const vec2 corner = {-state->basin.land.reach_m.x - cell_m.x, -state->basin.land.reach_m.y - cell_m.y};
    for (int band = 0; band < tiles_down(shape); band++) {
        for (int across = 0; across < tiles_across(shape); across++) {
            const wlk_point low = {(double)(corner.x + (float)(across * TILE_COLUMNS) * cell_m.x), -SKY_M,
                                   (double)(corner.y + (float)(band * TILE_ROWS) * cell_m.y)};
            const wlk_point high = {low.x + TILE_COLUMNS * (double)cell_m.x, SKY_M,
                                    low.z + TILE_ROWS * (double)cell_m.y};
            const bool is_roofed = wlk_blockers_near(world, low, high);
            bool *was_roofed = &state->is_roofed[tile_index(shape, across, band)];
            if ((is_roofed || *was_roofed) && (since == 0 || wlk_blockers_changed_in(world, since - 1, low, high))) {
                send_tile(world, across, band, is_roofed);
                *was_roofed = is_roofed;
            }
        }
    }
}
