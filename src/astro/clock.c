#include "astro/clock.h"

#include "astro/calendar.h"
#include "astro/place.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/sized.h"

#define LARGEST_SCALE 1e7
#define LONGEST_RUN_US ((double)(WLK_LAST_TIME - WLK_FIRST_TIME))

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
    rescale(&state->calendar, state->ticks, settings->scale);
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

static wlk_status check_start(const char *text) {
    wlk_written_time written;
    return wlk_written_time_parse(text, &written);
}

static const wlk_setting SETTINGS[] = {
    {"clock.start", offsetof(wlk_clock_settings, start), WLK_SETTING_TEXT, "2026-06-21T15:00",
     "Date and time in ISO 8601; without Z or an offset, the place's standard time", .check = check_start},
    {"clock.scale", offsetof(wlk_clock_settings, scale), WLK_SETTING_NUMBER, "1",
     "How much faster than motion the calendar runs, and with it the sun; 0 stops it", .max = LARGEST_SCALE},
    {"clock.sky_scale", offsetof(wlk_clock_settings, sky_scale), WLK_SETTING_NUMBER, "1",
     "How much faster than motion the clouds drift and change; 0 stops them", .max = LARGEST_SCALE},
};

const wlk_system wlk_clock_system = {
    WLK_SYSTEM_SETTINGS(SETTINGS, wlk_clock_settings),
    .state_bytes = sizeof(clock_state),
    .create = create,
    .change = change,
    .tick = tick,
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

static bool clocks_have_room(const wlk_world *world, double ticks) {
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
    if (!clocks_have_room(world, floor(given) + carried)) {
        return wlk_fail(WLK_TOO_LARGE,
                        "cannot advance by %s seconds: the calendar ends with 9999, and no clock runs for longer",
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
    const wlk_status status = world ? wlk_time_check(time) : wlk_fail_null("world");
    if (status == WLK_OK) {
        set_calendar(state_of(world), time);
    }
    return status;
}

wlk_status wlk_world_sun(const wlk_world *world, wlk_sun *sun) {
    if (!world) {
        return wlk_fail_null("world");
    }
    const wlk_place place = wlk_place_of(world);
    return wlk_sun_at(calendar_now(world), place.latitude_deg, place.longitude_deg, sun);
}
