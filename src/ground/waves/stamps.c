// Turns a tick's dents into each window's stamps, and runs the kernels that press them in.
#include "base/maths.h"
#include "ground/waves/press_kernels.h"
#include "ground/waves/state.h"

_Static_assert(MOST_STAMPS == WAVE_WINDOWS * MOST_DENTS, "a dent is a stamp in each window");

// The filter reads two rows, and the spline two more.
static const double READ_ROWS = 5;

// A dent in a window's cells.
typedef struct stamp {
    double middle[2], reach[2];
    float words[STAMP_WORDS];
} stamp;

// From the first to before the end.
typedef struct span {
    int first, end;
} span;

// It has the dent's volume and, but for the blur, its covariance. The smaller it is, the more of it is the cube.
static stamp stamp_of(const wave_dent *dent, double corner_x, double corner_z, double cell_m) {
    const double per_m2 = 1 / (cell_m * cell_m);
    const double xx = dent->xx * per_m2 + (double)STAMP_BLUR;
    const double xz = dent->xz * per_m2;
    const double zz = dent->zz * per_m2 + (double)STAMP_BLUR;
    const double determinant = wlk_max(xx * zz - xz * xz, (double)(STAMP_BLUR * STAMP_BLUR));
    const double cubed = wlk_min((double)STAMP_BLUR * 1.5 * (xx + zz) / determinant, 1);
    const double widening = 1 / ((1 - cubed) / 6 + cubed / 10); // its radii squared, over its variances
    const double height = dent->volume_m3 * per_m2 / (cell_m * WLK_PI * widening * sqrt(determinant));
    const double scale = 1 / (widening * determinant);
    const double x = (dent->x - corner_x) / cell_m;
    const double z = (dent->z - corner_z) / cell_m;
    return (stamp){{x, z},
                   {sqrt(widening * xx), sqrt(widening * zz)},
                   {(float)x, (float)z, (float)(scale * zz), (float)(-2 * scale * xz), (float)(scale * xx),
                    (float)(2 * height * (1 - cubed)), (float)(4 * height * cubed)}};
}

double wlk_dent_height_m(const wave_dent *dent, double finest_m) {
    const stamp made = stamp_of(dent, dent->x, dent->z, finest_m);
    return fabs((double)(made.words[5] + made.words[6])) * finest_m;
}

static span cells_within(double middle, double reach, int cells) {
    return (span){(int)wlk_clamp(middle - reach, 0, cells), (int)wlk_clamp(middle + reach + 1, 0, cells)};
}

static void include_span(span *whole, span part) {
    if (part.first < part.end) {
        whole->first = whole->first < whole->end && whole->first < part.first ? whole->first : part.first;
        whole->end = whole->end > part.end ? whole->end : part.end;
    }
}

static void tell_tiles(float *table, int bits, int window, span columns, span rows, int index) {
    for (int down = rows.first >> bits; down <= (rows.end - 1) >> bits; down++) {
        for (int across = columns.first >> bits; across <= (columns.end - 1) >> bits; across++) {
            float *tile = table + tile_word(window, across, down);
            tile[0] = tile[1] > 0 ? tile[0] : (float)index;
            tile[1] = (float)(index + 1);
        }
    }
}

// Also finds the rows that each window's stamps, and those of the next, can change.
static void put_stamps(wave_sea *sea, span changed[WAVE_WINDOWS]) {
    const wave_windows *windows = &sea->windows;
    const int cells = windows->grid->shape.columns;
    float *next = sea->table + FIRST_STAMP_WORD;
    memset(sea->table, 0, FIRST_STAMP_WORD * sizeof(float));
    for (int window = 0, count = 0; window < WAVE_WINDOWS; window++) {
        for (const wave_dent *dent = sea->dents; dent < sea->dents + sea->dent_count; dent++) {
            const stamp made = stamp_of(dent, wave_corner_m(windows, window, 0), wave_corner_m(windows, window, 1),
                                        wave_cell_m(windows, window));
            const span columns = cells_within(made.middle[0], made.reach[0], cells);
            const span rows = cells_within(made.middle[1], made.reach[1], cells);
            if (columns.first == columns.end || rows.first == rows.end) {
                continue;
            }
            memcpy(next, made.words, sizeof made.words);
            next += STAMP_WORDS;
            tell_tiles(sea->table, tile_bits(windows->grid->shape), window, columns, rows, count++);
            include_span(&changed[window], cells_within(made.middle[1], made.reach[1] + READ_ROWS, cells));
            if (window > 0) {
                const double row = (dent->z - wave_corner_m(windows, window - 1, 1)) / wave_cell_m(windows, window - 1);
                include_span(&changed[window - 1],
                             cells_within(row, WINDOW_RATIO * (made.reach[1] + READ_ROWS), cells));
            }
        }
    }
    wlk_cell_grid_put(windows->grid, windows->fields.stamps, sea->table, (size_t)(next - sea->table));
}

// The GPU takes all the windows at once, since a dispatch costs it more than the rows between.
static void run_on(wave_sea *sea, const wlk_grid_kernel *kernel, const span rows[WAVE_WINDOWS], int margin) {
    const wlk_cell_grid *grid = sea->windows.grid;
    span all = {0};
    for (int window = 0; window < WAVE_WINDOWS; window++) {
        const int first_row = first_row_of(grid->shape, window);
        const span own = {first_row + rows[window].first - margin, first_row + rows[window].end + margin};
        if (rows[window].first < rows[window].end) {
            include_span(&all, own);
            wlk_sea_run(sea, kernel, own.first, grid->recorder ? own.first : own.end);
        }
    }
    wlk_sea_run(sea, kernel, all.first, grid->recorder ? all.end : all.first);
}

void wlk_sea_press(wave_sea *sea) {
    const wave_windows *windows = &sea->windows;
    const int cells = windows->grid->shape.columns;
    span changed[WAVE_WINDOWS] = {{0}};
    put_stamps(sea, changed);
    span read[WAVE_WINDOWS] = {changed[0], changed[1], changed[2]};
    for (int window = 1; window < WAVE_WINDOWS; window++) {
        const int inset = (int)(windows->corners[window - 1][1] / WINDOW_RATIO - windows->corners[window][1]);
        const span finer = windows->grid->recorder ? (span){0, cells} : changed[window - 1];
        include_span(&read[window],
                     (span){inset + finer.first / WINDOW_RATIO - 3, inset + finer.end / WINDOW_RATIO + 3});
    }
    run_on(sea, &wlk_waves_stamp, read, 3);
    run_on(sea, &wlk_waves_filter, read, 0);
    run_on(sea, &wlk_waves_press, changed, 0);
}
