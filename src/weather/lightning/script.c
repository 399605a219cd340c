// The timeline's strikes, which fall at set times of the calendar.
#include "astro/calendar.h"
#include "astro/clock.h"
#include "astro/place.h"
#include "base/sized.h"
#include "weather/cues.h"
#include "weather/lightning/strikes.h"

enum {
    MOST_LINES = 256
};

typedef struct script_line {
    wlk_cue cue; // for its time alone
    wlk_strike strike;
} script_line;

typedef struct timed_line {
    wlk_timed_cue when;
    wlk_strike strike;
    wlk_time struck; // when it last fell
} timed_line;

typedef struct script_state {
    timed_line *lines; // room for all, once there is one
    uint32_t count;
} script_state;

static script_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_bolt_cues_system);
}

static wlk_beats beats_of(const wlk_world *world, const timed_line *line, wlk_time time) {
    return wlk_beats_around(&line->when, 1, time, wlk_utc_offset_of(world));
}

// Calls those whose time is after `from`, and no later than `to`. One that finds no room is left out.
static void play(wlk_world *world, wlk_time from, wlk_time to) {
    const script_state *state = state_of(world);
    for (uint32_t i = 0; i < state->count; i++) {
        timed_line *line = &state->lines[i];
        const wlk_beat last = beats_of(world, line, to).last;
        if (last.cue && last.time > from && last.time != line->struck) {
            line->struck = last.time;
            (void)wlk_strike_call(world, &line->strike, wlk_clocks_of(world).ticks);
        }
    }
}

static void elapse(wlk_world *world, const wlk_span *span) {
    if (!span->skipping) {
        play(world, span->from.calendar, span->to.calendar);
    }
}

// The host has put the calendar on a strike's very time, as a still does.
static void after_command(wlk_world *world) {
    if (world->depth == 1 && state_of(world)->count > 0) {
        const wlk_time now = wlk_clocks_of(world).calendar;
        play(world, now - 1, now);
    }
}

static int64_t due(const wlk_world *world, int64_t after, bool skipping) {
    const script_state *state = state_of(world);
    wlk_time first = INT64_MAX;
    for (uint32_t i = 0; i < state->count && !skipping; i++) {
        const wlk_beat next = beats_of(world, &state->lines[i], after).next;
        first = next.cue && next.time < first ? next.time : first;
    }
    return first;
}

static wlk_status add(wlk_world *world, const void *arguments) {
    const script_line *given = arguments;
    script_state *state = state_of(world);
    timed_line line = {.strike = given->strike, .struck = WLK_FIRST_TIME};
    wlk_status status = wlk_strike_check(&given->strike);
    status = status == WLK_OK ? wlk_cue_read(&given->cue, &line.when) : status;
    if (status != WLK_OK) {
        return status;
    }
    if (state->count == MOST_LINES) {
        return wlk_fail(WLK_TOO_LARGE, "a timeline holds at most %d strikes", MOST_LINES);
    }
    state->lines = state->lines ? state->lines : wlk_allocate(&world->allocator, MOST_LINES, sizeof line);
    if (!state->lines) {
        return WLK_OUT_OF_MEMORY;
    }
    state->lines[state->count++] = line;
    return WLK_OK;
}

static void destroy(wlk_world *world) {
    wlk_release(&world->allocator, state_of(world)->lines);
    *state_of(world) = (script_state){0};
}

static wlk_status change(wlk_world *world, const char *name) {
    if (strcmp(name, "timeline") == 0) {
        destroy(world);
    }
    return WLK_OK;
}

static void transfer_line(wlk_archive *archive, void *arguments) {
    script_line *line = arguments;
    if (wlk_reading(archive)) {
        line->cue = (wlk_cue){.size = sizeof line->cue, .kind = WLK_CUE_RELEASE};
    }
    wlk_archive_text(archive, line->cue.at, sizeof line->cue.at);
    wlk_strike_transfer(archive, &line->strike);
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    const script_state *state = state_of(world);
    uint32_t count = state->count;
    wlk_archive_u32(archive, &count, MOST_LINES);
    for (uint32_t i = 0; i < count && archive->status == WLK_OK; i++) {
        script_line line = {0};
        if (!wlk_reading(archive)) {
            line = (script_line){state->lines[i].when.given, state->lines[i].strike};
        }
        transfer_line(archive, &line);
        if (archive->status == WLK_OK && (!wlk_reading(archive) || wlk_archive_keep(archive, add(world, &line)))) {
            wlk_archive_i64(archive, &state->lines[i].struck, WLK_FIRST_TIME, WLK_LAST_TIME);
        }
    }
}

static const wlk_command ADD = {"timeline_strike", sizeof(script_line), transfer_line, .apply = add};

const wlk_system wlk_bolt_cues_system = {
    .state_bytes = sizeof(script_state),
    .destroy = destroy,
    .change = change,
    .after_command = after_command,
    .elapse = elapse,
    .due = due,
    .tag = "BCUE",
    .version = 1,
    .transfer = transfer,
    .commands = (const wlk_command *const[]){&ADD, NULL},
};

wlk_status wlk_timeline_add_strike(wlk_world *world, const char *at, const wlk_strike *strike) {
    script_line line = {.cue = {.size = sizeof line.cue, .kind = WLK_CUE_RELEASE}};
    if (!at) {
        return wlk_fail_null("at");
    }
    strncat(line.cue.at, at, sizeof line.cue.at - 1);
    const wlk_status status = WLK_READ_SIZED(wlk_strike, &line.strike, strike);
    return status == WLK_OK ? wlk_command_run(world, &ADD, &line) : status;
}
