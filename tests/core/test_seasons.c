#include "core/game.h"

static wlk_season season_at(wlk_world *world, wlk_time time) {
    wlk_season season = {.size = sizeof season};
    assert_ok(wlk_world_set_time(world, time));
    assert_ok(wlk_world_season(world, &season));
    return season;
}

static bool next_turn(wlk_world *world, wlk_event *event) {
    *event = (wlk_event){.size = sizeof *event};
    while (wlk_world_poll(world, event) == WLK_OK) {
        if (event->kind == WLK_EVENT_SEASON) {
            return true;
        }
    }
    return false;
}

TEST(the_hemispheres_have_opposite_seasons) {
    static const struct {
        const char *time;
        wlk_season_name north, south;
    } cases[] = {
        {"0001-01-01", WLK_SEASON_WINTER, WLK_SEASON_SUMMER},
        {"2028-02-29T23:59", WLK_SEASON_WINTER, WLK_SEASON_SUMMER},
        {"2028-03-01", WLK_SEASON_SPRING, WLK_SEASON_AUTUMN},
        {"2026-08-31", WLK_SEASON_SUMMER, WLK_SEASON_WINTER},
        {"1969-11-30", WLK_SEASON_AUTUMN, WLK_SEASON_SPRING},
        {"9999-12-31", WLK_SEASON_WINTER, WLK_SEASON_SUMMER},
    };
    wlk_world *north = default_world();
    wlk_world *south = WORLD_WITH("place.latitude_deg", "-40");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(season_at(north, utc(cases[i].time)).name, cases[i].north);
        assert_int_equal(season_at(south, utc(cases[i].time)).name, cases[i].south);
    }
    assert_near(season_at(north, utc("0001-01-01")).progress, 31.0 / 90, 1e-6);
    assert_near(season_at(north, utc("2026-07-17")).progress, 0.5, 1e-6);
    wlk_world_destroy(north);
    wlk_world_destroy(south);
}

TEST(trees_blossom_turn_and_shed_in_their_months_but_not_in_the_tropics) {
    wlk_world *world = default_world();
    assert_near(season_at(world, utc("2026-04-22")).blossom, 1, 0);
    const wlk_season july = season_at(world, utc("2026-07-15"));
    assert_near(july.blossom + july.autumn_color + july.leaf_fall, 0, 0);
    const wlk_season october = season_at(world, utc("2026-10-28"));
    assert_near(october.autumn_color, 1, 0);
    assert_between(october.leaf_fall, 0.01, 0.5);
    assert_near(season_at(world, utc("2026-01-15")).leaf_fall, 1, 0);
    assert_ok(wlk_world_set(world, "place.latitude_deg", "10"));
    assert_near(season_at(world, utc("2026-01-15")).leaf_fall, 0, 0);
    wlk_world_destroy(world);
}

TEST(foliage_changes_smoothly_through_every_turn_of_the_year) {
    wlk_world *world = WORLD_WITH("place.latitude_deg", "-50");
    const wlk_time start = utc("2027-01-01");
    wlk_season last = season_at(world, start);
    for (int hour = 6; hour < 2 * 8784; hour += 6) {
        const wlk_season now = season_at(world, start + WLK_SECOND * 3600 * hour);
        assert_between(now.blossom, fmaxf(0, last.blossom - 0.02f), fminf(1, last.blossom + 0.02f));
        assert_between(now.autumn_color, fmaxf(0, last.autumn_color - 0.02f), fminf(1, last.autumn_color + 0.02f));
        assert_between(now.leaf_fall, fmaxf(0, last.leaf_fall - 0.02f), fminf(1, last.leaf_fall + 0.02f));
        last = now;
    }
    wlk_world_destroy(world);
}

TEST(a_year_brings_four_events_at_local_midnight) {
    static const char *const turns[][2] = {{"winter", "2026-06-01T00:00+09:30"},
                                           {"spring", "2026-09-01T00:00+09:30"},
                                           {"summer", "2026-12-01T00:00+09:30"},
                                           {"autumn", "2027-03-01T00:00+09:30"}};
    wlk_world *world =
        WORLD_WITH("place.latitude_deg", "-35", "place.utc_offset_h", "9.5", "clock.start", "2026-04-01");
    size_t count = 0;
    for (int day = 0; day < 365; day++) {
        assert_ok(wlk_world_skip(world, DAY_S));
        for (wlk_event event; next_turn(world, &event); count++) {
            assert_string_equal(event.name, turns[count % 4][0]);
            assert_int_equal(event.time, utc(turns[count % 4][1]));
        }
    }
    assert_int_equal(count, 4);
    wlk_world_destroy(world);
}

TEST(stepping_over_a_turn_tells_of_it_and_setting_the_clock_does_not) {
    wlk_world *world = WORLD_WITH("clock.start", "2026-08-31T23:59:58");
    wlk_event event;
    assert_ok(wlk_world_advance(world, 5));
    assert_true(next_turn(world, &event));
    assert_string_equal(event.name, "autumn");
    assert_ok(wlk_world_set_time(world, utc("2027-01-01")));
    assert_ok(wlk_world_advance(world, 5));
    assert_false(next_turn(world, &event));
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hemispheres_have_opposite_seasons),
        cmocka_unit_test(trees_blossom_turn_and_shed_in_their_months_but_not_in_the_tropics),
        cmocka_unit_test(foliage_changes_smoothly_through_every_turn_of_the_year),
        cmocka_unit_test(a_year_brings_four_events_at_local_midnight),
        cmocka_unit_test(stepping_over_a_turn_tells_of_it_and_setting_the_clock_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
