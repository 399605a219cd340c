// The .prj file beside an ESRI grid: a coordinate system in well-known text, or in ArcInfo's keywords.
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
    {"TransverseMercator", TRANSVERSE_MERCATOR},
    {"GaussKruger", TRANSVERSE_MERCATOR},
    {"Mercator", MERCATOR},
    {"PopularVisualisation", MERCATOR},
    {"LambertConformalConic", LAMBERT_CONIC},
    {"LambertConicConformal", LAMBERT_CONIC},
    {"Albers", ALBERS_CONIC},
    {"LambertAzimuthal", LAMBERT_AZIMUTHAL},
};

// Writers differ in their spaces, underscores and quotes, and may use either kind of bracket.
static void squeeze(char *text) {
    char *end = text;
    for (const char *c = text; *c; c++) {
        if (!is_space(*c) && *c != '_' && *c != '"') {
            *end++ = (char)(*c == '(' ? '[' : *c);
        }
    }
    *end = '\0';
}

// The number that follows the name's next comma.
static double parameter(const char *text, const char *name, double otherwise) {
    const char *found = wlk_io_find_after(text, name);
    const char *comma = found ? strchr(found, ',') : NULL;
    double value = 0;
    return comma && wlk_number_scan(comma + 1, strlen(comma + 1), &value) > 0 ? value : otherwise;
}

// By its names in the two versions of the text.
static double either(const char *text, const char *name, const char *other, double otherwise) {
    return parameter(text, name, parameter(text, other, otherwise));
}

// `text` starts at the projection's name, past the geographic system and its unit.
static projection parse_projected(const char *text, double unit_m) {
    projection crs = {.scale = parameter(text, "[scalefactor", 1), .unit_m = unit_m};
    crs.latitude_deg = either(text, "[latitudeoforigin", "[latitudeof", 0);
    crs.longitude_deg = either(text, "[centralmeridian", "[longitudeof", 0);
    crs.false_east_m = either(text, "[falseeasting", "[eastingat", 0) * crs.unit_m;
    crs.false_north_m = either(text, "[falsenorthing", "[northingat", 0) * crs.unit_m;
    crs.parallels_deg[0] = either(text, "standardparallel1", "1ststandardparallel", crs.latitude_deg);
    crs.parallels_deg[1] = either(text, "standardparallel2", "2ndstandardparallel", crs.parallels_deg[0]);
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

static void parse_well_known(const char *text, projection *crs) {
    const char *first_version = wlk_io_find_after(text, "PROJECTION[");
    const char *conversion = wlk_io_find_after(text, "CONVERSION[");
    const char *second_version = conversion ? wlk_io_find_after(conversion, "METHOD[") : NULL;
    if (first_version) {
        *crs = parse_projected(first_version, parameter(first_version, "UNIT[", 1));
    } else if (second_version) {
        *crs = parse_projected(second_version, parameter(second_version, "LENGTHUNIT[", 1));
    } else if (wlk_io_find_after(text, "GEOGCS[") || wlk_io_find_after(text, "GEOGCRS[")) {
        *crs = (projection){.method = GEOGRAPHIC};
    } else if (wlk_io_find_after(text, "LOCALCS[")) {
        *crs = (projection){.method = UNKNOWN_PROJECTION, .unit_m = parameter(text, "UNIT[", 1)};
    }
}

// The second word of the line that starts with the key; empty if there is none.
static span keyword_value(span text, const char *key) {
    for (span line, word; wlk_io_next_line(&text, &line);) {
        if (wlk_io_next_word(&line, &word) && wlk_io_equals(word, key) && wlk_io_next_word(&line, &word)) {
            return word;
        }
    }
    return span_of("");
}

// A zone is in the south if it is negative, or if northings are shifted.
static void parse_keywords(span text, projection *crs) {
    const span name = keyword_value(text, "Projection");
    double zone = 0;
    double shift_m = 0;
    (void)wlk_io_number(keyword_value(text, "Zone"), &zone);
    (void)wlk_io_number(keyword_value(text, "Yshift"), &shift_m);
    *crs = (projection){.method = wlk_io_equals(name, "GEOGRAPHIC") ? GEOGRAPHIC : UNKNOWN_PROJECTION};
    if (wlk_io_equals(name, "UTM") && fabs(zone) >= 1 && fabs(zone) <= 60) {
        *crs = wlk_io_utm_projection((uint32_t)fabs(zone), zone < 0 || shift_m > 0);
    }
    crs->unit_m = wlk_io_equals(keyword_value(text, "Units"), "FEET") ? SURVEY_FOOT_M : 1;
}

static bool name_beside(const char *grid_path, const char *extension, char *path) {
    const char *dot = strrchr(wlk_io_file_name(grid_path), '.');
    const int stem_length = (int)(dot ? (size_t)(dot - grid_path) : strlen(grid_path));
    return snprintf(path, PATH_BYTES, "%.*s.%s", stem_length, grid_path, extension) < PATH_BYTES;
}

bool wlk_io_prj_path(const char *grid_path, char *path) {
    return name_beside(grid_path, "prj", path);
}

bool wlk_io_find_prj(const char *grid_path, char *path) {
    return (name_beside(grid_path, "prj", path) && wlk_io_path_kind(path) != PATH_ABSENT) ||
           (name_beside(grid_path, "PRJ", path) && wlk_io_path_kind(path) != PATH_ABSENT);
}

// To pass over one that cannot be read might turn degrees into metres.
wlk_status wlk_io_read_prj(const char *grid_path, const wlk_allocator *allocator, projection *crs) {
    char path[PATH_BYTES];
    if (!wlk_io_find_prj(grid_path, path)) {
        return WLK_OK;
    }
    buffer text;
    TRY(name_file(wlk_io_check_ordinary(path), wlk_io_file_name(path)));
    TRY(name_file(wlk_io_load_text(path, LARGEST_PRJ_FILE, allocator, &text), wlk_io_file_name(path)));
    if (is_letter(keyword_value(span_of(text.bytes), "Projection").start[0])) {
        parse_keywords(span_of(text.bytes), crs);
    } else {
        squeeze(text.bytes);
        parse_well_known(text.bytes, crs);
    }
    wlk_release(allocator, text.bytes);
    return WLK_OK;
}
