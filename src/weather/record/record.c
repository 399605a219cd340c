#include "weather/record/record.h"

#include "astro/calendar.h"
#include "astro/clock.h"
#include "astro/place.h"
#include "base/sized.h"
#include "weather/record/play.h"
#include "weather/record/timing.h"

#define FARTHEST_CHANGE (30 * WLK_DAY)

typedef struct record_state {
    wlk_rows rows;
    wlk_player player;
} record_state;

static record_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_record_system);
}

bool wlk_has_record(const wlk_world *world) {
    return state_of(world)->rows.count > 0;
}

static wlk_time next_row(const wlk_world *world, wlk_time after) {
    const wlk_rows *rows = &state_of(world)->rows;
    const wlk_place place = wlk_place_of(world);
    return wlk_rows_next(rows, after, wlk_rows_offset(rows, &place));
}

static void ask(wlk_world *world, wlk_moment moment, wlk_regional *answer) {
    record_state *state = state_of(world);
    const wlk_place place = wlk_place_of(world);
    wlk_play(&state->player, &state->rows, &place, moment.calendar, answer);
}

static double next_change_s(const wlk_world *world, wlk_moment now) {
    const wlk_time next = next_row(world, now.calendar);
    const double scale = wlk_calendar_scale(world);
    if (next > now.calendar + FARTHEST_CHANGE || scale <= 0) {
        return (double)INFINITY;
    }
    return (double)(next - now.calendar) / (double)WLK_SECOND / scale;
}

const wlk_weather_source wlk_record_source = {.ask = ask, .next_change_s = next_change_s};

// A slow step takes the weather of its middle. If none spans a row, they add up to all that fell.
static int64_t due(const wlk_world *world, int64_t after, bool skipping) {
    (void)skipping;
    return state_of(world)->rows.columns[WLK_RECORD_PRECIPITATION_MM_H] ? next_row(world, after) : INT64_MAX;
}

static void destroy(wlk_world *world) {
    wlk_rows_release(&state_of(world)->rows, &world->allocator);
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    wlk_rows_transfer(&state_of(world)->rows, &world->allocator, archive);
}

typedef struct replacement {
    const wlk_record *record; // null for none
} replacement;

static wlk_status replace(wlk_world *world, const void *arguments) {
    const wlk_record *record = ((const replacement *)arguments)->record;
    wlk_rows rows = {0};
    const wlk_status status = record ? wlk_rows_copy(&rows, record, &world->allocator) : WLK_OK;
    if (status == WLK_OK) {
        destroy(world);
        *state_of(world) = (record_state){.rows = rows};
        wlk_place_suggest_station(world, WLK_STATION_OF_RECORD, record ? &record->station : NULL);
    }
    return status;
}

static const wlk_command REPLACE = {"record", sizeof(replacement), .apply = replace};
static const wlk_command *const COMMANDS[] = {&REPLACE, NULL};

const wlk_system wlk_record_system = {
    .state_bytes = sizeof(record_state),
    .destroy = destroy,
    .due = due,
    .tag = "RECO",
    .version = 1,
    .transfer = transfer,
    .commands = COMMANDS,
};

wlk_status wlk_world_set_record(wlk_world *world, const wlk_record *record) {
    wlk_record ours;
    const wlk_status status = record ? WLK_READ_SIZED(wlk_record, &ours, record) : WLK_OK;
    return status == WLK_OK ? wlk_command_run(world, &REPLACE, &(replacement){record ? &ours : NULL}) : status;
}
