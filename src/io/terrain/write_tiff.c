// A GeoTIFF of 32-bit floats, a row to a strip, in the host's byte order. Unless it is labelled, its metres count from
// the grid's middle, which is the origin of a transverse Mercator projection if its place is known. It is written by
// hand, since libtiff would have to be taught the geographic tags for the whole process.
#include "io/arguments.h"
#include "io/terrain/geokeys.h"
#include "io/terrain/writers.h"

#include <math.h>
#include <tiff.h>

enum {
    HEAD_BYTES = 8,
    ENTRY_BYTES = 12,
    PLAIN_FIELDS = 10,
    USER_DEFINED = 32767,
    WGS_84 = 4326,
    METRE_CODE = 9001,
};

// After a header, each key has the tag that holds its value, a count, and the value or its index.
static const uint16_t PLACED_KEYS[][4] = {
    {1, 1, 0, 12},
    {1024, 0, 1, 1}, // a projected model
    {1025, 0, 1, 1}, // whose samples are areas
    {2048, 0, 1, WGS_84},
    {3072, 0, 1, USER_DEFINED},
    {3074, 0, 1, USER_DEFINED},
    {3075, 0, 1, 1}, // transverse Mercator
    {3076, 0, 1, METRE_CODE},
    {3080, DOUBLE_PARAMS_TAG, 1, 0}, // the origin's longitude
    {3081, DOUBLE_PARAMS_TAG, 1, 1}, // and latitude
    {3082, DOUBLE_PARAMS_TAG, 1, 2}, // false easting
    {3083, DOUBLE_PARAMS_TAG, 1, 2}, // and northing
    {3092, DOUBLE_PARAMS_TAG, 1, 3}, // scale
};
static const uint16_t LOCAL_KEYS[][4] = {{1, 1, 0, 2}, {1025, 0, 1, 1}, {3076, 0, 1, METRE_CODE}};

static uint32_t bytes_of(const tiff_field *of) {
    static const uint32_t SIZES[] = {[TIFF_ASCII] = 1, [TIFF_SHORT] = 2, [TIFF_LONG] = 4, [TIFF_DOUBLE] = 8};
    return of->count * SIZES[of->type];
}

// Values that do not fit in their entry follow the directory, each at an even offset.
static uint32_t outside_bytes(const tiff_field *of) {
    return bytes_of(of) > sizeof(uint32_t) ? (bytes_of(of) + 1) / 2 * 2 : 0;
}

static void put_padded(FILE *file, const tiff_field *of, uint32_t bytes) {
    (void)fwrite(of->values, 1, bytes_of(of), file);
    (void)fwrite((const char[4]){0}, 1, bytes - bytes_of(of), file);
}

static void put_shorts(FILE *file, uint16_t first, uint16_t second) {
    (void)fwrite((const uint16_t[]){first, second}, sizeof first, 2, file);
}

static void put_long(FILE *file, uint32_t value) {
    (void)fwrite(&value, sizeof value, 1, file);
}

// The directory starts `offset` bytes into the file, and its longer values follow it.
static void put_directory(FILE *file, const tiff_field *fields, uint16_t count, uint32_t offset) {
    offset += (uint32_t)(sizeof count + sizeof offset) + (uint32_t)count * ENTRY_BYTES;
    (void)fwrite(&count, sizeof count, 1, file);
    for (const tiff_field *each = fields; each < fields + count; each++) {
        put_shorts(file, each->tag, each->type);
        put_long(file, each->count);
        if (!each->values && each->type == TIFF_SHORT) {
            put_shorts(file, (uint16_t)each->value, 0);
        } else if (each->values && outside_bytes(each) == 0) {
            put_padded(file, each, sizeof offset);
        } else {
            put_long(file, each->values ? offset : each->value);
        }
        offset += outside_bytes(each);
    }
    put_long(file, 0);
    for (const tiff_field *each = fields; each < fields + count; each++) {
        if (outside_bytes(each) > 0) {
            put_padded(file, each, outside_bytes(each));
        }
    }
}

// `strips` holds the rows' offsets, and then their lengths.
static void describe(FILE *file, const wlk_heightfield *grid, const grid_label *label, const uint32_t *strips,
                     uint32_t offset) {
    const bool is_placed = isfinite(grid->latitude_deg) && isfinite(grid->longitude_deg);
    const grid_frame frame = label->frame;
    const double scale[] = {frame.step_x, -frame.step_y, 0};
    const double tie[] = {0,
                          0,
                          0,
                          frame.middle_x - frame.step_x * (grid->width / 2.0 - label->shift),
                          frame.middle_y - frame.step_y * (grid->height / 2.0 - label->shift),
                          0};
    const double parameters[] = {grid->longitude_deg, grid->latitude_deg, 0, 1};
    const uint32_t key_shorts = (uint32_t)(4 * (is_placed ? COUNT_OF(PLACED_KEYS) : COUNT_OF(LOCAL_KEYS)));
    tiff_field fields[PLAIN_FIELDS + MOST_GEO_FIELDS + 3] = {
        {TIFFTAG_IMAGEWIDTH, TIFF_LONG, 1, NULL, grid->width},
        {TIFFTAG_IMAGELENGTH, TIFF_LONG, 1, NULL, grid->height},
        {TIFFTAG_BITSPERSAMPLE, TIFF_SHORT, 1, NULL, 32},
        {TIFFTAG_COMPRESSION, TIFF_SHORT, 1, NULL, COMPRESSION_NONE},
        {TIFFTAG_PHOTOMETRIC, TIFF_SHORT, 1, NULL, PHOTOMETRIC_MINISBLACK},
        {TIFFTAG_STRIPOFFSETS, TIFF_LONG, grid->height, strips, 0},
        {TIFFTAG_SAMPLESPERPIXEL, TIFF_SHORT, 1, NULL, 1},
        {TIFFTAG_ROWSPERSTRIP, TIFF_LONG, 1, NULL, 1},
        {TIFFTAG_STRIPBYTECOUNTS, TIFF_LONG, grid->height, strips + grid->height, 0},
        {TIFFTAG_SAMPLEFORMAT, TIFF_SHORT, 1, NULL, SAMPLEFORMAT_IEEEFP},
    };
    uint16_t count = PLAIN_FIELDS;
    if (label->field_count == 0 || label->fields[0].tag >= KEY_DIRECTORY_TAG) {
        fields[count++] = (tiff_field){PIXEL_SCALE_TAG, TIFF_DOUBLE, COUNT_OF(scale), scale, 0};
        fields[count++] = (tiff_field){TIEPOINT_TAG, TIFF_DOUBLE, COUNT_OF(tie), tie, 0};
    }
    for (uint32_t i = 0; i < label->field_count; i++) {
        fields[count++] = label->fields[i];
    }
    if (label->field_count == 0) {
        fields[count++] =
            (tiff_field){KEY_DIRECTORY_TAG, TIFF_SHORT, key_shorts, is_placed ? PLACED_KEYS : LOCAL_KEYS, 0};
    }
    if (label->field_count == 0 && is_placed) {
        fields[count++] = (tiff_field){DOUBLE_PARAMS_TAG, TIFF_DOUBLE, COUNT_OF(parameters), parameters, 0};
    }
    if (label->has_voids) {
        fields[count++] = (tiff_field){GDAL_NODATA_TAG, TIFF_ASCII, sizeof VOID_MARK, VOID_MARK, 0};
    }
    put_directory(file, fields, count, offset);
}

wlk_status wlk_io_write_geotiff(FILE *file, const wlk_heightfield *grid, const grid_label *label,
                                const wlk_allocator *allocator) {
    uint32_t *strips = wlk_allocate(allocator, grid->height, 2 * sizeof *strips);
    if (!strips) {
        return WLK_OUT_OF_MEMORY;
    }
    const uint32_t row_bytes = grid->width * (uint32_t)sizeof(float);
    const uint32_t directory = HEAD_BYTES + grid->height * row_bytes;
    for (uint32_t row = 0; row < grid->height; row++) {
        strips[row] = HEAD_BYTES + row * row_bytes;
        strips[grid->height + row] = row_bytes;
    }
    const uint16_t one = 1;
    put_shorts(file, *(const unsigned char *)&one ? TIFF_LITTLEENDIAN : TIFF_BIGENDIAN, TIFF_VERSION_CLASSIC);
    put_long(file, directory);
    (void)fwrite(grid->heights_m, row_bytes, grid->height, file);
    describe(file, grid, label, strips, directory);
    wlk_release(allocator, strips);
    return WLK_OK;
}
