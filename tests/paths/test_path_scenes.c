// The list `paths` of a scene.
#include "../io/files.h"

#include <welkin/paths.h>
#include <welkin/scene.h>

static wlk_status read_scene(const char *text, wlk_scene **scene) {
    return wlk_scene_read(write_text(SCRATCH "paths.yaml", text), NULL, NULL, scene);
}

static wlk_nearest_path nearest_in(const char *text, double x, double z) {
    wlk_scene *scene = NULL;
    wlk_world *world = NULL;
    wlk_nearest_path nearest = {.size = sizeof nearest};
    assert_ok(read_scene(text, &scene));
    assert_ok(wlk_scene_create_world(scene, NULL, &world));
    assert_ok(wlk_nearest_path_at(world, x, z, &nearest));
    wlk_scene_destroy(scene);
    wlk_world_destroy(world);
    return nearest;
}

TEST(a_scene_lays_its_paths) {
    const wlk_nearest_path nearest =
        nearest_in("paths:\n- {points: [[0, 0], [1, 0]]}\n"
                   "- {kind: snow_track, half_width_m: 2, rut_depth_m: 0, points: [[50, 0], [50, 80]]}\n",
                   57, 30);
    assert_int_equal(nearest.kind, WLK_PATH_SNOW_TRACK);
    assert_near(nearest.edge_m, 5, 1e-9);
    assert_near(nearest.z, 30, 1e-9);
}

TEST(a_rounded_corner_is_a_parabola_and_the_ends_stay) {
    static const char ROUNDED[] = "paths: [{rounded: True, points: [[0, 0], [80, 0], [80, 80], [160, 80]]}]";
    const wlk_nearest_path apex = nearest_in(ROUNDED, 70, 10);
    assert_near(hypot(apex.x - 70, apex.z - 10), 0, 1e-9);
    assert_near(nearest_in(ROUNDED, -5, 0).x, 0, 1e-9);
    assert_near(nearest_in(ROUNDED, 170, 80).x, 160, 1e-9);
}

TEST(a_bad_path_is_named_with_its_line) {
    wlk_scene *scene = NULL;
    assert_refused(read_scene("paths:\n- {points: [[0, 0]]}\n", &scene), WLK_INVALID, "yaml:2: a path needs from 2");
    assert_refused(read_scene("paths:\n- points:\n  - [0, 0]\n  - [1, 2, 3]\n", &scene), WLK_INVALID,
                   "yaml:4: write points as pairs");
    assert_refused(read_scene("paths: [{points: 3}]", &scene), WLK_INVALID, "write points as pairs");
    assert_refused(read_scene("paths: [{kind: gravel}]", &scene), WLK_INVALID, "needs \"points\"");
    assert_refused(read_scene("paths: [{kind: gravle}]", &scene), WLK_NOT_FOUND, "did you mean \"gravel\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_lays_its_paths),
        cmocka_unit_test(a_rounded_corner_is_a_parabola_and_the_ends_stay),
        cmocka_unit_test(a_bad_path_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
