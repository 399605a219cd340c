// A game server's view of Welkin: the weather and the sun through one day, with no GPU.
// Usage: server [PRESET], such as: server snow
#include "check.h"
#include <welkin/welkin.h>

int main(int count, char **arguments) {
    wlk_world *world = NULL;
    check(wlk_world_create(NULL, &world));
    check(wlk_world_set(world, "weather.preset", count > 1 ? arguments[1] : "fair"));
    check(wlk_world_set(world, "clock.start", "2026-06-21T00:00"));
    check(wlk_world_set_number(world, "clock.scale", 3600)); // an hour of the game's day in each second

    for (int hour = 0; hour < 24; hour += 3) {
        wlk_weather weather = {.size = sizeof weather};
        wlk_sun sun = {.size = sizeof sun};
        check(wlk_world_weather(world, &weather));
        check(wlk_world_sun(world, &sun));
        printf("%02d:00  sun %5.1f deg  %5.1f C  wind %4.1f m/s  guards see %.0f m\n", hour, sun.elevation_deg,
               (double)weather.temperature_c, (double)weather.wind_speed_ms, (double)weather.visibility_m);
        check(wlk_world_advance(world, 3));
    }
    wlk_world_destroy(world);
    return EXIT_SUCCESS;
}
