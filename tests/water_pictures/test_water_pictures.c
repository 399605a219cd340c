// The water's stage: its optics against their formulas, where it finds the surface, and what it leaves alone.
#include "water_pictures/pool_lab.h"

#include <welkin/shading.h>

#include "base/maths.h"
#include "gpu/own_pipeline.h"
#include "render/renderer.h"
#include "render/rival_camera.h"
#include "water_pictures/steadiness.h"

GPU_SHADER(ask_water_comp);

#define INDEX 1.333

pool_lab lab;

// A beam from the south with no sky, so that its path is known.
static wlk_key_light beam_at(double elevation_deg) {
    return (wlk_key_light){
        .size = sizeof(wlk_key_light),
        .direction = {0, (float)sin(wlk_radians(elevation_deg)), (float)cos(wlk_radians(elevation_deg))},
        .lux = {1e4f, 1e4f, 1e4f}};
}

TEST(light_dims_by_beer_lambert_down_to_a_hosts_bed_and_back) {
    static const double PER_M[2][3] = {{0.45, 0.06, 0.03}, {0.45, 0.06, 0.7}};
    const wlk_key_light light = beam_at(30);
    const double path = 1 + 1 / cos(asin(sin(wlk_radians(60)) / INDEX)); // for each metre of depth
    host_shot shot = shot_down(20);
    shot.key_light = &light;
    for (int water = 1; water >= 0; water--) {
        assert_ok(wlk_world_set_number(lab.tank.world, "water.blue_absorption_per_m", PER_M[water][BLUE]));
        flood(0.5, NOON);
        const picture shallow = *draw(&shot);
        flood(2.5, NOON);
        const picture *deep = draw(&shot);
        for (int channel = RED; channel <= BLUE; channel++) {
            const double passed = (double)(deep->rgba[MIDDLE][MIDDLE][channel] / shallow.rgba[MIDDLE][MIDDLE][channel]);
            assert_near(-log(passed) / (2 * path * PER_M[water][channel]), 1, 0.02);
        }
    }
}

static double fresnel(double incidence) {
    const double refraction = asin(sin(incidence) / INDEX);
    const double across = sin(incidence - refraction) / sin(incidence + refraction);
    const double along = tan(incidence - refraction) / tan(incidence + refraction);
    return 0.5 * (across * across + along * along);
}

// The host draws no bed here, so all the light is the even sky's.
TEST(calm_water_mirrors_by_fresnels_equations) {
    static const double ELEVATIONS_DEG[] = {70, 37, 20, 10, 5};
    wlk_key_light light = beam_at(30);
    for (int i = 0; i < 3; i++) {
        light.lux[i] = 0;
        light.ambient_lux[i] = 1e4f;
    }
    flood(2, NOON);
    for (size_t i = 0; i < COUNT_OF(ELEVATIONS_DEG); i++) {
        host_shot up = shot_from((wlk_point){0, BED_M + 4, 0}, 0, ELEVATIONS_DEG[i], 2);
        host_shot down = shot_from((wlk_point){0, BED_M + 4, 0}, 0, -ELEVATIONS_DEG[i], 2);
        up.key_light = down.key_light = &light;
        const double share = mean_of(&down, GREEN) / mean_of(&up, GREEN) / fresnel(wlk_radians(90 - ELEVATIONS_DEG[i]));
        assert_near(share, 1, ELEVATIONS_DEG[i] < 10 ? 0.04 : 0.01);
    }
}

TEST(the_depth_layer_has_the_surface_under_any_conventions) {
    flood(3, NOON);
    host_shot down = shot_down(20);
    down.layer = WLK_LAYER_DEPTH;
    assert_near(mean_of(&down, RED), 47, 0.01);
    uint32_t dice = 9;
    for (uint32_t i = 0; i < 16; i++) {
        const conventions rules = {
            {sizeof(wlk_space), i & 8 ? WLK_AXES_Z_UP_LEFT_HANDED : WLK_AXES_Y_UP_RIGHT_HANDED, i & 8 ? 0.01 : 1},
            i & 1 ? WLK_DEPTH_ZERO_TO_ONE : WLK_DEPTH_MINUS_ONE_TO_ONE,
            i & 2 ? WLK_DEPTH_REVERSED : WLK_DEPTH_NEAR_IS_LESS,
            i & 4 ? WLK_ORIGIN_TOP : WLK_ORIGIN_BOTTOM,
            500};
        dice = dice * 1664525U + 1013904223U;
        const double above_m = 1 + (dice >> 28);
        const rival_pose pose = {{7, BED_M + 3 + above_m, -4}, {1e3, 0, 0}, (dice >> 8) % 360,
                                 -30.0 - (dice >> 20) % 50,    1,           0};
        const double sine = -sin(wlk_radians(pose.pitch_deg));
        host_shot shot = shot_from(pose.eye, 0, 0, 1);
        shot.camera = rival_camera(&rules, &pose, SIDE, SIDE);
        shot.focus = rival_point(&rules, pose.eye);
        shot.layer = WLK_LAYER_DEPTH;
        shot.pole_columns[1] = MIDDLE; // the other half has no bed
        shot.pole_depth = rival_depth(&rules, (above_m + 2) / sine);
        assert_ok(wlk_renderer_set_space(host_renderer(lab.host), &rules.space));
        assert_near(mean_of(&shot, RED), above_m / sine, 0.01);
    }
    assert_ok(wlk_renderer_set_space(host_renderer(lab.host),
                                     &(wlk_space){sizeof(wlk_space), WLK_AXES_Y_UP_RIGHT_HANDED, 1}));
}

TEST(what_stands_above_the_water_and_a_dry_world_are_left_alone) {
    host_shot shot = shot_down(20);
    shot.pole_depth = shot.camera.projection[14] - 45 * shot.camera.projection[10];
    flood(0, NOON);
    const picture dry = *draw(&shot);
    shot.frame_flags |= WLK_FRAME_TIMED;
    for (int frame = 0; frame < 5; frame++) {
        draw(&shot);
    }
    wlk_timing timing = {.size = sizeof timing};
    for (uint32_t i = 0; wlk_renderer_timing(host_renderer(lab.host), i, &timing) == WLK_OK; i++) {
        assert_string_not_equal(timing.group, "water");
    }
    assert_non_null(timing.group);
    flood(3, NOON);
    assert_memory_equal(draw(&shot), &dry, sizeof dry);
    flood(6, NOON);
    assert_memory_not_equal(draw(&shot), &dry, sizeof dry);
}

TEST(a_lake_in_twilight_shows_its_bed_from_above) {
    host_shot shot = shot_down(20);
    shot.pole_columns[1] = MIDDLE;
    shot.omit = 0;
    flood(2, "2026-03-20T18:27Z");
    wlk_sun sun = {.size = sizeof sun};
    assert_ok(wlk_world_sun(lab.tank.world, &sun));
    assert_near(sun.elevation_deg, -5, 0.3);
    const picture *drawn = draw(&shot);
    const float *bed = drawn->rgba[MIDDLE][4];
    const float *sky = drawn->rgba[MIDDLE][SIDE - 4];
    assert_between((bed[RED] - sky[RED]) / (bed[GREEN] - sky[GREEN]), 0.1, 0.3); // 2 m of water, there and back
    assert_between(sky[BLUE], 1.3f * sky[RED], 0.02 * 50);                       // 2% of a deep blue zenith
}

// 5 cm deep, in the cells of a staircase that runs south-east.
TEST(a_diagonal_stream_is_unbroken_and_narrower_than_its_cells) {
    static float velocities_ms[SIDE][SIDE][2];
    flood(0, NOON);
    host_shot shot = shot_down(6 * CELL_M);
    const picture dry = *draw(&shot);
    for (int i = 0; i < 2 * SIDE - 1; i++) {
        lab.tank.depths_m[i / 2 * SIDE + (i + 1) / 2] = 0.05f;
        velocities_ms[i / 2][(i + 1) / 2][0] = velocities_ms[i / 2][(i + 1) / 2][1] = 1;
    }
    for (uint32_t cell = 0; cell < lab.tank.cells; cell++) {
        lab.tank.bed_m[cell] = (float)BED_M + 0.2f * (float)(2 * SIDE - (int)(cell % SIDE + cell / SIDE));
    }
    tank_fill(&lab.tank, &velocities_ms[0][0][0]);
    const picture *wet = draw(&shot);
    for (int row = 4; row < SIDE - 8; row++) {
        int count = 0;
        int sum = 0;
        for (int column = 0; column < SIDE; column++) {
            const bool is_wet = fabsf(wet->rgba[row][column][RED] / dry.rgba[row][column][RED] - 1) > 0.1f;
            count += is_wet;
            sum += is_wet ? column : 0;
        }
        assert_between(count, 1, 4);                    // the cells span 11 pixels of a row
        assert_near((double)sum / count - row, 2.7, 2); // and their staircase swings by 5
    }
}

TEST(an_eye_under_water_sees_the_sky_only_through_snells_window) {
    flood(4, NOON);
    const host_shot within = shot_from((wlk_point){0, BED_M + 2, 0}, 0, 50, 4);
    const host_shot beyond = shot_from((wlk_point){0, BED_M + 2, 0}, 0, 35, 4);
    assert_between(mean_of(&within, BLUE), 500 + 10 * mean_of(&beyond, BLUE), 1e5);
}

// The pole is a wall 20 m off, across the left half of the picture, and the sky gives no light.
TEST(water_mirrors_what_the_host_drew) {
    wlk_key_light light = beam_at(80);
    const conventions rules = {{sizeof(wlk_space), WLK_AXES_Y_UP_RIGHT_HANDED, 1},
                               WLK_DEPTH_ZERO_TO_ONE,
                               WLK_DEPTH_REVERSED,
                               WLK_ORIGIN_TOP,
                               0};
    const rival_pose pose = {.eye = {0, BED_M + 52, 0}, .fov_deg = 40};
    flood(50, NOON);
    set("water.red_absorption_per_m", "1000");
    host_shot shot = shot_from(pose.eye, 0, 0, pose.fov_deg);
    shot.camera = rival_camera(&rules, &pose, SIDE, SIDE);
    shot.key_light = &light;
    shot.pole_columns[1] = MIDDLE;
    shot.pole_depth = rival_depth(&rules, 20);
    const picture *drawn = draw(&shot);
    set("water.red_absorption_per_m", "0.45");
    const int row = MIDDLE + 9;
    const double tangent = (row + 0.5 - MIDDLE) / MIDDLE * tan(wlk_radians(20));
    const float mirrored = drawn->rgba[row][MIDDLE - 4][RED] / drawn->rgba[4][MIDDLE - 4][RED];
    assert_near((double)mirrored / fresnel(atan(1 / tangent)), 1, 0.1);
    assert_between(drawn->rgba[row][MIDDLE + 4][RED], 0, 0.1f * drawn->rgba[row][MIDDLE - 4][RED]);
}

typedef struct question {
    vec4 position;
    gpu_buffer *answer;
} question;

static wlk_status ask(void *user, const host_pass *pass) {
    question *asked = user;
    wlk_water_inputs inputs = {.size = sizeof inputs};
    assert_ok(wlk_view_water_inputs(pass->view, &inputs));
    assert_true(inputs.level.handle && inputs.flow.handle);
    gpu_scope *scope = pass->view->now.scope;
    asked->answer = wlk_gpu_buffer(scope, "answer_block", 2 * sizeof(vec4));
    wlk_gpu_dispatch(
        scope,
        &(gpu_dispatch){{"ask", "host"},
                        own_pipeline(scope, &wlk_shader_ask_water_comp),
                        .bindings = {{"wlk_water_block", .data = inputs.uniforms, .bytes = sizeof inputs.uniforms},
                                     {"question_block", .data = &asked->position, .bytes = sizeof(vec4)}}});
    wlk_gpu_read_back(asked->answer);
    return wlk_renderer_flush(pass->view->renderer, pass->commands);
}

// At the eye's foot, 1 m above the bed.
static const vec4 *answer_of(uint32_t frame_flags) {
    host_shot shot = shot_from((wlk_point){20, BED_M + 9, -30}, 0, -60, 40);
    question asked = {{(float)(20 - shot.camera.origin.x), (float)(BED_M + 1 - shot.camera.origin.y),
                       (float)(-30 - shot.camera.origin.z), 0},
                      NULL};
    shot.camera.flags |= WLK_CAMERA_SHADER_INPUTS;
    shot.frame_flags = frame_flags;
    shot.draw_opaque = ask;
    shot.user = &asked;
    draw(&shot);
    for (int frame = 0; frame < 4; frame++) {
        assert_ok(host_simulate(lab.host));
    }
    const vec4 *answer = wlk_gpu_read(asked.answer, NULL);
    assert_non_null(answer);
    return answer;
}

TEST(the_include_gives_the_water_and_eases_it_between_steps) {
    static float velocities_ms[SIDE * SIDE][2];
    flood(0, NOON);
    assert_near(answer_of(WLK_FRAME_SETTLE)[0].x, -1000, 0);
    for (uint32_t cell = 0; cell < lab.tank.cells; cell++) {
        lab.tank.depths_m[cell] = 3;
        velocities_ms[cell][0] = 0.5f;
        velocities_ms[cell][1] = -0.25f;
    }
    tank_fill(&lab.tank, velocities_ms[0]);
    const vec4 *answer = answer_of(WLK_FRAME_SETTLE);
    assert_near(answer[0].x, 2, 1e-3);
    assert_near(answer[0].y, BED_M + 3, 1e-3);
    assert_near(answer[0].z, 3, 0.01);
    assert_near(answer[1].x, 0.5, 0.01);
    assert_near(answer[1].z, -0.25, 0.01);

    set("water.level_m", "104");
    assert_ok(wlk_world_advance(lab.tank.world, 0.05));
    assert_between(answer_of(0)[0].x, 2.01, 2.3);
    assert_ok(wlk_world_advance(lab.tank.world, 10));
    assert_near(answer_of(0)[0].x, 3, 0.01);
    set("water.level_m", "auto");
}

static wlk_status draw_late(__attribute__((unused)) void *user, const host_pass *pass) {
    assert_refused(wlk_view_water(pass->view, pass->color, pass->depth, pass->commands), WLK_INVALID,
                   "before wlk_view_sky()");
    assert_refused(wlk_view_water_inputs(pass->view, &(wlk_water_inputs){.size = sizeof(wlk_water_inputs)}),
                   WLK_INVALID, "WLK_CAMERA_SHADER_INPUTS");
    return WLK_OK;
}

TEST(both_back_ends_draw_the_same_ruffled_water) {
#ifndef HOST_HAS_OPENGL
    skip();
#endif
    picture drawn[2];
    flood(2, NOON);
    set("weather.wind_speed_ms", "4");
    for (int i = 0; i < 2; i++) {
        host_shot shot = shot_from((wlk_point){0, BED_M + 4, 0}, 30, -25, 40);
        shot.draw_transparent = draw_late;
        drawn[i] = *draw(&shot);
        if (i == 0) {
            close_device();
            open_device("opengl");
        }
    }
    assert_near(share_apart(&drawn[1], &drawn[0]), 0, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_dims_by_beer_lambert_down_to_a_hosts_bed_and_back),
        cmocka_unit_test(calm_water_mirrors_by_fresnels_equations),
        cmocka_unit_test(the_depth_layer_has_the_surface_under_any_conventions),
        cmocka_unit_test(what_stands_above_the_water_and_a_dry_world_are_left_alone),
        cmocka_unit_test(a_lake_in_twilight_shows_its_bed_from_above),
        cmocka_unit_test(a_diagonal_stream_is_unbroken_and_narrower_than_its_cells),
        cmocka_unit_test(an_eye_under_water_sees_the_sky_only_through_snells_window),
        cmocka_unit_test(water_mirrors_what_the_host_drew),
        cmocka_unit_test(the_include_gives_the_water_and_eases_it_between_steps),
        cmocka_unit_test(a_rivers_pattern_goes_downstream_and_does_not_pulse),
        cmocka_unit_test(a_far_origin_gives_the_same_picture),
        cmocka_unit_test(two_views_in_shared_images_equal_each_alone),
        cmocka_unit_test(ripples_move_evenly_between_ticks_after_a_month),
        cmocka_unit_test(both_back_ends_draw_the_same_ruffled_water),
    };
    return cmocka_run_group_tests(tests, pool_lab_open, pool_lab_close);
}
