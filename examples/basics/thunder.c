// Events: a storm arrives, lightning strikes, and its thunder reaches the player later.
#include "check.h"
#include <welkin/welkin.h>

enum {
    FRAMES_A_SECOND = 60,
    SECONDS = 45,
};

static void handle(const wlk_event *event) {
    const double at_s = (double)event->tick / WLK_TICKS_PER_SECOND;
    switch (event->kind) {
    case WLK_EVENT_WEATHER_BEGINS:
        printf("%4.1f s: the weather turns to %s\n", at_s, event->name);
        break;
    case WLK_EVENT_STRIKE:
        printf("%4.1f s: %s at %.0f m east, %.0f m south\n", at_s,
               event->strike_kind == WLK_STRIKE_GROUND ? "a bolt" : "a flash", event->position.x, event->position.z);
        break;
    case WLK_EVENT_THUNDER:
        printf("%4.1f s: thunder from %.0f m, at %.0f dB, for %.0f s\n", at_s, (double)event->distance_m,
               (double)event->loudness_db, (double)event->rumble_s);
        break;
    default: // later releases add kinds
        break;
    }
}

int main(void) {
    const wlk_point player = {0, 2, 0};
    wlk_world *world = NULL;
    check(wlk_world_create(NULL, &world));
    check(wlk_world_set_listener(world, &player)); // again whenever the player moves
    check(wlk_world_force_preset(world, "thunderstorm", 5));

    // The storm has strikes of its own. This one is the game's.
    check(wlk_world_strike(world, &(wlk_strike){sizeof(wlk_strike), WLK_STRIKE_GROUND, .at_m = {1000, 0}}));

    for (int frame = 0; frame < SECONDS * FRAMES_A_SECOND; frame++) {
        check(wlk_world_advance(world, 1.0 / FRAMES_A_SECOND));
        for (wlk_event event = {.size = sizeof event}; wlk_world_poll(world, &event) == WLK_OK;) {
            handle(&event);
        }
    }

    // What goes on and on is no event, but a level for a loop in the mixer.
    wlk_sound sound = {.size = sizeof sound};
    check(wlk_sound_at(world, player, &sound));
    printf("Gains: rain %.2f, wind %.2f\n", (double)sound.rain, (double)sound.wind);

    wlk_world_destroy(world);
    return EXIT_SUCCESS;
}
