#include "check.h"

#include <welkin/terrain.h>

#include "base/maths.h"
#include "base/random.h"
#include "ground/makeup/land_model.h"
#include "ground/makeup/makeup.h"

enum {
    MOST_CELLS = 96
};

typedef struct layout {
    uint32_t width, height;
    double cell_x_m, cell_z_m;
} layout;

static const layout USUAL = {64, 64, 30, 30};

static double place_of(uint32_t index, uint32_t count, double cell_m) {
    return (index + 0.5 - 0.5 * count) * cell_m;
}

static wlk_world *world_of(layout grid, double (*height_m)(double x, double z)) {
    static float heights[MOST_CELLS * MOST_CELLS];
    for (uint32_t cell = 0; cell < grid.width * grid.height; cell++) {
        heights[cell] = (float)height_m(place_of(cell % grid.width, grid.width, grid.cell_x_m),
                                        place_of(cell / grid.width, grid.height, grid.cell_z_m));
    }
    const wlk_heightfield land = {sizeof land,   grid.width, grid.height, 0,      grid.cell_x_m,
                                  grid.cell_z_m, 45,         0,           heights};
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(NULL, &world));
    assert_ok(wlk_world_set_terrain(world, &land));
    return world;
}

static double rugged_m(double x, double z) {
    return 800 + 300 * sin(x / 260) * cos(z / 310) + 25 * sin(x / 45 + z / 70);
}

// From the west: a plain, a slope of 27 degrees from -600 m, a cliff of 56 from 0, and a plateau from 300.
static double scarp_m(double x, double z) {
    (void)z;
    return 100 + 0.5 * wlk_clamp(x + 600, 0, 600) + 1.5 * wlk_clamp(x, 0, 300);
}

static double high_scarp_m(double x, double z) {
    return 3500 + scarp_m(x, z);
}

static double between(uint64_t *draws, double low, double high) {
    return wlk_lerp(low, high, (double)wlk_random_unit(wlk_random_for(1, "test"), (*draws)++));
}

static double ground_m(const wlk_world *world, double x, double z) {
    double height_m = 0;
    assert_ok(wlk_ground_height_at(world, x, z, &height_m));
    return height_m;
}

static wlk_ground ground_at(const wlk_world *world, double x, double z) {
    wlk_ground ground = {.size = sizeof ground};
    assert_ok(wlk_ground_at(world, x, z, &ground));
    return ground;
}

// The root mean square of the detail, over a strip that runs from north to south.
static double roughness_m(const wlk_world *world, double west_m, double east_m) {
    uint64_t draws = 0;
    double sum = 0;
    for (int point = 0; point < 1000; point++) {
        const double x = between(&draws, west_m, east_m);
        const double z = between(&draws, -800, 800);
        sum += pow(ground_m(world, x, z) - wlk_smooth_ground_m(world, x, z), 2);
    }
    return sqrt(sum / 1000);
}

static double share_of(const wlk_world *world, wlk_ground_kind kind, double west_m, double east_m) {
    uint64_t draws = 0;
    int count = 0;
    for (int point = 0; point < 500; point++) {
        const double x = between(&draws, west_m, east_m);
        count += ground_at(world, x, between(&draws, -800, 800)).kind == kind;
    }
    return count / 500.0;
}

TEST(the_detailed_surface_passes_through_every_sample) {
    static const layout GRIDS[] = {{64, 64, 30, 30}, {33, 50, 74, 92}, {41, 41, 10, 25}, {20, 21, 250, 250}};
    for (size_t index = 0; index < COUNT_OF(GRIDS); index++) {
        const layout grid = GRIDS[index];
        wlk_world *world = world_of(grid, rugged_m);
        assert_ok(wlk_world_set(world, "terrain.detail", index % 2 ? "2" : "1"));
        assert_true(roughness_m(world, -200, 200) > 0.2);
        for (uint32_t cell = 0; cell < grid.width * grid.height; cell++) {
            const double x = place_of(cell % grid.width, grid.width, grid.cell_x_m);
            const double z = place_of(cell / grid.width, grid.height, grid.cell_z_m);
            assert_near(ground_m(world, x, z), rugged_m(x, z), 0.01);
        }
        wlk_world_destroy(world);
    }
}

TEST(rock_has_crags_and_soil_hummocks_but_level_ground_and_sand_are_smooth) {
    wlk_world *world = world_of(USUAL, scarp_m);
    assert_between(roughness_m(world, 60, 240), 2, 8);
    assert_between(roughness_m(world, -500, -200), 0.3, 1);
    assert_near(roughness_m(world, -900, -700), 0, 1e-4);
    assert_ok(wlk_world_set(world, "terrain.loose", "sand"));
    assert_near(roughness_m(world, -500, -200), 0, 1e-4);
    assert_true(share_of(world, WLK_GROUND_SAND, -900, -100) == 1);
    wlk_world_destroy(world);
}

TEST(the_setting_scales_the_detail_and_external_ground_has_none) {
    wlk_world *world = world_of(USUAL, scarp_m);
    const double whole_m = roughness_m(world, -500, -200);
    assert_ok(wlk_world_set(world, "terrain.detail", "0.5"));
    assert_near(roughness_m(world, -500, -200), 0.5 * whole_m, 0.001);
    assert_ok(wlk_world_set(world, "terrain.external", "true"));
    assert_true(roughness_m(world, -900, 900) == 0);
    assert_true(share_of(world, WLK_GROUND_ROCK, 60, 240) == 1);
    assert_ok(wlk_world_set(world, "terrain.external", "false"));
    assert_ok(wlk_world_set(world, "terrain.detail", "0"));
    assert_true(roughness_m(world, -900, 900) == 0);
    wlk_world_destroy(world);
}

// The mesh's culling and the ray cast rely on both.
TEST(the_detail_is_bounded_and_has_no_jump) {
    wlk_world *world = world_of(USUAL, rugged_m);
    const land_model land = wlk_land_model(world);
    double last_m = ground_m(world, -1200, -300);
    for (int step = 1; step < 150000; step++) {
        const double x = -1200 + 0.01 * step;
        const double z = -300 + 0.004 * step;
        const double height_m = ground_m(world, x, z);
        assert_near(height_m, last_m, 0.2);
        assert_near(height_m, wlk_smooth_ground_m(world, x, z), (double)detail_reach_m(&land));
        last_m = height_m;
    }
    wlk_world_destroy(world);
}

// A grid would show as lines, through the samples, that are smoother or more creased than the rest.
TEST(a_cliff_is_as_rough_along_the_rows_of_samples_as_between_them) {
    wlk_world *world = world_of(USUAL, scarp_m);
    double bends[2] = {0, 0};
    uint64_t draws = 0;
    for (uint32_t point = 0; point < 20000; point++) {
        const double x = between(&draws, 60, 240);
        const double z = place_of(point / 2 % 60, 64, 30) + (point % 2 ? between(&draws, 5, 25) : 0);
        bends[point % 2] += fabs(ground_m(world, x, z - 1) - 2 * ground_m(world, x, z) + ground_m(world, x, z + 1));
    }
    assert_near(bends[0] / bends[1], 1, 0.2);
    wlk_world_destroy(world);
}

TEST(rock_is_steep_and_scree_lies_under_it_or_high_up) {
    wlk_world *world = world_of(USUAL, scarp_m);
    assert_between(share_of(world, WLK_GROUND_ROCK, 45, 255), 0.85, 1);
    assert_between(share_of(world, WLK_GROUND_SCREE, -90, -40), 0.85, 1);
    assert_between(share_of(world, WLK_GROUND_SOIL, -900, -230), 0.99, 1);
    assert_between(share_of(world, WLK_GROUND_SOIL, 380, 900), 0.99, 1);
    assert_between(wlk_makeup_at(world, -45, 0).talus, 0.55, 1);
    assert_true(wlk_makeup_at(world, -300, 0).talus == 0);
    wlk_world_destroy(world);
    world = world_of(USUAL, high_scarp_m);
    assert_between(share_of(world, WLK_GROUND_SCREE, -550, -230), 0.95, 1);
    wlk_world_destroy(world);
}

TEST(the_normal_is_that_of_the_heights) {
    wlk_world *world = world_of(USUAL, scarp_m);
    assert_ok(wlk_world_set(world, "terrain.detail", "0"));
    const wlk_ground ground = ground_at(world, 150, 40);
    assert_near(ground.height_m, scarp_m(150, 40), 0.001);
    assert_near(ground.normal[0], -1.5 / sqrt(3.25), 0.001);
    assert_near(ground.normal[1], 1 / sqrt(3.25), 0.001);
    assert_near(ground.normal[2], 0, 0.001);
    assert_int_equal(ground_at(world, 1e300, -1e9).kind, WLK_GROUND_SOIL);
    wlk_world_destroy(world);
}

TEST(the_kinds_follow_an_edit) {
    wlk_world *world = world_of(USUAL, scarp_m);
    const float bare_m[4] = {0};
    const wlk_terrain_edit strip = {sizeof strip, 3, 31, 2, 2, .loose_m = bare_m};
    assert_int_equal(ground_at(world, -840, 0).kind, WLK_GROUND_SOIL);
    assert_true(ground_at(world, -840, 0).loose_m > 0.5f);
    assert_ok(wlk_world_edit_terrain(world, &strip));
    assert_int_equal(ground_at(world, -840, 0).kind, WLK_GROUND_ROCK);
    assert_true(ground_at(world, -840, 0).loose_m == 0);

    const float tower_m[4] = {400, 400, 400, 400};
    const wlk_terrain_edit tower = {sizeof tower, 21, 31, 2, 2, .heights_m = tower_m};
    assert_true(wlk_makeup_at(world, -400, 0).talus == 0);
    assert_ok(wlk_world_edit_terrain(world, &tower));
    assert_between(wlk_makeup_at(world, -400, 0).talus, 0.5, 1);
    wlk_world_destroy(world);
}

static double cast(const wlk_world *world, wlk_point from, wlk_point direction, double reach_m) {
    double distance_m = -1;
    assert_ok(wlk_ground_ray(world, from, direction, reach_m, &distance_m));
    return distance_m;
}

// Half of the rays start at a walker's eye, and graze the ground.
TEST(a_ray_ends_on_the_ground_and_small_steps_find_none_before) {
    const double reach_m = 1000;
    wlk_world *world = world_of(USUAL, rugged_m);
    uint64_t draws = 0;
    int hits = 0;
    for (int index = 0; index < 300; index++) {
        const double spread_m = index % 3 ? 900 : 9000;
        const double heading = between(&draws, 0, 6.3);
        const double x = between(&draws, -spread_m, spread_m);
        const double z = between(&draws, -spread_m, spread_m);
        const wlk_point from = {x, ground_m(world, x, z) + (index % 2 ? 1.7 : between(&draws, 0.01, 300)), z};
        const double ahead = (ground_m(world, x + 200 * cos(heading), z + 200 * sin(heading)) - from.y) / 200;
        const double pitch = index % 2 ? atan(ahead) + between(&draws, -0.02, 0.1) : between(&draws, -1.5, 0.1);
        const wlk_point way = {cos(heading) * cos(pitch), sin(pitch), sin(heading) * cos(pitch)};
        const double found_m = cast(world, from, (wlk_point){7 * way.x, 7 * way.y, 7 * way.z}, reach_m);
        for (int step = 0; 0.25 * step < fmin(found_m, reach_m); step++) {
            const double along_m = 0.25 * step;
            assert_between(from.y + along_m * way.y - ground_m(world, x + along_m * way.x, z + along_m * way.z), -0.05,
                           1e4);
        }
        if (found_m <= reach_m) {
            hits++;
            assert_near(from.y + found_m * way.y, ground_m(world, x + found_m * way.x, z + found_m * way.z), 0.02);
        }
    }
    assert_in_range(hits, 200, 295);
    wlk_world_destroy(world);
}

TEST(a_ray_may_be_upright_endless_underground_or_over_level_land) {
    const double endless = (double)INFINITY;
    wlk_world *world = world_of(USUAL, scarp_m);
    assert_near(cast(world, (wlk_point){100, 9000, 7}, (wlk_point){0, -1, 0}, endless), 9000 - ground_m(world, 100, 7),
                0.01);
    assert_true(isinf(cast(world, (wlk_point){100, 9000, 7}, (wlk_point){0, -1, 0}, 8000)));
    assert_true(isinf(cast(world, (wlk_point){-800, 101, 0}, (wlk_point){0, 1, 0}, endless)));
    assert_true(isinf(cast(world, (wlk_point){0, 1000, 0}, (wlk_point){1e-300, 0, 0}, endless)));
    assert_true(cast(world, (wlk_point){100, 0, 7}, (wlk_point){0, 1, 0}, 10) == 0);
    assert_near(cast(world, (wlk_point){5e6, 130, 0}, (wlk_point){4, -3, 0}, endless), 50, 1e-6);
    assert_between(cast(world, (wlk_point){5e6, 130, 0}, (wlk_point){-1, 0, 0}, endless), 4.4e6, 5e6);
    assert_ok(wlk_world_set(world, "terrain.kind", "none"));
    const double level_m = ground_m(world, 0, 0);
    assert_near(cast(world, (wlk_point){0, level_m + 3, 0}, (wlk_point){0, -3, 4}, endless), 5, 1e-6);
    wlk_world_destroy(world);
}

TEST(bad_questions_are_refused_by_name) {
    wlk_world *world = world_of(USUAL, scarp_m);
    const wlk_point down = {0, -1, 0};
    wlk_ground ground = {.size = sizeof ground};
    double distance_m = 7;
    assert_refused(wlk_ground_at(NULL, 0, 0, &ground), WLK_INVALID, "world");
    assert_refused(wlk_ground_at(world, 0, 0, NULL), WLK_INVALID, "ground");
    assert_refused(wlk_ground_at(world, (double)NAN, 0, &ground), WLK_INVALID, "finite");
    assert_refused(wlk_ground_ray(world, down, (wlk_point){0, 0, 0}, 1, &distance_m), WLK_INVALID, "direction");
    assert_refused(wlk_ground_ray(world, (wlk_point){(double)NAN, 0, 0}, down, 1, &distance_m), WLK_INVALID, "finite");
    assert_refused(wlk_ground_ray(world, down, down, -1, &distance_m), WLK_INVALID, "reach");
    assert_refused(wlk_ground_ray(world, down, down, 1, NULL), WLK_INVALID, "distance_m");
    assert_true(distance_m == 7);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_detailed_surface_passes_through_every_sample),
        cmocka_unit_test(rock_has_crags_and_soil_hummocks_but_level_ground_and_sand_are_smooth),
        cmocka_unit_test(the_setting_scales_the_detail_and_external_ground_has_none),
        cmocka_unit_test(the_detail_is_bounded_and_has_no_jump),
        cmocka_unit_test(a_cliff_is_as_rough_along_the_rows_of_samples_as_between_them),
        cmocka_unit_test(rock_is_steep_and_scree_lies_under_it_or_high_up),
        cmocka_unit_test(the_normal_is_that_of_the_heights),
        cmocka_unit_test(the_kinds_follow_an_edit),
        cmocka_unit_test(a_ray_ends_on_the_ground_and_small_steps_find_none_before),
        cmocka_unit_test(a_ray_may_be_upright_endless_underground_or_over_level_land),
        cmocka_unit_test(bad_questions_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
