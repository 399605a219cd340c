// What GeoTIFF (OGC 19-008) and GDAL add to a TIFF: its place on Earth, and the meaning of its values.
#ifndef IO_TERRAIN_GEOKEYS_H
#define IO_TERRAIN_GEOKEYS_H

#include "io/terrain/grid.h"

#include <tiffio.h>

typedef struct georeference {
    bool is_placed; // false for a plain TIFF, which leaves `frame` and `crs` unset
    grid_frame frame;
    projection crs;
    height_scale scale;
    double no_data; // NaN for none
} georeference;

// Reads the current directory, whose image has this many pixels.
wlk_status wlk_io_read_georeference(TIFF *tiff, uint32_t width, uint32_t height, georeference *geo);

#endif
