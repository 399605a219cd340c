// A game's sources and sinks, and the rate that they give each cell.
#include "base/maths.h"
#include "base/sized.h"
#include "base/things.h"
#include "ground/water/state.h"

static const float GREATEST_RATE_M3_S = 1e6f;
static const float WIDEST_M = 1e4f;
static const float FASTEST_RISE_MS = 1000;

typedef enum source_action {
    ADD,
    CHANGE,
    REMOVE,
} source_action;

typedef struct source_order {
    uint32_t action;
    placed_source placed;
} source_order;

static uint32_t cell_along(double place_m, float reach_m, uint32_t count) {
    return (uint32_t)wlk_clamp(floor((place_m + (double)reach_m) / (2 * (double)reach_m) * count), 0, count - 1);
}

static grid_region bounds_of(const height_grid *land, const wlk_water_source *source, double radius_m) {
    return (grid_region){cell_along(source->x - radius_m, land->reach_m.x, land->width),
                         cell_along(source->z - radius_m, land->reach_m.y, land->height),
                         cell_along(source->x + radius_m, land->reach_m.x, land->width) + 1,
                         cell_along(source->z + radius_m, land->reach_m.y, land->height) + 1};
}

// The cells of a row whose middles lie within a source, and always that which holds its own.
static grid_region span_of(const height_grid *land, const wlk_water_source *source, uint32_t row) {
    const double aside_m = (double)grid_place(land, 0, row).y - source->z;
    const double square_m = (double)source->radius_m * (double)source->radius_m - aside_m * aside_m;
    const double half_m = square_m >= 0 ? sqrt(square_m) - 0.5 * (double)grid_cell_m(land).x : -HUGE_VAL;
    const grid_region own = bounds_of(land, source, 0);
    return half_m >= 0 ? bounds_of(land, source, half_m) : (row == own.first_row ? own : (grid_region){0});
}

static float rise_ms(const water_basin *basin, const wlk_water_source *source) {
    const grid_region bounds = bounds_of(&basin->land, source, (double)source->radius_m);
    double cells = 0;
    for (uint32_t row = bounds.first_row; row < bounds.end_row; row++) {
        const grid_region span = span_of(&basin->land, source, row);
        cells += span.end_column - span.first_column;
    }
    const float rise = wlk_minf((float)((double)source->rate_m3_s / (cells * basin_cell_m2(basin))), FASTEST_RISE_MS);
    return source->kind == WLK_WATER_SINK ? -rise : rise;
}

static void spread_row(const water_state *state, const float *rises_ms, grid_region region, uint32_t row) {
    const water_basin *basin = &state->basin;
    float supply_ms[LONGEST_OVERLAY_ROW];
    memset(supply_ms, 0, basin->land.width * sizeof *supply_ms);
    for (uint32_t i = 0; i < state->source_count; i++) {
        const grid_region span = span_of(&basin->land, &state->sources[i].source, row);
        for (uint32_t column = span.first_column; column < span.end_column; column++) {
            supply_ms[column] = flushed(supply_ms[column] + rises_ms[i]);
        }
    }
    wlk_shared_grid_put(basin->grid, basin->fields.supply + basin_index(basin, region.first_column, row),
                        supply_ms + region.first_column, region.end_column - region.first_column);
}

void wlk_water_spread_sources(wlk_world *world, grid_region region) {
    const water_state *state = water_of(world);
    const water_basin *basin = &state->basin;
    const grid_shape shape = basin->grid->shape;
    const size_t tiles = (size_t)tile_plane(shape, 0, 1);
    float rises_ms[WLK_MOST_WATER_SOURCES];
    memset(state->plane, 0, tiles * sizeof(float));
    for (uint32_t i = 0; i < state->source_count; i++) {
        const wlk_water_source *source = &state->sources[i].source;
        const grid_region bounds = bounds_of(&basin->land, source, (double)source->radius_m);
        rises_ms[i] = rise_ms(basin, source);
        for (uint32_t z = (bounds.first_row + 1) / TILE_ROWS; z <= bounds.end_row / TILE_ROWS && rises_ms[i] != 0;
             z++) {
            for (uint32_t x = (bounds.first_column + 1) / TILE_COLUMNS; x <= bounds.end_column / TILE_COLUMNS; x++) {
                state->plane[tile_index(shape, (int)x, (int)z)] = 1;
            }
        }
    }
    wlk_shared_grid_put(basin->grid, basin_plane(basin, TILE_FED), state->plane, tiles);
    for (uint32_t row = region.first_row; row < region.end_row; row++) {
        spread_row(state, rises_ms, region, row);
    }
}

static wlk_status check(const height_grid *land, const wlk_water_source *source) {
    if (source->kind != WLK_WATER_SOURCE && source->kind != WLK_WATER_SINK) {
        return wlk_fail(WLK_INVALID, "a water source's kind, %d, is not a wlk_water_source_kind", (int)source->kind);
    }
    if (land->width == 0) {
        return wlk_fail(WLK_INVALID,
                        "level ground has no grid to hold a water source: set terrain.kind to flat, or give a terrain");
    }
    if (!(fabs(source->x) <= (double)land->reach_m.x && fabs(source->z) <= (double)land->reach_m.y)) {
        return wlk_fail(
            WLK_INVALID,
            "a water source at (%g, %g) is off the map, which reaches %g m east and west, and %g m north and south",
            source->x, source->z, (double)land->reach_m.x, (double)land->reach_m.y);
    }
    if (!(source->rate_m3_s >= 0 && source->rate_m3_s <= GREATEST_RATE_M3_S)) {
        return wlk_fail(WLK_INVALID, "a water source's rate_m3_s is %g, outside 0 to %g%s", (double)source->rate_m3_s,
                        (double)GREATEST_RATE_M3_S,
                        source->rate_m3_s < 0 ? ": to take water away, make it a sink" : "");
    }
    if (!(source->radius_m >= 0 && source->radius_m <= WIDEST_M)) {
        return wlk_fail(WLK_INVALID, "a water source's radius_m is %g, outside 0 to %g", (double)source->radius_m,
                        (double)WIDEST_M);
    }
    return WLK_OK;
}

static wlk_status make_room(wlk_world *world) {
    water_state *state = water_of(world);
    if (state->source_count == WLK_MOST_WATER_SOURCES) {
        return wlk_fail(WLK_TOO_LARGE, "a world holds at most %d water sources and sinks", WLK_MOST_WATER_SOURCES);
    }
    if (!state->sources) {
        state->sources = wlk_allocate(&world->allocator, WLK_MOST_WATER_SOURCES, sizeof *state->sources);
    }
    return state->sources ? WLK_OK : WLK_OUT_OF_MEMORY;
}

static wlk_status find(const water_state *state, wlk_water_source_id id, uint32_t *index) {
    for (*index = 0; *index < state->source_count; ++*index) {
        if (state->sources[*index].id == id) {
            return WLK_OK;
        }
    }
    return wlk_fail_missing("water source", id, state->last_source);
}

static void spread_round(wlk_world *world, const wlk_water_source *source) {
    water_state *state = water_of(world);
    if (state->basin.grid) {
        wlk_water_spread_sources(world, bounds_of(&state->basin.land, source, (double)source->radius_m));
        state->is_quiet = false;
    }
}

static wlk_status apply(wlk_world *world, const void *arguments) {
    const source_order *order = arguments;
    water_state *state = water_of(world);
    uint32_t index = state->source_count;
    wlk_status status = order->action == REMOVE ? WLK_OK : check(&state->basin.land, &order->placed.source);
    status = status ? status : (order->action == ADD ? make_room(world) : find(state, order->placed.id, &index));
    status = status || !water_settings_of(world)->enabled ? status : wlk_water_wake(world);
    if (status != WLK_OK) {
        return status;
    }
    const wlk_water_source before = state->sources[index].source;
    if (order->action == REMOVE) {
        memmove(state->sources + index, state->sources + index + 1,
                (--state->source_count - index) * sizeof *state->sources);
    } else {
        state->sources[index] =
            (placed_source){order->action == ADD ? ++state->last_source : order->placed.id, order->placed.source};
        state->source_count += order->action == ADD;
        spread_round(world, &order->placed.source);
    }
    if (order->action != ADD) {
        spread_round(world, &before);
    }
    return WLK_OK;
}

static void transfer_source(wlk_archive *archive, placed_source *placed) {
    uint32_t kind = placed->source.kind;
    wlk_archive_u64(archive, &placed->id);
    wlk_archive_u32(archive, &kind, WLK_WATER_SINK);
    wlk_archive_doubles(archive, &placed->source.x, 1);
    wlk_archive_doubles(archive, &placed->source.z, 1);
    wlk_archive_floats(archive, &placed->source.radius_m, 1);
    wlk_archive_floats(archive, &placed->source.rate_m3_s, 1);
    if (wlk_reading(archive)) {
        placed->source.kind = (wlk_water_source_kind)kind;
    }
}

static void transfer_order(wlk_archive *archive, void *arguments) {
    source_order *order = arguments;
    wlk_archive_u32(archive, &order->action, REMOVE);
    transfer_source(archive, &order->placed);
}

const wlk_command wlk_water_source_command = {"water_source", sizeof(source_order), transfer_order, .apply = apply};

void wlk_water_transfer_sources(wlk_world *world, wlk_archive *archive) {
    water_state *state = water_of(world);
    uint32_t count = state->source_count;
    wlk_archive_u64(archive, &state->last_source);
    wlk_archive_u32(archive, &count, WLK_MOST_WATER_SOURCES);
    if (wlk_reading(archive) && count > 0 && wlk_archive_keep(archive, make_room(world))) {
        state->source_count = count;
    }
    for (uint32_t i = 0; i < state->source_count && archive->status == WLK_OK; i++) {
        transfer_source(archive, &state->sources[i]);
        if (wlk_reading(archive) && archive->status == WLK_OK) {
            wlk_archive_keep(archive, check(&state->basin.land, &state->sources[i].source));
        }
    }
}

static wlk_status order(wlk_world *world, source_action action, wlk_water_source_id id,
                        const wlk_water_source *source) {
    source_order made = {action, {.id = id}};
    const wlk_status status = action == REMOVE ? WLK_OK : WLK_READ_SIZED(wlk_water_source, &made.placed.source, source);
    return status == WLK_OK ? wlk_command_run(world, &wlk_water_source_command, &made) : status;
}

wlk_status wlk_water_source_add(wlk_world *world, const wlk_water_source *source, wlk_water_source_id *id) {
    const wlk_status status = order(world, ADD, 0, source);
    if (status == WLK_OK && id) {
        *id = water_of(world)->last_source;
    }
    return status;
}

wlk_status wlk_water_source_change(wlk_world *world, wlk_water_source_id id, const wlk_water_source *source) {
    return order(world, CHANGE, id, source);
}

wlk_status wlk_water_source_remove(wlk_world *world, wlk_water_source_id id) {
    return order(world, REMOVE, id, NULL);
}
