// The wind field's life: when it runs, what it costs, and that its bits are the same however it is run.
#include "breeze/scenery.h"
#include "core/fixture.h"
#include "ground/breeze/breeze.h"
#include "ground/breeze/flow.h"

#include <limits.h>

#define STROLL_CHECKSUM 0x72648fa1a28c93f7ULL

static uint64_t strolled(wlk_variant variant, uint32_t threads, int frames) {
    wlk_world *world = rough_world(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = threads});
    (void)wlk_executor_force(&world->executor, variant);
    settle_at(world, 0, 0);
    for (int second = 0; second < 3; second++) {
        stroll(world, second, frames, NULL, NULL);
    }
    const wlk_wind_field field = field_of(world);
    assert_near(field.age_s, 0, 0);
    wlk_world_destroy(world);
    return field.checksum;
}

TEST(the_field_is_the_same_on_every_variant_thread_count_and_frame_rate) {
    for (int variant = 0; variant < WLK_VARIANT_COUNT; variant++) {
        assert_int_equal(strolled((wlk_variant)variant, 1, 64), STROLL_CHECKSUM);
    }
    assert_int_equal(strolled(WLK_VARIANT_COUNT, 3, 1), STROLL_CHECKSUM);
    assert_int_equal(strolled(WLK_VARIANT_COUNT, 1, 256), STROLL_CHECKSUM);
}

static uint64_t tried(wlk_world *world, uint32_t kernel, const char *variant, int runs) {
    wlk_trial *trial = NULL;
    wlk_trial_result result = {.size = sizeof result};
    assert_ok(
        wlk_trial_create(world, &(wlk_trial_desc){sizeof(wlk_trial_desc), kernel, variant, 37, 11, 3, 0}, &trial));
    for (int run = 0; run < runs; run++) {
        assert_ok(wlk_trial_run(trial));
    }
    assert_ok(wlk_trial_get(trial, &result));
    wlk_trial_destroy(trial);
    return result.checksum;
}

TEST(every_listed_kernel_does_something_and_the_same_in_every_variant) {
    wlk_world *world = default_world();
    wlk_kernel_info kernel = {.size = sizeof kernel};
    uint32_t index = 0;
    for (; wlk_kernel_info_get(index, &kernel) == WLK_OK; index++) {
        const uint64_t right = tried(world, index, "scalar", 2);
        assert_int_not_equal(tried(world, index, "scalar", 0), right);
        for (uint32_t variant = 1; wlk_kernel_variant(variant); variant++) {
            assert_int_equal(tried(world, index, wlk_kernel_variant(variant), 2), right);
        }
    }
    assert_between(index, 9, INT_MAX);
    wlk_trial *trial = NULL;
    const uint32_t size = sizeof(wlk_trial_desc);
    assert_refused(wlk_trial_create(world, &(wlk_trial_desc){size, index, NULL, 1, 1, 1, 0}, &trial), WLK_NOT_FOUND,
                   "kernel");
    assert_refused(wlk_trial_create(world, &(wlk_trial_desc){size, 0, "mmx", 1, 1, 1, 0}, &trial), WLK_NOT_FOUND,
                   "mmx");
    assert_refused(wlk_trial_create(world, &(wlk_trial_desc){size, 0, NULL, 4, 0, 1, 0}, &trial), WLK_INVALID,
                   "4 by 0");
    assert_refused(wlk_trial_create(world, &(wlk_trial_desc){size, 0, NULL, ~0U, 9, 9, 0}, &trial), WLK_TOO_LARGE,
                   "cells");
    assert_null(trial);
    wlk_world_destroy(world);
}

static void assert_sleeps(wlk_world *world, const ledger *book, int held) {
    assert_ok(wlk_world_advance(world, 0.25));
    assert_int_equal(field_of(world).state, WLK_WIND_FIELD_ASLEEP);
    assert_int_equal(book->held, held);
}

TEST(it_sleeps_with_no_memory_unless_there_is_a_focus_and_something_near) {
    ledger book = {.allowed = INT_MAX};
    wlk_world *world =
        windy_world(&(wlk_world_desc){sizeof(wlk_world_desc), 1, .allocator = allocator_of(&book)}, 16, 4, 4);
    add_box(world, (wlk_point){0, 0, 0}, 1, 8, 12, 0);
    assert_ok(wlk_world_advance(world, 1));
    const int held = book.held;
    assert_sleeps(world, &book, held);
    focus_on(world, 500, 0);
    assert_sleeps(world, &book, held);
    assert_ok(wlk_world_set_focus(world, &(wlk_point){0, 3000, 0}));
    assert_sleeps(world, &book, held);

    focus_on(world, 0, 0);
    for (int more = 0; field_of(world).state != WLK_WIND_FIELD_READY; more++) { // memory runs out at each block in turn
        assert_int_equal(book.held, held);
        assert_between(more, 0, 9);
        book.allowed = book.given + more;
        assert_ok(wlk_world_advance(world, 0.25));
    }
    const int given = book.given;
    book.allowed = INT_MAX;
    stroll(world, 1, 60, NULL, NULL);
    assert_int_equal(book.given, given);

    assert_ok(wlk_world_set(world, "wind.field", "false"));
    assert_sleeps(world, &book, held);
    wlk_world_destroy(world);
    assert_int_equal(book.held, 0);
}

TEST(the_lee_is_there_at_once_after_a_jump_a_load_or_a_change_of_size) {
    wlk_world *world = windy_world(NULL, 32, 8, 4);
    add_box(world, (wlk_point){6.4e6, 0, 0}, 0.1f, 8, 24, 0);
    settle_at(world, 0, 0);
    focus_on(world, 6.4e6, 0);
    assert_ok(wlk_world_advance(world, 0));
    assert_between(speed_share_at(world, 6.4e6 + 16, 2, 0), 0, 0.4);

    wlk_bytes save = {0};
    wlk_world *other = default_world();
    focus_on(other, 6.4e6, 0);
    assert_ok(wlk_world_save(world, &save));
    assert_ok(wlk_world_load(other, save.data, save.count));
    assert_int_equal(field_of(other).checksum, field_of(world).checksum);
    assert_ok(wlk_world_load(world, save.data, save.count));
    assert_int_equal(field_of(other).checksum, field_of(world).checksum);
    wlk_release(NULL, save.data);

    assert_ok(wlk_world_set_number(world, "wind.cell_m", 3));
    assert_ok(wlk_world_advance(world, 0));
    assert_near(field_of(world).width_m, 96, 0);
    assert_between(speed_share_at(world, 6.4e6 + 16, 2, 0), 0, 0.4);
    wlk_world_destroy(other);
    wlk_world_destroy(world);
}

TEST(settling_brings_the_lee_of_a_new_wall_in_a_new_wind) {
    wlk_world *world = windy_world(NULL, 32, 8, 4);
    add_box(world, (wlk_point){40, 0, 0}, 3, 3, 3, 0);
    settle_at(world, 0, 0);
    assert_ok(wlk_world_advance(world, 0.1));
    add_box(world, (wlk_point){0, 0, 0}, 24, 8, 0.1f, 0);
    assert_ok(wlk_world_set_number(world, "weather.wind_from_deg", 180));
    assert_between(speed_share_at(world, 0, 2, -16), 0.9, 1.1);
    assert_ok(wlk_world_settle(world));
    assert_between(speed_share_at(world, 0, 2, -16), 0, 0.4);
    wlk_world_destroy(world);
}

TEST(the_field_is_no_part_of_the_worlds_checksum) {
    uint64_t checksums[2];
    for (int focused = 0; focused < 2; focused++) {
        wlk_world *world = rough_world(NULL);
        assert_ok(wlk_world_set_focus(world, focused ? &(wlk_point){0, 2, 0} : NULL));
        assert_ok(wlk_world_advance(world, 2));
        assert_int_equal(field_of(world).state, focused ? WLK_WIND_FIELD_READY : WLK_WIND_FIELD_ASLEEP);
        assert_ok(wlk_world_checksum(world, &checksums[focused]));
        wlk_world_destroy(world);
    }
    assert_int_equal(checksums[0], checksums[1]);
}

static void count_job(void *user, wlk_task *task, void *context, uint32_t count) {
    ++*(int *)user;
    task(context, 0, count);
}

TEST(ten_minutes_take_no_more_steps_than_five_seconds) {
    int jobs = 0;
    wlk_world *world = rough_world(&(wlk_world_desc){sizeof(wlk_world_desc), .jobs = {count_job, &jobs}});
    settle_at(world, 0, 0);
    jobs = 0;
    assert_ok(wlk_world_advance(world, 5));
    const int in_five_seconds = jobs;
    assert_ok(wlk_world_advance(world, 600));
    assert_between(jobs - in_five_seconds, 1, in_five_seconds);
    wlk_world_destroy(world);
}

TEST(a_fast_flight_in_slow_frames_is_no_string_of_jumps) {
    int jobs = 0;
    wlk_world *world = rough_world(&(wlk_world_desc){sizeof(wlk_world_desc), .jobs = {count_job, &jobs}});
    settle_at(world, 0, 0);
    const int in_a_restart = jobs;
    for (int frame = 1; frame <= 4; frame++) {
        focus_on(world, 150 * frame, 0);
        assert_ok(wlk_world_advance(world, 0.25));
    }
    assert_between(jobs - in_a_restart, 1, 0.2 * in_a_restart);
    assert_near(field_of(world).center.x, 600, 4);
    wlk_world_destroy(world);
}

TEST(no_cliff_or_clutter_makes_the_flow_run_away) {
    wlk_world *world = windy_world(NULL, 24, 6, 4);
    raise_ridge(world, 300, 5);
    for (uint64_t i = 0; i < 60; i++) {
        add_box(world, (wlk_point){sample("x", i, -60, 60), sample("y", i, 0, 30), sample("z", i, -60, 60)}, 0.1f, 9, 9,
                sample("turn", i, 0, 180));
    }
    assert_ok(wlk_world_set_number(world, "weather.wind_speed_ms", 50));
    for (uint64_t i = 0; i < 24; i++) {
        assert_ok(wlk_world_set_number(world, "weather.wind_from_deg", sample("from", i, 200, 300)));
        focus_on(world, sample("east", i, -40, 40), sample("south", i, -40, 40));
        assert_ok(wlk_world_advance(world, 5));
        const breeze_flow *flow = wlk_breeze_flow(world);
        for (int word = flow->fields.east; word < flow->fields.east + 8 * flow->grid->shape.layer_step; word++) {
            assert_between(flow->grid->words[word], -8, 8);
        }
    }
    wlk_world_destroy(world);
}

// After each move, the faces that were mended must be those that a survey from nothing finds.
TEST(solids_follow_a_wandering_focus_and_moving_blockers) {
    wlk_world *worlds[2] = {rough_world(NULL), rough_world(NULL)};
    wlk_blocker_id carts[2];
    wlk_point focus = {0};
    for (uint64_t move = 0; move < 16; move++) {
        focus.x += sample("east", move, -20, 20) - focus.x / 4;
        focus.z += sample("south", move, -20, 20) - focus.z / 4;
        const wlk_pose pose = {{sample("x", move / 2, -70, 70), 15, sample("z", move / 2, -70, 70)},
                               {0, 0.6f, 0, 0.8f}};
        for (int i = 0; i < 2; i++) {
            carts[i] = move == 0 ? add_box(worlds[i], pose.position, 9, 12, 14, 0) : carts[i];
            assert_ok(move % 2 ? WLK_OK : wlk_blocker_move(worlds[i], carts[i], &pose));
        }
        focus_on(worlds[0], focus.x, focus.z);
        assert_ok(wlk_world_advance(worlds[0], 0.25));
        const wlk_point center = field_of(worlds[0]).center;
        assert_ok(wlk_world_set_focus(worlds[1], NULL));
        assert_ok(wlk_world_advance(worlds[1], 0));
        focus_on(worlds[1], center.x - 2, center.z - 2); // the field's side is odd
        assert_ok(wlk_world_advance(worlds[1], 0));
        const wlk_cell_grid *mended = wlk_breeze_flow(worlds[0])->grid;
        assert_memory_equal(mended->words, wlk_breeze_flow(worlds[1])->grid->words,
                            mended->given_count * sizeof(float));
        assert_near(center.x, focus.x, 8);
    }
    wlk_world_destroy(worlds[0]);
    wlk_world_destroy(worlds[1]);
}

TEST(a_lee_stays_with_its_wall_while_the_field_scrolls) {
    wlk_world *world = windy_world(NULL, 48, 8, 4);
    add_box(world, (wlk_point){0, 0, 0}, 0.1f, 8, 14, 0);
    settle_at(world, 0, 0);
    const double before = speed_share_at(world, 12, 2, 0);
    focus_on(world, -24, 32);
    assert_ok(wlk_world_advance(world, 0.25));
    assert_near(field_of(world).center.z, 32, 0);
    assert_between(before, 0, 0.4);
    assert_near(speed_share_at(world, 12, 2, 0), before, 0.03);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_field_is_the_same_on_every_variant_thread_count_and_frame_rate),
        cmocka_unit_test(every_listed_kernel_does_something_and_the_same_in_every_variant),
        cmocka_unit_test(it_sleeps_with_no_memory_unless_there_is_a_focus_and_something_near),
        cmocka_unit_test(the_lee_is_there_at_once_after_a_jump_a_load_or_a_change_of_size),
        cmocka_unit_test(settling_brings_the_lee_of_a_new_wall_in_a_new_wind),
        cmocka_unit_test(the_field_is_no_part_of_the_worlds_checksum),
        cmocka_unit_test(ten_minutes_take_no_more_steps_than_five_seconds),
        cmocka_unit_test(a_fast_flight_in_slow_frames_is_no_string_of_jumps),
        cmocka_unit_test(no_cliff_or_clutter_makes_the_flow_run_away),
        cmocka_unit_test(solids_follow_a_wandering_focus_and_moving_blockers),
        cmocka_unit_test(a_lee_stays_with_its_wall_while_the_field_scrolls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
