// What it costs to scan 128 by 128 columns of rolling ground with a tunnel, and to keep their snow meshed.
#include "measure.h"

#include <math.h>
#include <welkin/welkin.h>

enum {
    SIDE = 128,
    HEIGHT = 64,
    CHUNK = 16,
    ROUNDS = 100,
};

typedef struct trial {
    wlk_world *world;
    wlk_voxels_id id;
    float rise; // of the whole ground, in voxels
} trial;

static float hill_distance(void *user, float x, float y, float z) {
    const float east = x - 64;
    const float south = z - 64;
    const float hill = 0.8f * (y - ((const trial *)user)->rise - 16 - 24 / (1 + (east * east + south * south) / 900));
    const float tunnel = 6 - sqrtf(east * east + (y - 24) * (y - 24));
    return hill > tunnel ? hill : tunnel;
}

static bool hill_is_solid(void *user, int32_t x, int32_t y, int32_t z) {
    return hill_distance(user, (float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f) <= 0;
}

static void add(trial *run, uint32_t is_ground, wlk_voxel_field field) {
    if (run->id) {
        check(wlk_voxels_remove(run->world, run->id));
    }
    const wlk_voxels volume = {sizeof volume, {SIDE, HEIGHT, SIDE}, CHUNK, is_ground, {{-16, 0, -16}, 0, 0.25f}, field};
    check(wlk_voxels_add(run->world, &volume, &run->id));
}

static void add_blocks(trial *run) {
    add(run, 0, (wlk_voxel_field){.is_solid = hill_is_solid, .user = run});
}

static void add_further(trial *run) {
    add(run, 0, (wlk_voxel_field){hill_distance, .user = run});
}

static void add_ground(trial *run) {
    add(run, 1, (wlk_voxel_field){hill_distance, .user = run});
}

static void rescan_all(trial *run) {
    check(wlk_voxels_edited(run->world, run->id, &(wlk_voxel_box){{0, 0, 0}, {SIDE, HEIGHT, SIDE}}));
}

static void edit_a_little(trial *run) {
    run->rise = 0.1f - run->rise;
    check(wlk_voxels_edited(run->world, run->id, &(wlk_voxel_box){{8, 0, 8}, {16, HEIGHT, 16}}));
}

static void look_for_stale(trial *run) {
    wlk_voxel_box chunks[256];
    uint32_t count = 0;
    check(wlk_world_set(run->world, "snow.initial_depth_m", "0.3")); // so that it looks at every column
    check(wlk_voxels_take_stale(run->world, run->id, chunks, 256, &count));
}

static void sample_chunk(trial *run) {
    static wlk_voxel_sample samples[(CHUNK + 1) * (CHUNK + 1) * (CHUNK + 1)];
    check(wlk_voxels_sample(run->world, run->id, &(wlk_voxel_box){{16, 16, 16}, {32, 32, 32}}, samples,
                            sizeof samples / sizeof *samples));
}

// The processor's time is the mean, since that of other threads is told late.
static void measure(trial *run, const char *name, void (*work)(trial *run)) {
    double best_ms = HUGE_VAL;
    const double first_ms = processor_ms();
    for (int round = 0; round < ROUNDS; round++) {
        const double start_ms = wall_ms();
        work(run);
        best_ms = fmin(best_ms, wall_ms() - start_ms);
    }
    printf("| %s | %.3f | %.3f |\n", name, best_ms, (processor_ms() - first_ms) / ROUNDS);
}

int main(void) {
    trial run = {0};
    check(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 2}, &run.world));
    check(wlk_world_set(run.world, "storms.enabled", "false"));
    print_heads("128 × 64 × 128 voxels | On two threads, ms | Processor time, ms");
    measure(&run, "Add a volume of blocks", add_blocks);
    measure(&run, "Add a volume of distances", add_further);
    measure(&run, "Add it as the ground", add_ground);
    measure(&run, "Scan the ground again", rescan_all);
    measure(&run, "Edit 8 by 8 of its columns", edit_a_little);
    measure(&run, "Look for stale chunks, under snow", look_for_stale);
    measure(&run, "Sample a chunk of 16 cubed", sample_chunk);
    wlk_world_destroy(run.world);
    return EXIT_SUCCESS;
}
