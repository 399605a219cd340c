// A village's seer foretells the next rain, and it comes. Then a quest calls up a fog, and lets it go again.
#include "check.h"
#include <welkin/welkin.h>

enum {
    HOUR_S = 3600,
    WEEK_H = 7 * 24,
};

// Counts the dry hours, and ends the forecast at the first wet one.
static bool count_dry_hours(void *user, const wlk_outlook *outlook, const wlk_weather *weather) {
    (void)outlook;
    const bool dry = weather->precipitation_mm_h < 1;
    *(int *)user += dry;
    return dry;
}

static void report(const wlk_world *world, const char *when) {
    wlk_outlook outlook = {.size = sizeof outlook};
    wlk_weather weather = {.size = sizeof weather};
    check(wlk_world_outlook(world, &outlook));
    check(wlk_world_weather(world, &weather));
    printf("%s: %s%s, %.1f mm/h, and one sees %.0f m\n", when, outlook.forced ? "forced " : "", outlook.preset,
           (double)weather.precipitation_mm_h, (double)weather.visibility_m);
}

int main(void) {
    wlk_world *world = NULL;
    check(wlk_world_create(NULL, &world));
    check(wlk_world_set(world, "clock.start", "2026-10-12T08:00"));
    check(wlk_world_set(world, "clock.scale", "60")); // an hour of the calendar in each minute of play
    report(world, "At the inn");

    // A forecast changes nothing, and comes true unless the game steps in.
    int dry_hours = 0;
    check(wlk_world_forecast(world, HOUR_S, WEEK_H, count_dry_hours, &dry_hours));
    printf("The seer gives it %d hours until the rain\n", dry_hours);
    check(wlk_world_skip(world, dry_hours * HOUR_S)); // the player sleeps
    report(world, "On waking");

    // Transitions are in seconds of play. The climate runs on underneath.
    check(wlk_world_force_preset(world, "fog", 30));
    check(wlk_world_advance(world, 15));
    report(world, "Nearing the barrow");
    check(wlk_world_advance(world, 15));
    report(world, "At the barrow");

    check(wlk_world_release_weather(world, 60));
    check(wlk_world_advance(world, 60));
    report(world, "With the curse lifted");

    wlk_world_destroy(world);
    return EXIT_SUCCESS;
}
