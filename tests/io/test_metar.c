#include "files.h"

#define START "ZZZZ 141250Z "

static wlk_metar report_of(const char *text) {
    wlk_metar report = {.size = sizeof report};
    assert_ok(wlk_metar_parse(text, &report));
    return report;
}

TEST(a_report_gives_its_observed_values) {
    const wlk_metar report =
        report_of("SPECI KSUN 142247Z COR AUTO 31009G20KT 280V340 1 3/4SM -SHRA BR SCT060CB M02/M08 A3012=");
    assert_string_equal(report.station, "KSUN");
    assert_int_equal(report.day * 10000 + report.hour * 100 + report.minute, 142247);
    assert_near(report.wind_from_deg, 310, 0);
    assert_near(report.wind_speed_ms, 4.63, 0.001);
    assert_near(report.gust_ms, 10.289, 0.001);
    assert_near(report.visibility_m, 2816.35, 0.01);
    assert_int_equal(report.weather_count, 2);
    assert_string_equal(report.weather[0], "-SHRA");
    assert_string_equal(report.clouds[0].cover, "SCT");
    assert_string_equal(report.clouds[0].type, "CB");
    assert_near(report.clouds[0].base_m, 1828.8, 1e-6);
    assert_near(report.temperature_c, -2, 0);
    assert_near(report.dew_point_c, -8, 0);
    assert_near(report.pressure_hpa, 1019.98, 0.01);
    assert_string_equal(report.ignored, "");
}

TEST(every_unit_of_speed_and_distance_is_read) {
    const struct {
        const char *text;
        double speed_ms, visibility_m;
        uint32_t flags;
    } cases[] = {
        {START "24036KMH 25KM", 10, 25000, 0},
        {START "VRB02MPS CAVOK", 2, 10000, WLK_METAR_VISIBILITY_AT_LEAST | WLK_METAR_WIND_VARIABLE},
        {START "090105KT M1/4SM", 54.017, 402.336, 0},
        {START "///07KT 11/2SM", 3.601, 2414.016, 0},
        {START "00000KT 9999NDV 2000N", 0, 10000, WLK_METAR_VISIBILITY_AT_LEAST},
        {START "270P49MPS 10 SM", 49, 16093.44, WLK_METAR_VISIBILITY_AT_LEAST},
        {"zzzz 18010kt p6sm", 5.144, 9656.064, WLK_METAR_VISIBILITY_AT_LEAST},
        {"2026/07/14 12:50 METAR " START "18010KT 0800FG", 5.144, 800, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const wlk_metar report = report_of(cases[i].text);
        assert_near(report.wind_speed_ms, cases[i].speed_ms, 0.001);
        assert_near(report.visibility_m, cases[i].visibility_m, 0.001);
        assert_int_equal(report.flags, cases[i].flags);
    }
}

TEST(slashed_out_groups_keep_what_they_say) {
    const wlk_metar report = report_of(START "/////KT //// // OVC003/// //////TCU VV/// 12/// Q////");
    assert_true(isnan(report.wind_speed_ms) && isnan(report.visibility_m) && isnan(report.dew_point_c));
    assert_int_equal(report.cloud_count, 3);
    assert_near(report.clouds[0].base_m, 91.44, 1e-6);
    assert_string_equal(report.clouds[1].type, "TCU");
    assert_true(isnan(report.clouds[1].base_m));
    assert_near(report.temperature_c, 12, 0);
    assert_string_equal(report.ignored, "/////KT //// // Q////");
}

TEST(groups_are_read_in_any_order) {
    const char *groups[] = {"24010KT", "4000", "-RA", "BKN012", "11/09", "Q1004", "R24/P1500"};
    const wlk_metar usual = report_of(START "24010KT 4000 -RA BKN012 11/09 Q1004 R24/P1500");
    for (uint64_t shuffle = 0; shuffle < 200; shuffle++) {
        const size_t other = (size_t)sample("group", shuffle, 0, 7);
        const char *kept = groups[other];
        groups[other] = groups[shuffle % 7];
        groups[shuffle % 7] = kept;
        char text[100];
        (void)snprintf(text, sizeof text, START "%s %s %s %s %s %s %s", groups[0], groups[1], groups[2], groups[3],
                       groups[4], groups[5], groups[6]);
        const wlk_metar report = report_of(text);
        assert_memory_equal(&report, &usual, sizeof usual);
    }
}

TEST(trends_and_remarks_are_not_observations) {
    const char *const tails[] = {"TEMPO 27025G40KT 1000 TSRA BKN005", "GRN 27025G40KT BKN005", "FM1300 27025G40KT RA",
                                 "RMK WIND 670FT 27025G40KT", "CB AND RA TO S"};
    for (size_t i = 0; i < COUNT_OF(tails); i++) {
        char text[100];
        (void)snprintf(text, sizeof text, START "FEW020 11/09 Q1004 %s", tails[i]);
        const wlk_metar report = report_of(text);
        assert_true(isnan(report.wind_speed_ms) && isnan(report.gust_ms) && isnan(report.visibility_m));
        assert_int_equal(report.weather_count, 0);
        assert_int_equal(report.cloud_count, 1);
        assert_string_equal(report.ignored, tails[i]);
    }
    assert_near(report_of(START "M01/M04 RMK AO1 T10071036").dew_point_c, -3.6, 1e-9);
}

TEST(a_report_is_told_from_a_preset_or_a_path) {
    const char *const others[] = {
        "rain", "snow", "heavy rain", "", "data/ksun 2026.txt", "ksun 2026.txt", "Oslo 2026 winter.CSV", NULL};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_false(wlk_metar_looks_like(others[i]));
    }
    assert_true(wlk_metar_looks_like(START "NIL") && wlk_metar_looks_like("EGLL CAVOK") &&
                wlk_metar_looks_like("METAR what"));
}

TEST(a_bad_line_does_not_fail_its_file) {
    const char *path =
        write_text(SCRATCH "reports", "Some 2026 reports:\r\n" START "24010KT\r\n  \r\n" START "NIL\r\n");
    assert_kind(path, WLK_FILE_METAR);
    wlk_metar_file *file = NULL;
    wlk_metar report = {.size = sizeof report};
    assert_ok(wlk_metar_file_read(path, NULL, &file));
    assert_int_equal(wlk_metar_file_count(file), 3);
    assert_refused(wlk_metar_file_report(file, 0, &report), WLK_BAD_FORMAT, "Some 2026");
    assert_ok(wlk_metar_file_report(file, 1, &report));
    assert_refused(wlk_metar_file_report(file, 2, &report), WLK_BAD_FORMAT, "no observation");
    assert_refused(wlk_metar_file_report(file, 3, &report), WLK_NOT_FOUND, "3");
    assert_near(report.wind_from_deg, 240, 0);
    wlk_metar_file_destroy(file);
}

TEST(line_noise_is_borne_but_a_binary_file_is_not_text) {
    const char noisy[] = START "24010KT \0\1\n" START "CAVOK\n";
    wlk_metar_file *file = NULL;
    wlk_metar report = {.size = sizeof report};
    assert_ok(wlk_metar_file_read(write_bytes(SCRATCH "noisy", noisy, sizeof noisy - 1), NULL, &file));
    assert_ok(wlk_metar_file_report(file, 1, &report));
    wlk_metar_file_destroy(file);
    assert_refused(wlk_metar_file_read(write_bytes(SCRATCH "noisy", (char[100]){0}, 100), NULL, &file), WLK_BAD_FORMAT,
                   "not text");
}

// Returns how many reports were read. Each must give a weather that a world takes.
static uint32_t force_each(const wlk_metar_file *file) {
    wlk_world *world = default_world();
    uint32_t count = 0;
    for (uint32_t i = 0; i < wlk_metar_file_count(file); i++) {
        wlk_metar report = {.size = sizeof report};
        wlk_weather weather = {.size = sizeof weather};
        if (wlk_metar_file_report(file, i, &report) == WLK_OK) {
            assert_ok(wlk_metar_weather(&report, &weather));
            assert_ok(wlk_world_force_weather(world, &weather, 0));
            count++;
        }
    }
    wlk_world_destroy(world);
    return count;
}

static wlk_status try_reports(const char *path, const wlk_allocator *allocator) {
    wlk_metar_file *file = NULL;
    const wlk_status status = wlk_metar_file_read(path, allocator, &file);
    (void)force_each(file);
    wlk_metar_file_destroy(file);
    return status;
}

TEST(damaged_or_extreme_reports_give_a_sound_weather_or_an_error) {
    (void)assert_survives_damage(
        try_reports,
        write_text(SCRATCH "damaged", START
                   "31009G20KT 1 3/4SM +TSGRRA BLSN FEW004 SCT060CB BKN100 OVC250 M02/M08 A3012 RMK T10211083\n" START
                   "VRB01G99KT 0000 +SN +SN +GR +RA DS FG FG FG FG FG VV000 OVC999 60/M99 Q0850\n" START
                   "999SM FEW001 FEW020 FEW040 FEW060 FEW080 FEW100 FEW120 FEW140 FEW160 ///60\n" START "M90/\n"));
}

TEST(real_reports_give_a_sound_weather) {
    const char *path = SHARED_DIR "/data/metar/metar.txt";
    need_file(path);
    wlk_metar_file *file = NULL;
    assert_ok(wlk_metar_file_read(path, NULL, &file));
    assert_true(force_each(file) >= 0.99 * wlk_metar_file_count(file));
    wlk_metar_file_destroy(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_gives_its_observed_values),
        cmocka_unit_test(every_unit_of_speed_and_distance_is_read),
        cmocka_unit_test(slashed_out_groups_keep_what_they_say),
        cmocka_unit_test(groups_are_read_in_any_order),
        cmocka_unit_test(trends_and_remarks_are_not_observations),
        cmocka_unit_test(a_report_is_told_from_a_preset_or_a_path),
        cmocka_unit_test(a_bad_line_does_not_fail_its_file),
        cmocka_unit_test(line_noise_is_borne_but_a_binary_file_is_not_text),
        cmocka_unit_test(damaged_or_extreme_reports_give_a_sound_weather_or_an_error),
        cmocka_unit_test(real_reports_give_a_sound_weather),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
