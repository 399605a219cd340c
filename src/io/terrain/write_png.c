// A 16-bit grey PNG that spans the grid's range. Its comment has the settings that would read it back.
#include "io/png_hooks.h"
#include "io/terrain/writers.h"

#include <math.h>

enum {
    DIGITS = 9
};

typedef struct level_range {
    double lowest, highest;
} level_range;

// A level grid is black.
static level_range range_of(const wlk_heightfield *grid) {
    level_range range = {HUGE_VAL, -HUGE_VAL};
    for (size_t cell = 0; cell < (size_t)grid->width * grid->height; cell++) {
        range = (level_range){fmin(range.lowest, (double)grid->heights_m[cell]),
                              fmax(range.highest, (double)grid->heights_m[cell])};
    }
    range.highest += range.highest > range.lowest ? 0 : fmax(fabs(range.lowest), 1);
    return range;
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count) {
    (void)fwrite(bytes, 1, count, png_get_io_ptr(png));
}

static void encode(png_structp png, png_infop info, const wlk_heightfield *grid, png_bytep row) {
    const level_range range = range_of(grid);
    char key[] = "Comment";
    char comment[256];
    (void)snprintf(comment, sizeof comment, "terrain.file_min_m=%s terrain.file_max_m=%s terrain.file_cell_m=%s",
                   wlk_io_decimal(range.lowest, DIGITS).text, wlk_io_decimal(range.highest, DIGITS).text,
                   wlk_io_decimal(grid->cell_x_m, DIGITS).text);
    png_set_IHDR(png, info, grid->width, grid->height, 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_text(png, info, &(png_text){.compression = PNG_TEXT_COMPRESSION_NONE, .key = key, .text = comment}, 1);
    png_write_info(png, info);
    for (size_t z = 0; z < grid->height; z++) {
        for (size_t x = 0; x < grid->width; x++) {
            const double share =
                ((double)grid->heights_m[z * grid->width + x] - range.lowest) / (range.highest - range.lowest);
            png_save_uint_16(row + 2 * x, (unsigned)round(share * UINT16_MAX));
        }
        png_write_row(png, row);
    }
    png_write_end(png, info);
}

static wlk_status try_encoding(const png_session *session, FILE *file, const wlk_heightfield *grid, png_bytep row) {
    if (setjmp(png_jmpbuf(session->png))) {
        return wlk_fail(WLK_OUT_OF_MEMORY, "out of memory");
    }
    png_set_write_fn(session->png, file, write_bytes, NULL);
    encode(session->png, session->info, grid, row);
    return WLK_OK;
}

wlk_status wlk_io_write_grey_png(FILE *file, const wlk_heightfield *grid, const grid_label *label,
                                 const wlk_allocator *allocator) {
    (void)label;
    png_session session;
    wlk_io_png_start_writing(&session, allocator);
    png_bytep row = wlk_allocate(allocator, grid->width, 2);
    const wlk_status status = session.info && row ? try_encoding(&session, file, grid, row) : WLK_OUT_OF_MEMORY;
    png_destroy_write_struct(&session.png, &session.info);
    wlk_release(allocator, row);
    return status;
}
