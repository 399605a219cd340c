#include "ground/grid.h"

#include <math.h>
#include <string.h>

#include "ground/land.h"

enum {
    SOFTENED_LINES = 256
};

void wlk_grid_measure(height_grid *grid) {
    float lowest = grid->heights_m[0];
    float highest = lowest;
    for (uint32_t cell = 1; cell < grid_cells(grid); cell++) {
        const float height = grid->heights_m[cell];
        lowest = height < lowest ? height : lowest;
        highest = height > highest ? height : highest;
    }
    grid->lowest_m = lowest;
    grid->highest_m = highest;
}

// Softens `lines` neighbouring columns of `count` cells, which are `stride` apart.
static inline void soften_columns(float *first, uint32_t lines, size_t stride, uint32_t count, float share) {
    float before[SOFTENED_LINES];
    memcpy(before, first, lines * sizeof(float));
    for (uint32_t step = 0; step < count; step++) {
        float *at = first + step * stride;
        const size_t ahead = step + 1 < count ? stride : 0;
        for (uint32_t line = 0; line < lines; line++) {
            const float own = at[line];
            at[line] = own + share * ((before[line] - own) + (at[line + ahead] - own));
            before[line] = own;
        }
    }
}

static void soften_row(float *row, uint32_t count, float share) {
    float was[SOFTENED_LINES + 2] = {row[0]};
    for (uint32_t first = 0; first < count; first += SOFTENED_LINES) {
        const uint32_t run = count - first < SOFTENED_LINES ? count - first : SOFTENED_LINES;
        float *at = row + first;
        memcpy(was + 1, at, run * sizeof(float));
        was[run + 1] = at[first + run < count ? run : run - 1];
        for (size_t cell = 0; cell < run; cell++) {
            at[cell] = was[cell + 1] + share * ((was[cell] - was[cell + 1]) + (was[cell + 2] - was[cell + 1]));
        }
        was[0] = was[run];
    }
}

void wlk_grid_soften(height_grid *grid, float share) {
    for (uint32_t row = 0; row < grid->height; row++) {
        soften_row(grid->heights_m + (size_t)row * grid->width, grid->width, share);
    }
    for (uint32_t column = 0; column < grid->width; column += SOFTENED_LINES) {
        const uint32_t lines = grid->width - column < SOFTENED_LINES ? grid->width - column : SOFTENED_LINES;
        soften_columns(grid->heights_m + column, lines, grid->width, grid->height, share);
    }
}

// The bicubic surface, at a position counted in cells from the first one's centre.
static float surface_at(const height_grid *grid, float across, float down) {
    const float first_column = floorf(across);
    const float first_row = floorf(down);
    const int32_t column = (int32_t)first_column;
    float rows[4];
    if (column >= 1 && column + 2 < (int32_t)grid->width && first_row >= 1 && first_row + 2 < (float)grid->height) {
        const float *at = grid->heights_m + ((size_t)first_row - 1) * grid->width + column;
        for (int32_t step = 0; step < 4; step++, at += step < 4 ? grid->width : 0) {
            rows[step] = land_spline(at[-1], at[0], at[1], at[2], across - first_column);
        }
        return land_spline(rows[0], rows[1], rows[2], rows[3], down - first_row);
    }
    for (int32_t step = 0; step < 4; step++) {
        const int32_t row = (int32_t)first_row + step - 1;
        rows[step] = land_spline(grid_at(grid, column - 1, row), grid_at(grid, column, row),
                                 grid_at(grid, column + 1, row), grid_at(grid, column + 2, row), across - first_column);
    }
    return land_spline(rows[0], rows[1], rows[2], rows[3], down - first_row);
}

// The mean of the surface over `samples` by `samples` points of a cell of another grid, whose sides are `scale` cells.
static float mean_over(const height_grid *grid, uint32_t column, uint32_t row, vec2 scale, uint32_t samples) {
    double sum = 0;
    for (uint32_t down = 0; down < samples; down++) {
        for (uint32_t across = 0; across < samples; across++) {
            const float x = (float)column + ((float)across + 0.5f) / (float)samples;
            const float y = (float)row + ((float)down + 0.5f) / (float)samples;
            sum += (double)surface_at(grid, x * scale.x - 0.5f, y * scale.y - 0.5f);
        }
    }
    return (float)(sum / (samples * samples));
}

void wlk_grid_resample_rows(const height_grid *from, const height_grid *to, uint32_t first, uint32_t end) {
    if (from->width == to->width && from->height == to->height) {
        const size_t start = (size_t)first * to->width;
        memcpy(to->heights_m + start, from->heights_m + start, (size_t)(end - first) * to->width * sizeof(float));
        return;
    }
    const vec2 scale = {(float)from->width / (float)to->width, (float)from->height / (float)to->height};
    const uint32_t samples = (uint32_t)ceilf(fmaxf(scale.x, scale.y));
    for (uint32_t row = first; row < end; row++) {
        for (uint32_t column = 0; column < to->width; column++) {
            to->heights_m[(size_t)row * to->width + column] = mean_over(from, column, row, scale, samples);
        }
    }
}

void wlk_grid_resample(const height_grid *from, height_grid *to) {
    wlk_grid_resample_rows(from, to, 0, to->height);
    wlk_grid_measure(to);
}

float wlk_land_height(const height_grid *grid, vec2 place) {
    if (!grid->heights_m || land_beyond_m(place, grid->reach_m) >= LAND_FADE_END_M) {
        return grid->lowest_m;
    }
    const vec2 source = land_source(place, grid->reach_m);
    const vec2 cell_m = grid_cell_m(grid);
    const float surface_m = surface_at(grid, source.x / cell_m.x + 0.5f * (float)(grid->width - 1),
                                       source.y / cell_m.y + 0.5f * (float)(grid->height - 1));
    // A spline overshoots at the foot of a step, and nothing may lie below the lowest cell.
    return grid->lowest_m + fmaxf(surface_m - grid->lowest_m, 0) * land_gain(place, grid->reach_m);
}
