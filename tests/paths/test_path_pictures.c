// Paths on level ground under snow, seen from above. The layer of snow shows exactly where they are drawn.
#include "paths/roads.h"
#include "render/land_lab.h"

enum {
    SIDE = 64,
    PIXELS = SIDE * SIDE
};

static struct {
    double x, z, pixel_m;
    float pixels[PIXELS][4];
} latest;

static int set_up(__attribute__((unused)) void **state) {
    land_lab_open(NULL, SETTINGS("place.elevation_m", "0", "weather.temperature_c", "-10", "snow.initial_depth_m", "2",
                                 "terrain.farmland", "0", "clock.start", "2026-01-20T11:40Z", "plants.forest", "0",
                                 "plants.shrubs", "0", "rocks.cover", "0"));
    return 0;
}

static void draw(double x, double z, double side_m) {
    const picture_options options = {
        SIDE, SIDE, .quality = WLK_QUALITY_LOW, .layer = WLK_LAYER_SNOW, .passes = 1, .ortho_m = side_m};
    latest.x = x;
    latest.z = z;
    latest.pixel_m = side_m / SIDE;
    assert_ok(painter_frame(lab.painter, &(picture_pose){{x, 30, z}, 0, -90, 40}, &options, latest.pixels));
}

static double east_of(int pixel) {
    return latest.x + latest.pixel_m * (pixel % SIDE + 0.5 - 0.5 * SIDE);
}

static double south_of(int pixel) {
    const int row = pixel / SIDE;
    return latest.z + latest.pixel_m * (row + 0.5 - 0.5 * SIDE);
}

static double snow_at(int pixel) {
    return (double)latest.pixels[pixel][0];
}

// The verge is ragged, so single pixels are held only outside it, and the edge by its mean.
static void assert_drawn_as_queried(void) {
    double drawn[3] = {0};
    double queried[3] = {0};
    for (int i = 0; i < PIXELS; i++) {
        const double edge_m = nearest_to(lab.world, east_of(i), south_of(i)).edge_m;
        assert_between(snow_at(i), edge_m > 0.5 ? 0.97 : 0, edge_m < -0.15 ? 0.4 : 1);
        const double weights[3] = {1, east_of(i) - latest.x, south_of(i) - latest.z};
        for (int j = 0; j < 3; j++) {
            drawn[j] += weights[j] * (1 - snow_at(i)) / 0.9;
            queried[j] += weights[j] * (double)path_at(lab.world, east_of(i), south_of(i)).coverage;
        }
    }
    assert_near(drawn[0] / queried[0], 1, 0.08);
    assert_near(drawn[1] / drawn[0], queried[1] / queried[0], 0.05);
    assert_near(drawn[2] / drawn[0], queried[2] / queried[0], 0.05);
}

TEST(a_path_70_cm_wide_is_drawn_where_the_query_has_it_however_far_from_the_origin) {
    static const double ORIGINS_M[][2] = {{0, 0}, {-4096, 8192}, {6.4e6 + 0.3, -5e6 - 0.4}};
    for (size_t i = 0; i < COUNT_OF(ORIGINS_M); i++) {
        const double x = ORIGINS_M[i][0];
        const double z = ORIGINS_M[i][1];
        const double points_m[] = {x - 9000, z - 4000, x + 1.2, z - 0.6, x - 0.5, z + 1.3, x - 1.5, z + 1.1};
        const wlk_path_id id = add_path(lab.world, path_through(points_m, 4, WLK_PATH_STONE, 0.35f));
        draw(x, z, 5);
        assert_drawn_as_queried();
        assert_ok(wlk_path_remove(lab.world, id));
    }
    draw(latest.x, latest.z, 5);
    for (int i = 0; i < PIXELS; i++) {
        assert_between(snow_at(i), 0.97, 1);
    }
}

// At some places along it, since the snow lies in long streaks.
static double mean_snow_on_the_diagonal(void) {
    double sum = 0;
    int count = 0;
    for (int place = 0; place < 3; place++) {
        draw(30.0 * place, 20.0 * place, 12);
        for (int i = 0; i < PIXELS; i++) {
            const bool is_within = nearest_to(lab.world, east_of(i), south_of(i)).edge_m < -0.1;
            sum += is_within ? snow_at(i) : 0;
            count += is_within;
        }
    }
    return sum / count;
}

TEST(a_path_keeps_a_tenth_of_its_snow_and_a_snow_track_two_thirds) {
    static const double POINTS_M[] = {-30, -20, 90, 60};
    static const float HALF_WIDTHS_M[] = {0.5f, 1.4f, 3};
    for (wlk_path_kind kind = WLK_PATH_EARTH; kind <= WLK_PATH_SNOW_TRACK; kind++) {
        for (size_t i = 0; i < COUNT_OF(HALF_WIDTHS_M); i++) {
            const wlk_path_id id = add_path(lab.world, path_through(POINTS_M, 2, kind, HALF_WIDTHS_M[i]));
            assert_near(mean_snow_on_the_diagonal(), kind == WLK_PATH_SNOW_TRACK ? 0.65 : 0.1, 0.04);
            assert_ok(wlk_path_remove(lab.world, id));
        }
    }
}

TEST(a_road_thinner_than_a_pixel_is_an_even_line_of_its_own_area) {
    static float open_land[PIXELS][4];
    for (int level = 0; level < 4; level++) {
        const double pixel_m = 5 * pow(4, level);
        const double points_m[] = {-7 * pixel_m, -50 * pixel_m, 7 * pixel_m, 50 * pixel_m};
        const float half_width_m = (float)(0.15 * pixel_m);
        draw(0, 0, SIDE * pixel_m);
        memcpy(open_land, latest.pixels, sizeof open_land);
        const wlk_path_id id = add_path(lab.world, path_through(points_m, 2, WLK_PATH_GRAVEL, half_width_m));
        draw(0, 0, SIDE * pixel_m);
        const double width_px = 2 * ((double)half_width_m + 0.15) / pixel_m;
        for (int row = 0; row < SIDE; row++) {
            double lost = 0;
            for (int column = SIDE / 2 - 8; column < SIDE / 2 + 8; column++) {
                lost += 1 - snow_at(row * SIDE + column) / (double)open_land[row * SIDE + column][0];
            }
            assert_near(lost / (0.9 * width_px), 1, 0.2);
        }
        assert_ok(wlk_path_remove(lab.world, id));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_70_cm_wide_is_drawn_where_the_query_has_it_however_far_from_the_origin),
        cmocka_unit_test(a_path_keeps_a_tenth_of_its_snow_and_a_snow_track_two_thirds),
        cmocka_unit_test(a_road_thinner_than_a_pixel_is_an_even_line_of_its_own_area),
    };
    return cmocka_run_group_tests(tests, set_up, land_lab_close);
}
