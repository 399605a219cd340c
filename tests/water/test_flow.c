// The flow against analytic solutions, and in the cases that have broken other solvers.
#include "base/random.h"
#include "water/tank.h"

static const double GRAVITY = 9.81, TURN = 6.283185307179586;

// Stoker's (1957) solution at distance / time = speed, and Ritter's (1892) where the bed is dry.
static double dam_break_m(double speed, double high_m, double low_m) {
    const double wave = sqrt(GRAVITY * high_m);
    const double fan_m = speed < -wave ? high_m : pow(fmax(2 * wave - speed, 0), 2) / (9 * GRAVITY);
    double bounds_m[2] = {low_m, high_m};
    double middle_m = 0;
    double velocity = 0;
    for (int i = 0; i < 60 && low_m > 0; i++) {
        middle_m = 0.5 * (bounds_m[0] + bounds_m[1]);
        velocity = 2 * (wave - sqrt(GRAVITY * middle_m));
        bounds_m[velocity <= (middle_m - low_m) * sqrt(GRAVITY * (middle_m + low_m) / (2 * middle_m * low_m))] =
            middle_m;
    }
    return low_m == 0 || speed < middle_m * velocity / (middle_m - low_m) ? fmax(fan_m, middle_m) : low_m;
}

// As a share of the water that moved, after 5 s in 400 cells of 25 cm.
static double dam_break_error(double low_m, bool southward) {
    tank flume = tank_of(southward ? 4 : 400, southward ? 400 : 4, 0.25);
    for (uint32_t cell = 0; cell < flume.cells; cell++) {
        flume.depths_m[cell] = (southward ? cell / 4 : cell % 400) < 200 ? 1 : (float)low_m;
    }
    assert_ok(wlk_world_set(flume.world, "water.manning_n", "0"));
    tank_fill(&flume, NULL);
    (void)tank_run(&flume, 5);
    double error_m = 0;
    double moved_m = 0;
    for (uint32_t i = 0; i < 400; i++) {
        const double exact_m = dam_break_m((i + 0.5 - 200) * 0.25 / 5, 1, low_m);
        error_m += fabs((double)flume.depths_m[southward ? 4 * i : i] - exact_m);
        moved_m += fabs((i < 200 ? 1 : low_m) - exact_m);
    }
    tank_free(&flume);
    return error_m / moved_m;
}

TEST(dam_breaks_follow_stoker_and_ritter_along_either_axis) {
    const double wet = dam_break_error(0.2, false);
    const double dry = dam_break_error(0, false);
    print_message("dam breaks: %.1f%% on a wet bed, %.1f%% on a dry one\n", 100 * wet, 100 * dry);
    assert_between(wet, 0, 0.04);
    assert_between(dry, 0, 0.05);
    assert_near(dam_break_error(0.2, true), wet, 1e-4);
    assert_near(dam_break_error(0, true), dry, 1e-4);
}

// The kinematic wave on 100 m of a 5% slope, under 50 mm/h for half an hour.
static double plane_outflow_m2_s(double seconds) {
    const double rain_ms = 50 / 3.6e6;
    const double conveyance = sqrt(0.05) / 0.03;
    double bounds_m[2] = {0, pow(rain_ms * 100 / conveyance, 0.6)};
    for (int i = 0; i < 60 && seconds > 1800; i++) {
        const double depth_m = 0.5 * (bounds_m[0] + bounds_m[1]);
        const double reach_m =
            conveyance * (pow(depth_m, 5.0 / 3) / rain_ms + 5.0 / 3 * pow(depth_m, 2.0 / 3) * (seconds - 1800));
        bounds_m[reach_m > 100] = depth_m;
    }
    return conveyance * pow(fmin(rain_ms * seconds, bounds_m[1]), 5.0 / 3);
}

// A roof, whose ridge stands for the top of the plane, with walls along its sides.
TEST(rain_runs_off_a_plane_as_a_kinematic_wave) {
    tank roof = tank_of(400, 6, 0.5);
    for (uint32_t cell = 0; cell < roof.cells; cell++) {
        roof.bed_m[cell] =
            5 - 0.025f * fabsf((float)(cell % 400) - 199.5f) + (cell < 400 || cell >= 2000 ? 1.0f : 0.0f);
    }
    assert_ok(wlk_world_set(roof.world, "water.manning_n", "0.03"));
    assert_ok(wlk_world_set(roof.world, "water.boundary", "open"));
    tank_lay_bed(&roof);
    for (int side = -1; side <= 1; side += 2) { // no rain on the walls
        const wlk_blocker cover = {sizeof cover, WLK_BLOCKER_BOX, .pose.position = {0, 9, 1.25 * side},
                                   .half_extents_m = {101, 0.1f, 0.25f}};
        assert_ok(wlk_blocker_add(roof.world, &cover, NULL));
    }
    tank_rain(&roof, 50);
    (void)tank_run(&roof, 1); // the sky is read at each whole second
    double worst = 0;
    double mean = 0;
    for (int start_s = 0; start_s < 2700; start_s += 15) {
        const double before_m3 = budget_of(roof.world).out_m3;
        (void)tank_run(&roof, 14.5);
        tank_rain(&roof, start_s + 15 < 1800 ? 50 : 0);
        (void)tank_run(&roof, 0.5);
        const double outflow_m2_s = (budget_of(roof.world).out_m3 - before_m3) / 15 / (2 * 2);
        const double error = fabs(outflow_m2_s - plane_outflow_m2_s(start_s + 7.5)) / plane_outflow_m2_s(1000);
        worst = fmax(worst, error);
        mean += error / 180;
    }
    print_message("the plane's outflow: %.2f%% of the steady one at worst, %.2f%% on average\n", 100 * worst,
                  100 * mean);
    assert_between(worst, 0, 0.03);
    tank_free(&roof);
}

// Thacker's (1981) lens of water, which circles in a bowl.
static double lens_m(uint32_t cell, double turns) {
    const double x = (cell % 200 + 0.5) * 0.02 - 2 - 0.5 * cos(TURN * turns);
    const double z = (floor(cell / 200.0) + 0.5) * 0.02 - 2 - 0.5 * sin(TURN * turns);
    return 0.1 * (1 - x * x - z * z);
}

TEST(a_lens_circles_in_thackers_bowl) {
    static float velocities_ms[200 * 200][2];
    const double rate = sqrt(2 * GRAVITY * 0.1);
    tank bowl = tank_of(200, 200, 0.02);
    for (uint32_t cell = 0; cell < bowl.cells; cell++) {
        bowl.bed_m[cell] =
            (float)(0.1 * (pow((cell % 200 + 0.5) * 0.02 - 2, 2) + pow((floor(cell / 200.0) + 0.5) * 0.02 - 2, 2) - 1));
        bowl.depths_m[cell] = (float)fmax(lens_m(cell, 0), 0);
        velocities_ms[cell][1] = (float)(0.5 * rate);
    }
    assert_ok(wlk_world_set(bowl.world, "water.manning_n", "0"));
    tank_fill(&bowl, velocities_ms[0]);
    const double volume_m3 = tank_run(&bowl, 0);
    double errors[3] = {0};
    for (int period = 0; period < 3; period++) {
        assert_near(tank_run(&bowl, 4.484375) / volume_m3, 1, 1e-5);
        for (uint32_t cell = 0; cell < bowl.cells; cell++) {
            const double exact_m = fmax(lens_m(cell, (period + 1) * 4.484375 * rate / TURN), 0);
            errors[period] += fabs((double)bowl.depths_m[cell] - exact_m) * 0.02 * 0.02 / volume_m3;
        }
    }
    print_message("Thacker's bowl: %.1f%% of the volume after one period, %.1f%% after three\n", 100 * errors[0],
                  100 * errors[2]);
    assert_between(errors[0], 0, 0.1);
    assert_between(errors[2], 0, 0.25);
    tank_free(&bowl);
}

TEST(drizzle_adds_the_same_volume_at_any_height_and_depth) {
    const float cases_m[][2] = {{0, 1}, {3000, 1}, {3000, 300}};
    for (size_t i = 0; i < COUNT_OF(cases_m); i++) {
        tank basin = tank_of(16, 16, 4);
        for (uint32_t cell = 0; cell < basin.cells; cell++) {
            basin.bed_m[cell] = cases_m[i][0] + (float)(cell % 16) / 8;
            basin.depths_m[cell] = cases_m[i][1];
        }
        tank_fill(&basin, NULL);
        tank_rain(&basin, 1);
        const double before_m3 = tank_run(&basin, 0);
        assert_near((tank_run(&basin, 3600) - before_m3) / (64 * 64), 0.001, 1e-5);
        tank_free(&basin);
    }
}

TEST(a_column_on_a_cliff_and_a_lone_spike_keep_their_water) {
    for (uint32_t wide = 1; wide < 12; wide += 10) {
        tank cliff = tank_of(64, 32, 1);
        for (uint32_t cell = 0; cell < cliff.cells; cell++) {
            cliff.bed_m[cell] = 64 - (float)(cell % 64);
            cliff.depths_m[cell] = cell % 64 - 3 < wide && cell / 64 - 11 < wide ? 5 : 0;
        }
        tank_fill(&cliff, NULL);
        for (int second = 0; second < 40; second++) {
            assert_near(tank_run(&cliff, 1) / (5 * wide * wide), 1, 1e-6);
        }
        assert_between(water_at(cliff.world, 31.5, 0).depth_m, 0.1, 6);
        tank_free(&cliff);
    }
}

// Rain, too fine to matter, stirs every tile in each half second.
TEST(a_lake_with_barely_wet_shores_stays_still_for_ten_thousand_steps) {
    tank lake = tank_of(40, 24, 2);
    for (uint32_t cell = 0; cell < lake.cells; cell++) {
        lake.bed_m[cell] = 3000 + (float)(wlk_random_u32(wlk_random_for(1, "bed"), cell) % 4096) / 2048;
        lake.bed_m[cell] = cell % 7 == 0 ? 3001 - 1.0f / 4096 : lake.bed_m[cell];
        lake.depths_m[cell] = fmaxf(3001 - lake.bed_m[cell], 0);
    }
    tank_fill(&lake, NULL);
    const double laid_m3 = budget_of(lake.world).in_m3;
    tank_rain(&lake, 0.001);
    (void)tank_run(&lake, 5000);
    assert_true(budget_of(lake.world).in_m3 > laid_m3);
    for (uint32_t cell = 0; cell < lake.cells; cell++) {
        assert_near(lake.depths_m[cell], fmaxf(3001 - lake.bed_m[cell], 0), 2e-5);
    }
    tank_free(&lake);
}

TEST(a_sloshing_pond_comes_to_rest_level_and_then_no_cell_is_stepped) {
    tank pond = tank_of(70, 30, 1);
    for (uint32_t cell = 0; cell < pond.cells; cell++) {
        pond.depths_m[cell] = cell % 70 < 35 ? 0.51f : 0.49f;
    }
    tank_fill(&pond, NULL);
    (void)tank_run(&pond, 10);
    assert_true(budget_of(pond.world).moving_cells >= pond.cells);
    (void)tank_run(&pond, 3600);
    assert_int_equal(budget_of(pond.world).moving_cells, 0);
    for (uint32_t cell = 0; cell < pond.cells; cell++) {
        assert_near(pond.depths_m[cell], 0.5, 1e-3);
    }
    tank_free(&pond);
}

// Far from the source the water moves too slowly to keep a tile awake.
TEST(a_trickle_raises_the_whole_of_a_deep_lake) {
    tank lake = tank_of(160, 48, 20);
    for (uint32_t cell = 0; cell < lake.cells; cell++) {
        lake.depths_m[cell] = 60;
    }
    tank_fill(&lake, NULL);
    const double before_m3 = tank_run(&lake, 0);
    assert_ok(wlk_water_source_add(
        lake.world, &(wlk_water_source){sizeof(wlk_water_source), WLK_WATER_SOURCE, -1500, 0, 0, 2}, NULL));
    assert_near(tank_run(&lake, 7200) - before_m3, 14400, 15);
    assert_near(water_at(lake.world, 1500, 0).depth_m, 60 + 14400 / (3200.0 * 960), 0.002);
    tank_free(&lake);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dam_breaks_follow_stoker_and_ritter_along_either_axis),
        cmocka_unit_test(rain_runs_off_a_plane_as_a_kinematic_wave),
        cmocka_unit_test(a_lens_circles_in_thackers_bowl),
        cmocka_unit_test(drizzle_adds_the_same_volume_at_any_height_and_depth),
        cmocka_unit_test(a_column_on_a_cliff_and_a_lone_spike_keep_their_water),
        cmocka_unit_test(a_lake_with_barely_wet_shores_stays_still_for_ten_thousand_steps),
        cmocka_unit_test(a_sloshing_pond_comes_to_rest_level_and_then_no_cell_is_stepped),
        cmocka_unit_test(a_trickle_raises_the_whole_of_a_deep_lake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
