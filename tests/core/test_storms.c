// The storms' physics, on coarse grids.
#include "core/storms.h"

#include "weather/storms/storms.h"

enum {
    MAP_SIDE = 48
};

typedef struct map_tally {
    double mean, least, most, share_over_half;
} map_tally;

// Of the grid within its rim.
static map_tally tally_map(const wlk_world *world, wlk_storm_field field) {
    static float values[MAP_SIDE * MAP_SIDE];
    const wlk_map_area area = {sizeof area, MAP_SIDE, MAP_SIDE, 0, {0, 0}, {54000, 54000}};
    assert_ok(wlk_storm_map(world, field, &area, values));
    map_tally tally = {0, HUGE_VAL, -HUGE_VAL, 0};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const double value = (double)values[i];
        tally.mean += value / (MAP_SIDE * MAP_SIDE);
        // Not fmin and fmax: GCC 12 for AArch64 crashes as it vectorises them here.
        tally.least = value < tally.least ? value : tally.least;
        tally.most = value > tally.most ? value : tally.most;
        tally.share_over_half += values[i] > 0.5f ? 1.0 / (MAP_SIDE * MAP_SIDE) : 0;
    }
    return tally;
}

// The front only keeps the grid awake.
TEST(stable_dry_air_grows_no_cell) {
    wlk_world *world = stormy_world("clear", 64);
    assert_ok(wlk_front_add(world, &(wlk_front){sizeof(wlk_front), WLK_FRONT_COLD, .width_m = 5000}, NULL));
    for (int second = 0; second < 1800; second += 10) {
        assert_ok(wlk_world_advance(world, 10));
        assert_int_equal(wlk_storm_fields_of(world).side, 64);
        assert_int_equal(wlk_storm_cell_count(world), 0);
    }
    assert_near(tally_map(world, WLK_STORM_PRECIPITATION).most, 0, 0);
    assert_true(tally_map(world, WLK_STORM_UPLIFT).most > 0.02); // the warm spots do draw air in
    wlk_world_destroy(world);
}

// Byers and Braham's ordinary cell grows for 10 to 15 minutes, is mature for 15 to 30, and is gone within about an
// hour.
TEST(a_cell_grows_rains_and_dies) {
    wlk_world *world = stormy_world("convective", 64);
    struct life {
        wlk_storm_cell last;
        float top_m, anvil_m, rain_mm_h, deep_at_s, first_rain_top_m;
    } lives[10] = {0};
    uint64_t first_id = 0;
    for (int second = 0; second < 1500; second++) {
        assert_ok(wlk_world_advance(world, 1));
        for (uint32_t i = 0; i < wlk_storm_cell_count(world); i++) {
            const wlk_storm_cell cell = cell_of(world, i);
            first_id = first_id ? first_id : cell.id;
            if (cell.id - first_id >= 10) {
                continue;
            }
            struct life *life = &lives[cell.id - first_id];
            assert_near(cell.water, life->last.water, 0.03); // also from 0 at its birth
            assert_between(cell.radius_m, 1000, 4000);
            life->last = cell;
            life->top_m = fmaxf(life->top_m, cell.top_m);
            life->anvil_m = fmaxf(life->anvil_m, cell.anvil_m);
            life->first_rain_top_m = life->rain_mm_h > 1 ? life->first_rain_top_m : cell.top_m;
            life->rain_mm_h = fmaxf(life->rain_mm_h, cell.precipitation_mm_h);
            life->deep_at_s = cell.top_m < 10000 ? cell.age_s : life->deep_at_s;
        }
    }
    assert_true(cell_of(world, 0).id >= first_id + 10);
    int deep = 0;
    for (const struct life *life = lives; life < lives + 10; life++) {
        assert_between(life->last.water, 0, 0.01);
        assert_between(life->last.precipitation_mm_h, 0, 0.5);
        assert_between(life->top_m, 3000, 13000);
        assert_between(life->last.age_s / 60, 15, 65);
        if (life->top_m > 10500) {
            deep++;
            assert_between(life->deep_at_s / 60, 12, 28);
            assert_between(life->anvil_m, 10000, 20000);
            assert_between(life->rain_mm_h, 30, 150);
            assert_true(life->first_rain_top_m > 4000);
        }
    }
    assert_in_range(deep, 3, 9);
    wlk_world_destroy(world);
}

TEST(cold_air_keeps_the_tops_low_and_an_inversion_lower) {
    static const struct {
        const char *setting, *value;
        double lowest_m, highest_m;
    } AIRS[] = {{"weather.temperature_c", "27", 10500, 13000},
                {"weather.temperature_c", "2", 5500, 7500},
                {"weather.storminess", "0", 4500, 6500}};
    for (size_t i = 0; i < COUNT_OF(AIRS); i++) {
        wlk_world *world = stormy_world("convective", 32);
        assert_ok(wlk_world_set(world, AIRS[i].setting, AIRS[i].value));
        float top_m = 0;
        for (int turn = 0; turn < 20; turn++) {
            assert_ok(wlk_world_advance(world, 60));
            for (uint32_t cell = 0; cell < wlk_storm_cell_count(world); cell++) {
                top_m = fmaxf(top_m, cell_of(world, cell).top_m);
            }
        }
        assert_between(top_m, AIRS[i].lowest_m, AIRS[i].highest_m);
        wlk_world_destroy(world);
    }
}

// A density current runs at about the root of g h dT / T (Benjamin 1968), and observed pools are about 1 km deep.
TEST(rain_cooling_and_gusts_are_under_the_cell) {
    wlk_world *world = settled_world("convective", 128);
    const wlk_storm_cell cell = wettest_cell(world);
    const wlk_air under = air_of(world, cell.center_m[0], 10, cell.center_m[1]);
    const wlk_air away = air_of(world, 50000, 10, 0);
    assert_between(under.precipitation_mm_h - cell.precipitation_mm_h, 0, 15);
    assert_true(cell.precipitation_mm_h > 20);
    assert_near(away.precipitation_mm_h, 1, 1e-5);
    assert_near(away.temperature_c, 27, 0.1);
    const double cooling_c = (double)(away.temperature_c - under.temperature_c);
    assert_between(cooling_c, 3, 10);
    double outflow_ms = 0;
    for (int step = 1; step <= 20; step++) {
        const wlk_air east = air_of(world, cell.center_m[0] + 300 * step, 10, cell.center_m[1]);
        const wlk_air west = air_of(world, cell.center_m[0] - 300 * step, 10, cell.center_m[1]);
        outflow_ms = fmax(outflow_ms, (double)(east.wind_ms[0] - west.wind_ms[0]) / 2);
    }
    assert_between(outflow_ms / sqrt(9.81 * 1000 * cooling_c / 300), 0.5, 1.3);
    assert_near(air_of(world, cell.center_m[0], 3000, cell.center_m[1]).temperature_c,
                air_of(world, 50000, 3000, 0).temperature_c, 1e-4);
    assert_between(air_of(world, cell.center_m[0], 0.7 * (double)cell.top_m, cell.center_m[1]).wind_ms[1] /
                       cell.updraught_ms,
                   0.6, 1);
    assert_true(map_at(world, WLK_STORM_SOIL_MOISTURE, cell.center_m[0], cell.center_m[1]) >
                map_at(world, WLK_STORM_SOIL_MOISTURE, 50000, 0) + 0.05f);
    assert_true(tally_map(world, WLK_STORM_ANVIL_ICE).most > 0.3);

    wlk_zone zone = {sizeof zone, WLK_ZONE_ELLIPSE, "clear", {cell.center_m[0], cell.center_m[1]}, {500, 500}, 0, 0, 0};
    assert_ok(wlk_zone_add(world, &zone, NULL));
    assert_near(air_of(world, cell.center_m[0], 0, cell.center_m[1]).precipitation_mm_h, 0, 0);
    assert_near(air_of(world, cell.center_m[0], 0, cell.center_m[1]).temperature_c, 22, 1e-4);
    wlk_world_destroy(world);
}

TEST(showers_are_scattered_and_deliver_about_the_regional_rate) {
    wlk_world *world = settled_world("convective", 64);
    const int turns = 60;
    double mean_mm_h = 0;
    double cells = 0;
    for (int turn = 0; turn < turns; turn++) {
        assert_ok(wlk_world_advance(world, 60));
        const map_tally rain = tally_map(world, WLK_STORM_PRECIPITATION);
        assert_between(rain.share_over_half, 0, 0.4);
        assert_near(weather_of(world).precipitation_mm_h, 1, 0);
        mean_mm_h += rain.mean / turns;
        cells += (double)wlk_storm_cell_count(world) / turns;
    }
    print_message("%.2f mm/h from %.1f cells\n", mean_mm_h, cells);
    assert_between(mean_mm_h, 0.6, 1.4);
    assert_between(cells, 4, 10);
    wlk_world_destroy(world);
}

// Under a dark sky nothing else lifts the air.
TEST(new_cells_start_on_gust_fronts) {
    wlk_world *world = stormy_world("convective", 64);
    assert_ok(wlk_world_set(world, "clock.start", "2026-06-21T23:00"));
    assert_ok(wlk_world_settle_shared(world));
    uint64_t newest = cell_of(world, wlk_storm_cell_count(world) - 1).id;
    double births = 0;
    double on_fronts = 0;
    double area = 0;
    for (int second = 0; second < 4000; second++) {
        assert_ok(wlk_world_advance(world, 1));
        const wlk_storm_cell cell = cell_of(world, wlk_storm_cell_count(world) - 1);
        if (cell.id > newest) {
            newest = cell.id;
            births++;
            on_fronts += map_at(world, WLK_STORM_UPLIFT, cell.center_m[0], cell.center_m[1]) > 0.5f;
            area += tally_map(world, WLK_STORM_UPLIFT).share_over_half;
        }
    }
    print_message("%.0f of %.0f births on %.0f%% of the land\n", on_fronts, births, 100 * area / births);
    assert_true(births > 40 && on_fronts > 0.4 * births && on_fronts > 3 * area);
    wlk_world_destroy(world);
}

TEST(a_cold_front_brings_a_line_of_storms_and_cold_air) {
    wlk_world *world = stormy_world("cloudy", 64);
    add_front(world, WLK_FRONT_COLD, -15000, 20);
    assert_ok(wlk_world_settle_shared(world));
    for (int second = 0; second <= 1500; second += 100) {
        const double line_m = -15000 + 20 * second;
        assert_true(wlk_storm_cell_count(world) >= 5);
        for (uint32_t i = 0; i < wlk_storm_cell_count(world); i++) {
            assert_near(cell_of(world, i).center_m[0], line_m, 6000);
        }
        assert_between(map_at(world, WLK_STORM_TEMPERATURE, line_m + 12000, 0) -
                           map_at(world, WLK_STORM_TEMPERATURE, line_m - 12000, 0),
                       4, 12);
        assert_ok(wlk_world_advance(world, 100));
    }
    wlk_world_destroy(world);
}

TEST(a_warm_front_rains_steadily_ahead_of_itself) {
    wlk_world *world = stormy_world("overcast", 64);
    const wlk_front_id id = add_front(world, WLK_FRONT_WARM, -5000, 5);
    assert_ok(wlk_world_settle_shared(world));
    assert_int_equal(wlk_storm_cell_count(world), 0);
    assert_between(air_of(world, 0, 2, 0).precipitation_mm_h, 1.5, 12);
    assert_near(air_of(world, -20000, 2, 0).precipitation_mm_h, 0, 0.05);
    assert_near(map_at(world, WLK_STORM_TEMPERATURE, -15000, 0), 14 + 5, 0.5);
    assert_true(map_at(world, WLK_STORM_CLOUD_WATER, 0, 0) > 1.5f * map_at(world, WLK_STORM_CLOUD_WATER, -20000, 0));
    assert_ok(wlk_front_remove(world, id));
    assert_ok(wlk_world_advance(world, 5));
    assert_between(map_at(world, WLK_STORM_TEMPERATURE, -15000, 0), 17, 18.9);
    assert_ok(wlk_world_advance(world, 200));
    assert_int_equal(wlk_storm_fields_of(world).side, 0);
    wlk_world_destroy(world);
}

static double rain_along_meridian(const wlk_world *world, double x_m) {
    double sum = 0;
    for (int step = -10; step <= 10; step++) {
        sum += (double)map_at(world, WLK_STORM_PRECIPITATION, x_m, 2000.0 * step);
    }
    return sum / 21;
}

TEST(more_rain_falls_windward_than_leeward) {
    enum {
        COLUMNS = 65
    };
    float heights_m[2 * COLUMNS];
    for (int i = 0; i < 2 * COLUMNS; i++) {
        heights_m[i] = 1500 * expf(-powf((float)(i % COLUMNS - 38) / 5, 2)); // a ridge 6 km east of the place
    }
    for (int east = -1; east <= 1; east += 2) {
        wlk_world *world = stormy_world("rain", 64);
        assert_ok(wlk_world_set_terrain(
            world, &(wlk_heightfield){sizeof(wlk_heightfield), COLUMNS, 2, 0, 1000, 32000, 45, 7, heights_m}));
        assert_ok(wlk_world_set_number(world, "weather.wind_from_deg", 180 + 90 * east));
        assert_ok(wlk_world_settle_shared(world));
        const double windward = rain_along_meridian(world, 6000 - 3000 * east);
        const double leeward = rain_along_meridian(world, 6000 + 5000 * east);
        print_message("%.1f mm/h windward, %.1f leeward\n", windward, leeward);
        assert_true(windward > 7 && leeward < 2.5);
        assert_near(tally_map(world, WLK_STORM_PRECIPITATION).mean, 5, 0.5);
        assert_true(map_at(world, WLK_STORM_PRECIPITATION, 0, 0) > 2.5f); // even in the lee
        wlk_world_destroy(world);
    }
}

TEST(a_ridge_that_an_edit_raises_under_running_storms_casts_a_rain_shadow) {
    enum {
        COLUMNS = 65,
        WIDTH = 9
    };
    // Storms do not run over land that is all level. These hills lie far downwind.
    static const float PLAIN_M[2 * COLUMNS] = {[COLUMNS - 1] = 1500, [2 * COLUMNS - 1] = 1500};
    float ridge_m[2 * WIDTH];
    for (int i = 0; i < 2 * WIDTH; i++) {
        ridge_m[i] = 1500 * expf(-powf((float)(i % WIDTH - 4) / 3, 2)); // 6 km east of the place
    }
    wlk_world *world = stormy_world("rain", 64);
    assert_ok(wlk_world_set_terrain(
        world, &(wlk_heightfield){sizeof(wlk_heightfield), COLUMNS, 2, 0, 1000, 32000, 45, 7, PLAIN_M}));
    assert_ok(wlk_world_set_number(world, "weather.wind_from_deg", 270));
    assert_ok(wlk_world_settle_shared(world));
    assert_between(rain_along_meridian(world, 3000) / rain_along_meridian(world, 11000), 0.7, 1.4);
    assert_ok(wlk_world_edit_terrain(
        world, &(wlk_terrain_edit){sizeof(wlk_terrain_edit), 34, 0, WIDTH, 2, .heights_m = ridge_m}));
    assert_ok(wlk_world_advance(world, 1800 / PACE));
    assert_between(rain_along_meridian(world, 11000) / rain_along_meridian(world, 3000), 0, 0.4);
    wlk_world_destroy(world);
}

TEST(presets_keep_their_weather_at_the_place) {
    static const char *const NAMES[] = {"thunderstorm", "hail", "rain", "snow", "fog", "clear"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        wlk_world *world = settled_world("convective", 32);
        const wlk_weather wanted = preset(NAMES[i]);
        assert_ok(wlk_world_force_preset(world, NAMES[i], 10));
        assert_ok(wlk_world_advance(world, 180));
        int overhead = 0;
        for (int turn = 0; turn < 40; turn++) {
            assert_ok(wlk_world_advance(world, 30));
            const wlk_air air = air_of(world, 0, 2, 0);
            assert_between(air.precipitation_mm_h, 0.5f * wanted.precipitation_mm_h,
                           10 * wanted.precipitation_mm_h + 1e-3f);
            assert_true(air.hail_mm_h >= 0.9f * wanted.hail_fraction * air.precipitation_mm_h);
            bool near = false;
            for (uint32_t c = 0; c < wlk_storm_cell_count(world); c++) {
                const wlk_storm_cell cell = cell_of(world, c);
                near |= cell.top_m > 7000 && hypot(cell.center_m[0], cell.center_m[1]) < 10000;
            }
            overhead += near;
        }
        assert_in_range(overhead, wanted.storminess == 1 ? 32 : 0, wanted.storminess == 1 ? 40 : 0);
        wlk_world_destroy(world);
    }
}

TEST(pinned_precipitation_falls_evenly) {
    wlk_world *world = settled_world("convective", 32);
    assert_ok(wlk_world_set(world, "weather.precipitation_mm_h", "5"));
    assert_true(wlk_storm_cell_count(world) > 0);
    const map_tally rain = tally_map(world, WLK_STORM_PRECIPITATION);
    assert_near(rain.least, 5, 0);
    assert_near(rain.most, 5, 0);
    assert_near(map_at(world, WLK_STORM_REFLECTIVITY, 0, 0), 10 * log10(200 * pow(5, 1.6)), 1e-3);
    wlk_world_destroy(world);
}

TEST(the_place_is_wetted_by_what_falls_on_it) {
    wlk_world *world = settled_world("convective", 32);
    bool has_rained = false;
    int dry_seconds = 0;
    wlk_surface surface = {.size = sizeof surface};
    for (int second = 0; second < 20000 && surface.wetness < 0.5f; second += 5) {
        assert_ok(wlk_world_advance(world, 5));
        has_rained |= air_of(world, 0, 0, 0).precipitation_mm_h > 0;
        assert_ok(wlk_surface_at(world, 0, 0, &surface));
        assert_true(has_rained || surface.water_mm == 0);
        dry_seconds += has_rained ? 0 : 5;
    }
    assert_true(dry_seconds > 0 && surface.wetness >= 0.5f);
    wlk_world_destroy(world);
}

TEST(no_cell_lives_and_no_rain_falls_where_no_cloud_may_be) {
    wlk_world *world = stormy_world("thunderstorm", 32);
    float paint[32 * 32];
    for (size_t i = 0; i < COUNT_OF(paint); i++) {
        paint[i] = i % 32 < 16 ? 1 : 0;
    }
    assert_ok(
        wlk_world_paint_clouds(world, &(wlk_map_area){sizeof(wlk_map_area), 32, 32, 0, {0, 0}, {8e4, 8e4}}, paint));
    assert_ok(wlk_world_settle_shared(world));
    for (int turn = 0; turn < 40; turn++) {
        assert_ok(wlk_world_advance(world, 30));
        assert_true(wlk_storm_cell_count(world) > 2 && air_of(world, -5000, 2, 0).precipitation_mm_h > 0);
        for (uint32_t i = 0; i < wlk_storm_cell_count(world); i++) {
            assert_between(cell_of(world, i).center_m[0], -4e4, 3000); // the wind carries some in, to die there
        }
        assert_near(air_of(world, 3000, 2, 0).precipitation_mm_h, 0, 0);
    }
    wlk_world_destroy(world);
}

TEST(cells_move_as_smoothly_after_thirty_days) {
    wlk_world *world = stormy_world("convective", 64);
    assert_ok(wlk_world_skip(world, 30 * 86400.0));
    assert_ok(wlk_world_settle_shared(world));
    wlk_storm_cell was = wettest_cell(world);
    for (int frame = 0; frame < 600; frame++) {
        assert_ok(wlk_world_advance(world, 1.0 / 60));
        uint32_t index = 0;
        while (cell_of(world, index).id != was.id) {
            index++;
        }
        const wlk_storm_cell is = cell_of(world, index);
        assert_near(hypot(is.center_m[0] - was.center_m[0], is.center_m[1] - was.center_m[1]) * 60, 1.7 * 5, 0.05);
        assert_near((double)(is.age_s - was.age_s) * 60, PACE, PACE);
        was = is;
    }
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stable_dry_air_grows_no_cell),
        cmocka_unit_test(a_cell_grows_rains_and_dies),
        cmocka_unit_test(cold_air_keeps_the_tops_low_and_an_inversion_lower),
        cmocka_unit_test(rain_cooling_and_gusts_are_under_the_cell),
        cmocka_unit_test(showers_are_scattered_and_deliver_about_the_regional_rate),
        cmocka_unit_test(new_cells_start_on_gust_fronts),
        cmocka_unit_test(a_cold_front_brings_a_line_of_storms_and_cold_air),
        cmocka_unit_test(a_warm_front_rains_steadily_ahead_of_itself),
        cmocka_unit_test(more_rain_falls_windward_than_leeward),
        cmocka_unit_test(a_ridge_that_an_edit_raises_under_running_storms_casts_a_rain_shadow),
        cmocka_unit_test(presets_keep_their_weather_at_the_place),
        cmocka_unit_test(pinned_precipitation_falls_evenly),
        cmocka_unit_test(the_place_is_wetted_by_what_falls_on_it),
        cmocka_unit_test(no_cell_lives_and_no_rain_falls_where_no_cloud_may_be),
        cmocka_unit_test(cells_move_as_smoothly_after_thirty_days),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
