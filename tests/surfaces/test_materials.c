// A host's images of materials, in each format and in its own axes.
#include "check.h"

#include "../render/rival_camera.h"
#include "host/backend.h"

enum {
    SIDE = 16,
    PIXELS = SIDE * SIDE
};

typedef struct materials {
    bool narrow;
    float normal; // in each channel
} materials;

static struct {
    wlk_world *world;
    host *host;
    wlk_view *view;
} lab;

// The rain drives from the north.
static int set_up(__attribute__((unused)) void **state) {
    assert_ok(wlk_world_create(NULL, &lab.world));
    assert_ok(wlk_world_set(lab.world, "storms.enabled", "false"));
    assert_ok(wlk_world_set(lab.world, "weather.preset", "rain"));
    assert_ok(wlk_world_set(lab.world, "weather.wind_from_deg", "0"));
    assert_ok(wlk_world_set(lab.world, "weather.wind_speed_ms", "12"));
    assert_ok(wlk_world_skip(lab.world, 3600));
    assert_ok(host_create(lab.world, "vulkan", &lab.host));
    assert_ok(wlk_view_create(host_renderer(lab.host), &lab.view));
    return 0;
}

static int tear_down(__attribute__((unused)) void **state) {
    wlk_view_destroy(lab.view);
    host_destroy(lab.host);
    wlk_world_destroy(lab.world);
    return 0;
}

static wlk_status fill_materials(void *user, const host_pass *pass) {
    const materials *given = user;
    void *device = host_device(pass->host, HOST_VULKAN);
    HOST_VULKAN_DRIVER.clear(device, HOST_NORMALS, given->normal);
    HOST_VULKAN_DRIVER.clear(device, HOST_ALBEDO, 0.6f);
    HOST_VULKAN_DRIVER.clear(device, HOST_FINISH, 1);
    return WLK_OK;
}

// Of a slope that faces east, north and up alike: (1, 1, 1) in all axes but Welkin's own. `given` may be null.
static double wetness(wlk_axes axes, materials *given) {
    const conventions rules = {
        {sizeof(wlk_space), axes, 1}, WLK_DEPTH_ZERO_TO_ONE, WLK_DEPTH_REVERSED, WLK_ORIGIN_TOP, 0};
    const rival_pose pose = {.eye = {0, 10, 0}, .heading_deg = 225, .pitch_deg = -35.264, .fov_deg = 40};
    const host_shot shot = {.view = lab.view,
                            .camera = rival_camera(&rules, &pose, SIDE, SIDE),
                            .focus = rival_point(&rules, pose.eye),
                            .quality = WLK_QUALITY_LOW,
                            .omit = WLK_OMIT_CLOUDS | WLK_OMIT_FOG,
                            .layer = WLK_LAYER_WETNESS,
                            .output = WLK_FORMAT_RGBA32F,
                            .draw_opaque = given ? fill_materials : NULL,
                            .user = given,
                            .pole_columns = {0, SIDE},
                            .pole_depth = rival_depth(&rules, 3),
                            .draws_materials = given != NULL,
                            .narrow_materials = given && given->narrow};
    float pixels[PIXELS][4];
    assert_ok(wlk_renderer_set_space(host_renderer(lab.host), &rules.space));
    assert_ok(host_draw(lab.host, &shot));
    assert_ok(host_read(lab.host, pixels));
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        sum += (double)pixels[i][0];
    }
    return sum / PIXELS;
}

TEST(every_format_and_axes_give_the_wetness_that_the_depth_does) {
    const double from_depth = wetness(WLK_AXES_Y_UP_RIGHT_HANDED, NULL);
    const double facing_south = wetness(WLK_AXES_Y_UP_RIGHT_HANDED, &(materials){false, 0.6f});
    print_message("%.3f, and %.3f facing south\n", from_depth, facing_south);
    assert_between(from_depth - facing_south, 0.1, 1);
    for (wlk_axes axes = WLK_AXES_Y_UP_LEFT_HANDED; axes <= WLK_AXES_Z_UP_LEFT_HANDED; axes++) {
        assert_near(wetness(axes, NULL), from_depth, 0.01);
        assert_near(wetness(axes, &(materials){false, 0.6f}), from_depth, 0.01);
        assert_near(wetness(axes, &(materials){true, 0.8f}), from_depth, 0.01);
    }
}

TEST(rgba8_holds_an_underside_which_stays_dry) {
    assert_near(wetness(WLK_AXES_Z_UP_RIGHT_HANDED, &(materials){true, 0.2f}), 0, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_and_axes_give_the_wetness_that_the_depth_does),
        cmocka_unit_test(rgba8_holds_an_underside_which_stays_dry),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
