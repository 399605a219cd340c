#include "check.h"

#include <string.h>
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
static const double MAP_HEIGHT_M = 400;
static const wlk_time EQUINOX_NOON = 1774008000LL * 1000000; // 20 March 2026, when the sun sets due west
static const wlk_time HOUR = 3600LL * 1000000;

typedef struct scene {
    wlk_world *world;
    painter *painter;
    wlk_view *views[2]; // for cameras that the painter has not
    float pixels[SIDE][SIDE][4];
} scene;

static int open_scene(void **state) {
    static scene shared;
    *state = &shared;
    return wlk_world_create(NULL, &shared.world) != WLK_OK ||
           wlk_world_set(shared.world, "weather.preset", "clear") != WLK_OK ||
           wlk_world_set(shared.world, "weather.cloud_cover", "0") != WLK_OK ||
           wlk_world_set(shared.world, "rocks.cover", "0") != WLK_OK ||
           painter_create(shared.world, "vulkan", &shared.painter) != WLK_OK ||
           wlk_view_create(host_renderer(painter_host(shared.painter)), &shared.views[0]) != WLK_OK ||
           wlk_view_create(host_renderer(painter_host(shared.painter)), &shared.views[1]) != WLK_OK;
}

static int close_scene(void **state) {
    scene *shared = *state;
    wlk_view_destroy(shared->views[0]);
    wlk_view_destroy(shared->views[1]);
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
    assert_ok(wlk_world_set(shared->world, "terrain.detail", "1"));
}

// It draws sooner.
static void set_smooth_land(scene *shared, double (*height_m)(double x, double z)) {
    set_land(shared, height_m);
    assert_ok(wlk_world_set(shared->world, "terrain.detail", "0"));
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
    assert_ok(wlk_ground_height_at(shared->world, x, z, &height_m));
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
    scene *shared = *state;
    set_smooth_land(shared, ridge_m);
    assert_ok(wlk_world_set(shared->world, "terrain.aridity", "1"));
    assert_ok(wlk_world_set(shared->world, "terrain.farmland", "0"));
    assert_ok(wlk_world_set_time(shared->world, EQUINOX_NOON + 5 * HOUR));
    wlk_sun sun = {.size = sizeof sun};
    assert_ok(wlk_world_sun(shared->world, &sun));
    const double edge_m = -500 + ground_m(shared, -500, 0) / tan(wlk_radians(sun.elevation_deg));
    const double shaded = brightness_at(shared, edge_m - 150);
    const double lit = brightness_at(shared, edge_m + 150);
    assert_between(shaded / lit, 0.08, 0.5);

    assert_ok(wlk_world_set_time(shared->world, EQUINOX_NOON - 5 * HOUR));
    assert_between(brightness_at(shared, edge_m - 150) / brightness_at(shared, edge_m + 150), 0.7, 1.4);
}

static host_shot shot_from(const scene *shared, wlk_point eye, double pitch_deg, wlk_layer layer) {
    host_shot shot = {.view = shared->views[0],
                      .focus = eye,
                      .quality = WLK_QUALITY_LOW,
                      .frame_flags = WLK_FRAME_SETTLE,
                      .layer = layer,
                      .output = WLK_FORMAT_RGBA32F};
    assert_ok(wlk_camera_look(&shot.camera, eye, 0, pitch_deg, 40, SIDE, SIDE));
    shot.camera.flags = WLK_CAMERA_CUT;
    return shot;
}

static void shoot(scene *shared, const host_shot *shots, uint32_t count, void *pixels) {
    assert_ok(host_draw_views(painter_host(shared->painter), shots, count));
    assert_ok(host_read(painter_host(shared->painter), pixels));
}

// How many pixels' green differs from that of the scene's picture by more than a share of it.
static int count_unlike(const scene *shared, float other[SIDE][SIDE][4], bool turned, float share) {
    int count = 0;
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        const int twin = turned ? SIDE * SIDE - 1 - pixel : pixel;
        const float wanted = shared->pixels[pixel / SIDE][pixel % SIDE][1];
        count += !(fabsf(other[twin / SIDE][twin % SIDE][1] - wanted) <= share * wanted);
    }
    return count;
}

// The focus is on the ground, so half of the land lies behind the rays' starts. In every other case the far plane
// passes through it.
TEST(an_orthographic_view_of_any_size_and_pitch_draws_the_ground_to_two_pixels) {
    static const struct {
        double height_m, pitch_deg;
    } CASES[] = {{20, -90}, {20, -35}, {400, -30}, {3000, -60}, {50000, -45}, {100, 0}};
    const double back_m = 60000;
    scene *shared = *state;
    set_land(shared, rugged_m);
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        const double rise = sin(wlk_radians(CASES[index].pitch_deg));
        const double north = cos(wlk_radians(CASES[index].pitch_deg));
        const double ahead_m = rise < 0 ? back_m : 100;
        const wlk_point focus = {300, ground_m(shared, 300, 0), 0};
        const wlk_point eye = {focus.x, focus.y - rise * ahead_m, north * ahead_m};
        host_shot shot = shot_from(shared, eye, CASES[index].pitch_deg, WLK_LAYER_DEPTH);
        shot.focus = focus;
        assert_ok(wlk_camera_orthographic(&shot.camera, CASES[index].height_m, index % 2 ? 2 * ahead_m : ahead_m));
        shoot(shared, &shot, 1, shared->pixels);
        int checked = 0;
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            const int row = pixel / SIDE;
            const double depth_m = (double)shared->pixels[row][pixel % SIDE][0];
            const double up_m = (0.5 - (row + 0.5) / SIDE) * CASES[index].height_m;
            const double east_m = ((pixel % SIDE + 0.5) / SIDE - 0.5) * CASES[index].height_m;
            const double z = eye.z - north * depth_m + rise * up_m;
            const double y = eye.y + rise * depth_m + north * up_m + (east_m * east_m + z * z) / (2 * EARTH_M);
            if (rise < 0 || (depth_m != 0 && fabs(depth_m) < 300)) { // a level view's detail falls with distance
                checked++;
                assert_near(y, ground_m(shared, eye.x + east_m, z), 2 * CASES[index].height_m / SIDE);
            }
        }
        assert_in_range(checked, SIDE * SIDE / 4, SIDE * SIDE);
    }
}

static double off_middle(int index, double side_m) {
    return ((index + 0.5) / SIDE - 0.5) * side_m;
}

// Every third camera is orthographic, and every other has its focus on the ground ahead.
static host_shot random_shot(const scene *shared, int index, uint64_t *draws) {
    const bool orthographic = index % 3 == 0;
    const double x = between(draws, -4000, 4000);
    const double z = between(draws, -4000, 4000);
    const double size_m = exp(between(draws, 0, 8));
    const double heading = between(draws, 0, 2 * WLK_PI);
    const double pitch = wlk_radians(between(draws, -90, -20));
    const double back_m = orthographic ? 20000 : 0;
    const wlk_point eye = {x - back_m * cos(pitch) * sin(heading),
                           ground_m(shared, x, z) + (orthographic ? -back_m * sin(pitch) : size_m),
                           z + back_m * cos(pitch) * cos(heading)};
    host_shot shot = shot_from(shared, eye, 0, WLK_LAYER_DEPTH);
    assert_ok(wlk_camera_look(&shot.camera, eye, wlk_degrees(heading), wlk_degrees(pitch), between(draws, 20, 80), SIDE,
                              SIDE));
    if (orthographic) {
        assert_ok(wlk_camera_orthographic(&shot.camera, 2 * size_m, 2 * back_m));
    }
    const double ahead_m = index % 2 ? size_m * between(draws, 0.3, 1.5) * cos(pitch) : 0;
    if (orthographic || ahead_m > 0) {
        shot.focus = (wlk_point){x + ahead_m * sin(heading), 0, z - ahead_m * cos(heading)};
        shot.focus.y = ground_m(shared, shot.focus.x, shot.focus.z);
    }
    shot.camera.flags = WLK_CAMERA_CUT;
    shot.frame_flags = 0;
    shot.omit = WLK_OMIT_CLOUDS | WLK_OMIT_FOG;
    return shot;
}

// The pixels in which a plane just under the lowest land would pass the depth test: their rays descend, and meet either
// nothing or what lies below it.
static int count_showing_the_plane(const scene *shared, const wlk_camera *camera) {
    const double plane_m = 440;
    const double least_descent = 0.1; // a flatter ray may clear the horizon
    const bool orthographic = camera->projection[15] != 0;
    int count = 0;
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        const int row = pixel / SIDE;
        const double depth_m = (double)shared->pixels[row][pixel % SIDE][0];
        const double x = off_middle(pixel % SIDE, 2) / (double)camera->projection[0];
        const double y = off_middle(row, 2) / (double)camera->projection[5];
        const double length = orthographic ? 1 : sqrt(x * x + y * y + 1);
        double way[3];
        double met[3];
        for (size_t axis = 0; axis < 3; axis++) {
            const float *column = &camera->view[4 * axis];
            const double aside = x * (double)column[0] + y * (double)column[1];
            way[axis] = ((orthographic ? 0 : aside) - (double)column[2]) / length;
            met[axis] = (orthographic ? aside : 0) + depth_m * way[axis];
        }
        const double height_m = camera->origin.y + met[1] + (met[0] * met[0] + met[2] * met[2]) / (2 * EARTH_M);
        count += way[1] < -least_descent && !(depth_m > 0 && height_m > plane_m);
    }
    return count;
}

TEST(a_plane_under_the_land_never_shows_through_a_crack) {
    scene *shared = *state;
    set_land(shared, rugged_m);
    uint64_t draws = 1000;
    int cracked = 0;
    for (int index = 0; index < 100; index++) {
        if (index == 50) {
            set_smooth_land(shared, rugged_m); // whose levels have other ranges
        }
        const host_shot shot = random_shot(shared, index, &draws);
        shoot(shared, &shot, 1, shared->pixels);
        const int count = count_showing_the_plane(shared, &shot.camera);
        if (count > 0) {
            print_error("camera %d shows it in %d pixels\n", index, count);
            cracked++;
        }
    }
    assert_int_equal(cracked, 0);
}

// The opposite of every convention of wlk_camera_look(), with the picture turned half round.
static void make_contrary(wlk_camera *camera, float near_m, float far_m) {
    camera->depth_range = WLK_DEPTH_MINUS_ONE_TO_ONE;
    camera->depth_order = WLK_DEPTH_NEAR_IS_LESS;
    camera->image_origin = WLK_ORIGIN_BOTTOM;
    for (int column = 0; column < 3; column++) {
        camera->view[4 * column] *= -1;
    }
    camera->projection[5] *= -1;
    camera->projection[8] *= -1;
    camera->projection[10] = (far_m + near_m) / (near_m - far_m);
    camera->projection[14] = 2 * far_m * near_m / (near_m - far_m);
}

TEST(the_land_goes_on_past_a_finite_far_plane_in_a_mirrored_off_axis_view) {
    static const wlk_layer LAYERS[] = {WLK_LAYER_DEPTH, 0};
    static float other[SIDE][SIDE][4];
    scene *shared = *state;
    set_smooth_land(shared, rugged_m);
    for (size_t index = 0; index < COUNT_OF(LAYERS); index++) {
        host_shot shot = shot_from(shared, (wlk_point){0, 1200, 0}, -15, LAYERS[index]);
        shot.camera.projection[8] = 0.7f;
        shoot(shared, &shot, 1, shared->pixels);
        make_contrary(&shot.camera, 1, 1500);
        shoot(shared, &shot, 1, other);
        assert_in_range(count_unlike(shared, other, true, 0.05f), 0, SIDE * SIDE / (LAYERS[index] ? 50 : 12));
    }
}

TEST(the_hosts_geometry_hides_the_land_on_both_sides_of_the_far_plane) {
    scene *shared = *state;
    set_smooth_land(shared, rugged_m);
    host_shot shot = shot_from(shared, (wlk_point){0, 1200, 0}, -25, 0);
    make_contrary(&shot.camera, 1, 1500);
    shot.pole_columns[1] = SIDE / 2;
    shot.pole_depth = 0.5f;
    shoot(shared, &shot, 1, shared->pixels);
    const double pole = (double)shared->pixels[0][2][1];
    for (int row = 0; row < SIDE; row++) {
        assert_near(shared->pixels[row][2][1], pole, 0.01 * pole);
    }
}

TEST(two_views_share_the_hosts_images_and_change_size_with_no_new_memory) {
    static float both[SIDE + 5][2 * SIDE + 3][4];
    static float other[SIDE][SIDE][4];
    scene *shared = *state;
    set_smooth_land(shared, rugged_m);
    host_shot shots[2] = {shot_from(shared, (wlk_point){0, 1200, 0}, -15, 0),
                          shot_from(shared, (wlk_point){0, 1200, 0}, -70, 0)};
    shoot(shared, shots, 1, shared->pixels);
    shots[0].image_px[0] = 2 * SIDE + 3;
    shots[0].image_px[1] = SIDE + 5;
    shots[0].camera.corner_px[0] = SIDE + 3;
    shots[0].camera.corner_px[1] = 5;
    shots[1].view = shared->views[1];
    shots[1].camera.corner_px[0] = 3;
    shots[1].camera.largest_px[0] = shots[1].camera.largest_px[1] = SIDE;
    shoot(shared, shots, 2, both);
    for (int row = 0; row < SIDE; row++) {
        memcpy(other[row], both[row + 5][SIDE + 3], sizeof other[row]);
    }
    assert_int_equal(count_unlike(shared, other, false, 0.02f), 0);

    uint64_t bytes = 0;
    for (int frame = 0; frame < 8; frame++) { // the first few free what earlier pictures used
        shots[1].camera.width -= frame > 4 ? 7 : 0;
        shoot(shared, shots, 2, both);
        const uint64_t now = wlk_renderer_memory_bytes(host_renderer(painter_host(shared->painter)));
        assert_true(frame <= 4 || now == bytes);
        bytes = now;
    }
}

// The broadest pattern repeats after 131,072 m. A float at 6,400 km cannot tell places 0.5 m apart.
TEST(the_ground_far_from_the_origin_is_as_steady_as_near_it) {
    static float other[SIDE][SIDE][4];
    scene *shared = *state;
    assert_ok(wlk_world_set(shared->world, "terrain.kind", "none"));
    for (int step = 0; step < 2; step++) {
        host_shot shot = shot_from(shared, (wlk_point){10.013 + 0.11 * step, 1.7, 20.4}, -30, 0);
        shoot(shared, &shot, 1, shared->pixels);
        assert_true(step == 0 || count_unlike(shared, other, false, 0.01f) > SIDE * SIDE / 4);
        shot.camera.origin.x += 49 * 131072.0;
        shot.focus = shot.camera.origin;
        shoot(shared, &shot, 1, other);
        assert_in_range(count_unlike(shared, other, false, 0.01f), 0, SIDE * SIDE / 100);
    }
}

// Looks straight down on a square about a focus on the ground.
static void draw_map(scene *shared, double x, double z, double side_m, wlk_layer layer, void *pixels) {
    const wlk_point focus = {x, ground_m(shared, x, z), z};
    host_shot shot = shot_from(shared, (wlk_point){x, focus.y + MAP_HEIGHT_M, z}, -90, layer);
    shot.focus = focus;
    assert_ok(wlk_camera_orthographic(&shot.camera, side_m, 2 * MAP_HEIGHT_M));
    shoot(shared, &shot, 1, pixels);
}

// How far the drawn ground is from the foot of a post, at worst.
static double worst_post_m(scene *shared, double x, double z) {
    const double side_m = 4;
    draw_map(shared, x, z, side_m, WLK_LAYER_DEPTH, shared->pixels);
    const double eye_m = ground_m(shared, x, z) + MAP_HEIGHT_M;
    double worst_m = 0;
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        wlk_ground ground = {.size = sizeof ground};
        assert_ok(wlk_ground_at(shared->world, x + off_middle(pixel % SIDE, side_m),
                                z + off_middle(pixel / SIDE, side_m), &ground));
        const double drawn_m = eye_m - (double)shared->pixels[pixel / SIDE][pixel % SIDE][0];
        worst_m = fmax(worst_m, fabs(drawn_m - ground.height_m));
    }
    return worst_m;
}

TEST(posts_near_the_focus_stand_on_the_drawn_crags_and_hummocks) {
    scene *shared = *state;
    set_land(shared, ridge_m);
    uint64_t draws = 300;
    for (int shot = 0; shot < 8; shot++) {
        const double x = between(&draws, -720, -280);
        assert_near(worst_post_m(shared, x, between(&draws, -2500, 2500)), 0, 0.05);
    }
}

static void lay_bare_meadows(scene *shared) {
    static const char *const SETTINGS[][2] = {
        {"terrain.aridity", "0"}, {"terrain.farmland", "0"}, {"plants.forest", "0"}, {"plants.shrubs", "0"}};
    for (size_t index = 0; index < COUNT_OF(SETTINGS); index++) {
        assert_ok(wlk_world_set(shared->world, SETTINGS[index][0], SETTINGS[index][1]));
    }
    assert_ok(wlk_world_set_time(shared->world, EQUINOX_NOON));
}

// At how many of nine places. A material may move an edge by a metre or two.
static int soil_round(const scene *shared, double x, double z) {
    int count = 0;
    for (int south_m = -2; south_m <= 2; south_m += 2) {
        for (int east_m = -2; east_m <= 2; east_m += 2) {
            wlk_ground ground = {.size = sizeof ground};
            assert_ok(wlk_ground_at(shared->world, x + east_m, z + south_m, &ground));
            count += ground.kind == WLK_GROUND_SOIL;
        }
    }
    return count;
}

// The stone is made blue. Scree thins into the turf, so each strays into the other.
TEST(the_picture_shows_turf_where_the_query_finds_soil) {
    const double side_m = 200;
    scene *shared = *state;
    set_land(shared, ridge_m);
    lay_bare_meadows(shared);
    assert_ok(wlk_world_set(shared->world, "ground.rock_colors", "4060c0"));
    int counts[2][2] = {{0}};
    for (int shot = 0; shot < 3; shot++) {
        const double x = -300 - 200.0 * shot;
        const double z = 500.0 * shot;
        draw_map(shared, x, z, side_m, 0, shared->pixels);
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            const float *color = shared->pixels[pixel / SIDE][pixel % SIDE];
            const int soil =
                soil_round(shared, x + off_middle(pixel % SIDE, side_m), z + off_middle(pixel / SIDE, side_m));
            counts[soil > 0][color[1] > color[2]] += soil == 0 || soil == 9;
        }
    }
    assert_ok(wlk_world_set(shared->world, "ground.rock_colors", "auto"));
    for (int soil = 0; soil < 2; soil++) {
        assert_in_range(counts[soil][soil], SIDE * SIDE / 2, 3 * SIDE * SIDE);
        assert_in_range(counts[soil][!soil], 0, counts[soil][soil] / (soil ? 4 : 9));
    }
}

// The pit is deeper than any land before it. A change of climate then makes the renderer survey everything.
TEST(an_edit_is_drawn_as_a_new_survey_would_draw_it) {
    static const float HEIGHTS_M[2][6] = {{70, 80, 40, 0, -30, -40}, {60, 90, 30, 0, -35, -30}};
    static float mended[SIDE][SIDE][4];
    scene *shared = *state;
    set_land(shared, ridge_m);
    lay_bare_meadows(shared);
    assert_ok(wlk_world_set_time(shared->world, EQUINOX_NOON - 4 * HOUR));
    draw_map(shared, 600, 0, 320, 0, shared->pixels);
    const wlk_terrain_edit edit = {sizeof edit, 60, 47, 6, 2, .heights_m = HEIGHTS_M[0]};
    assert_ok(wlk_world_edit_terrain(shared->world, &edit));
    draw_map(shared, 600, 0, 320, 0, mended);
    assert_in_range(count_unlike(shared, mended, false, 0.25f), SIDE * SIDE / 5, SIDE * SIDE);
    assert_near(worst_post_m(shared, 540, 20), 0, 0.05);
    assert_ok(wlk_world_set(shared->world, "terrain.aridity", "0.001"));
    draw_map(shared, 600, 0, 320, 0, shared->pixels);
    assert_in_range(count_unlike(shared, mended, false, 0.25f), 0, SIDE * SIDE / 20);
}

// The sun grazes the cliff. Where a ray toward it meets a crag, the picture is darker than where none does, among
// faces that all turn to it.
TEST(crags_cast_shadows_where_a_ray_to_the_sun_meets_them) {
    const double side_m = 96;
    const double x = -600;
    scene *shared = *state;
    set_land(shared, ridge_m);
    lay_bare_meadows(shared);
    assert_ok(wlk_world_set_time(shared->world, EQUINOX_NOON - 3 * HOUR / 2));
    wlk_sun sun = {.size = sizeof sun};
    assert_ok(wlk_world_sun(shared->world, &sun));
    const double up = wlk_radians(sun.elevation_deg);
    const double round = wlk_radians(sun.azimuth_deg);
    const wlk_point way = {sin(round) * cos(up), sin(up), -cos(round) * cos(up)};
    draw_map(shared, x, 0, side_m, 0, shared->pixels);
    double sums[2] = {0};
    double counts[2] = {0};
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        wlk_point at = {x + off_middle(pixel % SIDE, side_m), 0, off_middle(pixel / SIDE, side_m)};
        wlk_ground ground = {.size = sizeof ground};
        double met_m = 0;
        assert_ok(wlk_ground_at(shared->world, at.x, at.z, &ground));
        at.y = ground.height_m + 0.1;
        assert_ok(wlk_ground_ray(shared->world, at, way, 500, &met_m));
        const double facing =
            (double)ground.normal[0] * way.x + (double)ground.normal[1] * way.y + (double)ground.normal[2] * way.z;
        if (facing > 0.25 && facing < 0.6) {
            sums[met_m < 500] += (double)shared->pixels[pixel / SIDE][pixel % SIDE][1];
            counts[met_m < 500]++;
        }
    }
    assert_true(counts[0] > 20 && counts[1] > 20);
    assert_between(sums[1] / counts[1] / (sums[0] / counts[0]), 0.05, 0.6);
}

TEST(external_ground_is_not_drawn_nor_are_its_rocks) {
    scene *shared = *state;
    set_land(shared, rugged_m);
    assert_ok(wlk_world_set(shared->world, "rocks.cover", "0.2"));
    assert_ok(wlk_world_set(shared->world, "terrain.external", "true"));
    draw(shared, (picture_pose){{0, ground_m(shared, 0, 0) + 5, 0}, 0, -60, 60}, WLK_LAYER_DEPTH);
    assert_ok(wlk_world_set(shared->world, "terrain.external", "false"));
    assert_ok(wlk_world_set(shared->world, "rocks.cover", "0"));
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        assert_true(shared->pixels[pixel / SIDE][pixel % SIDE][0] == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_drawn_ground_lies_at_the_queried_height_on_the_grid_and_beyond),
        cmocka_unit_test(level_ground_reaches_the_horizon_of_a_sphere_from_any_height),
        cmocka_unit_test(a_ridge_casts_a_shadow_as_long_as_the_sun_is_low),
        cmocka_unit_test(an_orthographic_view_of_any_size_and_pitch_draws_the_ground_to_two_pixels),
        cmocka_unit_test(a_plane_under_the_land_never_shows_through_a_crack),
        cmocka_unit_test(the_land_goes_on_past_a_finite_far_plane_in_a_mirrored_off_axis_view),
        cmocka_unit_test(the_hosts_geometry_hides_the_land_on_both_sides_of_the_far_plane),
        cmocka_unit_test(two_views_share_the_hosts_images_and_change_size_with_no_new_memory),
        cmocka_unit_test(the_ground_far_from_the_origin_is_as_steady_as_near_it),
        cmocka_unit_test(posts_near_the_focus_stand_on_the_drawn_crags_and_hummocks),
        cmocka_unit_test(the_picture_shows_turf_where_the_query_finds_soil),
        cmocka_unit_test(an_edit_is_drawn_as_a_new_survey_would_draw_it),
        cmocka_unit_test(crags_cast_shadows_where_a_ray_to_the_sun_meets_them),
        cmocka_unit_test(external_ground_is_not_drawn_nor_are_its_rocks),
    };
    return cmocka_run_group_tests(tests, open_scene, close_scene);
}
