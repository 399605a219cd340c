// What the flow costs on one core, with every cell of a grid of 1024 by 1024 wet and moving.
#include "base/maths.h"
#include "ground/water/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <welkin/welkin.h>

enum {
    SIDE = 1024,
    ROUNDS = 3,
};

static const double CELL_M = 16, ROUND_S = 4;
static const float DEPTH_M = 120; // so deep that a round needs all its slots but one

static void check(wlk_status status) {
    if (status != WLK_OK) {
        (void)fprintf(stderr, "bench_water: %s\n", wlk_error_message());
        exit(EXIT_FAILURE);
    }
}

static wlk_world *flooded_world(void) {
    static float bed_m[SIDE * SIDE];
    static float depths_m[SIDE * SIDE];
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        bed_m[cell] = 0.3f * sinf(0.11f * (float)(cell % SIDE)) * cosf(0.07f * floorf((float)cell / SIDE));
        depths_m[cell] = DEPTH_M;
    }
    wlk_world *world = NULL;
    check(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1}, &world));
    check(wlk_world_set(world, "weather.preset", "clear"));
    check(wlk_world_set(world, "storms.enabled", "false"));
    check(wlk_world_set(world, "water.boundary", "closed"));
    check(wlk_world_set(world, "erosion.enabled", "false"));
    check(wlk_world_set_terrain(
        world, &(wlk_heightfield){sizeof(wlk_heightfield), SIDE, SIDE, 0, CELL_M, CELL_M, 45, 7, bed_m}));
    check(wlk_world_set_water(world, &(wlk_water_depths){sizeof(wlk_water_depths), SIDE, SIDE, .depths_m = depths_m}));
    return world;
}

// The best round, with its trade counted in.
static double million_cell_steps_s(wlk_world *world) {
    const water_basin *basin = wlk_water_basin(world);
    const float *step_s = basin->grid->words + basin_plane(basin, TILE_STEP) + tile_index(basin->grid->shape, 0, 0);
    double best = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const clock_t start = clock();
        check(wlk_world_advance(world, ROUND_S));
        const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        best = fmax(best, SIDE * SIDE * 1e-6 * rint(ROUND_S / (double)*step_s) / seconds);
    }
    return best;
}

int main(void) {
    wlk_world *world = flooded_world();
    double scalar = 0;
    printf("%-8s %22s %14s\n", "Variant", "Million cell-steps/s", "Times scalar");
    for (int variant = 0; variant < WLK_VARIANT_COUNT; variant++) {
        if (wlk_executor_force(&world->executor, (wlk_variant)variant)) {
            const double rate = million_cell_steps_s(world);
            scalar = variant == WLK_VARIANT_SCALAR ? rate : scalar;
            printf("%-8s %22.1f %14.1f\n", wlk_variant_name((wlk_variant)variant), rate, rate / scalar);
        }
    }
    wlk_world_destroy(world);
    return EXIT_SUCCESS;
}
