// What lasts how long, with frames in flight.
#include "rig.h"

static void busy_frame(void) {
    begin_frame(true);
    const uint32_t number = (uint32_t)rig.frame.number;
    wlk_gpu_upload_buffer(words("a"), &number, sizeof number);
    add("add", words("a"), 100 * number, words("b"));
    wlk_gpu_read_back(words("b"));
    end_frame();
}

TEST(a_readback_is_of_the_latest_completed_frame) {
    for (uint64_t number = 1; number <= 12; number++) {
        busy_frame();
        uint64_t frame = 0;
        const uint32_t *copy = wlk_gpu_read(words("b"), &frame);
        if (number <= GRAPHICS_FRAMES_IN_FLIGHT) {
            assert_null(copy);
        } else {
            assert_int_equal(frame, number - GRAPHICS_FRAMES_IN_FLIGHT);
            assert_int_equal(copy[0], 101 * frame);
        }
    }
}

TEST(parts_go_to_their_places_and_come_back_into_one_copy) {
    const uint32_t given[WORDS] = {1, 2, 3, 4, 5, 6};
    const size_t word = sizeof given[0];
    begin_frame(false);
    wlk_gpu_upload_part(words("a"), word, given, 2 * word);
    wlk_gpu_read_back_part(words("a"), 0, 3 * word);
    settle();
    wlk_gpu_upload_buffer(words("a"), given, sizeof given);
    wlk_gpu_read_back_part(words("a"), 3 * word, 3 * word);
    settle();
    assert_memory_equal(wlk_gpu_read(words("a"), NULL), ((uint32_t[]){0, 1, 2, 4, 5, 6}), sizeof given);
    wlk_gpu_read_back_part(words("a"), 4 * word, 3 * word);
    assert_refused(flush(), WLK_INVALID, "holds 24 bytes, not 28");
    end_frame();
}

TEST(steady_frames_allocate_nothing) {
    for (int i = 0; i < 5; i++) {
        busy_frame();
    }
    const int allocations = rig.allocations;
    const uint64_t bytes = wlk_gpu_memory_bytes(rig.device);
    for (int i = 0; i < 40; i++) {
        busy_frame();
    }
    assert_int_equal(rig.allocations, allocations);
    assert_int_equal(wlk_gpu_memory_bytes(rig.device), bytes);
}

static void sampling_frame(gpu_scope *scope, uint32_t size) {
    begin_frame(false);
    wlk_gpu_image(scope, &(gpu_image_desc){"probed", GPU_RGBA8, .width = size, .height = size});
    wlk_gpu_block(scope, "where", (float[4]){0}, 4 * sizeof(float));
    words("found");
    wlk_gpu_dispatch(scope, &(gpu_dispatch){.pipeline = compute(&wlk_shader_probe_comp)});
    end_frame();
}

TEST(resized_images_outlive_their_frames_and_no_more) {
    for (int i = 0; i < 5; i++) {
        sampling_frame(rig.scope, 1);
    }
    const uint64_t before = wlk_gpu_memory_bytes(rig.device);
    gpu_scope *view = wlk_gpu_scope(rig.device, rig.scope);
    for (uint32_t size = 64; size < 74; size++) {
        sampling_frame(view, size);
    }
    wlk_gpu_scope_destroy(view);
    for (int i = 0; i < GRAPHICS_FRAMES_IN_FLIGHT; i++) {
        assert_true(wlk_gpu_memory_bytes(rig.device) > before);
        sampling_frame(rig.scope, 1);
    }
    assert_int_equal(wlk_gpu_memory_bytes(rig.device), before);
}

TEST(a_large_upload_gives_its_staging_memory_back) {
    const size_t bytes = 5u << 20;
    void *zeros = wlk_allocate(NULL, 1, bytes);
    begin_frame(false);
    wlk_gpu_upload_buffer(wlk_gpu_buffer(rig.scope, "large", bytes), zeros, bytes);
    wlk_release(NULL, zeros);
    assert_true(wlk_gpu_memory_bytes(rig.device) >= 2 * bytes);
    for (int i = 0; i < 10; i++) {
        settle();
    }
    assert_true(wlk_gpu_memory_bytes(rig.device) < 2 * bytes);
}

TEST(an_upload_queued_before_a_frame_runs_in_it) {
    wlk_gpu_upload_buffer(words("early"), &(uint32_t){5}, sizeof(uint32_t));
    begin_frame(false);
    wlk_gpu_upload_buffer(words("late"), &(uint32_t){6}, sizeof(uint32_t));
    assert_int_equal(fetch(words("early"))[0], 5);
}

TEST(timings_arrive_with_their_frame_and_add_up_by_name) {
    gpu_timing timing;
    begin_frame(true);
    wlk_gpu_upload_buffer(words("a"), &(uint32_t){1}, sizeof(uint32_t));
    add("there", words("a"), 1, words("b"));
    add("back", words("b"), 1, words("a"));
    assert_ok(flush());
    add("there", words("a"), 1, words("b"));
    assert_false(wlk_gpu_timing(rig.device, 0, &timing));
    settle();
    settle();
    const char *names[] = {"there", "back"};
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        assert_true(wlk_gpu_timing(rig.device, i, &timing));
        assert_string_equal(timing.label.name, names[i]);
        assert_string_equal(timing.label.group, "sums");
        assert_int_equal(timing.frame, 1);
        assert_false(timing.raster);
    }
    assert_false(wlk_gpu_timing(rig.device, COUNT_OF(names), &timing));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_readback_is_of_the_latest_completed_frame),
        GPU_TEST(parts_go_to_their_places_and_come_back_into_one_copy),
        GPU_TEST(steady_frames_allocate_nothing),
        GPU_TEST(resized_images_outlive_their_frames_and_no_more),
        GPU_TEST(a_large_upload_gives_its_staging_memory_back),
        GPU_TEST(an_upload_queued_before_a_frame_runs_in_it),
        GPU_TEST(timings_arrive_with_their_frame_and_add_up_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
