// The sand as a system: its budget, its clocks, its saves, and what it shares the terrain with.
#include "desert.h"
#include "ground/sand/sand.h"

#define TICK_S (1.0 / WLK_TICKS_PER_SECOND)

static uint64_t checksum_of(const wlk_world *world) {
    uint64_t checksum = 0;
    assert_ok(wlk_world_checksum(world, &checksum));
    return checksum;
}

static wlk_world *copy_of(const wlk_world *world) {
    wlk_bytes save = {0};
    wlk_world *copy = default_world();
    assert_ok(wlk_world_save(world, &save));
    assert_ok(wlk_world_load(copy, save.data, save.count));
    wlk_release(NULL, save.data);
    return copy;
}

// With what the terrain does not show yet. No depth may be negative.
static double sand_m3(const tank *desert) {
    assert_ok(wlk_terrain_copy(desert->world, WLK_TERRAIN_LOOSE, desert->depths_m, desert->cells));
    double sum_m = 0;
    for (uint32_t cell = 0; cell < desert->cells; cell++) {
        assert_between(desert->depths_m[cell], 0, 100);
        sum_m += (double)desert->depths_m[cell];
    }
    return sum_m * desert->cell_m * desert->cell_m;
}

static void put_to_rest(wlk_world *world) {
    blow(world, 2, 0);
    assert_ok(wlk_world_advance(world, 50));
    assert_int_equal(sand_budget(world).moving_cells, 0);
}

TEST(in_any_winds_no_sand_is_made_or_lost_and_the_rock_stays) {
    for (uint64_t i = 0; i < 12; i++) {
        tank desert = desert_of((uint32_t)sample("width", i, 2, 80), (uint32_t)sample("height", i, 2, 50),
                                pow(10, sample("cell", i, -0.5, 1.3)), heaps, sample("turn", i, 0, 360));
        const double before_m3 = sand_m3(&desert);
        for (uint32_t cell = 0; cell < desert.cells; cell++) {
            desert.bed_m[cell] -= desert.depths_m[cell];
        }
        for (uint64_t turn = 8 * i; turn < 8 * i + 8; turn++) {
            blow(desert.world, sample("wind", turn, 5, 35), sample("from", turn, 0, 360));
            assert_ok(wlk_world_set_number(desert.world, "sand.pace", pow(10, sample("pace", turn, 0, 4))));
            const double seconds = sample("seconds", turn, 0, 12);
            assert_ok((sample("way", turn, 0, 4) < 1 ? wlk_world_skip : wlk_world_advance)(desert.world, seconds));
        }
        put_to_rest(desert.world);
        const wlk_sand_budget budget = sand_budget(desert.world);
        assert_true(budget.steps > 0);
        assert_near(budget.gained_m3, budget.in_m3 - budget.out_m3, 1e-12 * (budget.in_m3 + budget.out_m3));
        assert_near(sand_m3(&desert) - before_m3, budget.gained_m3,
                    1e-6 * desert.cells * desert.cell_m * desert.cell_m);
        for (uint32_t cell = 0; cell < desert.cells; cell++) {
            assert_near(risen_m(&desert, cell), desert.depths_m[cell], 1e-5);
        }
        tank_free(&desert);
    }
}

TEST(calm_soil_and_bare_rock_take_no_memory_and_no_steps) {
    static const char *const IDLE[][2] = {{"weather.wind_speed_ms", "8"}, {"terrain.loose", "soil"}, {"sand.pace", "0"},
                                          {"sand.enabled", "false"},      {"terrain.kind", "none"},  {"seed", "1"}};
    for (size_t i = 0; i < COUNT_OF(IDLE); i++) {
        tank desert = desert_of(20, 20, 3, sheet, 270);
        assert_ok(wlk_world_set(desert.world, IDLE[i][0], IDLE[i][1]));
        if (i == COUNT_OF(IDLE) - 1) {
            memset(desert.depths_m, 0, desert.cells * sizeof(float));
            assert_ok(wlk_world_edit_terrain(
                desert.world, &(wlk_terrain_edit){sizeof(wlk_terrain_edit), 0, 0, 20, 20, .loose_m = desert.depths_m}));
        }
        assert_ok(wlk_world_skip(desert.world, 7200));
        assert_ok(wlk_world_advance(desert.world, 5));
        assert_true(sand_budget(desert.world).moving_cells == 0 && sand_budget(desert.world).steps == 0);
        tank_free(&desert);
    }
}

// Its first round starts after 2 s.
TEST(pace_a_fast_calendar_and_a_skip_move_it_alike) {
    tank ways[3];
    for (int i = 0; i < 3; i++) {
        ways[i] = desert_of(64, 24, 3, heaps, 250);
        assert_ok(wlk_world_set(ways[i].world, i == 0 ? "sand.pace" : "clock.scale", "1500"));
        assert_ok(i == 2 ? wlk_world_skip(ways[i].world, 1500 * 100) : wlk_world_advance(ways[i].world, 101));
        put_to_rest(ways[i].world);
    }
    double apart_m = 0;
    for (uint32_t cell = 0; cell < ways[0].cells; cell++) {
        assert_near(risen_m(&ways[1], cell), risen_m(&ways[0], cell), 0);
        apart_m += fabs(risen_m(&ways[2], cell) - risen_m(&ways[0], cell));
    }
    printf("a skip is %.3f of the change from ticks\n", apart_m / reshaped_m(&ways[0]));
    assert_between(apart_m / reshaped_m(&ways[0]), 0, 0.1);
    for (int i = 0; i < 3; i++) {
        tank_free(&ways[i]);
    }
}

TEST(the_work_is_bounded_and_what_is_dropped_is_told) {
    tank desert = desert_of(32, 8, 3, heaps, 270);
    assert_ok(wlk_world_set(desert.world, "sand.pace", "1e6"));
    assert_ok(wlk_world_advance(desert.world, 4));
    assert_int_equal(sand_budget(desert.world).steps, 2 * WLK_TICKS_PER_SECOND);
    assert_ok(wlk_world_skip(desert.world, 86400));
    assert_between(sand_budget(desert.world).steps, 2048, 2500);
    assert_near(sand_budget(desert.world).dropped_m2 / (1e6 * 86404 * lettau_m2_s(18)), 1, 0.01);
    (void)sand_m3(&desert);
    tank_free(&desert);
}

TEST(an_edit_in_a_storm_stands_and_takes_only_its_own_sand) {
    tank desert = desert_of(64, 32, 3, heaps, 270);
    assert_ok(wlk_world_set(desert.world, "sand.pace", "100"));
    const double first_m3 = sand_m3(&desert);
    assert_ok(wlk_world_advance(desert.world, 21));
    const uint32_t cell = 13 * 64 + 37;
    const float height_m = terrain_heights_m(desert.world)[cell] + 10;
    assert_ok(wlk_world_edit_terrain(
        desert.world, &(wlk_terrain_edit){sizeof(wlk_terrain_edit), 37, 13, 1, 1, .heights_m = &height_m}));
    assert_near(terrain_heights_m(desert.world)[cell], height_m, 0);
    assert_ok(wlk_world_advance(desert.world, 40));
    put_to_rest(desert.world);
    assert_between(risen_m(&desert, cell), 0.5, 5); // it has slumped
    assert_near(sand_m3(&desert) - first_m3, 10 * 9 + sand_budget(desert.world).gained_m3, 0.01);
    tank_lay_bed(&desert);
    assert_int_equal(sand_budget(desert.world).steps, 0);
    tank_free(&desert);
}

static ground_at wadi(double along_m, double aside_m) {
    return (ground_at){0.05 * aside_m + 0.2 * fabs(along_m + 150), swells(along_m, aside_m).sand_m};
}

static tank stream_in_a_storm(void) {
    tank desert = desert_of(160, 24, 3, wadi, 270);
    assert_ok(wlk_world_set(desert.world, "erosion.enabled", "true"));
    assert_ok(wlk_world_set(desert.world, "erosion.pace", "100"));
    assert_ok(wlk_world_set(desert.world, "sand.pace", "500"));
    const wlk_water_source spring = {sizeof spring, WLK_WATER_SOURCE, .x = -150,
                                     .z = 25,       .radius_m = 4,    .rate_m3_s = 4};
    assert_ok(wlk_water_source_add(desert.world, &spring, NULL));
    return desert;
}

TEST(water_and_wind_both_shape_the_terrain_and_their_budgets_add_up) {
    tank desert = stream_in_a_storm();
    blow(desert.world, 0, 270);
    assert_ok(wlk_world_advance(desert.world, 40));
    blow(desert.world, 18, 270);
    assert_ok(wlk_world_advance(desert.world, 80));
    put_to_rest(desert.world);
    assert_ok(wlk_world_set(desert.world, "water.enabled", "false"));
    wlk_erosion_budget worn = {.size = sizeof worn};
    assert_ok(wlk_world_erosion_budget(desert.world, &worn));
    double gained_m3 = 0;
    for (uint32_t cell = 0; cell < desert.cells; cell++) {
        gained_m3 += 9 * risen_m(&desert, cell);
    }
    const double blown_m3 = sand_budget(desert.world).gained_m3;
    printf("%.3f m3 gained: %.3f by the wind, less %.3f of the %.1f lifted\n", gained_m3, blown_m3, worn.gone_m3,
           worn.lifted_m3);
    assert_true(worn.lifted_m3 > 10 && fabs(blown_m3) > 10);
    assert_near(gained_m3, blown_m3 - worn.gone_m3, 0.01 * worn.lifted_m3);
    tank_free(&desert);
}

TEST(frames_and_saves_change_nothing_beside_water_and_snow) {
    tank desert = stream_in_a_storm();
    add_zone(desert.world, "snow", 12, 1150);
    wlk_world *twin = copy_of(desert.world);
    assert_ok(wlk_world_advance(desert.world, 48));
    for (uint64_t i = 0; clocks_of(twin).ticks < (int64_t)48 * WLK_TICKS_PER_SECOND; i++) {
        const int64_t left = 64 - clocks_of(twin).ticks % 64;
        assert_ok(wlk_world_advance(twin, TICK_S * fmin(floor(sample("ticks", i, 1, 50)), (double)left)));
        if (i % 3 == 0) {
            wlk_world *loaded = copy_of(twin);
            wlk_world_destroy(twin);
            twin = loaded;
        }
    }
    assert_int_equal(checksum_of(twin), checksum_of(desert.world));
    assert_true(reshaped_m(&desert) > 1);
    wlk_world_destroy(twin);
    tank_free(&desert);
}

// So large that a step is cut into three slices.
TEST(a_save_in_the_middle_of_a_step_resumes) {
    tank desert = desert_of(250, 200, 3, heaps, 200);
    assert_ok(wlk_world_advance(desert.world, 5));
    assert_int_equal(sand_budget(desert.world).steps, 1);
    wlk_world *twin = copy_of(desert.world);
    assert_ok(wlk_world_advance(desert.world, 2));
    assert_ok(wlk_world_advance(twin, 2));
    assert_int_equal(checksum_of(twin), checksum_of(desert.world));
    wlk_world_destroy(twin);
    tank_free(&desert);
}

TEST(a_storm_allocates_once_and_with_no_memory_the_sand_stays) {
    tank desert = desert_of(40, 20, 3, heaps, 270);
    wlk_bytes save = {0};
    assert_ok(wlk_world_save(desert.world, &save));
    ledger book = {.allowed = 1 << 30};
    const wlk_allocator allocator = allocator_of(&book);
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), 1, .allocator = allocator}, &world));
    assert_ok(wlk_world_load(world, save.data, save.count));
    assert_ok(wlk_world_advance(world, 1));
    const int held = book.held;
    for (int spare = 0; sand_budget(world).moving_cells == 0; spare++) {
        assert_int_equal(book.held, held);
        book.allowed = book.given + spare;
        assert_ok(wlk_world_advance(world, 2));
    }
    const int given = book.given;
    book.allowed = 1 << 30;
    assert_ok(wlk_world_advance(world, 40));
    assert_int_equal(book.given, given);
    put_to_rest(world);
    assert_int_equal(book.held, held);
    wlk_world_destroy(world);
    wlk_release(NULL, save.data);
    tank_free(&desert);
}

TEST(ripples_fade_and_rise_again_across_a_new_wind) {
    tank desert = desert_of(16, 16, 3, sheet, 0);
    assert_ok(wlk_world_advance(desert.world, 30));
    assert_between(wlk_sand_ripples(desert.world).height, 0.3, 0.7);
    assert_near(wlk_sand_ripples(desert.world).downwind.x, sin(RADIANS(70)), 1e-3);
    assert_ok(wlk_world_advance(desert.world, 100));
    assert_near(wlk_sand_ripples(desert.world).height, 1, 0);
    assert_near(wlk_sand_ripples(desert.world).downwind.y, 1, 1e-3);
    tank_free(&desert);
}

TEST(bad_requests_are_refused) {
    tank desert = desert_of(16, 16, 3, sheet, 0);
    assert_refused(wlk_world_sand_budget(NULL, &(wlk_sand_budget){0}), WLK_INVALID, "world");
    assert_refused(wlk_world_sand_budget(desert.world, &(wlk_sand_budget){0}), WLK_INVALID, "size");
    assert_refused(wlk_terrain_copy(desert.world, WLK_TERRAIN_LOOSE, NULL, desert.cells), WLK_INVALID, "values");
    assert_refused(wlk_terrain_copy(desert.world, WLK_TERRAIN_LOOSE, desert.bed_m, 3), WLK_INVALID, "256 cells");
    tank_free(&desert);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_any_winds_no_sand_is_made_or_lost_and_the_rock_stays),
        cmocka_unit_test(calm_soil_and_bare_rock_take_no_memory_and_no_steps),
        cmocka_unit_test(pace_a_fast_calendar_and_a_skip_move_it_alike),
        cmocka_unit_test(the_work_is_bounded_and_what_is_dropped_is_told),
        cmocka_unit_test(an_edit_in_a_storm_stands_and_takes_only_its_own_sand),
        cmocka_unit_test(water_and_wind_both_shape_the_terrain_and_their_budgets_add_up),
        cmocka_unit_test(frames_and_saves_change_nothing_beside_water_and_snow),
        cmocka_unit_test(a_save_in_the_middle_of_a_step_resumes),
        cmocka_unit_test(a_storm_allocates_once_and_with_no_memory_the_sand_stays),
        cmocka_unit_test(ripples_fade_and_rise_again_across_a_new_wind),
        cmocka_unit_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
