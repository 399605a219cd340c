#include "ground/makeup/traits.h"

#include "ground/makeup/kinds.h"
#include "ground/noise.h"

static const float THIN_M = 0.2f; // under this much loose material the bedrock starts to show
static const float BURYING_M = 5; // and this much hides all but the steepest crags
static const float SAND_M = 0.3f; // this much sand hides what is under it
static const float LAG = 0.7f;    // how sandy the gravel is that the wind leaves on gentle ground
static const float PER_BEND = 1.8f;
static const float PATCH_M = 190; // of harder or softer rock
static const uint32_t PATCH_KEY = 0x9a7c;

static uint8_t to_byte(float share) {
    return (uint8_t)(255 * saturated(share) + 0.5f);
}

typedef struct cell_form {
    float rugged; // from the steps to each neighbour, so that a crest between cliffs is as rugged as they are
    float convex; // from -1 in a gully to 1 on a spur
} cell_form;

static cell_form form_at(const height_grid *grid, vec2 cell_m, int32_t column, int32_t row, int32_t run) {
    const float own_m = grid_at(grid, column, row);
    const vec2 per_m = {1 / ((float)run * cell_m.x), 1 / ((float)run * cell_m.y)};
    const float west = (grid_at(grid, column - run, row) - own_m) * per_m.x;
    const float east = (grid_at(grid, column + run, row) - own_m) * per_m.x;
    const float north = (grid_at(grid, column, row - run) - own_m) * per_m.y;
    const float south = (grid_at(grid, column, row + run) - own_m) * per_m.y;
    return (cell_form){sqrtf(0.5f * (west * west + east * east + north * north + south * south)),
                       clamped(-PER_BEND * (west + east + north + south), -1, 1)};
}

// From -1 to 1. Spurs stand out because they are hard, and gullies fill with what falls; the rest is in patches.
static float hardness_at(vec2 cell_m, int32_t column, int32_t row, float convex) {
    const vec2 at = {(float)column * cell_m.x / PATCH_M, (float)row * cell_m.y / PATCH_M};
    const float patches = value_noise(PATCH_KEY, 0.8f * at.x + 0.6f * at.y, 0.8f * at.y - 0.6f * at.x);
    return clamped(0.8f * convex + 0.8f * patches, -1, 1);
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
            const float cliff = eased((form_at(grid, cell_m, x, y, 1).rugged - ROCK_STEEPNESS) / 0.32f);
            talus += (1 - talus) * cliff * (1 - 0.6f * RUNS[step]);
        }
    }
    const float convex = form_at(grid, cell_m, column, row, 2).convex;
    return talus * (0.86f - 0.22f * hardness_at(cell_m, column, row, convex)) * eased((steepness - 0.1f) / 0.2f);
}

static float craggy_at(const height_grid *grid, int32_t column, int32_t row, float loose_m) {
    const vec2 cell_m = grid_cell_m(grid);
    const cell_form wide = form_at(grid, cell_m, column, row, 2);
    const float rugged = most(form_at(grid, cell_m, column, row, 1).rugged, wide.rugged * saturated(wide.convex)) -
                         0.25f * saturated(loose_m / BURYING_M);
    if (craggy_share(HARDEST * rugged) == 0) {
        return 0;
    }
    const float hardness = hardness_at(cell_m, column, row, wide.convex);
    return craggy_share(rugged * (1 + (HARDEST - 1) * hardness)) * (1 + 0.45f * least(hardness, 0));
}

cell_traits wlk_shape_traits(const height_grid *grid, terrain_layers layers, int32_t column, int32_t row) {
    const uint32_t x = grid_clamp(column, grid->width);
    const uint32_t y = grid_clamp(row, grid->height);
    const size_t cell = (size_t)y * grid->width + x;
    const float loose_m = layers.loose_m ? layers.loose_m[cell] : 1;
    const float sandy = layers.sandy ? (float)layers.sandy[cell] / 255 : 0;
    const float craggy = craggy_at(grid, (int32_t)x, (int32_t)y, loose_m);
    return (cell_traits){.craggy = to_byte(craggy),
                         .sandy = to_byte(sandy * most(saturated(loose_m / SAND_M), LAG * (1 - 4 * craggy))),
                         .thin = to_byte(1 - loose_m / THIN_M)};
}

cell_traits wlk_cell_traits(const height_grid *grid, terrain_layers layers, int32_t column, int32_t row) {
    cell_traits traits = wlk_shape_traits(grid, layers, column, row);
    traits.talus =
        to_byte(talus_at(grid, (int32_t)grid_clamp(column, grid->width), (int32_t)grid_clamp(row, grid->height)));
    return traits;
}
