// The camera's modes, and what clicks do, with no window.
#include "check.h"
#include "picture/aim.h"
#include "viewer/tools.h"
#include <welkin/clouds.h>

static wlk_scene *scene;
static wlk_world *world;

static void make(const char *yaml) {
    assert_ok(wlk_scene_parse(yaml, strlen(yaml), "a", NULL, &scene));
    assert_ok(wlk_scene_create_world(scene, NULL, &world));
}

static int unmake(void **state) {
    (void)state;
    wlk_world_destroy(world);
    wlk_scene_destroy(scene);
    return 0;
}

static pilot standing(double height_m, double heading_deg, double pitch_deg) {
    pilot self = pilot_start(world, &(picture_pose){{0}, heading_deg, pitch_deg, 50}, 0);
    pilot_place(&self, world, 0, height_m, 0);
    return self;
}

// The camera that draws is the reference for the ray under the pointer.
static void assert_ray_meets_its_pixel(const pilot *self, double right, double up) {
    host_shot shot = {0};
    assert_ok(aim_shot(world, &self->pose, self->ortho_m, 100, 100, &shot));
    const ray aimed = pilot_ray(self, right, up);
    const wlk_point far = ray_at(&aimed, 70);
    double at[4] = {far.x - shot.camera.origin.x, far.y - shot.camera.origin.y, far.z - shot.camera.origin.z, 1};
    const float *matrices[] = {shot.camera.view, shot.camera.projection};
    for (size_t step = 0; step < COUNT_OF(matrices); step++) {
        double next[4] = {0};
        for (int i = 0; i < 16; i++) {
            next[i % 4] += (double)matrices[step][i] * at[i / 4];
        }
        memcpy(at, next, sizeof at);
    }
    assert_near(at[0] / at[3], right, 2e-3);
    assert_near(at[1] / at[3], -up, 2e-3);
}

TEST(no_steering_puts_the_eye_under_the_ground_or_the_pointer_off_its_pixel) {
    make("terrain: {kind: mountains, resolution: 32}");
    pilot self = standing(5, 0, 0);
    uint32_t random = 3;
    for (int step = 0; step < 600; step++) {
        double shares[7];
        for (size_t i = 0; i < COUNT_OF(shares); i++) {
            random = random * 1664525U + 1013904223U;
            shares[i] = (random >> 8) * 0x1p-23 - 1;
        }
        if (step % 20 == 0) {
            pilot_change_mode(&self, world, (viewer_mode)((random >> 20) % MODE_PATH));
        }
        const pilot_wish wish = {shares[0],      shares[1], shares[2],    100 * shares[3],
                                 40 * shares[4], shares[5], shares[6] > 0};
        assert_ok(pilot_move(&self, world, NULL, &wish, 0.4));
        assert_between(pilot_height_m(&self, world), 0.29, 1e6);
        assert_ray_meets_its_pixel(&self, shares[0], shares[1]);
    }
}

TEST(a_walker_leaves_a_print_at_each_step_on_either_side_however_slow_the_frames) {
    make("snow: {initial_depth_m: 0.2}");
    pilot self = standing(300, 90, -60);
    pilot_change_mode(&self, world, MODE_WALK);
    for (int frame = 0; frame < 2; frame++) {
        assert_ok(pilot_move(&self, world, NULL, &(pilot_wish){.ahead = 1, .is_hurried = true}, 0.5));
    }
    assert_near(self.pose.eye.x, 6, 1e-6);
    assert_near(pilot_height_m(&self, world), 1.9, 0.02);
    for (int step = 1; step <= 8; step++) {
        wlk_trail trails[] = {{.size = sizeof *trails}, {.size = sizeof *trails}};
        const double right_m = step % 2 ? 0.1 : -0.1;
        assert_ok(wlk_trail_at(world, 0.68 * step, right_m, &trails[0]) |
                  wlk_trail_at(world, 0.68 * step, -right_m, &trails[1]));
        assert_true(trails[0].depth_m > 0.01f && trails[1].depth_m < 0.002f);
    }
}

static void pass(toolbox *tools, const ray *held, double seconds) {
    for (int frame = 0; frame < (int)(16 * seconds); frame++) {
        assert_ok(tools_advance(tools, held, world, 1.0 / 16) | wlk_world_advance(world, 1.0 / 16));
    }
}

static double poured_m3(void) {
    wlk_water_budget budget = {.size = sizeof budget};
    assert_ok(wlk_world_water_budget(world, &budget));
    return budget.in_m3;
}

TEST(water_runs_where_the_pointer_is_until_the_button_is_let_go) {
    make("terrain: {kind: flat, resolution: 32, extent_m: 64}\nweather: {preset: clear}");
    const pilot self = standing(10, 90, -45);
    const ray aimed = pilot_ray(&self, 0, 0);
    const ray skyward = {aimed.from, {0, 1, 0}};
    toolbox tools = {0};
    assert_refused(tools_click(&tools, TOOL_WATER, &skyward, world, scene), WLK_INVALID, "sky");
    assert_refused(tools_click(&tools, TOOL_PEBBLE, &aimed, world, scene), WLK_INVALID, "no water");
    assert_ok(tools_click(&tools, TOOL_WATER, &aimed, world, scene));
    pass(&tools, &aimed, 4);
    wlk_water waters[] = {{.size = sizeof *waters}, {.size = sizeof *waters}};
    assert_ok(wlk_water_at(world, 10, 0, &waters[0]) | wlk_water_at(world, -10, 0, &waters[1]));
    assert_true(waters[0].depth_m > 0.05f && waters[1].depth_m == 0);
    pass(&tools, NULL, 5);
    const double before_m3 = poured_m3();
    pass(&tools, NULL, 5);
    assert_near(poured_m3(), before_m3, 0);
}

TEST(a_pebble_rings_the_water_under_the_pointer_and_is_gone) {
    make("terrain: {kind: flat, resolution: 32, extent_m: 64}\nplace: {elevation_m: 0}\nwater: {level_m: 2}\nwaves: "
         "{cells: 128}");
    const pilot self = standing(4, 90, -45);
    const ray aimed = pilot_ray(&self, 0, 0);
    toolbox tools = {0};
    assert_ok(wlk_world_set_focus(world, &self.pose.eye) | wlk_world_advance(world, 0.1));
    assert_ok(tools_click(&tools, TOOL_PEBBLE, &aimed, world, scene));
    pass(&tools, NULL, 0.75);
    double stirred_m[2] = {0};
    for (int i = 0; i < 20; i++) {
        wlk_waves waves = {.size = sizeof waves};
        assert_ok(wlk_waves_at(world, i < 10 ? 2 : 4, 0.03 * (i % 10), &waves));
        stirred_m[i / 10] += fabs((double)waves.height_m);
    }
    assert_true(stirred_m[0] > 0.002 && stirred_m[0] > 10 * stirred_m[1]);
    assert_int_equal(tools.pebbles[0].id, 0);
}

TEST(a_cloud_stands_under_the_pointer_in_the_world_and_in_the_scene) {
    make("weather: {preset: clear, cloud_cover: 0}");
    const pilot self = standing(2, 45, 20);
    const ray aimed = pilot_ray(&self, 0.5, 0);
    toolbox tools = {0};
    wlk_world *again = NULL;
    assert_ok(tools_click(&tools, TOOL_CLOUD, &aimed, world, scene) | wlk_scene_create_world(scene, NULL, &again));
    pass(&tools, NULL, 2);
    wlk_world *const worlds[] = {world, again};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        uint32_t inside = 0;
        assert_ok(wlk_world_settle(worlds[i]));
        for (int step = 0; step < 200; step++) {
            wlk_cloud_sample sample = {.size = sizeof sample};
            assert_ok(wlk_cloud_at(worlds[i], ray_at(&aimed, 50.0 * step), &sample));
            inside += sample.inside;
        }
        assert_between(inside, 3, 40);
    }
    wlk_world_destroy(again);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(no_steering_puts_the_eye_under_the_ground_or_the_pointer_off_its_pixel, unmake),
        cmocka_unit_test_teardown(a_walker_leaves_a_print_at_each_step_on_either_side_however_slow_the_frames, unmake),
        cmocka_unit_test_teardown(water_runs_where_the_pointer_is_until_the_button_is_let_go, unmake),
        cmocka_unit_test_teardown(a_pebble_rings_the_water_under_the_pointer_and_is_gone, unmake),
        cmocka_unit_test_teardown(a_cloud_stands_under_the_pointer_in_the_world_and_in_the_scene, unmake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
