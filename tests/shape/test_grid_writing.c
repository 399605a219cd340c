// Written grids, read back through libtiff, libpng and the text reader.
#include "core/fixture.h"

#include <stdio.h>
#include <welkin/settings.h>
#include <welkin/terrain_file.h>

enum {
    WIDTH = 7,
    HEIGHT = 5,
    CELLS = WIDTH * HEIGHT
};

static wlk_heightfield rough(float *heights_m) {
    for (uint64_t cell = 0; cell < CELLS; cell++) {
        heights_m[cell] = (float)sample("heights", cell, -100, 900);
    }
    heights_m[3] = -100;
    heights_m[9] = 900;
    return (wlk_heightfield){sizeof(wlk_heightfield), WIDTH, HEIGHT, 0, 30, 42.5, -33.5, 151.25, heights_m};
}

static wlk_heightfield read_back(const char *path, const wlk_heightfield *grid, const wlk_settings *settings) {
    wlk_heightfield read = {.size = sizeof read};
    assert_ok(wlk_terrain_write(path, grid, NULL));
    assert_ok(wlk_terrain_read(path, settings, NULL, &read));
    assert_int_equal(read.width, WIDTH);
    assert_int_equal(read.height, HEIGHT);
    return read;
}

TEST(text_and_tiff_keep_every_bit_and_a_tiff_its_place) {
    static const char *const PATHS[] = {SCRATCH "grid.asc", SCRATCH "placed.tif", SCRATCH "local.TIFF"};
    float heights_m[CELLS];
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        wlk_heightfield grid = rough(heights_m);
        grid.latitude_deg = i == 2 ? (double)NAN : grid.latitude_deg;
        wlk_heightfield read = read_back(PATHS[i], &grid, NULL);
        assert_memory_equal(read.heights_m, heights_m, sizeof heights_m);
        assert_near(read.cell_x_m, 30, 1e-4);
        assert_near(read.cell_z_m, 42.5, 1e-4);
        assert_true(i == 1 ? hypot(read.latitude_deg + 33.5, read.longitude_deg - 151.25) < 1e-6
                           : isnan(read.latitude_deg));
        wlk_terrain_release(NULL, &read);
    }
}

TEST(a_png_spans_the_range_in_sixteen_bits) {
    float heights_m[CELLS];
    const wlk_heightfield grid = rough(heights_m);
    wlk_world *world = default_world();
    assert_ok(wlk_world_set(world, "terrain.file_min_m", "-100"));
    assert_ok(wlk_world_set(world, "terrain.file_max_m", "900"));
    wlk_heightfield read = read_back(SCRATCH "grid.png", &grid, wlk_world_settings(world));
    for (size_t cell = 0; cell < CELLS; cell++) {
        assert_near(read.heights_m[cell], heights_m[cell], 0.51 * 1000 / 65535);
    }
    wlk_terrain_release(NULL, &read);
    wlk_world_destroy(world);
}

TEST(a_bad_name_or_grid_is_refused_and_writes_nothing) {
    float heights_m[CELLS];
    wlk_heightfield grid = rough(heights_m);
    assert_refused(wlk_terrain_write(SCRATCH "grid.jpg", &grid, NULL), WLK_UNSUPPORTED, ".asc, .tif or .png");
    assert_refused(wlk_terrain_write(SCRATCH "absent/grid.tif", &grid, NULL), WLK_IO_ERROR, "absent/grid.tif");
    heights_m[WIDTH + 2] = NAN;
    assert_refused(wlk_terrain_write(SCRATCH "bad.png", &grid, NULL), WLK_INVALID, "column 2, row 1");
    grid.width = 0;
    assert_refused(wlk_terrain_write(SCRATCH "bad.png", &grid, NULL), WLK_INVALID, "0 by 5");
    assert_int_not_equal(remove(SCRATCH "bad.png"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_and_tiff_keep_every_bit_and_a_tiff_its_place),
        cmocka_unit_test(a_png_spans_the_range_in_sixteen_bits),
        cmocka_unit_test(a_bad_name_or_grid_is_refused_and_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
