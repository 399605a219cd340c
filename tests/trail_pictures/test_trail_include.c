// What a host's shader sees of the trails, against wlk_trail_at() and geometry. The host has z up, in centimetres.
#include "gpu/own_pipeline.h"
#include "ground/trails/trails.h"
#include "render/renderer.h"
#include "render/trails/trails.h"
#include "yard.h"

#include <welkin/shading.h>

GPU_SHADER(ask_trails_comp);

enum {
    RAYS = 256,
    FRAMES_IN_FLIGHT = 4,
};

#define CM 0.01
#define CLODS_M 0.015 // how far the picture may stray from a floor
#define LAP_M (256 * 32 * 0.05)

static const wlk_space SPACE = {sizeof SPACE, WLK_AXES_Z_UP_LEFT_HANDED, CM};
static const wlk_point UP = {0, 1, 0};

typedef struct question {
    float position[3], footprint;
    float to_eye[4], to_sun[4], unused[4];
} question;

typedef struct answer {
    float position[3], depth;
    float normal[3], sunlit;
    float snow, bared, soil, water;
    float pressed, open, unused[2];
} answer;

static struct {
    wlk_point eye, focus;
    wlk_point places[RAYS];
    question questions[RAYS];
    gpu_buffer *answers;
} rays;

static wlk_point to_host(wlk_point point) {
    assert_ok(wlk_space_from_world(&SPACE, point, &point));
    return point;
}

static wlk_point to_world(const float vector[3], double scale) {
    wlk_point point = {scale * (double)vector[0], scale * (double)vector[1], scale * (double)vector[2]};
    assert_ok(wlk_space_to_world(&SPACE, point, &point));
    return point;
}

static void put(float to[3], wlk_point vector, double scale) {
    vector = to_host(vector);
    to[0] = (float)(scale * vector.x);
    to[1] = (float)(scale * vector.y);
    to[2] = (float)(scale * vector.z);
}

// It ends the frame, whose rest is slow.
static wlk_status inquire(__attribute__((unused)) void *user, const host_pass *pass) {
    wlk_trails_inputs inputs = {.size = sizeof inputs};
    assert_ok(wlk_view_trails_inputs(pass->view, &inputs));
    assert_true(inputs.relief.handle && inputs.marks.handle && inputs.relief.handle != inputs.marks.handle);
    gpu_scope *scope = pass->view->now.scope;
    rays.answers = wlk_gpu_buffer(scope, "asked_trails", sizeof rays.questions);
    wlk_gpu_upload_buffer(rays.answers, rays.questions, sizeof rays.questions);
    wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = {"ask", "host"},
                                            .pipeline = own_pipeline(scope, &wlk_shader_ask_trails_comp),
                                            .threads = {RAYS},
                                            .bindings = {{"wlk_trails_block", .data = inputs.uniforms,
                                                          .bytes = WLK_TRAILS_UNIFORM_BYTES}}});
    wlk_gpu_read_back(rays.answers);
    const wlk_status status = wlk_gpu_flush(pass->view->renderer->frame.device, pass->commands);
    return status ? status : wlk_fail(WLK_UNSUPPORTED, "asked");
}

static const answer *ask(wlk_point to_eye, wlk_point to_sun, double footprint_m) {
    host_shot shot = {.view = yard.view,
                      .focus = to_host(rays.focus),
                      .quality = WLK_QUALITY_LOW,
                      .omit = WLK_OMIT_CLOUDS | WLK_OMIT_FOG | WLK_OMIT_SKY,
                      .output = WLK_FORMAT_RGBA8,
                      .draw_opaque = inquire};
    assert_ok(wlk_renderer_set_space(host_renderer(yard.host), &SPACE));
    assert_ok(wlk_camera_look(&shot.camera, to_host(rays.eye), 0, 0, 40, 8, 8));
    wlk_point camera = shot.camera.origin;
    assert_ok(wlk_space_to_world(&SPACE, camera, &camera));
    for (int i = 0; i < RAYS; i++) {
        question *own = &rays.questions[i];
        put(own->position, (wlk_point){rays.places[i].x - camera.x, -camera.y, rays.places[i].z - camera.z}, 1);
        put(own->to_eye, to_eye, CM);
        put(own->to_sun, to_sun, CM);
        own->footprint = (float)(footprint_m / CM);
    }
    assert_refused(host_draw(yard.host, &shot), WLK_UNSUPPORTED, "asked");
    for (int frame = 0; frame < FRAMES_IN_FLIGHT; frame++) {
        assert_ok(host_simulate(yard.host));
    }
    const answer *answers = wlk_gpu_read(rays.answers, NULL);
    assert_non_null(answers);
    return answers;
}

static const answer *ask_from_above(void) {
    return ask(UP, UP, 0.002);
}

static void stand_at(double x, double z) {
    rays.eye = rays.focus = (wlk_point){x, 2, z};
}

// The middle ray is at the place, and they are a centimetre apart.
static void aim_west_to_east(double x, double z) {
    for (int i = 0; i < RAYS; i++) {
        rays.places[i] = (wlk_point){x + CM * (i - 0.5 * RAYS), 0, z};
    }
}

static double drawn_depth_m(double x, double z) {
    aim_west_to_east(x, z);
    return CM * (double)ask_from_above()[RAYS / 2].depth;
}

static void sandy(__attribute__((unused)) void *user, __attribute__((unused)) double x,
                  __attribute__((unused)) double z, double *height_m, bool *is_sand) {
    *height_m = 0;
    *is_sand = true;
}

// The boots stand on the corner of four tiles, and of four laps of the table.
static void assert_boots_agree(const char *ground, double x, double z) {
    for (int i = 0; i < 4; i++) {
        stamp(WLK_SOLE_BOOT, x + 0.3 * i - 0.4, z + 0.02 * i, 0.06f, 0.15f, 17.0f * (float)i);
    }
    assert_ok(wlk_world_advance(yard.world, 1));
    stand_at(x + 3, z - 2);
    for (uint64_t i = 0; i < RAYS; i++) {
        rays.places[i] = (wlk_point){x + sample("x", i, -0.55, 0.65), 0, z + sample("z", i, -0.2, 0.25)};
    }
    const answer *seen = ask_from_above();
    double own = 0;
    double asked = 0;
    double both = 0;
    for (int i = 0; i < RAYS; i++) {
        const double right_m = (double)trail_at(rays.places[i].x, rays.places[i].z).depth_m;
        own += pow(CM * (double)seen[i].depth, 2);
        asked += right_m * right_m;
        both += right_m * CM * (double)seen[i].depth;
    }
    print_message("boots in %s: a correlation of %.2f with the query, and %.2f of its r.m.s. depth\n", ground,
                  both / sqrt(own * asked), sqrt(own / asked));
    assert_between(both / sqrt(own * asked), 0.9, 1);
    assert_between(sqrt(own / asked), 0.8, 1.3);
}

TEST(the_drawn_relief_is_that_of_the_query_even_far_from_the_origin) {
    lay_snow("0.2");
    assert_boots_agree("snow", 0, 0);
    lay_mud("0.6");
    assert_boots_agree("mud", -2000 * LAP_M, 1500 * LAP_M);
    lay_turf();
    assert_ok(wlk_world_set_host_ground(yard.world, &(wlk_host_ground){sizeof(wlk_host_ground), .at = sandy}));
    assert_boots_agree("a host's sand", 0, 0);
    assert_ok(wlk_world_set_host_ground(yard.world, NULL));
}

static double dig_pit(void) {
    lay_snow("0.2");
    stamp_crate(0, 0);
    stand_at(1, 1);
    aim_west_to_east(0, 0);
    return (double)trail_at(0, 0).depth_m;
}

TEST(a_slanting_ray_meets_the_floor_farther_from_the_eye_and_then_the_far_wall) {
    const double depth_m = dig_pit();
    for (int east = -1; east <= 1; east += 2) {
        const answer *seen = ask((wlk_point){0.8 * east, 0.6, 0}, UP, 0.002);
        const wlk_point from = to_world(rays.questions[RAYS / 2].position, 1);
        const wlk_point met = to_world(seen[RAYS / 2].position, 1);
        assert_near(met.y - from.y, -depth_m, CLODS_M);
        assert_near(met.x - from.x, -east * depth_m * 0.8 / 0.6, 2 * CLODS_M);
        assert_near(met.z, from.z, 1e-4);
        const answer *on_wall = &seen[RAYS / 2 - 42 * east];
        assert_between(CM * (double)on_wall->depth, 0.2 * depth_m, 0.7 * depth_m);
        assert_between(east * to_world(on_wall->normal, 1 / CM).x, 0.5, 1);
    }
}

TEST(the_wall_toward_the_sun_casts_a_shadow_as_long_as_its_height_demands) {
    const double depth_m = dig_pit();
    for (int east = -1; east <= 1; east += 2) {
        const answer *seen = ask(UP, (wlk_point){east * 12 / 13.0, 5 / 13.0, 0}, 0.002);
        double shaded_m[2] = {0}; // of the floor's far half, and of its sunward one
        for (int i = -50; i < 50; i++) {
            shaded_m[i * east > 0] += CM * (1 - (double)seen[RAYS / 2 + i].sunlit);
        }
        assert_near(shaded_m[1], depth_m * 12 / 5, 0.07);
        assert_near(shaded_m[0], 0, 0.04);
        assert_true(seen[RAYS / 2].open < 0.99f && seen[0].open == 1);
    }
}

static answer floor_of_a_crate(wlk_trail_floor queried) {
    stamp_crate(0, 0);
    stand_at(0, 0);
    aim_west_to_east(0, 0);
    assert_int_equal(trail_at(0, 0).floor, queried);
    const answer *seen = ask_from_above();
    assert_near(seen[0].pressed + seen[0].soil + seen[0].bared + seen[0].water, 0, 0);
    return seen[RAYS / 2];
}

TEST(each_floor_is_the_one_that_the_query_names) {
    lay_snow("0.2");
    answer seen = floor_of_a_crate(WLK_TRAIL_SNOW);
    assert_true(seen.pressed > 0.99f && seen.snow > 0.99f && seen.bared + seen.soil + seen.water < 0.01f);
    lay_snow("0.02");
    seen = floor_of_a_crate(WLK_TRAIL_SOIL);
    assert_true(seen.bared > 0.7f && seen.snow < 0.3f && seen.water == 0);
    lay_turf();
    seen = floor_of_a_crate(WLK_TRAIL_SOIL);
    assert_true(seen.pressed > 0.99f && seen.soil < 0.3f && seen.water == 0);
    lay_mud("0.55");
    seen = floor_of_a_crate(WLK_TRAIL_SOIL);
    assert_between(trail_at(0, 0).depth_m, 0.03, 0.09);
    assert_true(seen.soil > 0.7f && seen.water == 0);
    lay_mud("1");
    seen = floor_of_a_crate(WLK_TRAIL_WATER);
    assert_true(seen.water > 0.99f && seen.normal[2] > 0.9999f);
    assert_near(CM * (double)seen.depth, wlk_trail_water_m(wlk_trail_tile(yard.world, 0, 0)), 0.01);
}

TEST(a_print_narrower_than_a_pixel_keeps_its_share_of_it_and_then_fades) {
    lay_snow("0.2");
    stamp(WLK_SOLE_FLAT, 0, 0, 0.05f, 1, 0);
    stand_at(0, 60);
    aim_west_to_east(0, 0);
    const double footprints_m[] = {0.002, 0.06, 0.25, 2};
    for (size_t size = 0; size < COUNT_OF(footprints_m); size++) {
        const answer *seen = ask(UP, UP, footprints_m[size]);
        double width_m = 0;
        for (int i = 0; i < RAYS; i++) {
            width_m += CM * (double)seen[i].pressed;
            assert_true(size < 2 || i == 0 || fabsf(seen[i].pressed - seen[i - 1].pressed) < 0.05f);
        }
        assert_near(width_m, footprints_m[size] < 1 ? 0.12 : 0, 0.05);
    }
}

TEST(trails_are_drawn_again_when_the_focus_returns_and_after_a_load) {
    const double depth_m = dig_pit();
    wlk_bytes save;
    assert_ok(wlk_world_save(yard.world, &save));
    assert_near(drawn_depth_m(0, 0), depth_m, CLODS_M);
    stand_at(LAP_M, 0); // where the table repeats
    assert_near(drawn_depth_m(LAP_M, 0), 0, 0);
    rays.focus.x = 0;
    assert_near(drawn_depth_m(0, 0), depth_m, CLODS_M);
    assert_near(drawn_depth_m(LAP_M, 0), 0, 0);
    stand_at(0, 0);
    rays.focus.x = 5000;
    assert_near(drawn_depth_m(0, 0), depth_m, CLODS_M);
    lay_snow("0.1");
    stamp_crate(0, 0);
    assert_near(drawn_depth_m(0, 0), 0.5 * depth_m, CLODS_M);
    assert_ok(wlk_world_load(yard.world, save.data, save.count));
    assert_near(drawn_depth_m(0, 0), depth_m, CLODS_M);
    release_save(save);
}

TEST(only_changed_tiles_are_uploaded_and_no_trails_take_no_memory) {
    const wlk_renderer *renderer = host_renderer(yard.host);
    lay_snow("0.2");
    stand_at(0, 0);
    assert_near(drawn_depth_m(0, 0), 0, 0);
    const uint64_t idle_bytes = wlk_gpu_memory_bytes(renderer->frame.device);
    const uint64_t before = wlk_trails_uploaded(renderer);
    stamp_crate(0, 0);
    assert_true(drawn_depth_m(0, 0) > 0.1);
    assert_true(drawn_depth_m(0, 0) > 0.1);
    assert_int_equal(wlk_trails_uploaded(renderer) - before, 4);
    stamp(WLK_SOLE_BOOT, 0.9, 0.9, 0.05f, 0.13f, 0);
    assert_true(drawn_depth_m(0.9, 0.9) > 0.1);
    assert_int_equal(wlk_trails_uploaded(renderer) - before, 5);
    assert_true(wlk_gpu_memory_bytes(renderer->frame.device) > idle_bytes);
    assert_ok(wlk_trails_clear(yard.world, 0, 0, 10));
    assert_near(drawn_depth_m(0, 0), 0, 0);
    assert_int_equal(wlk_gpu_memory_bytes(renderer->frame.device), idle_bytes);
}

// More tiles come than low quality has pages for.
TEST(whatever_is_pressed_and_erased_the_prints_near_the_eye_are_drawn) {
    const double SURE_M = 25;
    const double APART_M = 4.8;
    lay_snow("0.2");
    int compared = 0;
    for (uint64_t round = 0; round < 6; round++) {
        for (uint64_t i = 0; i < RAYS; i++) {
            rays.places[i] = (wlk_point){APART_M * (double)(i & 15), 0, APART_M * (double)(i >> 4)};
            if (sample("press", round * RAYS + i, 0, 1) < 0.02 + 0.12 * (double)round) {
                stamp(WLK_SOLE_FLAT, rays.places[i].x, rays.places[i].z, 0.2f, 0.2f, 0);
            }
        }
        const wlk_point erased = rays.places[(int)sample("erase", round, 0, RAYS)];
        assert_ok(wlk_trails_clear(yard.world, erased.x, erased.z, 1.7 * APART_M));
        stand_at(erased.x + sample("east", round, -9, 9), erased.z + sample("south", round, -9, 9));
        const answer *seen = ask_from_above();
        for (int i = 0; i < RAYS; i++) {
            const double right_m = (double)trail_at(rays.places[i].x, rays.places[i].z).depth_m;
            if (right_m == 0 || hypot(rays.places[i].x - rays.eye.x, rays.places[i].z - rays.eye.z) < SURE_M) {
                assert_near(CM * (double)seen[i].depth, right_m, CLODS_M);
                compared += right_m > 0;
            }
        }
    }
    assert_true(compared > 100 && wlk_trail_map(yard.world).tile_count > 600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_drawn_relief_is_that_of_the_query_even_far_from_the_origin),
        cmocka_unit_test(a_slanting_ray_meets_the_floor_farther_from_the_eye_and_then_the_far_wall),
        cmocka_unit_test(the_wall_toward_the_sun_casts_a_shadow_as_long_as_its_height_demands),
        cmocka_unit_test(each_floor_is_the_one_that_the_query_names),
        cmocka_unit_test(a_print_narrower_than_a_pixel_keeps_its_share_of_it_and_then_fades),
        cmocka_unit_test(trails_are_drawn_again_when_the_focus_returns_and_after_a_load),
        cmocka_unit_test(only_changed_tiles_are_uploaded_and_no_trails_take_no_memory),
        cmocka_unit_test(whatever_is_pressed_and_erased_the_prints_near_the_eye_are_drawn),
    };
    return cmocka_run_group_tests(tests, open_yard, close_yard);
}
