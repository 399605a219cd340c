// Pausing and skipping the calendar, forecasts, and the sun's events.
#include "astro/calendar.h"
#include "astro/low_sun.h"
#include "fixture.h"

#include <welkin/welkin.h>

enum {
    HOURS = 96
};

typedef struct forecast {
    int count;
    wlk_outlook outlooks[HOURS];
    wlk_weather weather[HOURS];
} forecast;

static bool note_row(void *user, const wlk_outlook *outlook, const wlk_weather *weather) {
    forecast *told = user;
    told->outlooks[told->count] = *outlook;
    told->weather[told->count++] = *weather;
    return told->count < HOURS;
}

static uint64_t checksum_of(const wlk_world *world) {
    uint64_t checksum = 0;
    assert_ok(wlk_world_checksum(world, &checksum));
    return checksum;
}

TEST(a_forecast_changes_nothing_and_comes_true_by_stepping_and_by_skipping) {
    static const char *const SOURCES[] = {"climate", "biome"};
    static forecast told;
    for (int run = 0; run < 4; run++) {
        wlk_world *world = default_world();
        assert_ok(wlk_world_set_number(world, "seed", run));
        assert_ok(wlk_world_set(world, "weather.source", SOURCES[run % 2]));
        assert_ok(wlk_world_set(world, "clock.scale", "300"));
        assert_ok(wlk_timeline_add(world, &(wlk_cue){sizeof(wlk_cue), WLK_CUE_FORCE, "06:10", "hail", "", 7200}));
        assert_ok(wlk_timeline_add(world, &(wlk_cue){sizeof(wlk_cue), WLK_CUE_RELEASE, "08:30", "", "", 3600}));
        assert_ok(wlk_world_advance(world, 7));
        assert_ok(wlk_world_force_preset(world, "fog", 30));
        const uint64_t before = checksum_of(world);
        told.count = 0;
        assert_ok(wlk_world_forecast(world, 3600, 1000, note_row, &told));
        assert_int_equal(told.count, HOURS);
        assert_int_equal(checksum_of(world), before);

        int changes = 0;
        for (int hour = 0; hour < HOURS; hour++) {
            wlk_outlook outlook = {.size = sizeof outlook};
            assert_ok(wlk_world_outlook(world, &outlook));
            assert_int_equal(outlook.time, told.outlooks[hour].time);
            assert_string_equal(outlook.preset, told.outlooks[hour].preset);
            assert_near(weather_of(world).temperature_c, told.weather[hour].temperature_c, 1e-3);
            assert_near(weather_of(world).precipitation_mm_h, told.weather[hour].precipitation_mm_h, 1e-3);
            changes += hour > 0 && strcmp(outlook.preset, told.outlooks[hour - 1].preset) != 0;
            assert_ok(run < 2 ? wlk_world_advance(world, 12) : wlk_world_skip(world, 3600));
        }
        assert_true(changes >= 8);
        wlk_world_destroy(world);
    }
}

TEST(a_skip_moves_the_calendar_and_the_sky_but_passes_no_tick) {
    wlk_world *world = default_world();
    assert_ok(wlk_world_set(world, "clock.scale", "10"));
    assert_ok(wlk_world_advance(world, 0.25));
    const wlk_clocks before = clocks_of(world);
    assert_ok(wlk_world_skip(world, 86400.5));
    assert_int_equal(clocks_of(world).ticks, before.ticks);
    assert_int_equal(clocks_of(world).calendar - before.calendar, 86400500000);
    assert_near(clocks_of(world).sky_us - before.sky_us, 8640050000, 30);

    const uint64_t checksum = checksum_of(world);
    assert_refused(wlk_world_skip(world, -1), WLK_INVALID, "-1 seconds");
    assert_refused(wlk_world_skip(world, NAN), WLK_INVALID, "seconds");
    assert_refused(wlk_world_skip(world, 1e10), WLK_TOO_LARGE, "century");
    assert_refused(wlk_world_forecast(world, 4e9, 2, note_row, NULL), WLK_TOO_LARGE, "century");
    assert_int_equal(checksum_of(world), checksum);
    assert_ok(wlk_world_set_time(world, utc("9999-12-31T00:00")));
    assert_refused(wlk_world_skip(world, 86400), WLK_TOO_LARGE, "9999");
    assert_refused(wlk_world_forecast(world, 3600, 30, note_row, NULL), WLK_INVALID, "10000");
    wlk_world_destroy(world);
}

TEST(a_paused_calendar_keeps_its_scale_and_can_still_be_skipped) {
    wlk_world *world = default_world();
    const wlk_time start = clocks_of(world).calendar;
    assert_ok(wlk_world_set(world, "clock.scale", "60"));
    assert_ok(wlk_world_set(world, "clock.paused", "true"));
    assert_ok(wlk_world_advance(world, 100));
    assert_int_equal(clocks_of(world).calendar, start);
    assert_ok(wlk_world_skip(world, 7200));
    assert_ok(wlk_world_set(world, "clock.paused", "false"));
    assert_ok(wlk_world_advance(world, 60));
    assert_int_equal(clocks_of(world).calendar, start + 3 * WLK_HOUR);
    wlk_world_destroy(world);
}

TEST(the_quick_sun_is_within_two_hundredths_of_a_degree_of_the_precise_one) {
    for (uint64_t i = 0; i < 2000; i++) {
        const wlk_time time = (wlk_time)sample("time", i, (double)utc("1950-01-01"), (double)utc("2100-01-01"));
        const double latitude = sample("latitude", i, -90, 90);
        const double longitude = sample("longitude", i, -180, 180);
        wlk_sun sun = {.size = sizeof sun};
        assert_ok(wlk_sun_at(time, latitude, longitude, &sun));
        assert_near(asin(wlk_sun_rise(time, latitude, longitude)) * 57.29577951308232, sun.elevation_deg, 0.02);
    }
}

// Checks the sun's events that are waiting, and counts them.
static int take_sun_events(wlk_world *world, wlk_event_kind *last) {
    wlk_place place = {.size = sizeof place};
    assert_ok(wlk_world_place(world, &place));
    int count = 0;
    for (wlk_event event = {.size = sizeof event}; wlk_world_poll(world, &event) == WLK_OK;) {
        if (event.kind == WLK_EVENT_SUNRISE || event.kind == WLK_EVENT_SUNSET) {
            wlk_sun sun = {.size = sizeof sun};
            assert_ok(wlk_sun_at(event.time, place.latitude_deg, place.longitude_deg, &sun));
            assert_near(sun.elevation_deg, -0.8333, 0.03);
            assert_true((sun.azimuth_deg < 180) == (event.kind == WLK_EVENT_SUNRISE));
            assert_int_not_equal(event.kind, *last);
            *last = event.kind;
            count++;
        }
    }
    return count;
}

TEST(the_sun_rises_and_sets_once_a_day_but_not_in_the_polar_summer) {
    wlk_world *world = default_world();
    wlk_event_kind last = WLK_EVENT_SUNRISE;
    assert_ok(wlk_world_skip(world, 10 * 86400));
    assert_int_equal(take_sun_events(world, &last), 20);
    assert_ok(wlk_world_set(world, "clock.scale", "720"));
    assert_ok(wlk_world_advance(world, 240));
    assert_int_equal(take_sun_events(world, &last), 4);
    assert_ok(wlk_world_set(world, "place.latitude_deg", "78"));
    assert_ok(wlk_world_skip(world, 10 * 86400));
    assert_int_equal(take_sun_events(world, &last), 0);
    wlk_world_destroy(world);
}

TEST(a_full_queue_keeps_the_latest_events_and_counts_the_rest) {
    wlk_world *world = default_world();
    assert_ok(wlk_world_set(world, "weather.preset", "clear"));
    assert_ok(wlk_world_skip(world, 200 * 86400));
    wlk_event event = {.size = sizeof event};
    assert_ok(wlk_world_poll(world, &event));
    assert_between(event.dropped, 400 - 256, 403 - 256); // the seasons turn too
    assert_ok(wlk_world_poll(world, &event));
    assert_int_equal(event.dropped, 0);
    wlk_world_destroy(world);
}

TEST(dates_and_times_convert_both_ways_in_every_year) {
    for (uint64_t i = 0; i < 20000; i++) {
        const wlk_time time = (wlk_time)sample("time", i, (double)(WLK_FIRST_TIME - WLK_DAY), (double)WLK_LAST_TIME);
        const wlk_date date = wlk_date_of(time);
        assert_between(date.day, 1, wlk_days_in_month(date.year, date.month));
        assert_int_equal(wlk_date_start(date), wlk_time_floor(time, WLK_DAY));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forecast_changes_nothing_and_comes_true_by_stepping_and_by_skipping),
        cmocka_unit_test(a_skip_moves_the_calendar_and_the_sky_but_passes_no_tick),
        cmocka_unit_test(a_paused_calendar_keeps_its_scale_and_can_still_be_skipped),
        cmocka_unit_test(the_quick_sun_is_within_two_hundredths_of_a_degree_of_the_precise_one),
        cmocka_unit_test(the_sun_rises_and_sets_once_a_day_but_not_in_the_polar_summer),
        cmocka_unit_test(a_full_queue_keeps_the_latest_events_and_counts_the_rest),
        cmocka_unit_test(dates_and_times_convert_both_ways_in_every_year),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
