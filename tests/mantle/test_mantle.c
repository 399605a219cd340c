// Snow and wetness in the cells of a terrain: heights, sun, slopes, roofs, showers and melt.
#include "fell.h"
#include "ground/mantle/mantle.h"

static const double PI = 3.141592653589793;

static double ramp(double x, double z) {
    return 0.25 * x + 0 * z;
}

// With no terrain, at a height, under the air that the standard lapse gives there.
static double level_snow_mm(double height_m) {
    tank plain = bare_fell(2, 2, 10, 0.5 - 0.0065 * height_m);
    assert_ok(wlk_world_set_number(plain.world, "place.elevation_m", height_m));
    PIN(plain, "precipitation_mm_h", 2);
    assert_ok(wlk_world_skip(plain.world, 24 * HOUR_S));
    const double snow_mm = snow_mm_at(&plain, 0, 0);
    tank_free(&plain);
    return snow_mm;
}

TEST(each_cell_has_the_snow_of_level_ground_at_its_height) {
    tank slope = fell_of(40, 4, 100, ramp, 0.5);
    PIN(slope, "precipitation_mm_h", 2);
    assert_ok(wlk_world_skip(slope.world, 24 * HOUR_S));
    assert_near(snow_mm_at(&slope, -1450, 0), 0, 0);
    assert_near(surface_at(slope.world, -1450, 0).wetness, 1, 0);
    assert_near(snow_mm_at(&slope, 1450, 0), 48, 0.5);
    for (int x = -650; x < 1500; x += 300) {
        assert_near(snow_mm_at(&slope, x, 0), level_snow_mm(ramp(x, 0)), 0.3);
    }
    tank_free(&slope);
}

static double ridge(double x, double z) {
    return 0 * x - 0.5 * fabs(z);
}

TEST(the_slope_that_faces_the_pole_thaws_last) {
    for (int south = -1; south <= 1; south += 2) {
        tank hill = fell_of(4, 16, 2, ridge, 6);
        assert_ok(wlk_world_set_number(hill.world, "place.latitude_deg", 45 * south));
        assert_ok(wlk_world_set(hill.world, "clock.start", "2026-03-20T00:00Z"));
        PIN(hill, "cloud_cover", 0);
        lay_powder(&hill, 1);
        assert_ok(wlk_world_skip(hill.world, 10 * 24 * HOUR_S));
        assert_between(snow_mm_at(&hill, 0, -9 * south), 70, 101);
        assert_between(snow_mm_at(&hill, 0, 9 * south), 0, 30);
        tank_free(&hill);
    }
}

static double wall_to_the_south(double x, double z) {
    return z > 60 ? 40 + 0 * x : 0;
}

// At 45 degrees north on 15 January the noon sun is 23.8 degrees up, and the wall's shadow ends 91 m from it.
TEST(level_ground_stays_wet_in_the_shadow_of_a_cliff) {
    tank yard = fell_of(64, 48, 4, wall_to_the_south, 10);
    assert_ok(wlk_world_set(yard.world, "place.longitude_deg", "0"));
    assert_ok(wlk_world_set(yard.world, "clock.start", "2026-01-15T10:30Z"));
    PIN(yard, "precipitation_mm_h", 5);
    PIN(yard, "humidity", 0.9);
    assert_ok(wlk_world_skip(yard.world, HOUR_S));
    PIN(yard, "precipitation_mm_h", 0);
    PIN(yard, "cloud_cover", 0);
    assert_ok(wlk_world_skip(yard.world, HOUR_S));
    const double sunny_mm = 2 - (double)surface_at(yard.world, 0, 62 - 120).water_mm;
    assert_between(sunny_mm, 0.15, 0.4);
    assert_between(2 - surface_at(yard.world, 0, 62 - 55).water_mm, 0, 0.25 * sunny_mm);
    assert_near(2 - surface_at(yard.world, 0, 62 - 150).water_mm, sunny_mm, 0.01);
    tank_free(&yard);
}

static double steepness;

static double step(double x, double z) {
    return steepness * fmin(fmax(0.8 * x + 0.6 * z, -8), 8);
}

TEST(slopes_shed_their_snow_between_35_and_55_degrees_and_it_lies_at_their_foot) {
    static const double KEPT[][3] = {{30, 0.999, 1.001}, {34, 0.999, 1.001}, {45, 0.45, 0.6}, {56, 0, 0}, {70, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(KEPT); i++) {
        steepness = tan(KEPT[i][0] * PI / 180);
        tank bank = fell_of(24, 24, 2, step, -10);
        PIN(bank, "precipitation_mm_h", 1);
        assert_ok(wlk_world_skip(bank.world, 24 * HOUR_S));
        assert_between(snow_mm_at(&bank, 1, 1) / 24, KEPT[i][1], KEPT[i][2]);
        assert_near(snow_mm_at(&bank, 15, 15), 24, 1e-3);
        assert_near(fell_copy(&bank, WLK_SURFACE_SNOW_WATER), 24, 1e-3);
        assert_true(KEPT[i][0] < 35 || snow_mm_at(&bank, -7, -5) > 30);
        tank_free(&bank);
    }
}

TEST(a_block_on_a_cliff_keeps_its_own_snow_and_takes_no_slide) {
    steepness = 2;
    tank bank = fell_of(24, 24, 2, step, -10);
    const wlk_blocker block = {sizeof block, WLK_BLOCKER_BOX, .half_extents_m = {2, 20, 2}};
    assert_ok(wlk_blocker_add(bank.world, &block, NULL));
    PIN(bank, "precipitation_mm_h", 1);
    assert_ok(wlk_world_skip(bank.world, 24 * HOUR_S));
    assert_near(wlk_exposed_surface_at(bank.world, 1, 1, 1).snow_water_mm, 24, 1e-3);
    tank_free(&bank);
}

TEST(none_falls_under_a_roof) {
    tank yard = fell_of(40, 20, 0.5, level, -5);
    const wlk_blocker roof = {sizeof roof, WLK_BLOCKER_BOX, .pose.position = {-5, 3, 0},
                              .half_extents_m = {2, 0.1f, 2}};
    assert_ok(wlk_blocker_add(yard.world, &roof, NULL));
    PIN(yard, "precipitation_mm_h", 1);
    assert_ok(wlk_world_skip(yard.world, 10 * HOUR_S));
    assert_near(snow_mm_at(&yard, -5, 0), 0, 0);
    assert_near(snow_mm_at(&yard, -2, 0), 10, 1e-3);
    assert_near(fell_copy(&yard, WLK_SURFACE_SNOW_WATER), 10 * (1 - 16.0 / 200), 1e-3);
    tank_free(&yard);
}

TEST(a_shower_that_passes_leaves_a_wet_swath_which_dries) {
    tank plain = fell_of(128, 64, 25, level, 20);
    assert_ok(wlk_world_set(plain.world, "water.enabled", "false"));
    assert_ok(wlk_world_set(plain.world, "clock.scale", "10"));
    wlk_zone shower = {.size = sizeof shower,
                       .shape = WLK_ZONE_ELLIPSE,
                       .center_m = {-1600, 0},
                       .half_extents_m = {500, 400},
                       .preset = "heavy_rain"};
    wlk_zone_id id = 0;
    assert_ok(wlk_zone_add(plain.world, &shower, &id));
    for (int leg = 0; leg < 4; leg++) {
        shower.center_m[0] = -1600 + 400.0 * leg;
        assert_ok(wlk_zone_change(plain.world, id, &shower));
        assert_ok(wlk_world_advance(plain.world, 16));
    }
    assert_near(surface_at(plain.world, -1500, 0).wetness, 1, 0.01);
    assert_near(surface_at(plain.world, -1500, 750).wetness, 0, 0);
    assert_near(surface_at(plain.world, 1200, 0).wetness, 0, 0);
    assert_ok(wlk_zone_remove(plain.world, id));
    assert_ok(wlk_world_skip(plain.world, 5 * 24 * HOUR_S));
    assert_near(fell_copy(&plain, WLK_SURFACE_WETNESS), 0, 0);
    tank_free(&plain);
}

TEST(the_soil_takes_what_the_film_cannot_and_drains_in_days_with_or_without_a_terrain) {
    for (int has_terrain = 0; has_terrain < 2; has_terrain++) {
        tank plain = has_terrain ? fell_of(8, 8, 10, level, 10) : bare_fell(8, 8, 10, 10);
        PIN(plain, "humidity", 1);
        PIN(plain, "precipitation_mm_h", 10);
        assert_ok(wlk_world_skip(plain.world, 3 * HOUR_S));
        assert_near(surface_at(plain.world, 0, 0).soil_water_mm, 30 - 2 - 3 * 0.5, 0.01);
        PIN(plain, "precipitation_mm_h", 0);
        assert_ok(wlk_world_skip(plain.world, 24 * HOUR_S));
        assert_near(surface_at(plain.world, 0, 0).soil_water_mm, 26.5 - 24 * 0.5, 0.01);
        assert_ok(wlk_world_skip(plain.world, 30 * HOUR_S));
        assert_near(surface_at(plain.world, 0, 0).soil_water_mm, 0, 0);
        tank_free(&plain);
    }
}

// Air that is saturated at 0 C neither takes vapour from melting snow nor gives it any.
static tank thawing(const char *water_cells) {
    tank field = fell_of(32, 16, 4, level, 25);
    assert_ok(wlk_world_set(field.world, "water.resolution", water_cells));
    PIN(field, "dew_point_c", 0);
    PIN(field, "wind_speed_ms", 20);
    assert_ok(wlk_world_set(field.world, "snow.drift", "0"));
    lay_powder(&field, 0.005);
    return field;
}

TEST(every_millimetre_of_melt_reaches_the_water) {
    static const char *const RESOLUTIONS[] = {"auto", "16"};
    for (size_t i = 0; i < COUNT_OF(RESOLUTIONS); i++) {
        tank field = thawing(RESOLUTIONS[i]);
        const double area_m2 = 128 * 64;
        assert_near(fell_copy(&field, WLK_SURFACE_SNOW_WATER), 0.5, 1e-6);
        const double water_m3 = tank_run(&field, 900);
        assert_near(fell_copy(&field, WLK_SURFACE_SNOW_WATER), 0, 0);
        assert_near(water_m3 / area_m2 * 1000, 0.5, 1e-4);
        assert_near(budget_of(field.world).in_m3 / area_m2 * 1000, 0.5, 1e-4);
        tank_free(&field);
    }
}

TEST(melt_that_soaks_in_is_in_the_budget_too) {
    tank field = thawing("auto");
    assert_ok(wlk_world_set(field.world, "water.infiltration_mm_h", "100"));
    assert_near(tank_run(&field, 900), 0, 0);
    assert_near(budget_of(field.world).in_m3 / (128 * 64) * 1000, 0.5, 1e-4);
    tank_free(&field);
}

TEST(ticks_at_any_pace_and_skips_make_the_same_snow) {
    static const double SCALES[] = {30, 3600};
    tank skipped = fell_of(40, 4, 100, ramp, 0.5);
    PIN(skipped, "precipitation_mm_h", 2);
    assert_ok(wlk_world_skip(skipped.world, 6 * HOUR_S));
    for (size_t i = 0; i < COUNT_OF(SCALES); i++) {
        tank stepped = fell_of(40, 4, 100, ramp, 0.5);
        PIN(stepped, "precipitation_mm_h", 2);
        assert_ok(wlk_world_set(stepped.world, "water.enabled", "false"));
        assert_ok(wlk_world_set_number(stepped.world, "clock.scale", SCALES[i]));
        assert_ok(wlk_world_advance(stepped.world, 6 * HOUR_S / SCALES[i]));
        for (int x = -650; x < 1500; x += 300) {
            assert_near(snow_mm_at(&stepped, x, 0), snow_mm_at(&skipped, x, 0), 0.4);
        }
        tank_free(&stepped);
    }
    tank_free(&skipped);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cell_has_the_snow_of_level_ground_at_its_height),
        cmocka_unit_test(the_slope_that_faces_the_pole_thaws_last),
        cmocka_unit_test(level_ground_stays_wet_in_the_shadow_of_a_cliff),
        cmocka_unit_test(slopes_shed_their_snow_between_35_and_55_degrees_and_it_lies_at_their_foot),
        cmocka_unit_test(a_block_on_a_cliff_keeps_its_own_snow_and_takes_no_slide),
        cmocka_unit_test(none_falls_under_a_roof),
        cmocka_unit_test(a_shower_that_passes_leaves_a_wet_swath_which_dries),
        cmocka_unit_test(the_soil_takes_what_the_film_cannot_and_drains_in_days_with_or_without_a_terrain),
        cmocka_unit_test(every_millimetre_of_melt_reaches_the_water),
        cmocka_unit_test(melt_that_soaks_in_is_in_the_budget_too),
        cmocka_unit_test(ticks_at_any_pace_and_skips_make_the_same_snow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
