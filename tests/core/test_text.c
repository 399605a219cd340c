#include "base/number.h"
#include "fixture.h"

#include <locale.h>

static double scanned(const char *text) {
    double value = 0.0;
    assert_int_equal(wlk_number_scan(text, strlen(text), &value), strlen(text));
    return value;
}

TEST(numbers_are_rounded_as_strtod_rounds_them) {
    for (uint64_t i = 0; i < 20000; i++) {
        char text[400];
        const double value = sample("digits", i, -1, 1) * pow(10.0, sample("size", i, -1, 1) * (i % 4 ? 8 : 300));
        (void)snprintf(text, sizeof text, i % 2 ? "%.*f" : "%.*e", (int)(i % 23), value);
        assert_true(scanned(text) == strtod(text, NULL));
    }
    assert_true(scanned("9007199254740993") == 9007199254740992.0); // a tie, to the even
    assert_true(scanned("9007199254740993.0000000000000000000000000000000000000000000000000000000001") ==
                9007199254740994.0);
    assert_true(scanned("1e-99999999999999999999") == 0.0 && scanned("0e999") == 0.0);
}

TEST(a_scan_takes_only_the_number) {
    static const struct {
        const char *text;
        size_t taken;
    } cases[] = {{"12.5m", 4}, {"-.5", 3}, {"5.", 2}, {"1e", 1}, {"1e+", 1}, {"1E-3x", 4}, {"1,5", 1},  {"0x10", 1},
                 {"", 0},      {".", 0},   {"-", 0},  {" 1", 0}, {"nan", 0}, {"inf", 0},   {"1e999", 0}};
    double value = 0.0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(wlk_number_scan(cases[i].text, strlen(cases[i].text), &value), cases[i].taken);
    }
    const char unterminated[] = {'1', '2', '3'};
    assert_int_equal(wlk_number_scan(unterminated, 2, &value), 2);
    assert_true(value == 12.0);
}

TEST(written_numbers_are_short_and_read_back_exactly) {
    assert_string_equal(wlk_format_number(0.1).text, "0.1");
    assert_string_equal(wlk_format_number(-1200.0).text, "-1200");
    assert_string_equal(wlk_format_number(0.00025).text, "0.00025");
    assert_string_equal(wlk_format_number(1.5e-20).text, "1.5e-20");
    assert_string_equal(wlk_format_number(0.0).text, "0");
    assert_string_equal(wlk_format_float(0.3f).text, "0.3");
    for (uint64_t i = 0; i < 5000; i++) {
        const double value = sample("digits", i, -1, 1) * pow(10.0, sample("size", i, -1, 1) * (i % 4 ? 20 : 308));
        assert_true(scanned(wlk_format_number(value).text) == value);
    }
}

TEST(a_locale_with_a_decimal_comma_changes_nothing) {
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
        print_message("skipped: the locale de_DE.UTF-8 is not installed\n");
        skip();
    }
    const double value = scanned("0.12345678901234567890");
    const wlk_number_text written = wlk_format_number(2.5);
    (void)setlocale(LC_NUMERIC, "C");
    assert_true(value == 0.12345678901234567890);
    assert_string_equal(written.text, "2.5");
}

TEST(name_distance_counts_edits_and_swaps) {
    assert_int_equal(wlk_name_distance("kitten", "sitting"), 3);
    assert_int_equal(wlk_name_distance("thunderstrom", "thunderstorm"), 1);
    assert_int_equal(wlk_name_distance("FOG", "fog"), 0);
    assert_int_equal(wlk_name_distance("[", "{"), 1);
    assert_int_equal(wlk_name_distance("", "rain"), 4);
    char overlong[1001] = "";
    memset(overlong, 'x', sizeof overlong - 1);
    assert_int_equal(wlk_name_distance(overlong, "x"), 999);
    assert_int_equal(wlk_name_distance(overlong, overlong), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_rounded_as_strtod_rounds_them),
        cmocka_unit_test(a_scan_takes_only_the_number),
        cmocka_unit_test(written_numbers_are_short_and_read_back_exactly),
        cmocka_unit_test(a_locale_with_a_decimal_comma_changes_nothing),
        cmocka_unit_test(name_distance_counts_edits_and_swaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
