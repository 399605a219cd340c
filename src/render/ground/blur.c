#include "render/ground/blur.h"

#include "base/dialect.h"

enum {
    BAND = 32 // lines that are summed side by side, so that columns are read in whole cache lines
};

// A running mean along every line of a field: `count` values `stride` apart, in `lines` lines `step` apart.
typedef struct box_job {
    const float *from;
    float *to;
    uint32_t count, lines;
    size_t stride, step;
    int32_t radius;
} box_job;

static inline void box_band(box_job job, uint32_t first_line, uint32_t lines) {
    const float *from = job.from + first_line * job.step;
    const double per_value = 1.0 / (2 * job.radius + 1);
    double sums[BAND] = {0};
    for (int32_t at = -job.radius; at <= job.radius; at++) {
        for (size_t line = 0; line < lines; line++) {
            sums[line] += (double)from[grid_clamp(at, job.count) * job.stride + line * job.step];
        }
    }
    for (int32_t at = 0; at < (int32_t)job.count; at++) {
        float *to = job.to + first_line * job.step + (size_t)at * job.stride;
        const float *entering = from + grid_clamp(at + job.radius + 1, job.count) * job.stride;
        const float *leaving = from + grid_clamp(at - job.radius, job.count) * job.stride;
        for (size_t line = 0; line < lines; line++) {
            to[line * job.step] = (float)(sums[line] * per_value);
            sums[line] += (double)entering[line * job.step] - (double)leaving[line * job.step];
        }
    }
}

static void box_rows(void *context, uint32_t first, uint32_t end) {
    for (uint32_t row = first; row < end; row++) {
        box_band(*(const box_job *)context, row, 1);
    }
}

static void box_bands(void *context, uint32_t first, uint32_t end) {
    const box_job *job = context;
    for (uint32_t line = first * BAND; line < end * BAND; line += BAND) {
        box_band(*job, line, job->lines - line < BAND ? job->lines - line : BAND);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): the jobs write through `to` and `scratch`
float wlk_blur(wlk_executor *executor, const height_grid *grid, const float *from, float *to, float *scratch,
               float radius_m) {
    const float cell_m = grid_cell_m(grid).x;
    const int32_t radius = (int32_t)clamped(radius_m / cell_m, 1, 64);
    for (int pass = 0; pass < 2; pass++) {
        box_job across = {pass ? to : from, scratch, grid->width, grid->height, 1, grid->width, radius};
        box_job down = {scratch, to, grid->height, grid->width, grid->width, 1, radius};
        wlk_parallel_for(executor, box_rows, &across, across.lines);
        wlk_parallel_for(executor, box_bands, &down, (down.lines + BAND - 1) / BAND);
    }
    return (float)radius * cell_m;
}
