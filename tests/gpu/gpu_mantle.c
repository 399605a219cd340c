// Snow and wetness under the GPU executor, against a twin on the CPU.
#include "ground/mantle/mantle.h"
#include "water_lab.h"

static const wlk_shared_grid *snow_grid(const wlk_world *world) {
    return wlk_mantle_of(world)->grid;
}

// It lies across the snow line, so that melt feeds the water.
static void start_blizzard(void) {
    const wlk_blocker barn = {sizeof barn, WLK_BLOCKER_BOX, .pose.position = {0, 10, 0}, .half_extents_m = {30, 8, 30}};
    load(&lab.start);
    IN_BOTH(wlk_blocker_add, &barn, NULL);
    IN_BOTH(wlk_world_set, "snow.initial_depth_m", "0.01");
    IN_BOTH(wlk_world_set, "weather.temperature_c", "0.3");
    IN_BOTH(wlk_world_set, "weather.precipitation_mm_h", "5");
    IN_BOTH(wlk_world_set, "weather.wind_speed_ms", "17");
    IN_BOTH(wlk_world_skip, 3600);
    frame();
}

static void assert_same_snow(void) {
    assert_same_as_twin();
    const wlk_shared_grid *right = snow_grid(lab.twin);
    assert_true(wlk_same_bytes(snow_grid(lab.world)->words, right->words, right->word_count * sizeof(float)));
}

TEST(the_gpu_alone_gives_the_cpus_bits_through_thaw_drift_and_edits) {
    start_blizzard();
    const uint64_t replayed = snow_grid(lab.world)->journal->replayed;
    play(28);
    assert_true(wlk_mantle_melt(lab.world).mean_ms != 0);
    IN_BOTH(wlk_world_set, "weather.temperature_c", "-15");
    IN_BOTH(wlk_world_set, "clock.scale", "600");
    dig(0);
    play(10);
    assert_same_snow();
    assert_int_equal(snow_grid(lab.world)->journal->replayed, replayed);
    wlk_surface surface = {.size = sizeof surface};
    assert_ok(wlk_surface_at(lab.world, 300, 100, &surface));
    assert_true(surface.blowing_snow_kg_m_s > 0);
}

TEST(a_skip_takes_over_from_the_gpu_and_hands_back) {
    static float depths_m[CELLS];
    start_blizzard();
    play(5);
    assert_refused(wlk_surface_copy(lab.world, WLK_SURFACE_SNOW_DEPTH, depths_m, CELLS), WLK_PENDING, "GPU");
    IN_BOTH(wlk_world_skip, 7200);
    play(5);
    assert_true(wlk_shared_grid_is_on_gpu(snow_grid(lab.world)));
    assert_same_snow();
}

static void drive(wlk_imprint_id wheel, int from, int to) {
    for (int leg = from; leg < to; leg++) {
        const wlk_imprint_pose pose = {{300 + 0.4 * leg, (double)NAN, 100}, 90, 2000};
        IN_BOTH(wlk_imprint_move, wheel, &pose);
        play(FRAME_S);
    }
}

TEST(a_save_in_mid_blizzard_with_trails_on_the_ground_goes_on_as_the_cpu_does) {
    const wlk_imprint tyre = {sizeof tyre, WLK_SOLE_TYRE, {0.1f, 0.15f}, {{300, (double)NAN, 100}, 90, 2000}};
    wlk_imprint_id wheel = 0;
    wlk_bytes save = {0};
    wlk_trail trail = {.size = sizeof trail};
    start_blizzard();
    IN_BOTH(wlk_world_set, "weather.temperature_c", "-15");
    IN_BOTH(wlk_world_set, "snow.initial_depth_m", "0.3");
    IN_BOTH(wlk_imprint_add, &tyre, &wheel);
    drive(wheel, 0, 70);
    fetch();
    assert_ok(wlk_world_save(lab.world, &save));
    assert_ok(wlk_world_load(lab.world, save.data, save.count));
    wlk_release(NULL, save.data);
    drive(wheel, 70, 140);
    fetch();
    assert_int_equal(checksum_of(lab.world), checksum_of(lab.twin));
    assert_ok(wlk_trail_at(lab.world, 310, 100, &trail));
    assert_between(trail.snow_m, 0.03, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gpu_alone_gives_the_cpus_bits_through_thaw_drift_and_edits),
        cmocka_unit_test(a_skip_takes_over_from_the_gpu_and_hands_back),
        cmocka_unit_test(a_save_in_mid_blizzard_with_trails_on_the_ground_goes_on_as_the_cpu_does),
    };
    return cmocka_run_group_tests(tests, open_lab, close_lab);
}
