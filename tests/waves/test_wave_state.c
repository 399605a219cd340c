// When there are waves, what they add up to, and what is refused.
#include "core/saves.h"
#include "waves/pool.h"

static bool is_awake(const wlk_world *world) {
    return waves_at(world, 0, 0).awake;
}

TEST(only_motion_through_the_water_makes_waves) {
    tank stream = basin_of(128, 1, 3, 0.5);
    wlk_world *world = stream.world;
    const wlk_contact_id raft = add_contact(world, (wlk_point){0, 0, 0}, 0.5f, 0.2f, 1);
    const wlk_contact_id bird = add_contact(world, (wlk_point){0, 1, 0}, 0.2f, 0.2f, 0.2f);
    const wlk_contact_id cart = add_contact(world, (wlk_point){5, 1, 0}, 0.5f, 0.5f, 0.5f);
    for (int frame = 1; frame <= 60; frame++) {
        assert_ok(wlk_contact_move(world, bird, &(wlk_pose){.position = {0, 1, 0.1 * frame}}));
        assert_ok(wlk_contact_move(world, cart, &(wlk_pose){.position = {5, 1, 0.1 * frame}}));
        carry_to(world, raft, (wlk_point){0.5 * frame / 60, 0, 0}, 1 / 60.0);
    }
    assert_false(is_awake(world));
    assert_ok(wlk_world_advance(world, 0.1)); // the raft stops, and the stream does not
    assert_true(is_awake(world));
    tank_free(&stream);

    world = open_water(128, 2);
    const wlk_contact_id hull = add_contact(world, (wlk_point){0, 0, 0}, 0.5f, 0.2f, 1);
    assert_ok(wlk_world_advance(world, 1));
    carry_to(world, hull, (wlk_point){30, 0, 0}, 0.1); // a jump
    assert_ok(wlk_contact_remove(world, hull));
    assert_ok(wlk_world_advance(world, 1));
    assert_false(is_awake(world));
    wlk_world_destroy(world);
}

// A disc of 2 m spans all three windows' wavelengths. What it displaces is nearly a paraboloid.
TEST(the_three_windows_add_up_to_what_was_pushed_aside) {
    wlk_world *world = open_water(192, 2);
    const wlk_contact_id disc = add_contact(world, (wlk_point){0.3, 1e-3, 0.1}, 2, 1e-3f, 2);
    carry_to(world, disc, (wlk_point){0.3, 0, 0.1}, TICK_S);
    const double volume_m3 = TURN / 3 * 2 * 2 * 1e-3;
    const double radius_m = 2 * sqrt(6.0 / 5); // for the same variance
    const double peak_m = 4 * volume_m3 / (TURN * radius_m * radius_m);
    for (int i = 0; i < 300; i++) {
        const double r = 0.01 * i;
        assert_near(height_at(world, 0.3 + r * cos(i), 0.1 + r * sin(i)) / peak_m,
                    fmax(1 - r * r / (radius_m * radius_m), 0), 0.04);
    }
    wlk_world_destroy(world);
}

static wlk_world *crossed_at(int frames_a_second) {
    wlk_world *world = open_water(128, 2);
    const wlk_contact_id hull = add_contact(world, (wlk_point){-1.5, 0, 0}, 0.1f, 0.02f, 0.1f);
    for (int frame = 1; frame <= frames_a_second / 2; frame++) {
        carry_to(world, hull, (wlk_point){6.0 * frame / frames_a_second - 1.5, 0, 0}, 1.0 / frames_a_second);
    }
    assert_ok(wlk_world_advance(world, TICK_S / 2));
    return world;
}

TEST(motion_is_swept_whatever_the_frame_rate) {
    wlk_world *slow = crossed_at(2);
    wlk_world *fast = crossed_at(90);
    double tallest_m = 0;
    for (int i = 0; i < 100; i++) {
        assert_near(height_at(slow, 0.03 * i - 1.5, 0.1), height_at(fast, 0.03 * i - 1.5, 0.1), 2e-5);
        tallest_m = fmax(tallest_m, fabs(height_at(slow, 0.03 * i - 1.5, 0.1)));
    }
    assert_between(tallest_m, 3e-4, 0.02);
    wlk_world_destroy(slow);
    wlk_world_destroy(fast);
}

TEST(waves_stay_in_place_as_the_focus_moves_and_fade_with_no_pop) {
    wlk_world *still = open_water(128, 2);
    wlk_world *walked = open_water(128, 2);
    prod(still, 0, 0, 0.15f, 0.005);
    prod(walked, 0, 0, 0.15f, 0.005);
    double last_gap_m = 0;
    double widest_gap_m = 0;
    for (int tick = 0; tick < 100; tick++) {
        focus_on(walked, -0.04 * tick, 0.01 * tick);
        assert_ok(wlk_world_advance(still, TICK_S));
        assert_ok(wlk_world_advance(walked, TICK_S));
        const double gap_m = height_at(walked, 0.3, 0) - height_at(still, 0.3, 0);
        assert_near(gap_m, tick < 35 ? 0 : last_gap_m, tick < 35 ? 1e-6 : 1.5e-4);
        widest_gap_m = fmax(widest_gap_m, fabs(gap_m));
        last_gap_m = gap_m;
    }
    assert_between(widest_gap_m, 3e-4, 1);
    focus_on(walked, 1e8, -1e8);
    assert_ok(wlk_world_advance(walked, TICK_S));
    assert_near(height_at(walked, 1e8, -1e8), 0, 0);
    wlk_world_destroy(still);
    wlk_world_destroy(walked);
}

TEST(calm_water_holds_no_memory_and_waves_change_no_checksum) {
    ledger book = {.allowed = 1 << 30};
    wlk_world *world = NULL;
    wlk_world *twin = default_world();
    assert_ok(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), 1, .allocator = allocator_of(&book)}, &world));
    assert_ok(wlk_world_set(world, "waves.cells", "128"));
    assert_ok(wlk_world_set(world, "waves.level_m", "0"));
    assert_ok(wlk_world_set(world, "waves.decay_s", "1"));
    prod(world, 0, 0, 0.2f, 0.01);
    assert_false(is_awake(world)); // there is no focus
    focus_on(world, 0, 0);
    assert_ok(wlk_world_advance(world, 0));
    const int held = book.held;
    int ticks = 1;
    for (int spare = 0; !is_awake(world); spare++, ticks++) {
        assert_int_equal(book.held, held);
        assert_between(spare, 0, 10);
        book.allowed = book.given + spare;
        prod(world, 0, 0, 0.2f, 0.01);
    }
    assert_ok(wlk_world_advance(world, 0.5));
    assert_true(height_at(world, 0.3, 0) != 0); // with nothing more to allocate
    assert_ok(wlk_world_advance(twin, ticks * TICK_S + 0.5));
    assert_int_equal(checksum_of(world), checksum_of(twin));
    book.allowed = 1 << 30;
    const int awake = book.held;
    assert_ok(wlk_world_set_focus(world, NULL));
    assert_ok(wlk_world_advance(world, 0));
    assert_int_equal(book.held, held);
    assert_true(awake > held);
    wlk_world_destroy(world);
    wlk_world_destroy(twin);
    assert_int_equal(book.held, 0);
}

TEST(waves_sleep_once_they_have_died_away) {
    wlk_world *world = open_water(128, 2);
    assert_ok(wlk_world_set(world, "waves.decay_s", "3"));
    prod(world, 0, 0, 0.3f, 0.02);
    double last_m = 0;
    for (int second = 0; is_awake(world); second++) {
        assert_between(second, 0, 30);
        last_m = 0;
        for (int i = 0; i < 100; i++) {
            last_m = fmax(last_m, fabs(height_at(world, 0.2 * i, 0)));
        }
        assert_ok(wlk_world_advance(world, 1));
    }
    assert_between(last_m, 1e-9, 1e-4);
    prod(world, 0, 0, 0.3f, 0.02);
    assert_ok(wlk_world_advance(world, 40));
    assert_false(is_awake(world));
    wlk_world_destroy(world);
}

TEST(contacts_outlast_a_load) {
    wlk_world *world = open_water(128, 2);
    const wlk_bytes save = save_of(world);
    const wlk_contact_id hull = add_contact(world, (wlk_point){0, 0, 0}, 0.3f, 0.1f, 0.3f);
    carry_to(world, hull, (wlk_point){0.2, 0, 0}, 0.2);
    assert_ok(wlk_world_load(world, save.data, save.count));
    assert_false(is_awake(world));
    carry_to(world, hull, (wlk_point){0.4, 0, 0}, 0.1);
    assert_true(is_awake(world));
    wlk_release(NULL, save.data);
    wlk_world_destroy(world);
}

static double any_size_m(uint64_t index) {
    return exp(sample("size", index, log(0.001), log(index % 8 ? 3 : 999)));
}

// Rough beds and flows, and contacts of every size that thrash about. Then, left alone, the waves must fall.
TEST(no_input_makes_the_waves_grow_or_spoils_a_number) {
    for (uint64_t round = 0; round < 2; round++) {
        tank rough = basin_of(128, 1, 99, 0);
        float *flows_ms = wlk_allocate(NULL, rough.cells, 2 * sizeof(float));
        for (uint64_t cell = 0; cell < rough.cells; cell++) {
            rough.bed_m[cell] = (float)sample("bed", cell, -1.5, 0.7);
            rough.depths_m[cell] = fmaxf(-rough.bed_m[cell], 0);
            flows_ms[2 * cell + cell % 2] = (float)((double)round * sample("flow", cell, -9, 9));
        }
        tank_fill(&rough, flows_ms);
        wlk_release(NULL, flows_ms);
        assert_ok(wlk_world_set(rough.world, "waves.cell_m", round ? "0.05" : "0.025"));
        assert_ok(wlk_world_set(rough.world, "waves.decay_s", "600"));
        for (uint64_t i = 0; i < 24; i++) {
            add_contact(rough.world, (wlk_point){0}, (float)any_size_m(3 * i), (float)any_size_m(3 * i + 1),
                        (float)any_size_m(3 * i + 2));
        }
        for (uint64_t i = 0; i < 240; i++) {
            const wlk_point at = {sample("x", i, -2, 2), sample("y", i, -1, 1), sample("z", i, -2, 2)};
            const wlk_pose pose = wlk_pose_turned(at, sample("a", i, 0, 360), sample("b", i, -90, 90), 0);
            assert_ok(wlk_contact_move(rough.world, 1 + i % 24, &pose));
            assert_ok(wlk_world_advance(rough.world, i % 24 == 23 ? 0.03 : 0));
        }
        for (uint64_t id = 1; id <= 24; id++) {
            assert_ok(wlk_contact_remove(rough.world, id));
        }
        double slopes[3] = {0};
        for (int i = 0; i < 3; i++) {
            assert_ok(wlk_world_advance(rough.world, 1.5));
            for (uint64_t j = 0; j < 500; j++) {
                const wlk_waves waves = waves_at(rough.world, sample("x", j, -1, 1), sample("z", j, -1, 1));
                assert_between(fabsf(waves.height_m) + fabsf(waves.rise_ms) + waves.foam_age_s, 0, 1e4);
                assert_between(waves.foam, 0, 1);
                slopes[i] += hypot((double)waves.slope[0], (double)waves.slope[1]) / 500;
            }
        }
        print_message("the mean slope falls from %.2f to %.2f\n", slopes[0], slopes[2]);
        assert_between(slopes[2], 0.001, 0.8 * slopes[0]);
        tank_free(&rough);
    }
}

TEST(bad_input_is_refused_and_changes_nothing) {
    wlk_world *world = open_water(128, 2);
    wlk_waves waves = {.size = sizeof waves};
    const wlk_contact good = {sizeof good, {1, 1, 1}, {.position = {0}}};
    const float wrong_m[] = {0, -1, NAN, INFINITY, 1001};
    for (size_t i = 0; i < COUNT_OF(wrong_m); i++) {
        wlk_contact bad = good;
        bad.radii_m[i % 3] = wrong_m[i];
        assert_refused(wlk_contact_add(world, &bad, NULL), WLK_INVALID, "radii_m");
    }
    assert_refused(wlk_contact_add(world, &(wlk_contact){0}, NULL), WLK_INVALID, "wlk_contact.size");
    assert_refused(wlk_contact_add(world, NULL, NULL), WLK_INVALID, "null");
    assert_refused(wlk_contact_add(NULL, &good, NULL), WLK_INVALID, "world");
    const wlk_contact_id id = add_contact(world, (wlk_point){0}, 1, 1, 1);
    assert_refused(wlk_contact_move(world, id, &(wlk_pose){.position = {(double)NAN, 0, 0}}), WLK_INVALID,
                   "contact's position");
    assert_refused(wlk_contact_move(world, id, &(wlk_pose){.rotation = {NAN}}), WLK_INVALID, "contact's rotation");
    assert_refused(wlk_contact_move(world, id, NULL), WLK_INVALID, "pose");
    assert_refused(wlk_waves_at(world, (double)INFINITY, 0, &waves), WLK_INVALID, "finite");
    assert_refused(wlk_waves_at(world, 0, 0, NULL), WLK_INVALID, "null");
    assert_refused(wlk_world_set(world, "waves.cell_m", "0"), WLK_INVALID, "waves.cell_m");
    for (int i = 1; i < WLK_MOST_CONTACTS; i++) {
        assert_ok(wlk_contact_add(world, &good, NULL));
    }
    assert_refused(wlk_contact_add(world, &good, NULL), WLK_TOO_LARGE, "256");
    assert_ok(wlk_world_advance(world, 0.1));
    assert_false(is_awake(world));
    assert_ok(wlk_contact_remove(world, id));
    assert_ok(wlk_contact_add(world, &good, NULL));
    assert_refused(wlk_contact_remove(world, id), WLK_NOT_FOUND, "has been removed");
    assert_refused(wlk_contact_move(world, id, &good.pose), WLK_NOT_FOUND, "has been removed");
    wlk_world_destroy(world);
    world = open_water(128, 2);
    prod(world, 0, 0, 0.2f, 0.01);
    assert_near(height_at(world, 1e300, -1e300), 0, 0);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_motion_through_the_water_makes_waves),
        cmocka_unit_test(the_three_windows_add_up_to_what_was_pushed_aside),
        cmocka_unit_test(motion_is_swept_whatever_the_frame_rate),
        cmocka_unit_test(waves_stay_in_place_as_the_focus_moves_and_fade_with_no_pop),
        cmocka_unit_test(calm_water_holds_no_memory_and_waves_change_no_checksum),
        cmocka_unit_test(waves_sleep_once_they_have_died_away),
        cmocka_unit_test(contacts_outlast_a_load),
        cmocka_unit_test(no_input_makes_the_waves_grow_or_spoils_a_number),
        cmocka_unit_test(bad_input_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
