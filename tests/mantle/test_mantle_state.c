// The mantle as shared state: its bits, saves, memory and bad input.
#include "core/saves.h"
#include "fell.h"
#include "ground/mantle/mantle.h"

static double peaks(double x, double z) {
    return 150 + 140 * sin(0.011 * x) * cos(0.017 * z);
}

static tank blizzard(uint32_t width, uint32_t height) {
    tank fell = fell_of(width, height, 10, peaks, 0.5);
    const wlk_blocker hall = {sizeof hall, WLK_BLOCKER_BOX, .pose.position = {0, 170, 0},
                              .half_extents_m = {20, 5, 20}};
    assert_ok(wlk_blocker_add(fell.world, &hall, NULL));
    PIN(fell, "wind_speed_ms", 18);
    PIN(fell, "wind_from_deg", 305);
    PIN(fell, "precipitation_mm_h", 4);
    assert_ok(wlk_world_skip(fell.world, 3 * HOUR_S));
    return fell;
}

TEST(every_variant_thread_count_and_frame_rate_gives_the_same_bits) {
    uint64_t first = 0;
    for (int variant = 0; variant < WLK_VARIANT_COUNT; variant++) {
        tank start = blizzard(45, 20);
        wlk_world *world = NULL;
        assert_ok(
            wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1 + (uint32_t)variant}, &world));
        copy_world(world, start.world);
        if (wlk_executor_force(&world->executor, (wlk_variant)variant)) {
            assert_ok(wlk_world_skip(world, HOUR_S));
            for (int frame = 0; frame < 26 << variant; frame++) {
                assert_ok(wlk_world_advance(world, 1.0 / (1 << variant)));
            }
            first = first ? first : checksum_of(world);
            assert_int_equal(checksum_of(world), first);
        }
        wlk_world_destroy(world);
        tank_free(&start);
    }
}

TEST(a_skip_may_be_cut_at_any_hour) {
    tank whole = blizzard(45, 20);
    tank cut = blizzard(45, 20);
    assert_ok(wlk_world_skip(whole.world, 5 * HOUR_S));
    assert_ok(wlk_world_skip(cut.world, 2 * HOUR_S));
    assert_ok(wlk_world_skip(cut.world, 3 * HOUR_S));
    assert_int_equal(checksum_of(cut.world), checksum_of(whole.world));
    tank_free(&whole);
    tank_free(&cut);
}

// Its grid is large enough to be sliced.
TEST(a_save_in_the_middle_of_a_step_resumes) {
    tank fell = blizzard(130, 70);
    wlk_world *copy = default_world();
    assert_ok(wlk_world_set(fell.world, "water.enabled", "false"));
    for (uint64_t i = 0; i < 8; i++) {
        assert_ok(wlk_world_advance(fell.world, 4 + 0.25 * (double)i + 1.0 / 64 -
                                                    fmod((double)clocks_of(fell.world).ticks / 64, 4)));
        copy_world(copy, fell.world);
        assert_int_equal(checksum_of(copy), checksum_of(fell.world));
        assert_ok(wlk_world_advance(fell.world, 3));
        assert_ok(wlk_world_advance(copy, 3));
        assert_int_equal(checksum_of(copy), checksum_of(fell.world));
    }
    wlk_world_destroy(copy);
    tank_free(&fell);
}

static void act(tank *fell, uint64_t i) {
    wlk_world *world = fell->world;
    const float height_m = (float)sample("height", i, -500, 500);
    const wlk_terrain_edit edit = {sizeof edit,           (uint32_t)sample("column", i, 0, fell->width), 3, 1, 1,
                                   .heights_m = &height_m};
    const double powder_m = i % 2 ? sample("powder", i, 0, 3) : 0;
    switch ((int)sample("act", i, 0, 9)) {
    case 0:
        PIN(*fell, "temperature_c", sample("warmth", i, -40, 30));
        break;
    case 1:
        PIN(*fell, "wind_speed_ms", sample("wind", i, 0, 40));
        PIN(*fell, "wind_from_deg", sample("from", i, 0, 360));
        break;
    case 2:
        PIN(*fell, "precipitation_mm_h", fmax(sample("fall", i, -50, 50), 0));
        break;
    case 3:
        assert_ok(wlk_world_skip(world, sample("skip", i, 0, 3 * HOUR_S)));
        break;
    case 4:
        assert_ok(wlk_world_edit_terrain(world, &edit));
        break;
    case 5:
        assert_ok(wlk_world_set_number(world, "clock.scale", pow(10, sample("scale", i, -1, 3.5))));
        break;
    case 6:
        assert_ok(wlk_world_set(world, "snow.resolution", i % 3 ? "auto" : "16"));
        break;
    case 7:
        lay_powder(fell, powder_m);
        break;
    default:
        assert_ok(wlk_world_advance(world, 17));
    }
}

TEST(under_random_commands_a_client_and_a_loaded_copy_keep_in_step_and_no_depth_is_negative) {
    tank fell = blizzard(35, 12);
    assert_ok(wlk_world_set_role(fell.world, WLK_ROLE_SERVER));
    wlk_world *client = client_of(fell.world);
    for (uint64_t i = 0; i < 60; i++) {
        act(&fell, i);
        assert_ok(wlk_world_advance(fell.world, sample("wait", i, 0, 3)));
        assert_in_step(fell.world, client);
        if (i % 4 == 0) {
            copy_world(client, fell.world);
        }
        assert_between(fell_copy(&fell, WLK_SURFACE_SNOW_DEPTH), 0, 50);
        assert_between(surface_at(fell.world, sample("x", i, -1e4, 1e4), 1e300).wetness, 0, 1);
    }
    wlk_world_destroy(client);
    tank_free(&fell);
}

TEST(bare_dry_land_has_no_grid) {
    tank plain = fell_of(8, 8, 10, level, 35);
    assert_ok(wlk_world_advance(plain.world, 40));
    assert_null(wlk_mantle_of(plain.world)->grid);
    PIN(plain, "precipitation_mm_h", 0.5);
    assert_ok(wlk_world_advance(plain.world, 40));
    assert_true(surface_at(plain.world, 0, 0).wetness > 0);
    assert_false(wlk_mantle_of(plain.world)->has_snow);
    PIN(plain, "precipitation_mm_h", 0);
    assert_ok(wlk_world_advance(plain.world, 900));
    assert_null(wlk_mantle_of(plain.world)->grid);
    tank_free(&plain);
}

TEST(other_systems_know_the_cover_within_half_a_minute) {
    tank plain = fell_of(8, 8, 10, level, -5);
    PIN(plain, "precipitation_mm_h", 36);
    assert_ok(wlk_world_advance(plain.world, 100));
    assert_between(wlk_known_cover_at(plain.world, 0, 0).snow_water_mm, 0.70, 0.92);
    assert_ok(wlk_world_skip(plain.world, 100));
    assert_near(wlk_known_cover_at(plain.world, 0, 0).snow_water_mm, 2, 1e-4);
    tank_free(&plain);
}

TEST(a_bad_copy_is_refused) {
    tank plain = fell_of(8, 8, 10, level, 0);
    assert_refused(wlk_surface_copy(plain.world, WLK_SURFACE_WETNESS, plain.depths_m, 63), WLK_INVALID, "64 cells");
    assert_refused(wlk_surface_copy(plain.world, (wlk_surface_field)4, plain.depths_m, 64), WLK_INVALID, "field 4");
    assert_refused(wlk_surface_copy(plain.world, WLK_SURFACE_WETNESS, NULL, 64), WLK_INVALID, "values");
    assert_refused(wlk_surface_copy(NULL, WLK_SURFACE_WETNESS, plain.depths_m, 64), WLK_INVALID, "world");
    tank_free(&plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_variant_thread_count_and_frame_rate_gives_the_same_bits),
        cmocka_unit_test(a_skip_may_be_cut_at_any_hour),
        cmocka_unit_test(a_save_in_the_middle_of_a_step_resumes),
        cmocka_unit_test(under_random_commands_a_client_and_a_loaded_copy_keep_in_step_and_no_depth_is_negative),
        cmocka_unit_test(bare_dry_land_has_no_grid),
        cmocka_unit_test(other_systems_know_the_cover_within_half_a_minute),
        cmocka_unit_test(a_bad_copy_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
