// What the file tests share: scratch files, and the trials that every reader must stand.
#ifndef TESTS_IO_FILES_H
#define TESTS_IO_FILES_H

#include "core/fixture.h"

#include <limits.h>
#include <welkin/io.h>

static inline const char *write_bytes(const char *path, const void *bytes, size_t count) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, count, file), count);
    assert_int_equal(fclose(file), 0);
    return path;
}

static inline const char *write_text(const char *path, const char *text) {
    return write_bytes(path, text, strlen(text));
}

static inline size_t read_bytes(const char *path, void *bytes, size_t room) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const size_t count = fread(bytes, 1, room, file);
    assert_int_equal(fclose(file), 0);
    return count;
}

static inline void assert_kind(const char *path, wlk_file_kind wanted) {
    wlk_file_kind kind = 0;
    assert_ok(wlk_file_identify(path, NULL, &kind));
    assert_int_equal(kind, wanted);
}

// Reads a file, asserts that what it gives is sound, and releases it.
typedef wlk_status file_trial(const char *path, const wlk_allocator *allocator);

static inline wlk_status try_counted(file_trial *trial, const char *path, int allowed) {
    ledger book = {.allowed = allowed};
    const wlk_allocator allocator = allocator_of(&book);
    const wlk_status status = trial(path, &allocator);
    assert_int_equal(book.held, 0);
    if (status != WLK_OK && status != WLK_OUT_OF_MEMORY) {
        assert_refused(status, status, path);
    }
    return status;
}

// Runs out of memory at each allocation in turn.
static inline void assert_survives_famine(file_trial *trial, const char *path) {
    int allowed = 0;
    while (try_counted(trial, path, allowed) == WLK_OUT_OF_MEMORY) {
        allowed++;
    }
    assert_true(allowed > 0);
    assert_ok(try_counted(trial, path, allowed));
}

// Cuts a good file short, and changes its bytes. Each copy is read soundly or refused by name, and nothing leaks.
// Returns how many of the cut copies were read.
static inline int assert_survives_damage(file_trial *trial, const char *path) {
    enum {
        COPIES = 150,
        LARGEST = 8192
    };
    unsigned char good[LARGEST];
    unsigned char bad[LARGEST];
    const size_t length = read_bytes(path, good, sizeof good);
    assert_in_range(length, 1, LARGEST - 1);
    assert_survives_famine(trial, path);
    int cuts_read = 0;
    for (uint64_t copy = 0; copy < COPIES; copy++) {
        cuts_read += try_counted(trial, write_bytes(path, good, copy * length / COPIES), INT_MAX) == WLK_OK;
        memcpy(bad, good, length);
        for (uint64_t i = 3 * copy; i <= 3 * copy + copy % 3; i++) { // any byte, or another of the file's own
            const size_t from = (size_t)sample("from", i, 0, (double)length);
            bad[(size_t)sample("to", i, 0, (double)length)] =
                (unsigned char)(i % 2 ? good[from] : sample("byte", i, 0, 256));
        }
        (void)try_counted(trial, write_bytes(path, bad, length), INT_MAX);
    }
    return cuts_read;
}

#endif
