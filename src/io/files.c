#include "io/files.h"

#include "io/arguments.h"
#include "io/text.h"

#include <errno.h>
#include <string.h>

enum {
    HEAD_BYTES = 65536,
    PIPE_SILENCE_S = 30,
};

static wlk_status fail_reading(void) {
    return wlk_fail(errno == ENOMEM ? WLK_OUT_OF_MEMORY : WLK_IO_ERROR, "cannot be read: %s", strerror(errno));
}

static wlk_status check_kind(path_kind kind, bool takes_pipe) {
    if (kind == PATH_FOLDER) {
        return wlk_fail(WLK_IO_ERROR, "is a folder; name a file in it");
    }
    if (kind == PATH_DEVICE || (kind == PATH_PIPE && !takes_pipe)) {
        return wlk_fail(WLK_IO_ERROR, "is a %s; name an ordinary file", kind == PATH_PIPE ? "pipe" : "device");
    }
    return WLK_OK;
}

wlk_status wlk_io_check_ordinary(const char *path) {
    return check_kind(wlk_io_path_kind(path), false);
}

wlk_status wlk_io_open(const char *path, FILE **file) {
    const path_kind kind = wlk_io_path_kind(path);
    TRY(check_kind(kind, true));
    *file = wlk_io_open_reading(path);
    if (!*file) {
        return errno == ENOENT ? wlk_fail(WLK_NOT_FOUND, "no such file; check the path") : fail_reading();
    }
    // With no writer a pipe reads as ended, though nothing has announced an end.
    if (kind == PATH_PIPE && !wlk_io_await(*file, PIPE_START_MS)) {
        const int first = getc(*file);
        if (feof(*file)) {
            (void)fclose(*file);
            *file = NULL;
            return wlk_fail(WLK_IO_ERROR, "is a pipe that nothing writes to");
        }
        (void)ungetc(first, *file);
    }
    return WLK_OK;
}

wlk_status wlk_io_length(const char *path, uint64_t *bytes) {
    FILE *file = NULL;
    TRY(wlk_io_check_ordinary(path));
    TRY(wlk_io_open(path, &file));
    const int64_t length = wlk_io_seek(file, 0, SEEK_END);
    *bytes = length > 0 ? (uint64_t)length : 0;
    (void)fclose(file);
    return WLK_OK;
}

static wlk_status fill(FILE *file, size_t capacity, buffer *content) {
    do {
        clearerr(file);
        content->length += fread(content->bytes + content->length, 1, capacity - content->length, file);
        if (!ferror(file)) {
            return WLK_OK;
        }
        if (errno != EAGAIN && errno != EINTR) {
            return fail_reading();
        }
    } while (wlk_io_await(file, 1000 * PIPE_SILENCE_S));
    return wlk_fail(WLK_IO_ERROR, "has sent nothing for %d s", PIPE_SILENCE_S);
}

// Makes room for `capacity` bytes, and fills as much of it as the file can.
static wlk_status read_up_to(FILE *file, size_t capacity, const wlk_allocator *allocator, buffer *content) {
    char *bytes = wlk_allocate(allocator, capacity + 1, 1);
    if (!bytes) {
        return WLK_OUT_OF_MEMORY;
    }
    if (content->bytes) {
        memcpy(bytes, content->bytes, content->length);
        wlk_release(allocator, content->bytes);
    }
    content->bytes = bytes;
    return fill(file, capacity, content);
}

// A pipe does not tell its length, so the room for it doubles until its end is in.
static wlk_status read_all(FILE *file, size_t limit, const wlk_allocator *allocator, buffer *content) {
    const int64_t length = wlk_io_seek(file, 0, SEEK_END);
    (void)wlk_io_seek(file, 0, SEEK_SET);
    uint64_t expected = length > 0 ? (uint64_t)length : HEAD_BYTES;
    while (expected <= limit) {
        TRY(read_up_to(file, (size_t)expected + 1, allocator, content));
        if (content->length <= expected) {
            return WLK_OK;
        }
        expected = expected < limit && 2 * expected > limit ? limit : 2 * expected;
    }
    return wlk_fail(WLK_TOO_LARGE, "is over %zu MiB, the limit for a file of its kind", limit / MEBIBYTE);
}

static wlk_status load(const char *path, size_t limit, const wlk_allocator *allocator, buffer *content,
                       wlk_status (*read)(FILE *, size_t, const wlk_allocator *, buffer *)) {
    *content = (buffer){0};
    FILE *file = NULL;
    TRY(wlk_io_open(path, &file));
    const wlk_status status = read(file, limit, allocator, content);
    (void)fclose(file);
    if (status != WLK_OK) {
        wlk_release(allocator, content->bytes);
        *content = (buffer){0};
    }
    return status;
}

wlk_status wlk_io_load(const char *path, size_t limit, const wlk_allocator *allocator, buffer *content) {
    return load(path, limit, allocator, content, read_all);
}

wlk_status wlk_io_load_head(const char *path, const wlk_allocator *allocator, buffer *head) {
    *head = (buffer){0};
    TRY(wlk_io_check_ordinary(path));
    return load(path, HEAD_BYTES, allocator, head, read_up_to);
}

bool wlk_io_has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(wlk_io_file_name(path), '.');
    return dot && wlk_io_is_one_of(span_of(dot + 1), extensions);
}
