// Twilight, moonlight, a town's glow and an eclipse, as they are drawn.
#include <welkin/light.h>

#include "astro/daylight.h"
#include "check.h"
#include "sky_lab.h"

static const picture_pose GROUND = {{0, 300, 0}, 0, -89, 60};
static const picture_pose ZENITH = {{0, 2, 0}, 0, 89, 30};

static picture_pose low_sky(double heading_deg) {
    return (picture_pose){{0, 2, 0}, heading_deg, 6, 8};
}

// The sun is in the west, and the moon in the east.
static sky_lab *night_lab(void **state, double sun_deg, double moon_deg) {
    sky_lab *lab = *state;
    assert_ok(wlk_world_set(lab->world, "sky.sun_elevation_deg", "auto"));
    sky_lab_at(state, 0);
    sky_lab_set(lab, "sky.sun_elevation_deg", sun_deg);
    sky_lab_set(lab, "sky.moon_elevation_deg", moon_deg);
    sky_lab_set(lab, "sky.moon_azimuth_deg", 100);
    sky_lab_set(lab, "sky.moon_phase", 0.5);
    sky_lab_set(lab, "sky.town_glow", 0);
    return lab;
}

static double cd_m2(sky_lab *lab, picture_pose pose) {
    return rgb_luminance(sky_lab_radiance(lab, pose));
}

static double expected_lux(const sky_lab *lab) {
    const wlk_luminaries lights = wlk_luminaries_of(lab->world);
    return (double)wlk_clear_light_of(lab->world, &lights).lux;
}

static wlk_light light_of(sky_lab *lab) {
    wlk_light light = {.size = sizeof light};
    assert_ok(wlk_renderer_light(host_renderer(painter_host(lab->painter)), &light));
    return light;
}

// Lux from the AMS Glossary, over the 0.002 of stars and airglow.
TEST(twilight_has_its_published_illuminance) {
    const double marks[][2] = {{-0.833, 500}, {-6, 2.7}, {-12, 0.008 + 0.002}, {-30, 0.002}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        sky_lab *lab = night_lab(state, marks[i][0], -40);
        const double lux = rgb_luminance(sky_lab_skylight(lab));
        print_message("sun %.1f: %.3g lux drawn, %.3g on the CPU\n", marks[i][0], lux, expected_lux(lab));
        assert_between(lux / marks[i][1], 0.5, 2);
        assert_between(lux / expected_lux(lab), 0.7, 1.4);
    }
}

// The same ground under the sun is the meter. Kyba, Mohar and Posch (2017) give 0.05 to 0.1 lux for a typical full
// moon, which in a temperate summer stands about 20 degrees up, and at most 0.32.
TEST(a_full_moon_has_its_published_illuminance) {
    const double marks[][2] = {{20, 0.075}, {85, 0.32}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        sky_lab *lab = night_lab(state, marks[i][0], -40);
        const double lux_per_cd_m2 = expected_lux(lab) / cd_m2(lab, GROUND);
        night_lab(state, -40, marks[i][0]);
        const double lux = lux_per_cd_m2 * cd_m2(lab, GROUND);
        const wlk_light light = light_of(lab);
        print_message("moon %.0f: %.3g lux drawn, %.3g on the CPU\n", marks[i][0], lux, expected_lux(lab));
        assert_between(lux / marks[i][1], 0.5, 2);
        assert_near(lux / expected_lux(lab), 1, 0.2);
        assert_near((double)light.illuminance_lux / lux, 1, 0.2);
        assert_true(light.by_moon && light.sun_direction[0] > 0 && light.sun_color[0] > light.sun_color[2]);
        assert_true(light.night_color[2] > light.night_color[0]);
    }
}

TEST(nothing_steps_at_the_handover_or_at_the_end_of_twilight) {
    const struct {
        double sun_deg;
        const char *preset;
        picture_pose pose;
    } cases[] = {{(double)WLK_HANDOVER_DEG, "fair", {{0, 300, 0}, 270, 0, 60}},
                 {(double)WLK_HANDOVER_DEG, "clear", {{0, 2, 0}, 100, 30, 10}},
                 {(double)WLK_HANDOVER_DEG, "clear", GROUND},
                 {-20, "clear", low_sky(270)}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sky_lab *lab = night_lab(state, cases[i].sun_deg + 0.001, 30);
        assert_ok(wlk_world_set(lab->world, "weather.preset", cases[i].preset));
        const double before = cd_m2(lab, cases[i].pose);
        sky_lab_set(lab, "sky.sun_elevation_deg", cases[i].sun_deg - 0.001);
        assert_near(cd_m2(lab, cases[i].pose) / before, 1, 0.01);
    }
}

TEST(twilight_glows_in_the_west_while_the_moon_casts_the_beam) {
    sky_lab *lab = night_lab(state, -9, 30);
    assert_true(wlk_luminaries_of(lab->world).by_moon);
    assert_true(cd_m2(lab, low_sky(270)) > 5 * cd_m2(lab, low_sky(0)));
}

TEST(a_town_warms_the_horizon_and_lights_an_overcast_that_is_dark_in_the_country) {
    sky_lab *lab = night_lab(state, -40, -40);
    const double starlit = cd_m2(lab, ZENITH);
    sky_lab_set(lab, "sky.town_glow", 1);
    const double clear = cd_m2(lab, ZENITH);
    const rgb horizon = sky_lab_radiance(lab, low_sky(0));
    assert_between(clear / starlit, 15, 60);
    assert_true(rgb_luminance(horizon) > 2 * clear && horizon.r > 1.5 * horizon.b);
    assert_between(rgb_luminance(sky_lab_skylight(lab)) / expected_lux(lab), 0.7, 1.4);
    assert_ok(wlk_world_set(lab->world, "weather.preset", "overcast"));
    assert_between(cd_m2(lab, ZENITH) / clear, 3, 20);
    sky_lab_set(lab, "sky.town_glow", 0);
    assert_between(cd_m2(lab, ZENITH) / starlit, 0.05, 0.9);
}

TEST(totality_has_a_dark_blue_zenith_and_a_warm_horizon_all_round) {
    const char *const placed[] = {"sky.sun_elevation_deg", "sky.moon_elevation_deg", "sky.moon_azimuth_deg",
                                  "sky.moon_phase"};
    sky_lab *lab = night_lab(state, 0, 0);
    wlk_time luxor = 0;
    for (size_t i = 0; i < COUNT_OF(placed); i++) {
        assert_ok(wlk_world_set(lab->world, placed[i], "auto"));
    }
    sky_lab_set(lab, "place.latitude_deg", 25.6872);
    sky_lab_set(lab, "place.longitude_deg", 32.6396);
    assert_ok(wlk_time_parse("2027-08-02T10:05:19Z", 0, &luxor));
    assert_ok(wlk_world_set_time(lab->world, luxor));
    const rgb above = sky_lab_radiance(lab, (picture_pose){{0, 2, 0}, 0, 50, 10});
    assert_true(above.b > 1.5 * above.r);
    for (int heading_deg = 0; heading_deg < 360; heading_deg += 120) {
        const rgb rim = sky_lab_radiance(lab, (picture_pose){{0, 2, 0}, heading_deg, 3, 2});
        assert_true(rim.r > 1.3 * rim.b && rgb_luminance(rim) > 3 * rgb_luminance(above));
    }
    assert_between(rgb_luminance(sky_lab_skylight(lab)) / expected_lux(lab), 0.5, 2);

    // Under a low sun the moon's shadow leans over the land, and darkens the horizon that way.
    wlk_time iceland = 0;
    sky_lab_set(lab, "place.latitude_deg", 64.85);
    sky_lab_set(lab, "place.longitude_deg", -23.8);
    assert_ok(wlk_time_parse("2026-08-12T17:46:50Z", 0, &iceland));
    assert_ok(wlk_world_set_time(lab->world, iceland));
    assert_between(cd_m2(lab, low_sky(247)) / cd_m2(lab, low_sky(337)), 0, 0.8);
    sky_lab_set(lab, "place.latitude_deg", 0);
    sky_lab_set(lab, "place.longitude_deg", 0);
}

TEST(the_aurora_lights_the_ground_green_by_about_what_it_adds_to_the_sky) {
    sky_lab *lab = night_lab(state, -60, -60);
    const rgb starlit = sky_lab_radiance(lab, GROUND);
    const double starlight = rgb_luminance(sky_lab_skylight(lab));
    assert_ok(wlk_world_set(lab->world, "sky.aurora", "on"));
    const rgb lit = sky_lab_radiance(lab, GROUND);
    const double sky_gain = rgb_luminance(sky_lab_skylight(lab)) / starlight;
    assert_ok(wlk_world_set(lab->world, "sky.aurora", "auto"));
    const double ground_gain = rgb_luminance(lit) / rgb_luminance(starlit);
    print_message("the sky gains %.2f times, and the ground %.2f\n", sky_gain, ground_gain);
    assert_between(ground_gain / sky_gain, 0.6, 1.6);
    assert_true(lit.g / lit.b > 1.5 * starlit.g / starlit.b);
}

static rgb displayed(sky_lab *lab, picture_pose pose) {
    uint8_t bytes[4];
    const picture_options options = {.width = 1, .height = 1, .pixels = WLK_PIXELS_SRGB8, .passes = 1};
    assert_ok(painter_still(lab->painter, &pose, &options, bytes));
    return (rgb){bytes[0], bytes[1], bytes[2]};
}

TEST(night_vision_turns_dim_light_blue_and_the_display_value_is_what_is_shown) {
    const picture_pose pose = {{0, 2, 0}, 0, 10, 0.1};
    sky_lab *lab = night_lab(state, -40, 50);
    sky_lab_set(lab, "weather.visibility_m", 200);
    sky_lab_set(lab, "camera.night_vision", 0);
    const rgb plain = displayed(lab, pose);
    const float grey = (float)cd_m2(lab, pose);
    assert_near(rgb_luminance(plain),
                255 * wlk_display_value(wlk_renderer_exposure(host_renderer(painter_host(lab->painter))), grey), 2.5);
    sky_lab_set(lab, "camera.night_vision", 1);
    const rgb shifted = displayed(lab, pose);
    assert_true(shifted.b - shifted.r > plain.b - plain.r + 10);
}

TEST(tints_colour_the_sky_and_the_clouds) {
    const char *const cases[][2] = {{"clear", "sky.tint"}, {"overcast", "clouds.tint"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sky_lab *lab = night_lab(state, 30, -40);
        assert_ok(wlk_world_set(lab->world, "weather.preset", cases[i][0]));
        const rgb plain = sky_lab_radiance(lab, ZENITH);
        assert_ok(wlk_world_set(lab->world, cases[i][1], "1,1,0.5"));
        const rgb tinted = sky_lab_radiance(lab, ZENITH);
        assert_ok(wlk_world_set(lab->world, cases[i][1], "1,1,1"));
        assert_near(tinted.b / plain.b, 0.5, 0.12);
        assert_near(tinted.g / plain.g, 1, 0.1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twilight_has_its_published_illuminance),
        cmocka_unit_test(nothing_steps_at_the_handover_or_at_the_end_of_twilight),
        cmocka_unit_test(twilight_glows_in_the_west_while_the_moon_casts_the_beam),
        cmocka_unit_test(a_town_warms_the_horizon_and_lights_an_overcast_that_is_dark_in_the_country),
        cmocka_unit_test(totality_has_a_dark_blue_zenith_and_a_warm_horizon_all_round),
        cmocka_unit_test(the_aurora_lights_the_ground_green_by_about_what_it_adds_to_the_sky),
        cmocka_unit_test(night_vision_turns_dim_light_blue_and_the_display_value_is_what_is_shown),
        cmocka_unit_test(tints_colour_the_sky_and_the_clouds),
        // Last, since asking for the light keeps the probe running.
        cmocka_unit_test(a_full_moon_has_its_published_illuminance),
    };
    return cmocka_run_group_tests(tests, sky_lab_open, sky_lab_close);
}
