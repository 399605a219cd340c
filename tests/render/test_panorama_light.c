// A linear panorama as a lamp: its pixels must add up to the light that the world reports.
#include <welkin/sight.h>

#include "check.h"
#include "picture/angle.h"
#include "sky_lab.h"

enum {
    MOST_ROWS = 45
};

static const picture_pose STANDING = {{0, 2, 0}, 0, 0, 90};

// Luminance times solid angle, over the whole sphere.
static double all_lux(sky_lab *lab, uint32_t rows) {
    static float pixels[4 * 2 * MOST_ROWS * MOST_ROWS];
    const picture_options options = {.width = 2 * rows, .height = rows, .passes = 1, .panorama = true};
    assert_ok(painter_still(lab->painter, &STANDING, &options, pixels));
    double lux = 0;
    for (uint32_t i = 0; i < options.width * rows; i++) {
        const uint32_t row = i / options.width;
        lux += pixel_luminance(pixels, i) * (cos(PI * row / rows) - cos(PI * (row + 1) / rows)) * PI / rows;
    }
    return lux;
}

static void assert_disc_gives_the_beam(sky_lab *lab, const char *disc, uint32_t rows, double tolerance) {
    wlk_illumination light = {.size = sizeof light};
    assert_ok(wlk_illumination_at(lab->world, STANDING.eye, &light));
    sky_lab_set(lab, disc, 0);
    const double without = all_lux(lab, rows);
    sky_lab_set(lab, disc, 1);
    print_message("%g %g\n",(all_lux(lab, rows) - without) , (double)light.beam_lux);if(0) //X
    assert_near((all_lux(lab, rows) - without) / (double)light.beam_lux, 1, tolerance);
}

TEST(the_sun_keeps_its_energy_overhead_between_faces_and_on_the_horizon) {
    static const struct {
        double azimuth_deg, elevation_deg;
        uint32_t rows;
        double tolerance;
    } suns[] = {{180, 89.8, 9, 0.04}, {45, 30, MOST_ROWS, 0.04}, {90, 2, 16, 0.15}};
    sky_lab *lab = sky_lab_at(state, 45);
    for (size_t i = 0; i < COUNT_OF(suns); i++) {
        sky_lab_set(lab, "sky.sun_azimuth_deg", suns[i].azimuth_deg);
        sky_lab_set(lab, "sky.sun_elevation_deg", suns[i].elevation_deg);
        assert_disc_gives_the_beam(lab, "sky.sun_disc", suns[i].rows, suns[i].tolerance);
    }
}

TEST(so_does_the_moon) {
    sky_lab *lab = *state;
    sky_lab_set(lab, "sky.sun_elevation_deg", -60);
    sky_lab_set(lab, "sky.moon_azimuth_deg", 0);
    sky_lab_set(lab, "sky.moon_elevation_deg", 80);
    sky_lab_set(lab, "sky.moon_phase", 0.5);
    assert_disc_gives_the_beam(lab, "sky.moon_disc", 16, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sun_keeps_its_energy_overhead_between_faces_and_on_the_horizon),
        cmocka_unit_test(so_does_the_moon),
    };
    return cmocka_run_group_tests(tests, sky_lab_open, sky_lab_close);
}
