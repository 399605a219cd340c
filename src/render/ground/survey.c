#include "render/ground/survey.h"

#include "base/dialect.h"
#include "base/maths.h"
#include "render/ground/blur.h"
#include "render/ground/ground_blocks.h"

enum {
    FLOAT_FIELDS = 6, // those of a survey, with its heights
};

static const float CREST_M = 45;  // the radius over which crests and gullies are found
static const float RIDGE_M = 300; // and ridges and valleys

// Of a cell that is not within two of a row's end, the row needs no clamping, and its loop is vectorised.
WLK_ALWAYS_INLINE vec2 slope_at(const height_grid *grid, int32_t x, int32_t y, bool is_inner) {
    const vec2 cell_m = grid_cell_m(grid);
    const float *here_m = grid->heights_m + (size_t)y * grid->width + x;
    float east_m[2];
    float south_m[2];
    for (int32_t i = 1; i <= 2; i++) {
        east_m[i - 1] = is_inner ? here_m[i] - here_m[-i] : grid_at(grid, x + i, y) - grid_at(grid, x - i, y);
        south_m[i - 1] = (grid->heights_m + (size_t)grid_clamp(y + i, grid->height) * grid->width)[x] -
                         (grid->heights_m + (size_t)grid_clamp(y - i, grid->height) * grid->width)[x];
    }
    return (vec2){(SLOPE_INNER * east_m[0] - SLOPE_OUTER * east_m[1]) / cell_m.x,
                  (SLOPE_INNER * south_m[0] - SLOPE_OUTER * south_m[1]) / cell_m.y};
}

// Raises each tangent of a row to that of the land `shift` cells along another row, whose end cells go on for ever.
WLK_ALWAYS_INLINE void raise_horizons(float *restrict tangents, const float *here_m, const float *there_m,
                                      int32_t width, int32_t shift, float per_run) {
    const int32_t first = (int32_t)grid_clamp(-shift, (uint32_t)width + 1);
    const int32_t end = (int32_t)grid_clamp(width - shift, (uint32_t)width + 1);
    for (int32_t x = 0; x < first; x++) {
        tangents[x] = most(tangents[x], (there_m[0] - here_m[x]) * per_run);
    }
    for (int32_t x = first; x < end; x++) {
        tangents[x] = most(tangents[x], (there_m[x + shift] - here_m[x]) * per_run);
    }
    for (int32_t x = end; x < width; x++) {
        tangents[x] = most(tangents[x], (there_m[width - 1] - here_m[x]) * per_run);
    }
}

// The share of an even sky that a row's cells would get if level: cos^2 e, under a horizon of elevation e.
WLK_ALWAYS_INLINE void find_level_sky(const height_grid *grid, int32_t y, float *restrict sky,
                                      float *restrict tangents) {
    static const ivec2 WAYS[] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const size_t ways = WLK_COUNT_OF(WAYS);
    const size_t width = grid->width;
    const vec2 cell_m = grid_cell_m(grid);
    memset(sky, 0, width * sizeof *sky);
    for (size_t way = 0; way < ways; way++) {
        const vec2 step_m = {(float)WAYS[way].x * cell_m.x, (float)WAYS[way].y * cell_m.y};
        const float run_m = sqrtf(step_m.x * step_m.x + step_m.y * step_m.y);
        memset(tangents, 0, width * sizeof *tangents);
        for (int32_t steps = 1; (float)steps * run_m < SKY_REACH_M && steps < SURVEY_SIDE; steps *= 3) {
            raise_horizons(tangents, grid->heights_m + (size_t)y * width,
                           grid->heights_m + grid_clamp(y + steps * WAYS[way].y, grid->height) * width, (int32_t)width,
                           steps * WAYS[way].x, 1 / ((float)steps * run_m));
        }
        for (size_t x = 0; x < width; x++) {
            sky[x] += 1 / ((1 + tangents[x] * tangents[x]) * (float)ways);
        }
    }
}

// The arrays are at the row's first cell. `field` comes with its level sky.
WLK_ALWAYS_INLINE void relief_cells(const height_grid *grid, int32_t y, int32_t first, int32_t end, bool is_inner,
                                    relief_texel *restrict relief, float *restrict ruggedness, float *restrict field) {
    const float *heights_m = grid->heights_m + (size_t)y * grid->width;
    for (int32_t x = first; x < end; x++) {
        const vec2 slope = slope_at(grid, x, y, is_inner);
        const float square = slope.x * slope.x + slope.y * slope.y;
        const float open = 0.5f + 0.5f / sqrtf(1 + square);
        relief[x] = (relief_texel){slope, heights_m[x] - grid->lowest_m, least(field[x] / open, 1)};
        ruggedness[x] = sqrtf(square);
        field[x] = least(sqrtf(square), 0.08f); // so that a bank does not spoil the floor beside it
    }
}

WLK_ALWAYS_INLINE void relief_row(const survey *maps, uint32_t row) {
    const height_grid *grid = &maps->grid;
    const size_t start = (size_t)row * grid->width;
    const int32_t y = (int32_t)row;
    const int32_t width = (int32_t)grid->width;
    const int32_t rim = width < 4 ? width : 2;
    const int32_t end = width < 4 ? width : width - 2;
    find_level_sky(grid, y, maps->field + start, maps->scratch + start);
    relief_cells(grid, y, 0, rim, false, maps->relief + start, maps->ruggedness + start, maps->field + start);
    relief_cells(grid, y, rim, end, true, maps->relief + start, maps->ruggedness + start, maps->field + start);
    relief_cells(grid, y, end, width, false, maps->relief + start, maps->ruggedness + start, maps->field + start);
}

WLK_KERNEL(wlk_survey_relief_kernel, "survey relief", true, survey, relief_row);

typedef struct form_job {
    const survey *maps;
    float crest_m, ridge_m; // the radii of the blurred heights in `damp` and `prominence`
} form_job;

static void form_rows(void *context, uint32_t first, uint32_t end) {
    const form_job job = *(const form_job *)context;
    const survey *maps = job.maps;
    for (uint32_t cell = first * maps->grid.width; cell < end * maps->grid.width; cell++) {
        const float height_m = maps->grid.heights_m[cell];
        maps->form[cell].convexity = clamped((height_m - maps->damp[cell]) / (0.2f * job.crest_m), -2, 2);
        maps->form[cell].lowland = wlk_smoothstepf(0.045f, 0.015f, maps->field[cell]);
        maps->prominence[cell] = clamped((height_m - maps->prominence[cell]) / (0.2f * job.ridge_m), -2, 2);
    }
}

static void map_shape(survey *maps) {
    const height_grid *grid = &maps->grid;
    wlk_kernel_run(maps->executor, &wlk_survey_relief_kernel, maps, grid->height);
    wlk_blur(maps->executor, grid, maps->ruggedness, maps->ruggedness, maps->scratch, CREST_M);
    wlk_blur(maps->executor, grid, maps->field, maps->field, maps->scratch, 2 * CREST_M);
    form_job job = {.maps = maps};
    job.crest_m = wlk_blur(maps->executor, grid, grid->heights_m, maps->damp, maps->scratch, CREST_M);
    job.ridge_m = wlk_blur(maps->executor, grid, grid->heights_m, maps->prominence, maps->scratch, RIDGE_M);
    wlk_parallel_for(maps->executor, form_rows, &job, grid->height);
}

static height_grid grid_to_survey(const height_grid *terrain) {
    height_grid grid = *terrain;
    if (terrain->highest_m == terrain->lowest_m) {
        grid.width = grid.height = 1;
    }
    grid.width = grid.width < SURVEY_SIDE ? grid.width : SURVEY_SIDE;
    grid.height = grid.height < SURVEY_SIDE ? grid.height : SURVEY_SIDE;
    return grid;
}

wlk_status wlk_survey_create(const wlk_allocator *allocator, wlk_executor *executor, const height_grid *terrain,
                             survey *maps) {
    *maps = (survey){.executor = executor, .grid = grid_to_survey(terrain)};
    const size_t cells = grid_cells(&maps->grid);
    const size_t cell_bytes =
        sizeof(relief_texel) + sizeof(form_texel) + sizeof(cover_texel) + FLOAT_FIELDS * sizeof(float);
    maps->relief = wlk_allocate(allocator, 1, cells * cell_bytes + maps->grid.height * sizeof(vec3));
    if (!maps->relief) {
        return WLK_OUT_OF_MEMORY;
    }
    maps->form = (form_texel *)(maps->relief + cells);
    maps->cover = (cover_texel *)(maps->form + cells);
    maps->prominence = (float *)(maps->cover + cells);
    maps->damp = maps->prominence + cells;
    maps->ruggedness = maps->damp + cells;
    maps->grid.heights_m = maps->ruggedness + cells;
    maps->field = maps->grid.heights_m + cells;
    maps->scratch = maps->field + cells;
    maps->row_cover = (vec3 *)(maps->scratch + cells);
    if (cells == 1) {
        maps->grid.heights_m[0] = terrain->lowest_m;
        maps->relief->sky = 1;
        return WLK_OK;
    }
    wlk_grid_resample(terrain, &maps->grid);
    maps->grid.lowest_m = terrain->lowest_m;
    map_shape(maps);
    const wlk_status status = wlk_survey_streams(allocator, maps);
    if (status != WLK_OK) {
        wlk_survey_destroy(allocator, maps);
    }
    return status;
}

void wlk_survey_destroy(const wlk_allocator *allocator, survey *maps) {
    wlk_release(allocator, maps->relief);
    *maps = (survey){0};
}
