#include "io/terrain/grid.h"

static const double DEFAULT_RELIEF_M = 1000;
static const double SMALLEST_CELL_M = 0.001; // as a world takes them
static const double LARGEST_CELL_M = 1e5;

// Any file may expand to the first, and a long one by the second: real land shrinks a hundred times less.
#define FREE_DECODED_BYTES (128 * MEBIBYTE)
#define MOST_EXPANSION 4096

wlk_status wlk_io_grid_shape(height_grid *grid, double width, double height) {
    if (width > LONGEST_SIDE || height > LONGEST_SIDE) {
        return wlk_fail(WLK_TOO_LARGE, "has %.10g x %.10g cells, and the limit is %d a side; crop or resample it",
                        width, height, LONGEST_SIDE);
    }
    if (!(width >= SHORTEST_SIDE && height >= SHORTEST_SIDE) || width != floor(width) || height != floor(height)) {
        return wlk_fail(WLK_BAD_FORMAT, "has %.10g x %.10g cells; a terrain needs a whole number, at least %d, a side",
                        width, height, SHORTEST_SIDE);
    }
    grid->width = (uint32_t)width;
    grid->height = (uint32_t)height;
    return WLK_OK;
}

wlk_status wlk_io_check_expansion(const height_grid *grid, uint64_t decoded_bytes, uint64_t file_bytes) {
    const uint64_t grid_bytes = cell_count(grid) * sizeof *grid->heights_m;
    const uint64_t bytes = decoded_bytes > grid_bytes ? decoded_bytes : grid_bytes;
    if (bytes > FREE_DECODED_BYTES && bytes / MOST_EXPANSION > file_bytes) {
        return wlk_fail(WLK_TOO_LARGE,
                        "would expand from %.0f bytes to %.0f MiB for its %u x %u cells, and the limit is %d times; "
                        "crop it, or compress it less",
                        (double)file_bytes, (double)bytes / MEBIBYTE, grid->width, grid->height, MOST_EXPANSION);
    }
    return WLK_OK;
}

wlk_status wlk_io_grid_allocate(height_grid *grid, const wlk_allocator *allocator) {
    grid->heights_m = wlk_allocate(allocator, cell_count(grid), sizeof *grid->heights_m);
    return grid->heights_m ? WLK_OK : WLK_OUT_OF_MEMORY;
}

static void reverse(float *values, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        const float kept = values[i];
        values[i] = values[count - 1 - i];
        values[count - 1 - i] = kept;
    }
}

// Reversing all the cells turns both axes; reversing each row turns west and east alone.
void wlk_io_grid_turn(height_grid *grid, grid_frame frame) {
    const bool from_east = frame.step_x < 0;
    const bool from_south = frame.step_y > 0;
    if (from_south) {
        reverse(grid->heights_m, cell_count(grid));
    }
    if (from_east != from_south) {
        for (size_t row = 0; row < grid->height; row++) {
            reverse(grid->heights_m + row * grid->width, grid->width);
        }
    }
}

static bool is_cell_side(double side_m) {
    return side_m >= SMALLEST_CELL_M && side_m <= LARGEST_CELL_M;
}

wlk_status wlk_io_grid_place(height_grid *grid, grid_frame frame, const projection *crs) {
    const map_point middle = wlk_io_locate(crs, frame.middle_x, frame.middle_y);
    grid->cell_x_m = fabs(frame.step_x) * middle.east_m_per_unit;
    grid->cell_z_m = fabs(frame.step_y) * middle.north_m_per_unit;
    grid->latitude_deg = middle.latitude_deg;
    grid->longitude_deg = middle.longitude_deg;
    if (!is_cell_side(grid->cell_x_m) || !is_cell_side(grid->cell_z_m)) {
        return wlk_fail(WLK_BAD_FORMAT,
                        "has cells of %g x %g about %g, %g, which fit no map with cells of 1 mm to 100 km; mend its "
                        "georeferencing",
                        frame.step_x, -frame.step_y, frame.middle_x, frame.middle_y);
    }
    grid->frame = frame;
    grid->is_in_degrees = crs->method == GEOGRAPHIC;
    wlk_io_grid_turn(grid, frame);
    return WLK_OK;
}

wlk_status wlk_io_scale_levels(const terrain_options *options, double low, double high, height_scale *scale) {
    double min_m = options->min_m;
    if (isnan(min_m)) {
        min_m = options->max_m <= 0 ? options->max_m - DEFAULT_RELIEF_M : 0;
    }
    const double max_m = isnan(options->max_m) ? min_m + DEFAULT_RELIEF_M : options->max_m;
    if (max_m < min_m) {
        return wlk_fail(WLK_INVALID, "terrain.file_max_m, %g, is below terrain.file_min_m, %g; swap them", max_m,
                        min_m);
    }
    scale->from_levels = true;
    scale->step_m = (max_m - min_m) / (high - low);
    scale->offset_m = min_m - low * scale->step_m;
    return WLK_OK;
}
