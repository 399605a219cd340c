// A second passes in a world, with the core alone.
#include <stdio.h>
#include <welkin/welkin.h>

int main(void) {
    wlk_world *world = NULL;
    wlk_clocks clocks = {.size = sizeof clocks};
    if (wlk_world_create(NULL, &world) || wlk_world_advance(world, 1.0) || wlk_world_clocks(world, &clocks)) {
        puts(wlk_error_message());
    }
    wlk_world_destroy(world);
    return clocks.ticks == WLK_TICKS_PER_SECOND ? 0 : 1;
}
