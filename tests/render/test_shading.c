#include "check.h"
#include "shader_lab.h"

#include <welkin/light.h>
#include <welkin/terrain.h>
#include <welkin/weather.h>

static const wlk_point STANDING = {0, 2, 0};

static questions asked;
static answers told, told_again;
static picture drawn, layer;

static void aim_at_pixels(const wlk_camera *camera, double distance, bool forward) {
    for (int i = 0; i < PIXELS; i++) {
        shader_lab_point(camera, i, distance, forward, asked.at[i]);
    }
}

static void draw_layer(shader_lab *lab, host_shot shot, wlk_layer wanted) {
    shot.layer = wanted;
    shader_lab_draw(lab, &shot, &layer);
}

// How far a grey surface under each veil is from the picture, as a share of the picture's mean.
static double veiled_error(const answers *veils, float grey, const wlk_camera *camera) {
    double apart = 0;
    double sum = 0;
    for (int i = 0; i < 3 * PIXELS; i++) {
        const answer *veil = &veils->at[i / 3];
        const float wanted = drawn.rgba[i / 3][i % 3] * camera->pre_exposure;
        apart += (double)fabsf(veil->veil_light[i % 3] + grey * veil->veil_transmittance[i % 3] - wanted);
        sum += (double)wanted;
    }
    return apart / sum;
}

// Against an opaque wall at that distance, which the renderer veils by its own means.
static double error_at_wall(shader_lab *lab, host_shot shot, double forward_m) {
    const float *projection = shot.camera.projection;
    const bool orthographic = projection[15] != 0;
    shot.pole_columns[1] = WIDTH;
    shot.pole_depth =
        orthographic ? projection[14] - projection[10] * (float)forward_m : projection[14] / (float)forward_m;
    aim_at_pixels(&shot.camera, forward_m, true);
    // The clouds that the include reads are then those of the whole ray.
    host_shot open = shot;
    open.pole_columns[1] = 0;
    shader_lab_ask(lab, open, &asked, &told, NULL);
    shader_lab_draw(lab, &shot, &drawn);
    const float grey = 0.18f * shot.camera.pre_exposure / wlk_renderer_exposure(host_renderer(lab->host));
    const double error = veiled_error(&told, grey, &shot.camera);
    print_message("a wall at %g m: %.2f%%\n", forward_m, 100 * error);
    return error;
}

static void check_quads(shader_lab *lab, host_shot shot) {
    draw_layer(lab, shot, WLK_LAYER_CLOUD_OPACITY);
    aim_at_pixels(&shot.camera, 500, false);
    shader_lab_ask(lab, shot, &asked, &told, NULL);
    aim_at_pixels(&shot.camera, 9000, false);
    shader_lab_ask(lab, shot, &asked, &told_again, &drawn);
    int cloudy = 0;
    int clear = 0;
    for (int i = 0; i < PIXELS; i++) {
        const float passed = 1 - layer.rgba[i][0];
        const float seen = drawn.rgba[i][1] * shot.camera.pre_exposure;
        assert_between(told.at[i].veil_transmittance[1], 0.93, 1);
        assert_between(told.at[i].veil_light[1], 0, 0.25f * seen);
        assert_between(told_again.at[i].veil_transmittance[1], 0.4f * passed - 0.01f, passed + 0.01f);
        cloudy += passed < 0.01f && fabsf(told_again.at[i].veil_light[1] / seen - 1) < 0.05f;
        clear += passed > 0.99f;
    }
    assert_between(cloudy, 0.1 * PIXELS, PIXELS);
    assert_between(clear, 0.05 * PIXELS, PIXELS);
}

TEST(a_quad_before_a_cloud_is_clear_and_one_behind_it_is_hidden) {
    shader_lab *lab = shader_lab_under(state, 0.6f);
    host_shot shot = shader_lab_shot(lab, STANDING, 0, 45);
    check_quads(lab, shot);
    shot.camera.flags &= ~WLK_CAMERA_STILL;
    check_quads(lab, shot);
}

TEST(a_quad_among_the_clouds_is_veiled_like_a_wall) {
    shader_lab *lab = shader_lab_under(state, 0.6f);
    host_shot shot = shader_lab_shot(lab, STANDING, 0, 30);
    assert_between(error_at_wall(lab, shot, 2000), 0, 0.025);
    assert_between(error_at_wall(lab, shot, 4000), 0, 0.025);
    shot = shader_lab_shot(lab, (wlk_point){0, 6000, 0}, 0, -60);
    assert_ok(wlk_camera_orthographic(&shot.camera, 2000, 20000));
    assert_between(error_at_wall(lab, shot, 3000), 0, 0.02);
    assert_between(error_at_wall(lab, shot, 5300), 0, 0.04);
}

TEST(a_quad_in_haze_or_fog_is_veiled_like_a_wall) {
    static const double VISIBILITIES_M[] = {60, 20000};
    shader_lab *lab = shader_lab_under(state, 0);
    wlk_weather weather = {.size = sizeof weather};
    assert_ok(wlk_world_weather(lab->world, &weather));
    for (size_t i = 0; i < COUNT_OF(VISIBILITIES_M); i++) {
        weather.visibility_m = (float)VISIBILITIES_M[i];
        assert_ok(wlk_world_force_weather(lab->world, &weather, 0));
        assert_between(error_at_wall(lab, shader_lab_shot(lab, STANDING, 250, 22), 0.3 * VISIBILITIES_M[i]), 0, 0.02);
    }
}

TEST(the_cloud_shadow_is_the_one_on_the_ground) {
    shader_lab *lab = shader_lab_under(state, 0.6f);
    host_shot shot = shader_lab_shot(lab, (wlk_point){40000, 900, -7000}, 30, -30);
    shot.focus.x += 700;
    draw_layer(lab, shot, WLK_LAYER_DEPTH);
    for (int i = 0; i < PIXELS; i++) {
        shader_lab_point(&shot.camera, i, (double)layer.rgba[i][0], false, asked.at[i]);
    }
    shot.layer = WLK_LAYER_CLOUD_SHADOW;
    shader_lab_ask(lab, shot, &asked, &told, &layer);
    int shaded = 0;
    for (int i = 0; i < PIXELS; i++) {
        assert_near(told.at[i].cloud_shadow, layer.rgba[i][0], 0.01);
        shaded += layer.rgba[i][0] < 0.5f;
    }
    assert_between(shaded, 0.05 * PIXELS, 0.95 * PIXELS);
}

TEST(the_light_is_the_one_that_the_cpu_is_given) {
    shader_lab *lab = shader_lab_under(state, 0);
    host_shot shot = shader_lab_shot(lab, STANDING, 0, 30);
    shot.frame_flags = WLK_FRAME_SETTLE;
    aim_at_pixels(&shot.camera, 1, false);
    wlk_light light = {.size = sizeof light};
    shader_lab_draw(lab, &shot, &drawn);
    shot.frame_flags = 0;
    shader_lab_ask(lab, shot, &asked, &told, &drawn);
    assert_ok(wlk_renderer_light(host_renderer(lab->host), &light));
    const float gain = shot.camera.pre_exposure;
    for (int i = 0; i < PIXELS; i++) {
        float lux[3];
        wlk_light_ambient_lux(&light, asked.at[i], lux);
        assert_near(told.at[i].ambient[2] / (gain * lux[2]), 1, 0.02);
        assert_near(told.at[i].sunlight[0] / (gain * light.sun_lux_before_clouds * light.sun_color[0]), 1, 0.01);
        assert_near(told.at[i].sun_height, light.sun_direction[1], 1e-6);
        assert_near(told.at[i].sky[2] / (gain * drawn.rgba[i][2]), 1, 0.1);
    }
}

TEST(the_noises_vary_about_zero_and_repeat) {
    shader_lab *lab = shader_lab_under(state, 0);
    for (int i = 0; i < 3 * PIXELS; i++) {
        const int pair = i / 6;
        asked.at[i / 3][i % 3] = (float)(fmod(pair * sqrt(2 + i % 3 * (i % 3)), 1) + (i / 3 % 2));
    }
    shader_lab_ask(lab, shader_lab_shot(lab, STANDING, 0, 30), &asked, &told, NULL);
    float sums[2] = {0};
    float sizes[2] = {0};
    for (int i = 0; i < PIXELS; i++) {
        const float values[2] = {told.at[i].billows, told.at[i].wisps};
        assert_near(values[0], told.at[i ^ 1].billows, 0.01);
        for (int k = 0; k < 2; k++) {
            sums[k] += values[k] / PIXELS;
            sizes[k] += fabsf(values[k]) / PIXELS;
        }
    }
    for (int k = 0; k < 2; k++) {
        assert_near(sums[k], 0, 0.05);
        assert_between(sizes[k], 0.05, 0.25);
    }
}

TEST(the_textures_keep_their_handles_from_frame_to_frame) {
    shader_lab *lab = shader_lab_under(state, 0.6f);
    host_shot shot = shader_lab_shot(lab, STANDING, 0, 30);
    shot.camera.flags = WLK_CAMERA_SHADER_INPUTS;
    shader_lab_ask(lab, shot, &asked, &told, NULL);
    const wlk_shader_inputs first = lab->inputs;
    assert_ok(host_draw(lab->host, &shot));
    shader_lab_ask(lab, shot, &asked, &told, NULL);
    for (int i = 0; i < WLK_TEXTURE_COUNT; i++) {
        assert_true(first.textures[i].handle && first.textures[i].view && first.textures[i].sampler);
    }
    assert_memory_equal(first.textures, lab->inputs.textures, sizeof first.textures);

    assert_refused(wlk_view_shader_inputs(lab->view, NULL), WLK_INVALID, "null");
    assert_refused(wlk_view_shader_inputs(NULL, &lab->inputs), WLK_INVALID, "view");
    shot.camera.flags = 0;
    assert_ok(host_draw(lab->host, &shot));
    assert_refused(wlk_view_shader_inputs(lab->view, &lab->inputs), WLK_INVALID, "WLK_CAMERA_SHADER_INPUTS");
}

// A ridge 1,000 m high that runs from north to south, 2,000 m west of the origin, with sides of 73 degrees.
static void raise_ridge(shader_lab *lab) {
    enum {
        SIDE = 129
    };
    static float heights_m[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        heights_m[i] = fmaxf(1000 - 1000 * fabsf((float)(i % SIDE - 44)) / 3, 0);
    }
    const wlk_heightfield ridge = {sizeof ridge, SIDE, SIDE, 0, 100, 100, NAN, NAN, heights_m};
    assert_ok(wlk_world_set_terrain(lab->world, &ridge));
}

static const wlk_key_light LOW_IN_THE_WEST = {
    sizeof LOW_IN_THE_WEST, {-2, 1, 0}, {9e4f, 9e4f, 9e4f}, {1e4f, 1e4f, 1e4f}};

TEST(a_ridge_shades_the_wedge_behind_it) {
    // East of the origin and above the sea. The shadow's edge falls by 1 in 2 to the origin.
    static const float CASES[][3] = {{-1000, 1, 0}, {-1000, 300, 0}, {-1000, 650, 1},
                                     {-450, 1, 0},  {400, 1, 1},     {-3000, 1, 1}};
    shader_lab *lab = shader_lab_under(state, 0);
    raise_ridge(lab);
    host_shot shot = shader_lab_shot(lab, (wlk_point){500, 100, 0}, 270, 0);
    shot.key_light = &LOW_IN_THE_WEST;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        memcpy(asked.at[i], (float[3]){CASES[i][0] - 500, CASES[i][1] - 100, 50}, sizeof(float[3]));
    }
    for (int external = 1; external >= 0; external--) {
        assert_ok(wlk_world_set(lab->world, "terrain.external", external ? "true" : "false"));
        shader_lab_ask(lab, shot, &asked, &told, NULL);
        for (size_t i = 0; i < COUNT_OF(CASES); i++) {
            assert_near(told.at[i].land_shadow, CASES[i][2], 0.02);
        }
    }
}

// The vertices of a host's own mesh on the ridge's heights, which runs east from its foot.
static host_shot lay_external_mesh(shader_lab *lab) {
    const wlk_point eye = {500, 100, 0};
    raise_ridge(lab);
    assert_ok(wlk_world_set(lab->world, "terrain.external", "true"));
    for (int i = 0; i < PIXELS; i++) {
        const int row = i / WIDTH;
        const double x = -1600 + 50.0 * (i % WIDTH);
        const double z = 80.0 * row - 40.0 * HEIGHT;
        double height_m = 0;
        assert_ok(wlk_ground_height_at(lab->world, x, z, &height_m));
        memcpy(asked.at[i], (float[3]){(float)(x - eye.x), (float)(height_m - eye.y), (float)z}, sizeof(float[3]));
    }
    host_shot shot = shader_lab_shot(lab, eye, 270, 0);
    shot.key_light = &LOW_IN_THE_WEST;
    return shot;
}

static int own_ground_again(void **state) {
    const shader_lab *lab = *state;
    return wlk_world_set(lab->world, "terrain.external", "false") != WLK_OK;
}

TEST(a_hosts_own_mesh_lies_in_the_shadows_of_cloud_and_land) {
    shader_lab *lab = shader_lab_under(state, 0.4f);
    const host_shot shot = lay_external_mesh(lab);
    const double beam = (double)(shot.camera.pre_exposure * 9e4f);
    shader_lab_ask(lab, shot, &asked, &told, NULL);
    assert_ok(wlk_world_set(lab->world, "terrain.external", "false"));
    shader_lab_ask(lab, shot, &asked, &told_again, NULL);
    int clouded = 0;
    for (int i = 0; i < PIXELS; i++) {
        const answer *vertex = &told.at[i];
        const float x = asked.at[i][0] + 500;
        assert_between(vertex->land_shadow, x > 400 ? 0.98 : 0, x < -400 ? 0.02 : 1);
        assert_near(vertex->cloud_shadow, told_again.at[i].cloud_shadow, 0.01);
        assert_near((double)vertex->sunlight[1] / beam, vertex->cloud_shadow * vertex->land_shadow, 0.05);
        clouded += vertex->cloud_shadow < 0.5f;
    }
    assert_between(clouded, 0.05 * PIXELS, 0.95 * PIXELS);
}

TEST(the_lands_shadow_on_a_hosts_mesh_follows_an_edit) {
    static const float PASS_M[20][9];
    shader_lab *lab = shader_lab_under(state, 0);
    const host_shot shot = lay_external_mesh(lab);
    shader_lab_ask(lab, shot, &asked, &told, NULL);
    // It cuts the ridge from 50 m south of the origin to 2,050 m.
    assert_ok(wlk_world_edit_terrain(
        lab->world, &(wlk_terrain_edit){sizeof(wlk_terrain_edit), 40, 65, 9, 20, .heights_m = PASS_M[0]}));
    shader_lab_ask(lab, shot, &asked, &told_again, NULL);
    for (int i = 0; i < PIXELS; i++) {
        if (asked.at[i][0] < -900 && fabsf(asked.at[i][2]) > 400) {
            assert_near(told.at[i].land_shadow, 0, 0.02);
            assert_near(told_again.at[i].land_shadow, asked.at[i][2] > 0, 0.02);
        }
    }
}

// The means over the mesh.
static answer coat_of_mesh(shader_lab *lab, host_shot shot) {
    answer mean = {0};
    shot.omit = WLK_OMIT_CLOUDS | WLK_OMIT_FOG;
    shader_lab_ask(lab, shot, &asked, &told, NULL);
    for (int i = 0; i < PIXELS; i++) {
        mean.wetness += told.at[i].wetness / PIXELS;
        mean.snow += told.at[i].snow / PIXELS;
    }
    return mean;
}

// The weather is made dry before each picture, which then has nothing falling to draw.
static void fall_for(void **state, const char *preset, double seconds) {
    const shader_lab *lab = *state;
    assert_ok(wlk_world_set(lab->world, "weather.preset", preset));
    assert_ok(wlk_world_skip(lab->world, seconds));
    (void)shader_lab_under(state, 0);
}

// It leaves the lab under snow, and so runs last.
TEST(a_hosts_own_mesh_is_wetted_by_rain_and_covered_by_snow) {
    shader_lab *lab = shader_lab_under(state, 0);
    const host_shot shot = lay_external_mesh(lab);
    assert_ok(wlk_world_set(lab->world, "storms.enabled", "false"));
    const answer dry = coat_of_mesh(lab, shot);
    assert_near(dry.wetness + dry.snow, 0, 0);
    fall_for(state, "rain", 3600);
    const answer wet = coat_of_mesh(lab, shot);
    assert_between(wet.wetness, 0.9, 1.001);
    assert_near(wet.snow, 0, 0);
    fall_for(state, "snow", 12 * 3600);
    assert_between(coat_of_mesh(lab, shot).snow, 0.8, 1.001);
}

// To x north, y east and z up, in centimetres.
static wlk_point to_unreal(double east, double up, double south) {
    return (wlk_point){-100 * south, 100 * east, 100 * up};
}

TEST(z_up_in_centimetres_gives_the_same_answers) {
    shader_lab *lab = shader_lab_under(state, 0.6f);
    raise_ridge(lab);
    host_shot shot = shader_lab_shot(lab, (wlk_point){500, 100, 0}, 290, 21);
    aim_at_pixels(&shot.camera, 2200, false);
    shot.frame_flags = WLK_FRAME_SETTLE;
    shader_lab_draw(lab, &shot, &drawn);
    shot.frame_flags = 0;
    shader_lab_ask(lab, shot, &asked, &told, NULL);

    const wlk_space unreal = {sizeof unreal, WLK_AXES_Z_UP_LEFT_HANDED, 0.01};
    assert_ok(wlk_renderer_set_space(host_renderer(lab->host), &unreal));
    const wlk_camera own = shot.camera;
    shot.focus = shot.camera.origin = to_unreal(500, 100, 0);
    for (int row = 0; row < 3; row++) {
        shot.camera.view[row] = -own.view[8 + row];
        shot.camera.view[4 + row] = own.view[row];
        shot.camera.view[8 + row] = own.view[4 + row];
    }
    shot.camera.projection[14] *= 100;
    for (int i = 0; i < PIXELS; i++) {
        const wlk_point at = to_unreal((double)asked.at[i][0], (double)asked.at[i][1], (double)asked.at[i][2]);
        memcpy(asked.at[i], (float[3]){(float)at.x, (float)at.y, (float)at.z}, sizeof(float[3]));
    }
    shader_lab_ask(lab, shot, &asked, &told_again, NULL);
    for (int i = 0; i < PIXELS; i++) {
        const answer *a = &told.at[i];
        const answer *b = &told_again.at[i];
        assert_near(b->veil_transmittance[1], a->veil_transmittance[1], 0.02);
        assert_near(b->veil_light[1], a->veil_light[1], 0.002);
        assert_near(b->cloud_shadow, a->cloud_shadow, 0.01);
        assert_near(b->land_shadow, a->land_shadow, 0.01);
        assert_near(b->ambient[2] / a->ambient[2], 1, 0.02);
        assert_near(b->sky[2] / a->sky[2], 1, 0.02);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quad_before_a_cloud_is_clear_and_one_behind_it_is_hidden),
        cmocka_unit_test(a_quad_among_the_clouds_is_veiled_like_a_wall),
        cmocka_unit_test(a_quad_in_haze_or_fog_is_veiled_like_a_wall),
        cmocka_unit_test(the_cloud_shadow_is_the_one_on_the_ground),
        cmocka_unit_test(the_light_is_the_one_that_the_cpu_is_given),
        cmocka_unit_test(the_noises_vary_about_zero_and_repeat),
        cmocka_unit_test(the_textures_keep_their_handles_from_frame_to_frame),
        // These leave terrain behind.
        cmocka_unit_test(a_ridge_shades_the_wedge_behind_it),
        cmocka_unit_test_teardown(a_hosts_own_mesh_lies_in_the_shadows_of_cloud_and_land, own_ground_again),
        cmocka_unit_test_teardown(the_lands_shadow_on_a_hosts_mesh_follows_an_edit, own_ground_again),
        cmocka_unit_test(z_up_in_centimetres_gives_the_same_answers),
        cmocka_unit_test(a_hosts_own_mesh_is_wetted_by_rain_and_covered_by_snow),
    };
    return cmocka_run_group_tests(tests, shader_lab_open, shader_lab_close);
}
