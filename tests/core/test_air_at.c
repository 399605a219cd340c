// The air at a point, against the standard atmosphere.
#include "core/fixture.h"

#include <float.h>
#include <welkin/air.h>
#include <welkin/terrain.h>
#include <welkin/zone.h>

static wlk_world *world_of(const char *weather) {
    wlk_world *world = default_world();
    assert_ok(wlk_world_set(world, "weather.preset", weather));
    return world;
}

static wlk_air air_at(const wlk_world *world, double x, double y) {
    wlk_air air = {.size = sizeof air};
    assert_ok(wlk_air_at(world, (wlk_point){x, y, 0}, &air));
    return air;
}

static double speed_ms(wlk_air air) {
    return hypot((double)air.wind_ms[0], (double)air.wind_ms[2]);
}

static double from_deg(wlk_air air) {
    return 180 + atan2((double)air.wind_ms[0], -(double)air.wind_ms[2]) * 57.29577951;
}

TEST(dry_air_at_15_c_is_the_standard_atmosphere) {
    static const double STANDARD[][4] = {
        {0, 15, 1013.25, 1.2250},        {1000, 8.5, 898.75, 1.1116},      {5000, -17.5, 540.20, 0.73612},
        {11000, -56.5, 226.32, 0.36392}, {20000, -56.5, 54.749, 0.088035},
    };
    wlk_world *world = world_of("clear");
    assert_ok(wlk_world_set(world, "weather.pressure_hpa", "1013.25"));
    assert_ok(wlk_world_set(world, "weather.humidity", "0"));
    for (size_t place = 0; place < 2; place++) {
        assert_ok(wlk_world_set(world, "place.elevation_m", place ? "1000" : "0"));
        assert_ok(wlk_world_set(world, "weather.temperature_c", place ? "8.5" : "15"));
        for (size_t i = place; i < COUNT_OF(STANDARD); i++) {
            const wlk_air air = air_at(world, 0, STANDARD[i][0]);
            assert_near(air.temperature_c, STANDARD[i][1], 0.001);
            assert_near(air.pressure_hpa, STANDARD[i][2], 0.02);
            assert_near(air.density_kg_m3, STANDARD[i][3], 0.0001);
        }
    }
    wlk_world_destroy(world);
}

TEST(cold_air_keeps_the_pressure_at_the_place_and_loses_it_faster_above) {
    wlk_world *world = world_of("clear");
    assert_ok(wlk_world_set(world, "place.elevation_m", "1000"));
    assert_ok(wlk_world_set(world, "weather.pressure_hpa", "1013.25"));
    assert_ok(wlk_world_set(world, "weather.temperature_c", "-30"));
    assert_near(air_at(world, 0, 1000).pressure_hpa, 898.75, 0.02);
    assert_near(air_at(world, 0, 2000).pressure_hpa, 898.75 * exp(-9.80665 * 1000 / (287.053 * 239.9)), 0.05);
    wlk_world_destroy(world);
}

TEST(moist_air_is_lighter) {
    wlk_world *world = world_of("clear");
    assert_ok(wlk_world_set(world, "weather.pressure_hpa", "1013.25"));
    assert_ok(wlk_world_set(world, "weather.temperature_c", "30"));
    assert_ok(wlk_world_set(world, "weather.humidity", "1"));
    assert_near(air_at(world, 0, 0).density_kg_m3, 1.146, 0.001); // dry, it is 1.164
    assert_near(air_at(world, 0, 0).humidity, 1, 1e-5);
    assert_between(air_at(world, 0, 18000).humidity, 0, 0.01);
    wlk_world_destroy(world);
}

TEST(the_wind_strengthens_and_veers_and_backs_in_the_south) {
    wlk_world *world = world_of("rain"); // 6 m/s from 220
    assert_near(speed_ms(air_at(world, 0, 10)), 6, 1e-5);
    assert_near(from_deg(air_at(world, 0, 10)), 220, 1e-3);
    assert_near(speed_ms(air_at(world, 0, 2)), 6 * log(67.8 * 2 - 5.42) / log(67.8 * 10 - 5.42), 0.15); // FAO 56
    assert_near(speed_ms(air_at(world, 0, 1200)), 6 * 1.7, 0.1);
    assert_true(speed_ms(air_at(world, 0, -5)) == 0);
    const double turn_deg = from_deg(air_at(world, 0, 1000)) - 220;
    assert_between(turn_deg, 15, 35);
    assert_ok(wlk_world_set(world, "place.latitude_deg", "-45"));
    assert_near(from_deg(air_at(world, 0, 1000)), 220 - turn_deg, 1e-3);
    wlk_world_destroy(world);
}

TEST(the_wind_is_reckoned_from_the_ground_below_the_point) {
    wlk_world *world = world_of("rain");
    const float heights_m[] = {0, 0, 900, 900, 0, 0, 900, 900};
    const wlk_heightfield cliff = {sizeof cliff, 4, 2, 0, 1000, 1000, (double)NAN, (double)NAN, heights_m};
    assert_ok(wlk_world_set_terrain(world, &cliff));
    assert_ok(wlk_world_set(world, "terrain.detail", "0"));
    double ground_m = 0;
    assert_ok(wlk_ground_height_at(world, 1400, 0, &ground_m));
    assert_between(ground_m, 800, 1000);
    assert_near(speed_ms(air_at(world, 1400, ground_m + 10)), 6, 1e-5);
    assert_true(air_at(world, 1400, 0).temperature_c == air_at(world, 1400, ground_m).temperature_c);
    wlk_world_destroy(world);
}

TEST(rain_turns_to_snow_with_height_and_ends_at_the_clouds_tops) {
    wlk_world *world = world_of("rain"); // 12 C and 5 mm/h, under a top at 2,650 m
    assert_true(air_at(world, 0, 1500).rain_mm_h == 5);
    assert_near(air_at(world, 0, 11.5 / 0.0065).snow_mm_h, 2.5, 0.01);
    assert_true(air_at(world, 0, 2050).snow_mm_h == 5);
    assert_true(air_at(world, 0, 2651).precipitation_mm_h == 0);
    assert_ok(wlk_world_set(world, "weather.preset", "hail"));
    assert_near(air_at(world, 0, 2).hail_mm_h, 14, 1e-4);
    assert_near(air_at(world, 0, 4000).snow_mm_h, 21, 1e-4);
    assert_ok(wlk_world_set(world, "weather.preset", "clear"));
    assert_ok(wlk_world_set(world, "weather.precipitation_mm_h", "3"));
    assert_true(air_at(world, 0, 3000).precipitation_mm_h == 3);
    wlk_world_destroy(world);
}

TEST(out_of_season_only_forced_snow_falls) {
    wlk_world *world = world_of("rain");
    assert_ok(wlk_world_set(world, "weather.snow_season_start", "11-01"));
    assert_ok(wlk_world_set(world, "weather.snow_season_end", "03-31"));
    assert_ok(wlk_world_set_time(world, utc("2026-07-01T12:00Z")));
    assert_true(air_at(world, 0, 2050).rain_mm_h == 5);
    assert_ok(wlk_world_set_time(world, utc("2026-01-01T12:00Z")));
    assert_true(air_at(world, 0, 2050).snow_mm_h == 5);
    assert_ok(wlk_world_set_time(world, utc("2026-07-01T12:00Z")));
    assert_ok(wlk_world_set(world, "weather.preset", "snow"));
    assert_true(air_at(world, 0, 2).snow_mm_h == 1.5f);
    wlk_world_destroy(world);
}

TEST(fog_lies_on_the_ground_and_stays_in_its_zone) {
    wlk_world *world = world_of("clear");
    const wlk_zone fog = {sizeof fog, WLK_ZONE_ELLIPSE, "fog", .half_extents_m = {100, 100}, .edge_m = 100};
    assert_ok(wlk_zone_add(world, &fog, NULL));
    assert_near(air_at(world, 0, 2).visibility_m, 250, 0.01);
    assert_near(air_at(world, 0, 0).temperature_c, 8, 1e-4);
    assert_between(air_at(world, 150, 0).temperature_c, 9, 21);
    assert_near(air_at(world, 300, 2).visibility_m, 70000, 50);
    assert_between(air_at(world, 0, 400).visibility_m, 40000, 70000);
    assert_between(air_at(world, 0, 8000).visibility_m, 200000, 300001);
    wlk_world_destroy(world);
}

TEST(under_overlapping_zones_the_air_is_that_of_the_weather_there) {
    wlk_world *world = world_of("rain");
    const wlk_zone zones[] = {
        {sizeof zones[0], WLK_ZONE_ELLIPSE, "blizzard", .half_extents_m = {300, 300}, .edge_m = 200},
        {sizeof zones[0], WLK_ZONE_RECTANGLE, "hail", .center_m = {250}, .half_extents_m = {50, 50}, .edge_m = 150},
    };
    assert_ok(wlk_zone_add(world, &zones[0], NULL));
    assert_ok(wlk_zone_add(world, &zones[1], NULL));
    for (int x = -600; x <= 600; x += 25) {
        wlk_weather weather = {.size = sizeof weather};
        assert_ok(wlk_weather_at(world, x, 0, &weather));
        const wlk_air air = air_at(world, x, 0);
        assert_near(air.temperature_c, weather.temperature_c, 1e-4);
        assert_near(air.humidity, weather.humidity, 1e-4);
        assert_near(air.snow_mm_h, weather.precipitation_mm_h * weather.snow_fraction, 1e-4);
        assert_near(air.visibility_m, weather.visibility_m, 0.01);
        assert_near(speed_ms(air_at(world, x, 10)), weather.wind_speed_ms, 1e-4);
    }
    wlk_world_destroy(world);
}

static void assert_possible(wlk_air air) {
    assert_between(air.temperature_c, -200, 200);
    assert_between(air.dew_point_c, -200, air.temperature_c);
    assert_between(air.humidity, 0, 1);
    assert_between(air.pressure_hpa, 0, 1e4);
    assert_between(air.density_kg_m3, 0, 10);
    assert_between(speed_ms(air), 0, 310);
    assert_between(air.rain_mm_h, 0, air.precipitation_mm_h);
    assert_near(air.rain_mm_h + air.snow_mm_h + air.hail_mm_h, air.precipitation_mm_h, 1e-4);
    assert_between(air.visibility_m, 1, 1e6);
}

TEST(every_finite_point_has_possible_air) {
    static const double FAR[] = {-DBL_MAX, -1e9, -430, 0, 1e-300, 3000, 1e5, 4e5, 1e12, DBL_MAX};
    static const char *const TEMPERATURES[] = {"auto", "-100", "70"};
    wlk_world *world = default_world();
    for (uint32_t i = 0; wlk_preset_name(NULL, i / 6); i++) {
        assert_ok(wlk_world_set(world, "weather.preset", wlk_preset_name(NULL, i / 6)));
        assert_ok(wlk_world_set(world, "weather.temperature_c", TEMPERATURES[i % 3]));
        assert_ok(wlk_world_set(world, "place.elevation_m", i % 2 ? "9000" : "-1000"));
        for (size_t k = 0; k < COUNT_OF(FAR); k++) {
            assert_possible(air_at(world, FAR[i % COUNT_OF(FAR)], FAR[k]));
        }
    }
    wlk_air air = {.size = sizeof air};
    assert_refused(wlk_air_at(world, (wlk_point){0, (double)NAN, 0}, &air), WLK_INVALID, "finite");
    assert_refused(wlk_air_at(NULL, (wlk_point){0, 0, 0}, &air), WLK_INVALID, "world");
    assert_refused(wlk_air_at(world, (wlk_point){0, 0, 0}, NULL), WLK_INVALID, "wlk_air");
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dry_air_at_15_c_is_the_standard_atmosphere),
        cmocka_unit_test(cold_air_keeps_the_pressure_at_the_place_and_loses_it_faster_above),
        cmocka_unit_test(moist_air_is_lighter),
        cmocka_unit_test(the_wind_strengthens_and_veers_and_backs_in_the_south),
        cmocka_unit_test(the_wind_is_reckoned_from_the_ground_below_the_point),
        cmocka_unit_test(rain_turns_to_snow_with_height_and_ends_at_the_clouds_tops),
        cmocka_unit_test(out_of_season_only_forced_snow_falls),
        cmocka_unit_test(fog_lies_on_the_ground_and_stays_in_its_zone),
        cmocka_unit_test(under_overlapping_zones_the_air_is_that_of_the_weather_there),
        cmocka_unit_test(every_finite_point_has_possible_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
