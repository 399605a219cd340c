// The ground that trails lie on, and the weather that erases them.
#include "trails/field.h"

static void pass(wlk_world *world, double seconds, bool skips) {
    assert_ok(skips ? wlk_world_skip(world, seconds) : wlk_world_advance(world, seconds / 600 + 0.25)); // and a visit;
}

// The share of a print's depth that is left after so long, stepped at 600 times the pace or skipped.
static double left_after(field_kind kind, const double weather[3], double seconds, bool skips) {
    wlk_world *world = field_of(kind);
    assert_ok(wlk_world_set(world, "clock.scale", "600"));
    step_at(world, 0, 0);
    assert_ok(wlk_world_settle_shared(world));
    const double fresh_m = depth_at(world, 0, 0);
    pin_weather(world, weather[0], weather[1], weather[2]);
    pass(world, seconds, skips);
    const double left = depth_at(world, 0, 0) / fresh_m;
    assert_true(left > 0 || wlk_trail_map(world).tile_count == 0);
    wlk_world_destroy(world);
    return left;
}

TEST(snowfall_melt_wind_and_rain_erase_trails_alike_when_stepped_and_skipped) {
    static const struct {
        field_kind kind;
        double weather[3]; // degrees, wind and fall
        double fading_s, gone_s;
    } CASES[] = {
        {POWDER, {-10, 1, 3}, 3 * 3600, 12 * 3600}, {POWDER, {12, 3, 0}, 10 * 3600, 48 * 3600},
        {POWDER, {-10, 8, 0}, 1200, 2 * 3600},      {SAND, {10, 8.5, 0}, 1200, 2 * 3600},
        {SAND, {10, 1, 1}, 3600, 24 * 3600},        {SOIL, {10, 1, 4}, 2 * 3600, 12 * 3600},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const double skipped = left_after(CASES[i].kind, CASES[i].weather, CASES[i].fading_s, true);
        assert_between(skipped, 0.1, 0.9);
        assert_near(left_after(CASES[i].kind, CASES[i].weather, CASES[i].fading_s, false), skipped, 0.02);
        assert_near(left_after(CASES[i].kind, CASES[i].weather, CASES[i].gone_s, true), 0, 0);
        assert_near(left_after(CASES[i].kind, CASES[i].weather, CASES[i].gone_s, false), 0, 0);
    }
}

TEST(calm_and_a_wind_too_weak_to_drift_leave_them) {
    assert_near(left_after(SAND, (const double[]){10, 7.9, 0}, 30 * 86400, true), 1, 0);
    assert_near(left_after(SOIL, (const double[]){10, 25, 0}, 86400, true), 1, 0);
    assert_between(left_after(POWDER, (const double[]){-10, 4.9, 0}, 3600, true), 0.95, 1);
}

TEST(a_snowfall_that_melts_within_one_skip_still_erases) {
    wlk_world *world = field_of(SOIL);
    assert_ok(wlk_world_set(world, "weather.temperature_c", "auto"));
    assert_ok(wlk_world_set(world, "weather.snow_fraction", "auto"));
    assert_ok(wlk_world_set(world, "weather.precipitation_mm_h", "auto"));
    assert_ok(wlk_world_set(world, "weather.preset", "auto"));
    assert_ok(wlk_world_set(world, "weather.climate", "tundra"));
    step_at(world, 0, 0);
    assert_ok(wlk_world_skip(world, 200 * 86400));
    assert_int_equal(wlk_trail_map(world).tile_count, 0);
    wlk_world_destroy(world);
}

TEST(a_new_print_takes_none_of_the_wear_of_the_old_beside_it) {
    wlk_world *world = field_of(POWDER);
    step_at(world, 0.4, 0.8);
    lay_snow(world, 0.45, 100);
    step_at(world, 1.2, 0.8);
    assert_ok(wlk_world_advance(world, 2));
    assert_between(depth_at(world, 0.4, 0.8), 0.03, 0.1);
    assert_near(depth_at(world, 1.2, 0.8), 0.24, 1e-4);
    wlk_world_destroy(world);
}

TEST(a_zone_erases_only_its_own) {
    for (int skips = 0; skips < 2; skips++) {
        wlk_world *world = field_of(SAND);
        assert_ok(wlk_world_set(world, "clock.scale", "600"));
        const wlk_zone zone = {sizeof zone, WLK_ZONE_ELLIPSE, "dust_storm", .half_extents_m = {50, 50}};
        assert_ok(wlk_zone_add(world, &zone, NULL));
        step_at(world, 0, 0);
        step_at(world, 200, 0);
        pass(world, 1800, skips);
        assert_near(depth_at(world, 0, 0), 0, 0);
        assert_between(depth_at(world, 200, 0), 0.02, 0.034);
        wlk_world_destroy(world);
    }
}

static void add_box(wlk_world *world, wlk_point middle, float half_m) {
    const wlk_blocker box = {sizeof box, WLK_BLOCKER_BOX, {.position = middle}, .half_extents_m = {3, half_m, 3}};
    assert_ok(wlk_blocker_add(world, &box, NULL));
}

TEST(ground_under_a_roof_is_dry_and_bare_and_keeps_its_prints) {
    for (int trial = 0; trial < 2; trial++) {
        wlk_world *world = field_of(trial ? MUD : POWDER);
        add_box(world, (wlk_point){0, 2.5, 0}, 0.1f);
        step_at(world, 0, 0);
        pin_weather(world, trial ? 10 : -10, 3, 10);
        assert_ok(wlk_world_skip(world, 86400));
        assert_near(depth_at(world, 0, 0), 0.0048, 1e-4);
        assert_int_equal(trail_at(world, 0, 0).floor, WLK_TRAIL_SOIL);
        wlk_world_destroy(world);
    }
}

TEST(a_pavement_that_the_snow_has_buried_is_no_roof) {
    wlk_world *world = field_of(POWDER);
    add_box(world, (wlk_point){0, 0, 0}, 0.1f);
    place(world, sole_at(WLK_SOLE_BOOT, 0, 0));
    assert_between(depth_at(world, 0, 0), 0.1, 0.3);
    wlk_world_destroy(world);
}

TEST(a_vehicle_that_is_a_blocker_leaves_tracks_in_the_snow) {
    wlk_world *world = field_of(POWDER);
    add_box(world, (wlk_point){0, 1.2, 0}, 0.8f);
    place(world, sole_at(WLK_SOLE_TYRE, 0, 0));
    assert_near(depth_at(world, 0, 0), 0.24, 1e-4);
    wlk_world_destroy(world);
}

TEST(paving_does_not_give_and_a_path_holds_little_snow_or_mud) {
    static const double DEPTHS_M[][4] = {{0.05, 0, 0, 0.05}, {0.0285, 0.024, 0.024, 0.024}};
    for (int trial = 0; trial < 8; trial++) {
        wlk_world *world = field_of(trial < 4 ? MUD : POWDER);
        const wlk_path path = {sizeof path, (wlk_path_kind)(1 + trial % 4), 1, 0, (const double[]){0, -9, 0, 9}, 2, 0};
        assert_ok(wlk_path_add(world, &path, NULL));
        step_at(world, 0, 0);
        step_at(world, 2, 0);
        assert_near(depth_at(world, 0, 0), DEPTHS_M[trial / 4][trial % 4], 5e-4);
        assert_between(depth_at(world, 2, 0), 0.23, 0.3);
        assert_true(trial != 6 || trail_at(world, 0, 0).floor == WLK_TRAIL_ROCK);
        assert_true(trial != 7 || trail_at(world, 0, 0).floor == WLK_TRAIL_SNOW);
        wlk_world_destroy(world);
    }
}

TEST(on_a_terrain_each_kind_of_ground_gives_as_it_should) {
    static const double DEPTHS_M[] = {[WLK_GROUND_SOIL] = 0.0048, [WLK_GROUND_SAND] = 0.0339};
    int met[COUNT_OF(DEPTHS_M)] = {0};
    for (int trial = 0; trial < 2; trial++) {
        wlk_world *world = field_of(SOIL);
        assert_ok(wlk_world_set(world, "terrain.resolution", "32"));
        assert_ok(trial ? wlk_world_set(world, "terrain.kind", "dunes") : give_hill(world, 1010));
        for (uint64_t i = 0; i < 300; i++) {
            wlk_imprint sole = sole_at(WLK_SOLE_FLAT, (double)(i % 20) * 6 - 60, floor((double)i / 20) * 8 - 60);
            wlk_point *at = &sole.pose.position;
            wlk_ground ground = {.size = sizeof ground};
            assert_ok(wlk_ground_at(world, at->x, at->z, &ground));
            at->y = ground.height_m + (i % 4 ? 0.09 : 0.11);
            assert_ok(wlk_imprint_stamp(world, &sole));
            assert_near(depth_at(world, at->x, at->z), i % 4 ? fmin(DEPTHS_M[ground.kind], (double)ground.loose_m) : 0,
                        1e-4);
            met[ground.kind]++;
        }
        wlk_world_destroy(world);
    }
    assert_true(met[WLK_GROUND_ROCK] > 3 && met[WLK_GROUND_SOIL] > 3 && met[WLK_GROUND_SAND] > 3);
}

// A slope that rises to the east, and is sand south of the origin.
static void beach(void *user, double x, double z, double *height_m, bool *is_sand) {
    ++*(int *)user;
    *height_m = x > 1e6 ? (double)NAN : 100 + 0.2 * x;
    *is_sand = z > 0;
}

TEST(a_hosts_ground_takes_the_place_of_the_terrain_and_a_client_needs_none) {
    int asked = 0;
    wlk_world *server = prepare(world_as(WLK_ROLE_SERVER), SOIL);
    assert_ok(wlk_world_set_host_ground(server, &(wlk_host_ground){sizeof(wlk_host_ground), 0, beach, &asked}));
    copy_world(server, server);
    wlk_world *client = client_of(server);
    const wlk_imprint_id id = place(server, sole_at(WLK_SOLE_TYRE, 0, -5));
    assert_ok(wlk_imprint_move(server, id, &(wlk_imprint_pose){{0, 100.05, 5}, 0, 760}));
    assert_ok(wlk_imprint_move(server, id, &(wlk_imprint_pose){{-1, 100, 5}, 0, 760})); // the ground has fallen away
    assert_refused(wlk_imprint_move(server, id, &(wlk_imprint_pose){{2e6, 0, 0}, 0, 1}), WLK_INVALID, "host's ground");
    assert_near(depth_at(server, 0, 3), 0.0339, 1e-4);
    assert_ok(wlk_world_advance(server, 2));
    assert_in_step(server, client);
    assert_int_equal(asked, 4);
    assert_int_equal(trail_at(client, 0, -3).floor, WLK_TRAIL_SOIL);
    assert_int_equal(trail_at(client, 0, 3).floor, WLK_TRAIL_SAND);
    assert_int_equal(trail_at(client, -1, 5).floor, WLK_TRAIL_UNTOUCHED);
    wlk_world_destroy(server);
    wlk_world_destroy(client);
}

TEST(no_frame_visits_more_than_16_tiles_and_all_have_their_turn) {
    wlk_world *world = field_of(SAND);
    for (int i = 0; i < 200; i++) {
        step_at(world, 1.6 * i + 0.8, 0.8);
    }
    assert_ok(wlk_world_settle_shared(world));
    pin_weather(world, 10, 40, 0);
    for (int tick = 0; tick < 8 * WLK_TICKS_PER_SECOND; tick++) {
        const uint64_t revision = wlk_trail_map(world).revision;
        assert_ok(wlk_world_advance(world, 1.0 / WLK_TICKS_PER_SECOND));
        assert_between(wlk_trail_map(world).revision - revision, 0, 2 * 16); // each changes, and goes
    }
    assert_int_equal(wlk_trail_map(world).tile_count, 0);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snowfall_melt_wind_and_rain_erase_trails_alike_when_stepped_and_skipped),
        cmocka_unit_test(calm_and_a_wind_too_weak_to_drift_leave_them),
        cmocka_unit_test(a_snowfall_that_melts_within_one_skip_still_erases),
        cmocka_unit_test(a_new_print_takes_none_of_the_wear_of_the_old_beside_it),
        cmocka_unit_test(a_zone_erases_only_its_own),
        cmocka_unit_test(ground_under_a_roof_is_dry_and_bare_and_keeps_its_prints),
        cmocka_unit_test(a_pavement_that_the_snow_has_buried_is_no_roof),
        cmocka_unit_test(a_vehicle_that_is_a_blocker_leaves_tracks_in_the_snow),
        cmocka_unit_test(paving_does_not_give_and_a_path_holds_little_snow_or_mud),
        cmocka_unit_test(on_a_terrain_each_kind_of_ground_gives_as_it_should),
        cmocka_unit_test(a_hosts_ground_takes_the_place_of_the_terrain_and_a_client_needs_none),
        cmocka_unit_test(no_frame_visits_more_than_16_tiles_and_all_have_their_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
