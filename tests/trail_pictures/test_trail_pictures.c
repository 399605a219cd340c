// Pictures of a crate's print in Welkin's own ground, each against the same picture without it.
#include "yard.h"

enum {
    SIDE = 32,
    MIDDLE = SIDE / 2,
    RED = 0,
    GREEN,
    BLUE
};

#define WIDTH_M 1.6 // so a pixel is 5 cm, and the print runs from column 6 to 25

typedef struct picture {
    float rgba[SIDE][SIDE][4];
} picture;

static struct {
    picture plain, pressed;
    wlk_key_light light;
} pair;

static host_shot shot_from(wlk_point eye, double pitch_deg, double fov_deg) {
    host_shot shot = {.view = yard.view,
                      .quality = WLK_QUALITY_LOW,
                      .frame_flags = WLK_FRAME_SETTLE,
                      .omit = WLK_OMIT_CLOUDS | WLK_OMIT_FOG | WLK_OMIT_EXPOSURE | WLK_OMIT_TONE_MAP,
                      .key_light = &pair.light,
                      .output = WLK_FORMAT_RGBA32F};
    assert_ok(wlk_camera_look(&shot.camera, eye, 0, pitch_deg, fov_deg, SIDE, SIDE));
    shot.camera.flags = WLK_CAMERA_CUT | WLK_CAMERA_STILL;
    return shot;
}

static host_shot shot_down(void) {
    host_shot shot = shot_from((wlk_point){0, 20, 0}, -90, 40);
    assert_ok(wlk_camera_orthographic(&shot.camera, WIDTH_M, 100));
    shot.camera.flags = WLK_CAMERA_CUT | WLK_CAMERA_STILL;
    return shot;
}

static void draw(const host_shot *shot, picture *drawn) {
    assert_ok(host_draw(yard.host, shot));
    assert_ok(host_read(yard.host, drawn));
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        assert_between(drawn->rgba[i / (4 * SIDE)][i / 4 % SIDE][i % 4], 0, 1e12);
    }
}

// Under a white sun in the east, or in the west for a negative value, and a white sky.
static void draw_pair(host_shot shot, float sun_east) {
    pair.light = (wlk_key_light){
        sizeof pair.light, {sun_east, sqrtf(1 - sun_east * sun_east), 0}, {8e4f, 8e4f, 8e4f}, {6e3f, 6e3f, 6e3f}};
    draw(&shot, &pair.plain);
    stamp_crate(0, 0);
    draw(&shot, &pair.pressed);
}

// Of the four columns and rows about a corner of pixels.
static double gain_at(int column, int row, int channel) {
    double sums[2] = {0};
    for (int i = 0; i < 16; i++) {
        sums[0] += (double)pair.plain.rgba[row - 2 + i / 4][column - 2 + i % 4][channel];
        sums[1] += (double)pair.pressed.rgba[row - 2 + i / 4][column - 2 + i % 4][channel];
    }
    return sums[1] / sums[0];
}

static double middle_gain(int channel) {
    return gain_at(MIDDLE, MIDDLE, channel);
}

TEST(in_snow_the_sunward_wall_casts_a_blue_shadow_on_a_white_floor) {
    for (int east = -1; east <= 1; east += 2) {
        lay_snow("0.2");
        draw_pair(shot_down(), 0.92f * (float)east);
        assert_between(gain_at(MIDDLE + 7 * east, MIDDLE, GREEN), 0.15, 0.6);
        assert_between(gain_at(MIDDLE - 5 * east, MIDDLE, GREEN), 0.8, 1.4);
        assert_between(gain_at(MIDDLE + 7 * east, MIDDLE, BLUE) / gain_at(MIDDLE + 7 * east, MIDDLE, RED), 1.15, 2);
    }
}

TEST(in_perspective_the_near_wall_is_hidden_and_the_far_one_shows) {
    lay_snow("0.2");
    host_shot shot = shot_from((wlk_point){0, 4.2, 4}, -45, 12); // the print's mouth runs from row 7 to 26
    pair.light = (wlk_key_light){sizeof pair.light, {0, 0.7f, -0.714f}, {8e4f, 8e4f, 8e4f}, {6e3f, 6e3f, 6e3f}};
    draw(&shot, &pair.plain);
    stamp_crate(0, 0);
    draw(&shot, &pair.pressed);
    assert_between(gain_at(MIDDLE, 10, GREEN), 0.1, 0.6); // the far wall and its shadow
    assert_between(gain_at(MIDDLE, 23, GREEN), 0.8, 1.3);
}

TEST(the_ground_shows_through_thin_snow) {
    lay_snow("0.02");
    draw_pair(shot_down(), 0.3f);
    assert_between(middle_gain(BLUE), 0, 0.5);
}

TEST(turf_is_flattened_on_dry_ground_and_torn_from_mud) {
    lay_turf();
    draw_pair(shot_down(), 0.3f);
    const double flattened = middle_gain(RED) / middle_gain(GREEN);
    lay_mud("0.55");
    draw_pair(shot_down(), 0.3f);
    assert_between(flattened, 1.02, 1.3);
    assert_between(middle_gain(RED) / middle_gain(GREEN), 1.1 * flattened, 3);
}

TEST(water_in_a_print_mirrors_the_sky_at_a_low_angle) {
    double gains[2];
    for (int is_flooded = 0; is_flooded < 2; is_flooded++) {
        lay_mud(is_flooded ? "1" : "0.55");
        host_shot shot = shot_from((wlk_point){0, 1, 6}, -9.46, 2);
        shot.key_light = NULL;
        draw(&shot, &pair.plain);
        stamp(WLK_SOLE_FLAT, 0, 0, 0.5f, 1.5f, 0);
        draw(&shot, &pair.pressed);
        gains[is_flooded] = middle_gain(BLUE);
    }
    assert_between(gains[1] / gains[0], 1.5, 20);
}

TEST(a_puddle_in_a_print_outlasts_the_film_round_it) {
    lay_mud("1");
    set("weather.temperature_c", "25");
    set("weather.dew_point_c", "0");
    set("weather.wind_speed_ms", "12");
    assert_ok(wlk_world_skip(yard.world, 18 * 3600));
    host_shot shot = shot_from((wlk_point){0, 1, 6}, -9.46, 2);
    shot.key_light = NULL;
    draw(&shot, &pair.plain);
    assert_false(wlk_renderer_is_weathered(host_renderer(yard.host)));
    stamp(WLK_SOLE_FLAT, 0, 0, 0.5f, 1.5f, 0);
    assert_int_equal(trail_at(0, 0).floor, WLK_TRAIL_WATER);
    draw(&shot, &pair.pressed);
    assert_between(middle_gain(BLUE), 1.8, 100);
}

TEST(ground_away_from_the_trails_is_drawn_as_with_none) {
    lay_snow("0.2");
    host_shot shot = shot_down();
    shot.camera.origin.x += 1.8;
    draw_pair(shot, 0.5f);
    assert_near(middle_gain(GREEN), 1, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_snow_the_sunward_wall_casts_a_blue_shadow_on_a_white_floor),
        cmocka_unit_test(in_perspective_the_near_wall_is_hidden_and_the_far_one_shows),
        cmocka_unit_test(the_ground_shows_through_thin_snow),
        cmocka_unit_test(turf_is_flattened_on_dry_ground_and_torn_from_mud),
        cmocka_unit_test(water_in_a_print_mirrors_the_sky_at_a_low_angle),
        cmocka_unit_test(a_puddle_in_a_print_outlasts_the_film_round_it),
        cmocka_unit_test(ground_away_from_the_trails_is_drawn_as_with_none),
    };
    return cmocka_run_group_tests(tests, open_yard, close_yard);
}
