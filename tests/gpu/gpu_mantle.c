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
    play(26);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gpu_alone_gives_the_cpus_bits_through_thaw_drift_and_edits),
        cmocka_unit_test(a_skip_takes_over_from_the_gpu_and_hands_back),
    };
    return cmocka_run_group_tests(tests, open_lab, close_lab);
}
