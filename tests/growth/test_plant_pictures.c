// Turf and trees on level ground.
#include "check.h"

#include "render/land_lab.h"

#include <welkin/sight.h>

enum {
    SIDE = 64,
    PIXELS = SIDE * SIDE
};

typedef struct picture {
    float pixels[PIXELS][4];
} picture;

static picture one, other;

static int set_up(__attribute__((unused)) void **state) {
    land_lab_open(NULL, SETTINGS("place.elevation_m", "0", "place.longitude_deg", "0"));
    return 0;
}

static int bare_meadow(__attribute__((unused)) void **state) {
    set("place.latitude_deg", "40");
    set("clock.start", "2026-06-21T12:00Z");
    set("terrain.aridity", "0.2");
    set("terrain.farmland", "0");
    set("plants.forest", "0");
    set("plants.shrubs", "0");
    set("plants.grass_height", "1");
    set("plants.tree_distance_m", "250");
    return 0;
}

static void draw(picture *into, picture_pose pose, double ortho_m) {
    const picture_options options = {SIDE, SIDE, .quality = WLK_QUALITY_LOW, .passes = 1, .ortho_m = ortho_m};
    assert_ok(painter_still(lab.painter, &pose, &options, into->pixels));
}

static double mean_of(const picture *seen, int channel) {
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        sum += (double)seen->pixels[i][channel];
    }
    return sum / PIXELS;
}

static double greenness(const picture *seen) {
    return mean_of(seen, 1) / mean_of(seen, 0);
}

// The root mean square of the difference in green, over the mean.
static double difference(const picture *a, const picture *b) {
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        sum += pow((double)(a->pixels[i][1] - b->pixels[i][1]), 2);
    }
    return sqrt(sum / PIXELS) / mean_of(a, 1);
}

static const picture_pose ALOFT = {.eye = {0, 500, 0}, .pitch_deg = -90, .fov_deg = 40};

// Against a matte surface under the light that the core reckons, seen from the side of the sun's path.
TEST(turf_is_as_bright_as_grass) {
    static const char *const ARIDITIES[] = {"0", "0.5"};
    wlk_illumination light = {.size = sizeof light};
    assert_ok(wlk_illumination_at(lab.world, (wlk_point){0, 1, 0}, &light));
    for (size_t i = 0; i < COUNT_OF(ARIDITIES); i++) {
        set("terrain.aridity", ARIDITIES[i]);
        draw(&one, (picture_pose){{0, 60, 0}, 90, -40, 40}, 0);
        const double nits = 0.2126 * mean_of(&one, 0) + 0.7152 * mean_of(&one, 1) + 0.0722 * mean_of(&one, 2);
        assert_between(3.14159 * nits / (double)light.lux, 0.08, 0.15);
    }
}

TEST(blades_keep_the_colour_of_flat_turf) {
    static const char *const ARIDITIES[] = {"0.2", "0.8"};
    for (size_t i = 0; i < 2 * COUNT_OF(ARIDITIES); i++) {
        const picture_pose pose = {{40.0 * (double)i, 1.7, 0}, 45.0 * (double)i, i % 2 ? -25 : -10, 12};
        set("terrain.aridity", ARIDITIES[i / 2]);
        set("plants.grass_height", "1");
        draw(&one, pose, 0);
        set("plants.grass_height", "0");
        draw(&other, pose, 0);
        assert_true(difference(&one, &other) > 0.1);
        assert_near(mean_of(&one, 1) / mean_of(&other, 1), 1, 0.12);
        assert_near(greenness(&one) / greenness(&other), 1, 0.08);
    }
}

static double greenness_on(const char *date) {
    set("clock.start", date);
    draw(&one, ALOFT, 1500);
    return greenness(&one);
}

TEST(turf_is_green_in_each_hemispheres_spring) {
    const double northern_may = greenness_on("2026-05-01T12:00Z");
    assert_true(northern_may > 1.2 * greenness_on("2026-11-20T12:00Z"));
    set("place.latitude_deg", "-40");
    assert_true(greenness_on("2026-11-01T12:00Z") > 1.2 * greenness_on("2026-05-20T12:00Z"));
}

TEST(the_forest_setting_darkens_the_land) {
    static const char *const AMOUNTS[] = {"0", "1", "2"};
    double last = (double)INFINITY;
    for (size_t i = 0; i < COUNT_OF(AMOUNTS); i++) {
        set("plants.forest", AMOUNTS[i]);
        draw(&one, ALOFT, 8000);
        assert_true(mean_of(&one, 1) < 0.97 * last);
        last = mean_of(&one, 1);
    }
}

TEST(no_tree_stands_near_the_eye) {
    const picture_pose low = {{0, 20, 0}, 0, -60, 60};
    draw(&other, low, 0);
    set("plants.forest", "2");
    draw(&one, low, 0);
    assert_true(difference(&one, &other) < 0.01);
    set("plants.tree_distance_m", "0");
    draw(&one, low, 0);
    assert_true(difference(&one, &other) > 0.2);
}

// Detail that is finer than a pixel would change as much in a quarter of a pixel as in several.
TEST(nothing_sparkles) {
    static const double PIXEL_SIZES_M[] = {0.06, 0.5, 4, 16, 0.1, 1};
    const size_t MEADOWS = 4; // from here on there is only turf, whose faint grain fields would hide
    for (size_t i = 0; i < COUNT_OF(PIXEL_SIZES_M); i++) {
        const double pixel_m = PIXEL_SIZES_M[i];
        set("terrain.farmland", i < MEADOWS ? "0.8" : "0");
        set("plants.forest", i < MEADOWS ? "1" : "0");
        set("plants.shrubs", i < MEADOWS ? "1" : "0");
        set("plants.grass_height", i < MEADOWS ? "1" : "0");
        picture_pose pose = {{0, 100 * pixel_m, 0}, 0, -30, 40};
        draw(&one, pose, SIDE * pixel_m);
        pose.eye.x = 0.25 * pixel_m;
        draw(&other, pose, SIDE * pixel_m);
        const double slight = difference(&one, &other);
        pose.eye.x = 6 * pixel_m;
        draw(&other, pose, SIDE * pixel_m);
        assert_true(slight < 0.4 * difference(&one, &other));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(turf_is_as_bright_as_grass, bare_meadow),
        cmocka_unit_test_setup(blades_keep_the_colour_of_flat_turf, bare_meadow),
        cmocka_unit_test_setup(turf_is_green_in_each_hemispheres_spring, bare_meadow),
        cmocka_unit_test_setup(the_forest_setting_darkens_the_land, bare_meadow),
        cmocka_unit_test_setup(no_tree_stands_near_the_eye, bare_meadow),
        cmocka_unit_test_setup(nothing_sparkles, bare_meadow),
    };
    return cmocka_run_group_tests(tests, set_up, land_lab_close);
}
