#include "core/saves.h"
#include "world/world.h"

#include <limits.h>

typedef struct kept_packet {
    uint8_t bytes[256];
    size_t count;
} kept_packet;

static kept_packet keep_packet(wlk_world *server) {
    kept_packet kept = {0};
    const void *packet = NULL;
    assert_ok(wlk_world_take_packet(server, &packet, &kept.count));
    assert_in_range(kept.count, 1, sizeof kept.bytes);
    memcpy(kept.bytes, packet, kept.count);
    return kept;
}

static wlk_status give(wlk_world *client, kept_packet packet) {
    return wlk_world_give_packet(client, packet.bytes, packet.count);
}

static void destroy_both(wlk_world *server, wlk_world *client) {
    wlk_world_destroy(server);
    wlk_world_destroy(client);
}

TEST(a_client_at_144_hz_that_joins_a_server_at_30_hz_has_its_weather_at_every_tick) {
    enum {
        FRAMES = 300,
        JOINS = 70
    };
    static float cover_at_tick[FRAMES * WLK_TICKS_PER_SECOND / 30 + 1];
    wlk_world *server = world_as(WLK_ROLE_SERVER);
    wlk_world *client = NULL;
    assert_ok(wlk_world_set(server, "weather.preset", "clear"));
    assert_ok(wlk_world_set(server, "clock.scale", "600"));
    int compared = 0;
    for (int frame = 0, client_frame = JOINS * 144 / 30; frame < FRAMES; frame++) {
        if (frame % 70 == 0) {
            assert_ok(wlk_world_force_preset(server, frame % 140 ? "thunderstorm" : "cloudy", 3));
        }
        client = frame == JOINS ? client_of(server) : client;
        assert_ok(wlk_world_advance(server, 1.0 / 30));
        cover_at_tick[clocks_of(server).ticks] = weather_of(server).cloud_cover;
        assert_in_range(send_packet(server, client), 1, 128);
        for (; client && client_frame * 30 < (frame + 1) * 144; client_frame++) {
            assert_ok(wlk_world_advance(client, 1.0 / 144));
            const float cover = cover_at_tick[clocks_of(client).ticks];
            assert_true(cover == 0 || cover == weather_of(client).cloud_cover);
            compared += cover > 0;
        }
    }
    assert_true(compared > 200);
    assert_between(clocks_of(server).ticks - clocks_of(client).ticks, 0, 3);
    assert_in_step(server, client);
    destroy_both(server, client);
}

TEST(a_client_waits_for_its_server_and_can_catch_up) {
    wlk_world *server = world_as(WLK_ROLE_SERVER);
    wlk_world *client = client_of(server);
    assert_ok(wlk_world_advance(client, 5));
    assert_int_equal(clocks_of(client).ticks, 0);
    for (int i = 0; i < 40; i++) {
        assert_ok(wlk_world_advance(server, 0.5));
        assert_ok(wlk_world_set_number(server, "clock.scale", i));
        send_packet(server, client);
    }
    assert_ok(wlk_world_advance(client, 1));
    assert_int_equal(clocks_of(client).ticks, 64);
    assert_ok(wlk_world_advance(client, 100));
    assert_int_equal(clocks_of(client).ticks, 20 * 64);
    assert_int_equal(checksum_of(client), checksum_of(server));
    destroy_both(server, client);
}

TEST(commands_that_the_snapshot_holds_are_not_run_again) {
    wlk_world *server = world_as(WLK_ROLE_SERVER);
    assert_ok(wlk_world_skip(server, 3600));
    const kept_packet earlier = keep_packet(server);
    assert_ok(wlk_world_skip(server, 3600));
    wlk_world *client = client_of(server);
    assert_ok(wlk_world_skip(server, 3600));
    assert_ok(give(client, earlier));
    assert_in_step(server, client);
    destroy_both(server, client);
}

TEST(a_client_hears_the_events_that_its_server_does) {
    wlk_world *server = world_as(WLK_ROLE_SERVER);
    wlk_world *client = client_of(server);
    assert_ok(wlk_world_advance(server, 0.3));
    assert_ok(wlk_world_force_preset(server, "fog", 2));
    assert_ok(wlk_world_advance(server, 0.3));
    assert_ok(wlk_world_force_preset(server, "rain", 2));
    assert_ok(wlk_world_skip(server, 86400));
    assert_in_step(server, client);
    int heard = 0;
    wlk_event got = {.size = sizeof got};
    for (wlk_event wanted = got; wlk_world_poll(server, &wanted) == WLK_OK; heard++) {
        assert_ok(wlk_world_poll(client, &got));
        assert_memory_equal(&got, &wanted, sizeof got);
    }
    assert_true(heard >= 6);
    assert_int_equal(wlk_world_poll(client, &got), WLK_NOT_FOUND);
    destroy_both(server, client);
}

TEST(a_client_may_change_only_what_is_its_own) {
    wlk_world *server = world_as(WLK_ROLE_SERVER);
    wlk_world *client = client_of(server);
    assert_refused(wlk_world_set(client, "seed", "2"), WLK_INVALID, "on the server");
    assert_refused(wlk_world_force_preset(client, "fog", 0), WLK_INVALID, "on the server");
    assert_refused(wlk_world_skip(client, 60), WLK_INVALID, "on the server");
    assert_refused(wlk_world_set_time(client, 0), WLK_INVALID, "on the server");
    assert_refused(give_hill(client, 1000), WLK_INVALID, "on the server");
    assert_ok(wlk_world_set(client, "camera.exposure_ev", "1"));
    assert_ok(wlk_world_set(server, "camera.exposure_ev", "2"));
    assert_in_step(server, client);
    copy_world(client, server);
    assert_setting(wlk_world_settings(client), "camera.exposure_ev", "1");
    assert_ok(wlk_world_set_role(client, WLK_ROLE_ALONE));
    assert_ok(wlk_world_set(client, "seed", "2"));
    destroy_both(server, client);
}

TEST(a_snapshot_is_sent_after_a_terrain_a_load_or_a_flood_of_commands) {
    wlk_world *server = world_as(WLK_ROLE_SERVER);
    wlk_world *client = client_of(server);
    wlk_world *earlier = default_world();
    assert_ok(wlk_world_advance(server, 3));
    assert_ok(give_hill(server, 1000));
    assert_in_step(server, client);
    copy_world(server, earlier);
    assert_in_step(server, client);
    assert_int_equal(clocks_of(client).ticks, 0);
    for (int i = 0; i < 4000; i++) {
        assert_ok(wlk_world_set_number(server, "terrain.farmland", i / 4001.0));
    }
    assert_in_range(send_packet(server, client), 1, 4000);
    assert_in_step(server, client);
    assert_ok(wlk_world_skip(server, 60));
    assert_in_range(send_packet(server, client), 1, 64);
    assert_in_step(server, client);
    wlk_world_destroy(earlier);
    destroy_both(server, client);
}

TEST(a_packet_that_is_damaged_or_follows_a_lost_one_is_refused) {
    wlk_world *server = world_as(WLK_ROLE_SERVER);
    wlk_world *client = client_of(server);
    assert_ok(wlk_world_force_preset(server, "fog", 2));
    assert_ok(wlk_world_advance(server, 1));
    const kept_packet first = keep_packet(server);
    const kept_packet second = keep_packet(server);
    for (size_t bit = 0; bit < 8 * first.count; bit++) {
        kept_packet bad = first;
        bad.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_refused(give(client, bad), WLK_BAD_FORMAT, "damaged");
        assert_refused(wlk_world_give_packet(client, first.bytes, bit / 8), WLK_BAD_FORMAT, "cut short");
    }
    assert_refused(give(client, second), WLK_INVALID, "number 0 was lost");
    assert_int_equal(lockstep_of(client).server_tick, 0);
    assert_ok(give(client, first));
    assert_ok(give(client, first));
    assert_ok(give(client, second));
    assert_in_step(server, client);
    destroy_both(server, client);
}

TEST(a_snapshot_that_lacks_commands_from_before_the_server_began_is_noticed) {
    wlk_world *server = default_world();
    wlk_world *client = client_of(server);
    assert_ok(wlk_world_set(server, "seed", "2"));
    assert_ok(wlk_world_set_role(server, WLK_ROLE_SERVER));
    assert_refused(give(client, keep_packet(server)), WLK_INVALID, "load a new snapshot");
    destroy_both(server, client);
}

TEST(a_client_that_has_diverged_says_so_until_it_loads_a_snapshot) {
    wlk_world *server = world_as(WLK_ROLE_SERVER);
    wlk_world *stranger = default_world();
    assert_ok(wlk_world_set(server, "seed", "2"));
    assert_ok(wlk_world_set(stranger, "seed", "3"));
    wlk_world *client = client_of(stranger);
    assert_ok(wlk_world_advance(server, 1));
    send_packet(server, client);
    assert_false(lockstep_of(client).diverged);
    catch_up(client);
    assert_true(lockstep_of(client).diverged);
    copy_world(client, server);
    assert_ok(wlk_world_advance(server, 2));
    assert_in_step(server, client);
    wlk_world_destroy(stranger);
    destroy_both(server, client);
}

TEST(a_steady_stream_allocates_nothing_and_a_famine_loses_nothing) {
    ledger book = {.allowed = INT_MAX};
    const wlk_world_desc desc = {sizeof desc, 1, .allocator = allocator_of(&book)};
    wlk_world *server = NULL;
    wlk_world *client = NULL;
    assert_ok(wlk_world_create(&desc, &server));
    assert_ok(wlk_world_create(&desc, &client));
    assert_ok(wlk_world_set_role(server, WLK_ROLE_SERVER));
    assert_ok(wlk_world_set_role(client, WLK_ROLE_CLIENT));
    assert_ok(wlk_world_skip(server, 60));
    const void *packet = NULL;
    size_t bytes = 0;
    book.allowed = book.given;
    assert_refused(wlk_world_take_packet(server, &packet, &bytes), WLK_OUT_OF_MEMORY, "out of memory");
    book.allowed++;
    assert_ok(wlk_world_take_packet(server, &packet, &bytes));
    assert_refused(wlk_world_give_packet(client, packet, bytes), WLK_OUT_OF_MEMORY, "out of memory");
    book.allowed = INT_MAX;
    assert_ok(wlk_world_give_packet(client, packet, bytes));
    for (int i = 0; i < 100; i++) {
        book.allowed = i == 10 ? book.given : book.allowed;
        assert_ok(wlk_world_force_preset(server, i % 2 ? "fog" : "rain", 1));
        assert_ok(wlk_world_advance(server, 1));
        assert_in_step(server, client);
    }
    destroy_both(server, client);
    assert_int_equal(book.held, 0);
}

TEST(a_snapshot_is_sent_in_place_of_a_long_skip_or_a_long_advance) {
    wlk_world *server = world_as(WLK_ROLE_SERVER);
    assert_ok(wlk_world_set(server, "weather.preset", "clear"));
    wlk_world *client = client_of(server);
    for (int over = 0; over < 2; over++) {
        assert_ok(wlk_world_skip(server, 30 * 86400));
        assert_ok(wlk_world_skip(server, 86400 + over));
        assert_int_equal(send_packet(server, client) > 500, over);
        catch_up(client);
        assert_ok(wlk_world_advance(server, 600 + over));
        assert_int_equal(send_packet(server, client) > 500, over);
        assert_in_step(server, client);
    }
    destroy_both(server, client);
}

typedef struct forged_packet {
    uint64_t number, first_command;
    int64_t tick;
    uint32_t commands; // each is at that tick
    const char *name;
    const void *arguments;
} forged_packet;

static wlk_status give_forged(wlk_world *client, forged_packet forged) {
    static uint8_t bytes[1 << 17];
    wlk_archive archive = {WLK_ARCHIVE_WRITE, .out = bytes, .end = sizeof bytes};
    const size_t start = wlk_chunk_begin(&archive, "PACK", 2);
    wlk_archive_u64(&archive, &forged.number);
    wlk_archive_u64(&archive, &forged.first_command);
    wlk_archive_i64(&archive, &forged.tick, 0, INT64_MAX);
    wlk_archive_bool(&archive, &(bool){false});
    for (uint32_t i = 0; i < forged.commands; i++) {
        wlk_archive_i64(&archive, &forged.tick, 0, INT64_MAX);
        wlk_archive_text(&archive, (char *)forged.name, WLK_SETTING_TEXT_BYTES);
        wlk_command_named(forged.name)->transfer(&archive, (void *)forged.arguments);
    }
    wlk_chunk_end(&archive, start);
    assert_ok(archive.status);
    return wlk_world_give_packet(client, bytes, archive.at);
}

TEST(a_packet_that_asks_for_more_than_a_server_sends_is_refused) {
    wlk_world *client = world_as(WLK_ROLE_CLIENT);
    assert_refused(give_forged(client, (forged_packet){.tick = INT64_MAX}), WLK_TOO_LARGE, "10 minutes");
    assert_refused(give_forged(client, (forged_packet){0, 0, 0, 32, "skip", &(double){86400}}), WLK_TOO_LARGE,
                   "31 days");
    assert_refused(give_forged(client, (forged_packet){0, 0, 0, 5000, "skip", &(double){0}}), WLK_TOO_LARGE, "64 KB");
    assert_int_equal(lockstep_of(client).server_tick, 0);
    wlk_world_destroy(client);
}

TEST(a_client_that_does_not_advance_queues_no_more_than_its_limit) {
    wlk_cue cue = {sizeof cue, WLK_CUE_RELEASE, "", "", "", 0};
    memset(cue.name, 'x', sizeof cue.name - 1);
    memset(cue.value, 'x', sizeof cue.value - 1);
    wlk_world *client = world_as(WLK_ROLE_CLIENT);
    forged_packet forged = {0, 0, 0, 200, "timeline_add", &cue};
    for (; forged.number < 1000 && give_forged(client, forged) == WLK_OK; forged.number++) {
        forged.first_command += forged.commands;
    }
    assert_refused(give_forged(client, forged), WLK_TOO_LARGE, "16 MB");
    assert_ok(wlk_world_advance(client, 0));
    assert_ok(give_forged(client, forged));
    wlk_world_destroy(client);
}

TEST(a_client_spreads_a_heap_of_long_commands_over_its_frames) {
    wlk_world *client = world_as(WLK_ROLE_CLIENT);
    const wlk_time start = clocks_of(client).calendar;
    for (uint64_t i = 0; i < 5; i++) {
        assert_ok(give_forged(client, (forged_packet){i, i, 0, 1, "skip", &(double){30 * 86400}}));
    }
    for (int frame = 1; frame <= 2; frame++) {
        assert_ok(wlk_world_advance(client, 1));
        assert_int_equal((clocks_of(client).calendar - start) / (86400 * WLK_SECOND), 60 * frame);
        assert_int_equal(lockstep_of(client).waiting, 5 - 2 * frame);
    }
    wlk_world_destroy(client);
}

TEST(a_client_runs_a_heap_of_cheap_settings_in_one_advance) {
    wlk_world *server = world_as(WLK_ROLE_SERVER);
    wlk_world *client = client_of(server);
    for (int i = 0; i < 200; i++) {
        assert_ok(wlk_world_set_number(server, i % 2 ? "water.pace" : "terrain.farmland", i / 200.0));
    }
    assert_in_step(server, client);
    assert_int_equal(lockstep_of(client).waiting, 0);
    destroy_both(server, client);
}

TEST(a_server_cannot_set_what_is_a_clients_own) {
    const char setting[2][WLK_SETTING_TEXT_BYTES] = {"camera.exposure_ev", "2"};
    wlk_world *client = world_as(WLK_ROLE_CLIENT);
    assert_ok(wlk_world_set(client, setting[0], "1"));
    assert_ok(give_forged(client, (forged_packet){0, 0, 0, 1, "set", setting}));
    assert_ok(wlk_world_advance(client, 0));
    assert_setting(wlk_world_settings(client), setting[0], "1");
    assert_true(lockstep_of(client).diverged);
    wlk_world_destroy(client);
}

TEST(a_call_for_another_role_is_refused) {
    wlk_world *world = default_world();
    const void *packet = NULL;
    size_t bytes = 0;
    assert_refused(wlk_world_take_packet(world, &packet, &bytes), WLK_INVALID, "not a server");
    assert_refused(wlk_world_give_packet(world, "", 0), WLK_INVALID, "not a client");
    assert_refused(wlk_world_set_role(world, (wlk_role)3), WLK_INVALID, "no role 3");
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_at_144_hz_that_joins_a_server_at_30_hz_has_its_weather_at_every_tick),
        cmocka_unit_test(a_client_waits_for_its_server_and_can_catch_up),
        cmocka_unit_test(commands_that_the_snapshot_holds_are_not_run_again),
        cmocka_unit_test(a_client_hears_the_events_that_its_server_does),
        cmocka_unit_test(a_client_may_change_only_what_is_its_own),
        cmocka_unit_test(a_snapshot_is_sent_after_a_terrain_a_load_or_a_flood_of_commands),
        cmocka_unit_test(a_packet_that_is_damaged_or_follows_a_lost_one_is_refused),
        cmocka_unit_test(a_snapshot_that_lacks_commands_from_before_the_server_began_is_noticed),
        cmocka_unit_test(a_client_that_has_diverged_says_so_until_it_loads_a_snapshot),
        cmocka_unit_test(a_steady_stream_allocates_nothing_and_a_famine_loses_nothing),
        cmocka_unit_test(a_snapshot_is_sent_in_place_of_a_long_skip_or_a_long_advance),
        cmocka_unit_test(a_packet_that_asks_for_more_than_a_server_sends_is_refused),
        cmocka_unit_test(a_client_that_does_not_advance_queues_no_more_than_its_limit),
        cmocka_unit_test(a_client_spreads_a_heap_of_long_commands_over_its_frames),
        cmocka_unit_test(a_client_runs_a_heap_of_cheap_settings_in_one_advance),
        cmocka_unit_test(a_server_cannot_set_what_is_a_clients_own),
        cmocka_unit_test(a_call_for_another_role_is_refused),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
