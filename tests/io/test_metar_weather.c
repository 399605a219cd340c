#include "files.h"

static wlk_weather weather_under(const char *groups) {
    char text[200];
    (void)snprintf(text, sizeof text, "ZZZZ 141250Z %s", groups);
    wlk_metar report = {.size = sizeof report};
    wlk_weather weather = {.size = sizeof weather};
    assert_ok(wlk_metar_parse(text, &report));
    assert_ok(wlk_metar_weather(&report, &weather));
    return weather;
}

TEST(a_ceiling_is_measured_from_the_station) {
    wlk_world *world = default_world();
    const wlk_weather weather = weather_under("OVC005");
    wlk_place place = {.size = sizeof place};
    assert_ok(wlk_world_set_number(world, "place.elevation_m", 1650));
    assert_ok(wlk_world_force_weather(world, &weather, 0));
    assert_ok(wlk_world_place(world, &place));
    assert_near(place.elevation_m + (double)weather_of(world).cloud_base_m, 1802, 0.5);
    assert_near(weather.layers[0].kind, WLK_STRATUS, 0);
    wlk_world_destroy(world);
}

TEST(layers_add_up_to_the_cumulative_amounts) {
    const wlk_weather three = weather_under("BKN120 FEW020 SCT060");
    assert_near(three.layers[0].cover, 0.19, 1e-6);
    assert_near(1 - (1 - three.layers[0].cover) * (1 - three.layers[1].cover), 0.44, 1e-6);
    assert_near(three.cloud_cover, 0.75, 1e-6);
    const wlk_weather twice = weather_under("SCT030 SCT100");
    assert_true(twice.layers[0].cover > 0.25F && twice.layers[1].cover > 0.1F);
    assert_near(twice.cloud_cover, 0.44, 1e-6);
    assert_near(weather_under("CAVOK").cloud_cover, 0, 0);
}

TEST(near_groups_make_one_layer) {
    const wlk_weather weather = weather_under("FEW014 FEW015CB SCT018 BKN100");
    assert_near(weather.layers[0].cover, 0.44, 1e-6);
    assert_near(weather.layers[0].kind, WLK_TOWERING_CUMULUS, 0);
    assert_near(weather.layers[1].base_m, 3048, 0.01);
    assert_near(weather.layers[2].cover, 0, 0);
    assert_near(weather_under("FEW010 FEW030 SCT060 BKN120 OVC180").cloud_cover, 1, 0);
}

TEST(groups_above_six_kilometres_are_cirrus) {
    const wlk_weather four = weather_under("FEW030 SCT080 SCT150 BKN250");
    assert_true(four.layers[2].cover > 0);
    assert_near(four.cloud_cover, 0.44, 1e-6);
    assert_near(1 - (1 - four.cloud_cover) * (1 - four.cirrus_cover), 0.75, 1e-6);
    assert_near(four.cirrus_height_m, 7620, 0.01);
    assert_near(weather_under("OVC300").cirrus_cover, 1, 0);
    assert_near(weather_under("OVC300").cloud_cover, 0, 0);
    assert_near(weather_under("BKN150").cirrus_cover, 0, 0);
    assert_near(weather_under("-RA OVC220").cloud_cover, 1, 0);
}

TEST(a_layer_takes_the_form_usual_for_its_amount_height_and_weather) {
    const struct {
        const char *groups;
        double kind, least_depth_m, most_depth_m;
    } cases[] = {
        {"SCT060", 2, 1000, 1500},      {"BKN030", 1.4, 500, 1200},         {"OVC030", 0.8, 400, 1000},
        {"RA OVC030", 0.8, 2500, 4500}, {"OVC180", 0.3, 300, 600},          {"FG VV///", 0, 100, 500},
        {"TSRA BKN030", 3, 4000, 6000}, {"//////TCU 25/17", 3, 2500, 4000}, {"-SHRA SCT020", 2.5, 2000, 4000},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const wlk_cloud_layer layer = weather_under(cases[i].groups).layers[0];
        assert_true(layer.cover > 0);
        assert_near(layer.kind, cases[i].kind, 1e-6);
        assert_between(layer.depth_m, cases[i].least_depth_m, cases[i].most_depth_m);
    }
}

// Rain is light up to 2.5 mm/h, and heavy from 7.6.
TEST(codes_set_what_falls_and_blows) {
    assert_between(weather_under("-RA").precipitation_mm_h, 0.1, 2.5);
    assert_between(weather_under("RA").precipitation_mm_h, 2.5, 7.6);
    assert_between(weather_under("+TSRA").precipitation_mm_h, 7.6, 50);
    assert_near(weather_under("VCSH BLSN").precipitation_mm_h, 0, 0);
    assert_near(weather_under("-SN").snow_fraction, 1, 0);
    assert_true(weather_under("-SN").temperature_c < 0 && weather_under("-SN").cloud_cover == 1);
    assert_between(weather_under("TSRAGR").hail_fraction, 0.1, 0.9);
    assert_true(weather_under("TS").storminess > weather_under("VCTS").storminess);
    assert_near(weather_under("0400 DS").dust, 1, 0);
    assert_near(weather_under("SHGSSN").dust, 0, 0);
    assert_near(weather_under("27020G30KT").gustiness, 0.5, 1e-6);
}

TEST(an_open_ended_visibility_follows_the_humidity) {
    const wlk_weather dry = weather_under("10SM 26/08");
    assert_true(dry.visibility_m > 20000);
    assert_near(dry.visibility_m, wlk_haze_visibility_m(dry.humidity), 0);
    assert_true(weather_under("9999 10/10").visibility_m >= 10000);
    assert_near(weather_under("8000 26/08").visibility_m, 8000, 0);
    assert_true(weather_under("//// FG 10/10").visibility_m < 1000);
}

TEST(a_report_that_a_host_has_filled_is_checked) {
    wlk_metar report = {.size = sizeof report};
    wlk_weather weather = {.size = sizeof weather, .dust = 0.5F};
    assert_ok(wlk_metar_parse("EGLL 010050Z 27010KT 9999 FEW030 20/03 Q1001", &report));
    report.clouds[0].base_m = INFINITY;
    assert_refused(wlk_metar_weather(&report, &weather), WLK_INVALID, "base_m");
    report.temperature_c = 293.15;
    assert_refused(wlk_metar_weather(&report, &weather), WLK_INVALID, "temperature_c cannot be 293.15");
    assert_near(weather.dust, 0.5, 0);
    assert_ok(wlk_metar_weather(&(wlk_metar){.size = sizeof report}, &weather));
    assert_near(weather.pressure_hpa, 1013.25, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_that_a_host_has_filled_is_checked),
        cmocka_unit_test(a_ceiling_is_measured_from_the_station),
        cmocka_unit_test(layers_add_up_to_the_cumulative_amounts),
        cmocka_unit_test(groups_above_six_kilometres_are_cirrus),
        cmocka_unit_test(near_groups_make_one_layer),
        cmocka_unit_test(a_layer_takes_the_form_usual_for_its_amount_height_and_weather),
        cmocka_unit_test(codes_set_what_falls_and_blows),
        cmocka_unit_test(an_open_ended_visibility_follows_the_humidity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
