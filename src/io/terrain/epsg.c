// The coordinate systems that elevation models come in, by their codes in the EPSG registry and by their names.
#include "io/arguments.h"
#include "io/terrain/projection.h"
#include "io/text.h"

enum {
    UTM_ZONES = 60
};

// A run of codes for consecutive UTM zones.
typedef struct utm_family {
    uint32_t first_code;
    uint32_t first_zone, last_zone;
    bool south;
} utm_family;

static const utm_family UTM_FAMILIES[] = {
    {32601, 1, 60, false},  {32701, 1, 60, true},  // WGS 84
    {32201, 1, 60, false},  {32301, 1, 60, true},  // WGS 72
    {16001, 1, 60, false},  {16101, 1, 60, true},  // the bare projections
    {26701, 1, 22, false},                         // NAD27
    {26901, 1, 23, false},                         // NAD83
    {6328, 59, 60, false},  {6330, 1, 19, false},  // NAD83(2011)
    {3706, 59, 60, false},  {3708, 1, 19, false},  // NAD83(NSRS2007)
    {3740, 10, 19, false},                         // NAD83(HARN)
    {3154, 7, 10, false},   {2955, 11, 13, false}, // NAD83(CSRS)
    {3158, 14, 16, false},  {2958, 17, 21, false}, // NAD83(CSRS)
    {25828, 28, 38, false}, {3040, 28, 39, false}, // ETRS89
    {23028, 28, 38, false},                        // ED50
    {6707, 32, 34, false},  {7791, 32, 34, false}, // RDN2008, Italy
    {28348, 48, 58, true},  {7846, 46, 59, true},  // GDA94, GDA2020
    {20249, 49, 58, true},  {20349, 49, 56, true}, // AGD66, AGD84
    {31965, 11, 22, false}, {31977, 17, 25, true}, // SIRGAS 2000
    {29187, 17, 25, true},                         // SAD69
    {3097, 51, 55, false},  {6688, 51, 55, false}, // JGD2000, JGD2011
    {6366, 11, 16, false},                         // Mexico ITRF2008
    {3006, 33, 33, false},  {3067, 35, 35, false}, // SWEREF99 TM, TM35FIN
};

typedef struct known_grid {
    uint32_t code;
    projection crs;
} known_grid;

// The Swiss and Dutch grids are not transverse Mercators, but over so small a country they differ little from one.
static const known_grid KNOWN_GRIDS[] = {
    {3857, {MERCATOR, 0, 0, 0, 0, 1, {0}, 1}},
    {3785, {MERCATOR, 0, 0, 0, 0, 1, {0}, 1}},
    {27700, {TRANSVERSE_MERCATOR, 49, -2, 400000, -100000, 0.9996012717, {0}, 1}},     // Great Britain
    {2157, {TRANSVERSE_MERCATOR, 53.5, -8, 600000, 750000, 0.99982, {0}, 1}},          // Ireland
    {2193, {TRANSVERSE_MERCATOR, 0, 173, 1600000, 10000000, 0.9996, {0}, 1}},          // New Zealand
    {2180, {TRANSVERSE_MERCATOR, 0, 19, 500000, -5300000, 0.9993, {0}, 1}},            // Poland
    {2056, {TRANSVERSE_MERCATOR, 46.95108, 7.43863, 2600000, 1200000, 1, {0}, 1}},     // Switzerland, LV95
    {21781, {TRANSVERSE_MERCATOR, 46.95108, 7.43863, 600000, 200000, 1, {0}, 1}},      // Switzerland, LV03
    {28992, {TRANSVERSE_MERCATOR, 52.15517, 5.38721, 155000, 463000, 0.9999, {0}, 1}}, // the Netherlands
    {2154, {LAMBERT_CONIC, 46.5, 3, 700000, 6600000, 1, {49, 44}, 1}},                 // France
    {31287, {LAMBERT_CONIC, 47.5, 13.33333, 400000, 400000, 1, {49, 46}, 1}},          // Austria
    {3979, {LAMBERT_CONIC, 49, -95, 0, 0, 1, {49, 77}, 1}},                            // Canada
    {5070, {ALBERS_CONIC, 23, -96, 0, 0, 1, {29.5, 45.5}, 1}},                         // the contiguous United States
    {6350, {ALBERS_CONIC, 23, -96, 0, 0, 1, {29.5, 45.5}, 1}},
    {3338, {ALBERS_CONIC, 50, -154, 0, 0, 1, {55, 65}, 1}},           // Alaska
    {3005, {ALBERS_CONIC, 45, -126, 1000000, 0, 1, {50, 58.5}, 1}},   // British Columbia
    {3577, {ALBERS_CONIC, 0, 132, 0, 0, 1, {-18, -36}, 1}},           // Australia
    {3035, {LAMBERT_AZIMUTHAL, 52, 10, 4321000, 3210000, 1, {0}, 1}}, // Europe
};

static const projection UNKNOWN = {.method = UNKNOWN_PROJECTION, .scale = 1, .unit_m = 1};

projection wlk_io_utm_projection(uint32_t zone, bool south) {
    return (projection){.method = TRANSVERSE_MERCATOR,
                        .longitude_deg = 6.0 * zone - 183,
                        .false_east_m = 500000,
                        .false_north_m = south ? 10000000 : 0,
                        .scale = 0.9996,
                        .unit_m = 1};
}

projection wlk_io_epsg_projection(uint32_t code) {
    for (size_t i = 0; i < COUNT_OF(UTM_FAMILIES); i++) {
        const utm_family *family = &UTM_FAMILIES[i];
        if (code >= family->first_code && code - family->first_code <= family->last_zone - family->first_zone) {
            return wlk_io_utm_projection(family->first_zone + (code - family->first_code), family->south);
        }
    }
    for (size_t i = 0; i < COUNT_OF(KNOWN_GRIDS); i++) {
        if (KNOWN_GRIDS[i].code == code) {
            return KNOWN_GRIDS[i].crs;
        }
    }
    return UNKNOWN;
}

// Reads the "12N" of "NAD83 / UTM zone 12N" or "UTM_Zone_12_North".
static projection utm_by_name(const char *name) {
    const char *after_utm = wlk_io_find_after(name, "UTM");
    const char *at = after_utm ? wlk_io_find_after(after_utm, "zone") : NULL;
    if (!at) {
        return UNKNOWN;
    }
    uint32_t zone = 0;
    for (at += strspn(at, " _"); is_digit(*at) && zone <= UTM_ZONES; at++) {
        zone = 10 * zone + (uint32_t)(*at - '0');
    }
    const char side = upper_case(at[strspn(at, " _,")]);
    return zone >= 1 && zone <= UTM_ZONES && (side == 'N' || side == 'S') ? wlk_io_utm_projection(zone, side == 'S')
                                                                          : UNKNOWN;
}

projection wlk_io_named_projection(const char *name) {
    if (wlk_io_find_after(name, "Pseudo-Mercator") || wlk_io_find_after(name, "Web_Mercator")) {
        return KNOWN_GRIDS[0].crs;
    }
    projection crs = utm_by_name(name);
    if (wlk_io_find_after(name, "ftUS")) {
        crs.unit_m = SURVEY_FOOT_M;
    } else if (wlk_io_find_after(name, "(ft)")) {
        crs.unit_m = FOOT_M;
    }
    return crs;
}
