// What it costs to generate each kind of land, and to edit it under a storm.
#include "measure.h"

#include <math.h>
#include <welkin/welkin.h>

enum {
    RUNS = 3,
    FRAMES = 600,
    EDIT_SIDE = 8,
};

static wlk_world *make_world(uint32_t threads) {
    wlk_world *world = NULL;
    check(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = threads}, &world));
    return world;
}

static void time_generating(const char *kind) {
    double best_wall_ms = HUGE_VAL;
    double best_processor_ms = HUGE_VAL;
    for (int run = 0; run < RUNS; run++) {
        wlk_world *world = make_world(2);
        const double wall_start_ms = wall_ms();
        const double processor_start_ms = processor_ms();
        check(wlk_world_set(world, "terrain.kind", kind));
        best_wall_ms = fmin(best_wall_ms, wall_ms() - wall_start_ms);
        best_processor_ms = fmin(best_processor_ms, processor_ms() - processor_start_ms);
        wlk_world_destroy(world);
    }
    printf("%-9s at 1024 x 1024: %.2f s on two threads, %.2f s of processor time\n", kind, 1e-3 * best_wall_ms, 1e-3 * best_processor_ms);
}

// The processor's time for a frame at 60 Hz, with or without an edit in each.
static double frame_ms(wlk_world *world, bool edits) {
    wlk_heightfield grid = {.size = sizeof grid};
    check(wlk_world_terrain(world, &grid));
    const double start_ms = processor_ms();
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        float heights_m[EDIT_SIDE * EDIT_SIDE];
        const wlk_terrain_edit edit = {sizeof edit, 200 + frame, 300 + frame / 3,
                                       EDIT_SIDE,   EDIT_SIDE,   .heights_m = heights_m};
        for (uint32_t cell = 0; cell < EDIT_SIDE * EDIT_SIDE; cell++) {
            heights_m[cell] =
                grid.heights_m[(edit.row + cell / EDIT_SIDE) * grid.width + edit.column + cell % EDIT_SIDE] + 0.1f;
        }
        check(edits ? wlk_world_edit_terrain(world, &edit) : WLK_OK);
        check(wlk_world_advance(world, 1.0 / 60));
    }
    return (processor_ms() - start_ms) / FRAMES;
}

static void time_editing(void) {
    static const char *const PRESETS[] = {"clear", "thunderstorm"};
    wlk_world *world = make_world(1);
    check(wlk_world_set(world, "terrain.kind", "mountains"));
    for (size_t i = 0; i < sizeof PRESETS / sizeof PRESETS[0]; i++) {
        check(wlk_world_set(world, "weather.preset", PRESETS[i]));
        check(wlk_world_settle(world));
        const double plain_ms = frame_ms(world, false);
        printf("%-12s a frame takes %.3f ms, and %.3f ms with an edit of %d x %d cells\n", PRESETS[i], plain_ms,
               frame_ms(world, true), EDIT_SIDE, EDIT_SIDE);
    }
    wlk_world_destroy(world);
}

int main(void) {
    static const char *const KINDS[] = {"mountains", "hills", "plains", "dunes"};
    for (size_t i = 0; i < sizeof KINDS / sizeof KINDS[0]; i++) {
        time_generating(KINDS[i]);
    }
    time_editing();
    return 0;
}
