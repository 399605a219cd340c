// An hour of storm on real terrain, at the usual pace.
#include "erosion/land.h"
#include "ground/water/water.h"

#include <welkin/terrain_file.h>

#define MACKAY SHARED_DIR "/data/dem/mackay.tif"

enum {
    SIDE = 128,
    CORNER = 300,
};

static tank mountainside(void) {
    wlk_heightfield file = {.size = sizeof file};
    assert_ok(wlk_terrain_read(MACKAY, NULL, NULL, &file));
    const tank plot = plot_of(SIDE, SIDE, file.cell_x_m, 1);
    for (uint32_t cell = 0; cell < plot.cells; cell++) {
        plot.bed_m[cell] = file.heights_m[(CORNER + cell / SIDE) * file.width + CORNER + cell % SIDE];
    }
    wlk_terrain_release(NULL, &file);
    tank_lay_bed(&plot);
    return plot;
}

// A height has too few digits to show so little wear.
static double moved_m3(const tank *plot) {
    const water_basin *basin = wlk_water_basin(plot->world);
    const float *moved_m = wlk_shared_grid_shown(basin->grid, basin->fields.moved);
    double sum_m = 0;
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        sum_m += (double)moved_m[column_index(basin->grid->shape, cell % SIDE + 1, cell / SIDE + 1)];
    }
    return sum_m * plot->cell_m * plot->cell_m;
}

TEST(water_and_solids_are_accounted_for_and_the_rivers_run_muddy) {
    need_file(MACKAY);
    tank plot = mountainside();
    assert_ok(wlk_world_set(plot.world, "water.infiltration_mm_h", "6"));
    assert_ok(wlk_world_set(plot.world, "water.evaporation", "true"));
    tank_rain(&plot, 40);
    const double stored_m3 = tank_run(&plot, 3600);
    const wlk_water_budget water = budget_of(plot.world);
    const wlk_erosion_budget solids = solids_of(plot.world);
    const double silt_kg_m3 = 2650 * solids.suspended_m3 / stored_m3;
    const double worn_m = change_of(&plot, terrain_m(plot.world)).most_m;
    print_message("water open by %.1e; %.3g kg/m3 of silt; worn by up to %.3g m\n",
                  (water.out_m3 + stored_m3) / water.in_m3 - 1, silt_kg_m3, worn_m);
    assert_near(water.out_m3 + stored_m3, water.in_m3, 1e-4 * water.in_m3);
    assert_accounted(solids, moved_m3(&plot));
    assert_between(silt_kg_m3, 2, 40);
    assert_between(worn_m, 0.01, 0.3);
    tank_free(&plot);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(water_and_solids_are_accounted_for_and_the_rivers_run_muddy)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
