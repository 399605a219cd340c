// The water that a world starts with, and that which a skip leaves.
#include "ground/water/watershed.h"

enum {
    NESTED_HOLLOWS = 3
};

// The least catchments: of a river that always runs, and of one after rain.
static const float RIVER_CELLS = 200;
static const float GULLY_CELLS = 12;

static const float STILL_SEA_M = 0.01f;
static const float PITS_DRY_M = 0.1f; // when the losses in a skip come to this, small hollows are taken to be empty

// The sea keeps its level. After a skip it is only that which had it: a game may have drained a polder.
static void mark_sea(watershed *shed, double level_m, bool floods) {
    for (uint32_t cell = 0; cell < shed->words && !isnan(level_m); cell++) {
        const float under_m = (float)level_m - shed->bed_m[cell];
        const bool is_kept = shed->depth_m[cell] > most(under_m - STILL_SEA_M, 0);
        if (shed->marks[cell] & ON_LAND && under_m > 0 && (floods || is_kept)) {
            shed->marks[cell] |= OUTLET;
            shed->depth_m[cell] = under_m;
        }
    }
}

// Else all the land would be one lake.
static void lower_walls(watershed *shed) {
    for (uint32_t cell = 0; cell < shed->words; cell++) {
        for (int side = 0; side < SIDES && shed->marks[cell] == OUTLET && shed->bed_m[cell] > WALL_M / 2; side++) {
            const uint32_t next = cell + shed->steps[side];
            shed->bed_m[cell] = shed->marks[next] & ON_LAND ? shed->bed_m[next] + shed->depth_m[next] : WALL_M;
        }
    }
}

static void start_inland(wlk_world *world, watershed *shed) {
    const water_settings *settings = water_settings_of(world);
    const float runoff_ms = (float)settings->runoff_mm_h * MS_PER_MM_H;
    lower_walls(shed);
    wlk_watershed_flood(shed);
    wlk_watershed_fill_lakes(shed);
    if (settings->start == START_RIVERS && runoff_ms > 0) {
        wlk_watershed_gather(shed, runoff_ms, RIVER_CELLS);
        wlk_watershed_run_rivers(shed, (float)settings->manning_n);
        wlk_watershed_lay_silt(world, shed, runoff_ms);
        for (uint32_t cell = 0; cell < shed->words; cell++) {
            shed->springs_ms[cell] = flushed(shed->inflow_m3_s[cell] / shed->cell_m2);
        }
    }
}

wlk_status wlk_water_start(wlk_world *world) {
    const water_settings *settings = water_settings_of(world);
    const water_basin *basin = &water_of(world)->basin;
    const bool had_grid = basin->grid != NULL;
    const bool is_inland = settings->start != START_DRY;
    if (!settings->enabled || basin->land.width == 0 || (!had_grid && !is_inland && isnan(settings->level_m))) {
        return WLK_OK;
    }
    watershed shed;
    const wlk_status status = wlk_watershed_create(world, is_inland, &shed);
    if (status != WLK_OK) {
        return status;
    }
    if (had_grid) { // the ring follows the sea
        wlk_water_lay_ring(world);
    }
    (void)wlk_watershed_survey(world, &shed);
    mark_sea(&shed, settings->level_m, true);
    if (is_inland) {
        start_inland(world, &shed);
    }
    for (uint32_t cell = 0; cell < shed.words; cell++) {
        shed.springs_ms[cell] = most(shed.springs_ms[cell], shed.depth_m[cell] > 0 ? SEEP_MS : 0);
    }
    wlk_watershed_lay(world, &shed);
    return WLK_OK;
}

// Takes the losses off the water.
static void take_stock(const water_fields *fields, const float *words, const water_skip *skip, watershed *shed) {
    for (uint32_t cell = 0; cell < shed->words; cell++) {
        if (shed->marks[cell] & ON_LAND) {
            const float *own = words + cell;
            const float spring_ms = own[fields->springs];
            const float fed_ms = (spring_ms > SEEP_MS ? spring_ms : 0) + own[fields->supply];
            shed->springs_ms[cell] = spring_ms;
            shed->depth_m[cell] = most(own[fields->depth] - (spring_ms > 0 ? 0 : skip->lost_m), 0);
            shed->inflow_m3_s[cell] = fed_ms * shed->cell_m2;
        }
    }
}

static void list_arrivals(const water_skip *skip, watershed *shed) {
    for (uint32_t cell = 0; cell < shed->words; cell++) {
        shed->passing[cell] = shed->inflow_m3_s[cell] / shed->cell_m2 * skip->seconds + skip->run_off_m;
    }
}

// A hollow that is not full has lesser ones on its sides, which a river would fill on its way, however deep they are.
// So these get what has come to them too, although the lake below has had it already.
static void run_after_skip(const water_skip *skip, float manning_n, watershed *shed) {
    wlk_watershed_flood(shed);
    for (int nesting = 0; nesting < NESTED_HOLLOWS; nesting++) {
        list_arrivals(skip, shed);
        if (wlk_watershed_store(shed, true)) {
            break;
        }
        wlk_watershed_flood(shed);
    }
    if (skip->runoff_ms > 0) {
        wlk_watershed_gather(shed, skip->runoff_ms, GULLY_CELLS);
    }
    wlk_watershed_run_rivers(shed, manning_n);
}

wlk_status wlk_water_develop(wlk_world *world) {
    const water_settings *settings = water_settings_of(world);
    const water_state *state = water_of(world);
    watershed shed;
    const wlk_status status = wlk_watershed_create(world, true, &shed);
    if (status != WLK_OK) {
        return status;
    }
    take_stock(&state->basin.fields, wlk_watershed_survey(world, &shed), &state->skip, &shed);
    mark_sea(&shed, settings->level_m, false);
    list_arrivals(&state->skip, &shed);
    wlk_watershed_run_off(&shed);
    wlk_watershed_flood(&shed);
    (void)wlk_watershed_store(&shed, state->skip.lost_m < PITS_DRY_M);
    if (state->skip.runoff_ms > 0 || state->has_springs || state->source_count > 0) {
        run_after_skip(&state->skip, (float)settings->manning_n, &shed);
        const float springs_ms = state->has_springs ? (float)settings->runoff_mm_h * MS_PER_MM_H : 0;
        wlk_watershed_lay_silt(world, &shed, state->skip.runoff_ms + springs_ms);
    }
    wlk_watershed_lay(world, &shed);
    return WLK_OK;
}
