#include "files.h"

#define PATH SCRATCH "scene.yaml"

static const char WHOLE[] = "# A flight\n"
                            "place: {latitude_deg: 46.5}\n"
                            "weather.preset: rain\n"
                            "weather:\n"
                            "  metar: ZZZZ 141250Z 24010KT\n"
                            "terrain: {file: dem/alps.tif}\n"
                            "clock:\n"
                            "camera:\n"
                            "  keyframes:\n"
                            "    - &first {time_s: 0, eye: &low [1, 2, -3], look: [90, 5]}\n"
                            "    - {time_s: 2, eye: [0, 500, 0], fov: 30}\n"
                            "    - {<<: *first, time_s: 4.5}\n"
                            "  fov: 60\n";

static wlk_keyframe keyframe_of(const wlk_scene *scene, uint32_t index) {
    wlk_keyframe keyframe = {.size = sizeof keyframe};
    assert_ok(wlk_scene_keyframe(scene, index, &keyframe));
    return keyframe;
}

static wlk_scene *scene_of(const char *path, const char *name, const char *value) {
    wlk_settings *settings = NULL;
    wlk_scene *scene = NULL;
    assert_kind(path, WLK_FILE_SCENE);
    assert_ok(wlk_settings_create(NULL, &settings));
    assert_ok(wlk_scene_read(path, settings, NULL, &scene));
    assert_setting(settings, name, value);
    wlk_settings_destroy(settings);
    return scene;
}

// After a failure, the settings must be as they were.
static wlk_status try_scene(const char *path, const wlk_allocator *allocator) {
    wlk_settings *settings = NULL;
    wlk_scene *scene = NULL;
    assert_ok(wlk_settings_create(NULL, &settings));
    assert_ok(wlk_settings_set(settings, "place.latitude_deg", "12"));
    const wlk_status status = wlk_scene_read(path, settings, allocator, &scene);
    if (status != WLK_OK) {
        assert_setting(settings, "place.latitude_deg", "12");
        assert_null(scene);
    }
    wlk_scene_destroy(scene);
    wlk_settings_destroy(settings);
    return status;
}

TEST(a_scene_gives_settings_files_and_a_camera) {
    wlk_scene *scene = scene_of(write_text(SCRATCH "no_extension", WHOLE), "place.latitude_deg", "46.5");
    assert_string_equal(wlk_scene_get(scene, "terrain.file"), SCRATCH "dem/alps.tif");
    assert_string_equal(wlk_scene_get(scene, "weather.metar"), "ZZZZ 141250Z 24010KT");
    assert_int_equal(wlk_scene_keyframe_count(scene), 3);
    assert_near(keyframe_of(scene, 0).fov_deg, 60, 0);
    assert_near(keyframe_of(scene, 1).heading_deg, 90, 0);
    assert_near(keyframe_of(scene, 2).fov_deg, 30, 0);
    assert_near(keyframe_of(scene, 2).eye[2], -3, 0);
    assert_near(keyframe_of(scene, 2).time_s, 4.5, 0);
    wlk_scene_destroy(scene);
}

TEST(json_is_a_scene_too) {
    const char *json =
        "{\n\t\"weather\":{\"preset\":\"fog\"},\n\t\"terrain\":{\"file\":\"/a.tif\"},\"camera\":{\"look\":[1,2]}\n}";
    wlk_scene *scene = scene_of(write_text(SCRATCH "scene.json", json), "weather.preset", "fog");
    assert_string_equal(wlk_scene_get(scene, "terrain.file"), "/a.tif");
    assert_int_equal(wlk_scene_keyframe_count(scene), 1);
    assert_true(isnan(keyframe_of(scene, 0).eye[0]));
    wlk_scene_destroy(scene);
}

static const char *write_utf16(const char *path, const char *latin1, bool big_endian) {
    char units[400] = {big_endian ? '\xFE' : '\xFF', big_endian ? '\xFF' : '\xFE'};
    for (size_t i = 0; latin1[i]; i++) {
        units[2 + 2 * i + big_endian] = latin1[i];
    }
    return write_bytes(path, units, 2 + 2 * strlen(latin1));
}

TEST(a_scene_reads_the_same_however_it_was_saved) {
    static const char *const TEXTS[] = {
        "place:\r\n  latitude_deg: -4.5\r\n\r\nterrain:\r\n  file: -Z\xFCrich 2.tif\r\n",
        "place:\r  latitude_deg:\t-4.5 \r\rterrain:\r  file: '-Z\xC3\xBCrich 2.tif'",
        ("\xEF\xBB\xBF---\nplace:\n\xC2\xA0 latitude_deg: \xE2\x88\x92"
         "4.5\nterrain.file: \"-Z\\u00FCrich 2.tif\"\n---\n# the end\n"),
    };
    for (size_t i = 0; i < COUNT_OF(TEXTS) + 2; i++) {
        const char *path = i < COUNT_OF(TEXTS) ? write_text(PATH, TEXTS[i]) : write_utf16(PATH, TEXTS[0], i % 2);
        wlk_scene *scene = scene_of(path, "place.latitude_deg", "-4.5");
        assert_string_equal(wlk_scene_get(scene, "terrain.file"), SCRATCH "-Z\xC3\xBCrich 2.tif");
        wlk_scene_destroy(scene);
    }
}

TEST(any_name_of_a_file_survives_writing_and_copying) {
    static const char *const NAMES[] = {"- a",
                                        "#b",
                                        "c: d",
                                        "null",
                                        " e ",
                                        "'f\"",
                                        "{g}, [h]",
                                        "*i &j",
                                        "k\\l",
                                        "m\nn\r\to",
                                        "%TAG",
                                        "---",
                                        "<<",
                                        "\xC3\xA9\xF0\x9F\x8C\xA7",
                                        "at 9\xE2\x80\xAFPM",
                                        "\xE2\x88\x92p\xC2\xA0",
                                        "\xEF\xBB\xBFq\xC2\x85\x1A"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        char path[sizeof SCRATCH + 32];
        wlk_scene *scenes[3] = {NULL};
        (void)snprintf(path, sizeof path, SCRATCH "%s", NAMES[i]);
        assert_ok(wlk_scene_create(NULL, &scenes[0]));
        assert_ok(wlk_scene_set(scenes[0], "terrain.file", path));
        assert_ok(wlk_scene_write(scenes[0], PATH));
        assert_ok(wlk_scene_read(PATH, NULL, NULL, &scenes[1]));
        assert_ok(wlk_scene_copy(scenes[1], &scenes[2]));
        for (size_t j = 0; j < COUNT_OF(scenes); j++) {
            assert_string_equal(strrchr(wlk_scene_get(scenes[j], "terrain.file"), '/') + 1, NAMES[i]);
            wlk_scene_destroy(scenes[j]);
        }
    }
}

TEST(an_empty_scene_changes_nothing) {
    wlk_scene *scene = scene_of(write_text(PATH, "# nothing yet\n"), "place.latitude_deg", "auto");
    assert_int_equal(wlk_scene_keyframe_count(scene), 0);
    assert_null(wlk_scene_get(scene, "weather.metar"));
    wlk_scene_destroy(scene);
}

TEST(a_mistake_is_named_with_its_line_and_changes_nothing) {
    const struct {
        const char *line;
        wlk_status status;
        const char *naming;
    } mistakes[] = {
        {"weather: {clod_cover: 1}", WLK_NOT_FOUND, "\"weather.cloud_cover\""},
        {"cloud_cover: 1", WLK_NOT_FOUND, "\"weather.cloud_cover\""},
        {"camra: {eye: [0, 1, 2]}", WLK_NOT_FOUND, "\"camera.eye\""},
        {"weather: {cloud_cover: 7}", WLK_INVALID, "cloud_cover"},
        {"weather: {cloud_cover: [1]}", WLK_INVALID, "one value"},
        {"weather: rain", WLK_INVALID, "section"},
        {"weather: {metar: sunny}", WLK_BAD_FORMAT, "sunny"},
        {"place: {longitude_deg: 1}", WLK_BAD_FORMAT, "line 1 already"},
        {"camera: {eye: [0, 1]}", WLK_INVALID, "three numbers"},
        {"camera: {fov: 180}", WLK_INVALID, "180"},
        {"camera: {keyframes: [{time: 1}]}", WLK_NOT_FOUND, "\"time_s\""},
        {"camera: {keyframes: [{time_s: 1}, {time_s: 1}]}", WLK_INVALID, "in order"},
        {"camera: &self {eye: *self}", WLK_BAD_FORMAT, "*self"},
        {"weather: {wind_speed_ms: 8,5}", WLK_BAD_FORMAT, "decimal point"},
        {"weather.wind_speed_ms: 8,5", WLK_INVALID, "8,5"},
        {"Weather: {Preset: rain}", WLK_NOT_FOUND, "\"weather.preset\""},
        {"```", WLK_BAD_FORMAT, "take out"},
        {"seed: \x7F", WLK_BAD_FORMAT, "control characters"},
        {"weather: ]", WLK_BAD_FORMAT, "bad YAML"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        char text[200];
        (void)snprintf(text, sizeof text, "place: {latitude_deg: 50}\n%s\n", mistakes[i].line);
        assert_refused(try_scene(write_text(PATH, text), NULL), mistakes[i].status, mistakes[i].naming);
        assert_refused(mistakes[i].status, mistakes[i].status, PATH ":2: ");
    }
}

TEST(nesting_and_aliases_are_bounded) {
    static char text[200000];
    memset(text, '[', sizeof text);
    assert_refused(try_scene(write_bytes(PATH, text, sizeof text), NULL), WLK_TOO_LARGE, "nests");
    int length = snprintf(text, sizeof text, "- &a [1]\n");
    for (int name = 'a'; name < 'm'; name++) {
        length += snprintf(text + length, 100, "- &%c [*%c, *%c, *%c, *%c]\n", name + 1, name, name, name, name);
    }
    assert_refused(try_scene(write_text(PATH, text), NULL), WLK_TOO_LARGE, "aliases");
}

TEST(a_damaged_scene_is_read_or_refused_whole) {
    (void)assert_survives_damage(try_scene, write_text(PATH, WHOLE));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_gives_settings_files_and_a_camera),
        cmocka_unit_test(json_is_a_scene_too),
        cmocka_unit_test(a_scene_reads_the_same_however_it_was_saved),
        cmocka_unit_test(any_name_of_a_file_survives_writing_and_copying),
        cmocka_unit_test(an_empty_scene_changes_nothing),
        cmocka_unit_test(a_mistake_is_named_with_its_line_and_changes_nothing),
        cmocka_unit_test(nesting_and_aliases_are_bounded),
        cmocka_unit_test(a_damaged_scene_is_read_or_refused_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
