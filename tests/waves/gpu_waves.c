// The waves on the GPU against the CPU's, and those that shaders see against the query.
#include "core/fixture.h"
#include "gpu/own_pipeline.h"
#include "host/host.h"
#include "render/renderer.h"
#include "waves/pool.h"

#include <welkin/shading.h>
#include <welkin/simulate.h>

GPU_SHADER(ask_waves_comp);

enum {
    PLACES = 256,
    FRAMES = 24,
    MOST_FRAMES = 8, // before a copy has come back
};

// The same voyage, with a renderer and without.
static struct {
    tank drawn, twin;
    host *host;
    float asked[PLACES][4];
    gpu_buffer *answers;
} lab;

static wlk_point place_of(uint64_t index) {
    return (wlk_point){sample("x", index, -2, 1.5), 0, sample("z", index, -1.5, index % 8 ? 2.5 : 7)};
}

static void await_answers(void) {
    for (int frame = 0; frame < MOST_FRAMES; frame++) {
        assert_ok(host_simulate(lab.host));
    }
    assert_ok(wlk_world_advance(lab.drawn.world, 0));
}

static int open_lab(void **state) {
    (void)state;
    lab.drawn = basin_of(128, 0.8, 2, 0.3);
    lab.twin = basin_of(128, 0.8, 2, 0.3);
    return 0;
}

static int close_lab(void **state) {
    (void)state;
    host_destroy(lab.host);
    const bool is_awake = waves_at(lab.drawn.world, 0, 0).awake;
    tank_free(&lab.drawn);
    tank_free(&lab.twin);
    return is_awake;
}

TEST(with_a_renderer_the_gpu_gives_the_bits_of_the_cpu_a_few_frames_later) {
    const wlk_contact_id hull = add_contact(lab.drawn.world, (wlk_point){-1, 0, 0}, 0.25f, 0.15f, 0.6f);
    assert_int_equal(add_contact(lab.twin.world, (wlk_point){-1, 0, 0}, 0.25f, 0.15f, 0.6f), hull);
    for (int frame = 1; frame <= FRAMES; frame++) {
        for (uint64_t i = 0; i < PLACES && frame == FRAMES; i++) {
            assert_true(waves_at(lab.drawn.world, place_of(i).x, place_of(i).z).pending);
        }
        if (frame == FRAMES - 6) { // the waves outlast all this
            assert_ok(host_create(lab.drawn.world, getenv("RIG_API"), &lab.host));
        } else if (frame == FRAMES - 3) {
            assert_ok(wlk_renderer_set_executor(host_renderer(lab.host), WLK_EXECUTOR_GPU));
            assert_ok(wlk_renderer_set_executor(host_renderer(lab.host), WLK_EXECUTOR_CPU));
        }
        sail(lab.drawn.world, hull, frame);
        sail(lab.twin.world, hull, frame);
        assert_ok(frame % 3 || !lab.host ? WLK_OK : host_simulate(lab.host));
    }
    await_answers();
    float foam = 0;
    for (uint64_t i = 0; i < PLACES; i++) {
        const wlk_waves found = waves_at(lab.drawn.world, place_of(i).x, place_of(i).z);
        const wlk_waves right = waves_at(lab.twin.world, place_of(i).x, place_of(i).z);
        assert_true(right.height_m != 0);
        for (int j = 0; j < 2; j++) {
            assert_near(found.slope[j], right.slope[j], 0);
        }
        assert_near(found.height_m, right.height_m, 0);
        assert_near(found.rise_ms, right.rise_ms, 0);
        assert_near(found.foam, right.foam, 0);
        assert_near(found.foam_age_s, right.foam_age_s, 0);
        foam = fmaxf(foam, found.foam);
    }
    assert_between(foam, 0.1, 1);
    assert_true(waves_at(lab.drawn.world, -7, -7).pending);
}

// It ends the frame, whose rest is slow.
static wlk_status inquire(void *user, const host_pass *pass) {
    (void)user;
    wlk_waves_inputs inputs = {.size = sizeof inputs};
    assert_ok(wlk_view_waves_inputs(pass->view, &inputs));
    assert_true(inputs.texture.handle);
    gpu_dispatch dispatch = {
        .label = {"ask", "host"},
        .pipeline = own_pipeline(pass->view->now.scope, &wlk_shader_ask_waves_comp),
        .threads = {PLACES},
        .bindings = {{"wlk_waves_block", .data = inputs.uniforms, .bytes = WLK_WAVES_UNIFORM_BYTES}}};
    lab.answers = wlk_gpu_buffer(pass->view->now.scope, "asked_waves", sizeof lab.asked);
    wlk_gpu_upload_buffer(lab.answers, lab.asked, sizeof lab.asked);
    wlk_gpu_dispatch(pass->view->now.scope, &dispatch);
    wlk_gpu_read_back(lab.answers);
    const wlk_status status = wlk_gpu_flush(pass->view->renderer->frame.device, pass->commands);
    return status ? status : wlk_fail(WLK_UNSUPPORTED, "asked");
}

// Root mean squares, over the places.
typedef struct agreement {
    double seen[3], off[3]; // of the height, the slope and the foam
} agreement;

// For a host with z up that counts in centimetres.
static agreement shader_against_query(double footprint_m) {
    const wlk_space space = {sizeof space, WLK_AXES_Z_UP_LEFT_HANDED, 0.01};
    host_shot shot = {.quality = WLK_QUALITY_LOW,
                      .omit = WLK_OMIT_CLOUDS | WLK_OMIT_FOG | WLK_OMIT_SKY,
                      .output = WLK_FORMAT_RGBA8,
                      .draw_opaque = inquire};
    assert_ok(wlk_camera_look(&shot.camera, (wlk_point){300, -500, 250}, 0, 0, 40, 8, 8));
    assert_ok(wlk_renderer_set_space(host_renderer(lab.host), &space));
    assert_ok(wlk_view_create(host_renderer(lab.host), &shot.view));
    for (uint64_t i = 0; i < PLACES; i++) {
        wlk_point at;
        assert_ok(wlk_space_from_world(&space, place_of(i), &at));
        const wlk_point origin = shot.camera.origin;
        const float asked[4] = {(float)(at.x - origin.x), (float)(at.y - origin.y), 0, (float)(100 * footprint_m)};
        memcpy(lab.asked[i], asked, sizeof asked);
    }
    assert_refused(host_draw(lab.host, &shot), WLK_UNSUPPORTED, "asked");
    await_answers();
    const float *answers = wlk_gpu_read(lab.answers, NULL);
    const double ahead_s = (double)clocks_of(lab.twin.world).tick_fraction * TICK_S;
    agreement sums = {0};
    for (uint64_t i = 0; i < PLACES; i++, answers += 4) {
        const wlk_waves right = waves_at(lab.twin.world, place_of(i).x, place_of(i).z);
        wlk_point slope;
        assert_ok(
            wlk_space_to_world(&space, (wlk_point){100 * (double)answers[1], 100 * (double)answers[2], 0}, &slope));
        const double seen[3] = {0.01 * (double)answers[0], hypot(slope.x, slope.z), (double)answers[3]};
        const double off[3] = {seen[0] - (double)right.height_m - ahead_s * (double)right.rise_ms,
                               hypot(slope.x - (double)right.slope[0], slope.z - (double)right.slope[1]),
                               seen[2] - (double)right.foam};
        for (int j = 0; j < 3; j++) {
            sums.seen[j] = hypot(sums.seen[j], seen[j] / sqrt(PLACES));
            sums.off[j] = hypot(sums.off[j], off[j] / sqrt(PLACES));
        }
    }
    wlk_view_destroy(shot.view);
    return sums;
}

TEST(a_hosts_shader_sees_the_waves_of_the_query_and_none_finer_than_its_pixels) {
    const agreement sharp = shader_against_query(0.005);
    print_message("the shader is within %.2f%% of the query's height, and %.1f%% of its slope\n",
                  100 * sharp.off[0] / sharp.seen[0], 100 * sharp.off[1] / sharp.seen[1]);
    assert_between(sharp.off[0] / sharp.seen[0], 0, 0.01);
    assert_between(sharp.off[1] / sharp.seen[1], 0, 0.1);
    assert_between(sharp.off[2] / sharp.seen[2], 0, 0.01);
    assert_between(shader_against_query(0.5).seen[1] / sharp.seen[1], 0.05, 0.5);
    assert_near(shader_against_query(20).seen[1], 0, 0);
}

TEST(a_host_that_stops_drawing_loses_only_the_waves_past) {
    assert_ok(wlk_contact_remove(lab.drawn.world, 1));
    for (int second = 0; second < 22; second++) {
        assert_ok(wlk_world_advance(lab.drawn.world, 1));
    }
    assert_false(waves_at(lab.drawn.world, 0, 0).awake);
    assert_near(shader_against_query(0.005).seen[0], 0, 0);
    prod(lab.drawn.world, 0, 0, 0.2f, 0.01);
    assert_true(waves_at(lab.drawn.world, 0, 0).pending);
    assert_ok(wlk_world_advance(lab.drawn.world, TICK_S));
    await_answers();
    assert_between(height_at(lab.drawn.world, 0, 0), 0.002, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_a_renderer_the_gpu_gives_the_bits_of_the_cpu_a_few_frames_later),
        cmocka_unit_test(a_hosts_shader_sees_the_waves_of_the_query_and_none_finer_than_its_pixels),
        cmocka_unit_test(a_host_that_stops_drawing_loses_only_the_waves_past),
    };
    return cmocka_run_group_tests(tests, open_lab, close_lab);
}
