// How time passes: in ticks with slow steps among them, or in a skip, which is slow steps alone.
#include "astro/calendar.h"
#include "base/float_mode.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/sized.h"
#include "world/lockstep.h"
#include "world/world.h"

// Each divides an hour. Ticks use the longest that takes at most a second of motion time.
static const int SLOW_STEPS_S[] = {3600, 1800, 600, 300, 120, 60, 30, 10, 5, 2, 1};

static wlk_time slow_step(const wlk_world *world, bool skipping) {
    size_t index = 0;
    while (!skipping && index + 1 < WLK_COUNT_OF(SLOW_STEPS_S) && SLOW_STEPS_S[index] > wlk_calendar_scale(world)) {
        index++;
    }
    return SLOW_STEPS_S[index] * WLK_SECOND;
}

// When the slow step that is under way ends.
static wlk_time next_due(const wlk_world *world, bool skipping) {
    const wlk_time after = wlk_clock_stepped_to(world)->calendar;
    const wlk_time step = slow_step(world, skipping);
    wlk_time due = wlk_time_floor(after, step) + step;
    for (size_t i = 0; i < world->system_count; i++) {
        const wlk_time asked = world->systems[i]->due ? world->systems[i]->due(world, after, skipping) : due;
        due = asked > after && asked < due ? asked : due;
    }
    return due;
}

static void end_slow_step(wlk_world *world, wlk_time time, bool skipping) {
    wlk_moment *stepped_to = wlk_clock_stepped_to(world);
    const int64_t now_us = wlk_moment_of(world).lived_us;
    wlk_span span = {*stepped_to, wlk_moment_at(world, time),
                     (double)(time - stepped_to->calendar) / (double)WLK_SECOND, skipping};
    span.to.lived_us = span.to.lived_us < span.from.lived_us ? span.from.lived_us : span.to.lived_us;
    span.to.lived_us = span.to.lived_us > now_us ? now_us : span.to.lived_us;
    *stepped_to = span.to;
    WLK_SYSTEMS_CALL(world, elapse, world, &span)
}

void wlk_world_jump(wlk_world *world) {
    *wlk_clock_stepped_to(world) = wlk_moment_of(world);
    WLK_SYSTEMS_CALL(world, jump, world)
}

// How many of `ticks` every system can take at once. A group ends with the tick in which a slow step does, so that all
// happens in the same tick however time is cut into frames.
static int64_t next_group(const wlk_world *world, int64_t ticks) {
    const int64_t now = wlk_clocks_of(world).ticks;
    for (size_t i = 0; i < world->system_count; i++) {
        const wlk_system *system = world->systems[i];
        const int64_t stride = system->stride ? system->stride(world) : system->tick_stride;
        if (stride > 0 && stride - now % stride < ticks) {
            ticks = stride - now % stride;
        }
    }
    return wlk_clock_ticks_before(world, next_due(world, false), ticks);
}

static void run_group(wlk_world *world, int64_t ticks) {
    WLK_SYSTEMS_CALL(world, tick, world, ticks)
    for (wlk_time due = next_due(world, false); due <= wlk_clocks_of(world).calendar; due = next_due(world, false)) {
        end_slow_step(world, due, false);
    }
}

static wlk_status advance(wlk_world *world, double seconds) {
    int64_t ticks = 0;
    const wlk_status status = world ? wlk_clock_take_ticks(world, seconds, &ticks) : wlk_fail_null("world");
    if (status != WLK_OK) {
        return status;
    }
    world->depth++;
    for (int64_t allowed = wlk_lockstep_serve(world, ticks); allowed > 0; allowed = wlk_lockstep_serve(world, ticks)) {
        const int64_t group = next_group(world, allowed);
        if (!wlk_clock_has_room(world, (double)group)) { // a timeline or a server has sped the clocks up
            break;
        }
        run_group(world, group);
        ticks -= group;
    }
    world->depth--;
    wlk_world_refresh(world);
    return WLK_OK;
}

wlk_status wlk_world_advance(wlk_world *world, double seconds) {
    wlk_status status;
    WLK_WITH_PLAIN_FLOATS(status = advance(world, seconds));
    return status;
}

static wlk_status skip(wlk_world *world, const void *arguments) {
    const double seconds = *(const double *)arguments;
    if (!(seconds >= 0 && seconds <= WLK_LONGEST_SKIP_S)) {
        return wlk_fail(seconds > 0 ? WLK_TOO_LARGE : WLK_INVALID, "cannot skip %s seconds: give 0 to a century",
                        wlk_format_number(seconds).text);
    }
    const wlk_time end = wlk_clocks_of(world).calendar + (wlk_time)round(seconds * (double)WLK_SECOND);
    if (end > WLK_LAST_TIME) {
        return wlk_fail(WLK_TOO_LARGE, "cannot skip %s seconds: the calendar ends with 9999",
                        wlk_format_number(seconds).text);
    }
    while (seconds > 0 && wlk_clock_stepped_to(world)->calendar < end) {
        const wlk_time due = next_due(world, true);
        const wlk_time time = due < end ? due : end;
        if (time > wlk_clocks_of(world).calendar) {
            wlk_clock_skip_to(world, time);
        }
        end_slow_step(world, time, true);
    }
    return WLK_OK;
}

static void transfer_seconds(wlk_archive *archive, void *seconds) {
    wlk_archive_doubles(archive, seconds, 1);
}

const wlk_command wlk_skip_command = {"skip", sizeof(double), transfer_seconds, .apply = skip};

wlk_status wlk_world_skip(wlk_world *world, double seconds) {
    return wlk_command_run(world, &wlk_skip_command, &seconds);
}
