// The storms as shared state: their determinism, saves, memory and calls.
#include "core/storms.h"

#include "weather/storms/storms.h"
#include "world/world.h"

#include <limits.h>

static void add_cue(wlk_world *world, const char *at, const char *name, const char *value) {
    wlk_cue cue = {.size = sizeof cue, .kind = WLK_CUE_KEYFRAME};
    (void)snprintf(cue.at, sizeof cue.at, "%s", at);
    (void)snprintf(cue.name, sizeof cue.name, "%s", name);
    (void)snprintf(cue.value, sizeof cue.value, "%s", value);
    assert_ok(wlk_timeline_add(world, &cue));
}

// Hills, a front, a change of weather and a sky clock that speeds up.
static void set_the_stage(wlk_world *world, int resolution) {
    shape_storms(world, "convective", resolution);
    assert_ok(wlk_world_set(world, "terrain.resolution", "16"));
    assert_ok(wlk_world_set(world, "terrain.kind", "mountains"));
    add_front(world, WLK_FRONT_COLD, -8000, 15);
    assert_ok(wlk_world_settle_shared(world));
    assert_ok(wlk_world_force_preset(world, "hail", 7));
    add_cue(world, "2026-06-21T15:00:02", "clock.sky_scale", "1");
    add_cue(world, "2026-06-21T15:00:09", "clock.sky_scale", "7.3");
}

TEST(storms_do_not_depend_on_the_frame_rate) {
    static const int RATES[] = {1, 7, 60, 144};
    uint64_t checksums[COUNT_OF(RATES)];
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        wlk_world *world = default_world();
        set_the_stage(world, 48);
        for (int frame = 0; frame < 20 * RATES[i]; frame++) {
            assert_ok(wlk_world_advance(world, 1.0 / RATES[i]));
        }
        checksums[i] = checksum_of(world);
        assert_int_equal(checksums[i], checksums[0]);
        wlk_world_destroy(world);
    }
}

// The sky is fast enough for whole steps, and the grid just large enough for them to be shared among threads.
TEST(every_variant_and_thread_count_gives_the_same_bits) {
    uint64_t first = 0;
    for (uint32_t variant = 0; variant < WLK_VARIANT_COUNT; variant++) {
        wlk_world *world = NULL;
        assert_ok(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1 + variant}, &world));
        if (wlk_executor_force(&world->executor, (wlk_variant)variant)) {
            shape_storms(world, "thunderstorm", 187);
            add_front(world, WLK_FRONT_COLD, 0, 10);
            assert_ok(wlk_world_set(world, "clock.sky_scale", "1e7"));
            add_front(world, WLK_FRONT_WARM, 0, 0);
            assert_ok(wlk_world_advance(world, 1.6));
            assert_true(wettest_cell(world).precipitation_mm_h > 10);
            first = first ? first : checksum_of(world);
            assert_int_equal(checksum_of(world), first);
        }
        wlk_world_destroy(world);
    }
}

TEST(a_save_in_the_middle_of_a_step_goes_on_exactly) {
    wlk_world *unbroken = default_world();
    wlk_world *loaded = settled_world("hail", 16);
    set_the_stage(unbroken, 48);
    for (int turn = 0; turn < 12; turn++) {
        assert_ok(wlk_world_advance(unbroken, 0.37));
        copy_world(loaded, unbroken);
        assert_ok(wlk_world_settle_shared(loaded));
        for (int which = 0; which < 2; which++) {
            wlk_world *world = which ? loaded : unbroken;
            assert_ok(turn == 3 ? give_hill(world, 2000) : WLK_OK); // some of the step's rows saw the old land
            assert_ok(turn == 5 ? wlk_world_set(world, "seed", "9") : WLK_OK);
            assert_ok(wlk_world_advance(world, 4.1));
        }
        assert_int_equal(checksum_of(loaded), checksum_of(unbroken));
    }
    assert_true(wlk_storm_cell_count(loaded) > 0);
    wlk_world_destroy(unbroken);
    wlk_world_destroy(loaded);
}

TEST(the_checksum_sees_the_grid) {
    wlk_world *world = settled_world("convective", 16);
    const uint64_t before = checksum_of(world);
    ((float *)wlk_storm_fields_of(world).cloudiness)[40] += 1e-3f;
    assert_int_not_equal(checksum_of(world), before);
    wlk_world_destroy(world);
}

TEST(a_save_with_wrong_storms_is_refused_or_harmless) {
    wlk_world *world = default_world();
    set_the_stage(world, 16);
    const wlk_bytes save = save_of(world);
    int refused = 0;
    for (uint8_t *chunk = (uint8_t *)save.data + SAVE_HEAD_BYTES; chunk < (uint8_t *)save.data + save.count;
         chunk += chunk_bytes(chunk)) {
        if (memcmp(chunk, "STRM", WLK_TAG_BYTES) != 0 && memcmp(chunk, "FRNT", WLK_TAG_BYTES) != 0) {
            continue;
        }
        const size_t contents = chunk_bytes(chunk) - WLK_CHUNK_HEAD_BYTES - WLK_WORD_BYTES;
        for (size_t at = 0; at < contents; at += 1 + at / 100) {
            uint8_t *byte = chunk + WLK_CHUNK_HEAD_BYTES + at;
            const uint8_t kept = *byte;
            *byte = (uint8_t)sample("damage", at, 0, 256);
            reseal(chunk);
            if (wlk_world_load(world, save.data, save.count) == WLK_OK) {
                assert_ok(wlk_world_set(world, "storms.pace", "100"));
                assert_ok(wlk_world_advance(world, 1.5));
                const wlk_air air = air_of(world, -8000, 2000, 500);
                assert_true(isfinite(air.temperature_c + air.precipitation_mm_h + air.wind_ms[0] + air.wind_ms[1]));
                copy_world(world, world);
            } else {
                refused++;
            }
            *byte = kept;
            reseal(chunk);
        }
    }
    assert_true(refused > 20);
    wlk_release(NULL, save.data);
    wlk_world_destroy(world);
}

TEST(settling_is_a_command_that_holds_until_the_next_jump) {
    wlk_world *server = world_as(WLK_ROLE_SERVER);
    shape_storms(server, "convective", 32);
    wlk_world *client = client_of(server);
    assert_ok(wlk_world_settle_shared(client));
    assert_int_equal(wlk_storm_cell_count(client), 0);
    uint64_t newest = 0;
    for (int turn = 0; turn < 3; turn++) {
        assert_int_equal(wlk_storm_cell_count(server), 0);
        assert_ok(wlk_world_settle_shared(server));
        assert_true(wettest_cell(server).top_m > 8000 && cell_of(server, 0).id > newest);
        assert_ok(wlk_world_advance(server, 2.5));
        const uint64_t settled = checksum_of(server);
        assert_ok(wlk_world_settle_shared(server));
        assert_int_equal(checksum_of(server), settled);
        assert_in_step(server, client);
        newest = cell_of(server, wlk_storm_cell_count(server) - 1).id;
        assert_ok(turn ? wlk_world_skip(server, 60) : wlk_world_set_time(server, utc("2026-07-01T12:00Z")));
    }
    wlk_world_destroy(server);
    wlk_world_destroy(client);
}

TEST(a_sky_replaced_at_once_can_be_settled_again) {
    wlk_world *world = stormy_world("fair", 32);
    const uint64_t calm = checksum_of(world);
    assert_ok(wlk_world_settle_shared(world));
    assert_int_equal(checksum_of(world), calm);
    assert_ok(wlk_world_set(world, "weather.preset", "convective"));
    assert_ok(wlk_world_settle_shared(world));
    assert_true(wlk_storm_cell_count(world) > 2);
    assert_ok(wlk_world_force_preset(world, "clear", 60));
    assert_true(wlk_storm_cell_count(world) > 2);
    assert_ok(wlk_world_set(world, "weather.preset", "clear"));
    assert_int_equal(wlk_storm_cell_count(world), 0);
    wlk_world_destroy(world);
}

TEST(the_grid_holds_memory_only_while_it_has_work) {
    ledger book = {.allowed = INT_MAX};
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), 1, .allocator = allocator_of(&book)}, &world));
    shape_storms(world, "rain", 32);
    assert_ok(wlk_world_advance(world, 2));
    const int at_rest = book.held;
    assert_ok(wlk_world_set(world, "weather.preset", "convective"));
    for (int allowed = 0; allowed < 3; allowed++) {
        book.allowed = book.given + allowed;
        assert_refused(wlk_world_settle_shared(world), WLK_OUT_OF_MEMORY, "out of memory");
        book.allowed = book.given + allowed / 2;
        assert_ok(wlk_world_advance(world, 5));
        assert_int_equal(book.held, at_rest);
        assert_near(air_of(world, 0, 2, 0).precipitation_mm_h, 1, 0);
    }
    book.allowed = INT_MAX;
    assert_ok(wlk_world_advance(world, 2));
    const int given = book.given;
    assert_ok(wlk_world_advance(world, 300));
    assert_true(book.held > at_rest && book.given == given && wlk_storm_cell_count(world) > 0);
    assert_ok(wlk_world_force_preset(world, "fair", 20));
    assert_ok(wlk_world_advance(world, 300));
    assert_int_equal(book.held, at_rest);
    assert_ok(wlk_world_set(world, "weather.preset", "hail"));
    assert_ok(wlk_world_settle_shared(world));
    assert_ok(wlk_world_set(world, "storms.enabled", "false"));
    assert_ok(wlk_world_advance(world, 5));
    assert_int_equal(book.held, at_rest);
    wlk_world_destroy(world);
    assert_int_equal(book.held, 0);
}

TEST(a_racing_sky_takes_a_step_a_tick_and_a_stopped_one_none) {
    wlk_world *world = settled_world("thunderstorm", 32);
    assert_ok(wlk_world_set(world, "weather.wind_speed_ms", "150"));
    assert_ok(wlk_world_set(world, "clock.sky_scale", "1e7"));
    const uint64_t step = wlk_storm_fields_of(world).step;
    assert_ok(wlk_world_advance(world, 4));
    assert_int_equal(wlk_storm_fields_of(world).step - step, 4 * WLK_TICKS_PER_SECOND);
    assert_between(map_at(world, WLK_STORM_TEMPERATURE, 0, 0), 10, 25);
    assert_ok(wlk_world_set(world, "clock.sky_scale", "0"));
    assert_ok(wlk_world_advance(world, 4));
    assert_int_equal(wlk_storm_fields_of(world).step - step, 4 * WLK_TICKS_PER_SECOND);
    wlk_world_destroy(world);
}

TEST(a_front_ends_once_it_has_left_the_grid_behind) {
    wlk_world *world = stormy_world("fair", 16);
    const wlk_front_id first = add_front(world, WLK_FRONT_COLD, -2e5, 100);
    assert_ok(wlk_world_advance(world, 1000));
    assert_int_equal(wlk_storm_fields_of(world).side, 0);
    assert_ok(wlk_world_advance(world, 1100));
    assert_true(map_at(world, WLK_STORM_TEMPERATURE, 0, 0) < 15);
    assert_ok(wlk_world_advance(world, 1200));
    assert_int_equal(wlk_storm_fields_of(world).side, 0);
    assert_refused(wlk_front_remove(world, first), WLK_NOT_FOUND, "has ended");
    for (int i = 0; i < WLK_MOST_FRONTS; i++) {
        assert_true(add_front(world, WLK_FRONT_WARM, 0, 1) > first);
    }
    const wlk_front front = {sizeof front, WLK_FRONT_COLD, .width_m = 1000};
    assert_refused(wlk_front_add(world, &front, NULL), WLK_TOO_LARGE, "at most 8");
    wlk_world_destroy(world);
}

TEST(bad_calls_are_refused_by_name_and_change_nothing) {
    wlk_world *world = settled_world("convective", 16);
    const uint64_t before = checksum_of(world);
    const uint32_t size = sizeof(wlk_front);
    assert_refused(wlk_front_add(world, &(wlk_front){size, .width_m = 1000}, NULL), WLK_INVALID, "kind");
    assert_refused(wlk_front_add(world, &(wlk_front){size, WLK_FRONT_COLD, .width_m = 0}, NULL), WLK_INVALID,
                   "width_m");
    assert_refused(wlk_front_add(world, &(wlk_front){size, WLK_FRONT_COLD, .speed_ms = NAN}, NULL), WLK_INVALID,
                   "speed_ms");
    assert_refused(wlk_front_add(world, NULL, NULL), WLK_INVALID, "wlk_front");
    assert_refused(wlk_front_remove(world, 7), WLK_NOT_FOUND, "never added");
    wlk_storm_cell cell = {.size = sizeof cell};
    assert_refused(wlk_storm_cell_get(world, 64, &cell), WLK_NOT_FOUND, "no storm cell 64");
    assert_refused(wlk_storm_cell_get(NULL, 0, &cell), WLK_INVALID, "`world`");
    assert_int_equal(wlk_storm_cell_count(NULL), 0);
    float value = 0;
    wlk_map_area area = {sizeof area, 1, 1, 0, {0, 0}, {1, NAN}};
    assert_refused(wlk_storm_map(world, WLK_STORM_UPLIFT, &area, &value), WLK_INVALID, "extent_m[1]");
    assert_refused(wlk_storm_map(world, (wlk_storm_field)0, &area, &value), WLK_INVALID, "field 0");
    assert_refused(wlk_storm_map(world, WLK_STORM_UPLIFT, &area, NULL), WLK_INVALID, "`values`");
    area.rows = 0;
    assert_refused(wlk_storm_map(world, WLK_STORM_UPLIFT, &area, &value), WLK_INVALID, "0 rows");
    assert_int_equal(checksum_of(world), before);
    wlk_world_destroy(world);
}

TEST(a_map_runs_from_the_north_west_and_agrees_with_the_air) {
    wlk_world *world = settled_world("convective", 32);
    const wlk_map_area area = {sizeof area, 5, 3, 0, {1000, -2000}, {50000, 30000}};
    float maps[WLK_STORM_SOIL_MOISTURE + 1][15];
    for (int field = WLK_STORM_PRECIPITATION; field <= WLK_STORM_SOIL_MOISTURE; field++) {
        assert_ok(wlk_storm_map(world, (wlk_storm_field)field, &area, maps[field]));
    }
    for (int i = 0; i < 15; i++) {
        const int row = i / 5;
        const wlk_air air = air_of(world, -19000 + 10000 * (i % 5), 10, -12000 + 10000 * row);
        assert_near(maps[WLK_STORM_PRECIPITATION][i], air.precipitation_mm_h, 1e-3);
        assert_near(maps[WLK_STORM_TEMPERATURE][i], air.temperature_c + 0.065f, 0.01);
        assert_near(maps[WLK_STORM_HUMIDITY][i], air.humidity, 0.01);
        assert_near(maps[WLK_STORM_WIND_EAST][i], air.wind_ms[0], 0.01);
        assert_near(maps[WLK_STORM_WIND_SOUTH][i], air.wind_ms[2], 0.01);
    }
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(storms_do_not_depend_on_the_frame_rate),
        cmocka_unit_test(every_variant_and_thread_count_gives_the_same_bits),
        cmocka_unit_test(a_save_in_the_middle_of_a_step_goes_on_exactly),
        cmocka_unit_test(the_checksum_sees_the_grid),
        cmocka_unit_test(a_save_with_wrong_storms_is_refused_or_harmless),
        cmocka_unit_test(settling_is_a_command_that_holds_until_the_next_jump),
        cmocka_unit_test(a_sky_replaced_at_once_can_be_settled_again),
        cmocka_unit_test(the_grid_holds_memory_only_while_it_has_work),
        cmocka_unit_test(a_racing_sky_takes_a_step_a_tick_and_a_stopped_one_none),
        cmocka_unit_test(a_front_ends_once_it_has_left_the_grid_behind),
        cmocka_unit_test(bad_calls_are_refused_by_name_and_change_nothing),
        cmocka_unit_test(a_map_runs_from_the_north_west_and_agrees_with_the_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
