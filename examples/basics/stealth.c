// Whether a guard notices a thief, from the light on the thief and the air between them.
#include "check.h"
#include <welkin/welkin.h>

static const wlk_point GUARD = {0, 2, 0};
static const wlk_point THIEF = {300, 1, 0};

// The game's own rules.
static const float DIMMEST_LUX = 0.02f;
static const float FAINTEST_CONTRAST = 0.1f;

static void try_the_gate(wlk_world *world, const char *when, const char *time) {
    check(wlk_world_set(world, "clock.start", time));

    wlk_illumination light = {.size = sizeof light};
    float contrast = 0;
    check(wlk_illumination_at(world, THIEF, &light));
    check(wlk_transmittance(world, (wlk_segment){GUARD, THIEF}, &contrast));
    printf("%s: %s, at %.3f lux and a contrast of %.2f\n", when,
           light.lux > DIMMEST_LUX && contrast > FAINTEST_CONTRAST ? "seen" : "unseen", (double)light.lux,
           (double)contrast);
}

int main(void) {
    wlk_world *world = NULL;
    check(wlk_world_create(NULL, &world));
    check(wlk_world_set(world, "weather.preset", "clear"));

    try_the_gate(world, "At noon", "2026-10-26T12:00");
    try_the_gate(world, "Under a full moon", "2026-10-26T23:30");
    try_the_gate(world, "At new moon", "2026-11-09T23:30");

    // A zone has weather of its own: here, a marsh before the gate.
    const wlk_zone marsh = {.size = sizeof marsh,
                            .shape = WLK_ZONE_ELLIPSE,
                            .preset = "fog",
                            .center_m = {170, 0},
                            .half_extents_m = {120, 400},
                            .edge_m = 30};
    check(wlk_zone_add(world, &marsh, NULL));
    try_the_gate(world, "At noon, across the marsh", "2026-11-10T12:00");

    wlk_world_destroy(world);
    return EXIT_SUCCESS;
}
