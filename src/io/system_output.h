// What it takes of the system to replace a file safely. Paths are UTF-8, and a failure leaves its cause in errno.
#ifndef IO_SYSTEM_OUTPUT_H
#define IO_SYSTEM_OUTPUT_H

#include "io/system.h"

// The file that a path leads to through any links, which need not exist yet.
bool wlk_io_resolve(const char *path, char resolved[PATH_BYTES]);

// A rename would replace such a file regardless.
bool wlk_io_is_read_only(const char *path);

// Creates a file with the permissions of `target`, in the place of any that a dead writer has left. Fails with EEXIST
// if a living one has that name. Once the file is renamed or removed, give `claim` to wlk_io_end_claim().
FILE *wlk_io_create_temporary(const char *path, const char *target, int *claim);
void wlk_io_end_claim(int claim);

// Opens a device or a pipe for writing. Fails with ENXIO if nothing comes to read the pipe.
FILE *wlk_io_open_device(const char *path);

// Between these two, a write by this thread to a broken pipe, or past the limit on a file's size, only fails: it does
// not end the process. The second takes what the first returned.
unsigned wlk_io_hold_signals(void);
void wlk_io_drop_signals(unsigned held);

// Waits until what was written has reached the disk.
bool wlk_io_sync(FILE *file);

// Renames, replacing `to` in one step.
bool wlk_io_replace(const char *from, const char *to);

void wlk_io_remove(const char *path);

#endif
