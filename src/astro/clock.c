#include "astro/clock.h"

#include "astro/calendar.h"
#include "astro/place.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/sized.h"

#define LARGEST_SCALE 1e7
#define LONGEST_ADVANCE_S 86400.0
#define LONGEST_ADVANCED_CALENDAR_S (36525.0 * 86400.0)
#define SLOWEST_SKIPPED_SCALE 0.01
#define LONGEST_RUN (WLK_LAST_TIME - WLK_FIRST_TIME)
#define LONGEST_RUN_US ((double)LONGEST_RUN)

// Frames of 1/60 s are inexact in binary, and their sum may fall a hair short of a tick that it should reach.
#define TICK_TOLERANCE 1e-6

// A clock's reading is worked out from its latest setting, not summed tick by tick, so no rounding gathers.
typedef struct scaled_clock {
    int64_t set_at_tick;
    int64_t set_to_us;
    double scale;
} scaled_clock;

typedef struct clock_state {
    int64_t ticks;
    double waiting_ticks; // under one
    scaled_clock calendar, sky;
    int64_t skipped_us; // the motion time that skips stood for
    wlk_moment stepped_to;
    wlk_written_time start;
    bool at_start; // the calendar still shows `start`, whose UTC may change with the place
} clock_state;

static clock_state *state_of(const wlk_world *world) {
    return wlk_system_state(world, &wlk_clock_system);
}

const wlk_clock_settings *wlk_clock_settings_of(const wlk_world *world) {
    return wlk_system_settings(world, &wlk_clock_system);
}

static int64_t reading(scaled_clock clock, int64_t ticks) {
    return clock.set_to_us + (int64_t)round((double)((ticks - clock.set_at_tick) * WLK_TICK_US) * clock.scale);
}

static void set_clock(scaled_clock *clock, int64_t ticks, int64_t reading_us) {
    clock->set_at_tick = ticks;
    clock->set_to_us = reading_us;
}

static void rescale(scaled_clock *clock, int64_t ticks, double scale) {
    if (scale != clock->scale) {
        set_clock(clock, ticks, reading(*clock, ticks));
        clock->scale = scale;
    }
}

static wlk_time calendar_now(const wlk_world *world) {
    const clock_state *state = state_of(world);
    if (!state->at_start) {
        return reading(state->calendar, state->ticks);
    }
    const wlk_time start = wlk_written_time_utc(state->start, (double)wlk_place_of(world).utc_offset_h);
    if (start < WLK_FIRST_TIME) {
        return WLK_FIRST_TIME;
    }
    return start < WLK_LAST_TIME ? start : WLK_LAST_TIME;
}

static void set_calendar(clock_state *state, wlk_time time) {
    set_clock(&state->calendar, state->ticks, time);
    state->at_start = false;
}

static wlk_status change(wlk_world *world, const char *name) {
    const wlk_clock_settings *settings = wlk_clock_settings_of(world);
    clock_state *state = state_of(world);
    rescale(&state->calendar, state->ticks, settings->paused ? 0.0 : settings->scale);
    rescale(&state->sky, state->ticks, settings->sky_scale);
    if (strcmp(name, "clock.start") != 0) {
        return WLK_OK;
    }
    state->at_start = true;
    return wlk_written_time_parse(settings->start, &state->start);
}

static wlk_status create(wlk_world *world) {
    return change(world, "clock.start");
}

static void tick(wlk_world *world, int64_t ticks) {
    clock_state *state = state_of(world);
    if (state->at_start) {
        set_calendar(state, calendar_now(world));
    }
    state->ticks += ticks;
}

void wlk_moment_transfer(wlk_archive *archive, wlk_moment *moment) {
    wlk_archive_i64(archive, &moment->calendar, WLK_FIRST_TIME, WLK_LAST_TIME);
    wlk_archive_i64(archive, &moment->lived_us, 0, 2 * LONGEST_RUN);
}

static void transfer_clock(wlk_archive *archive, scaled_clock *clock, int64_t ticks, int64_t first, int64_t last) {
    wlk_archive_i64(archive, &clock->set_at_tick, 0, ticks);
    wlk_archive_i64(archive, &clock->set_to_us, first, last);
    const double run_us = (double)((ticks - clock->set_at_tick) * WLK_TICK_US) * clock->scale;
    if (wlk_reading(archive) && archive->status == WLK_OK && run_us > (double)(last - clock->set_to_us)) {
        archive->status = wlk_fail(WLK_BAD_FORMAT, "a clock has run past its end");
    }
}

static void transfer(wlk_world *world, wlk_archive *archive) {
    clock_state *state = state_of(world);
    if (wlk_reading(archive)) {
        wlk_archive_keep(archive, create(world));
    }
    wlk_archive_i64(archive, &state->ticks, 0, LONGEST_RUN / WLK_TICK_US);
    if (archive->mode != WLK_ARCHIVE_HASH) { // it depends on the frame rate
        wlk_archive_double(archive, &state->waiting_ticks, -1.0, 1.0);
    }
    transfer_clock(archive, &state->calendar, state->ticks, WLK_FIRST_TIME, WLK_LAST_TIME);
    transfer_clock(archive, &state->sky, state->ticks, 0, LONGEST_RUN);
    wlk_archive_i64(archive, &state->skipped_us, 0, LONGEST_RUN);
    wlk_moment_transfer(archive, &state->stepped_to);
    wlk_archive_bool(archive, &state->at_start);
    if (wlk_reading(archive) && archive->status == WLK_OK) {
        const wlk_moment now = wlk_moment_of(world);
        const wlk_time behind = now.calendar - state->stepped_to.calendar;
        if (behind < 0 || behind > WLK_HOUR || state->stepped_to.lived_us > now.lived_us) {
            archive->status = wlk_fail(WLK_BAD_FORMAT, "the latest slow step is not in the last hour");
        }
    }
}

static wlk_status set_time(wlk_world *world, const void *arguments) {
    const wlk_time time = *(const wlk_time *)arguments;
    const wlk_status status = wlk_time_check(time);
    if (status == WLK_OK) {
        set_calendar(state_of(world), time);
    }
    return status;
}

static void transfer_time(wlk_archive *archive, void *time) {
    wlk_archive_i64(archive, time, WLK_FIRST_TIME, WLK_LAST_TIME);
}

static const wlk_command SET_TIME = {"time", sizeof(wlk_time), transfer_time, .apply = set_time};
static const wlk_command *const COMMANDS[] = {&SET_TIME, NULL};

static wlk_status check_start(const char *text) {
    wlk_written_time written;
    return wlk_written_time_parse(text, &written);
}

static const wlk_setting SETTINGS[] = {
    {"clock.start", offsetof(wlk_clock_settings, start), WLK_SETTING_TEXT, "2026-06-21T15:00",
     "Date and time in ISO 8601; without Z or an offset, the place's standard time", .check = check_start},
    {"clock.scale", offsetof(wlk_clock_settings, scale), WLK_SETTING_NUMBER, "1",
     "How much faster than motion the calendar runs, and with it the sun; 0 stops it", .max = LARGEST_SCALE},
    {"clock.paused", offsetof(wlk_clock_settings, paused), WLK_SETTING_FLAG, "false",
     .help = "Stops the calendar, and keeps its scale for later"},
    {"clock.sky_scale", offsetof(wlk_clock_settings, sky_scale), WLK_SETTING_NUMBER, "1",
     "How much faster than motion the clouds drift and change; 0 stops them", .max = LARGEST_SCALE},
};

const wlk_system wlk_clock_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, wlk_clock_settings),
    .state_bytes = sizeof(clock_state),
    .create = create,
    .change = change,
    .tick = tick,
    .tag = "CLCK",
    .version = 1,
    .transfer = transfer,
    .commands = COMMANDS,
};

wlk_clocks wlk_clocks_of(const wlk_world *world) {
    const clock_state *state = state_of(world);
    return (wlk_clocks){
        .size = sizeof(wlk_clocks),
        .tick_fraction = (float)wlk_max(state->waiting_ticks, 0.0),
        .ticks = state->ticks,
        .motion_us = state->ticks * WLK_TICK_US,
        .calendar = calendar_now(world),
        .sky_us = reading(state->sky, state->ticks),
    };
}

wlk_time wlk_clock_calendar_at(const wlk_world *world, int64_t tick) {
    const clock_state *state = state_of(world);
    return tick == state->ticks ? calendar_now(world) : reading(state->calendar, tick);
}

double wlk_calendar_scale(const wlk_world *world) {
    return state_of(world)->calendar.scale;
}

wlk_moment wlk_moment_of(const wlk_world *world) {
    const clock_state *state = state_of(world);
    return (wlk_moment){calendar_now(world), state->ticks * WLK_TICK_US + state->skipped_us};
}

// Reckoned from the calendar's latest setting, so the answer is the same in whichever tick it is asked.
wlk_moment wlk_moment_at(const wlk_world *world, wlk_time calendar) {
    const clock_state *state = state_of(world);
    const scaled_clock *clock = &state->calendar;
    const wlk_moment from = state->at_start || clock->scale < SLOWEST_SKIPPED_SCALE
                                ? wlk_moment_of(world)
                                : (wlk_moment){clock->set_to_us, clock->set_at_tick * WLK_TICK_US + state->skipped_us};
    const double later_us =
        (double)(calendar - from.calendar) / (clock->scale < SLOWEST_SKIPPED_SCALE ? 1.0 : clock->scale);
    return (wlk_moment){calendar,
                        from.lived_us + (int64_t)round(wlk_clamp(later_us, -(double)from.lived_us, LONGEST_RUN_US))};
}

wlk_moment *wlk_clock_stepped_to(const wlk_world *world) {
    return &state_of(world)->stepped_to;
}

int64_t wlk_clock_ticks_before(const wlk_world *world, wlk_time time, int64_t most) {
    const double left_us = (double)(time - calendar_now(world) - 1);
    const double tick_us = (double)WLK_TICK_US * wlk_calendar_scale(world);
    if (left_us < tick_us) {
        return 1;
    }
    return left_us >= tick_us * (double)most ? most : (int64_t)(left_us / tick_us);
}

// As much of a stretch as leaves a clock half of its room.
static int64_t within_room(double stretch_us, int64_t reading_us) {
    return (int64_t)wlk_max(wlk_min(stretch_us, 0.5 * LONGEST_RUN_US - (double)reading_us), 0.0);
}

void wlk_clock_skip_to(wlk_world *world, wlk_time time) {
    clock_state *state = state_of(world);
    const int64_t lived_us =
        within_room((double)(wlk_moment_at(world, time).lived_us - wlk_moment_of(world).lived_us), state->skipped_us);
    const int64_t sky_us = reading(state->sky, state->ticks);
    set_clock(&state->sky, state->ticks, sky_us + within_room((double)lived_us * state->sky.scale, sky_us));
    state->skipped_us += lived_us;
    set_calendar(state, time);
}

bool wlk_clock_has_room(const wlk_world *world, double ticks) {
    const clock_state *state = state_of(world);
    const wlk_clocks now = wlk_clocks_of(world);
    const double span_us = ticks * (double)WLK_TICK_US;
    return span_us <= LONGEST_RUN_US - (double)now.motion_us &&
           span_us * state->sky.scale <= LONGEST_RUN_US - (double)now.sky_us &&
           span_us * state->calendar.scale <= wlk_max((double)(WLK_LAST_TIME - WLK_SECOND - now.calendar), 0.0);
}

wlk_status wlk_clock_take_ticks(wlk_world *world, double seconds, int64_t *ticks) {
    if (!isfinite(seconds) || seconds < 0.0) {
        return wlk_fail(WLK_INVALID, "cannot advance by %s seconds: give 0 or more", wlk_format_number(seconds).text);
    }
    clock_state *state = state_of(world);
    const double given = seconds * WLK_TICKS_PER_SECOND;
    const double waiting = state->waiting_ticks + (given - floor(given)); // fractions apart, to keep their precision
    const double carried = wlk_max(floor(waiting + TICK_TOLERANCE), 0.0);
    if (!wlk_clock_has_room(world, floor(given) + carried)) {
        return wlk_fail(WLK_TOO_LARGE,
                        "cannot advance by %s seconds: the calendar ends with 9999, and no clock runs for longer",
                        wlk_format_number(seconds).text);
    }
    if (seconds > LONGEST_ADVANCE_S || seconds * state->calendar.scale > LONGEST_ADVANCED_CALENDAR_S) {
        return wlk_fail(WLK_TOO_LARGE,
                        "cannot advance by %s seconds at once: give at most a day, and a century of the calendar",
                        wlk_format_number(seconds).text);
    }
    state->waiting_ticks = waiting - carried;
    *ticks = (int64_t)(floor(given) + carried);
    return WLK_OK;
}

wlk_status wlk_world_clocks(const wlk_world *world, wlk_clocks *clocks) {
    if (!world) {
        return wlk_fail_null("world");
    }
    const wlk_clocks now = wlk_clocks_of(world);
    return WLK_WRITE_SIZED(wlk_clocks, clocks, &now);
}

wlk_status wlk_world_set_time(wlk_world *world, wlk_time time) {
    return wlk_command_run(world, &SET_TIME, &time);
}
