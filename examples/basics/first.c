#include <stdio.h>
#include <welkin/welkin.h>

int main(void) {
    wlk_world *world = NULL;
    if (wlk_world_create(NULL, &world) || wlk_world_set(world, "weather.climate", "alpine") ||
        wlk_world_set(world, "clock.start", "2026-11-01T12:00")) {
        (void)fprintf(stderr, "%s\n", wlk_error_message());
        return 1;
    }
    for (int day = 30; day <= 90; day += 30) {
        wlk_air air = {.size = sizeof air};
        wlk_surface ground = {.size = sizeof ground};
        wlk_world_skip(world, 30 * 86400); // a game calls wlk_world_advance() in each frame
        wlk_air_at(world, (wlk_point){0, 2, 0}, &air);
        wlk_surface_at(world, 0, 0, &ground);
        printf("Day %d: %.1f C, %.2f m of snow\n", day, (double)air.temperature_c, (double)ground.snow_depth_m);
    }
    wlk_world_destroy(world);
}
