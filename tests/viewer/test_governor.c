#include "check.h"
#include "viewer/governor.h"

typedef struct device {
    double fixed_s, window_s; // a frame's cost, and what a whole window's pixels add
} device;

typedef struct outcome {
    uint32_t rows, late_changes;
    double cost_s;
} outcome;

static outcome run(governor *self, device gpu, uint32_t window_rows) {
    outcome end = {0};
    for (int frame = 0; frame < 400; frame++) {
        const uint32_t rows = governor_rows(self, window_rows);
        end.late_changes += frame >= 200 && rows != end.rows;
        end.rows = rows;
        end.cost_s = gpu.fixed_s + gpu.window_s * pow((double)rows / window_rows, 2);
        governor_note(self, frame % 37 == 0 ? 1 : end.cost_s, window_rows); // with a hitch now and then
    }
    return end;
}

TEST(a_fast_device_fills_any_window) {
    governor self = {0};
    assert_int_equal(run(&self, (device){0.001, 0.003}, 1080).rows, 1080);
    assert_int_equal(governor_rows(&self, 2160), 2160);
    assert_int_equal(governor_rows(&self, 100), 100);
    assert_false(self.is_sparing);
}

TEST(a_software_device_gets_the_least_and_a_lighter_scene_wins_it_back) {
    governor self = {0};
    assert_int_equal(run(&self, (device){0.1, 5}, 720).rows, GOVERNOR_FEWEST_ROWS);
    assert_true(self.is_sparing);
    assert_int_equal(run(&self, (device){0.001, 0.005}, 720).rows, 720);
    assert_false(self.is_sparing);
}

TEST(any_device_between_comes_to_rest_at_thirty_frames_a_second) {
    uint32_t random = 1;
    governor self = {0};
    for (int round = 0; round < 200; round++) {
        random = random * 1664525U + 1013904223U;
        const device gpu = {(random >> 24) / 255.0 * 0.01, 0.03 + (random >> 8 & 255) / 255.0 * 0.5};
        const outcome end = run(&self, gpu, 1080);
        assert_between(end.cost_s, 0.012, 0.034);
        assert_int_equal(end.late_changes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_device_fills_any_window),
        cmocka_unit_test(a_software_device_gets_the_least_and_a_lighter_scene_wins_it_back),
        cmocka_unit_test(any_device_between_comes_to_rest_at_thirty_frames_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
