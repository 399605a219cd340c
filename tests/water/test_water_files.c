// Water from scenes and grid files, and against real terrain and reference tables where those are present.
#include "../io/files.h"
#include "water/pools.h"

#include <welkin/save_file.h>
#include <welkin/scene.h>
#include <welkin/table.h>
#include <welkin/terrain_file.h>

#define HEAD "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n"
#define TABLES SHARED_DIR "/reference/shallow_water/"

// `saved` may be null. The world is null after a failure.
static wlk_status world_of(const char *text, const char *saved, wlk_world **world) {
    wlk_scene *scene = NULL;
    *world = NULL;
    wlk_status status = wlk_scene_read(write_text(SCRATCH "water.yaml", text), NULL, NULL, &scene);
    status = status == WLK_OK && saved ? wlk_scene_resume(scene, saved) : status;
    status = status == WLK_OK ? wlk_scene_create_world(scene, NULL, world) : status;
    wlk_scene_destroy(scene);
    return status;
}

static double stored_m3(const char *text, const char *saved, double seconds) {
    wlk_world *world = NULL;
    assert_ok(world_of(text, saved, &world));
    assert_ok(wlk_world_settle_shared(world));
    assert_ok(wlk_world_advance(world, seconds));
    const double stored = budget_of(world).stored_m3;
    assert_ok(wlk_world_save_file(world, SCRATCH "water.wlk"));
    wlk_world_destroy(world);
    return stored;
}

#define BASIN                                                                                                          \
    "terrain.file: bed.asc\nstorms.enabled: false\nweather.preset: clear\n"                                            \
    "water: {boundary: closed, infiltration_mm_h: 0, evaporation: false}\n"

TEST(a_scene_lays_its_depths_after_the_spin_up_and_a_save_takes_their_place) {
    static const char SCENE[] = BASIN "water.initial_depth: depth.asc\nclock.spin_up: 2d\nwater_sources:\n"
                                      "- {center: [10, -5], rate_m3_s: 3}\n"
                                      "- {kind: sink, center: [0, 0], radius_m: 40, rate_m3_s: 1}\n";
    (void)write_text(SCRATCH "bed.asc", HEAD "0 0 0\n0 0 0\n");
    (void)write_text(SCRATCH "depth.asc", HEAD "NODATA_value -1\n1 2 3\n4 -1 0.5\n");
    assert_near(stored_m3(SCENE, NULL, 0), 1050, 0);
    assert_near(stored_m3(SCENE, SCRATCH "water.wlk", 20), 1090, 0.2);
    assert_near(stored_m3(SCENE, SCRATCH "water.wlk", 20), 1130, 0.2);
}

TEST(a_picture_of_depths_needs_its_scale) {
    const wlk_heightfield depths = {
        sizeof depths, 3, 2, 0, 10, 10, (double)NAN, (double)NAN, (const float[]){0, 1, 2, 0, 0, 0}};
    wlk_world *world = NULL;
    (void)write_text(SCRATCH "bed.asc", HEAD "0 0 0\n0 0 0\n");
    assert_ok(wlk_terrain_write(SCRATCH "depth.png", &depths, NULL));
    assert_refused(world_of(BASIN "water.initial_depth: depth.png", NULL, &world), WLK_INVALID, "water.file_max_m");
    assert_near(
        stored_m3(BASIN "water.initial_depth: depth.png\nwater.file_max_m: 2\nterrain.file_min_m: 800", NULL, 0), 300,
        0.01);
}

TEST(depths_on_the_files_cells_make_a_level_lake_on_a_resampled_terrain) {
    static float grids_m[2][40 * 40];
    for (int cell = 0; cell < 40 * 40; cell++) {
        grids_m[0][cell] = 0.25f * fabsf((float)(cell % 40) - 19.5f);
        grids_m[1][cell] = fmaxf(2 - grids_m[0][cell], 0);
    }
    for (int i = 0; i < 2; i++) {
        const wlk_heightfield grid = {sizeof grid, 40, 40, 0, 1, 1, (double)NAN, (double)NAN, grids_m[i]};
        assert_ok(wlk_terrain_write(i ? SCRATCH "depth.tif" : SCRATCH "bed.asc", &grid, NULL));
    }
    static const char *const SCENES[] = {BASIN "water.initial_depth: depth.tif\nterrain.resolution: 17",
                                         BASIN "water.initial_depth: depth.tif\nterrain.resolution: 100"};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        wlk_world *world = NULL;
        assert_ok(world_of(SCENES[i], NULL, &world));
        assert_near(budget_of(world).stored_m3, 640, 20);
        for (int x = -7; x <= 7; x++) {
            assert_near(water_at(world, x, 3).surface_m, 2, 1e-5);
        }
        wlk_world_destroy(world);
    }
}

TEST(bad_water_in_a_scene_is_named_with_its_line) {
    static const char *const CASES[][2] = {
        {BASIN "water.initial_depth: small.asc",
         "small.asc: the water's depths are 2 by 2 cells, and the terrain is 3 by 2"},
        {BASIN "water.initial_depth: below.asc", "-2 m deep at column 1, row 0"},
        {BASIN "water.initial_depth: water.yaml", "grid of depths"},
        {"water.initial_depth: small.asc", "level ground"},
        {BASIN "water_sources:\n- {center: [16, 0], rate_m3_s: 1}", "yaml:6: a water source at (16, 0) is off the map"},
        {BASIN "water_sources: [{center: [0, 0], rate_m3_s: -1}]", "make it a sink"},
        {BASIN "water_sources: [{center: [0, 0]}]", "needs \"rate_m3_s\""},
    };
    (void)write_text(SCRATCH "bed.asc", HEAD "0 0 0\n0 0 0\n");
    (void)write_text(SCRATCH "below.asc", HEAD "0 -2 0\n0 0 0\n");
    (void)write_text(SCRATCH "small.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 1\n1 1\n");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        wlk_world *world = NULL;
        assert_refused(world_of(CASES[i][0], NULL, &world), i == 2 ? WLK_BAD_FORMAT : WLK_INVALID, CASES[i][1]);
    }
}

TEST(an_hour_of_storm_on_real_terrain_balances) {
    need_file(SHARED_DIR "/data/dem/mackay.tif");
    wlk_world *world = NULL;
    assert_ok(world_of("terrain: {resolution: 96, file: '" SHARED_DIR "/data/dem/mackay.tif'}\nstorms.enabled: false\n"
                       "weather: {preset: heavy_rain, precipitation_mm_h: 60, temperature_c: 25}\n",
                       NULL, &world));
    assert_ok(wlk_world_advance(world, 3600));
    wlk_heightfield grid = {.size = sizeof grid};
    static float depths_m[96 * 96];
    assert_ok(wlk_world_terrain(world, &grid));
    assert_ok(wlk_water_copy(world, WLK_WATER_DEPTH, depths_m, (size_t)grid.width * grid.height));
    double volume_m3 = 0;
    for (size_t cell = 0; cell < COUNT_OF(depths_m); cell++) {
        volume_m3 += (double)depths_m[cell] * grid.cell_x_m * grid.cell_z_m;
    }
    const wlk_water_budget budget = budget_of(world);
    const double gap = (budget.in_m3 - budget.out_m3 - volume_m3) / budget.in_m3;
    print_message("an hour of storm: the budget closes to %.1e\n", fabs(gap));
    assert_near(gap, 0, 1e-4);
    assert_between(volume_m3 / budget.in_m3, 0.3, 0.9);
    wlk_world_destroy(world);
}

// As a share of the water that moved, at the table's last time. Its columns are the time, the place and the depth.
static double error_against(const char *path, float low_m) {
    need_file(path);
    wlk_table *table = NULL;
    assert_ok(wlk_table_read(path, (const char *const[]){"t_s", "x_m", "h_m"}, 3, NULL, &table));
    tank flume = tank_of(400, 2, 0.25);
    for (uint32_t cell = 0; cell < flume.cells; cell++) {
        flume.depths_m[cell] = cell % 400 < 200 ? 1 : low_m;
    }
    SET(flume.world, "water.manning_n", "0");
    tank_fill(&flume, NULL);
    double now_s = 0;
    double error_m = 0;
    double moved_m = 0;
    for (uint32_t row = 0; row < wlk_table_row_count(table); row++) {
        double values[3];
        for (uint32_t column = 0; column < 3; column++) {
            assert_ok(wlk_table_number(table, row, column, &values[column]));
        }
        if (values[0] > now_s) {
            assert_ok(wlk_world_advance(flume.world, values[0] - now_s));
            now_s = values[0];
            error_m = moved_m = 0;
        }
        error_m += fabs((double)water_at(flume.world, values[1] - 50, 0).depth_m - values[2]);
        moved_m += fabs((values[1] < 50 ? 1 : (double)low_m) - values[2]);
    }
    print_message("%s: %.1f%% at %g s\n", strrchr(path, '/') + 1, 100 * error_m / moved_m, now_s);
    wlk_table_destroy(table);
    tank_free(&flume);
    return error_m / moved_m;
}

TEST(dam_breaks_follow_the_reference_tables) {
    assert_between(error_against(TABLES "stoker.csv", 0.2f), 0, 0.06);
    assert_between(error_against(TABLES "ritter.csv", 0), 0, 0.06);
}

TEST(rain_on_a_plane_follows_the_reference_table) {
    need_file(TABLES "rain_plane_profile.csv");
    wlk_table *table = NULL;
    assert_ok(wlk_table_read(TABLES "rain_plane_profile.csv", (const char *const[]){"x_m", "h_m"}, 2, NULL, &table));
    tank plane = tank_of(120, 2, 1);
    for (uint32_t cell = 0; cell < plane.cells; cell++) {
        plane.bed_m[cell] = cell % 120 < 110 ? -0.05f * (float)(cell % 120) : -20; // a pit takes the outflow
    }
    SET(plane.world, "water.manning_n", "0.03");
    tank_lay_bed(&plane);
    tank_rain(&plane, 50);
    (void)tank_run(&plane, 900);
    for (uint32_t row = 5; row < wlk_table_row_count(table); row++) {
        double x_m = 0;
        double depth_m = 0;
        assert_ok(wlk_table_number(table, row, 0, &x_m));
        assert_ok(wlk_table_number(table, row, 1, &depth_m));
        assert_near((double)water_at(plane.world, x_m - 60, 0).depth_m / depth_m, 1, 0.04);
    }
    wlk_table_destroy(table);
    tank_free(&plane);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_lays_its_depths_after_the_spin_up_and_a_save_takes_their_place),
        cmocka_unit_test(a_picture_of_depths_needs_its_scale),
        cmocka_unit_test(depths_on_the_files_cells_make_a_level_lake_on_a_resampled_terrain),
        cmocka_unit_test(bad_water_in_a_scene_is_named_with_its_line),
        cmocka_unit_test(an_hour_of_storm_on_real_terrain_balances),
        cmocka_unit_test(dam_breaks_follow_the_reference_tables),
        cmocka_unit_test(rain_on_a_plane_follows_the_reference_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
