// One scene of props, seen from straight above by day and by night.
#include "tiny_model.h"

#include "picture/angle.h"
#include "props/props.h"
#include <welkin/light.h>

#define SIDE 64
#define EYE_M 160.0
#define SPAN_M 32.0
#define DAY "2026-06-21T07:30"
#define DUSK "2026-06-21T19:36" // the sun has set, and the sky still outshines the lamps
#define NIGHT "2026-06-21T23:30"
#define TABLE_ALBEDO 0.5
#define BOUNCE 0.22 // as in occlusion.glsl

enum {
    RED,
    GREEN,
    BLUE
};

// Each lamp over the table has a channel to itself. The lower pane is listed last, so only sorting puts it behind.
static const char SCENE[] =
    "place: {latitude_deg: 40, longitude_deg: 0, elevation_m: 0}\n"
    "weather: {preset: clear, cloud_cover: 0}\n"
    "meshes: [{file: tiny.gltf, position: [6, 0, 6], scale: 4}]\n"
    "boxes:\n"
    "  - {center: [0, 2, -6], half_extents: [2, 2, 2]}\n"
    "  - {center: [-9, 0.5, 9], half_extents: [6, 0.5, 6], roughness: 1}\n"
    "  - {center: [10, 3, -12], half_extents: [2, 0.1, 2], color: [1, 0, 0], opacity: 0.8}\n"
    "  - {center: [10, 1, -12], half_extents: [2, 0.1, 2], color: [0, 0, 1], opacity: 0.8}\n"
    "lights:\n"
    "  - {kind: point, position: [-9, 4, 9], color: [1, 0, 0], lumens: 212.6}\n"
    "  - {kind: spot, position: [-9, 5, 9], color: [0, 1, 0], lumens: 715.2, inner_cone_deg: 20}\n"
    "  - {kind: rectangle, position: [-9, 3, 9], color: [0, 0, 1], lumens: 72.2, size: [6, 1]}\n";
#define CHANNEL_LUMENS 1000.0

typedef struct picture {
    float rgba[SIDE][SIDE][4];
} picture;

typedef struct stage {
    host *host;
    wlk_view *view;
    props *props;
} stage;

static wlk_world *world;
static wlk_scene *scene;
static stage vulkan;
static picture by_day;

static stage open_stage(const char *backend) {
    stage made = {0};
    assert_ok(props_load(scene, world, &made.props));
    assert_ok(host_create(world, backend, &made.host));
    assert_ok(wlk_view_create(host_renderer(made.host), &made.view));
    assert_ok(props_upload(made.props, made.host));
    return made;
}

static void close_stage(const stage *used) {
    props_destroy(used->props);
    wlk_view_destroy(used->view);
    host_destroy(used->host);
}

static host_shot shot_at(const stage *on, const char *time) {
    host_shot shot = {.view = on->view,
                      .camera.size = sizeof shot.camera,
                      .focus = {0, EYE_M, 0},
                      .quality = WLK_QUALITY_LOW,
                      .frame_flags = WLK_FRAME_SETTLE,
                      .omit = WLK_OMIT_CLOUDS,
                      .output = WLK_FORMAT_RGBA32F};
    assert_ok(wlk_world_set(world, "clock.start", time));
    assert_ok(wlk_camera_look(&shot.camera, shot.focus, 0, -90, 2 * atan(SPAN_M / 2 / EYE_M) / DEGREE, SIDE, SIDE));
    shot.camera.flags = WLK_CAMERA_CUT | WLK_CAMERA_STILL;
    return shot;
}

static void draw(const stage *on, host_shot shot, props *shown, void *pixels) {
    props_join(shown, &shot);
    assert_ok(host_draw(on->host, &shot));
    assert_ok(host_read(on->host, pixels));
}

static double pixel_m(double height_m) {
    return SPAN_M / SIDE * (EYE_M - height_m) / EYE_M;
}

static const float *seen_at(const picture *seen, double x, double y, double z) {
    return seen->rgba[(int)(SIDE / 2.0 + z / pixel_m(y))][(int)(SIDE / 2.0 + x / pixel_m(y))];
}

static int set_up(__attribute__((unused)) void **state) {
    wlk_settings *settings = NULL;
    (void)write_tiny_model();
    assert_ok(wlk_settings_create(NULL, &settings));
    assert_ok(wlk_scene_read(write_text(SCRATCH "scene.yaml", SCENE), settings, NULL, &scene));
    assert_ok(wlk_world_create(&(wlk_world_desc){.size = sizeof(wlk_world_desc), .settings = settings}, &world));
    wlk_settings_destroy(settings);
    vulkan = open_stage("vulkan");
    draw(&vulkan, shot_at(&vulkan, DAY), vulkan.props, &by_day);
    return 0;
}

static int tear_down(__attribute__((unused)) void **state) {
    close_stage(&vulkan);
    wlk_world_destroy(world);
    wlk_scene_destroy(scene);
    return 0;
}

TEST(boxes_and_meshes_lie_at_their_depths) {
    static picture depth;
    host_shot shot = shot_at(&vulkan, DAY);
    shot.layer = WLK_LAYER_DEPTH;
    draw(&vulkan, shot, vulkan.props, &depth);
    assert_near(seen_at(&depth, 0, 4, -6)[0], hypot(EYE_M - 4, 6), 0.03);
    assert_near(seen_at(&depth, 8, 4, 8)[0], hypot(EYE_M - 4, hypot(8, 8)), 0.03);
    assert_near(seen_at(&depth, 3, 0, -6)[0], hypot(EYE_M, hypot(3, 6)), 0.03);
}

TEST(a_box_leaves_only_the_sky_to_light_the_ground_behind_it) {
    static picture bare;
    wlk_light light = {.size = sizeof light};
    float sky_lux[3];
    draw(&vulkan, shot_at(&vulkan, DAY), NULL, &bare);
    assert_ok(wlk_renderer_light(host_renderer(vulkan.host), &light));
    wlk_light_ambient_lux(&light, (float[]){0, 1, 0}, sky_lux);
    const float sun_lux = light.sun_lux_after_clouds * light.sun_color[GREEN] * light.sun_direction[1];
    const double x = (double)(-4 * light.sun_direction[0] / light.sun_direction[1]);
    const double z = (double)(-4 * light.sun_direction[2] / light.sun_direction[1]);
    assert_near(seen_at(&by_day, x, 0, z - 6)[GREEN] / seen_at(&bare, x, 0, z - 6)[GREEN],
                sky_lux[GREEN] / (sky_lux[GREEN] + sun_lux), 0.08);
    assert_near(seen_at(&by_day, -x, 0, -z - 6)[GREEN] / seen_at(&bare, -x, 0, -z - 6)[GREEN], 1, 0.01);
    assert_near(seen_at(&by_day, -9, 1, 9)[GREEN] / (sky_lux[GREEN] + sun_lux), TABLE_ALBEDO / PI, 0.01);
}

// The form factor from level ground to a wall that faces it, 4 m wide and as high, `away_m` before its middle.
static double wall_share(double away_m) {
    const double slant_m = hypot(away_m, 4);
    return (atan(2 / away_m) - away_m / slant_m * atan(2 / slant_m)) / PI;
}

TEST(a_wall_hides_its_share_of_the_sky_and_an_open_top_keeps_all) {
    static picture bare;
    static picture seen;
    wlk_light light = {.size = sizeof light};
    float sky_lux[3];
    draw(&vulkan, shot_at(&vulkan, DUSK), NULL, &bare);
    draw(&vulkan, shot_at(&vulkan, DUSK), vulkan.props, &seen);
    assert_ok(wlk_renderer_light(host_renderer(vulkan.host), &light));
    wlk_light_ambient_lux(&light, (float[]){0, 1, 0}, sky_lux);
    for (int i = 0; i < 4; i++) {
        const double away_m = 0.75 + i;
        double left = 0; // on opposite sides of the box, since the sky is brighter in the west
        for (int side = -1; side <= 1; side += 2) {
            const double x = side * (2 + away_m);
            left += (double)(seen_at(&seen, x, 0, -6)[GREEN] / seen_at(&bare, x, 0, -6)[GREEN]) / 2;
        }
        assert_near(left, 1 - (1 - BOUNCE) * wall_share(away_m), 0.05);
    }
    assert_near(seen_at(&seen, 0, 4, -6)[GREEN] / sky_lux[GREEN], TABLE_ALBEDO / PI, 0.01);
}

TEST(a_mesh_shows_its_texture_times_its_colour) {
    const float *seen = seen_at(&by_day, 8, 4, 8);
    assert_between(seen[BLUE] / seen[RED], 4, 8);
}

TEST(the_nearer_pane_covers_the_farther) {
    const float *seen = seen_at(&by_day, 10, 3, -12);
    assert_between(seen[RED] / seen[BLUE], 3, 7);
}

// Sums the rectangle as a grid of small Lambertian sources.
static double rectangle_lux(double x, double z) {
    double sum = 0;
    for (int i = 0; i < 60; i++) {
        for (int j = 0; j < 10; j++) {
            sum += 2 * 2 / pow(pow(x - (i - 29.5) / 10, 2) + pow(z - (j - 4.5) / 10, 2) + 2 * 2, 2);
        }
    }
    return CHANNEL_LUMENS / PI * sum / 600;
}

TEST(lamps_give_their_lumens_by_the_inverse_square) {
    static picture night;
    host_shot shot = shot_at(&vulkan, NIGHT);
    shot.camera.pre_exposure = 1;
    draw(&vulkan, shot, vulkan.props, &night);
    double spot_lumens = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE;
        const double x = (i % SIDE + 0.5 - SIDE / 2.0) * pixel_m(1) + 9;
        const double z = (row + 0.5 - SIDE / 2.0) * pixel_m(1) - 9;
        const float *seen = night.rgba[row][i % SIDE];
        if (hypot(x, z) < 4.5) {
            const double point_lux = CHANNEL_LUMENS / (4 * PI) * 3 / pow(x * x + z * z + 3 * 3, 1.5);
            assert_near((double)seen[RED] * PI / TABLE_ALBEDO / point_lux, 1, 0.05);
            assert_near((double)seen[BLUE] * PI / TABLE_ALBEDO / rectangle_lux(x, z), 1, 0.05);
            spot_lumens += (double)seen[GREEN] * PI / TABLE_ALBEDO * pixel_m(1) * pixel_m(1);
        }
    }
    assert_near(spot_lumens / CHANNEL_LUMENS, 1, 0.05);
}

// Of the picture by day, within an image `width` wide.
static double mean_difference(const float *corner, size_t width) {
    double difference = 0;
    double whole = 0;
    for (size_t row = 0; row < SIDE; row++) {
        for (size_t i = 0; i < SIDE * 4; i++) {
            const float wanted = by_day.rgba[row][i / 4][i % 4];
            difference += (double)fabsf(corner[row * width * 4 + i] - wanted);
            whole += (double)wanted;
        }
    }
    return difference / whole;
}

TEST(a_viewport_and_ordinary_depth_give_the_same_picture) {
    static float wide[SIDE + 4][SIDE + 8][4];
    host_shot shot = shot_at(&vulkan, DAY);
    memcpy(shot.image_px, (uint32_t[]){SIDE + 8, SIDE + 4}, sizeof shot.image_px);
    memcpy(shot.camera.corner_px, (uint32_t[]){8, 4}, sizeof shot.camera.corner_px);
    shot.camera.depth_order = WLK_DEPTH_NEAR_IS_LESS;
    shot.camera.depth_range = WLK_DEPTH_MINUS_ONE_TO_ONE;
    shot.camera.projection[10] = -(1000.0f + 50) / (1000 - 50);
    shot.camera.projection[14] = -2.0f * 1000 * 50 / (1000 - 50);
    draw(&vulkan, shot, vulkan.props, wide);
    assert_between(mean_difference(wide[4][8], SIDE + 8), 0, 0.01);
}

TEST(opengl_draws_them_as_vulkan_does) {
#ifdef HOST_HAS_OPENGL
    static picture seen;
    const stage opengl = open_stage("opengl");
    draw(&opengl, shot_at(&opengl, DAY), opengl.props, &seen);
    close_stage(&opengl);
    assert_between(mean_difference(seen.rgba[0][0], SIDE), 0, 0.01);
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_and_meshes_lie_at_their_depths),
        cmocka_unit_test(a_box_leaves_only_the_sky_to_light_the_ground_behind_it),
        cmocka_unit_test(a_wall_hides_its_share_of_the_sky_and_an_open_top_keeps_all),
        cmocka_unit_test(a_mesh_shows_its_texture_times_its_colour),
        cmocka_unit_test(the_nearer_pane_covers_the_farther),
        cmocka_unit_test(lamps_give_their_lumens_by_the_inverse_square),
        cmocka_unit_test(a_viewport_and_ordinary_depth_give_the_same_picture),
        cmocka_unit_test(opengl_draws_them_as_vulkan_does),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
