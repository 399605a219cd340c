// What a winter on 512 by 512 cells of mountains costs to skip, and what a blizzard on them costs a frame.
#include "measure.h"

#include <welkin/welkin.h>

enum {
    FRAMES = 60 * 32,
};

static const double WINTER_S = 181 * 86400.0; // November to April

static wlk_world *mountains(uint32_t threads, const char *source, const char *name) {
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
    check(wlk_world_create(&(wlk_world_desc){sizeof(wlk_world_desc), threads, .settings = settings}, &world));
    wlk_settings_destroy(settings);
    return world;
}

static void time_winter(const char *source, const char *name, double seconds) {
    wlk_world *world = mountains(2, source, name);
    const double wall_start_ms = wall_ms();
    const double start_ms = processor_ms();
    check(wlk_world_skip(world, seconds));
    printf("%3.0f days of %-12s %6.2f s on two threads, %6.2f s of CPU\n", seconds / 86400, name, 1e-3 * (wall_ms() - wall_start_ms),
           1e-3 * (processor_ms() - start_ms));
    wlk_world_destroy(world);
}

static void time_frames(const char *preset) {
    wlk_world *world = mountains(1, "weather.preset", preset);
    double total_ms = 0;
    double worst_ms = 0;
    check(wlk_world_skip(world, 6 * 3600));
    for (int frame = 0; frame < FRAMES; frame++) {
        const double start_ms = processor_ms();
        check(wlk_world_advance(world, 1.0 / 60));
        const double frame_ms = processor_ms() - start_ms;
        total_ms += frame_ms;
        worst_ms = frame_ms > worst_ms ? frame_ms : worst_ms;
    }
    printf("A frame of %-12s %6.3f ms on one core, and %.2f ms at worst\n", preset, total_ms / FRAMES, worst_ms);
    wlk_world_destroy(world);
}

int main(void) {
    time_frames("rain");
    time_frames("blizzard");
    time_winter("weather.climate", "alpine", WINTER_S);
    time_winter("weather.preset", "blizzard", 86400);
    return EXIT_SUCCESS;
}
