// What GeoTIFF (OGC 19-008) and GDAL add to a TIFF: its place on Earth, and the meaning of its values.
#ifndef IO_TERRAIN_GEOKEYS_H
#define IO_TERRAIN_GEOKEYS_H

#include "io/terrain/grid.h"

#include <tiffio.h>

enum geo_tag {
    PIXEL_SCALE_TAG = 33550,
    TIEPOINT_TAG = 33922,
    TRANSFORMATION_TAG = 34264,
    KEY_DIRECTORY_TAG = 34735,
    DOUBLE_PARAMS_TAG = 34736,
    ASCII_PARAMS_TAG = 34737,
    GDAL_METADATA_TAG = 42112,
    GDAL_NODATA_TAG = 42113,
};

typedef struct georeference {
    bool is_placed; // false for a plain TIFF, which leaves `frame` and `crs` unset
    grid_frame frame;
    projection crs;
    height_scale scale;
    double no_data;      // NaN for none
    double keyed_unit_m; // of the heights, as the keys alone give it
    double shift;        // from the first cell's corner to the raster's origin, in cells
} georeference;

// Reads the current directory, whose image has this many pixels.
wlk_status wlk_io_read_georeference(TIFF *tiff, uint32_t width, uint32_t height, georeference *geo);

// Null if the tag is absent.
const void *wlk_io_tag_values(TIFF *tiff, uint32_t tag, TIFFDataType type, uint32_t *count);

#endif
