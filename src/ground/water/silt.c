// The silt of a river that is laid in spate: what erosion would soon have it carry over loose ground.
#include "ground/erosion/kernels.h"
#include "ground/voxels/voxels.h"
#include "ground/water/watershed.h"

static const float CLEAR_MS = 1 * MS_PER_MM_H; // runoffs
static const float SPATE_MS = 8 * MS_PER_MM_H;

// The share of solid in a cell's water: that which flows in, drawn toward the capacity as the silt settles or is
// lifted.
static float share_in(const watershed *shed, uint32_t cell, const float *shares) {
    float power_ms = 0;
    float water_m3_s = SETTLING_MS * shed->cell_m2 + most(shed->inflow_m3_s[cell], 0);
    float solid_m3_s = 0;
    for (int side = 0; side < SIDES; side++) {
        const uint32_t next = cell + shed->steps[side];
        const float out_ms = sign_of(side) * *face_of(shed, cell, side);
        const float fall_m = (float)(shed->surface_m[cell] - shed->surface_m[next]);
        const float in_m3_s = most(-out_ms, 0) * shed->depth_m[next] * shed->gaps_m[1 - side / 2];
        power_ms += most(out_ms, 0) * most(fall_m, 0) / shed->gaps_m[side / 2];
        water_m3_s += in_m3_s;
        solid_m3_s += in_m3_s * shares[next];
    }
    const float capacity = clamped(CAPACITY_S_M * (power_ms - LEAST_POWER_MS), 0, MOST_SOLID);
    return flushed((solid_m3_s + SETTLING_MS * shed->cell_m2 * capacity) / water_m3_s);
}

// A faster pace would multiply this silt, which no bed has paid for.
static bool erodes_as_in_nature(const wlk_world *world) {
    double is_on = 0;
    double pace = 0;
    (void)wlk_settings_get_number(world->settings, "erosion.enabled", &is_on);
    (void)wlk_settings_get_number(world->settings, "erosion.pace", &pace);
    const float present = water_of(world)->erosion.pace;
    return is_on != 0 && pace == 1 && (present == 0 || present == 1) && wlk_water_has_own_cells(world) &&
           !wlk_voxels_are_ground(world);
}

void wlk_watershed_lay_silt(wlk_world *world, watershed *shed, float runoff_ms) {
    const float spate = wlk_smoothstepf(CLEAR_MS, SPATE_MS, runoff_ms);
    if (spate == 0 || !erodes_as_in_nature(world)) {
        return;
    }
    water_state *state = water_of(world);
    float *load = memset(shed->passing, 0, shed->words * sizeof *load); // as a share, and then as a depth
    for (uint32_t rank = shed->ordered; rank-- > 0;) {
        const uint32_t cell = shed->order[rank];
        load[cell] = shed->marks[cell] & OUTLET ? 0 : share_in(shed, cell, load);
    }
    for (uint32_t rank = 0; rank < shed->ordered; rank++) {
        const uint32_t cell = shed->order[rank];
        load[cell] = flushed(spate * load[cell] * least(shed->depth_m[cell], DEEPEST_WATER_M));
        state->erosion.lifted_m3 += (double)load[cell] * (double)shed->cell_m2;
    }
    wlk_shared_grid_put(state->basin.grid, state->basin.fields.load, load, shed->words);
}
