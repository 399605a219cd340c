#include "io/terrain/tiff_file.h"

#include "io/arguments.h"
#include "io/files.h"

#include <errno.h>

#define SPARE_BYTES (4 * MEBIBYTE)

static tmsize_t read_bytes(thandle_t handle, void *bytes, tmsize_t count) {
    tiff_file *file = handle;
    const size_t got = fread(bytes, 1, (size_t)count, file->stream);
    file->ran_out |= got < (size_t)count;
    return (tmsize_t)got;
}

static tmsize_t write_nothing(thandle_t handle, void *bytes, tmsize_t count) {
    (void)handle;
    (void)bytes;
    (void)count;
    return 0;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    return (toff_t)wlk_io_seek(((tiff_file *)handle)->stream, (int64_t)offset, whence);
}

static int close_stream(thandle_t handle) {
    return fclose(((tiff_file *)handle)->stream);
}

static toff_t size_of(thandle_t handle) {
    return ((tiff_file *)handle)->bytes;
}

#if TIFFLIB_VERSION >= 20221213 // 4.5, the first with handlers for each file

// A warning comes with no file, and is dropped.
WLK_PRINTF(4, 0) static int on_message(TIFF *tiff, void *user, const char *module, const char *format, va_list values) {
    (void)tiff;
    (void)module;
    tiff_file *file = user;
    if (file) {
        (void)vsnprintf(file->error, sizeof file->error, format, values);
    }
    return 1;
}

static TIFF *open_quietly(tiff_file *file) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) {
        return NULL;
    }
    const uint64_t most_bytes = 256 * MEBIBYTE + 8 * file->bytes; // a tag's bytes may each become a double
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, most_bytes < SIZE_MAX / 2 ? (tmsize_t)most_bytes : 0);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_message, file);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_message, NULL);
    TIFF *tiff = TIFFClientOpenExt("TIFF", "rm", file, read_bytes, write_nothing, seek, close_stream, size_of, NULL,
                                   NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}

#else

// An older libtiff can only be silenced for the whole process.
static TIFF *open_quietly(tiff_file *file) {
    (void)TIFFSetErrorHandler(NULL);
    (void)TIFFSetWarningHandler(NULL);
    return TIFFClientOpen("TIFF", "rm", file, read_bytes, write_nothing, seek, close_stream, size_of, NULL, NULL);
}

#endif

wlk_status wlk_io_tiff_fail(const tiff_file *file) {
    if (errno == ENOMEM) {
        return wlk_fail(WLK_OUT_OF_MEMORY, "out of memory in libtiff");
    }
    if (file->ran_out) {
        return wlk_fail(WLK_BAD_FORMAT, "is a TIFF that is cut short; copy or download it again");
    }
    return wlk_fail(WLK_BAD_FORMAT, "is a damaged TIFF: %s", file->error);
}

wlk_status wlk_io_tiff_check_room(uint64_t bytes) {
    const uint64_t wanted = SPARE_BYTES + bytes;
    void *room = wanted < SIZE_MAX / 2 ? _TIFFmalloc((tmsize_t)wanted) : NULL;
    if (!room) {
        return wlk_fail(WLK_OUT_OF_MEMORY, "out of memory, asking for %.0f bytes for libtiff", (double)wanted);
    }
    _TIFFfree(room);
    errno = 0;
    return WLK_OK;
}

wlk_status wlk_io_tiff_open(const char *path, tiff_file *file) {
    *file = (tiff_file){.error = "it cannot be decoded"};
    TRY(wlk_io_tiff_check_room(0));
    TRY(wlk_io_open(path, &file->stream));
    file->bytes = (uint64_t)wlk_io_seek(file->stream, 0, SEEK_END);
    (void)wlk_io_seek(file->stream, 0, SEEK_SET);
    errno = 0;
    file->tiff = open_quietly(file);
    if (!file->tiff) {
        const wlk_status status = wlk_io_tiff_fail(file);
        (void)fclose(file->stream);
        return status;
    }
    // libtiff drops a tag that it has no memory for. But an allocation that succeeds may leave this errno too.
    if (errno == ENOMEM && wlk_io_tiff_check_room(file->bytes) != WLK_OK) {
        TIFFClose(file->tiff);
        file->tiff = NULL;
        return WLK_OUT_OF_MEMORY;
    }
    return WLK_OK;
}
