// What the water does to its bed while the world runs.
#include "erosion/land.h"
#include "ground/water/water.h"

static const float *bed_m(const tank *plot) {
    assert_ok(wlk_water_copy(plot->world, WLK_WATER_BED, plot->depths_m, plot->cells));
    return plot->depths_m;
}

TEST(long_rain_on_a_cone_leaves_no_spike_and_no_rim) {
    tank plot = plot_of(61, 61, 10, 1000);
    lay_cone(&plot, 140, 0.3);
    lay_loose(&plot, 50);
    tank_rain(&plot, 60);
    tank_run(&plot, 3600);
    const change worn = change_of(&plot, bed_m(&plot));
    print_message("worn by up to %.3g m; spike %.3g m, rim %.3g m\n", worn.most_m, worn.spike_m, worn.rim_m);
    assert_between(worn.most_m, 0.1, 10);
    assert_between(worn.spike_m, 0, 0.01 * worn.most_m);
    assert_between(worn.rim_m, -0.05 * worn.most_m, 0.05 * worn.most_m);
    assert_accounted(solids_of(plot.world), worn.volume_m3);
    tank_free(&plot);
}

// The heap is put straight into the grid, as if erosion had made it. A puddle under it starts the first slide.
static void assert_heap_settles_at(double angle_deg, bool is_rock) {
    tank plot = plot_of(61, 61, 1, 1);
    plot.depths_m[plot.cells / 2] = 0.001f;
    tank_fill(&plot, NULL);
    const water_basin *basin = wlk_water_basin(plot.world);
    for (uint32_t cell = 0; cell < plot.cells; cell++) {
        const int at = column_index(basin->grid->shape, (int)(cell % 61) + 1, (int)(cell / 61) + 1);
        const float height_m = (float)fmax(30 - 2 * radius_m(&plot, cell), 0);
        wlk_shared_grid_put(basin->grid, basin->fields.moved + at, &height_m, 1);
        wlk_shared_grid_put(basin->grid, basin->fields.rock + at, is_rock ? &height_m : NULL, 1);
    }
    const double volume_m3 = change_of(&plot, bed_m(&plot)).volume_m3;
    tank_run(&plot, 600);
    for (int diagonal = 0; diagonal < 2; diagonal++) {
        const double upper_deg = flank_deg(&plot, bed_m(&plot), 2, 7, diagonal);
        const double foot_deg = flank_deg(&plot, bed_m(&plot), 13, 18, diagonal);
        print_message("%.2f degrees near the top, %.2f at the foot\n", upper_deg, foot_deg);
        assert_near(upper_deg, angle_deg, 1);
        assert_near(foot_deg, 35, 1);
    }
    assert_near(change_of(&plot, bed_m(&plot)).volume_m3, volume_m3, 1e-5 * volume_m3);
    tank_free(&plot);
}

TEST(a_loose_heap_slumps_to_35_degrees_and_one_of_rock_to_45) {
    assert_heap_settles_at(35, false);
    assert_heap_settles_at(45, true);
}

static double lifted_from_a_cone_m3(double loose_depth_m) {
    tank plot = plot_of(30, 30, 10, 1000);
    lay_cone(&plot, 100, 0.3);
    lay_loose(&plot, loose_depth_m);
    tank_rain(&plot, 60);
    tank_run(&plot, 1200);
    const double lifted_m3 = -change_of(&plot, bed_m(&plot)).volume_m3;
    tank_free(&plot);
    return lifted_m3;
}

TEST(loose_ground_goes_before_bedrock) {
    const double deep_m3 = lifted_from_a_cone_m3(10);
    const double thin_m3 = lifted_from_a_cone_m3(0.002);
    const double bare_m3 = lifted_from_a_cone_m3(0);
    print_message("%.4g m3 from deep soil, %.4g from 2 mm of it, %.4g from rock\n", deep_m3, thin_m3, bare_m3);
    assert_between(bare_m3, 1e-4 * deep_m3, 0.05 * deep_m3);
    assert_near(thin_m3 - bare_m3, 0.002 * 300 * 300, 0.2 * 0.002 * 300 * 300);
}

TEST(a_cliff_stands_through_an_hour_of_storm) {
    tank plot = plot_of(45, 45, 10, 1);
    lay_cone(&plot, 300, 2);
    tank_rain(&plot, 60);
    tank_run(&plot, 3600);
    assert_between(change_of(&plot, bed_m(&plot)).most_m, 1e-5, 0.05);
    tank_free(&plot);
}

TEST(a_lake_clears_and_keeps_what_a_stream_brings) {
    tank plot = plot_of(40, 20, 5, 100);
    assert_ok(wlk_world_set(plot.world, "water.boundary", "closed"));
    for (uint32_t cell = 0; cell < plot.cells; cell++) {
        plot.bed_m[cell] = 0.5f * (float)(cell % plot.width);
    }
    tank_lay_bed(&plot);
    tank_rain(&plot, 200);
    tank_run(&plot, 600);
    assert_between(water_at(plot.world, 0, 0).silt_kg_m3, 1, 53);
    tank_rain(&plot, 0);
    tank_run(&plot, 3000);
    const wlk_erosion_budget solids = solids_of(plot.world);
    assert_between(water_at(plot.world, -97, 0).silt_kg_m3, 0, 0.01);
    assert_near(solids.gone_m3, 0, 0);
    assert_true(bed_m(&plot)[0] > plot.bed_m[0]);
    assert_accounted(solids, change_of(&plot, bed_m(&plot)).volume_m3);
    tank_free(&plot);
}

TEST(a_change_of_pace_loses_nothing) {
    static const char *const CHANGES[][2] = {{"erosion.pace", "30"},
                                             {"erosion.enabled", "false"},
                                             {"erosion.enabled", "true"},
                                             {"water.boundary", "closed"}};
    tank plot = plot_of(30, 30, 10, 1000);
    lay_cone(&plot, 60, 0.2);
    tank_rain(&plot, 100);
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        tank_run(&plot, 200);
        assert_ok(wlk_world_set(plot.world, CHANGES[i][0], CHANGES[i][1]));
    }
    tank_run(&plot, 200);
    assert_accounted(solids_of(plot.world), change_of(&plot, bed_m(&plot)).volume_m3);
    tank_free(&plot);
}

TEST(water_on_coarser_cells_erodes_nothing) {
    tank plot = plot_of(40, 40, 10, 1000);
    assert_ok(wlk_world_set(plot.world, "water.resolution", "20"));
    lay_cone(&plot, 100, 0.3);
    tank_rain(&plot, 100);
    assert_true(tank_run(&plot, 120) > 0);
    assert_near(solids_of(plot.world).lifted_m3, 0, 0);
    assert_near(change_of(&plot, terrain_m(plot.world)).most_m, 0, 0);
    tank_free(&plot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_rain_on_a_cone_leaves_no_spike_and_no_rim),
        cmocka_unit_test(a_loose_heap_slumps_to_35_degrees_and_one_of_rock_to_45),
        cmocka_unit_test(loose_ground_goes_before_bedrock),
        cmocka_unit_test(a_cliff_stands_through_an_hour_of_storm),
        cmocka_unit_test(a_lake_clears_and_keeps_what_a_stream_brings),
        cmocka_unit_test(a_change_of_pace_loses_nothing),
        cmocka_unit_test(water_on_coarser_cells_erodes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
