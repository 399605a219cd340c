// Reads files into memory, and writes them whole or not at all. Messages leave the path to the caller.
#ifndef IO_FILES_H
#define IO_FILES_H

#include "io/system.h"

#include <welkin/base.h>

#define MEBIBYTE ((size_t)1 << 20)

// Bytes from wlk_allocate(), with a zero after the last.
typedef struct buffer {
    char *bytes;
    size_t length;
} buffer;

// Refuses a folder, a device and a pipe. For a path that a file gives, which must not tap the host's input or stall it.
wlk_status wlk_io_check_ordinary(const char *path);

// Of an ordinary file.
wlk_status wlk_io_length(const char *path, uint64_t *bytes);

// Opens a file, or a pipe that has a writer.
wlk_status wlk_io_open(const char *path, FILE **file);

// Reads a whole file or pipe, unless it is longer than `limit`.
wlk_status wlk_io_load(const char *path, size_t limit, const wlk_allocator *allocator, buffer *content);

// Reads enough of an ordinary file's start to tell its format. A pipe could not be read again.
wlk_status wlk_io_load_head(const char *path, const wlk_allocator *allocator, buffer *head);

// Whether the path ends in one of `extensions`, such as "yaml yml", in any letter case.
bool wlk_io_has_extension(const char *path, const char *extensions);

// A file being written under a temporary name beside its target. One thread opens, writes and closes it.
typedef struct output {
    FILE *file;
    char target[PATH_BYTES];
    char temporary[PATH_BYTES]; // empty for a device, which is written directly
    int claim;
    unsigned held_signals;
} output;

wlk_status wlk_io_output_open(const char *path, output *out);

// For a file that must outlast a power cut: call it before closing.
wlk_status wlk_io_output_sync(output *out);

// Puts the file in place if `status` is WLK_OK and every byte was written, and otherwise discards it.
wlk_status wlk_io_output_close(output *out, wlk_status status);

void wlk_io_output_discard(output *out);

#endif
