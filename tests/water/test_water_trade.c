// What the water gains and loses: sources, sinks, rain, melt, the ground, the air and the edges.
#include "water/pools.h"

static const double MM_H = 1 / 3.6e6; // in m/s

TEST(a_source_gives_its_rate_until_it_is_changed_or_removed) {
    tank pool = pool_of(40, 20, 2, 0);
    wlk_water_source source = source_at(-11, 7, 3, 0.5f);
    const wlk_water_source_id id = add_source(pool.world, source);
    assert_near(tank_run(&pool, 20), 10, 1e-4);
    source = source_at(40, -20, 9, 2); // mostly off the land, and none is lost
    assert_ok(wlk_water_source_change(pool.world, id, &source));
    assert_near(tank_run(&pool, 20), 50, 1e-3);
    assert_ok(wlk_water_source_remove(pool.world, id));
    assert_near(tank_run(&pool, 20), 50, 1e-3);
    assert_near(budget_of(pool.world).in_m3, 50, 1e-3);
    assert_refused(wlk_water_source_remove(pool.world, id), WLK_NOT_FOUND, "has been removed");
    assert_true(add_source(pool.world, source) > id);
    tank_free(&pool);
}

// It is too slight to flow.
TEST(a_source_wets_the_cells_within_its_radius) {
    tank pool = pool_of(70, 30, 1, 0);
    (void)add_source(pool.world, source_at(-3.5, 0.5, 10.2f, 1e-3f));
    (void)add_source(pool.world, source_at(30.1, 9.9, 0, 1e-6f));
    (void)tank_run(&pool, 4);
    for (uint32_t cell = 0; cell < pool.cells; cell++) {
        const double away_m = hypot(cell % 70 - 31.0, floor(cell / 70.0) - 15);
        assert_int_equal(pool.depths_m[cell] > 0, away_m <= 10.2 || cell == 24 * 70 + 65);
    }
    tank_free(&pool);
}

TEST(a_sink_takes_its_rate_and_no_more_than_there_is) {
    tank pool = pool_of(20, 20, 1, 0.25f);
    wlk_water_source sink = source_at(0, 0, 30, 2);
    sink.kind = WLK_WATER_SINK;
    (void)add_source(pool.world, sink);
    assert_near(tank_run(&pool, 20), 60, 1e-3);
    assert_near(tank_run(&pool, 60), 0, 0);
    assert_near(budget_of(pool.world).out_m3, 100, 1e-3);
    tank_free(&pool);
}

TEST(a_bad_source_is_named_and_changes_nothing) {
    tank pool = pool_of(20, 10, 1, 0);
    const wlk_water_source good = source_at(1, 2, 3, 4);
    const wlk_water_source_id id = add_source(pool.world, good);
    const uint64_t before = checksum_of(pool.world);
    static const char *const NAMED[] = {"off the map", "off the map", "make it a sink", "rate_m3_s", "radius_m",
                                        "kind",        "size"};
    wlk_water_source bad[] = {source_at(0, 5.1, 0, 1),
                              source_at((double)NAN, 0, 0, 1),
                              source_at(0, 0, 0, -1),
                              source_at(0, 0, 0, INFINITY),
                              source_at(0, 0, -1, 1),
                              good,
                              good};
    bad[5].kind = 0;
    bad[6].size = 0;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_refused(wlk_water_source_add(pool.world, &bad[i], NULL), WLK_INVALID, NAMED[i]);
        assert_refused(wlk_water_source_change(pool.world, id, &bad[i]), WLK_INVALID, NAMED[i]);
    }
    assert_refused(wlk_water_source_change(pool.world, 0, &good), WLK_NOT_FOUND, "source 0 was never added");
    assert_refused(wlk_water_source_add(NULL, &good, NULL), WLK_INVALID, "world");
    assert_int_equal(checksum_of(pool.world), before);
    for (int i = 1; i < WLK_MOST_WATER_SOURCES; i++) {
        (void)add_source(pool.world, source_at(0, 0, 0, 0));
    }
    assert_refused(wlk_water_source_add(pool.world, &good, NULL), WLK_TOO_LARGE, "1024");
    SET(pool.world, "terrain.kind", "none");
    assert_refused(wlk_water_source_remove(pool.world, id), WLK_NOT_FOUND, "has been removed");
    assert_refused(wlk_water_source_add(pool.world, &good, NULL), WLK_INVALID, "level ground");
    tank_free(&pool);
}

static double rain_mm_h(const wlk_world *world, double x, double height_m, double z) {
    wlk_air air = {.size = sizeof air};
    assert_ok(wlk_air_at(world, (wlk_point){x, height_m, z}, &air));
    return (double)air.rain_mm_h;
}

// In these, four seconds of rain are too thin a film to flow.
TEST(only_the_rain_at_each_height_gathers) {
    tank ramp = tank_of(81, 4, 100);
    for (uint32_t cell = 0; cell < ramp.cells; cell++) {
        ramp.bed_m[cell] = 1000 + 20 * (float)(cell % 81);
    }
    tank_lay_bed(&ramp);
    SET(ramp.world, "weather.preset", "rain");
    SET(ramp.world, "weather.temperature_c", "1");
    SET(ramp.world, "weather.precipitation_mm_h", "9");
    (void)tank_run(&ramp, 1 + 4);
    (void)tank_run(&ramp, 3); // to the round's end
    const double seconds = (double)ramp.depths_m[0] / (9 * MM_H);
    assert_between(seconds, 4, 7.01);
    for (uint32_t column = 0; column < 81; column++) {
        const double wanted_mm_h = rain_mm_h(ramp.world, 100.0 * column - 4000, (double)ramp.bed_m[column], -150);
        assert_near((double)ramp.depths_m[column] / seconds / MM_H, wanted_mm_h, 0.2);
    }
    assert_near(ramp.depths_m[80], 0, 0);
    tank_free(&ramp);
}

TEST(a_roof_keeps_the_rain_off_and_its_shelter_moves_with_it) {
    tank yard = pool_of(80, 20, 1, 0);
    wlk_blocker roof = {sizeof roof, WLK_BLOCKER_BOX, .pose.position = {-25, 3, 0}, .half_extents_m = {4.5f, 0.1f, 4}};
    wlk_blocker_id id = 0;
    assert_ok(wlk_blocker_add(yard.world, &roof, &id));
    tank_rain(&yard, 7.2);
    (void)tank_run(&yard, 1 + 9.5);
    const float *row_m = yard.depths_m + (size_t)10 * 80;
    assert_near(row_m[15], 0, 0);
    assert_near(row_m[19] / row_m[65], 0.5, 1e-3);
    roof.pose.position.x = 25;
    assert_ok(wlk_blocker_move(yard.world, id, &roof.pose));
    (void)tank_run(&yard, 0.5 + 5);
    assert_near(row_m[15], 5 * 7.2 * MM_H, 1e-8);
    assert_near(row_m[65], 10 * 7.2 * MM_H, 1e-8);
    assert_near(row_m[40], 15 * 7.2 * MM_H, 1e-8);
    tank_free(&yard);
}

static double snow_mm(const wlk_world *world) {
    wlk_surface surface = {.size = sizeof surface};
    assert_ok(wlk_surface_at(world, 0, 0, &surface));
    return (double)surface.snow_water_mm;
}

TEST(what_the_snow_loses_in_a_thaw_the_water_gains) {
    tank field = pool_of(8, 8, 50, 0);
    SET(field.world, "snow.initial_depth_m", "1");
    SET(field.world, "weather.temperature_c", "15");
    assert_ok(wlk_world_skip(field.world, 3 * 86400)); // until the pack can hold no more
    const double before_m3 = tank_run(&field, 120);
    const double before_mm = snow_mm(field.world);
    const double gained_mm = (tank_run(&field, 1800) - before_m3) / (400 * 400) * 1000;
    assert_between(gained_mm, 0.3, 10);
    assert_near(gained_mm / (before_mm - snow_mm(field.world)), 1, 0.1);
    tank_free(&field);
}

TEST(a_storm_wets_the_land_where_it_rains_and_nowhere_else) {
    enum {
        SIDE = 256
    };
    static float fall_mm_h[SIDE * SIDE];
    tank plain = pool_of(SIDE, SIDE, 125, 0);
    SET(plain.world, "storms.resolution", "64");
    SET(plain.world, "storms.enabled", "true");
    SET(plain.world, "weather.preset", "convective");
    assert_ok(wlk_world_settle_shared(plain.world));
    (void)tank_run(&plain, 8);
    assert_ok(wlk_storm_map(plain.world, WLK_STORM_PRECIPITATION,
                            &(wlk_map_area){sizeof(wlk_map_area), SIDE, SIDE, .extent_m = {32000, 32000}}, fall_mm_h));
    double sums_m[2] = {0}; // where it hardly rains, and elsewhere
    double rainy = 0;
    double mean_mm_h = 0;
    for (uint32_t cell = 0; cell < plain.cells; cell++) {
        sums_m[fall_mm_h[cell] > 0.5f] += (double)plain.depths_m[cell] / plain.cells;
        rainy += fall_mm_h[cell] > 0.5f ? 1.0 / plain.cells : 0;
        mean_mm_h += (double)fall_mm_h[cell] / plain.cells;
    }
    print_message("a storm: %.0f%% of the water fell on %.0f%% of the land\n",
                  100 * sums_m[1] / (sums_m[0] + sums_m[1]), 100 * rainy);
    assert_between(rainy, 0.01, 0.4);
    assert_between(sums_m[0] / sums_m[1], 0, 0.2);
    assert_near((sums_m[0] + sums_m[1]) / (7 * mean_mm_h * MM_H), 1, 0.1);
    tank_free(&plain);
}

TEST(water_soaks_in_at_its_rate_and_the_grid_goes_when_the_land_has_dried) {
    tank pool = pool_of(16, 16, 10, 0.01f);
    SET(pool.world, "water.infiltration_mm_h", "72");
    assert_near(tank_run(&pool, 400) / (160 * 160), 0.002, 1e-7);
    assert_near(tank_run(&pool, 104), 0, 0);
    (void)tank_run(&pool, 40);
    assert_false(has_grid(pool.world));
    assert_near(budget_of(pool.world).out_m3, 256, 1e-3);
    assert_balanced(pool.world);
    tank_free(&pool);
}

static double evaporation_mm_h(const char *preset, const char *time) {
    tank pool = pool_of(4, 4, 100, 0.01f);
    SET(pool.world, "weather.preset", preset);
    SET(pool.world, "clock.start", time);
    SET(pool.world, "water.evaporation", "true");
    const double mm_h = outflow_m3_s(pool.world, 300) / (400 * 400) / MM_H;
    tank_free(&pool);
    return mm_h;
}

// 700 W/m2 of net radiation could evaporate 1 mm/h.
TEST(the_noon_sun_takes_under_a_millimetre_an_hour_and_a_foggy_night_none) {
    assert_between(evaporation_mm_h("clear", "2026-06-21T12:00"), 0.5, 1.1);
    assert_between(evaporation_mm_h("fog", "2026-06-21T00:00"), 0, 0.01);
}

TEST(rain_that_soaks_in_takes_no_memory_and_is_counted) {
    tank field = pool_of(16, 16, 10, 0);
    SET(field.world, "water.infiltration_mm_h", "6");
    tank_rain(&field, 5.9);
    (void)tank_run(&field, 100);
    assert_false(has_grid(field.world));
    assert_near(budget_of(field.world).in_m3 / (100 * 5.9 * MM_H * 160 * 160), 1, 1e-4);
    assert_balanced(field.world);
    tank_rain(&field, 42);
    (void)tank_run(&field, 4);
    const double before_m3 = tank_run(&field, 0);
    assert_near((tank_run(&field, 100) - before_m3) / (160 * 160), 0.001, 1e-6);
    tank_free(&field);
}

TEST(water_leaves_by_each_open_edge_alike_and_by_no_closed_one) {
    tank pool = pool_of(30, 30, 1, 1);
    assert_near(tank_run(&pool, 10), 900, 1e-3);
    SET(pool.world, "water.boundary", "open");
    (void)tank_run(&pool, 1);
    // Ritter's discharge at a dam, until the waves from the four edges meet.
    assert_near(outflow_m3_s(pool.world, 1) / (120 * 8.0 / 27 * sqrt(9.81)), 1, 0.15);
    const double left_m3 = tank_run(&pool, 20);
    assert_between(left_m3, 1, 200);
    const uint32_t edges[] = {15, 15 * 30, 15 * 30 + 29, 29 * 30 + 15};
    for (size_t i = 1; i < COUNT_OF(edges); i++) {
        assert_near(pool.depths_m[edges[i]], pool.depths_m[edges[0]], 1e-4);
    }
    SET(pool.world, "water.boundary", "closed");
    assert_near(tank_run(&pool, 10), left_m3, 1e-3);
    assert_balanced(pool.world);
    tank_free(&pool);
}

TEST(turning_the_water_off_takes_it_away_and_spares_the_sources) {
    tank pool = pool_of(10, 10, 1, 1);
    (void)add_source(pool.world, source_at(0, 0, 1, 1));
    SET(pool.world, "water.enabled", "false");
    assert_near(tank_run(&pool, 10), 0, 0);
    assert_false(has_grid(pool.world));
    SET(pool.world, "water.enabled", "true");
    assert_near(tank_run(&pool, 10), 10, 1e-3);
    assert_balanced(pool.world);
    tank_free(&pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_gives_its_rate_until_it_is_changed_or_removed),
        cmocka_unit_test(a_source_wets_the_cells_within_its_radius),
        cmocka_unit_test(a_sink_takes_its_rate_and_no_more_than_there_is),
        cmocka_unit_test(a_bad_source_is_named_and_changes_nothing),
        cmocka_unit_test(only_the_rain_at_each_height_gathers),
        cmocka_unit_test(a_roof_keeps_the_rain_off_and_its_shelter_moves_with_it),
        cmocka_unit_test(what_the_snow_loses_in_a_thaw_the_water_gains),
        cmocka_unit_test(a_storm_wets_the_land_where_it_rains_and_nowhere_else),
        cmocka_unit_test(water_soaks_in_at_its_rate_and_the_grid_goes_when_the_land_has_dried),
        cmocka_unit_test(the_noon_sun_takes_under_a_millimetre_an_hour_and_a_foggy_night_none),
        cmocka_unit_test(rain_that_soaks_in_takes_no_memory_and_is_counted),
        cmocka_unit_test(water_leaves_by_each_open_edge_alike_and_by_no_closed_one),
        cmocka_unit_test(turning_the_water_off_takes_it_away_and_spares_the_sources),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
