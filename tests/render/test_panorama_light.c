// A linear panorama as a lamp: its pixels must add up to the light that the world reports.
#include <welkin/sight.h>

#include "check.h"
#include "picture/angle.h"
#include "sky_lab.h"

enum {
    MOST_ROWS = 45
};

static const double TOLERANCE = 0.08; // one pass samples a disc of a few pixels coarsely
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

static double disc_lux(sky_lab *lab, const char *disc, uint32_t rows) {
    sky_lab_set(lab, disc, 0);
    const double without = all_lux(lab, rows);
    sky_lab_set(lab, disc, 1);
    return all_lux(lab, rows) - without;
}

static double beam_lux(const sky_lab *lab) {
    wlk_illumination light = {.size = sizeof light};
    assert_ok(wlk_illumination_at(lab->world, STANDING.eye, &light));
    return (double)light.beam_lux;
}

// This low the query's air is too rough a model, so a narrow view of the disc is the measure.
TEST(a_sun_on_the_horizon_keeps_its_energy) {
    sky_lab *lab = sky_lab_at(state, 2);
    const double closely = rgb_luminance(sky_lab_sunlight(lab));
    assert_near(disc_lux(lab, "sky.sun_disc", 16) / closely, 1, TOLERANCE);
}

TEST(so_does_one_overhead_or_between_two_faces) {
    sky_lab *lab = sky_lab_at(state, 89.8);
    assert_near(disc_lux(lab, "sky.sun_disc", 9) / beam_lux(lab), 1, TOLERANCE);
    lab = sky_lab_at(state, 45);
    assert_near(disc_lux(lab, "sky.sun_disc", MOST_ROWS) / beam_lux(lab), 1, TOLERANCE);
}

TEST(so_does_the_moon) {
    sky_lab *lab = sky_lab_at(state, -60);
    sky_lab_set(lab, "sky.moon_azimuth_deg", 0);
    sky_lab_set(lab, "sky.moon_elevation_deg", 80);
    sky_lab_set(lab, "sky.moon_phase", 0.5);
    assert_near(disc_lux(lab, "sky.moon_disc", 16) / beam_lux(lab), 1, TOLERANCE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sun_on_the_horizon_keeps_its_energy),
        cmocka_unit_test(so_does_one_overhead_or_between_two_faces),
        cmocka_unit_test(so_does_the_moon),
    };
    return cmocka_run_group_tests(tests, sky_lab_open, sky_lab_close);
}
