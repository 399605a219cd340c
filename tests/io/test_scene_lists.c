#include "files.h"

#define PATH SCRATCH "scene.yaml"
#define BOX "boxes:\n  - center: [0, 0, 0]\n    half_extents: [1, 1, 1]\n"

static const char WHOLE[] = "meshes:\n"
                            "  - &barn {file: models/barn.glb, position: [1, 2, 3], heading_deg: 90, scale: 0.01}\n"
                            "  - {<<: *barn, file: /models/mill.glb}\n"
                            "boxes: [{center: [4, 5, 6], half_extents: [1, 2, 3], opacity: 0.25}]\n"
                            "lights:\n"
                            "  - {kind: spot, position: [0, 3, 0], direction: [3, -4, 0], lumens: 800}\n"
                            "  - {kind: distant, color: [0, 0.5, 0], lux: 2}\n"
                            "  - {kind: rectangle, position: [0, 3, 0], size: [2, 0.5], lumens: 90}\n";

static wlk_status read_scene(const char *path, const wlk_allocator *allocator, wlk_scene **scene) {
    wlk_settings *settings = NULL;
    assert_ok(wlk_settings_create(NULL, &settings));
    const wlk_status status = wlk_scene_read(path, settings, allocator, scene);
    wlk_settings_destroy(settings);
    return status;
}

static wlk_status try_scene(const char *path, const wlk_allocator *allocator) {
    wlk_scene *scene = NULL;
    const wlk_status status = read_scene(path, allocator, &scene);
    wlk_scene_destroy(scene);
    return status;
}

TEST(a_scene_lists_meshes_and_boxes_with_their_defaults) {
    wlk_scene *scene = NULL;
    assert_kind(write_text(SCRATCH "no_extension", WHOLE), WLK_FILE_SCENE);
    assert_ok(read_scene(SCRATCH "no_extension", NULL, &scene));
    assert_int_equal(wlk_scene_count(scene, WLK_SCENE_MESHES), 2);
    wlk_placed_mesh mesh = {.size = sizeof mesh};
    assert_ok(wlk_scene_mesh(scene, 0, &mesh));
    assert_string_equal(mesh.file, SCRATCH "models/barn.glb");
    assert_ok(wlk_scene_mesh(scene, 1, &mesh));
    assert_string_equal(mesh.file, "/models/mill.glb");
    assert_near(mesh.position[2], 3, 0);
    assert_near(mesh.scale, 0.01, 1e-15);
    wlk_placed_box box = {.size = sizeof box};
    assert_ok(wlk_scene_box(scene, 0, &box));
    assert_near(box.half_extents[1], 2, 0);
    assert_near(box.opacity, 0.25, 0);
    assert_near(box.color[0], 0.5, 0);
    assert_refused(wlk_scene_box(scene, 1, &box), WLK_NOT_FOUND, "no box 1 among 1");
    assert_refused(wlk_scene_box(scene, 0, &(wlk_placed_box){0}), WLK_INVALID, "size");
    wlk_scene_destroy(scene);
}

TEST(a_light_has_a_unit_direction_and_a_colour_of_unit_luminance) {
    wlk_scene *scene = NULL;
    assert_ok(read_scene(write_text(PATH, WHOLE), NULL, &scene));
    wlk_placed_light light = {.size = sizeof light};
    assert_ok(wlk_scene_light(scene, 0, &light));
    assert_int_equal(light.kind, WLK_LAMP_SPOT);
    assert_near(light.direction[1], -0.8, 1e-12);
    assert_ok(wlk_scene_light(scene, 1, &light));
    assert_int_equal(light.kind, WLK_LAMP_DISTANT);
    assert_near(light.color[1], 1 / 0.7152, 1e-12);
    assert_ok(wlk_scene_light(scene, 2, &light));
    assert_near(light.size_m[1], 0.5, 0);
    wlk_scene_destroy(scene);
}

TEST(a_list_may_be_empty) {
    assert_ok(try_scene(write_text(PATH, "boxes:\nlights: []\n"), NULL));
}

TEST(a_mistake_in_a_list_is_named_with_its_line) {
    static const struct {
        const char *text;
        wlk_status status;
        const char *naming;
    } MISTAKES[] = {
        {"boxs: []\n", WLK_NOT_FOUND, ":1: a scene has no \"boxs\"; did you mean \"boxes\""},
        {"boxes: {center: [0, 0, 0]}\n", WLK_INVALID, ":1: write boxes as a list"},
        {BOX "    colour: [1, 1, 1]\n", WLK_NOT_FOUND, ":4: a box has no \"colour\"; did you mean \"color\""},
        {BOX "    color: red\n", WLK_INVALID, ":4: write color as three numbers"},
        {BOX "    opacity: 30\n", WLK_INVALID, ":4: opacity has 30, outside 0 to 1"},
        {BOX "    shape: sprucy\n", WLK_NOT_FOUND, "did you mean \"spruce\""},
        {BOX "    shape: round\n    opacity: 0.5\n", WLK_INVALID, "a round box takes no \"opacity\""},
        {BOX "  - center: [0, 0, 0]\n", WLK_INVALID, ":4: a box needs \"half_extents\""},
        {"meshes: [{scale: 2}]\n", WLK_INVALID, ":1: a mesh needs \"file\""},
        {"lights: [{kind: spots}]\n", WLK_NOT_FOUND, "did you mean \"spot\""},
        {"lights: [{lumens: 5}]\n", WLK_INVALID, "a light needs \"kind\""},
        {"lights: [{kind: distant, lumens: 5}]\n", WLK_INVALID, "a distant light takes no \"lumens\""},
        {"lights: [{kind: distant, lux: 5, direction: [0, 0, 0]}]\n", WLK_INVALID, "direction is all zeros"},
        {"lights: [{kind: spot, position: [0, 0, 0], lumens: 5, inner_cone_deg: 50}]\n", WLK_INVALID, "within outer"},
    };
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        assert_refused(try_scene(write_text(PATH, MISTAKES[i].text), NULL), MISTAKES[i].status, MISTAKES[i].naming);
    }
}

TEST(damaged_lists_are_read_or_refused_whole) {
    (void)assert_survives_damage(try_scene, write_text(PATH, WHOLE));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_lists_meshes_and_boxes_with_their_defaults),
        cmocka_unit_test(a_light_has_a_unit_direction_and_a_colour_of_unit_luminance),
        cmocka_unit_test(a_list_may_be_empty),
        cmocka_unit_test(a_mistake_in_a_list_is_named_with_its_line),
        cmocka_unit_test(damaged_lists_are_read_or_refused_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
