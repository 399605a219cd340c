// How the terrain follows live erosion, and that the whole gives the same bits however it is run.
#include "erosion/land.h"
#include "ground/terrain.h"
#include "ground/water/water.h"

static tank rough_hill(uint32_t width, uint32_t height, uint32_t seed) {
    tank plot = plot_of(width, height, 10, 1000);
    for (uint32_t cell = 0; cell < plot.cells; cell++) {
        plot.bed_m[cell] =
            (float)(0.5 * (10 * width - radius_m(&plot, cell))) + 6 * unit_of_bits(hash_cell(seed, (int)cell, 0));
    }
    tank_lay_bed(&plot);
    tank_rain(&plot, 300);
    return plot;
}

// Between the terrain and the heights in `depths_m`.
static double widest_gap_m(const tank *plot) {
    double gap_m = 0;
    for (uint32_t cell = 0; cell < plot->cells; cell++) {
        gap_m = fmax(gap_m, fabs((double)(terrain_m(plot->world)[cell] - plot->depths_m[cell])));
    }
    return gap_m;
}

static void copy_bed(const tank *plot) {
    assert_ok(wlk_water_copy(plot->world, WLK_WATER_BED, plot->depths_m, plot->cells));
}

TEST(the_terrain_follows_in_small_edits_within_16_seconds) {
    tank plot = rough_hill(158, 126, 1);
    tank_run(&plot, 64);
    copy_bed(&plot);
    assert_true(widest_gap_m(&plot) > 0.05);
    for (int frame = 0; frame < 16 * 16; frame++) {
        height_grid grid;
        grid_region edited;
        const uint64_t revision = wlk_terrain_grid(plot.world, &grid);
        assert_ok(wlk_world_advance(plot.world, 1.0 / 16));
        assert_true(wlk_terrain_edited(plot.world, revision, &edited));
        assert_between((edited.end_column - edited.first_column) * (edited.end_row - edited.first_row), 0, 2 * 32 * 32);
    }
    assert_between(widest_gap_m(&plot), 0, 0.01);
    tank_free(&plot);
}

TEST(a_games_edit_wins_whenever_it_comes) {
    for (int second = 65; second < 80; second += 4) {
        tank plot = rough_hill(40, 40, 2);
        tank_run(&plot, second);
        assert_ok(wlk_world_set(plot.world, "water.pace", "0"));
        tank_run(&plot, 3);
        const float height_m = 123;
        assert_ok(wlk_world_edit_terrain(
            plot.world, &(wlk_terrain_edit){sizeof(wlk_terrain_edit), 9, 9, 1, 1, .heights_m = &height_m}));
        for (int i = 0; i < 40; i++) {
            tank_run(&plot, 1);
            assert_near(terrain_m(plot.world)[9 * 40 + 9], height_m, 0);
        }
        copy_bed(&plot);
        assert_between(widest_gap_m(&plot), 0, 0.01);
        tank_free(&plot);
    }
}

TEST(the_terrain_has_it_all_once_the_grid_is_gone) {
    for (int is_drained = 0; is_drained < 2; is_drained++) {
        tank plot = rough_hill(40, 40, 3);
        double loose_m3 = 0;
        tank_run(&plot, 123.4);
        tank_rain(&plot, 0);
        assert_ok(wlk_world_set(plot.world, is_drained ? "water.enabled" : "water.infiltration_mm_h",
                                is_drained ? "false" : "10000"));
        for (int i = 0; i < 100 && wlk_water_basin(plot.world)->grid; i++) {
            tank_run(&plot, 16);
        }
        assert_null(wlk_water_basin(plot.world)->grid);
        assert_near(solids_of(plot.world).suspended_m3, 0, 0);
        assert_accounted(solids_of(plot.world), change_of(&plot, terrain_m(plot.world)).volume_m3);
        for (uint32_t cell = 0; cell < plot.cells; cell++) {
            assert_true(loose_m(plot.world)[cell] >= terrain_m(plot.world)[cell] - plot.bed_m[cell] - 1e-4f);
            loose_m3 += (double)loose_m(plot.world)[cell];
        }
        assert_true(loose_m3 > 0);
        tank_lay_bed(&plot);
        assert_near(solids_of(plot.world).lifted_m3, 0, 0);
        tank_free(&plot);
    }
}

static wlk_world *copy_of(const wlk_world *world, uint32_t threads) {
    wlk_world *copy = NULL;
    wlk_bytes save = {0};
    assert_ok(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), threads, .settings = NULL}, &copy));
    assert_ok(wlk_world_save(world, &save));
    assert_ok(wlk_world_load(copy, save.data, save.count));
    wlk_release(NULL, save.data);
    return copy;
}

TEST(the_checksum_is_the_same_on_every_variant_thread_count_and_frame_rate) {
    tank plot = rough_hill(545, 13, 4); // so long that it is folded more than once a second
    assert_ok(wlk_world_set(plot.world, "storms.enabled", "true"));
    wlk_world *start = copy_of(plot.world, 1);
    tank_run(&plot, 50);
    assert_true(change_of(&plot, terrain_m(plot.world)).most_m > 0.01);
    for (int variant = 0; variant < WLK_VARIANT_COUNT; variant++) {
        wlk_world *world = copy_of(start, 1 + (uint32_t)variant);
        const int frames_s = 1 << 2 * variant;
        (void)wlk_executor_force(&world->executor, (wlk_variant)variant);
        for (int frame = 0; frame < 50 * frames_s; frame++) {
            assert_ok(wlk_world_advance(world, 1.0 / frames_s));
        }
        assert_int_equal(checksum_of(world), checksum_of(plot.world));
        wlk_world_destroy(world);
    }
    wlk_world_destroy(start);
    tank_free(&plot);
}

// On a grid so large that erosion is cut into slices: between two of them, and while the terrain is folding.
TEST(a_save_at_any_tick_goes_on_as_the_world_does) {
    static const int TICKS[] = {1141, 1143, 1536, 1700};
    tank plot = rough_hill(510, 262, 5);
    const float height_m = 1500;
    int now = 0;
    wlk_world *copy = NULL;
    for (size_t i = 0; i < COUNT_OF(TICKS); i++) {
        const double seconds = (double)(TICKS[i] - now) / WLK_TICKS_PER_SECOND;
        now = TICKS[i];
        assert_ok(wlk_world_advance(plot.world, seconds));
        if (copy) {
            assert_ok(wlk_world_advance(copy, seconds));
        }
        if (now == 1143) {
            const wlk_terrain_edit edit = {sizeof edit, 200, 200, 1, 1, .heights_m = &height_m};
            assert_ok(wlk_world_edit_terrain(plot.world, &edit));
            assert_ok(wlk_world_edit_terrain(copy, &edit));
        }
        wlk_world *next = copy_of(copy ? copy : plot.world, 1);
        wlk_world_destroy(copy);
        copy = next;
    }
    assert_ok(wlk_world_advance(plot.world, 6));
    assert_ok(wlk_world_advance(copy, 6));
    assert_true(change_of(&plot, terrain_m(plot.world)).most_m > 0.01);
    assert_int_equal(checksum_of(copy), checksum_of(plot.world));
    wlk_world_destroy(copy);
    tank_free(&plot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_terrain_follows_in_small_edits_within_16_seconds),
        cmocka_unit_test(a_games_edit_wins_whenever_it_comes),
        cmocka_unit_test(the_terrain_has_it_all_once_the_grid_is_gone),
        cmocka_unit_test(the_checksum_is_the_same_on_every_variant_thread_count_and_frame_rate),
        cmocka_unit_test(a_save_at_any_tick_goes_on_as_the_world_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
