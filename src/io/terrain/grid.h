// What the terrain formats share: a reader fills a grid with heights in metres, and NaN for a void.
#ifndef IO_TERRAIN_GRID_H
#define IO_TERRAIN_GRID_H

#include "io/files.h"
#include "io/terrain/projection.h"

#include <math.h>
#include <welkin/settings.h>

#define LARGEST_TERRAIN_FILE (2047 * MEBIBYTE)

enum {
    SHORTEST_SIDE = 2,
    LONGEST_SIDE = 16384,
};

// The settings terrain.file_*. A number is NaN while it is "auto".
typedef struct terrain_options {
    double cell_m, min_m, max_m, width;
    char format[WLK_SETTING_TEXT_BYTES]; // empty for "auto"
} terrain_options;

typedef struct terrain_source {
    const char *path;
    const wlk_allocator *allocator;
    terrain_options options;
} terrain_source;

// Where a grid lies in its file's coordinates: x runs east and y north.
typedef struct grid_frame {
    double middle_x, middle_y;
    double step_x, step_y; // from one column, and one row, to the next: a north-up grid has a negative step_y
} grid_frame;

typedef struct height_grid {
    uint32_t width, height;
    double cell_x_m, cell_z_m;
    double latitude_deg, longitude_deg;
    float *heights_m; // the caller's to release, even after a failure
    grid_frame frame; // zeros if the file has no place
    bool is_in_degrees;
} height_grid;

typedef wlk_status terrain_reader(const terrain_source *source, height_grid *grid);

terrain_reader wlk_io_read_geotiff, wlk_io_read_png, wlk_io_read_hgt, wlk_io_read_raw, wlk_io_read_esri;

// Whether a text starts as an ESRI ASCII grid does.
bool wlk_io_is_esri(const char *text);

// The reader for a file with this start, or null. The head may come back decoded as text.
wlk_status wlk_io_find_terrain_reader(const char *path, const wlk_allocator *allocator, buffer *head,
                                      terrain_reader **reader);

// Reads a grid of water's depths, in which a void is dry.
wlk_status wlk_io_read_depths(const char *path, const wlk_settings *settings, const wlk_allocator *allocator,
                              height_grid *grid);

// Reads a file of any format, and leaves its voids. `settings` may be null.
wlk_status wlk_io_read_terrain(const char *path, const wlk_settings *settings, const wlk_allocator *allocator,
                               height_grid *grid);

// Sets the shape if it is within the limits. It takes no memory yet, so that the file's length can be checked first.
wlk_status wlk_io_grid_shape(height_grid *grid, double width, double height);

// Whether a compressed file is long enough to be believed when it asks for so many bytes of decoding.
wlk_status wlk_io_check_expansion(const height_grid *grid, uint64_t decoded_bytes, uint64_t file_bytes);

wlk_status wlk_io_grid_allocate(height_grid *grid, const wlk_allocator *allocator);

// Sets the cells' sides and the middle's place, and turns the heights to run from the north-west corner.
wlk_status wlk_io_grid_place(height_grid *grid, grid_frame frame, const projection *crs);

// Mirrors the heights, if a frame does not run from the north-west corner.
void wlk_io_grid_turn(height_grid *grid, grid_frame frame);

// Turns stored values into metres.
typedef struct height_scale {
    double offset_m, step_m;
    bool from_levels; // the values are an image's levels, of which none is a mark for no data
} height_scale;

static const height_scale METRES = {.step_m = 1};

// Lays the values `low` to `high` on the range that the settings give, or on the default range.
wlk_status wlk_io_scale_levels(const terrain_options *options, double low, double high, height_scale *scale);

static inline bool has_height_range(const terrain_options *options) {
    return !isnan(options->min_m) || !isnan(options->max_m);
}

// Besides a file's own mark for no data, the customary ones are voids: -9999, -32768, -3.4e38 and the like.
static inline float to_height(double value, height_scale scale) {
    const double largest_m = scale.from_levels ? 100000 : 30000;
    const double height_m = scale.offset_m + scale.step_m * value;
    const bool is_mark = !scale.from_levels && (value == -9999 || value == INT16_MIN);
    return fabs(height_m) <= largest_m && !is_mark ? (float)height_m : NAN;
}

static inline size_t cell_count(const height_grid *grid) {
    return (size_t)grid->width * grid->height;
}

// Gives every void a height, smoothly from its surroundings. At least one cell must have data.
wlk_status wlk_io_fill_voids(height_grid *grid, const wlk_allocator *allocator);

#endif
