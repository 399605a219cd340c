// Random scripts of commands, which must come out the same however they are played.
#include "core/antics.h"

#ifndef SCRIPTS // define it as some hundreds for a long search
#define SCRIPTS 8
#endif

enum {
    CALLS = 40,
    LONGEST_GAP_TICKS = 150,
};

// Of the ticks after a call. Many calls share a tick.
static uint32_t gap_ticks(uint64_t seed, uint64_t call) {
    dice d = {wlk_random_branch(wlk_random_for(seed, "gap"), call), 0};
    return pick(&d, 3) == 0 ? 0 : pick(&d, LONGEST_GAP_TICKS);
}

// In frames of `frame_s`, with a shorter one at the end.
static void advance_ticks(wlk_world *world, uint32_t ticks, double frame_s) {
    const int64_t end = clocks_of(world).ticks + ticks;
    for (int64_t left = ticks; left > 0; left = end - clocks_of(world).ticks) {
        assert_ok(wlk_world_advance(world, fmin(frame_s, (double)left / WLK_TICKS_PER_SECOND)));
    }
}

static void assert_same(const wlk_world *one, const wlk_world *other, uint64_t seed, uint64_t call) {
    wlk_weather weathers[2] = {weather_of(one), weather_of(other)};
    if (checksum_of(one) != checksum_of(other)) {
        fail_msg("script %u differs after call %u", (unsigned)seed, (unsigned)call);
    }
    assert_memory_equal(&weathers[0], &weathers[1], sizeof weathers[0]);
}

static void play_on_both(wlk_world *one, wlk_world *other, uint64_t seed, uint64_t call, double others_frame_s) {
    const wlk_status status = play_antic(one, seed, call);
    assert_int_equal(play_antic(other, seed, call), status);
    advance_ticks(one, gap_ticks(seed, call), (double)INFINITY);
    advance_ticks(other, gap_ticks(seed, call), others_frame_s);
    assert_same(one, other, seed, call);
}

TEST(the_frame_rate_changes_nothing) {
    static const double RATES_HZ[] = {7, 30, 59.94, 144};
    for (uint64_t seed = 0; seed < SCRIPTS; seed++) {
        wlk_world *in_leaps = stage_for_antics();
        wlk_world *in_frames = stage_for_antics();
        for (uint64_t call = 0; call < CALLS; call++) {
            play_on_both(in_leaps, in_frames, seed, call, 1 / RATES_HZ[seed % COUNT_OF(RATES_HZ)]);
        }
        wlk_world_destroy(in_leaps);
        wlk_world_destroy(in_frames);
    }
}

TEST(saving_and_loading_changes_nothing) {
    for (uint64_t seed = SCRIPTS; seed < 2 * SCRIPTS; seed++) {
        wlk_world *unbroken = stage_for_antics();
        wlk_world *broken = stage_for_antics();
        for (uint64_t call = 0; call < CALLS; call++) {
            if (sample("save", seed * CALLS + call, 0, 1) < 0.3) {
                copy_world(broken, broken);
                assert_same(unbroken, broken, seed, call);
            }
            play_on_both(unbroken, broken, seed, call, (double)INFINITY);
        }
        wlk_world_destroy(unbroken);
        wlk_world_destroy(broken);
    }
}

TEST(a_client_that_joins_at_any_time_and_lags_stays_in_step) {
    for (uint64_t seed = 2 * SCRIPTS; seed < 3 * SCRIPTS; seed++) {
        wlk_world *server = stage_for_antics();
        wlk_world *client = NULL;
        dice d = {wlk_random_for(seed, "network"), 0};
        const uint64_t joins = pick(&d, CALLS / 2);
        assert_ok(wlk_world_set_role(server, WLK_ROLE_SERVER));
        for (uint64_t call = 0; call < CALLS; call++) {
            (void)play_antic(server, seed, call);
            client = call == joins ? client_of(server) : client;
            advance_ticks(server, gap_ticks(seed, call), (double)INFINITY);
            if (pick(&d, 3) > 0) {
                send_packet(server, client);
            }
            if (client) {
                assert_ok(wlk_world_advance(client, roll(&d, 0, 3)));
                assert_false(lockstep_of(client).diverged);
            }
        }
        assert_in_step(server, client);
        assert_same(server, client, seed, CALLS);
        wlk_world_destroy(server);
        wlk_world_destroy(client);
    }
}

TEST(a_call_that_is_refused_changes_nothing_and_most_are_not) {
    int refused = 0;
    for (uint64_t seed = 3 * SCRIPTS; seed < 4 * SCRIPTS; seed++) {
        wlk_world *tried = stage_for_antics();
        wlk_world *spared = stage_for_antics();
        for (uint64_t call = 0; call < CALLS; call++) {
            if (play_antic(tried, seed, call) == WLK_OK) {
                assert_ok(play_antic(spared, seed, call));
            } else {
                refused++;
            }
            advance_ticks(tried, gap_ticks(seed, call), (double)INFINITY);
            advance_ticks(spared, gap_ticks(seed, call), (double)INFINITY);
            assert_same(tried, spared, seed, call);
        }
        wlk_world_destroy(tried);
        wlk_world_destroy(spared);
    }
    assert_in_range(refused, 1, SCRIPTS * CALLS / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_rate_changes_nothing),
        cmocka_unit_test(saving_and_loading_changes_nothing),
        cmocka_unit_test(a_client_that_joins_at_any_time_and_lags_stays_in_step),
        cmocka_unit_test(a_call_that_is_refused_changes_nothing_and_most_are_not),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
