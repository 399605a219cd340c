#include "render/ground/survey.h"

#include "base/maths.h"
#include "ground/drainage.h"
#include "ground/noise.h"

enum {
    LARGEST_SIDE = 2048,
    SCRATCH_FIELDS = 2,
};

static const float CREST_M = 45;  // the radius over which crests and gullies are found
static const float RIDGE_M = 300; // and ridges and valleys
static const float BANK_M = 40;   // how far a stream waters its banks
static const float SKY_REACH_M = 3000;
static const float RILL_M2 = 1e4f; // the area that a watercourse drains, at the least
static const float RIVER_M2 = 1e8f;
static const float WANDER_M = 1.2f; // the height of the bumps that keep water from running straight over a plain

// A running mean along every line of a field: `count` values `stride` apart, in `lines` lines `step` apart.
static void blur_lines(const float *from, float *to, uint32_t count, size_t stride, uint32_t lines, size_t step,
                       int32_t radius) {
    for (size_t start = 0; start < lines * step; start += step) {
        double sum = 0;
        for (int32_t at = -radius; at <= radius; at++) {
            sum += (double)from[start + grid_clamp(at, count) * stride];
        }
        for (int32_t at = 0; at < (int32_t)count; at++) {
            to[start + (size_t)at * stride] = (float)(sum / (2 * radius + 1));
            sum += (double)from[start + grid_clamp(at + radius + 1, count) * stride] -
                   (double)from[start + grid_clamp(at - radius, count) * stride];
        }
    }
}

// Two passes of a box. Returns the radius that was used, which is a whole number of cells.
static float blur(const height_grid *grid, const float *from, float *to, float *scratch, float radius_m) {
    const float cell_m = grid_cell_m(grid).x;
    const int32_t radius = (int32_t)clamped(radius_m / cell_m, 1, 64);
    for (int pass = 0; pass < 2; pass++) {
        blur_lines(pass ? to : from, scratch, grid->width, 1, grid->height, grid->width, radius);
        blur_lines(scratch, to, grid->height, grid->width, grid->width, 1, radius);
    }
    return (float)radius * cell_m;
}

static vec2 slope_at(const height_grid *grid, int32_t x, int32_t y) {
    const vec2 cell_m = grid_cell_m(grid);
    const float inner = 0.7f; // with `outer`, a little sharper than the true derivative, since filtering softens it
    const float outer = 0.1f;
    return (vec2){(inner * (grid_at(grid, x + 1, y) - grid_at(grid, x - 1, y)) -
                   outer * (grid_at(grid, x + 2, y) - grid_at(grid, x - 2, y))) /
                      cell_m.x,
                  (inner * (grid_at(grid, x, y + 1) - grid_at(grid, x, y - 1)) -
                   outer * (grid_at(grid, x, y + 2) - grid_at(grid, x, y - 2))) /
                      cell_m.y};
}

// A level surface under a horizon of elevation e gets cos^2 e of an even sky.
static float sky_seen(const height_grid *grid, int32_t x, int32_t y, vec2 slope) {
    static const ivec2 WAYS[] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const size_t ways = WLK_COUNT_OF(WAYS);
    const vec2 cell_m = grid_cell_m(grid);
    const float here_m = grid_at(grid, x, y);
    float sum = 0;
    for (size_t way = 0; way < ways; way++) {
        const vec2 step_m = {(float)WAYS[way].x * cell_m.x, (float)WAYS[way].y * cell_m.y};
        const float run_m = sqrtf(step_m.x * step_m.x + step_m.y * step_m.y);
        float tangent = 0;
        float per_run = 1 / run_m;
        for (int32_t steps = 1; (float)steps * run_m < SKY_REACH_M && steps < LARGEST_SIDE; steps *= 3) {
            const float there_m = grid_at(grid, x + steps * WAYS[way].x, y + steps * WAYS[way].y);
            tangent = most(tangent, (there_m - here_m) * per_run);
            per_run *= 1.0f / 3;
        }
        sum += 1 / (1 + tangent * tangent);
    }
    const float open = 0.5f + 0.5f / sqrtf(1 + slope.x * slope.x + slope.y * slope.y);
    return least(sum / (float)ways / open, 1);
}

static void map_relief(survey *maps) {
    const height_grid *grid = &maps->grid;
    relief_texel *texel = maps->relief;
    for (int32_t y = 0; y < (int32_t)grid->height; y++) {
        for (int32_t x = 0; x < (int32_t)grid->width; x++) {
            const vec2 slope = slope_at(grid, x, y);
            *texel++ = (relief_texel){slope, grid_at(grid, x, y) - grid->lowest_m, sky_seen(grid, x, y, slope)};
        }
    }
}

static void map_form(survey *maps, float *field, float *scratch) {
    const height_grid *grid = &maps->grid;
    const float crest_m = blur(grid, grid->heights_m, field, scratch, CREST_M);
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        maps->form[cell].convexity = clamped((grid->heights_m[cell] - field[cell]) / (0.2f * crest_m), -2, 2);
    }
    const float ridge_m = blur(grid, grid->heights_m, field, scratch, RIDGE_M);
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        const vec2 slope = maps->relief[cell].slope;
        maps->prominence[cell] = clamped((grid->heights_m[cell] - field[cell]) / (0.2f * ridge_m), -2, 2);
        maps->ruggedness[cell] = sqrtf(slope.x * slope.x + slope.y * slope.y);
        field[cell] = least(maps->ruggedness[cell], 0.08f); // so that a bank does not spoil the floor beside it
    }
    blur(grid, maps->ruggedness, maps->ruggedness, scratch, CREST_M);
    blur(grid, field, field, scratch, 2 * CREST_M);
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        maps->form[cell].lowland = wlk_smoothstepf(0.045f, 0.015f, field[cell]);
    }
}

static wlk_status map_streams(const wlk_allocator *allocator, survey *maps, float *field, float *scratch) {
    height_grid bumpy = maps->grid;
    bumpy.heights_m = field;
    drainage flow;
    if (wlk_drainage_create(allocator, grid_cells(&bumpy), &flow) != WLK_OK) {
        return WLK_OUT_OF_MEMORY;
    }
    for (uint32_t cell = 0; cell < grid_cells(&bumpy); cell++) {
        const uint32_t x = cell % bumpy.width;
        const uint32_t y = cell / bumpy.width;
        field[cell] = maps->grid.heights_m[cell] + WANDER_M * fractal(1, grid_place(&bumpy, x, y), 160, 2);
        flow.outlet[cell] = x == 0 || y == 0 || x == bumpy.width - 1 || y == bumpy.height - 1;
    }
    wlk_drain(&bumpy, &flow);
    for (uint32_t cell = 0; cell < grid_cells(&bumpy); cell++) {
        maps->form[cell].stream = saturated(logf(flow.area_m2[cell] / RILL_M2) / logf(RIVER_M2 / RILL_M2));
        field[cell] = wlk_smoothstepf(0.4f, 1, maps->form[cell].stream);
    }
    wlk_drainage_destroy(allocator, &flow);
    blur(&bumpy, field, maps->damp, scratch, BANK_M);
    for (uint32_t cell = 0; cell < grid_cells(&bumpy); cell++) {
        maps->damp[cell] = saturated(2.2f * maps->damp[cell] + 0.3f * field[cell]);
    }
    return WLK_OK;
}

static height_grid grid_to_survey(const height_grid *terrain) {
    height_grid grid = *terrain;
    if (terrain->highest_m == terrain->lowest_m) {
        grid.width = grid.height = 1;
    }
    grid.width = grid.width < LARGEST_SIDE ? grid.width : LARGEST_SIDE;
    grid.height = grid.height < LARGEST_SIDE ? grid.height : LARGEST_SIDE;
    return grid;
}

wlk_status wlk_survey_create(const wlk_allocator *allocator, const height_grid *terrain, survey *maps) {
    *maps = (survey){.grid = grid_to_survey(terrain)};
    const size_t cells = grid_cells(&maps->grid);
    const size_t cell_bytes =
        sizeof(relief_texel) + sizeof(form_texel) + sizeof(cover_texel) + (4 + SCRATCH_FIELDS) * sizeof(float);
    maps->relief = wlk_allocate(allocator, cells, cell_bytes);
    if (!maps->relief) {
        return WLK_OUT_OF_MEMORY;
    }
    maps->form = (form_texel *)(maps->relief + cells);
    maps->cover = (cover_texel *)(maps->form + cells);
    maps->prominence = (float *)(maps->cover + cells);
    maps->damp = maps->prominence + cells;
    maps->ruggedness = maps->damp + cells;
    maps->grid.heights_m = maps->ruggedness + cells;
    if (cells == 1) {
        maps->grid.heights_m[0] = terrain->lowest_m;
        maps->relief->sky = 1;
        return WLK_OK;
    }
    wlk_grid_resample(terrain, &maps->grid);
    maps->grid.lowest_m = terrain->lowest_m;
    float *field = maps->grid.heights_m + cells;
    map_relief(maps);
    map_form(maps, field, field + cells);
    const wlk_status status = map_streams(allocator, maps, field, field + cells);
    if (status != WLK_OK) {
        wlk_survey_destroy(allocator, maps);
    }
    return status;
}

void wlk_survey_destroy(const wlk_allocator *allocator, survey *maps) {
    wlk_release(allocator, maps->relief);
    *maps = (survey){0};
}
