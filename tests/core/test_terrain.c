#include "check.h"

#include <welkin/terrain.h>

#include "base/random.h"
#include "ground/drainage.h"

enum {
    WIDTH = 33,
    HEIGHT = 21,
    MOUNTAIN_CELLS = 128,
};

static const double CELL_X_M = 30;
static const double CELL_Z_M = 45;

static wlk_world *make_world(uint32_t threads) {
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(&(wlk_world_desc){.size = sizeof(wlk_world_desc), .threads = threads}, &world));
    return world;
}

static double height_at(const wlk_world *world, double x, double z) {
    double height_m = (double)NAN;
    assert_ok(wlk_ground_height_at(world, x, z, &height_m));
    return height_m;
}

static wlk_heightfield terrain_of(const wlk_world *world) {
    wlk_heightfield terrain = {.size = sizeof terrain};
    assert_ok(wlk_world_terrain(world, &terrain));
    return terrain;
}

static wlk_place place_of(const wlk_world *world) {
    wlk_place place = {.size = sizeof place};
    assert_ok(wlk_world_place(world, &place));
    return place;
}

// A tilted, rolling surface, no steeper than 0.6.
static double hills_m(double x, double z) {
    return 500 + 0.1 * x - 0.05 * z + 60 * sin(x / 170) * cos(z / 230);
}

static wlk_heightfield hills(float heights[WIDTH * HEIGHT]) {
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            heights[row * WIDTH + column] =
                (float)hills_m((column - 0.5 * (WIDTH - 1)) * CELL_X_M, (row - 0.5 * (HEIGHT - 1)) * CELL_Z_M);
        }
    }
    return (wlk_heightfield){sizeof(wlk_heightfield), WIDTH, HEIGHT, 0, CELL_X_M, CELL_Z_M, -33.5, 151.25, heights};
}

static wlk_world *hilly_world(void) {
    float heights[WIDTH * HEIGHT];
    const wlk_heightfield terrain = hills(heights);
    wlk_world *world = make_world(1);
    assert_ok(wlk_world_set(world, "terrain.detail", "0"));
    assert_ok(wlk_world_set_terrain(world, &terrain));
    return world;
}

static wlk_world *mountain_world(int seed, uint32_t threads) {
    wlk_world *world = make_world(threads);
    assert_ok(wlk_world_set_number(world, "seed", seed));
    assert_ok(wlk_world_set_number(world, "terrain.resolution", MOUNTAIN_CELLS));
    assert_ok(wlk_world_set(world, "terrain.kind", "mountains"));
    return world;
}

static double between(uint64_t draw, double low, double high) {
    return low + (high - low) * (double)wlk_random_unit(wlk_random_for(1, "test"), draw);
}

TEST(level_ground_lies_at_the_places_elevation) {
    wlk_world *world = make_world(1);
    assert_ok(wlk_world_set(world, "place.elevation_m", "-430"));
    assert_int_equal(terrain_of(world).width, 0);
    assert_near(height_at(world, 1e7, -3), -430, 0);
    assert_ok(wlk_world_set(world, "terrain.kind", "flat"));
    assert_int_equal(terrain_of(world).width, 256);
    assert_near(height_at(world, 123, 4e4), -430, 0);
    wlk_world_destroy(world);
}

TEST(the_ground_passes_through_its_data_and_follows_a_smooth_surface_between) {
    wlk_world *world = hilly_world();
    assert_near(height_at(world, -16 * CELL_X_M, -10 * CELL_Z_M), hills_m(-16 * CELL_X_M, -10 * CELL_Z_M), 1e-3);
    for (uint64_t draw = 0; draw < 400; draw += 2) {
        const double x = between(draw, -440, 440);
        const double z = between(draw + 1, -400, 400);
        assert_near(height_at(world, x, z), hills_m(x, z), 0.03); // bilinear would err by 0.5
    }
    wlk_world_destroy(world);
}

TEST(the_place_follows_a_grid_until_it_is_set) {
    wlk_world *world = hilly_world();
    assert_near(place_of(world).latitude_deg, -33.5, 0);
    assert_near(place_of(world).longitude_deg, 151.25, 0);
    assert_near(place_of(world).elevation_m, 500, 1e-3);
    assert_ok(wlk_world_set(world, "place.elevation_m", "20"));
    assert_near(place_of(world).elevation_m, 20, 0);
    assert_near(height_at(world, 0, 0), 500, 1e-3);
    assert_ok(wlk_world_set(world, "terrain.kind", "none"));
    assert_near(place_of(world).latitude_deg, 45, 0);
    assert_near(height_at(world, 0, 0), 20, 0);
    wlk_world_destroy(world);
}

TEST(a_resampled_grid_keeps_its_shape_and_comes_back_whole) {
    wlk_world *world = hilly_world();
    assert_ok(wlk_world_set(world, "terrain.resolution", "66"));
    assert_int_equal(terrain_of(world).height, 42);
    assert_near(terrain_of(world).cell_z_m, CELL_Z_M / 2, 1e-9);
    assert_near(height_at(world, 100, -200), hills_m(100, -200), 0.05);
    assert_ok(wlk_world_set(world, "terrain.resolution", "auto"));
    float heights[WIDTH * HEIGHT];
    assert_memory_equal(terrain_of(world).heights_m, hills(heights).heights_m, sizeof heights);
    wlk_world_destroy(world);
}

TEST(beyond_its_grid_the_land_runs_on_with_no_cliff) {
    wlk_world *world = hilly_world();
    for (uint64_t draw = 0; draw < 8; draw++) {
        const double bearing = between(draw, 0, 6.28);
        double last_m = height_at(world, 0, 0);
        double climbed_m = 0;
        for (int run_m = 4; run_m < 8000; run_m += 4) {
            const double height_m = height_at(world, run_m * cos(bearing), run_m * sin(bearing));
            assert_near(height_m, last_m, 4 * 1.5);
            climbed_m += run_m > 4000 ? fabs(height_m - last_m) : 0;
            last_m = height_m;
        }
        assert_between(climbed_m / 4000, 0.04, 0.4);
    }
    assert_near(height_at(world, 1e6, 0), height_at(world, -1e300, 1e300), 0);
    wlk_world_destroy(world);
}

TEST(the_land_beyond_is_no_mirror_image) {
    wlk_world *world = hilly_world();
    double apart_m = 0;
    for (uint64_t draw = 0; draw < 200; draw += 2) {
        const double x = between(draw, -400, 100);
        const double z = between(draw + 1, -400, 400);
        apart_m += fabs(height_at(world, WIDTH * CELL_X_M - x, z) - height_at(world, x, z)) / 100;
    }
    assert_between(apart_m, 10, 100);
    wlk_world_destroy(world);
}

TEST(a_bad_grid_is_refused_and_the_old_one_stands) {
    wlk_world *world = hilly_world();
    float heights[WIDTH * HEIGHT];
    wlk_heightfield bad = hills(heights);
    bad.width = 1;
    assert_refused(wlk_world_set_terrain(world, &bad), WLK_INVALID, "1 by 21");
    bad.width = 20000;
    assert_refused(wlk_world_set_terrain(world, &bad), WLK_TOO_LARGE, "20000");
    bad = hills(heights);
    bad.cell_z_m = 0;
    assert_refused(wlk_world_set_terrain(world, &bad), WLK_INVALID, "30 by 0 m");
    bad = hills(heights);
    heights[WIDTH + 2] = NAN;
    assert_refused(wlk_world_set_terrain(world, &bad), WLK_INVALID, "column 2, row 1");
    assert_refused(wlk_world_set_terrain(world, NULL), WLK_INVALID, "null");
    double height_m = 0;
    assert_refused(wlk_ground_height_at(world, (double)NAN, 0, &height_m), WLK_INVALID, "finite");
    assert_near(height_at(world, 0, 0), 500, 1e-3);
    wlk_world_destroy(world);
}

TEST(mountains_depend_on_the_seed_and_not_on_the_threads) {
    wlk_world *alone = mountain_world(7, 1);
    wlk_world *shared = mountain_world(7, 3);
    const size_t bytes = sizeof(float) * MOUNTAIN_CELLS * MOUNTAIN_CELLS;
    assert_memory_equal(terrain_of(alone).heights_m, terrain_of(shared).heights_m, bytes);
    assert_ok(wlk_world_set(shared, "seed", "8"));
    assert_memory_not_equal(terrain_of(alone).heights_m, terrain_of(shared).heights_m, bytes);
    wlk_world_destroy(alone);
    wlk_world_destroy(shared);
}

// Raw noise has a closed hollow for every summit. Carved land has next to none.
TEST(mountains_drain_and_stand_round_a_valley_at_the_origin) {
    for (int seed = 1; seed <= 3; seed++) {
        wlk_world *world = mountain_world(seed, 1);
        const height_grid grid = {(float *)terrain_of(world).heights_m, MOUNTAIN_CELLS, MOUNTAIN_CELLS, {1, 1}, 0, 0};
        int hollows = 0;
        int summits = 0;
        float highest_m = 0;
        for (int32_t cell = 0; cell < MOUNTAIN_CELLS * MOUNTAIN_CELLS; cell++) {
            int lower = 0;
            for (int32_t near = 0; near < 9; near++) {
                lower += grid_at(&grid, cell % MOUNTAIN_CELLS + near % 3 - 1, cell / MOUNTAIN_CELLS + near / 3 - 1) <
                         grid.heights_m[cell];
            }
            hollows += lower == 0;
            summits += lower == 8;
            highest_m = fmaxf(highest_m, grid.heights_m[cell]);
        }
        assert_between(hollows, 0, summits / 8.0);
        assert_between(highest_m, 2500, 5000);
        assert_near(place_of(world).elevation_m, 1300, 5);
        assert_near(height_at(world, 200, 0), 1300, 40);
        wlk_world_destroy(world);
    }
}

TEST(all_the_rain_on_a_grid_reaches_its_outlet) {
    float heights[WIDTH * HEIGHT];
    for (uint64_t cell = 0; cell < COUNT_OF(heights); cell++) {
        heights[cell] = (float)between(cell, -50, 50);
    }
    height_grid grid = {.heights_m = heights, .width = WIDTH, .height = HEIGHT, .reach_m = {300, 400}};
    drainage flow;
    assert_ok(wlk_drainage_create(NULL, WIDTH * HEIGHT, &flow));
    flow.outlet[40] = 1;
    wlk_drain(&grid, &flow);
    assert_near(flow.area_m2[40], 600 * 800, 10);
    for (uint32_t cell = 0; cell < COUNT_OF(heights); cell++) {
        assert_true(cell == 40 || heights[flow.receiver[cell]] < heights[cell]);
    }
    wlk_drainage_destroy(NULL, &flow);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_ground_lies_at_the_places_elevation),
        cmocka_unit_test(the_ground_passes_through_its_data_and_follows_a_smooth_surface_between),
        cmocka_unit_test(the_place_follows_a_grid_until_it_is_set),
        cmocka_unit_test(a_resampled_grid_keeps_its_shape_and_comes_back_whole),
        cmocka_unit_test(beyond_its_grid_the_land_runs_on_with_no_cliff),
        cmocka_unit_test(the_land_beyond_is_no_mirror_image),
        cmocka_unit_test(a_bad_grid_is_refused_and_the_old_one_stands),
        cmocka_unit_test(mountains_depend_on_the_seed_and_not_on_the_threads),
        cmocka_unit_test(mountains_drain_and_stand_round_a_valley_at_the_origin),
        cmocka_unit_test(all_the_rain_on_a_grid_reaches_its_outlet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
