// What paths cost on one core: to ask about and to change. Times are the processor's, and the best of several runs.
#include "measure.h"

#include <math.h>
#include <welkin/welkin.h>

enum {
    ROUTES = 40,
    FEWEST_POINTS = 30,
    MOST_POINTS = 60,
    PLACES = 20000, // too many for the branch predictor to learn
    RUNS = 15,
    CHANGES = 6, // of each route
};

static const double LAND_M = 4000, LEG_M = 40;

typedef struct network {
    wlk_world *world;
    double points_m[ROUTES][MOST_POINTS][2];
    wlk_path paths[ROUTES];
    uint64_t dice;
} network;

static double roll(network *roads, double low, double high) {
    roads->dice = roads->dice * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(roads->dice >> 11) * 0x1p-53;
}

static void lay_route(network *roads, int index) {
    const uint32_t count = (uint32_t)roll(roads, FEWEST_POINTS, MOST_POINTS + 1);
    double x = roll(roads, 0, LAND_M);
    double z = roll(roads, 0, LAND_M);
    double heading = roll(roads, 0, 6.28);
    for (uint32_t i = 0; i < count; i++) {
        heading += roll(roads, -0.35, 0.35);
        roads->points_m[index][i][0] = x += LEG_M * cos(heading);
        roads->points_m[index][i][1] = z += LEG_M * sin(heading);
    }
    roads->paths[index] = (wlk_path){sizeof(wlk_path),
                                     (wlk_path_kind)(1 + index % 4),
                                     (float)roll(roads, 0.35, 3),
                                     0.05f,
                                     roads->points_m[index][0],
                                     .point_count = count};
    check(wlk_path_add(roads->world, &roads->paths[index], NULL));
}

static void ask_the_surface(const wlk_world *world, const double *place) {
    check(wlk_path_surface_at(world, place[0], place[1], &(wlk_path_surface){.size = sizeof(wlk_path_surface)}));
}

static void ask_the_nearest(const wlk_world *world, const double *place) {
    check(wlk_nearest_path_at(world, place[0], place[1], &(wlk_nearest_path){.size = sizeof(wlk_nearest_path)}));
}

static void ask_if_on(const wlk_world *world, const double *place) {
    check(wlk_is_on_path(world, place[0], place[1], &(bool){false}));
}

static double thousand_ms(const wlk_world *world, double (*places)[2], void (*ask)(const wlk_world *, const double *)) {
    double best_ms = HUGE_VAL;
    for (int run = 0; run < RUNS; run++) {
        const double start_ms = processor_ms();
        for (int i = 0; i < PLACES; i++) {
            ask(world, places[i]);
        }
        best_ms = fmin(best_ms, processor_ms() - start_ms);
    }
    return best_ms * 1000 / PLACES;
}

// At places up to so far east and south of a route's centre line.
static void print_queries(network *roads, const char *name, double spread_m) {
    static double places[PLACES][2];
    for (int i = 0; i < PLACES; i++) {
        const int index = (int)roll(roads, 0, ROUTES);
        const int point = (int)roll(roads, 0, roads->paths[index].point_count - 1);
        const double share = roll(roads, 0, 1);
        for (int axis = 0; axis < 2; axis++) {
            places[i][axis] = (1 - share) * roads->points_m[index][point][axis] +
                              share * roads->points_m[index][point + 1][axis] + roll(roads, -spread_m, spread_m);
        }
    }
    printf("| %s | %.3f | %.3f | %.3f |\n", name, thousand_ms(roads->world, places, ask_the_surface),
           thousand_ms(roads->world, places, ask_the_nearest), thousand_ms(roads->world, places, ask_if_on));
}

// Moves the route's first point east and back again.
static double change_ms(network *roads, int index, double by_m) {
    double best_ms = HUGE_VAL;
    for (int run = 0; run < CHANGES; run++) {
        roads->points_m[index][0][0] += run % 2 ? -by_m : by_m;
        const double start_ms = processor_ms();
        check(wlk_path_change(roads->world, (wlk_path_id)index + 1, &roads->paths[index]));
        best_ms = fmin(best_ms, processor_ms() - start_ms);
    }
    return best_ms;
}

static void print_changes(network *roads) {
    double routes_ms[ROUTES];
    for (int i = 0; i < ROUTES; i++) {
        routes_ms[i] = change_ms(roads, i, 5);
    }
    qsort(routes_ms, ROUTES, sizeof routes_ms[0], by_size);
    print_heads("Changing 40 routes | ms");
    printf("| The median route | %.1f |\n| One that moves their bounds | %.1f |\n", routes_ms[ROUTES / 2],
           change_ms(roads, 0, 2 * LAND_M));
}

int main(void) {
    static network roads;
    check(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1}, &roads.world));
    for (int i = 0; i < ROUTES; i++) {
        lay_route(&roads, i);
    }
    print_heads("Among 40 routes, in µs | `wlk_path_surface_at` | `wlk_nearest_path_at` | `wlk_is_on_path`");
    print_queries(&roads, "On a route", 0.2);
    print_queries(&roads, "Within 20 m", 20);
    print_queries(&roads, "Within 1 km", 1000);
    print_queries(&roads, "Within 50 km", 50000);
    print_changes(&roads);
    wlk_world_destroy(roads.world);
    return EXIT_SUCCESS;
}
