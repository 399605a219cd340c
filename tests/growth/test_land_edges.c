// Where one cover gives way to another: thickets, shores, the shade of dunes and old snow.
#include "check.h"

#include "render/land_lab.h"

#include <welkin/terrain.h>

enum {
    SIDE = 64,
    CELLS = 48,
    RED = 0,
    GREEN,
    BLUE,
};

static const double CELL_M = 12;

typedef float picture[SIDE][SIDE][4];

static picture with, without;

// The first weather that is drawn is as dry as a desert's.
static int set_up(__attribute__((unused)) void **state) {
    land_lab_open(NULL, SETTINGS("place.latitude_deg", "45", "place.longitude_deg", "0", "weather.cloud_cover", "0",
                                 "weather.temperature_c", "25", "weather.dew_point_c", "-5", "terrain.detail", "0",
                                 "terrain.farmland", "0", "rocks.cover", "0"));
    return 0;
}

static int bare_at_noon(__attribute__((unused)) void **state) {
    set_all(lab.world, SETTINGS("clock.start", "2026-06-21T12:00Z", "terrain.aridity", "0.2", "terrain.loose", "soil",
                                "plants.forest", "0", "plants.shrubs", "0", "water.level_m", "auto"));
    return 0;
}

// It rises to the east.
static void set_ramp(double origin_m, double slope) {
    static float heights[CELLS][CELLS];
    for (int i = 0; i < CELLS * CELLS; i++) {
        heights[i / CELLS][i % CELLS] = (float)(origin_m + slope * (i % CELLS + 0.5 - 0.5 * CELLS) * CELL_M);
    }
    const wlk_heightfield land = {sizeof land, CELLS, CELLS, 0, CELL_M, CELL_M, 0, 0, heights[0]};
    assert_ok(wlk_world_set_terrain(lab.world, &land));
}

// From above the origin, with the east on the right.
static void draw(picture into, double across_m) {
    double height_m = 0;
    assert_ok(wlk_ground_height_at(lab.world, 0, 0, &height_m));
    const picture_pose pose = {{0, height_m + across_m, 0}, 0, -90, 40};
    const picture_options options = {SIDE, SIDE, .quality = WLK_QUALITY_LOW, .passes = 1, .ortho_m = across_m};
    assert_ok(painter_still(lab.painter, &pose, &options, into[0]));
}

static double mean_of(picture pixels, int channel) {
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        sum += (double)pixels[i / SIDE][i % SIDE][channel];
    }
    return sum / (SIDE * SIDE);
}

// The share of a rectangle in which the two pictures differ by a tenth.
static double changed_share(int left, int top, int width, int height) {
    int changed = 0;
    for (int i = 0; i < width * height; i++) {
        const int x = left + i % width;
        const int y = top + i / width;
        changed += fabs((double)(with[y][x][GREEN] / without[y][x][GREEN]) - 1) > 0.1;
    }
    return (double)changed / (width * height);
}

static double snowiness_under(const char *aridity) {
    set("terrain.aridity", aridity);
    draw(with, 200);
    return mean_of(with, BLUE);
}

TEST(a_dry_day_does_not_take_old_snow_away) {
    set_ramp(3520, 0.02);
    const double guessed = snowiness_under("auto");
    assert_true(guessed > 2 * snowiness_under("0.85"));
    assert_near(guessed / snowiness_under("0.28"), 1, 0.1);
}

TEST(shrubs_stand_in_thickets) {
    enum {
        PLOT = 8 // pixels, and 10 m
    };
    set_ramp(500, 0.3);
    set_all(lab.world, SETTINGS("plants.forest", "2", "plants.tree_distance_m", "4000"));
    draw(without, 80);
    set("plants.shrubs", "1");
    draw(with, 80);
    int bare = 0;
    int thick = 0;
    for (int top = 0; top < SIDE / 2; top += PLOT) { // the northern half is all wood
        for (int left = 0; left < SIDE; left += PLOT) {
            bare += changed_share(left, top, PLOT, PLOT) < 0.04;
            thick += changed_share(left, top, PLOT, PLOT) > 0.35;
        }
    }
    assert_between(bare, 10, 24);
    assert_between(thick, 3, 12);
}

TEST(a_lake_has_a_shore_and_leaves_the_hill_alone) {
    set_ramp(500, 0.25); // a pixel rises by 10 cm
    draw(without, 0.4 * SIDE);
    set("water.level_m", "500");
    draw(with, 0.4 * SIDE);
    assert_between(changed_share(SIDE / 2 + 6, 0, 4, SIDE), 0.5, 1);
    assert_between(changed_share(SIDE / 2 + 25, 0, 7, SIDE), 0, 0);
}

static double warmth_on(double slope) {
    set_ramp(500, slope);
    draw(with, 8);
    return mean_of(with, RED) / mean_of(with, BLUE);
}

// The blue sky alone would leave it grey.
TEST(sunlit_sand_warms_the_shade_of_a_dune) {
    set_all(lab.world, SETTINGS("terrain.loose", "sand", "terrain.aridity", "1", "clock.start", "2026-03-20T16:40Z"));
    assert_between(warmth_on(-0.6), 1.6, warmth_on(0.1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_dry_day_does_not_take_old_snow_away, bare_at_noon),
        cmocka_unit_test_setup(shrubs_stand_in_thickets, bare_at_noon),
        cmocka_unit_test_setup(a_lake_has_a_shore_and_leaves_the_hill_alone, bare_at_noon),
        cmocka_unit_test_setup(sunlit_sand_warms_the_shade_of_a_dune, bare_at_noon),
    };
    return cmocka_run_group_tests(tests, set_up, land_lab_close);
}
