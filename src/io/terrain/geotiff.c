// GeoTIFF: the first band of the first image, in strips or tiles, through the codecs that heights come in.
#include "io/arguments.h"
#include "io/terrain/geokeys.h"
#include "io/terrain/tiff_file.h"

enum {
    LARGEST_SPARE_TILE = 4096, // a tile may overhang the image, but not without bound
    MOST_BANDS = 16,
    LERC_COPIES = 8,     // of a block, with room to spare, that its decoder may hold
    MOST_OVERVIEWS = 64, // that are looked at, with their masks
};

// How an image is stored. A block is a strip or a tile.
typedef struct tiff_layout {
    bool tiled;
    uint32_t block_width, block_height;
    uint32_t blocks_across, block_count;
    uint16_t bits, format, compression;
    uint16_t interleaved; // samples from one pixel to the next
    size_t row_bytes;
} tiff_layout;

typedef struct codec {
    uint16_t compression;
    uint64_t best_ratio; // the most that it can shrink data by, which exposes a header that promises too much; or 0
} codec;

// libtiff's others are for faxes and photographs, and JBIG's can end the process.
static const codec CODECS[] = {
    {COMPRESSION_NONE, 1},       {COMPRESSION_PACKBITS, 64}, {COMPRESSION_ADOBE_DEFLATE, 1032},
    {COMPRESSION_DEFLATE, 1032}, {COMPRESSION_LZW, 4096},    {COMPRESSION_LZMA, 0},
    {COMPRESSION_JPEG, 0},       {COMPRESSION_ZSTD, 0},      {COMPRESSION_LERC, 0},
};

static const codec *find_codec(uint16_t compression) {
    for (size_t i = 0; i < COUNT_OF(CODECS); i++) {
        if (CODECS[i].compression == compression) {
            return &CODECS[i];
        }
    }
    return NULL;
}

static double from_half(uint64_t bits) {
    const int exponent = (int)(bits >> 10 & 31);
    const double fraction = (double)(bits & 1023);
    const double size = exponent == 0 ? ldexp(fraction, -24) : ldexp(1024 + fraction, exponent - 25);
    return exponent == 31 ? (double)NAN : copysign(size, bits >> 15 ? -1 : 1);
}

// libtiff has put whole words in the host's byte order. Other depths are packed from the high bit down.
static uint64_t bits_at(const unsigned char *row, size_t index, uint32_t bits) {
    switch (bits) {
    case 8:
        return row[index];
    case 16:
        return ((const uint16_t *)row)[index];
    case 32:
        return ((const uint32_t *)row)[index];
    case 64:
        return ((const uint64_t *)row)[index];
    default: {
        uint64_t value = 0;
        for (size_t bit = index * bits; bit < (index + 1) * bits; bit++) {
            value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
        }
        return value;
    }
    }
}

static double sample_at(const tiff_layout *layout, const unsigned char *row, size_t index) {
    if (layout->format == SAMPLEFORMAT_IEEEFP && layout->bits > 16) {
        return layout->bits == 32 ? (double)((const float *)row)[index] : ((const double *)row)[index];
    }
    const uint64_t bits = bits_at(row, index, layout->bits);
    if (layout->format == SAMPLEFORMAT_IEEEFP) {
        return from_half(bits);
    }
    const bool is_signed = layout->format == SAMPLEFORMAT_INT && layout->bits > 0;
    const uint64_t sign = is_signed ? (uint64_t)1 << (layout->bits - 1) : 0;
    return (double)(int64_t)((bits ^ sign) - sign);
}

static wlk_status check_samples(const tiff_layout *layout) {
    const bool is_word = layout->bits == 16 || layout->bits == 32 || layout->bits == 64;
    const bool is_integer = layout->format == SAMPLEFORMAT_UINT || layout->format == SAMPLEFORMAT_INT ||
                            layout->format == SAMPLEFORMAT_VOID;
    const bool is_known = is_integer ? is_word || (layout->bits >= 1 && layout->bits < 16)
                                     : is_word && layout->format == SAMPLEFORMAT_IEEEFP;
    if (!is_known || layout->interleaved > MOST_BANDS) {
        return wlk_fail(WLK_UNSUPPORTED,
                        "has %d samples a pixel, of %d bits in format %d; convert it with "
                        "gdal_translate -b 1 -ot Float32",
                        layout->interleaved, layout->bits, layout->format);
    }
    if (!find_codec(layout->compression) || !TIFFIsCODECConfigured(layout->compression)) {
        return wlk_fail(WLK_UNSUPPORTED,
                        "uses compression %d, which Welkin or this libtiff lacks; convert it with "
                        "gdal_translate -co COMPRESS=DEFLATE",
                        layout->compression);
    }
    return WLK_OK;
}

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static wlk_status read_layout(TIFF *tiff, const height_grid *grid, tiff_layout *layout) {
    *layout = (tiff_layout){.tiled = TIFFIsTiled(tiff), .block_width = grid->width};
    uint16_t planes = 0;
    (void)TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &layout->bits);
    (void)TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &layout->format);
    (void)TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &layout->compression);
    (void)TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &layout->interleaved);
    (void)TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planes);
    layout->interleaved = planes == PLANARCONFIG_SEPARATE ? 1 : layout->interleaved;
    TRY(check_samples(layout));
    if (layout->tiled) {
        (void)TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &layout->block_width);
        (void)TIFFGetField(tiff, TIFFTAG_TILELENGTH, &layout->block_height);
    } else {
        (void)TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &layout->block_height);
        layout->block_height = smaller(layout->block_height, grid->height);
    }
    if (layout->block_width == 0 || layout->block_width > grid->width + LARGEST_SPARE_TILE ||
        layout->block_height == 0 || layout->block_height > grid->height + LARGEST_SPARE_TILE) {
        return wlk_fail(WLK_BAD_FORMAT, "is a damaged TIFF: its blocks are %u x %u", layout->block_width,
                        layout->block_height);
    }
    layout->blocks_across = (grid->width - 1) / layout->block_width + 1;
    layout->block_count = layout->blocks_across * ((grid->height - 1) / layout->block_height + 1);
    layout->row_bytes = ((size_t)layout->block_width * layout->interleaved * layout->bits + 7) / 8;
    return WLK_OK;
}

// The part of a block that lies within the image.
typedef struct block_extent {
    uint32_t left, top, columns, rows;
} block_extent;

static block_extent extent_of(const tiff_layout *layout, uint32_t block, const height_grid *grid) {
    const uint32_t left = block % layout->blocks_across * layout->block_width;
    const uint32_t top = block / layout->blocks_across * layout->block_height;
    return (block_extent){left, top, smaller(layout->block_width, grid->width - left),
                          smaller(layout->block_height, grid->height - top)};
}

static uint64_t decoded_bytes(const tiff_layout *layout, block_extent extent) {
    return (uint64_t)layout->row_bytes * (layout->tiled ? layout->block_height : extent.rows);
}

static bool could_hold(const tiff_layout *layout, uint64_t stored_bytes, uint64_t bytes) {
    const codec *known = find_codec(layout->compression);
    return !known || known->best_ratio == 0 || stored_bytes * known->best_ratio >= bytes;
}

// A sparse file leaves out the blocks that have no data, and gives them a length of 0. Blocks may share their bytes, so
// it is their sum that must be in proportion to the file.
static wlk_status check_blocks(tiff_file *file, const tiff_layout *layout, const height_grid *grid) {
    uint64_t work_bytes = 0;
    for (uint32_t block = 0; block < layout->block_count && !file->ran_out; block++) {
        int missing = 0;
        const uint64_t stored = TIFFGetStrileByteCountWithErr(file->tiff, block, &missing);
        const uint64_t bytes = stored > 0 ? decoded_bytes(layout, extent_of(layout, block, grid)) : 0;
        file->ran_out |= missing || stored > file->bytes ||
                         TIFFGetStrileOffset(file->tiff, block) > file->bytes - stored ||
                         !could_hold(layout, stored, bytes);
        work_bytes += stored > bytes ? stored : bytes;
    }
    if (file->ran_out) {
        return wlk_io_tiff_fail(file);
    }
    const uint64_t room_bytes = (uint64_t)layout->row_bytes * layout->block_height;
    return wlk_io_check_expansion(grid, work_bytes > room_bytes ? work_bytes : room_bytes, file->bytes);
}

// The mark for no data is decimal text, which a stored float matches only this closely.
static double rounding_error(const tiff_layout *layout) {
    return layout->format == SAMPLEFORMAT_IEEEFP ? ldexp(1, layout->bits == 16 ? -11 : -24) : 0;
}

// `bytes` is null for a block that was left out.
static void copy_block(const tiff_layout *layout, const unsigned char *bytes, block_extent extent,
                       const georeference *geo, height_grid *grid) {
    const double tolerance = fabs(geo->no_data) * rounding_error(layout);
    for (size_t z = 0; z < extent.rows; z++) {
        float *row = grid->heights_m + (extent.top + z) * grid->width + extent.left;
        for (size_t x = 0; x < extent.columns; x++) {
            const double value =
                bytes ? sample_at(layout, bytes + z * layout->row_bytes, x * layout->interleaved) : (double)NAN;
            row[x] = fabs(value - geo->no_data) <= tolerance ? NAN : to_height(value, geo->scale);
        }
    }
}

static wlk_status read_blocks(const tiff_file *file, const tiff_layout *layout, const georeference *geo,
                              unsigned char *bytes, height_grid *grid) {
    const uint64_t copies = layout->compression == COMPRESSION_LERC ? LERC_COPIES : 0;
    TRY(wlk_io_tiff_check_room(copies * layout->row_bytes * layout->block_height));
    for (uint32_t block = 0; block < layout->block_count; block++) {
        const block_extent extent = extent_of(layout, block, grid);
        const tmsize_t wanted = (tmsize_t)decoded_bytes(layout, extent);
        const bool is_stored = TIFFGetStrileByteCount(file->tiff, block) > 0;
        if (is_stored &&
            (layout->tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(file->tiff, block, bytes, wanted) < wanted) {
            return wlk_io_tiff_fail(file);
        }
        copy_block(layout, is_stored ? bytes : NULL, extent, geo, grid);
    }
    return WLK_OK;
}

static void read_size(TIFF *tiff, uint32_t *width, uint32_t *height) {
    (void)TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, width);
    (void)TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, height);
}

// An image that is too large gives way to its first overview that fits.
static wlk_status choose_image(TIFF *tiff, uint32_t width, uint32_t height, height_grid *grid) {
    const wlk_status status = wlk_io_grid_shape(grid, width, height);
    for (int i = 0; status == WLK_TOO_LARGE && i < MOST_OVERVIEWS && TIFFReadDirectory(tiff); i++) {
        uint32_t type = 0;
        (void)TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &type);
        read_size(tiff, &width, &height);
        if (type == FILETYPE_REDUCEDIMAGE && width <= LONGEST_SIDE && height <= LONGEST_SIDE) {
            return wlk_io_grid_shape(grid, width, height);
        }
    }
    return status;
}

// A TIFF with no place on Earth is a painted height map, like a PNG; or, in floats or signed integers, plain metres.
static wlk_status scale_plain_image(const terrain_options *options, const tiff_layout *layout, height_scale *scale) {
    if (layout->format == SAMPLEFORMAT_UINT && layout->bits <= 16) {
        return wlk_io_scale_levels(options, 0, ldexp(1, layout->bits) - 1, scale);
    }
    return layout->format == SAMPLEFORMAT_IEEEFP && has_height_range(options)
               ? wlk_io_scale_levels(options, 0, 1, scale)
               : WLK_OK;
}

static bool is_photograph(TIFF *tiff, const tiff_layout *layout) {
    uint16_t colours = 0;
    (void)TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &colours);
    return layout->bits == 8 && (colours == PHOTOMETRIC_RGB || colours == PHOTOMETRIC_YCBCR);
}

static wlk_status read_heights(const terrain_source *source, tiff_file *file, georeference *geo, height_grid *grid) {
    tiff_layout layout;
    TRY(read_layout(file->tiff, grid, &layout));
    TRY(check_blocks(file, &layout, grid));
    if (!geo->is_placed) {
        TRY(scale_plain_image(&source->options, &layout, &geo->scale));
    } else if (is_photograph(file->tiff, &layout)) {
        return wlk_fail(WLK_BAD_FORMAT,
                        "is a colour picture of the land, and holds no heights; use an elevation model");
    }
    TRY(wlk_io_grid_allocate(grid, source->allocator));
    unsigned char *bytes = wlk_allocate(source->allocator, layout.block_height, layout.row_bytes);
    const wlk_status status = bytes ? read_blocks(file, &layout, geo, bytes, grid) : WLK_OUT_OF_MEMORY;
    wlk_release(source->allocator, bytes);
    return status;
}

static wlk_status parse(const terrain_source *source, tiff_file *file, height_grid *grid) {
    uint32_t width = 0;
    uint32_t height = 0;
    georeference geo;
    read_size(file->tiff, &width, &height);
    TRY(wlk_io_read_georeference(file->tiff, width, height, &geo));
    TRY(choose_image(file->tiff, width, height, grid));
    TRY(read_heights(source, file, &geo, grid));
    geo.frame.step_x *= (double)width / grid->width;
    geo.frame.step_y *= (double)height / grid->height;
    return geo.is_placed ? wlk_io_grid_place(grid, geo.frame, &geo.crs) : WLK_OK;
}

wlk_status wlk_io_read_geotiff(const terrain_source *source, height_grid *grid) {
    tiff_file file;
    TRY(wlk_io_tiff_open(source->path, &file));
    const wlk_status status = parse(source, &file, grid);
    TIFFClose(file.tiff);
    return status;
}
