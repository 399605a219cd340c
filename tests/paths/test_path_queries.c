// The queries, against a search of every leg and against known shapes.
#include "paths/roads.h"

#include "ground/paths/paths.h"

enum {
    MOST_ROUTES = 45,
    MOST_POINTS = 100
};

typedef struct network {
    wlk_world *world;
    double points_m[MOST_ROUTES][MOST_POINTS][2];
    wlk_path paths[MOST_ROUTES];
    wlk_path_id ids[MOST_ROUTES]; // 0 where there is none
    double origin_m, land_m;
    uint64_t thrown;
} network;

static double roll(network *roads, double low, double high) {
    return sample("paths", roads->thrown++, low, high);
}

// Some wander, some zigzag, and some repeat a point.
static void plan_route(network *roads, int index, uint32_t count) {
    const double leg_m = roads->land_m * pow(10, roll(roads, -3, -1));
    const double turn = roll(roads, 0, 1) < 0.2 ? 3 : 0.4;
    double x = roads->origin_m + roll(roads, 0, roads->land_m);
    double z = -roads->origin_m + roll(roads, 0, roads->land_m);
    double heading = roll(roads, 0, 7);
    for (uint32_t i = 0; i < count; i++) {
        const double step_m = i > 1 && roll(roads, 0, 1) < 0.05 ? 0 : leg_m;
        heading += roll(roads, -turn, turn);
        roads->points_m[index][i][0] = x += step_m * cos(heading);
        roads->points_m[index][i][1] = z += step_m * sin(heading);
    }
    roads->paths[index] = path_through(roads->points_m[index][0], count, (wlk_path_kind)(1 + index % 4),
                                       (float)pow(10, roll(roads, -0.9, 1.3)));
}

static double to_leg_m(const double *a, const double *b, double x, double z) {
    const bool before = (x - a[0]) * (b[0] - a[0]) + (z - a[1]) * (b[1] - a[1]) <= 0;
    const bool after = (x - b[0]) * (a[0] - b[0]) + (z - b[1]) * (a[1] - b[1]) <= 0;
    if (before || after) {
        const double *end = before ? a : b;
        return sqrt((x - end[0]) * (x - end[0]) + (z - end[1]) * (z - end[1]));
    }
    return fabs((x - a[0]) * (b[1] - a[1]) - (z - a[1]) * (b[0] - a[0])) / hypot(b[0] - a[0], b[1] - a[1]);
}

static double to_route_m(const wlk_path *path, double x, double z) {
    double least_m = HUGE_VAL;
    for (size_t i = 0; i + 1 < path->point_count; i++) {
        least_m = fmin(least_m, to_leg_m(path->points_m + 2 * i, path->points_m + 2 * i + 2, x, z));
    }
    return least_m;
}

static void assert_exact_at(const network *roads, double x, double z) {
    double least_m = HUGE_VAL;
    int winner = 0;
    for (int i = 0; i < MOST_ROUTES; i++) {
        const wlk_path *path = &roads->paths[i];
        const double edge_m = roads->ids[i] ? to_route_m(path, x, z) - (double)path->half_width_m : HUGE_VAL;
        winner = edge_m < least_m ? i : winner;
        least_m = fmin(edge_m, least_m);
    }
    const wlk_path *path = &roads->paths[winner];
    const wlk_nearest_path nearest = nearest_to(roads->world, x, z);
    assert_near(nearest.edge_m, least_m, 1e-7);
    assert_int_equal(nearest.id, roads->ids[winner]);
    assert_int_equal(nearest.kind, path->kind);
    assert_near(to_route_m(path, nearest.x, nearest.z), 0, 1e-7);
    assert_near(hypot(nearest.x - x, nearest.z - z), least_m + (double)path->half_width_m, 1e-7);
    bool is_on = false;
    assert_ok(wlk_is_on_path(roads->world, x, z, &is_on));
    assert_int_equal(is_on, least_m <= 0);
    const wlk_path_surface surface = path_at(roads->world, x, z);
    assert_true(least_m > 0 || (surface.coverage == 1 && surface.id == nearest.id));
    assert_true(least_m < 0.3 || (surface.coverage == 0 && surface.id == 0 && surface.kind == 0));
}

// From a few centimetres off a route to far outside the index.
static void assert_exact(network *roads, int routes, int places) {
    for (int i = 0; i < places; i++) {
        const int index = (int)roll(roads, 0, routes);
        const double *point = roads->points_m[index][(int)roll(roads, 0, roads->paths[index].point_count)];
        const double away_m = roads->land_m * pow(10, roll(roads, -4, 2.3));
        const double bearing = roll(roads, 0, 7);
        assert_exact_at(roads, point[0] + away_m * cos(bearing), point[1] + away_m * sin(bearing));
    }
}

TEST(queries_agree_with_a_search_of_every_leg_through_changes) {
    static const double LANDS_M[][2] = {{0, 3000}, {0, 60}, {6.4e6, 500}, {-9e6, 40000}};
    static network roads;
    const int routes = 14;
    for (size_t land = 0; land < COUNT_OF(LANDS_M); land++) {
        roads = (network){default_world(), .origin_m = LANDS_M[land][0], .land_m = LANDS_M[land][1], roads.thrown};
        for (int i = 0; i < routes; i++) {
            plan_route(&roads, i, (uint32_t)roll(&roads, 2, 60));
            roads.ids[i] = add_path(roads.world, roads.paths[i]);
        }
        assert_exact(&roads, routes, 2500);
        for (int i = 0; i < routes; i += 3) {
            plan_route(&roads, i, (uint32_t)roll(&roads, 2, 60));
            assert_ok(wlk_path_change(roads.world, roads.ids[i], &roads.paths[i]));
            assert_ok(wlk_path_remove(roads.world, roads.ids[i + 1]));
            roads.ids[i + 1] = 0;
            assert_exact(&roads, routes, 200);
        }
        wlk_world_destroy(roads.world);
    }
}

// Against a search of the routes, which an empty index makes.
static void assert_index_changes_no_bit(network *roads, int places) {
    const path_network *paths = wlk_paths_of(roads->world);
    for (int i = 0; i < places; i++) {
        const route *path = &paths->routes.all[(int)roll(roads, 0, paths->routes.count)];
        const path_point point = path->points[(int)roll(roads, 0, path->point_count)];
        const double away_m = roads->land_m * pow(10, roll(roads, -3, 1));
        const path_point place = {point.x + roll(roads, -away_m, away_m), point.z + roll(roads, -away_m, away_m)};
        leg found[2];
        const double edge_m = wlk_path_index_find(&paths->index, &paths->routes, place, &found[0]);
        const double searched_m = wlk_path_index_find(&(path_index){0}, &paths->routes, place, &found[1]);
        assert_near(edge_m, searched_m, 0);
        assert_memory_equal(&found[0], &found[1], sizeof found[0]);
    }
}

TEST(changes_within_the_routes_bounds_leave_no_trace_in_the_index) {
    static const double FRAME_M[] = {-4000, -4000, 7000, -4000, 7000, 7000};
    static network roads = {.land_m = 3000};
    const int routes = 20;
    roads.world = default_world();
    add_path(roads.world, path_through(FRAME_M, 3, WLK_PATH_EARTH, 1));
    for (int change = 0; change < 100; change++) {
        const int i = (int)roll(&roads, 0, routes);
        plan_route(&roads, i, (uint32_t)roll(&roads, 2, 60));
        if (!roads.ids[i]) {
            roads.ids[i] = add_path(roads.world, roads.paths[i]);
        } else if (change % 3) {
            assert_ok(wlk_path_change(roads.world, roads.ids[i], &roads.paths[i]));
        } else {
            assert_ok(wlk_path_remove(roads.world, roads.ids[i]));
            roads.ids[i] = 0;
        }
        assert_index_changes_no_bit(&roads, 1000);
    }
    wlk_world_destroy(roads.world);
}

TEST(a_large_network_gives_the_same_bits_before_and_after_it_is_indexed) {
    static network roads = {.land_m = 2000};
    static wlk_nearest_path before[400];
    const int routes = 45;
    roads.world = default_world();
    assert_ok(wlk_world_set(roads.world, "storms.enabled", "false"));
    for (int i = 0; i < routes; i++) {
        plan_route(&roads, i, MOST_POINTS);
        roads.ids[i] = add_path(roads.world, roads.paths[i]);
    }
    for (size_t i = 0; i < COUNT_OF(before); i++) {
        before[i] = nearest_to(roads.world, sample("x", i, 0, 2000), sample("z", i, 0, 2000));
    }
    assert_null(wlk_paths_of(roads.world)->index.nodes);
    assert_ok(wlk_world_advance(roads.world, 0));
    assert_non_null(wlk_paths_of(roads.world)->index.nodes);
    for (size_t i = 0; i < COUNT_OF(before); i++) {
        const wlk_nearest_path after = nearest_to(roads.world, sample("x", i, 0, 2000), sample("z", i, 0, 2000));
        assert_memory_equal(&after, &before[i], sizeof after);
    }
    assert_exact(&roads, routes, 400);
    wlk_world_destroy(roads.world);
}

TEST(of_many_paths_that_coincide_the_first_is_found) {
    static const double POINTS_M[] = {0, 0, 30, 10, 50, -20};
    wlk_world *world = default_world();
    const wlk_path_id first = add_path(world, path_through(POINTS_M, 3, WLK_PATH_STONE, 1));
    for (int i = 0; i < 20; i++) {
        add_path(world, path_through(POINTS_M, 3, WLK_PATH_EARTH, 1));
    }
    for (uint64_t i = 0; i < 300; i++) {
        assert_int_equal(nearest_to(world, sample("x", i, -50, 100), sample("z", i, -50, 50)).id, first);
    }
    wlk_world_destroy(world);
}

TEST(a_road_has_a_verge_and_ruts_at_a_cars_gauge) {
    static const double POINTS_M[] = {0, -50, 0, 50};
    wlk_world *world = default_world();
    assert_true(nearest_to(world, 0, 0).id == 0 && isinf(nearest_to(world, 0, 0).edge_m));
    wlk_path path = path_through(POINTS_M, 2, WLK_PATH_GRAVEL, 1.5f);
    const wlk_path_id id = add_path(world, path);
    const wlk_path_surface rut = path_at(world, -0.75, 3);
    assert_true(rut.kind == WLK_PATH_GRAVEL && rut.half_width_m == 1.5f && rut.rut_depth_m == 0.05f && rut.in_rut == 1);
    assert_near(path_at(world, 0.75, 3).in_rut, 1, 0);
    assert_between(path_at(world, 1, 3).in_rut, 0.2, 0.8);
    assert_near(path_at(world, 0, 3).in_rut + path_at(world, 1.4, 3).in_rut, 0, 0);
    assert_near(path_at(world, 1.65, 3).coverage, 0.5, 1e-5);
    assert_near(path_at(world, 0, 50.75).in_rut, 0, 0); // they do not turn round its end
    assert_near(path_at(world, 0.75, -50.75).in_rut, 1, 0);
    path.half_width_m = 0.35f;
    assert_ok(wlk_path_change(world, id, &path));
    assert_near(path_at(world, 0, 3).in_rut, 1, 0);
    path.rut_depth_m = 0;
    assert_ok(wlk_path_change(world, id, &path));
    assert_near(path_at(world, 0, 3).in_rut, 0, 0);
    wlk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_agree_with_a_search_of_every_leg_through_changes),
        cmocka_unit_test(changes_within_the_routes_bounds_leave_no_trace_in_the_index),
        cmocka_unit_test(a_large_network_gives_the_same_bits_before_and_after_it_is_indexed),
        cmocka_unit_test(of_many_paths_that_coincide_the_first_is_found),
        cmocka_unit_test(a_road_has_a_verge_and_ruts_at_a_cars_gauge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
