#include "rocks/quarry.h"

#include <stdlib.h>

#include "base/random.h"
#include "ground/rocks/hull.h"

static wlk_world *world;

static double meadow_m(double x) {
    return 800 + 0.18 * x;
}

static double hillside_m(double x) {
    return 1200 + 0.5 * x;
}

static double valley_m(double x) {
    return 800 + 0.01 * x + 0.2 * fmax(fabs(x) - 200, 0);
}

// From the west: 10 degrees up to x = -100, 30 up to the origin, and then a cliff of 63.
static double crag_m(double x) {
    return 500 + 0.18 * fmin(x + 100, 0) + 0.58 * fmin(fmax(x, -100), 0) + 2 * fmin(fmax(x, 0), 100);
}

static int set_up(__attribute__((unused)) void **state) {
    assert_ok(wlk_world_create(NULL, &world));
    assert_ok(wlk_world_set(world, "storms.enabled", "false"));
    assert_ok(wlk_world_set(world, "terrain.detail", "0"));
    return 0;
}

static int tear_down(__attribute__((unused)) void **state) {
    wlk_world_destroy(world);
    return 0;
}

// The share of the ground under rocks of at least a diameter, from squares that are spread over a rectangle.
static double cover_within(double smallest_m, double west, double east, double reach_m, int squares) {
    const wlk_random dice = wlk_random_for(1, "test");
    const double side_m = fmin(16 * smallest_m, east - west);
    double area_m2 = 0;
    for (uint64_t i = 0; i < (uint64_t)squares; i++) {
        const double x = west + (east - west - side_m) * (double)wlk_random_unit(dice, 2 * i);
        const double z = reach_m * (2 * (double)wlk_random_unit(dice, 2 * i + 1) - 1);
        for (uint32_t count = list(world, smallest_m, x, z, x + side_m, z + side_m); count-- > 0;) {
            area_m2 += PI / 4 * pow(diameter_m(&listed[count]), 2);
        }
    }
    return area_m2 / (squares * side_m * side_m);
}

static double golombek(double cover, double size_m) {
    return cover * exp(-(1.79 + 0.152 / cover) * size_m);
}

TEST(a_meadow_follows_golombeks_law) {
    static const char *const COVERS[] = {"0.03", "0.05", "0.15"};
    static const double SIZES_M[] = {0.1, 0.2, 0.35, 0.6};
    lay_land(world, 30, meadow_m);
    for (size_t i = 0; i < COUNT_OF(COVERS); i++) {
        assert_ok(wlk_world_set(world, "rocks.cover", COVERS[i]));
        for (size_t j = 0; j < COUNT_OF(SIZES_M); j++) {
            const double wanted = golombek(strtod(COVERS[i], NULL), SIZES_M[j]);
            assert_near(cover_within(SIZES_M[j], -1700, 1700, 1700, 3000) / wanted, 1, 0.1);
        }
    }
    assert_near(cover_within(1.5, -1700, 1700, 1700, 3000) / golombek(0.15, 1.5), 1, 0.1);
}

TEST(a_hillside_has_twice_a_meadows_stones) {
    lay_land(world, 30, hillside_m);
    assert_near(cover_within(0.25, -1700, 1700, 1700, 1000) / golombek(0.05, 0.25), 2, 0.2);
}

TEST(meadow_stones_are_worn_and_lie_in_patches) {
    const int squares = 200;
    double sum = 0;
    double square_sum = 0;
    lay_land(world, 30, meadow_m);
    for (int i = 0; i < squares; i++) {
        const uint32_t count = list(world, 0.125, 0, 15.0 * i - 1500, 6, 15.0 * i - 1494);
        sum += count;
        square_sum += count * count;
        for (uint32_t j = 0; j < count; j++) {
            assert_true(listed[j].roundness >= 0.5f);
        }
    }
    // Rocks that fell at random would have a variance equal to their mean.
    assert_true(square_sum / squares - pow(sum / squares, 2) > 8 * sum / squares);
}

TEST(angular_talus_lies_under_a_cliff_and_none_on_it) {
    lay_land(world, 8, crag_m);
    assert_true(cover_within(0.25, -50, -15, 400, 200) > 5 * golombek(0.05, 0.25));
    uint32_t count = list(world, 0.5, -50, -200, -15, 200);
    for (uint32_t i = 0; i < count; i++) {
        assert_true(listed[i].roundness == 0);
    }
    assert_int_equal(list(world, 0.125, 12, -50, 88, 50), 0);
    count = list(world, 0.25, -160, -100, -115, 100);
    assert_between(count, 100, 45 * 200 * 0.3);
    for (uint32_t i = 0; i < count; i++) {
        assert_true(listed[i].roundness > 0);
    }
}

static double quarried_m(double x) {
    return fmin(crag_m(x), 500);
}

TEST(talus_gathers_under_a_cliff_that_an_edit_raises) {
    static float heights_m[LAND_CELLS][LAND_CELLS / 2];
    lay_land(world, 8, crag_m);
    const uint32_t count = list(world, 0.5, -50, -40, 50, 40);
    assert_in_range(count, 100, MOST_LISTED);
    lay_land(world, 8, quarried_m);
    assert_in_range(list(world, 0.5, -50, -40, 50, 40), 1, count / 2);
    for (int row = 0; row < LAND_CELLS; row++) {
        for (int column = 0; column < LAND_CELLS / 2; column++) {
            heights_m[row][column] = (float)crag_m(8 * (column + 0.5));
        }
    }
    const wlk_terrain_edit cliff = {sizeof cliff,   LAND_CELLS / 2, 0,
                                    LAND_CELLS / 2, LAND_CELLS,     .heights_m = heights_m[0]};
    assert_ok(wlk_world_edit_terrain(world, &cliff));
    assert_near(list(world, 0.5, -50, -40, 50, 40), count, 0.05 * count);
    assert_int_equal(list(world, 0.125, 12, -50, 88, 50), 0);
}

TEST(level_ground_has_none_unless_asked) {
    assert_int_equal(list(world, 0, -20, -20, 20, 20), 0);
    assert_ok(wlk_world_set(world, "rocks.level_share", "0.5"));
    assert_near(cover_within(0.25, -5000, 5000, 5000, 2000) / golombek(0.05, 0.25), 0.5, 0.05);
    assert_ok(wlk_world_set(world, "rocks.level_share", "0"));
    lay_land(world, 30, valley_m);
    assert_int_equal(list(world, 0.25, -150, -50, 150, 50), 0);
    assert_true(list(world, 0.25, 300, -50, 400, 50) > 100);
    assert_ok(wlk_world_set(world, "rocks.cover", "0"));
    assert_int_equal(list(world, 0.25, 300, -50, 400, 50), 0);
}

TEST(sand_has_none) {
    lay_land(world, 30, meadow_m);
    assert_true(list(world, 0.25, -50, -50, 50, 50) > 100);
    assert_ok(wlk_world_set(world, "terrain.loose", "sand"));
    assert_int_equal(list(world, 0.25, -50, -50, 50, 50), 0);
}

TEST(a_path_clears_the_rocks_that_touch_it_and_no_others) {
    static const double POINTS_M[] = {0, -500, 0, 500};
    lay_land(world, 30, meadow_m);
    const uint32_t before = list(world, 0.125, -6, -200, 6, 200);
    uint32_t clear = 0;
    for (uint32_t i = 0; i < before; i++) {
        clear += fabs(listed[i].pose.position.x) - (double)listed[i].half_extents_m[0] >= 2;
    }
    assert_between(clear, 500, 0.8 * before);
    assert_ok(wlk_path_add(world, &(wlk_path){sizeof(wlk_path), WLK_PATH_GRAVEL, 2, 0, POINTS_M, 2, 0}, NULL));
    assert_int_equal(list(world, 0.125, -6, -200, 6, 200), clear);
    for (uint32_t i = 0; i < clear; i++) {
        assert_true(fabs(listed[i].pose.position.x) > 2);
    }
}

TEST(rocks_are_flattish_and_rest_sunk_on_their_flat_side) {
    const double cosine = 1 / hypot(1, 0.58);
    lay_land(world, 8, crag_m);
    const uint32_t count = list(world, 0.25, -80, -30, -20, 30);
    assert_true(count > 1000);
    for (const wlk_rock *rock = listed; rock < listed + count; rock++) {
        const wlk_point middle = rock->pose.position;
        const wlk_point top = point_of(rock, (float[]){0, 1, 0});
        const double half_m = (double)rock->half_extents_m[1];
        assert_between(rock->half_extents_m[1] / rock->half_extents_m[0], 0.333, 0.5001);
        assert_between(rock->half_extents_m[2], rock->half_extents_m[1], rock->half_extents_m[0]);
        assert_between(0.5 - (middle.y - crag_m(middle.x)) * cosine / (2 * half_m), 0.248, 0.332);
        assert_between((top.y - middle.y - 0.58 * (top.x - middle.x)) * cosine / half_m, cos(0.28), 1.0001);
    }
}

static int by_id(const void *a, const void *b) {
    const uint64_t one = ((const wlk_rock *)a)->id;
    const uint64_t other = ((const wlk_rock *)b)->id;
    return (one > other) - (one < other);
}

TEST(the_list_does_not_depend_on_how_a_region_is_cut) {
    static wlk_rock pieces[MOST_LISTED];
    const wlk_random dice = wlk_random_for(2, "test");
    lay_land(world, 8, crag_m);
    assert_ok(wlk_world_set(world, "terrain.detail", "1"));
    for (uint64_t trial = 0; trial < 6; trial++) {
        const double west = -30.0 - 21.0 * (double)trial;
        const uint32_t whole = list(world, 0, west, -8, west + 16, 8);
        const wlk_point on_rock = listed[wlk_random_u32(dice, trial) % whole].pose.position;
        const double xs[] = {west, on_rock.x, west + 16};
        const double zs[] = {-8, trial % 2 ? 0 : on_rock.z, 8};
        uint32_t count = 0;
        for (int i = 0; i < 4; i++) {
            const uint32_t more = list(world, 0, xs[i % 2], zs[i / 2], xs[i % 2 + 1], zs[i / 2 + 1]);
            memcpy(pieces + count, listed, more * sizeof listed[0]);
            count += more;
        }
        assert_int_equal(list(world, 0, west, -8, west + 16, 8), count);
        qsort(pieces, count, sizeof pieces[0], by_id);
        qsort(listed, count, sizeof listed[0], by_id);
        assert_memory_equal(pieces, listed, count * sizeof listed[0]);
        uint32_t large = 0;
        for (uint32_t i = 0; i < count; i++) {
            assert_true(i == 0 || listed[i].id != listed[i - 1].id);
            large += diameter_m(&listed[i]) >= 0.3;
        }
        assert_int_equal(list(world, 0.3, west, -8, west + 16, 8), large);
    }
}

TEST(the_seed_moves_the_rocks) {
    lay_land(world, 30, meadow_m);
    assert_true(list(world, 0.25, 0, 0, 60, 60) > 0);
    const double x = listed[0].pose.position.x;
    assert_ok(wlk_world_set(world, "seed", "77"));
    assert_true(list(world, 0.25, 0, 0, 60, 60) > 0 && listed[0].pose.position.x != x);
}

TEST(a_short_array_gets_the_first_rocks_and_the_whole_count) {
    const wlk_rock_search search = {sizeof search, 0.25f, 0, 0, 60, 60};
    wlk_rock few[4] = {{.size = sizeof few[0]}};
    uint32_t count = 0;
    lay_land(world, 30, meadow_m);
    const uint32_t all = list(world, 0.25, 0, 0, 60, 60);
    assert_ok(wlk_rocks_list(world, &search, NULL, 0, &count));
    assert_int_equal(count, all);
    assert_ok(wlk_rocks_list(world, &search, few, 3, &count));
    assert_int_equal(count, all);
    assert_memory_equal(few, listed, 3 * sizeof few[0]);
    assert_int_equal(few[3].size, 0);
}

static wlk_status count_in(float smallest_m, double west, double east) {
    uint32_t count = 0;
    return wlk_rocks_list(world, &(wlk_rock_search){sizeof(wlk_rock_search), smallest_m, west, -5e3, east, 5e3}, NULL,
                          0, &count);
}

TEST(bad_searches_are_refused) {
    const wlk_rock_search search = {sizeof search, 1, 0, 0, 9, 9};
    wlk_rock unsized = {0};
    uint32_t count = 0;
    assert_refused(count_in(0.1f, -5e3, 5e3), WLK_TOO_LARGE, "ask for larger rocks");
    assert_ok(count_in(2, -5e3, 5e3));
    assert_ok(count_in(1e30f, -1e8, 1e8));
    assert_refused(count_in(-1, 0, 1), WLK_INVALID, "smallest");
    assert_refused(count_in(NAN, 0, 1), WLK_INVALID, "smallest");
    assert_refused(count_in(1, 1, 0), WLK_INVALID, "north-west");
    assert_refused(count_in(1, 0, (double)NAN), WLK_INVALID, "north-west");
    assert_refused(count_in(1, 2e8, 2e8), WLK_INVALID, "origin");
    assert_refused(wlk_rocks_list(world, &search, &unsized, 1, &count), WLK_INVALID, "wlk_rock.size");
    assert_refused(wlk_rocks_list(world, &search, NULL, 1, &count), WLK_INVALID, "null");
    assert_refused(wlk_rocks_list(world, &search, NULL, 0, NULL), WLK_INVALID, "count");
    assert_refused(wlk_rock_hull(WLK_ROCK_SHAPES, NULL, 0, &count), WLK_INVALID, "shape");
}

TEST(each_hull_fills_its_box) {
    for (uint32_t shape = 0; shape < WLK_ROCK_SHAPES; shape++) {
        float corners[3 * WLK_ROCK_CORNERS];
        float reach[6] = {0};
        uint32_t count = 0;
        assert_ok(wlk_rock_hull(shape, corners, WLK_ROCK_CORNERS, &count));
        assert_between(count, 16, WLK_ROCK_CORNERS);
        for (uint32_t i = 0; i < 3 * count; i++) {
            reach[i % 3] = fmaxf(reach[i % 3], corners[i]);
            reach[3 + i % 3] = fmaxf(reach[3 + i % 3], -corners[i]);
        }
        for (int side = 0; side < 6; side++) {
            assert_between(reach[side], 0.9, 1.0001);
        }
    }
}

// By Euler's formula, and since a closed surface's areas cancel. Seen from above they fill the law's ellipse.
TEST(meshes_are_closed_and_convex) {
    static rock_shape shape;
    double plan = 0;
    for (uint32_t index = 0; index < ROCK_SHAPES; index++) {
        rock_hull hull = {0};
        double upward = 0;
        wlk_rock_shape(index, &shape);
        wlk_hull_grow(&hull, &shape, MOST_HULL_CORNERS);
        assert_int_equal(hull.face_count, 2 * hull.corner_count - 4);
        for (const hull_face *face = hull.faces; face < hull.faces + hull.face_count; face++) {
            const vec3 a = shape.samples[face->corners[0]];
            const vec3 area = vec3_cross(vec3_less(shape.samples[face->corners[1]], a),
                                         vec3_less(shape.samples[face->corners[2]], a));
            upward += (double)area.y;
            plan += 0.25 * fabs((double)area.y);
            for (uint32_t i = 0; i < hull.corner_count; i++) {
                assert_true(vec3_dot(area, vec3_less(shape.samples[hull.corners[i]], a)) < 1e-5f);
            }
        }
        assert_near(upward, 0, 1e-4);
    }
    assert_near(plan / ROCK_SHAPES / PI, 1, 0.12);
}

#define ON_LAND(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_LAND(a_meadow_follows_golombeks_law),
        ON_LAND(a_hillside_has_twice_a_meadows_stones),
        ON_LAND(meadow_stones_are_worn_and_lie_in_patches),
        ON_LAND(angular_talus_lies_under_a_cliff_and_none_on_it),
        ON_LAND(talus_gathers_under_a_cliff_that_an_edit_raises),
        ON_LAND(level_ground_has_none_unless_asked),
        ON_LAND(sand_has_none),
        ON_LAND(a_path_clears_the_rocks_that_touch_it_and_no_others),
        ON_LAND(rocks_are_flattish_and_rest_sunk_on_their_flat_side),
        ON_LAND(the_list_does_not_depend_on_how_a_region_is_cut),
        ON_LAND(the_seed_moves_the_rocks),
        ON_LAND(a_short_array_gets_the_first_rocks_and_the_whole_count),
        ON_LAND(bad_searches_are_refused),
        cmocka_unit_test(each_hull_fills_its_box),
        cmocka_unit_test(meshes_are_closed_and_convex),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
