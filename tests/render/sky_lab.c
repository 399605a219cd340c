#include "sky_lab.h"

#include <stdlib.h>
#include <welkin/weather.h>

#include "check.h"
#include "picture/angle.h"

enum {
    SIDE = 32
};

static const wlk_point STANDING = {0, 2, 0};

int sky_lab_open(void **state) {
    sky_lab *lab = calloc(1, sizeof *lab);
    *state = lab;
    assert_non_null(lab);
    assert_ok(wlk_world_create(NULL, &lab->world));
    sky_lab_set(lab, "place.latitude_deg", 0);
    sky_lab_set(lab, "place.longitude_deg", 0);
    assert_ok(painter_create(lab->world, "vulkan", &lab->painter));
    return 0;
}

int sky_lab_close(void **state) {
    sky_lab *lab = *state;
    painter_destroy(lab->painter);
    wlk_world_destroy(lab->world);
    free(lab);
    return 0;
}

void sky_lab_set(sky_lab *lab, const char *name, double value) {
    assert_ok(wlk_world_set_number(lab->world, name, value));
}

static wlk_sun sun_of(const sky_lab *lab) {
    wlk_sun sun = {.size = sizeof sun};
    assert_ok(wlk_world_sun(lab->world, &sun));
    return sun;
}

sky_lab *sky_lab_at(void **state, double sun_elevation_deg) {
    const double seconds_a_degree = 240;
    sky_lab *lab = *state;
    wlk_time overhead = 0; // at the equinox
    assert_ok(wlk_time_parse("2026-03-20T12:07:26Z", 0, &overhead));
    double since_s = (90 - sun_elevation_deg) * seconds_a_degree;
    assert_ok(wlk_world_set_time(lab->world, overhead + (wlk_time)since_s * WLK_SECOND));
    assert_near(sun_of(lab).elevation_deg, sun_elevation_deg, 0.1);
    assert_ok(wlk_world_set(lab->world, "weather.preset", "clear"));
    assert_ok(wlk_world_set(lab->world, "weather.visibility_m", "auto"));
    sky_lab_set(lab, "place.elevation_m", 0);
    sky_lab_set(lab, "camera.exposure_ev", 0);
    sky_lab_set(lab, "sky.sun_disc", 0);
    return lab;
}

double rgb_luminance(rgb color) {
    return 0.2126 * color.r + 0.7152 * color.g + 0.0722 * color.b;
}

static rgb plus_pixel(rgb sum, const float *pixels, size_t index, double weight) {
    const float *pixel = &pixels[4 * index];
    return (rgb){sum.r + weight * (double)pixel[0], sum.g + weight * (double)pixel[1],
                 sum.b + weight * (double)pixel[2]};
}

double pixel_luminance(const float *pixels, size_t index) {
    return rgb_luminance(plus_pixel((rgb){0, 0, 0}, pixels, index, 1));
}

void sky_lab_draw(sky_lab *lab, picture_pose pose, uint32_t width, uint32_t height, float *pixels) {
    assert_ok(
        painter_still(lab->painter, &pose, &(picture_options){.width = width, .height = height, .passes = 1}, pixels));
    for (size_t i = 0; i < (size_t)4 * width * height; i++) {
        assert_between(pixels[i], 0, 1e10);
    }
}

rgb sky_lab_radiance(sky_lab *lab, picture_pose pose) {
    float pixels[4 * SIDE * SIDE];
    sky_lab_draw(lab, pose, SIDE, SIDE, pixels);
    rgb mean = {0, 0, 0};
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        mean = plus_pixel(mean, pixels, i, 1.0 / (SIDE * SIDE));
    }
    return mean;
}

// Gives what the reference tables do: light at 1 AU.
static double to_one_au(const sky_lab *lab) {
    return pow(sun_of(lab).distance_au, 2);
}

rgb sky_lab_skylight(sky_lab *lab) {
    const picture_options options = {.width = 2 * SIDE, .height = SIDE, .passes = 1, .panorama = true};
    float pixels[4 * 2 * SIDE * SIDE];
    assert_ok(painter_still(lab->painter, &(picture_pose){.eye = STANDING}, &options, pixels));
    rgb lux = {0, 0, 0};
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        size_t row = i / options.width;
        double from_zenith = ((double)row + 0.5) * PI / SIDE;
        lux = plus_pixel(lux, pixels, i, cos(from_zenith) * sin(from_zenith) * pow(PI / SIDE, 2) * to_one_au(lab));
    }
    return lux;
}

rgb sky_lab_sunlight(sky_lab *lab) {
    const double fov_deg = 6;
    const wlk_sun sun = sun_of(lab);
    const picture_pose pose = {STANDING, sun.azimuth_deg, fmin(sun.elevation_deg, 89.9), fov_deg};
    const rgb without = sky_lab_radiance(lab, pose);
    sky_lab_set(lab, "sky.sun_disc", 1);
    const rgb with = sky_lab_radiance(lab, pose);
    sky_lab_set(lab, "sky.sun_disc", 0);
    const double gain = pow(2 * tan(fov_deg * DEGREE / 2), 2) * to_one_au(lab);
    return (rgb){(with.r - without.r) * gain, (with.g - without.g) * gain, (with.b - without.b) * gain};
}
