// A host's locale changes no byte that the libraries read or write.
#include "records.h"

#include <locale.h>
#include <welkin/save.h>

// Capitals, since in Turkish the lower case of I is not i.
#define GRID                                                                                                           \
    "NCOLS 3\nNROWS 2\nXLLCORNER 7.125\nYLLCORNER 46.5\nCELLSIZE 0.00125\nNODATA_VALUE -0.5\n1.5 2.25 -0.5\n4e-7 "     \
    "5.75 6\n"
#define RECORD                                                                                                         \
    "TIME;HUMIDITY;WIND_SPEED_MS;VISIBILITY_M\n3 APRIL 2026 16:00;0.75;3.5;1200\nFRI 10 APRIL 2026;0,5;1e-1;NULL\n"
#define SCENE                                                                                                          \
    "terrain.file: grid.asc\nweather: {file: record.csv, gustiness: 0.125}\nstorms.enabled: false\n"                   \
    "clock.spin_up: 0.5h\ncamera: {eye: [0.5, 2.25, -1e-3]}\n"

typedef struct transcript {
    char bytes[1 << 16];
    size_t length;
} transcript;

static void add_bytes(transcript *out, const void *bytes, size_t count) {
    assert_true(out->length + count <= sizeof out->bytes);
    memcpy(out->bytes + out->length, bytes, count);
    out->length += count;
}

static void add_file(transcript *out, const char *path) {
    out->length += read_bytes(path, out->bytes + out->length, sizeof out->bytes - out->length);
    assert_true(out->length < sizeof out->bytes);
}

static void add_refusal(transcript *out, wlk_status status) {
    assert_int_not_equal(status, WLK_OK);
    add_bytes(out, wlk_error_message(), strlen(wlk_error_message()));
}

static void add_settings(transcript *out, const wlk_settings *settings) {
    wlk_settings *copy = NULL;
    wlk_setting_info info = {.size = sizeof info};
    assert_ok(wlk_settings_create(NULL, &copy));
    for (uint32_t i = 0; wlk_setting_info_get(i, &info) == WLK_OK; i++) {
        char text[WLK_SETTING_TEXT_BYTES];
        assert_ok(wlk_settings_get(settings, info.name, text));
        assert_ok(wlk_settings_set(copy, info.name, text));
        assert_setting(copy, info.name, text);
        add_bytes(out, text, strlen(text));
    }
    add_refusal(out, wlk_settings_set(copy, "weather.dust", "0,5"));
    add_refusal(out, wlk_settings_set(copy, "WEATHER.WIND_SPEED", "1"));
    add_refusal(out, wlk_settings_set_number(copy, "weather.dust", 1.25));
    wlk_settings_destroy(copy);
}

static void add_grids(transcript *out, const wlk_heightfield *terrain) {
    static const char *const paths[] = {SCRATCH "OUT.ASC", SCRATCH "OUT.TIF", SCRATCH "OUT.PNG"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        wlk_heightfield again = {.size = sizeof again};
        assert_ok(wlk_terrain_write(paths[i], terrain, NULL));
        add_file(out, paths[i]);
        assert_ok(wlk_terrain_write_like(paths[i], terrain, SCRATCH "grid.asc", NULL, NULL));
        add_file(out, paths[i]);
        assert_ok(wlk_terrain_read(paths[i], NULL, NULL, &again));
        add_bytes(out, again.heights_m, sizeof(float) * again.width * again.height);
        add_bytes(out, &again.cell_x_m, sizeof again.cell_x_m);
        wlk_terrain_release(NULL, &again);
    }
}

static void add_pictures(transcript *out) {
    static const char *const paths[] = {SCRATCH "out.exr", SCRATCH "out.hdr", SCRATCH "out.pfm"};
    const float pixel[] = {0.25F, 1.5F, 3, 1};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        wlk_picture picture = {sizeof picture, 0, 1, 1, pixel};
        assert_ok(wlk_picture_pixels(paths[i], &picture.pixels));
        assert_ok(wlk_picture_write(paths[i], &picture, NULL));
        add_file(out, paths[i]);
    }
}

static void add_world(transcript *out, wlk_world *world) {
    wlk_heightfield terrain = {.size = sizeof terrain};
    wlk_metar report = {.size = sizeof report};
    wlk_weather weather = {.size = sizeof weather};
    assert_ok(wlk_metar_parse("liml 142247z 31009kt 1 3/4sm mifg ic few008 26/08 a30.12", &report));
    assert_ok(wlk_metar_weather(&report, &weather));
    assert_ok(wlk_world_force_weather(world, &weather, 0.5));
    assert_ok(wlk_world_advance(world, 0.25));
    assert_ok(wlk_world_save_file(world, SCRATCH "world.wlk"));
    add_file(out, SCRATCH "world.wlk");
    assert_ok(wlk_world_load_file(world, SCRATCH "world.wlk"));
    add_settings(out, wlk_world_settings(world));
    assert_ok(wlk_world_terrain(world, &terrain));
    add_grids(out, &terrain);
    report.pressure_hpa = 29.92;
    add_refusal(out, wlk_metar_weather(&report, &weather));
}

static void transcribe(transcript *out) {
    wlk_scene *scene = NULL;
    wlk_world *world = NULL;
    out->length = 0;
    (void)write_text(SCRATCH "grid.asc", GRID);
    (void)write_text(SCRATCH "record.csv", RECORD);
    assert_ok(wlk_scene_read(write_text(SCRATCH "scene.yaml", SCENE), NULL, NULL, &scene));
    assert_ok(wlk_scene_create_world(scene, &(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1}, &world));
    add_world(out, world);
    wlk_keyframe camera = {.size = sizeof camera, .eye = {1.0 / 3, 2.5, 1e-9}, .heading_deg = 12.5, .fov_deg = 45.5};
    assert_ok(wlk_scene_set_camera(scene, &camera));
    assert_ok(wlk_scene_write(scene, SCRATCH "written.yaml"));
    add_file(out, SCRATCH "written.yaml");
    camera.fov_deg = -0.5;
    add_refusal(out, wlk_scene_set_camera(scene, &camera));
    add_pictures(out);
    wlk_world_destroy(world);
    wlk_scene_destroy(scene);
}

static void assert_messages_have_points(void) {
    (void)wlk_fail(WLK_INVALID, "%g,%d 100%%g \"%s\" %%%6.*f %e %g, %g,%.0f,5", 1.5, 2, "3,5", 2, -4.25, 5e-7, 1e20,
                   (double)NAN, 6.0);
    assert_string_equal(wlk_error_message(), "1.5,2 100%g \"3,5\" % -4.25 5.000000e-07 1e+20, nan,6,5");
}

static void assert_same_under(const char *locale) {
    static transcript plain;
    static transcript local;
    assert_non_null(setlocale(LC_ALL, "C"));
    transcribe(&plain);
    if (!setlocale(LC_ALL, locale) && (setenv("LOCPATH", SCRATCH, 1) != 0 || !setlocale(LC_ALL, locale))) {
        print_message("skipped: the locale %s is absent\n", locale);
        skip();
    }
    assert_string_not_equal(localeconv()->decimal_point, ".");
    assert_messages_have_points();
    transcribe(&local);
    assert_non_null(setlocale(LC_ALL, "C"));
    assert_int_equal(local.length, plain.length);
    assert_memory_equal(local.bytes, plain.bytes, plain.length);
}

TEST(a_decimal_comma_changes_nothing) {
    assert_same_under("de_DE.UTF-8");
}

TEST(nor_does_a_dotless_i) {
    assert_same_under("tr_TR.UTF-8");
}

TEST(nor_a_decimal_mark_of_two_bytes) {
    assert_same_under("ps_AF.UTF-8");
}

TEST(a_message_is_one_line_of_valid_utf8) {
    assert_messages_have_points();
    (void)wlk_fail(WLK_INVALID, "%s|%.2s|%s", "Z\xC3\xBC\n\x1B", "Z\xC3\xBC", "\xE9t\xC2\x9B\x7F\xED\xA0\x80");
    assert_string_equal(wlk_error_message(), "Z\xC3\xBC  |Z?|?t??????");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_decimal_comma_changes_nothing),
        cmocka_unit_test(nor_does_a_dotless_i),
        cmocka_unit_test(nor_a_decimal_mark_of_two_bytes),
        cmocka_unit_test(a_message_is_one_line_of_valid_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
