// PNG height maps of any depth and colour type. The levels are data, so no gamma is applied; transparency is a void.
#include "io/arguments.h"
#include "io/png_hooks.h"
#include "io/terrain/grid.h"

#include <string.h>

enum {
    DEFLATE_BEST_RATIO = 1032,
    WIDEST_PIXEL_BYTES = 8,
};

typedef struct png_reader {
    png_session session;
    buffer content;
    size_t position;
    unsigned char *rows; // one row; or all of them, if they are interlaced
} png_reader;

static void read_bytes(png_structp png, png_bytep bytes, size_t count) {
    png_reader *reader = png_get_io_ptr(png);
    if (count > reader->content.length - reader->position) {
        png_error(png, "it is cut short");
    }
    memcpy(bytes, reader->content.bytes + reader->position, count);
    reader->position += count;
}

static double level_at(const unsigned char *pixel, size_t channel) {
    return pixel[2 * channel] << 8 | pixel[2 * channel + 1];
}

// The pixels are 16-bit grey or RGB, with or without alpha. Colour counts by its Rec. 709 luma.
static void convert_row(const unsigned char *pixel, size_t channels, height_scale scale, uint32_t width, float *row) {
    for (uint32_t x = 0; x < width; x++, pixel += 2 * channels) {
        double level = level_at(pixel, 0);
        if (channels >= 3) {
            level += 0.7152 * (level_at(pixel, 1) - level) + 0.0722 * (level_at(pixel, 2) - level);
        }
        const bool transparent = channels % 2 == 0 && level_at(pixel, channels - 1) == 0;
        row[x] = transparent ? NAN : to_height(level, scale);
    }
}

static wlk_status read_header(png_reader *reader, height_grid *grid) {
    png_structp png = reader->session.png;
    png_infop info = reader->session.info;
    png_set_read_fn(png, reader, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // Welkin's limit has the better message
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    TRY(wlk_io_grid_shape(grid, png_get_image_width(png, info), png_get_image_height(png, info)));
    if (png_get_rowbytes(png, info) * grid->height / DEFLATE_BEST_RATIO > reader->content.length) {
        return wlk_fail(WLK_BAD_FORMAT, "is too short for its %u x %u pixels; it is cut short", grid->width,
                        grid->height);
    }
    const bool is_held_whole = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    const bool has_colour = png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR;
    const uint64_t held_bytes = is_held_whole && has_colour ? (uint64_t)cell_count(grid) * WIDEST_PIXEL_BYTES : 0;
    return wlk_io_check_expansion(grid, held_bytes, reader->content.length);
}

static wlk_status read_pixels(png_reader *reader, height_scale scale, height_grid *grid) {
    png_structp png = reader->session.png;
    png_infop info = reader->session.info;
    png_set_expand_16(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const size_t row_bytes = png_get_rowbytes(png, info);
    reader->rows = wlk_allocate(reader->session.allocator, passes > 1 ? grid->height : 1, row_bytes);
    if (!reader->rows) {
        return WLK_OUT_OF_MEMORY;
    }
    TRY(wlk_io_grid_allocate(grid, reader->session.allocator));
    for (int pass = 1; pass <= passes; pass++) {
        for (size_t z = 0; z < grid->height; z++) {
            unsigned char *row = reader->rows + (passes > 1 ? z * row_bytes : 0);
            png_read_row(png, row, NULL);
            if (pass == passes) {
                convert_row(row, png_get_channels(png, info), scale, grid->width, grid->heights_m + z * grid->width);
            }
        }
    }
    png_read_end(png, NULL);
    return WLK_OK;
}

static wlk_status try_decoding(png_reader *reader, const height_scale *scale, height_grid *grid) {
    if (setjmp(png_jmpbuf(reader->session.png))) {
        return reader->session.out_of_memory ? wlk_fail(WLK_OUT_OF_MEMORY, "out of memory")
                                             : wlk_fail(WLK_BAD_FORMAT, "is a damaged PNG: %s", wlk_error_message());
    }
    TRY(read_header(reader, grid));
    return read_pixels(reader, *scale, grid);
}

wlk_status wlk_io_read_png(const terrain_source *source, height_grid *grid) {
    height_scale scale;
    png_reader reader = {0};
    TRY(wlk_io_scale_levels(&source->options, 0, UINT16_MAX, &scale));
    TRY(wlk_io_check_ordinary(source->path));
    TRY(wlk_io_load(source->path, LARGEST_TERRAIN_FILE, source->allocator, &reader.content));
    wlk_io_png_start_reading(&reader.session, source->allocator);
    const wlk_status status = reader.session.info ? try_decoding(&reader, &scale, grid) : WLK_OUT_OF_MEMORY;
    png_destroy_read_struct(&reader.session.png, &reader.session.info, NULL);
    wlk_release(source->allocator, reader.rows);
    wlk_release(source->allocator, reader.content.bytes);
    return status;
}
