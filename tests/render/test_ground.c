#include "check.h"

#include <welkin/terrain.h>

#include "base/maths.h"
#include "base/random.h"
#include "picture/painter.h"

enum {
    SIDE = 48, // of a picture
    CELLS = 96,
};

static const double CELL_M = 40;
static const double EARTH_M = 6371000;

typedef struct scene {
    wlk_world *world;
    painter *painter;
    float pixels[SIDE][SIDE][4];
} scene;

static int open_scene(void **state) {
    static scene shared;
    *state = &shared;
    return wlk_world_create(NULL, &shared.world) != WLK_OK ||
           wlk_world_set(shared.world, "weather.preset", "clear") != WLK_OK ||
           wlk_world_set(shared.world, "weather.cloud_cover", "0") != WLK_OK ||
           painter_create(shared.world, "vulkan", &shared.painter) != WLK_OK;
}

static int close_scene(void **state) {
    scene *shared = *state;
    painter_destroy(shared->painter);
    wlk_world_destroy(shared->world);
    return 0;
}

static void set_land(scene *shared, double (*height_m)(double x, double z)) {
    static float heights[CELLS][CELLS];
    for (int row = 0; row < CELLS; row++) {
        for (int column = 0; column < CELLS; column++) {
            heights[row][column] =
                (float)height_m((column + 0.5 - 0.5 * CELLS) * CELL_M, (row + 0.5 - 0.5 * CELLS) * CELL_M);
        }
    }
    const wlk_heightfield land = {sizeof land, CELLS, CELLS, 0, CELL_M, CELL_M, 0, 0, heights[0]};
    assert_ok(wlk_world_set_terrain(shared->world, &land));
}

static double rugged_m(double x, double z) {
    return 800 + 300 * sin(x / 400) * cos(z / 310) + 25 * sin(x / 45 + z / 70);
}

// A ridge 300 m high runs from north to south, 500 m west of the origin.
static double ridge_m(double x, double z) {
    (void)z;
    return fmax(0, 300 - 1.5 * fabs(x + 500));
}

static double ground_m(const scene *shared, double x, double z) {
    double height_m = 0;
    assert_ok(wlk_ground_height(shared->world, x, z, &height_m));
    return height_m;
}

static void draw(scene *shared, picture_pose pose, wlk_layer layer) {
    const picture_options options = {
        .width = SIDE, .height = SIDE, .quality = WLK_QUALITY_LOW, .layer = layer, .passes = 1};
    assert_ok(painter_still(shared->painter, &pose, &options, shared->pixels));
}

static double between(uint64_t *draws, double low, double high) {
    return wlk_lerp(low, high, (double)wlk_random_unit(wlk_random_for(1, "test"), (*draws)++));
}

TEST(the_drawn_ground_lies_at_the_queried_height_on_the_grid_and_beyond) {
    scene *shared = *state;
    set_land(shared, rugged_m);
    uint64_t draws = 0;
    for (int shot = 0; shot < 8; shot++) {
        const double reach_m = shot < 3 ? 1900 : 60000;
        const double x = between(&draws, -reach_m, reach_m);
        const double z = between(&draws, -reach_m, reach_m);
        draw(shared, (picture_pose){{x, ground_m(shared, x, z) + 20, z}, 0, -90, 0.05}, WLK_LAYER_DEPTH);
        assert_near(shared->pixels[SIDE / 2][SIDE / 2][0], 20, 0.05);
    }
}

// A ray through a crack meets nothing, or ground far behind.
TEST(no_camera_sees_through_the_ground) {
    scene *shared = *state;
    set_land(shared, rugged_m);
    uint64_t draws = 100;
    for (int shot = 0; shot < 12; shot++) {
        const double x = between(&draws, -4000, 4000);
        const double z = between(&draws, -4000, 4000);
        const wlk_point eye = {x, ground_m(shared, x, z) + exp(between(&draws, 0, 8)), z};
        draw(shared, (picture_pose){eye, between(&draws, 0, 360), between(&draws, -60, -35), 60}, WLK_LAYER_DEPTH);
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            assert_between(shared->pixels[pixel / SIDE][pixel % SIDE][0], 0.1, 15 * (eye.y - 470));
        }
    }
}

TEST(level_ground_reaches_the_horizon_of_a_sphere_from_any_height) {
    static const double HEIGHTS_M[] = {0.01, 2, 3000, 400000};
    scene *shared = *state;
    assert_ok(wlk_world_set(shared->world, "terrain.kind", "none"));
    for (size_t shot = 0; shot < COUNT_OF(HEIGHTS_M); shot++) {
        const double radius_m = EARTH_M + HEIGHTS_M[shot];
        const double dip = acos(EARTH_M / radius_m);
        const double half_fov = 0.5 * dip + 0.002;
        const wlk_point eye = {6.4e6, HEIGHTS_M[shot], -1234.5};
        draw(shared, (picture_pose){eye, 70, -wlk_degrees(dip), wlk_degrees(2 * half_fov)}, WLK_LAYER_DEPTH);
        assert_near(shared->pixels[SIDE / 2 - 1][SIDE / 2][0], 0, 0);
        for (int row = SIDE / 2; row < SIDE; row++) {
            const double nearest_m = radius_m * sin(dip + atan((2 * row + 1.0 - SIDE) / SIDE * tan(half_fov)));
            const double wanted_m = nearest_m - sqrt(nearest_m * nearest_m - HEIGHTS_M[shot] * (EARTH_M + radius_m));
            assert_near(shared->pixels[row][SIDE / 2][0], wanted_m, 0.02 * wanted_m);
        }
    }
}

// The mean green of a strip of ground that runs from north to south.
static double brightness_at(scene *shared, double x) {
    draw(shared, (picture_pose){{x, 200, 0}, 0, -90, 20}, 0);
    double sum = 0;
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        sum += (double)shared->pixels[pixel / SIDE][pixel % SIDE][1];
    }
    return sum / (SIDE * SIDE);
}

TEST(a_ridge_casts_a_shadow_as_long_as_the_sun_is_low) {
    const wlk_time equinox_noon = 1774008000LL * 1000000; // 20 March 2026, when the sun sets due west
    const wlk_time hour = 3600LL * 1000000;
    scene *shared = *state;
    set_land(shared, ridge_m);
    assert_ok(wlk_world_set(shared->world, "terrain.aridity", "1"));
    assert_ok(wlk_world_set(shared->world, "terrain.farmland", "0"));
    assert_ok(wlk_world_set_time(shared->world, equinox_noon + 5 * hour));
    wlk_sun sun = {.size = sizeof sun};
    assert_ok(wlk_world_sun(shared->world, &sun));
    const double edge_m = -500 + ground_m(shared, -500, 0) / tan(wlk_radians(sun.elevation_deg));
    const double shaded = brightness_at(shared, edge_m - 150);
    const double lit = brightness_at(shared, edge_m + 150);
    assert_between(shaded / lit, 0.08, 0.5);

    assert_ok(wlk_world_set_time(shared->world, equinox_noon - 5 * hour));
    assert_between(brightness_at(shared, edge_m - 150) / brightness_at(shared, edge_m + 150), 0.7, 1.4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_drawn_ground_lies_at_the_queried_height_on_the_grid_and_beyond),
        cmocka_unit_test(no_camera_sees_through_the_ground),
        cmocka_unit_test(level_ground_reaches_the_horizon_of_a_sphere_from_any_height),
        cmocka_unit_test(a_ridge_casts_a_shadow_as_long_as_the_sun_is_low),
    };
    return cmocka_run_group_tests(tests, open_scene, close_scene);
}
