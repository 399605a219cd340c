// The program's host, with the whole renderer.
#include "check.h"
#include "host/host.h"

#include <stdlib.h>

enum {
    WIDTH = 16,
    HEIGHT = 8,
};

TEST(an_unknown_backend_is_named) {
    host *made = NULL;
    assert_refused(host_create(NULL, "metal", &made), WLK_NOT_FOUND, "\"metal\"");
    assert_null(made);
}

TEST(a_pole_covers_its_columns_of_the_sky_even_after_a_failed_frame_and_resizes) {
    wlk_world *world = NULL;
    host *made = NULL;
    host_shot shot = {.camera.size = sizeof shot.camera,
                      .quality = WLK_QUALITY_LOW,
                      .layer = WLK_LAYER_DEPTH,
                      .output = WLK_FORMAT_RGBA32F,
                      .pole_columns = {3, 5},
                      .pole_depth = 0.01f};
    float distances[HEIGHT][WIDTH][4];
    assert_ok(wlk_world_create(NULL, &world));
    assert_ok(host_create(world, getenv("RIG_API"), &made));
    assert_ok(wlk_view_create(host_renderer(made), &shot.view));
    assert_refused(host_read(made, distances), WLK_INVALID, "draw a frame first");

    assert_ok(wlk_camera_look(&shot.camera, (wlk_point){0.0, 100.0, 0.0}, 0.0, 45.0, 20.0, WIDTH, HEIGHT));
    shot.camera.depth_order = 0;
    assert_refused(host_draw(made, &shot), WLK_INVALID, "depth_order");
    for (uint32_t frame = 0; frame < 9; frame++) { // validation hears nothing, with three in flight
        const uint32_t width = frame / 3 == 1 ? 2 * WIDTH : WIDTH;
        assert_ok(wlk_camera_look(&shot.camera, (wlk_point){0.0, 100.0, 0.0}, 0.0, 45.0, 20.0, width, HEIGHT));
        assert_ok(host_draw(made, &shot));
    }
    assert_ok(host_read(made, distances));
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            assert_int_equal(distances[row][column][0] > 0.0f, column == 3 || column == 4);
        }
    }
    wlk_view_destroy(shot.view);
    host_destroy(made);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unknown_backend_is_named),
        cmocka_unit_test(a_pole_covers_its_columns_of_the_sky_even_after_a_failed_frame_and_resizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
