// The list `tracks` of a scene, as the program lays and moves it.
#include "program/program.h"

#include <stdlib.h>

#define POWDER                                                                                                         \
    "weather: {preset: overcast, temperature_c: -10, wind_speed_ms: 1}\nstorms: {enabled: false}\n"                    \
    "snow: {initial_depth_m: 0.3, initial_density_kg_m3: 100}\ntracks:\n"

// In the last row.
static double depth_m(const char *options, double x, double z) {
    char line[256];
    (void)snprintf(line, sizeof line, "simulate %s --columns trail_depth_m --probe %g,0,%g", options, x, z);
    const char *text = program_output(line);
    const char *row = text + strlen(text) - 1;
    while (row[-1] != '\n') {
        row--;
    }
    return strtod(row, NULL);
}

TEST(prints_walkers_and_vehicles_have_passed_by_the_start) {
    write_text("a.yaml", POWDER "- {kind: print, points: [[5, 5], [6, 5]], heading_deg: 90}\n"
                                "- {kind: walker, points: [[0, 0], [0, -9]], step_m: 1, half_extents: [0.1, 0.2], "
                                "gauge_m: 0.4, load_n: 3000}\n"
                                "- {kind: vehicle, points: [[10, 0], [20, 0], [30, 10]], gauge_m: 0, axles: 1}\n");
    static const double PLACES[][3] = {{6.07, 5, 0.24}, {6, 5.3, 0},   {-0.2, -4, 0.24}, {0.2, -4, 0},
                                       {0.2, -5, 0.24}, {20, 0, 0.24}, {30, 10, 0.24},   {31, 11, 0}};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        assert_near(depth_m("a.yaml --for 0s", PLACES[i][0], PLACES[i][1]), PLACES[i][2], 0.04);
    }
}

TEST(one_with_a_start_moves_at_its_speed_and_a_save_keeps_what_it_left) {
    write_text("a.yaml", POWDER "- {kind: vehicle, points: [[0, 0], [100, 0]], speed_ms: 4, start_s: -1}\n"
                                "- {kind: print, points: [[0, 9]], start_s: 2.5}\n");
    assert_near(depth_m("a.yaml --for 0s", 6.6, 0.8), 0.24, 0.001); // the front axle is 2.7 m ahead
    assert_near(depth_m("a.yaml --for 0s", 7.2, 0.8), 0, 0);
    assert_near(depth_m("a.yaml --for 2s --every 2s", 0, 9), 0, 0);
    assert_near(depth_m("a.yaml --for 3s --every 3s", 0, 9), 0.24, 0.001);
    assert_near(depth_m("a.yaml --for 3s --every 1s --save a.wlk", 18.6, -0.8), 0.24, 0.001);
    assert_near(depth_m("a.yaml --load a.wlk --for 0s", 18.6, 0.8), 0.24, 0.001);
    assert_near(depth_m("a.yaml --load a.wlk --for 9s --every 9s", 19.2, 0.8), 0, 0);
}

TEST(a_bad_track_is_named_with_its_line) {
    static const char *const CASES[][2] = {
        {"{kind: walker, points: [[0, 0]]}", "yaml:2: a walker needs at least two points"},
        {"{kind: walker, points: [[1, 2], [1, 2]]}", "[1, 2] twice"},
        {"{kind: print, points: [1, 2]}", "write points as pairs"},
        {"{kind: print, points: [[1, 2]], sole: paw}", "write flat, oval, boot or tyre"},
        {"{kind: print, points: [[1, 2]], speed_ms: 1}", "takes no \"speed_ms\""},
        {"{kind: vehicle, points: [[0, 0], [1, 0]], axles: 2.5}", "whole number from 1 to 8"},
        {"{kind: vehicle, points: [[0, 0], [1e6, 0]]}", "keep to 20000 m"},
        {"{kind: waker}", "did you mean \"walker\""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char text[128];
        (void)snprintf(text, sizeof text, "tracks:\n- %s\n", CASES[i][0]);
        write_text("a.yaml", text);
        assert_program_refuses("simulate a.yaml --for 0s", 1, CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(prints_walkers_and_vehicles_have_passed_by_the_start),
        PROGRAM_TEST(one_with_a_start_moves_at_its_speed_and_a_save_keeps_what_it_left),
        PROGRAM_TEST(a_bad_track_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
