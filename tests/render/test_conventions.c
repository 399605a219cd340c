// Each test runs on every back end.
#include "check.h"
#include "host/host.h"
#include "render/rival_camera.h"

enum {
    WIDTH = 64,
    HEIGHT = 36,
    WIDE = 2 * WIDTH + 8,
    TALL = HEIGHT + 5
};

typedef struct rig {
    wlk_world *world;
    host *host;
    wlk_view *views[2];
} rig;

typedef struct picture {
    uint32_t width, height;
    float rgba[WIDE * TALL][4];
} picture;

#define SPACE(axes, unit)                                                                                              \
    { sizeof(wlk_space), WLK_AXES_##axes##_HANDED, unit }

static const conventions OWN = {SPACE(Y_UP_RIGHT, 1), WLK_DEPTH_ZERO_TO_ONE, WLK_DEPTH_REVERSED, WLK_ORIGIN_TOP, 0};
static const rival_pose POSE = {.eye = {300, 200, -700}, .origin = {300, 200, -700}, 70, 12, 50, 0};

static picture drawn, wanted;

static int open_on(const char *backend, void **state) {
    static rig r;
    *state = &r;
    return wlk_world_create(NULL, &r.world) || host_create(r.world, backend, &r.host) ||
           wlk_view_create(host_renderer(r.host), &r.views[0]) || wlk_view_create(host_renderer(r.host), &r.views[1]);
}

static int open_vulkan(void **state) {
    return open_on("vulkan", state);
}

static int open_opengl(void **state) {
    return open_on("opengl", state);
}

static int close_rig(void **state) {
    rig *r = *state;
    wlk_view_destroy(r->views[0]);
    wlk_view_destroy(r->views[1]);
    host_destroy(r->host);
    wlk_world_destroy(r->world);
    return 0;
}

static host_shot shot_of(const rig *r, const conventions *rules, const rival_pose *pose, uint32_t flags) {
    assert_ok(wlk_renderer_set_space(host_renderer(r->host), &rules->space));
    host_shot shot = {.view = r->views[0],
                      .camera = rival_camera(rules, pose, WIDTH, HEIGHT),
                      .focus = rival_point(rules, pose->eye),
                      .quality = WLK_QUALITY_LOW,
                      .output = WLK_FORMAT_RGBA32F};
    shot.camera.flags = flags;
    return shot;
}

static void draw(const rig *r, const host_shot *shots, uint32_t count, picture *result) {
    result->width = shots->image_px[0] ? shots->image_px[0] : shots->camera.width;
    result->height = shots->image_px[1] ? shots->image_px[1] : shots->camera.height;
    assert_ok(host_draw_views(r->host, shots, count));
    assert_ok(host_read(r->host, result->rgba));
}

// The mean of so many jittered frames, so that the march's noise does not hide a difference.
static void draw_still(const rig *r, host_shot shot, uint32_t frames, picture *result) {
    for (uint32_t i = 0; i < frames; i++) {
        shot.camera.flags = WLK_CAMERA_STILL | (i ? 0 : WLK_CAMERA_CUT);
        draw(r, &shot, 1, result);
    }
}

// The mean absolute difference between `whole` and the part of `other` at a corner, as a share of the former's mean.
static double difference(const picture *whole, const picture *other, const uint32_t corner[2], bool flipped) {
    double apart = 0;
    double sum = 0;
    for (uint32_t i = 0; i < whole->width * whole->height; i++) {
        const uint32_t row = flipped ? whole->height - 1 - i / whole->width : i / whole->width;
        const float *theirs = other->rgba[(corner[1] + row) * other->width + corner[0] + i % whole->width];
        for (int channel = 0; channel < 3; channel++) {
            apart += fabs((double)whole->rgba[i][channel] - (double)theirs[channel]);
            sum += (double)whole->rgba[i][channel];
        }
    }
    return apart / sum;
}

static const uint32_t NO_CORNER[2] = {0, 0};

static host_shot with_box(host_shot shot, const conventions *rules) {
    shot.pole_columns[0] = 20;
    shot.pole_columns[1] = 30;
    shot.pole_depth = rival_depth(rules, 6000); // among the clouds, and hazy
    return shot;
}

TEST(every_convention_gives_one_picture) {
    static const conventions RIVALS[] = {
        {SPACE(Y_UP_RIGHT, 1), WLK_DEPTH_MINUS_ONE_TO_ONE, WLK_DEPTH_NEAR_IS_LESS, WLK_ORIGIN_BOTTOM, 3e5},
        {SPACE(Y_UP_LEFT, 0.3048), WLK_DEPTH_ZERO_TO_ONE, WLK_DEPTH_NEAR_IS_LESS, WLK_ORIGIN_TOP, 0},
        {SPACE(Z_UP_RIGHT, 1), WLK_DEPTH_MINUS_ONE_TO_ONE, WLK_DEPTH_REVERSED, WLK_ORIGIN_TOP, 3e5},
        {SPACE(Z_UP_LEFT, 0.01), WLK_DEPTH_ZERO_TO_ONE, WLK_DEPTH_REVERSED, WLK_ORIGIN_TOP, 0},
    };
    const rig *r = *state;
    static picture first; // the first back end's, to which the others are held
    draw_still(r, with_box(shot_of(r, &OWN, &POSE, 0), &OWN), 1, &drawn);
    if (first.width == 0) {
        first = drawn;
    }
    assert_between(difference(&first, &drawn, NO_CORNER, false), 0, 0.005);
    for (size_t i = 0; i < COUNT_OF(RIVALS); i++) {
        const bool flipped = RIVALS[i].image_origin == WLK_ORIGIN_BOTTOM; // the pattern of jitter is not
        const uint32_t frames = flipped ? 6 : 1;
        rival_pose pose = POSE;
        draw_still(r, with_box(shot_of(r, &OWN, &pose, 0), &OWN), frames, &wanted);
        pose.origin = (wlk_point){250, 0, -640};
        draw_still(r, with_box(shot_of(r, &RIVALS[i], &pose, 0), &RIVALS[i]), frames, &drawn);
        assert_between(difference(&wanted, &drawn, NO_CORNER, flipped), 0, flipped ? 0.025 : 0.005);
        assert_true(difference(&wanted, &drawn, NO_CORNER, !flipped) > 0.2);
    }
}

TEST(an_origin_that_shifts_changes_nothing_however_far_out) {
    const rig *r = *state;
    picture *results[2] = {&wanted, &drawn};
    for (int shifting = 0; shifting < 2; shifting++) {
        rival_pose pose = POSE;
        for (uint32_t i = 0; i < 4; i++) {
            pose.eye = pose.origin = (wlk_point){6.4e6 + 0.25 * i, 200, 0};
            pose.origin.z += shifting && i % 2 ? 10000 : 0;
            const host_shot shot = shot_of(r, &OWN, &pose, i ? 0 : WLK_CAMERA_CUT);
            draw(r, &shot, 1, results[shifting]);
        }
    }
    assert_between(difference(&wanted, &drawn, NO_CORNER, false), 0, 0.002);
}

TEST(each_eye_of_a_pair_equals_that_view_alone) {
    const rig *r = *state;
    static picture alone[2];
    host_shot eyes[2];
    for (uint32_t eye = 0; eye < 2; eye++) {
        rival_pose pose = POSE;
        pose.eye.z += eye ? 0.032 : -0.032;
        pose.off_axis = eye ? -0.2 : 0.2;
        eyes[eye] = shot_of(r, &OWN, &pose, WLK_CAMERA_CUT);
        eyes[eye].view = r->views[eye];
        eyes[eye].focus = POSE.eye;
    }
    assert_ok(wlk_world_set(r->world, "clock.scale", "1000"));
    assert_ok(wlk_world_set(r->world, "clock.sky_scale", "1000"));
    assert_ok(wlk_world_advance(r->world, 1.0 / 60));
    for (uint32_t eye = 0; eye < 2; eye++) {
        draw(r, &eyes[eye], 1, &alone[eye]);
        eyes[eye].image_px[0] = WIDE;
        eyes[eye].image_px[1] = TALL;
        eyes[eye].camera.corner_px[0] = 3 + eye * (WIDTH + 2);
        eyes[eye].camera.corner_px[1] = 1 + 3 * eye;
    }
    draw(r, eyes, 2, &drawn);
    for (uint32_t eye = 0; eye < 2; eye++) {
        assert_between(difference(&alone[eye], &drawn, eyes[eye].camera.corner_px, false), 0, 0.001);
    }
    assert_true(difference(&alone[0], &alone[1], NO_CORNER, false) > 0.05);
}

TEST(a_changing_resolution_keeps_its_history_and_its_memory) {
    const rig *r = *state;
    static picture fresh;
    host_shot shot = shot_of(r, &OWN, &POSE, WLK_CAMERA_CUT);
    draw(r, &shot, 1, &fresh);
    draw_still(r, shot, 4, &wanted);
    uint64_t bytes = 0;
    for (uint32_t i = 0; i <= 20; i++) {
        const uint32_t shrink = i % 2 + i % 4 / 3;
        shot.camera = rival_camera(&OWN, &POSE, WIDTH - 4 * shrink, HEIGHT - 2 * shrink);
        shot.camera.largest_px[0] = shot.image_px[0] = WIDTH + 16;
        shot.camera.largest_px[1] = shot.image_px[1] = HEIGHT + 4;
        draw(r, &shot, 1, &drawn);
        assert_true(i < 8 || wlk_renderer_memory_bytes(host_renderer(r->host)) == bytes);
        bytes = wlk_renderer_memory_bytes(host_renderer(r->host));
    }
    assert_true(difference(&wanted, &drawn, NO_CORNER, false) < 0.95 * difference(&wanted, &fresh, NO_CORNER, false));
}

TEST(quality_changes_between_frames_in_flight) {
    const rig *r = *state;
    host_shot shot = shot_of(r, &OWN, &POSE, WLK_CAMERA_CUT);
    draw_still(r, shot, 2, &wanted);
    for (shot.quality = WLK_QUALITY_HIGH; shot.quality >= WLK_QUALITY_LOW; shot.quality--) {
        shot.camera.flags = 0;
        shot.image_px[0] = WIDTH + (uint32_t)shot.quality; // a resize too
        assert_ok(host_draw(r->host, &shot));
    }
    shot.quality = WLK_QUALITY_LOW;
    draw(r, &shot, 1, &drawn);
    assert_between(difference(&wanted, &drawn, NO_CORNER, false), 0, 0.15);
}

static host_shot isometric(const rig *r, double back_m) {
    host_shot shot = shot_of(r, &OWN, &POSE, 0);
    shot.focus = (wlk_point){0};
    assert_ok(
        wlk_camera_look(&shot.camera, (wlk_point){0, 0.5 * back_m, sqrt(0.75) * back_m}, 0, -30, 45, WIDTH, HEIGHT));
    assert_ok(wlk_camera_orthographic(&shot.camera, 4000, back_m + 1e4));
    return shot;
}

TEST(an_orthographic_camera_sees_clear_ground_from_any_distance) {
    const rig *r = *state;
    draw_still(r, isometric(r, 100), 1, &wanted);
    draw_still(r, isometric(r, 50000), 1, &drawn);
    assert_between(difference(&wanted, &drawn, NO_CORNER, false), 0, 0.005);

    host_shot shot = isometric(r, 50000);
    double means[2] = {0};
    for (int shadow = 0; shadow < 2; shadow++) {
        shot.layer = shadow ? WLK_LAYER_CLOUD_SHADOW : WLK_LAYER_CLOUD_OPACITY;
        draw_still(r, shot, 1, &drawn);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            means[shadow] += (double)drawn.rgba[i][0] / (WIDTH * HEIGHT);
        }
    }
    assert_near(means[0], 0, 0);
    assert_between(means[1], 0.3, 0.95);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_convention_gives_one_picture),
        cmocka_unit_test(an_origin_that_shifts_changes_nothing_however_far_out),
        cmocka_unit_test(each_eye_of_a_pair_equals_that_view_alone),
        cmocka_unit_test(a_changing_resolution_keeps_its_history_and_its_memory),
        cmocka_unit_test(quality_changes_between_frames_in_flight),
        cmocka_unit_test(an_orthographic_camera_sees_clear_ground_from_any_distance),
    };
    const int failed = cmocka_run_group_tests_name("vulkan", tests, open_vulkan, close_rig);
    return failed + (WITH_OPENGL ? cmocka_run_group_tests_name("opengl", tests, open_opengl, close_rig) : 0);
}
