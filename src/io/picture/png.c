// PNG: 8-bit sRGB.
#include "io/picture/formats.h"
#include "io/png_hooks.h"

enum {
    COMPRESSION_LEVEL = 3 // a dithered sky gains little from zlib's slower levels
};

static void write_bytes(png_structp png, png_bytep bytes, size_t count) {
    (void)fwrite(bytes, 1, count, png_get_io_ptr(png));
}

static void encode(png_structp png, png_infop info, const wlk_picture *picture) {
    png_set_IHDR(png, info, picture->width, picture->height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_write_info(png, info);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (size_t y = 0; y < picture->height; y++) {
        png_write_row(png, (png_const_bytep)picture->rgba + 4 * y * picture->width);
    }
    png_write_end(png, info);
}

// With a checked picture and unchecked writes, libpng can fail only for want of memory.
static wlk_status try_encoding(const png_session *session, FILE *file, const wlk_picture *picture) {
    if (setjmp(png_jmpbuf(session->png))) {
        return wlk_fail(WLK_OUT_OF_MEMORY, "out of memory");
    }
    png_set_write_fn(session->png, file, write_bytes, NULL);
    encode(session->png, session->info, picture);
    return WLK_OK;
}

wlk_status wlk_io_write_png(FILE *file, const wlk_picture *picture, const wlk_allocator *allocator) {
    png_session session;
    wlk_io_png_start_writing(&session, allocator);
    const wlk_status status = session.info ? try_encoding(&session, file, picture) : WLK_OUT_OF_MEMORY;
    png_destroy_write_struct(&session.png, &session.info);
    return status;
}
