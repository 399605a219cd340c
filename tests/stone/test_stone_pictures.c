// A cliff that faces south over its scree, and sand, in orthographic pictures from near enough for no air to show.
#include "core/fixture.h"

#include <limits.h>
#include <welkin/terrain.h>

#include "picture/painter.h"

enum {
    SIDE = 64,
    PIXELS = SIDE * SIDE,
    CELLS = 96,
    RED = 0,
    GREEN,
    BLUE,
};

static const double CELL_M = 8;
static const double BRIGHTEST_GRADED = 0.95;

typedef float picture[PIXELS][4];

static struct {
    ledger book;
    wlk_world *world;
    painter *painter;
    picture first, second;
} lab = {.book.allowed = INT_MAX};

static void set(const char *name, const char *value) {
    assert_ok(wlk_world_set(lab.world, name, value));
}

// From the south: a plain, scree as far as the origin, a cliff of 63 degrees, and a plateau.
static double cliff_m(double z) {
    return 0.62 * fmin(fmax(120 - z, 0), 120) + 2 * fmin(fmax(-z, 0), 200);
}

static void set_land(double steepening) {
    static float heights[CELLS][CELLS];
    for (int i = 0; i < CELLS * CELLS; i++) {
        const int row = i / CELLS;
        heights[row][i % CELLS] = (float)(steepening * cliff_m((row + 0.5 - 0.5 * CELLS) * CELL_M));
    }
    const wlk_heightfield land = {sizeof land, CELLS, CELLS, 0, CELL_M, CELL_M, 0, 0, heights[0]};
    assert_ok(wlk_world_set_terrain(lab.world, &land));
}

static int open_lab(__attribute__((unused)) void **state) {
    assert_ok(wlk_world_create(&(wlk_world_desc){.size = sizeof(wlk_world_desc), .allocator = allocator_of(&lab.book)}, &lab.world));
    static const char *const SETTINGS[][2] = {{"storms.enabled", "false"}, {"weather.preset", "clear"},
                                              {"weather.cloud_cover", "0"}, {"wind.field", "false"},
                                              {"terrain.aridity", "1"},    {"terrain.detail", "0"},
                                              {"rocks.cover", "0"},        {"clock.start", "2026-03-20T14:00"}};
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        set(SETTINGS[i][0], SETTINGS[i][1]);
    }
    set_land(1);
    assert_ok(painter_create(lab.world, "vulkan", &lab.painter));
    return 0;
}

static int close_lab(__attribute__((unused)) void **state) {
    painter_destroy(lab.painter);
    wlk_world_destroy(lab.world);
    return 0;
}

static int ungrade(__attribute__((unused)) void **state) {
    set("ground.saturation", "1");
    set("ground.tint", "1,1,1");
    set("ground.rock_colors", "auto");
    set("ground.sand_color", "auto");
    return 0;
}

typedef struct shot {
    double x, z, pitch_deg, across_m;
} shot;

static const shot CLIFF = {0, -100, -27, 60}, SCREE = {0, 30, -58, 8}, SAND = {0, 250, -90, 2};

static void draw(shot of, picture pixels) {
    const double back_m = 20;
    const double pitch = of.pitch_deg * acos(-1) / 180;
    double height_m = 0;
    assert_ok(wlk_ground_height(lab.world, of.x, of.z, &height_m));
    const picture_pose pose = {{of.x, height_m - back_m * sin(pitch), of.z + back_m * cos(pitch)}, 0, of.pitch_deg, 40};
    const picture_options options = {SIDE, SIDE, .quality = WLK_QUALITY_LOW, .passes = 1, .ortho_m = of.across_m};
    assert_ok(painter_still(lab.painter, &pose, &options, pixels));
}

static double mean_of(picture pixels, int channel) {
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        sum += (double)pixels[i][channel];
    }
    return sum / PIXELS;
}

// The mean difference from another picture's pixel so far along, over the mean.
static double unlikeness(picture one, picture other, int apart) {
    double sum = 0;
    for (int i = 0; i + apart < PIXELS; i++) {
        sum += fabs((double)(one[i][GREEN] - other[i + apart][GREEN]));
    }
    return sum / (PIXELS - apart) / mean_of(one, GREEN);
}

// The same ground, as white as the grade allows.
static void draw_white(shot of, picture pixels) {
    set("ground.rock_colors", "ffffff");
    set("ground.sand_color", "ffffff");
    set("ground.tint", "4,4,4");
    draw(of, pixels);
    ungrade(NULL);
}

static double albedo_of(shot of) {
    draw(of, lab.first);
    draw_white(of, lab.second);
    return BRIGHTEST_GRADED * mean_of(lab.first, GREEN) / mean_of(lab.second, GREEN);
}

TEST(cliffs_and_scree_are_as_dark_as_rock) {
    assert_between(albedo_of(CLIFF), 0.15, 0.3);
    assert_between(albedo_of(SCREE), 0.15, 0.3);
}

TEST(each_color_of_a_palette_shows_in_beds) {
    set("ground.rock_colors", "c02020,2020c0");
    draw(CLIFF, lab.first);
    int reds = 0;
    int changes_along = 0;
    int changes_down = 0;
    for (int i = 0; i + SIDE < PIXELS; i++) {
        const bool red = lab.first[i][RED] > lab.first[i][BLUE];
        reds += red;
        changes_along += red != (lab.first[i + 1][RED] > lab.first[i + 1][BLUE]);
        changes_down += red != (lab.first[i + SIDE][RED] > lab.first[i + SIDE][BLUE]);
    }
    assert_between(reds, 0.1 * PIXELS, 0.9 * PIXELS);
    assert_between(changes_down, 1.5 * changes_along, PIXELS);
}

TEST(with_no_saturation_red_rock_is_as_grey_as_white_rock) {
    draw_white(CLIFF, lab.second);
    set("ground.rock_colors", "c06030");
    set("ground.saturation", "0");
    draw(CLIFF, lab.first);
    const double red = mean_of(lab.first, RED) / mean_of(lab.second, RED);
    assert_near(mean_of(lab.first, GREEN) / mean_of(lab.second, GREEN), red, 0.05 * red);
    assert_near(mean_of(lab.first, BLUE) / mean_of(lab.second, BLUE), red, 0.08 * red);
}

// A survey would allocate.
TEST(the_grade_changes_in_every_frame_with_no_allocation) {
    const picture_pose pose = {{0, 200, 0}, 0, 0, 20};
    const picture_options options = {SIDE, SIDE, .quality = WLK_QUALITY_LOW};
    int given = 0;
    for (int frame = 0; frame < 12; frame++) {
        given = frame == 6 ? lab.book.given : given;
        set("ground.saturation", frame % 2 ? "0.5" : "1.5");
        set("ground.tint", frame % 2 ? "0.5,1,1" : "1,1,1");
        assert_ok(painter_frame(lab.painter, &pose, &options, frame % 2 ? lab.second : lab.first));
    }
    assert_int_equal(lab.book.given, given);
    assert_true(mean_of(lab.second, RED) < mean_of(lab.first, RED));
}

// What sparkles changes as much in a fifth of a pixel as in a whole one.
static void check_steady(shot of) {
    draw(of, lab.first);
    of.x += 0.2 * of.across_m / SIDE;
    draw(of, lab.second);
    assert_between(unlikeness(lab.first, lab.second, 0), 0, 0.4 * unlikeness(lab.first, lab.first, 1));
}

TEST(stone_does_not_sparkle_from_afar) {
    check_steady((shot){CLIFF.x, CLIFF.z, CLIFF.pitch_deg, 200});
    check_steady((shot){SCREE.x, SCREE.z, SCREE.pitch_deg, 40});
}

// The middle of a picture eight times as wide shows the same ground.
static double fading_of(shot of) {
    const int first = SIDE / 2 - SIDE / 16;
    const int side = SIDE / 8;
    draw(of, lab.first);
    of.across_m *= 8;
    draw(of, lab.second);
    double sum = 0;
    for (int i = 0; i < side * side; i++) {
        sum += (double)lab.second[(first + i / side) * SIDE + first + i % side][GREEN];
    }
    return sum / (side * side) / mean_of(lab.first, GREEN);
}

TEST(the_mean_holds_as_detail_fades) {
    assert_near(fading_of(CLIFF), 1, 0.1);
    assert_near(fading_of((shot){CLIFF.x, CLIFF.z, CLIFF.pitch_deg, 8}), 1, 0.1);
    assert_near(fading_of(SCREE), 1, 0.1);
    assert_near(fading_of((shot){SCREE.x, SCREE.z, SCREE.pitch_deg, 1.5}), 1, 0.1);
}

TEST(sand_is_pale_and_rippled_across_the_west_wind) {
    set("terrain.loose", "sand");
    set_land(0.01);
    assert_between(albedo_of(SAND), 0.3, 0.4);
    set("clock.start", "2026-03-20T16:30");
    draw(SAND, lab.first);
    assert_between(unlikeness(lab.first, lab.first, 1), 1.5 * unlikeness(lab.first, lab.first, SIDE), 1);
    assert_near(fading_of(SAND), 1, 0.1);
}

TEST(the_grade_leaves_snow_alone) {
    set("weather.temperature_c", "-10");
    set("snow.initial_depth_m", "1");
    draw(SAND, lab.first);
    set("ground.tint", "2,0.2,0.2");
    draw(SAND, lab.second);
    for (int channel = RED; channel <= BLUE; channel++) {
        assert_near(mean_of(lab.second, channel) / mean_of(lab.first, channel), 1, 0.02);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(cliffs_and_scree_are_as_dark_as_rock, ungrade),
        cmocka_unit_test_teardown(each_color_of_a_palette_shows_in_beds, ungrade),
        cmocka_unit_test_teardown(with_no_saturation_red_rock_is_as_grey_as_white_rock, ungrade),
        cmocka_unit_test_teardown(the_grade_changes_in_every_frame_with_no_allocation, ungrade),
        cmocka_unit_test(stone_does_not_sparkle_from_afar),
        cmocka_unit_test(the_mean_holds_as_detail_fades),
        cmocka_unit_test(sand_is_pale_and_rippled_across_the_west_wind),
        cmocka_unit_test(the_grade_leaves_snow_alone),
    };
    return cmocka_run_group_tests(tests, open_lab, close_lab);
}
