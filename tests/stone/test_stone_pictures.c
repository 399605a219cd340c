// A cliff that faces south over its scree, and sand, in orthographic pictures from near enough for no air to show.
#include "core/fixture.h"

#include <limits.h>
#include <string.h>
#include <welkin/terrain.h>

#include "render/land_lab.h"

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

static ledger book = {.allowed = INT_MAX};
static picture first, second;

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
    land_lab_open(&(wlk_world_desc){.size = sizeof(wlk_world_desc), .allocator = allocator_of(&book)},
                  SETTINGS("weather.cloud_cover", "0", "terrain.aridity", "1", "terrain.detail", "0", "rocks.cover",
                           "0", "clock.start", "2026-03-20T14:00"));
    set_land(1);
    return 0;
}

static int ungrade(__attribute__((unused)) void **state) {
    set("ground.saturation", "1");
    set("ground.tint", "1,1,1");
    set("ground.rock_colors", "auto");
    set("ground.sand_color", "auto");
    set("ground.rock", "gneiss");
    return 0;
}

typedef struct shot {
    double x, z, pitch_deg, across_m;
} shot;

static const shot CLIFF = {0, -100, -27, 60}, SCREE = {0, 30, -58, 8}, SAND = {0, 250, -90, 2},
                  PLATEAU = {0, -340, -90, 2};

static void draw_sized(shot of, uint32_t width, uint32_t height, picture pixels) {
    const double back_m = 20;
    const double pitch = of.pitch_deg * acos(-1) / 180;
    double height_m = 0;
    assert_ok(wlk_ground_height_at(lab.world, of.x, of.z, &height_m));
    const picture_pose pose = {{of.x, height_m - back_m * sin(pitch), of.z + back_m * cos(pitch)}, 0, of.pitch_deg, 40};
    const picture_options options = {width, height, .quality = WLK_QUALITY_LOW, .passes = 1, .ortho_m = of.across_m};
    assert_ok(painter_still(lab.painter, &pose, &options, pixels));
}

static void draw(shot of, picture pixels) {
    draw_sized(of, SIDE, SIDE, pixels);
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

// Against the same ground, as white as the grade allows. One channel is brightened in both, so that much the
// same light comes back to them.
static double albedo_of(shot of, int channel, double gain) {
    char tint[WLK_SETTING_TEXT_BYTES];
    (void)snprintf(tint, sizeof tint, "%g,%g,%g", gain * (channel == RED), gain * (channel == GREEN),
                   gain * (channel == BLUE));
    set("ground.tint", tint);
    draw(of, first);
    set("ground.rock_colors", "ffffff");
    set("ground.sand_color", "ffffff");
    draw(of, second);
    ungrade(NULL);
    return BRIGHTEST_GRADED / gain * mean_of(first, channel) / mean_of(second, channel);
}

TEST(cliffs_and_scree_are_as_dark_as_rock) {
    assert_between(albedo_of((shot){CLIFF.x, CLIFF.z, CLIFF.pitch_deg, 300}, RED, 3), 0.15, 0.3);
    assert_between(albedo_of(SCREE, RED, 3), 0.15, 0.3);
}

TEST(each_color_of_a_palette_shows_in_beds) {
    set("ground.rock_colors", "c02020,2020c0");
    set("ground.rock", "sandstone");
    draw((shot){CLIFF.x, CLIFF.z, CLIFF.pitch_deg, 200}, first);
    int reds = 0;
    int changes_along = 0;
    int changes_down = 0;
    for (int i = 0; i + SIDE < PIXELS; i++) {
        const bool red = first[i][RED] > first[i][BLUE];
        reds += red;
        changes_along += red != (first[i + 1][RED] > first[i + 1][BLUE]);
        changes_down += red != (first[i + SIDE][RED] > first[i + SIDE][BLUE]);
    }
    assert_between(reds, 0.1 * PIXELS, 0.9 * PIXELS);
    assert_between(changes_down, 1.5 * changes_along, PIXELS);
}

TEST(with_no_saturation_red_rock_is_as_grey_as_grey_rock) {
    set("ground.rock_colors", "808080");
    set("ground.saturation", "0");
    draw(CLIFF, second);
    set("ground.rock_colors", "c06030");
    draw(CLIFF, first);
    const double red = mean_of(first, RED) / mean_of(second, RED);
    assert_near(mean_of(first, GREEN) / mean_of(second, GREEN), red, 0.05 * red);
    assert_near(mean_of(first, BLUE) / mean_of(second, BLUE), red, 0.08 * red);
}

// A survey would allocate.
TEST(the_grade_changes_with_no_allocation) {
    draw(CLIFF, first);
    const int given = book.given;
    set("ground.saturation", "0.9");
    set("ground.tint", "0.5,1,1");
    draw(CLIFF, second);
    assert_int_equal(book.given, given);
    assert_near(mean_of(second, RED) / mean_of(first, RED), 0.5, 0.07);
}

// What sparkles changes as much in a fifth of a pixel as in a whole one.
static void check_steady(shot of) {
    draw(of, first);
    of.x += 0.2 * of.across_m / SIDE;
    draw(of, second);
    assert_between(unlikeness(first, second, 0), 0, 0.4 * unlikeness(first, first, 1));
}

TEST(stone_does_not_sparkle_from_afar) {
    check_steady((shot){CLIFF.x, CLIFF.z, CLIFF.pitch_deg, 200});
    check_steady((shot){SCREE.x, SCREE.z, SCREE.pitch_deg, 40});
}

// The brightness of a picture with pixels eight times as large, over that of one with the usual pixels. Both are long
// strips, to take in many blocks.
static double fading_of(shot of) {
    of.across_m /= 8;
    draw_sized(of, 8 * SIDE, SIDE / 8, first);
    memset(second, 0, sizeof second);
    draw_sized(of, SIDE, SIDE / 64, second);
    return 8 * 8 * mean_of(second, GREEN) / mean_of(first, GREEN);
}

TEST(the_mean_holds_as_detail_fades) {
    assert_near(fading_of(CLIFF), 1, 0.1);
    assert_near(fading_of((shot){CLIFF.x, CLIFF.z, CLIFF.pitch_deg, 8}), 1, 0.1);
    assert_near(fading_of(SCREE), 1, 0.1);
    assert_near(fading_of((shot){SCREE.x, SCREE.z, SCREE.pitch_deg, 40}), 1, 0.1);
}

TEST(sand_is_pale_and_rippled_across_the_west_wind) {
    set("terrain.loose", "sand");
    set_land(0.01);
    assert_between(albedo_of(SAND, GREEN, 2), 0.3, 0.4);
    set("clock.start", "2026-03-20T16:30");
    draw(SAND, first);
    assert_between(unlikeness(first, first, 1), 1.5 * unlikeness(first, first, SIDE), 1);
    assert_near(fading_of(SAND), 1, 0.1);
}

TEST(the_grade_leaves_snow_alone) {
    set("terrain.loose", "soil");
    set("terrain.aridity", "0");
    set_land(13); // the plateau is far above the snow line
    draw(PLATEAU, first);
    set("ground.tint", "0.3,1,0.3");
    draw(PLATEAU, second);
    for (int channel = RED; channel <= BLUE; channel++) {
        assert_near(mean_of(second, channel) / mean_of(first, channel), 1, 0.02);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(cliffs_and_scree_are_as_dark_as_rock, ungrade),
        cmocka_unit_test_teardown(each_color_of_a_palette_shows_in_beds, ungrade),
        cmocka_unit_test_teardown(with_no_saturation_red_rock_is_as_grey_as_grey_rock, ungrade),
        cmocka_unit_test_teardown(the_grade_changes_with_no_allocation, ungrade),
        cmocka_unit_test(stone_does_not_sparkle_from_afar),
        cmocka_unit_test(the_mean_holds_as_detail_fades),
        cmocka_unit_test(sand_is_pale_and_rippled_across_the_west_wind),
        cmocka_unit_test(the_grade_leaves_snow_alone),
    };
    return cmocka_run_group_tests(tests, open_lab, land_lab_close);
}
