#include "records.h"

TEST(a_table_reads_the_same_however_it_was_saved) {
    static const char *const forms[] = {
        "time,temperature_c\n2026-03-14T00:00,1.5\n2026-03-14T13:30,-2.25\n",
        "\xEF\xBB\xBFTIME;Temperature C\r\n14.03.2026 00:00;1,5\r\n14.3.2026 13:30:00;-2,25\r\n;\r\n",
        "Z\xFCrich\nTime,local\n\ntemperature_c\ttime\r1.5\t3/14/2026 12:00 AM\r-2.25\t3/14/2026 1:30 pm\r",
        "date,time,temperature_c\n,,\302\260C\n14/03/2026,0:00,1.5\n14/03/2026,13:30,-2.25\n",
        "\"time\",\"temperature_c\"\n\"Mar 14, 2026 13:30\",\"-2,25\"\n14-Mar-2026,\"1,5\"\n",
        "# time|temperature_c\n20260314T0000|+1.5\n2026/3/14 13:30|-225e-2\n202603141330|-2.25\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        wlk_record_file *file = read_record(forms[i]);
        assert_kind(RECORD_PATH, WLK_FILE_RECORD);
        assert_int_equal(wlk_record_file_record(file)->rows, 2);
        assert_int_equal(wlk_record_file_record(file)->flags, WLK_RECORD_LOCAL_TIMES);
        assert_time(file, 0, "2026-03-14T00:00");
        assert_time(file, 1, "2026-03-14T13:30");
        assert_near(value_of(file, WLK_RECORD_TEMPERATURE_C, 0), 1.5, 0);
        assert_near(value_of(file, WLK_RECORD_TEMPERATURE_C, 1), -2.25, 0);
        wlk_record_file_destroy(file);
    }
}

TEST(zones_make_times_universal) {
    wlk_record_file *file = read_record("time,humidity\n2026-10-25 02:30+02:00,78\n2026-10-25 02:30 GMT+1,80 %\n"
                                        "2026-10-25 02:30:00.5 UTC,104\n");
    assert_int_equal(wlk_record_file_record(file)->flags, 0);
    assert_time(file, 0, "2026-10-25T00:30Z");
    assert_time(file, 1, "2026-10-25T01:30Z");
    assert_time(file, 2, "2026-10-25T02:30:00.5Z");
    assert_near(value_of(file, WLK_RECORD_HUMIDITY, 0), 0.78, 1e-6);
    assert_near(value_of(file, WLK_RECORD_HUMIDITY, 1), 0.8, 1e-6);
    assert_near(value_of(file, WLK_RECORD_HUMIDITY, 2), 1, 0);
    assert_true(has_note(file, "percentage"));
    wlk_record_file_destroy(file);
}

TEST(what_is_ambiguous_or_wrong_is_refused_by_line) {
    static const char *const cases[][2] = {
        {"time,dust\n03/04/2026,0\n", "line 2: the time \"03/04/2026\" may have its day or its month first"},
        {"time,dust\n13/04/2026,0\n04/14/2026,0\n", "line 3"},
        {"time,dust\n14.03.26,0\n", "four digits"},
        {"time,dust\n46095.5,0\n", "does not start with a date"},
        {"time,dust\n2026-03-14-12:00,0\n", "a time of day or an offset"},
        {"time,pressure_hpa\n2026-03-14,1100\n2026-03-15,1100\n2026-03-16,700\n", "line 4: pressure_hpa cannot be 700"},
        {"9999-12-31 EGLL 312430Z 26008KT", "line 1: the time is after the year 9999"},
        {"time,dust\n2026-02-29,0\n", "does not exist"},
        {"time,dust\n2026-03-14 10:00 CET,0\n", "offset"},
        {"time,dust\n2026-03-14T10:00Z,0\n2026-03-14T11:00,0\n", "line 3: the time has no zone"},
        {"time,dust\n2026-03-14,0\n2026-03-14,1\n", "line 3 has the time of line 2"},
        {"time,cloud_cover\n2026-03-14,8\n", "line 2: cloud_cover cannot be 8"},
        {"time,temperature_c\n2026-03-14,warm\n", "line 2: temperature_c is \"warm\""},
        {"time;dust;visibility_m\n2026-03-14;0,5;10.000\n", "visibility_m is \"10.000\""},
        {"time;dust;visibility_m\n2026-03-14;0.5;10,000\n", "visibility_m is \"10,000\""},
        {"time;visibility_m\n2026-03-14;4,500\n", "may have decimals or thousands"},
        {"time,temprature_c\n2026-03-14,1\n", "did you mean temperature_c"},
        {"time,dust,humidity,Humidity\n2026-03-14,1,1,1\n", "two columns for humidity"},
        {"when,dust\n2026-03-14,1\n", "\"time\""},
        {"time,dust\n", "no rows"},
        {"time,dust\n2026-03-14,NA\n", "every value is missing"},
        {"A letter.\n", "is not a weather record"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_bad_record(cases[i][0], cases[i][1]);
    }
}

static const char GAPPY[] = "time,temperature_c,pressure_hpa,remark\n2026-03-14 00:00,1,870,\n2026-03-14 01:00,,871,x\n"
                            "2026-03-14 02:00,-9999,NaN\n2026-03-14 03:00,4,870\n2026-03-14 09:00,5,872\n";

TEST(gaps_are_counted_and_guesses_are_told) {
    wlk_record_file *file = read_record(GAPPY);
    assert_int_equal(wlk_record_file_missing(file, WLK_RECORD_TEMPERATURE_C), 2);
    assert_int_equal(wlk_record_file_missing(file, WLK_RECORD_PRESSURE_HPA), 1);
    assert_int_equal(wlk_record_file_missing(file, WLK_RECORD_HUMIDITY), 0);
    assert_true(wlk_record_file_record(file)->flags & WLK_RECORD_STATION_PRESSURE);
    assert_true(has_note(file, "station's") && has_note(file, "remark") &&
                has_note(file, "360 minutes, ends at line 6"));
    wlk_record_file_destroy(file);
}

TEST(a_preset_gives_what_the_columns_do_not) {
    wlk_record_file *file = read_record("time,preset,temperature_c\n2026-03-14T00:00Z,Thunderstorm,30\n"
                                        "2026-03-14T12:00Z,mine,25\n");
    wlk_world *world = world_playing(file);
    const wlk_weather played = weather_at(world, "2026-03-14T00:00Z");
    const wlk_weather storm = preset("thunderstorm");
    assert_near(played.temperature_c, 30, 0);
    assert_near(played.humidity, storm.humidity, 1e-4);
    assert_near(played.storminess, storm.storminess, 0);
    assert_near(played.layers[0].depth_m, storm.layers[0].depth_m, 0);
    assert_true(has_note(file, "not built in"));
    wlk_world_destroy(world);
    wlk_record_file_destroy(file);
}

static const char REPORTS[] = "Reports from the tower\n"
                              "EGLL 010050Z 27010KT 3000 RA OVC008 04/03 Q1001\n"
                              "EGKK 010050Z 27010KT 9999 FEW030 20/03 Q1001\n"
                              "EGLL 312350Z 26008KT 9999 SCT030 06/02 Q1002\n"
                              "EGLL 010020Z VRB02KT 9999 BKN020 15/02\n"
                              "EGLL 010020Z COR VRB02KT 9999 BKN020 05/02\n"
                              "EGLL 302350Z 26008KT CAVOK 07/02 Q1003\n";

TEST(reports_are_ordered_across_a_months_end) {
    wlk_record_file *file = read_near(write_text(RECORD_PATH, REPORTS), "2025-12-28");
    assert_kind(RECORD_PATH, WLK_FILE_METAR);
    assert_int_equal(wlk_record_file_record(file)->rows, 4);
    assert_time(file, 0, "2025-12-30T23:50Z");
    assert_time(file, 3, "2026-01-01T00:50Z");
    for (uint32_t row = 0; row < 4; row++) {
        assert_near(value_of(file, WLK_RECORD_TEMPERATURE_C, row), 7 - row, 0);
    }
    assert_int_equal(wlk_record_file_missing(file, WLK_RECORD_PRESSURE_HPA), 1);
    assert_true(has_note(file, "only EGLL") && has_note(file, "not being reports: 1"));
    wlk_world *world = world_playing(file);
    assert_near(weather_at(world, "2026-01-01T00:20Z").pressure_hpa, 1001.5, 1e-3);
    assert_near(weather_at(world, "2026-01-01T00:20Z").wind_from_deg, 265, 1e-3);
    assert_between(weather_at(world, "2026-01-01T00:50Z").precipitation_mm_h, 2.5, 7.6);
    wlk_world_destroy(world);
    wlk_record_file_destroy(file);

    file = read_near(RECORD_PATH, "2026-06-28"); // June has no 31st
    assert_time(file, 0, "2026-05-30T23:50Z");
    assert_time(file, 3, "2026-06-01T00:50Z");
    wlk_record_file_destroy(file);
}

TEST(an_archive_dates_its_reports) {
    wlk_record_file *file = read_record("201402282350 METAR EGLL 282350Z 26008KT CAVOK 07/02 Q1003=\n"
                                        "2014/03/01 00:20\nEGLL 010020Z 26008KT CAVOK 06/02 Q1003\n");
    assert_time(file, 0, "2014-02-28T23:50Z");
    assert_time(file, 1, "2014-03-01T00:20Z");
    assert_null(wlk_record_file_note(file, 0));
    wlk_record_file_destroy(file);
}

TEST(an_archive_may_be_a_table) {
    wlk_record_file *file =
        read_record("station,valid,metar,snow\nLL,2014-02-28 23:50,EGLL 282350Z 26008KT 07/02 Q1003,0\n"
                    "LL;2014-03-01 00:20;\"METAR EGLL 010020Z 26008KT 06/02 Q1004=\"\n");
    assert_kind(RECORD_PATH, WLK_FILE_METAR);
    assert_time(file, 0, "2014-02-28T23:50Z");
    assert_time(file, 1, "2014-03-01T00:20Z");
    assert_near(value_of(file, WLK_RECORD_PRESSURE_HPA, 0), 1003, 0);
    assert_near(value_of(file, WLK_RECORD_PRESSURE_HPA, 1), 1004, 0);
    wlk_record_file_destroy(file);
}

TEST(a_save_is_known_by_its_signature) {
    assert_kind(write_text(RECORD_PATH, "\x89WLK\r\n\x1a\nand so on"), WLK_FILE_SAVE);
}

TEST(damaged_records_are_read_soundly_or_refused) {
    (void)assert_survives_damage(try_record, write_text(RECORD_PATH, GAPPY));
    (void)assert_survives_damage(try_record, write_text(RECORD_PATH, REPORTS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_reads_the_same_however_it_was_saved),
        cmocka_unit_test(zones_make_times_universal),
        cmocka_unit_test(what_is_ambiguous_or_wrong_is_refused_by_line),
        cmocka_unit_test(gaps_are_counted_and_guesses_are_told),
        cmocka_unit_test(a_preset_gives_what_the_columns_do_not),
        cmocka_unit_test(reports_are_ordered_across_a_months_end),
        cmocka_unit_test(an_archive_dates_its_reports),
        cmocka_unit_test(an_archive_may_be_a_table),
        cmocka_unit_test(a_save_is_known_by_its_signature),
        cmocka_unit_test(damaged_records_are_read_soundly_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
