// Ages of erosion at once.
#include "base/dialect.h"
#include "base/system.h"
#include "erosion/land.h"

static wlk_bake *bake_for(wlk_world *world, double hours) {
    wlk_bake *bake = NULL;
    assert_ok(wlk_bake_create(world, &(wlk_bake_desc){sizeof(wlk_bake_desc), 50, 3600 * hours}, &bake));
    return bake;
}

static void bake_until(wlk_bake *bake, float share) {
    for (float done = 0; done < share;) {
        const float before = done;
        assert_ok(wlk_bake_step(bake, &done));
        assert_between(done, before, 1);
    }
}

static wlk_erosion_budget baked(wlk_world *world, double hours) {
    wlk_bake *bake = bake_for(world, hours);
    wlk_erosion_budget budget = {.size = sizeof budget};
    bake_until(bake, 1);
    assert_ok(wlk_bake_budget(bake, &budget));
    wlk_bake_destroy(bake);
    return budget;
}

static int endings_in(wlk_world *world) {
    int count = 0;
    for (wlk_event event = {.size = sizeof event}; wlk_world_poll(world, &event) == WLK_OK;) {
        count += event.kind == WLK_EVENT_BAKE_ENDS;
    }
    return count;
}

// Round a circle about the middle.
static int count_gullies(const tank *plot, double radius_cells, double depth_m) {
    int count = 0;
    double extreme_m = -HUGE_VAL;
    double sign = 1;
    for (int step = 0; step < 720; step++) {
        const double reach_m = radius_cells * plot->cell_m;
        const double angle = 0.5 * step / DEGREES_PER_RADIAN;
        double height_m = 0;
        assert_ok(wlk_ground_height_at(plot->world, reach_m * cos(angle), reach_m * sin(angle), &height_m));
        extreme_m = fmax(extreme_m, sign * height_m);
        if (sign * height_m < extreme_m - depth_m) {
            count += sign < 0;
            sign = -sign;
            extreme_m = sign * height_m;
        }
    }
    return count;
}

// Of the curvature along rows and columns to that along the diagonals: near 1 unless the grid shows.
static double grid_bias(const tank *plot) {
    const float *heights_m = terrain_m(plot->world);
    const ptrdiff_t down = plot->width;
    const ptrdiff_t steps[4] = {3, 3 * down, 2 * down + 2, 2 * down - 2};
    double bends[2] = {0};
    for (uint32_t cell = 0; cell < plot->cells; cell++) {
        for (size_t way = 0; way < 4 && radius_m(plot, cell) < 0.45 * plot->width * plot->cell_m; way++) {
            const float *at = heights_m + cell;
            bends[way / 2] += fabs((double)(at[steps[way]] - 2 * *at + at[-steps[way]])) / (way < 2 ? 9 : 8);
        }
    }
    return bends[0] / bends[1];
}

TEST(a_cone_gets_gullies_and_fans_but_no_spike_stripe_or_rim) {
    tank plot = plot_of(129, 129, 10, 1);
    assert_ok(wlk_world_set(plot.world, "terrain.detail", "0"));
    lay_cone(&plot, 260, 0.5);
    const wlk_erosion_budget budget = baked(plot.world, 1);
    const change worn = change_of(&plot, terrain_m(plot.world));
    const int gullies = count_gullies(&plot, 35, 3);
    print_message("worn by up to %.3g m; spike %.3g m, rim %.3g m; %d gullies, bias %.3f\n", worn.most_m, worn.spike_m,
                  worn.rim_m, gullies, grid_bias(&plot));
    assert_between(gullies, 12, 50);
    assert_between(grid_bias(&plot), 0.9, 1.1);
    assert_between(worn.spike_m, 0, 0.02 * worn.most_m);
    assert_between(worn.rim_m, -0.01 * worn.most_m, 0.01 * worn.most_m);
    const uint32_t foot = plot.cells / 2 + 55;
    assert_between(terrain_m(plot.world)[foot], 2, 50);
    assert_true(loose_m(plot.world)[foot] >= terrain_m(plot.world)[foot]);
    assert_accounted(budget, worn.volume_m3);
    tank_free(&plot);
}

TEST(a_slope_that_runs_off_the_edge_leaves_no_rim) {
    tank plot = plot_of(64, 64, 10, 1);
    lay_cone(&plot, 200, 0.4);
    (void)baked(plot.world, 1);
    const change worn = change_of(&plot, terrain_m(plot.world));
    assert_between(worn.rim_m, -0.015 * worn.most_m, 0.015 * worn.most_m);
    tank_free(&plot);
}

TEST(a_tower_sheds_scree) {
    tank plot = plot_of(61, 61, 10, 1);
    lay_cone(&plot, 150, 2);
    (void)baked(plot.world, 2);
    const double flank = flank_deg(&plot, terrain_m(plot.world), 1, 4, false);
    print_message("its flank is at %.1f degrees\n", flank);
    assert_between(flank, 25, 46);
    assert_true(loose_m(plot.world)[plot.cells / 2 + 8] > 5);
    tank_free(&plot);
}

TEST(only_the_last_piece_changes_the_world) {
    tank plot = plot_of(40, 30, 10, 1);
    lay_cone(&plot, 100, 0.5);
    const uint64_t before = checksum_of(plot.world);
    wlk_bake *bake = bake_for(plot.world, 0.2);
    bake_until(bake, 0.9f);
    wlk_bake_destroy(bake);
    assert_int_equal(checksum_of(plot.world), before);
    assert_int_equal(endings_in(plot.world), 0);

    bake = bake_for(plot.world, 0.2);
    bake_until(bake, 1);
    const uint64_t after = checksum_of(plot.world);
    assert_int_not_equal(after, before);
    bake_until(bake, 1);
    assert_int_equal(checksum_of(plot.world), after);
    assert_int_equal(endings_in(plot.world), 1);
    wlk_bake_destroy(bake);
    tank_free(&plot);
}

TEST(an_edit_meanwhile_stays_and_a_new_terrain_ends_it) {
    tank plot = plot_of(40, 30, 10, 1);
    lay_cone(&plot, 100, 0.5);
    wlk_bake *bakes[] = {bake_for(plot.world, 0.1), bake_for(plot.world, 0.1)};
    const float height_m = 500;
    assert_ok(wlk_world_edit_terrain(
        plot.world, &(wlk_terrain_edit){sizeof(wlk_terrain_edit), 0, 0, 1, 1, .heights_m = &height_m}));
    bake_until(bakes[0], 1);
    assert_near(terrain_m(plot.world)[0], height_m, 5);
    tank_lay_bed(&plot);
    float done = 0;
    assert_refused(wlk_bake_step(bakes[1], &done), WLK_INVALID, "replaced");
    wlk_bake_destroy(bakes[0]);
    wlk_bake_destroy(bakes[1]);
    tank_free(&plot);
}

TEST(a_bake_gives_the_same_bits_on_every_variant_and_thread_count) {
    uint64_t first = 0;
    for (int variant = 0; variant < WLK_VARIANT_COUNT; variant++) {
        tank plot = plot_of(100, 37, 10, 1);
        wlk_executor_finish(&plot.world->executor);
        plot.world->executor = wlk_executor_make(NULL, NULL, 1 + (uint32_t)variant);
        (void)wlk_executor_force(&plot.world->executor, (wlk_variant)variant);
        lay_cone(&plot, 300, 1.2);
        (void)baked(plot.world, 0.2);
        first = variant == 0 ? checksum_of(plot.world) : first;
        assert_int_equal(checksum_of(plot.world), first);
        tank_free(&plot);
    }
}

TEST(noise_of_any_size_and_shape_keeps_its_volume) {
    for (uint32_t seed = 0; seed < 24; seed++) {
        const double cell_m = pow(10, 5 * (double)unit_of_bits(hash_cell(seed, 0, 0)) - 2);
        const double relief_m = cell_m * pow(10, 3 * (double)unit_of_bits(hash_cell(seed, 1, 0)) - 1.1);
        tank plot = plot_of(2 + hash_cell(seed, 2, 0) % 120, 2 + hash_cell(seed, 3, 0) % 24, cell_m, 1);
        for (uint32_t cell = 0; cell < plot.cells; cell++) {
            plot.bed_m[cell] = (float)relief_m * (unit_of_bits(hash_cell(seed, (int)cell, 1)) - 0.5f);
        }
        tank_lay_bed(&plot);
        assert_ok(wlk_world_set(plot.world, "water.level_m", seed % 3 ? "auto" : "0"));
        const wlk_erosion_budget budget = baked(plot.world, 0.3);
        const change worn = change_of(&plot, terrain_m(plot.world));
        assert_between(worn.most_m, 0, relief_m);
        assert_near(budget.laid_m3 + budget.gone_m3, budget.lifted_m3, 1e-4 * budget.lifted_m3);
        assert_near(worn.volume_m3, -budget.gone_m3, 1e-6 * relief_m * plot.cells * cell_m * cell_m);
        tank_free(&plot);
    }
}

TEST(bad_input_is_named) {
    tank plot = plot_of(8, 8, 10, 1);
    wlk_bake *bake = NULL;
    float done = 0;
    const uint32_t size = sizeof(wlk_bake_desc);
    assert_refused(wlk_bake_create(plot.world, NULL, &bake), WLK_INVALID, "level ground");
    tank_lay_bed(&plot);
    assert_refused(wlk_bake_create(plot.world, &(wlk_bake_desc){size, -1, 1}, &bake), WLK_INVALID, "-1 mm/h");
    assert_refused(wlk_bake_create(plot.world, &(wlk_bake_desc){size, 1, NAN}, &bake), WLK_INVALID, "nan s");
    assert_refused(wlk_bake_create(plot.world, &(wlk_bake_desc){size, INFINITY, 1}, &bake), WLK_TOO_LARGE, "5000 mm");
    assert_refused(wlk_bake_create(plot.world, &(wlk_bake_desc){0}, &bake), WLK_INVALID, "size");
    assert_refused(wlk_bake_create(NULL, NULL, &bake), WLK_INVALID, "world");
    assert_refused(wlk_bake_step(NULL, &done), WLK_INVALID, "bake");
    assert_refused(wlk_world_erosion_budget(plot.world, NULL), WLK_INVALID, "null");
    assert_null(bake);
    wlk_bake_destroy(NULL);
    tank_free(&plot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cone_gets_gullies_and_fans_but_no_spike_stripe_or_rim),
        cmocka_unit_test(a_slope_that_runs_off_the_edge_leaves_no_rim),
        cmocka_unit_test(a_tower_sheds_scree),
        cmocka_unit_test(only_the_last_piece_changes_the_world),
        cmocka_unit_test(an_edit_meanwhile_stays_and_a_new_terrain_ends_it),
        cmocka_unit_test(a_bake_gives_the_same_bits_on_every_variant_and_thread_count),
        cmocka_unit_test(noise_of_any_size_and_shape_keeps_its_volume),
        cmocka_unit_test(bad_input_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
