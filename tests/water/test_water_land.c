// The water's time, its cells, the land that changes under it, and what a game asks of it.
#include "water/pools.h"

static tank dam_break(const char *pace) {
    tank flume = tank_of(100, 2, 4);
    for (uint32_t cell = 0; cell < flume.cells; cell++) {
        flume.depths_m[cell] = cell % 100 < 50 ? 1 : 0.2f;
    }
    tank_fill(&flume, NULL);
    SET(flume.world, "water.pace", pace);
    return flume;
}

TEST(the_time_scale_makes_the_same_flood_sooner_or_later_or_holds_it) {
    tank usual = dam_break("1");
    (void)tank_run(&usual, 56.25);
    const char *const scales[] = {"0.5", "12.5", "3600"};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        tank other = dam_break(scales[i]);
        (void)tank_run(&other, 56.25 / strtod(scales[i], NULL));
        double apart_m = 0;
        for (uint32_t cell = 0; cell < usual.cells; cell++) {
            apart_m += (double)fabsf(other.depths_m[cell] - usual.depths_m[cell]) / usual.cells;
        }
        assert_between(apart_m, 0, 0.006);
        tank_free(&other);
    }
    tank held = dam_break("0");
    tank_rain(&held, 100);
    (void)add_source(held.world, source_at(0, 0, 0, 9));
    (void)tank_run(&held, 20);
    assert_near(held.depths_m[49], 1, 0);
    assert_near(held.depths_m[50], 0.2f, 0);
    assert_between(usual.depths_m[50], 0.4, 0.7);
    tank_free(&held);
    tank_free(&usual);
}

// A dam break spreads as far each way, whichever side of the cells is the longer.
TEST(a_round_flood_stays_round_on_cells_that_are_not_square) {
    tank plain = tank_of(120, 60, 1);
    for (uint32_t cell = 0; cell < plain.cells; cell++) {
        plain.depths_m[cell] = hypot(cell % 120 - 59.5, 2 * floor(cell / 120.0) - 59) < 16 ? 2 : 1;
    }
    assert_ok(wlk_world_set_terrain(plain.world, &(wlk_heightfield){sizeof(wlk_heightfield), 120, 60, 0, 1, 2,
                                                                    (double)NAN, (double)NAN, plain.bed_m}));
    assert_ok(wlk_world_set_water(plain.world,
                                  &(wlk_water_depths){sizeof(wlk_water_depths), 120, 60, .depths_m = plain.depths_m}));
    const double sum_m = tank_run(&plain, 7);
    assert_near(budget_of(plain.world).stored_m3, 2 * sum_m, 0.01);
    double spreads[2] = {0};
    for (int metres = 0; metres < 59; metres++) {
        spreads[0] += metres * (double)water_at(plain.world, metres, 0).velocity_ms[0];
        spreads[1] += metres * (double)water_at(plain.world, 0, metres).velocity_ms[1];
    }
    assert_between(spreads[0], 100, 1000);
    assert_near(spreads[1] / spreads[0], 1, 0.05);
    tank_free(&plain);
}

// Hunter and others (2005): a front that friction holds to 1 m/s over level ground.
static double hunter_m(double behind_m) {
    return pow(7.0 / 3 * 0.03 * 0.03 * fmax(behind_m, 0), 3.0 / 7);
}

TEST(a_source_drives_hunters_wave) {
    tank plain = pool_of(200, 2, 25, 0);
    SET(plain.world, "water.manning_n", "0.03");
    const wlk_water_source_id ids[] = {add_source(plain.world, source_at(0, 0, 0, 0)),
                                       add_source(plain.world, source_at(0, 0, 0, 0))};
    for (int second = 0; second < 3600; second += 4) {
        for (int row = 0; row < 2; row++) {
            const wlk_water_source inflow = source_at(-2490, 25 * row - 12, 0, 25 * (float)hunter_m(second + 2));
            assert_ok(wlk_water_source_change(plain.world, ids[row], &inflow));
        }
        assert_ok(wlk_world_advance(plain.world, 4));
    }
    const double volume_m3 = tank_run(&plain, 0);
    double error = 0;
    for (uint32_t column = 0; column < 200; column++) {
        error += fabs((double)plain.depths_m[column] - hunter_m(3600 - 25 * (column + 0.5))) * 25 * 50 / volume_m3;
    }
    print_message("Hunter's wave: %.1f%% of the volume after an hour\n", 100 * error);
    assert_between(error, 0, 0.03);
    assert_near(water_at(plain.world, -500, 0).velocity_ms[0], 1, 0.03);
    tank_free(&plain);
}

static void set_dam(const tank *valley, float height_m) {
    const float heights_m[] = {height_m, height_m, height_m, height_m};
    assert_ok(wlk_world_edit_terrain(
        valley->world, &(wlk_terrain_edit){sizeof(wlk_terrain_edit), 31, 0, 1, 4, .heights_m = heights_m}));
}

TEST(a_dam_holds_a_sleeping_lake_until_it_is_breached) {
    tank valley = tank_of(64, 4, 2);
    for (uint32_t cell = 0; cell < valley.cells; cell++) {
        valley.depths_m[cell] = cell % 64 < 31 ? 1 : 0;
    }
    tank_fill(&valley, NULL);
    set_dam(&valley, 3);
    const double volume_m3 = tank_run(&valley, 30);
    assert_int_equal(budget_of(valley.world).moving_cells, 0);
    assert_near(valley.depths_m[32], 0, 0);
    set_dam(&valley, 0);
    assert_near(tank_run(&valley, 1500), volume_m3, 1e-3);
    assert_near(valley.depths_m[63], 31.0 / 64, 0.01);
    set_dam(&valley, 3); // it sheds the water that it lifts
    assert_near(tank_run(&valley, 60), volume_m3, 1e-3);
    assert_between(valley.depths_m[31], 0, 0.001);
    tank_free(&valley);
}

// A cone whose water stands at 1.3 m.
static tank crater(const char *resolution) {
    tank bowl = tank_of(64, 48, 1);
    for (uint32_t cell = 0; cell < bowl.cells; cell++) {
        bowl.bed_m[cell] = 0.1f * hypotf((float)(cell % 64) - 31.5f, floorf((float)cell / 64) - 23.5f);
        bowl.depths_m[cell] = fmaxf(1.3f - bowl.bed_m[cell], 0);
    }
    SET(bowl.world, "water.resolution", resolution);
    tank_fill(&bowl, NULL);
    return bowl;
}

TEST(a_lake_on_a_coarser_grid_is_level_and_as_large) {
    tank bowl = crater("24");
    assert_int_equal(wlk_water_basin(bowl.world)->land.height, 18);
    assert_near(budget_of(bowl.world).stored_m3 / (3.14159 * 13 * 13 * 1.3 / 3), 1, 0.03);
    (void)tank_run(&bowl, 8);
    assert_int_equal(budget_of(bowl.world).moving_cells, 0);
    assert_near(water_at(bowl.world, 7, -3).surface_m, 1.3, 1e-5);
    const double before_m3 = budget_of(bowl.world).stored_m3;
    (void)add_source(bowl.world, source_at(5, 5, 4, 1));
    assert_near(tank_run(&bowl, 20) / (before_m3 + 20), 1, 0.03);
    assert_near(budget_of(bowl.world).stored_m3, before_m3 + 20, 1e-3);
    tank_free(&bowl);
}

TEST(a_query_finds_a_level_surface_right_up_to_the_shore) {
    tank bowl = crater("auto");
    for (int step = 20; step < 400; step++) {
        const double out_m = 0.05 * step;
        const wlk_water water = water_at(bowl.world, 0.8 * out_m, -0.6 * out_m);
        assert_near(water.depth_m, fmax(1.3 - 0.1 * out_m, 0), 0.02);
        assert_near(water.surface_m, fmax(1.3, 0.1 * out_m), water.depth_m > 0 ? 1e-5 : 0.01);
        assert_near(water.velocity_ms[0], 0, 0);
    }
    assert_near(water_at(bowl.world, 1e9, 0).depth_m, 0, 0);
    assert_refused(wlk_water_at(bowl.world, (double)NAN, 0, &(wlk_water){.size = sizeof(wlk_water)}), WLK_INVALID,
                   "finite");
    assert_refused(wlk_water_copy(bowl.world, WLK_WATER_DEPTH, bowl.depths_m, 7), WLK_INVALID, "3072 cells");
    assert_refused(wlk_water_copy(bowl.world, 0, bowl.depths_m, bowl.cells), WLK_INVALID, "wlk_water_field");
    tank_free(&bowl);
}

TEST(bad_depths_are_named_and_change_nothing) {
    tank pool = pool_of(6, 4, 1, 1);
    const uint64_t before = checksum_of(pool.world);
    wlk_water_depths given = {sizeof given, 4, 6, .depths_m = pool.depths_m};
    assert_refused(wlk_world_set_water(pool.world, &given), WLK_INVALID, "4 by 6 cells, and the terrain is 6 by 4");
    given = (wlk_water_depths){sizeof given, 6, 4, 0, pool.depths_m, (const float[48]){[15] = NAN}};
    assert_refused(wlk_world_set_water(pool.world, &given), WLK_INVALID, "m/s at column 1, row 1");
    pool.depths_m[2] = -1;
    assert_refused(wlk_world_set_water(pool.world, &given), WLK_INVALID, "-1 m deep at column 2, row 0");
    given.depths_m = NULL;
    assert_refused(wlk_world_set_water(pool.world, &given), WLK_INVALID, "depths_m");
    assert_int_equal(checksum_of(pool.world), before);
    tank_free(&pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_time_scale_makes_the_same_flood_sooner_or_later_or_holds_it),
        cmocka_unit_test(a_round_flood_stays_round_on_cells_that_are_not_square),
        cmocka_unit_test(a_source_drives_hunters_wave),
        cmocka_unit_test(a_dam_holds_a_sleeping_lake_until_it_is_breached),
        cmocka_unit_test(a_lake_on_a_coarser_grid_is_level_and_as_large),
        cmocka_unit_test(a_query_finds_a_level_surface_right_up_to_the_shore),
        cmocka_unit_test(bad_depths_are_named_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
