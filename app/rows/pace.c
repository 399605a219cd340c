#include "rows/pace.h"

#include "cli/console.h"
#include "setup/device.h"
#include <math.h>

// The most calendar time that passes in one call. The scale is read before each, so a timeline's must be short.
#define WATCHED_STRIDE_US 1e6
#define STEPPED_STRIDE_US 6e8
#define SKIPPED_STRIDE_US (30 * 86400 * WLK_SECOND)
#define MOST_TICKS_AT_ONCE 1e6
#define MOST_STEPPED_YEARS 10 // of motion time, at the first scale
#define YEAR_S (366 * 86400.0)
#define SLOWEST_SCALE 1e-6 // a timeline that lowers the scale evenly to 0 would never quite get there

static wlk_time calendar_of(const wlk_world *world) {
    wlk_clocks clocks = {.size = sizeof clocks};
    return wlk_world_clocks(world, &clocks) == WLK_OK ? clocks.calendar : 0;
}

// The calendar time that the next tick takes.
static wlk_status measure_tick(const wlk_world *world, double *tick_us) {
    double scale = 0;
    double paused = 0;
    wlk_status status = wlk_settings_get_number(wlk_world_settings(world), "clock.scale", &scale);
    status = status == WLK_OK ? wlk_settings_get_number(wlk_world_settings(world), "clock.paused", &paused) : status;
    if (status == WLK_OK && (scale < SLOWEST_SCALE || paused != 0)) {
        char now[WLK_TIME_TEXT_BYTES] = "";
        (void)wlk_time_format(calendar_of(world), now);
        return wlk_fail(WLK_INVALID, "%s, so the calendar stays at %s and --for never ends; change that, or add --skip",
                        paused == 0 ? "clock.scale is 0 or next to it" : "clock.paused is true", now);
    }
    *tick_us = scale * (double)WLK_SECOND / WLK_TICKS_PER_SECOND;
    return status;
}

wlk_status pace_check(const pace *self, wlk_time every) {
    double tick_us = 0;
    wlk_status status = self->skips || self->end == self->start ? WLK_OK : measure_tick(self->world, &tick_us);
    const double most_us = tick_us * WLK_TICKS_PER_SECOND * YEAR_S * MOST_STEPPED_YEARS;
    if (tick_us > 0 && (double)(self->end - self->start) > most_us) {
        return wlk_fail(WLK_TOO_LARGE, "--for is over %d years of ticks; add --skip, or raise clock.scale",
                        MOST_STEPPED_YEARS);
    }
    if (tick_us > (double)every) {
        console_note("a tick takes %g s of calendar time, longer than --every, so rows repeat; --skip avoids that",
                     tick_us / (double)WLK_SECOND);
    }
    return status;
}

static void show_progress(pace *self, wlk_time now) {
    double share = fmin((double)(now - self->start) / (double)(self->end - self->start), 1);
    if (self->shows_progress && (int)(100 * share) != self->percent) {
        self->percent = (int)(100 * share);
        console_progress("Simulating", share);
    }
}

static wlk_status skip_to(pace *self, wlk_time time) {
    wlk_status status = WLK_OK;
    for (wlk_time now = calendar_of(self->world); now < time && status == WLK_OK;) {
        wlk_time stride = time - now < SKIPPED_STRIDE_US ? time - now : SKIPPED_STRIDE_US;
        status = wlk_world_skip(self->world, (double)stride / (double)WLK_SECOND);
        now += stride;
        show_progress(self, now);
    }
    return status;
}

// What is left is measured from the calendar itself each time, so no rounding gathers.
static wlk_status step_to(pace *self, wlk_time time) {
    double stride_us = self->has_timeline ? WATCHED_STRIDE_US : STEPPED_STRIDE_US;
    wlk_status status = WLK_OK;
    for (wlk_time now = calendar_of(self->world); now < time && status == WLK_OK; now = calendar_of(self->world)) {
        double tick_us = 0;
        status = measure_tick(self->world, &tick_us);
        double left = status == WLK_OK ? round((double)(time - now) / tick_us) : 0;
        if (left == 0) {
            break;
        }
        show_progress(self, now);
        double ticks = fmin(fmin(left, MOST_TICKS_AT_ONCE), fmax(floor(stride_us / tick_us), 1));
        ticks = fmin(ticks, fmax(floor(traffic_rest_s(self->tracks) * WLK_TICKS_PER_SECOND), 1));
        status = device_advance(self->world, self->gpu, ticks / WLK_TICKS_PER_SECOND);
        status = status ? status : traffic_advance(self->tracks, self->world, ticks / WLK_TICKS_PER_SECOND);
    }
    return status;
}

wlk_status pace_reach(pace *self, wlk_time time) {
    return self->skips ? skip_to(self, time) : step_to(self, time);
}
