// The share of each of the water's cells that no blocker stands over.
#include "ground/shelter/blockers.h"
#include "ground/water/state.h"

static const double SKY_M = 1e6;

static float open_share(const wlk_world *world, wlk_point ground, vec2 cell_m) {
    float open = 1;
    for (int corner = 0; corner < 4; corner++) {
        const wlk_point low = roof_probe(ground, cell_m, corner);
        open -= wlk_blockers_bar(world, low, (wlk_point){low.x, SKY_M, low.z}) ? 0.25f : 0;
    }
    return open;
}

void wlk_water_find_roofs(wlk_world *world) {
    water_state *state = water_of(world);
    wlk_overlay_follow_roofs(world, basin_overlay(&state->basin),
                             &(roof_field){state->basin.fields.open, 1, open_share}, &state->roofs);
}
