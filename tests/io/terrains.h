// Reads terrain files for the tests.
#ifndef TESTS_IO_TERRAINS_H
#define TESTS_IO_TERRAINS_H

#include "files.h"

// `pairs` is settings' names and values in turn, ending with null; or null.
static inline wlk_status read_terrain(const char *path, const char *const *pairs, wlk_heightfield *terrain) {
    wlk_settings *settings = NULL;
    assert_ok(wlk_settings_create(NULL, &settings));
    for (; pairs && pairs[0]; pairs += 2) {
        assert_ok(wlk_settings_set(settings, pairs[0], pairs[1]));
    }
    *terrain = (wlk_heightfield){.size = sizeof *terrain};
    const wlk_status status = wlk_terrain_read(path, settings, NULL, terrain);
    wlk_settings_destroy(settings);
    return status;
}

static inline wlk_heightfield terrain_of(const char *path) {
    wlk_heightfield terrain;
    assert_kind(path, WLK_FILE_TERRAIN);
    assert_ok(read_terrain(path, NULL, &terrain));
    return terrain;
}

static inline void assert_no_terrain(const char *path, wlk_status status, const char *naming) {
    wlk_heightfield terrain;
    assert_refused(read_terrain(path, NULL, &terrain), status, naming);
    assert_refused(status, status, path);
}

static inline float height_at(const wlk_heightfield *terrain, uint32_t column, uint32_t row) {
    assert_true(column < terrain->width && row < terrain->height);
    return terrain->heights_m[(size_t)row * terrain->width + column];
}

static inline wlk_status try_terrain(const char *path, const wlk_allocator *allocator) {
    wlk_heightfield terrain = {.size = sizeof terrain};
    const wlk_status status = wlk_terrain_read(path, NULL, allocator, &terrain);
    bool is_finite = true;
    for (size_t i = 0; i < (size_t)terrain.width * terrain.height; i++) {
        is_finite = is_finite && isfinite(terrain.heights_m[i]);
    }
    assert_true(is_finite);
    assert_true(status == WLK_OK ? terrain.cell_x_m > 0 && terrain.cell_z_m > 0 : !terrain.heights_m);
    wlk_terrain_release(allocator, &terrain);
    return status;
}

#endif
