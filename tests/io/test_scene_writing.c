#include "files.h"

#include <dirent.h>
#include <sys/stat.h>
#include <welkin/save.h>
#include <welkin/save_file.h>

#define WRITTEN SCRATCH "written.yaml"

static char text[1 << 18];

static wlk_scene *parsed(const char *yaml, const char *name) {
    wlk_scene *scene = NULL;
    assert_ok(wlk_scene_parse(yaml, strlen(yaml), name, NULL, &scene));
    return scene;
}

static const char *text_of(const wlk_scene *scene, const char *path) {
    assert_ok(wlk_scene_write(scene, path));
    text[read_bytes(path, text, sizeof text - 1)] = '\0';
    return text;
}

static wlk_scene *through_a_file(const wlk_scene *scene, const char *path) {
    wlk_scene *read = NULL;
    assert_ok(wlk_scene_write(scene, path));
    assert_ok(wlk_scene_read(path, NULL, NULL, &read));
    return read;
}

static uint64_t checksum_of(wlk_scene *scene) {
    wlk_world *world = NULL;
    uint64_t checksum = 0;
    assert_ok(wlk_scene_create_world(scene, NULL, &world));
    assert_ok(wlk_world_checksum(world, &checksum));
    wlk_world_destroy(world);
    return checksum;
}

static const char *mesh_file(const wlk_scene *scene, uint32_t index) {
    wlk_placed_mesh mesh = {.size = sizeof mesh};
    assert_ok(wlk_scene_mesh(scene, index, &mesh));
    return mesh.file;
}

static void assert_alike(const wlk_scene *a, const wlk_scene *b) {
    wlk_setting_info info = {.size = sizeof info};
    for (uint32_t i = 0; wlk_setting_info_get(i, &info) == WLK_OK; i++) {
        const char *values[] = {wlk_scene_get(a, info.name), wlk_scene_get(b, info.name)};
        assert_string_equal(values[0] ? values[0] : "unsaid", values[1] ? values[1] : "unsaid");
    }
    for (uint32_t list = 0; wlk_scene_list_name(list); list++) {
        assert_int_equal(wlk_scene_count(a, list), wlk_scene_count(b, list));
    }
    for (uint32_t i = 0; i < wlk_scene_count(a, WLK_SCENE_BOXES); i++) {
        wlk_placed_box boxes[] = {{.size = sizeof *boxes}, {.size = sizeof *boxes}};
        assert_ok(wlk_scene_box(a, i, &boxes[0]) | wlk_scene_box(b, i, &boxes[1]));
        assert_memory_equal(&boxes[0], &boxes[1], sizeof *boxes);
    }
    assert_int_equal(wlk_scene_keyframe_count(a), wlk_scene_keyframe_count(b));
    for (uint32_t i = 0; i < wlk_scene_keyframe_count(a); i++) {
        wlk_keyframe keys[] = {{.size = sizeof *keys}, {.size = sizeof *keys}};
        assert_ok(wlk_scene_keyframe(a, i, &keys[0]) | wlk_scene_keyframe(b, i, &keys[1]));
        assert_memory_equal(&keys[0], &keys[1], sizeof *keys);
    }
}

TEST(every_scene_of_the_project_survives_writing_and_copying) {
    DIR *listing = opendir(SOURCE_DIR "/scenes");
    int count = 0;
    for (const struct dirent *file = NULL; listing && (file = readdir(listing));) {
        char path[1024];
        (void)snprintf(path, sizeof path, SOURCE_DIR "/scenes/%s", file->d_name);
        wlk_scene *scenes[3] = {0};
        if (strstr(file->d_name, ".yaml")) {
            assert_ok(wlk_scene_read(path, NULL, NULL, &scenes[0]));
            assert_ok(wlk_scene_copy(scenes[0], &scenes[1]));
            scenes[2] = through_a_file(scenes[1], WRITTEN);
            assert_alike(scenes[0], scenes[2]);
            count++;
        }
        for (size_t i = 0; i < COUNT_OF(scenes); i++) {
            wlk_scene_destroy(scenes[i]);
        }
    }
    assert_true(listing && closedir(listing) == 0 && count > 40);
}

TEST(a_written_scene_makes_the_same_world) {
    wlk_scene *scene =
        parsed("seed: 7\n"
               "weather: {preset: sea_fret, wind_speed_ms: 3.25}\n"
               "clouds.layer_1_wind_ms: 9\n"
               "presets: [{name: sea_fret, like: fog, temperature_c: 11}]\n"
               "timeline: [{at: \"03:00\", force: rain, transition: 2h}]\n"
               "zones: [&z {preset: fog, center: [3000, 0], radius_m: 800}, {<<: *z, radius_m: 90}]\n"
               "clouds: [{shape: cumulonimbus, position: [0, 900, 0], radius_m: 2000, height_m: 8000}]\n",
               "a");
    wlk_scene *read = through_a_file(scene, WRITTEN);
    assert_int_equal(checksum_of(scene), checksum_of(read));
    assert_ok(wlk_scene_add(read, WLK_SCENE_ZONES, "{preset: rain, center: [0, 0], radius_m: 500}"));
    assert_int_not_equal(checksum_of(scene), checksum_of(read));
    wlk_scene_destroy(scene);
    wlk_scene_destroy(read);
}

TEST(files_are_named_from_the_new_folder_or_from_the_root) {
    (void)mkdir(SCRATCH "in side", 0777);
    wlk_scene *scene = parsed("terrain: {file: land.tif}\nmeshes: [&m {file: 'a, b: #é.glb'}, {<<: *m, scale: 2}]",
                              SCRATCH "in side/a.yaml");
    assert_non_null(strstr(text_of(scene, WRITTEN), "file: in side/land.tif\n"));
    wlk_scene *read = through_a_file(scene, WRITTEN);
    assert_string_equal(mesh_file(read, 1), SCRATCH "in side/a, b: #é.glb");
    assert_ok(wlk_scene_set(read, "terrain.file", SCRATCH "outside.tif"));
    assert_non_null(strstr(text_of(read, SCRATCH "in side/b.yaml"), "file: /"));
    wlk_scene_destroy(scene);
    wlk_scene_destroy(read);
}

TEST(a_scene_that_resumes_a_save_says_so_in_its_file) {
    wlk_scene *scene = parsed("seed: 5\nweather: {preset: snow}", "a");
    wlk_world *world = NULL;
    uint64_t checksum = 0;
    assert_ok(wlk_scene_create_world(scene, NULL, &world));
    assert_ok(wlk_world_skip(world, 7200) | wlk_world_save_file(world, SCRATCH "w.wlk") |
              wlk_world_checksum(world, &checksum));
    assert_ok(wlk_scene_resume(scene, SCRATCH "w.wlk"));
    assert_string_equal(text_of(scene, WRITTEN), "world:\n  file: w.wlk\n");
    wlk_scene *read = through_a_file(scene, WRITTEN);
    assert_int_equal(checksum_of(read), checksum);
    wlk_world_destroy(world);
    wlk_scene_destroy(scene);
    wlk_scene_destroy(read);
}

TEST(a_camera_reads_back_to_the_bit) {
    wlk_scene *scene = parsed("camera: {exposure_ev: 1, keyframes: [{time_s: 0}, {time_s: 1}]}", "a");
    uint64_t random = 1;
    for (int round = 0; round < 40; round++) {
        double shares[6];
        for (size_t i = 0; i < COUNT_OF(shares); i++) {
            random = random * 6364136223846793005U + 1442695040888963407U;
            shares[i] = (double)(random >> 11) * 0x1p-53;
        }
        const wlk_keyframe camera = {sizeof camera, .eye = {-1e5 * shares[0], pow(1e-9, shares[1]), shares[2]},
                                     360 * shares[3], -90 * shares[4], 1 + 100 * shares[5]};
        assert_ok(wlk_scene_set_camera(scene, &camera));
        wlk_scene *copy = NULL;
        wlk_keyframe read = {.size = sizeof read};
        assert_ok(wlk_scene_copy(scene, &copy));
        assert_int_equal(wlk_scene_keyframe_count(copy), 1);
        assert_ok(wlk_scene_keyframe(copy, 0, &read));
        assert_memory_equal(&read, &camera, sizeof read);
        wlk_scene_destroy(copy);
    }
    assert_refused(wlk_scene_set_camera(scene, &(wlk_keyframe){sizeof(wlk_keyframe), .fov_deg = 180}), WLK_INVALID,
                   "180");
    wlk_scene_destroy(scene);
}

TEST(a_bad_item_is_named_and_changes_nothing) {
    wlk_scene *scene = parsed("meshes: [{file: one.glb}]", "folder/a.yaml");
    assert_refused(wlk_scene_add(scene, WLK_SCENE_MESHES, "{file: two.glb, scael: 2}"), WLK_NOT_FOUND, "scale");
    assert_refused(wlk_scene_add(scene, WLK_SCENE_MESHES, "{file: "), WLK_BAD_FORMAT, "YAML");
    assert_refused(wlk_scene_add(scene, WLK_SCENE_MESHES, ""), WLK_INVALID, "empty");
    assert_refused(wlk_scene_add(scene, WLK_SCENE_ZONES, "{preset: fgo, radius_m: 9, center: [0, 0]}"), WLK_NOT_FOUND,
                   "fog");
    assert_int_equal(wlk_scene_count(scene, WLK_SCENE_MESHES) + wlk_scene_count(scene, WLK_SCENE_ZONES), 1);
    assert_ok(wlk_scene_add(scene, WLK_SCENE_MESHES, "{file: two.glb}"));
    assert_string_equal(mesh_file(scene, 0), "folder/one.glb");
    assert_string_equal(mesh_file(scene, 1), "folder/two.glb");
    assert_refused(wlk_scene_write(scene, SCRATCH "nowhere/a.yaml"), WLK_IO_ERROR, "nowhere/a.yaml");
    wlk_scene_destroy(scene);
    assert_refused(wlk_scene_parse("\nsede: 1", 8, "packed", NULL, &scene), WLK_NOT_FOUND, "packed:2:");
}

static wlk_status try_all(const char *path, const wlk_allocator *allocator) {
    static const char YAML[] = "seed: 2\ncamera: {fov: 30}\nmeshes: [{file: a.glb}]";
    wlk_scene *scene = NULL;
    wlk_scene *copy = NULL;
    wlk_status status = wlk_scene_parse(YAML, strlen(YAML), "a", allocator, &scene);
    status = status ? status : wlk_scene_add(scene, WLK_SCENE_MESHES, "{file: b.glb}");
    assert_true(!scene || wlk_scene_count(scene, WLK_SCENE_MESHES) == (status ? 1U : 2U));
    status = status ? status : wlk_scene_copy(scene, &copy);
    status = status ? status : wlk_scene_write(copy, path);
    wlk_scene_destroy(scene);
    wlk_scene_destroy(copy);
    return status;
}

TEST(nothing_leaks_when_memory_runs_out) {
    assert_survives_famine(try_all, WRITTEN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_of_the_project_survives_writing_and_copying),
        cmocka_unit_test(a_written_scene_makes_the_same_world),
        cmocka_unit_test(files_are_named_from_the_new_folder_or_from_the_root),
        cmocka_unit_test(a_scene_that_resumes_a_save_says_so_in_its_file),
        cmocka_unit_test(a_camera_reads_back_to_the_bit),
        cmocka_unit_test(a_bad_item_is_named_and_changes_nothing),
        cmocka_unit_test(nothing_leaks_when_memory_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
