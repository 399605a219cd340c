// The saves that releases wrote. `test_kept_saves FILE` writes this release's instead.
#include "core/answers.h"
#include "core/busy.h"
#include "world/save.h"

#include <glob.h>

static glob_t kept;

static wlk_bytes bytes_of(const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    const size_t count = (size_t)ftell(file);
    const wlk_bytes read = {wlk_allocate(NULL, count, 1), count};
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    assert_int_equal(fread(read.data, 1, count, file), count);
    assert_int_equal(fclose(file), 0);
    return read;
}

#define EACH_CHUNK(chunk, save)                                                                                        \
    for (const uint8_t *(chunk) = (const uint8_t *)(save).data + SAVE_HEAD_BYTES;                                      \
         (chunk) < (const uint8_t *)(save).data + (save).count; (chunk) += chunk_bytes(chunk))

// The chunk of the same tag and version, or null.
static const uint8_t *namesake(wlk_bytes save, const uint8_t *wanted) {
    EACH_CHUNK(chunk, save) {
        if (memcmp(chunk, wanted, 2 * WLK_WORD_BYTES) == 0) {
            return chunk;
        }
    }
    return NULL;
}

static bool are_alike(const uint8_t *a, const uint8_t *b) {
    return chunk_bytes(a) == chunk_bytes(b) && memcmp(a, b, chunk_bytes(a)) == 0;
}

static wlk_world *opened(wlk_bytes save) {
    wlk_world *world = default_world();
    assert_ok(wlk_world_load(world, save.data, save.count));
    return world;
}

// A chunk whose version has risen is left to the test of its migration, and to the next test.
TEST(each_is_saved_again_with_every_chunk_whole) {
    for (size_t i = 0; i < kept.gl_pathc; i++) {
        const wlk_bytes save = bytes_of(kept.gl_pathv[i]);
        wlk_world *world = opened(save);
        const wlk_bytes again = save_of(world);
        EACH_CHUNK(chunk, save) {
            const uint8_t *now = namesake(again, chunk);
            if (now && memcmp(chunk, WLK_END_TAG, WLK_WORD_BYTES) != 0 && !are_alike(chunk, now)) {
                fail_msg("%s: %.4s comes out changed", kept.gl_pathv[i], (const char *)chunk);
            }
        }
        wlk_release(NULL, save.data);
        wlk_release(NULL, again.data);
        wlk_world_destroy(world);
    }
}

static void assert_it_is_the_busy_world(wlk_world *world) {
    wlk_weather gale = {.size = sizeof gale};
    wlk_trail rut = {.size = sizeof rut};
    wlk_surface surface = {.size = sizeof surface};
    wlk_shelter tent = {.size = sizeof tent};
    wlk_sand_budget sand = {.size = sizeof sand};
    wlk_water_budget water = {.size = sizeof water};
    wlk_voxel_column column = {.size = sizeof column};
    wlk_point under_tent = {0, 0, -9};
    bool is_on_road = false;
    assert_ok(wlk_preset_get(world, "gale", &gale));
    assert_ok(wlk_trail_at(world, 1.5, 0, &rut));
    assert_ok(wlk_surface_at(world, 30, 30, &surface));
    assert_ok(wlk_ground_height_at(world, 0, 0, &under_tent.y));
    under_tent.y += 2.1;
    assert_ok(wlk_shelter_at(world, under_tent, &tent));
    assert_ok(wlk_world_sand_budget(world, &sand));
    assert_ok(wlk_world_water_budget(world, &water));
    assert_ok(wlk_voxels_column(world, 1, 4, 4, &column));
    assert_ok(wlk_is_on_path(world, 0, 15, &is_on_road));
    assert_string_equal(outlook_of(world).preset, "thunderstorm");
    assert_near(gale.wind_speed_ms, 21, 0);
    assert_between(rut.depth_m, 0.005, 0.5);
    assert_between(surface.snow_depth_m, 0.005, 1);
    assert_between(tent.enclosure, 0.5, 1);
    assert_true(sand.steps > 0 && water.stored_m3 > 10 && is_on_road && wlk_world_strike_count(world) > 0);
    assert_near(column.top, 5, 0.1);
}

TEST(each_holds_its_world_and_goes_on) {
    for (size_t i = 0; i < kept.gl_pathc; i++) {
        const wlk_bytes save = bytes_of(kept.gl_pathv[i]);
        wlk_world *world = opened(save);
        assert_it_is_the_busy_world(world);
        assert_a_copy_keeps_step(world, 9);
        assert_ok(wlk_world_skip(world, DAY_S));
        const answers heard = answers_at(world, 1, 2);
        for (size_t each = 0; each < heard.count; each++) {
            assert_true(isfinite(heard.values[each]));
        }
        wlk_release(NULL, save.data);
        wlk_world_destroy(world);
    }
}

// So a new chunk, or a new version of one, needs a turn in make_busy() and a save of its own.
TEST(between_them_they_fill_every_chunk_of_this_release) {
    wlk_world *world = default_world();
    const wlk_bytes empty = save_of(world);
    EACH_CHUNK(chunk, empty) {
        bool is_filled = memcmp(chunk, WLK_END_TAG, WLK_WORD_BYTES) == 0;
        for (size_t i = 0; i < kept.gl_pathc; i++) {
            const wlk_bytes save = bytes_of(kept.gl_pathv[i]);
            const uint8_t *filled = namesake(save, chunk);
            is_filled = is_filled || (filled && !are_alike(filled, chunk));
            wlk_release(NULL, save.data);
        }
        if (!is_filled) {
            fail_msg("no kept save has anything in this version of %.4s", (const char *)chunk);
        }
    }
    wlk_release(NULL, empty.data);
    wlk_world_destroy(world);
}

static int write_save(const char *path) {
    wlk_world *world = default_world();
    make_busy(world, "16");
    const wlk_bytes save = save_of(world);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(save.data, 1, save.count, file), save.count);
    wlk_release(NULL, save.data);
    wlk_world_destroy(world);
    return fclose(file);
}

int main(int count, char **words) {
    if (count > 1) {
        return write_save(words[1]);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_saved_again_with_every_chunk_whole),
        cmocka_unit_test(each_holds_its_world_and_goes_on),
        cmocka_unit_test(between_them_they_fill_every_chunk_of_this_release),
    };
    assert_int_equal(glob(SOURCE_DIR "/tests/promises/releases/*/*.wlk", 0, NULL, &kept), 0);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    globfree(&kept);
    return failures;
}
