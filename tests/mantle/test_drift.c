// Snow that the wind moves.
#include "fell.h"
#include "ground/mantle/mantle.h"

static const double PI = 3.141592653589793;
static const double FALL_MM_H = 0.2; // enough to stop sublimation, so that all the snow can be counted

static double hill(double x, double z) {
    const double spread = fmax(1 - (x * x + z * z) / (30 * 30), 0);
    return 10 * spread * spread;
}

static tank blown(tank fell, double wind_ms, double from_deg) {
    PIN(fell, "wind_speed_ms", wind_ms);
    PIN(fell, "wind_from_deg", from_deg);
    PIN(fell, "precipitation_mm_h", FALL_MM_H);
    assert_ok(wlk_world_set(fell.world, "water.enabled", "false"));
    lay_powder(&fell, 0.5);
    return fell;
}

// Tabler's u^3.8 / 233,846 is the field's usual fit, of which the law is within a factor of two.
TEST(the_flux_starts_at_5_m_s_and_grows_with_the_cube_of_the_excess) {
    static const double WINDS_MS[] = {4.9, 5, 7, 10, 15, 20};
    for (size_t i = 0; i < COUNT_OF(WINDS_MS); i++) {
        tank plain = blown(fell_of(32, 8, 20, level, -10), WINDS_MS[i], 270);
        assert_ok(wlk_world_advance(plain.world, 200));
        const double flux = (double)surface_at(plain.world, 250, 0).blowing_snow_kg_m_s;
        const double law = 1.2e-4 * pow(fmax(WINDS_MS[i] - 5, 0), 3);
        assert_near(flux, law, 0.01 * law);
        if (WINDS_MS[i] >= 10) {
            assert_between(flux / (pow(WINDS_MS[i], 3.8) / 233846), 0.5, 2);
        }
        tank_free(&plain);
    }
}

// The wind carries that flux into a trench that holds all of it.
static double trench(double x, double z) {
    return fabs(x - 12) < 12 ? -6 + 0 * z : 0;
}

TEST(a_trap_gains_what_the_flux_brings_in_skips_and_in_ticks) {
    for (int skips = 0; skips < 2; skips++) {
        tank field = blown(fell_of(64, 8, 2, trench, -10), 10, 270);
        assert_ok(wlk_world_set(field.world, "clock.scale", "60"));
        double kg_m[2] = {0, 0};
        for (int leg = 0; leg < 2; leg++) {
            assert_ok(skips ? wlk_world_skip(field.world, 8 * HOUR_S) : wlk_world_advance(field.world, 8 * 60));
            for (int x = 1; x < 24; x += 2) {
                kg_m[leg] += 2 * snow_mm_at(&field, x, 1);
            }
        }
        assert_near((kg_m[1] - kg_m[0] - 24 * 8 * FALL_MM_H) / (1.2e-4 * 125 * 8 * HOUR_S), 1, 0.15);
        tank_free(&field);
    }
}

TEST(snow_goes_from_a_crest_into_its_lee_whatever_the_wind) {
    for (uint64_t i = 0; i < 6; i++) {
        const double from = i < 2 ? 90.0 * (double)i : sample("from", i, 0, 360);
        tank fell = blown(fell_of(40, 40, 3, hill, -10), 10, from);
        assert_ok(wlk_world_skip(fell.world, 6 * HOUR_S));
        const double east = -sin(from * PI / 180);
        const double south = cos(from * PI / 180);
        double deepest_mm = 0;
        for (int along = 6; along < 24; along++) {
            deepest_mm = fmax(deepest_mm, snow_mm_at(&fell, along * east, along * south));
        }
        assert_between(snow_mm_at(&fell, 0, 0), 0, 45);
        assert_between(deepest_mm, 70, 300);
        assert_near(snow_mm_at(&fell, -40 * east, -40 * south), 50 + 6 * FALL_MM_H, 4);
        tank_free(&fell);
    }
}

// So that no snow reaches the edges in the time.
static void clear_edges(const tank *self, int margin) {
    const mantle_grid *mantle = wlk_mantle_of(self->world);
    for (int z = 0; z < (int)self->height; z++) {
        for (int x = 0; x < (int)self->width; x++) {
            const int at = column_index(mantle->grid->shape, x, z);
            if (x < margin || z < margin || x >= (int)self->width - margin || z >= (int)self->height - margin) {
                wlk_shared_grid_put(mantle->grid, mantle->fields.water + at, NULL, 1);
                wlk_shared_grid_put(mantle->grid, mantle->fields.depth + at, NULL, 1);
            }
        }
    }
}

static double crags(double x, double z) {
    return 1.1 * sin(0.9 * x) * cos(0.7 * z);
}

TEST(drift_and_slides_make_and_lose_no_snow) {
    for (uint64_t i = 0; i < 4; i++) {
        tank rough = blown(fell_of(77, 75, 1, crags, -10), sample("wind", i, 12, 14), sample("from", i, 0, 360));
        clear_edges(&rough, 30);
        const double before_mm = fell_copy(&rough, WLK_SURFACE_SNOW_WATER);
        const double middle_mm = snow_mm_at(&rough, 0, 0);
        assert_ok(wlk_world_skip(rough.world, 900));
        assert_near(fell_copy(&rough, WLK_SURFACE_SNOW_WATER), before_mm + FALL_MM_H / 4, 1e-6 * before_mm);
        assert_between(fabs(snow_mm_at(&rough, 0, 0) - middle_mm), 0.1, 100);
        tank_free(&rough);
    }
}

TEST(a_hut_gets_a_drift_behind_it_and_a_bank_before_it) {
    tank yard = blown(fell_of(64, 32, 0.5, level, -10), 10, 270);
    const wlk_blocker hut = {sizeof hut, WLK_BLOCKER_BOX, .pose.position = {-4, 1.5, 0},
                             .half_extents_m = {2, 1.5f, 2}};
    assert_ok(wlk_blocker_add(yard.world, &hut, NULL));
    assert_ok(wlk_world_skip(yard.world, 24 * HOUR_S));
    const double open_m = (double)surface_at(yard.world, -14, 7).snow_depth_m;
    assert_between(surface_at(yard.world, 0, 0).snow_depth_m, open_m + 0.4, 3);
    assert_between(surface_at(yard.world, -8.5, 0).snow_depth_m, open_m + 0.05, 1);
    assert_between(surface_at(yard.world, -4, 2.6).snow_depth_m, 0, open_m - 0.1);
    assert_near(surface_at(yard.world, -4, 0).snow_depth_m, 0, 0);
    assert_near(surface_at(yard.world, -4, 7).snow_depth_m, open_m, 0.05);
    tank_free(&yard);
}

TEST(wet_snow_stays_put) {
    tank fell = fell_of(40, 40, 3, hill, 6);
    lay_powder(&fell, 1);
    PIN(fell, "precipitation_mm_h", 2);
    assert_ok(wlk_world_skip(fell.world, HOUR_S));
    PIN(fell, "wind_speed_ms", 15);
    assert_ok(wlk_world_skip(fell.world, HOUR_S));
    assert_near(surface_at(fell.world, 0, 0).blowing_snow_kg_m_s, 0, 0);
    assert_near(snow_mm_at(&fell, 0, 0), snow_mm_at(&fell, 12, 0), 0.1);
    tank_free(&fell);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flux_starts_at_5_m_s_and_grows_with_the_cube_of_the_excess),
        cmocka_unit_test(a_trap_gains_what_the_flux_brings_in_skips_and_in_ticks),
        cmocka_unit_test(snow_goes_from_a_crest_into_its_lee_whatever_the_wind),
        cmocka_unit_test(drift_and_slides_make_and_lose_no_snow),
        cmocka_unit_test(a_hut_gets_a_drift_behind_it_and_a_bank_before_it),
        cmocka_unit_test(wet_snow_stays_put),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
