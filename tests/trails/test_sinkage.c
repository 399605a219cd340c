// How deep soles sink, the rims that they raise, the walls that slump, and the tracks that they sweep.
#include "trails/field.h"

static const double DEGREE = 0.017453292519943295;

// With Wong's constants, on an ellipse.
static double bekker_m(double n, double kc, double kphi, double across_m, double along_m, double load_n) {
    return pow(load_n / 1000 / (180 * DEGREE * across_m * along_m) / (kc / (2 * across_m) + kphi), 1 / n);
}

TEST(a_walker_sinks_24_cm_in_powder_3_in_sand_a_half_in_soil_and_30_in_mud) {
    const struct {
        double depth_m, formula_m;
        wlk_trail_floor floor;
    } wanted[] = {
        [POWDER] = {0.24, fmin(bekker_m(1.6, 4.37, 196.72, 0.05, 0.13, 760), 0.3 * (1 - 100.0 / 500)), WLK_TRAIL_SNOW},
        [SAND] = {0.034, bekker_m(1.1, 0.99, 1528.43, 0.05, 0.13, 760), WLK_TRAIL_SAND},
        [SOIL] = {0.005, bekker_m(0.7, 5.27, 1515.04, 0.05, 0.13, 760), WLK_TRAIL_SOIL},
        [MUD] = {0.30, fmin(bekker_m(0.5, 0.77, 51.91, 0.05, 0.13, 760), 0.3), WLK_TRAIL_WATER},
    };
    for (field_kind kind = POWDER; kind <= MUD; kind++) {
        wlk_world *world = field_of(kind);
        for (wlk_sole sole = WLK_SOLE_FLAT; sole <= WLK_SOLE_TYRE; sole++) {
            place(world, sole_at(sole, sole, 0));
            assert_near(depth_at(world, sole, 0), wanted[kind].depth_m, 5e-4);
            assert_near(depth_at(world, sole, 0), wanted[kind].formula_m, 3e-5);
            assert_near(trail_at(world, sole, 0).snow_m, kind == POWDER ? 0.24 : 0, 3e-5);
            assert_int_equal(trail_at(world, sole, 0).floor, wanted[kind].floor);
        }
        assert_int_equal(trail_at(world, 0.5, 0).floor, WLK_TRAIL_UNTOUCHED);
        wlk_world_destroy(world);
    }
}

TEST(any_sole_and_load_follow_the_formula) {
    wlk_world *sand = field_of(SAND);
    wlk_world *snow = field_of(POWDER);
    for (uint64_t i = 0; i < 100; i++) {
        const double a = sample("across", i, 0.08, 0.2);
        const double b = a * sample("along", i, 1, 4);
        const double load_n = pow(10, sample("load", i, 1, 5));
        const wlk_imprint sole = {
            sizeof sole,
            WLK_SOLE_FLAT,
            {(float)a, (float)b},
            .pose = {{3.0 * (double)i, 0, 0}, (float)sample("heading", i, -720, 720), (float)load_n}};
        place(sand, sole);
        place(snow, sole);
        assert_near(depth_at(sand, 3.0 * (double)i, 0), fmin(bekker_m(1.1, 0.99, 1528.43, a, b, load_n), 0.3), 4e-5);
        assert_near(depth_at(snow, 3.0 * (double)i, 0), fmin(bekker_m(1.6, 4.37, 196.72, a, b, load_n), 0.24), 4e-5);
    }
    wlk_world_destroy(sand);
    wlk_world_destroy(snow);
}

TEST(snow_packs_to_500_and_passes_the_load_to_the_ground_under_it) {
    static const double PACKS[][3] = {
        {2, 100, 0.24}, {1, 300, 0.12}, {1, 600, 0}, {0.1, 250, 0.05}, {0.02, 100, 0.016}};
    for (size_t i = 0; i < COUNT_OF(PACKS); i++) {
        wlk_world *world = field_of(SAND);
        lay_snow(world, PACKS[i][0], PACKS[i][1]);
        step_at(world, 0, 0);
        const wlk_trail trail = trail_at(world, 0, 0);
        const double spread_m = (PACKS[i][0] - PACKS[i][2]) / 2;
        const double ground_m = bekker_m(1.1, 0.99, 1528.43, 0.05 + spread_m, 0.13 + spread_m, 760);
        assert_near(trail.snow_m, PACKS[i][2], 4e-5);
        assert_near(trail.depth_m - trail.snow_m, PACKS[i][0] < 0.3 ? ground_m : 0, 4e-5);
        assert_int_equal(trail.floor, i == 2 ? WLK_TRAIL_UNTOUCHED : (i == 4 ? WLK_TRAIL_SAND : WLK_TRAIL_SNOW));
        wlk_world_destroy(world);
    }
}

TEST(soil_softens_as_it_is_soaked) {
    wlk_world *world = field_of(SOIL);
    pin_weather(world, 10, 1, 90);
    double last_m = 0;
    int between = 0;
    for (int i = 0; i < 15; i++) {
        step_at(world, i, 0);
        assert_between(depth_at(world, i, 0), last_m, 0.3);
        last_m = depth_at(world, i, 0);
        between += last_m > 0.01 && last_m < 0.25;
        assert_ok(wlk_world_skip(world, 120));
    }
    assert_near(last_m, 0.3, 1e-4);
    assert_between(between, 3, 10);
    assert_ok(wlk_world_set(world, "trails.mud", "0.5"));
    step_at(world, 0, 9);
    assert_near(depth_at(world, 0, 9), 0.043, 0.001);
    wlk_world_destroy(world);
}

TEST(a_sole_presses_only_within_10_cm_of_the_surface) {
    static const double HEIGHTS_M[] = {0.41, 0.39, 0.06, -5};
    wlk_world *world = field_of(POWDER);
    for (int i = 0; i < 4; i++) {
        wlk_imprint sole = sole_at(WLK_SOLE_BOOT, i, 0);
        sole.pose.position.y = HEIGHTS_M[i];
        assert_ok(wlk_imprint_stamp(world, &sole));
        assert_near(depth_at(world, i, 0), i > 0 ? 0.24 : 0, 1e-4);
    }
    const wlk_imprint_id id = place(world, sole_at(WLK_SOLE_BOOT, 0, 5));
    assert_ok(wlk_imprint_move(world, id, &(wlk_imprint_pose){{1, 0.6, 5}, 0, 760}));
    move_to(world, id, 2, 5, 0);
    assert_ok(wlk_imprint_move(world, id, &(wlk_imprint_pose){{3, 0, 5}, 0, 0}));
    move_to(world, id, 4, 5, 0);
    for (int half = 0; half <= 8; half++) {
        assert_near(depth_at(world, 0.5 * half, 5), half % 4 ? 0 : 0.24, 1e-4);
    }
    wlk_world_destroy(world);
}

TEST(rims_hold_a_tenth_of_the_snow_and_all_of_the_sand) {
    static const double SHARES[] = {[POWDER] = 0.1, [SAND] = 1, [SOIL] = 0, [MUD] = 0.15};
    for (int trial = 0; trial < 8; trial++) {
        wlk_world *world = field_of((field_kind)(trial / 2));
        const wlk_imprint_id id = place(world, sole_at(trial % 2 ? WLK_SOLE_TYRE : WLK_SOLE_BOOT, 0, 0));
        for (int i = 1; i <= 100 * (trial % 2); i++) {
            move_to(world, id, 0.03 * i, -0.04 * i, 36.87f);
        }
        const survey found = survey_of(world);
        assert_near(found.rim_m3 / found.hollow_m3, SHARES[trial / 2], 0.003);
        wlk_world_destroy(world);
    }
}

// Between the middles of texels, eastward, round a place.
static double steepest_deg(const wlk_world *world, double texel_m, int reach) {
    double steepest = 0;
    for (int z = -reach; z < reach; z++) {
        for (int x = -reach; x < reach; x++) {
            const double own_m = depth_at(world, (x + 0.5) * texel_m, (z + 0.5) * texel_m);
            steepest = fmax(steepest, fabs(depth_at(world, (x + 1.5) * texel_m, (z + 0.5) * texel_m) - own_m));
            steepest = fmax(steepest, fabs(depth_at(world, (x + 0.5) * texel_m, (z + 1.5) * texel_m) - own_m));
        }
    }
    return atan(steepest / texel_m) / DEGREE;
}

// The sole stands on the corner of four tiles.
TEST(walls_slump_to_34_degrees_in_sand_10_in_soaked_sand_and_63_in_mud_once_the_sole_has_left) {
    static const double ANGLES_DEG[] = {[SAND] = 34, [MUD] = 63, [SOAKED_SAND] = 10};
    static const field_kind KINDS[] = {SAND, MUD, SOAKED_SAND};
    for (int trial = 0; trial < 6; trial++) {
        wlk_world *world = field_of(KINDS[trial / 2]);
        const double texel_m = trial % 2 ? 0.02 : 0.05;
        assert_ok(wlk_world_set_number(world, "trails.texel_m", texel_m));
        const wlk_imprint_id id = place(world, sole_at(WLK_SOLE_FLAT, 0, 0));
        const double pressed_m = depth_at(world, 0, 0);
        const survey before = survey_of(world);
        assert_ok(wlk_world_advance(world, 1));
        assert_near(depth_at(world, 0, 0), pressed_m, 0);
        assert_ok(wlk_imprint_remove(world, id));
        assert_ok(wlk_world_advance(world, 5));
        const survey after = survey_of(world);
        assert_near(steepest_deg(world, texel_m, 30), ANGLES_DEG[KINDS[trial / 2]], 1);
        assert_near(after.hollow_m3 - after.rim_m3, before.hollow_m3 - before.rim_m3, 1e-12);
        wlk_world_destroy(world);
    }
}

TEST(snow_keeps_its_walls) {
    wlk_world *world = field_of(POWDER);
    step_at(world, 0, 0);
    assert_ok(wlk_world_advance(world, 5));
    assert_between(steepest_deg(world, 0.05, 10), 78, 90);
    wlk_world_destroy(world);
}

TEST(treading_on_one_spot_does_not_dig_for_ever) {
    for (field_kind kind = POWDER; kind <= MUD; kind++) {
        wlk_world *world = field_of(kind);
        step_at(world, 0, 0);
        const double first_m = survey_of(world).deepest_m;
        survey halfway = {0};
        for (int i = 0; i < 200; i++) {
            assert_ok(wlk_world_settle_shared(world));
            step_at(world, 0, 0);
            halfway = i == 100 ? survey_of(world) : halfway;
        }
        assert_near(survey_of(world).deepest_m, first_m, 0);
        assert_near(survey_of(world).rim_m3, halfway.rim_m3, 0.02 * halfway.rim_m3);
        wlk_world_destroy(world);
    }
}

TEST(a_track_has_no_gap_at_any_speed_in_any_direction) {
    wlk_world *world = field_of(POWDER);
    for (uint64_t i = 0; i < 48; i++) {
        const double move_m = pow(10, sample("move", i, -2.5, 1.5));
        const double angle = sample("bearing", i, 0, 360) * DEGREE;
        wlk_imprint sole = sole_at((wlk_sole)(1 + i % 4), 0, 0);
        sole.half_extents_m[0] = i % 3 ? 0.1f : 0.005f; // wide, and a bicycle's
        sole.pose.heading_deg = (float)(i % 5 ? angle / DEGREE : sample("heading", i, 0, 360));
        const wlk_imprint_id id = place(world, sole);
        double gone_m = 0;
        while (gone_m < 2) {
            gone_m += move_m;
            move_to(world, id, gone_m * sin(angle), -gone_m * cos(angle), sole.pose.heading_deg);
        }
        for (int cm = 0; cm < 100 * gone_m; cm++) {
            assert_between(depth_at(world, 0.01 * cm * sin(angle), -0.01 * cm * cos(angle)), i % 3 ? 0.2 : 0.06,
                           0.2401);
        }
        assert_ok(wlk_imprint_remove(world, id));
        assert_ok(wlk_trails_clear(world, 0, 0, HUGE_VAL));
    }
    wlk_world_destroy(world);
}

TEST(a_rut_and_its_rims_are_the_same_at_any_frame_rate) {
    static const int MOVES[] = {1, 37, 800};
    double sections_m[3][12];
    for (int trial = 0; trial < 3; trial++) {
        wlk_world *world = field_of(SAND);
        const wlk_imprint_id id = place(world, sole_at(WLK_SOLE_TYRE, 0, 4));
        for (int i = 1; i <= MOVES[trial]; i++) {
            move_to(world, id, 0, 4 - 8.0 * i / MOVES[trial], 0);
        }
        for (int i = 0; i < 12 * 40; i++) {
            const int row = i / 12;
            sections_m[trial][i % 12] = depth_at(world, 0.05 * (i % 12 - 5.5), 0.05 * row);
            assert_near(sections_m[trial][i % 12], sections_m[0][i % 12], 0.003);
        }
        assert_between(sections_m[trial][4], -0.03, -0.01);
        wlk_world_destroy(world);
    }
}

TEST(a_ski_that_turns_on_the_spot_sweeps_a_fan) {
    wlk_world *world = field_of(POWDER);
    wlk_imprint ski = sole_at(WLK_SOLE_FLAT, 0, 0);
    ski.half_extents_m[1] = 0.8f;
    ski.pose.heading_deg = 340;
    move_to(world, place(world, ski), 0, 0, 40); // the short way round
    for (int deg = -15; deg <= 35; deg++) {
        assert_between(depth_at(world, 0.7 * sin(deg * DEGREE), -0.7 * cos(deg * DEGREE)), 0.09, 0.11);
    }
    assert_near(depth_at(world, 0.7, 0), 0, 0);
    wlk_world_destroy(world);
}

TEST(a_move_of_over_a_kilometre_is_a_jump) {
    wlk_world *world = field_of(POWDER);
    const wlk_imprint_id id = place(world, sole_at(WLK_SOLE_TYRE, 0, 0));
    move_to(world, id, 9e11, 0, 0);
    move_to(world, id, 0, 0, 0);
    move_to(world, id, 0, 1001, 0);
    assert_between(wlk_trail_map(world).tile_count, 3, 12);
    move_to(world, id, 0, 2000, 0);
    assert_near(depth_at(world, 0, 1500), 0.24, 1e-4);
    wlk_world_destroy(world);
}

static double width_m(const wlk_world *world, double z) {
    double sum_m = 0;
    for (int cm = -20; cm < 20; cm++) {
        sum_m += depth_at(world, 0.01 * (cm + 0.5), z) > 0.12 ? 0.01 : 0;
    }
    return sum_m;
}

TEST(a_boot_has_a_forefoot_a_waist_and_a_heel_and_a_tyre_rolls) {
    wlk_world *world = field_of(POWDER);
    assert_ok(wlk_world_set(world, "trails.texel_m", "0.01"));
    place(world, sole_at(WLK_SOLE_BOOT, 0, 0));
    assert_near(width_m(world, -0.045), 0.10, 1e-9);
    assert_between(width_m(world, 0.035), 0.06, 0.081);
    assert_between(width_m(world, -0.125), 0.01, 0.05);
    assert_between(width_m(world, 0.115), 0.06, 0.09);
    const wlk_imprint_id id = place(world, sole_at(WLK_SOLE_TYRE, 0.165, 1));
    for (int i = 1; i <= 30; i++) {
        move_to(world, id, 0.165, 1 - 0.037 * i, 0);
    }
    const uint32_t *marks = wlk_trail_tile(world, 0, 1)->texels.marks + 16;
    for (int row = 1; row < TRAIL_TILE_SIDE; row++) {
        const uint32_t own = marks[row * TRAIL_TILE_SIDE];
        assert_between(((marks[(row - 1) * TRAIL_TILE_SIDE] >> 16) - (own >> 16)) % 256, 4, 6); // 1 cm, in 2 mm
        assert_int_equal(own & 0xff00ffff, (6 << 2 | (WLK_SOLE_TYRE - 1)) << 24);
    }
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_sinks_24_cm_in_powder_3_in_sand_a_half_in_soil_and_30_in_mud),
        cmocka_unit_test(any_sole_and_load_follow_the_formula),
        cmocka_unit_test(snow_packs_to_500_and_passes_the_load_to_the_ground_under_it),
        cmocka_unit_test(soil_softens_as_it_is_soaked),
        cmocka_unit_test(a_sole_presses_only_within_10_cm_of_the_surface),
        cmocka_unit_test(rims_hold_a_tenth_of_the_snow_and_all_of_the_sand),
        cmocka_unit_test(walls_slump_to_34_degrees_in_sand_10_in_soaked_sand_and_63_in_mud_once_the_sole_has_left),
        cmocka_unit_test(snow_keeps_its_walls),
        cmocka_unit_test(treading_on_one_spot_does_not_dig_for_ever),
        cmocka_unit_test(a_track_has_no_gap_at_any_speed_in_any_direction),
        cmocka_unit_test(a_rut_and_its_rims_are_the_same_at_any_frame_rate),
        cmocka_unit_test(a_ski_that_turns_on_the_spot_sweeps_a_fan),
        cmocka_unit_test(a_move_of_over_a_kilometre_is_a_jump),
        cmocka_unit_test(a_boot_has_a_forefoot_a_waist_and_a_heel_and_a_tyre_rolls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
