// The world's promises to its systems. This program links a list of its own in place of world/systems.c.
#include "astro/clock.h"
#include "astro/place.h"
#include "base/shortage.h"
#include "fixture.h"
#include "world/lockstep.h"
#include "world/systems.h"

enum {
    STRIDE = 48
};

typedef struct witness {
    uint64_t key; // follows the seed
    int64_t ticks;
    int groups, settled;
} witness;

static const wlk_system witness_system;

static witness *witness_of(const wlk_world *world) {
    return wlk_system_state(world, &witness_system);
}

static wlk_status follow_seed(wlk_world *world, const char *name) {
    if (strcmp(name, "seed") == 0) {
        witness_of(world)->key = wlk_world_random(world, "witness").key;
    }
    return WLK_OK;
}

static void count_ticks(wlk_world *world, int64_t ticks) {
    witness *seen = witness_of(world);
    assert_int_equal(seen->ticks / STRIDE, (seen->ticks + ticks - 1) / STRIDE);
    seen->ticks += ticks;
    seen->groups++;
    assert_int_equal(wlk_clocks_of(world).ticks, seen->ticks);
}

static wlk_status count_settling(wlk_world *world) {
    witness_of(world)->settled++;
    return WLK_OK;
}

static const wlk_system witness_system = {
    .state_bytes = sizeof(witness),
    .change = follow_seed,
    .tick = count_ticks,
    .tick_stride = STRIDE,
    .settle = count_settling,
};

static wlk_status refuse_13(wlk_world *world, const char *name) {
    char value[WLK_SETTING_TEXT_BYTES];
    assert_ok(wlk_settings_get(world->settings, "seed", value));
    return strcmp(name, "seed") == 0 && strstr(value, "13") ? wlk_fail(WLK_UNSUPPORTED, "unlucky") : WLK_OK;
}

static const wlk_system sceptic_system = {.change = refuse_13};

const wlk_system *const wlk_systems[] = {&wlk_seed_system, &wlk_place_system,    &wlk_clock_system,   &witness_system,
                                         &sceptic_system,  &wlk_lockstep_system, &wlk_shortage_system};
const size_t wlk_system_count = COUNT_OF(wlk_systems);

TEST(a_change_that_a_later_system_refuses_is_undone_in_the_earlier_ones) {
    wlk_world *world = default_world();
    assert_ok(wlk_world_set(world, "seed", "12"));
    assert_refused(wlk_world_set(world, "seed", "13"), WLK_UNSUPPORTED, "unlucky");
    assert_setting(wlk_world_settings(world), "seed", "12");
    assert_int_equal(witness_of(world)->key, wlk_random_for(12, "witness").key);
    wlk_world_destroy(world);
}

TEST(ticks_come_in_groups_as_long_as_the_stride_allows) {
    wlk_world *world = default_world();
    assert_ok(wlk_world_set(world, "clock.paused", "true")); // so that no slow step ends a group
    assert_ok(wlk_world_advance(world, 0.5));
    assert_ok(wlk_world_advance(world, 2.0));
    assert_int_equal(witness_of(world)->ticks, 160);
    assert_int_equal(witness_of(world)->groups, 5); // 32, 16, 48, 48, 16
    wlk_world_destroy(world);
}

TEST(systems_settle_only_when_asked) {
    wlk_world *world = default_world();
    assert_int_equal(witness_of(world)->settled, 0);
    assert_ok(wlk_world_settle(world));
    assert_int_equal(witness_of(world)->settled, 1);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_that_a_later_system_refuses_is_undone_in_the_earlier_ones),
        cmocka_unit_test(ticks_come_in_groups_as_long_as_the_stride_allows),
        cmocka_unit_test(systems_settle_only_when_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
