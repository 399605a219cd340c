// Drawn fog against Koschmieder's law and the queries, and the glow of lamps in it.
#include "check.h"
#include "light_lab.h"
#include "picture/angle.h"

#include <welkin/sight.h>
#include <welkin/storms.h>
#include <welkin/weather.h>

static const wlk_point STANDING = {0, 2, 0};

// A visibility of 0 leaves the preset's.
static sky_lab *lab_in(void **state, const char *preset, double visibility_m, double sun_deg) {
    sky_lab *lab = sky_lab_at(state, sun_deg);
    assert_ok(wlk_world_set(lab->world, "weather.preset", preset));
    assert_ok(wlk_world_set(lab->world, "weather.precipitation_mm_h", "auto"));
    assert_ok(wlk_world_set(lab->world, "fog.tint", "1,1,1"));
    sky_lab_set(lab, "weather.cloud_cover", 0);
    if (visibility_m > 0) {
        sky_lab_set(lab, "weather.visibility_m", visibility_m);
    }
    return lab;
}

// Narrowly to the north, at a grey wall so far away.
static host_shot shot_of_wall(wlk_point eye, double distance_m) {
    host_shot shot = light_lab_shot(eye, 0, 0.02);
    shot.omit = WLK_OMIT_CLOUDS;
    shot.pole_columns[1] = SHOT_SIDE;
    shot.pole_depth = shot.camera.projection[14] / (float)distance_m;
    return shot;
}

static double cd_m2(sky_lab *lab, host_shot shot) {
    return rgb_luminance(light_lab_mean(lab, shot));
}

typedef struct veil {
    double black_cd_m2, transmittance;
} veil;

// The wall's grey follows the exposure, so two exposures part the air's light from the wall's.
static veil drawn_veil(sky_lab *lab, wlk_point eye, double distance_m) {
    const double dim = cd_m2(lab, shot_of_wall(eye, distance_m));
    const double wall = 0.18 / (double)wlk_renderer_exposure(host_renderer(painter_host(lab->painter)));
    sky_lab_set(lab, "camera.exposure_ev", -6);
    const double transmittance = (cd_m2(lab, shot_of_wall(eye, distance_m)) - dim) / (63 * wall);
    sky_lab_set(lab, "camera.exposure_ev", 0);
    return (veil){dim - transmittance * wall, transmittance};
}

static double asked_transmittance(const sky_lab *lab, wlk_point eye, double distance_m) {
    float transmittance = 0;
    assert_ok(wlk_transmittance(lab->world, (wlk_segment){eye, {eye.x, eye.y, eye.z - distance_m}}, &transmittance));
    return (double)transmittance;
}

TEST(a_black_target_at_the_visibility_has_two_percent_of_contrast) {
    const double visibilities_m[] = {50, 250, 900};
    for (size_t i = 0; i < COUNT_OF(visibilities_m); i++) {
        const double visibility_m = visibilities_m[i];
        sky_lab *lab = lab_in(state, "fog", visibility_m, 40);
        const double behind = cd_m2(lab, light_lab_shot(STANDING, 0.02, 0.02));
        const double contrast = 1 - drawn_veil(lab, STANDING, visibility_m).black_cd_m2 / behind;
        const double asked = asked_transmittance(lab, STANDING, visibility_m);
        print_message("at %.0f m: a contrast of %.4f drawn, %.4f asked\n", visibility_m, contrast, asked);
        assert_near(contrast, 0.02, 0.002);
        assert_near(contrast, asked, 0.002);
    }
}

TEST(thirty_metres_of_clear_air_rain_and_fog_pass_what_the_query_says) {
    static const struct {
        const char *preset;
        double visibility_m, rain_mm_h, least, most;
    } CASES[] = {{"clear", 0, 0, 0.99, 1}, {"heavy_rain", 1290, 50, 0.9, 0.92}, {"fog", 50, 0, 0.09, 0.1}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        sky_lab *lab = lab_in(state, CASES[i].preset, CASES[i].visibility_m, 40);
        sky_lab_set(lab, "weather.precipitation_mm_h", CASES[i].rain_mm_h);
        const double drawn = drawn_veil(lab, STANDING, 30).transmittance;
        const double asked = asked_transmittance(lab, STANDING, 30);
        print_message("%s: %.4f drawn, %.4f asked\n", CASES[i].preset, drawn, asked);
        assert_between(asked, CASES[i].least, CASES[i].most);
        assert_near(drawn / asked, 1, 0.01);
    }
}

// The range of the transmittance over a quarter of the visibility, from places 700 m apart.
static double spread_of_sight(sky_lab *lab, double visibility_m) {
    double least = 1;
    double most = 0;
    double worst = 0;
    for (int i = 0; i < 5; i++) {
        const wlk_point eye = {700.0 * i, 2, 0};
        const double drawn = drawn_veil(lab, eye, visibility_m / 4).transmittance;
        worst = fmax(worst, fabs(drawn - asked_transmittance(lab, eye, visibility_m / 4)));
        least = fmin(least, drawn);
        most = fmax(most, drawn);
    }
    print_message("from %.3f to %.3f drawn, and at worst %.3f from the query\n", least, most, worst);
    assert_between(worst, 0, 0.1); // the picture has finer detail
    return most - least;
}

TEST(mist_is_patchy_where_the_query_says_and_fog_is_solid) {
    assert_between(spread_of_sight(lab_in(state, "mist", 2500, 40), 2500), 0.3, 1);
    assert_between(spread_of_sight(lab_in(state, "fog", 250, 40), 250), 0, 0.01);
}

TEST(fog_thickens_downward_and_ends_at_its_top) {
    sky_lab *lab = lab_in(state, "fog", 250, 40);
    const double low = drawn_veil(lab, STANDING, 100).transmittance;
    assert_between(drawn_veil(lab, (wlk_point){0, 230, 0}, 100).transmittance, 1.15 * low, 0.9);
    assert_between(drawn_veil(lab, (wlk_point){0, 380, 0}, 100).transmittance, 0.98, 1.005);
}

TEST(a_sea_of_fog_lights_the_haze_above_it) {
    sky_lab *lab = lab_in(state, "fog", 150, 40);
    const picture_pose over = {{0, 450, 0}, 90, 2, 1};
    sky_lab_set(lab, "fog.depth_m", 15);
    const double over_land = rgb_luminance(sky_lab_radiance(lab, over));
    assert_ok(wlk_world_set(lab->world, "fog.depth_m", "auto"));
    assert_between(rgb_luminance(sky_lab_radiance(lab, over)) / over_land, 1.25, 3);
}

TEST(fog_comes_on_with_no_jump) {
    sky_lab *lab = lab_in(state, "fog", 0, 40);
    double last = 0;
    for (int i = 0; i < 20; i++) {
        sky_lab_set(lab, "weather.visibility_m", 22000 * pow(0.8, i));
        const double seen = cd_m2(lab, light_lab_shot(STANDING, 10, 30));
        assert_near(i > 0 ? seen / last : 1, 1, 0.2);
        last = seen;
    }
}

static rgb shown_bytes(sky_lab *lab) {
    uint8_t bytes[SHOT_PIXELS][4];
    host_shot shot = light_lab_shot(STANDING, 10, 5);
    shot.output = WLK_FORMAT_RGBA8;
    light_lab_draw(lab, shot, bytes);
    return (rgb){bytes[0][0], bytes[0][1], bytes[0][2]};
}

TEST(fog_and_a_blizzard_are_white_by_day_and_dark_at_night) {
    const char *presets[] = {"fog", "blizzard"};
    for (size_t i = 0; i < 2 * COUNT_OF(presets); i++) {
        sky_lab *lab = lab_in(state, presets[i / 2], 0, i % 2 ? 12 : 60);
        assert_ok(wlk_world_set(lab->world, "weather.cloud_cover", "auto"));
        const rgb shown = shown_bytes(lab);
        print_message("%s shows as %.0f, %.0f, %.0f\n", presets[i / 2], shown.r, shown.g, shown.b);
        assert_between(shown.g, 170, 245);
        assert_near(shown.b, shown.r, 12);
    }
    const double clear = cd_m2(lab_in(state, "clear", 0, -40), light_lab_shot(STANDING, 10, 20));
    assert_between(cd_m2(lab_in(state, "fog", 0, -40), light_lab_shot(STANDING, 10, 20)), 0, clear);
}

TEST(the_tint_multiplies_the_fogs_light) {
    sky_lab *lab = lab_in(state, "fog", 50, 40);
    const rgb plain = light_lab_mean(lab, light_lab_shot(STANDING, 10, 5));
    assert_ok(wlk_world_set(lab->world, "fog.tint", "0.5,1,0.25"));
    const rgb tinted = light_lab_mean(lab, light_lab_shot(STANDING, 10, 5));
    assert_near(tinted.r / plain.r, 0.5, 0.01);
    assert_near(tinted.g / plain.g, 1, 0.01);
    assert_near(tinted.b / plain.b, 0.25, 0.01);
}

static wlk_storm_cell wettest_cell(const sky_lab *lab) {
    wlk_storm_cell wettest = {0};
    for (uint32_t i = 0; i < wlk_storm_cell_count(lab->world); i++) {
        wlk_storm_cell cell = {.size = sizeof cell};
        assert_ok(wlk_storm_cell_get(lab->world, i, &cell));
        wettest = cell.precipitation_mm_h > wettest.precipitation_mm_h ? cell : wettest;
    }
    assert_between(wettest.precipitation_mm_h, 20, 300);
    return wettest;
}

TEST(a_shaft_hides_what_the_query_says_and_nothing_before_it) {
    sky_lab *lab = lab_in(state, "convective", 0, 40);
    assert_ok(wlk_world_set(lab->world, "weather.visibility_m", "auto"));
    assert_ok(wlk_world_set(lab->world, "weather.cloud_cover", "auto"));
    assert_ok(wlk_world_set(lab->world, "storms.enabled", "true"));
    assert_ok(wlk_world_settle(lab->world));
    const wlk_storm_cell cell = wettest_cell(lab);
    const double radius_m = (double)cell.radius_m;
    const struct {
        double south_m, distance_m, least, most, error;
    } CASES[] = {
        {0, 300, 0, 0.6, 0.02},                                      // in its middle
        {0.5 * radius_m, 300, 0.2, 0.9, 0.02},                       // half way out
        {1.2 * radius_m + 3000, 2000, 0.3, 1, 0.05},                 // short of it
        {1.2 * radius_m + 3000, 3000 + 2 * radius_m, 0, 0.01, 0.02}, // and through it
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const wlk_point eye = {cell.center_m[0], 10, cell.center_m[1] + CASES[i].south_m};
        const double drawn = drawn_veil(lab, eye, CASES[i].distance_m).transmittance;
        const double asked = asked_transmittance(lab, eye, CASES[i].distance_m);
        print_message("%.0f mm/h: %.4f drawn, %.4f asked\n", (double)cell.precipitation_mm_h, drawn, asked);
        assert_between(asked, CASES[i].least, CASES[i].most);
        assert_near(drawn, asked, CASES[i].error);
    }
}

static const wlk_lamp LAMP = {.size = sizeof LAMP, .candela = {100, 100, 100}, .position = {3, 2, -20}};

static double glow_cd_m2(sky_lab *lab, wlk_lamp lamp, double wall_m) {
    host_shot shot = shot_of_wall(STANDING, wall_m);
    const double without = cd_m2(lab, shot);
    shot.lamps = &lamp;
    shot.lamp_count = 1;
    return cd_m2(lab, shot) - without;
}

// Light that is scattered once, summed along the ray with Henyey and Greenstein's phase function for droplets.
static double once_scattered_cd_m2(double visibility_m, double wall_m) {
    const double per_m = 3.912 / visibility_m;
    const double g = 0.85;
    const double step_m = wall_m / 1000;
    double sum = 0;
    for (int i = 0; i < 1000; i++) {
        const double along_m = (i + 0.5) * step_m;
        const double ahead_m = -LAMP.position.z - along_m;
        const double radius_m = hypot(LAMP.position.x, ahead_m);
        const double phase = (1 - g * g) / (4 * PI * pow(1 + g * g - 2 * g * ahead_m / radius_m, 1.5));
        sum += per_m * step_m * phase * exp(-per_m * (radius_m + along_m)) / (radius_m * radius_m);
    }
    return (double)LAMP.candela[1] * sum;
}

TEST(a_lamp_glows_by_what_the_fog_scatters) {
    sky_lab *lab = lab_in(state, "fog", 600, -40);
    const double glow = glow_cd_m2(lab, LAMP, 100);
    print_message("a glow of %.4f cd/m2, against %.4f\n", glow, once_scattered_cd_m2(600, 100));
    assert_near(glow / once_scattered_cd_m2(600, 100), 1, 0.25);
    assert_between(glow_cd_m2(lab, LAMP, 1), 0, 0.05 * glow);

    wlk_lamp spot = LAMP;
    spot.inner_cone_deg = 30;
    spot.outer_cone_deg = 40;
    spot.direction[0] = -1; // across the line of sight
    const double toward = glow_cd_m2(lab, spot, 100);
    spot.direction[0] = 1;
    assert_between(glow_cd_m2(lab, spot, 100), 0, 0.1 * toward);
    assert_between(toward, 0.01 * glow, glow);
    assert_near(glow_cd_m2(lab_in(state, "clear", 0, -40), LAMP, 100), 0, 0);
}

TEST(a_bad_lamp_is_refused_by_its_number) {
    sky_lab *lab = lab_in(state, "fog", 0, -40);
    host *device = painter_host(lab->painter);
    wlk_lamp lamps[2] = {LAMP, LAMP};
    lamps[1].candela[0] = -1;
    host_shot shot = shot_of_wall(STANDING, 10);
    shot.lamps = lamps;
    shot.lamp_count = 2;
    assert_ok(wlk_view_create(host_renderer(device), &shot.view));
    assert_int_equal(host_draw(device, &shot), WLK_INVALID);
    assert_non_null(strstr(wlk_error_message(), "lamp 1: its candela"));
    wlk_view_destroy(shot.view);
}

TEST(neighbours_in_a_moving_picture_share_air_and_cirrus_but_not_across_an_edge) {
    sky_lab *lab = lab_in(state, "clear", 20000, 40);
    sky_lab_set(lab, "weather.cirrus_cover", 1);
    host_shot shot = light_lab_shot(STANDING, 12, 1);
    shot.pole_columns[0] = 3;
    shot.pole_columns[1] = 9;
    shot.pole_depth = shot.camera.projection[14] / 500;
    float still[SHOT_PIXELS][4];
    float moving[SHOT_PIXELS][4];
    light_lab_draw(lab, shot, still);
    shot.camera.flags = 0;
    light_lab_draw(lab, shot, moving);
    assert_ok(wlk_world_set(lab->world, "weather.cirrus_cover", "auto"));
    for (size_t i = 0; i < SHOT_PIXELS; i++) {
        const size_t quad = i % SHOT_SIDE / 2;
        const bool on_edge = quad == 1 || quad == 4; // which the anti-aliasing softens
        assert_near(pixel_luminance(moving[0], i) / pixel_luminance(still[0], i), 1, on_edge ? 0.1 : 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_black_target_at_the_visibility_has_two_percent_of_contrast),
        cmocka_unit_test(thirty_metres_of_clear_air_rain_and_fog_pass_what_the_query_says),
        cmocka_unit_test(mist_is_patchy_where_the_query_says_and_fog_is_solid),
        cmocka_unit_test(fog_thickens_downward_and_ends_at_its_top),
        cmocka_unit_test(a_sea_of_fog_lights_the_haze_above_it),
        cmocka_unit_test(fog_comes_on_with_no_jump),
        cmocka_unit_test(fog_and_a_blizzard_are_white_by_day_and_dark_at_night),
        cmocka_unit_test(the_tint_multiplies_the_fogs_light),
        cmocka_unit_test(a_lamp_glows_by_what_the_fog_scatters),
        cmocka_unit_test(neighbours_in_a_moving_picture_share_air_and_cirrus_but_not_across_an_edge),
        cmocka_unit_test(a_bad_lamp_is_refused_by_its_number),
        cmocka_unit_test(a_shaft_hides_what_the_query_says_and_nothing_before_it),
    };
    return cmocka_run_group_tests(tests, sky_lab_open, sky_lab_close);
}
