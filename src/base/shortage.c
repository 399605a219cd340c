#include "base/shortage.h"

const wlk_system wlk_shortage_system = {.state_bytes = sizeof(bool), .local = true};

void wlk_go_without(wlk_world *world, wlk_status status) {
    bool *is_short = wlk_system_state(world, &wlk_shortage_system);
    *is_short |= status == WLK_OUT_OF_MEMORY;
}

bool wlk_shortage_take(wlk_world *world) {
    bool *is_short = wlk_system_state(world, &wlk_shortage_system);
    const bool was_short = *is_short;
    *is_short = false;
    return was_short;
}
