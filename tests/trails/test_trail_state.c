// The trails as shared state: their memory, saves, lockstep and bad input.
#include "core/antics.h"
#include "ground/trails/state.h"
#include "trails/field.h"
#include "world/save.h"

static const double TILE_M = 1.6;

static wlk_world *counted_field(ledger *book, field_kind kind) {
    wlk_world *world = NULL;
    const wlk_world_desc desc = {sizeof desc, .threads = 1, .allocator = allocator_of(book)};
    assert_ok(wlk_world_create(&desc, &world));
    return prepare(world, kind);
}

static void step_in_tile(wlk_world *world, int tile) {
    step_at(world, (tile + 0.5) * TILE_M, 0.5 * TILE_M);
}

static bool is_kept(const wlk_world *world, int tile) {
    return depth_at(world, (tile + 0.5) * TILE_M, 0.5 * TILE_M) > 0;
}

TEST(the_tile_that_was_pressed_longest_ago_goes_first) {
    wlk_world *world = field_of(SOIL);
    assert_ok(wlk_world_set(world, "trails.memory_mb", "1"));
    for (int tile = 0; tile < 120; tile++) {
        step_in_tile(world, tile);
        step_at(world, 0.4, 0.5); // beside the first
    }
    assert_int_equal(wlk_trail_map(world).tile_count, 99);
    for (int tile = 0; tile < 120; tile++) {
        assert_int_equal(is_kept(world, tile), tile == 0 || tile >= 22);
    }
    assert_ok(wlk_world_set(world, "trails.memory_mb", "0.25"));
    for (int tile = 0; tile < 120; tile++) {
        assert_int_equal(is_kept(world, tile), tile == 0 || tile >= 97);
    }
    assert_ok(wlk_world_set(world, "trails.texel_m", "0.04"));
    assert_int_equal(wlk_trail_map(world).tile_count, 0);
    wlk_world_destroy(world);
}

TEST(prints_are_still_there_after_a_walk_of_three_kilometres) {
    wlk_world *world = field_of(POWDER);
    for (int step = 0; step < 4300; step++) {
        step_at(world, 0.56 * step, 0.42 * step);
        assert_ok(wlk_world_advance(world, step % 100 ? 0 : 1));
    }
    assert_near(depth_at(world, 0, 0), 0.24, 0.005);
    wlk_world_destroy(world);
}

TEST(a_print_is_the_same_anywhere_in_the_world) {
    static const double PLACES_M[] = {0, -4e4, 8e8, -8e11};
    wlk_world *world = field_of(SAND);
    for (size_t i = 0; i < COUNT_OF(PLACES_M); i++) {
        wlk_imprint sole = sole_at(WLK_SOLE_BOOT, PLACES_M[i], -PLACES_M[i]);
        sole.pose.heading_deg = 30;
        assert_ok(wlk_imprint_stamp(world, &sole));
        copy_world(world, world);
        for (int at = -16; at < 16; at++) {
            assert_near(depth_at(world, PLACES_M[i] + at / 64.0, -PLACES_M[i]), depth_at(world, at / 64.0, 0), 2e-4);
        }
    }
    wlk_world_destroy(world);
}

TEST(clearing_takes_the_circle_alone) {
    wlk_world *world = field_of(POWDER);
    move_to(world, place(world, sole_at(WLK_SOLE_FLAT, -9, 0)), 9, 0, 0);
    assert_ok(wlk_trails_clear(world, 1, 3, 5));
    for (int dm = -80; dm <= 80; dm += 3) {
        assert_near(depth_at(world, 0.1 * dm + 0.03, 0), abs(dm - 10) < 40 ? 0 : 0.24,
                    abs(abs(dm - 10) - 40) < 2 ? 1 : 1e-4);
    }
    wlk_world_destroy(world);
}

TEST(they_take_no_memory_until_pressed_and_none_anew_once_the_budget_is_full) {
    ledger book = {.allowed = INT32_MAX};
    wlk_world *world = counted_field(&book, SAND);
    assert_ok(wlk_world_set(world, "trails.memory_mb", "0.25"));
    const int idle = book.held;
    assert_ok(wlk_world_advance(world, 3));
    assert_int_equal(trail_at(world, 0, 0).floor, WLK_TRAIL_UNTOUCHED);
    assert_int_equal(book.held, idle);
    const wlk_imprint_id id = place(world, sole_at(WLK_SOLE_TYRE, 0, 0));
    for (int frame = 1; frame < 600; frame++) {
        book.allowed = frame == 300 ? book.given : book.allowed;
        move_to(world, id, 0, -0.2 * frame, 0);
        assert_ok(wlk_world_advance(world, 1.0 / 60));
    }
    assert_int_equal(book.held, idle + 24 + 2);
    assert_ok(wlk_trails_clear(world, 0, 0, HUGE_VAL));
    assert_int_equal(book.held, idle + 1);
    wlk_world_destroy(world);
    assert_int_equal(book.held, 0);
}

TEST(a_call_that_runs_out_of_memory_changes_nothing) {
    ledger book = {.allowed = INT32_MAX};
    wlk_world *world = counted_field(&book, MUD);
    const wlk_imprint_id id = place(world, sole_at(WLK_SOLE_TYRE, 0, 0));
    const uint64_t checksum = checksum_of(world);
    int more = 0;
    for (book.allowed = book.given;
         wlk_imprint_move(world, id, &(wlk_imprint_pose){{30, 0, 20}, 0, 760}) == WLK_OUT_OF_MEMORY; more++) {
        assert_int_equal(checksum_of(world), checksum);
        book.allowed = book.given + 3;
    }
    assert_between(more, 6, 100);
    assert_near(depth_at(world, 15, 10), 0.3, 1e-4);
    wlk_world_destroy(world);
    assert_int_equal(book.held, 0);
}

TEST(a_sole_larger_than_the_budget_is_harmless) {
    wlk_world *world = field_of(SAND);
    assert_ok(wlk_world_set(world, "trails.memory_mb", "0.25"));
    assert_ok(wlk_world_set(world, "trails.texel_m", "0.02"));
    const wlk_imprint crate = {sizeof crate, WLK_SOLE_FLAT, {4, 2}, {{0, 0, 0}, 45, 1e9f}};
    move_to(world, place(world, crate), 0.3, 0, 46);
    assert_ok(wlk_world_advance(world, 0.5));
    assert_int_equal(wlk_trail_map(world).tile_count, 24);
    copy_world(world, world);
    wlk_world_destroy(world);
}

TEST(bad_input_is_named_and_changes_nothing) {
    wlk_world *world = field_of(POWDER);
    const wlk_imprint good = sole_at(WLK_SOLE_BOOT, 0, 0);
    const wlk_imprint_id gone = place(world, good);
    const wlk_imprint_id id = place(world, good);
    assert_ok(wlk_imprint_remove(world, gone));
    const uint64_t checksum = checksum_of(world);
    static const char *const NAMES[] = {"size",   "sole",  "half_extents_m[0]", "half_extents_m[1]",
                                        "place",  "place", "y is inf",          "heading_deg",
                                        "load_n", "load_n"};
    wlk_imprint bad[] = {good, good, good, good, good, good, good, good, good, good};
    bad[0].size = 0;
    bad[1].sole = (wlk_sole)0;
    bad[2].half_extents_m[0] = NAN;
    bad[3].half_extents_m[1] = 4.1f;
    bad[4].pose.position.x = (double)NAN;
    bad[5].pose.position.z = -2e12;
    bad[6].pose.position.y = HUGE_VAL;
    bad[7].pose.heading_deg = INFINITY;
    bad[8].pose.load_n = -1;
    bad[9].pose.load_n = NAN;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_refused(wlk_imprint_add(world, &bad[i], NULL), WLK_INVALID, NAMES[i]);
        assert_refused(wlk_imprint_stamp(world, &bad[i]), WLK_INVALID, NAMES[i]);
        assert_refused(i < 4 ? WLK_INVALID : wlk_imprint_move(world, id, &bad[i].pose), WLK_INVALID, NAMES[i]);
    }
    wlk_trail trail = {.size = sizeof trail};
    assert_refused(wlk_imprint_move(world, gone, &good.pose), WLK_NOT_FOUND, "has been removed");
    assert_refused(wlk_imprint_remove(world, 99), WLK_NOT_FOUND, "was never added");
    assert_refused(wlk_imprint_move(world, id, NULL), WLK_INVALID, "pose");
    assert_refused(wlk_imprint_stamp(NULL, &good), WLK_INVALID, "world");
    assert_refused(wlk_trails_clear(world, 0, 0, (double)NAN), WLK_INVALID, "radius_m");
    assert_refused(wlk_trail_at(world, HUGE_VAL, 0, &trail), WLK_INVALID, "place");
    assert_refused(wlk_trail_at(world, 0, 0, NULL), WLK_INVALID, "wlk_trail");
    assert_refused(wlk_world_set_host_ground(world, &(wlk_host_ground){.size = sizeof(wlk_host_ground)}), WLK_INVALID,
                   "at");
    assert_int_equal(checksum_of(world), checksum);
    for (int i = 1; i < WLK_MOST_IMPRINTS; i++) {
        place(world, good);
    }
    assert_refused(wlk_imprint_add(world, &good, NULL), WLK_TOO_LARGE, "4096");
    wlk_world_destroy(world);
}

TEST(a_move_takes_20_bytes_of_a_packet) {
    wlk_world *server = prepare(world_as(WLK_ROLE_SERVER), POWDER);
    const wlk_imprint_id id = place(server, sole_at(WLK_SOLE_TYRE, 5e6, 5e6));
    send_packet(server, NULL);
    const size_t empty = send_packet(server, NULL);
    move_to(server, id, 5e6 + 0.2, 5e6 - 0.3, 200);
    assert_between(send_packet(server, NULL) - empty, 1, 20);
    wlk_world_destroy(server);
}

TEST(a_brief_hash_comes_to_a_texel_that_differs_without_reading_every_tile) {
    wlk_world *worlds[2] = {field_of(SOIL), field_of(SOIL)};
    for (int i = 0; i < 2 * 40; i++) {
        step_in_tile(worlds[i % 2], i / 2);
    }
    wlk_tile_find(&trails_of(worlds[1])->tiles, 23, 0)->shown.texels.ground[5] = 1;
    assert_int_not_equal(checksum_of(worlds[0]), checksum_of(worlds[1]));
    int differing = 0;
    for (int round = 0; round < 3; round++) {
        uint64_t hashes[2] = {0};
        for (int i = 0; i < 2; i++) {
            assert_ok(wlk_world_advance(worlds[i], 0.125));
            assert_ok(wlk_world_hash(worlds[i], true, &hashes[i]));
        }
        differing += hashes[0] != hashes[1];
    }
    assert_int_equal(differing, 1);
    wlk_world_destroy(worlds[0]);
    wlk_world_destroy(worlds[1]);
}

static void wander(wlk_world *world, dice *d, const wlk_imprint_id *ids, wlk_imprint_pose *poses) {
    const uint32_t which = pick(d, 3);
    wlk_imprint_pose *pose = &poses[which];
    const double reach_m = pick(d, 10) ? 0.3 : 5;
    pose->position.x += roll(d, -reach_m, reach_m);
    pose->position.z += roll(d, -reach_m, reach_m);
    pose->heading_deg += (float)roll(d, -30, 30);
    pose->load_n = pick(d, 8) ? (float)roll(d, 0, 9000) : 0;
    assert_ok(wlk_imprint_move(world, ids[which], pose));
}

static void meddle(wlk_world *world, dice *d) {
    const uint32_t deed = pick(d, 25);
    if (deed == 0) {
        assert_ok(wlk_world_skip(world, roll(d, 0, 900)));
    } else if (deed == 1) {
        const double wind_ms = roll(d, 0, 14);
        pin_weather(world, -3 + 10.0 * pick(d, 2), wind_ms, 20 - wind_ms);
    } else if (deed == 2) {
        assert_ok(wlk_trails_clear(world, roll(d, -2, 2), 0, 1));
    } else if (deed == 3) {
        assert_ok(wlk_world_settle_shared(world));
    } else if (deed < 8) {
        step_at(world, roll(d, -3, 3), 0);
    }
}

// The client steps in other frames than the server, and is saved and loaded in mid-track.
TEST(any_wandering_is_the_same_on_a_client_at_any_frame_rate_and_across_saves) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        dice d = {wlk_random_for(seed, "wandering"), 0};
        wlk_world *server = prepare(world_as(WLK_ROLE_SERVER), (field_kind)(seed % 5));
        assert_ok(wlk_world_set(server, "trails.memory_mb", seed < 5 ? "0.25" : "4"));
        assert_ok(wlk_world_set(server, "clock.scale", "30"));
        wlk_world *client = client_of(server);
        wlk_imprint_id ids[3];
        wlk_imprint_pose poses[3];
        for (int i = 0; i < 3; i++) {
            const wlk_imprint sole = sole_at((wlk_sole)(1 + pick(&d, 4)), i, 0);
            ids[i] = place(server, sole);
            poses[i] = sole.pose;
        }
        for (int frame = 1; frame <= 150; frame++) {
            wander(server, &d, ids, poses);
            meddle(server, &d);
            assert_ok(wlk_world_advance(server, roll(&d, 0, 0.08)));
            if (frame % 30 == 0) {
                assert_in_step(server, client);
                copy_world(client, client);
                assert_between(survey_of(client).deepest_m, 0, 0.6);
            }
        }
        wlk_world_destroy(server);
        wlk_world_destroy(client);
    }
}

TEST(sand_is_neither_made_nor_lost_by_any_wandering) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        dice d = {wlk_random_for(seed, "sand"), 0};
        wlk_world *world = field_of(SAND);
        wlk_imprint_id ids[3];
        wlk_imprint_pose poses[3];
        for (int i = 0; i < 3; i++) {
            const wlk_imprint sole = sole_at((wlk_sole)(1 + (seed + (uint64_t)i) % 4), i, 0);
            ids[i] = place(world, sole);
            poses[i] = sole.pose;
        }
        for (int frame = 0; frame < 100; frame++) {
            wander(world, &d, ids, poses);
            assert_ok(wlk_world_advance(world, 0.1));
        }
        const survey found = survey_of(world);
        assert_near(found.rim_m3 / found.hollow_m3, 1, 0.002);
        assert_between(found.deepest_m, 0.05, 0.3);
        wlk_world_destroy(world);
    }
}

TEST(a_save_whose_trails_were_tampered_with_is_refused_or_harmless) {
    wlk_world *world = field_of(SAND);
    const wlk_imprint_id id = place(world, sole_at(WLK_SOLE_TYRE, 0, 0.8));
    const wlk_bytes save = save_of(world);
    uint8_t *chunk = (uint8_t *)save.data + SAVE_HEAD_BYTES;
    while (memcmp(chunk, "TRLS", 4) != 0) {
        chunk += chunk_bytes(chunk);
    }
    int refused = 0;
    for (size_t at = WLK_CHUNK_HEAD_BYTES; at < chunk_bytes(chunk) - WLK_WORD_BYTES; at += at < 70 ? 1 : 5) {
        const uint8_t was = chunk[at];
        chunk[at] = (uint8_t)sample("byte", at, 0, 256);
        reseal(chunk);
        refused += wlk_world_load(world, save.data, save.count) != WLK_OK;
        (void)wlk_imprint_move(world, id, &(wlk_imprint_pose){{0.2, 0, 0.8}, 0, 760});
        assert_ok(wlk_world_advance(world, 0.3));
        chunk[at] = was;
    }
    assert_between(refused, 20, 1000);
    wlk_release(NULL, save.data);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tile_that_was_pressed_longest_ago_goes_first),
        cmocka_unit_test(prints_are_still_there_after_a_walk_of_three_kilometres),
        cmocka_unit_test(a_print_is_the_same_anywhere_in_the_world),
        cmocka_unit_test(clearing_takes_the_circle_alone),
        cmocka_unit_test(they_take_no_memory_until_pressed_and_none_anew_once_the_budget_is_full),
        cmocka_unit_test(a_call_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(a_sole_larger_than_the_budget_is_harmless),
        cmocka_unit_test(bad_input_is_named_and_changes_nothing),
        cmocka_unit_test(a_move_takes_20_bytes_of_a_packet),
        cmocka_unit_test(a_brief_hash_comes_to_a_texel_that_differs_without_reading_every_tile),
        cmocka_unit_test(any_wandering_is_the_same_on_a_client_at_any_frame_rate_and_across_saves),
        cmocka_unit_test(sand_is_neither_made_nor_lost_by_any_wandering),
        cmocka_unit_test(a_save_whose_trails_were_tampered_with_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
