// Water under the GPU executor against a twin on the CPU, and all that can befall its journal.
#include "ground/water/flow_kernels.h"
#include "render/executor/shown.h"
#include "water_lab.h"

TEST(the_gpu_alone_gives_the_cpus_bits_through_rain_sources_and_edits) {
    load(&lab.start);
    rain(150);
    play(5);
    add_spring(0);
    play(6.25);
    dig(0);
    play(30);
    assert_between(grid()->journal->end.entries, 1, 400); // it was cut at the marks
    assert_same_as_twin();
    assert_int_equal(grid()->journal->replayed, 0);
    assert_true(budget_of(lab.world).out_m3 > 0);
}

TEST(answers_are_pending_until_the_present_is_back) {
    static float depths_m[CELLS];
    uint64_t checksum = 0;
    wlk_bytes save = {0};
    load(&lab.start);
    play(1);
    assert_refused(wlk_world_checksum(lab.world, &checksum), WLK_PENDING, "record frames");
    assert_refused(wlk_world_save(lab.world, &save), WLK_PENDING, "water");
    assert_refused(wlk_water_copy(lab.world, WLK_WATER_DEPTH, depths_m, CELLS), WLK_PENDING, "GPU");
    assert_refused(wlk_world_fetch(NULL), WLK_INVALID, "world");
    assert_true(checksum == 0 && !save.data);
    for (int frames = 0; wlk_water_copy(lab.world, WLK_WATER_DEPTH, depths_m, CELLS) != WLK_OK; frames++) {
        assert_between(frames, 0, MOST_FRAMES);
        frame();
    }
    assert_int_equal(checksum_of(lab.world), checksum_of(lab.twin));
}

TEST(queries_follow_a_few_frames_behind) {
    load(&lab.start);
    const float first_m = water_at(lab.twin, 100, 0).depth_m;
    play(4);
    assert_near(water_at(lab.world, 100, 0).depth_m, first_m, 0);
    assert_near(water_at(lab.world, 100, 0).age_s, 4, 0);
    for (int frames = 0; frames < MOST_FRAMES / 2; frames++) {
        frame();
    }
    assert_ok(wlk_world_advance(lab.world, 0));
    assert_true(water_at(lab.twin, 100, 0).depth_m != first_m);
    assert_near(water_at(lab.world, 100, 0).depth_m, water_at(lab.twin, 100, 0).depth_m, 0);
    assert_near(water_at(lab.world, 100, 0).age_s, 0, 0);
    assert_true(grid()->journal->end.entries > 0); // only what is shown came back
}

// So large that a step is cut into slices, of which a frame holds several.
TEST(a_save_in_the_middle_of_a_step_resumes_and_slices_are_merged) {
    tank wide = tank_of(510, 400, CELL_M);
    for (uint32_t cell = 0; cell < wide.cells; cell++) {
        wide.depths_m[cell] = cell % wide.width < 12 ? (float)sample("depth", cell, 100, 150) : 0;
        wide.bed_m[cell] = cell % wide.width < 12 ? 0 : 200;
    }
    wlk_bytes save = {0};
    load_tank(&wide);
    IN_BOTH(wlk_world_advance, 41.0 / WLK_TICKS_PER_SECOND);
    assert_between(grid()->journal->end.entries, 1 + 3 * 3, 12); // three steps, in slices of two halves
    assert_same_as_twin();
    assert_int_equal(grid()->journal->replayed, 0);
    assert_ok(wlk_world_save(lab.world, &save));
    assert_ok(wlk_world_load(lab.world, save.data, save.count));
    wlk_release(NULL, save.data);
    frame();
    play(0.5);
    fetch();
    assert_int_equal(checksum_of(lab.world), checksum_of(lab.twin));
}

// Returns the entries that a push, a carry and the next band's push take.
static uint32_t entries_with_a_carry_in(int band) {
    const water_basin *basin = wlk_water_basin(lab.world);
    const water_numbers numbers = {0};
    load(&lab.start);
    wlk_shared_grid_run(grid(), &wlk_water_push, &basin->fields, &numbers, (wlk_tile_gates){0}, (wlk_bands){0, 3});
    wlk_shared_grid_run(grid(), &wlk_water_carry, &basin->fields, &numbers, (wlk_tile_gates){0},
                        (wlk_bands){band, band + 1});
    wlk_shared_grid_run(grid(), &wlk_water_push, &basin->fields, &numbers, (wlk_tile_gates){0}, (wlk_bands){3, 4});
    return grid()->journal->end.entries;
}

TEST(a_slice_passes_no_stencil_in_the_next_band) {
    for (int band = 1; band <= 5; band++) {
        assert_int_equal(entries_with_a_carry_in(band), abs(band - 3) > 1 ? 2 : 3);
    }
}

TEST(a_lake_at_rest_sends_back_only_stamps) {
    tank lake = tank_of(WIDTH, HEIGHT, CELL_M);
    for (uint32_t cell = 0; cell < lake.cells; cell++) {
        lake.depths_m[cell] = 2;
    }
    load_tank(&lake);
    play(17 + MOST_FRAMES * FRAME_S);
    const uint64_t bytes = wlk_renderer_memory_bytes(host_renderer(lab.host));
    const grid_mirror *mirror = host_renderer(lab.host)->executor.mirrors;
    while (mirror->id != grid()->id) {
        mirror++;
    }
    for (int i = 0; i < 10 / FRAME_S; i++) {
        play(FRAME_S);
        assert_int_not_equal(mirror->courier.leg, LEG_PIECES);
    }
    assert_between(water_at(lab.world, 0, 0).age_s, 0, 4);
    assert_int_equal(wlk_renderer_memory_bytes(host_renderer(lab.host)), bytes);
}

// Returns the bands that had changed.
static wlk_bands assert_passes_see_the_present(shown_reader *reader) {
    render_frame seen = host_renderer(lab.host)->frame;
    seen.lost = false; // as after a frame that draws
    const wlk_shared_grid *right = wlk_water_basin(lab.twin)->grid;
    const shown_fields shown = wlk_shown_fields(&seen, grid(), reader);
    wlk_gpu_read_back(shown.buffer);
    for (int frames = 0; frames < MOST_FRAMES / 2; frames++) {
        frame();
    }
    const float *words = wlk_gpu_read(shown.buffer, NULL);
    for (uint32_t i = 0; i < right->shown_layer_count; i++) {
        assert_true(wlk_same_bytes(words + (shown.offset + right->shown_layers[i]),
                                   right->words + right->shown_layers[i],
                                   (size_t)right->shape.layer_step * sizeof(float)));
    }
    return shown.changed;
}

TEST(passes_see_the_present_under_either_executor) {
    for (int kind = WLK_EXECUTOR_CPU; kind <= WLK_EXECUTOR_GPU; kind++) {
        shown_reader reader = {0};
        assert_ok(wlk_renderer_set_executor(host_renderer(lab.host), (wlk_executor_kind)kind));
        IN_BOTH(wlk_world_load, lab.start.data, lab.start.count);
        frame();
        assert_int_equal(assert_passes_see_the_present(&reader).end, tiles_down(grid()->shape));
        play(4);
        assert_same_as_twin();
        assert_passes_see_the_present(&reader);
        wlk_bands changed = assert_passes_see_the_present(&reader);
        assert_int_equal(changed.first, changed.end);
        IN_BOTH(wlk_world_edit_terrain,
                &(wlk_terrain_edit){sizeof(wlk_terrain_edit), 9, 22, 1, 1, .heights_m = &(float){7}});
        frame();
        changed = assert_passes_see_the_present(&reader);
        assert_true(changed.first == 2 && changed.end == 3);
    }
}

TEST(a_journal_that_runs_over_is_done_by_the_cpu) {
    load(&lab.start);
    play(4);
    IN_BOTH(wlk_world_set, "water.pace", "3600");
    IN_BOTH(wlk_world_advance, 0.75);
    assert_int_equal(grid()->journal->replayed, WLK_MOST_ENTRIES);
    IN_BOTH(wlk_world_set, "water.pace", "1");
    assert_recovers();
}

TEST(so_is_one_with_more_words_than_it_holds) {
    static float depths_m[CELLS];
    load(&lab.start);
    play(1);
    for (int i = 0; grid()->journal->replayed == 0; i++) {
        assert_between(i, 0, 48);
        depths_m[i * 50] = 2;
        IN_BOTH(wlk_world_set_water,
                &(wlk_water_depths){sizeof(wlk_water_depths), WIDTH, HEIGHT, .depths_m = depths_m});
    }
    assert_recovers();
}

TEST(a_checkpoint_does_not_wait_for_a_host_that_stops_drawing) {
    load(&lab.start);
    play(1);
    IN_BOTH(wlk_world_advance, 24);
    assert_true(grid()->journal->replayed > 0);
    assert_recovers();
}

static void fail_frame(void) {
    wlk_gpu_abandon(host_renderer(lab.host)->frame.device, wlk_fail(WLK_OUT_OF_MEMORY, "the test's"));
    assert_refused(host_simulate(lab.host), WLK_OUT_OF_MEMORY, "the test's");
}

TEST(a_failed_frame_loses_nothing) {
    load(&lab.start);
    play(4.5);
    IN_BOTH(wlk_world_advance, 1);
    fail_frame();
    assert_ok(wlk_world_fetch(lab.world));
    assert_recovers();
}

TEST(a_servers_packets_never_wait) {
    const void *packet = NULL;
    size_t bytes = 0;
    wlk_lockstep told = {.size = sizeof told};
    assert_ok(wlk_world_set_role(lab.world, WLK_ROLE_SERVER));
    load(&lab.start); // which calls for a snapshot
    assert_ok(wlk_world_set_role(lab.twin, WLK_ROLE_CLIENT));
    uint64_t replayed = 0;
    for (int i = 0; i < 30 / FRAME_S; i++) {
        assert_ok(wlk_world_advance(lab.world, FRAME_S));
        assert_ok(wlk_world_take_packet(lab.world, &packet, &bytes));
        assert_ok(wlk_world_give_packet(lab.twin, packet, bytes));
        assert_ok(wlk_world_advance(lab.twin, FRAME_S));
        replayed = i == 0 ? grid()->journal->replayed : replayed;
        frame();
    }
    assert_ok(wlk_world_lockstep(lab.twin, &told));
    assert_false(told.diverged);
    assert_true(replayed > 0 && grid()->journal->replayed == replayed);
    fetch();
    assert_int_equal(checksum_of(lab.world), checksum_of(lab.twin));
    IN_BOTH(wlk_world_set_role, WLK_ROLE_ALONE);
}

TEST(any_order_of_frames_mishaps_and_requests_gives_the_same_bits) {
    load(&lab.start);
    rain(80);
    for (uint64_t i = 0; i < 500; i++) {
        const double chance = sample("event", i, 0, 100);
        if (chance < 55) {
            frame();
        } else if (chance < 85) {
            IN_BOTH(wlk_world_advance, floor(sample("ticks", i, 0, 60)) / WLK_TICKS_PER_SECOND);
        } else if (chance < 90) {
            (void)wlk_world_fetch(lab.world);
        } else if (chance < 94) {
            dig(i);
        } else if (chance < 96) {
            add_spring(i);
        } else if (chance < 98) {
            fail_frame();
        } else {
            assert_same_as_twin();
        }
    }
    assert_same_as_twin();
}

TEST(a_renderer_may_go_with_work_in_flight_and_another_come) {
    load(&lab.start);
    play(4.25);
    host_destroy(lab.host);
    assert_null(grid()->journal);
    assert_same_as_twin();
    IN_BOTH(wlk_world_advance, 1);
    open_device();
    assert_recovers();
    play(1);
    assert_ok(wlk_renderer_set_executor(host_renderer(lab.host), WLK_EXECUTOR_CPU));
    assert_int_equal(checksum_of(lab.world), checksum_of(lab.twin));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gpu_alone_gives_the_cpus_bits_through_rain_sources_and_edits),
        cmocka_unit_test(answers_are_pending_until_the_present_is_back),
        cmocka_unit_test(queries_follow_a_few_frames_behind),
        cmocka_unit_test(a_save_in_the_middle_of_a_step_resumes_and_slices_are_merged),
        cmocka_unit_test(a_slice_passes_no_stencil_in_the_next_band),
        cmocka_unit_test(a_lake_at_rest_sends_back_only_stamps),
        cmocka_unit_test(passes_see_the_present_under_either_executor),
        cmocka_unit_test(a_journal_that_runs_over_is_done_by_the_cpu),
        cmocka_unit_test(so_is_one_with_more_words_than_it_holds),
        cmocka_unit_test(a_checkpoint_does_not_wait_for_a_host_that_stops_drawing),
        cmocka_unit_test(a_failed_frame_loses_nothing),
        cmocka_unit_test(a_servers_packets_never_wait),
        cmocka_unit_test(any_order_of_frames_mishaps_and_requests_gives_the_same_bits),
        cmocka_unit_test(a_renderer_may_go_with_work_in_flight_and_another_come),
    };
    return cmocka_run_group_tests(tests, open_lab, close_lab);
}
