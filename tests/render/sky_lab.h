// A cloudless world on the equator with no terrain, and instruments to measure its light.
#ifndef TESTS_SKY_LAB_H
#define TESTS_SKY_LAB_H

#include "picture/painter.h"

typedef struct sky_lab {
    wlk_world *world;
    painter *painter;
} sky_lab;

typedef struct rgb {
    double r, g, b;
} rgb;

// For cmocka_run_group_tests(): the tests share one device.
int sky_lab_open(void **state);
int sky_lab_close(void **state);

// The group's lab, back at clear weather and sea level, with the sun this high in the west and its disc off.
sky_lab *sky_lab_at(void **state, double sun_elevation_deg);

void sky_lab_set(sky_lab *lab, const char *name, double value);

double rgb_luminance(rgb color);
double pixel_luminance(const float *pixels, size_t index);

// One pass, into RGBA floats that are checked to be finite and not negative.
void sky_lab_draw(sky_lab *lab, picture_pose pose, uint32_t width, uint32_t height, float *pixels);

// The mean radiance of a square picture.
rgb sky_lab_radiance(sky_lab *lab, picture_pose pose);

// Lux on level ground from the sky alone, and lux normal to the sun's beam.
rgb sky_lab_skylight(sky_lab *lab);
rgb sky_lab_sunlight(sky_lab *lab);

#endif
