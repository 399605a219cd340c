// The formats in which a grid can be written. The grid has been checked, and the caller looks for errors on the stream.
#ifndef IO_TERRAIN_WRITERS_H
#define IO_TERRAIN_WRITERS_H

#include "io/decimal.h"
#include "io/terrain/grid.h"

#include <stdio.h>
#include <welkin/terrain.h>

#define VOID_MARK "-9999"

enum {
    MOST_GEO_FIELDS = 6
};

// A field of a TIFF's directory: `values` if it has several, and else `value`.
typedef struct tiff_field {
    uint16_t tag, type;
    uint32_t count;
    const void *values;
    uint32_t value;
} tiff_field;

// Where a grid lies. A GeoTIFF takes what `fields` lack from the rest.
typedef struct grid_label {
    grid_frame frame;                   // north up
    double shift;                       // as in a georeference
    bool has_voids;                     // which hold VOID_MARK
    tiff_field fields[MOST_GEO_FIELDS]; // in the order of their tags
    uint32_t field_count;
} grid_label;

// In metres from the middle.
static inline grid_label own_label(const wlk_heightfield *grid) {
    return (grid_label){.frame = {0, 0, grid->cell_x_m, -grid->cell_z_m}};
}

// Writes a file, whole or not at all, in the format of its name.
wlk_status wlk_io_write_grid(const char *path, const wlk_heightfield *grid, const grid_label *label,
                             const wlk_allocator *allocator);

// Fails unless the name and the grid can be written.
wlk_status wlk_io_check_grid(const char *path, const wlk_heightfield *grid);

typedef wlk_status terrain_writer(FILE *file, const wlk_heightfield *grid, const grid_label *label,
                                  const wlk_allocator *allocator);

terrain_writer wlk_io_write_esri, wlk_io_write_geotiff, wlk_io_write_grey_png;

#endif
