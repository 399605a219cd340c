// Turns a tick's dents into each window's stamps, and runs the kernels that press them in.
#include "base/maths.h"
#include "ground/waves/press_kernels.h"
#include "ground/waves/state.h"

_Static_assert(MOST_STAMPS == MOST_DENTS, "a dent is a stamp in each window");

// By which the filter widens a stamp, and the spline after it.
static const double FILTER_CELLS = 3, SPLINE_CELLS = 2;

static const float OPEN = 0.5f; // see STAMPS_RADIX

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

// Opens the tiles within a reach of a place in a window. Unless `index` is negative, it also tells them of that stamp.
static void open_tiles(wave_sea *sea, int window, const double middle[2], const double reach[2], int index) {
    const grid_shape grid = sea->windows.grid->shape;
    const span columns = cells_within(middle[0], reach[0], grid.columns);
    const span rows = cells_within(middle[1], reach[1], grid.columns);
    const int first_row = first_row_of(grid, window);
    if (columns.first == columns.end || rows.first == rows.end) {
        return;
    }
    for (int down = (first_row + rows.first) / TILE_ROWS; down * TILE_ROWS < first_row + rows.end; down++) {
        for (int across = columns.first / TILE_COLUMNS; across * TILE_COLUMNS < columns.end; across++) {
            float *word = sea->table + tile_index(grid, across, down);
            const int first = *word > OPEN ? (int)*word / STAMPS_RADIX : index;
            *word = index < 0 ? wlk_maxf(*word, OPEN) : OPEN + (float)(first * STAMPS_RADIX + index + 1);
        }
    }
}

// A stamp also changes the next finer window, which gives up what this one takes.
static void add_stamp(wave_sea *sea, int window, int index) {
    const wave_windows *windows = &sea->windows;
    const wave_dent *dent = &sea->dents[index];
    const stamp made = stamp_of(dent, wave_corner_m(windows, window, 0), wave_corner_m(windows, window, 1),
                                wave_cell_m(windows, window));
    const int word = first_stamp_word(windows->grid->shape) + (index * WAVE_WINDOWS + window) * STAMP_WORDS;
    memcpy(sea->table + word, made.words, sizeof made.words);
    double reach[2] = {made.reach[0] + FILTER_CELLS, made.reach[1] + FILTER_CELLS};
    open_tiles(sea, window, made.middle, reach, index);
    if (window > 0) {
        double middle[2] = {dent->x, dent->z};
        for (int axis = 0; axis < 2; axis++) {
            middle[axis] = (middle[axis] - wave_corner_m(windows, window - 1, axis)) / wave_cell_m(windows, window - 1);
            reach[axis] = WINDOW_RATIO * (reach[axis] + SPLINE_CELLS);
        }
        open_tiles(sea, window - 1, middle, reach, -1);
    }
}

void wlk_sea_press(wave_sea *sea) {
    const wave_windows *windows = &sea->windows;
    const int tiles = first_stamp_word(windows->grid->shape);
    memset(sea->table, 0, (size_t)tiles * sizeof(float));
    for (int i = 0; i < (int)sea->dent_count * WAVE_WINDOWS; i++) {
        add_stamp(sea, i % WAVE_WINDOWS, i / WAVE_WINDOWS);
    }
    // What the last stamps left in the fields must go.
    for (int tile = 0; tile < tiles; tile++) {
        const bool is_reached = sea->table[tile] > 0;
        sea->table[tile] = sea->was_reached[tile] ? wlk_maxf(sea->table[tile], OPEN) : sea->table[tile];
        sea->was_reached[tile] = is_reached;
    }
    wlk_cell_grid_put(windows->grid, windows->fields.stamps, sea->table,
                      (size_t)tiles + (size_t)sea->dent_count * WAVE_WINDOWS * STAMP_WORDS);
    wlk_sea_run(sea, &wlk_waves_stamp, 0, windows->grid->shape.rows);
    wlk_sea_run(sea, &wlk_waves_filter, 0, windows->grid->shape.rows);
    wlk_sea_run(sea, &wlk_waves_press, 0, windows->grid->shape.rows);
}
