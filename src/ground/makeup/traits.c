#include "ground/makeup/traits.h"

#include "ground/makeup/kinds.h"

static const float THIN_M = 0.2f; // under this much loose material the bedrock starts to show
static const float BURYING_M = 5; // and this much hides all but the steepest crags
static const float SAND_M = 0.3f; // this much sand hides what is under it

static uint8_t to_byte(float share) {
    return (uint8_t)(255 * saturated(share) + 0.5f);
}

// From the steps to each neighbour, so that a crest between cliffs is as rugged as they are.
static float ruggedness(const height_grid *grid, vec2 cell_m, int32_t column, int32_t row) {
    const float own_m = grid_at(grid, column, row);
    const float west = grid_at(grid, column - 1, row) - own_m, east = grid_at(grid, column + 1, row) - own_m;
    const float north = grid_at(grid, column, row - 1) - own_m, south = grid_at(grid, column, row + 1) - own_m;
    return sqrtf(0.5f * ((west * west + east * east) / (cell_m.x * cell_m.x) +
                         (north * north + south * south) / (cell_m.y * cell_m.y)));
}

static vec2 slope_at(const height_grid *grid, vec2 cell_m, int32_t column, int32_t row) {
    return (vec2){(grid_at(grid, column + 1, row) - grid_at(grid, column - 1, row)) / (2 * cell_m.x),
                  (grid_at(grid, column, row + 1) - grid_at(grid, column, row - 1)) / (2 * cell_m.y)};
}

// Looks up the fall line for cliffs. Stones roll farther down a steeper slope, and little lies on a spur.
static float talus_at(const height_grid *grid, int32_t column, int32_t row) {
    static const float RUNS[] = {0.04f, 0.12f, 0.25f, 0.45f, 0.7f, 1};
    const vec2 cell_m = grid_cell_m(grid);
    const vec2 slope = slope_at(grid, cell_m, column, row);
    const float steepness = sqrtf(slope.x * slope.x + slope.y * slope.y);
    if (steepness < 0.1f) {
        return 0;
    }
    const vec2 reach = {TALUS_REACH_M * slope.x / (steepness * cell_m.x),
                        TALUS_REACH_M * slope.y / (steepness * cell_m.y)};
    const float own_m = grid_at(grid, column, row);
    float talus = 0;
    for (size_t step = 0; step < sizeof RUNS / sizeof RUNS[0]; step++) {
        const int32_t x = column + floor_to_int(RUNS[step] * reach.x + 0.5f);
        const int32_t y = row + floor_to_int(RUNS[step] * reach.y + 0.5f);
        if (grid_at(grid, x, y) > own_m) {
            const float cliff = eased((ruggedness(grid, cell_m, x, y) - ROCK_STEEPNESS + 0.06f) / 0.32f);
            talus += (1 - talus) * cliff * (1 - 0.6f * RUNS[step]);
        }
    }
    return talus * eased((steepness - 0.1f) / 0.2f);
}

cell_traits wlk_shape_traits(const height_grid *grid, terrain_layers layers, int32_t column, int32_t row) {
    const uint32_t x = grid_clamp(column, grid->width), y = grid_clamp(row, grid->height);
    const size_t cell = (size_t)y * grid->width + x;
    const float loose_m = layers.loose_m ? layers.loose_m[cell] : 1;
    const float sandy = layers.sandy ? (float)layers.sandy[cell] / 255 : 0;
    const float rugged = ruggedness(grid, grid_cell_m(grid), (int32_t)x, (int32_t)y);
    const float buried = 0.25f * saturated(loose_m / BURYING_M);
    return (cell_traits){.craggy = to_byte(craggy_share(rugged - buried)),
                         .sandy = to_byte(sandy * saturated(loose_m / SAND_M)),
                         .thin = to_byte(1 - loose_m / THIN_M)};
}

cell_traits wlk_cell_traits(const height_grid *grid, terrain_layers layers, int32_t column, int32_t row) {
    cell_traits traits = wlk_shape_traits(grid, layers, column, row);
    traits.talus =
        to_byte(talus_at(grid, (int32_t)grid_clamp(column, grid->width), (int32_t)grid_clamp(row, grid->height)));
    return traits;
}
