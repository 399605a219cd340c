// A world whose water runs on a device, and its twin on the CPU.
#ifndef TESTS_GPU_WATER_LAB_H
#define TESTS_GPU_WATER_LAB_H

#include "base/shared_grid_journal.h"
#include "core/fixture.h"
#include "ground/water/water.h"
#include "host/host.h"
#include "render/renderer.h"
#include "water/tank.h"

#include <welkin/simulate.h>

enum {
    WIDTH = 70,
    HEIGHT = 44,
    CELLS = WIDTH * HEIGHT,
    MOST_FRAMES = 14, // for two trips of two legs
};

static const double CELL_M = 16, FRAME_S = 0.25;

// The tests share one device, and each starts from the same save.
static struct {
    wlk_world *world, *twin;
    host *host;
    wlk_bytes start;
} lab;

static inline wlk_world *valley(void) {
    tank land = tank_of(WIDTH, HEIGHT, CELL_M);
    for (int z = 0; z < HEIGHT; z++) {
        for (int x = 0; x < WIDTH; x++) {
            land.bed_m[z * WIDTH + x] = 0.1f * (float)x + 0.3f * fabsf((float)z - 20) + sinf(0.4f * (float)x);
            land.depths_m[z * WIDTH + x] = x > 40 && z > 12 && z < 30 ? 3 : 0;
        }
    }
    assert_ok(wlk_world_set(land.world, "water.boundary", "open"));
    assert_ok(wlk_world_set(land.world, "erosion.enabled", "true"));
    tank_fill(&land, NULL);
    wlk_world *world = land.world;
    land.world = NULL;
    tank_free(&land);
    return world;
}

static inline void open_device(void) {
    assert_ok(host_create(lab.world, getenv("RIG_API"), &lab.host));
    assert_ok(wlk_renderer_set_executor(host_renderer(lab.host), WLK_EXECUTOR_GPU));
}

static inline int open_lab(void **state) {
    (void)state;
    lab.world = valley();
    lab.twin = valley();
    assert_ok(wlk_world_save(lab.twin, &lab.start));
    open_device();
    return 0;
}

static inline int close_lab(void **state) {
    (void)state;
    host_destroy(lab.host);
    wlk_world_destroy(lab.world);
    wlk_world_destroy(lab.twin);
    wlk_release(NULL, lab.start.data);
    return 0;
}

static inline wlk_shared_grid *grid(void) {
    return wlk_water_basin(lab.world)->grid;
}

static inline void frame(void) {
    assert_ok(host_simulate(lab.host));
}

static inline void load(const wlk_bytes *save) {
    assert_ok(wlk_world_load(lab.world, save->data, save->count));
    assert_ok(wlk_world_load(lab.twin, save->data, save->count));
    frame();
    assert_true(wlk_shared_grid_is_on_gpu(grid()));
}

// It frees the tank.
static inline void load_tank(tank *given) {
    wlk_bytes save = {0};
    tank_fill(given, NULL);
    assert_ok(wlk_world_save(given->world, &save));
    tank_free(given);
    load(&save);
    wlk_release(NULL, save.data);
}

#define IN_BOTH(function, ...)                                                                                         \
    assert_ok(function(lab.world, __VA_ARGS__));                                                                       \
    assert_ok(function(lab.twin, __VA_ARGS__))

static inline void play(double seconds) {
    for (int i = 0; i < (int)(seconds / FRAME_S); i++) {
        IN_BOTH(wlk_world_advance, FRAME_S);
        frame();
    }
}

static inline void fetch(void) {
    for (int frames = 0; wlk_world_fetch(lab.world) != WLK_OK; frames++) {
        assert_between(frames, 0, MOST_FRAMES);
        frame();
    }
}

static inline uint64_t checksum_of(const wlk_world *world) {
    uint64_t checksum = 0;
    assert_ok(wlk_world_checksum(world, &checksum));
    return checksum;
}

// Every word, those between the fields too, and what queries see.
static inline void assert_same_as_twin(void) {
    const wlk_shared_grid *right = wlk_water_basin(lab.twin)->grid;
    fetch();
    assert_int_equal(checksum_of(lab.world), checksum_of(lab.twin));
    assert_true(wlk_same_bytes(grid()->words, right->words, right->word_count * sizeof(float)));
    assert_ok(wlk_world_advance(lab.world, 0));
    assert_true(wlk_same_bytes(wlk_shared_grid_shown(grid(), (int)right->first_shown),
                               right->words + right->first_shown, right->shown_count * sizeof(float)));
}

// The GPU must take the work up again, and the CPU do none of it.
static inline void assert_recovers(void) {
    assert_same_as_twin();
    frame();
    const uint64_t replayed = grid()->journal->replayed;
    play(4.5);
    assert_int_equal(wlk_world_fetch(lab.world), WLK_PENDING);
    assert_same_as_twin();
    assert_int_equal(grid()->journal->replayed, replayed);
}

static inline void dig(uint64_t index) {
    float heights_m[9 * 7];
    for (size_t i = 0; i < COUNT_OF(heights_m); i++) {
        heights_m[i] = (float)sample("height", index * COUNT_OF(heights_m) + i, 0, 6);
    }
    const wlk_terrain_edit edit = {sizeof edit,
                                   (uint32_t)sample("column", index, 0, WIDTH - 9),
                                   (uint32_t)sample("row", index, 0, HEIGHT - 7),
                                   9,
                                   7,
                                   .heights_m = heights_m};
    IN_BOTH(wlk_world_edit_terrain, &edit);
}

static inline void add_spring(uint64_t index) {
    const wlk_water_source spring = {
        sizeof spring,  WLK_WATER_SOURCE, .x = sample("x", index, -400, 400), .z = sample("z", index, -300, 300),
        .radius_m = 30, .rate_m3_s = 40};
    IN_BOTH(wlk_water_source_add, &spring, NULL);
}

static inline void rain(double mm_h) {
    IN_BOTH(wlk_world_set, "weather.temperature_c", "30");
    IN_BOTH(wlk_world_set_number, "weather.precipitation_mm_h", mm_h);
}

#endif
