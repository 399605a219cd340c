// The survey's memory, and the way from the grid and back.
#include "ground/water/watershed.h"

_Static_assert((uint64_t)LONGEST_OVERLAY_ROW *LONGEST_OVERLAY_ROW < KEY_STEP, "a key has room for any cell");

static void release(const wlk_world *world, watershed *shed) {
    wlk_release(&world->allocator, shed->bed_m);
    wlk_release(&world->allocator, shed->heap.keys);
    *shed = (watershed){0};
}

static bool allocate(const wlk_world *world, bool with_routes, watershed *shed) {
    const size_t words = shed->words;
    shed->bed_m = wlk_allocate(&world->allocator, words, 5 * sizeof(float) + 1);
    if (!shed->bed_m) {
        return false;
    }
    shed->depth_m = shed->bed_m + words;
    shed->springs_ms = shed->depth_m + words;
    shed->flows[0] = shed->springs_ms + words;
    shed->flows[1] = shed->flows[0] + words;
    shed->marks = (uint8_t *)(shed->flows[1] + words);
    shed->heap.keys =
        with_routes ? wlk_allocate(&world->allocator, words, 3 * sizeof(double) + 5 * sizeof(float) + 1) : NULL;
    if (shed->heap.keys) {
        shed->surface_m = (double *)(shed->heap.keys + 2 * words);
        shed->inflow_m3_s = (float *)(shed->surface_m + words);
        shed->passing = shed->inflow_m3_s + words;
        shed->heads_m = shed->passing + words;
        shed->order = (uint32_t *)(shed->heads_m + words);
        shed->valley = shed->order + words;
        shed->toward = (uint8_t *)(shed->valley + words);
    }
    return shed->heap.keys || !with_routes;
}

wlk_status wlk_watershed_create(wlk_world *world, bool with_routes, watershed *shed) {
    const water_basin *basin = &water_of(world)->basin;
    const bool was_dry = wlk_water_basin(world)->grid == NULL;
    const wlk_status status = wlk_water_wake(world);
    if (status != WLK_OK) {
        return status;
    }
    const uint32_t down = (uint32_t)basin->grid->shape.row_step;
    const vec2 cell_m = grid_cell_m(&basin->land);
    *shed = (watershed){(uint32_t)basin->grid->shape.layer_step,
                        {0U - 1, 1, 0U - down, down},
                        {cell_m.x, cell_m.y},
                        .cell_m2 = cell_m.x * cell_m.y};
    if (allocate(world, with_routes, shed)) {
        return WLK_OK;
    }
    release(world, shed);
    if (was_dry) {
        wlk_water_release(world);
    }
    return WLK_OUT_OF_MEMORY;
}

const float *wlk_watershed_survey(wlk_world *world, watershed *shed) {
    const water_basin *basin = &water_of(world)->basin;
    wlk_water_finish_round(world);
    wlk_erosion_settle(world);
    wlk_shared_grid_mark(basin->grid);
    const float *words = wlk_shared_grid_recall(basin->grid);
    for (uint32_t z = 0; z < basin->land.height + 2; z++) {
        for (uint32_t x = 0; x < basin->land.width + 2; x++) {
            const int cell = column_index(basin->grid->shape, (int)x, (int)z);
            const int inside = (x - 1 < basin->land.width) + (z - 1 < basin->land.height);
            shed->bed_m[cell] = words[basin->fields.bed + cell] + words[basin->fields.moved + cell];
            shed->marks[cell] = inside == 2 ? ON_LAND : (inside == 1 ? OUTLET : 0);
        }
    }
    return words;
}

void wlk_watershed_lay(wlk_world *world, watershed *shed) {
    water_state *state = water_of(world);
    const water_fields *fields = &state->basin.fields;
    state->has_springs = false;
    for (uint32_t cell = 0; cell < shed->words; cell++) {
        shed->depth_m[cell] = flushed(clamped(shed->depth_m[cell], 0, DEEPEST_WATER_M));
        state->has_springs = state->has_springs || shed->springs_ms[cell] > SEEP_MS;
    }
    wlk_shared_grid_put(state->basin.grid, fields->springs, shed->springs_ms, shed->words);
    wlk_shared_grid_put(state->basin.grid, fields->had, shed->depth_m, shed->words);
    wlk_shared_grid_put(state->basin.grid, fields->east, shed->flows[0], shed->words);
    wlk_shared_grid_put(state->basin.grid, fields->south, shed->flows[1], shed->words);
    wlk_water_swap_in(world);
    release(world, shed);
}
