// The sand's physics, against formulas.
#include "desert.h"

static const double REPOSE_DEG = 34;

// Bilinear, on the terrain's cells.
static double height_m(const tank *desert, double x, double z) {
    const double across = x / desert->cell_m + 0.5 * desert->width - 0.5;
    const double down = z / desert->cell_m + 0.5 * desert->height - 0.5;
    const float *near_m = terrain_heights_m(desert->world) + (size_t)down * desert->width + (size_t)across;
    const double east = across - floor(across);
    const double south = down - floor(down);
    return (1 - south) * ((1 - east) * (double)near_m[0] + east * (double)near_m[1]) +
           south * ((1 - east) * (double)near_m[desert->width] + east * (double)near_m[desert->width + 1]);
}

// How far from the middle, toward a heading, the ground has last been so high.
static double reach_m(const tank *desert, double heading_deg, double level_m) {
    double out_m = 0.4 * desert->cell_m * desert->height;
    while (out_m > -20 &&
           height_m(desert, out_m * sin(RADIANS(heading_deg)), -out_m * cos(RADIANS(heading_deg))) < level_m) {
        out_m -= 0.01;
    }
    return out_m;
}

static double slope_deg(const tank *desert, double heading_deg, double low_m, double high_m) {
    return atan((high_m - low_m) / (reach_m(desert, heading_deg, low_m) - reach_m(desert, heading_deg, high_m))) /
           RADIANS(1);
}

// What a west wind has taken from the first row, up to a column, over each metre of width.
static double taken_m2(const tank *desert, uint32_t end) {
    double sum_m = 0;
    for (uint32_t cell = 0; cell < end; cell++) {
        sum_m -= risen_m(desert, cell);
    }
    return sum_m * desert->cell_m;
}

TEST(the_flux_over_level_sand_is_lettaus_and_the_edges_stay_level) {
    static const double WINDS[][2] = {{7.9, 270}, {8, 0}, {8.1, 180}, {9, 90}, {12, 0}, {18, 225}, {18, 300}, {30, 17}};
    for (size_t i = 0; i < COUNT_OF(WINDS); i++) {
        tank desert = desert_of(70, 61, 4, sheet, 0);
        blow(desert.world, WINDS[i][0], WINDS[i][1]);
        const double seconds = 3 / lettau_m2_s(fmax(WINDS[i][0], 9));
        assert_ok(wlk_world_skip(desert.world, seconds));
        const double width_m = 4 * (61 * fabs(sin(RADIANS(WINDS[i][1]))) + 70 * fabs(cos(RADIANS(WINDS[i][1]))));
        const double wanted_m3 = lettau_m2_s(WINDS[i][0]) * seconds * width_m;
        const wlk_sand_budget budget = sand_budget(desert.world);
        printf("%4.1f m/s from %3.0f: %.4g m3 against %.4g\n", WINDS[i][0], WINDS[i][1], budget.out_m3, wanted_m3);
        assert_near(budget.out_m3, wanted_m3, 0.025 * wanted_m3);
        assert_near(budget.in_m3, budget.out_m3, 0);
        assert_near(reshaped_m(&desert), 0, 0);
        tank_free(&desert);
    }
}

static ground_at shore(double along_m, double aside_m) {
    (void)aside_m;
    return along_m < -30 ? (ground_at){0, 0} : (ground_at){-1, 1};
}

TEST(wind_from_bare_rock_takes_up_its_load_over_ten_metres) {
    tank desert = desert_of(96, 8, 1, shore, 270);
    assert_ok(wlk_world_skip(desert.world, 600));
    for (uint32_t fetch_m = 5; fetch_m <= 40; fetch_m *= 2) {
        assert_near(taken_m2(&desert, 18 + fetch_m) / (600 * lettau_m2_s(18)), 1 - exp(-0.1 * fetch_m), 0.03);
    }
    assert_between(sand_budget(desert.world).in_m3, 0, 0.01 * sand_budget(desert.world).out_m3);
    tank_free(&desert);
}

static ground_at low_hill(double along_m, double aside_m) {
    (void)aside_m;
    return (ground_at){0, 1 + 3 / (1 + pow(along_m / 30, 2))};
}

// Linear potential flow gives this ridge a speed-up of its height over its half width.
TEST(the_wind_speeds_up_over_a_crest) {
    tank desert = desert_of(256, 8, 2, low_hill, 270);
    assert_ok(wlk_world_skip(desert.world, 3600));
    const double crest_m2_s = lettau_m2_s(18) + taken_m2(&desert, 128) / 3600;
    double gain = 0;
    while (lettau_m2_s(18 * (1 + gain)) < crest_m2_s) {
        gain += 0.001;
    }
    printf("a speed-up of %.3f against 0.1\n", gain);
    assert_near(gain, 0.1, 0.035);
    tank_free(&desert);
}

static ground_at ledge(double along_m, double aside_m) {
    (void)aside_m;
    return along_m < 0 ? (ground_at){8, 0} : (ground_at){-1, 1};
}

TEST(nothing_moves_in_the_lee_of_a_cliff) {
    tank desert = desert_of(128, 8, 1, ledge, 270);
    assert_ok(wlk_world_skip(desert.world, 1800));
    const uint32_t shadow_m = (uint32_t)(8 / tan(RADIANS(15)));
    assert_between(taken_m2(&desert, 64 + shadow_m - 2) / taken_m2(&desert, 128), 0, 0.01);
    assert_between(taken_m2(&desert, 64 + shadow_m + 5) / taken_m2(&desert, 128), 0.05, 1);
    tank_free(&desert);
}

static ground_at ridge(double along_m, double aside_m) {
    (void)aside_m;
    return (ground_at){0, fmax(8 - (along_m < 0 ? -0.08 : tan(RADIANS(REPOSE_DEG))) * along_m, 0)};
}

// On a long slope the wind gains 1.9 times its gradient.
TEST(a_dune_moves_downwind_at_bagnolds_speed_with_its_face_at_repose) {
    static const double WINDS_DEG[] = {270, 0, 135, 60, 203};
    const double wanted_m = 5;
    const double seconds = wanted_m * 8 / lettau_m2_s(18 * (1 + 1.9 * 0.08));
    for (size_t i = 0; i < COUNT_OF(WINDS_DEG); i++) {
        tank desert = desert_of(112, 112, 2, ridge, WINDS_DEG[i]);
        const double heading_deg = WINDS_DEG[i] + 180;
        const double before_m = reach_m(&desert, heading_deg, 4);
        assert_ok(wlk_world_skip(desert.world, seconds));
        const double moved_m = reach_m(&desert, heading_deg, 4) - before_m;
        const double face_deg = slope_deg(&desert, heading_deg, 2.5, 5.5);
        printf("from %3.0f: %.2f m against %.0f, at %.1f degrees\n", WINDS_DEG[i], moved_m, wanted_m, face_deg);
        assert_near(moved_m, wanted_m, 0.15 * wanted_m);
        assert_near(face_deg, REPOSE_DEG, 1.5);
        tank_free(&desert);
    }
}

static ground_at tower(double along_m, double aside_m) {
    return (ground_at){0, fmax(20 - 1.5 * hypot(along_m, aside_m), 0)};
}

TEST(a_steep_heap_slumps_to_a_round_cone) {
    tank desert = desert_of(64, 64, 1, tower, 270);
    blow(desert.world, 8.001, 270);
    assert_ok(wlk_world_advance(desert.world, 800));
    for (int heading_deg = 0; heading_deg < 360; heading_deg += 45) {
        assert_between(slope_deg(&desert, heading_deg, 2, 7), REPOSE_DEG - 3, REPOSE_DEG + 0.5);
        assert_near(reach_m(&desert, heading_deg, 3), reach_m(&desert, 0, 3), 0.7);
    }
    assert_near(sand_budget(desert.world).gained_m3, 0, 0);
    tank_free(&desert);
}

TEST(wet_or_snowy_sand_stays_put) {
    static const char *const COVERS[][4] = {{"weather.precipitation_mm_h", "0", "weather.temperature_c", "20"},
                                            {"weather.precipitation_mm_h", "3", "weather.temperature_c", "20"},
                                            {"weather.temperature_c", "-10", "snow.initial_depth_m", "0.3"}};
    for (size_t i = 0; i < COUNT_OF(COVERS); i++) {
        tank desert = desert_of(40, 24, 3, heaps, 270);
        assert_ok(wlk_world_set(desert.world, "snow.drift", "0"));
        assert_ok(wlk_world_set(desert.world, "water.enabled", "false"));
        assert_ok(wlk_world_set(desert.world, COVERS[i][0], COVERS[i][1]));
        assert_ok(wlk_world_set(desert.world, COVERS[i][2], COVERS[i][3]));
        assert_ok(wlk_world_skip(desert.world, 3600));
        assert_ok(wlk_world_advance(desert.world, 10));
        assert_int_equal(reshaped_m(&desert) > 0, i == 0);
        assert_int_equal(sand_budget(desert.world).moving_cells > 0, i == 0);
        tank_free(&desert);
    }
}

static void assert_only_the_west_has_moved(const tank *desert) {
    double moved_m[3] = {0};
    for (uint32_t cell = 0; cell < desert->cells; cell++) {
        moved_m[3 * (cell % desert->width) / desert->width] += fabs(risen_m(desert, cell));
    }
    assert_between(moved_m[0], 1, 1e9);
    assert_near(moved_m[2], 0, 0);
}

TEST(sand_follows_the_local_wind_and_the_local_rain) {
    for (int is_rainy = 0; is_rainy < 2; is_rainy++) {
        tank desert = desert_of(192, 16, 3, swells, 0);
        assert_ok(wlk_world_set(desert.world, "water.enabled", "false"));
        assert_ok(wlk_world_set(desert.world, "sand.pace", "0"));
        add_zone(desert.world, is_rainy ? "heavy_rain" : "fair", is_rainy ? 18 : 3, 1000);
        assert_ok(wlk_world_skip(desert.world, 1800));
        assert_ok(wlk_world_set(desert.world, "sand.pace", "1000"));
        assert_ok(wlk_world_advance(desert.world, 32));
        assert_only_the_west_has_moved(&desert);
        tank_free(&desert);
    }
}

static ground_at lakeside(double along_m, double aside_m) {
    return (ground_at){aside_m < 0 ? -20 : 0, swells(along_m, aside_m).sand_m};
}

TEST(a_lakes_bed_stays_put_and_the_lake_keeps_its_water) {
    tank desert = desert_of(192, 16, 3, lakeside, 0);
    assert_ok(wlk_world_set(desert.world, "water.level_m", "-5"));
    const double stored_m3 = budget_of(desert.world).stored_m3;
    assert_ok(wlk_world_set(desert.world, "sand.pace", "1000"));
    assert_ok(wlk_world_advance(desert.world, 32));
    assert_ok(wlk_world_skip(desert.world, 10));
    assert_only_the_west_has_moved(&desert);
    assert_near(budget_of(desert.world).stored_m3, stored_m3, 1e-4 * stored_m3);
    tank_free(&desert);
}

static float visibility_m(const wlk_world *world) {
    wlk_air air = {.size = sizeof air};
    wlk_weather weather = {.size = sizeof weather};
    assert_ok(wlk_air_at(world, (wlk_point){0, 4, 0}, &air));
    assert_ok(wlk_weather_at(world, 0, 0, &weather));
    assert_near(air.visibility_m / weather.visibility_m, 1, 0.05);
    return weather.visibility_m;
}

TEST(blowing_sand_raises_dust_unless_the_visibility_has_it_already) {
    tank desert = desert_of(16, 16, 3, sheet, 270);
    wlk_world *world = desert.world;
    assert_ok(wlk_world_set(world, "fog.patchiness", "0"));
    assert_between(visibility_m(world), 1500, 2200);
    assert_near(weather_of(world).visibility_m, 70000, 0);
    blow(world, 12, 270);
    assert_between(visibility_m(world), 7000, 12000);
    blow(world, 8, 270);
    assert_near(visibility_m(world), 70000, 0);
    blow(world, 18, 270);
    static const struct {
        const char *name, *value, *usual;
        float visibility_m;
    } CASES[] = {{"weather.visibility_m", "30000", "auto", 30000},
                 {"weather.preset", "dust_storm", "clear", 500},
                 {"sand.enabled", "false", "true", 70000},
                 {"terrain.loose", "soil", "sand", 70000},
                 {"snow.initial_depth_m", "1", "0", 70000}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_ok(wlk_world_set(world, CASES[i].name, CASES[i].value));
        assert_near(visibility_m(world), CASES[i].visibility_m, 0);
        assert_ok(wlk_world_set(world, CASES[i].name, CASES[i].usual));
    }
    tank_free(&desert);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flux_over_level_sand_is_lettaus_and_the_edges_stay_level),
        cmocka_unit_test(wind_from_bare_rock_takes_up_its_load_over_ten_metres),
        cmocka_unit_test(the_wind_speeds_up_over_a_crest),
        cmocka_unit_test(nothing_moves_in_the_lee_of_a_cliff),
        cmocka_unit_test(a_dune_moves_downwind_at_bagnolds_speed_with_its_face_at_repose),
        cmocka_unit_test(a_steep_heap_slumps_to_a_round_cone),
        cmocka_unit_test(wet_or_snowy_sand_stays_put),
        cmocka_unit_test(sand_follows_the_local_wind_and_the_local_rain),
        cmocka_unit_test(a_lakes_bed_stays_put_and_the_lake_keeps_its_water),
        cmocka_unit_test(blowing_sand_raises_dust_unless_the_visibility_has_it_already),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
