// What a game's own clouds cost: their bakes, on one core, and the queries among them. Times are the processor's, and
// the best of several runs.
#include "measure.h"

#include <math.h>
#include <welkin/welkin.h>

enum {
    RUNS = 7,
    TICKS = 3 * WLK_TICKS_PER_SECOND,
    FINE = 128,
    QUERIES = 2000
};

static wlk_world *clear_world(void) {
    wlk_world *world = NULL;
    check(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 1}, &world));
    check(wlk_world_set(world, "weather.preset", "clear"));
    check(wlk_world_set(world, "weather.cloud_cover", "0"));
    return world;
}

static void print_bake(const char *name, wlk_cloud cloud) {
    double call_ms = HUGE_VAL;
    double tick_ms[TICKS];
    cloud.transition_s = 10;
    for (int run = 0; run < RUNS; run++) {
        wlk_world *world = clear_world();
        double start_ms = processor_ms();
        check(wlk_cloud_add(world, &cloud, NULL));
        call_ms = fmin(call_ms, processor_ms() - start_ms);
        for (int tick = 0; tick < TICKS; tick++) {
            start_ms = processor_ms();
            check(wlk_world_advance(world, 1.0 / WLK_TICKS_PER_SECOND));
            tick_ms[tick] = fmin(run ? tick_ms[tick] : HUGE_VAL, processor_ms() - start_ms);
        }
        wlk_world_destroy(world);
    }
    double all_ms = 0;
    double worst_ms = 0;
    double worst_pair_ms = 0; // at 60 frames a second, some frames hold two ticks
    for (int tick = 0; tick < TICKS; tick++) {
        all_ms += tick_ms[tick];
        worst_ms = fmax(worst_ms, tick_ms[tick]);
        worst_pair_ms = fmax(worst_pair_ms, tick_ms[tick] + (tick ? tick_ms[tick - 1] : 0));
    }
    printf("| %s | %.2f | %.1f | %.2f | %.2f |\n", name, call_ms, all_ms, worst_ms, worst_pair_ms);
}

static wlk_cloud blobs(uint32_t count) {
    static wlk_cloud_blob all[WLK_MOST_CLOUD_BLOBS];
    for (uint32_t i = 0; i < count; i++) {
        const float out_m = 300 * sqrtf((float)i);
        all[i] = (wlk_cloud_blob){
            {out_m * cosf(2.4f * (float)i), 200 + 90 * (float)(i % 5), out_m * sinf(2.4f * (float)i)}, {450, 400, 450}};
    }
    return (wlk_cloud){sizeof(wlk_cloud), WLK_CLOUD_BLOBS, {0, 1500, 0}, .blobs = all, .blob_count = count};
}

static wlk_cloud ring(uint32_t side) {
    static float densities[FINE * FINE * FINE];
    for (uint32_t i = 0; i < side * side * side; i++) {
        const uint32_t cell[] = {i % side, i / side / side, i / side % side};
        const float round = hypotf((float)cell[0] / (float)side - 0.5f, (float)cell[2] / (float)side - 0.5f);
        densities[i] = hypotf(round - 0.33f, 0.3f * ((float)cell[1] / (float)side - 0.5f)) < 0.13f ? 1.0f : 0.0f;
    }
    return (wlk_cloud){sizeof(wlk_cloud),
                       WLK_CLOUD_GRID,
                       {0, 1500, 0},
                       .densities = densities,
                       .voxels = {side, side, side},
                       .extent_m = {2000, 600, 2000}};
}

static void ask_the_air(const wlk_world *world, wlk_point spot) {
    check(wlk_air_at(world, spot, &(wlk_air){.size = sizeof(wlk_air)}));
}

static void ask_the_cloud(const wlk_world *world, wlk_point spot) {
    check(wlk_cloud_at(world, spot, &(wlk_cloud_sample){.size = sizeof(wlk_cloud_sample)}));
}

static void ask_the_light(const wlk_world *world, wlk_point spot) {
    spot.y = 2;
    check(wlk_illumination_at(world, spot, &(wlk_illumination){.size = sizeof(wlk_illumination)}));
}

static void look(const wlk_world *world, wlk_point spot) {
    check(wlk_transmittance(world, (wlk_segment){{-9000, 2, 0}, spot}, &(float){0}));
}

// At points all over the cloud's width, in and out of it.
static double query_us(const wlk_world *world, double width_m, void (*ask)(const wlk_world *, wlk_point)) {
    double best_ms = HUGE_VAL;
    for (int run = 0; run < RUNS; run++) {
        const double start_ms = processor_ms();
        for (int i = 0; i < QUERIES; i++) {
            ask(world,
                (wlk_point){width_m * (i % 41 - 20) / 40, 1600 + i % 7 * 0.04 * width_m, width_m * (i % 47 - 23) / 46});
        }
        best_ms = fmin(best_ms, processor_ms() - start_ms);
    }
    return 1e3 * best_ms / QUERIES;
}

static void print_queries(const char *name, wlk_world *world, double width_m) {
    check(wlk_world_settle(world));
    printf("| %s | %.2f | %.1f | %.1f | %.1f |\n", name, query_us(world, width_m, ask_the_air),
           query_us(world, width_m, ask_the_cloud), query_us(world, width_m, ask_the_light),
           query_us(world, width_m, look));
    wlk_world_destroy(world);
}

static wlk_world *world_with(wlk_cloud cloud) {
    wlk_world *world = clear_world();
    check(wlk_cloud_add(world, &cloud, NULL));
    return world;
}

static wlk_world *stormy_world(void) {
    wlk_world *world = clear_world();
    check(wlk_world_set(world, "weather.cloud_cover", "auto"));
    check(wlk_world_set(world, "weather.preset", "thunderstorm"));
    return world;
}

int main(void) {
    print_heads("Adding a cloud, in ms | The call | The whole bake | Its worst tick | Its worst two");
    print_bake("3 blobs", blobs(3));
    print_bake("64 blobs", blobs(WLK_MOST_CLOUD_BLOBS));
    print_bake("A grid of 16 cubed", ring(16));
    print_bake("A grid of 128 cubed", ring(FINE));
    const wlk_cloud tower = {sizeof tower,      WLK_CLOUD_CUMULONIMBUS, {0, 1500, 0},       .radius_m = 3000,
                             .height_m = 10000, .anvil_m = 8000,        .shear_ms = {12, 0}};
    print_heads("Among clouds, in µs | `wlk_air_at` | `wlk_cloud_at` | `wlk_illumination_at` | `wlk_transmittance`");
    print_queries("No cloud", clear_world(), 2000);
    print_queries("Among blobs", world_with(blobs(3)), 2000);
    print_queries("Round a cumulonimbus", world_with(tower), 12000);
    print_queries("In a thunderstorm", stormy_world(), 12000);
    return EXIT_SUCCESS;
}
