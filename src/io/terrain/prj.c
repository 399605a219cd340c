// The .prj file beside an ESRI grid: a coordinate system in well-known text, version 1.
#include "io/arguments.h"
#include "io/terrain/projection.h"
#include "io/text.h"

#include <math.h>
#include <welkin/text.h>

typedef struct named_method {
    const char *start;
    projection_method method;
} named_method;

static const named_method METHODS[] = {
    {"Transverse_Mercator", TRANSVERSE_MERCATOR},
    {"Gauss_Kruger", TRANSVERSE_MERCATOR},
    {"Mercator", MERCATOR},
    {"Lambert_Conformal_Conic", LAMBERT_CONIC},
    {"Albers", ALBERS_CONIC},
    {"Lambert_Azimuthal", LAMBERT_AZIMUTHAL},
};

// The number that follows the next comma.
static double next_number(const char *text, double otherwise) {
    const char *comma = text ? strchr(text, ',') : NULL;
    if (!comma) {
        return otherwise;
    }
    const span rest = wlk_io_trim(span_of(comma + 1));
    double value = 0;
    return wlk_scan_number(rest.start, rest.length, &value) > 0 ? value : otherwise;
}

static double parameter(const char *text, const char *name, double otherwise) {
    return next_number(wlk_io_find_after(text, name), otherwise);
}

// `text` starts at the projection's name, past the geographic system and its unit.
static projection parse_projected(const char *text) {
    projection crs = {.scale = parameter(text, "scale_factor", 1), .unit_m = parameter(text, "UNIT[", 1)};
    crs.latitude_deg = parameter(text, "latitude_of_", 0);
    crs.longitude_deg = parameter(text, "central_meridian", parameter(text, "longitude_of_", 0));
    crs.false_east_m = parameter(text, "false_easting", 0) * crs.unit_m;
    crs.false_north_m = parameter(text, "false_northing", 0) * crs.unit_m;
    crs.parallels_deg[0] = parameter(text, "standard_parallel_1", crs.latitude_deg);
    crs.parallels_deg[1] = parameter(text, "standard_parallel_2", crs.parallels_deg[0]);
    for (size_t i = 0; i < COUNT_OF(METHODS); i++) {
        if (wlk_io_starts_with(span_of(text), METHODS[i].start)) {
            crs.method = METHODS[i].method;
        }
    }
    if (crs.method == MERCATOR && crs.parallels_deg[0] != 0) {
        crs.scale = cos(crs.parallels_deg[0] * DEGREE);
    }
    return crs;
}

static void parse_prj(const char *text, projection *crs) {
    const char *projected = wlk_io_find_after(text, "PROJECTION[\"");
    if (projected) {
        *crs = parse_projected(projected);
    } else if (wlk_io_find_after(text, "GEOGCS[")) {
        *crs = (projection){.method = GEOGRAPHIC};
    } else if (wlk_io_find_after(text, "LOCAL_CS[")) {
        *crs = (projection){.method = UNKNOWN_PROJECTION, .unit_m = parameter(text, "UNIT[", 1)};
    }
}

bool wlk_io_prj_path(const char *grid_path, char *path) {
    const char *dot = strrchr(wlk_io_file_name(grid_path), '.');
    const int stem_length = (int)(dot ? (size_t)(dot - grid_path) : strlen(grid_path));
    return snprintf(path, PATH_BYTES, "%.*s.prj", stem_length, grid_path) < PATH_BYTES;
}

wlk_status wlk_io_read_prj(const char *grid_path, const wlk_allocator *allocator, projection *crs) {
    char path[PATH_BYTES];
    if (!wlk_io_prj_path(grid_path, path)) {
        return WLK_OK;
    }
    buffer text;
    const wlk_status status = wlk_io_load_text(path, MEBIBYTE, allocator, &text);
    if (status == WLK_OK) {
        parse_prj(text.bytes, crs);
        wlk_release(allocator, text.bytes);
    }
    return status == WLK_OUT_OF_MEMORY ? status : WLK_OK;
}
