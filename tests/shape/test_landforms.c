// The generated kinds of land, measured as a surveyor would.
#include "shape/land.h"

#include <limits.h>

static const char *const KINDS[] = {"plains", "hills", "mountains", "dunes"};
static const double DEGREES = 57.29577951308232;

static double relief_of(const wlk_world *world) {
    return (double)(grid_of(world).highest_m - grid_of(world).lowest_m);
}

typedef struct incline {
    double slope_deg, facing_deg; // the latter clockwise from north
} incline;

static incline incline_at(const height_grid *grid, uint32_t cell) {
    const uint32_t side = grid->width > 0 ? grid->width : 1;
    const int32_t x = (int32_t)(cell % side);
    const int32_t z = (int32_t)(cell / side);
    const double east = (double)(grid_at(grid, x - 1, z) - grid_at(grid, x + 1, z));
    const double north = (double)(grid_at(grid, x, z + 1) - grid_at(grid, x, z - 1));
    return (incline){DEGREES * atan(hypot(east, north) / (2 * (double)grid_cell_m(grid).x)),
                     DEGREES * atan2(east, north)};
}

static double share_sloping(const wlk_world *world, double least_deg, double most_deg) {
    const height_grid grid = grid_of(world);
    double count = 0;
    for (uint32_t cell = 0; cell < grid_cells(&grid); cell++) {
        const double slope_deg = incline_at(&grid, cell).slope_deg;
        count += slope_deg >= least_deg && slope_deg < most_deg;
    }
    return count / grid_cells(&grid);
}

// Cells with so many of their eight neighbours lower: 0 in a hollow, and 8 on a summit.
static int count_cells_over(const wlk_world *world, int neighbours) {
    const height_grid grid = grid_of(world);
    int count = 0;
    for (int32_t z = 1; z + 1 < (int32_t)grid.height; z++) {
        for (int32_t x = 1; x + 1 < (int32_t)grid.width; x++) {
            int lower = 0;
            for (int32_t at = 0; at < 9; at++) {
                lower += grid_at(&grid, x + at % 3 - 1, z + at / 3 - 1) < grid_at(&grid, x, z);
            }
            count += lower == neighbours;
        }
    }
    return count;
}

TEST(every_kind_has_the_same_bits_on_every_variant_and_thread_count) {
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        wlk_world *first = generated(KINDS[kind], 64, USUAL);
        for (uint32_t variant = 0; variant < WLK_VARIANT_COUNT; variant++) {
            wlk_world *world = NULL;
            assert_ok(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1 + 2 * variant}, &world));
            (void)wlk_executor_force(&world->executor, (wlk_variant)variant);
            set_all(world, SETTINGS("terrain.resolution", "64", "terrain.kind", KINDS[kind]));
            assert_same_land(world, first);
            assert_ok(wlk_world_set(world, "seed", "2"));
            assert_memory_not_equal(grid_of(world).heights_m, grid_of(first).heights_m, sizeof(float) * 64 * 64);
            wlk_world_destroy(world);
        }
        wlk_world_destroy(first);
    }
}

// Raw noise has a closed hollow for every summit.
TEST(carved_kinds_drain_and_each_has_over_twice_the_relief_of_the_last) {
    double last_m = 0;
    for (size_t kind = 0; kind < 3; kind++) {
        wlk_world *world = generated(KINDS[kind], 128, SETTINGS("seed", "5"));
        assert_true(relief_of(world) > 2 * last_m);
        assert_between(count_cells_over(world, 0), 0, count_cells_over(world, 8) / 8.0);
        last_m = relief_of(world);
        wlk_world_destroy(world);
    }
}

// Gullies along the grid would make the slopes face its axes or its diagonals.
TEST(slopes_favour_no_direction_of_the_grid) {
    for (size_t kind = 1; kind < 3; kind++) {
        wlk_world *world = generated(KINDS[kind], 256, USUAL);
        const height_grid grid = grid_of(world);
        double fourfold = 0;
        double eightfold = 0;
        for (uint32_t cell = 0; cell < grid_cells(&grid); cell++) {
            const incline here = incline_at(&grid, cell);
            fourfold += here.slope_deg > 5 ? cos(4 * here.facing_deg / DEGREES) : 0;
            eightfold += here.slope_deg > 5 ? cos(8 * here.facing_deg / DEGREES) : 0;
        }
        assert_near(fourfold / grid_cells(&grid), 0, 0.06);
        assert_near(eightfold / grid_cells(&grid), 0, 0.06);
        wlk_world_destroy(world);
    }
}

TEST(mountains_have_bare_cliffs_and_deep_talus_at_its_angle_of_repose) {
    wlk_world *world = generated("mountains", 512, USUAL);
    const height_grid grid = grid_of(world);
    double cliffs = 0;
    double bare_cliffs = 0;
    double talus = 0;
    for (uint32_t cell = 0; cell < grid_cells(&grid); cell++) {
        const double slope_deg = incline_at(&grid, cell).slope_deg;
        cliffs += slope_deg > 50;
        bare_cliffs += slope_deg > 50 && loose_of(world)[cell] < 4;
        talus += slope_deg > 24 && slope_deg < 38 && loose_of(world)[cell] > 8;
    }
    assert_between(cliffs / grid_cells(&grid), 0.03, 0.3);
    assert_between(bare_cliffs / cliffs, 0.7, 1);
    assert_between(talus / grid_cells(&grid), 0.05, 0.3);
    wlk_world_destroy(world);
}

TEST(dunes_slip_at_33_degrees_on_their_lee_sides_and_rise_gently_to_windward) {
    wlk_world *world = generated("dunes", 256, SETTINGS("terrain.extent_m", "640", "terrain.ridges", "1"));
    const height_grid grid = grid_of(world);
    double lee = 0;
    double stoss = 0;
    double stoss_deg = 0;
    for (uint32_t cell = 0; cell < grid_cells(&grid); cell++) {
        const incline here = incline_at(&grid, cell);
        const bool is_lee = cos((here.facing_deg - 70) / DEGREES) > 0;
        lee += is_lee && here.slope_deg > 30;
        stoss += !is_lee;
        stoss_deg += is_lee ? 0 : here.slope_deg;
    }
    assert_between(share_sloping(world, 32, 34), 0.06, 0.25);
    assert_between(share_sloping(world, 34, 90), 0, 0.002);
    assert_between(lee / grid_cells(&grid) / share_sloping(world, 30, 90), 0.9, 1.001);
    assert_between(stoss_deg / stoss, 6, 15);
    wlk_world_destroy(world);
}

TEST(scarce_sand_leaves_barchans_on_a_bare_floor) {
    wlk_world *world = generated("dunes", 256, SETTINGS("terrain.extent_m", "1024", "terrain.ridges", "0"));
    double bare = 0;
    for (uint32_t cell = 0; cell < 256 * 256; cell++) {
        bare += loose_of(world)[cell] < 0.3f;
    }
    assert_between(bare / (256 * 256), 0.6, 0.95);
    assert_between(share_sloping(world, 25, 35), 0.001, 0.05);
    wlk_world_destroy(world);
}

TEST(the_settings_give_the_relief_the_extent_and_the_grain_asked_for) {
    wlk_world *world = generated("hills", 128, SETTINGS("terrain.relief_m", "123", "terrain.extent_m", "6400"));
    assert_near(relief_of(world), 123, 0.01);
    assert_near(field_of(world).cell_x_m, 50, 0);
    const int summits = count_cells_over(world, 8);
    assert_ok(wlk_world_set(world, "terrain.octaves", "1"));
    assert_true(count_cells_over(world, 8) < summits);
    set_all(world, SETTINGS("terrain.octaves", "auto", "terrain.feature_m", "1100"));
    assert_true(count_cells_over(world, 8) > 2 * summits);
    set_all(world, SETTINGS("terrain.feature_m", "auto", "terrain.ridges", "0"));
    const int rounded = count_cells_over(world, 8);
    assert_ok(wlk_world_set(world, "terrain.ridges", "1"));
    assert_true(count_cells_over(world, 8) > rounded);
    wlk_world_destroy(world);
}

TEST(any_settings_give_land_that_a_save_takes_back) {
    for (uint64_t draw = 0; draw < 24; draw++) {
        wlk_world *world = generated("none", (int)sample("cells", draw, 16, 50), USUAL);
        const double extent_m = draw % 5 == 0 ? 1e6 : 50 * exp(sample("extent", draw, 0, 6));
        assert_ok(wlk_world_set_number(world, "terrain.extent_m",
                                       draw % 20 == 0 || draw % 4 == 3 ? extent_m : fmin(extent_m, 2e4)));
        assert_ok(wlk_world_set_number(world, "terrain.feature_m",
                                       fmin(extent_m * exp(sample("feature", draw, -1.5, 2)), 3e4)));
        assert_ok(wlk_world_set(world, "terrain.relief_m", (const char *[]){"auto", "0.1", "20000"}[draw % 3]));
        assert_ok(wlk_world_set_number(world, "terrain.ridges", sample("ridges", draw, 0, 1)));
        assert_ok(wlk_world_set(world, "terrain.kind", KINDS[draw % 4]));
        assert_between(relief_of(world), 0.001, 20001);
        wlk_world *loaded = default_world();
        copy_world(loaded, world);
        assert_same_land(loaded, world);
        assert_int_equal(checksum_of(loaded), checksum_of(world));
        wlk_world_destroy(loaded);
        wlk_world_destroy(world);
    }
}

TEST(a_given_grid_has_deep_soil_in_its_hollow_thin_on_its_crest_and_none_on_its_cliff) {
    static const float PROFILE_M[] = {0, 0, 0, 0, 5, 10, 15, 10, 5, 0, 5, 10, 70, 130, 190, 190};
    float heights_m[3][COUNT_OF(PROFILE_M)];
    for (int row = 0; row < 3; row++) {
        memcpy(heights_m[row], PROFILE_M, sizeof PROFILE_M);
    }
    wlk_world *world = default_world();
    assert_null(loose_of(world));
    assert_ok(wlk_world_set_terrain(
        world, &(wlk_heightfield){sizeof(wlk_heightfield), COUNT_OF(PROFILE_M), 3, 0, 30, 30, 0, 0, heights_m[0]}));
    const float *loose_m = loose_of(world) + COUNT_OF(PROFILE_M);
    assert_between(loose_m[1], 1, 2);
    assert_between(loose_m[6], 0.05, 0.5);
    assert_between(loose_m[9], 3, 6);
    assert_near(loose_m[13], 0, 0);
    assert_int_equal(wlk_terrain_layers(world).sandy[20], 0);
    assert_ok(wlk_world_set(world, "terrain.loose", "sand"));
    assert_int_equal(wlk_terrain_layers(world).sandy[20], 255);
    set_all(world, SETTINGS("terrain.loose", "auto", "terrain.resolution", "16", "terrain.kind", "dunes"));
    assert_int_equal(wlk_terrain_layers(world).sandy[20], 255);
    wlk_world_destroy(world);
}

TEST(without_the_memory_for_new_land_the_old_stands) {
    ledger book = {.allowed = INT_MAX};
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(
        &(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1, .allocator = allocator_of(&book)}, &world));
    set_all(world, SETTINGS("terrain.resolution", "32", "terrain.kind", "dunes"));
    const uint64_t before = checksum_of(world);
    for (int allowed = 0; allowed < 4; allowed++) {
        book.allowed = allowed;
        assert_refused(wlk_world_set(world, "terrain.kind", "hills"), WLK_OUT_OF_MEMORY, "memory");
        assert_int_equal(checksum_of(world), before);
    }
    wlk_world_destroy(world);
    assert_int_equal(book.held, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_has_the_same_bits_on_every_variant_and_thread_count),
        cmocka_unit_test(carved_kinds_drain_and_each_has_over_twice_the_relief_of_the_last),
        cmocka_unit_test(slopes_favour_no_direction_of_the_grid),
        cmocka_unit_test(mountains_have_bare_cliffs_and_deep_talus_at_its_angle_of_repose),
        cmocka_unit_test(dunes_slip_at_33_degrees_on_their_lee_sides_and_rise_gently_to_windward),
        cmocka_unit_test(scarce_sand_leaves_barchans_on_a_bare_floor),
        cmocka_unit_test(the_settings_give_the_relief_the_extent_and_the_grain_asked_for),
        cmocka_unit_test(any_settings_give_land_that_a_save_takes_back),
        cmocka_unit_test(a_given_grid_has_deep_soil_in_its_hollow_thin_on_its_crest_and_none_on_its_cliff),
        cmocka_unit_test(without_the_memory_for_new_land_the_old_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
