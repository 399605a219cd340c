// One boulder of a meadow, in pictures with rocks and without.
#include "rocks/quarry.h"

#include "render/land_lab.h"

enum {
    SIDE = 48,
    MIDDLE = SIDE / 2
};

static const double PEBBLE_M = 0.1; // none is higher

typedef float picture[SIDE][SIDE][4];

static wlk_rock boulder;
static picture with, without;

static double meadow_m(double x) {
    return 300 + 0.11 * x;
}

// Only pebbles lie near it, or in its shadow.
static wlk_rock lone_boulder(void) {
    static wlk_rock boulders[1024];
    const uint32_t count = list(lab.world, 1, -550, -550, 550, 550);
    memcpy(boulders, listed, sizeof boulders);
    for (uint32_t i = 0; i < count && i < COUNT_OF(boulders); i++) {
        const wlk_rock rock = boulders[i];
        const wlk_point at = rock.pose.position;
        if (diameter_m(&rock) < 1.3 && list(lab.world, 0.2, at.x - 2.5, at.z - 1.2, at.x + 1.5, at.z + 1.2) == 1) {
            return rock;
        }
    }
    fail();
    return listed[0];
}

static int set_up(__attribute__((unused)) void **state) {
    land_lab_open(NULL, SETTINGS("weather.cloud_cover", "0", "terrain.detail", "0", "terrain.aridity", "1",
                                 "clock.start", "2026-03-20T07:30Z"));
    lay_land(lab.world, 10, meadow_m);
    boulder = lone_boulder();
    return 0;
}

static picture_pose above(double height_m, double span_m) {
    const wlk_point at = boulder.pose.position;
    return (picture_pose){{at.x, meadow_m(at.x) + height_m, at.z}, 0, -90, atan(span_m / 2 / height_m) * 360 / PI};
}

static picture_options options_of(wlk_layer layer, double ortho_m) {
    return (picture_options){SIDE, SIDE, .quality = WLK_QUALITY_LOW, .layer = layer, .passes = 1, .ortho_m = ortho_m};
}

static void draw_both(picture_pose pose, picture_options options) {
    set("rocks.cover", "0");
    assert_ok(painter_still(lab.painter, &pose, &options, without));
    set("rocks.cover", "0.05");
    assert_ok(painter_still(lab.painter, &pose, &options, with));
}

static double drawn_height_m(int row, int column) {
    return (double)(without[row][column][0] - with[row][column][0]);
}

// West, east, north, south and up: how far the hull reaches from the boulder's middle, or above the ground. Only
// what stands above the pebbles counts: each corner is moved toward every other until it does.
static void hull_reach(double reach_m[5]) {
    const wlk_point middle = boulder.pose.position;
    float corners[WLK_ROCK_CORNERS][3];
    uint32_t count = 0;
    assert_ok(wlk_rock_hull(boulder.shape, corners[0], WLK_ROCK_CORNERS, &count));
    for (uint32_t i = 0; i < count * count; i++) {
        const wlk_point low = point_of(&boulder, corners[i / count]);
        const wlk_point high = point_of(&boulder, corners[i % count]);
        const double short_m = fmax(PEBBLE_M - (low.y - meadow_m(low.x)), 0);
        const double spare_m = high.y - meadow_m(high.x) - PEBBLE_M;
        if (spare_m <= 0) {
            continue;
        }
        const double way = short_m / (short_m + spare_m);
        const wlk_point at = {low.x + way * (high.x - low.x), low.y + way * (high.y - low.y),
                              low.z + way * (high.z - low.z)};
        const double own[5] = {middle.x - at.x, at.x - middle.x, middle.z - at.z, at.z - middle.z,
                               at.y - meadow_m(at.x)};
        for (int side = 0; side < 5; side++) {
            reach_m[side] = fmax(reach_m[side], own[side]);
        }
    }
}

// Likewise in the pictures, whose pixels are so wide.
static void drawn_reach(double pixel_m, double reach_m[5]) {
    memset(reach_m, 0, 5 * sizeof reach_m[0]);
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const double x = (column + 0.5 - MIDDLE) * pixel_m;
            const double z = (row + 0.5 - MIDDLE) * pixel_m;
            const double own[5] = {-x, x, -z, z, drawn_height_m(row, column)};
            for (int side = 0; side < 5 && own[4] > PEBBLE_M; side++) {
                reach_m[side] = fmax(reach_m[side], own[side]);
            }
        }
    }
}

TEST(a_rock_is_drawn_where_its_listed_hull_lies) {
    double wanted_m[5] = {0};
    double drawn_m[5];
    hull_reach(wanted_m);
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        draw_both(above(40, 2), options_of(WLK_LAYER_DEPTH, 2 * orthographic));
        drawn_reach(2.0 / SIDE, drawn_m);
        for (int side = 0; side < 5; side++) {
            assert_near(drawn_m[side], wanted_m[side], side < 4 ? 0.06 : 0.04);
        }
    }
}

TEST(a_rock_shrinks_away_by_degrees_at_about_100_diameters) {
    const picture_options options = options_of(WLK_LAYER_DEPTH, 0);
    double whole_m = 0;
    double last = 1;
    for (int diameters = 80; diameters <= 130; diameters += 5) {
        const picture_pose pose = above(diameters * diameter_m(&boulder), 0.1);
        assert_ok(painter_still(lab.painter, &pose, &options, with));
        const double height_m = pose.eye.y - meadow_m(pose.eye.x) - (double)with[MIDDLE][MIDDLE][0];
        whole_m = diameters == 80 ? height_m : whole_m;
        assert_between(last - height_m / whole_m, -0.04, 0.3);
        last = height_m / whole_m;
    }
    assert_true(whole_m > 0.2);
    assert_near(last, 0, 0.04);
}

// The sun is due east, so the shadow runs west, down the slope.
TEST(a_shadow_ends_where_geometry_says) {
    const double span_m = 5;
    wlk_sun sun = {.size = sizeof sun};
    assert_ok(wlk_world_sun(lab.world, &sun));
    const double climb = tan(sun.elevation_deg * PI / 180) - 0.11;
    float corners[WLK_ROCK_CORNERS][3];
    uint32_t count = 0;
    double tip_m = 0;
    assert_ok(wlk_rock_hull(boulder.shape, corners[0], WLK_ROCK_CORNERS, &count));
    for (uint32_t i = 0; i < count; i++) {
        const wlk_point at = point_of(&boulder, corners[i]);
        tip_m = fmax(tip_m, boulder.pose.position.x - at.x + (at.y - meadow_m(at.x)) / climb);
    }
    draw_both(above(40, span_m), options_of(0, span_m));
    int column = MIDDLE - 9;
    for (bool dark = true; dark && column >= 0; column -= dark) {
        dark = false;
        for (int row = MIDDLE - 5; row < MIDDLE + 5; row++) {
            dark |= with[row][column][1] < 0.6f * without[row][column][1];
        }
    }
    assert_between(tip_m, 1.2, 2.4);
    assert_near((MIDDLE - 1 - column) * span_m / SIDE, tip_m, 0.25);
}

// Lifts eight cells square about the boulder, and tilts them about it.
static void reshape_meadow(double rise_m, double steepening) {
    const wlk_point at = boulder.pose.position;
    float heights_m[8 * 8];
    const wlk_terrain_edit edit = {sizeof edit,
                                   (uint32_t)(at.x / 10 + 0.5 * LAND_CELLS - 3.5),
                                   (uint32_t)(at.z / 10 + 0.5 * LAND_CELLS - 3.5),
                                   8,
                                   8,
                                   .heights_m = heights_m};
    for (uint32_t cell = 0; cell < COUNT_OF(heights_m); cell++) {
        const double x = 10 * (edit.column + cell % 8 + 0.5 - 0.5 * LAND_CELLS);
        heights_m[cell] = (float)(meadow_m(x) + rise_m + steepening * (x - at.x));
    }
    assert_ok(wlk_world_edit_terrain(lab.world, &edit));
}

static void assert_depth_within_a_second(picture_pose pose, double wanted_m) {
    const picture_options options = options_of(WLK_LAYER_DEPTH, 0);
    for (int frame = 0; frame < 60 && fabs((double)with[MIDDLE][MIDDLE][0] - wanted_m) > 0.03; frame++) {
        assert_ok(painter_frame(lab.painter, &pose, &options, with));
    }
    assert_near(with[MIDDLE][MIDDLE][0], wanted_m, 0.03);
}

TEST(a_drawn_rock_rises_with_an_edit_and_leaves_a_new_cliff) {
    const picture_options options = options_of(WLK_LAYER_DEPTH, 0);
    const picture_pose pose = above(60, 0.1);
    assert_ok(painter_frame(lab.painter, &pose, &options, with));
    const double top_m = (double)with[MIDDLE][MIDDLE][0];
    assert_between(top_m, 59, 59.8);
    reshape_meadow(1, 0);
    assert_depth_within_a_second(pose, top_m - 1);
    reshape_meadow(0, 2);
    assert_depth_within_a_second(pose, 60);
    lay_land(lab.world, 10, meadow_m);
}

TEST(rocks_leave_a_new_path_within_a_second_and_external_ground_at_once) {
    const picture_options options = options_of(WLK_LAYER_DEPTH, 0);
    const picture_pose pose = above(60, 2);
    const double points_m[] = {pose.eye.x, pose.eye.z - 9, pose.eye.x, pose.eye.z + 9};
    wlk_path_id id = 0;
    assert_ok(painter_frame(lab.painter, &pose, &options, with));
    assert_true(with[MIDDLE][MIDDLE][0] < 59.8f);
    assert_ok(wlk_path_add(lab.world, &(wlk_path){sizeof(wlk_path), WLK_PATH_EARTH, 1, 0, points_m, 2, 0}, &id));
    for (int frame = 0; frame < 60 && with[MIDDLE][MIDDLE][0] < 59.8f; frame++) {
        assert_ok(painter_frame(lab.painter, &pose, &options, with));
    }
    assert_near(with[MIDDLE][MIDDLE][0], 60, 0.03);
    assert_ok(wlk_path_remove(lab.world, id));
    set("terrain.external", "true");
    assert_ok(painter_still(lab.painter, &pose, &options, with));
    assert_near(with[MIDDLE][MIDDLE][0], 0, 0); // sky
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rock_is_drawn_where_its_listed_hull_lies),
        cmocka_unit_test(a_rock_shrinks_away_by_degrees_at_about_100_diameters),
        cmocka_unit_test(a_shadow_ends_where_geometry_says),
        cmocka_unit_test(a_drawn_rock_rises_with_an_edit_and_leaves_a_new_cliff),
        cmocka_unit_test(rocks_leave_a_new_path_within_a_second_and_external_ground_at_once),
    };
    return cmocka_run_group_tests(tests, set_up, land_lab_close);
}
