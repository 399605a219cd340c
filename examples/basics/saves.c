// A world is saved half way into a change of weather. Loaded into another, it goes on to the very same bits.
// The bytes can go inside a game's own save. welkin-io has wlk_world_save_file() for a file of their own.
#include "check.h"
#include <welkin/welkin.h>

static uint64_t play_on(wlk_world *world, const char *who) {
    wlk_surface surface = {.size = sizeof surface};
    uint64_t checksum = 0;
    check(wlk_world_advance(world, 120));
    check(wlk_surface_at(world, 0, 0, &surface));
    check(wlk_world_checksum(world, &checksum));
    printf("%s: wetness %.3f, checksum %016llx\n", who, (double)surface.wetness, (unsigned long long)checksum);
    return checksum;
}

int main(void) {
    wlk_world *played = NULL;
    check(wlk_world_create(NULL, &played));
    check(wlk_world_set(played, "seed", "42"));
    check(wlk_world_force_preset(played, "rain", 60));
    check(wlk_world_advance(played, 30));

    wlk_bytes save;
    check(wlk_world_save(played, &save)); // its settings too
    printf("The save has %zu bytes\n", save.count);

    wlk_world *loaded = NULL;
    check(wlk_world_create(NULL, &loaded));
    check(wlk_world_load(loaded, save.data, save.count));

    // A damaged save is refused, and the world stays as it was.
    if (wlk_world_load(loaded, save.data, save.count / 2) != WLK_OK) {
        printf("Half of it is refused: %s\n", wlk_error_message());
    }
    wlk_release(NULL, save.data);

    const uint64_t checksum = play_on(played, "Played");
    const bool same = play_on(loaded, "Loaded") == checksum;
    puts(same ? "They are the same" : "They differ");

    wlk_world_destroy(loaded);
    wlk_world_destroy(played);
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
