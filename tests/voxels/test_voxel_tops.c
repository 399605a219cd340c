// The tops that a scan finds, and what the terrain, the water and the blockers make of them.
#include "shapes.h"

static const wlk_voxel_place METRES = {.voxel_m = 1};

// Ways in which a host's field is no true distance.
static float spoiled(int way, float distance, float x, float y) {
    const float WAYS[] = {distance,
                          0.05f * distance,
                          20 * distance,
                          distance * (1.2f + 0.7f * sinf(0.9f * x + 0.7f * y)),
                          fmaxf(fminf(distance, 1), -1),
                          distance > 0 ? 1000.0f : -1000.0f,
                          distance > 2 ? NAN : distance,
                          distance > 0 ? INFINITY : -INFINITY};
    return WAYS[way];
}

// A hollow ball, whose shell is a voxel thick.
static float shell_distance(void *user, float x, float y, float z) {
    return spoiled(*(const int *)user, fabsf(length_of(x - 16, y - 13, z - 15) - 11.5f) - 0.5f, x, y);
}

TEST(a_balls_tops_are_found_to_a_millimetre_however_rough_its_field) {
    wlk_world *world = still_world("clear", "5");
    for (int way = 0; way < 8; way++) {
        const float voxel_m = way % 2 ? 1 : 8;
        const wlk_voxels_id id = add_volume(
            world, volume_of((wlk_voxel_field){shell_distance, .user = &way}, (wlk_voxel_place){.voxel_m = voxel_m}));
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int x = i % SIDE;
            const int z = i / SIDE;
            const double square = 144 - (x - 15.5) * (x - 15.5) - (z - 14.5) * (z - 14.5);
            const float top = column_of(world, id, x, z).top;
            if (square < 0) {
                assert_true(isnan(top));
            } else {
                assert_near(top, 13 + sqrt(square), 0.001 / (double)voxel_m);
            }
        }
        assert_true(isnan(column_of(world, id, -1, INT32_MAX).top));
        assert_ok(wlk_voxels_remove(world, id));
    }
    wlk_world_destroy(world);
}

TEST(the_grounds_tops_are_the_terrain_as_distances_or_as_blocks) {
    for (int is_blocks = 0; is_blocks < 2; is_blocks++) {
        wlk_world *world = still_world("clear", "5");
        const wlk_voxel_field field =
            is_blocks ? (wlk_voxel_field){.is_solid = hill_is_solid} : (wlk_voxel_field){.distance = hill_distance};
        add_volume(world, ground_of(field, 0.5f));
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int x = i % SIDE;
            const int z = i / SIDE;
            const float ridge = ridge_top((float)z + 0.5f);
            const float top = x >= 13 && x < 19 && ridge < 12 ? 6 : ridge;
            double height_m = 0;
            assert_ok(wlk_ground_height_at(world, 0.5 * (x - 15.5), 0.5 * (z - 15.5), &height_m));
            assert_near(height_m, GROUND_M + 0.5 * (double)(is_blocks ? floorf(top + 0.5f) : top), 0.001);
        }
        wlk_world_destroy(world);
    }
}

TEST(an_edit_scans_only_its_own_columns_and_the_terrain_follows) {
    static const char *const RESOLUTIONS[] = {"auto", "64"};
    for (int i = 0; i < 2; i++) {
        wlk_world *world = still_world("clear", "5");
        assert_ok(wlk_world_set(world, "terrain.resolution", RESOLUTIONS[i]));
        hill land = {0};
        const wlk_voxels_id id = add_volume(world, ground_of((wlk_voxel_field){hill_distance, .user = &land}, 1));
        land = (hill){.low = {99, 99}, .is_watched = true};
        dig(world, id, &land, 0, (const float[]){5.5f, 6, 28.5f, 2.5f});
        assert_between(land.calls, 25, 25 * 20);
        assert_true(land.low[0] == 3 && land.high[0] == 7 && land.low[1] == 26 && land.high[1] == 30);
        double height_m = 0;
        assert_ok(wlk_ground_height_at(world, 5.5 - 16, 28.5 - 16, &height_m));
        assert_near(height_m, GROUND_M + 3.5, i ? 0.1 : 0.001);
        assert_near(column_of(world, id, 5, 28).top, 3.5, 0.001);
        wlk_world_destroy(world);
    }
}

TEST(no_rain_reaches_a_tunnel_in_any_wind_and_the_hill_is_open) {
    wlk_world *world = still_world("heavy_rain", "10");
    add_volume(world, ground_of((wlk_voxel_field){.distance = hill_distance}, 1));
    for (int turn = 0; turn < 4; turn++) {
        assert_ok(wlk_world_set_number(world, "weather.wind_speed_ms", 7 * turn));
        assert_ok(wlk_world_set_number(world, "weather.wind_from_deg", 60 * turn));
        for (uint64_t i = 0; i < 100; i++) {
            const wlk_point inside = {sample("x", i, -3, 3), GROUND_M + sample("y", i, 6, 12), sample("z", i, -5, 5)};
            wlk_air air = {.size = sizeof air};
            assert_ok(wlk_air_at(world, inside, &air));
            assert_near(air.precipitation_mm_h + exposure_at(world, inside), 0, 0);
            wlk_point on = {sample("x", i, -16, 16), 0, sample("z", i, -16, 16)};
            assert_ok(wlk_ground_height_at(world, on.x, on.z, &on.y));
            assert_near(exposure_at(world, on), 1, 0);
            on.y = GROUND_M + (double)ridge_top((float)on.z + 16);
            assert_near(exposure_at(world, on), 1, 0);
        }
    }
    wlk_world_destroy(world);
}

// A heading of 90 degrees takes its own x to the south, and its own z to the west.
TEST(a_turned_and_scaled_gate_shelters_what_is_beneath_it_and_in_its_lee) {
    wlk_world *world = still_world("heavy_rain", "10");
    double floor_m = 0;
    assert_ok(wlk_ground_height_at(world, 0, 0, &floor_m));
    const wlk_voxels_id id = add_volume(world, volume_of((wlk_voxel_field){.distance = gate_distance}, METRES));
    assert_ok(wlk_voxels_move(world, id, &(wlk_voxel_place){{100, floor_m, 200}, 90, 0.25f}));
    assert_near(exposure_at(world, (wlk_point){16, 1, 16}), 1, 0);
    assert_near(exposure_at(world, (wlk_point){96, floor_m + 5, 204}), 1, 0);
    assert_near(exposure_at(world, (wlk_point){96, floor_m, 209}), 1, 0);
    wlk_shelter under = {.size = sizeof under};
    assert_ok(wlk_shelter_at(world, (wlk_point){96, floor_m + 1, 204}, &under));
    assert_near(under.exposure, 0, 0);
    assert_near(under.roof_m, 2.5, 0.06);

    assert_ok(wlk_world_set(world, "weather.wind_speed_ms", "20"));
    assert_ok(wlk_world_set(world, "weather.wind_from_deg", "270"));
    assert_near(exposure_at(world, (wlk_point){99, floor_m, 201.5}), 0, 0);
    assert_near(exposure_at(world, (wlk_point){93, floor_m, 201.5}), 1, 0);
    assert_near(exposure_at(world, (wlk_point){97, floor_m, 204}), 1, 0); // it blows through the gate
    assert_ok(wlk_voxels_remove(world, id));
    assert_near(exposure_at(world, (wlk_point){99, floor_m, 201.5}), 1, 0);
    wlk_world_destroy(world);
}

static bool wall_is_solid(void *user, int32_t x, int32_t y, int32_t z) {
    (void)user, (void)z;
    return x >= 14 && x < 18 && y < 12;
}

static float wind_behind_wall_ms(bool is_voxels) {
    wlk_world *world = still_world("clear", "10");
    wlk_point at = {4, 0, 0};
    assert_ok(wlk_ground_height_at(world, 0, 0, &at.y));
    assert_ok(wlk_world_set(world, "weather.wind_speed_ms", "10"));
    assert_ok(wlk_world_set(world, "weather.wind_from_deg", "270"));
    assert_ok(wlk_world_set(world, "wind.cells", "32"));
    assert_ok(wlk_world_set(world, "wind.cell_m", "1"));
    if (is_voxels) {
        add_volume(world,
                   volume_of((wlk_voxel_field){.is_solid = wall_is_solid}, (wlk_voxel_place){{-8, at.y, -8}, 0, 0.5f}));
    } else {
        const wlk_blocker box = {
            sizeof box, WLK_BLOCKER_BOX, {.position = {0, at.y + 3, 0}}, .half_extents_m = {1, 3, 8}};
        assert_ok(wlk_blocker_add(world, &box, NULL));
    }
    at.y += 2;
    assert_ok(wlk_world_set_focus(world, &at));
    assert_ok(wlk_world_settle(world));
    wlk_wind wind = {.size = sizeof wind};
    assert_ok(wlk_wind_at(world, at, &wind));
    wlk_world_destroy(world);
    return wind.velocity_ms[0];
}

TEST(a_wall_of_blocks_casts_the_lee_that_a_box_does) {
    const float box_ms = wind_behind_wall_ms(false);
    assert_between(box_ms, -4, 4);
    assert_near(wind_behind_wall_ms(true), box_ms, 0.05);
}

static float bowl_distance(void *user, float x, float y, float z) {
    (void)user;
    return y - 4 - 0.02f * ((x - 16) * (x - 16) + (z - 16) * (z - 16));
}

TEST(water_runs_down_the_tops_and_wears_nothing_away) {
    wlk_world *world = still_world("overcast", "10");
    add_volume(world, ground_of((wlk_voxel_field){.distance = bowl_distance}, 1));
    const wlk_water_source spring = {sizeof spring, WLK_WATER_SOURCE, 11, 0, 1, 1};
    assert_ok(wlk_world_set(world, "erosion.pace", "1000"));
    assert_ok(wlk_water_source_add(world, &spring, NULL));
    assert_ok(wlk_world_advance(world, 40));
    wlk_water water = {.size = sizeof water};
    assert_ok(wlk_water_at(world, 0, 0, &water));
    assert_near(water.depth_m, sqrt(2 * 0.02 * 38 / 3.14159), 0.2); // of a paraboloid that holds what has arrived
    static float beds_m[SIDE * SIDE];
    assert_ok(wlk_water_copy(world, WLK_WATER_BED, beds_m, COUNT_OF(beds_m)));
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int z = i / SIDE;
        assert_near(beds_m[i], GROUND_M - (double)bowl_distance(NULL, (float)(i % SIDE) + 0.5f, 0, (float)z + 0.5f),
                    0.001);
    }
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_balls_tops_are_found_to_a_millimetre_however_rough_its_field),
        cmocka_unit_test(the_grounds_tops_are_the_terrain_as_distances_or_as_blocks),
        cmocka_unit_test(an_edit_scans_only_its_own_columns_and_the_terrain_follows),
        cmocka_unit_test(no_rain_reaches_a_tunnel_in_any_wind_and_the_hill_is_open),
        cmocka_unit_test(a_turned_and_scaled_gate_shelters_what_is_beneath_it_and_in_its_lee),
        cmocka_unit_test(a_wall_of_blocks_casts_the_lee_that_a_box_does),
        cmocka_unit_test(water_runs_down_the_tops_and_wears_nothing_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
