#include "io/arguments.h"
#include "io/files.h"
#include "io/picture/formats.h"

enum {
    LONGEST_SIDE = 32767 // the most that a Radiance scan line can hold
};

typedef struct picture_format {
    const char *extension;
    wlk_pixels pixels;
    picture_writer *write;
} picture_format;

static const picture_format FORMATS[] = {
    {"png", WLK_PIXELS_SRGB8, wlk_io_write_png},
    {"exr", WLK_PIXELS_LINEAR32F, wlk_io_write_exr},
    {"hdr", WLK_PIXELS_LINEAR32F, wlk_io_write_hdr},
    {"pfm", WLK_PIXELS_LINEAR32F, wlk_io_write_pfm},
};

static const picture_format *find_format(const char *path) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (wlk_io_has_extension(path, FORMATS[i].extension)) {
            return &FORMATS[i];
        }
    }
    wlk_fail(WLK_UNSUPPORTED, "%s: unknown picture format; end the name in .png, .exr, .hdr or .pfm", path);
    return NULL;
}

wlk_status wlk_picture_pixels(const char *path, wlk_pixels *pixels) {
    if (!path || !pixels) {
        return fail_arguments(__func__);
    }
    const picture_format *format = find_format(path);
    if (!format) {
        return WLK_UNSUPPORTED;
    }
    *pixels = format->pixels;
    return WLK_OK;
}

wlk_status wlk_picture_check(const char *path) {
    if (!path) {
        return fail_arguments(__func__);
    }
    if (!find_format(path)) {
        return WLK_UNSUPPORTED;
    }
    const path_kind kind = wlk_io_path_kind(path);
    if (kind == PATH_DEVICE || kind == PATH_PIPE) {
        return WLK_OK; // to open and close a pipe would end its reader
    }
    output out;
    TRY(name_file(wlk_io_output_open(path, &out), path));
    wlk_io_output_discard(&out);
    return WLK_OK;
}

static wlk_status write_as(const picture_format *format, const char *path, const wlk_picture *picture,
                           const wlk_allocator *allocator) {
    if (picture->pixels != format->pixels) {
        return wlk_fail(WLK_INVALID, "these pixels do not suit .%s; ask wlk_picture_pixels()", format->extension);
    }
    if (picture->width < 1 || picture->height < 1 || picture->width > LONGEST_SIDE || picture->height > LONGEST_SIDE) {
        return wlk_fail(WLK_INVALID, "the size is %ux%u; each side must be 1 to %d", picture->width, picture->height,
                        LONGEST_SIDE);
    }
    output out;
    TRY(wlk_io_output_open(path, &out));
    return wlk_io_output_close(&out, format->write(out.file, picture, allocator));
}

wlk_status wlk_picture_write(const char *path, const wlk_picture *picture, const wlk_allocator *allocator) {
    if (!path || !IS_SIZED(picture) || !picture->rgba) {
        return fail_arguments(__func__);
    }
    const picture_format *format = find_format(path);
    return format ? name_file(write_as(format, path, picture, allocator), path) : WLK_UNSUPPORTED;
}
