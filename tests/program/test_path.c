// The camera's path through keyframes.
#include "check.h"

#include "picture/path.h"
#include <welkin/terrain.h>

#define CELLS 9

static wlk_world *world;
static camera_path *path;

// Ground at 1,000 m, with a ridge 300 m higher along x = 0.
static int create_ridge(void **state) {
    (void)state;
    float heights_m[CELLS * CELLS];
    for (size_t i = 0; i < COUNT_OF(heights_m); i++) {
        heights_m[i] = i % CELLS == CELLS / 2 ? 1300 : 1000;
    }
    wlk_heightfield ridge = {sizeof ridge, CELLS, CELLS, 0, 500, 500, (double)NAN, (double)NAN, heights_m};
    return wlk_world_create(NULL, &world) != WLK_OK || wlk_world_set_terrain(world, &ridge) != WLK_OK;
}

static int destroy_ridge(void **state) {
    (void)state;
    camera_path_destroy(path);
    wlk_world_destroy(world);
    return 0;
}

static void follow(const wlk_keyframe *keys, size_t count) {
    camera_path_destroy(path);
    assert_ok(camera_path_create(world, keys, (uint32_t)count, &path));
}

static picture_pose pose_at(double time_s) {
    picture_pose pose;
    assert_ok(camera_path_pose(path, time_s, &pose));
    return pose;
}

static double ground_under(wlk_point eye) {
    double height_m = 0;
    assert_ok(wlk_ground_height_at(world, eye.x, eye.z, &height_m));
    return height_m;
}

TEST(the_path_meets_each_keyframe_with_no_jolt_and_no_overshoot) {
    const wlk_keyframe keys[] = {
        {.time_s = 1, .fov_deg = 20},  {.time_s = 2, .fov_deg = 60},  {.time_s = 7, .fov_deg = 62},
        {.time_s = 8, .fov_deg = 100}, {.time_s = 11, .fov_deg = 30},
    };
    follow(keys, COUNT_OF(keys));
    for (size_t i = 1; i < COUNT_OF(keys); i++) {
        const wlk_keyframe *from = &keys[i - 1];
        assert_near(pose_at(keys[i].time_s).fov_deg, keys[i].fov_deg, 1e-9);
        for (int step = 0; step < 20; step++) {
            double fov_deg = pose_at(from->time_s + (keys[i].time_s - from->time_s) * step / 20).fov_deg;
            assert_between(fov_deg, fmin(from->fov_deg, keys[i].fov_deg), fmax(from->fov_deg, keys[i].fov_deg));
        }
        double step_s = 1e-5;
        double arriving = (from->fov_deg - pose_at(from->time_s - step_s).fov_deg) / step_s;
        double leaving = (pose_at(from->time_s + step_s).fov_deg - from->fov_deg) / step_s;
        assert_true(fabs(arriving - leaving) < 0.01);
    }
    assert_near(pose_at(0).fov_deg, 20, 0);
    assert_near(pose_at(99).fov_deg, 30, 0);
}

TEST(the_heading_turns_the_short_way_round) {
    follow((wlk_keyframe[]){{.heading_deg = 350}, {.time_s = 4, .heading_deg = 30}}, 2);
    assert_near(remainder(pose_at(1).heading_deg, 360), 0, 1e-9);
}

TEST(a_high_flight_ignores_the_ridge_and_a_low_one_clears_it) {
    follow((wlk_keyframe[]){{.eye = {-1500, 500, 0}}, {.time_s = 2, .eye = {1500, 500, 0}}}, 2);
    wlk_point start = pose_at(0).eye;
    assert_near(start.y, ground_under(start) + 500, 1e-9);
    assert_near(pose_at(1).eye.y, (start.y + pose_at(2).eye.y) / 2, 1e-6);

    follow((wlk_keyframe[]){{.eye = {-1500, 50, 0}}, {.time_s = 2, .eye = {1500, 50, 0}}}, 2);
    wlk_point over_ridge = pose_at(1).eye;
    assert_near(over_ridge.y, ground_under(over_ridge) + 2, 1e-9);
}

TEST(a_still_eye_may_touch_the_ground) {
    follow(&(wlk_keyframe){.eye = {100, 0.01, 0}}, 1);
    assert_near(pose_at(0).eye.y, ground_under(pose_at(0).eye) + 0.01, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_path_meets_each_keyframe_with_no_jolt_and_no_overshoot),
        cmocka_unit_test(the_heading_turns_the_short_way_round),
        cmocka_unit_test(a_high_flight_ignores_the_ridge_and_a_low_one_clears_it),
        cmocka_unit_test(a_still_eye_may_touch_the_ground),
    };
    return cmocka_run_group_tests(tests, create_ridge, destroy_ridge);
}
