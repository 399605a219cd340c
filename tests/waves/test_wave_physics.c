// The waves against theory, measured through the query alone.
#include "waves/pool.h"

static const double GRAVITY_MS2 = 9.80665;

// Airy's, with the tension of clean water at 20 C.
static double frequency_of(double wavelength_m, double depth_m) {
    const double k = TURN / wavelength_m;
    return sqrt((GRAVITY_MS2 * k + 0.0728 / 998.2 * k * k * k) * tanh(k * depth_m));
}

// Two gauges on a ray from a disturbance, which sum one frequency of all that passes them.
typedef struct gauges {
    double wavelength_m, heading, frequency;
    double radii_m[2], until_s;
    double sums[2][2];
} gauges;

static gauges gauges_for(double wavelength_m, double heading, double depth_m) {
    const double frequency = frequency_of(wavelength_m, depth_m);
    const double far_m = wavelength_m < 0.5 ? 5 * wavelength_m : 3.25 * wavelength_m;
    const double group_ms = 0.5 * frequency * wavelength_m / TURN;
    return (gauges){wavelength_m, heading, frequency, {1.25 * wavelength_m, far_m}, .until_s = 2 * far_m / group_ms};
}

static void read_gauges(gauges *pair, const wlk_world *world, double time_s) {
    const double taper = 0.5 + 0.5 * cos(0.5 * TURN * fmin(fmax(3 * time_s / pair->until_s - 2, 0), 1));
    for (int i = 0; i < 2 && taper > 0; i++) {
        const double height_m =
            height_at(world, pair->radii_m[i] * cos(pair->heading), pair->radii_m[i] * sin(pair->heading));
        pair->sums[i][0] += taper * height_m * cos(pair->frequency * time_s);
        pair->sums[i][1] += taper * height_m * sin(pair->frequency * time_s);
    }
}

// A ring's phase is that of a Hankel function: k r - 1 / (8 k r), and a constant.
static double speed_error(const gauges *pair) {
    const double k = TURN / pair->wavelength_m;
    const double *r = pair->radii_m;
    const double wanted = k * (r[1] - r[0]) - (1 / r[1] - 1 / r[0]) / (8 * k);
    const double found = atan2(pair->sums[1][1], pair->sums[1][0]) - atan2(pair->sums[0][1], pair->sums[0][0]);
    return wanted / (wanted + remainder(found - wanted, TURN)) - 1;
}

// The worst, over wavelengths a fifth apart and three headings.
static double worst_speed_error(int cells, double depth_m, double shortest_m, double longest_m) {
    gauges pairs[3 * 32] = {0};
    const int lengths = (int)ceil(log(longest_m / shortest_m) / log(1.2));
    size_t count = 0;
    for (int i = 0; i < 3 * (lengths + 1); i++) {
        const int length = i / 3;
        pairs[count++] =
            gauges_for(shortest_m * pow(longest_m / shortest_m, (double)length / lengths), i % 3 * TURN / 16, depth_m);
    }
    wlk_world *world = open_water(cells, depth_m);
    assert_ok(wlk_world_set_number(world, "waves.decay_s", 600));
    prod(world, 0, 0, 0.06f, 0.003);
    for (int tick = 0; tick * TICK_S < gauges_for(longest_m, 0, depth_m).until_s; tick++) {
        for (size_t i = 0; i < count; i++) {
            read_gauges(&pairs[i], world, tick * TICK_S);
        }
        assert_ok(wlk_world_advance(world, TICK_S));
    }
    wlk_world_destroy(world);
    double worst = 0;
    for (size_t i = 0; i < count; i++) {
        assert_true(isfinite(speed_error(&pairs[i])));
        worst = fmax(worst, fabs(speed_error(&pairs[i])));
    }
    print_message("%g m deep, from %g to %g m: within %.2f%% of Airy's speed\n", depth_m, shortest_m, longest_m,
                  100 * worst);
    return worst;
}

TEST(waves_from_15_cm_to_10_m_have_the_speed_of_airy) {
    assert_between(worst_speed_error(256, 1000, 0.15, 10), 0, 0.015);
}

// The longest are under half as fast as in the deep.
TEST(waves_are_slower_in_the_shallows) {
    assert_between(worst_speed_error(192, 0.12, 0.2, 2), 0, 0.015);
}

// Of the heights along a ray from the boat, which heads north.
static double wake_energy(const wlk_world *world, double boat_z, double angle_deg, double wavelength_m) {
    double sum = 0;
    for (int i = 0; i < 200; i++) {
        const double behind_m = wavelength_m * (4 + 3 * i / 200.0);
        const wlk_waves waves = waves_at(world, behind_m * tan(angle_deg * TURN / 360), boat_z + behind_m);
        sum += (double)(waves.height_m * waves.height_m);
    }
    return sum;
}

// Across the wake's edge the height is an Airy function, which at the edge itself has 0.663 of its peak (Ursell 1960).
static double wake_angle_deg(double speed_ms) {
    const double wavelength_m = TURN * speed_ms * speed_ms / GRAVITY_MS2;
    const double run_m = 17 * wavelength_m;
    const float size_m = (float)wavelength_m;
    wlk_world *world = open_water(256, 1000);
    assert_ok(wlk_world_set_number(world, "waves.decay_s", 600));
    const wlk_contact_id boat =
        add_contact(world, (wlk_point){0, 0, run_m}, 0.15f * size_m, 0.02f * size_m, 0.3f * size_m);
    const int frames = (int)(60 * run_m / speed_ms);
    for (int frame = frames - 1; frame >= 0; frame--) {
        focus_on(world, 0, frame * run_m / frames + 4 * wavelength_m);
        carry_to(world, boat, (wlk_point){0, 0, frame * run_m / frames}, 1 / 60.0);
    }
    double peak = 0;
    double edge_deg = 0;
    for (int tenth = 120; tenth < 400; tenth++) {
        const double energy = wake_energy(world, 0, 0.1 * tenth, wavelength_m);
        peak = fmax(peak, energy);
        edge_deg = energy > 0.663 * 0.663 * peak ? 0.1 * tenth : edge_deg;
    }
    assert_between(wake_energy(world, 0, 32, wavelength_m) / peak, 0, 0.02);
    wlk_world_destroy(world);
    print_message("at %g m/s the wake's half angle is %.1f degrees\n", speed_ms, edge_deg);
    return edge_deg;
}

TEST(a_boat_leaves_kelvins_wake) {
    assert_near(wake_angle_deg(0.8), 19.5, 2);
    assert_near(wake_angle_deg(1.4), 19.5, 2);
}

// The root mean square, on a ring.
static double slope_round(const wlk_world *world, double radius_m) {
    double sum = 0;
    for (int i = 0; i < 400; i++) {
        const double r = radius_m * (0.8 + 0.001 * i);
        sum += pow(slope_at(world, r * cos(i), r * sin(i)), 2);
    }
    return sqrt(sum / 400);
}

// Cauchy and Poisson: after a time t, the phase at a radius r is g t^2 / (4 r).
TEST(a_pebble_leaves_dispersive_rings_round_a_calm_middle) {
    wlk_world *world = open_water(192, 2);
    const wlk_contact_id pebble = add_contact(world, (wlk_point){0, 0.2, 0}, 0.03f, 0.03f, 0.03f);
    carry_to(world, pebble, (wlk_point){0, -0.2, 0}, 0.1);
    assert_ok(wlk_contact_remove(world, pebble));
    for (int i = 0; i < 4; i++) {
        assert_ok(wlk_world_advance(world, 1));
    }
    double crossed_m[2] = {0}; // the first and the last
    int crossings = 0;
    for (int mm = 1200; mm < 2200; mm++) {
        const double r = 0.001 * mm;
        if (height_at(world, 0.8 * r, 0.6 * r) * height_at(world, 0.8 * (r + 0.001), 0.6 * (r + 0.001)) < 0) {
            crossed_m[crossings++ > 0] = r;
        }
    }
    assert_between(crossings, 4, 6);
    const double turned = GRAVITY_MS2 * 4.05 * 4.05 / 4 * (1 / crossed_m[0] - 1 / crossed_m[1]);
    assert_near(turned / (0.5 * TURN * (crossings - 1)), 1, 0.08);
    print_message("the rings' slope is %.4f, and %.5f in the middle\n", slope_round(world, 1.4),
                  slope_round(world, 0.4));
    assert_between(slope_round(world, 1.4), 0.004, 0.1);
    assert_between(slope_round(world, 0.4) / slope_round(world, 1.4), 0, 0.1);
    wlk_world_destroy(world);
}

// The ratio of two sums of products of heights says how much of one pattern is in another.
typedef struct likeness {
    double both, one, other;
} likeness;

static void compare(likeness *sums, double one, double other) {
    *sums = (likeness){sums->both + one * other, sums->one + one * one, sums->other + other * other};
}

static double correlation_of(likeness sums) {
    return sums.both / sqrt(sums.one * sums.other);
}

// A wall sends back the waves of an image behind it.
TEST(a_bank_mirrors_the_waves) {
    tank banked = basin_of(160, 2, 1, 0);
    tank open = basin_of(160, 2, 99, 0);
    for (int i = 0; i < 2; i++) {
        wlk_world *world = i ? open.world : banked.world;
        focus_on(world, 1, 0);
        prod(world, -0.2, 0, 0.2f, 0.003);
        assert_ok(wlk_world_advance(world, 2));
        assert_ok(wlk_world_advance(world, 1.5));
    }
    double best = 0;
    double share = 0;
    double wall_x = 0;
    for (int cm = 70; cm < 130; cm++) {
        likeness sums = {0};
        for (int i = 0; i < 100; i++) {
            const double x = 0.4 - 0.012 * i;
            compare(&sums, height_at(banked.world, x, 0) - height_at(open.world, x, 0),
                    height_at(open.world, 0.02 * cm - x, 0));
        }
        if (correlation_of(sums) > best) {
            best = correlation_of(sums);
            share = sqrt(sums.one / sums.other);
            wall_x = 0.01 * cm;
        }
    }
    print_message("%.2f of the height comes back, from %.2f m, with a correlation of %.2f\n", share, wall_x, best);
    assert_between(best, 0.9, 1);
    assert_between(share, 0.75, 1.25);
    assert_near(wall_x, 1, 0.25);
    assert_near(height_at(banked.world, 1.5, 0), 0, 0);
    tank_free(&banked);
    tank_free(&open);
}

TEST(a_stream_carries_the_rings_along) {
    tank running = basin_of(160, 2, 99, 0.5);
    tank still = basin_of(160, 2, 99, 0);
    for (int i = 0; i < 2; i++) {
        wlk_world *world = i ? still.world : running.world;
        const wlk_contact_id id = add_contact(world, (wlk_point){-0.5, 0, 0}, 0.2f, 0.05f, 0.2f);
        carry_to(world, id, (wlk_point){i ? -0.5 : 0.5 * TICK_S - 0.5, -0.003, 0}, TICK_S);
        assert_ok(wlk_contact_remove(world, id));
        assert_ok(wlk_world_advance(world, 2));
    }
    likeness sums = {0};
    for (int i = 0; i < 400; i++) {
        const double x = 0.004 * i * cos(i) - 0.5;
        const double z = 0.004 * i * sin(i);
        compare(&sums, height_at(running.world, x + 0.5 * (2 + TICK_S), z), height_at(still.world, x, z));
    }
    print_message("rings in a stream have a correlation of %.3f with those in a pond\n", correlation_of(sums));
    assert_between(correlation_of(sums), 0.97, 1);
    assert_near(sqrt(sums.one / sums.other), 1, 0.1);
    tank_free(&running);
    tank_free(&still);
}

// The greatest slope and the thickest foam along a line from the origin.
static wlk_waves steepest_near(const wlk_world *world, double reach_m) {
    wlk_waves most = {0};
    for (int i = 0; i < 200; i++) {
        const wlk_waves waves = waves_at(world, reach_m * i / 200, 0);
        most.slope[0] = fmaxf(most.slope[0], fabsf(waves.slope[0]));
        most.foam_age_s = waves.foam > most.foam ? waves.foam_age_s : most.foam_age_s;
        most.foam = fmaxf(most.foam, waves.foam);
    }
    return most;
}

// A plunger makes waves of 40 cm, and then stops.
static wlk_world *plunged(double stroke_m) {
    wlk_world *world = open_water(128, 2);
    const wlk_contact_id plunger = add_contact(world, (wlk_point){0, 0.3, 0}, 0.1f, 0.3f, 3);
    for (int tick = 1; tick <= 160; tick++) {
        carry_to(world, plunger, (wlk_point){0, 0.3 - stroke_m * (1 - cos(frequency_of(0.4, 2) * tick * TICK_S)), 0},
                 TICK_S);
    }
    assert_ok(wlk_contact_remove(world, plunger));
    return world;
}

TEST(waves_steeper_than_7_percent_turn_into_fading_foam) {
    const double steepest = TURN * 0.07;
    wlk_world *gentle = plunged(0.016);
    assert_between(steepest_near(gentle, 1).slope[0], 0.5 * steepest, steepest);
    assert_near(steepest_near(gentle, 1).foam, 0, 0);
    wlk_world_destroy(gentle);

    wlk_world *rough = plunged(0.06);
    const wlk_waves broken = steepest_near(rough, 1);
    assert_between(broken.slope[0], 0.7 * steepest, 1.1 * steepest);
    assert_between(broken.foam, 0.5, 1);
    assert_between(broken.foam_age_s, 0, 0.5);
    assert_ok(wlk_world_advance(rough, 2));
    assert_ok(wlk_world_advance(rough, 2));
    assert_between(steepest_near(rough, 1).foam, 0.05, 0.3);
    assert_between(steepest_near(rough, 1).foam_age_s, 2.5, 4.5);
    wlk_world_destroy(rough);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waves_from_15_cm_to_10_m_have_the_speed_of_airy),
        cmocka_unit_test(waves_are_slower_in_the_shallows),
        cmocka_unit_test(a_boat_leaves_kelvins_wake),
        cmocka_unit_test(a_pebble_leaves_dispersive_rings_round_a_calm_middle),
        cmocka_unit_test(a_bank_mirrors_the_waves),
        cmocka_unit_test(a_stream_carries_the_rings_along),
        cmocka_unit_test(waves_steeper_than_7_percent_turn_into_fading_foam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
