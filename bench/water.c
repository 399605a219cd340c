// What the flow costs on one core, in each variant. Prints JSON.
#include "flood.h"
#include "ground/water/state.h"

enum {
    TIMING_MS = 2000 // for each variant, as Landlab gets
};

// The best round, with its trade counted in.
static double million_cell_steps_s(wlk_world *world) {
    const water_basin *basin = wlk_water_basin(world);
    const float *step_s = basin->grid->words + basin_plane(basin, TILE_STEP) + tile_index(basin->grid->shape, 0, 0);
    double best = 0;
    for (const double end_ms = processor_ms() + TIMING_MS; processor_ms() < end_ms;) {
        const double start_ms = processor_ms();
        check(wlk_world_advance(world, FLOOD_ROUND_S));
        const double steps = rint(FLOOD_ROUND_S / (double)*step_s);
        best = fmax(best, 1e-3 * FLOOD_SIDE * FLOOD_SIDE * steps / (processor_ms() - start_ms));
    }
    return best;
}

int main(void) {
    wlk_world *world = NULL;
    check(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1}, &world));
    check(wlk_world_set(world, "erosion.enabled", "false"));
    flood(world);
    printf("{\"side\": %d, \"cell_m\": %d, \"depth_m\": %d, \"million_cell_steps_s\": {", FLOOD_SIDE, FLOOD_CELL_M,
           FLOOD_DEPTH_M);
    for (int variant = 0; variant < WLK_VARIANT_COUNT; variant++) {
        if (wlk_executor_force(&world->executor, (wlk_variant)variant)) {
            printf("%s\"%s\": %.1f", variant == WLK_VARIANT_SCALAR ? "" : ", ", wlk_variant_name((wlk_variant)variant),
                   million_cell_steps_s(world));
        }
    }
    puts("}}");
    wlk_world_destroy(world);
    return EXIT_SUCCESS;
}
