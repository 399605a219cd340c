// The formats in which a grid can be written. The grid has been checked, and the caller looks for errors on the stream.
#ifndef IO_TERRAIN_WRITERS_H
#define IO_TERRAIN_WRITERS_H

#include <stdio.h>
#include <welkin/terrain.h>

typedef wlk_status terrain_writer(FILE *file, const wlk_heightfield *grid, const wlk_allocator *allocator);

terrain_writer wlk_io_write_esri, wlk_io_write_geotiff, wlk_io_write_grey_png;

// A number with so many significant digits, and a point whatever the locale.
typedef struct decimal {
    char text[40];
} decimal;

decimal wlk_io_decimal(double value, int digits);

#endif
