// What it costs to generate each kind of land, to ask about it, and to edit it under a storm.
#include "measure.h"

#include <math.h>
#include <welkin/welkin.h>

enum {
    RUNS = 3,
    FRAMES = 600,
    EDIT_SIDE = 8,
    QUERY_SIDE = 40,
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
    printf("| `%s` | %.2f | %.2f |\n", kind, 1e-3 * best_wall_ms, 1e-3 * best_processor_ms);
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

static wlk_status ask_the_height(const wlk_world *world, wlk_point spot) {
    return wlk_ground_height_at(world, spot.x, spot.z, &spot.y);
}

static wlk_status ask_the_ground(const wlk_world *world, wlk_point spot) {
    return wlk_ground_at(world, spot.x, spot.z, &(wlk_ground){.size = sizeof(wlk_ground)});
}

static wlk_status cast_a_ray(const wlk_world *world, wlk_point spot) {
    check(wlk_ground_height_at(world, spot.x, spot.z, &spot.y));
    spot.y += 300;
    return wlk_ground_ray(world, spot, (wlk_point){1, -0.05, 0}, 3400, &(double){0});
}

// The mean over a square of 4 km.
static void time_query(const wlk_world *world, const char *name, wlk_status (*ask)(const wlk_world *, wlk_point)) {
    double best_ms = HUGE_VAL;
    for (int run = 0; run < RUNS; run++) {
        const double start_ms = processor_ms();
        for (int i = 0; i < QUERY_SIDE * QUERY_SIDE; i++) {
            const int row = i / QUERY_SIDE;
            check(ask(world, (wlk_point){100.0 * (i % QUERY_SIDE) - 2000, 0, 100.0 * row - 2000}));
        }
        best_ms = fmin(best_ms, processor_ms() - start_ms);
    }
    printf("| %s | %.1f |\n", name, 1e3 * best_ms / (QUERY_SIDE * QUERY_SIDE));
}

static void time_editing(wlk_world *world) {
    static const char *const PRESETS[] = {"clear", "thunderstorm"};
    print_heads("A frame on `mountains`, in ms | Alone | With an edit of 8 × 8 cells");
    for (size_t i = 0; i < sizeof PRESETS / sizeof PRESETS[0]; i++) {
        check(wlk_world_set(world, "weather.preset", PRESETS[i]));
        check(wlk_world_settle(world));
        const double plain_ms = frame_ms(world, false);
        printf("| `%s` | %.3f | %.3f |\n", PRESETS[i], plain_ms, frame_ms(world, true));
    }
}

int main(void) {
    static const char *const KINDS[] = {"mountains", "hills", "plains", "dunes"};
    print_heads("Generating 1024² cells | On two threads, s | Processor time, s");
    for (size_t i = 0; i < sizeof KINDS / sizeof KINDS[0]; i++) {
        time_generating(KINDS[i]);
    }
    wlk_world *world = make_world(1);
    check(wlk_world_set(world, "terrain.kind", "mountains"));
    print_heads("A query on `mountains` | µs");
    time_query(world, "`wlk_ground_height_at`", ask_the_height);
    time_query(world, "`wlk_ground_at`", ask_the_ground);
    time_query(world, "`wlk_ground_ray`, from 300 m up, for at most 3.4 km", cast_a_ray);
    time_editing(world);
    wlk_world_destroy(world);
    return EXIT_SUCCESS;
}
