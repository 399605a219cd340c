// Writes a grid in the place, and with the voids, of the file that it came from.
#include "io/arguments.h"
#include "io/terrain/geokeys.h"
#include "io/terrain/tiff_file.h"
#include "io/terrain/writers.h"
#include "io/text.h"

#include <welkin/terrain_file.h>

enum {
    LONGEST_PRJ = 8192
};

static const double FARTHEST_COORDINATE = 1e12;         // a grid beyond it, or with no corner, has no place to keep
static const float VOID_VALUE = -9999;                  // VOID_MARK
static const char PRJ_CITATION[] = "ESRI PE String = "; // as ArcGIS and GDAL put a .prj into a GeoTIFF

static const tiff_field GEO_FIELDS[MOST_GEO_FIELDS] = {
    {PIXEL_SCALE_TAG, .type = TIFF_DOUBLE},    {TIEPOINT_TAG, .type = TIFF_DOUBLE},
    {TRANSFORMATION_TAG, .type = TIFF_DOUBLE}, {KEY_DIRECTORY_TAG, .type = TIFF_SHORT},
    {DOUBLE_PARAMS_TAG, .type = TIFF_DOUBLE},  {ASCII_PARAMS_TAG, .type = TIFF_ASCII},
};

static const uint16_t DEGREE_KEYS[][4] = {{1, 1, 0, 3}, {1024, 0, 1, 2}, {1025, 0, 1, 1}, {2048, 0, 1, 4326}};
static const uint16_t UNNAMED_KEYS[][4] = {{1, 1, 0, 1}, {1025, 0, 1, 1}};

typedef struct likeness {
    const wlk_allocator *allocator;
    height_grid original, copy; // the second is what will be written
    grid_label label;
    tiff_file tiff; // the original, if it is one
    buffer prj;     // or what lies beside it
    uint16_t prj_keys[4][4];
    char citation[sizeof PRJ_CITATION + LONGEST_PRJ + 1];
} likeness;

// A cell is a void if the original has one at its middle.
static wlk_status copy_heights(likeness *like, const wlk_heightfield *terrain, double unit_m) {
    const height_grid *original = &like->original;
    height_grid *copy = &like->copy;
    *copy = (height_grid){.width = terrain->width, .height = terrain->height};
    TRY(wlk_io_grid_allocate(copy, like->allocator));
    for (size_t cell = 0; cell < cell_count(copy); cell++) {
        const size_t column = (2 * (cell % copy->width) + 1) * original->width / (2 * (size_t)copy->width);
        const size_t row = (2 * (cell / copy->width) + 1) * original->height / (2 * (size_t)copy->height);
        const bool is_void = isnan(original->heights_m[row * original->width + column]);
        copy->heights_m[cell] = is_void ? VOID_VALUE : (float)((double)terrain->heights_m[cell] / unit_m);
        like->label.has_voids |= is_void;
    }
    return WLK_OK;
}

static void add_field(grid_label *label, uint16_t tag, uint16_t type, size_t count, const void *values) {
    label->fields[label->field_count++] = (tiff_field){tag, type, (uint32_t)count, values, 0};
}

// On the same cells the tags are kept to the bit, and the rows run as they did. On others only the keys are.
static wlk_status copy_tiff(likeness *like, const wlk_heightfield *terrain) {
    TIFF *tiff = like->tiff.tiff;
    uint32_t width = 0;
    uint32_t height = 0;
    georeference geo;
    (void)TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    (void)TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    TRY(wlk_io_read_georeference(tiff, width, height, &geo));
    const bool has_same_cells = width == terrain->width && height == terrain->height;
    for (const tiff_field *each = GEO_FIELDS; each < GEO_FIELDS + MOST_GEO_FIELDS; each++) {
        uint32_t count = 0;
        const char *values = wlk_io_tag_values(tiff, each->tag, (TIFFDataType)each->type, &count);
        if (count > 0 && each->tag == TRANSFORMATION_TAG && !has_same_cells) {
            return wlk_fail(WLK_UNSUPPORTED, "is placed by a matrix, which fits only its own %u by %u cells",
                            (unsigned)width, (unsigned)height);
        }
        if (count > 0 && (has_same_cells || each->tag >= KEY_DIRECTORY_TAG)) {
            add_field(&like->label, each->tag, each->type, count + (each->type == TIFF_ASCII && values[count - 1]),
                      values);
        }
    }
    like->label.shift = geo.shift;
    TRY(copy_heights(like, terrain, geo.keyed_unit_m));
    if (has_same_cells) {
        wlk_io_grid_turn(&like->copy, geo.frame);
    }
    return WLK_OK;
}

// For a GeoTIFF from a file of another kind.
static void name_system(likeness *like) {
    if (like->original.is_in_degrees) {
        add_field(&like->label, KEY_DIRECTORY_TAG, TIFF_SHORT, 4 * COUNT_OF(DEGREE_KEYS), DEGREE_KEYS);
    } else if (like->prj.bytes && like->prj.length <= LONGEST_PRJ) {
        const span text = wlk_io_trim(span_of(like->prj.bytes));
        (void)snprintf(like->citation, sizeof like->citation, "%s%.*s|", PRJ_CITATION, (int)text.length, text.start);
        const uint16_t length = (uint16_t)strlen(like->citation);
        const uint16_t keys[4][4] = {
            {1, 1, 0, 3}, {1024, 0, 1, 32767}, {1025, 0, 1, 1}, {3073, ASCII_PARAMS_TAG, length, 0}};
        add_field(&like->label, KEY_DIRECTORY_TAG, TIFF_SHORT, 4 * COUNT_OF(keys),
                  memcpy(like->prj_keys, keys, sizeof keys));
        add_field(&like->label, ASCII_PARAMS_TAG, TIFF_ASCII, length + 1U, like->citation);
    }
}

// A copy keeps its bytes, and a GeoTIFF takes its text.
static wlk_status load_prj(likeness *like, const char *original, bool as_text) {
    char path[PATH_BYTES];
    return wlk_io_find_prj(original, path) ? name_file((as_text ? wlk_io_load_text : wlk_io_load)(
                                                           path, LARGEST_PRJ_FILE, like->allocator, &like->prj),
                                                       path)
                                           : WLK_OK;
}

// The .prj file is written first and put in place last, so that a failure of either leaves both as they were.
static wlk_status write_with_prj(const likeness *like, const char *grid_path, const wlk_heightfield *grid) {
    char path[PATH_BYTES];
    output out;
    TRY(wlk_io_prj_path(grid_path, path) ? WLK_OK : wlk_fail(WLK_IO_ERROR, "%s: the name is too long", grid_path));
    TRY(name_file(wlk_io_output_open(path, &out), path));
    (void)fwrite(like->prj.bytes, 1, like->prj.length, out.file);
    wlk_status status = name_file(wlk_io_output_sync(&out), path);
    status = status == WLK_OK ? wlk_io_write_grid(grid_path, grid, &like->label, like->allocator) : status;
    if (status != WLK_OK) {
        wlk_io_output_discard(&out);
        return status;
    }
    return name_file(wlk_io_output_close(&out, WLK_OK), path);
}

static wlk_status find_reader(const char *path, const wlk_allocator *allocator, terrain_reader **reader) {
    buffer head;
    TRY(wlk_io_load_head(path, allocator, &head));
    const wlk_status status = wlk_io_find_terrain_reader(path, allocator, &head, reader);
    wlk_release(allocator, head.bytes);
    return status;
}

static wlk_status take_after(likeness *like, const wlk_heightfield *terrain, const char *original, bool is_tiff) {
    const grid_frame frame = like->original.frame;
    terrain_reader *reader = NULL;
    like->label = own_label(terrain);
    if (frame.step_x == 0 || !(fabs(frame.middle_x) + fabs(frame.middle_y) <= FARTHEST_COORDINATE)) {
        return copy_heights(like, terrain, 1);
    }
    like->label.frame = (grid_frame){frame.middle_x, frame.middle_y,
                                     fabs(frame.step_x) * ((double)like->original.width / terrain->width),
                                     -fabs(frame.step_y) * ((double)like->original.height / terrain->height)};
    TRY(find_reader(original, like->allocator, &reader));
    if (is_tiff && reader == wlk_io_read_geotiff) {
        TRY(wlk_io_tiff_open(original, &like->tiff));
        TRY(copy_tiff(like, terrain));
    } else {
        TRY(reader == wlk_io_read_esri ? load_prj(like, original, is_tiff) : WLK_OK);
        name_system(like);
        TRY(copy_heights(like, terrain, 1));
    }
    if (like->label.field_count == 0) {
        add_field(&like->label, KEY_DIRECTORY_TAG, TIFF_SHORT, 4 * COUNT_OF(UNNAMED_KEYS), UNNAMED_KEYS);
    }
    return WLK_OK;
}

wlk_status wlk_terrain_write_like(const char *path, const wlk_heightfield *terrain, const char *original,
                                  const wlk_settings *settings, const wlk_allocator *allocator) {
    if (!path || !original || !IS_SIZED(terrain)) {
        return fail_arguments(__func__);
    }
    if (wlk_io_has_extension(path, "png")) {
        return wlk_terrain_write(path, terrain, allocator);
    }
    TRY(wlk_io_check_grid(path, terrain));
    const bool is_tiff = !wlk_io_has_extension(path, "asc");
    likeness like = {.allocator = allocator};
    wlk_status status = wlk_io_read_terrain(original, settings, allocator, &like.original);
    status = name_file(status == WLK_OK ? take_after(&like, terrain, original, is_tiff) : status, original);
    wlk_heightfield grid = *terrain;
    grid.heights_m = like.copy.heights_m;
    if (status == WLK_OK) {
        status = !is_tiff && like.prj.bytes ? write_with_prj(&like, path, &grid)
                                            : wlk_io_write_grid(path, &grid, &like.label, allocator);
    }
    if (like.tiff.tiff) {
        TIFFClose(like.tiff.tiff);
    }
    wlk_release(allocator, like.prj.bytes);
    wlk_release(allocator, like.copy.heights_m);
    wlk_release(allocator, like.original.heights_m);
    return status;
}
