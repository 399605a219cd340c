// What the storms cost one core, through the public headers alone. Times are the processor's, and the best of several
// runs, so that other work on the machine counts for little.
#include "measure.h"

#include <math.h>
#include <welkin/welkin.h>

#define RUNS 5
#define SIDE 256
#define STEP_S (4.0 / 6) // of motion time, at the default pace
#define STEPS 150
#define FRAMES 3600
#define QUERIES 250000

typedef struct sky {
    const char *name, *preset, *terrain;
    bool has_front;
} sky;

static wlk_world *world_under(const sky *given) {
    wlk_world *world = NULL;
    check(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1}, &world));
    check(wlk_world_set(world, "weather.preset", given->preset));
    check(wlk_world_set(world, "water.enabled", "false"));
    check(wlk_world_set(world, "terrain.resolution", "128"));
    check(wlk_world_set(world, "terrain.kind", given->terrain));
    if (given->has_front) {
        check(wlk_front_add(world, &(wlk_front){sizeof(wlk_front), WLK_FRONT_COLD, {0, 0}, 110, 12, 1, 5000}, NULL));
    }
    return world;
}

// Every run does the same work in the same frame, so each frame keeps its best time.
static void time_frames(wlk_world *world, double frames_ms[FRAMES], bool is_first_run) {
    for (int frame = 0; frame < FRAMES; frame++) {
        const double start_ms = processor_ms();
        check(wlk_world_advance(world, 1.0 / 60));
        const double taken_ms = processor_ms() - start_ms;
        frames_ms[frame] = is_first_run ? taken_ms : fmin(frames_ms[frame], taken_ms);
    }
}

static double worst_ms(const double frames_ms[FRAMES]) {
    double worst = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        worst = fmax(worst, frames_ms[frame]);
    }
    return worst;
}

static wlk_status step(wlk_world *world) {
    return wlk_world_advance(world, STEPS * STEP_S);
}

static wlk_status query_the_air(wlk_world *world) {
    wlk_air air = {.size = sizeof air};
    for (int i = 0; i < QUERIES; i++) {
        const int row = i / 500;
        check(wlk_air_at(world, (wlk_point){20.0 * (i % 500), 1 + i % 499, 20.0 * row}, &air));
    }
    return WLK_OK;
}

static wlk_status take_checksum(wlk_world *world) {
    uint64_t checksum = 0;
    return wlk_world_checksum(world, &checksum);
}

static wlk_status draw_radar(wlk_world *world) {
    static float values[SIDE * SIDE];
    const wlk_map_area area = {sizeof area, SIDE, SIDE, 0, {0, 0}, {65536, 65536}};
    return wlk_storm_map(world, WLK_STORM_REFLECTIVITY, &area, values);
}

static void keep_best(double *best_ms, wlk_status (*work)(wlk_world *world), wlk_world *world) {
    const double start_ms = processor_ms();
    check(work(world));
    *best_ms = fmin(*best_ms, processor_ms() - start_ms);
}

static void measure(const sky *given) {
    static double waking_ms[FRAMES];
    static double frames_ms[FRAMES];
    double settle_ms = HUGE_VAL;
    double steps_ms = HUGE_VAL;
    double queries_ms = HUGE_VAL;
    double checksum_ms = HUGE_VAL;
    double radar_ms = HUGE_VAL;
    for (int run = 0; run < RUNS; run++) {
        wlk_world *world = world_under(given);
        time_frames(world, waking_ms, run == 0);
        keep_best(&settle_ms, wlk_world_settle_shared, world);
        time_frames(world, frames_ms, run == 0);
        keep_best(&steps_ms, step, world);
        keep_best(&queries_ms, query_the_air, world);
        keep_best(&checksum_ms, take_checksum, world);
        keep_best(&radar_ms, draw_radar, world);
        wlk_world_destroy(world);
    }
    printf("| %s | %.0f | %.2f | %.2f | %.0f | %.0f | %.2f | %.1f |\n", given->name,
           1e-3 * SIDE * SIDE * STEPS / steps_ms, worst_ms(frames_ms), worst_ms(waking_ms), settle_ms,
           1e6 * queries_ms / QUERIES, checksum_ms, radar_ms);
}

int main(void) {
    print_heads("Storms | Million cells a second | Worst frame, ms | While they wake | Settling, ms | A query of the "
                "air, ns | A checksum, ms | A radar map, ms");
    measure(&(sky){"Scattered storms over level ground", "convective", "none", false});
    measure(&(sky){"A thunderstorm and a cold front over mountains", "thunderstorm", "mountains", true});
    return EXIT_SUCCESS;
}
