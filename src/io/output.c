// Writes a file whole or not at all.
#include "io/files.h"
#include "io/system_output.h"

#include <errno.h>
#include <string.h>

enum {
    TEMPORARY_NAMES = 10000 // each writer at work in a folder holds one
};

static wlk_status fail_writing(void) {
    if (errno == ENOENT) {
        return wlk_fail(WLK_IO_ERROR, "cannot be written: its folder does not exist; create the folder first");
    }
    return wlk_fail(errno == ENOMEM ? WLK_OUT_OF_MEMORY : WLK_IO_ERROR, "cannot be written: %s",
                    errno == ENXIO ? "nothing reads from it" : strerror(errno));
}

// The name owes nothing to the target's, which may be as long as a name can be.
static FILE *create_temporary(output *out) {
    const int folder_length = (int)(wlk_io_file_name(out->target) - out->target);
    for (int i = 0; i < TEMPORARY_NAMES; i++) {
        if (snprintf(out->temporary, PATH_BYTES, "%.*s.welkin-%d.part", folder_length, out->target, i) >= PATH_BYTES) {
            errno = ENAMETOOLONG;
            return NULL;
        }
        FILE *file = wlk_io_create_temporary(out->temporary, out->target, &out->claim);
        if (file || errno != EEXIST) {
            return file;
        }
    }
    return NULL;
}

wlk_status wlk_io_output_open(const char *path, output *out) {
    *out = (output){0};
    const path_kind kind = wlk_io_path_kind(path);
    if (kind == PATH_FOLDER) {
        return wlk_fail(WLK_IO_ERROR, "is a folder; name a file to write");
    }
    if (kind == PATH_FILE && wlk_io_is_read_only(path)) {
        return wlk_fail(WLK_IO_ERROR, "is read-only; allow writing to it, or name another file");
    }
    if (kind == PATH_DEVICE || kind == PATH_PIPE) {
        out->file = wlk_io_open_device(path);
    } else if (wlk_io_resolve(path, out->target)) {
        out->file = create_temporary(out);
    }
    if (!out->file) {
        return fail_writing();
    }
    out->held_signals = wlk_io_hold_signals();
    return WLK_OK;
}

wlk_status wlk_io_output_sync(output *out) {
    const bool is_flushed = fflush(out->file) == 0 && !ferror(out->file);
    return is_flushed && (!out->temporary[0] || wlk_io_sync(out->file)) ? WLK_OK : fail_writing();
}

static void finish(const output *out) {
    if (out->temporary[0]) {
        wlk_io_end_claim(out->claim);
    }
    wlk_io_drop_signals(out->held_signals);
}

void wlk_io_output_discard(output *out) {
    if (out->file) {
        (void)fclose(out->file);
    }
    if (out->temporary[0]) {
        wlk_io_remove(out->temporary);
    }
    finish(out);
}

static bool put_in_place(output *out) {
    const bool written = !ferror(out->file);
    const bool closed = fclose(out->file) == 0;
    out->file = NULL;
    return written && closed && (!out->temporary[0] || wlk_io_replace(out->temporary, out->target));
}

wlk_status wlk_io_output_close(output *out, wlk_status status) {
    if (status == WLK_OK && !put_in_place(out)) {
        status = fail_writing();
    }
    if (status == WLK_OK) {
        finish(out);
    } else {
        wlk_io_output_discard(out);
    }
    return status;
}
