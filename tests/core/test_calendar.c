#include "astro/calendar.h"
#include "fixture.h"

#include <time.h>

static void assert_written(wlk_time time, const char *wanted) {
    char text[WLK_TIME_TEXT_BYTES];
    assert_ok(wlk_time_format(time, text));
    assert_string_equal(text, wanted);
}

TEST(dates_agree_with_gmtime_from_year_1_to_9999) {
    for (uint64_t i = 0; i < 5000; i++) {
        const time_t seconds = (time_t)sample("time", i, -62135596800.0, 253402300799.0);
        const struct tm *t = gmtime(&seconds);
        char text[80];
        (void)snprintf(text, sizeof text, "%04d-%02d-%02dT%02d:%02d:%02dZ", t->tm_year + 1900, t->tm_mon + 1,
                       t->tm_mday, t->tm_hour, t->tm_min, t->tm_sec);
        assert_written(seconds * WLK_SECOND, text);
        assert_int_equal(utc(text), seconds * WLK_SECOND);
    }
}

TEST(every_spelling_of_an_instant_is_that_instant) {
    static const char *const spellings[] = {"2026-07-14T17:00",    "2026-07-14 17:00:00.000", "2026-07-15T00:00Z",
                                            "2026-07-14T24:00z",   "2026-07-15T05:30+0530",   "2026-07-14T20:30-03:30",
                                            "2026-07-15T02:00+02", "2026-07-14T23:59:60Z"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        wlk_time time = 0;
        assert_ok(wlk_time_parse(spellings[i], -7.0, &time));
        assert_int_equal(time, utc("2026-07-15"));
    }
}

TEST(fractions_of_a_second_survive_on_both_sides_of_1970) {
    assert_written(utc("2026-01-01T00:00:10.25"), "2026-01-01T00:00:10.25Z");
    assert_written(-1, "1969-12-31T23:59:59.999999Z");
    assert_written(WLK_FIRST_TIME, "0001-01-01T00:00:00Z");
    assert_written(WLK_LAST_TIME, "9999-12-31T23:59:59.999999Z");
}

TEST(a_bad_time_is_quoted_and_changes_nothing) {
    static const char *const bad[] = {"2026-02-30T12:00",    "2100-02-29",         "2026-13-01",
                                      "0000-01-01",          "2026-7-14",          "2026-07-14T",
                                      "2026-07-14T24:01",    "2026-07-14T12:60",   "noon",
                                      "2026-07-14T12:00+15", "2026-07-14T12:00x",  "2026-07-14T12:00:00.",
                                      "0001-01-01T00:00",    "9999-12-31T23:00-02"};
    wlk_time time = 7;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_refused(wlk_time_parse(bad[i], 1.0, &time), WLK_INVALID, bad[i]);
    }
    assert_refused(wlk_time_parse("", 0.0, &time), WLK_INVALID, "not a time");
    assert_refused(wlk_time_parse("2026-07-14", (double)NAN, &time), WLK_INVALID, "offset");
    assert_int_equal(time, 7);
    char text[WLK_TIME_TEXT_BYTES];
    assert_refused(wlk_time_format(INT64_MIN, text), WLK_INVALID, "9999");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dates_agree_with_gmtime_from_year_1_to_9999),
        cmocka_unit_test(every_spelling_of_an_instant_is_that_instant),
        cmocka_unit_test(fractions_of_a_second_survive_on_both_sides_of_1970),
        cmocka_unit_test(a_bad_time_is_quoted_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
