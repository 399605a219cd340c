#include "fixture.h"

static wlk_settings *default_settings(void) {
    wlk_settings *settings = NULL;
    assert_ok(wlk_settings_create(NULL, &settings));
    return settings;
}

static wlk_setting_info row(uint32_t index) {
    wlk_setting_info info = {.size = sizeof info};
    assert_ok(wlk_setting_info_get(index, &info));
    return info;
}

TEST(every_setting_has_its_own_name_a_help_and_its_default) {
    wlk_settings *settings = default_settings();
    for (uint32_t i = 0; i < wlk_setting_count(); i++) {
        assert_true(strlen(row(i).help) > 10);
        assert_setting(settings, row(i).name, row(i).default_value);
        for (uint32_t j = 0; j < i; j++) {
            assert_string_not_equal(row(i).name, row(j).name);
        }
    }
    wlk_setting_info info = {.size = sizeof info};
    assert_refused(wlk_setting_info_get(wlk_setting_count(), &info), WLK_NOT_FOUND, "index");
    wlk_settings_destroy(settings);
}

TEST(every_range_includes_its_ends_and_nothing_beyond) {
    wlk_settings *settings = default_settings();
    for (uint32_t i = 0; i < wlk_setting_count(); i++) {
        const wlk_setting_info info = row(i);
        assert_refused(wlk_settings_set_number(settings, info.name, (double)NAN), WLK_INVALID, info.name);
        if (info.type != WLK_SETTING_TEXT) {
            double value = 0.0;
            assert_ok(wlk_settings_set_number(settings, info.name, info.min));
            assert_ok(wlk_settings_set_number(settings, info.name, info.max));
            assert_refused(wlk_settings_set_number(settings, info.name, info.min - 1), WLK_INVALID, info.name);
            assert_refused(wlk_settings_set_number(settings, info.name, info.max + 1), WLK_INVALID, info.name);
            assert_ok(wlk_settings_get_number(settings, info.name, &value));
            assert_true(value == info.max);
        }
    }
    wlk_settings_destroy(settings);
}

TEST(any_value_survives_being_written_and_read_and_touches_no_other) {
    wlk_settings *settings = default_settings();
    for (uint32_t i = 0; i < wlk_setting_count(); i++) {
        const wlk_setting_info info = row(i);
        assert_setting(settings, info.name, info.default_value);
        if (info.type != WLK_SETTING_TEXT) {
            const double drawn = sample("value", i, info.min, info.max);
            const double wanted = info.type == WLK_SETTING_NUMBER ? drawn : round(drawn);
            char text[WLK_SETTING_TEXT_BYTES];
            double value = 0.0;
            assert_ok(wlk_settings_set_number(settings, info.name, wanted));
            assert_ok(wlk_settings_get(settings, info.name, text));
            assert_ok(wlk_settings_set(settings, info.name, info.default_value));
            assert_ok(wlk_settings_set(settings, info.name, text));
            assert_ok(wlk_settings_get_number(settings, info.name, &value));
            assert_true(value == wanted);
        }
    }
    wlk_settings_destroy(settings);
}

TEST(a_bad_value_is_named_and_changes_nothing) {
    static const struct {
        const char *name, *value, *message;
    } cases[] = {
        {"weather.cloud_cover", "nan", "weather.cloud_cover cannot be \"nan\": give a number from 0 to 1, or auto"},
        {"weather.cloud_cover", "0,5", "0,5"},
        {"weather.cloud_cover", "", "cannot be \"\""},
        {"place.latitude_deg", "95", "-90 to 90 deg"},
        {"seed", "1.5", "whole number"},
        {"seed", "auto", "seed"},
        {"sky.sun_disc", "maybe", "true or false"},
        {"terrain.file_format", "f23le", "did you mean \"f32le\""},
        {"clock.start", "2026-02-30T12:00", "2026-02-30"},
        {"weather.preset", "0123456789012345678901234567890123456789012345678901234567890123", "at most 63"},
    };
    wlk_settings *settings = default_settings();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char before[WLK_SETTING_TEXT_BYTES];
        assert_ok(wlk_settings_get(settings, cases[i].name, before));
        assert_refused(wlk_settings_set(settings, cases[i].name, cases[i].value), WLK_INVALID, cases[i].message);
        assert_setting(settings, cases[i].name, before);
    }
    wlk_settings_destroy(settings);
}

TEST(a_misspelt_name_is_offered_the_nearest) {
    static const char *const cases[][2] = {
        {"weather.clod_cover", "\"weather.cloud_cover\"?"},
        {"cloud_cover", "\"weather.cloud_cover\"?"},
        {"weather.wind_speed", "\"weather.wind_speed_ms\"?"},
        {"latitude", "\"place.latitude_deg\"?"},
        {"Seed", "\"seed\"?"},
    };
    wlk_settings *settings = default_settings();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(wlk_settings_set(settings, cases[i][0], "1"), WLK_NOT_FOUND, cases[i][1]);
    }
    wlk_settings_destroy(settings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_has_its_own_name_a_help_and_its_default),
        cmocka_unit_test(every_range_includes_its_ends_and_nothing_beyond),
        cmocka_unit_test(any_value_survives_being_written_and_read_and_touches_no_other),
        cmocka_unit_test(a_bad_value_is_named_and_changes_nothing),
        cmocka_unit_test(a_misspelt_name_is_offered_the_nearest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
