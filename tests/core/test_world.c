#include "fixture.h"

#include <limits.h>

static wlk_status create_on(ledger *book, wlk_world **world) {
    return wlk_world_create(
        &(wlk_world_desc){.size = sizeof(wlk_world_desc), .threads = 1, .allocator = allocator_of(book)}, world);
}

TEST(running_out_of_memory_at_any_point_is_reported_and_leaks_nothing) {
    const wlk_weather fog = preset("fog");
    wlk_status status = WLK_OUT_OF_MEMORY;
    int allowed = 0;
    for (; status != WLK_OK; allowed++) {
        ledger book = {.allowed = allowed};
        wlk_world *world = NULL;
        status = create_on(&book, &world);
        assert_true((status == WLK_OK) == (world != NULL));
        if (world) {
            status = wlk_world_force_weather(world, &fog, 0);
            assert_setting(wlk_world_settings(world), "weather.preset", status == WLK_OK ? "custom" : "auto");
        }
        if (status != WLK_OK) {
            assert_refused(status, WLK_OUT_OF_MEMORY, "memory");
        }
        wlk_world_destroy(world);
        assert_int_equal(book.held, 0);
    }
    assert_true(allowed > 3);
}

TEST(a_running_world_allocates_nothing) {
    const wlk_weather fog = preset("fog");
    ledger book = {.allowed = INT_MAX};
    wlk_world *world = NULL;
    assert_ok(create_on(&book, &world));
    assert_ok(wlk_world_force_weather(world, &fog, 0));
    const int given = book.given;
    for (int frame = 0; frame < 100; frame++) {
        assert_ok(wlk_world_advance(world, 0.1));
        assert_ok(wlk_world_set_number(world, "weather.wind_speed_ms", frame));
        assert_ok(wlk_world_force_weather(world, &fog, 0));
    }
    assert_int_equal(book.given, given);
    wlk_world_destroy(world);
}

TEST(a_world_copies_its_settings_and_refuses_an_unknown_preset) {
    wlk_settings *settings = NULL;
    wlk_world *world = NULL;
    assert_ok(wlk_settings_create(NULL, &settings));
    const wlk_world_desc desc = {.size = sizeof desc, .settings = settings};
    assert_ok(wlk_settings_set(settings, "weather.preset", "blizard"));
    assert_refused(wlk_world_create(&desc, &world), WLK_NOT_FOUND, "\"blizzard\"?");
    assert_null(world);
    assert_ok(wlk_settings_set(settings, "weather.preset", "blizzard"));
    assert_ok(wlk_world_create(&desc, &world));
    wlk_settings_destroy(settings);
    assert_true(weather_of(world).snow_fraction == 1.0f);
    wlk_world_destroy(world);
}

TEST(only_the_part_of_a_struct_that_both_sides_know_is_written) {
    wlk_world *world = default_world();
    wlk_place older = {.size = offsetof(wlk_place, elevation_m), .elevation_m = -1.0};
    assert_ok(wlk_world_place(world, &older));
    assert_true(older.longitude_deg == 7.0 && older.elevation_m == -1.0);
    struct {
        wlk_place place;
        double appended;
    } newer = {{.size = sizeof newer}, -1.0};
    assert_ok(wlk_world_place(world, &newer.place));
    assert_true(newer.place.size == sizeof newer && newer.place.latitude_deg == 45.0 && newer.appended == -1.0);
    assert_refused(wlk_world_place(world, &(wlk_place){0}), WLK_INVALID, "sizeof(wlk_place)");
    wlk_world_destroy(world);
}

TEST(a_bad_description_is_refused) {
    wlk_world *world = NULL;
    wlk_world_desc desc = {0};
    assert_refused(wlk_world_create(&desc, &world), WLK_INVALID, "wlk_world_desc.size");
    desc = (wlk_world_desc){.size = sizeof desc, .threads = 100000};
    assert_refused(wlk_world_create(&desc, &world), WLK_INVALID, "100000");
    desc = (wlk_world_desc){.size = sizeof desc, .allocator = {.allocate = ledger_allocate}};
    assert_refused(wlk_world_create(&desc, &world), WLK_INVALID, "release");
}

TEST(null_arguments_are_refused) {
    wlk_world *world = default_world();
    const wlk_settings *settings = wlk_world_settings(world);
    const wlk_status statuses[] = {
        wlk_world_create(NULL, NULL),
        wlk_world_set(NULL, "seed", "1"),
        wlk_world_set(world, NULL, "1"),
        wlk_world_set(world, "seed", NULL),
        wlk_world_set_number(NULL, "seed", 1),
        wlk_world_advance(NULL, 1),
        wlk_world_settle(NULL),
        wlk_world_clocks(NULL, NULL),
        wlk_world_clocks(world, NULL),
        wlk_world_set_time(NULL, 0),
        wlk_world_place(NULL, NULL),
        wlk_world_sun(NULL, NULL),
        wlk_world_sun(world, NULL),
        wlk_world_weather(NULL, NULL),
        wlk_world_force_weather(NULL, NULL, 0),
        wlk_world_force_weather(world, NULL, 0),
        wlk_preset_define(world, NULL, NULL),
        wlk_preset_get(NULL, NULL, NULL),
        wlk_preset_get(NULL, "fog", NULL),
        wlk_settings_create(NULL, NULL),
        wlk_settings_set(NULL, "seed", "1"),
        wlk_settings_get(settings, "seed", NULL),
        wlk_settings_get_number(settings, "seed", NULL),
        wlk_setting_info_get(0, NULL),
        wlk_time_parse(NULL, 0, NULL),
        wlk_time_format(0, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        assert_refused(statuses[i], WLK_INVALID, "null");
    }
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_memory_at_any_point_is_reported_and_leaks_nothing),
        cmocka_unit_test(a_running_world_allocates_nothing),
        cmocka_unit_test(a_world_copies_its_settings_and_refuses_an_unknown_preset),
        cmocka_unit_test(only_the_part_of_a_struct_that_both_sides_know_is_written),
        cmocka_unit_test(a_bad_description_is_refused),
        cmocka_unit_test(null_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
