// The GPU executor against the CPU's, and the wind that shaders see against the query.
#include "base/cell_grid.h"
#include "breeze/scenery.h"
#include "core/fixture.h"
#include "gpu/own_pipeline.h"
#include "host/host.h"
#include "render/renderer.h"

#include <welkin/shading.h>
#include <welkin/simulate.h>

GPU_SHADER(ask_wind_comp);

enum {
    PLACES = 256,
    MOST_FRAMES = 8, // before a copy has come back
};

// The tests share one device.
static struct {
    wlk_world *world;
    host *host;
} lab;

static int open_lab(void **state) {
    (void)state;
    lab.world = rough_world(NULL);
    return (int)host_create(lab.world, getenv("RIG_API"), &lab.host);
}

static int close_lab(void **state) {
    (void)state;
    host_destroy(lab.host);
    wlk_world_destroy(lab.world);
    return 0;
}

static void run_on(wlk_executor_kind kind) {
    assert_ok(wlk_renderer_set_executor(host_renderer(lab.host), kind));
}

static void simulate(void *user) {
    (void)user;
    assert_ok(host_simulate(lab.host));
}

// Time must stand at the end of a step.
static wlk_wind_field latest_field(void) {
    for (int frame = 0; field_of(lab.world).state != WLK_WIND_FIELD_READY || field_of(lab.world).age_s > 0; frame++) {
        assert_between(frame, 0, MOST_FRAMES);
        simulate(NULL);
        assert_ok(wlk_world_advance(lab.world, 0));
    }
    return field_of(lab.world);
}

static uint64_t tried(uint32_t kernel) {
    wlk_trial *trial = NULL;
    wlk_trial_result result = {.size = sizeof result};
    assert_ok(
        wlk_trial_create(lab.world, &(wlk_trial_desc){sizeof(wlk_trial_desc), kernel, NULL, 37, 11, 3, 0}, &trial));
    assert_ok(wlk_trial_run(trial));
    assert_ok(wlk_trial_get(trial, &result));
    assert_int_equal(result.pending, lab.world->executor.recorder != NULL);
    for (int frame = 0; result.pending; frame++) {
        assert_between(frame, 0, MOST_FRAMES);
        simulate(NULL);
        assert_ok(wlk_trial_get(trial, &result));
    }
    const wlk_cell_grid *grid = lab.world->executor.grids;
    // A software driver makes the CPU's NaNs, and a device others. The kernels with layers pack halves into words,
    // and one of the sand's does nothing but copy floats and add integers.
    wlk_kernel_info info = {.size = sizeof info};
    assert_ok(wlk_kernel_info_get(kernel, &info));
    const bool has_floats = grid->shape.layers == 1 && strcmp(info.name, "sand_settle") != 0;
    for (size_t i = 0; i < grid->shown_count && has_floats; i++) {
        if (!isfinite(grid->snapshot->words[i])) {
            fail_msg("%s makes field %zu not finite", info.name, i / (size_t)grid->shape.layer_step);
        }
    }
    wlk_trial_destroy(trial);
    return result.checksum;
}

TEST(every_listed_kernel_gives_the_bits_of_the_cpu) {
    uint64_t right[64];
    wlk_kernel_info kernel = {.size = sizeof kernel};
    uint32_t count = 0;
    for (; count < COUNT_OF(right) && wlk_kernel_info_get(count, &kernel) == WLK_OK; count++) {
        right[count] = tried(count);
    }
    run_on(WLK_EXECUTOR_GPU);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(tried(i), right[i]);
    }
    assert_true(count >= 9 && count < COUNT_OF(right));
    assert_refused(wlk_renderer_set_executor(host_renderer(lab.host), 0), WLK_INVALID, "wlk_executor_kind");
}

TEST(the_wind_field_is_that_of_the_cpu_a_few_frames_later) {
    wlk_world *twin = rough_world(NULL);
    run_on(WLK_EXECUTOR_GPU);
    settle_at(twin, 0, 0);
    settle_at(lab.world, 0, 0);
    assert_int_equal(field_of(lab.world).state, WLK_WIND_FIELD_PENDING);
    assert_near(speed_share_at(lab.world, -14, 2, 5), 1, 1e-6);
    for (int second = 0; second < 3; second++) {
        stroll(twin, second, 64, NULL, NULL);
        stroll(lab.world, second, 16, second == 1 ? NULL : simulate, NULL); // the host skips a second of frames
    }
    assert_between(field_of(lab.world).age_s, 0.2, 0.75);
    assert_int_equal(latest_field().checksum, field_of(twin).checksum);
    assert_near(speed_share_at(lab.world, -14, 2, 5), speed_share_at(twin, -14, 2, 5), 0);
    wlk_world_destroy(twin);
}

TEST(a_host_that_stops_drawing_loses_only_the_fields_past) {
    run_on(WLK_EXECUTOR_GPU);
    settle_at(lab.world, 0, 0);
    latest_field();
    const double lee = speed_share_at(lab.world, -14, 2, 5);
    for (int second = 0; second < 60; second++) {
        assert_ok(wlk_world_advance(lab.world, 1));
    }
    assert_int_equal(field_of(lab.world).state, WLK_WIND_FIELD_PENDING);
    latest_field();
    assert_between(lee, 0, 0.6);
    assert_near(speed_share_at(lab.world, -14, 2, 5), lee, 0.05);
    run_on(WLK_EXECUTOR_CPU);
    assert_ok(wlk_world_advance(lab.world, 0));
    assert_near(speed_share_at(lab.world, -14, 2, 5), lee, 0.05);
}

typedef struct inquiry {
    float places[PLACES][4];
    gpu_buffer *answers;
} inquiry;

// The lab borrows the renderer's device, which finds the texture by name. It ends the frame there: the rest is slow.
static wlk_status inquire(void *user, const host_pass *pass) {
    inquiry *asked = user;
    gpu_scope *scope = pass->view->now.scope;
    wlk_wind_inputs inputs = {.size = sizeof inputs};
    assert_ok(wlk_view_wind_inputs(pass->view, &inputs));
    assert_true(inputs.texture.handle);
    asked->answers = wlk_gpu_buffer(scope, "places_block", sizeof asked->places);
    wlk_gpu_upload_buffer(asked->answers, asked->places, sizeof asked->places);
    wlk_gpu_dispatch(scope, &(gpu_dispatch){.label = {"ask", "host"},
                                            .pipeline = own_pipeline(scope, &wlk_shader_ask_wind_comp),
                                            .threads = {PLACES},
                                            .bindings = {{"wlk_wind_block", .data = inputs.uniforms,
                                                          .bytes = sizeof inputs.uniforms}}});
    wlk_gpu_read_back(asked->answers);
    assert_ok(wlk_gpu_flush(pass->view->renderer->frame.device, pass->commands));
    return wlk_fail(WLK_UNSUPPORTED, "asked");
}

static wlk_point place_near_focus(uint64_t index) {
    wlk_point place = {sample("x", index, -48, 48), 0, sample("z", index, -48, 48)};
    assert_ok(wlk_ground_height_at(lab.world, place.x, place.z, &place.y));
    place.y += sample("y", index, 2, index % 4 ? 12 : 150);
    return place;
}

// In m/s, for a host with z up that counts in centimetres.
static double worst_difference_ms(void) {
    static inquiry asked;
    const wlk_space space = {sizeof space, WLK_AXES_Z_UP_LEFT_HANDED, 0.01};
    host_shot shot = {.quality = WLK_QUALITY_LOW,
                      .omit = WLK_OMIT_CLOUDS | WLK_OMIT_FOG,
                      .output = WLK_FORMAT_RGBA8,
                      .draw_opaque = inquire,
                      .user = &asked};
    assert_ok(wlk_renderer_set_space(host_renderer(lab.host), &space));
    assert_ok(wlk_view_create(host_renderer(lab.host), &shot.view));
    assert_ok(wlk_camera_look(&shot.camera, (wlk_point){300, -500, 2500}, 0, 0, 40, 8, 8));
    for (uint64_t i = 0; i < PLACES; i++) {
        wlk_point place;
        assert_ok(wlk_space_from_world(&space, place_near_focus(i), &place));
        asked.places[i][0] = (float)(place.x - shot.camera.origin.x);
        asked.places[i][1] = (float)(place.y - shot.camera.origin.y);
        asked.places[i][2] = (float)(place.z - shot.camera.origin.z);
    }
    assert_refused(host_draw(lab.host, &shot), WLK_UNSUPPORTED, "asked");
    for (int frame = 0; frame < MOST_FRAMES; frame++) {
        simulate(NULL);
    }
    assert_ok(wlk_world_advance(lab.world, 0));
    const float *answers = wlk_gpu_read(asked.answers, NULL);
    double worst_ms = 0;
    for (uint64_t i = 0; i < PLACES; i++, answers += 4) {
        wlk_wind wind = {.size = sizeof wind};
        wlk_point seen_ms;
        assert_ok(wlk_wind_at(lab.world, place_near_focus(i), &wind));
        assert_ok(wlk_space_to_world(&space, (wlk_point){(double)answers[0], (double)answers[1], (double)answers[2]},
                                     &seen_ms));
        const double off_ms =
            hypot(hypot(seen_ms.x - (double)wind.velocity_ms[0], seen_ms.y - (double)wind.velocity_ms[1]),
                  seen_ms.z - (double)wind.velocity_ms[2]);
        assert_true(isfinite(off_ms));
        worst_ms = fmax(worst_ms, off_ms);
        assert_near(answers[3], wind.gust, 0.07); // the query's thins with height
    }
    wlk_view_destroy(shot.view);
    print_message("the shader is within %.3f m/s of the query\n", worst_ms);
    return worst_ms;
}

TEST(a_hosts_shader_sees_the_wind_of_the_query) {
    assert_ok(wlk_world_set(lab.world, "terrain.detail", "0")); // the shader knows only the smooth ground
    assert_ok(wlk_world_set_number(lab.world, "weather.gustiness", 0.7));
    assert_ok(wlk_world_advance(lab.world, 20.3));
    for (int kind = WLK_EXECUTOR_CPU; kind <= WLK_EXECUTOR_GPU; kind++) {
        run_on((wlk_executor_kind)kind);
        settle_at(lab.world, 0, 0);
        assert_between(worst_difference_ms(), 0, 0.15);
    }
    assert_ok(wlk_world_set(lab.world, "terrain.kind", "none"));
    assert_ok(wlk_world_set_focus(lab.world, NULL));
    assert_ok(wlk_world_advance(lab.world, 0));
    assert_between(worst_difference_ms(), 0, 0.15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_listed_kernel_gives_the_bits_of_the_cpu),
        cmocka_unit_test(the_wind_field_is_that_of_the_cpu_a_few_frames_later),
        cmocka_unit_test(a_host_that_stops_drawing_loses_only_the_fields_past),
        cmocka_unit_test(a_hosts_shader_sees_the_wind_of_the_query),
    };
    return cmocka_run_group_tests(tests, open_lab, close_lab);
}
