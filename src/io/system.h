// What standard C cannot say about files. Paths are UTF-8, and a failure leaves its cause in errno.
#ifndef IO_SYSTEM_H
#define IO_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    PATH_BYTES = 4096
};

typedef enum path_kind {
    PATH_ABSENT,
    PATH_FILE,
    PATH_FOLDER,
    PATH_PIPE,
    PATH_DEVICE,
} path_kind;

#ifdef _WIN32
#include <stddef.h>

typedef struct wide_text {
    wchar_t units[PATH_BYTES];
} wide_text;

// A text that does not fit comes out empty, and so names no file.
const wchar_t *wlk_io_widen(const char *text, wide_text *wide);
#endif

// Neither this nor a read from the stream waits for a pipe: one with nothing in it yet fails with EAGAIN.
FILE *wlk_io_open_reading(const char *path);

enum {
    PIPE_START_MS = 2000 // for another process to open its end
};

// Whether there is something to read, or the end, within that time.
bool wlk_io_await(FILE *file, int milliseconds);

// Moves as fseek does, past 2 GB too, and returns the new position or -1.
int64_t wlk_io_seek(FILE *file, int64_t offset, int whence);

path_kind wlk_io_path_kind(const char *path);

// A path from the root, to a file that need not exist.
bool wlk_io_make_absolute(const char *path, char absolute[PATH_BYTES]);

// What follows the path's last separator.
const char *wlk_io_file_name(const char *path);

bool wlk_io_is_absolute(const char *path);

// A path that is given from the folder of the file `beside`, unless it is absolute. False if it is too long.
bool wlk_io_path_beside(const char *beside, const char *path, char joined[PATH_BYTES]);

#endif
