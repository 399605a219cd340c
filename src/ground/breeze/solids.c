// A face is shut if a blocker crosses the line between the middles of its two cells, so the thinnest wall is tight.
#include "ground/breeze/solids.h"

#include "base/maths.h"
#include "ground/breeze/kernels.h"
#include "ground/shelter/blockers.h"
#include "ground/terrain.h"

#include <stdlib.h>

enum {
    TILE = 8 // columns along the side of a square that is asked about at once
};

typedef struct box {
    wlk_point low, high;
} box;

static solid_column *column_at(const breeze_solids *solids, int x, int z) {
    return &solids->columns[column_index(solids->shape, x, z)];
}

static wlk_point place_of(const breeze_solids *solids, int x, int z, double height_m) {
    return (wlk_point){((double)(solids->west + x) + 0.5) * solids->cell_m, height_m,
                       ((double)(solids->north + z) + 0.5) * solids->cell_m};
}

static wlk_point middle_of(const breeze_solids *solids, int x, int z, int layer) {
    return place_of(solids, x, z, (double)column_at(solids, x, z)->ground_m + (layer + 0.5) * solids->cell_m);
}

// Holds the lines that start in a square of columns.
static box box_round(const breeze_solids *solids, int x, int z, int side) {
    const double top_m = (double)solids->highest_m + (solids->shape.layers + 1) * solids->cell_m;
    return (box){place_of(solids, x, z, (double)solids->lowest_m), place_of(solids, x + side, z + side, top_m)};
}

// Columns that a shift wraps from one row to the next are among the new ones.
static void shift_columns(breeze_solids *solids, int east, int south) {
    const int shift = south * solids->shape.row_step + east;
    const int kept = solids->shape.layer_step - abs(shift);
    if (kept > 0) {
        memmove(solids->columns + (shift < 0 ? -shift : 0), solids->columns + (shift > 0 ? shift : 0),
                (size_t)kept * sizeof *solids->columns);
    }
}

static void survey_ground(breeze_solids *solids, const height_grid *land, int east, int south) {
    const int side = solids->shape.columns;
    solids->lowest_m = INFINITY;
    solids->highest_m = -INFINITY;
    for (int z = -1; z <= side; z++) {
        for (int x = -1; x <= side; x++) {
            solid_column *column = column_at(solids, x, z);
            if (x + east < -1 || x + east > side || z + south < -1 || z + south > side) {
                const wlk_point place = place_of(solids, x, z, 0);
                *column = (solid_column){.ground_m = wlk_land_height(land, (vec2){(float)place.x, (float)place.z}),
                                         .stale = true};
            }
            solids->lowest_m = wlk_minf(solids->lowest_m, column->ground_m);
            solids->highest_m = wlk_maxf(solids->highest_m, column->ground_m);
        }
    }
    solids->middle_m = column_at(solids, side / 2, side / 2)->ground_m;
}

// An edit elsewhere must not wake the field.
static bool ground_has_moved(const breeze_solids *solids, const height_grid *land) {
    for (int z = -1; z <= solids->shape.columns; z++) {
        for (int x = -1; x <= solids->shape.columns; x++) {
            const wlk_point place = place_of(solids, x, z, 0);
            if (column_at(solids, x, z)->ground_m != wlk_land_height(land, (vec2){(float)place.x, (float)place.z})) {
                return true;
            }
        }
    }
    return false;
}

static uint64_t shut_bit(const wlk_world *world, wlk_point from, wlk_point to, int layer) {
    return (uint64_t)(wlk_blockers_hit(world, from, to) <= 1) << layer;
}

static void cast_lines(const breeze_solids *solids, const wlk_world *world, int x, int z, solid_column *column) {
    box above = box_round(solids, x, z, 1);
    for (int layer = 0; layer < solids->shape.layers; layer++) {
        const wlk_point middle = middle_of(solids, x, z, layer);
        const wlk_point east = middle_of(solids, x + 1, z, layer);
        const wlk_point south = middle_of(solids, x, z + 1, layer);
        above.low.y = wlk_min(middle.y, wlk_min(east.y, south.y));
        if (!wlk_blockers_near(world, above.low, above.high)) {
            return;
        }
        column->east |= shut_bit(world, middle, east, layer);
        column->south |= shut_bit(world, middle, south, layer);
        column->top |= shut_bit(world, middle, middle_of(solids, x, z, layer + 1), layer);
    }
}

static bool has_changed_in(const breeze_solids *solids, const wlk_world *world, box within) {
    return solids->blockers_revision != wlk_blockers_revision(world) &&
           wlk_blockers_changed_in(world, solids->blockers_revision, within.low, within.high);
}

// A column of the border stays stale until a scroll brings it in.
static bool survey_tile(breeze_solids *solids, const wlk_world *world, int west, int north) {
    const int side = solids->shape.columns;
    const box tile = box_round(solids, west, north, TILE);
    const bool disturbed = has_changed_in(solids, world, tile);
    const bool occupied = wlk_blockers_near(world, tile.low, tile.high);
    bool differs = false;
    for (int z = north; z < north + TILE && z <= side; z++) {
        for (int x = west; x < west + TILE && x <= side; x++) {
            solid_column *column = column_at(solids, x, z);
            column->stale = column->stale || (disturbed && has_changed_in(solids, world, box_round(solids, x, z, 1)));
            if (column->stale && x >= 0 && x < side && z >= 0 && z < side) {
                solid_column found = {.ground_m = column->ground_m};
                if (occupied) {
                    cast_lines(solids, world, x, z, &found);
                }
                differs |= found.east != column->east || found.south != column->south || found.top != column->top;
                *column = found;
            }
        }
    }
    return differs;
}

bool wlk_solids_survey(breeze_solids *solids, const wlk_world *world, int64_t west, int64_t north) {
    height_grid land;
    const uint64_t terrain_revision = wlk_terrain_grid(world, &land);
    const int all = solids->shape.row_step;
    grid_region edited;
    const bool reshaped =
        terrain_revision != solids->terrain_revision &&
        (!wlk_terrain_edited(world, solids->terrain_revision, &edited) || ground_has_moved(solids, &land));
    const bool anew = reshaped || llabs(west - solids->west) >= all || llabs(north - solids->north) >= all;
    const int east = anew ? all : (int)(west - solids->west);
    const int south = anew ? all : (int)(north - solids->north);
    bool differs = east != 0 || south != 0;
    if (differs) {
        solids->west = west;
        solids->north = north;
        shift_columns(solids, east, south);
        survey_ground(solids, &land, east, south);
    }
    if (differs || solids->blockers_revision != wlk_blockers_revision(world)) {
        for (int z = -1; z <= solids->shape.rows; z += TILE) {
            for (int x = -1; x <= solids->shape.columns; x += TILE) {
                differs |= survey_tile(solids, world, x, z);
            }
        }
    }
    solids->terrain_revision = terrain_revision;
    solids->blockers_revision = wlk_blockers_revision(world);
    return differs;
}

static void shut(float *faces, uint face) {
    *faces = uintBitsToFloat(floatBitsToUint(*faces) & ~face);
}

static void open_all_within(grid_shape shape, float *faces) {
    for (int layer = 0; layer < shape.layers; layer++) {
        for (int z = 0; z < shape.rows; z++) {
            const uint open = OPEN_EAST | OPEN_WEST | OPEN_UP | (layer > 0 ? OPEN_DOWN : 0) | (z > 0 ? OPEN_NORTH : 0) |
                              (z + 1 < shape.rows ? OPEN_SOUTH : 0);
            float *row = faces + cell_index(shape, 0, z, layer);
            for (int x = 0; x < shape.columns; x++) {
                row[x] = uintBitsToFloat(open);
            }
            shut(row, OPEN_WEST);
            shut(row + shape.columns - 1, OPEN_EAST);
        }
    }
}

// Shuts a column's faces from both sides.
static void shut_layers(float *lowest, int layer_step, uint64_t layers, int away, uint near_face, uint far_face) {
    for (float *cell = lowest; layers != 0; layers >>= 1, cell += layer_step) {
        if (layers & 1) {
            shut(cell, near_face);
            shut(cell + away, far_face);
        }
    }
}

void wlk_solids_write(const breeze_solids *solids, float *faces, float *ground) {
    const grid_shape shape = solids->shape;
    const float cells_per_m = (float)(1 / solids->cell_m);
    for (int i = 0; i < shape.layer_step; i++) {
        ground[i] = flushed((solids->columns[i].ground_m - solids->middle_m) * cells_per_m);
    }
    open_all_within(shape, faces);
    // The outermost columns stay open, so that the air that is fed in always has a way out.
    for (int z = 1; z < shape.rows - 1; z++) {
        for (int x = 1; x < shape.columns - 1; x++) {
            const solid_column *column = column_at(solids, x, z);
            float *lowest = faces + cell_index(shape, x, z, 0);
            shut_layers(lowest, shape.layer_step, column->east, 1, OPEN_EAST, OPEN_WEST);
            shut_layers(lowest, shape.layer_step, column->south, shape.row_step, OPEN_SOUTH, OPEN_NORTH);
            shut_layers(lowest, shape.layer_step, column->top, shape.layer_step, OPEN_UP, OPEN_DOWN);
        }
    }
}
