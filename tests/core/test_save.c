#include "astro/clock.h"
#include "core/saves.h"
#include "ground/terrain.h"
#include "weather/clouds/clouds.h"
#include "world/picture.h"

#include <limits.h>

static wlk_world *half_way_to_a_storm(void) {
    wlk_world *world = default_world();
    assert_ok(wlk_world_set(world, "seed", "77"));
    assert_ok(wlk_world_set(world, "storms.resolution", "16"));
    assert_ok(wlk_world_set(world, "weather.preset", "clear"));
    assert_ok(wlk_world_force_preset(world, "thunderstorm", 60));
    assert_ok(wlk_world_advance(world, 30.01));
    return world;
}

static uint8_t *find_chunk(wlk_bytes save, const char *tag) {
    uint8_t *chunk = (uint8_t *)save.data + SAVE_HEAD_BYTES;
    while (memcmp(chunk, tag, WLK_TAG_BYTES) != 0) {
        chunk += chunk_bytes(chunk);
        assert_true(chunk < (uint8_t *)save.data + save.count);
    }
    return chunk;
}

static wlk_heightfield terrain_of(const wlk_world *world) {
    wlk_heightfield terrain = {.size = sizeof terrain};
    assert_ok(wlk_world_terrain(world, &terrain));
    return terrain;
}

TEST(the_crc_is_that_of_png) {
    assert_int_equal(wlk_crc32((const uint8_t *)"123456789", 9), 0xcbf43926U);
    assert_int_equal(wlk_crc32((const uint8_t *)"IEND", 4), 0xae426082U);
}

TEST(a_loaded_world_goes_on_like_an_unbroken_one) {
    wlk_world *unbroken = half_way_to_a_storm();
    wlk_world *loaded = default_world();
    assert_ok(wlk_world_set(loaded, "place.latitude_deg", "-10"));
    assert_ok(give_hill(loaded, 1000));
    copy_world(loaded, unbroken);
    const float rain_mm_h = weather_of(loaded).precipitation_mm_h;
    for (int i = 0; i < 5; i++) {
        const wlk_weather wanted = weather_of(unbroken);
        const wlk_weather got = weather_of(loaded);
        assert_memory_equal(&got, &wanted, sizeof got);
        assert_int_equal(checksum_of(loaded), checksum_of(unbroken));
        assert_ok(wlk_world_advance(unbroken, 7.7));
        assert_ok(wlk_world_advance(loaded, 7.7));
    }
    assert_true(weather_of(loaded).precipitation_mm_h > rain_mm_h);
    wlk_world_destroy(unbroken);
    wlk_world_destroy(loaded);
}

TEST(the_checksum_sees_shared_state_and_no_other) {
    wlk_world *world = default_world();
    uint64_t before = checksum_of(world);
    assert_ok(wlk_world_set(world, "camera.exposure_ev", "2"));
    assert_ok(wlk_world_advance(world, 0.01)); // under a tick
    assert_int_equal(checksum_of(world), before);
    assert_ok(wlk_world_advance(world, 0.01));
    assert_int_not_equal(checksum_of(world), before);
    before = checksum_of(world);
    assert_ok(wlk_world_set(world, "terrain.farmland", "0.1"));
    assert_int_not_equal(checksum_of(world), before);

    assert_ok(wlk_world_set(world, "place.elevation_m", "900"));
    assert_ok(give_hill(world, 1000));
    wlk_world *twin = default_world();
    copy_world(twin, world);
    assert_setting(wlk_world_settings(twin), "camera.exposure_ev", "2");
    assert_ok(give_hill(world, 1000));
    assert_ok(give_hill(twin, 1000.001f));
    assert_int_not_equal(checksum_of(world), checksum_of(twin));
    wlk_world_destroy(twin);
    wlk_world_destroy(world);
}

TEST(a_snapshot_after_a_year_without_storms_is_under_4_kb) {
    wlk_world *world = default_world();
    assert_ok(wlk_world_set(world, "weather.climate", "alpine"));
    assert_ok(wlk_world_set(world, "storms.enabled", "false"));
    assert_ok(wlk_world_skip(world, 365 * 86400.0));
    assert_ok(wlk_world_force_preset(world, "thunderstorm", 60));
    assert_ok(wlk_world_advance(world, 30));
    const wlk_bytes save = save_of(world);
    print_message("%zu bytes\n", save.count);
    assert_in_range(save.count, 1, 3999);
    wlk_release(NULL, save.data);
    wlk_world_destroy(world);
}

TEST(every_cut_and_every_flipped_bit_is_refused) {
    wlk_world *source = half_way_to_a_storm();
    assert_ok(wlk_world_set(source, "storms.enabled", "false")); // the work grows with the square of the size
    wlk_world *world = default_world();
    const uint64_t before = checksum_of(world);
    const wlk_bytes save = save_of(source);
    uint8_t *bytes = save.data;
    assert_memory_equal(bytes, "\x89WLK\r\n\x1a\n\1\0\0\0", SAVE_HEAD_BYTES);
    for (size_t at = 0; at < save.count; at++) {
        assert_refused(wlk_world_load(world, bytes, at), WLK_BAD_FORMAT, at ? "cut short" : "empty");
        for (int bit = 0; bit < 8; bit++) {
            bytes[at] ^= (uint8_t)(1 << bit);
            assert_int_not_equal(wlk_world_load(world, bytes, save.count), WLK_OK);
            bytes[at] ^= (uint8_t)(1 << bit);
        }
    }
    assert_int_equal(checksum_of(world), before);
    wlk_release(NULL, save.data);
    wlk_world_destroy(source);
    wlk_world_destroy(world);
}

TEST(what_is_newer_is_refused_by_name) {
    static const struct {
        const char *tag;
        size_t at;
        uint8_t value;
        const char *naming;
    } CHANGES[] = {
        {"TERR", WLK_TAG_BYTES, 9, "chunk \"TERR\" has version 9"},
        {"TERR", 0, 'X', "chunk \"XERR\" is unknown"},
        {"SETS", WLK_CHUNK_HEAD_BYTES + 1, 'w', "the setting \"weed\" is unknown"},
        {NULL, 8, 2, "it has format 2"},
    };
    wlk_world *world = half_way_to_a_storm();
    const uint64_t before = checksum_of(world);
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        const wlk_bytes save = save_of(world);
        uint8_t *part = CHANGES[i].tag ? find_chunk(save, CHANGES[i].tag) : save.data;
        part[CHANGES[i].at] = CHANGES[i].value;
        if (CHANGES[i].tag) {
            reseal(part);
        }
        assert_refused(wlk_world_load(world, save.data, save.count), WLK_UNSUPPORTED, CHANGES[i].naming);
        assert_non_null(strstr(wlk_error_message(), "newer"));
        wlk_release(NULL, save.data);
    }
    assert_int_equal(checksum_of(world), before);
    wlk_world_destroy(world);
}

TEST(a_chunk_lost_whole_and_bytes_after_the_end_are_refused) {
    wlk_world *world = default_world();
    const wlk_bytes save = save_of(world);
    uint8_t *chunk = find_chunk(save, "TERR");
    const size_t lost = chunk_bytes(chunk);
    uint8_t *longer = wlk_allocate(NULL, save.count + 1, 1);
    memcpy(longer, save.data, save.count);
    assert_refused(wlk_world_load(world, longer, save.count + 1), WLK_BAD_FORMAT, "follow its end");
    memmove(chunk, chunk + lost, save.count - (size_t)(chunk - (uint8_t *)save.data) - lost);
    assert_refused(wlk_world_load(world, save.data, save.count - lost), WLK_BAD_FORMAT, "should have");
    assert_refused(wlk_world_load(world, "seed: 1\n", 8), WLK_BAD_FORMAT, "not a Welkin save");
    assert_refused(wlk_world_load(world, NULL, 8), WLK_INVALID, "`save`");
    wlk_release(NULL, longer);
    wlk_release(NULL, save.data);
    wlk_world_destroy(world);
}

// A paused ramp steps by the microsecond, and there are two billion of those to make up.
TEST(a_forged_clock_far_ahead_of_a_paused_ramp_is_caught_up_with) {
    wlk_world *world = default_world();
    assert_ok(wlk_timeline_add(world, &(wlk_cue){sizeof(wlk_cue), WLK_CUE_KEYFRAME, "03:00", "weather.dust", "0", 0}));
    assert_ok(wlk_timeline_add(world, &(wlk_cue){sizeof(wlk_cue), WLK_CUE_KEYFRAME, "23:00", "weather.dust", "1", 0}));
    assert_ok(wlk_world_set(world, "clock.paused", "true"));
    wlk_clock_skip_to(world, clocks_of(world).calendar + 2000 * WLK_SECOND);
    copy_world(world, world);
    assert_ok(wlk_world_advance(world, 1));
    assert_int_equal(wlk_clock_stepped_to(world)->calendar, clocks_of(world).calendar);
    wlk_world_destroy(world);
}

TEST(running_out_of_memory_changes_nothing) {
    wlk_world *source = half_way_to_a_storm();
    assert_ok(give_hill(source, 1000));
    assert_ok(wlk_world_set(source, "terrain.resolution", "16"));
    const wlk_bytes save = save_of(source);
    ledger book = {.allowed = INT_MAX};
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), 1, .allocator = allocator_of(&book)}, &world));
    const uint64_t before = checksum_of(world);
    const int held = book.held;
    wlk_bytes none = {0};
    book.allowed = book.given;
    assert_refused(wlk_world_save(world, &none), WLK_OUT_OF_MEMORY, "out of memory");
    int allowed = 0;
    for (wlk_status status; (status = wlk_world_load(world, save.data, save.count)) != WLK_OK;) {
        assert_refused(status, WLK_OUT_OF_MEMORY, "out of memory");
        assert_int_equal(checksum_of(world), before);
        assert_int_equal(book.held, held);
        book.allowed = book.given + ++allowed;
    }
    assert_true(allowed > 2);
    assert_int_equal(checksum_of(world), checksum_of(source));
    wlk_world_destroy(world);
    assert_int_equal(book.held, 0);
    wlk_release(NULL, save.data);
    wlk_world_destroy(source);
}

TEST(what_a_renderer_holds_outlives_a_load) {
    wlk_world *source = half_way_to_a_storm();
    assert_ok(wlk_world_set(source, "camera.exposure_ev", "3"));
    wlk_world *world = default_world();
    assert_ok(give_hill(world, 1000));
    assert_ok(wlk_world_settle(world));
    const wlk_settings *settings = wlk_world_settings(world);
    const wlk_picture_settings *picture = wlk_picture_settings_of(world);
    height_grid grid;
    const uint64_t revision = wlk_terrain_grid(world, &grid);
    const cloud_tables *tables = wlk_clouds_tables(world);
    copy_world(world, source);
    assert_setting(settings, "seed", "77");
    assert_near(picture->exposure_ev, 3, 0);
    assert_true(wlk_terrain_grid(world, &grid) > revision);
    assert_ptr_equal(wlk_clouds_tables(world), tables);
    assert_int_equal(checksum_of(world), checksum_of(source)); // which was never settled
    assert_int_equal(wlk_clouds_tables(world)->key, wlk_world_random(source, "clouds").key);
    wlk_world_destroy(source);
    wlk_world_destroy(world);
}

static void assert_same_terrain(const wlk_world *one, const wlk_world *other) {
    const wlk_heightfield a = terrain_of(one);
    const wlk_heightfield b = terrain_of(other);
    assert_memory_equal(&a, &b, offsetof(wlk_heightfield, heights_m));
    assert_memory_equal(a.heights_m, b.heights_m, (size_t)a.width * a.height * sizeof(float));
    double heights_m[2];
    assert_ok(wlk_ground_height_at(one, 5e4, -3e5, &heights_m[0]));
    assert_ok(wlk_ground_height_at(other, 5e4, -3e5, &heights_m[1]));
    assert_near(heights_m[0], heights_m[1], 0);
    assert_int_equal(checksum_of(one), checksum_of(other));
}

TEST(every_kind_of_terrain_comes_back) {
    static const char *const STEPS[][2] = {{"seed", "2"},
                                           {"terrain.resolution", "20"},
                                           {"terrain.resolution", "24"}, // from the given grid, not the resampled one
                                           {"terrain.kind", "flat"},
                                           {"terrain.kind", "mountains"},
                                           {"terrain.kind", "none"}};
    wlk_world *world = default_world();
    wlk_world *loaded = default_world();
    assert_ok(give_hill(world, 1000));
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        copy_world(loaded, world);
        assert_same_terrain(loaded, world);
        assert_ok(wlk_world_set(world, STEPS[i][0], STEPS[i][1]));
        assert_ok(wlk_world_set(loaded, STEPS[i][0], STEPS[i][1]));
        assert_same_terrain(loaded, world);
    }
    wlk_world_destroy(loaded);
    wlk_world_destroy(world);
}

TEST(generated_heights_are_loaded_and_not_made_again) {
    wlk_world *world = default_world();
    assert_ok(wlk_world_set(world, "terrain.resolution", "16"));
    assert_ok(wlk_world_set(world, "terrain.kind", "mountains"));
    const wlk_bytes save = save_of(world);
    uint8_t *chunk = find_chunk(save, "TERR");
    const size_t loose_bytes = 2 + 16 * 16 * sizeof(float);
    wlk_word_put(chunk + chunk_bytes(chunk) - loose_bytes - 2 * WLK_WORD_BYTES,
                 0x42280000); // the last height, as 42.0f
    reseal(chunk);
    assert_ok(wlk_world_load(world, save.data, save.count));
    assert_ok(wlk_world_set(world, "terrain.farmland", "0"));
    assert_near(terrain_of(world).heights_m[16 * 16 - 1], 42, 0);
    wlk_release(NULL, save.data);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_crc_is_that_of_png),
        cmocka_unit_test(a_loaded_world_goes_on_like_an_unbroken_one),
        cmocka_unit_test(the_checksum_sees_shared_state_and_no_other),
        cmocka_unit_test(a_snapshot_after_a_year_without_storms_is_under_4_kb),
        cmocka_unit_test(every_cut_and_every_flipped_bit_is_refused),
        cmocka_unit_test(what_is_newer_is_refused_by_name),
        cmocka_unit_test(a_chunk_lost_whole_and_bytes_after_the_end_are_refused),
        cmocka_unit_test(a_forged_clock_far_ahead_of_a_paused_ramp_is_caught_up_with),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
        cmocka_unit_test(what_a_renderer_holds_outlives_a_load),
        cmocka_unit_test(every_kind_of_terrain_comes_back),
        cmocka_unit_test(generated_heights_are_loaded_and_not_made_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
