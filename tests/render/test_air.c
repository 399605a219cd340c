// The clear sky against libRadtran's tables, and haze and fog against the visibility.
#include <stdlib.h>

#include "check.h"
#include "picture/angle.h"
#include "sky_lab.h"
#include "sky_reference.h"

TEST(clear_daylight_has_the_strength_and_colour_of_the_reference) {
    need_file(REFERENCE);
    const int elevations_deg[] = {5, 10, 20, 30, 60, 90};
    for (size_t i = 0; i < COUNT_OF(elevations_deg); i++) {
        double row[COLUMNS];
        read_reference(elevations_deg[i], row);
        sky_lab *lab = sky_lab_at(state, row[ELEVATION]);
        sky_lab_set(lab, "weather.visibility_m", REFERENCE_VISIBILITY_M);
        rgb sky = sky_lab_skylight(lab);
        rgb beam = sky_lab_sunlight(lab);
        double beam_error = rgb_luminance(beam) / row[BEAM] - 1;
        double sky_error = rgb_luminance(sky) / row[SKY] - 1;
        double error = (rgb_luminance(beam) * sin(row[ELEVATION] * DEGREE) + rgb_luminance(sky)) / row[GLOBAL] - 1;
        print_message("sun %2d: global %+.1f%%, beam %+.1f%%, sky %+.1f%%; off in xy: beam %.4f, sky %.4f\n",
                      elevations_deg[i], 100 * error, 100 * beam_error, 100 * sky_error,
                      off_chromaticity(beam, &row[BEAM_X]), off_chromaticity(sky, &row[SKY_X]));
        assert_near(error, 0, 0.1);
        assert_near(beam_error, 0, 0.1);
        assert_near(sky_error, 0, 0.2);
        assert_near(off_chromaticity(beam, &row[BEAM_X]), 0, 0.01);
        assert_near(off_chromaticity(sky, &row[SKY_X]), 0, 0.015);
    }
}

// Lux from the AMS Glossary, but for sunset (Explanatory Supplement 1992) and for the stars and airglow.
TEST(twilight_fades_as_published) {
    const double marks[][2] = {{0, 759}, {-6, 3}, {-12, 0.008 + 0.002}, {-30, 0.002}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        rgb sky = sky_lab_skylight(sky_lab_at(state, marks[i][0]));
        print_message("sun %3.0f: %.3g lux\n", marks[i][0], rgb_luminance(sky));
        assert_between(rgb_luminance(sky) / marks[i][1], 0.5, 2);
        assert_true(sky.b > sky.r);
    }
}

TEST(the_sky_does_not_jump_at_any_height) {
    const struct {
        double place_m, eye_m, step_m, pitch_deg;
    } cases[] = {{-430, -429, 0.9, 25}, {-430, 0, 1, 25}, {0, 1, 0.9, 25}, {0, 100e3, 10, -20}, {0, 400e3, 10, -25}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sky_lab *lab = sky_lab_at(state, 50);
        sky_lab_set(lab, "place.elevation_m", cases[i].place_m);
        double seen[3];
        for (int k = 0; k < 3; k++) {
            wlk_point eye = {0, cases[i].eye_m + (k - 1) * cases[i].step_m, 0};
            seen[k] = rgb_luminance(sky_lab_radiance(lab, (picture_pose){eye, 0, cases[i].pitch_deg, 40}));
        }
        assert_between(seen[1], 500, 20000);
        assert_near(seen[0] / seen[1], 1, 0.01);
        assert_near(seen[2] / seen[1], 1, 0.01);
    }
}

TEST(fog_is_white_and_meets_the_sky_with_no_line) {
    enum {
        ROWS = 64
    };
    const double visibilities_m[] = {50, 250, 2000};
    for (size_t i = 0; i < COUNT_OF(visibilities_m); i++) {
        sky_lab *lab = sky_lab_at(state, 40);
        sky_lab_set(lab, "weather.visibility_m", visibilities_m[i]);
        // Across the horizon, narrowly enough that all the ground in view is beyond the visibility.
        const picture_pose pose = {{0, 30, 0}, 0, 0, 1.5};
        float column[4 * ROWS];
        sky_lab_draw(lab, pose, 1, ROWS, column);
        for (size_t row = 1; row < ROWS; row++) {
            assert_near(pixel_luminance(column, row) / pixel_luminance(column, row - 1), 1, 0.005);
        }
        rgb fog = sky_lab_radiance(lab, pose);
        assert_between(rgb_luminance(fog), 1500, 30000);
        assert_near(fog.b / fog.r, 1, 0.25);
    }
}

TEST(dust_is_tan) {
    sky_lab *lab = sky_lab_at(state, 40);
    assert_ok(wlk_world_set(lab->world, "weather.preset", "dust_storm"));
    rgb dust = sky_lab_radiance(lab, (picture_pose){{0, 2, 0}, 0, 10, 10});
    assert_between(dust.g / dust.r, 0.5, 0.85);
    assert_between(dust.b / dust.g, 0.3, 0.75);
}

// The luminance of a grey wall, seen level through so much air.
static double wall_cd_m2(sky_lab *lab, double distance_m) {
    host *device = painter_host(lab->painter);
    host_shot shot = {.focus = {0, 2, 0}, .output = WLK_FORMAT_RGBA32F, .pole_columns = {0, 1}};
    float pixel[4];
    assert_ok(wlk_camera_look(&shot.camera, shot.focus, 0, 0, 0.1, 1, 1));
    shot.pole_depth = shot.camera.projection[14] / (float)distance_m;
    assert_ok(wlk_view_create(host_renderer(device), &shot.view));
    assert_ok(host_draw(device, &shot));
    assert_ok(host_read(device, pixel));
    wlk_view_destroy(shot.view);
    return pixel_luminance(pixel, 0);
}

// Koschmieder's law: contrast falls evenly in its logarithm, to 2% at the visibility. A wall whose grey follows the
// exposure gives two brightnesses, and their difference is free of the air's own light.
TEST(contrast_follows_the_visibility) {
    const double visibilities_m[] = {50, 1000, 10000, 40000};
    for (size_t i = 0; i < COUNT_OF(visibilities_m); i++) {
        sky_lab *lab = sky_lab_at(state, 40);
        sky_lab_set(lab, "weather.visibility_m", visibilities_m[i]);
        double near = wall_cd_m2(lab, 0.2);
        double far = wall_cd_m2(lab, visibilities_m[i] / 2);
        sky_lab_set(lab, "camera.exposure_ev", -3);
        double contrast = (wall_cd_m2(lab, visibilities_m[i] / 2) - far) / (wall_cd_m2(lab, 0.2) - near);
        print_message("contrast at half of %.0f m: %.4f\n", visibilities_m[i], contrast);
        assert_near(contrast / sqrt(0.02), 1, 0.08);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clear_daylight_has_the_strength_and_colour_of_the_reference),
        cmocka_unit_test(twilight_fades_as_published),
        cmocka_unit_test(the_sky_does_not_jump_at_any_height),
        cmocka_unit_test(fog_is_white_and_meets_the_sky_with_no_line),
        cmocka_unit_test(dust_is_tan),
        cmocka_unit_test(contrast_follows_the_visibility),
    };
    return cmocka_run_group_tests(tests, sky_lab_open, sky_lab_close);
}
