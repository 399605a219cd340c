// Drives the viewer's real window with keys and the mouse, and looks at the display and at what it saves.
#include "desk.h"

#include <png.h>
#include <stdlib.h>
#include <welkin/io.h>
#include <welkin/lightning.h>
#include <welkin/water.h>

#define WORLD                                                                                                          \
    "clock: {start: 2026-06-21T12:00Z, scale: 0}\n"                                                                    \
    "place: {latitude_deg: 45, longitude_deg: 0}\n"                                                                    \
    "terrain: {kind: flat, resolution: 32, extent_m: 200, farmland: 0}\n"                                              \
    "storms: {enabled: false}\n"                                                                                       \
    "camera: {eye: [0, 5, 0], look: [0, 0]}\n"
#define CLEAR WORLD "weather: {preset: clear, cloud_cover: 0, cirrus_cover: 0}\n"
#define SMALL "scene.yaml --size 800x500 --resolution 0.1 --quality low"

static wlk_scene *kept;

static bool is_blue(shade seen) {
    return seen.blue > 120 && seen.blue > seen.red + 25;
}

static bool is_green(shade seen) {
    return seen.green > 50 && seen.green > seen.blue + 10;
}

static bool is_white(shade seen) {
    return seen.red > 140 && seen.green > 140 && seen.blue > 140;
}

static bool is_dark(shade seen) {
    return seen.red + seen.green + seen.blue < 190;
}

static bool is_black(shade seen) {
    return seen.red + seen.green + seen.blue < 3;
}

static bool is_red(shade seen) {
    return seen.red > 120 && seen.red > seen.green + 60;
}

static const char *saved(const char *key) {
    desk_do("key %s", key);
    return desk_await("Saved ") + strlen("Saved ");
}

static const wlk_scene *scene_now(void) {
    wlk_scene_destroy(kept);
    kept = NULL;
    assert_ok(wlk_scene_read(saved("F4"), NULL, NULL, &kept));
    return kept;
}

static const char *said(const char *name) {
    const char *value = wlk_scene_get(scene_now(), name);
    return value ? value : "unsaid";
}

static wlk_keyframe camera_now(void) {
    wlk_keyframe camera = {.size = sizeof camera};
    assert_ok(wlk_scene_keyframe(scene_now(), 0, &camera));
    return camera;
}

static wlk_world *world_now(void) {
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(NULL, &world));
    assert_ok(wlk_world_load_file(world, saved("F3")));
    return world;
}

// The window shows the picture the right way up, at any size, and a screenshot shows the same.
static void check_window_and_screenshot(void) {
    (void)desk_await_shade(100, 30, is_blue);
    (void)desk_await_shade(100, 400, is_green);
    (void)desk_await_shade(778, 12, is_dark);
    desk_do("key Tab key x");
    (void)desk_await_shade(778, 12, is_blue);
    (void)desk_await_shade(9, 12, is_dark);
    desk_do("key x key l");
    (void)desk_await_shade(100, 30, is_black);
    desk_do("key l l l l l");
    (void)desk_await_shade(100, 30, is_blue);
    desk_do("windowsize %%1 240 160 mousemove 20 20");
    const shade ground = desk_await_shade(200, 140, is_green);
    const shade sky = desk_await_shade(100, 12, is_blue);
    static uint8_t pixels[160][240][3];
    png_image shot = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&shot, saved("F2")) && shot.width == 240 && shot.height == 160);
    shot.format = PNG_FORMAT_RGB;
    assert_true(png_image_finish_read(&shot, NULL, pixels, 0, NULL));
    assert_near(pixels[16][104][0], sky.red, 10);
    assert_near(pixels[16][104][2], sky.blue, 10);
    double green = 0;
    for (int i = 0; i < 64; i++) {
        const uint8_t *pixel = pixels[140 + i / 8][200 + i % 8];
        green += pixel[1] / 64.0;
    }
    assert_near(green, ground.green, 15);
    desk_do("windowsize %%1 800 500");
    (void)desk_await_shade(700, 460, is_green);
}

static void check_flight(void) {
    desk_do("keydown w sleep 0.2 keyup w keydown e sleep 0.2 keyup e");
    wlk_keyframe camera = camera_now();
    assert_true(camera.eye[0] == 0 && camera.eye[1] > 5 && camera.eye[2] < 0);
    desk_do("mousemove 300 250 mousedown 3");
    (void)scene_now(); // by when the pointer is held
    desk_do("mousemove_relative 100 50");
    (void)scene_now();
    desk_do("mouseup 3");
    camera = camera_now();
    assert_between(camera.heading_deg, 5, 30);
    assert_between(camera.pitch_deg, -15, -2);
    desk_do("key i");
    assert_holds(saved("F4"), "--ortho");
    desk_do("key Home");
    assert_near(camera_now().eye[1], 5, 0);
}

static void check_time_and_weather(void) {
    desk_do("key t t shift+t");
    assert_string_equal(said("clock.start"), "2026-06-21T13:00:00Z");
    desk_do("key bracketright bracketright bracketright bracketleft");
    assert_string_equal(said("clock.scale"), "3");
    desk_do("key bracketleft bracketleft 3");
    assert_string_equal(said("weather.preset"), "overcast");
    desk_do("key r");
    assert_string_equal(said("weather.preset"), "unsaid");
    desk_paste("  EGLL 211250Z 24005KT CAVOK\n 21/08 Q1020\n");
    (void)desk_await("that of EGLL");
    assert_holds(said("weather.metar"), "CAVOK");
    desk_paste("no such thing");
    (void)desk_await("neither a METAR nor a file");
    desk_do("key 1");
    assert_string_equal(said("weather.metar"), "unsaid");
}

static void check_clicks(void) {
    desk_do("key c mousemove 400 450 click 1 key c click 1 key c c mousemove 400 60 click 1 key c");
    assert_int_equal(wlk_scene_count(scene_now(), WLK_SCENE_CLOUDS), 1);
    (void)desk_await_shade(400, 30, is_white);
    wlk_world *world = world_now();
    wlk_water water = {.size = sizeof water};
    for (int tries = 0; tries < 200 && wlk_water_at(world, 0, -15, &water) == WLK_OK && water.depth_m == 0; tries++) {
        wlk_world_destroy(world);
        desk_do("sleep 0.5");
        world = world_now();
    }
    assert_true(water.depth_m > 0);
    assert_int_equal(wlk_world_strike_count(world), 1);
    wlk_world_destroy(world);
}

// What is typed into the panel must not reach the keys: this has an r, a t and an i.
static void check_panel(void) {
    desk_do("key Tab");
    (void)desk_await_shade(778, 12, is_dark);
    desk_do("mousemove 535 48 click 1");
    assert_between(number_after(said("clock.start"), "21T"), 2, 11);
    desk_do("key ctrl+f type aridity");
    desk_do("mousemove 540 90 keydown ctrl click 1 keyup ctrl type 0.25");
    desk_do("key Return");
    assert_string_equal(said("terrain.aridity"), "0.25");
    assert_string_equal(wlk_scene_get(kept, "weather.preset"), "clear");
    desk_do("click 3");
    assert_string_equal(said("terrain.aridity"), "unsaid");
}

TEST(keys_and_the_mouse_fly_and_change_the_world) {
    write_text("scene.yaml", CLEAR);
    desk_start(SMALL);
    check_window_and_screenshot();
    check_flight();
    check_time_and_weather();
    check_clicks();
    check_panel();
    desk_quit();
}

static void check_edits(void) {
    desk_do("key e");
    const double height_m = camera_now().eye[1];
    write_text("scene.yaml", CLEAR "snow: {initial_depth_m: 0.3}\n");
    (void)desk_await("Read scene.yaml again");
    (void)desk_await_shade(600, 400, is_white);
    assert_near(camera_now().eye[1], height_m, 0.011);
    write_text("scene.yaml", CLEAR "snow: {intial_depth_m: 0}\n");
    assert_holds(desk_await("scene.yaml:7:"), "initial_depth_m");
    desk_do("key Escape");
    (void)desk_await_shade(9, 470, is_red);
    assert_string_equal(said("snow.initial_depth_m"), "0.3");
}

static void check_walk(void) {
    desk_do("key g");
    while (camera_now().eye[2] > -1) {
        desk_do("keydown shift keydown w sleep 0.2 keyup w keyup shift");
    }
    wlk_world *world = world_now();
    wlk_trail trail = {.size = sizeof trail};
    assert_ok(wlk_trail_at(world, 0.1, -0.68, &trail));
    assert_true(trail.depth_m > 0.01f);
    wlk_world_destroy(world);
}

static void check_drops(void) {
    write_text("it's.obj", "v -9 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n");
    write_text("land.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 900\n700 700\n700 700\n");
    write_text("day.csv", "time,temperature_c,cloud_cover\n2031-03-14T12:00Z,7,0\n2031-03-14T13:00Z,8,0\n");
    write_text("cut.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 900\n700\n");
    write_text("other.yaml", CLEAR "seed: 9\n");
    desk_drop("cut.asc");
    (void)desk_await("cut.asc: ");
    const char *const good[] = {"land.asc", "day.csv", "it's.obj"};
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        desk_drop(good[i]);
        assert_holds(desk_await("Opened "), good[i]);
    }
    wlk_world *world = world_now();
    wlk_weather weather = {.size = sizeof weather};
    double height_m = 0;
    assert_ok(wlk_ground_height_at(world, 0, 0, &height_m) | wlk_world_weather(world, &weather));
    assert_near(height_m, 700, 3);
    assert_near(weather.temperature_c, 7, 0.1);
    wlk_world_destroy(world);
    assert_int_equal(wlk_scene_count(scene_now(), WLK_SCENE_MESHES), 1);
    desk_drop("other.yaml");
    (void)desk_await("Opened ");
    assert_string_equal(said("seed"), "9");
    (void)desk_await_shade(600, 400, is_green);
}

static void assert_reopens_with(const char *preset, double scale) {
    wlk_world *world = NULL;
    wlk_outlook outlook = {.size = sizeof outlook};
    double found = 0;
    (void)scene_now();
    assert_ok(wlk_scene_create_world(kept, NULL, &world));
    assert_ok(wlk_world_outlook(world, &outlook) |
              wlk_settings_get_number(wlk_world_settings(world), "clock.scale", &found));
    assert_string_equal(outlook.preset, preset);
    assert_near(found, scale, 0);
    wlk_world_destroy(world);
}

// Neither a timeline nor a save may undo what the user has chosen.
static void check_reopening(void) {
    write_text("other.yaml", CLEAR "seed: 9\nclock.spin_up: 2h\ntimeline: [{at: '11:00', force: clear}]\n");
    (void)desk_await("other.yaml again");
    desk_do("key 2");
    assert_reopens_with("fair", 0);
    char save[64];
    (void)snprintf(save, sizeof save, "%s", saved("F3"));
    desk_paste(save);
    (void)desk_await("Opened ");
    desk_do("key bracketright");
    assert_reopens_with("fair", 1);
}

TEST(files_that_are_edited_or_dropped_are_shown_and_bad_ones_are_not) {
    write_text("scene.yaml", CLEAR);
    desk_start(SMALL " --bare --save end.wlk");
    check_edits();
    check_walk();
    check_drops();
    check_reopening();
    desk_quit();
    assert_holds(program_output("inspect end.wlk"), "\"seed\": 9");
}

TEST(opengl_shows_the_same) {
    if (!HAS_OPENGL) {
        skip();
    }
    write_text("scene.yaml", CLEAR);
    desk_start(SMALL " --backend opengl --sim gpu");
    check_window_and_screenshot();
    check_edits();
    desk_quit();
}

TEST(mistakes_are_named_before_a_window_opens) {
    assert_program_refuses("view --terrain none --mode swim", 1, "swim");
    assert_program_refuses("view --terrain none --folder nowhere", 1, "nowhere");
    assert_program_refuses("view missing.yaml", 1, "missing.yaml");
    assert_int_equal(unsetenv("DISPLAY"), 0);
    assert_program_refuses("view --terrain none", 1, "no display");
}

// With an argument it runs all but the first.
int main(int count, char **words) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_the_mouse_fly_and_change_the_world),
        cmocka_unit_test(files_that_are_edited_or_dropped_are_shown_and_bad_ones_are_not),
        cmocka_unit_test(opengl_shows_the_same),
        cmocka_unit_test(mistakes_are_named_before_a_window_opens),
    };
    (void)words;
    (count > 1 ? cmocka_set_skip_filter : cmocka_set_test_filter)("keys_*");
    const int failures = cmocka_run_group_tests(tests, desk_open, desk_close);
    wlk_scene_destroy(kept);
    return failures;
}
