// A world under the GPU executor outlives its device.
#include "base/cell_grid.h"
#include "gpu/backend.h"
#include "host/backend.h"
#include "host/vulkan/graphics.h"
#include "water_lab.h"

#include <welkin/erosion.h>
#include <welkin/wind_field.h>

#ifdef HOST_HAS_OPENGL
#define EGL_NO_X11
#include "host/opengl/context.h"
#include <EGL/egl.h>
#endif

static void need(host_api api) {
    if (host_backend(lab.host) != api) {
        skip();
    }
}

static void spoil(const gpu_buffer *buffer) {
    for (const gpu_resource *copy = buffer ? buffer->copies : NULL; copy; copy = copy->next) {
        memset(((const gpu_buffer *)copy)->mapped, 0x7f, buffer->bytes);
    }
}

static void spoil_what_came_back(void) {
    assert_ok(host_wait(lab.host));
    for (size_t i = 0; i < MOST_MIRRORS; i++) {
        spoil(host_renderer(lab.host)->executor.mirrors[i].courier.sent);
    }
    for (const wlk_cell_grid *local = grid()->executor->grids; local; local = local->next) {
        spoil(local->lost ? NULL : local->shown_on_gpu);
    }
}

static void assert_queries_are_sane(void) {
    wlk_wind_field field = {.size = sizeof field};
    IN_BOTH(wlk_world_advance, FRAME_S);
    assert_between(water_at(lab.world, 100, 0).depth_m, 0, 9);
    assert_ok(wlk_world_wind_field(lab.world, &field));
    assert_between(field.center.x, -999, 999);
}

// At each stage of a copy's way back, and with a host that draws on before it notices.
TEST(rubbish_in_mapped_memory_reaches_neither_queries_nor_the_state) {
    need(HOST_VULKAN); // whose mapped memory a test may write
    IN_BOTH(wlk_world_set, "wind.cells", "16");
    IN_BOTH(wlk_world_set, "wind.layers", "4");
    assert_ok(wlk_world_set_focus(lab.world, &(wlk_point){0}));
    for (int frames = 0; frames < MOST_FRAMES; frames++) {
        assert_ok(wlk_renderer_set_executor(host_renderer(lab.host), WLK_EXECUTOR_GPU));
        play(4);
        (void)wlk_world_fetch(lab.world);
        for (int i = 0; i < frames; i++) {
            frame();
        }
        spoil_what_came_back();
        assert_queries_are_sane();
        frame();
        assert_queries_are_sane();
        assert_ok(wlk_renderer_set_executor(host_renderer(lab.host), WLK_EXECUTOR_CPU));
        assert_same_as_twin();
    }
    assert_ok(wlk_world_set_focus(lab.world, NULL));
    assert_ok(wlk_renderer_set_executor(host_renderer(lab.host), WLK_EXECUTOR_GPU));
}

static VKAPI_ATTR VkResult VKAPI_CALL lose_device(VkQueue queue, uint32_t count, const VkSubmitInfo *work,
                                                  VkFence fence) {
    (void)queue, (void)count, (void)work, (void)fence;
    return VK_ERROR_DEVICE_LOST;
}

TEST(the_programs_host_reports_a_loss_and_the_world_goes_on_with_another_device) {
    need(HOST_VULKAN);
    load(&lab.start);
    play(4.5);
    host_vulkan(lab.host)->vk.QueueSubmit = lose_device;
    IN_BOTH(wlk_world_advance, 1);
    assert_refused(host_simulate(lab.host), WLK_DEVICE_ERROR, "lost");
    spoil_what_came_back();
    host_destroy(lab.host);
    assert_same_as_twin();
    open_device();
    assert_recovers();
}

#ifdef HOST_HAS_OPENGL
static wlk_status simulate_on(gl_context *context, wlk_renderer *renderer) {
    context->completed = context->frame++;
    const wlk_frame next = {sizeof next, .number = context->frame, .completed = context->completed};
    return wlk_renderer_simulate(renderer, &next, NULL);
}

// A context that is lost and one that is not current are alike: calls do nothing, and mapped memory stays.
TEST(a_context_that_stops_answering_is_a_lost_device) {
    need(HOST_OPENGL);
    gl_context context;
    wlk_renderer *renderer = NULL;
    load(&lab.start);
    host_destroy(lab.host);
    assert_ok(context_open(&context, NULL));
    assert_ok(wlk_renderer_create_opengl(lab.world, &context.desc, &renderer));
    assert_ok(wlk_renderer_set_executor(renderer, WLK_EXECUTOR_GPU));
    for (int i = 0; i < 18; i++) {
        IN_BOTH(wlk_world_advance, FRAME_S);
        assert_ok(simulate_on(&context, renderer));
        assert_ok(context_wait(&context));
    }
    ((PFNEGLMAKECURRENTPROC)context.desc.get_proc_address("eglMakeCurrent"))(context.display, NULL, NULL, NULL);
    for (int i = 0; i < 2; i++) {
        IN_BOTH(wlk_world_advance, 1);
        assert_refused(simulate_on(&context, renderer), WLK_DEVICE_ERROR, "lost");
    }
    wlk_renderer_destroy(renderer);
    assert_ok(context_close(&context));
    assert_same_as_twin();
    open_device();
    assert_recovers();
}
#endif

TEST(a_bake_under_the_gpu_executor_wears_the_land_as_on_the_cpu) {
    const wlk_bake_desc desc = {sizeof desc, 50, 300};
    wlk_bake *bakes[2] = {0};
    load(&lab.start);
    play(4.25);
    const uint64_t before = checksum_of(lab.twin);
    assert_ok(wlk_bake_create(lab.world, &desc, &bakes[0]));
    assert_ok(wlk_bake_create(lab.twin, &desc, &bakes[1]));
    for (float done = 0; done < 1;) {
        assert_ok(wlk_bake_step(bakes[0], &done));
        assert_ok(wlk_bake_step(bakes[1], &done));
        frame();
    }
    wlk_bake_destroy(bakes[0]);
    wlk_bake_destroy(bakes[1]);
    assert_int_not_equal(checksum_of(lab.twin), before);
    assert_recovers();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rubbish_in_mapped_memory_reaches_neither_queries_nor_the_state),
        cmocka_unit_test(the_programs_host_reports_a_loss_and_the_world_goes_on_with_another_device),
#ifdef HOST_HAS_OPENGL
        cmocka_unit_test(a_context_that_stops_answering_is_a_lost_device),
#endif
        cmocka_unit_test(a_bake_under_the_gpu_executor_wears_the_land_as_on_the_cpu),
    };
    return cmocka_run_group_tests(tests, open_lab, close_lab);
}
