// Opens a TIFF with UTF-8 paths on any system, and keeps libtiff's complaints from being printed.
#ifndef IO_TERRAIN_TIFF_FILE_H
#define IO_TERRAIN_TIFF_FILE_H

#include <stdio.h>
#include <tiffio.h>
#include <welkin/base.h>

typedef struct tiff_file {
    TIFF *tiff; // TIFFClose() closes the stream too
    FILE *stream;
    uint64_t bytes;
    bool ran_out;    // libtiff has asked for bytes past the end
    char error[256]; // its latest complaint
} tiff_file;

// The struct must stay where it is until the TIFF is closed.
wlk_status wlk_io_tiff_open(const char *path, tiff_file *file);

// libtiff can crash, and its LERC codec throw, when the C library runs out of memory. So this first makes sure that
// there are so many bytes, and some to spare.
wlk_status wlk_io_tiff_check_room(uint64_t bytes);

// Fails with libtiff's complaint.
wlk_status wlk_io_tiff_fail(const tiff_file *file);

#endif
