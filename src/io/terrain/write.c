// Chooses a grid's format, and writes the one that is text.
#include "io/arguments.h"
#include "io/files.h"
#include "io/terrain/grid.h"
#include "io/terrain/writers.h"

#include <math.h>
#include <welkin/terrain_file.h>

enum {
    FLOAT_DIGITS = 9,
    PLACE_DIGITS = 14,
};

static const struct {
    const char *extensions;
    terrain_writer *write;
} FORMATS[] = {{"asc", wlk_io_write_esri}, {"tif tiff", wlk_io_write_geotiff}, {"png", wlk_io_write_grey_png}};

static void print_line(FILE *file, const char *name, double value) {
    (void)fprintf(file, "%s %s\n", name, wlk_io_decimal(value, PLACE_DIGITS).text);
}

wlk_status wlk_io_write_esri(FILE *file, const wlk_heightfield *grid, const grid_label *label,
                             const wlk_allocator *allocator) {
    (void)allocator;
    const grid_frame frame = label->frame;
    const bool is_square = frame.step_x == -frame.step_y;
    print_line(file, "ncols", grid->width);
    print_line(file, "nrows", grid->height);
    print_line(file, "xllcorner", frame.middle_x - frame.step_x * grid->width / 2);
    print_line(file, "yllcorner", frame.middle_y + frame.step_y * grid->height / 2);
    print_line(file, is_square ? "cellsize" : "dx", frame.step_x);
    if (!is_square) {
        print_line(file, "dy", -frame.step_y);
    }
    if (label->has_voids) {
        (void)fputs("NODATA_value " VOID_MARK "\n", file);
    }
    for (size_t cell = 0; cell < (size_t)grid->width * grid->height; cell++) {
        (void)fputs(wlk_io_decimal((double)grid->heights_m[cell], FLOAT_DIGITS).text, file);
        (void)fputc((cell + 1) % grid->width ? ' ' : '\n', file);
    }
    return WLK_OK;
}

static terrain_writer *find_writer(const char *path) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (wlk_io_has_extension(path, FORMATS[i].extensions)) {
            return FORMATS[i].write;
        }
    }
    return NULL;
}

wlk_status wlk_terrain_check_name(const char *path) {
    if (!path) {
        return fail_arguments(__func__);
    }
    return find_writer(path) ? WLK_OK
                             : wlk_fail(WLK_UNSUPPORTED, "%s: a grid's name must end with .asc, .tif or .png", path);
}

static wlk_status check_grid(const wlk_heightfield *grid) {
    if (grid->width < 2 || grid->height < 2 || grid->width > LONGEST_SIDE || grid->height > LONGEST_SIDE ||
        !grid->heights_m) {
        return wlk_fail(WLK_INVALID, "a grid of %u by %u cells cannot be written: give heights, and 2 to %d a side",
                        (unsigned)grid->width, (unsigned)grid->height, LONGEST_SIDE);
    }
    if (!(grid->cell_x_m > 0 && grid->cell_z_m > 0 && isfinite(grid->cell_x_m * grid->cell_z_m))) {
        return wlk_fail(WLK_INVALID, "a grid's cells cannot be %g by %g m", grid->cell_x_m, grid->cell_z_m);
    }
    for (uint32_t cell = 0; cell < grid->width * grid->height; cell++) {
        if (!isfinite(grid->heights_m[cell])) {
            return wlk_fail(WLK_INVALID, "the value at column %u, row %u is not finite", (unsigned)(cell % grid->width),
                            (unsigned)(cell / grid->width));
        }
    }
    return WLK_OK;
}

wlk_status wlk_io_check_grid(const char *path, const wlk_heightfield *grid) {
    TRY(wlk_terrain_check_name(path));
    return name_file(check_grid(grid), path);
}

wlk_status wlk_io_write_grid(const char *path, const wlk_heightfield *grid, const grid_label *label,
                             const wlk_allocator *allocator) {
    terrain_writer *write = find_writer(path);
    output out;
    TRY(write ? name_file(wlk_io_output_open(path, &out), path) : WLK_UNSUPPORTED);
    return name_file(wlk_io_output_close(&out, write(out.file, grid, label, allocator)), path);
}

wlk_status wlk_terrain_write(const char *path, const wlk_heightfield *terrain, const wlk_allocator *allocator) {
    if (!path || !IS_SIZED(terrain)) {
        return fail_arguments(__func__);
    }
    TRY(wlk_io_check_grid(path, terrain));
    const grid_label label = own_label(terrain);
    return wlk_io_write_grid(path, terrain, &label, allocator);
}
