// The wind field against what is known of flow round things.
#include "breeze/scenery.h"
#include "ground/breeze/breeze.h"
#include "ground/breeze/flow.h"

// The root mean square of what flows out of the cells.
static double divergence_of(const wlk_world *world) {
    const breeze_flow *flow = wlk_breeze_flow(world);
    const grid_shape shape = flow->grid->shape;
    const int cells = shape.columns * shape.rows * shape.layers;
    double sum = 0;
    for (int i = 0; i < cells; i++) {
        const float *cell = flow->grid->words + cell_index(shape, i % shape.columns, i / shape.columns % shape.rows,
                                                           i / shape.columns / shape.rows);
        const float *east = cell + flow->fields.east;
        const float *up = cell + flow->fields.up;
        const float *south = cell + flow->fields.south;
        const double outflow =
            (double)(east[0] - east[-1] + up[0] - up[-shape.layer_step] + south[0] - south[-shape.row_step]);
        sum += outflow * outflow;
    }
    return sqrt(sum / cells);
}

// Takes a whole step.
static double fall_in_projection(wlk_world *world) {
    assert_ok(wlk_world_advance(world, (SLICE_DIVERGE + 1.0) / WLK_TICKS_PER_SECOND));
    const double before = divergence_of(world);
    assert_ok(wlk_world_advance(world, (FLOW_SLICES - SLICE_DIVERGE - 1.0) / WLK_TICKS_PER_SECOND));
    assert_true(before > 1e-4);
    return before / divergence_of(world);
}

// The least over so many steps, with the focus moving east.
static double least_fall(wlk_world *world, int steps, double speed_ms) {
    double least_so_far = HUGE_VAL;
    for (int step = 0; step < steps; step++) {
        focus_on(world, speed_ms * step / 4, 0);
        least_so_far = fmin(least_so_far, fall_in_projection(world));
    }
    return least_so_far;
}

TEST(projection_cuts_divergence_at_least_tenfold) {
    wlk_world *world = windy_world(NULL, 64, 16, 4);
    settle_at(world, 0, 0);
    for (int i = 0; i < 12; i++) {
        add_box(world, (wlk_point){(i * 37) % 120 - 60, 4, (i * 53) % 140 - 70}, 5, 4, 8, 25 * i);
    }
    const double from_rest = least_fall(world, 16, 0);
    settle_at(world, 0, 0);
    const double settled = fall_in_projection(world);
    const double running = least_fall(world, 16, 30);
    wlk_world_destroy(world);
    world = windy_world(NULL, 64, 16, 4);
    raise_ridge(world, 25, 40);
    settle_at(world, 0, 0);
    const double over_a_ridge = least_fall(world, 16, 10);
    print_message("divergence falls %.0f-fold from rest, %.0f settled, %.0f at 30 m/s and %.0f over a ridge\n",
                  from_rest, settled, running, over_a_ridge);
    assert_between(fmin(fmin(from_rest, settled), fmin(running, over_a_ridge)), 10, HUGE_VAL);
    wlk_world_destroy(world);
}

// Upwind of a cylinder the flow is nearly a potential one: u - iw = 1 - R^2 / (x + iz)^2. The wake, which that
// lacks, makes the tower seem thicker. With no tower the difference would be 0.51.
TEST(the_wind_parts_before_a_tower_as_potential_flow_does) {
    const double radius_m = 10;
    wlk_world *world = windy_world(NULL, 64, 32, 2);
    for (int i = 0; i < 12; i++) {
        add_box(world, (wlk_point){0, 50, 0}, (float)radius_m, 50, (float)(radius_m * tan(0.1309)), 15 * i);
    }
    settle_at(world, 0, 0);
    double worst = 0;
    for (int ring = 0; ring < 3; ring++) {
        for (int spoke = -3; spoke <= 3; spoke++) {
            const double r = 14 + 5 * ring;
            const double angle = 0.35 * spoke;
            const wlk_point share = share_at(world, -r * cos(angle), 8, r * sin(angle));
            const double strength = radius_m * radius_m / (r * r);
            worst = fmax(worst, hypot(share.x - (1 - strength * cos(2 * angle)), share.z - strength * sin(2 * angle)));
        }
    }
    print_message("the worst difference is %.3f of the wind\n", worst);
    assert_between(worst, 0, 0.2);
    wlk_world_destroy(world);
}

// Linear potential flow over the ridge: u - 1 - iv = h L / (L + y + ix)^2, with y above the ground.
TEST(the_wind_speeds_up_over_a_gentle_ridge_as_linear_theory_says) {
    const double height_m = 6;
    const double half_m = 30;
    wlk_world *world = windy_world(NULL, 64, 16, 4);
    raise_ridge(world, (float)height_m, (float)half_m);
    settle_at(world, 0, 0);
    double worst = 0;
    for (int x = -60; x <= 60; x += 10) {
        for (int y = 2; y <= 18; y += 8) {
            const double depth = half_m + y;
            const double scale = height_m * half_m / pow(depth * depth + x * x, 2);
            const wlk_point share = share_at(world, x, y, 0);
            worst = fmax(worst, hypot(share.x - 1 - scale * (depth * depth - x * x), share.y + 2 * scale * depth * x));
        }
    }
    const double speed_up = share_at(world, 0, 2, 0).x - 1;
    const double in_theory = height_m * half_m / pow(half_m + 2, 2);
    print_message("the crest gains %.3f, and in theory %.3f; the worst difference is %.3f\n", speed_up, in_theory,
                  worst);
    assert_between(speed_up, 0.7 * in_theory, 1.1 * in_theory);
    assert_between(worst, 0, 0.07);
    wlk_world_destroy(world);
}

TEST(a_steep_ridge_has_a_calm_lee) {
    wlk_world *world = windy_world(NULL, 64, 16, 4);
    raise_ridge(world, 30, 30);
    settle_at(world, 0, 0);
    assert_between(speed_share_at(world, 0, 2, 0), 1.2, 1.9);
    assert_between(speed_share_at(world, 40, 2, 0), 0, 0.35);
    assert_between(speed_share_at(world, -40, 2, 0), 0.7, 1.3);
    wlk_world_destroy(world);
}

TEST(a_thin_wall_has_a_calm_lee_that_recovers_whichever_way_it_faces) {
    const double height_m = 8;
    for (int from_deg = 270; from_deg >= 135; from_deg -= 135) {
        wlk_world *world = windy_world(NULL, 64, 16, 4);
        assert_ok(wlk_world_set_number(world, "weather.wind_from_deg", from_deg));
        const double east = -sin(from_deg * 0.017453292519943295) * height_m;
        const double south = cos(from_deg * 0.017453292519943295) * height_m;
        add_box(world, (wlk_point){0.3, 0, 0.1}, 50, (float)height_m, 0.025f, -from_deg);
        settle_at(world, 5 * east, 5 * south);
        assert_between(speed_share_at(world, -6 * east, 2, -6 * south), 0.8, 1);
        assert_between(speed_share_at(world, 2 * east, 3 * height_m, 2 * south), 1.05, 1.6);
        assert_between(speed_share_at(world, east, 2, south), 0, 0.3);
        assert_between(speed_share_at(world, 3 * east, 2, 3 * south), 0, 0.4);
        assert_between(speed_share_at(world, 15 * east, 2, 15 * south), 0.6, 1);
        wlk_world_destroy(world);
    }
}

TEST(the_air_is_still_in_a_closed_hall_of_thin_walls) {
    wlk_world *world = windy_world(NULL, 32, 8, 4);
    assert_ok(wlk_world_set_number(world, "weather.gustiness", 0.6));
    add_box(world, (wlk_point){0, 9, 0}, 12, 0.025f, 12, 30);
    for (int side = 0; side < 4; side++) {
        const double turn = (30 + 90 * side) * 0.017453292519943295;
        add_box(world, (wlk_point){12 * cos(turn), 0, -12 * sin(turn)}, 0.025f, 9, 12, 30 + 90 * side);
    }
    settle_at(world, 0, 0);
    assert_between(speed_share_at(world, 0, 2, 0), 0, 0.02);
    assert_between(speed_share_at(world, 4, 4, -3), 0, 0.02);
    wlk_world_destroy(world);
}

TEST(the_field_blends_into_the_coarse_wind_at_its_edge) {
    wlk_world *world = windy_world(NULL, 32, 8, 4);
    add_box(world, (wlk_point){32, 0, 0}, 1, 12, 30, 0);
    settle_at(world, 0, 0);
    double last = speed_share_at(world, 44, 2, 0);
    assert_between(last, 0, 0.4);
    for (int x = 45; x <= 70; x++) {
        const double next = speed_share_at(world, x, 2, 0);
        assert_near(next, last, 0.1);
        last = next;
    }
    assert_near(speed_share_at(world, 62, 2, 0), 1, 1e-6);
    assert_near(speed_share_at(world, 36, 30, 0), 1, 1e-6);
    assert_near(speed_share_at(world, 1e7, 2, -1e7), 1, 1e-6);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(projection_cuts_divergence_at_least_tenfold),
        cmocka_unit_test(the_wind_parts_before_a_tower_as_potential_flow_does),
        cmocka_unit_test(the_wind_speeds_up_over_a_gentle_ridge_as_linear_theory_says),
        cmocka_unit_test(a_steep_ridge_has_a_calm_lee),
        cmocka_unit_test(a_thin_wall_has_a_calm_lee_that_recovers_whichever_way_it_faces),
        cmocka_unit_test(the_air_is_still_in_a_closed_hall_of_thin_walls),
        cmocka_unit_test(the_field_blends_into_the_coarse_wind_at_its_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
