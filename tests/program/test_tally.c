// The benchmark's statistics.
#include "check.h"

#include "commands/bench_tally.h"

static void add(tally *times, uint64_t frame, const char *name, double gpu_ms) {
    assert_ok(tally_add(times, &(wlk_timing){.frame = frame, .name = name, .group = "clouds", .gpu_ms = gpu_ms}));
}

TEST(a_pass_counts_0_where_it_is_absent_and_twice_where_it_runs_twice) {
    tally times = {.capacity = 4};
    for (uint64_t frame = 10; frame < 15; frame++) {
        add(&times, frame, "march", 0.5);
        add(&times, frame, "march", 0.5);
        if (frame >= 13) {
            add(&times, frame, "light", 8);
        }
    }
    assert_int_equal(times.frames, 4);
    assert_int_equal(times.passes.count, 2);
    tally_summary light = tally_summarise(times.passes.rows[1].frames_ms, times.frames);
    assert_near(light.median_ms, 0, 0);
    assert_near(light.mean_ms, 2, 0);
    tally_summary group = tally_summarise(times.groups.rows[0].frames_ms, times.frames);
    assert_near(group.median_ms, 1, 0);
    assert_near(group.mean_ms, 3, 0);
    assert_near(group.p99_ms, 9, 0);
    tally_release(&times);
}

TEST(the_99th_percentile_leaves_out_the_worst_hundredth) {
    double times_ms[300];
    for (size_t i = 0; i < COUNT_OF(times_ms); i++) {
        times_ms[i] = (double)(i * 7 % COUNT_OF(times_ms) + 1);
    }
    tally_summary summary = tally_summarise(times_ms, COUNT_OF(times_ms));
    assert_near(summary.median_ms, 150.5, 0);
    assert_near(summary.p99_ms, 297, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pass_counts_0_where_it_is_absent_and_twice_where_it_runs_twice),
        cmocka_unit_test(the_99th_percentile_leaves_out_the_worst_hundredth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
