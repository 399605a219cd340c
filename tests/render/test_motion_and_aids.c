#include "check.h"
#include "shader_lab.h"

#include <welkin/debug.h>
#include <welkin/weather.h>

static picture drawn, layer;

static host_shot moving_shot(const shader_lab *lab, wlk_point eye, double heading_deg, double pitch_deg) {
    host_shot shot = shader_lab_shot(lab, eye, heading_deg, pitch_deg);
    shot.camera.flags = 0;
    shot.output = WLK_FORMAT_RGBA16F;
    return shot;
}

static void cut_to(shader_lab *lab, host_shot shot) {
    shot.camera.flags |= WLK_CAMERA_CUT;
    shader_lab_draw(lab, &shot, &drawn);
}

// Where a point relative to one camera's origin is in another's picture.
static double uv_in(const wlk_camera *camera, const wlk_camera *from, const float point[3], int axis) {
    const double moved[3] = {from->origin.x - camera->origin.x, from->origin.y - camera->origin.y,
                             from->origin.z - camera->origin.z};
    double seen[3] = {0};
    for (int i = 0; i < 9; i++) {
        seen[i % 3] += (double)camera->view[i / 3 * 4 + i % 3] * ((double)point[i / 3] + moved[i / 3]);
    }
    return 0.5 - 0.5 * (double)camera->projection[axis ? 5 : 0] * seen[axis] / seen[2];
}

TEST(sky_ground_and_a_pole_move_as_the_camera_does) {
    shader_lab *lab = shader_lab_under(state, 0);
    const host_shot last = moving_shot(lab, (wlk_point){0, 10, 0}, 0, -5);
    host_shot now = moving_shot(lab, (wlk_point){1, 10.2, -2}, 3, -4);
    now.pole_columns[0] = 20;
    now.pole_columns[1] = 24;
    now.pole_depth = now.camera.projection[14] / 8;
    host_shot depth = now;
    depth.layer = WLK_LAYER_DEPTH;
    depth.output = WLK_FORMAT_RGBA32F;
    shader_lab_draw(lab, &depth, &layer);
    cut_to(lab, last);
    assert_true(drawn.rgba[0][0] == 0 && drawn.rgba[0][2] == 1);
    shader_lab_draw(lab, &now, &drawn);
    for (int i = 0; i < PIXELS; i++) {
        float point[3];
        shader_lab_point(&now.camera, i, layer.rgba[i][0] > 0 ? (double)layer.rgba[i][0] : 1e8, false, point);
        double off_centre = 0;
        for (int axis = 0; axis < 2; axis++) {
            const double was = uv_in(&last.camera, &now.camera, point, axis);
            assert_near(drawn.rgba[i][axis], was - uv_in(&now.camera, &now.camera, point, axis), 3e-4);
            off_centre = fmax(off_centre, fabs(was - 0.5));
        }
        assert_between(drawn.rgba[i][2], off_centre > 0.52, off_centre > 0.5);
        assert_int_equal(drawn.rgba[i][3] == 0, i % WIDTH >= 20 && i % WIDTH < 24);
    }
}

TEST(grass_passes_faster_than_the_ground_that_it_stands_on) {
    shader_lab *lab = shader_lab_under(state, 0);
    const host_shot last = moving_shot(lab, (wlk_point){0, 0.6, 0}, 0, -45);
    const host_shot now = moving_shot(lab, (wlk_point){0.02, 0.6, 0}, 0, -45);
    host_shot depth = now;
    depth.layer = WLK_LAYER_DEPTH;
    depth.output = WLK_FORMAT_RGBA32F;
    shader_lab_draw(lab, &depth, &layer);
    cut_to(lab, last);
    shader_lab_draw(lab, &now, &drawn);
    double mean = 0;
    for (int i = 0; i < PIXELS; i++) {
        float point[3];
        shader_lab_point(&now.camera, i, (double)layer.rgba[i][0], false, point);
        const double of_ground = uv_in(&last.camera, &now.camera, point, 0) - uv_in(&now.camera, &now.camera, point, 0);
        mean += (double)drawn.rgba[i][0] / of_ground / PIXELS;
    }
    assert_between(mean, 1.03, 1.5);
}

TEST(jitter_is_no_motion) {
    shader_lab *lab = shader_lab_under(state, 0);
    host_shot shot = moving_shot(lab, (wlk_point){0, 10, 0}, 0, -5);
    cut_to(lab, shot);
    wlk_camera_jitter(&shot.camera, 1);
    shader_lab_draw(lab, &shot, &drawn);
    for (int i = 0; i < PIXELS; i++) {
        assert_near(fabsf(drawn.rgba[i][0]) + fabsf(drawn.rgba[i][1]) + drawn.rgba[i][2], 0, 1e-5);
    }
}

TEST(clouds_drift_downwind_and_are_masked) {
    shader_lab *lab = shader_lab_under(state, 0.6f);
    const host_shot shot = moving_shot(lab, (wlk_point){0, 2, 0}, 0, 50);
    cut_to(lab, shot);
    assert_ok(wlk_world_advance(lab->world, 0.5));
    shader_lab_draw(lab, &shot, &drawn);
    int drifting = 0;
    int clear = 0;
    for (int i = 0; i < PIXELS; i++) {
        const float *texel = drawn.rgba[i];
        const bool moves = fabsf(texel[0]) > 1e-5f;
        // From 5 to 15 m eastward, 1 to 4 km away, in a picture that is 1.3 times as wide as it is far.
        assert_between(texel[0], moves ? -0.012 : -1e-5, moves ? -0.001 : 1e-5);
        assert_between(texel[2], moves, 1);
        drifting += moves;
        clear += texel[2] == 0;
    }
    assert_between(drifting, 0.1 * PIXELS, PIXELS);
    assert_between(clear, 0.05 * PIXELS, PIXELS);
}

static void overlay_of(shader_lab *lab, host_shot shot) {
    shader_lab_draw(lab, &shot, &layer);
    shot.overlay = true;
    shader_lab_draw(lab, &shot, &drawn);
}

// What the overlay added to a channel, as exposed.
static float added(const shader_lab *lab, int column, int row, int channel) {
    const int i = row * WIDTH + column;
    return (drawn.rgba[i][channel] - layer.rgba[i][channel]) * wlk_renderer_exposure(host_renderer(lab->host));
}

TEST(the_grid_lies_on_whole_metres_far_from_the_origin) {
    shader_lab *lab = shader_lab_under(state, 0);
    // Sixteen pixels to a metre: the middle of column 27 is on a whole one.
    host_shot shot = shader_lab_shot(lab, (wlk_point){6400001 + 4.5 / 16, 5, 0.5}, 0, -90);
    assert_ok(wlk_camera_orthographic(&shot.camera, HEIGHT / 16.0, 100));
    overlay_of(lab, shot);
    for (int column = 0; column < WIDTH; column++) {
        assert_int_equal(added(lab, column, 20, 0) > 0.1f, column % 16 == 11);
    }
}

TEST(the_overlay_marks_the_horizon_north_and_the_sun) {
    static const wlk_key_light SUN = {sizeof SUN, {0.3f, 0.2f, -1}, {1e4f, 1e4f, 1e4f}, {1e4f, 1e4f, 1e4f}};
    shader_lab *lab = shader_lab_under(state, 0);
    host_shot shot = shader_lab_shot(lab, (wlk_point){0, 2, 0}, 0, 0);
    shot.key_light = &SUN;
    overlay_of(lab, shot);
    const float pixels_a_tangent = shot.camera.projection[0] * WIDTH / 2;
    const int sun_column = WIDTH / 2 + (int)(0.3f * pixels_a_tangent);
    const int sun_row = HEIGHT / 2 - (int)(0.2f * pixels_a_tangent);
    assert_between(added(lab, 3, HEIGHT / 2 - 1, 0), -99, -0.05);
    assert_between(added(lab, WIDTH / 2, HEIGHT / 2 - 4, 1), -99, -0.05);
    assert_between(added(lab, sun_column - 1, sun_row, 2), -99, -0.05);
    assert_near(added(lab, 3, 3, 1), 0, 0.01);
}

static void check_camera(shader_lab *lab, const host_shot *shot, const char *naming) {
    assert_ok(host_draw(lab->host, shot));
    assert_refused(wlk_view_check(lab->view), *naming ? WLK_INVALID : WLK_OK, naming);
}

TEST(sound_cameras_pass_the_check) {
    shader_lab *lab = shader_lab_under(state, 0);
    for (int pitch_deg = -90; pitch_deg <= 90; pitch_deg += 45) {
        host_shot shot = shader_lab_shot(lab, (wlk_point){6.4e6, 2, 0}, 2 * pitch_deg + 10, pitch_deg);
        shot.camera.projection[8] = shot.camera.projection[9] = 0.4f;
        check_camera(lab, &shot, "");
        shot.camera.image_origin = WLK_ORIGIN_BOTTOM;
        assert_ok(wlk_camera_orthographic(&shot.camera, 50, 1000));
        shot.camera.projection[5] *= -1;
        check_camera(lab, &shot, "");
    }
    assert_refused(wlk_view_check(NULL), WLK_INVALID, "view");
}

TEST(the_check_names_each_fault) {
    shader_lab *lab = shader_lab_under(state, 0);
    const host_shot sound = shader_lab_shot(lab, (wlk_point){0, 2, 0}, 90, 5);
    host_shot shot = sound;
    wlk_camera *camera = &shot.camera;
    const struct {
        float *value;
        float wrong;
        const char *naming;
    } numbers[] = {
        {&camera->view[3], 12, "transposed"},
        {&camera->view[5], 100, "scale of 100"},
        {&camera->projection[5], -camera->projection[5], "upside down: set image_origin to WLK_ORIGIN_BOTTOM"},
        {&camera->projection[0], -camera->projection[0], "mirrored"},
        {&camera->projection[0], -camera->projection[5], "aspect ratio, 1,"},
        {&camera->projection[14], 10, "near plane is at 10 m"},
        {&camera->pre_exposure, 1, "overflow"},
        {&camera->pre_exposure, 1e-9f, "underflow"},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        *numbers[i].value = numbers[i].wrong;
        check_camera(lab, &shot, numbers[i].naming);
        shot = sound;
    }
    camera->origin.y = -30;
    check_camera(lab, &shot, "30 m under the ground");
    camera->origin.y = 5e6;
    check_camera(lab, &shot, "5000 km from");
    camera->origin = (wlk_point){8000, 2, 0};
    check_camera(lab, &shot, "focus is 8 km");
    shot.focus = camera->origin = (wlk_point){9000, 2, 0};
    camera->flags &= ~WLK_CAMERA_CUT;
    check_camera(lab, &shot, "jumped 1000 m");
    assert_ok(wlk_camera_look(camera, shot.focus, 90, 5, 0.785, WIDTH, HEIGHT));
    check_camera(lab, &shot, "field of view is 0.785 degrees");

    const wlk_space z_up = {sizeof z_up, WLK_AXES_Z_UP_RIGHT_HANDED, 1};
    assert_ok(wlk_renderer_set_space(host_renderer(lab->host), &z_up));
    check_camera(lab, &sound, "up axis");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sky_ground_and_a_pole_move_as_the_camera_does),
        cmocka_unit_test(grass_passes_faster_than_the_ground_that_it_stands_on),
        cmocka_unit_test(jitter_is_no_motion),
        cmocka_unit_test(clouds_drift_downwind_and_are_masked),
        cmocka_unit_test(the_grid_lies_on_whole_metres_far_from_the_origin),
        cmocka_unit_test(the_overlay_marks_the_horizon_north_and_the_sun),
        cmocka_unit_test(sound_cameras_pass_the_check),
        cmocka_unit_test(the_check_names_each_fault),
    };
    return cmocka_run_group_tests(tests, shader_lab_open, shader_lab_close);
}
