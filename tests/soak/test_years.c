// Years of a world with every system on. Usage: test_years [YEARS [CELLS]], by default 1 and 16.
#include "core/answers.h"
#include "core/busy.h"
#include "tally.h"

enum {
    MOST_YEARS = 100,
    FRAMES = 300, // in each month, at 30 Hz
};

static int years = 1;
static const char *cells = "16";
static byte_tally memory;

static size_t count_finite(const float *values, size_t count, int month) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            fail_msg("value %zu of %zu is not finite in month %d: %s", i, count, month, wlk_error_message());
        }
    }
    return count;
}

// Returns how many values it looked at.
static size_t inspect(const wlk_world *world, int month) {
    wlk_heightfield land = {.size = sizeof land};
    assert_ok(wlk_world_terrain(world, &land));
    const size_t count = (size_t)land.width * land.height;
    float *field = calloc(count, sizeof *field);
    size_t seen = count_finite(land.heights_m, count, month);
    for (wlk_surface_field kind = WLK_SURFACE_WETNESS; kind <= WLK_SURFACE_SNOW_WATER; kind++) {
        assert_ok(wlk_surface_copy(world, kind, field, count));
        seen += count_finite(field, count, month);
    }
    for (wlk_water_field kind = WLK_WATER_DEPTH; kind <= WLK_WATER_BED; kind++) {
        assert_ok(wlk_water_copy(world, kind, field, count));
        seen += count_finite(field, count, month);
    }
    const wlk_map_area area = {sizeof area, land.width, land.height, 0, {0, 0}, {65000, 65000}};
    for (wlk_storm_field kind = WLK_STORM_PRECIPITATION; kind <= WLK_STORM_SOIL_MOISTURE; kind++) {
        assert_ok(wlk_storm_map(world, kind, &area, field));
        seen += count_finite(field, count, month);
    }
    free(field);
    for (int i = 0; i < 20; i++) {
        const answers heard = answers_at(world, 1 + 0.9 * i * i, -0.5 * i * i);
        seen += count_finite(heard.values, heard.count, month);
    }
    wlk_world *copy = default_world();
    copy_world(copy, world);
    assert_int_equal(checksum_of(copy), checksum_of(world));
    wlk_world_destroy(copy);
    return seen;
}

// The climate has its way in the skip. The ten seconds have a preset in turn, so that each system wakes in every year.
static size_t live_a_month(wlk_world *world, wlk_contact_id ball, int month) {
    static const char *const WEATHERS[] = {"blizzard", "hail", "dust_storm", "thunderstorm", "fog", "heavy_rain"};
    size_t most_bytes = 0;
    assert_ok(wlk_world_release_weather(world, 0));
    assert_ok(wlk_world_skip(world, 365.25 * DAY_S / 12));
    if (month % 2) {
        assert_ok(wlk_world_force_preset(world, WEATHERS[month / 2 % 6], 0));
    }
    assert_ok(wlk_world_settle(world));
    drive(world);
    for (int frame = 0; frame < FRAMES; frame++) {
        bob(world, ball, frame < 8 ? frame : 0);
        assert_ok(wlk_world_advance(world, 10.0 / FRAMES));
        most_bytes = memory.held > most_bytes ? memory.held : most_bytes;
    }
    return most_bytes;
}

TEST(years_leave_all_finite_and_the_memory_flat) {
    wlk_world *world = NULL;
    assert_ok(wlk_world_create(
        &(wlk_world_desc){sizeof(wlk_world_desc), 1, .allocator = {allocate_counted, release_counted, &memory}},
        &world));
    make_busy(world, cells);
    const wlk_contact_id ball = give_focus(world);
    size_t peaks[2 * MOST_YEARS] = {0}; // of each half year
    size_t seen = 0;
    for (int month = 0; month < 12 * years; month++) {
        const size_t bytes = live_a_month(world, ball, month);
        peaks[month / 6] = bytes > peaks[month / 6] ? bytes : peaks[month / 6];
        seen += inspect(world, month);
    }
    for (int half = 0; half < 2 * years; half++) {
        print_message("half year %d: at most %zu bytes\n", half + 1, peaks[half]);
        assert_true(peaks[half] <= peaks[0] + peaks[0] / 100);
    }
    print_message("%zu values were finite\n", seen);
    wlk_world_destroy(world);
    assert_int_equal(memory.held, 0);
}

int main(int count, char **words) {
    years = count > 1 ? (int)strtol(words[1], NULL, 10) : years;
    cells = count > 2 ? words[2] : cells;
    const struct CMUnitTest tests[] = {cmocka_unit_test(years_leave_all_finite_and_the_memory_flat)};
    return years >= 1 && years <= MOST_YEARS ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_FAILURE;
}
