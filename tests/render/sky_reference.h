// The table of clear daylight against which the air is measured.
#ifndef TESTS_SKY_REFERENCE_H
#define TESTS_SKY_REFERENCE_H

#include <stdio.h>
#include <stdlib.h>

#include "check.h"
#include "sky_lab.h"

#define REFERENCE SHARED_DIR "/reference/sky_illuminance.csv"
#define REFERENCE_VISIBILITY_M 42700 // gives the table's aerosol optical depth, 0.1

enum {
    ELEVATION,
    BEAM,
    SKY,
    GLOBAL,
    AEROSOL,
    BEAM_X,
    BEAM_Y,
    SKY_X,
    SKY_Y,
    COLUMNS
};

static inline void read_reference(int elevation_deg, double row[COLUMNS]) {
    char line[256] = "";
    FILE *file = fopen(REFERENCE, "r");
    assert_non_null(file);
    for (int i = 0; i <= elevation_deg; i++) {
        assert_non_null(fgets(line, sizeof line, file));
    }
    (void)fclose(file);
    char *next = line;
    for (int i = 0; i < COLUMNS; i++) {
        row[i] = strtod(next + (i > 0), &next);
    }
    assert_near(row[ELEVATION], elevation_deg, 0);
}

// The distance in CIE 1931 xy.
static inline double off_chromaticity(rgb color, const double xy[2]) {
    double x = 0.4124 * color.r + 0.3576 * color.g + 0.1805 * color.b;
    double y = rgb_luminance(color);
    double z = 0.0193 * color.r + 0.1192 * color.g + 0.9505 * color.b;
    return hypot(x / (x + y + z) - xy[0], y / (x + y + z) - xy[1]);
}

#endif
