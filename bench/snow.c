// What a winter on 512 by 512 cells of mountains costs to skip.
#include "measure.h"

#include <welkin/welkin.h>

static const double WINTER_S = 181 * 86400.0; // November to April

static wlk_world *mountains(const char *source, const char *name) {
    const char *const pairs[][2] = {
        {"terrain.kind", "mountains"}, {"terrain.resolution", "512"}, {"clock.start", "2026-11-01T00:00"},
        {"storms.enabled", "false"},   {"water.enabled", "false"},    {source, name},
    };
    wlk_settings *settings = NULL;
    wlk_world *world = NULL;
    check(wlk_settings_create(NULL, &settings));
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        check(wlk_settings_set(settings, pairs[i][0], pairs[i][1]));
    }
    check(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), .threads = 2, .settings = settings}, &world));
    wlk_settings_destroy(settings);
    return world;
}

static void time_winter(const char *source, const char *name, double seconds) {
    wlk_world *world = mountains(source, name);
    const double wall_start_ms = wall_ms();
    const double start_ms = processor_ms();
    check(wlk_world_skip(world, seconds));
    printf("| `%s`, for %.0f h | %.2f | %.2f |\n", name, seconds / 3600, 1e-3 * (wall_ms() - wall_start_ms),
           1e-3 * (processor_ms() - start_ms));
    wlk_world_destroy(world);
}

int main(void) {
    print_heads("Skipped on 512² cells of mountains | On two threads, s | Processor time, s");
    time_winter("weather.climate", "alpine", WINTER_S);
    time_winter("weather.preset", "blizzard", 86400);
    return EXIT_SUCCESS;
}
