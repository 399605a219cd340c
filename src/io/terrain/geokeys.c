#include "io/terrain/geokeys.h"

#include "io/arguments.h"
#include "io/text.h"

enum geo_key {
    MODEL_TYPE_KEY = 1024,
    RASTER_TYPE_KEY = 1025,
    GEOGRAPHIC_TYPE_KEY = 2048,
    PROJECTED_TYPE_KEY = 3072,
    PROJECTION_KEY = 3074,
    METHOD_KEY = 3075,
    LINEAR_UNITS_KEY = 3076,
    LINEAR_UNIT_SIZE_KEY = 3077,
    FIRST_PARALLEL_KEY = 3078,
    SECOND_PARALLEL_KEY = 3079,
    ORIGIN_LONGITUDE_KEY = 3080,
    ORIGIN_LATITUDE_KEY = 3081,
    FALSE_EASTING_KEY = 3082,
    FALSE_NORTHING_KEY = 3083,
    ORIGIN_SCALE_KEY = 3092,
    VERTICAL_TYPE_KEY = 4096,
    VERTICAL_UNITS_KEY = 4099,
};

enum {
    MODEL_GEOGRAPHIC = 2,
    PIXEL_IS_POINT = 2,
    KEY_SHORTS = 4, // in a directory entry: the key, the tag that holds its value, a count, and the value or its index
    ORIGIN_KEY_STEP = 4, // from a natural origin's key to the false origin's, and on to the centre's
    NOTE_BYTES = 4096,
};

static const double MOST_ROTATION_DEG = 5;

typedef struct coded_value {
    double code, value;
} coded_value;

static const coded_value UNITS_M[] = {{9001, 1}, {9002, FOOT_M}, {9003, SURVEY_FOOT_M}, {9036, 1000}};
static const coded_value VERTICAL_SYSTEM_UNITS_M[] = {{5702, SURVEY_FOOT_M}, {6360, SURVEY_FOOT_M}, {8228, FOOT_M}};
static const coded_value METHODS[] = {{1, TRANSVERSE_MERCATOR}, {7, MERCATOR},           {8, LAMBERT_CONIC},
                                      {9, LAMBERT_CONIC},       {10, LAMBERT_AZIMUTHAL}, {11, ALBERS_CONIC}};

#define LOOK_UP(table, code, otherwise) look_up(table, COUNT_OF(table), code, otherwise)

static double look_up(const coded_value *table, size_t count, double code, double otherwise) {
    for (size_t i = 0; i < count; i++) {
        if (table[i].code == code) {
            return table[i].value;
        }
    }
    return otherwise;
}

// A tag's values, and their count: 0 if it is absent or of another type. How libtiff passes the count depends on
// whether its version, or another part of the host, has declared the tag.
const void *wlk_io_tag_values(TIFF *tiff, uint32_t tag, TIFFDataType type, uint32_t *count) {
    const TIFFField *field = TIFFFindField(tiff, tag, TIFF_ANY);
    const void *values = NULL;
    *count = 0;
    if (!field || TIFFFieldDataType(field) != type) {
        return NULL;
    }
    if (!TIFFFieldPassCount(field)) {
        if (type == TIFF_ASCII && TIFFGetField(tiff, tag, &values) && values) {
            *count = (uint32_t)strlen(values);
        }
    } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
        (void)TIFFGetField(tiff, tag, count, &values);
    } else {
        uint16_t short_count = 0;
        (void)TIFFGetField(tiff, tag, &short_count, &values);
        *count = short_count;
    }
    *count = values ? *count : 0;
    return values;
}

static void tag_text(TIFF *tiff, uint32_t tag, char text[NOTE_BYTES]) {
    uint32_t count = 0;
    const char *values = wlk_io_tag_values(tiff, tag, TIFF_ASCII, &count);
    (void)snprintf(text, NOTE_BYTES, "%.*s", (int)(count < NOTE_BYTES ? count : NOTE_BYTES), values ? values : "");
}

static double key_value(TIFF *tiff, uint32_t key, double otherwise) {
    uint32_t short_count = 0;
    uint32_t double_count = 0;
    const uint16_t *shorts = wlk_io_tag_values(tiff, KEY_DIRECTORY_TAG, TIFF_SHORT, &short_count);
    const double *doubles = wlk_io_tag_values(tiff, DOUBLE_PARAMS_TAG, TIFF_DOUBLE, &double_count);
    for (size_t i = KEY_SHORTS; i + KEY_SHORTS <= short_count; i += KEY_SHORTS) {
        const uint16_t *entry = shorts + i;
        if (entry[0] == key && entry[1] == 0) {
            return entry[3];
        }
        if (entry[0] == key && entry[1] == DOUBLE_PARAMS_TAG && entry[3] < double_count) {
            return doubles[entry[3]];
        }
    }
    return otherwise;
}

static uint32_t key_code(TIFF *tiff, uint32_t key) {
    return (uint32_t)fmin(fmax(key_value(tiff, key, 0), 0), UINT16_MAX);
}

// Each method has its own word for the origin, and writers mix them.
static double origin_value(TIFF *tiff, uint32_t key) {
    return key_value(tiff, key, key_value(tiff, key + ORIGIN_KEY_STEP, key_value(tiff, key + 2 * ORIGIN_KEY_STEP, 0)));
}

static projection user_projection(TIFF *tiff, double unit_m) {
    const double method = LOOK_UP(METHODS, key_code(tiff, METHOD_KEY), UNKNOWN_PROJECTION);
    projection crs = {.method = (projection_method)method,
                      .latitude_deg = origin_value(tiff, ORIGIN_LATITUDE_KEY),
                      .longitude_deg = origin_value(tiff, ORIGIN_LONGITUDE_KEY),
                      .false_east_m = origin_value(tiff, FALSE_EASTING_KEY) * unit_m,
                      .false_north_m = origin_value(tiff, FALSE_NORTHING_KEY) * unit_m};
    crs.parallels_deg[0] = key_value(tiff, FIRST_PARALLEL_KEY, crs.latitude_deg);
    crs.parallels_deg[1] = key_value(tiff, SECOND_PARALLEL_KEY, crs.parallels_deg[0]);
    crs.scale = key_value(tiff, ORIGIN_SCALE_KEY, crs.method == MERCATOR ? cos(crs.parallels_deg[0] * DEGREE) : 1);
    return crs;
}

// Trusts a code first, then the parameters, then the name.
static projection read_projection(TIFF *tiff) {
    const uint32_t model = key_code(tiff, MODEL_TYPE_KEY);
    if (model == MODEL_GEOGRAPHIC ||
        (model == 0 && key_code(tiff, GEOGRAPHIC_TYPE_KEY) != 0 && key_code(tiff, PROJECTED_TYPE_KEY) == 0)) {
        return (projection){.method = GEOGRAPHIC};
    }
    char names[NOTE_BYTES];
    tag_text(tiff, ASCII_PARAMS_TAG, names);
    const projection named = wlk_io_named_projection(names);
    const projection coded = wlk_io_epsg_projection(key_code(tiff, PROJECTED_TYPE_KEY));
    const double usual_unit_m = coded.method == UNKNOWN_PROJECTION ? named.unit_m : coded.unit_m;
    const double unit_m =
        LOOK_UP(UNITS_M, key_code(tiff, LINEAR_UNITS_KEY), key_value(tiff, LINEAR_UNIT_SIZE_KEY, usual_unit_m));
    const projection candidates[] = {coded, wlk_io_epsg_projection(key_code(tiff, PROJECTION_KEY)),
                                     user_projection(tiff, unit_m), named};
    projection crs = candidates[0];
    for (size_t i = 1; i < COUNT_OF(candidates) && crs.method == UNKNOWN_PROJECTION; i++) {
        crs = candidates[i];
    }
    crs.unit_m = unit_m;
    return crs;
}

// `column` and `row` are the middle's raster coordinates.
static wlk_status read_frame(TIFF *tiff, double column, double row, georeference *geo) {
    uint32_t scales = 0;
    uint32_t ties = 0;
    uint32_t entries = 0;
    const double *scale = wlk_io_tag_values(tiff, PIXEL_SCALE_TAG, TIFF_DOUBLE, &scales);
    const double *tie = wlk_io_tag_values(tiff, TIEPOINT_TAG, TIFF_DOUBLE, &ties);
    const double *matrix = wlk_io_tag_values(tiff, TRANSFORMATION_TAG, TIFF_DOUBLE, &entries);
    if (scales >= 2 && ties >= 6) {
        geo->frame = (grid_frame){tie[3] + (column - tie[0]) * scale[0], tie[4] - (row - tie[1]) * scale[1], scale[0],
                                  -scale[1]};
        geo->is_placed = true;
    } else if (entries >= 16) {
        const double rotation_deg = atan2(fabs(matrix[4]), fabs(matrix[0])) / DEGREE;
        if (rotation_deg > MOST_ROTATION_DEG) {
            return wlk_fail(WLK_UNSUPPORTED, "is turned %.1f degrees from north; gdalwarp turns it back", rotation_deg);
        }
        geo->frame = (grid_frame){
            matrix[3] + column * matrix[0] + row * matrix[1], matrix[7] + column * matrix[4] + row * matrix[5],
            copysign(hypot(matrix[0], matrix[4]), matrix[0]), copysign(hypot(matrix[1], matrix[5]), matrix[5])};
        geo->is_placed = true;
    }
    return WLK_OK;
}

// The content of GDAL's <Item sample="0" role="...">; empty if there is none.
static span metadata_item(const char *xml, const char *start) {
    const char *content = wlk_io_find_after(xml, start);
    return content ? (span){content, strcspn(content, "<")} : span_of("");
}

static double keyed_height_unit_m(TIFF *tiff, double otherwise) {
    const double of_system_m = LOOK_UP(VERTICAL_SYSTEM_UNITS_M, key_code(tiff, VERTICAL_TYPE_KEY), otherwise);
    return LOOK_UP(UNITS_M, key_code(tiff, VERTICAL_UNITS_KEY), of_system_m);
}

static height_scale read_height_scale(TIFF *tiff) {
    char xml[NOTE_BYTES];
    tag_text(tiff, GDAL_METADATA_TAG, xml);
    const span unit = metadata_item(xml, "role=\"unittype\">");
    double unit_m = wlk_io_is_one_of(unit, "ft foot feet") ? FOOT_M : 1;
    if (wlk_io_equals(unit, "US survey foot") || wlk_io_is_one_of(unit, "ftUS us-ft")) {
        unit_m = SURVEY_FOOT_M;
    }
    unit_m = keyed_height_unit_m(tiff, unit_m);
    double offset = 0;
    double step = 1;
    (void)wlk_io_number(metadata_item(xml, "role=\"offset\">"), &offset);
    (void)wlk_io_number(metadata_item(xml, "role=\"scale\">"), &step);
    return (height_scale){.offset_m = offset * unit_m, .step_m = step * unit_m};
}

wlk_status wlk_io_read_georeference(TIFF *tiff, uint32_t width, uint32_t height, georeference *geo) {
    *geo = (georeference){
        .crs = read_projection(tiff), .scale = read_height_scale(tiff), .keyed_unit_m = keyed_height_unit_m(tiff, 1)};
    char no_data[NOTE_BYTES];
    tag_text(tiff, GDAL_NODATA_TAG, no_data);
    if (!wlk_io_number(wlk_io_trim(span_of(no_data)), &geo->no_data)) {
        geo->no_data = NAN;
    }
    // Raster coordinates count from the first cell's corner, or for point samples from its centre.
    geo->shift = key_code(tiff, RASTER_TYPE_KEY) == PIXEL_IS_POINT ? 0.5 : 0;
    return read_frame(tiff, width / 2.0 - geo->shift, height / 2.0 - geo->shift, geo);
}
