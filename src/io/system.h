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
    PATH_DEVICE, // or a pipe
} path_kind;

FILE *wlk_io_fopen(const char *path, const char *mode);

// Moves as fseek does, past 2 GB too, and returns the new position or -1.
int64_t wlk_io_seek(FILE *file, int64_t offset, int whence);

path_kind wlk_io_path_kind(const char *path);

// The file that a path leads to through any links; the path itself if there is none yet.
bool wlk_io_resolve(const char *path, char resolved[PATH_BYTES]);

// A path from the root, to a file that need not exist.
bool wlk_io_make_absolute(const char *path, char absolute[PATH_BYTES]);

// Waits until what was written has reached the disk.
bool wlk_io_sync(FILE *file);

// Renames, replacing `to` in one step.
bool wlk_io_replace(const char *from, const char *to);

void wlk_io_remove(const char *path);

// What follows the path's last separator.
const char *wlk_io_file_name(const char *path);

bool wlk_io_is_absolute(const char *path);

// A path that is given from the folder of the file `beside`, unless it is absolute. False if it is too long.
bool wlk_io_path_beside(const char *beside, const char *path, char joined[PATH_BYTES]);

#endif
