// Where water runs, and the banks that it keeps damp.
#include "render/ground/survey.h"

#include "base/maths.h"
#include "ground/drainage.h"
#include "ground/noise.h"
#include "render/ground/blur.h"

static const float MOST_ROUTED_CELLS = 900 * 900; // routing takes one thread, so a larger grid is thinned for it
static const float BANK_M = 40;                   // how far a stream waters its banks
static const float RILL_M2 = 1e4f;                // the area that a watercourse drains, at the least
static const float RIVER_M2 = 1e8f;
static const float WANDER_M = 1.2f; // the height of the bumps that keep water from running straight over a plain

typedef struct stream_job {
    survey *maps;
    height_grid routed; // its heights lie in maps->field
    float share; // of the survey's cells along a side. A coarser cell catches more water, and makes a wider bank.
    drainage flow;
} stream_job;

// The value of a field of one grid at the centre of a cell of another, between its four nearest cells.
static inline float sample(const height_grid *from, const float *field, const height_grid *to, uint32_t x, uint32_t y) {
    const float across = ((float)x + 0.5f) * ((float)from->width / (float)to->width) - 0.5f;
    const float down = ((float)y + 0.5f) * ((float)from->height / (float)to->height) - 0.5f;
    const int column = floor_to_int(across);
    const int row = floor_to_int(down);
    float rows[2];
    for (int step = 0; step < 2; step++) {
        const float *line = field + (size_t)grid_clamp(row + step, from->height) * from->width;
        rows[step] = blend(line[grid_clamp(column, from->width)], line[grid_clamp(column + 1, from->width)],
                           across - (float)column);
    }
    return blend(rows[0], rows[1], down - (float)row);
}

static void roughen_rows(void *context, uint32_t first, uint32_t end) {
    const stream_job *job = context;
    const height_grid *land = &job->maps->grid;
    const height_grid *routed = &job->routed;
    for (uint32_t y = first; y < end; y++) {
        for (uint32_t x = 0; x < routed->width; x++) {
            const uint32_t cell = y * routed->width + x;
            routed->heights_m[cell] =
                sample(land, land->heights_m, routed, x, y) + WANDER_M * fractal(1, grid_place(routed, x, y), 160, 2);
            job->flow.outlet[cell] = x == 0 || y == 0 || x == routed->width - 1 || y == routed->height - 1;
        }
    }
}

// The area is interpolated, and not its logarithm, which would break a river of one cell into pools.
static void stream_rows(void *context, uint32_t first, uint32_t end) {
    const stream_job *job = context;
    const survey *maps = job->maps;
    for (uint32_t y = first; y < end; y++) {
        for (uint32_t x = 0; x < maps->grid.width; x++) {
            const uint32_t cell = y * maps->grid.width + x;
            const float area_m2 = job->share * sample(&job->routed, job->flow.area_m2, &maps->grid, x, y);
            maps->form[cell].stream = saturated(logf(area_m2 / RILL_M2) / logf(RIVER_M2 / RILL_M2));
            maps->field[cell] = wlk_smoothstepf(0.4f, 1, maps->form[cell].stream);
        }
    }
}

static void damp_rows(void *context, uint32_t first, uint32_t end) {
    const stream_job *job = context;
    const survey *maps = job->maps;
    for (uint32_t cell = first * maps->grid.width; cell < end * maps->grid.width; cell++) {
        maps->damp[cell] = saturated(2.2f * job->share * maps->damp[cell] + 0.3f * maps->field[cell]);
    }
}

wlk_status wlk_survey_streams(const wlk_allocator *allocator, survey *maps) {
    const float share = sqrtf(least(MOST_ROUTED_CELLS / (float)grid_cells(&maps->grid), 1));
    stream_job job = {.maps = maps, .routed = maps->grid, .share = share};
    job.routed.heights_m = maps->field;
    job.routed.width = (uint32_t)ceilf(share * (float)maps->grid.width);
    job.routed.height = (uint32_t)ceilf(share * (float)maps->grid.height);
    if (wlk_drainage_create(allocator, grid_cells(&job.routed), &job.flow) != WLK_OK) {
        return WLK_OUT_OF_MEMORY;
    }
    wlk_parallel_for(maps->executor, roughen_rows, &job, job.routed.height);
    wlk_drain(&job.routed, &job.flow);
    wlk_parallel_for(maps->executor, stream_rows, &job, maps->grid.height);
    wlk_drainage_destroy(allocator, &job.flow);
    wlk_blur(maps->executor, &maps->grid, maps->field, maps->damp, maps->scratch, BANK_M);
    wlk_parallel_for(maps->executor, damp_rows, &job, maps->grid.height);
    return WLK_OK;
}
