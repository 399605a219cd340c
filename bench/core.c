// What the core costs a game server, through the public headers alone. Times are the processor's, and the best of
// several runs, so that other work on the machine counts for little.
#include "measure.h"
#include "tally.h"

#include <math.h>
#include <welkin/air.h>
#include <welkin/save.h>
#include <welkin/sight.h>

#define RUNS 7
#define HOUR_S 3600.0
#define YEAR_H 8760
#define FORECAST_H 240
#define QUERIES 1000000
#define SIGHTS 10000

static void skip_a_year(wlk_world *world) {
    for (int hour = 0; hour < YEAR_H; hour++) {
        check(wlk_world_skip(world, HOUR_S));
    }
}

// Over a square kilometre, and up to 500 m high.
static void query_the_air(wlk_world *world) {
    wlk_air air = {.size = sizeof air};
    for (int i = 0; i < QUERIES; i++) {
        int row = i / 1000;
        check(wlk_air_at(world, (wlk_point){i % 1000, 1 + i % 499, row}, &air));
    }
}

static void settle_a_fair_afternoon(wlk_world *world) {
    wlk_time time = 0;
    check(wlk_time_parse("2026-06-21T15:00Z", 0, &time));
    check(wlk_world_set_time(world, time));
    check(wlk_world_set(world, "weather.preset", "fair"));
    check(wlk_world_settle(world));
}

// Over a hundred square kilometres, so as to meet many clouds.
static wlk_point spot(int i) {
    int row = i / 100;
    return (wlk_point){100.0 * (i % 100), 2, 100.0 * row};
}

static void query_the_light(wlk_world *world) {
    wlk_illumination light = {.size = sizeof light};
    for (int i = 0; i < SIGHTS; i++) {
        check(wlk_illumination_at(world, spot(i), &light));
    }
}

static void look(wlk_world *world, wlk_point toward, int batch) {
    static wlk_segment segments[SIGHTS];
    static float transmittances[SIGHTS];
    for (int i = 0; i < SIGHTS; i++) {
        const wlk_point from = spot(i);
        segments[i] = (wlk_segment){from, {from.x + toward.x, from.y + toward.y, from.z + toward.z}};
    }
    for (int i = 0; i < SIGHTS; i += batch) {
        check(wlk_transmittances(world, segments + i, (uint32_t)batch, transmittances + i));
    }
}

static const wlk_point ALONG_THE_GROUND = {300, 10, 0};
static const wlk_point THROUGH_THE_CLOUDS = {4000, 4000, 0};

static void look_low(wlk_world *world) {
    look(world, ALONG_THE_GROUND, 1);
}

static void look_low_at_once(wlk_world *world) {
    look(world, ALONG_THE_GROUND, SIGHTS);
}

static void look_high(wlk_world *world) {
    look(world, THROUGH_THE_CLOUDS, 1);
}

static void look_high_at_once(wlk_world *world) {
    look(world, THROUGH_THE_CLOUDS, SIGHTS);
}

static bool hear(void *user, const wlk_outlook *outlook, const wlk_weather *weather) {
    (void)user;
    (void)outlook;
    (void)weather;
    return true;
}

static void forecast(wlk_world *world) {
    check(wlk_world_forecast(world, HOUR_S, FORECAST_H + 1, hear, NULL));
}

// `prepare` may be null, and is not timed.
static double best_time_s(void (*prepare)(wlk_world *world), void (*work)(wlk_world *world)) {
    double best_s = HUGE_VAL;
    for (int run = 0; run < RUNS; run++) {
        wlk_world *world = NULL;
        check(wlk_world_create(NULL, &world));
        if (prepare) {
            prepare(world);
        }
        double start_ms = processor_ms();
        work(world);
        best_s = fmin(best_s, 1e-3 * (processor_ms() - start_ms));
        wlk_world_destroy(world);
    }
    return best_s;
}

static void print_row(const char *what, double value, const char *unit, double target) {
    printf("| %s | %.3g %s |", what, value, unit);
    if (target > 0) {
        printf(" %g %s", target, unit);
    }
    puts(" |");
}

static void print_sight(const char *what, void (*work)(wlk_world *world)) {
    print_row(what, 1e6 * best_time_s(settle_a_fair_afternoon, work) / SIGHTS, "µs", 0);
}

// After a year, when the history is full.
static void print_sizes(void) {
    byte_tally count = {0};
    const wlk_world_desc desc = {.size = sizeof desc, .allocator = {allocate_counted, release_counted, &count}};
    wlk_world *world = NULL;
    wlk_bytes snapshot = {0};
    check(wlk_world_create(&desc, &world));
    check(wlk_world_set(world, "storms.enabled", "false"));
    skip_a_year(world);
    check(wlk_world_advance(world, HOUR_S));
    print_row("A world without terrain or storms, at most", (double)count.most / 1000, "kB", 1000);
    check(wlk_world_save(world, &snapshot));
    print_row("Its snapshot after a year", (double)snapshot.count / 1000, "kB", 4);
    wlk_release(&desc.allocator, snapshot.data);
    wlk_world_destroy(world);
}

int main(void) {
    print_heads("The core | Measured | Target");
    print_row("A year skipped hour by hour", 1e3 * best_time_s(NULL, skip_a_year), "ms", 50);
    print_row("A query of the air", 1e9 * best_time_s(NULL, query_the_air) / QUERIES, "ns", 200);
    print_row("A forecast of 240 hours", 1e3 * best_time_s(NULL, forecast), "ms", 0);
    print_sight("A query of the light", query_the_light);
    print_sight("A line of sight along the ground", look_low);
    print_sight("The same in a batch", look_low_at_once);
    print_sight("A line of sight through the clouds", look_high);
    print_sight("The same in a batch", look_high_at_once);
    print_sizes();
    return EXIT_SUCCESS;
}
