#include "astro/calendar.h"
#include "astro/place.h"
#include "fixture.h"

static wlk_place place_of(const wlk_world *world) {
    wlk_place place = {.size = sizeof place};
    assert_ok(wlk_world_place(world, &place));
    return place;
}

TEST(a_second_is_64_ticks_at_any_frame_rate) {
    for (int rate = 1; rate <= 240; rate++) {
        wlk_world *world = default_world();
        for (int frame = 1; frame <= 3 * rate; frame++) {
            assert_ok(wlk_world_advance(world, 1.0 / rate));
            assert_int_equal(clocks_of(world).ticks, frame * WLK_TICKS_PER_SECOND / rate);
        }
        assert_near(clocks_of(world).tick_fraction, 0, 1e-6);
        wlk_world_destroy(world);
    }
}

TEST(scaled_clocks_do_not_depend_on_how_time_is_cut) {
    wlk_world *worlds[] = {default_world(), default_world()};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        assert_ok(wlk_world_set(worlds[i], "clock.scale", "0.3333333"));
        assert_ok(wlk_world_set(worlds[i], "clock.sky_scale", "17.77"));
    }
    double total = 0.0;
    for (uint64_t frame = 0; frame < 5000; frame++) {
        assert_ok(wlk_world_advance(worlds[0], sample("frame", frame, 0, 0.05)));
        total += sample("frame", frame, 0, 0.05);
    }
    assert_ok(wlk_world_advance(worlds[1], total));
    const wlk_clocks cut = clocks_of(worlds[0]);
    const wlk_clocks whole = clocks_of(worlds[1]);
    assert_true(cut.ticks == whole.ticks && cut.calendar == whole.calendar && cut.sky_us == whole.sky_us);
    assert_near(cut.sky_us, 17.77 * (double)cut.motion_us, 0.5);
    assert_near((double)cut.ticks + (double)cut.tick_fraction, total * WLK_TICKS_PER_SECOND, 1e-5);
    wlk_world_destroy(worlds[0]);
    wlk_world_destroy(worlds[1]);
}

TEST(a_new_scale_holds_from_the_moment_it_is_set) {
    wlk_world *world = default_world();
    const wlk_time start = clocks_of(world).calendar;
    assert_ok(wlk_world_advance(world, 10.0));
    assert_ok(wlk_world_set(world, "clock.scale", "3600"));
    assert_ok(wlk_world_set(world, "clock.sky_scale", "0"));
    assert_ok(wlk_world_advance(world, 2.0));
    const wlk_clocks clocks = clocks_of(world);
    assert_int_equal(clocks.motion_us, 12 * WLK_SECOND);
    assert_int_equal(clocks.calendar - start, 10 * WLK_SECOND + 2 * WLK_HOUR);
    assert_int_equal(clocks.sky_us, 10 * WLK_SECOND);
    wlk_world_destroy(world);
}

TEST(setting_the_calendar_back_leaves_the_other_clocks) {
    wlk_world *world = default_world();
    assert_ok(wlk_world_advance(world, 5.0));
    assert_ok(wlk_world_set_time(world, utc("1960-01-01")));
    assert_ok(wlk_world_advance(world, 1.0));
    assert_int_equal(clocks_of(world).calendar, utc("1960-01-01T00:00:01"));
    assert_int_equal(clocks_of(world).sky_us, 6 * WLK_SECOND);
    assert_ok(wlk_world_set(world, "clock.start", "2030-03-01T06:00Z"));
    assert_int_equal(clocks_of(world).calendar, utc("2030-03-01T06:00"));
    wlk_world_destroy(world);
}

TEST(an_impossible_advance_changes_nothing) {
    wlk_world *world = default_world();
    assert_ok(wlk_world_set_time(world, utc("9999-12-31")));
    assert_refused(wlk_world_advance(world, -0.5), WLK_INVALID, "-0.5");
    assert_refused(wlk_world_advance(world, (double)NAN), WLK_INVALID, "nan");
    assert_refused(wlk_world_advance(world, 1e308), WLK_TOO_LARGE, "9999");
    assert_refused(wlk_world_advance(world, 86400.01), WLK_TOO_LARGE, "9999");
    assert_refused(wlk_world_set_time(world, INT64_MIN), WLK_INVALID, "9999");
    assert_true(clocks_of(world).ticks == 0 && clocks_of(world).tick_fraction == 0.0f);
    assert_int_equal(clocks_of(world).calendar, utc("9999-12-31"));
    wlk_world_destroy(world);
}

TEST(one_advance_is_at_most_a_day_and_a_century_of_the_calendar) {
    wlk_world *world = default_world();
    assert_refused(wlk_world_advance(world, 1e9), WLK_TOO_LARGE, "a day");
    assert_refused(wlk_world_advance(world, 86400.01), WLK_TOO_LARGE, "a day");
    assert_ok(wlk_world_set(world, "clock.scale", "1e7"));
    assert_refused(wlk_world_advance(world, 316), WLK_TOO_LARGE, "a century");
    assert_true(clocks_of(world).ticks == 0 && clocks_of(world).tick_fraction == 0.0f);
    wlk_world_destroy(world);
}

TEST(the_place_is_its_setting_else_the_terrains_else_the_default) {
    wlk_world *world = default_world();
    wlk_place place = place_of(world);
    assert_true(place.latitude_deg == 45 && place.longitude_deg == 7 && place.elevation_m == 0);
    assert_ok(wlk_world_set(world, "place.latitude_deg", "-33"));
    wlk_place_suggest(world, 43.9, 246.5, 1800.0);
    place = place_of(world);
    assert_true(place.latitude_deg == -33 && place.longitude_deg == -113.5 && place.elevation_m == 1800);
    assert_true(place.utc_offset_h == -8.0f);
    assert_ok(wlk_world_set(world, "place.latitude_deg", "auto"));
    assert_true(place_of(world).latitude_deg == 43.9);
    wlk_world_destroy(world);
}

TEST(a_local_start_follows_the_place_until_the_first_tick) {
    wlk_world *world = default_world();
    assert_ok(wlk_world_set(world, "clock.start", "2026-07-14T16:00"));
    wlk_place_suggest(world, 43.9, -113.5, 1800.0);
    assert_int_equal(clocks_of(world).calendar, utc("2026-07-15T00:00"));
    assert_ok(wlk_world_set(world, "place.utc_offset_h", "5.75"));
    assert_ok(wlk_world_advance(world, 1.0));
    assert_ok(wlk_world_set(world, "place.utc_offset_h", "0"));
    assert_int_equal(clocks_of(world).calendar, utc("2026-07-14T10:15:01"));
    wlk_world_destroy(world);
}

TEST(the_default_sun_is_high_in_the_west_and_sets) {
    wlk_world *world = default_world();
    wlk_sun sun = {.size = sizeof sun};
    assert_ok(wlk_world_sun(world, &sun));
    assert_between(sun.elevation_deg, 35, 55);
    assert_between(sun.azimuth_deg, 240, 280);
    assert_ok(wlk_world_advance(world, 6 * 3600.0));
    assert_ok(wlk_world_sun(world, &sun));
    assert_true(sun.elevation_deg < 0);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_second_is_64_ticks_at_any_frame_rate),
        cmocka_unit_test(scaled_clocks_do_not_depend_on_how_time_is_cut),
        cmocka_unit_test(a_new_scale_holds_from_the_moment_it_is_set),
        cmocka_unit_test(setting_the_calendar_back_leaves_the_other_clocks),
        cmocka_unit_test(an_impossible_advance_changes_nothing),
        cmocka_unit_test(one_advance_is_at_most_a_day_and_a_century_of_the_calendar),
        cmocka_unit_test(the_place_is_its_setting_else_the_terrains_else_the_default),
        cmocka_unit_test(a_local_start_follows_the_place_until_the_first_tick),
        cmocka_unit_test(the_default_sun_is_high_in_the_west_and_sets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
