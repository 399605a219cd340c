#include "check.h"
#include "host/host.h"

#include <welkin/debug.h>
#include <welkin/vulkan.h>

enum {
    SIDE = 16
};

typedef struct rig {
    wlk_world *world;
    host *host;
    wlk_view *view;
} rig;

static int open_rig(void **state) {
    static rig r;
    *state = &r;
    return wlk_world_create(NULL, &r.world) || wlk_world_set(r.world, "weather.preset", "clear") ||
           host_create(r.world, "vulkan", &r.host) || wlk_view_create(host_renderer(r.host), &r.view);
}

static int close_rig(void **state) {
    rig *r = *state;
    wlk_view_destroy(r->view);
    host_destroy(r->host);
    wlk_world_destroy(r->world);
    return 0;
}

static host_shot looking_down(const rig *r) {
    host_shot shot = {.view = r->view, .focus = {0, 100, 0}, .layer = WLK_LAYER_DEPTH, .output = WLK_FORMAT_RGBA32F};
    assert_ok(wlk_camera_look(&shot.camera, shot.focus, 0, -90, 2, SIDE, SIDE));
    return shot;
}

static float middle_depth_m(const rig *r, const host_shot *shot) {
    float pixels[SIDE][SIDE][4];
    assert_ok(host_draw(r->host, shot));
    assert_ok(host_read(r->host, pixels));
    return pixels[SIDE / 2][SIDE / 2][0];
}

TEST(the_view_matrix_may_hold_part_of_the_position) {
    host_shot shot = looking_down(*state);
    assert_near(middle_depth_m(*state, &shot), 100, 0.1);
    shot.camera.view[14] = -50;
    assert_near(middle_depth_m(*state, &shot), 150, 0.1);
}

TEST(a_wrong_camera_is_refused_by_name_and_does_no_harm) {
    rig *r = *state;
    const host_shot good = looking_down(r);
    static const char *const NAMES[] = {"depth_range", "depth_order", "image_origin",    "view is not finite",
                                        "singular",    "opposite",    "wlk_camera.size", "eye",
                                        "quality",     "focus"};
    host_shot shots[COUNT_OF(NAMES)];
    for (size_t i = 0; i < COUNT_OF(shots); i++) {
        shots[i] = good;
    }
    shots[0].camera.depth_range = 0;
    shots[1].camera.depth_order = 0;
    shots[2].camera.image_origin = 0;
    shots[3].camera.view[5] = NAN;
    shots[4].camera.projection[0] = 0;
    shots[5].camera.depth_order = WLK_DEPTH_NEAR_IS_LESS;
    shots[6].camera.size = 0;
    shots[7].camera.origin.x = 1e300;
    shots[8].quality = 9;
    shots[9].focus.z = (double)NAN;
    for (size_t i = 0; i < COUNT_OF(shots); i++) {
        assert_refused(host_draw(r->host, &shots[i]), WLK_INVALID, NAMES[i]);
    }
    assert_near(middle_depth_m(r, &good), 100, 0.1);
}

TEST(stages_out_of_order_and_wrong_images_are_refused) {
    rig *r = *state;
    const host_shot shot = looking_down(r);
    assert_ok(host_draw(r->host, &shot));
    wlk_image image = {sizeof image, WLK_FORMAT_RGBA8, SIDE, SIDE, .handle = 1, .view = 1};
    assert_refused(wlk_view_sky(r->view, &image, &image, NULL), WLK_INVALID, "`color` must be RGBA16F");
    image.format = WLK_FORMAT_RGBA16F;
    image.width--;
    assert_refused(wlk_view_sky(r->view, &image, &image, NULL), WLK_INVALID, "15 x 16");
    image.width++;
    image.layout_after = VK_IMAGE_LAYOUT_GENERAL;
    image.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    assert_refused(wlk_view_overlay(r->view, &image, NULL), WLK_INVALID, "VK_IMAGE_USAGE_STORAGE_BIT");
    assert_refused(wlk_view_layer(r->view, 0, &image, NULL), WLK_INVALID, "layer");
    assert_refused(wlk_renderer_prepare(host_renderer(r->host), &(wlk_frame){sizeof(wlk_frame), .number = 1}, NULL),
                   WLK_INVALID, "frame number 1");

    wlk_view *idle = NULL;
    assert_ok(wlk_view_create(host_renderer(r->host), &idle));
    assert_refused(wlk_view_sky(idle, &image, &image, NULL), WLK_INVALID, "wlk_view_begin()");
    wlk_view_destroy(idle);
}

TEST(jitter_covers_the_pixel_evenly) {
    int quarters[4] = {0};
    wlk_camera camera;
    for (uint32_t i = 0; i < 64; i++) {
        wlk_camera_jitter(&camera, 4000000000U + i);
        assert_between(fmaxf(fabsf(camera.jitter_px[0]), fabsf(camera.jitter_px[1])), 0, 0.5);
        quarters[2 * (camera.jitter_px[0] > 0) + (camera.jitter_px[1] > 0)]++;
    }
    for (int i = 0; i < 4; i++) {
        assert_in_range(quarters[i], 13, 19);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_view_matrix_may_hold_part_of_the_position),
        cmocka_unit_test(a_wrong_camera_is_refused_by_name_and_does_no_harm),
        cmocka_unit_test(stages_out_of_order_and_wrong_images_are_refused),
        cmocka_unit_test(jitter_covers_the_pixel_evenly),
    };
    return cmocka_run_group_tests(tests, open_rig, close_rig);
}
