// Lakes and rivers from the first instant, and after a skip.
#include "water/pools.h"

static const double HOUR_S = 3600, DAY_S = 86400;

// Planchon and Darboux (2002): water that covers all the land runs off until nothing changes.
static void find_spill_levels(const tank *land, float *levels_m) {
    const uint32_t width = 96;
    for (uint32_t cell = 0; cell < land->cells; cell++) {
        const bool on_edge = cell < width || cell >= land->cells - width || (cell + 1) % width < 2;
        levels_m[cell] = on_edge ? land->bed_m[cell] : INFINITY;
    }
    for (bool falls = true; falls;) {
        falls = false;
        for (uint32_t cell = width; cell < land->cells - width; cell++) {
            const float beside_m = fminf(fminf(levels_m[cell - 1], levels_m[cell + 1]),
                                         fminf(levels_m[cell - width], levels_m[cell + width]));
            const float level_m = fminf(fmaxf(land->bed_m[cell], beside_m), levels_m[cell]);
            falls = falls || level_m < levels_m[cell];
            levels_m[cell] = level_m;
        }
    }
}

// Large hollows at 2,000 m, and noise that makes hundreds of pits.
static tank moor(const char *start) {
    tank land = tank_of(96, 64, 10);
    for (uint32_t cell = 0; cell < land.cells; cell++) {
        const double rolling_m = 4 * sin(cell % 96 / 5.0) * sin(floor(cell / 96.0) / 4) + 0.08 * (cell % 96);
        land.bed_m[cell] = (float)(2000 + rolling_m + sample("moor", cell, 0, 2));
    }
    SET(land.world, "water.boundary", "open");
    SET(land.world, "water.infiltration_mm_h", "6");
    SET(land.world, "water.evaporation", "true");
    SET(land.world, "water.runoff_mm_h", "1");
    SET(land.world, "water.start", start);
    tank_lay_bed(&land);
    return land;
}

TEST(lakes_stand_at_their_spill_levels_and_pits_stay_dry) {
    static float levels_m[96 * 64];
    tank land = moor("lakes");
    find_spill_levels(&land, levels_m);
    (void)tank_run(&land, 0);
    int wet = 0;
    int pits = 0;
    for (uint32_t cell = 96; cell < land.cells - 96; cell++) {
        const float room_m = levels_m[cell] - land.bed_m[cell];
        const float *depth_m = land.depths_m + cell;
        if (*depth_m > 0 || room_m > 3) {
            assert_near(*depth_m, room_m, 1e-3);
            assert_true(depth_m[-1] + depth_m[1] + depth_m[-96] + depth_m[96] > 0);
        }
        wet += *depth_m > 0;
        pits += *depth_m == 0 && room_m > 0;
    }
    assert_between(wet, 1000, 3000);
    assert_between(pits, 200, 1000);
    SET(land.world, "water.start", "dry");
    assert_near(tank_run(&land, 0), 0, 0);
    assert_balanced(land.world);
    tank_free(&land);
}

TEST(lakes_and_the_sea_sleep_and_neither_soak_away_nor_dry_up) {
    tank land = moor("lakes");
    const double lakes_m3 = tank_run(&land, 0);
    SET(land.world, "water.level_m", "2002");
    const double all_m3 = tank_run(&land, 0);
    assert_true(all_m3 != lakes_m3);
    assert_near(tank_run(&land, 600) / all_m3, 1, 1e-6);
    assert_int_equal(budget_of(land.world).moving_cells, 0);
    assert_ok(wlk_world_skip(land.world, 100 * DAY_S));
    assert_near(tank_run(&land, 1) / all_m3, 1, 1e-6);
    tank_free(&land);
}

// A trough that falls by 1 in 100 to the east.
static tank trough(void) {
    tank land = tank_of(128, 81, 10);
    for (uint32_t cell = 0; cell < land.cells; cell++) {
        land.bed_m[cell] = 100 - 0.1f * (float)(cell % 128) + 3 * fabsf(floorf((float)cell / 128) - 40);
    }
    SET(land.world, "water.boundary", "open");
    tank_lay_bed(&land);
    return land;
}

static double discharge_m3_s(const tank *land, double x) {
    const wlk_water water = water_at(land->world, x, 0);
    return 10 * (double)(water.depth_m * water.velocity_ms[0]);
}

TEST(a_river_has_its_catchments_runoff_at_mannings_depth_and_the_hillsides_sleep) {
    tank land = trough();
    SET(land.world, "water.runoff_mm_h", "5");
    SET(land.world, "water.infiltration_mm_h", "6");
    SET(land.world, "water.start", "rivers");
    const double wanted_m3_s = 5 / 3.6e6 * 1000 * 790; // the outer rows drain over the edge in part
    for (int turn = 0; turn < 2; turn++) {
        (void)tank_run(&land, 1200 * turn);
        assert_near(discharge_m3_s(&land, 365) / wanted_m3_s, 1, 0.04);
        assert_near((double)land.depths_m[40 * 128 + 100] / pow(wanted_m3_s / 10 * 0.035 / 0.1, 0.6), 1, 0.05);
        assert_near(land.depths_m[38 * 128 + 100], 0, 0);
    }
    assert_between(budget_of(land.world).moving_cells, 1, 0.5 * land.cells);
    assert_balanced(land.world);
    tank_free(&land);
}

TEST(rivers_on_generated_land_start_with_no_surge) {
    static const char *const CASES[][2] = {{"hills", "1"}, {"mountains", "20"}, {"plains", "5"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        tank land = land_of(CASES[i][0], 128, 3000);
        SET(land.world, "water.runoff_mm_h", CASES[i][1]);
        SET(land.world, "water.start", "rivers");
        const double volume_m3 = tank_run(&land, 0);
        memcpy(land.bed_m, land.depths_m, land.cells * sizeof(float));
        const double laid_m3 = budget_of(land.world).in_m3;
        const double out_m3_s = outflow_m3_s(land.world, 300);
        const double in_m3_s = (budget_of(land.world).in_m3 - laid_m3) / 300;
        (void)tank_run(&land, 0);
        double moved = 0;
        for (uint32_t cell = 0; cell < land.cells; cell++) {
            moved += (double)fabsf(land.depths_m[cell] - land.bed_m[cell]) * land.cell_m * land.cell_m / volume_m3;
        }
        print_message("%s: %.1f%% of the water moved in 5 minutes, and the outflow was %.0f%% of the springs'\n",
                      CASES[i][0], 100 * moved, 100 * out_m3_s / in_m3_s);
        assert_between(in_m3_s / (9e6 * strtod(CASES[i][1], NULL) / 3.6e6), 0.6, 1);
        assert_between(moved, 0, 0.05);
        assert_near(out_m3_s / in_m3_s, 1, 0.15);
        tank_free(&land);
    }
}

static double silt_kg_m3(const tank *land) {
    return (double)water_at(land->world, 365, 0).silt_kg_m3;
}

TEST(a_river_in_spate_starts_with_the_silt_that_it_keeps_and_a_low_one_clear) {
    tank land = trough();
    SET(land.world, "erosion.enabled", "true");
    SET(land.world, "water.start", "rivers");
    assert_near(silt_kg_m3(&land), 0, 0);
    SET(land.world, "water.runoff_mm_h", "10");
    const double first_kg_m3 = silt_kg_m3(&land);
    (void)tank_run(&land, 600);
    assert_between(first_kg_m3, 0.3, 3);
    assert_near(silt_kg_m3(&land) / first_kg_m3, 1, 0.15);
    SET(land.world, "water.runoff_mm_h", "20");
    (void)tank_run(&land, 8);
    wlk_erosion_budget solids = {.size = sizeof solids};
    assert_ok(wlk_world_erosion_budget(land.world, &solids));
    assert_near((solids.laid_m3 + solids.suspended_m3 + solids.gone_m3) / solids.lifted_m3, 1, 1e-4);
    tank_free(&land);
}

TEST(a_skip_through_rain_leaves_the_river_that_steps_would_and_dry_days_take_it_away) {
    tank stepped = trough();
    tank skipped = trough();
    SET(stepped.world, "water.infiltration_mm_h", "6");
    SET(skipped.world, "water.infiltration_mm_h", "6");
    tank_rain(&stepped, 26);
    tank_rain(&skipped, 26);
    (void)tank_run(&stepped, HOUR_S);
    assert_ok(wlk_world_skip(skipped.world, HOUR_S));
    assert_false(has_grid(skipped.world));
    assert_ok(wlk_world_settle_shared(skipped.world));
    assert_near(discharge_m3_s(&skipped, 365) / discharge_m3_s(&stepped, 365), 1, 0.05);
    const uint64_t settled = checksum_of(skipped.world);
    assert_ok(wlk_world_settle_shared(skipped.world));
    assert_int_equal(checksum_of(skipped.world), settled);

    tank_rain(&stepped, 0);
    assert_ok(wlk_world_skip(stepped.world, 2 * DAY_S));
    assert_near(tank_run(&stepped, 1.0 / 64), 0, 0); // a tick does as well as settling
    assert_balanced(stepped.world);
    tank_free(&stepped);
    tank_free(&skipped);
}

TEST(a_flood_goes_in_dry_days_and_the_lakes_and_rivers_stay) {
    tank land = moor("rivers");
    const double usual_m3 = tank_run(&land, 0);
    tank_rain(&land, 100);
    assert_ok(wlk_world_skip(land.world, 3 * HOUR_S));
    assert_between(tank_run(&land, 1) / usual_m3, 1.03, 2);
    tank_rain(&land, 0);
    assert_ok(wlk_world_skip(land.world, 3 * DAY_S));
    assert_near(tank_run(&land, 1) / usual_m3, 1, 0.005);
    assert_balanced(land.world);
    tank_free(&land);
}

// A cone 200 m in radius, after an hour of 50 mm/h. A quarry in its side has room for twice what fell on it all.
static tank rained_on_bowl(bool has_quarry) {
    tank bowl = tank_of(41, 41, 10);
    for (uint32_t cell = 0; cell < bowl.cells; cell++) {
        const bool is_dug = has_quarry && cell % 41 - 32 < 5 && cell / 41 - 18 < 5;
        bowl.bed_m[cell] = is_dug ? 6 : fminf(hypotf((float)(cell % 41) - 20, floorf((float)cell / 41) - 20), 20);
    }
    SET(bowl.world, "water.boundary", "open");
    tank_lay_bed(&bowl);
    tank_rain(&bowl, 50);
    assert_ok(wlk_world_skip(bowl.world, HOUR_S));
    tank_rain(&bowl, 0);
    return bowl;
}

TEST(a_hollow_within_a_hollow_is_not_filled_by_a_passing_stream) {
    tank bowl = rained_on_bowl(true);
    assert_near(tank_run(&bowl, 1.0 / 64) / (0.05 * 3.14159 * 200 * 200), 1, 0.25);
    assert_between(water_at(bowl.world, 140, 0).depth_m, 0.1, 0.4);
    tank_free(&bowl);
}

TEST(a_deep_hollow_gets_no_more_than_fell_or_flowed_and_loses_what_soaks_in) {
    tank bowl = rained_on_bowl(false);
    const double rained_m3 = tank_run(&bowl, 1.0 / 64);
    assert_near(rained_m3 / (0.05 * 3.14159 * 200 * 200), 1, 0.15);

    const wlk_water_source_id id = add_source(bowl.world, source_at(150, 0, 0, 1));
    assert_ok(wlk_world_skip(bowl.world, DAY_S));
    assert_near((tank_run(&bowl, 1.0 / 64) - rained_m3) / DAY_S, 1, 0.02);
    assert_between(water_at(bowl.world, 130, 0).velocity_ms[0], -3, -0.3);

    const double full_m = water_at(bowl.world, 0, 0).surface_m;
    assert_ok(wlk_water_source_remove(bowl.world, id));
    SET(bowl.world, "water.infiltration_mm_h", "10");
    assert_ok(wlk_world_skip(bowl.world, 100 * HOUR_S));
    assert_ok(wlk_world_settle_shared(bowl.world));
    assert_near(water_at(bowl.world, 0, 0).surface_m, full_m - 1, 0.01);
    tank_free(&bowl);
}

TEST(walls_keep_their_water_through_a_skip) {
    tank pool = pool_of(20, 10, 5, 1);
    assert_ok(wlk_world_skip(pool.world, 10 * DAY_S));
    assert_near(tank_run(&pool, 1), 5000, 0.01);
    tank_free(&pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lakes_stand_at_their_spill_levels_and_pits_stay_dry),
        cmocka_unit_test(lakes_and_the_sea_sleep_and_neither_soak_away_nor_dry_up),
        cmocka_unit_test(a_river_has_its_catchments_runoff_at_mannings_depth_and_the_hillsides_sleep),
        cmocka_unit_test(rivers_on_generated_land_start_with_no_surge),
        cmocka_unit_test(a_river_in_spate_starts_with_the_silt_that_it_keeps_and_a_low_one_clear),
        cmocka_unit_test(a_skip_through_rain_leaves_the_river_that_steps_would_and_dry_days_take_it_away),
        cmocka_unit_test(a_flood_goes_in_dry_days_and_the_lakes_and_rivers_stay),
        cmocka_unit_test(a_hollow_within_a_hollow_is_not_filled_by_a_passing_stream),
        cmocka_unit_test(a_deep_hollow_gets_no_more_than_fell_or_flowed_and_loses_what_soaks_in),
        cmocka_unit_test(walls_keep_their_water_through_a_skip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
