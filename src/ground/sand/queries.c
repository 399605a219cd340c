// What a game asks of the sand.
#include "base/sized.h"
#include "ground/sand/state.h"

wlk_status wlk_sand_budget_get(const wlk_world *world, wlk_sand_budget *budget) {
    if (!world) {
        return wlk_fail_null("world");
    }
    const sand_state *state = sand_of(world);
    const wlk_sand_budget found = {.size = sizeof found,
                                   .moving_cells = state->grid ? grid_cells(&state->land) : 0,
                                   .steps = state->steps,
                                   .in_m3 = state->in_m3,
                                   .out_m3 = state->out_m3,
                                   .gained_m3 = state->retired_m3 + state->gained_m3,
                                   .dropped_m2 = state->dropped_m2};
    return WLK_WRITE_SIZED(wlk_sand_budget, budget, &found);
}

wlk_status wlk_sand_add_moved(const wlk_world *world, float *values_m, size_t count) {
    if (!world || !values_m) {
        return wlk_fail_null(world ? "values_m" : "world");
    }
    const sand_state *state = sand_of(world);
    height_grid terrain;
    const wlk_status status = wlk_overlay_check_room(world, count, &terrain);
    if (status != WLK_OK || !state->grid) {
        return status;
    }
    const float *words = wlk_shared_grid_whole(state->grid);
    if (!words) {
        return WLK_PENDING;
    }
    const float *loose_m = wlk_terrain_layers(world).loose_m;
    for (uint32_t cell = 0; cell < count; cell++) {
        const int at = column_index(state->grid->shape, (int)(cell % terrain.width), (int)(cell / terrain.width));
        const int32_t grains = grains_between(state->folded[cell], floatBitsToUint(words[state->fields.level + at]));
        values_m[cell] += most(GRAIN_M * (float)grains, -loose_m[cell]);
    }
    return WLK_OK;
}
