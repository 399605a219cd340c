// What a game asks of the sand.
#include "base/sized.h"
#include "ground/sand/state.h"

#include <string.h>
#include <welkin/terrain.h>
#include <welkin/water.h>

wlk_status wlk_world_sand_budget(const wlk_world *world, wlk_sand_budget *budget) {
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

static void add_moved(const wlk_world *world, const float *words, const height_grid *terrain, float *values_m) {
    const sand_state *state = sand_of(world);
    const float *loose_m = wlk_terrain_layers(world).loose_m;
    for (uint32_t cell = 0; cell < grid_cells(terrain); cell++) {
        const int at = column_index(state->grid->shape, (int)(cell % terrain->width), (int)(cell / terrain->width));
        const int32_t grains = grains_between(state->folded[cell], floatBitsToUint(words[state->fields.level + at]));
        values_m[cell] += most(GRAIN_M * (float)grains, -loose_m[cell]);
    }
}

// The sand is the last to shape the land.
wlk_status wlk_terrain_copy(const wlk_world *world, wlk_terrain_field field, float *values, size_t count) {
    if (!world || !values) {
        return wlk_fail_null(world ? "values" : "world");
    }
    if (field != WLK_TERRAIN_HEIGHT && field != WLK_TERRAIN_LOOSE) {
        return wlk_fail(WLK_INVALID, "the field %d is not a wlk_terrain_field", (int)field);
    }
    height_grid terrain;
    wlk_status status = wlk_overlay_check_room(world, count, &terrain);
    if (status != WLK_OK) {
        return status;
    }
    wlk_shared_grid *grid = sand_of(world)->grid;
    const float *words = grid ? wlk_shared_grid_whole(grid) : NULL;
    if (grid && !words) {
        return WLK_PENDING;
    }
    if (field == WLK_TERRAIN_HEIGHT) {
        status = wlk_water_copy(world, WLK_WATER_BED, values, count);
    } else if (count > 0) {
        memcpy(values, wlk_terrain_layers(world).loose_m, count * sizeof *values);
    }
    if (status == WLK_OK && words) {
        add_moved(world, words, &terrain, values);
    }
    return status;
}
