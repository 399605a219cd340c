// Dispatches, names and barriers.
#include "rig.h"

TEST(a_dispatch_covers_every_thread_of_an_upload) {
    const uint32_t start[WORDS] = {1, 2, 3, 4, 5, 6};
    const uint32_t wanted[WORDS] = {11, 12, 13, 14, 15, 16};
    begin_frame(false);
    wlk_gpu_upload_buffer(words("a"), start, sizeof start);
    add("add", words("a"), 10, words("b"));
    assert_memory_equal(fetch(words("b")), wanted, sizeof wanted);
}

static int barriers_in_flush(void) {
    rig.barriers = 0;
    assert_ok(flush());
    return rig.barriers;
}

TEST(only_a_real_hazard_costs_a_barrier) {
    gpu_buffer *a = words("a");
    gpu_buffer *b = words("b");
    gpu_buffer *c = words("c");
    gpu_buffer *d = words("d");
    begin_frame(false);
    add("two readers", a, 1, b);
    add("two readers", a, 1, c);
    assert_int_equal(barriers_in_flush(), 1); // after the zeros
    add("read after write", b, 1, d);
    add("covered by the same barrier", c, 1, a);
    assert_int_equal(barriers_in_flush(), 1);
    add("write after read", c, 1, b);
    assert_int_equal(barriers_in_flush(), 1);
    add("write after write", c, 1, b);
    assert_int_equal(barriers_in_flush(), 1);
    add("long since written", c, 1, d);
    assert_int_equal(barriers_in_flush(), 0);
    end_frame();
}

TEST(validation_notices_a_missing_barrier) {
    need_vulkan();
    begin_frame(false);
    add("first", words("a"), 1, words("b"));
    assert_ok(flush());
    rig.drop_barriers = true;
    add("second", words("b"), 1, words("a"));
    assert_ok(flush());
    assert_refused(graphics_submit(&rig.gpu), WLK_DEVICE_ERROR, "SYNC-HAZARD");
}

// More commands than one pool of descriptors, or the queue at first, has room for.
TEST(random_commands_act_in_order_with_no_hazard) {
    gpu_buffer *buffers[] = {words("a"), words("b"), words("c"), words("d"), words("e")};
    uint32_t model[COUNT_OF(buffers)] = {0};
    uint32_t random = 1;
    begin_frame(false);
    for (uint32_t step = 0; step < 400; step++) {
        random = random * 1664525u + 1013904223u;
        const size_t from = (random >> 8) % COUNT_OF(buffers);
        const size_t to = (from + 1 + (random >> 16) % (COUNT_OF(buffers) - 1)) % COUNT_OF(buffers);
        if (random >> 29 == 0) {
            wlk_gpu_upload_buffer(buffers[to], &step, sizeof step);
            model[to] = step;
        } else if (random >> 29 == 1) {
            wlk_gpu_read_back(buffers[from]);
        } else {
            add("add", buffers[from], step, buffers[to]);
            model[to] = model[from] + step;
        }
    }
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        assert_int_equal(fetch(buffers[i])[0], model[i]);
    }
}

static void add_from_scope(gpu_scope *scope, gpu_buffer *target, gpu_buffer *indirect) {
    wlk_gpu_dispatch(scope, &(gpu_dispatch){.pipeline = compute(&wlk_shader_add_comp),
                                            .indirect = indirect,
                                            .bindings = {{"target", .buffer = target}}});
}

TEST(an_indirect_dispatch_takes_counts_that_a_shader_wrote) {
    const uint32_t sum[9] = {[8] = 7};
    const uint32_t one_group[WORDS] = {7, 7, 7, 7, 0, 0};
    begin_frame(false);
    wlk_gpu_block(rig.scope, "sum", sum, sizeof sum);
    add("count", words("source"), 1, words("counts"));
    add_from_scope(rig.scope, words("result"), words("counts"));
    add("overwrite the counts", words("source"), 0, words("counts"));
    assert_memory_equal(fetch(words("result")), one_group, sizeof one_group);
}

TEST(a_name_means_what_the_nearest_scope_said_when_the_command_was_queued) {
    gpu_scope *child = wlk_gpu_scope(rig.device, rig.scope);
    uint32_t sum[9] = {[8] = 1};
    begin_frame(false);
    words("source");
    wlk_gpu_block(rig.scope, "sum", sum, sizeof sum);
    add_from_scope(child, words("inherited"), NULL);
    sum[8] = 2;
    wlk_gpu_block(child, "sum", sum, sizeof sum);
    add_from_scope(child, words("shadowed"), NULL);
    add_from_scope(rig.scope, words("untouched"), NULL);
    add("the command's own", words("source"), 3, words("bound"));
    assert_int_equal(fetch(words("inherited"))[0], 1);
    assert_int_equal(fetch(words("shadowed"))[0], 2);
    assert_int_equal(fetch(words("untouched"))[0], 1);
    assert_int_equal(fetch(words("bound"))[0], 3);

    add_from_scope(child, words("stale"), NULL);
    assert_refused(flush(), WLK_INVALID, "\"sum\" is not bound");
}

// On a software driver the later ones are bound as storage buffers.
TEST(a_shader_may_branch_on_each_of_many_blocks) {
    const char *names[] = {"first", "second", "third", "fourth", "fifth"};
    begin_frame(false);
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        wlk_gpu_block(rig.scope, names[i], &(uint32_t){i + 1}, sizeof(uint32_t));
    }
    gpu_buffer *target = words("target");
    wlk_gpu_dispatch(rig.scope, &(gpu_dispatch){.pipeline = compute(&wlk_shader_blocks_comp)});
    assert_int_equal(fetch(target)[0], 12345);
}

TEST(sharing_puts_a_barrier_at_each_end_of_the_next_flush_alone) {
    begin_frame(false);
    wlk_gpu_share(rig.device);
    assert_int_equal(barriers_in_flush(), 2);
    assert_int_equal(barriers_in_flush(), 0);
    end_frame();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_dispatch_covers_every_thread_of_an_upload),
        GPU_TEST(only_a_real_hazard_costs_a_barrier),
        GPU_TEST(validation_notices_a_missing_barrier),
        GPU_TEST(random_commands_act_in_order_with_no_hazard),
        GPU_TEST(an_indirect_dispatch_takes_counts_that_a_shader_wrote),
        GPU_TEST(a_name_means_what_the_nearest_scope_said_when_the_command_was_queued),
        GPU_TEST(a_shader_may_branch_on_each_of_many_blocks),
        GPU_TEST(sharing_puts_a_barrier_at_each_end_of_the_next_flush_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
