// Each of the host's allocations is refused in turn: once, and from then until the call ends.
#include "api/stage.h"

#include <limits.h>

typedef struct script {
    scenery where;
    const char *steps[9];
} script;

// Systems wake, and grids change their size.
static const script SCRIPTS[] = {
    {EMPTY, {"weather.preset=clear", "terrain.kind=flat", "weather.preset=thunderstorm", "+3"}},
    {EMPTY, {"terrain.kind=flat", "weather.preset=heavy_rain", "water.infiltration_mm_h=0", ">9000", "+0.1"}},
    {EMPTY, {"terrain.kind=flat", "weather.preset=thunderstorm", ">4000", "wlk_world_settle_shared"}},
    {EMPTY, {"weather.preset=clear", "weather.wind_speed_ms=25", "sand.pace=30", "terrain.kind=dunes", "+3"}},
    {EMPTY, {"weather.preset=clear", "weather.wind_speed_ms=25", "terrain.kind=dunes", ">4000"}},
    {DESERT, {"place.elevation_m=900", "snow.initial_depth_m=1"}},
    {STORM, {"terrain.resolution=24", "water.resolution=16", "snow.resolution=16", "storms.resolution=20", "+1"}},
    {STORM, {"water.start=rivers", "water.enabled=false", "water.enabled=true", "water.level_m=auto"}},
    {WINTER, {"seed=7", "terrain.loose=sand", "history.days=3"}},
    {STORM, {"wlk_world_set_focus", "wlk_contact_move", "+0.02"}},
    {WINTER, {"trails.texel_m=0.02", "wlk_imprint_move", "wlk_imprint_stamp", "+0.1"}},
    {EMPTY, {"@history.days=90", "@terrain.kind=flat", "+3"}},
    {EMPTY, {"@terrain.kind=flat", "wlk_world_set_time", "clock.start=2026-06-22"}},
    {STORM, {"wlk_bake_create", "bake"}},
};

static long failures;
static long bypasses;

// The linker sends the C library's allocations here.
// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)
#define WRAP(type, name, parameters, call)                                                                             \
    type __real_##name parameters;                                                                                     \
    type __wrap_##name parameters;                                                                                     \
    type __wrap_##name parameters {                                                                                    \
        bypasses += stage.memory.is_counting;                                                                          \
        call;                                                                                                          \
    }
WRAP(void *, malloc, (size_t bytes), return __real_malloc(bytes))
WRAP(void *, calloc, (size_t count, size_t bytes), return __real_calloc(count, bytes))
WRAP(void *, realloc, (void *old, size_t bytes), return __real_realloc(old, bytes))
WRAP(void *, aligned_alloc, (size_t alignment, size_t bytes), return __real_aligned_alloc(alignment, bytes))
WRAP(void, qsort, (void *items, size_t count, size_t bytes, int (*order)(const void *, const void *)),
     __real_qsort(items, count, bytes, order))
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

static void play_from(const script *played, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        (void)stage_do(played->steps[i]);
    }
}

static void refuse(const script *played, size_t step, long first, long last) {
    stage_set(played->where);
    stage.step = (uint64_t)first;
    play_from(played, 0, step);
    stage.memory.first = first;
    stage.memory.last = last;
    const wlk_status status = stage_do(played->steps[step]);
    require(stage.memory.refused > 0, "the call took less memory than before");
    stage.memory.last = 0;
    failures++;
    if (status != WLK_OK) {
        require(status == WLK_OUT_OF_MEMORY, "the failure has another cause");
        require(!lockstep_of(stage.world).diverged, "a failure left the world diverged");
        require(stage_do(played->steps[step]) == WLK_OK, "the call cannot be repeated");
    }
}

// A short run thins out long lists, such as a new world's states.
static void refuse_each_in(const script *played) {
    size_t count = 0;
    long asked[COUNT_OF(played->steps)];
    uint64_t checksums[COUNT_OF(played->steps)];
    stage_set(played->where);
    for (; count < COUNT_OF(played->steps) && played->steps[count]; count++) {
        asked[count] = stage_do(played->steps[count]) == WLK_OK ? stage.memory.asked : 0;
        checksums[count] = checksum_of(stage.world);
    }
    for (size_t step = 0; step < count; step++) {
        for (long turn = 0; turn < 2 * asked[step]; turn++) {
            const long first = 1 + turn / 2;
            if (asked[step] > 6 && (uint64_t)turn % (thinning() | 1) != 0) {
                continue;
            }
            refuse(played, step, first, turn % 2 ? LONG_MAX : first);
            const bool has_diverged = lockstep_of(stage.world).diverged;
            require(has_diverged || checksum_of(stage.world) == checksums[step], "the world diverged in silence");
            if (thinning() == 1 || turn == 0) {
                stage_prove_alive();
            }
        }
    }
}

TEST(a_call_without_memory_changes_nothing) {
    for (stage.seed = 0; stage.seed < rounds(); stage.seed++) {
        for (size_t i = 0; i < row_count; i++) {
            if (thinning() > 1 && strcmp(rows[i].name, "wlk_world_settle") == 0) {
                continue; // the clouds' tables take long
            }
            refuse_each_in(&(script){scenery_for(i), {rows[i].name}});
            require(bypasses == 0, "the host's allocator was passed over");
        }
    }
    print_message("%ld allocations refused\n", failures);
    stage_end();
}

TEST(a_system_that_goes_without_memory_is_whole_and_the_host_is_told) {
    failures = bypasses = 0;
    stage.seed = 0;
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++) {
        refuse_each_in(&SCRIPTS[i]);
    }
    assert_int_equal(bypasses, 0);
    print_message("%ld allocations refused\n", failures);
    stage_end();
}

TEST(clients_follow_a_server_that_went_without) {
    stage_set(EMPTY);
    assert_ok(stage_do("weather.preset=thunderstorm"));
    assert_ok(wlk_world_set_role(stage.world, WLK_ROLE_SERVER));
    wlk_world *client = client_of(stage.world);
    stage.memory.first = 1;
    stage.memory.last = LONG_MAX;
    assert_ok(stage_do("+1.5"));
    stage.memory.last = 0;
    assert_true(lockstep_of(stage.world).diverged);
    assert_in_step(stage.world, client);
    assert_ok(stage_do("+1.5"));
    assert_in_step(stage.world, client);
    copy_world(stage.world, client);
    assert_false(lockstep_of(stage.world).diverged);
    wlk_world_destroy(client);
    stage_end();
}

TEST(a_steady_world_takes_no_memory) {
    static const char *const FRAME[] = {
        "wlk_world_set_focus",   "wlk_imprint_move",   "wlk_blocker_move", "wlk_cloud_move", "+0.5",
        "wlk_world_take_packet", "wlk_world_checksum", "wlk_world_poll"};
    for (scenery where = 0; where < SCENERY_COUNT; where++) {
        stage_set(where);
        assert_ok(stage_do("waves.enabled=false"));
        for (int frame = 0; frame < 30; frame++) {
            for (size_t i = 0; i < COUNT_OF(FRAME); i++) {
                (void)stage_do(FRAME[i]);
                require(frame < 10 || stage.memory.asked == 0, "memory was taken");
            }
        }
    }
    stage_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_call_without_memory_changes_nothing, stage_clear),
        cmocka_unit_test_teardown(a_system_that_goes_without_memory_is_whole_and_the_host_is_told, stage_clear),
        cmocka_unit_test_teardown(clients_follow_a_server_that_went_without, stage_clear),
        cmocka_unit_test_teardown(a_steady_world_takes_no_memory, stage_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
